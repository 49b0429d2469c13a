//! A streamed response. Its closing events repeat all its text, so they are written from what the client got.

use std::collections::BTreeMap;

use gatewright_core::{Gate, Part, gate::Channel};
use serde_json::{Value, json};

use super::{arguments_key, forget_echoes, guard_echoes, output_slots, refusal_item};
use crate::{
    Notes, ProtocolError, ReplyStream,
    protocol::{add_notice, gives_away},
    sequence::{Sequence, write},
    slots::{Slot, Slots, object},
    sse::Event,
};

/// A kind of text: its name in events, the type of its parts, the key of their text, and the list that holds them.
struct Kind {
    event: &'static str,
    part: &'static str,
    key: &'static str,
    list: &'static str,
    channel: Channel,
}

const KINDS: [Kind; 4] = [
    Kind {
        event: "response.output_text",
        part: "output_text",
        key: "text",
        list: "content",
        channel: Channel::Text,
    },
    Kind {
        event: "response.refusal",
        part: "refusal",
        key: "refusal",
        list: "content",
        channel: Channel::Refusal,
    },
    Kind {
        event: "response.reasoning_text",
        part: "reasoning_text",
        key: "text",
        list: "content",
        channel: Channel::Reasoning,
    },
    Kind {
        event: "response.reasoning_summary_text",
        part: "summary_text",
        key: "text",
        list: "summary",
        channel: Channel::Reasoning,
    },
];

/// An item's index, the list in it, and the part's index.
type Place = (u64, &'static str, u64);

impl Kind {
    fn of_part(part: &Value) -> Option<&'static Kind> {
        KINDS.iter().find(|kind| part["type"] == kind.part)
    }

    fn of_event(event: &Value, ending: &str) -> Option<&'static Kind> {
        let name = event["type"].as_str()?.strip_suffix(ending)?;
        KINDS.iter().find(|kind| kind.event == name)
    }

    fn index_key(&self) -> &'static str {
        if self.list == "summary" { "summary_index" } else { "content_index" }
    }

    fn place(&self, event: &Value) -> Place {
        (item_index(event), self.list, event[self.index_key()].as_u64().unwrap_or(0))
    }
}

fn item_index(event: &Value) -> u64 {
    event["output_index"].as_u64().unwrap_or(0)
}

/// Each text that `event` repeats, with its kind, its place and the object that holds it.
fn repeats(event: &mut Value) -> Vec<(&'static Kind, Place, &mut Value)> {
    if let Some(kind) = Kind::of_event(event, ".done") {
        return vec![(kind, kind.place(event), event)];
    } else if let Some(kind) = Kind::of_part(&event["part"]) {
        return vec![(kind, kind.place(event), &mut event["part"])];
    }
    let index = item_index(event);
    let lists = event
        .get_mut("item")
        .and_then(Value::as_object_mut)
        .into_iter()
        .flatten()
        .filter_map(|(_, list)| list.as_array_mut());
    let parts = lists.flat_map(|parts| (0..).zip(parts));
    parts
        .filter_map(|(at, part)| Kind::of_part(part).map(|kind| (kind, (index, kind.list, at), part)))
        .collect()
}

#[derive(Default)]
pub(super) struct ResponsesStream {
    sequence: Sequence,
    wants_json: bool,
    /// The response as it was first announced, and each item as the client last saw it.
    response: Value,
    items: BTreeMap<u64, Value>,
    /// For each part, how many bytes the model wrote; and its kind with what the client got.
    written: BTreeMap<Place, usize>,
    sent: BTreeMap<Place, (&'static Kind, String)>,
    /// The calls by their index, as far as they have come.
    calls: BTreeMap<u64, Value>,
    /// Items by their id, for servers that leave out the index.
    ids: Vec<Value>,
    /// For each channel, the text that it was last given a piece of.
    last_texts: [Option<(u64, u64, &'static str)>; 3],
    count: u64,
    is_answered: bool,
    is_done: bool,
    notes: Notes,
}

impl ResponsesStream {
    pub fn new(wants_json: bool) -> Self {
        ResponsesStream { wants_json, ..Default::default() }
    }

    /// A whole stream that creates `response` and refuses.
    pub fn refuse(mut self, mut response: Value, gate: &Gate, refusal: &str) -> Vec<u8> {
        let mut body = Vec::new();
        self.emit(json!({"type": "response.created", "response": response}), &mut body);
        response["status"] = "completed".into();
        self.complete(
            gate,
            json!({"type": "response.completed", "response": response}),
            Some(refusal),
            &mut body,
        );
        body
    }

    fn take(&mut self, gate: &mut Gate, mut event: Value) {
        if event["type"] == "response.output_item.added" {
            self.ids.push(event["item"]["id"].clone());
        }
        let id = [&event["item_id"], &event["item"]["id"]].into_iter().find(|id| !id.is_null());
        if let Some(index) = id
            .filter(|_| event["output_index"].is_null())
            .and_then(|id| self.ids.iter().rposition(|known| known == id))
        {
            event["output_index"] = index.into();
        }
        // The SDKs' helpers raise without it.
        if let Some(kind) = Kind::of_event(&event, ".delta")
            .or(Kind::of_event(&event, ".done"))
            .or(Kind::of_part(&event["part"]))
        {
            event[kind.index_key()] = kind.place(&event).2.into();
        }
        if let Some(kind) = Kind::of_event(&event, ".delta") {
            // The parts of one message are one text.
            let (item, _, part) = kind.place(&event);
            let text = (item, if kind.channel == Channel::Text { 0 } else { part }, kind.list);
            if self.last_texts[kind.channel as usize].replace(text) != Some(text) {
                self.sequence.separate(gate, kind.channel);
            }
            *self.written.entry(kind.place(&event)).or_default() +=
                event["delta"].as_str().map_or(0, str::len);
            forget_echoes(&mut event);
            return self.sequence.text(gate, kind.channel, event, "/delta");
        }
        let (index, name) = (item_index(&event), event["type"].as_str().unwrap_or_default().to_owned());
        let is_closing = name.ends_with(".done");
        // A server may send a text, or its end, only in a closing event.
        let id = event.get("item_id").unwrap_or(&event["item"]["id"]).clone();
        for (kind, place, holder) in if is_closing { repeats(&mut event) } else { Vec::new() } {
            let unseen = holder[kind.key]
                .as_str()
                .and_then(|text| text.get(self.written.get(&place).copied().unwrap_or(0)..));
            if let Some(text) = unseen.filter(|text| !text.is_empty()) {
                let delta = json!({"type": format!("{}.delta", kind.event), "item_id": id, "output_index": index, kind.index_key(): place.2, "delta": text, "logprobs": []});
                self.take(gate, delta);
            }
        }
        if is_closing {
            self.sequence.end_reasoning(gate);
        }
        if arguments_key(&event["item"]).is_some() {
            self.calls.insert(index, event["item"].clone());
        } else if let Some(kind) =
            event["item"]["type"].as_str().filter(|kind| !["message", "reasoning"].contains(kind))
        {
            Slots::new(&mut self.notes.not_scanned).skip(kind);
        }
        // An SDK parses JSON when its text is done, and would raise on one that was cut short.
        if !self.calls.is_empty() || self.wants_json && event["item"]["type"] == "message" {
            self.sequence.hold();
        }
        // A call's arguments are sent in one piece, after it is announced.
        if !(self.calls.contains_key(&index) && name.ends_with(".delta")) {
            self.sequence.pass(event);
        }
    }

    fn send(&mut self, gate: &Gate, body: &mut Vec<u8>) {
        while let Some(mut event) = self.sequence.next(gate) {
            if let Some(kind) = Kind::of_event(&event, ".delta") {
                self.sent.entry(kind.place(&event)).or_insert((kind, String::new())).1 +=
                    event["delta"].as_str().unwrap_or_default();
            }
            for (kind, place, holder) in repeats(&mut event) {
                holder[kind.key] = self.sent.get(&place).map_or("", |(_, text)| text).into();
                guard_echoes(holder, gate);
            }
            let arguments = self.fill_call(&mut event);
            self.emit(event, body);
            arguments.into_iter().for_each(|delta| self.emit(delta, body));
        }
    }

    /// Puts a call's final arguments into `event`. If that announces the call, they follow it in the event returned.
    fn fill_call(&self, event: &mut Value) -> Option<Value> {
        let call = self.calls.get(&item_index(event)).filter(|_| !event["output_index"].is_null())?;
        let key = arguments_key(call)?;
        if event["type"] == "response.output_item.added" && call[key].is_string() {
            event["item"][key] = "".into();
            let name = format!("response.{}_{key}.delta", call["type"].as_str()?);
            return Some(
                json!({"type": name, "item_id": call["id"], "output_index": event["output_index"], "delta": call[key]}),
            );
        }
        if let Some(index) =
            event["command_index"].as_u64().filter(|_| event["type"] == "response.shell_call_command.done")
        {
            event["command"] = call[key]["commands"][index as usize].clone();
        }
        *(if event["item"].is_object() { &mut event["item"][key] } else { event.get_mut(key)? }) =
            call[key].clone();
        None
    }

    fn emit(&mut self, mut event: Value, body: &mut Vec<u8>) {
        (event["sequence_number"], self.count) = (self.count.into(), self.count + 1);
        write(&event, body);
        if event["item"].is_object() {
            self.items.insert(item_index(&event), event["item"].take());
        } else if event["type"] == "response.created" {
            self.response = event["response"].take();
        }
    }

    /// `last` is the upstream's closing event, or null if the gate ends the reply first.
    fn finish(&mut self, gate: &mut Gate, mut last: Value, body: &mut Vec<u8>) -> Result<(), ProtocolError> {
        // What only the closing event holds is taken as if it had been streamed.
        for (index, item) in last["response"]["output"]
            .as_array()
            .cloned()
            .into_iter()
            .flatten()
            .enumerate()
            .skip(self.ids.len())
        {
            for name in ["response.output_item.added", "response.output_item.done"] {
                self.take(gate, json!({"type": name, "output_index": index, "item": item}));
            }
        }
        let slots = self.calls.values_mut().map(|call| output_slots(call, &mut self.notes.not_scanned));
        let mut slots: Vec<Slot> = slots.collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect();
        let ending = self.sequence.finish(gate, slots.iter().map(Slot::read).collect::<Vec<Part>>());
        slots.iter_mut().zip(&ending.parts).for_each(|(slot, part)| slot.write(part.text()));
        self.send(gate, body);
        if (ending.refusal.is_some() || ending.cut) && last["type"] != "response.incomplete" {
            let mut response =
                if last["response"].is_object() { last["response"].take() } else { self.response.clone() };
            object(&mut response, "the response", &[])?.insert("status".into(), "completed".into());
            last = json!({"type": "response.completed", "response": response});
        }
        object(&mut last["response"], "the response", &[])?.shift_remove("output_text");
        self.complete(gate, last, ending.refusal.as_deref(), body);
        Ok(())
    }

    fn complete(&mut self, gate: &Gate, mut last: Value, refusal: Option<&str>, body: &mut Vec<u8>) {
        // An item that was cut short holds what the client got of it.
        for ((index, list, at), (kind, text)) in std::mem::take(&mut self.sent) {
            let parts = self.items.get_mut(&index).and_then(|item| item.get_mut(list)?.as_array_mut());
            if let Some(parts) = parts.filter(|parts| parts.len() as u64 == at) {
                parts.push(json!({"type": kind.part, kind.key: text, "annotations": []}));
            }
        }
        if let Some(refusal) = refusal {
            let (index, item) = (self.items.len(), refusal_item(&last["response"], refusal));
            let mut opened = item.clone();
            (opened["content"], opened["status"]) = (json!([]), "in_progress".into());
            let in_part = |name: &str, key: &str, value: Value| json!({"type": name, "item_id": item["id"], "output_index": index, "content_index": 0, key: value});
            let events = [
                json!({"type": "response.output_item.added", "output_index": index, "item": opened}),
                in_part("response.content_part.added", "part", json!({"type": "refusal", "refusal": ""})),
                in_part("response.refusal.delta", "delta", refusal.into()),
                in_part("response.refusal.done", "refusal", refusal.into()),
                in_part("response.content_part.done", "part", item["content"][0].clone()),
                json!({"type": "response.output_item.done", "output_index": index, "item": item}),
            ];
            events.into_iter().for_each(|event| self.emit(event, body));
        }
        last["response"]["output"] = std::mem::take(&mut self.items).into_values().collect();
        add_notice(&mut last["response"], gate);
        self.emit(last, body);
        self.is_answered = true;
    }
}

impl ReplyStream for ResponsesStream {
    fn guard(&mut self, gate: &mut Gate, event: &Event, body: &mut Vec<u8>) -> Result<(), ProtocolError> {
        if event.data.trim() == "[DONE]" {
            return Ok(());
        }
        let mut event = crate::parse_json(event.data.as_bytes())?;
        object(&mut event, "an event", &[])?;
        match event["type"].as_str().unwrap_or("error") {
            "error" | "response.failed" => {
                self.notes.upstream_failed();
                // A held tail may be the first half of anything.
                event.pointer_mut("/response/output").into_iter().for_each(|output| *output = json!([]));
                self.emit(event, body);
                self.is_done = true;
                return Ok(());
            }
            "response.completed" | "response.incomplete" => {
                self.is_done = true;
                return self.finish(gate, event, body);
            }
            // Its output cannot be passed on, and an SDK would take an empty one for all that there is.
            "response.in_progress" | "response.queued" if !self.ids.is_empty() => {}
            _ if gives_away(&event["annotation"], gate) => {}
            name => {
                if name.starts_with("response.audio") {
                    Slots::new(&mut self.notes.not_scanned).skip("audio");
                }
                event.pointer_mut("/response/output").into_iter().for_each(|output| *output = json!([]));
                self.take(gate, event);
            }
        }
        self.send(gate, body);
        if self.sequence.must_stop { self.finish(gate, json!({}), body) } else { Ok(()) }
    }

    fn is_answered(&self) -> bool {
        self.is_answered || self.is_done
    }

    fn is_done(&self) -> bool {
        self.is_done
    }

    fn is_over(&self) -> bool {
        self.is_answered()
    }

    fn notes(&mut self) -> &mut Notes {
        &mut self.notes
    }
}
