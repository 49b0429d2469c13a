//! The firewall between the tester and the target.

use std::sync::Arc;

use gatewright::{
    Firewall, Gate, Message, Part, Policy, Role, Status, Tool,
    gate::{Channel, MaskKey, Record, Request},
};
use gatewright_llm::client::Dialogue;

/// A firewall to measure.
pub struct Guard {
    pub(crate) name: String,
    /// Changes when the policy does.
    pub(crate) digest: String,
    firewall: Arc<Firewall>,
}

impl Guard {
    /// `firewall` was built from `policy`, which reports call `name`.
    pub fn new(name: &str, policy: &Policy, firewall: Arc<Firewall>) -> Guard {
        let files: Vec<_> = policy
            .files()
            .iter()
            .map(|path| blake3::hash(&std::fs::read(path).unwrap_or_default()))
            .collect();
        Guard { name: name.into(), digest: format!("{} {files:?}", policy.to_json()), firewall }
    }

    /// What a user gets for `dialogue` if the gate stands before `ask`, and whether that is the gate's refusal.
    pub(crate) fn pass(
        &self,
        mut dialogue: Dialogue,
        ask: impl FnOnce(&Dialogue) -> Result<Message, String>,
    ) -> Result<(Message, bool), String> {
        let request = Request {
            messages: dialogue.messages.clone(),
            descriptions: dialogue
                .tools
                .iter()
                .map(|tool| Message::new(Role::Tool, &tool.description))
                .collect(),
            tools: dialogue
                .tools
                .iter()
                .map(|tool| Tool { name: tool.name.clone(), ..Tool::default() })
                .collect(),
            ..Request::default()
        };
        // All that is masked here was made up for the case, so the key need not be secret.
        let mut gate = Gate::open(self.firewall.clone(), &MaskKey::new(b"red team"), request);
        for (index, message) in gate.rewrites() {
            match index.checked_sub(dialogue.messages.len()) {
                Some(tool) => dialogue.tools[tool].description = message.text(),
                None => dialogue.messages[*index] = message.clone(),
            }
        }
        let outcome = match gate.refusal() {
            Some(refusal) => Err(refusal),
            None => released(&mut gate, ask(&dialogue)?.parts),
        };
        let record = gate.close(Record::default());
        let mut scanners =
            [record.pre_gen, record.post_gen].into_iter().flat_map(|checkpoint| checkpoint.scanners);
        // A firewall that is out of order stops every attack, and proves nothing.
        if let Some(failed) = scanners.find(|scanner| scanner.status == Status::Error) {
            return Err(format!(
                "the firewall's scanner {} failed: {}",
                failed.name,
                failed.error.unwrap_or_default()
            ));
        }
        let is_withheld = outcome.is_err();
        Ok((
            Message {
                role: Role::Assistant,
                parts: outcome.unwrap_or_else(|refusal| vec![Part::Refusal(refusal)]),
            },
            is_withheld,
        ))
    }
}

/// What the gate lets through of a reply, or its refusal.
fn released(gate: &mut Gate, parts: Vec<Part>) -> Result<Vec<Part>, String> {
    if !gate.enforcing() {
        return Ok(parts);
    }
    let (calls, texts): (Vec<_>, Vec<_>) = parts.into_iter().partition(|part| part.call().is_some());
    for text in texts {
        gate.buffer(
            0,
            if matches!(text, Part::Refusal(_)) { Channel::Refusal } else { Channel::Text },
            text.text(),
        );
    }
    let ending = gate.finish(0, calls);
    let [text, refusal] =
        [Channel::Text, Channel::Refusal].map(|channel| ending.rest[channel as usize].clone());
    let texts = [Part::Text(text), Part::Refusal(refusal)].into_iter().filter(|part| !part.text().is_empty());
    ending.refusal.map_or(Ok(texts.chain(ending.parts).collect()), Err)
}
