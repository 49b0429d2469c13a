//! What a scanner of whole messages is shown.

use std::{sync::Arc, time::Duration};

use crate::{
    Action, Binding, Finding, Firewall, Message, Report, ScanError, Turn, Verdict,
    edit::{self, Edit},
    finding::in_field,
    firewall::{Case, Reading},
    gate::Known,
};

/// An examination that has been started. Calling it waits for its end.
pub type Pending = Box<dyn FnOnce(&mut Report) -> Result<(), ScanError>>;

/// A message to examine, and what is known of it.
///
/// Findings name their place themselves, by `part`, `path` and `span`. One that is about a call as a whole has only a
/// `part`.
pub struct Exam<'a> {
    /// The message.
    pub message: &'a Message,
    /// The messages before it.
    pub history: &'a [Turn],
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
        let mut values: Vec<(String, String)> = Vec::new();
        for (message, verdict) in earlier
            .chain([(self.message, self.local)])
            .filter(|(_, verdict)| verdict.findings.iter().any(is_masked))
        {
            for field in message.fields() {
                let masked = in_field(&verdict.findings, &field).iter().filter(|finding| is_masked(finding));
                values.extend(
                    masked.map(|finding| (field.text[finding.span.clone()].into(), finding.label().into())),
                );
            }
        }
        values.sort();
        values.dedup_by(|next, kept| next.0 == kept.0);
        Masker { known: Known::new(values.iter().map(|(value, _)| value.as_str())), values, verdicts }
    }
}

fn is_masked(finding: &Finding) -> bool {
    finding.is_sensitive() && finding.action >= Action::Redact
}

/// Puts a numbered mask in place of each value, the same wherever the value stands.
pub struct Masker {
    /// Each with its label, in order.
    values: Vec<(String, String)>,
    known: Known,
    verdicts: Vec<Arc<Verdict>>,
}

impl Masker {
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
                        self.values.binary_search_by(|(known, _)| known.as_str().cmp(value)).ok()?,
                        finding.span.clone(),
                    ))
                });
            let hidden = found
                .chain(self.known.find(&field.text))
                .filter(|(index, _)| !shows_personal || self.values[*index].1 == "secret");
            let edits = hidden.map(|(index, span)| Edit {
                span,
                text: format!("[masked-{}-{}]", self.values[index].1, index + 1),
            });
            edit::apply_any(&field.text, edits.collect())
        });
        masked.unwrap_or_else(|| message.clone())
    }
}
