//! A request: what the gate reads in it, and its refusal.

use gatewright_core::{Gate, Message, Role};
use serde_json::{Value, json};

use super::{FILTERED, refusal_key};
use crate::{
    ProtocolError, Refusal,
    protocol::{Sources, add_notice, read},
    slots::{Slots, list, object, role_of},
};

/// No provider gives more choices.
pub(super) const MAX_CHOICES: usize = 128;

pub(super) fn choices(request: &Value) -> usize {
    request["n"].as_u64().map_or(1, |n| (n as usize).clamp(1, MAX_CHOICES))
}

pub(super) fn refuse(request: &Value, wants_json: bool, gate: &Gate, refusal: Refusal) -> Vec<u8> {
    let Refusal { text, request_id, created } = refusal;
    let mut message = json!({"role": "assistant", "content": null, "refusal": null});
    message[refusal_key(wants_json)] = text.into();
    let body = |object: &str, key: &str, message: &Value, finish_reason: Option<&str>| {
        let choice =
            |index| json!({"index": index, key: message, "logprobs": null, "finish_reason": finish_reason});
        let choices: Vec<Value> = (0..choices(request)).map(choice).collect();
        let id = format!("chatcmpl-{request_id}");
        json!({"id": id, "object": object, "created": created, "model": request["model"], "choices": choices})
    };
    let usage = json!({"prompt_tokens": 0, "completion_tokens": 0, "total_tokens": 0});
    if request["stream"] != true {
        let mut reply = body("chat.completion", "message", &message, Some(FILTERED));
        reply["usage"] = usage;
        add_notice(&mut reply, gate);
        return reply.to_string().into_bytes();
    }
    let chunk = |delta: &Value, finish_reason| body("chat.completion.chunk", "delta", delta, finish_reason);
    let mut chunks = vec![chunk(&message, None), chunk(&json!({}), Some(FILTERED))];
    add_notice(&mut chunks[1], gate);
    if request["stream_options"]["include_usage"] == true {
        let mut last = chunk(&Value::Null, None);
        (last["choices"], last["usage"]) = (json!([]), usage);
        chunks.push(last);
    }
    let events: String = chunks.iter().map(|chunk| format!("data: {chunk}\n\n")).collect();
    (events + "data: [DONE]\n\n").into_bytes()
}

pub(super) fn sources<'a>(
    body: &'a mut Value,
    not_scanned: &mut Vec<String>,
) -> Result<[Sources<'a>; 2], ProtocolError> {
    const KEYS: [&str; 6] = ["messages", "tools", "functions", "response_format", "prediction", "system"];
    let (mut messages, mut descriptions) = (None, Vec::new());
    for (key, value) in object(body, "the body", &KEYS)?.iter_mut().filter(|(_, value)| !value.is_null()) {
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
        descriptions.extend(items.into_iter().map(|item| (role, Slots::new(not_scanned).of_prose(item))));
    }
    Ok([messages.ok_or_else(|| ProtocolError("the body has no messages".into()))?, descriptions])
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
        let place = |error| ProtocolError(format!("messages[{index}]: {error}"));
        Ok((role_of(message).map_err(place)?, Slots::new(not_scanned).message(message).map_err(place)?))
    };
    list(messages, "messages")?.iter_mut().enumerate().map(source).collect()
}
