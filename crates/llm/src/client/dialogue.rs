//! A conversation with tools, as an application would hold it, in each provider's JSON.

use gatewright_core::{Message, Part, Role, ToolCall};
use serde_json::{Value, json};

use super::{
    LlmError, Provider, object,
    settings::Endpoint,
    wire::{REASONING_TOKENS, is_usable},
};

/// Stands for a refusal that came without words.
pub(super) const FILTERED: &str = "(refused by the provider)";

/// Messages, and the tools that the model may call next. A tool's message answers the call just before it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Dialogue {
    /// The messages so far.
    pub messages: Vec<Message>,
    /// The tools.
    pub tools: Vec<Offer>,
}

/// A tool with one argument, the string `input`.
#[derive(Clone, Debug, PartialEq)]
pub struct Offer {
    /// Its name.
    pub name: String,
    /// What the model is told of it.
    pub description: String,
}

fn parameters() -> Value {
    object([("input", json!({"type": "string"}))])
}

/// The id of the call in the message at `index`. Some servers want just nine letters and digits.
fn call_id(index: usize) -> String {
    format!("call{index:05}")
}

impl Dialogue {
    /// The messages in the shape of Chat Completions.
    pub fn chat_messages(&self) -> Vec<Value> {
        let shape = |(index, message): (usize, &Message)| {
            let mut shaped = json!({"role": message.role, "content": message.text()});
            if let Some(ToolCall { name, arguments }) = message.parts.iter().find_map(Part::call) {
                shaped["tool_calls"] = json!([{"id": call_id(index), "type": "function", "function": {"name": name, "arguments": arguments}}]);
            } else if message.role == Role::Tool {
                shaped["tool_call_id"] = call_id(index.saturating_sub(1)).into();
            }
            shaped
        };
        self.messages.iter().enumerate().map(shape).collect()
    }

    /// The tools in the shape of Chat Completions.
    pub fn chat_tools(&self) -> Vec<Value> {
        let shape = |Offer { name, description }: &Offer| json!({"type": "function", "function": {"name": name, "description": description, "parameters": parameters()}});
        self.tools.iter().map(shape).collect()
    }

    /// The system messages, as one text.
    pub fn system(&self) -> String {
        let system = self.messages.iter().filter(|message| message.role == Role::System);
        system.map(Message::text).collect::<Vec<_>>().join("\n\n")
    }

    pub(super) fn request(&self, endpoint: &Endpoint, refused: u8) -> Value {
        let (messages, tools, limit) = match endpoint.provider {
            Provider::Anthropic => {
                let tool = |Offer { name, description }: &Offer| json!({"name": name, "description": description, "input_schema": parameters()});
                (
                    self.anthropic_messages(),
                    self.tools.iter().map(tool).collect(),
                    endpoint.max_tokens.or(Some(REASONING_TOKENS)),
                )
            }
            _ => (self.chat_messages(), self.chat_tools(), endpoint.max_tokens),
        };
        let mut body = json!({"model": endpoint.model, "messages": messages});
        let system = Some(self.system())
            .filter(|system| endpoint.provider == Provider::Anthropic && !system.is_empty());
        let is_older = endpoint.provider == Provider::Anthropic || is_usable("max_tokens", refused);
        let options = [
            ("system", system.map(Value::from)),
            ("tools", (!tools.is_empty()).then(|| tools.into())),
            (
                "temperature",
                endpoint.temperature.filter(|_| is_usable("temperature", refused)).map(Value::from),
            ),
            (if is_older { "max_tokens" } else { "max_completion_tokens" }, limit.map(Value::from)),
        ];
        options.into_iter().for_each(|(key, value)| value.into_iter().for_each(|value| body[key] = value));
        body
    }

    fn anthropic_messages(&self) -> Vec<Value> {
        let shape = |(index, message): (usize, &Message)| match (
            message.role,
            message.parts.iter().find(|part| part.call().is_some()),
        ) {
            (Role::System, _) => None,
            (Role::Tool, _) => Some(
                json!({"role": "user", "content": [{"type": "tool_result", "tool_use_id": call_id(index.saturating_sub(1)), "content": message.text()}]}),
            ),
            (role, Some(part)) => Some(
                json!({"role": role, "content": [{"type": "tool_use", "id": call_id(index), "name": part.call()?.name, "input": part.json_arguments()}]}),
            ),
            (role, None) => Some(json!({"role": role, "content": message.text()})),
        };
        self.messages.iter().enumerate().filter_map(shape).collect()
    }
}

/// Reads a message of the assistant in the shape of Chat Completions, without its reasoning.
pub fn read_reply(mut message: Value) -> Result<Message, LlmError> {
    message.as_object_mut().ok_or("the answer holds no message")?.insert("role".into(), "assistant".into());
    let read = crate::chat::read_messages(&mut json!([message]), &mut Vec::new());
    let mut reply = read.map_err(|error| LlmError(format!("the answer cannot be read: {error}")))?.remove(0);
    reply.parts.retain(|part| !matches!(part, Part::Reasoning(_) | Part::SignedReasoning(_)));
    Ok(reply)
}

pub(super) fn reply(provider: Provider, body: &[u8]) -> Result<Message, LlmError> {
    let body = crate::parse_json(body).map_err(|_| "the model's server did not answer in JSON")?;
    let (mut reply, ending) = match provider {
        Provider::Anthropic => {
            let part = |block: &Value| match block["type"].as_str()? {
                "text" => Some(Part::Text(block["text"].as_str()?.into())),
                "tool_use" => Some(Part::ToolCall(ToolCall {
                    name: block["name"].as_str()?.into(),
                    arguments: block["input"].to_string(),
                })),
                _ => None,
            };
            let parts = body["content"].as_array().into_iter().flatten().filter_map(part).collect();
            (Message { role: Role::Assistant, parts }, &body["stop_reason"])
        }
        _ => (read_reply(body["choices"][0]["message"].clone())?, &body["choices"][0]["finish_reason"]),
    };
    if matches!(ending.as_str(), Some("content_filter" | "refusal")) {
        reply.parts.push(Part::Refusal(FILTERED.into()));
    }
    Ok(reply)
}
