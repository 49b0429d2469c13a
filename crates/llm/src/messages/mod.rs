//! Anthropic's Messages.

mod stream;

use gatewright_core::{Gate, Role, Tool};
use serde_json::{Value, json};

use self::stream::MessagesStream;
use crate::{
    ProtocolError, Refusal, ReplyStream,
    protocol::{Dialect, Sources, add_notice, drop_revealing, guard_slots, to_bytes},
    slots::{Slot, Slots, list, object, role_of},
};

pub(crate) struct Messages;

impl Dialect for Messages {
    fn sources<'a>(
        &self,
        body: &'a mut Value,
        not_scanned: &mut Vec<String>,
    ) -> Result<[Sources<'a>; 2], ProtocolError> {
        const KEYS: [&str; 5] = ["messages", "system", "tools", "output_config", "output_format"];
        let (mut system, mut messages, mut descriptions) = (Vec::new(), None, Vec::new());
        for (key, value) in object(body, "the body", &KEYS)?.iter_mut().filter(|(_, value)| !value.is_null())
        {
            match key.as_str() {
                "system" => system = vec![(Role::System, Slots::new(not_scanned).of_content(value)?)],
                "messages" => messages = Some(conversation(value, not_scanned)?),
                "tools" => descriptions.extend(
                    list(value, key)?
                        .iter_mut()
                        .map(|tool| (Role::Tool, Slots::new(not_scanned).of_tool(tool, "input_schema"))),
                ),
                "output_config" | "output_format" | "compaction" | "context_management" | "fallbacks" => {
                    descriptions.push((Role::System, Slots::new(not_scanned).of_prose(value)))
                }
                "mcp_servers" | "container" => Slots::new(not_scanned).skip(key),
                "thread" => Slots::new(not_scanned).skip("stored history"),
                _ => {}
            }
        }
        system.extend(messages.ok_or_else(|| ProtocolError("the body has no messages".into()))?);
        Ok([system, descriptions])
    }

    fn tools<'a>(&self, body: &'a Value) -> Vec<Tool> {
        let items = |list: &'a Value| list.as_array().into_iter().flatten();
        let added = items(&body["messages"]).flat_map(|message| items(&message["content"]));
        items(&body["tools"])
            .chain(added.map(|block| &block["tool"]["definition"]))
            .filter_map(|tool| {
                Some(Tool { name: tool["name"].as_str()?.into(), schema: tool["input_schema"].clone() })
            })
            .collect()
    }

    fn wants_json(&self, body: &Value) -> bool {
        body["output_config"]["format"].is_object() || body["output_format"].is_object()
    }

    fn refuse(&self, body: &Value, gate: &Gate, refusal: Refusal) -> Vec<u8> {
        let mut message = json!({
            "id": format!("msg_{}", refusal.request_id), "type": "message", "role": "assistant", "model": body["model"], "content": [],
            "stop_reason": null, "stop_sequence": null, "usage": {"input_tokens": 0, "output_tokens": 0},
        });
        if body["stream"] == true {
            return MessagesStream::new(self.wants_json(body)).refuse(message, gate, refusal.text);
        }
        withhold(&mut message, refusal.text, self.wants_json(body));
        add_notice(&mut message, gate);
        to_bytes(&message)
    }

    fn guard(
        &self,
        reply: &mut Value,
        wants_json: bool,
        gate: &mut Gate,
        not_scanned: &mut Vec<String>,
    ) -> Result<(), ProtocolError> {
        let content = list(
            reply.get_mut("content").ok_or_else(|| ProtocolError("it has no content".into()))?,
            "content",
        )?;
        let slots = content.iter_mut().map(|block| block_slots(block, Slots::new(not_scanned)));
        let ending =
            guard_slots(slots.collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect(), 0, gate);
        content.iter_mut().for_each(|block| drop_revealing(block.get_mut("citations"), gate));
        if let Some(refusal) = &ending.refusal {
            withhold(reply, refusal, wants_json);
        } else if ending.cut {
            content.retain(|block| block["text"].as_str().is_some_and(|text| !text.is_empty()));
            reply["stop_reason"] = "refusal".into();
        }
        if let Some(unfinished) = reply.get_mut("incomplete_content").filter(|blocks| !blocks.is_null()) {
            Slots::new(not_scanned).skip("incomplete_content");
            drop_revealing(Some(unfinished), gate);
            if ending.refusal.is_some() || ending.cut {
                *unfinished = json!([]);
            }
        }
        Ok(())
    }

    fn stream(&self, body: &Value) -> Box<dyn ReplyStream> {
        Box::new(MessagesStream::new(self.wants_json(body)))
    }
}

/// A tool's result stands in a user's message, but is the tool's text.
fn conversation<'a>(
    messages: &'a mut Value,
    not_scanned: &mut Vec<String>,
) -> Result<Sources<'a>, ProtocolError> {
    let mut sources: Sources = Vec::new();
    for (index, message) in list(messages, "messages")?.iter_mut().enumerate() {
        let place = |error: ProtocolError| ProtocolError(format!("messages[{index}]: {error}"));
        let (role, first) = (role_of(message).map_err(place)?, sources.len());
        let blocks =
            match object(message, "a message", &["role", "content"]).map_err(place)?.get_mut("content") {
                Some(Value::Array(blocks)) => blocks.iter_mut().collect(),
                content => Vec::from_iter(content.filter(|content| !content.is_null())),
            };
        for block in blocks {
            let is_tools = role != Role::Assistant
                && ["tool_result", "document", "search_result", "tool_addition"]
                    .iter()
                    .any(|kind| block["type"] == *kind);
            let (role, slots) = (
                if is_tools { Role::Tool } else { role },
                block_slots(block, Slots::new(not_scanned).with_citations()).map_err(place)?,
            );
            match sources[first..].last_mut().filter(|(last, _)| *last == role && !is_tools) {
                Some((_, known)) => known.extend(slots),
                None => sources.push((role, slots)),
            }
        }
    }
    Ok(sources)
}

/// What the provider's own tools were asked and answered is sealed or done with, and is left alone.
fn block_slots<'a>(block: &'a mut Value, mut slots: Slots<'a, '_>) -> Result<Vec<Slot<'a>>, ProtocolError> {
    match block["type"].as_str().unwrap_or("text") {
        "tool_use" => slots.function(block)?,
        "text" | "thinking" | "tool_result" | "document" | "search_result" => slots.block(block)?,
        "tool_addition" if block["tool"]["definition"].is_object() => {
            return Ok(slots.of_tool(&mut block["tool"]["definition"], "input_schema"));
        }
        kind => slots.skip(kind),
    }
    Ok(slots.found)
}

/// An agent must learn that it ran out of tokens, even if the half of a call that it got to is withheld.
fn stop_reason(upstream: &Value) -> &'static str {
    if upstream["stop_reason"] == "max_tokens" { "max_tokens" } else { "refusal" }
}

fn stop_details(refusal: &str) -> Value {
    json!({"type": "refusal", "category": null, "explanation": refusal})
}

/// The refusal is text that the application will show, unless it would be parsed as JSON there.
fn withhold(message: &mut Value, refusal: &str, wants_json: bool) {
    message["content"] = if wants_json { json!([]) } else { json!([{"type": "text", "text": refusal}]) };
    (message["stop_reason"], message["stop_details"]) = (stop_reason(message).into(), stop_details(refusal));
}
