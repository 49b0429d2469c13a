//! `constitution`: the operator's rules for answers, and their fixes.

mod fix;
mod predicate;

use std::time::Instant;

use gatewright_core::{
    Action, Check, Finding, Input, Medium, Report, Role, ScanError, Scanner, Severity, redact,
    text::looks_like_json,
};
use schemars::JsonSchema;
use serde::Deserialize;

use self::{fix::Fix, predicate::Predicate};

/// Settings of `constitution`.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    /// The rules.
    rules: Vec<Rule>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Rule {
    /// Its name in findings and records.
    name: String,
    /// What a breach without a fix does: low warns, medium redacts what is forbidden, high (the default) blocks.
    severity: Option<Severity>,
    /// When the rule applies; always unless given.
    applies_when: Option<Predicate>,
    /// What must hold.
    must: Predicate,
    /// Why, for the audit log. The client is not told, since it may name what the rule keeps in.
    explanation: Option<String>,
    /// How to mend a breach: one fixer, or a list.
    #[serde(default, deserialize_with = "fix::one_or_many")]
    #[schemars(with = "fix::Fixes")]
    fix: Vec<Fix>,
}

/// Holds answers to the operator's rules.
pub struct Constitution(Vec<Rule>);

impl Constitution {
    /// Checks the rules.
    pub fn new(Settings { rules }: Settings) -> Result<Self, ScanError> {
        let is_repeat = |index: &usize| rules[..*index].iter().any(|rule| rule.name == rules[*index].name);
        match (0..rules.len()).find(is_repeat) {
            _ if rules.is_empty() => Err("rules is empty".into()),
            Some(index) => Err(format!("two rules are called {:?}", rules[index].name).into()),
            None => Ok(Constitution(rules)),
        }
    }
}

impl Rule {
    /// Whether `text` keeps it, if it applies.
    fn holds(&self, text: &str, prompt: &str) -> Option<bool> {
        self.applies_when
            .as_ref()
            .is_none_or(|when| when.holds(text, prompt))
            .then(|| self.must.holds(text, prompt))
    }

    fn finding(&self, span: std::ops::Range<usize>, action: Action) -> Finding {
        let severity = self.severity.unwrap_or(Severity::High);
        Finding {
            action,
            ..Finding::new(&self.name, "constitution", severity, span, "a breach of an output rule")
        }
    }

    fn breaches(&self, text: &str) -> Vec<Finding> {
        // Adding to JSON or rewriting it would change what a program reads.
        if !self.fix.is_empty() && !looks_like_json(text) {
            let edits = self.fix.iter().flat_map(|fix| fix.edits(text));
            return edits
                .map(|(span, text)| Finding { replacement: Some(text), ..self.finding(span, Action::Redact) })
                .collect();
        }
        match self.severity.unwrap_or(Severity::High) {
            Severity::Medium => {
                self.must.forbidden(text).into_iter().map(|span| self.finding(span, Action::Redact)).collect()
            }
            severity => vec![self.finding(0..text.len(), severity.into())],
        }
    }
}

impl Scanner for Constitution {
    fn scan(&self, input: &Input, report: &mut Report) -> Result<(), ScanError> {
        let text = input.text.original();
        if text.trim().is_empty() {
            return Ok(());
        }
        let prompt = input
            .history
            .iter()
            .rfind(|turn| turn.role == Role::User)
            .map(|turn| turn.text())
            .unwrap_or_default();
        let rules = || self.0.iter().filter(|rule| !input.is_off(&rule.name));
        // What an answer must say is not asked of reasoning or calls, but what it must not say is kept out of them.
        if input.medium != Medium::Text {
            for rule in rules().filter(|rule| rule.holds(text, &prompt) == Some(false)) {
                let action = if rule.fix.is_empty() {
                    rule.severity.unwrap_or(Severity::High).into()
                } else {
                    Action::Redact
                };
                report
                    .findings
                    .extend(rule.must.forbidden(text).into_iter().map(|span| rule.finding(span, action)));
            }
            return Ok(());
        }
        for rule in rules() {
            let started = Instant::now();
            let holds = rule.holds(text, &prompt);
            let (result, reason) = match holds {
                None => ("not_applicable", None),
                Some(true) => ("passed", None),
                Some(false) => ("failed", rule.explanation.clone()),
            };
            if holds == Some(false) {
                report.findings.extend(rule.breaches(text));
            }
            let (name, score) = (rule.name.clone(), f32::from(holds == Some(false)));
            let latency_ms = started.elapsed().as_secs_f32() * 1e3;
            report.checks.push(Check {
                name,
                result: result.into(),
                reason: reason.unwrap_or_default(),
                score,
                latency_ms,
            });
        }
        if report.checks.iter().all(|check| check.score == 0.0) {
            return Ok(());
        }

        let is_applied = |finding: &&Finding| {
            input.action_for(&finding.rule).is_none_or(|action| action == Action::Redact)
        };
        let fixed = redact(text, &report.findings.iter().filter(is_applied).cloned().collect::<Vec<_>>());
        for (rule, check) in rules().zip(&mut report.checks) {
            let is_settled = report
                .findings
                .iter()
                .any(|finding| finding.rule == rule.name && finding.action != Action::Redact);
            if rule.holds(&fixed, &prompt) != Some(false) {
                if check.score > 0.0 && !is_settled {
                    check.result = "fixed".into();
                }
            } else if !is_settled {
                (check.result, check.score, check.reason) =
                    ("failed".into(), 1.0, rule.explanation.clone().unwrap_or_default());
                let only_warns = rule.severity == Some(Severity::Low) && rule.fix.is_empty();
                report
                    .findings
                    .push(rule.finding(0..text.len(), if only_warns { Action::Warn } else { Action::Block }));
            }
        }
        Ok(())
    }

    fn rules(&self) -> Option<Vec<&str>> {
        Some(self.0.iter().map(|rule| rule.name.as_str()).collect())
    }
}
