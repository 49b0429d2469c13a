//! `demo --ui`: the console on the demo's records.

use std::{io::IsTerminal, sync::Arc};

use anyhow::{Error, Result};
use clap::Parser;
use gatewright::{
    Firewall, Gate, Message, Part, Role, ToolCall,
    gate::{Channel, Record, Request},
};
use gatewright_audit::{Arrival, Location};
use gatewright_gateway::{Queue, SharedStore, Sources};
use jiff::{SignedDuration, Timestamp};
use serde::Deserialize;

use crate::{
    Exit,
    serve::{self, Tuning},
};

/// A turn of an agent or an assistant, for what a garden shop's prompts do not show.
#[derive(Deserialize)]
pub struct Scene {
    user: String,
    tool: Option<String>,
    #[serde(default)]
    reply: String,
    call: Option<ToolCall>,
}

/// Serves `records` and `scenes` from a log that is deleted afterwards.
pub fn show(
    policy: &str,
    firewall: &Arc<Firewall>,
    mut records: Vec<Record>,
    scenes: &[Scene],
    listen: &str,
) -> Result<Exit> {
    let folder = tempfile::tempdir()?;
    let location = Location::File(folder.path().join("demo.db"));
    let store = SharedStore::open(&location)?;
    let (key, queue) = (
        store.mask_key().map_err(Error::from_boxed)?,
        Queue::new(store.clone(), &Default::default()).map_err(Error::msg)?,
    );
    spread(&mut records);
    for Scene { user, tool, reply, call } in scenes {
        let mut arrival = Arrival::now();
        arrival.record.model = "scripted".into();
        let results = tool
            .iter()
            .flat_map(|text| [Message::new(Role::Assistant, "I will look."), Message::new(Role::Tool, text)]);
        let messages = [Message::new(Role::User, user)].into_iter().chain(results).collect();
        let reviews = Some(queue.desk(&key, [], &arrival.record.request_id));
        let mut gate =
            Gate::open(firewall.clone(), &key, Request { messages, reviews, ..Request::default() });
        if gate.refusal().is_none() {
            gate.buffer(0, Channel::Text, reply);
            gate.finish(0, call.iter().cloned().map(Part::ToolCall).collect());
        }
        records.push(arrival.close(gate));
    }
    store.with(|store| store.append(&records))?;

    let open = |link: &str| {
        // Without a browser, the link is there to copy.
        let _ = std::io::stderr().is_terminal().then(|| open::that_detached(link));
    };
    let sources = Sources { policy: policy.into(), ..Sources::default() };
    serve::runtime()?.block_on(serve::serve(sources, Tuning::parse_from(["demo"]), &location, listen, open))
}

/// Dates `records` over the last hour, in a mixed order, so that the charts have something to show.
fn spread(records: &mut [Record]) {
    for (at, record) in (0..).zip(records.iter_mut()) {
        record.time = format!("{:.3}", Timestamp::now() - SignedDuration::from_secs(at * at * 613 % 3400));
    }
    records.sort_by(|a, b| a.time.cmp(&b.time));
}
