//! From Python's messages to the engine's.

use gatewright::{Message, Role};
use pyo3::{
    intern,
    prelude::*,
    types::{PyBytes, PyString},
};
use serde_json::Value;

use crate::invalid;

/// Messages, and the kinds of content in them that no scanner can read.
#[derive(Default)]
pub struct Read {
    pub messages: Vec<Message>,
    pub not_scanned: Vec<String>,
}

impl Read {
    /// Reads a list of messages, of which a string is a user's.
    pub fn all(messages: &Bound<PyAny>) -> PyResult<Read> {
        let mut read = Read::default();
        for message in helper(messages.py(), "as_list")?.call1((messages,))?.try_iter()? {
            read.add(&message?, Role::User)?;
        }
        Ok(read)
    }

    /// Adds `message`, of which a string has `role`. Gives its text if that is all there is to it.
    pub fn add<'py>(
        &mut self,
        message: &Bound<'py, PyAny>,
        role: Role,
    ) -> PyResult<Option<Bound<'py, PyString>>> {
        if let Some((role, text)) = plain(message, role) {
            self.messages.push(Message::new(role, string(&text)?));
            return Ok(Some(text));
        }
        let json = string(helper(message.py(), "as_json")?.call1((message,))?.cast()?)?;
        let mut list = Value::Array(vec![serde_json::from_str(&json).map_err(invalid)?]);
        let read = gatewright_llm::chat::read_messages(&mut list, &mut self.not_scanned);
        self.messages.extend(read.map_err(|error| invalid(error.0.replace("messages[0]: ", "")))?);
        Ok(None)
    }
}

/// A function of `gatewright.messages`, which deals with all that is rare.
pub fn helper<'py>(py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
    py.import(intern!(py, "gatewright.messages"))?.getattr(name)
}

/// The role and text of a string, or of a dict or `Message` that has nothing else.
fn plain<'py>(message: &Bound<'py, PyAny>, role: Role) -> Option<(Role, Bound<'py, PyString>)> {
    let py = message.py();
    if let Ok(text) = message.cast::<PyString>() {
        return Some((role, text.clone()));
    }
    let (role, content) = match message.cast::<pyo3::types::PyDict>() {
        Ok(entries) if entries.len() == 2 => {
            (entries.get_item(intern!(py, "role")).ok()??, entries.get_item(intern!(py, "content")).ok()??)
        }
        Ok(_) => return None,
        Err(_) if message.getattr(intern!(py, "tool_calls")).ok()?.is_none() => (
            message.getattr(intern!(py, "role")).ok()?.getattr(intern!(py, "_value_")).ok()?,
            message.getattr(intern!(py, "content")).ok()?,
        ),
        Err(_) => return None,
    };
    Some((role.cast::<PyString>().ok()?.to_str().ok()?.parse().ok()?, content.cast_into().ok()?))
}

/// `text`, with one replacement character for each lone surrogate, so that offsets stay right.
pub fn string(text: &Bound<PyString>) -> PyResult<String> {
    if let Ok(valid) = text.to_str() {
        return Ok(valid.into());
    }
    let wide = text.call_method1("encode", ("utf-32-le", "surrogatepass"))?;
    let (points, _) = wide.cast::<PyBytes>()?.as_bytes().as_chunks();
    Ok(points
        .iter()
        .map(|point| char::from_u32(u32::from_le_bytes(*point)).unwrap_or(char::REPLACEMENT_CHARACTER))
        .collect())
}
