//! A reply that is not streamed.

use gatewright_core::{Gate, Part, gate::Channel};
use serde_json::{Value, json};

use super::{
    FILTERED, add_notice, refusal_key,
    slots::{REASONING_LISTS, Slots, list},
};
use crate::ProtocolError;

/// Keys of a choice in which some servers repeat its text.
pub(super) const ECHOES: [&str; 2] = ["token_ids", "text"];

/// Takes the reply in `bytes` through the gate. Returns the body for the client, or `None` if `bytes` will do.
pub fn guard_reply(
    bytes: &[u8],
    wants_json: bool,
    gate: &mut Gate,
    not_scanned: &mut Vec<String>,
) -> Result<Option<Vec<u8>>, ProtocolError> {
    let mut body = crate::parse_json(bytes)?;
    if body["choices"].is_null() && !body["error"].is_null() {
        return Ok(None);
    }
    let choices = body.get_mut("choices").ok_or_else(|| ProtocolError("it has no choices".into()))?;
    for (index, choice) in list(choices, "choices")?.iter_mut().enumerate() {
        guard_choice(index, choice, wants_json, gate, not_scanned)?;
    }
    add_notice(&mut body, gate);
    Ok(gate.enforcing().then(|| body.to_string().into_bytes()))
}

fn guard_choice(
    index: usize,
    choice: &mut Value,
    wants_json: bool,
    gate: &mut Gate,
    not_scanned: &mut Vec<String>,
) -> Result<(), ProtocolError> {
    let message = choice.get_mut("message").ok_or_else(|| ProtocolError("a choice has no message".into()))?;
    let mut channels = [const { None }; 3];
    let (mut others, mut parts) = (Vec::new(), Vec::new());
    for slot in Slots::new(not_scanned).message(message)? {
        let part = slot.read();
        let channel = match part {
            Part::Reasoning(_) => Some(Channel::Reasoning),
            Part::Text(_) => Some(Channel::Text),
            Part::Refusal(_) => Some(Channel::Refusal),
            Part::SignedReasoning(_) | Part::ToolCall(_) => None,
        };
        if let Some(channel) = channel.filter(|channel| channels[*channel as usize].is_none()) {
            gate.buffer(index, channel, part.text());
            channels[channel as usize] = Some(slot);
        } else {
            others.push(slot);
            parts.push(part);
        }
    }

    let ending = gate.finish(index, parts);
    for (slot, text) in channels.iter_mut().zip(&ending.rest) {
        slot.iter_mut().for_each(|slot| slot.write(text));
    }
    for (at, slot) in others.iter_mut().enumerate() {
        slot.write(ending.parts.get(at).map_or("", Part::text));
    }
    if let Some(refusal) = &ending.refusal {
        *message = json!({"role": "assistant", "content": null, "refusal": null});
        message[refusal_key(wants_json)] = refusal.as_str().into();
    } else if ending.cut {
        remove(message, ["tool_calls", "function_call"].iter().chain(&REASONING_LISTS));
    }
    if ending.refusal.is_some() || ending.cut {
        choice["finish_reason"] = FILTERED.into();
    }
    if gate.released_intact(index).is_none() {
        remove(&mut choice["message"], &["audio", "provider_specific_fields"]);
        remove(choice, &ECHOES);
        choice["logprobs"] = Value::Null;
    }
    Ok(())
}

pub(super) fn remove<'a>(object: &mut Value, keys: impl IntoIterator<Item = &'a &'a str>) {
    if let Some(object) = object.as_object_mut() {
        keys.into_iter().for_each(|key| drop(object.shift_remove(*key)));
    }
}
