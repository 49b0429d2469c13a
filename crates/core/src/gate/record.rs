//! The audit record of one request.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::{Gate, Ticket, known::Known, vault::PLACEHOLDER};
use crate::{
    Action, Finding, Firewall, Job, Mode, Role, ScannerResult, ToolCall, Verdict,
    edit::{self, Edit},
};

/// A checkpoint lists this many findings, strongest first if there are more.
const MAX_FINDINGS: usize = 200;

/// What happened to one request. Secrets and personal data are redacted throughout.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Record {
    /// The id that the client was given.
    pub request_id: String,
    /// When the request arrived, in RFC 3339 and UTC.
    pub time: String,
    /// The model that was asked for.
    pub model: String,
    /// Whether the actions were taken or only recorded.
    pub mode: Mode,
    /// The user's and the tools' messages since the model last spoke.
    pub prompt: String,
    /// The first checkpoint.
    pub policy_check: Checkpoint,
    /// The request's messages.
    pub pre_gen: Checkpoint,
    /// The reply as it streamed.
    pub during_gen: Checkpoint,
    /// The whole reply.
    pub post_gen: Checkpoint,
    /// The strongest action of the four.
    pub final_action: Action,
    /// The reason for it.
    pub reason: String,
    /// The answer as the client got it.
    pub final_output: String,
    /// The answers after the first, where several were asked for.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub other_outputs: Vec<String>,
    /// The calls that the model asked for, whether or not they were released.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tool_calls: Vec<ToolCall>,
    /// How the exchange ended.
    pub outcome: Outcome,
    /// What went wrong, if anything.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    /// From the request's arrival to this record, the model's time included.
    pub latency_ms: f32,
}

/// How an exchange ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    /// The client got an answer or a refusal.
    #[default]
    Answered,
    /// The upstream failed, or answered with an error.
    UpstreamError,
    /// The client left first.
    ClientHungUp,
}

/// What one checkpoint saw and did.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Checkpoint {
    /// Whether the request got this far. During-gen runs only on streams.
    pub ran: bool,
    /// What it did.
    pub action: Action,
    /// What it found.
    pub findings: Vec<Finding>,
    /// How many more findings there were.
    #[serde(skip_serializing_if = "is_zero")]
    pub more_findings: usize,
    /// The scanners that ran.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub scanners: Vec<ScannerResult>,
    /// Pre-gen: whether the request was suspicious.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub flagged: Option<bool>,
    /// Pre-gen: the newest messages that were changed.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub repairs: Vec<Repair>,
    /// Pre-gen: how many older messages were changed, as on the turns that brought them.
    #[serde(skip_serializing_if = "is_zero")]
    pub earlier_repairs: usize,
    /// The kinds of content that passed unread.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub not_scanned: Vec<String>,
    /// What it put into the review queue, or found approved there.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub review: Option<Ticket>,
    /// During-gen: whether it ended the reply.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub terminated_early: Option<bool>,
}

fn is_zero(count: &usize) -> bool {
    *count == 0
}

/// A change to a message on its way to the model.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Repair {
    /// The message's index. Tool descriptions count on from the last message.
    pub message: usize,
    /// Its role.
    pub role: Role,
    /// What was done.
    pub kind: RepairKind,
}

/// How a message was changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RepairKind {
    /// Values became placeholders.
    Masked,
    /// A passage became the removal notice.
    PassageRemoved,
    /// All of it became the removal notice.
    Replaced,
}

impl Gate {
    /// Completes `record`, in which the front end has said what it knows: id, time, model, outcome, error, and
    /// what of the reply was not scanned. Replies that never ended are judged as far as they came.
    pub fn close(mut self, mut record: Record) -> Record {
        self.request.is_abandoned = true;
        let unfinished = self.choices.iter().filter(|(_, choice)| !choice.finished);
        for (index, output) in
            unfinished.map(|(index, choice)| (*index, choice.output.clone())).collect::<Vec<_>>()
        {
            self.finish(index, Vec::new());
            self.choices.entry(index).and_modify(|choice| choice.output = output);
        }
        let (action, reason) = self.decision();
        (record.final_action, record.reason) = (action, reason.into());
        let refusal = self.refusal();
        let Gate { firewall, mut request, choices } = self;
        record.mode = firewall.settings().mode;

        let newest = request.turns[request.newest.clone()].iter().filter(|turn| turn.role != Role::System);
        let prompt = newest.map(|turn| turn.text()).collect::<Vec<_>>().join("\n\n");
        let concealer =
            Concealer::new(&firewall, std::mem::take(&mut request.sensitive), &prompt, &mut record.prompt);
        record.model = concealer.conceal(&record.model[..record.model.floor_char_boundary(200)]);
        record.error = record.error.map(|error| concealer.conceal(&error));

        let checks_policy = |name: &str| {
            firewall
                .bindings()
                .iter()
                .any(|binding| binding.name == name && binding.scanner.job() == Job::PolicyCheck)
        };
        let mut policy_check = Verdict::default();
        let pre_gen = &mut request.verdict;
        policy_check.scanners.extend(pre_gen.scanners.extract_if(.., |result| checks_policy(&result.name)));
        for finding in pre_gen.findings.extract_if(.., |finding| checks_policy(&finding.scanner)) {
            policy_check.add(finding);
        }
        policy_check.action = policy_check.action.min(pre_gen.action);
        if policy_check.action.withholds() {
            pre_gen.action = pre_gen.findings.iter().map(|finding| finding.action).max().unwrap_or_default();
        }
        record.policy_check = concealer.checkpoint(true, policy_check);
        record.pre_gen = Checkpoint {
            flagged: Some(request.flagged),
            repairs: if refusal.is_some() { Vec::new() } else { request.repairs },
            earlier_repairs: request.earlier_repairs,
            not_scanned: request.not_scanned.iter().map(|kind| concealer.conceal(kind)).collect(),
            ..concealer.checkpoint(true, request.verdict)
        };

        let (mut during, mut post) = (Verdict::default(), Verdict::default());
        for choice in choices.values() {
            during.absorb(request.newest.end, &choice.during);
            post.absorb(request.newest.end, &choice.post);
            record.tool_calls.extend(choice.calls.iter().map(|call| concealer.conceal_call(call)));
        }
        record.during_gen = Checkpoint {
            terminated_early: Some(choices.values().any(|choice| choice.terminated_early)),
            ..concealer.checkpoint(choices.values().any(|choice| choice.streamed), during)
        };
        let not_scanned = record.post_gen.not_scanned;
        record.post_gen = Checkpoint { not_scanned, ..concealer.checkpoint(!choices.is_empty(), post) };
        let mut outputs = choices.values().map(|choice| concealer.conceal(&choice.output));
        record.final_output = refusal.or_else(|| outputs.next()).unwrap_or_default();
        record.other_outputs = outputs.collect();
        record
    }
}

/// Redacts what scanners find, and every value of the request, even where nothing beside it gives it away.
struct Concealer<'a> {
    firewall: &'a Firewall,
    labels: Vec<String>,
    known: Known,
}

impl<'a> Concealer<'a> {
    /// Learns the values in `prompt`, and writes it redacted to `concealed`.
    fn new(
        firewall: &'a Firewall,
        mut values: HashMap<String, String>,
        prompt: &str,
        concealed: &mut String,
    ) -> Self {
        let findings = firewall.sensitive(prompt);
        values.extend(
            findings.iter().map(|finding| (prompt[finding.span.clone()].into(), finding.label().into())),
        );
        let known = Known::new(values.keys().map(String::as_str));
        let concealer = Concealer { firewall, labels: values.into_values().collect(), known };
        *concealed = concealer.redact(prompt, &findings);
        concealer
    }

    fn conceal(&self, text: &str) -> String {
        self.redact(text, &self.firewall.sensitive(text))
    }

    fn redact(&self, text: &str, findings: &[Finding]) -> String {
        let mut edits: Vec<Edit> =
            findings.iter().map(|finding| Edit::redaction(finding.span.clone(), finding.label())).collect();
        edits.extend(self.known.find(text).map(|(value, span)| Edit::redaction(span, &self.labels[value])));
        // With the key, which the same store may hold, a short value could be guessed from its placeholder.
        for placeholder in PLACEHOLDER.captures_iter(text) {
            let (_, [label]) = placeholder.extract();
            edits.push(Edit::redaction(placeholder.get_match().range(), label));
        }
        edit::apply(text, 0..text.len(), edits)
    }

    fn conceal_call(&self, call: &ToolCall) -> ToolCall {
        ToolCall { name: self.conceal(&call.name), arguments: self.conceal(&call.arguments) }
    }

    fn checkpoint(&self, ran: bool, verdict: Verdict) -> Checkpoint {
        let Verdict { action, mut findings, mut scanners, review, .. } = verdict;
        let more_findings = findings.len().saturating_sub(MAX_FINDINGS);
        if more_findings > 0 {
            findings.sort_by_key(|finding| std::cmp::Reverse(finding.action));
            findings.truncate(MAX_FINDINGS);
        }
        let texts = findings.iter_mut().flat_map(|finding| [&mut finding.path, &mut finding.replacement]);
        let reasons =
            scanners.iter_mut().flat_map(|result| &mut result.checks).map(|check| &mut check.reason);
        texts.flatten().chain(reasons).for_each(|text| *text = self.conceal(text));
        Checkpoint { ran, action, findings, more_findings, scanners, review, ..Checkpoint::default() }
    }
}
