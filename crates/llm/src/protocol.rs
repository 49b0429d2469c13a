//! What the three chat protocols have in common.

use gatewright_core::{
    Action, Gate, Message, Part, Role, Tool,
    gate::{Channel, Ending, Request},
};
use serde_json::{Value, json};

use crate::{ProtocolError, slots::Slot, sse::Event};

/// Who wrote each message of a request, and where its texts are.
pub(crate) type Sources<'a> = Vec<(Role, Vec<Slot<'a>>)>;

/// A protocol's JSON. `body` is always a request's.
pub(crate) trait Dialect: Sync {
    /// The messages, and the other texts that the model reads.
    fn sources<'a>(
        &self,
        body: &'a mut Value,
        not_scanned: &mut Vec<String>,
    ) -> Result<[Sources<'a>; 2], ProtocolError>;

    fn tools(&self, body: &Value) -> Vec<Tool>;

    fn wants_json(&self, body: &Value) -> bool;

    /// The whole response body for a request that is refused, streamed if it asked for that.
    fn refuse(&self, body: &Value, gate: &Gate, refusal: Refusal) -> Vec<u8>;

    /// Takes a whole `reply` through the gate, and rewrites it.
    fn guard(
        &self,
        reply: &mut Value,
        wants_json: bool,
        gate: &mut Gate,
        not_scanned: &mut Vec<String>,
    ) -> Result<(), ProtocolError>;

    fn stream(&self, body: &Value) -> Box<dyn ReplyStream>;
}

/// What the gateway answers in place of the model.
#[derive(Clone, Copy)]
pub struct Refusal<'a> {
    /// What it says.
    pub text: &'a str,
    /// The request's id.
    pub request_id: &'a str,
    /// In seconds since 1970.
    pub created: i64,
}

/// The guard for one streamed reply.
pub trait ReplyStream: Send {
    /// Takes one event of the upstream, and appends what the client may have to `body`.
    fn guard(&mut self, gate: &mut Gate, event: &Event, body: &mut Vec<u8>) -> Result<(), ProtocolError>;

    /// Whether the reply has ended, so that only closing events remain.
    fn is_answered(&self) -> bool;

    /// Whether the upstream has closed the stream.
    fn is_done(&self) -> bool;

    /// Whether nothing more is wanted from the upstream.
    fn is_over(&self) -> bool;

    /// Closes an answered stream that the upstream has not closed itself.
    fn close(&mut self, _body: &mut Vec<u8>) {}

    /// What the record should say of it.
    fn notes(&mut self) -> &mut Notes;

    /// Like `guard`; but in monitor mode the client gets the event as it came, even if it cannot be read.
    fn push(&mut self, gate: &mut Gate, event: &Event, body: &mut Vec<u8>) -> Result<(), ProtocolError> {
        let start = body.len();
        let result = self.guard(gate, event, body);
        if gate.enforcing() {
            return result;
        }
        body.truncate(start);
        event.write(body);
        let notes = self.notes();
        notes.error = notes.error.take().or(result.err().map(|error| error.0));
        Ok(())
    }
}

/// What is learned of a stream beside its text.
#[derive(Default)]
pub struct Notes {
    /// What went wrong, where the client has been told by the upstream itself.
    pub error: Option<String>,
    /// The kinds of content that passed unread.
    pub not_scanned: Vec<String>,
}

impl Notes {
    /// The upstream's own words stay out of the record: some quote the client's key.
    pub(crate) fn upstream_failed(&mut self) {
        self.error = Some("the upstream reported an error in its stream".into());
    }
}

/// One of the chat protocols.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    /// OpenAI's Chat Completions.
    Chat,
    /// OpenAI's Responses.
    Responses,
    /// Anthropic's Messages.
    Messages,
}

impl Protocol {
    fn dialect(self) -> &'static dyn Dialect {
        match self {
            Protocol::Chat => &crate::chat::Chat,
            Protocol::Responses => &crate::responses::Responses,
            Protocol::Messages => &crate::messages::Messages,
        }
    }

    /// Takes the reply in `bytes` through the gate. Returns the body for the client, or `None` if `bytes` will do.
    pub fn guard_reply(
        self,
        bytes: &[u8],
        wants_json: bool,
        gate: &mut Gate,
        not_scanned: &mut Vec<String>,
    ) -> Result<Option<Vec<u8>>, ProtocolError> {
        let mut reply = crate::parse_json(bytes)?;
        if !reply["error"].is_null()
            && ["choices", "output", "content"].iter().all(|key| reply[key].is_null())
        {
            return Ok(None);
        }
        self.dialect().guard(&mut reply, wants_json, gate, not_scanned)?;
        add_notice(&mut reply, gate);
        Ok(gate.enforcing().then(|| to_bytes(&reply)))
    }

    /// The event that ends a stream with the error in `json`, in a way that makes the SDKs raise.
    pub fn error_event(self, json: String) -> Event {
        Event { name: if self == Protocol::Chat { "" } else { "error" }.into(), data: json }
    }
}

/// A request in one of the protocols.
pub struct Asked {
    dialect: &'static dyn Dialect,
    body: Value,
}

impl Asked {
    /// Parses a request body, and gives what the gate needs of it.
    pub fn parse(protocol: Protocol, bytes: &[u8]) -> Result<(Asked, Request), ProtocolError> {
        Asked::read(protocol.dialect(), crate::parse_json(bytes)?)
    }

    pub(crate) fn read(
        dialect: &'static dyn Dialect,
        mut body: Value,
    ) -> Result<(Asked, Request), ProtocolError> {
        let mut request = Request {
            wants_json: dialect.wants_json(&body),
            tools: dialect.tools(&body),
            ..Request::default()
        };
        [request.messages, request.descriptions] =
            dialect.sources(&mut body, &mut request.not_scanned)?.each_ref().map(read);
        Ok((Asked { dialect, body }, request))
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
        self.dialect.wants_json(&self.body)
    }

    /// The guard for its streamed reply.
    pub fn stream(&self) -> Box<dyn ReplyStream> {
        self.dialect.stream(&self.body)
    }

    /// The whole response body if it is refused, streamed if it asked for that.
    pub fn refuse(&self, gate: &Gate, refusal: Refusal) -> Vec<u8> {
        self.dialect.refuse(&self.body, gate, refusal)
    }

    /// The body for the upstream. It is written from the parsed request, so it holds only what was scanned.
    pub fn into_upstream(self, gate: &Gate) -> Vec<u8> {
        to_bytes(&self.rewritten(gate))
    }

    pub(crate) fn rewritten(mut self, gate: &Gate) -> Value {
        if !gate.rewrites().is_empty() {
            let sources =
                self.dialect.sources(&mut self.body, &mut Vec::new()).expect("it was read once already");
            rewrite(sources.into_iter().flatten().collect(), gate);
        }
        self.body
    }
}

/// Writes what the gate changed of the messages that were read from `sources`.
pub(crate) fn rewrite(mut sources: Sources, gate: &Gate) {
    for (index, message) in gate.rewrites() {
        let slots = sources[*index].1.iter_mut().zip(&message.parts);
        slots.filter(|(slot, part)| slot.read() != **part).for_each(|(slot, part)| slot.write(part.text()));
    }
}

pub(crate) fn read(sources: &Sources) -> Vec<Message> {
    sources
        .iter()
        .map(|(role, slots)| Message { role: *role, parts: slots.iter().map(Slot::read).collect() })
        .collect()
}

pub(crate) fn to_bytes(body: &Value) -> Vec<u8> {
    serde_json::to_vec(body).expect("JSON can be written")
}

/// Takes the `slots` of one whole reply through the gate, and writes back what may be passed on.
pub(crate) fn guard_slots(slots: Vec<Slot>, choice: usize, gate: &mut Gate) -> Ending {
    let mut channels = [const { None }; 3];
    let (mut others, mut parts) = (Vec::new(), Vec::new());
    for slot in slots {
        let part = slot.read();
        let channel = match part {
            Part::Reasoning(_) => Some(Channel::Reasoning),
            Part::Text(_) => Some(Channel::Text),
            Part::Refusal(_) => Some(Channel::Refusal),
            Part::SignedReasoning(_) | Part::ToolCall(_) => None,
        };
        if let Some(channel) = channel.filter(|channel| channels[*channel as usize].is_none()) {
            gate.buffer(choice, channel, part.text());
            channels[channel as usize] = Some(slot);
        } else {
            others.push(slot);
            parts.push(part);
        }
    }
    let ending = gate.finish(choice, parts);
    for (slot, text) in channels.iter_mut().zip(&ending.rest) {
        slot.iter_mut().for_each(|slot| slot.write(text));
    }
    for (at, slot) in others.iter_mut().enumerate() {
        slot.write(ending.parts.get(at).map_or("", Part::text));
    }
    ending
}

/// Whether something that stands beside a reply, such as a citation, holds a value that the reply may not.
pub(crate) fn gives_away(aside: &Value, gate: &Gate) -> bool {
    match aside {
        Value::String(text) => gate.would_redact(text),
        Value::Object(entries) => {
            let is_opaque =
                |key: &str| key.starts_with("encrypted") || key.ends_with("id") || key == "signature";
            entries.iter().any(|(key, value)| !is_opaque(key) && gives_away(value, gate))
        }
        _ => false,
    }
}

/// A citation is checked against its source, so each of `asides` goes whole or not at all.
pub(crate) fn drop_revealing(asides: Option<&mut Value>, gate: &Gate) {
    asides
        .and_then(Value::as_array_mut)
        .into_iter()
        .for_each(|asides| asides.retain(|aside| !gives_away(aside, gate)));
}

/// The notice that travels beside the text.
pub(crate) fn add_notice(body: &mut Value, gate: &Gate) {
    let (action, reason) = gate.action();
    if action != Action::Allow && gate.enforcing() {
        body["gatewright"] = json!({"action": action, "reason": reason});
    }
}

/// An error in the shape that the SDKs read.
pub fn error_body(code: &str, message: &str) -> Value {
    json!({"type": "error", "error": {"message": message, "type": "gatewright_error", "param": null, "code": code}})
}
