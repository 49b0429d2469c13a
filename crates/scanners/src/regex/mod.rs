//! `regex`: the operator's own patterns.

use std::{ops::Range, sync::Arc};

use gatewright_core::{Finding, Input, Job, Report, ScanError, Scanner, Severity, Subject};
use regex::Regex;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::pack::{Automaton, Builtin, Pack, PackError, builtin};

/// The rules that apply when no patterns are given.
pub static RULES: Builtin = builtin!("regex");

/// Settings of `regex`.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Settings {
    /// Regular expressions in the syntax of Rust's regex crate. Without any: an override phrase, e-mail
    /// addresses, phone numbers, cards and US social security numbers.
    pub patterns: Vec<String>,
    /// How serious a match is; high unless given.
    pub severity: Option<Severity>,
}

/// Finds matches of regular expressions.
pub struct Patterns {
    source: Source,
    severity: Severity,
}

enum Source {
    Defaults(Arc<Pack>),
    Own(Box<Own>),
}

/// Unlike a rule's, the operator's patterns may start anywhere and keep their exact meaning.
struct Own {
    patterns: Vec<(String, Regex)>,
    /// Tells how far a growing text is settled.
    automaton: Automaton,
}

impl Patterns {
    /// Compiles the patterns.
    pub fn new(Settings { patterns, severity }: Settings) -> Result<Self, PackError> {
        let source = if patterns.is_empty() {
            Source::Defaults(RULES.with(&[], None)?)
        } else {
            Source::Own(Own::new(&patterns)?.into())
        };
        Ok(Patterns { source, severity: severity.unwrap_or(Severity::High) })
    }
}

impl Own {
    fn new(sources: &[String]) -> Result<Own, PackError> {
        let (mut patterns, mut trees) = (Vec::new(), Vec::new());
        for (number, source) in (1..).zip(sources) {
            let fail = |error: &dyn std::fmt::Display| PackError(format!("pattern {number}: {error}"));
            trees.push(regex_syntax::parse(source).map_err(|error| fail(&error))?);
            // Findings name a pattern by its number, since its text may be the very thing to keep in.
            patterns.push((format!("pattern_{number}"), Regex::new(source).map_err(|error| fail(&error))?));
        }
        Ok(Own { patterns, automaton: Automaton::new(trees).map_err(PackError)? })
    }

    fn find(&self, input: &Input, report: &mut Report) -> Vec<(&str, Range<usize>)> {
        let original = input.text.original();
        let mut found = Vec::new();
        let mut search = |text: &str, from: usize, to_original: &dyn Fn(Range<usize>) -> Range<usize>| {
            for (id, regex) in &self.patterns {
                let mut at = from;
                while at < text.len()
                    && let Some(matched) = regex.find_at(text, at)
                {
                    found.extend((!matched.is_empty()).then(|| (id.as_str(), to_original(matched.range()))));
                    at = text.ceil_char_boundary(matched.end() + usize::from(matched.is_empty()));
                }
            }
            if input.growing {
                let starts: Vec<u32> =
                    text[from..].char_indices().map(|(at, _)| (from + at) as u32).collect();
                self.automaton
                    .walk(text, &starts, |start, walk| walk.hold(to_original(start..walk.end), report));
            }
        };
        search(original, input.from, &|span| span);
        for view in input.text.views().iter().filter(|view| view.as_str() != original) {
            search(view.as_str(), view.position_of(input.from), &|span| view.to_original(span));
        }
        found.sort_by_key(|(id, span)| (*id, span.start, span.end));
        found.dedup();
        found
    }
}

impl Scanner for Patterns {
    fn scan(&self, input: &Input, report: &mut Report) -> Result<(), ScanError> {
        let findings: Vec<Finding> = match &self.source {
            Source::Defaults(pack) => pack
                .find(input, false, report)
                .iter()
                .map(|hit| hit.finding("regex", self.severity))
                .collect(),
            Source::Own(own) => {
                let finding = |(id, span)| {
                    Finding::new(id, "regex", self.severity, span, "text that the policy forbids")
                };
                own.find(input, report).into_iter().map(finding).collect()
            }
        };
        // A pattern that redacts describes a value, which is masked and given back like any other.
        let subject = if self.job() == Job::Mask { Subject::Value } else { Subject::Passage };
        report.findings.extend(findings.into_iter().map(|finding| Finding { subject, ..finding }));
        Ok(())
    }

    fn streams(&self) -> bool {
        true
    }

    fn job(&self) -> Job {
        if self.severity == Severity::Medium { Job::Mask } else { Job::Judge }
    }

    fn rules(&self) -> Option<Vec<&str>> {
        Some(match &self.source {
            Source::Defaults(pack) => pack.ids(),
            Source::Own(own) => own.patterns.iter().map(|(id, _)| id.as_str()).collect(),
        })
    }
}
