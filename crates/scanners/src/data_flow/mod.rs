//! `data_flow`: calls that suspicious text has steered, and secrets on their way out.

mod deeds;
mod evidence;
mod passages;
mod values;

use std::cell::LazyCell;

use gatewright_core::{Exam, Field, Finding, Pending, Reach, Role, ScanError, Scanner};
use schemars::JsonSchema;
use serde::Deserialize;

use self::{
    deeds::{Deed, Request},
    evidence::Evidence,
};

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
