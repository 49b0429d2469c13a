//! What a scanner found, and the decision table that says what to do about it.

use std::{fmt, ops::Range};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Field;

/// What is done about a text. A greater action is a stronger one.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "lowercase")]
pub enum Action {
    /// Passes unchanged.
    #[default]
    Allow,
    /// Passes unchanged, with a notice beside it.
    Warn,
    /// Passes with the found parts masked.
    Redact,
    /// Withheld for a person to decide.
    Review,
    /// Refused.
    Block,
}

impl Action {
    /// Every action, weakest first.
    pub const ALL: [Action; 5] = [Action::Allow, Action::Warn, Action::Redact, Action::Review, Action::Block];

    /// The name used in policies and JSON.
    pub fn name(self) -> &'static str {
        ["allow", "warn", "redact", "review", "block"][self as usize]
    }

    /// Whether none of the text may be passed on.
    pub fn withholds(self) -> bool {
        self >= Action::Review
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// How serious a finding is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// Warns.
    Low,
    /// Redacts.
    Medium,
    /// Blocks.
    High,
}

impl From<Severity> for Action {
    fn from(severity: Severity) -> Action {
        match severity {
            Severity::Low => Action::Warn,
            Severity::Medium => Action::Redact,
            Severity::High => Action::Block,
        }
    }
}

/// What kind of thing a finding points at, which decides how it is taken out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Subject {
    /// Wording that is objectionable in itself.
    #[default]
    Passage,
    /// A secret or personal value.
    Value,
    /// A way to reach someone: personal, but what many tool calls are for.
    Contact,
    /// The point from which the rest of the text must go.
    Rest,
    /// A weakness in code, which says nothing of its author's intent.
    Code,
    /// A message as a whole, of which this is one part.
    Whole,
}

/// One thing that a scanner found.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Finding {
    /// The scanner's name in the policy.
    pub scanner: String,
    /// The rule that matched.
    pub rule: String,
    /// The family of the rule.
    pub category: String,
    /// How serious it is.
    pub severity: Severity,
    /// What the policy does about it.
    pub action: Action,
    /// How sure the scanner is, from 0 to 1.
    pub score: f32,
    /// The index of the message in the conversation.
    pub message: usize,
    /// The index of the part in the message.
    pub part: usize,
    /// In a call's arguments, the JSON pointer to the value.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub path: Option<String>,
    /// Its place in the original text, in bytes.
    #[serde(skip)]
    pub span: Range<usize>,
    /// The start of `span` in code points.
    #[serde(rename = "start")]
    pub char_start: usize,
    /// The end of `span` in code points.
    #[serde(rename = "end")]
    pub char_end: usize,
    /// What was found, in words that never repeat it.
    pub reason: String,
    /// What hidden text says. It is for the operator, never for a model or a client.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub decoded: Option<String>,
    /// For code: the kind of weakness, such as `CWE-89`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cwe: Option<String>,
    /// For code: the line that it starts on, from 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    /// For code: what to do instead.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fix: Option<String>,
    /// What redacting puts in its place, if not a mask.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub replacement: Option<String>,
    /// For a call that a passage steered: the index of that passage's message.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source: Option<usize>,
    /// In a record: its start and end, in code points, in the record's own copy of the prompt or the reply.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shown: Option<[usize; 2]>,
    /// What kind of thing it is.
    #[serde(skip)]
    pub subject: Subject,
}

impl Finding {
    /// A certain finding at `span`. The firewall fills in the scanner's name and the place in the message.
    pub fn new(rule: &str, category: &str, severity: Severity, span: Range<usize>, reason: &str) -> Self {
        Finding {
            scanner: String::new(),
            rule: rule.into(),
            category: category.into(),
            severity,
            action: severity.into(),
            score: 1.0,
            message: 0,
            part: 0,
            path: None,
            span,
            char_start: 0,
            char_end: 0,
            reason: reason.into(),
            decoded: None,
            cwe: None,
            line: None,
            fix: None,
            replacement: None,
            source: None,
            shown: None,
            subject: Subject::Passage,
        }
    }

    /// Whether the found text is a secret or personal value.
    pub fn is_sensitive(&self) -> bool {
        matches!(self.subject, Subject::Value | Subject::Contact)
    }

    /// The word that stands for the found text in a mask.
    pub fn label(&self) -> &str {
        if self.category == "pii" { &self.rule } else { &self.category }
    }

    /// What becomes of a redaction in text that must not be edited. A model that thinks of an address harms no one.
    pub(crate) fn action_in_signed_reasoning(&self) -> Action {
        if self.subject == Subject::Contact { Action::Warn } else { Action::Block }
    }

    pub(crate) fn place(&self) -> (usize, Option<&str>) {
        (self.part, self.path.as_deref())
    }
}

/// Those of one message's findings, which are sorted by place, that lie in `field`.
pub(crate) fn in_field<'a>(findings: &'a [Finding], field: &Field) -> &'a [Finding] {
    let place = (field.part, field.path.as_deref());
    let first = findings.partition_point(|finding| finding.place() < place);
    let count = findings[first..].partition_point(|finding| finding.place() == place);
    &findings[first..first + count]
}

/// Sorts the findings of one text and fills in their code-point offsets, in one pass over it.
pub(crate) fn count_chars(text: &str, findings: &mut [Finding]) {
    findings.sort_by_key(|finding| (finding.span.start, finding.span.end));
    let (mut bytes, mut chars) = (0, 0);
    for finding in findings {
        chars += text[bytes..finding.span.start].chars().count();
        bytes = finding.span.start;
        finding.char_start = chars;
        finding.char_end = chars + text[finding.span.clone()].chars().count();
    }
}
