//! `hook`: guarding a coding agent.

mod agents;

use std::{
    io::Write,
    panic::{AssertUnwindSafe, catch_unwind},
    path::Path,
    sync::Arc,
};

use anyhow::{Context, Error, Result, anyhow};
use gatewright::{
    Action, Gate, Message, Part, Role, ToolCall,
    gate::{MaskKey, Request},
};
use gatewright_audit::Arrival;
use gatewright_gateway::{Queue, SharedStore};
use gatewright_llm::{mcp::Texts, parse_json};
use indicatif::ProgressBar;
use serde_json::{Value, json};

use self::agents::{Agent, Moment, Objection};
use crate::{Exit, input::Source, policy::PolicyArg};

#[derive(clap::Args)]
pub struct Args {
    /// The agent whose hook this is
    agent: Agent,
    #[command(flatten)]
    policy: PolicyArg,
    /// An audit log for records and reviews; none unless given
    #[arg(long, value_name = "PATH_OR_URL", env = "GATEWRIGHT_AUDIT", hide_env_values = true)]
    audit: Option<String>,
}

/// Any failure must end in status 2, since agents go ahead after any other.
pub fn run(args: Args) -> Result<Exit> {
    let answer =
        catch_unwind(AssertUnwindSafe(|| answer(&args))).map_err(|_| anyhow!("Gatewright failed"))??;
    writeln!(std::io::stdout(), "{answer}")?;
    Ok(Exit::Clean)
}

fn answer(args: &Args) -> Result<Value> {
    let input = Source::open(Path::new("-"), &ProgressBar::hidden())?.read_text()?;
    let mut event = parse_json(input.as_bytes()).context("Gatewright cannot read the hook's input")?;
    let Some(moment) = agents::moment(&event)? else { return Ok(json!({})) };
    let role = [Role::User, Role::Assistant, Role::Tool][moment as usize];
    let policy = args.policy.load()?.for_role(role);
    let location = args.audit.as_deref().map(str::parse).transpose().map_err(Error::msg)?;
    let store = location.as_ref().map(SharedStore::open).transpose()?;
    let mut arrival = Arrival::now();
    // Without a log the masks are never restored, so any key will do that nobody knows.
    let key = store
        .as_ref()
        .map_or(Ok(MaskKey::new(arrival.record.request_id.as_bytes())), SharedStore::mask_key)
        .map_err(Error::from_boxed)?;
    let queue = store.clone().filter(|_| !args.agent.can_ask() || moment == Moment::Prompt);
    let queue = queue.map(|store| Queue::new(store, policy.review())).transpose().map_err(Error::msg)?;
    let session = event["session_id"].as_str().unwrap_or_default().as_bytes();
    let reviews = queue.as_ref().map(|queue| queue.desk(&key, [session], &arrival.record.request_id));
    let firewall = Arc::new(policy.build()?);
    let open = |messages, not_scanned| {
        Gate::open(firewall, &key, Request { messages, reviews, not_scanned, ..Request::default() })
    };

    let (gate, objection) = match moment {
        Moment::Prompt => {
            let prompt = event["prompt"].as_str().context("the hook's input has no prompt")?;
            let gate = open(vec![Message::new(role, prompt)], Vec::new());
            // A hook cannot mask a prompt.
            let unmasked = gate.newest_rewrite().map(|_| {
                format!("Blocked by Gatewright: {}. Take it out and send the prompt again.", gate.action().1)
            });
            let objection = gate.refusal().or(unmasked).map(Objection::Refuse);
            (gate, objection)
        }
        Moment::BeforeTool => {
            let name = event["tool_name"].as_str().context("the hook's input has no tool_name")?.into();
            let arguments = event.get("tool_input").context("the hook's input has no tool_input")?;
            let arguments = arguments.as_str().map_or_else(|| arguments.to_string(), String::from);
            let mut gate = open(Vec::new(), Vec::new());
            let objection =
                gate.finish(0, vec![Part::ToolCall(ToolCall { name, arguments })]).refusal.map(|refusal| {
                    match gate.action() {
                        (Action::Review, reason) if args.agent.can_ask() => {
                            Objection::Ask(format!("Gatewright found {reason}."))
                        }
                        _ => Objection::Refuse(refusal),
                    }
                });
            (gate, objection)
        }
        Moment::AfterTool => {
            let mut result =
                event.get_mut("tool_response").context("the hook's input has no tool_response")?.take();
            let mut texts = Texts::all_of(&mut result);
            let message = texts.read(role);
            let gate = open(vec![message.clone()], std::mem::take(&mut texts.not_scanned));
            let emptied = gate
                .refusal()
                .map(|refusal| Message { parts: vec![Part::Text(refusal); message.parts.len()], role });
            let is_changed =
                emptied.as_ref().or(gate.newest_rewrite()).map(|rewritten| texts.write(rewritten)).is_some();
            let reason = format!("Gatewright changed this result, for {}.", gate.action().1);
            (gate, is_changed.then_some(Objection::Replace(result, reason)))
        }
    };
    if let Some(store) = &store {
        arrival.record.model = format!("hook: {}", event["tool_name"].as_str().unwrap_or("prompt"));
        store.with(|store| store.append(&[arrival.close(gate)]))?;
    }
    Ok(objection.map_or(json!({}), |objection| args.agent.answer(moment, objection)))
}
