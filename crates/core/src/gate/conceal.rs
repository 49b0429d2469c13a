//! Keeping secrets and personal data out of a record.

use std::{
    collections::{BTreeMap, HashMap},
    ops::Range,
};

use super::{known::Known, vault::PLACEHOLDER};
use crate::{
    Finding, Firewall, ToolCall,
    edit::{self, Edit},
};

/// Redacts what scanners find, and every value of the request, even where nothing beside it gives it away.
pub(super) struct Concealer<'a> {
    firewall: &'a Firewall,
    labels: Vec<String>,
    known: Known,
}

impl<'a> Concealer<'a> {
    /// Knows `values`, each with its label, and learns those in `prompt`, which it returns redacted.
    pub fn new(
        firewall: &'a Firewall,
        mut values: HashMap<String, String>,
        prompt: &str,
    ) -> (Self, Concealed) {
        let findings = firewall.sensitive(prompt);
        values.extend(
            findings.iter().map(|finding| (prompt[finding.span.clone()].into(), finding.label().into())),
        );
        let known = Known::new(values.keys().map(String::as_str));
        let concealer = Concealer { firewall, labels: values.into_values().collect(), known };
        let concealed = concealer.redact(prompt, &findings);
        (concealer, concealed)
    }

    pub fn conceal(&self, text: &str) -> String {
        self.conceal_with(text, Vec::new()).text
    }

    /// `found` are values that only the policy's other scanners know of.
    pub fn conceal_with(&self, text: &str, mut found: Vec<Finding>) -> Concealed {
        found.extend(self.firewall.sensitive(text));
        self.redact(text, &found)
    }

    pub fn conceal_call(&self, call: &ToolCall) -> ToolCall {
        ToolCall { name: self.conceal(&call.name), arguments: self.conceal(&call.arguments) }
    }

    fn redact(&self, text: &str, findings: &[Finding]) -> Concealed {
        let mut edits: Vec<Edit> =
            findings.iter().map(|finding| Edit::redaction(finding.span.clone(), finding.label())).collect();
        edits.extend(self.known.find(text).map(|(value, span)| Edit::redaction(span, &self.labels[value])));
        // With the key, which the same store may hold, a short value could be guessed from its placeholder.
        for placeholder in PLACEHOLDER.captures_iter(text) {
            let (_, [label]) = placeholder.extract();
            edits.push(Edit::redaction(placeholder.get_match().range(), label));
        }
        edit::merge_overlaps(&mut edits, |edit| &mut edit.span);
        let (mut old_end, mut new_end) = (0, 0);
        let moves = edits.iter().map(|edit| {
            let start = new_end + edit.span.start - old_end;
            (old_end, new_end) = (edit.span.end, start + edit.text.len());
            (edit.span.clone(), start..new_end)
        });
        Concealed { moves: moves.collect(), text: edit::apply(text, 0..text.len(), edits) }
    }
}

/// A redacted text that knows where the places of the original went.
pub(super) struct Concealed {
    pub text: String,
    /// Each redacted stretch, and the stretch of its label.
    moves: Vec<(Range<usize>, Range<usize>)>,
}

impl Concealed {
    /// Where `spans` of the original are now, in code points. One that reaches into a label takes all of it.
    pub fn places(&self, spans: impl IntoIterator<Item = Range<usize>>) -> Vec<[usize; 2]> {
        let places: Vec<_> = spans
            .into_iter()
            .map(|span| [self.moved(span.start, false), self.moved(span.end, true)])
            .collect();
        let mut chars: BTreeMap<usize, usize> = places.iter().flatten().map(|at| (*at, 0)).collect();
        let mut counted = (0, 0);
        for (at, count) in &mut chars {
            *count = counted.1 + self.text[counted.0..*at].chars().count();
            counted = (*at, *count);
        }
        places.into_iter().map(|place| place.map(|at| chars[&at])).collect()
    }

    fn moved(&self, at: usize, is_end: bool) -> usize {
        let moved = match self.moves[..self.moves.partition_point(|(old, _)| old.start < at)].last() {
            None => at,
            Some((old, new)) if at >= old.end => new.end + at - old.end,
            Some((_, new)) => {
                if is_end {
                    new.end
                } else {
                    new.start
                }
            }
        };
        self.text.floor_char_boundary(moved)
    }
}
