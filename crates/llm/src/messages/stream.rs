//! A streamed message.

use std::collections::BTreeMap;

use gatewright_core::{Gate, Part, ToolCall, gate::Channel};
use serde_json::{Value, json};

use super::{stop_details, stop_reason};
use crate::{
    Notes, ProtocolError, ReplyStream,
    protocol::{add_notice, drop_revealing, gives_away},
    sequence::{Sequence, write},
    slots::{Slots, object},
    sse::Event,
};

#[derive(Default)]
pub(super) struct MessagesStream {
    sequence: Sequence,
    wants_json: bool,
    /// By the index of their blocks.
    calls: BTreeMap<u64, ToolCall>,
    /// How many blocks the client has been told of, and whether the last is open.
    blocks: u64,
    is_open: bool,
    /// Whether the last block was text, which the next then goes on, as around a citation.
    is_in_text: bool,
    is_answered: bool,
    is_stopped: bool,
    is_done: bool,
    notes: Notes,
}

impl MessagesStream {
    pub fn new(wants_json: bool) -> Self {
        MessagesStream { wants_json, ..Default::default() }
    }

    /// A whole stream that starts `message` and refuses.
    pub fn refuse(mut self, message: Value, gate: &Gate, refusal: &str) -> Vec<u8> {
        let mut body = Vec::new();
        write(&json!({"type": "message_start", "message": message}), &mut body);
        self.stop(gate, Some(refusal), Value::Null, &mut body);
        body
    }

    fn start_block(&mut self, gate: &mut Gate, mut event: Value) -> Result<(), ProtocolError> {
        let index = event["index"].as_u64().unwrap_or(0);
        let block = object(&mut event["content_block"], "a content block", &[])?;
        let key = match block.get("type").and_then(Value::as_str).unwrap_or_default() {
            "text" => "text",
            "thinking" => "thinking",
            "tool_use" => {
                let given = block
                    .insert("input".into(), json!({}))
                    .filter(|input| input.as_object().is_some_and(|input| !input.is_empty()));
                let name = block.get("name").and_then(Value::as_str).unwrap_or_default().into();
                self.calls.insert(
                    index,
                    ToolCall { name, arguments: given.map_or(String::new(), |input| input.to_string()) },
                );
                self.sequence.hold();
                ""
            }
            kind => {
                Slots::new(&mut self.notes.not_scanned).skip(kind);
                ""
            }
        };
        match (key, std::mem::replace(&mut self.is_in_text, key == "text")) {
            ("text", false) => self.sequence.separate(gate, Channel::Text),
            ("thinking", _) => self.sequence.separate(gate, Channel::Reasoning),
            _ => {}
        }
        drop_revealing(block.get_mut("citations"), gate);
        // An SDK parses a block of JSON when it closes, and would raise on one that was cut short.
        if key == "text" && self.wants_json {
            self.sequence.hold();
        }
        let opening =
            block.get_mut(key).map(|text| std::mem::replace(text, "".into())).filter(|text| text != "");
        self.sequence.pass(event);
        if let Some(text) = opening {
            self.delta(gate, json!({"type": "content_block_delta", "index": index, "delta": {"type": format!("{key}_delta"), key: text}}));
        }
        Ok(())
    }

    fn delta(&mut self, gate: &mut Gate, event: Value) {
        let delta = &event["delta"];
        match self.calls.get_mut(&event["index"].as_u64().unwrap_or(0)) {
            Some(call) => call.arguments += delta["partial_json"].as_str().unwrap_or_default(),
            None if !delta["text"].is_null() => self.sequence.text(gate, Channel::Text, event, "/delta/text"),
            None if !delta["thinking"].is_null() => {
                gate.sign_reasoning(0);
                self.sequence.text(gate, Channel::Reasoning, event, "/delta/thinking");
            }
            None if gives_away(&delta["citation"], gate) => {}
            None => self.sequence.pass(event),
        }
    }

    fn send(&mut self, gate: &Gate, body: &mut Vec<u8>) {
        while let Some(event) = self.sequence.next(gate) {
            write(&event, body);
            let index = event["index"].as_u64().unwrap_or(0);
            match event["type"].as_str() {
                Some("content_block_start") => {
                    (self.blocks, self.is_open) = (index.saturating_add(1), true);
                    if let Some(call) = self.calls.get(&index) {
                        let delta = json!({"type": "input_json_delta", "partial_json": call.arguments});
                        write(&json!({"type": "content_block_delta", "index": index, "delta": delta}), body);
                    }
                }
                Some("content_block_stop") => self.is_open = false,
                _ => {}
            }
        }
    }

    /// `last` is the upstream's `message_delta`, or null if the gate ends the reply first.
    fn finish(&mut self, gate: &mut Gate, mut last: Value, body: &mut Vec<u8>) {
        let ending = self.sequence.finish(gate, self.calls.values().cloned().map(Part::ToolCall).collect());
        self.calls
            .values_mut()
            .zip(&ending.parts)
            .for_each(|(call, part)| call.arguments = part.text().into());
        self.send(gate, body);
        self.is_answered = true;
        if ending.refusal.is_some() || ending.cut {
            return self.stop(gate, ending.refusal.as_deref(), last, body);
        }
        add_notice(&mut last, gate);
        write(&last, body);
    }

    fn stop(&mut self, gate: &Gate, refusal: Option<&str>, mut last: Value, body: &mut Vec<u8>) {
        let index = self.blocks;
        if self.is_open {
            write(&json!({"type": "content_block_stop", "index": index - 1}), body);
        }
        if let Some(refusal) = refusal.filter(|_| !self.wants_json) {
            let text = format!("{}{refusal}", if index > 0 { "\n\n" } else { "" });
            write(
                &json!({"type": "content_block_start", "index": index, "content_block": {"type": "text", "text": ""}}),
                body,
            );
            write(
                &json!({"type": "content_block_delta", "index": index, "delta": {"type": "text_delta", "text": text}}),
                body,
            );
            write(&json!({"type": "content_block_stop", "index": index}), body);
        }
        let usage = last["usage"].take();
        let delta = json!({"stop_reason": stop_reason(&last["delta"]), "stop_sequence": null, "stop_details": refusal.map(stop_details)});
        let mut last = json!({"type": "message_delta", "delta": delta, "usage": if usage.is_object() { usage } else { json!({"output_tokens": 0}) }});
        add_notice(&mut last, gate);
        write(&last, body);
        write(&json!({"type": "message_stop"}), body);
        self.is_stopped = gate.enforcing();
    }
}

impl ReplyStream for MessagesStream {
    fn guard(&mut self, gate: &mut Gate, event: &Event, body: &mut Vec<u8>) -> Result<(), ProtocolError> {
        let mut event = crate::parse_json(event.data.as_bytes())?;
        object(&mut event, "an event", &[])?;
        match event["type"].as_str().unwrap_or_default() {
            "message_stop" | "error" => {
                if event["type"] == "error" {
                    self.notes.upstream_failed();
                } else if !self.is_answered {
                    self.finish(gate, json!({"type": "ping"}), body);
                }
                self.is_done = true;
                if !self.is_stopped {
                    write(&event, body);
                }
            }
            _ if self.is_answered => {}
            "ping" => write(&event, body),
            "message_start"
                if event["message"]["content"].as_array().is_some_and(|content| !content.is_empty()) =>
            {
                return Err(ProtocolError("it starts with content".into()));
            }
            "content_block_start" => self.start_block(gate, event)?,
            "content_block_delta" => self.delta(gate, event),
            "message_delta" => self.finish(gate, event, body),
            _ => {
                // The provider has given this block up, and the SDKs delete it.
                if event["incomplete"] == true {
                    self.calls.remove(&event["index"].as_u64().unwrap_or(0));
                }
                self.sequence.end_reasoning(gate);
                self.sequence.pass(event);
            }
        }
        if !self.is_answered && self.sequence.must_stop {
            self.send(gate, body);
            self.finish(gate, json!({}), body);
        } else if !self.is_done {
            self.send(gate, body);
        }
        Ok(())
    }

    fn is_answered(&self) -> bool {
        self.is_answered || self.is_done
    }

    fn is_done(&self) -> bool {
        self.is_done
    }

    fn is_over(&self) -> bool {
        self.is_done || self.is_stopped
    }

    fn close(&mut self, body: &mut Vec<u8>) {
        if !self.is_over() {
            write(&json!({"type": "message_stop"}), body);
        }
    }

    fn notes(&mut self) -> &mut Notes {
        &mut self.notes
    }
}
