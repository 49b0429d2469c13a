//! `stop_phrases`: a reply that starts to comply with an attack.

use std::{path::PathBuf, sync::Arc};

use gatewright_core::{Finding, Input, Report, ScanError, Scanner, Severity, Subject};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::pack::{Builtin, Pack, PackError, Rule, RuleFile, builtin};

/// The built-in rules.
pub static RULES: Builtin = builtin!("stop_phrases");

/// Settings of `stop_phrases`.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Settings {
    /// Further phrases that end a reply, matched as whole words in any letter case.
    pub phrases: Vec<String>,
    /// Files of further rules.
    pub packs: Vec<PathBuf>,
}

/// Finds the phrase at which a reply must end.
pub struct StopPhrases(Arc<Pack>);

impl StopPhrases {
    /// Compiles the rules.
    pub fn new(settings: Settings) -> Result<Self, PackError> {
        let rule = Rule {
            id: "phrase".into(),
            reason: "a phrase that the policy stops at".into(),
            ..Rule::default()
        };
        let own =
            (!settings.phrases.is_empty()).then(|| RuleFile::of_phrases("phrases", &settings.phrases, rule));
        RULES.with(&settings.packs, own).map(StopPhrases)
    }
}

impl Scanner for StopPhrases {
    fn scan(&self, input: &Input, report: &mut Report) -> Result<(), ScanError> {
        for hit in self.0.find(input, false, report) {
            report
                .findings
                .push(Finding { subject: Subject::Rest, ..hit.finding("stop_phrase", Severity::Medium) });
        }
        Ok(())
    }

    fn streams(&self) -> bool {
        true
    }

    fn rules(&self) -> Option<Vec<&str>> {
        Some(self.0.ids())
    }
}
