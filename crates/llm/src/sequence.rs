//! Keeping the events of a stream in order while the gate holds back some of their text.

use std::collections::VecDeque;

use gatewright_core::{
    Gate, Part,
    gate::{Channel, Ending, Release},
};
use serde_json::Value;

use crate::sse::Event;

/// The pointer of a text that is in no event.
const SEPARATOR: &str = "";

enum Queued {
    /// An event whose text, at this pointer, ends at this place of its channel.
    Text(Value, &'static str, Channel, usize),
    Other(Value),
}

/// What the gate has released of a channel, and no event has taken yet.
#[derive(Default)]
struct Supply {
    text: String,
    /// How many bytes events have taken, and how many of the model's are settled and written.
    taken: usize,
    end: usize,
    written: usize,
}

#[derive(Default)]
pub(crate) struct Sequence {
    queue: VecDeque<Queued>,
    supplies: [Supply; 3],
    /// How many events may still go before the reply has ended, once a tool call has begun.
    before_call: Option<usize>,
    /// Whether the gate has ended the reply.
    pub must_stop: bool,
}

impl Sequence {
    pub fn pass(&mut self, event: Value) {
        self.queue.push_back(Queued::Other(event));
    }

    /// Keeps all later events until the reply has ended.
    pub fn hold(&mut self) {
        self.before_call.get_or_insert(self.queue.len());
    }

    /// Takes the text at `pointer` of `event` through the gate.
    pub fn text(&mut self, gate: &mut Gate, channel: Channel, mut event: Value, pointer: &'static str) {
        let piece = event.pointer_mut(pointer).map(Value::take).unwrap_or_default();
        let piece = piece.as_str().unwrap_or_default();
        self.supplies[channel as usize].written += piece.len();
        self.queue.push_back(Queued::Text(event, pointer, channel, self.supplies[channel as usize].written));
        let release = gate.push(0, channel, piece);
        self.supply(gate, channel, release);
    }

    /// Keeps the next text of `channel` apart from the last, for the scanners. The client gets nothing of it.
    pub fn separate(&mut self, gate: &mut Gate, channel: Channel) {
        if self.supplies[channel as usize].written > 0 {
            self.text(gate, channel, "\n".into(), SEPARATOR);
        }
    }

    pub fn end_reasoning(&mut self, gate: &mut Gate) {
        let release = gate.end_reasoning(0);
        self.supply(gate, Channel::Reasoning, release);
    }

    fn supply(&mut self, gate: &Gate, channel: Channel, release: Release) {
        self.must_stop |= release.stop;
        if !self.must_stop {
            let supply = &mut self.supplies[channel as usize];
            supply.text += &release.text;
            supply.end = gate.settled(0, channel);
        }
    }

    /// Ends the reply, which has these `calls`. What is queued can then be taken, unless the reply is withheld.
    pub fn finish(&mut self, gate: &mut Gate, calls: Vec<Part>) -> Ending {
        let ending = gate.finish(0, calls);
        if ending.refusal.is_some() {
            self.queue.clear();
        } else if ending.cut {
            // The notice of the cut goes with the first text that is still queued, and nothing follows it.
            let first_text = self.queue.iter().position(|queued| matches!(queued, Queued::Text(_, pointer, channel, _) if *pointer != SEPARATOR && !ending.rest[*channel as usize].is_empty()));
            self.queue
                .truncate(first_text.map_or(0, |at| at + 1).min(self.before_call.unwrap_or(usize::MAX)));
        }
        for (supply, rest) in self.supplies.iter_mut().zip(&ending.rest) {
            supply.text += rest;
            supply.end = if ending.cut { usize::MAX } else { supply.written };
        }
        self.before_call = None;
        ending
    }

    /// The next event that the client may have. A text may come in several.
    pub fn next(&mut self, gate: &Gate) -> Option<Value> {
        while self.before_call != Some(0) {
            let (event, is_used_up) = match self.queue.front_mut()? {
                Queued::Other(event) => (Some(event.take()), true),
                Queued::Text(event, pointer, channel, end) => {
                    let supply = &mut self.supplies[*channel as usize];
                    // The last event also takes any notice that follows the model's text.
                    let is_last = *end == supply.written || supply.end == usize::MAX && *pointer != SEPARATOR;
                    let text = supply.take_until(if is_last {
                        usize::MAX
                    } else {
                        gate.released_for(0, *channel, *end)
                    });
                    let is_used_up = supply.end >= *end;
                    let event = (!text.is_empty() && *pointer != SEPARATOR).then(|| {
                        let mut event = if is_used_up { event.take() } else { event.clone() };
                        event.pointer_mut(pointer).into_iter().for_each(|slot| *slot = text.as_str().into());
                        event
                    });
                    (event, is_used_up)
                }
            };
            if is_used_up {
                self.queue.pop_front();
                self.before_call = self.before_call.map(|count| count - 1);
            }
            if event.is_some() || !is_used_up {
                return event;
            }
        }
        None
    }
}

impl Supply {
    fn take_until(&mut self, end: usize) -> String {
        let length = self.text.floor_char_boundary(end.saturating_sub(self.taken));
        self.taken += length;
        self.text.drain(..length).collect()
    }
}

/// Appends `event` under the name of its type.
pub(crate) fn write(event: &Value, body: &mut Vec<u8>) {
    let name = event["type"].as_str().filter(|name| !name.contains(['\r', '\n'])).unwrap_or_default();
    Event { name: name.into(), data: event.to_string() }.write(body);
}
