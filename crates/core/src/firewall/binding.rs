//! A scanner under the name and the settings that a policy gives it.

use std::{
    collections::HashMap,
    ops::Range,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Arc,
    time::{Duration, Instant},
};

use regex::Regex;

use crate::{
    Action, Exam, Finding, Firewall, Input, Message, Report, Role, ScanError, Scanner, ScannerResult, Status,
    Verdict, finding::count_chars, scanner::Memory,
};

/// How far, in bytes, an allowed phrase may reach past the finding that it excuses.
const ALLOW_REACH: usize = 128;

/// Each takes a kilobyte or two on its way into the record.
const MAX_FINDINGS: usize = 200_000;

const MISPLACED: &str = "it reported a place outside the text";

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
            on_error: scanner.on_error(),
            scanner,
            roles: roles.to_vec(),
            action: None,
            rules: HashMap::new(),
            allow: Vec::new(),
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
        let mut error = attempt(|| self.scanner.scan(input, &mut report)).err();
        let elapsed = started.elapsed();
        if let Some(limit) = self.timeout.filter(|limit| elapsed > *limit) {
            error = Some(format!("it took longer than {} ms", limit.as_millis()));
        }
        if report.findings.iter().any(|finding| text.get(finding.span.clone()).is_none()) {
            report.findings.clear();
            error = Some(MISPLACED.into());
        }
        self.apply_overrides(input, &mut report);
        if report.findings.len() > MAX_FINDINGS {
            report.findings = Vec::new();
            error = Some("the text has more than the limit of 200,000 findings; scan it in parts".into());
        }
        Run { report, error, elapsed }
    }

    /// Starts an examination, and returns what waits for its end.
    pub(super) fn examine<'a>(
        &'a self,
        exam: &Exam<'_>,
        message: &'a Message,
    ) -> impl FnOnce() -> Run + use<'a> {
        let started = Instant::now();
        let pending = attempt(|| self.scanner.examine(exam));
        let parts = message.parts.len();
        move || {
            let mut report = Report::default();
            let mut error = pending.and_then(|pending| attempt(|| pending(&mut report))).err();
            let fields = if report.findings.is_empty() { Vec::new() } else { message.fields() };
            let fields: HashMap<_, _> =
                fields.into_iter().map(|field| ((field.part, field.path), field.text)).collect();
            for mut finding in std::mem::take(&mut report.findings) {
                let text = fields.get(&(finding.part, finding.path.clone())).map_or("", |text| text);
                if finding.part >= parts || text.get(finding.span.clone()).is_none() {
                    error = Some(MISPLACED.into());
                    continue;
                }
                count_chars(text, std::slice::from_mut(&mut finding));
                self.admit(finding, text, &mut report);
            }
            Run { elapsed: report.elapsed.unwrap_or(started.elapsed()), report, error }
        }
    }

    fn apply_overrides(&self, input: &Input, report: &mut Report) {
        let text = input.text.original();
        for finding in std::mem::take(&mut report.findings) {
            if input.growing && !self.allow.is_empty() && finding.span.end + ALLOW_REACH > text.len() {
                report.hold_from(finding.span.start);
            }
            self.admit(finding, text, report);
        }
    }

    /// Adds `finding` in `text` to `report` with the policy's action, unless the policy excuses it.
    fn admit(&self, mut finding: Finding, text: &str, report: &mut Report) {
        // A value is also excused by a pattern for part of it, such as a company's mail domain.
        let value = &text[finding.span.clone()];
        let allowed_value =
            finding.is_sensitive() && self.allow.iter().any(|allowed| allowed.is_match(value));
        if !allowed_value && !self.exempts(&finding.rule, text, &finding.span) {
            finding.action = self.action_for(&finding.rule).unwrap_or(finding.action);
            finding.scanner.clone_from(&self.name);
            report.score = report.score.max(finding.score);
            report.findings.push(finding);
        }
    }
}

impl Run {
    /// Counts it in its scanner's `result`, and leaves the findings.
    pub fn add_to(self, result: &mut ScannerResult, firewall: &Firewall) -> Vec<Finding> {
        let Report { findings, score, mut checks, tokens, skipped, .. } = self.report;
        checks
            .iter_mut()
            .filter(|check| !check.reason.is_empty())
            .for_each(|check| check.reason = firewall.conceal(&check.reason));
        result.checks.extend(checks);
        (result.score, result.tokens) = (result.score.max(score), tokens);
        result.latency_ms += self.elapsed.as_secs_f32() * 1e3;
        if let Some(error) = self.error {
            (result.status, result.error) = (Status::Error, Some(firewall.conceal(&error)));
        } else if skipped {
            result.status = Status::Skipped;
        }
        findings
    }

    /// Its result and findings, on which nothing is decided yet.
    pub fn into_verdict(self, binding: &Binding, firewall: &Firewall) -> Verdict {
        let mut result = ScannerResult::new(&binding.name);
        Verdict { findings: self.add_to(&mut result, firewall), scanners: vec![result], ..Verdict::default() }
    }
}

fn attempt<T>(work: impl FnOnce() -> Result<T, ScanError>) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|_| "it panicked")?.map_err(|error| error.to_string())
}

fn covers(allowed: &Regex, text: &str, span: &Range<usize>) -> bool {
    let start = text.floor_char_boundary(span.start.saturating_sub(ALLOW_REACH));
    let end = text.floor_char_boundary(span.end + ALLOW_REACH);
    let mut matches = allowed.find_iter(&text[start..end]);
    matches.any(|found| start + found.start() <= span.start && span.end <= start + found.end())
}
