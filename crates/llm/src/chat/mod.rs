//! OpenAI's Chat Completions.

mod reply;
mod request;
mod slots;
mod stream;

use gatewright_core::{Action, Gate};
use serde_json::{Value, json};

pub use self::{
    reply::guard_reply,
    request::{ChatRequest, read_messages},
    stream::ChatStream,
};

/// The finish reason of a reply that was withheld or cut short.
const FILTERED: &str = "content_filter";

/// An error in the shape that the SDKs read.
pub fn error_body(code: &str, message: &str) -> Value {
    json!({"error": {"message": message, "type": "gatewright_error", "param": null, "code": code}})
}

/// A refusal goes where the application will show it, unless it would be parsed as JSON there.
fn refusal_key(wants_json: bool) -> &'static str {
    if wants_json { "refusal" } else { "content" }
}

/// The notice that travels beside the text.
fn add_notice(body: &mut Value, gate: &Gate) {
    let (action, reason) = gate.action();
    if action != Action::Allow && gate.enforcing() {
        body["gatewright"] = json!({"action": action, "reason": reason});
    }
}
