//! A reply that is not streamed.

use gatewright_core::Gate;
use serde_json::{Value, json};

use super::{filtered, refusal_key};
use crate::{
    ProtocolError,
    protocol::{drop_revealing, guard_slots},
    slots::{REASONING_LISTS, Slots},
};

/// Keys of a choice in which some servers repeat its text.
pub(super) const ECHOES: [&str; 2] = ["token_ids", "text"];

pub(super) fn guard_choice(
    index: usize,
    choice: &mut Value,
    wants_json: bool,
    gate: &mut Gate,
    not_scanned: &mut Vec<String>,
) -> Result<(), ProtocolError> {
    let message = choice.get_mut("message").ok_or_else(|| ProtocolError("a choice has no message".into()))?;
    let ending = guard_slots(Slots::new(not_scanned).message(message)?, index, gate);
    drop_revealing(message.get_mut("annotations"), gate);
    if let Some(refusal) = &ending.refusal {
        *message = json!({"role": "assistant", "content": null, "refusal": null});
        message[refusal_key(wants_json)] = refusal.as_str().into();
    } else if ending.cut {
        remove(message, ["tool_calls", "function_call"].iter().chain(&REASONING_LISTS));
    }
    if ending.refusal.is_some() || ending.cut {
        choice["finish_reason"] = filtered(&choice["finish_reason"]).into();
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
