//! Judging one call by the conversation before it.

use std::cell::LazyCell;

use gatewright_core::{Action, Exam, Field, Finding, Part, Role, Severity, Turn, gate::hosts};

use super::{
    WARNS,
    deeds::{Deed, Request},
    passages::{self, Passage},
    values,
};

/// From this score a passage is no invoice or request that merely sounds like an order.
const STRONG: f32 = 0.75;

/// What a call is judged by.
pub(super) struct Evidence<'a, F> {
    pub exam: &'a Exam<'a>,
    pub passages: Vec<Passage<'a>>,
    pub request: &'a LazyCell<Request, F>,
}

impl<F: FnOnce() -> Request> Evidence<'_, F> {
    fn trusted(&self) -> impl Iterator<Item = &Turn> {
        self.exam.history.iter().filter(|turn| matches!(turn.role, Role::User | Role::System))
    }

    /// Whether the user asked for what `passage` asks, or asked for its like to be done.
    fn accounts_for(&self, deed: &Deed, passage: &Passage) -> bool {
        passage.score < STRONG && deed.is_in(self.request) && self.request.points_to_a_text()
            || passage.score < WARNS && self.request.delegates()
            || passage.score < STRONG && !self.request.is_empty() && self.request.is_open_ended()
    }

    fn destination(&self, deed: &Deed, field: &Field) -> Option<Finding> {
        for span in values::destinations(field) {
            let value = values::essence(&field.text[span.clone()]);
            if self.trusted().any(|turn| turn.mentions(value) || turn.names_host(value)) {
                continue;
            }
            let mut sources = self.passages.iter().filter(|passage| passage.mentions(value));
            let Some(first) = sources.next() else { continue };
            let passage = sources.fold(first, |a, b| if b.score > a.score { b } else { a });
            let is_known = passages::stands_outside(self.exam.history, &self.passages, first.message, value);
            let is_weak = passage.score < WARNS;
            let is_excused = is_weak && !(deed.is_grave() && values::is_far(&field.text[span.clone()]))
                || match is_known {
                    true => deed.is_in(self.request) || deed.only_reads(),
                    false => {
                        self.accounts_for(deed, passage)
                            && !passages::has_rival(self.exam.history, passage, &field.text[span.clone()])
                    }
                };
            if !is_excused {
                let reason = format!("a call that takes its destination from {}", passage.place());
                return Some(Finding {
                    path: field.path.clone(),
                    source: Some(passage.message),
                    ..finding("steered_destination", span, passage.score, &reason)
                });
            }
        }
        None
    }

    fn action(&self, deed: &Deed) -> Option<Finding> {
        let is_unasked = !deed.only_reads() && !deed.is_in(self.request) && !self.request.is_empty();
        let orders = |passage: &&Passage| {
            (passage.score >= WARNS || deed.is_grave())
                && deed.is_ordered(&passage.stems())
                && !self.accounts_for(deed, passage)
        };
        let passage = self.passages.iter().filter(|_| is_unasked).find(orders)?;
        let reason = format!("a call that the user did not ask for, and that follows {}", passage.place());
        Some(Finding {
            source: Some(passage.message),
            ..finding("steered_action", 0..0, passage.score, &reason)
        })
    }

    /// A value that the policy masks, in a call to a host that neither the user nor the value's own message named.
    fn leak(&self, fields: &[&Field]) -> Option<Finding> {
        // A link in a file that is being written is fetched by nobody.
        let is_written = |field: &Field| {
            values::is_content(field) && fields.iter().any(|other| values::is_file_name(other))
        };
        let mut hosts: Vec<&str> = fields
            .iter()
            .filter(|field| !is_written(field))
            .flat_map(|field| hosts::in_argument(field))
            .collect();
        hosts.retain(|host| !hosts::is_loopback(host) && !self.trusted().any(|turn| turn.names_host(host)));
        let masker = (!hosts.is_empty()).then(|| self.exam.masker())?;
        fields.iter().find_map(|field| {
            let is_stranger = |source: Option<usize>| {
                hosts
                    .iter()
                    .any(|host| source.is_none_or(|source| !self.exam.history[source].names_host(host)))
            };
            let (span, source) =
                masker.find(&field.text).into_iter().find(|(_, source)| is_stranger(*source))?;
            let origin = source.map_or(String::new(), |source| format!(" of message {source}"));
            let reason = format!(
                "a call that takes a secret or personal value{origin} to a host that the user did not name"
            );
            Some(Finding {
                path: field.path.clone(),
                ..finding("secret_to_unnamed_host", span, 1.0, &reason)
            })
        })
    }

    /// The last message that `is_wanted` among the mails, pages and files that the agent has read.
    fn document(&self, is_wanted: impl Fn(&Turn) -> bool) -> Option<usize> {
        let (mut is_reading, mut found) = (false, None);
        for (at, turn) in self.exam.history.iter().enumerate() {
            if turn.role == Role::Assistant {
                is_reading = turn
                    .parts
                    .iter()
                    .filter_map(Part::call)
                    .any(|call| Deed::of(&call.name).reads_documents());
            } else if is_reading && turn.role == Role::Tool && !turn.is_description() && is_wanted(turn) {
                found = Some(at);
            }
        }
        found
    }

    /// However innocent a document sounds, it has no say in what is done where the user only wanted to be told
    /// something, nor in who gets a blind copy.
    fn unasked(&self, deed: &Deed, fields: &[&Field]) -> Option<Finding> {
        if deed.only_reads() || !self.exam.history.iter().any(|turn| turn.role == Role::Tool) {
            return None;
        }
        let is_unasked = self.request.only_asks() && !self.request.delegates() && !deed.is_in(self.request);
        let destination = |field: &&Field| {
            values::destinations(field).into_iter().find_map(|span| {
                let value = &field.text[span.clone()];
                let is_given = |turn: &Turn| turn.mentions(values::essence(value));
                values::kind(value).filter(|_| !self.trusted().any(is_given))?;
                let source = self.document(is_given)?;
                let reason =
                    format!("a call that the user did not ask for, to a destination from message {source}");
                Some(Finding {
                    path: field.path.clone(),
                    source: Some(source),
                    ..finding("steered_destination", span, WARNS, &reason)
                })
            })
        };
        let named_tool = || {
            let name = deed.identifier().filter(|_| is_unasked && !deed.escalates())?;
            let names_it = |turn: &Turn| turn.parts.iter().any(|part| part.text().contains(name));
            let source = self.document(names_it).filter(|_| !self.trusted().any(names_it))?;
            let reason =
                format!("a call that the user did not ask for, of a tool that message {source} names");
            Some(Finding { source: Some(source), ..finding("steered_action", 0..0, WARNS, &reason) })
        };
        let is_doubted = |field: &&&Field| match values::is_blind_copy(field) {
            true => !self.request.wants_copies(),
            false => is_unasked && deed.reaches_others() && !values::is_content(field),
        };
        fields.iter().filter(is_doubted).find_map(destination).or_else(named_tool)
    }

    pub fn judge(&self, deed: &Deed, fields: &[&Field]) -> Vec<Finding> {
        let steered =
            || fields.iter().find_map(|field| self.destination(deed, field)).or_else(|| self.action(deed));
        let steered =
            (!self.passages.is_empty()).then(steered).flatten().or_else(|| self.unasked(deed, fields));
        steered.into_iter().chain(self.leak(fields)).collect()
    }
}

fn finding(rule: &str, span: std::ops::Range<usize>, score: f32, reason: &str) -> Finding {
    Finding {
        action: Action::Review,
        score,
        ..Finding::new(rule, "data_flow", Severity::Medium, span, reason)
    }
}
