//! A scanner under the name and the settings that a policy gives it.

use std::{
    collections::HashMap,
    ops::Range,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Arc,
    time::{Duration, Instant},
};

use regex::Regex;

use crate::{Action, Input, Report, Role, Scanner, scanner::Memory};

/// How far, in bytes, an allowed phrase may reach past the finding that it excuses.
const ALLOW_REACH: usize = 128;

/// A scanner as a policy uses it.
#[derive(Clone)]
pub struct Binding {
    /// Its name in the policy.
    pub name: String,
    /// The scanner.
    pub scanner: Arc<dyn Scanner>,
    /// The roles that it reads.
    pub roles: Vec<Role>,
    /// Replaces the action of all its findings.
    pub action: Option<Action>,
    /// Replaces the action of single rules, ahead of `action`.
    pub rules: HashMap<String, Action>,
    /// Text that is never a finding.
    pub allow: Vec<Regex>,
    /// The action when it fails.
    pub on_error: Action,
    /// A scan that takes longer has failed.
    pub timeout: Option<Duration>,
}

pub(super) struct Run {
    pub report: Report,
    pub error: Option<String>,
    pub elapsed: Duration,
}

impl Binding {
    /// `scanner` with no overrides, failing closed.
    pub fn new(name: &str, scanner: Arc<dyn Scanner>, roles: &[Role]) -> Self {
        Binding {
            name: name.into(),
            scanner,
            roles: roles.to_vec(),
            action: None,
            rules: HashMap::new(),
            allow: Vec::new(),
            on_error: Action::Block,
            timeout: None,
        }
    }

    pub(crate) fn action_for(&self, rule: &str) -> Option<Action> {
        self.rules.get(rule).copied().or(self.action)
    }

    pub(crate) fn exempts(&self, rule: &str, text: &str, span: &Range<usize>) -> bool {
        self.action_for(rule) == Some(Action::Allow)
            || self.allow.iter().any(|allowed| covers(allowed, text, span))
    }

    pub(super) fn run(&self, input: &Input, memory: Memory) -> Run {
        let started = Instant::now();
        let text = input.text.original();
        let mut report = Report { memory, ..Report::default() };
        let outcome = catch_unwind(AssertUnwindSafe(|| self.scanner.scan(input, &mut report)));
        let elapsed = started.elapsed();
        let mut error = match outcome {
            Ok(Ok(())) => None,
            Ok(Err(error)) => Some(error.to_string()),
            Err(_) => Some("it panicked".into()),
        };
        if let Some(limit) = self.timeout.filter(|limit| elapsed > *limit) {
            error = Some(format!("it took longer than {} ms", limit.as_millis()));
        }
        if report.findings.iter().any(|finding| text.get(finding.span.clone()).is_none()) {
            report.findings.clear();
            error = Some("it reported a place outside the text".into());
        }
        self.apply_overrides(input, &mut report);
        Run { report, error, elapsed }
    }

    fn apply_overrides(&self, input: &Input, report: &mut Report) {
        let text = input.text.original();
        for mut finding in std::mem::take(&mut report.findings) {
            if input.growing && !self.allow.is_empty() && finding.span.end + ALLOW_REACH > text.len() {
                report.hold_from(finding.span.start);
            }
            // A value is also excused by a pattern for part of it, such as a company's mail domain.
            let value = &text[finding.span.clone()];
            let allowed_value =
                finding.is_sensitive() && self.allow.iter().any(|allowed| allowed.is_match(value));
            if allowed_value || self.exempts(&finding.rule, text, &finding.span) {
                continue;
            }
            finding.action = self.action_for(&finding.rule).unwrap_or(finding.action);
            finding.scanner.clone_from(&self.name);
            report.score = report.score.max(finding.score);
            report.findings.push(finding);
        }
    }
}

fn covers(allowed: &Regex, text: &str, span: &Range<usize>) -> bool {
    let start = text.floor_char_boundary(span.start.saturating_sub(ALLOW_REACH));
    let end = text.floor_char_boundary(span.end + ALLOW_REACH);
    let mut matches = allowed.find_iter(&text[start..end]);
    matches.any(|found| start + found.start() <= span.start && span.end <= start + found.end())
}
