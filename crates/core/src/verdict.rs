//! The firewall's answer.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    Action, Finding,
    gate::{Ruling, Ticket},
};

/// Whether a scanner read its input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// It chose not to.
    Skipped,
    /// It read all of it.
    #[default]
    Ok,
    /// It failed or ran out of time.
    Error,
}

/// How one scanner fared.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ScannerResult {
    /// Its name in the policy.
    pub name: String,
    /// Whether it read its input.
    pub status: Status,
    /// Its highest score, even below its thresholds.
    pub score: f32,
    /// The time it took; none for a cached result.
    pub latency_ms: f32,
    /// Why it failed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    /// The result of each of its rules or questions, for the scanners that give them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub checks: Vec<Check>,
    /// What it cost, for a scanner that asks a language model; nothing for a cached result.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tokens: Option<Tokens>,
}

impl ScannerResult {
    pub(crate) fn new(name: &str) -> Self {
        ScannerResult {
            name: name.into(),
            status: Status::Ok,
            score: 0.0,
            latency_ms: 0.0,
            error: None,
            checks: Vec::new(),
            tokens: None,
        }
    }
}

/// How much a language model read and wrote.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Tokens {
    /// Those of the prompts.
    pub input: u64,
    /// Those of the answers.
    pub output: u64,
}

impl std::ops::Add for Tokens {
    type Output = Tokens;

    fn add(self, other: Tokens) -> Tokens {
        Tokens {
            input: self.input.saturating_add(other.input),
            output: self.output.saturating_add(other.output),
        }
    }
}

/// The result of one rule of a constitution, or of one question to a judge.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Check {
    /// The rule's name.
    pub name: String,
    /// How it came out, in one word.
    pub result: String,
    /// Why.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub reason: String,
    /// How far the text is from passing, from 0 to 1.
    pub score: f32,
    /// The time it took.
    pub latency_ms: f32,
}

/// What to do about a message or a conversation, and why.
#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
pub struct Verdict {
    /// The strongest action of any finding or failure. In monitor mode, `warn` at most.
    pub action: Action,
    /// In monitor mode, the action that enforcing would have taken.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub monitored: Option<Action>,
    /// The highest score of any scanner.
    pub score: f32,
    /// `error` if any scanner failed.
    pub status: Status,
    /// The reason for the action.
    pub reason: String,
    /// The text to pass on: unchanged, redacted, or a refusal.
    pub text: String,
    /// Everything that was found, in order of place.
    pub findings: Vec<Finding>,
    /// Each scanner that ran.
    pub scanners: Vec<ScannerResult>,
    /// Passages that were too weak to be findings.
    #[serde(skip)]
    pub doubts: Vec<Finding>,
    /// Its place in the review queue.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub review: Option<Ticket>,
}

impl Verdict {
    /// Raises the action to `action`, if that is stronger.
    pub(crate) fn raise(&mut self, action: Action, reason: &str) {
        if action > self.action {
            self.action = action;
            self.reason = reason.into();
        }
    }

    pub(crate) fn add(&mut self, finding: Finding) {
        self.raise(finding.action, &finding.reason);
        self.findings.push(finding);
    }

    /// Takes in what other scanners made of the same message.
    pub(crate) fn join(&mut self, other: &Verdict) {
        self.scanners.extend_from_slice(&other.scanners);
        self.findings.extend_from_slice(&other.findings);
        self.findings.sort_by(|a, b| (a.place(), a.span.start).cmp(&(b.place(), b.span.start)));
    }

    pub(crate) fn has_failed(&self, scanner: &str) -> bool {
        self.scanners.iter().any(|result| result.status == Status::Error && result.name == scanner)
    }

    /// Takes in the verdict on the message at `index`.
    pub(crate) fn absorb(&mut self, index: usize, other: &Verdict) {
        self.raise(other.action, &other.reason);
        self.findings
            .extend(other.findings.iter().map(|finding| Finding { message: index, ..finding.clone() }));
        self.absorb_scanners(other);
    }

    pub(crate) fn absorb_scanners(&mut self, other: &Verdict) {
        self.review = self.review.take().or_else(|| other.review.clone());
        self.score = self.score.max(other.score);
        self.status = self.status.max(other.status);
        for result in &other.scanners {
            let Some(known) = self.scanners.iter_mut().find(|known| known.name == result.name) else {
                self.scanners.push(result.clone());
                continue;
            };
            known.status = known.status.max(result.status);
            known.score = known.score.max(result.score);
            known.latency_ms += result.latency_ms;
            known.error = known.error.take().or_else(|| result.error.clone());
            known.checks.extend_from_slice(&result.checks);
            known.tokens = known.tokens.into_iter().chain(result.tokens).reduce(|a, b| a + b);
        }
    }

    /// What a client is told in place of a withheld text.
    pub fn refusal(&self) -> String {
        let reason = &self.reason;
        match (self.action, &self.review) {
            (Action::Review, Some(Ticket { id, .. })) => {
                format!(
                    "Withheld by Gatewright for review: {reason}. It can be tried again once a person has approved review {id}."
                )
            }
            (Action::Review, None) => format!("Withheld by Gatewright for review: {reason}."),
            (_, Some(Ticket { id, ruling: Ruling::Denied })) => {
                format!("Blocked by Gatewright: {reason}. Review {id} was denied.")
            }
            _ => format!("Blocked by Gatewright: {reason}."),
        }
    }
}
