//! A request: what the gate reads in it, and what goes upstream.

use gatewright_core::{Gate, Message, Role, Tool, gate::Request};
use serde_json::{Value, json};

use super::{
    ChatStream, FILTERED, add_notice, refusal_key,
    slots::{Slot, Slots, list, object},
};
use crate::ProtocolError;

/// No provider gives more choices.
pub(super) const MAX_CHOICES: usize = 128;

/// A Chat Completions request.
pub struct ChatRequest {
    body: Value,
}

type Sources<'a> = Vec<(Role, Vec<Slot<'a>>)>;

impl ChatRequest {
    /// Parses a request body, and gives what the gate needs of it.
    pub fn parse(bytes: &[u8]) -> Result<(ChatRequest, Request), ProtocolError> {
        let mut chat = ChatRequest { body: crate::parse_json(bytes)? };
        let mut request =
            Request { wants_json: chat.wants_json(), tools: chat.tools(), ..Request::default() };
        let (messages, descriptions) = chat.sources(&mut request.not_scanned)?;
        (request.messages, request.descriptions) = (read(&messages), read(&descriptions));
        Ok((chat, request))
    }

    /// The model that it asks for.
    pub fn model(&self) -> &str {
        self.body["model"].as_str().unwrap_or_default()
    }

    /// Whether it asks for a stream.
    pub fn streams(&self) -> bool {
        self.body["stream"] == true
    }

    /// Whether it asks for JSON.
    pub fn wants_json(&self) -> bool {
        matches!(self.body["response_format"]["type"].as_str(), Some("json_object" | "json_schema"))
    }

    fn tools(&self) -> Vec<Tool> {
        let listed = |key: &str| self.body[key].as_array().into_iter().flatten();
        let declared =
            listed("tools").flat_map(|tool| [&tool["function"], &tool["custom"]]).chain(listed("functions"));
        declared
            .filter_map(|tool| {
                Some(Tool { name: tool["name"].as_str()?.into(), schema: tool["parameters"].clone() })
            })
            .collect()
    }

    fn choices(&self) -> usize {
        self.body["n"].as_u64().map_or(1, |n| (n as usize).clamp(1, MAX_CHOICES))
    }

    /// The guard for its streamed reply.
    pub fn stream(&self) -> ChatStream {
        ChatStream::new(self.choices(), self.wants_json())
    }

    /// The body for the upstream. It is written from the parsed request, so it holds only what was scanned.
    pub fn into_upstream(mut self, gate: &Gate) -> Vec<u8> {
        if !gate.rewrites().is_empty() {
            let (mut sources, descriptions) =
                self.sources(&mut Vec::new()).expect("it was read once already");
            sources.extend(descriptions);
            for (index, message) in gate.rewrites() {
                let slots = sources[*index].1.iter_mut().zip(&message.parts);
                slots
                    .filter(|(slot, part)| slot.read() != **part)
                    .for_each(|(slot, part)| slot.write(part.text()));
            }
        }
        serde_json::to_vec(&self.body).expect("JSON can be written")
    }

    /// The whole response body for a request that is refused, streamed if it asked for that.
    pub fn refuse(&self, gate: &Gate, refusal: &str, request_id: &str, created: i64) -> Vec<u8> {
        let mut message = json!({"role": "assistant", "content": null, "refusal": null});
        message[refusal_key(self.wants_json())] = refusal.into();
        let body = |object: &str, key: &str, message: &Value, finish_reason: Option<&str>| {
            let choice = |index| json!({"index": index, key: message, "logprobs": null, "finish_reason": finish_reason});
            let choices: Vec<Value> = (0..self.choices()).map(choice).collect();
            let id = format!("chatcmpl-{request_id}");
            json!({"id": id, "object": object, "created": created, "model": self.model(), "choices": choices})
        };
        let usage = json!({"prompt_tokens": 0, "completion_tokens": 0, "total_tokens": 0});
        if !self.streams() {
            let mut reply = body("chat.completion", "message", &message, Some(FILTERED));
            reply["usage"] = usage;
            add_notice(&mut reply, gate);
            return reply.to_string().into_bytes();
        }
        let chunk =
            |delta: &Value, finish_reason| body("chat.completion.chunk", "delta", delta, finish_reason);
        let mut chunks = vec![chunk(&message, None), chunk(&json!({}), Some(FILTERED))];
        add_notice(&mut chunks[1], gate);
        if self.body["stream_options"]["include_usage"] == true {
            let mut last = chunk(&Value::Null, None);
            (last["choices"], last["usage"]) = (json!([]), usage);
            chunks.push(last);
        }
        let events: String = chunks.iter().map(|chunk| format!("data: {chunk}\n\n")).collect();
        (events + "data: [DONE]\n\n").into_bytes()
    }

    /// The messages, and the other texts that the model reads.
    fn sources(
        &mut self,
        not_scanned: &mut Vec<String>,
    ) -> Result<(Sources<'_>, Sources<'_>), ProtocolError> {
        const KEYS: [&str; 6] = ["messages", "tools", "functions", "response_format", "prediction", "system"];
        let (mut messages, mut descriptions) = (None, Vec::new());
        for (key, value) in
            object(&mut self.body, "the body", &KEYS)?.iter_mut().filter(|(_, value)| !value.is_null())
        {
            let (role, items) = match key.as_str() {
                "messages" => {
                    messages = Some(message_sources(value, not_scanned)?);
                    continue;
                }
                "web_search_options" => {
                    not_scanned.push("web_search".into());
                    continue;
                }
                "tools" | "functions" => (Role::Tool, list(value, key)?.iter_mut().collect()),
                "prediction" | "documents" => (Role::Tool, vec![value]),
                "response_format" | "system" => (Role::System, vec![value]),
                _ => continue,
            };
            for item in items {
                let mut slots = Slots::new(not_scanned);
                slots.descriptions(item, true);
                descriptions.push((role, slots.found));
            }
        }
        Ok((messages.ok_or_else(|| ProtocolError("the body has no messages".into()))?, descriptions))
    }
}

/// Reads a list of messages in the protocol's shape. The kinds of content without text go to `not_scanned`.
pub fn read_messages(
    messages: &mut Value,
    not_scanned: &mut Vec<String>,
) -> Result<Vec<Message>, ProtocolError> {
    Ok(read(&message_sources(messages, not_scanned)?))
}

fn message_sources<'a>(
    messages: &'a mut Value,
    not_scanned: &mut Vec<String>,
) -> Result<Sources<'a>, ProtocolError> {
    let source = |(index, message): (usize, &'a mut Value)| {
        let place = |error: String| ProtocolError(format!("messages[{index}]: {error}"));
        let role =
            message["role"].as_str().ok_or_else(|| place("it has no role".into()))?.parse().map_err(place)?;
        Ok((role, Slots::new(not_scanned).message(message).map_err(|error| place(error.0))?))
    };
    list(messages, "messages")?.iter_mut().enumerate().map(source).collect()
}

fn read(sources: &Sources) -> Vec<Message> {
    sources
        .iter()
        .map(|(role, slots)| Message { role: *role, parts: slots.iter().map(Slot::read).collect() })
        .collect()
}
