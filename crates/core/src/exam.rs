//! What a scanner of whole messages is shown.

use std::{ops::Range, sync::Arc, time::Duration};

use crate::{
    Action, Binding, Finding, Firewall, Message, Report, ScanError, Subject, Tool, Turn, Verdict,
    edit::{self, Edit},
    finding::in_field,
    firewall::{Case, Reading},
    gate::Known,
    text::Text,
};

/// An examination that has been started. Calling it waits for its end.
pub type Pending = Box<dyn FnOnce(&mut Report) -> Result<(), ScanError>>;

/// An examination that is over, with these findings.
pub fn found(findings: Vec<Finding>) -> Pending {
    Box::new(|report| {
        report.findings = findings;
        Ok(())
    })
}

/// A message to examine, and what is known of it.
///
/// Findings name their place themselves, by `part`, `path` and `span`. One that is about a call as a whole has only a
/// `part`.
pub struct Exam<'a> {
    /// The message.
    pub message: &'a Message,
    /// The messages before it.
    pub history: &'a [Turn],
    /// The tools that the request declared.
    pub tools: &'a [Tool],
    /// Whether it is on its way out of the model, rather than in.
    pub is_reply: bool,
    /// Whether it came on an earlier turn, and is only sent again.
    pub is_repeated: bool,
    /// What the scanners before this one made of it.
    pub local: &'a Verdict,
    pub(crate) binding: &'a Binding,
    pub(crate) firewall: &'a Firewall,
}

impl Exam<'_> {
    /// How long the policy lets the scanner take.
    pub fn timeout(&self) -> Option<Duration> {
        self.binding.timeout
    }

    /// Whether the policy has switched `rule` off, so that the work for it can be spared.
    pub fn is_off(&self, rule: &str) -> bool {
        self.binding.action_for(rule) == Some(Action::Allow)
    }

    /// What the local scanners make of the message at `index` of the history, on its way into the model.
    pub fn verdict_on(&self, index: usize) -> Arc<Verdict> {
        let turn = &self.history[index];
        self.firewall
            .local_cached(turn, Case::new(turn, &self.history[..index], Reading::of_request(turn.role)))
    }

    /// Hides the values that the policy masks, in the history and in the message.
    pub fn masker(&self) -> Masker {
        let verdicts: Vec<_> = (0..self.history.len()).map(|index| self.verdict_on(index)).collect();
        let earlier = self.history.iter().map(|turn| &**turn).zip(verdicts.iter().map(|verdict| &**verdict));
        let mut values: Vec<MaskedValue> = Vec::new();
        for (source, (message, verdict)) in earlier.chain([(self.message, self.local)]).enumerate() {
            for field in if verdict.findings.iter().any(is_masked) { message.fields() } else { Vec::new() } {
                // A call is never redacted, and an address in one is what it is for.
                let is_in_call = message.parts[field.part].call().is_some();
                let masked = in_field(&verdict.findings, &field).iter().filter(|finding| {
                    is_masked(finding) && !(is_in_call && finding.subject == Subject::Contact)
                });
                values.extend(masked.map(|finding| MaskedValue {
                    text: field.text[finding.span.clone()].into(),
                    source,
                    label: finding.label().into(),
                }));
            }
        }
        values.sort();
        values.dedup_by(|next, kept| next.text == kept.text);
        Masker { known: Known::new(values.iter().map(|value| value.text.as_str())), values, verdicts }
    }
}

fn is_masked(finding: &Finding) -> bool {
    finding.is_sensitive() && finding.action >= Action::Redact
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct MaskedValue {
    text: String,
    /// The index of the first message that holds it.
    source: usize,
    label: String,
}

/// Puts a numbered mask in place of each value, the same wherever the value stands.
pub struct Masker {
    /// In order.
    values: Vec<MaskedValue>,
    known: Known,
    verdicts: Vec<Arc<Verdict>>,
}

impl Masker {
    /// Where `text` holds a value, plain or encoded, each with the index of the message in the history that it came in.
    pub fn find(&self, text: &str) -> Vec<(Range<usize>, Option<usize>)> {
        let views = Text::new(text);
        let found = views.views().iter().flat_map(|view| {
            self.known.find(view.as_str()).map(|(index, span)| (index, view.to_original(span)))
        });
        found
            .map(|(index, span)| {
                (span, Some(self.values[index].source).filter(|source| *source < self.verdicts.len()))
            })
            .collect()
    }

    /// The message at `index` of the history.
    pub fn earlier(&self, exam: &Exam, index: usize) -> Message {
        self.mask(&exam.history[index], &self.verdicts[index], false)
    }

    /// The message under examination. With `shows_personal`, only its secrets are masked.
    pub fn latest(&self, exam: &Exam, shows_personal: bool) -> Message {
        self.mask(exam.message, exam.local, shows_personal)
    }

    fn mask(&self, message: &Message, verdict: &Verdict, shows_personal: bool) -> Message {
        let masked = message.rewritten(|field| {
            let found = in_field(&verdict.findings, field)
                .iter()
                .filter(|finding| is_masked(finding))
                .filter_map(|finding| {
                    let value = &field.text[finding.span.clone()];
                    Some((
                        self.values.binary_search_by(|known| known.text.as_str().cmp(value)).ok()?,
                        finding.span.clone(),
                    ))
                });
            let hidden = found
                .chain(self.known.find(&field.text))
                .filter(|(index, _)| !shows_personal || self.values[*index].label == "secret");
            let edits = hidden.map(|(index, span)| Edit {
                span,
                text: format!("[masked-{}-{}]", self.values[index].label, index + 1),
            });
            edit::apply_any(&field.text, edits.collect())
        });
        masked.unwrap_or_else(|| message.clone())
    }
}
