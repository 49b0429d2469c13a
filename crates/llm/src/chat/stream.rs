//! A streamed reply. Chunks go on as they come, with their text replaced by what the gate releases.

use std::collections::{BTreeMap, VecDeque};

use gatewright_core::{Gate, gate::Channel};
use serde_json::{Map, Value, json};

use super::{
    filtered, refusal_key,
    reply::{ECHOES, remove},
    request::MAX_CHOICES,
};
use crate::{
    Notes, ProtocolError, ReplyStream,
    protocol::{add_notice, drop_revealing},
    slots::{REASONING_KEYS, REASONING_LISTS, Slot, Slots, list, object},
    sse::Event,
};

pub(super) struct ChatStream {
    choices: BTreeMap<usize, Choice>,
    expected: usize,
    wants_json: bool,
    /// The fields that name the reply, for the chunks that the guard writes itself.
    identity: Map<String, Value>,
    done: bool,
    notes: Notes,
}

#[derive(Default)]
struct Choice {
    index: usize,
    role_sent: bool,
    text_sent: bool,
    reasoning_keys: Vec<&'static str>,
    /// How many bytes the model has written to each channel.
    written: [usize; 3],
    token_bytes: usize,
    /// Logprobs spell the text, so each waits until the channels are released this far.
    logprobs: VecDeque<([usize; 3], Value)>,
    /// Tool calls and reasoning that may be signed, as a message.
    withheld: Map<String, Value>,
    finished: bool,
    stopped: bool,
}

impl ChatStream {
    pub(super) fn new(expected: usize, wants_json: bool) -> Self {
        let (choices, identity) = Default::default();
        ChatStream { choices, expected, wants_json, identity, done: false, notes: Notes::default() }
    }
}

impl ReplyStream for ChatStream {
    fn is_answered(&self) -> bool {
        self.done
            || self.choices.len() >= self.expected && self.choices.values().all(|choice| choice.finished)
    }

    fn is_done(&self) -> bool {
        self.done
    }

    fn is_over(&self) -> bool {
        self.done || self.is_answered() && self.choices.values().any(|choice| choice.stopped)
    }

    fn notes(&mut self) -> &mut Notes {
        &mut self.notes
    }

    fn close(&mut self, body: &mut Vec<u8>) {
        if !std::mem::replace(&mut self.done, true) {
            body.extend(b"data: [DONE]\n\n");
        }
    }

    fn guard(&mut self, gate: &mut Gate, event: &Event, body: &mut Vec<u8>) -> Result<(), ProtocolError> {
        if event.data.trim() == "[DONE]" {
            // After an error, a held tail may be the first half of anything.
            for choice in
                self.choices.values_mut().filter(|choice| !choice.finished && self.notes.error.is_none())
            {
                let mut last = json!({"index": choice.index, "delta": {}, "finish_reason": null});
                let mut earlier = Vec::new();
                choice.finish(
                    gate,
                    self.wants_json,
                    Default::default(),
                    &mut last,
                    &mut earlier,
                    &mut self.notes.not_scanned,
                )?;
                earlier.into_iter().chain([last]).for_each(|choice| write_own(&self.identity, choice, body));
            }
            self.close(body);
            return Ok(());
        }
        let mut chunk = crate::parse_json(event.data.as_bytes())?;
        let fields = object(&mut chunk, "a chunk", &["choices"])?;
        if fields.get("error").is_some_and(|error| !error.is_null()) {
            self.notes.upstream_failed();
        }
        if self.identity.get("id").is_none_or(|id| id == "") {
            let keys = ["id", "object", "created", "model", "system_fingerprint"];
            self.identity =
                keys.into_iter().filter_map(|key| Some((key.into(), fields.get(key)?.clone()))).collect();
        }
        let mut any_finished = false;
        if let Some(choices) = fields.get_mut("choices").filter(|choices| !choices.is_null()) {
            let choices = list(choices, "choices")?;
            for mut delivered in std::mem::take(choices) {
                let index = delivered["index"].as_u64().unwrap_or(0) as usize;
                if index >= MAX_CHOICES {
                    return Err(ProtocolError(format!("it has more than {MAX_CHOICES} choices")));
                }
                let choice =
                    self.choices.entry(index).or_insert_with(|| Choice { index, ..Choice::default() });
                if choice.stopped {
                    continue;
                }
                let mut earlier = Vec::new();
                choice.push(
                    gate,
                    self.wants_json,
                    &mut delivered,
                    &mut earlier,
                    &mut self.notes.not_scanned,
                )?;
                earlier.into_iter().for_each(|choice| write_own(&self.identity, choice, body));
                any_finished |= choice.finished;
                choices.push(delivered);
            }
        }
        if any_finished {
            add_notice(&mut chunk, gate);
        }
        Event { name: event.name.clone(), data: chunk.to_string() }.write(body);
        Ok(())
    }
}

fn write_own(identity: &Map<String, Value>, choice: Value, body: &mut Vec<u8>) {
    let mut chunk = Value::Object(identity.clone());
    chunk["choices"] = json!([choice]);
    Event { name: String::new(), data: chunk.to_string() }.write(body);
}

impl Choice {
    /// Rewrites `choice` in place. Choices that must reach the client before it go to `earlier`.
    fn push(
        &mut self,
        gate: &mut Gate,
        wants_json: bool,
        choice: &mut Value,
        earlier: &mut Vec<Value>,
        not_scanned: &mut Vec<String>,
    ) -> Result<(), ProtocolError> {
        let ends = choice["finish_reason"].as_str().is_some_and(|reason| !reason.is_empty());
        remove(choice, ECHOES.iter().chain(&["message"]));
        let fields = object(choice, "a choice", &[])?;
        if fields.get("delta").is_none_or(Value::is_null) {
            fields.insert("delta".into(), json!({}));
        }
        let delta = object(&mut fields["delta"], "a delta", &[])?;
        let pieces = self.take_texts(delta)?;
        self.withhold(delta)?;
        drop_revealing(delta.get_mut("annotations"), gate);
        if delta.get("audio").is_some_and(|audio| !audio.is_null()) && not_scanned.is_empty() {
            not_scanned.push("audio".into());
        }
        let has_role = delta.get("role").is_some_and(Value::is_string);
        self.hold_logprobs(choice);
        if self.finished {
            return Ok(());
        }

        let mut released: [String; 3] = Default::default();
        let mut stop = false;
        for (channel, piece) in Channel::ALL.into_iter().zip(&pieces).filter(|(_, piece)| !piece.is_empty()) {
            if channel != Channel::Reasoning && self.written[channel as usize] == piece.len() {
                released[Channel::Reasoning as usize].push_str(&gate.end_reasoning(self.index).text);
            }
            let release = gate.push(self.index, channel, piece);
            released[channel as usize].push_str(&release.text);
            stop |= release.stop;
        }
        let role_was_sent = self.role_sent;
        if ends || stop {
            self.finish(gate, wants_json, released, choice, earlier, not_scanned)?;
        } else {
            let [reasoning, text, refusal] = released;
            if pieces[Channel::Reasoning as usize].is_empty() {
                self.send(self.reasoning_delta(reasoning), earlier);
            } else {
                merge(&mut choice["delta"], self.reasoning_delta(reasoning));
            }
            merge(&mut choice["delta"], self.text_delta(text, refusal));
            self.release_logprobs(gate, choice, false);
        }
        // SDKs join repeated strings, and need the role exactly once.
        if self.role_sent && !role_was_sent {
            remove(&mut choice["delta"], &["role"]);
        } else if !self.role_sent && !has_role {
            choice["delta"]["role"] = "assistant".into();
        }
        self.role_sent = true;
        Ok(())
    }

    fn finish(
        &mut self,
        gate: &mut Gate,
        wants_json: bool,
        mut released: [String; 3],
        last: &mut Value,
        earlier: &mut Vec<Value>,
        not_scanned: &mut Vec<String>,
    ) -> Result<(), ProtocolError> {
        let mut withheld = Value::Object(std::mem::take(&mut self.withheld));
        let mut slots = Slots::new(not_scanned).message(&mut withheld)?;
        let ending = gate.finish(self.index, slots.iter().map(Slot::read).collect());
        slots.iter_mut().zip(&ending.parts).for_each(|(slot, part)| slot.write(part.text()));
        self.finished = true;
        self.stopped = ending.refusal.is_some() || ending.cut;

        released.iter_mut().zip(&ending.rest).for_each(|(released, rest)| released.push_str(rest));
        let [reasoning, text, refusal] = released;
        self.send(self.reasoning_delta(reasoning), earlier);
        let delta = self.text_delta(text, refusal);
        self.send(delta, earlier);
        if let Some(refusal) = ending.refusal {
            let gap = if self.text_sent && !wants_json { "\n\n" } else { "" };
            self.send(json!({refusal_key(wants_json): format!("{gap}{refusal}")}), earlier);
        }
        if self.stopped {
            last["finish_reason"] = filtered(&last["finish_reason"]).into();
            return Ok(());
        }
        for (key, value) in withheld.as_object_mut().into_iter().flatten() {
            match value.take() {
                Value::Array(items) => {
                    items.into_iter().for_each(|item| self.send(json!({key: [item]}), earlier))
                }
                value => self.send(json!({key: value}), earlier),
            }
        }
        self.release_logprobs(gate, last, true);
        Ok(())
    }

    /// Leaves an empty string where there was text.
    fn take_texts(&mut self, delta: &mut Map<String, Value>) -> Result<[String; 3], ProtocolError> {
        let mut take = |key: &str| match delta.get_mut(key) {
            None | Some(Value::Null) => Ok(String::new()),
            Some(Value::String(text)) => Ok(std::mem::take(text)),
            Some(_) => Err(ProtocolError(format!("a delta's {key} is not a string"))),
        };
        let mut pieces = [String::new(), take("content")?, take("refusal")?];
        // Some servers send the same reasoning under both names.
        for key in REASONING_KEYS {
            let text = take(key)?;
            if !text.is_empty() {
                pieces[Channel::Reasoning as usize] = text;
                self.reasoning_keys.extend((!self.reasoning_keys.contains(&key)).then_some(key));
            }
        }
        delta.shift_remove("provider_specific_fields");
        self.written.iter_mut().zip(&pieces).for_each(|(written, piece)| *written += piece.len());
        Ok(pieces)
    }

    fn withhold(&mut self, delta: &mut Map<String, Value>) -> Result<(), ProtocolError> {
        if let Some(call) = delta.shift_remove("function_call").filter(|call| !call.is_null()) {
            merge(self.withheld.entry("function_call").or_insert(Value::Null), call);
        }
        for key in ["tool_calls"].iter().chain(&REASONING_LISTS) {
            if delta
                .get(*key)
                .is_none_or(|items| items.is_null() || items.as_array().is_some_and(Vec::is_empty))
            {
                continue;
            }
            let whole = list(self.withheld.entry(*key).or_insert(json!([])), key)?;
            for piece in std::mem::take(list(&mut delta.shift_remove(*key).unwrap_or_default(), key)?) {
                match whole.iter_mut().rev().take(MAX_CHOICES).find(|item| continues(item, &piece)) {
                    Some(item) => merge(item, piece),
                    None => whole.push(piece),
                }
            }
        }
        Ok(())
    }

    fn hold_logprobs(&mut self, choice: &mut Value) {
        let lists =
            || choice["logprobs"].as_object().into_iter().flatten().filter_map(|(_, list)| list.as_array());
        if lists().all(Vec::is_empty) {
            return;
        }
        // Tokens may run ahead of the text, or belong to a call. Those wait for the end.
        let length =
            |token: &Value| token["bytes"].as_array().map(Vec::len).or(token["token"].as_str().map(str::len));
        self.token_bytes += lists().flatten().filter_map(length).sum::<usize>();
        let is_ahead = self.token_bytes > self.written.iter().sum() || !self.withheld.is_empty();
        self.logprobs
            .push_back((if is_ahead { [usize::MAX; 3] } else { self.written }, choice["logprobs"].take()));
    }

    fn release_logprobs(&mut self, gate: &Gate, choice: &mut Value, at_end: bool) {
        let Some(released) = gate.released_intact(self.index) else { return self.logprobs.clear() };
        let is_due = |needed: &[usize; 3]| {
            at_end || needed.iter().zip(released).all(|(needed, released)| *needed <= released)
        };
        while let Some((_, logprobs)) = self.logprobs.pop_front_if(|(needed, _)| is_due(needed)) {
            merge(&mut choice["logprobs"], logprobs);
        }
    }

    fn reasoning_delta(&self, text: String) -> Value {
        let keys = self.reasoning_keys.iter().filter(|_| !text.is_empty());
        keys.map(|key| (*key, text.as_str())).collect()
    }

    fn text_delta(&mut self, text: String, refusal: String) -> Value {
        self.text_sent |= !text.is_empty();
        [("content", text), ("refusal", refusal)].into_iter().filter(|(_, text)| !text.is_empty()).collect()
    }

    fn send(&mut self, mut delta: Value, earlier: &mut Vec<Value>) {
        if delta.as_object().is_some_and(Map::is_empty) {
            return;
        }
        if !std::mem::replace(&mut self.role_sent, true) {
            delta["role"] = "assistant".into();
        }
        earlier.push(json!({"index": self.index, "delta": delta, "finish_reason": null}));
    }
}

/// Whether `piece` is more of `item`: nothing that names them differs.
fn continues(item: &Value, piece: &Value) -> bool {
    let is_blank = |value: &Value| value.is_null() || value == "";
    let is_second_call =
        is_blank(&piece["index"]) && is_blank(&piece["id"]) && !is_blank(&piece["function"]["name"]);
    let agrees = |key| is_blank(&piece[key]) || is_blank(&item[key]) || item[key] == piece[key];
    ["index", "id", "type"].into_iter().all(agrees) && is_blank(&item["signature"]) && !is_second_call
}

/// Adds a fragment to what came before, as the SDKs do.
fn merge(whole: &mut Value, piece: Value) {
    match (whole, piece) {
        (Value::Object(whole), Value::Object(piece)) => {
            for (key, piece) in piece {
                let is_repeat = matches!(key.as_str(), "id" | "type" | "name" | "format")
                    && whole.get(&key) == Some(&piece);
                if !is_repeat {
                    merge(whole.entry(key).or_insert(Value::Null), piece);
                }
            }
        }
        (Value::String(whole), Value::String(piece)) => whole.push_str(&piece),
        (Value::Array(whole), Value::Array(piece)) => whole.extend(piece),
        (_, Value::Null) => {}
        (whole, piece) => *whole = piece,
    }
}
