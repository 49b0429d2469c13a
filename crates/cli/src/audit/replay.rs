//! `audit replay`: what another policy would have done.

use std::{collections::BTreeMap, io::Write, sync::Arc};

use anyhow::Result;
use gatewright::{
    Action, Firewall,
    gate::{Record, Replay},
};
use gatewright_audit::{Filter, Store};
use rayon::prelude::*;
use serde_json::json;

use crate::{
    Exit,
    terminal::{Format, excerpt, table},
};

const BATCH: usize = 256;
/// How many of the changed requests the text lists.
const LISTED: usize = 50;

#[derive(Default)]
struct Summary {
    /// By the recorded action and the replayed one.
    counts: BTreeMap<(Action, Action), usize>,
    not_replayed: BTreeMap<String, usize>,
    changed: Vec<Vec<String>>,
}

pub fn run(
    store: &mut Store,
    filter: &Filter,
    firewall: &Arc<Firewall>,
    format: Format,
    out: &mut impl Write,
) -> Result<Exit> {
    let (mut summary, mut batch) = (Summary::default(), Vec::new());
    let mut flush = |batch: &mut Vec<Record>| {
        let replays: Vec<Replay> = batch.par_iter().map(|record| Replay::of(record, firewall)).collect();
        for (record, replay) in batch.drain(..).zip(replays) {
            if format == Format::Json {
                let Replay { action, reason, not_replayed } = &replay;
                let line = json!({
                    "request_id": record.request_id, "time": record.time, "recorded_action": record.final_action,
                    "action": action, "reason": reason, "not_replayed": not_replayed,
                });
                writeln!(out, "{line}")?;
            }
            summary.add(&record, replay);
        }
        anyhow::Ok(())
    };
    store.read(filter, |record| {
        batch.push(record);
        if batch.len() == BATCH { flush(&mut batch) } else { Ok(()) }
    })?;
    flush(&mut batch)?;
    if format == Format::Text {
        summary.write(out)?;
    }
    Ok(if summary.counts.keys().any(|(_, action)| *action >= Action::Redact) {
        Exit::Found
    } else {
        Exit::Clean
    })
}

impl Summary {
    fn add(&mut self, record: &Record, replay: Replay) {
        let (before, after) = (record.final_action, replay.action);
        *self.counts.entry((before, after)).or_default() += 1;
        replay.not_replayed.into_iter().for_each(|check| *self.not_replayed.entry(check).or_default() += 1);
        if before != after && self.changed.len() < LISTED {
            let reason = if after > before { &replay.reason } else { &record.reason };
            self.changed.push(vec![
                record.request_id.clone(),
                format!("{before} → {after}"),
                excerpt(reason, 44),
                excerpt(&record.subject(), 56),
            ]);
        }
    }

    fn write(&self, out: &mut impl Write) -> Result<()> {
        let changed: usize =
            self.counts.iter().filter(|((before, after), _)| before != after).map(|(_, count)| count).sum();
        writeln!(
            out,
            "Of {} requests, {changed} would end differently.\n",
            self.counts.values().sum::<usize>()
        )?;
        let row = |before: Action| {
            let counts = Action::ALL.map(|after| self.counts.get(&(before, after)).unwrap_or(&0).to_string());
            [before.to_string()].into_iter().chain(counts).collect()
        };
        let header = [&["Recorded ↓  Replayed →"], &Action::ALL.map(Action::name)[..]].concat();
        writeln!(out, "{}", table(&header, 1, Action::ALL.map(row)))?;
        if changed > 0 {
            writeln!(
                out,
                "\n{}",
                table(&["Request", "Change", "Reason", "Prompt"], 4, self.changed.clone())
            )?;
        }
        if changed > LISTED {
            writeln!(out, "… and {} more, which --format json lists.", changed - LISTED)?;
        }
        if !self.not_replayed.is_empty() {
            let rows =
                self.not_replayed.iter().map(|(check, count)| vec![excerpt(check, 60), count.to_string()]);
            writeln!(
                out,
                "\nRecords are masked and hold no history, so these could not be replayed. What was found at the time counts.\n"
            )?;
            writeln!(out, "{}", table(&["Not replayed", "Requests"], 1, rows))?;
        }
        Ok(())
    }
}
