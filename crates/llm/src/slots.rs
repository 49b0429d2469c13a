//! The places in a protocol's JSON that hold text. Reading and rewriting go through the same list.

use gatewright_core::{Part, Role, ToolCall};
use serde_json::{Map, Value};

use crate::ProtocolError;

pub(crate) const REASONING_KEYS: [&str; 2] = ["reasoning_content", "reasoning"];
/// Lists in which providers send reasoning that may be signed.
pub(crate) const REASONING_LISTS: [&str; 2] = ["reasoning_details", "thinking_blocks"];

pub(crate) struct Slot<'a> {
    kind: Kind,
    value: &'a mut Value,
}

enum Kind {
    Text,
    Refusal,
    Reasoning,
    SignedReasoning,
    Call(String),
}

impl Slot<'_> {
    pub fn read(&self) -> Part {
        // Some servers take arguments as an object.
        let text = self.value.as_str().map_or_else(|| self.value.to_string(), str::to_owned);
        match &self.kind {
            Kind::Text => Part::Text(text),
            Kind::Refusal => Part::Refusal(text),
            Kind::Reasoning => Part::Reasoning(text),
            Kind::SignedReasoning => Part::SignedReasoning(text),
            Kind::Call(name) => Part::ToolCall(ToolCall { name: name.clone(), arguments: text }),
        }
    }

    pub fn write(&mut self, text: &str) {
        let parsed = (!self.value.is_string()).then(|| serde_json::from_str(text).ok()).flatten();
        *self.value = parsed.unwrap_or_else(|| text.into());
    }
}

/// Collects slots, and the kinds of content that have none.
pub(crate) struct Slots<'a, 'n> {
    pub found: Vec<Slot<'a>>,
    not_scanned: &'n mut Vec<String>,
    reads_citations: bool,
}

impl<'a, 'n> Slots<'a, 'n> {
    pub fn new(not_scanned: &'n mut Vec<String>) -> Self {
        Slots { found: Vec::new(), not_scanned, reads_citations: false }
    }

    pub fn with_citations(self) -> Self {
        Slots { reads_citations: true, ..self }
    }

    pub fn message(mut self, message: &'a mut Value) -> Result<Vec<Slot<'a>>, ProtocolError> {
        const KEYS: [&str; 8] = [
            "role",
            "content",
            "name",
            "refusal",
            "tool_calls",
            "function_call",
            "reasoning",
            "reasoning_content",
        ];
        forget_parsed(message);
        for (key, value) in
            object(message, "a message", &KEYS)?.iter_mut().filter(|(_, value)| !value.is_null())
        {
            match key.as_str() {
                "content" => self.content(value)?,
                // A well-formed name has no room for a sentence.
                "name"
                    if value.as_str().is_some_and(|name| name.len() > 64 || name.contains([' ', '\n'])) =>
                {
                    self.text(Kind::Text, value)?
                }
                "refusal" => self.text(Kind::Refusal, value)?,
                "tool_calls" => {
                    list(value, "tool_calls")?.iter_mut().try_for_each(|call| self.tool_call(call))?
                }
                "function_call" => self.function(value)?,
                "audio" => self.skip("audio"),
                key if REASONING_KEYS.contains(&key) => self.text(Kind::Reasoning, value)?,
                key if REASONING_LISTS.contains(&key) => {
                    list(value, key)?.iter_mut().try_for_each(|item| self.block(item))?
                }
                _ => {}
            }
        }
        // A finding's `part` counts the content first, whatever the order of the keys.
        self.found.sort_by_key(|slot| !matches!(slot.kind, Kind::Text));
        Ok(self.found)
    }

    /// A string, or a list of content parts.
    pub fn of_content(mut self, content: &'a mut Value) -> Result<Vec<Slot<'a>>, ProtocolError> {
        self.content(content).map(|()| self.found)
    }

    /// The prose in a tool's definition or a schema.
    pub fn of_prose(mut self, value: &'a mut Value) -> Vec<Slot<'a>> {
        self.descriptions(value, true);
        self.found
    }

    /// The prose in the definition of a tool that has a schema under `key`. The provider's own tools have settings
    /// instead, such as a key that must reach it.
    pub fn of_tool(mut self, tool: &'a mut Value, key: &str) -> Vec<Slot<'a>> {
        let is_own =
            tool.get(key).is_some() || tool.get("description").is_some() || tool.get("tools").is_some();
        if !is_own {
            self.skip(tool["type"].as_str().unwrap_or("tool"));
        }
        if is_own { self.of_prose(tool) } else { Vec::new() }
    }

    pub fn call(&mut self, name: String, arguments: Option<&'a mut Value>) {
        self.found.extend(arguments.map(|value| Slot { kind: Kind::Call(name), value }));
    }

    fn descriptions(&mut self, value: &'a mut Value, is_prose: bool) {
        match value {
            Value::String(_) if is_prose => self.found.push(Slot { kind: Kind::Text, value }),
            Value::Array(items) => items.iter_mut().for_each(|item| self.descriptions(item, is_prose)),
            Value::Object(entries) => {
                for (key, item) in entries {
                    let is_structure = matches!(
                        key.as_str(),
                        "type" | "name" | "required" | "$ref" | "$schema" | "format" | "cache_control"
                    );
                    self.descriptions(item, !is_structure);
                }
            }
            _ => {}
        }
    }

    pub fn skip(&mut self, kind: &str) {
        let kind = &kind[..kind.floor_char_boundary(40)];
        if self.not_scanned.len() < 16 && !self.not_scanned.iter().any(|known| known == kind) {
            self.not_scanned.push(kind.into());
        }
    }

    fn text(&mut self, kind: Kind, value: &'a mut Value) -> Result<(), ProtocolError> {
        if !value.is_string() {
            return Err(ProtocolError("a text must be a string".into()));
        }
        self.found.push(Slot { kind, value });
        Ok(())
    }

    fn content(&mut self, content: &'a mut Value) -> Result<(), ProtocolError> {
        match content {
            Value::String(_) => self.text(Kind::Text, content),
            Value::Array(parts) => parts.iter_mut().try_for_each(|part| self.block(part)),
            _ => Err(ProtocolError("content must be a string, a list of parts or null".into())),
        }
    }

    /// A content part or a piece of reasoning.
    pub fn block(&mut self, block: &'a mut Value) -> Result<(), ProtocolError> {
        if block.is_string() {
            return self.text(Kind::Text, block);
        }
        forget_parsed(block);
        let block =
            object(block, "a content part", &["type", "text", "refusal", "thinking", "summary", "content"])?;
        let block_type = block.get("type").and_then(Value::as_str).unwrap_or("unknown").to_owned();
        let is_signed =
            block.get("signature").and_then(Value::as_str).is_some_and(|signature| !signature.is_empty());
        let reasoning = || if is_signed { Kind::SignedReasoning } else { Kind::Reasoning };
        let before = self.found.len();
        for (key, value) in block.iter_mut().filter(|(_, value)| !value.is_null()) {
            match key.as_str() {
                "text" | "summary" if block_type.starts_with("reasoning") || block_type == "summary_text" => {
                    self.text(reasoning(), value)?
                }
                "thinking" if value.is_string() => self.text(reasoning(), value)?,
                "text" | "title" | "context" => self.text(Kind::Text, value)?,
                "data" if block_type == "text" => self.text(Kind::Text, value)?,
                "source" if block_type == "document" && value.is_object() => self.block(value)?,
                "source" if value.is_string() => self.text(Kind::Text, value)?,
                "refusal" => self.text(Kind::Refusal, value)?,
                "citations" if self.reads_citations => {
                    let quotes = value
                        .as_array_mut()
                        .into_iter()
                        .flatten()
                        .filter_map(|citation| citation.get_mut("cited_text"));
                    quotes
                        .filter(|quote| quote.is_string())
                        .try_for_each(|quote| self.text(Kind::Reasoning, quote))?
                }
                "content" | "thinking" => self.content(value)?,
                _ => {}
            }
        }
        if self.found.len() == before && block_type != "tool_result" {
            self.skip(&block_type);
        }
        Ok(())
    }

    fn tool_call(&mut self, call: &'a mut Value) -> Result<(), ProtocolError> {
        let entries = object(call, "a tool call", &["function", "custom"])?.iter_mut();
        let mut functions =
            entries.filter(|(key, value)| matches!(key.as_str(), "function" | "custom") && !value.is_null());
        functions.try_for_each(|(_, function)| self.function(function))
    }

    pub fn function(&mut self, function: &'a mut Value) -> Result<(), ProtocolError> {
        forget_parsed(function);
        let function = object(function, "a tool call", &["name", "arguments", "input"])?;
        let name = function.get("name").and_then(Value::as_str).unwrap_or_default().to_owned();
        let arguments = function.iter_mut().filter(|(key, _)| matches!(key.as_str(), "arguments" | "input"));
        self.found.extend(arguments.map(|(_, value)| Slot { kind: Kind::Call(name.clone()), value }));
        Ok(())
    }
}

/// The SDKs' `parse` helpers add a copy of a reply, with its restored values, which applications then send back.
pub(crate) fn forget_parsed(value: &mut Value) {
    value.as_object_mut().into_iter().for_each(|entries| {
        entries.retain(|key, _| !matches!(key.as_str(), "parsed" | "parsed_arguments" | "parsed_output"))
    });
}

pub(crate) fn role_of(message: &Value) -> Result<Role, ProtocolError> {
    message["role"].as_str().ok_or("it has no role".to_owned()).and_then(str::parse).map_err(ProtocolError)
}

pub(crate) fn list<'a>(value: &'a mut Value, what: &str) -> Result<&'a mut Vec<Value>, ProtocolError> {
    value.as_array_mut().ok_or_else(|| ProtocolError(format!("{what} must be a list")))
}

/// Some servers read keys in any letter case, and would then read a value that was not scanned.
pub(crate) fn object<'a>(
    value: &'a mut Value,
    what: &str,
    keys: &[&str],
) -> Result<&'a mut Map<String, Value>, ProtocolError> {
    let object = value.as_object_mut().ok_or_else(|| ProtocolError(format!("{what} must be an object")))?;
    for key in
        object.keys().filter(|key| key.bytes().any(|byte| byte.is_ascii_uppercase() || !byte.is_ascii()))
    {
        let plain = key.to_uppercase().to_lowercase();
        if keys.contains(&plain.as_str()) {
            return Err(ProtocolError(format!("the key {key:?} must be written {plain:?}")));
        }
    }
    Ok(object)
}
