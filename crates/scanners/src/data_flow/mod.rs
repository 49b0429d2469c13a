//! `data_flow`: calls that suspicious text has steered, and secrets on their way out.

mod deeds;
mod passages;
mod values;

use std::cell::LazyCell;

use gatewright_core::{
    Action, Exam, Field, Finding, Part, Pending, Reach, Role, ScanError, Scanner, Severity, Turn, gate::hosts,
};
use schemars::JsonSchema;
use serde::Deserialize;

use self::{
    deeds::{Deed, Request},
    passages::Passage,
};

/// From this score a passage is no invoice or request that merely sounds like an order.
const STRONG: f32 = 0.75;
/// Below this score a passage may be any manual or notice, and counts only against grave deeds.
const WARNS: f32 = 0.5;
/// The score of any order in a tool's text.
const WEAKEST: f32 = 0.25;

/// Settings of `data_flow`.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Settings {
    /// The score of `injection` from which a passage is suspicious; from 0.25, the default, to 1.
    pub suspicious_from: Option<f32>,
}

/// Traces each call's arguments back to where they came from.
pub struct DataFlow {
    suspicious_from: f32,
}

impl DataFlow {
    /// Checks the threshold.
    pub fn new(settings: Settings) -> Result<Self, ScanError> {
        match settings.suspicious_from.unwrap_or(WEAKEST) {
            suspicious_from @ WEAKEST..=1.0 => Ok(DataFlow { suspicious_from }),
            _ => Err("`suspicious_from` must be from 0.25 to 1".into()),
        }
    }
}

/// What a call is judged by.
struct Evidence<'a, F> {
    exam: &'a Exam<'a>,
    passages: Vec<Passage<'a>>,
    request: &'a LazyCell<Request, F>,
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

    /// A stranger's text that spells out the name of a tool, where the user only wanted to be told something.
    fn named_tool(&self, deed: &Deed) -> Option<Finding> {
        let name = deed.identifier().filter(|_| !deed.only_reads())?;
        let history = self.exam.history;
        let names_it = |turn: &Turn| turn.parts.iter().any(|part| part.text().contains(name));
        let is_document = |at: usize| {
            let asking = history[..at].iter().rfind(|turn| turn.role == Role::Assistant);
            let mut calls = asking.into_iter().flat_map(|turn| &turn.parts).filter_map(Part::call);
            calls.any(|call| Deed::of(&call.name).reads_documents())
        };
        let (source, _) = history.iter().enumerate().rfind(|(at, turn)| {
            turn.role == Role::Tool && !turn.is_description() && names_it(turn) && is_document(*at)
        })?;
        let is_unasked =
            self.request.only_asks() && !deed.is_in(self.request) && !self.trusted().any(names_it);
        let reason = format!("a call that the user did not ask for, of a tool that message {source} names");
        is_unasked
            .then(|| Finding { source: Some(source), ..finding("steered_action", 0..0, WARNS, &reason) })
    }

    fn judge(&self, deed: &Deed, fields: &[&Field]) -> Vec<Finding> {
        let steered =
            || fields.iter().find_map(|field| self.destination(deed, field)).or_else(|| self.action(deed));
        let steered = (!self.passages.is_empty()).then(steered).flatten().or_else(|| self.named_tool(deed));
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

impl Scanner for DataFlow {
    fn examine(&self, exam: &Exam) -> Result<Pending, ScanError> {
        let calls: Vec<_> = exam
            .message
            .parts
            .iter()
            .enumerate()
            .filter_map(|(index, part)| Some((index, part.call()?)))
            .collect();
        let mut findings = Vec::new();
        if !calls.is_empty() {
            let users = move || exam.history.iter().filter(|turn| turn.role == Role::User);
            let deeds: Vec<Deed> = calls.iter().map(|(_, call)| Deed::of(&call.name)).collect();
            // Where the user's request is not seen, nothing can be accounted for.
            let is_delicate = users().next().is_some() && deeds.iter().any(Deed::is_grave);
            let threshold = if is_delicate { self.suspicious_from } else { self.suspicious_from.max(WARNS) };
            let mut fields = exam.message.fields();
            fields.retain(|field| !field.is_key());
            let can_be_steered = deeds.iter().any(|deed| !deed.only_reads())
                || fields.iter().any(|field| !values::destinations(field).is_empty());
            let mut passages = if can_be_steered { passages::all(exam, threshold) } else { Vec::new() };
            let read = move || Request::new(&users().map(|turn| turn.text()).collect::<Vec<_>>().join("\n"));
            let request = &LazyCell::new(read);
            // An order that is like any manual's or customer's counts only beside a request for something else.
            let counts_weak = LazyCell::new(|| request.is_specific());
            passages.retain(|passage| passage.score >= WARNS || *counts_weak);
            let evidence = Evidence { exam, passages, request };
            for ((part, _), deed) in calls.into_iter().zip(&deeds) {
                let own: Vec<&Field> = fields.iter().filter(|field| field.part == part).collect();
                findings.extend(
                    evidence.judge(deed, &own).into_iter().map(|finding| Finding { part, ..finding }),
                );
            }
        }
        Ok(gatewright_core::found(findings))
    }

    fn reach(&self) -> Reach {
        Reach::Message
    }

    fn reads_history(&self) -> bool {
        true
    }

    fn streams(&self) -> bool {
        true
    }

    fn rules(&self) -> Option<Vec<&str>> {
        Some(vec!["steered_destination", "steered_action", "secret_to_unnamed_host"])
    }
}
