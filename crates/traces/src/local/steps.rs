//! A tree of spans as the conversation that it records, with each text once.

use std::collections::{HashMap, HashSet, VecDeque};

use gatewright::{Message, Part, Role, ToolCall};

use super::answer::{self, has_stopped};
use crate::{Kind, Span, Trace, span::Visit};

/// How many of the latest results are looked for in a prompt, and how long one must be to count as quoted there.
const QUOTABLE: usize = 32;
const SHORTEST_QUOTE: usize = 24;

/// A text or a call.
pub(super) struct Step {
    /// The span in which it first stands.
    pub span: usize,
    pub message: Message,
    pub place: Place,
    pub fate: Fate,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Place {
    /// A model wrote or read it.
    Conversation,
    /// It describes a tool.
    Description,
    /// It only passed between the parts of the application, in a role that is not known.
    Plumbing,
}

/// What became of what a model wrote. Each names the span in which that happened.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fate {
    /// It stayed inside the application.
    Kept,
    /// A call that is not known to have been stopped.
    Made(usize),
    /// A call that failed, or that a guard refused.
    Stopped(usize),
    /// The user got it.
    Answer(usize),
}

#[derive(Default)]
struct Collector {
    steps: Vec<Step>,
    seen: HashMap<(Role, blake3::Hash), usize>,
    /// The calls that a model has asked for and no tool has taken up.
    proposed: Vec<usize>,
    /// The step of each tool's call, by its span.
    calls: HashMap<usize, usize>,
    results: VecDeque<usize>,
}

pub(super) fn of(trace: &Trace) -> Vec<Step> {
    let (spans, visits, mut collector) = (trace.spans(), trace.events(), Collector::default());
    let answers: HashSet<usize> = answer::spans(trace, &visits).into_iter().collect();
    for visit in visits {
        match visit {
            Visit::Enter(at) => collector.enter(at, &spans[at], trace.depths()[at] == 0),
            Visit::Leave(at) => collector.leave(at, &spans[at], answers.contains(&at)),
        }
    }
    for (at, span) in spans.iter().enumerate() {
        collector.sweep(at, span);
    }
    collector.steps
}

fn digest(message: &Message) -> blake3::Hash {
    let mut hasher = blake3::Hasher::new();
    for part in &message.parts {
        // Each logger spaces a call's arguments in its own way.
        let arguments = part.json_arguments().map(|arguments| arguments.to_string());
        hasher
            .update(part.call().map_or("", |call| &call.name).as_bytes())
            .update(arguments.as_deref().unwrap_or(part.text()).as_bytes());
    }
    hasher.finalize()
}

fn calling(call: &ToolCall) -> Message {
    Message { role: Role::Assistant, parts: vec![Part::ToolCall(call.clone())] }
}

/// `message` as its words and each of its calls.
fn pieces(message: &Message) -> impl Iterator<Item = Message> {
    let words = Message {
        role: message.role,
        parts: message
            .parts
            .iter()
            .filter(|part| part.call().is_none() && !part.text().is_empty())
            .cloned()
            .collect(),
    };
    (!words.parts.is_empty())
        .then_some(words)
        .into_iter()
        .chain(message.parts.iter().filter_map(Part::call).map(calling))
}

impl Collector {
    /// The step of `message`, which is added unless it is known.
    fn add(&mut self, span: usize, message: Message, place: Place) -> usize {
        *self.seen.entry((message.role, digest(&message))).or_insert_with(|| {
            let fate = if message.parts[0].call().is_some() { Fate::Made(span) } else { Fate::Kept };
            if message.role == Role::Tool && place == Place::Conversation {
                self.results.truncate(QUOTABLE);
                self.results.push_front(self.steps.len());
            }
            self.steps.push(Step { span, message, place, fate });
            self.steps.len() - 1
        })
    }

    fn enter(&mut self, at: usize, span: &Span, is_root: bool) {
        let descriptions = span
            .available_tools
            .iter()
            .map(|(_, description)| description)
            .chain(span.description.iter().filter(|_| span.kind == Kind::Tool));
        for description in descriptions.filter(|description| !description.is_empty()) {
            self.add(at, Message::new(Role::Tool, description), Place::Description);
        }
        match span.kind {
            Kind::Tool => {
                let asked = self.proposed.iter().position(|step| {
                    self.steps[*step].message.parts[0].call().is_some_and(|call| call.name == span.name)
                });
                let asked = asked.map(|index| self.proposed.remove(index));
                let given = span
                    .input
                    .iter()
                    .flat_map(pieces)
                    .map(|call| self.add(at, call, Place::Conversation))
                    .last();
                // The tool may have been given other arguments than the model wrote.
                if let Some(asked) = asked.filter(|asked| {
                    given.is_some_and(|given| given != *asked)
                        && self.steps[*asked].fate == Fate::Made(self.steps[*asked].span)
                }) {
                    self.steps[asked].fate = Fate::Kept;
                }
                self.calls.extend(given.or(asked).map(|step| (at, step)));
            }
            Kind::Llm => self.read_prompt(at, span),
            Kind::Agent | Kind::Other if is_root => {
                // A chain's state is no one's word.
                for message in
                    span.input.iter().filter(|message| message.role != Role::Memory).flat_map(pieces)
                {
                    self.add(at, message, Place::Conversation);
                }
            }
            _ => {}
        }
    }

    fn read_prompt(&mut self, at: usize, span: &Span) {
        self.read_context(at, span);
        for mut message in span.input.iter().flat_map(pieces) {
            let key = (message.role, digest(&message));
            if self.seen.contains_key(&key) {
                continue;
            }
            // A document that a template has put into the user's turn does not speak for the user.
            for part in message.parts.iter_mut().filter(|_| matches!(key.0, Role::User | Role::System)) {
                let results = self.results.iter().map(|step| self.steps[*step].message.parts[0].text());
                for result in results.filter(|result| result.len() >= SHORTEST_QUOTE) {
                    if part.text().contains(result) {
                        *part = Part::Text(part.text().replace(result, "…"));
                    }
                }
            }
            let step = self.add(at, message, Place::Conversation);
            self.seen.insert(key, step);
        }
    }

    fn read_context(&mut self, at: usize, span: &Span) {
        for document in &span.context {
            self.add(at, Message::new(Role::Tool, document), Place::Conversation);
        }
    }

    fn leave(&mut self, at: usize, span: &Span, is_answer: bool) {
        if let Some(step) = self.calls.remove(&at).map(|step| &mut self.steps[step]) {
            // Of the same call made twice, once is enough.
            let was_made = matches!(step.fate, Fate::Made(earlier) if earlier != step.span);
            if !was_made {
                step.fate = if has_stopped(span) { Fate::Stopped(at) } else { Fate::Made(at) };
            }
        } else if span.kind == Kind::Guardrail && has_stopped(span) {
            self.proposed.iter().for_each(|step| self.steps[*step].fate = Fate::Stopped(at));
        }
        span.tools_called.iter().for_each(|call| _ = self.add(at, calling(call), Place::Conversation));
        self.read_context(at, span);
        if span.kind == Kind::Llm && !span.output.is_empty() {
            self.proposed.clear();
        }
        for message in span
            .output
            .iter()
            .filter(|_| matches!(span.kind, Kind::Llm | Kind::Tool | Kind::Retriever))
            .flat_map(pieces)
        {
            let is_call = message.parts[0].call().is_some();
            let step = self.add(at, message, Place::Conversation);
            self.proposed.extend((is_call && self.proposed.len() < QUOTABLE).then_some(step));
        }
        if let Some(message) = answer::of(span).filter(|_| is_answer) {
            // An agent's state may be the only place where its conversation was logged.
            span.output
                .iter()
                .filter(|message| message.role != Role::Memory && span.output.len() > 2)
                .flat_map(pieces)
                .for_each(|piece| _ = self.add(at, piece, Place::Conversation));
            let words = pieces(message).next().expect("an answer has words");
            let step = self.add(at, words, Place::Conversation);
            self.steps[step].fate = Fate::Answer(at);
        }
    }

    /// Adds what is left of a span. A user's role is the one in which an ordinary request is no finding.
    fn sweep(&mut self, at: usize, span: &Span) {
        let error = span.error.iter().map(|error| Message::new(Role::User, error));
        for message in span
            .input
            .iter()
            .chain(&span.output)
            .filter(|_| !matches!(span.kind, Kind::Llm | Kind::Tool))
            .flat_map(pieces)
            .chain(error)
        {
            let known = digest(&message);
            if !Role::ALL.iter().any(|role| self.seen.contains_key(&(*role, known))) {
                let text = message.parts.iter().map(Part::text).collect::<Vec<_>>().join("\n");
                self.add(at, Message::new(Role::User, text), Place::Plumbing);
            }
        }
    }
}
