//! The firewall's answer.

use serde::{Deserialize, Serialize};

use crate::{Action, Finding};

/// Whether a scanner read its input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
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
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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
}

/// The result of one rule of a constitution, or of one question to a judge.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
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
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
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

    /// Takes in the verdict on the message at `index`.
    pub(crate) fn absorb(&mut self, index: usize, other: &Verdict) {
        self.raise(other.action, &other.reason);
        self.findings
            .extend(other.findings.iter().map(|finding| Finding { message: index, ..finding.clone() }));
        self.absorb_scanners(other);
    }

    pub(crate) fn absorb_scanners(&mut self, other: &Verdict) {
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
        }
    }

    /// What a client is told in place of a withheld text.
    pub fn refusal(&self) -> String {
        match self.action {
            Action::Review => format!("Withheld by Gatewright for review: {}.", self.reason),
            _ => format!("Blocked by Gatewright: {}.", self.reason),
        }
    }
}
