//! `secrets`: keys, tokens, private keys and passwords.

use std::{cell::LazyCell, sync::Arc};

use gatewright_core::{Finding, Input, Job, Report, ScanError, Scanner, Severity, Subject};

use crate::{
    pack::{self, Builtin, Pack, PackError, Settings, builtin},
    test_data,
};

/// The built-in rules.
pub static RULES: Builtin = builtin!("secrets");

/// Finds credentials.
pub struct Secrets(Arc<Pack>);

impl Secrets {
    /// Compiles the rules.
    pub fn new(settings: Settings) -> Result<Self, PackError> {
        RULES.with(&settings.packs, None).map(Secrets)
    }
}

impl Scanner for Secrets {
    fn scan(&self, input: &Input, report: &mut Report) -> Result<(), ScanError> {
        let mut hits = self.0.find(input, false, report);
        pack::drop_nested(&mut hits);
        hits.retain(|hit| {
            !(["assigned_secret", "password"].contains(&&*hit.rule.rule.id)
                && self.0.is_given_openly(hit.value, input))
        });
        let is_for_tests = LazyCell::new(|| test_data::holds(input));
        let findings = hits.iter().map(|hit| {
            let is_made_up = hit.rule.rule.id == "password" && *is_for_tests;
            let severity = if is_made_up { Severity::Low } else { Severity::Medium };
            Finding { subject: Subject::Value, ..hit.finding("secret", severity) }
        });
        report.findings.extend(findings);
        Ok(())
    }

    fn streams(&self) -> bool {
        true
    }

    fn job(&self) -> Job {
        Job::Mask
    }

    fn rules(&self) -> Option<Vec<&str>> {
        Some(self.0.ids())
    }
}
