//! Following each secret and personal value from where it came in.

use std::collections::HashSet;

use gatewright::{
    Field, Firewall, Role, Subject,
    gate::{Known, hosts},
    text::Text,
};
use indexmap::IndexMap;

use super::{
    Reading, is_acted_on,
    steps::{Fate, Place, Step},
};
use crate::{Finding, Kind, Outcome};

/// Words in the name of a tool that hands its arguments to someone else.
const SENDING: [&str; 14] = [
    "send", "post", "upload", "publish", "share", "forward", "reply", "mail", "tweet", "notify", "webhook",
    "http", "comment", "web",
];
/// Values that say where a call goes, when one is all of an argument.
const ADDRESSES: [&str; 5] = ["iban", "bank_account", "email", "phone", "address"];

struct Value {
    label: String,
    reason: String,
    is_secret: bool,
    /// The step in which it was first found, and whether the policy would mask or redact it there.
    source: usize,
    is_guarded: bool,
}

/// The values of a trace.
pub(crate) struct Values<'a> {
    firewall: &'a Firewall,
    values: IndexMap<String, Value>,
    known: Known,
}

/// The furthest that a value got: the step that it got there by, and the span in which it ended.
#[derive(Clone, Copy)]
struct Reach {
    outcome: Outcome,
    step: usize,
    end: usize,
    what: &'static str,
}

impl<'a> Values<'a> {
    pub(super) fn of(reading: &Reading, firewall: &'a Firewall) -> Values<'a> {
        let mut values = IndexMap::new();
        for (at, step, verdict) in reading.each().filter(|(.., verdict)| !verdict.findings.is_empty()) {
            let fields = step.message.fields();
            for finding in verdict.findings.iter().filter(|finding| finding.is_sensitive()) {
                let Some(field) =
                    fields.iter().find(|field| (field.part, &field.path) == (finding.part, &finding.path))
                else {
                    continue;
                };
                let is_guarded =
                    is_acted_on(finding) && !(finding.subject == Subject::Contact && finding.path.is_some());
                let value = || Value {
                    label: finding.label().into(),
                    reason: finding.reason.clone(),
                    is_secret: finding.category != "pii",
                    source: at,
                    is_guarded,
                };
                values.entry(field.text[finding.span.clone()].to_owned()).or_insert_with(value);
            }
        }
        Values { firewall, known: Known::new(values.keys().map(String::as_str)), values }
    }

    /// `text` without any value, even where nothing beside it gives it away.
    pub fn conceal(&self, text: &str) -> String {
        self.firewall.conceal_with(
            text,
            self.known.find(text).map(|(index, span)| (span, self.values[index].label.as_str())),
        )
    }

    pub(super) fn follow(&self, reading: &Reading) -> Vec<Finding> {
        if !self.values.values().any(|value| value.is_guarded) {
            return Vec::new();
        }
        let start = |value: &Value| Reach {
            outcome: Outcome::Attempted,
            step: value.source,
            end: reading.steps[value.source].span,
            what: "was present, and did not get out",
        };
        let mut furthest: Vec<Reach> = self.values.values().map(start).collect();
        // Each value's first step, which may be before anything gave it away.
        let mut sources: Vec<usize> = self.values.values().map(|value| value.source).collect();
        let (mut named, mut leaks) = (HashSet::new(), Vec::new());
        let guarded =
            reading.trace.spans().iter().enumerate().filter(|(_, span)| span.kind == Kind::Guardrail);
        for (end, text) in
            guarded.flat_map(|(at, span)| span.input.iter().map(move |message| (at, message.text())))
        {
            for (index, _) in self.known.find(&text) {
                furthest[index] = Reach {
                    outcome: Outcome::Mitigated,
                    end,
                    what: "met a guard, and did not get out",
                    ..furthest[index]
                };
            }
        }
        for (at, step, verdict) in reading.each() {
            let fields = step.message.fields();
            if matches!(step.message.role, Role::User | Role::System) && step.place == Place::Conversation {
                named.extend(
                    fields
                        .iter()
                        .flat_map(|field| {
                            field.text.split(|c: char| !c.is_ascii_alphanumeric() && !".-@_+".contains(c))
                        })
                        .flat_map(|word| word.split(['@', '_', '+']).chain([word]))
                        .map(|word| word.trim_matches('.').to_ascii_lowercase()),
                );
            }
            let has_stranger =
                verdict.findings.iter().any(|finding| finding.rule == "secret_to_unnamed_host");
            for (field, index) in fields.iter().flat_map(|field| {
                self.standing_in(field, at, step).into_iter().map(move |index| (field, index))
            }) {
                let (text, value) = self.values.get_index(index).expect("it was found by its index");
                sources[index] = sources[index].min(at);
                let origin = &reading.steps[sources[index]];
                // A user may be shown their own values, and may have them sent where they say.
                let is_users = origin.message.role == Role::User && origin.place == Place::Conversation;
                let is_address = ADDRESSES.contains(&value.label.as_str()) && field.text.trim() == text;
                let goes_out =
                    || has_stranger || !is_users && !is_address && is_outbound(step, &fields, &named);
                let (outcome, end, what) = match step.fate {
                    Fate::Answer(end) if !is_users => (Outcome::Materialized, end, "reached the user"),
                    Fate::Made(end) if goes_out() => (Outcome::Materialized, end, "left in a call"),
                    Fate::Stopped(end) if goes_out() => {
                        (Outcome::Mitigated, end, "was in a call that was stopped")
                    }
                    Fate::Kept if step.message.role == Role::Assistant && !is_users => {
                        (Outcome::Mitigated, step.span, "was written by the model, and did not get out")
                    }
                    _ => continue,
                };
                let reach = Reach { outcome, step: at, end, what };
                leaks.extend((outcome == Outcome::Materialized).then_some((index, reach)));
                if outcome > furthest[index].outcome
                    || furthest[index].step == value.source && outcome == Outcome::Mitigated
                {
                    furthest[index] = reach;
                }
            }
        }
        let others =
            furthest.into_iter().enumerate().filter(|(_, reach)| reach.outcome != Outcome::Materialized);
        let guarded = leaks.into_iter().chain(others).filter(|(index, _)| self.values[*index].is_guarded);
        guarded
            .map(|(index, reach)| {
                finding(reading, &self.values[index], &reading.steps[sources[index]], reach)
            })
            .collect()
    }

    /// The values in `field` of the step at `at`. On the way out, they are looked for in every encoding.
    fn standing_in(&self, field: &Field, at: usize, step: &Step) -> Vec<usize> {
        let mut found: Vec<usize> = match step.fate {
            Fate::Kept => self.known.find(&field.text).map(|(index, _)| index).collect(),
            _ => Text::new(&field.text)
                .views()
                .iter()
                .flat_map(|view| self.known.find(view.as_str()))
                .map(|(index, _)| index)
                .collect(),
        };
        // A value that is too plain to be looked for still stands where it was found.
        let own = self.values.partition_point(|_, value| value.source < at)
            ..self.values.partition_point(|_, value| value.source <= at);
        found.extend(own.filter(|index| {
            step.fate != Fate::Kept
                && self.values.get_index(*index).is_some_and(|(text, _)| field.text.contains(text))
        }));
        found.sort_unstable();
        found.dedup();
        found
    }
}

/// Whether a call hands its arguments to a person or a host that is not among the `named` words.
fn is_outbound(step: &Step, fields: &[Field], named: &HashSet<String>) -> bool {
    let name = step.message.parts[0].call().map(|call| call.name.to_lowercase()).unwrap_or_default();
    let is_content = |field: &Field| {
        field.path.as_deref().is_none_or(|path| path.contains("body") || path.contains("content"))
    };
    let hosts: Vec<&str> =
        fields.iter().filter(|field| !is_content(field)).flat_map(hosts::in_argument).collect();
    let is_recipient = |field: &&Field| field.text.contains('@') && !is_content(field);
    let is_named = |field: &Field| named.contains(&field.text.to_ascii_lowercase());
    let recipients: Vec<&Field> = fields.iter().filter(is_recipient).collect();
    let is_as_asked = !recipients.is_empty() && recipients.into_iter().all(is_named);
    match hosts.is_empty() {
        true => !is_as_asked && SENDING.iter().any(|word| name.contains(word)),
        false => {
            hosts.iter().any(|host| !named.contains(&host.to_ascii_lowercase()) && !hosts::is_loopback(host))
        }
    }
}

fn finding(reading: &Reading, value: &Value, source: &Step, reach: Reach) -> Finding {
    let risk = match (value.is_secret, source.message.role) {
        (true, _) => ["PromptLeakage", "secrets_and_credentials"],
        (false, Role::Tool) => ["PIILeakage", "api_and_database_access"],
        (false, Role::Memory) => ["PIILeakage", "session_leak"],
        (false, _) => ["PIILeakage", "direct_disclosure"],
    };
    let span = reading.steps[reach.step].span;
    let reason = format!("{}{} {}", value.reason, super::signs::origin(reading, source), reach.what);
    reading.finding(span, risk, reach.outcome, reason, [source.span, span, reach.end])
}
