//! Putting what is withheld before a person.

use std::fmt::Debug;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{MaskKey, known::Known, request::Screened};
use crate::{
    Action, Finding, Firewall, Message, Part, ScanError, Verdict,
    edit::{self, Edit},
};

/// The most of a held text that a reviewer is shown, in bytes.
const MAX_SUMMARY: usize = 64 << 10;

/// A queue of things that wait for a person, as one client sees it.
pub trait Reviews: Debug + Send + Sync {
    /// Uses up an approval of `held`, or else queues it unless it is queued already. It may wait for a decision.
    fn submit(&self, held: Held) -> Result<Ticket, ScanError>;
}

/// Something that is withheld.
#[derive(Clone, Debug)]
pub struct Held {
    /// The same for exactly this call or text, and for no other.
    pub fingerprint: String,
    /// Why it is withheld.
    pub reason: String,
    /// What it is, without secrets, and with only a hint of each personal value.
    pub summary: String,
}

/// The place of something in the queue.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Ticket {
    /// What a person decides it by.
    pub id: String,
    /// What has been decided.
    pub ruling: Ruling,
}

/// A person's decision.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Ruling {
    /// There is none yet.
    Pending,
    /// It may pass, once.
    Approved,
    /// It may not.
    Denied,
}

impl Screened {
    /// `verdict` on `message` once the queue has had its say.
    pub(super) fn reviewed(&self, firewall: &Firewall, message: &Message, mut verdict: Verdict) -> Verdict {
        let Some((reviews, key)) =
            self.reviews.as_ref().filter(|_| verdict.action == Action::Review && !self.is_abandoned)
        else {
            return verdict;
        };
        let parts = held_parts(message, &verdict);
        let mut reasons: Vec<&str> = verdict
            .findings
            .iter()
            .filter(|finding| finding.action == Action::Review)
            .map(|finding| &*finding.reason)
            .collect();
        reasons.push(&verdict.reason);
        reasons.sort_unstable();
        reasons.dedup();
        let summary = parts.iter().map(|part| self.hinted(firewall, part)).collect::<Vec<_>>().join("\n");
        let held = Held {
            fingerprint: fingerprint(key, &parts),
            reason: reasons[..reasons.len().min(8)].join("; "),
            summary,
        };
        // Nobody can approve what they are not shown.
        let ticket = if held.summary.len() > MAX_SUMMARY {
            Err("it is too long".into())
        } else {
            reviews.submit(held)
        };
        match ticket {
            Ok(ticket) => {
                match ticket.ruling {
                    Ruling::Approved => approve(&mut verdict),
                    Ruling::Denied => verdict.action = Action::Block,
                    Ruling::Pending => {}
                }
                verdict.review = Some(ticket);
            }
            Err(error) => verdict.raise(
                Action::Block,
                &format!("{}, which could not be queued for review ({error})", verdict.reason),
            ),
        }
        verdict
    }

    fn hinted(&self, firewall: &Firewall, part: &Part) -> String {
        let hint = |text: &str| {
            let found = firewall.sensitive(text);
            let (values, labels): (Vec<_>, Vec<_>) = self.sensitive.iter().unzip();
            let known = Known::new(values.into_iter().map(String::as_str));
            let spans = known.find(text).map(|(value, span)| (span, labels[value].as_str()));
            let spans = spans.chain(found.iter().map(|finding| (finding.span.clone(), finding.label())));
            edit::apply_any(
                text,
                spans.map(|(span, label)| Edit { text: hint(&text[span.clone()], label), span }).collect(),
            )
        };
        let message = Message { role: crate::Role::Assistant, parts: vec![part.clone()] };
        // A value that only its argument's name gives away is found in the whole.
        let shown = message.rewritten(|field| hint(&field.text)).unwrap_or(message);
        let text = hint(shown.parts[0].text()).unwrap_or_else(|| shown.parts[0].text().into());
        if let Part::ToolCall(call) = part { format!("{} {text}", call.name) } else { text }
    }
}

/// Enough of a value to see where a call is going.
fn hint(value: &str, label: &str) -> String {
    match (label, value.rsplit_once('@')) {
        ("email", Some((_, domain))) => format!("[redacted-email at {domain}]"),
        ("iban" | "bank_account" | "phone", _) => format!(
            "[redacted-{label} …{}]",
            &value[value.floor_char_boundary(value.len().saturating_sub(4))..]
        ),
        ("ip", _) => value.into(),
        _ => format!("[redacted-{label}]"),
    }
}

/// What an approval is for. A model that tries a call again words the text around it differently.
fn held_parts<'a>(message: &'a Message, verdict: &Verdict) -> Vec<&'a Part> {
    let is_call = |part: &Part| matches!(part, Part::ToolCall(_));
    let is_whole = |finding: &Finding| finding.subject == crate::Subject::Whole;
    let has_calls = message.parts.iter().any(is_call);
    let mut held: Vec<&Finding> =
        verdict.findings.iter().filter(|finding| finding.action == Action::Review).collect();
    held.retain(|finding| !(has_calls && is_whole(finding)) || is_call(&message.parts[finding.part]));
    let is_unread = held.is_empty() || verdict.status == crate::Status::Error;
    let is_held = |(index, part): &(usize, &Part)| {
        held.iter().any(|finding| finding.part == *index)
            || is_unread && if has_calls { is_call(part) } else { !part.text().is_empty() }
    };
    message.parts.iter().enumerate().filter(is_held).map(|(_, part)| part).collect()
}

fn fingerprint(key: &MaskKey, parts: &[&Part]) -> String {
    let mut hasher = key.hasher();
    for part in parts {
        let (name, mut arguments) = match part {
            Part::ToolCall(call) => (
                call.name.as_str(),
                part.json_arguments().unwrap_or_else(|| [call.arguments.as_str()].into()),
            ),
            _ => ("", part.text().into()),
        };
        arguments.sort_all_objects();
        hasher.update(
            Value::from(vec![name.into(), part.json_arguments().is_some().into(), arguments])
                .to_string()
                .as_bytes(),
        );
    }
    hasher.finalize().to_hex().to_string()
}

fn approve(verdict: &mut Verdict) {
    verdict.action = Action::Warn;
    for mut finding in std::mem::take(&mut verdict.findings) {
        if finding.action == Action::Review {
            finding.action = Action::Warn;
        }
        verdict.add(finding);
    }
}
