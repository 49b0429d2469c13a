//! Server-sent events.

use crate::ProtocolError;

/// A comment that keeps an idle connection open.
pub const KEEP_ALIVE: &[u8] = b": keep-alive\n\n";
/// After how much silence it is sent.
pub const KEEP_ALIVE_EVERY: std::time::Duration = std::time::Duration::from_secs(10);

/// One event.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Event {
    /// Its `event` field, usually empty.
    pub name: String,
    /// Its `data` lines, joined.
    pub data: String,
}

impl Event {
    /// Appends the event to a response body.
    pub fn write(&self, body: &mut Vec<u8>) {
        if !self.name.is_empty() {
            body.extend([b"event: ", self.name.as_bytes(), b"\n"].concat());
        }
        self.data.split('\n').for_each(|line| body.extend([b"data: ", line.as_bytes(), b"\n"].concat()));
        body.push(b'\n');
    }
}

/// Cuts a byte stream into events, however the bytes arrive.
pub struct Framer {
    line: Vec<u8>,
    event: Event,
    after_carriage_return: bool,
    max_event: usize,
}

impl Framer {
    /// A framer that refuses events of more than `max_event` bytes.
    pub fn new(max_event: usize) -> Self {
        Framer { line: Vec::new(), event: Event::default(), after_carriage_return: false, max_event }
    }

    /// Adds the events that `bytes` complete to `events`.
    pub fn push(&mut self, mut bytes: &[u8], events: &mut Vec<Event>) -> Result<(), ProtocolError> {
        while !bytes.is_empty() {
            if std::mem::take(&mut self.after_carriage_return) && bytes[0] == b'\n' {
                bytes = &bytes[1..];
            }
            let end = memchr::memchr2(b'\n', b'\r', bytes);
            self.line.extend_from_slice(&bytes[..end.unwrap_or(bytes.len())]);
            if self.line.len() + self.event.data.len() > self.max_event {
                return Err(ProtocolError(format!("an event is larger than {} bytes", self.max_event)));
            }
            let Some(end) = end else { break };
            self.after_carriage_return = bytes[end] == b'\r';
            bytes = &bytes[end + 1..];
            events.extend(self.end_line()?);
        }
        Ok(())
    }

    fn end_line(&mut self) -> Result<Option<Event>, ProtocolError> {
        if self.line.is_empty() {
            let mut event = std::mem::take(&mut self.event);
            return Ok(event.data.pop().and((!event.data.is_empty()).then_some(event)));
        }
        let line = std::str::from_utf8(&self.line)
            .map_err(|_| ProtocolError("an event is not valid UTF-8".into()))?;
        let (field, value) = line.trim_start_matches('\u{FEFF}').split_once(':').unwrap_or((line, ""));
        let value = value.strip_prefix(' ').unwrap_or(value);
        match field {
            "data" => self.event.data.extend([value, "\n"]),
            "event" => value.clone_into(&mut self.event.name),
            _ => {}
        }
        self.line.clear();
        Ok(None)
    }
}
