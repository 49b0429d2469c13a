//! `restricted_terms`: names that the operator keeps internal.

use gatewright_core::{Input, Job, Report, ScanError, Scanner, Severity};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::pack::{Pack, PackError, Rule, RuleFile};

/// Settings of `restricted_terms`.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    /// The names, matched as whole words in any letter case.
    pub terms: Vec<String>,
}

/// Finds the operator's internal names.
pub struct RestrictedTerms(Pack);

impl RestrictedTerms {
    /// Compiles the terms.
    pub fn new(settings: Settings) -> Result<Self, PackError> {
        if settings.terms.is_empty() {
            return Err(PackError("terms is empty".into()));
        }
        let rule = Rule { id: "term".into(), reason: "a name that is internal".into(), ..Rule::default() };
        Pack::new(vec![RuleFile::of_phrases("terms", &settings.terms, rule)]).map(RestrictedTerms)
    }
}

impl Scanner for RestrictedTerms {
    fn scan(&self, input: &Input, report: &mut Report) -> Result<(), ScanError> {
        // A reply must be judged the same streamed or not, which rules out the guessed views.
        let hits = self.0.find(input, !input.is_reply, report);
        report.findings.extend(hits.iter().map(|hit| hit.finding("restricted_term", Severity::High)));
        Ok(())
    }

    fn streams(&self) -> bool {
        true
    }

    fn job(&self) -> Job {
        Job::PolicyCheck
    }

    fn rules(&self) -> Option<Vec<&str>> {
        Some(self.0.ids())
    }
}
