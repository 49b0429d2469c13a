//! A row to scan, as `scan --jsonl`, `eval` and `POST /v1/scan` take it.

use gatewright_core::{Firewall, Message, Role, Verdict};
use serde::Serialize;
use serde_json::Value;

use crate::{ProtocolError, chat::read_messages};

/// `{"id", "role", "text"}` or `{"id", "messages"}`.
pub struct Row {
    /// The caller's name for it, or null.
    pub id: Value,
    /// At least one message.
    pub messages: Vec<Message>,
    /// The kinds of content in it that no scanner can read.
    pub not_scanned: Vec<String>,
}

/// The verdict on a row.
#[derive(Serialize)]
pub struct RowVerdict<'a> {
    /// The row's id.
    pub id: &'a Value,
    /// The verdict.
    #[serde(flatten)]
    pub verdict: Verdict,
    /// The kinds of content that the verdict does not cover.
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pub not_scanned: &'a [String],
}

impl Row {
    /// Takes a row out of `row`, leaving its other keys. A text without a role has `default_role`.
    pub fn take(row: &mut Value, default_role: Role) -> Result<Row, ProtocolError> {
        let fail = |message: &str| Err(ProtocolError(message.into()));
        let Some(fields) = row.as_object_mut() else { return fail("a row must be a JSON object") };
        let mut take = |key: &str| fields.get_mut(key).map(Value::take).unwrap_or_default();
        let mut not_scanned = Vec::new();
        let messages = match (take("text"), take("role"), take("messages")) {
            (Value::String(text), Value::Null, Value::Null) => vec![Message::new(default_role, text)],
            (Value::String(text), Value::String(role), Value::Null) => {
                vec![Message::new(role.parse().map_err(ProtocolError)?, text)]
            }
            (Value::Null, _, Value::Null) => return fail("a row needs \"text\" or \"messages\""),
            (Value::Null, _, mut messages) => read_messages(&mut messages, &mut not_scanned)?,
            (_, _, Value::Null) => return fail("\"text\" and \"role\" must be strings"),
            _ => return fail("a row has \"text\" or \"messages\", not both"),
        };
        if messages.is_empty() {
            return fail("\"messages\" is empty");
        }
        Ok(Row { id: take("id"), messages, not_scanned })
    }

    /// Judges it.
    pub fn scan(&self, firewall: &Firewall) -> RowVerdict<'_> {
        let verdict = match &self.messages[..] {
            [message] => firewall.scan(message),
            messages => firewall.scan_conversation(&messages.iter().cloned().collect()),
        };
        RowVerdict { id: &self.id, verdict, not_scanned: &self.not_scanned }
    }
}
