//! The Model Context Protocol: the texts in its messages, and the answers that a guard gives itself.

use base64::{Engine, engine::general_purpose::STANDARD};
use gatewright_core::{Message, Part, Role, ToolCall};
use serde_json::{Value, json};

/// In a server's message, the keys whose strings are for a program and not for a model.
const STRUCTURE: [&str; 22] = [
    "jsonrpc",
    "id",
    "method",
    "type",
    "$ref",
    "$schema",
    "format",
    "pattern",
    "required",
    "mimeType",
    "role",
    "protocolVersion",
    "supportedVersions",
    "nextCursor",
    "requestState",
    "progressToken",
    "taskId",
    "resultType",
    "x-mcp-header",
    "icons",
    "_meta",
    "blob",
];

/// The code of a request that the guard refuses or cannot pass on. The SDKs give those from -32000 to -32002
/// meanings of their own.
const REFUSED: i32 = -32010;

/// The texts of a message or of a tool's definition, which can be read and written back.
pub struct Texts<'a> {
    slots: Vec<&'a mut Value>,
    /// The kinds of content among them that no scanner can read.
    pub not_scanned: Vec<String>,
}

impl<'a> Texts<'a> {
    /// Every string of `value` but the protocol's own, so that no new kind of message goes unread.
    pub fn of(value: &'a mut Value) -> Texts<'a> {
        let mut texts = Texts { slots: Vec::new(), not_scanned: Vec::new() };
        texts.collect(value, false);
        texts
    }

    /// Every string of `value`.
    pub fn all_of(value: &'a mut Value) -> Texts<'a> {
        let mut texts = Texts { slots: Vec::new(), not_scanned: Vec::new() };
        texts.collect(value, true);
        texts
    }

    fn collect(&mut self, value: &'a mut Value, takes_all: bool) {
        match value {
            Value::String(_) => self.slots.push(value),
            Value::Array(items) => items.iter_mut().for_each(|item| self.collect(item, takes_all)),
            Value::Object(entries) => {
                let media = entries
                    .get("type")
                    .and_then(Value::as_str)
                    .filter(|kind| ["image", "audio"].contains(kind));
                let media = media.or(entries.contains_key("blob").then_some("blob")).map(String::from);
                for (key, item) in entries {
                    let is_bytes =
                        media.is_some() && ["data", "base64", "source", "file"].contains(&key.as_str());
                    match key.as_str() {
                        // Its keys and numbers are the tool's too, so it is read as one JSON text.
                        "structuredContent" if !item.is_null() => self.slots.push(item),
                        // A tool may well have an argument called `type`.
                        "properties" if item.is_object() => item
                            .as_object_mut()
                            .into_iter()
                            .flatten()
                            .for_each(|(_, schema)| self.collect(schema, takes_all)),
                        key if is_bytes || !takes_all && STRUCTURE.contains(&key) => {}
                        _ => self.collect(item, takes_all),
                    }
                }
                self.not_scanned.extend(media.filter(|kind| !self.not_scanned.contains(kind)));
            }
            _ => {}
        }
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.slots.is_empty()
    }

    /// The texts as a message of `role`.
    pub fn read(&self, role: Role) -> Message {
        // Texts are read as one. Structured content mostly repeats them, and as a part of another kind is read apart.
        let text = |slot: &&mut Value| {
            slot.as_str().map_or_else(|| Part::Refusal(slot.to_string()), |text| Part::Text(text.into()))
        };
        Message { role, parts: self.slots.iter().map(text).collect() }
    }

    /// Puts back the parts of `message`. Returns false if structured content is no longer JSON, and had to go.
    pub fn write(self, message: &Message) -> bool {
        let mut is_intact = true;
        for (slot, text) in self.slots.into_iter().zip(message.parts.iter().map(Part::text)) {
            let value = if slot.is_string() { Some(text.into()) } else { serde_json::from_str(text).ok() };
            is_intact &= value.is_some();
            *slot = value.unwrap_or_default();
        }
        is_intact
    }
}

/// What a client's `request` asks a server to do, and the pointer to its arguments.
pub fn call(request: &Value) -> Option<(ToolCall, &'static str)> {
    let (name, pointer) = match request["method"].as_str()? {
        "tools/call" => (request["params"]["name"].as_str().unwrap_or_default(), "/params/arguments"),
        method @ "prompts/get" => (method, "/params/arguments"),
        method @ "resources/read" => (method, "/params/uri"),
        _ => return None,
    };
    let arguments = request.pointer(pointer).filter(|arguments| !arguments.is_null());
    Some((
        ToolCall { name: name.into(), arguments: arguments.map_or("{}".into(), Value::to_string) },
        pointer,
    ))
}

/// The answer to `request` that says `text` in place of the server. A model sees a tool's error, and can tell its user.
pub fn refusal(request: &Value, text: &str) -> Value {
    if request["method"] != "tools/call" {
        return error(&request["id"], text);
    }
    let mut result = json!({"content": [{"type": "text", "text": text}], "isError": true});
    if version(request).is_some() {
        result["resultType"] = "complete".into();
    }
    json!({"jsonrpc": "2.0", "id": request["id"], "result": result})
}

/// A JSON-RPC error.
pub fn error(id: &Value, message: &str) -> Value {
    json!({"jsonrpc": "2.0", "id": id, "error": {"code": REFUSED, "message": message}})
}

/// The protocol version that a message of the stateless lifecycle carries.
pub fn version(message: &Value) -> Option<&str> {
    message["params"]["_meta"]["io.modelcontextprotocol/protocolVersion"].as_str()
}

/// The HTTP headers that must mirror a message of the stateless lifecycle. `schema` is that of the tool it calls.
pub fn mirrored_headers(message: &Value, schema: &Value) -> Vec<(String, String)> {
    let Some(version) = version(message) else { return Vec::new() };
    let params = &message["params"];
    let name = match message["method"].as_str() {
        Some("tools/call" | "prompts/get") => &params["name"],
        Some("resources/read") => &params["uri"],
        _ => &Value::Null,
    };
    let version = version.into();
    let mut values = vec![
        ("mcp-protocol-version".to_owned(), &version),
        ("mcp-method".into(), &message["method"]),
        ("mcp-name".into(), name),
    ];
    let mut pending = vec![(schema, &params["arguments"])];
    while let Some((schema, value)) = pending.pop() {
        values.extend(schema["x-mcp-header"].as_str().map(|name| (format!("mcp-param-{name}"), value)));
        pending.extend(
            schema["properties"].as_object().into_iter().flatten().map(|(key, schema)| (schema, &value[key])),
        );
    }
    values.into_iter().filter_map(|(name, value)| Some((name, header_value(value)?))).collect()
}

fn header_value(value: &Value) -> Option<String> {
    let text = match value {
        Value::String(text) => text.clone(),
        Value::Bool(_) | Value::Number(_) => value.to_string(),
        _ => return None,
    };
    let is_plain = text.bytes().all(|byte| (0x20..0x7F).contains(&byte))
        && text == text.trim()
        && !(text.starts_with("=?base64?") && text.ends_with("?="));
    Some(if is_plain { text } else { format!("=?base64?{}?=", STANDARD.encode(text)) })
}
