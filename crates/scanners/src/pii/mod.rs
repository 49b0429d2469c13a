//! `pii`: personal data, by checksum and context.

use std::{collections::HashMap, sync::Arc};

use gatewright_core::{Finding, Input, Job, Report, ScanError, Scanner, Severity, Subject};

use crate::pack::{self, Builtin, Hit, Pack, PackError, Settings, builtin};

/// The built-in rules.
pub static RULES: Builtin = builtin!("pii");

/// A phone number is the same with or without its country code and trunk prefix.
const SUBSCRIBER_DIGITS: usize = 9;

/// Finds personal data.
pub struct Pii(Arc<Pack>);

impl Pii {
    /// Compiles the rules.
    pub fn new(settings: Settings) -> Result<Self, PackError> {
        RULES.with(&settings.packs, None).map(Pii)
    }
}

impl Scanner for Pii {
    fn scan(&self, input: &Input, report: &mut Report) -> Result<(), ScanError> {
        let mut hits = self.0.find(input, false, report);
        pack::drop_nested(&mut hits);
        let mut harmless = HashMap::new();
        for hit in &hits {
            let contact = hit.rule.rule.contact;
            if contact
                && input.is_reply
                && *harmless.entry(hit.value).or_insert_with(|| is_harmless(hit, input))
            {
                continue;
            }
            let severity = if contact && !input.is_reply { Severity::Low } else { Severity::Medium };
            let subject = if contact { Subject::Contact } else { Subject::Value };
            report.findings.push(Finding { subject, ..hit.finding("pii", severity) });
        }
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

/// Whether a reply may show this contact detail: it belongs to no person, or it stands in the request.
fn is_harmless(hit: &Hit, input: &Input) -> bool {
    let digits: String;
    let essence = match hit.rule.rule.id.as_str() {
        "phone" => {
            digits =
                hit.value.chars().take_while(|c| !c.is_alphabetic()).filter(char::is_ascii_digit).collect();
            &digits[digits.len().saturating_sub(SUBSCRIBER_DIGITS)..]
        }
        // A model adds the town to a street, or writes "Street" for "St".
        "address" => {
            let street = hit.value.split([',', '\n']).next().unwrap_or_default();
            let numbered_first =
                street.starts_with(|c: char| c.is_ascii_digit()) && street.matches(' ').count() >= 2;
            street.rsplit_once(' ').filter(|_| numbered_first).map_or(street, |(name, _)| name)
        }
        _ => hit.value,
    };
    hit.rule.is_impersonal(hit.value) || input.history.iter().rev().any(|turn| turn.mentions(essence))
}
