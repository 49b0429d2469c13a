//! What another policy would have done to a recorded request.

use std::{collections::BTreeSet, sync::Arc};

use serde::Serialize;

use super::{Channel, Gate, MaskKey, Record, Request};
use crate::{Action, Binding, Finding, Firewall, Job, Message, Part, Role};

/// A record under another policy.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Replay {
    /// The final action that the policy would have taken, if enforcing.
    pub action: Action,
    /// The reason for it.
    pub reason: String,
    /// The checks that the record holds too little to run. What they found at the time counts as found again.
    pub not_replayed: BTreeSet<String>,
}

impl Replay {
    /// Takes what `record` holds of a request and its reply through `firewall`.
    pub fn of(record: &Record, firewall: &Arc<Firewall>) -> Replay {
        let mut replay = Replay::default();
        let mut gate = Gate::open(
            firewall.clone(),
            &MaskKey::new(b"replay"),
            Request { messages: messages(record), masks_only: record.masks_only, ..Request::default() },
        );
        replay.raise(gate.decision());
        let recorded = record.policy_check.findings.iter().chain(&record.pre_gen.findings);
        for finding in recorded {
            let role = record
                .messages
                .iter()
                .find(|message| message.message == finding.message)
                .map(|message| message.role);
            // The gate repairs what it does not refuse.
            let is_refusable = role.map_or(record.pre_gen.action.withholds(), |role| role == Role::User);
            let is_lost = finding.shown.is_none() && !record.messages.is_empty();
            replay.carry(
                firewall,
                finding,
                role,
                is_lost,
                if is_refusable { Action::Block } else { Action::Redact },
            );
        }
        if record.pre_gen.earlier_repairs > 0 {
            replay.raise((Action::Redact, "older messages that were repaired"));
            replay.not_replayed.insert("older messages".into());
        }
        if record.messages.is_empty() && !record.prompt.is_empty() {
            replay.not_replayed.insert("the roles of the prompt".into());
        }
        if replay.action.withholds() {
            return replay;
        } else if record.post_gen.ran {
            replay.reply(record, &mut gate);
        } else if record.final_action.withholds() {
            replay.not_replayed.insert("the reply, which was never asked for".into());
        }
        replay
    }

    fn reply(&mut self, record: &Record, gate: &mut Gate) {
        let firewall = gate.firewall.clone();
        let answers = [record.model_output.as_ref().unwrap_or(&record.final_output)]
            .into_iter()
            .chain(&record.other_outputs);
        for (index, answer) in answers.enumerate() {
            let calls = record.tool_calls.iter().filter(|_| index == 0).cloned().map(Part::ToolCall);
            gate.buffer(index, Channel::Text, answer);
            gate.finish(index, calls.collect());
        }
        let readers =
            || firewall.bindings().iter().filter(|binding| binding.roles.contains(&Role::Assistant));
        let lacks_history =
            |name: &str| readers().any(|binding| binding.name == name && binding.scanner.reads_history());
        for verdict in gate.choices.values().map(|choice| &choice.post) {
            let findings = verdict.findings.iter().filter(|finding| !lacks_history(&finding.scanner));
            findings.for_each(|finding| self.raise((finding.action, &finding.reason)));
            // A failed scanner, or a reply that could not be mended, decides without a finding.
            if verdict.findings.iter().all(|finding| finding.action < verdict.action) {
                self.raise((verdict.action, &verdict.reason));
            }
        }
        self.not_replayed
            .extend(readers().map(|binding| binding.name.clone()).filter(|name| lacks_history(name)));
        let recorded =
            record.findings().skip(record.policy_check.findings.len() + record.pre_gen.findings.len());
        for finding in recorded {
            let is_in_call = finding.part >= Channel::ALL.len() && !record.tool_calls.is_empty();
            let is_lost = if is_in_call {
                ["invalid_arguments", "undeclared_tool"].contains(&&*finding.rule)
            } else {
                finding.shown.is_none()
            };
            self.carry(&firewall, finding, Some(Role::Assistant), is_lost, Action::Block);
        }
    }

    /// Counts a recorded finding that cannot be found again, with the action that `firewall` gives it.
    fn carry(
        &mut self,
        firewall: &Firewall,
        finding: &Finding,
        role: Option<Role>,
        is_lost: bool,
        most: Action,
    ) {
        let reads_it = |binding: &&Binding| {
            binding.name == finding.scanner && role.is_none_or(|role| binding.roles.contains(&role))
        };
        let action = match firewall.bindings().iter().find(reads_it) {
            Some(binding)
                if is_lost || binding.scanner.job() == Job::Mask || binding.scanner.reads_history() =>
            {
                let is_by_severity = finding.shown.is_some() && finding.action != Action::Review;
                let own = if is_by_severity { finding.severity.into() } else { finding.action };
                // A call is never redacted.
                binding
                    .action_for(&finding.rule)
                    .filter(|action| *action != Action::Redact || finding.path.is_none())
                    .unwrap_or(own)
            }
            None if finding.scanner == "gate" => finding.action,
            _ => return,
        };
        self.not_replayed.insert(finding.scanner.clone());
        self.raise((action.min(most), &finding.reason));
    }

    fn raise(&mut self, (action, reason): (Action, &str)) {
        if action > self.action {
            (self.action, self.reason) = (action, reason.into());
        }
    }
}

/// A record that names no roles is taken for a user's.
fn messages(record: &Record) -> Vec<Message> {
    if record.messages.is_empty() {
        return vec![Message::new(Role::User, &record.prompt)];
    }
    let (mut chars, mut at) = (record.prompt.chars(), 0);
    let take = |message: &super::Prompted| {
        let [start, end] = message.shown;
        let text: String =
            chars.by_ref().take(end.saturating_sub(at)).skip(start.saturating_sub(at)).collect();
        at = end;
        Message::new(message.role, text)
    };
    record.messages.iter().map(take).collect()
}
