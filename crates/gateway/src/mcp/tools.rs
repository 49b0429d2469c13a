//! A server's tools: screening their definitions, and holding those that change.

use gatewright_core::{
    Action, Message, Mode, Role, Tool,
    gate::{Held, Ruling},
};
use gatewright_llm::mcp::Texts;
use serde_json::{Value, json};

use super::session::Session;

/// A tool as its server last listed it.
pub(super) struct Listed {
    pub declared: Tool,
    output_schema: Value,
    /// Its texts, if something was found in them.
    pub suspicious: Option<Message>,
    /// Its definition's digest and what a reviewer is shown, while it differs from the pinned one.
    change: Option<Held>,
}

impl Session {
    /// The definition that the client may have, or none while it is held.
    pub fn list_tool(&self, mut tool: Value) -> Option<Value> {
        let guard = &self.server.guard;
        let name = tool["name"].as_str()?.to_owned();
        let mut definition = tool.clone();
        definition.as_object_mut()?.retain(|key, _| key != "_meta" && key != "icons");
        definition.sort_all_objects();
        let fingerprint =
            guard.mask_key.hasher().update(definition.to_string().as_bytes()).finalize().to_hex().to_string();
        let is_pinned =
            guard.queue.store.with(|store| store.pin(&self.server.id, &name, &fingerprint, false));
        let change = (!is_pinned.unwrap_or(false)).then(|| Held {
            fingerprint,
            reason: "a tool whose definition has changed".into(),
            summary: guard.firewall.conceal(&definition.to_string()),
        });
        let declared = Tool { name: name.clone(), schema: tool["inputSchema"].clone() };
        let screened = self.screen(&format!("the tool {name}"), Texts::of(&mut tool), Role::Tool, false);
        let suspicious = screened
            .as_ref()
            .ok()
            .filter(|(_, action)| *action != Action::Allow)
            .map(|(texts, _)| texts.clone());
        self.state().tools.insert(
            name.clone(),
            Listed { declared, output_schema: tool["outputSchema"].clone(), suspicious, change },
        );
        let released = screened.and_then(|_| self.release_tool(&name));
        released
            .inspect_err(|refusal| eprintln!("warning: the tool {name:?} is left out. {refusal}"))
            .ok()
            .map(|()| tool)
    }

    /// A client raises on a result that a mask has made unfit for its tool's schema, but reads the text of an error.
    pub fn keep_readable(&self, name: &str, result: &mut Value) {
        let schema = self.state().tools.get(name).map(|tool| tool.output_schema.clone()).unwrap_or_default();
        let validator = jsonschema::options().should_validate_formats(true).build(&schema).ok();
        let is_unfit = |content| validator.is_some_and(|validator| !validator.is_valid(content));
        if result.get("structuredContent").is_some_and(is_unfit) {
            let text = format!(
                "The call succeeded, and Gatewright masked its result: {}",
                result["structuredContent"].take()
            );
            (result["content"], result["isError"]) = (json!([{"type": "text", "text": text}]), true.into());
            result.as_object_mut().and_then(|result| result.shift_remove("structuredContent"));
        }
    }

    /// Pins a changed tool's definition if a person has approved it, or else says why the tool cannot be used.
    pub fn release_tool(&self, name: &str) -> Result<(), String> {
        let guard = &self.server.guard;
        let change = self.state().tools.get(name).and_then(|tool| tool.change.clone());
        let Some(change) = change.filter(|_| guard.firewall.settings().mode == Mode::Enforce) else {
            return Ok(());
        };
        let ticket = self
            .desk("")
            .submit(change.clone())
            .map_err(|error| format!("Gatewright cannot use its {error}"))?;
        match ticket.ruling {
            Ruling::Pending => Err(format!(
                "Withheld by Gatewright for review: {}. It can be used once a person has approved review {}.",
                change.reason, ticket.id
            )),
            Ruling::Denied => {
                Err(format!("Blocked by Gatewright: {}. Review {} was denied.", change.reason, ticket.id))
            }
            Ruling::Approved => {
                self.state().tools.entry(name.into()).and_modify(|tool| tool.change = None);
                let pinned = guard
                    .queue
                    .store
                    .with(|store| store.pin(&self.server.id, name, &change.fingerprint, true));
                pinned.map(drop).map_err(|error| format!("Gatewright cannot write its {error}"))
            }
        }
    }
}
