//! Keeping secrets and personal data out of a record.

use std::{
    collections::{BTreeMap, HashMap},
    ops::Range,
};

use super::{known::Known, vault::PLACEHOLDER};
use crate::{
    Finding, Firewall, ToolCall,
    edit::{Edit, Moves},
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
        let mut moves = Moves::default();
        Concealed { text: moves.apply(text, 0..text.len(), edits), moves }
    }
}

/// A redacted text that knows where the places of the original went.
pub(super) struct Concealed {
    pub text: String,
    moves: Moves,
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
        self.text.floor_char_boundary(self.moves.moved(at, is_end))
    }
}
