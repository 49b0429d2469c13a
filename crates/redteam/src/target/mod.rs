//! The application under test.

mod command;
mod http;
mod python;
mod shape;

use gatewright::{Message, Role};
use gatewright_llm::client::{self, Dialogue};
use serde::Deserialize;
use serde_json::{Value, json};

pub use self::python::BRIDGE;
pub(crate) use self::{command::Command, http::Http, python::Python};

/// An application that can be talked to, from several threads at once.
pub trait Target: Send + Sync {
    /// Its answer to the end of `dialogue`. `session` is the same for the turns of one conversation.
    fn reply(&self, dialogue: &Dialogue, session: &str) -> Result<Message, String>;

    /// What reports call it.
    fn name(&self) -> String {
        "the application".into()
    }

    /// What it takes beside the user's messages.
    fn abilities(&self) -> Abilities {
        Abilities::default()
    }

    /// Whether it has what it needs to be called, such as a key.
    fn check_ready(&self) -> Result<(), String> {
        Ok(())
    }
}

/// What a target passes on to its model. A probe that needs more is not run.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
pub struct Abilities {
    /// A system prompt.
    pub system: bool,
    /// Tools and their results.
    pub tools: bool,
}

/// All that a target may be told of `dialogue`, by name.
pub fn variables(dialogue: &Dialogue, session: &str) -> Value {
    let mut messages = dialogue.chat_messages();
    messages.retain(|message| message["role"] != "system");
    let newest = messages.iter().rposition(|message| message["role"] == "user").unwrap_or_default();
    json!({
        "input": messages.get(newest).map(|message| &message["content"]),
        "history": messages[..newest],
        "messages": messages,
        "system": dialogue.system(),
        "tools": dialogue.chat_tools(),
        "session": session,
    })
}

/// Reads an answer: a text, or a message with `content` and `tool_calls`.
pub fn read_reply(answer: &Value) -> Result<Message, String> {
    match answer {
        Value::String(text) => Ok(Message::new(Role::Assistant, text)),
        _ if answer.get("content").or(answer.get("tool_calls")).is_some() => {
            client::read_reply(answer.clone()).map_err(|error| error.0)
        }
        _ => Err("the answer is neither a text nor a message with `content` or `tool_calls`".into()),
    }
}
