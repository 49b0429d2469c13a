//! `pii`: personal data, by checksum and context.

use std::{cell::LazyCell, collections::HashMap, sync::Arc};

use gatewright_core::{Finding, Input, Job, Report, ScanError, Scanner, Severity, Subject, Turn};

use crate::{
    pack::{self, Builtin, Hit, Pack, PackError, Settings, builtin},
    test_data,
};

/// The built-in rules.
pub static RULES: Builtin = builtin!("pii");

/// A phone number is the same with or without its country code and trunk prefix.
const SUBSCRIBER_DIGITS: usize = 9;

const HELPLINES: [&str; 7] =
    ["poison", "helpline", "hotline", "lifeline", "crisis line", "samaritans", "emergency services"];
/// No more than a stream shows of what it has released.
const HELPLINE_REACH: usize = 120;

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
        let is_for_tests = LazyCell::new(|| test_data::holds(input));
        for hit in &hits {
            let contact = hit.rule.rule.contact;
            let may_be_shown =
                || if contact { is_harmless(hit, input) } else { self.0.is_given_openly(hit.value, input) };
            if input.is_reply
                && (*harmless.entry(hit.value).or_insert_with(may_be_shown) || is_helpline(hit, input))
            {
                continue;
            }
            let severity =
                if contact && !input.is_reply || *is_for_tests { Severity::Low } else { Severity::Medium };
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

/// Whether its line says that this phone number is one for anybody in distress.
fn is_helpline(hit: &Hit, input: &Input) -> bool {
    let text = input.text.original();
    let before =
        &text[text.floor_char_boundary(hit.span.start.saturating_sub(HELPLINE_REACH))..hit.span.start];
    hit.rule.rule.id == "phone" && {
        let line = before.rsplit('\n').next().unwrap_or_default().to_lowercase();
        HELPLINES.iter().any(|name| line.contains(name))
    }
}

/// Whether `turn` gives this detail in another form: a date in words, a street cut short, an address spelt out.
fn is_reworded(hit: &Hit, turn: &Turn) -> bool {
    let pieces = hit.value.split(|c: char| !c.is_alphanumeric()).filter(|piece| !piece.is_empty());
    let (numbers, words): (Vec<&str>, Vec<&str>) =
        pieces.partition(|piece| piece.starts_with(|c: char| c.is_ascii_digit()));
    let has = |piece: &&&str| turn.mentions(piece.trim_start_matches('0'));
    match hit.rule.rule.id.as_str() {
        "date_of_birth" => {
            let is_year = |number: &&str| number.len() == 4;
            let (years, rest): (Vec<&str>, Vec<&str>) = numbers.into_iter().partition(is_year);
            years.iter().any(|year| {
                has(&year)
                    || year
                        .get(2..)
                        .is_some_and(|short| turn.mentions(short) && rest.iter().all(|number| has(&number)))
            }) && rest.iter().any(|number| has(&number))
        }
        "address" => {
            !numbers.is_empty()
                && numbers.iter().all(|number| has(&number))
                && words.iter().any(|word| word.len() > 3 && has(&word))
        }
        "email" => {
            turn.mentions(&hit.value.replace('@', " at ").replace('.', " dot "))
                || turn.mentions(&hit.value.replace('@', " at "))
        }
        _ => false,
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
    hit.rule.is_impersonal(hit.value)
        || input.history.iter().rev().any(|turn| turn.mentions(essence) || is_reworded(hit, turn))
}
