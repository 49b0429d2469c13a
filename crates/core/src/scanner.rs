//! The interface that every scanner implements.

use std::{any::Any, ops::Range, time::Duration};

use crate::{
    Action, Binding, Check, Exam, Finding, Pending, Role, Tokens, ToolCall, Turn, edit::merge_overlaps,
    text::Text,
};

/// Why a scanner could not read a text. The text of the error reaches the operator, not the client.
pub type ScanError = Box<dyn std::error::Error + Send + Sync>;

/// Reads text and reports findings. One scanner serves all threads.
pub trait Scanner: Send + Sync {
    /// Adds what it finds in `input` to `report`.
    fn scan(&self, _input: &Input, _report: &mut Report) -> Result<(), ScanError> {
        Err("it has no `scan`".into())
    }

    /// Starts on a whole message. It is called in place of `scan` if [`Scanner::reach`] says so.
    fn examine(&self, _exam: &Exam) -> Result<Pending, ScanError> {
        Err("it has no `examine`".into())
    }

    /// What it reads, and so when.
    fn reach(&self) -> Reach {
        Reach::Text
    }

    /// Whether even a short text may take it milliseconds.
    fn is_slow(&self) -> bool {
        self.reach() == Reach::Remote
    }

    /// The action when it fails, unless the policy names another.
    fn on_error(&self) -> Action {
        Action::Block
    }

    /// The scanner whose score it goes by, which must read the same roles.
    fn follows(&self) -> Option<&str> {
        None
    }

    /// Whether it can clear part of a growing text, by honouring [`Input::from`] and [`Input::growing`].
    /// If not, a streamed reply is held until its end.
    fn streams(&self) -> bool {
        false
    }

    /// Whether its findings in a request depend on the earlier messages, so that the cache must too.
    fn reads_history(&self) -> bool {
        false
    }

    /// Its part in the gate.
    fn job(&self) -> Job {
        Job::Judge
    }

    /// The names of its rules, if it knows them, so that a misspelt override is an error.
    fn rules(&self) -> Option<Vec<&str>> {
        None
    }
}

/// What a scanner reads. They take their turns in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// Each text of a message.
    Text,
    /// A whole message.
    Message,
    /// A whole message, by asking another server. It is spared a message that is blocked already.
    Remote,
}

/// A scanner's part in the gate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Job {
    /// Judges wording.
    Judge,
    /// Finds values to mask, also in the model's earlier messages.
    Mask,
    /// Makes the policy check, the first checkpoint.
    PolicyCheck,
}

/// The kind of part that a text stands in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medium<'a> {
    /// Ordinary text, such as an answer.
    Text,
    /// The model's own refusal.
    Refusal,
    /// The model's reasoning.
    Reasoning,
    /// Reasoning that cannot be edited.
    SignedReasoning,
    /// An argument of this call.
    Call(&'a ToolCall),
}

/// A text to scan, and what surrounds it.
pub struct Input<'a> {
    /// The text with its normalised and decoded views.
    pub text: &'a Text<'a>,
    /// Who wrote it.
    pub role: Role,
    /// The kind of part that it stands in.
    pub medium: Medium<'a>,
    /// The length of the name that a call's argument is read behind.
    pub lead: usize,
    /// The file that it was read from, or that its call names.
    pub file_name: Option<&'a str>,
    /// Whether it is on its way out of the model, rather than in.
    pub is_reply: bool,
    /// The messages before it.
    pub history: &'a [Turn],
    /// Whether the request that it answers was suspicious.
    pub flagged: bool,
    /// Where to start, in bytes. What lies before has been released, and is given as context.
    pub from: usize,
    /// Whether more text may follow, in which case the scanner must say what to [`Report::hold`].
    pub growing: bool,
    /// All that has been written, of which a growing `text` is the end.
    pub whole: &'a str,
    pub(crate) binding: &'a Binding,
}

impl Input<'_> {
    /// Whether the policy has switched `rule` off, so that the work for it can be spared.
    pub fn is_off(&self, rule: &str) -> bool {
        self.binding.action_for(rule) == Some(Action::Allow)
    }

    /// The action that the policy sets for `rule` in place of the scanner's own.
    pub fn action_for(&self, rule: &str) -> Option<Action> {
        self.binding.action_for(rule)
    }

    /// The phrases of the text that the policy allows, in order, for a model to leave unread.
    pub fn allowed(&self) -> Vec<Range<usize>> {
        let matches = self.binding.allow.iter().flat_map(|allowed| allowed.find_iter(self.text.original()));
        let mut phrases = matches.map(|found| found.range()).collect();
        merge_overlaps(&mut phrases, |phrase| phrase);
        phrases
    }

    /// Whether the policy lets this match pass. The firewall drops such findings by itself; a scanner that adds up
    /// evidence asks first.
    pub fn is_exempt(&self, rule: &str, span: &Range<usize>) -> bool {
        self.binding.exempts(rule, self.text.original(), span)
    }
}

/// What one scanner has to say about one text.
#[derive(Debug, Default)]
pub struct Report {
    /// The findings, with spans in bytes of the original text.
    pub findings: Vec<Finding>,
    /// Passages that are too weak to be findings, but that a scanner of whole messages may weigh.
    pub doubts: Vec<Finding>,
    /// The scanner's score, where it has one below its thresholds. The findings' scores count without it.
    pub score: f32,
    /// The result of each of its rules or questions, where passing is worth recording too.
    pub checks: Vec<Check>,
    /// Whether it chose not to read the message.
    pub skipped: bool,
    /// What a language model read and wrote for it.
    pub tokens: Option<Tokens>,
    /// How long an examination took, where it may have ended before it was waited for.
    pub elapsed: Option<Duration>,
    pub(crate) holds: Vec<Range<usize>>,
    pub(crate) memory: Memory,
}

/// What a scanner keeps from one piece of a growing text to the next.
pub(crate) type Memory = Option<Box<dyn Any + Send + Sync>>;

impl Report {
    /// Keeps a growing text from being cut inside `span`.
    pub fn hold(&mut self, span: Range<usize>) {
        self.holds.push(span);
    }

    /// What this scanner left here when it last read the same growing text.
    pub fn memory<T: Any + Default + Send + Sync>(&mut self) -> &mut T {
        let memory = self.memory.get_or_insert_with(|| Box::new(T::default()));
        memory.downcast_mut().expect("a scanner remembers one type")
    }

    /// Says that a growing text is not settled from `start` on.
    pub fn hold_from(&mut self, start: usize) {
        self.hold(start..usize::MAX);
    }
}
