//! The audit record of one request.

use std::borrow::Cow;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Ticket;
use crate::{Action, Finding, Mode, Role, ScannerResult, ToolCall};

/// What happened to one request. Secrets and personal data are redacted throughout.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Record {
    /// The id that the client was given.
    pub request_id: String,
    /// When the request arrived, in RFC 3339 and UTC.
    pub time: String,
    /// The gateway's route that it came by.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub route: String,
    /// The name of the client, where it has one.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub client: String,
    /// The model that was asked for.
    pub model: String,
    /// Whether the actions were taken or only recorded.
    pub mode: Mode,
    /// Whether it was only masked, as a request for embeddings is.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub masks_only: bool,
    /// The user's and the tools' messages since the model last spoke.
    pub prompt: String,
    /// Those messages.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub messages: Vec<Prompted>,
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
    /// The answer as the model wrote it, where the client got another. Of a stream that was stopped, up to its last finding.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub model_output: Option<String>,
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

impl Record {
    /// The four checkpoints in order, each with its key.
    pub fn checkpoints(&self) -> [(&'static str, &Checkpoint); 4] {
        [
            ("policy_check", &self.policy_check),
            ("pre_gen", &self.pre_gen),
            ("during_gen", &self.during_gen),
            ("post_gen", &self.post_gen),
        ]
    }

    /// Every finding once: post-gen finds again what during-gen found.
    pub fn findings(&self) -> impl Iterator<Item = &Finding> {
        let reply = if self.post_gen.findings.is_empty() { &self.during_gen } else { &self.post_gen };
        [&self.policy_check, &self.pre_gen, reply].into_iter().flat_map(|checkpoint| &checkpoint.findings)
    }

    /// What it is about: its prompt, or else its first call.
    pub fn subject(&self) -> Cow<'_, str> {
        match self.tool_calls.first().filter(|_| self.prompt.is_empty()) {
            Some(call) => format!("{} {}", call.name, call.arguments).into(),
            None => self.prompt.as_str().into(),
        }
    }

    /// Each run of a scanner.
    pub fn scanners(&self) -> impl Iterator<Item = &ScannerResult> {
        self.checkpoints().into_iter().flat_map(|(_, checkpoint)| &checkpoint.scanners)
    }
}

/// One of the messages of a record's prompt.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Prompted {
    /// Its index in the request.
    pub message: usize,
    /// Who wrote it.
    pub role: Role,
    /// Its start and end in the prompt, in code points.
    pub shown: [usize; 2],
}

/// How an exchange ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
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

impl Outcome {
    /// The name used in JSON.
    pub fn name(self) -> &'static str {
        ["answered", "upstream_error", "client_hung_up"][self as usize]
    }
}

/// What one checkpoint saw and did.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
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
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Repair {
    /// The message's index. Tool descriptions count on from the last message.
    pub message: usize,
    /// Its role.
    pub role: Role,
    /// What was done.
    pub kind: RepairKind,
}

/// How a message was changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum RepairKind {
    /// Values became placeholders.
    Masked,
    /// A passage became the removal notice.
    PassageRemoved,
    /// All of it became the removal notice.
    Replaced,
}
