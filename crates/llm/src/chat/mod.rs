//! OpenAI's Chat Completions.

mod reply;
mod request;
mod stream;

use gatewright_core::{Gate, Tool};
use serde_json::Value;

pub use self::request::read_messages;
use self::stream::ChatStream;
use crate::{
    ProtocolError, Refusal, ReplyStream,
    protocol::{Dialect, Sources},
    slots::list,
};

/// The finish reason of a reply that was withheld or cut short.
const FILTERED: &str = "content_filter";

pub(crate) struct Chat;

impl Dialect for Chat {
    fn sources<'a>(
        &self,
        body: &'a mut Value,
        not_scanned: &mut Vec<String>,
    ) -> Result<[Sources<'a>; 2], ProtocolError> {
        request::sources(body, not_scanned)
    }

    fn tools(&self, body: &Value) -> Vec<Tool> {
        let listed = |key: &str| body[key].as_array().into_iter().flatten();
        let declared =
            listed("tools").flat_map(|tool| [&tool["function"], &tool["custom"]]).chain(listed("functions"));
        declared
            .filter_map(|tool| {
                Some(Tool { name: tool["name"].as_str()?.into(), schema: tool["parameters"].clone() })
            })
            .collect()
    }

    fn wants_json(&self, body: &Value) -> bool {
        matches!(body["response_format"]["type"].as_str(), Some("json_object" | "json_schema"))
    }

    fn refuse(&self, body: &Value, gate: &Gate, refusal: Refusal) -> Vec<u8> {
        request::refuse(body, self.wants_json(body), gate, refusal)
    }

    fn guard(
        &self,
        reply: &mut Value,
        wants_json: bool,
        gate: &mut Gate,
        not_scanned: &mut Vec<String>,
    ) -> Result<(), ProtocolError> {
        let choices = reply.get_mut("choices").ok_or_else(|| ProtocolError("it has no choices".into()))?;
        let mut choices = list(choices, "choices")?.iter_mut().enumerate();
        choices
            .try_for_each(|(index, choice)| reply::guard_choice(index, choice, wants_json, gate, not_scanned))
    }

    fn stream(&self, body: &Value) -> Box<dyn ReplyStream> {
        Box::new(ChatStream::new(request::choices(body), self.wants_json(body)))
    }
}

/// A refusal goes where the application will show it, unless it would be parsed as JSON there.
fn refusal_key(wants_json: bool) -> &'static str {
    if wants_json { "refusal" } else { "content" }
}

/// The finish reason in place of `upstream`'s. An agent must learn that it ran out of tokens, even if the half of a call
/// that it got to is withheld.
fn filtered(upstream: &Value) -> &'static str {
    if upstream == "length" { "length" } else { FILTERED }
}
