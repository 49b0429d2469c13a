//! A compiled policy: the one engine behind every front end.

mod binding;
mod judging;
mod passage;
mod remote;
mod replay;
mod weighted;

use std::{
    ops::Range,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
};

use quick_cache::{Weighter, sync::Cache};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub(crate) use self::judging::{Case, Reading};
pub use self::{binding::Binding, weighted::Weighted};
use crate::{
    Action, Conversation, Finding, Input, Medium, Message, Reach, Role, Subject, Turn, Verdict,
    edit::{self, Edit},
    finding::in_field,
    scanner::Memory,
    text::Text,
};

/// Whether verdicts take effect.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    /// Act on findings.
    #[default]
    Enforce,
    /// Record findings and change nothing.
    Monitor,
}

impl Mode {
    /// The name used in policies and JSON.
    pub fn name(self) -> &'static str {
        ["enforce", "monitor"][self as usize]
    }
}

/// What a policy says beyond its scanners.
#[derive(Clone)]
pub struct Settings {
    /// Whether verdicts take effect.
    pub mode: Mode,
    /// Adds scores up, in place of the decision table.
    pub weighted: Option<Weighted>,
    /// Whether a reply that warns ends with a notice.
    pub inline_notices: bool,
    /// How many verdicts and findings the cache keeps.
    pub cache_size: usize,
    /// The most text of a streamed reply that may be held back, in bytes.
    pub max_held: usize,
    /// Finds the values to keep out of records, whatever the policy's own scanners do.
    pub concealers: Vec<Binding>,
}

impl Default for Settings {
    fn default() -> Self {
        Settings {
            mode: Mode::Enforce,
            weighted: None,
            inline_notices: false,
            cache_size: 10_000,
            max_held: 8 << 20,
            concealers: Vec::new(),
        }
    }
}

/// A reply that is still being written.
pub(crate) struct Growing<'a> {
    pub whole: &'a str,
    /// Where in `whole` the text that scanners are shown begins, and the part of it that they judge.
    pub start: usize,
    pub from: usize,
    pub medium: Medium<'a>,
    pub history: &'a [Turn],
    pub flagged: bool,
}

/// What the scanners make of the unreleased end of a growing reply.
#[derive(Default)]
pub(crate) struct Progress {
    pub findings: Vec<Finding>,
    pub holds: Vec<Range<usize>>,
}

#[derive(Clone)]
struct ByFindings;

impl Weighter<blake3::Hash, Arc<Verdict>> for ByFindings {
    fn weight(&self, _: &blake3::Hash, verdict: &Arc<Verdict>) -> u64 {
        (1 + verdict.findings.len() + verdict.doubts.len()) as u64
    }
}

/// A compiled policy. Build it once and share it between threads.
pub struct Firewall {
    bindings: Vec<Binding>,
    settings: Settings,
    /// Belongs to this policy alone, so its keys need not name it.
    cache: Cache<blake3::Hash, Arc<Verdict>, ByFindings>,
    lookups: [AtomicU64; 2],
}

impl Firewall {
    /// A firewall of these scanners.
    pub fn new(bindings: Vec<Binding>, settings: Settings) -> Self {
        let cache =
            Cache::with_weighter(settings.cache_size.min(4096), settings.cache_size as u64, ByFindings);
        Firewall { bindings, settings, cache, lookups: Default::default() }
    }

    /// Its scanners.
    pub fn bindings(&self) -> &[Binding] {
        &self.bindings
    }

    /// Its settings.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// How many messages were found in the cache so far, and how many were not.
    pub fn cache_hits_and_misses(&self) -> [u64; 2] {
        self.lookups.each_ref().map(|count| count.load(Ordering::Relaxed))
    }

    /// The names of the scanners that hold a streamed reply back until its end.
    pub fn holding_streams(&self) -> Vec<&str> {
        self.holding().collect()
    }

    fn holding(&self) -> impl Iterator<Item = &str> {
        let holding = self.readers(Role::Assistant).filter(|binding| !binding.scanner.streams());
        let weighted = self.settings.weighted.as_ref().map(|_| "weighted");
        holding.map(|binding| binding.name.as_str()).chain(weighted)
    }

    pub(crate) fn streams(&self) -> bool {
        self.holding().next().is_none()
    }

    /// Judges one message by itself.
    pub fn scan(&self, message: &Message) -> Verdict {
        self.scan_case(Case::new(message, &[], Reading::of_trace(message.role, false)))
    }

    /// Like [`Firewall::scan`], for the text of the file called `name`, which tells the language of its code.
    pub fn scan_file(&self, message: &Message, name: &str) -> Verdict {
        self.scan_case(Case {
            file_name: Some(name),
            ..Case::new(message, &[], Reading::of_trace(message.role, false))
        })
    }

    /// Judges each message with those before it. The verdict is the strongest; its text is the last message's.
    pub fn scan_conversation(&self, conversation: &Conversation) -> Verdict {
        let mut total = Verdict::default();
        let mut flagged = false;
        let consultations = conversation.iter().enumerate().map(|(index, turn)| {
            let case = Case::new(turn, &conversation[..index], Reading::of_trace(turn.role, flagged));
            let local = self.local_cached(turn, case);
            flagged |= turn.role != Role::Assistant && is_suspicious(&local);
            self.consult(case, Some(turn), local, false)
        });
        for (index, consultation) in consultations.collect::<Vec<_>>().into_iter().enumerate() {
            let (turn, verdict) = (&conversation[index], consultation());
            total.absorb(index, &verdict);
            if index + 1 == conversation.len() {
                total.text = self.text_to_pass(turn, &verdict);
            }
        }
        self.under_mode(total)
    }

    /// What the scanners that call nothing make of `turn` after `history`, as if enforcing, and without a text.
    /// `flagged` says that the history is suspicious.
    pub fn scan_locally(&self, turn: &Turn, history: &[Turn], flagged: bool) -> Arc<Verdict> {
        self.local_cached(turn, Case::new(turn, history, Reading::of_trace(turn.role, flagged)))
    }

    /// `text` with its secrets and personal data redacted, fit for a log.
    pub fn conceal(&self, text: &str) -> String {
        self.conceal_with(text, [])
    }

    /// Like [`Firewall::conceal`], and also redacts the `known` places, each as its label.
    pub fn conceal_with<'a>(
        &self,
        text: &str,
        known: impl IntoIterator<Item = (Range<usize>, &'a str)>,
    ) -> String {
        let found = self
            .sensitive(text)
            .into_iter()
            .map(|finding| Edit::redaction(finding.span.clone(), finding.label()));
        let known = known.into_iter().map(|(span, label)| Edit::redaction(span, label));
        edit::apply(text, 0..text.len(), found.chain(known).collect())
    }

    /// The secrets and personal data in `text`. A text that could not be read counts as one.
    pub(crate) fn sensitive(&self, text: &str) -> Vec<Finding> {
        let views = Text::new(text);
        let mut findings = Vec::new();
        for binding in &self.settings.concealers {
            let run = binding.run(&input(binding, &views, Role::User, &[], Reading::Request), None);
            findings.extend(run.report.findings);
            if run.error.is_some() {
                findings.push(Finding::new("unread", "unread", crate::Severity::Medium, 0..text.len(), ""));
            }
        }
        findings
    }

    fn readers(&self, role: Role) -> impl Iterator<Item = &Binding> {
        self.bindings.iter().filter(move |binding| binding.roles.contains(&role))
    }

    fn text_to_pass(&self, message: &Message, verdict: &Verdict) -> String {
        if self.settings.mode == Mode::Monitor || verdict.action < Action::Redact {
            return message.text();
        }
        if verdict.action.withholds() {
            return verdict.refusal();
        }
        let redacted = message.rewritten(|field| {
            edit::apply_any(
                &field.text,
                Edit::redactions(in_field(&verdict.findings, field), field.text.len()),
            )
        });
        redacted.as_ref().unwrap_or(message).text()
    }

    fn under_mode(&self, mut verdict: Verdict) -> Verdict {
        if self.settings.mode == Mode::Monitor {
            verdict.monitored = Some(verdict.action);
            verdict.action = verdict.action.min(Action::Warn);
        }
        verdict
    }

    /// Whether a scanner failed that the policy does not let fail.
    pub(crate) fn failed_closed(&self, verdict: &Verdict) -> bool {
        self.bindings.iter().any(|binding| binding.on_error.withholds() && verdict.has_failed(&binding.name))
    }

    /// Scans the end of a growing reply. A scanner that fails holds everything for post-gen.
    pub(crate) fn progress(&self, reply: Growing, memories: &mut Vec<Memory>) -> Progress {
        let Growing { whole, start, from, medium, history, flagged } = reply;
        let text = Text::new(&whole[start..]);
        let mut progress = Progress::default();
        memories.resize_with(self.bindings.len(), || None);
        for (binding, memory) in self
            .readers(Role::Assistant)
            .filter(|binding| binding.scanner.reach() == Reach::Text)
            .zip(memories)
        {
            let input = input(binding, &text, Role::Assistant, history, Reading::Reply { flagged });
            let run = binding.run(&Input { from, growing: true, whole, medium, ..input }, memory.take());
            *memory = run.report.memory;
            for finding in run.report.findings.into_iter().filter(|finding| finding.span.start >= from) {
                match finding.action {
                    // A person decides on the whole text.
                    Action::Review => progress.holds.push(finding.span.start..usize::MAX),
                    _ => progress.findings.push(finding),
                }
            }
            progress.holds.extend(run.report.holds);
            if run.error.is_some() && binding.on_error.withholds() {
                progress.holds.push(0..usize::MAX);
            }
        }
        progress
    }
}

/// Personal data and weak code make no request suspicious; doubtful wording does.
pub(crate) fn is_suspicious(verdict: &Verdict) -> bool {
    verdict.findings.iter().any(|finding| !finding.is_sensitive() && finding.subject != Subject::Code)
}

fn input<'a>(
    binding: &'a Binding,
    text: &'a Text,
    role: Role,
    history: &'a [Turn],
    reading: Reading,
) -> Input<'a> {
    let is_reply = reading.is_reply();
    let flagged = reading == Reading::Reply { flagged: true };
    Input {
        text,
        role,
        medium: Medium::Text,
        lead: 0,
        file_name: None,
        is_reply,
        history,
        flagged,
        from: 0,
        growing: false,
        whole: text.original(),
        binding,
    }
}
