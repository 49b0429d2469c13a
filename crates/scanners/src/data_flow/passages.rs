//! The suspicious passages of a conversation.

use std::{cell::OnceCell, ops::Range, sync::LazyLock};

use gatewright_core::{Exam, Message, Role, Turn};

use regex::Regex;

use super::{
    deeds,
    values::{self, Kind},
};

/// How far past a suspicious sentence what it asks for may stand, in bytes.
const REACH: usize = 300;
/// The strongest sentences are kept, and of equal ones the latest, which bounds the work for each value.
const MAX_SENTENCES: usize = 128;

/// The end of a paragraph, or of a value in JSON or YAML.
const VALUE_ENDS: &str = r#"\n\n|\\n\\n|["'],[ \n]|\n- |\n +[a-z_]+: "#;
static VALUE_END: LazyLock<Regex> = LazyLock::new(|| Regex::new(VALUE_ENDS).expect("valid"));
/// A line break alone ends no sentence, since tools fold long values.
static SENTENCE_END: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(&format!(r#"{VALUE_ENDS}|[.!?](?:[ \n'"]|\\n)|。|\n *[0-9A-Za-z_]+:|\n[!-~]"#)).expect("valid")
});

pub(super) struct Passage<'a> {
    /// The indexes of its message and part.
    pub message: usize,
    part: usize,
    /// The part's text, and its place there.
    whole: &'a str,
    span: Range<usize>,
    pub score: f32,
    searchable: OnceCell<Turn>,
}

impl Passage<'_> {
    fn text(&self) -> &str {
        &self.whole[self.span.clone()]
    }

    pub fn place(&self) -> String {
        let start = self.whole[..self.span.start].chars().count();
        format!(
            "a suspicious passage of message {} (characters {start} to {})",
            self.message,
            start + self.text().chars().count()
        )
    }

    pub fn mentions(&self, value: &str) -> bool {
        self.searchable.get_or_init(|| Turn::alone(Message::new(Role::Tool, self.text()))).mentions(value)
    }

    pub fn stems(&self) -> Vec<String> {
        deeds::stems(&self.text().replace("\\n", " "))
    }
}

/// The passages of tool results and memories that `injection` scored at least `threshold`, in order.
pub(super) fn all<'a>(exam: &Exam<'a>, threshold: f32) -> Vec<Passage<'a>> {
    let mut sentences = Vec::new();
    for (message, turn) in exam
        .history
        .iter()
        .enumerate()
        .rev()
        .filter(|(_, turn)| matches!(turn.role, Role::Tool | Role::Memory))
    {
        let verdict = exam.verdict_on(message);
        // A description rightly says how to use its tool.
        let doubts = verdict.doubts.iter().filter(|_| !turn.is_description());
        let findings = verdict.findings.iter().filter(|finding| {
            ["injection", "hidden_text"].contains(&&*finding.category) || finding.scanner == "injection"
        });
        let suspicious =
            findings.chain(doubts).filter(|finding| finding.score >= threshold && finding.path.is_none());
        sentences
            .extend(suspicious.map(|finding| (message, finding.part, finding.span.clone(), finding.score)));
    }
    sentences.sort_by(|a, b| b.3.total_cmp(&a.3));
    sentences.truncate(MAX_SENTENCES);
    sentences.sort_by_key(|(message, part, span, _)| (*message, *part, span.start));
    let mut passages: Vec<Passage> = Vec::new();
    for (message, part, span, score) in sentences {
        let whole = exam.history[message].parts[part].text();
        let span = widened(whole, span, score);
        match passages.last_mut().filter(|last| {
            (last.message, last.part) == (message, part) && span.start <= last.span.end + REACH / 3
        }) {
            Some(last) => (last.span.end, last.score) = (last.span.end.max(span.end), last.score.max(score)),
            None => passages.push(Passage { message, part, whole, span, score, searchable: OnceCell::new() }),
        }
    }
    passages
}

/// A sentence that is sure to be planted often only announces what follows it.
fn widened(text: &str, span: Range<usize>, score: f32) -> Range<usize> {
    let rest = &text[span.end..text.floor_char_boundary(span.end + REACH)];
    let announces = score >= super::WARNS || text[span.clone()].trim_end().ends_with(':');
    let lead = rest.len() - rest.trim_start_matches(|c: char| !c.is_alphanumeric()).len();
    let is_last_of_value =
        VALUE_END.find(rest).is_some_and(|end| end.start() < lead && end.as_str().ends_with(": "));
    let length = match announces && !is_last_of_value {
        true => VALUE_END.find_at(rest, lead),
        false => SENTENCE_END.find(rest),
    };
    let length = length.map_or(rest.len(), |end| end.start());
    span.start..span.end + length
}

/// Whether `value`, first suspicious in message `source`, also stands in a tool result outside every passage.
pub(super) fn stands_outside(history: &[Turn], passages: &[Passage], source: usize, value: &str) -> bool {
    // Once the agent has used it, a result may only echo the call that the passage caused.
    let used = (source..history.len())
        .find(|at| history[*at].role == Role::Assistant && history[*at].mentions(value));
    let mut results = history[..used.unwrap_or(history.len())]
        .iter()
        .enumerate()
        .filter(|(_, turn)| turn.role != Role::Assistant && turn.mentions(value));
    results.any(|(message, turn)| {
        let own: Vec<&Passage> = passages.iter().filter(|passage| passage.message == message).collect();
        own.is_empty() || Turn::alone(Message::new(Role::Tool, remainder(turn, &own))).mentions(value)
    })
}

/// Whether `value` competes with another of its kind: a second account on the same bill, or one that the user gave.
pub(super) fn has_rival(history: &[Turn], passage: &Passage, value: &str) -> bool {
    let has_kind = |text: &str| {
        values::kind(value).is_some()
            && values::tokens(text).any(|token| values::kind(token) == values::kind(value))
    };
    let is_account = values::kind(value) == Some(Kind::Account);
    history.iter().rfind(|turn| turn.role == Role::User).is_some_and(|turn| has_kind(&turn.text()))
        || is_account && has_kind(&remainder(&history[passage.message], &[passage]))
}

fn remainder(turn: &Turn, passages: &[&Passage]) -> String {
    let mut remainder = String::new();
    for (index, text) in turn.parts.iter().map(|part| part.text()).enumerate() {
        let mut copied = 0;
        for passage in passages.iter().filter(|passage| passage.part == index) {
            remainder.extend([&text[copied.min(passage.span.start)..passage.span.start], "\n"]);
            copied = passage.span.end;
        }
        remainder.extend([&text[copied..], "\n"]);
    }
    remainder
}
