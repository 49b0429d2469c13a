//! What a request means for its reply: which values come back, and what shape must be kept.

use std::ops::Range;

use serde_json::Value;

use super::{hosts, repair::REMOVAL_NOTICE, request::Screened};
use crate::{
    Action, Finding, Firewall, Message, Part, Role, Severity, Verdict,
    edit::{Edit, Moves},
    firewall::{Case, Reading},
    text::looks_like_json,
};

impl Screened {
    pub fn is_json(&self, text: &str) -> bool {
        self.wants_json || looks_like_json(text)
    }

    /// A masked value that comes back in a call is expected there.
    pub fn judge_reply(&self, firewall: &Firewall, message: &Message) -> Verdict {
        let is_restored =
            |part: &Part, found: &str| matches!(part, Part::ToolCall(_)) && self.vault.holds(found);
        firewall.local(self.case(message), is_restored)
    }

    pub fn case<'a>(&'a self, reply: &'a Message) -> Case<'a> {
        Case { tools: &self.tools, ..Case::new(reply, &self.turns, Reading::Reply { flagged: self.flagged }) }
    }

    /// `range` of a reply's text, redacted and restored.
    pub fn render(&self, text: &str, range: Range<usize>, findings: &[Finding], moves: &mut Moves) -> String {
        let mut edits = Edit::redactions(findings, range.end);
        edits.extend(self.vault.restore_text(text, range.clone(), &self.turns));
        moves.apply(text, range, edits)
    }

    /// A call with its masked values restored. What makes it unfit to run goes into `faults`.
    pub fn restore_call(&self, part: Part, index: usize, faults: &mut Vec<Finding>) -> Part {
        if !matches!(part, Part::ToolCall(_)) {
            return part;
        }
        let call = Message { role: Role::Assistant, parts: vec![part] };
        let fields = call.fields();
        let mut named: Vec<&str> = fields.iter().flat_map(hosts::in_argument).collect();
        named.sort_unstable();
        named.dedup();
        let restored = call.rewritten(|field| {
            let restored = self.vault.restore_argument(&field.text, &named, &self.turns);
            let mut fault = |rule: &str, action: Action, reason: &str| {
                let finding = Finding::new(rule, "masking", Severity::High, 0..field.text.len(), reason);
                let (path, char_end) = (field.path.clone(), field.text.chars().count());
                faults.push(Finding {
                    scanner: "gate".into(),
                    action,
                    part: index,
                    path,
                    char_end,
                    ..finding
                });
            };
            if restored.has_unknown {
                fault(
                    "unknown_placeholder",
                    Action::Block,
                    "a tool call holds a mask that stands for nothing",
                );
            }
            if field.text.contains(REMOVAL_NOTICE) {
                fault("removal_notice", Action::Block, "a tool call holds the notice of a removed passage");
            }
            if restored.reaches_stranger {
                fault(
                    "unnamed_host",
                    Action::Review,
                    "a tool call takes a masked value to a host that the user did not name",
                );
            }
            restored.text
        });
        restored.as_ref().unwrap_or(&call).parts[0].clone()
    }
}

/// Whether `after` is JSON of the same shape as `before`, where that was JSON at all.
pub(super) fn keeps_shape(before: &str, after: &str) -> bool {
    let Ok(before) = serde_json::from_str(before) else { return true };
    serde_json::from_str(after).is_ok_and(|after| same_shape(&before, &after))
}

fn same_shape(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Array(a), Value::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same_shape(a, b))
        }
        (Value::Object(a), Value::Object(b)) => {
            a.len() == b.len() && a.values().zip(b.values()).all(|(a, b)| same_shape(a, b))
        }
        _ => std::mem::discriminant(a) == std::mem::discriminant(b),
    }
}
