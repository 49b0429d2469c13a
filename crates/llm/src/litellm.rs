//! LiteLLM's generic guardrail API, which shows a request and its reply in calls of their own.

use std::collections::{HashMap, HashSet, VecDeque};

use gatewright_core::{
    Gate, Part,
    gate::{Channel, Request},
};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{Asked, ProtocolError, chat::Chat, slots::Slots};

/// From this version LiteLLM is known to apply the calls that it is given back; 1.108 does not.
const TAKES_CALLS: [u32; 2] = [1, 115];

/// One call of LiteLLM.
#[derive(Deserialize)]
pub struct Call {
    input_type: Side,
    /// The same for a request and its reply.
    pub litellm_call_id: Option<String>,
    /// The model that was asked for.
    pub model: Option<String>,
    litellm_version: Option<String>,
    texts: Option<Vec<String>>,
    images: Option<Vec<Value>>,
    tools: Option<Value>,
    tool_calls: Option<Vec<Value>>,
    structured_messages: Option<Vec<Value>>,
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Side {
    Request,
    Response,
}

/// A request that LiteLLM is about to send.
pub struct Outgoing {
    asked: Asked,
    /// Each of LiteLLM's `texts`, with its message and part.
    texts: Vec<(String, (usize, usize))>,
    /// The messages and tools as they came.
    body: Value,
    /// How many of the messages are LiteLLM's own.
    given: usize,
}

impl Call {
    /// Parses a call's body.
    pub fn parse(bytes: &[u8]) -> Result<Call, ProtocolError> {
        serde_json::from_value(crate::parse_json(bytes)?).map_err(|error| ProtocolError(error.to_string()))
    }

    /// Whether it shows a reply.
    pub fn is_reply(&self) -> bool {
        self.input_type == Side::Response
    }

    /// The request that it shows. A text that is in none of its messages counts as the user's.
    pub fn into_request(self) -> Result<(Outgoing, Request), ProtocolError> {
        let (texts, mut messages) =
            (self.texts.unwrap_or_default(), self.structured_messages.unwrap_or_default());
        let given = messages.len();
        let known = crate::chat::read_messages(&mut messages.clone().into(), &mut Vec::new())?;
        let known: HashSet<&str> = known.iter().flat_map(|message| &message.parts).map(Part::text).collect();
        let others = texts.iter().filter(|text| !known.contains(text.as_str()));
        messages.extend(others.map(|text| json!({"role": "user", "content": text})));
        let body = json!({"messages": messages, "tools": self.tools});
        let (asked, mut request) = Asked::read(&Chat, body.clone())?;
        if self.images.is_some_and(|images| !images.is_empty()) && request.not_scanned.is_empty() {
            request.not_scanned.push("image".into());
        }

        let mut places: HashMap<&str, VecDeque<(usize, usize)>> = HashMap::new();
        for (index, message) in request.messages.iter().enumerate() {
            message
                .parts
                .iter()
                .enumerate()
                .for_each(|(at, part)| places.entry(part.text()).or_default().push_back((index, at)));
        }
        let place = |text: String| {
            let places = places.get_mut(text.as_str()).expect("each text is in a message");
            let place = places[0];
            places.rotate_left(1);
            (text, place)
        };
        Ok((Outgoing { asked, texts: texts.into_iter().map(place).collect(), body, given }, request))
    }

    /// Takes the reply that it shows through `gate`, and gives the answer for LiteLLM.
    pub fn guard_reply(self, gate: &mut Gate, not_scanned: &mut Vec<String>) -> Result<Value, ProtocolError> {
        let (texts, calls) = (self.texts.unwrap_or_default(), self.tool_calls.unwrap_or_default());
        not_scanned.extend(self.images.filter(|images| !images.is_empty()).map(|_| "image".into()));
        let mut message = json!({"tool_calls": calls});
        let mut slots = Slots::new(not_scanned).message(&mut message)?;
        let (mut guarded, mut held) = (Vec::new(), Vec::new());
        for choice in 0..texts.len().max(1) {
            let release = gate.push(choice, Channel::Text, texts.get(choice).map_or("", String::as_str));
            let ending =
                gate.finish(choice, slots.iter().filter(|_| choice == 0).map(|slot| slot.read()).collect());
            // The API has no way to drop the calls of a reply that was cut short.
            if let Some(refusal) = ending.refusal.or((ending.cut && !calls.is_empty())
                .then(|| format!("Blocked by Gatewright: {}.", gate.action().1)))
            {
                return Ok(blocked(&refusal));
            }
            slots.iter_mut().zip(&ending.parts).for_each(|(slot, part)| slot.write(part.text()));
            let rest = &ending.rest[Channel::Text as usize];
            guarded.push(release.text + rest);
            held.push(rest.chars().count());
        }
        guarded.truncate(texts.len());
        let calls_changed = message["tool_calls"].as_array() != Some(&calls);
        let is_old = |version: String| version.split('.').flat_map(str::parse::<u32>).lt(TAKES_CALLS);
        if calls_changed && self.litellm_version.is_some_and(is_old) {
            return Err(ProtocolError(
                "a tool call holds a masked value, which needs LiteLLM 1.115 to be restored".into(),
            ));
        }
        let mut answer = changed([
            ("texts", guarded != texts, guarded.into()),
            ("tool_calls", calls_changed, message["tool_calls"].take()),
        ]);
        answer["stream_holdback_chars"] = held[..texts.len()].into();
        Ok(answer)
    }
}

impl Outgoing {
    /// The answer for LiteLLM, once `gate` has screened the request.
    pub fn answer(self, gate: &Gate) -> Value {
        if let Some(refusal) = gate.refusal() {
            return blocked(&refusal);
        }
        let rewrites: HashMap<_, _> =
            gate.rewrites().iter().map(|(index, message)| (*index, message)).collect();
        let rewritten = |(text, (index, at)): &(String, (usize, usize))| {
            rewrites.get(index).map_or(text.as_str(), |message| message.parts[*at].text()).to_owned()
        };
        let texts: Vec<String> = self.texts.iter().map(rewritten).collect();
        let texts_changed = self.texts.iter().map(|(text, _)| text).ne(&texts);
        let mut body = self.asked.rewritten(gate);
        let messages: Vec<Value> = (0..self.given).map(|index| body["messages"][index].take()).collect();
        // LiteLLM translates whole messages back with some loss, so they are sent only where `texts` cannot say all.
        let differs_beyond_texts = |(index, message): (usize, &Value)| {
            message.as_object().into_iter().flatten().any(|(key, value)| {
                (key != "content" || !texts_changed) && *value != self.body["messages"][index][key]
            })
        };
        changed([
            ("texts", texts_changed, texts.into()),
            ("structured_messages", messages.iter().enumerate().any(differs_beyond_texts), messages.into()),
            ("tools", body["tools"] != self.body["tools"], body["tools"].take()),
        ])
    }
}

/// The answer that refuses. An HTTP error would let the reply pass where LiteLLM is set to fail open.
pub fn blocked(reason: &str) -> Value {
    json!({"action": "BLOCKED", "blocked_reason": reason})
}

/// The answer that holds those of `fields` that have changed.
fn changed<const N: usize>(fields: [(&str, bool, Value); N]) -> Value {
    let mut answer = json!({"action": "NONE"});
    for (key, _, value) in fields.into_iter().filter(|(_, is_changed, _)| *is_changed) {
        (answer["action"], answer[key]) = ("GUARDRAIL_INTERVENED".into(), value);
    }
    answer
}
