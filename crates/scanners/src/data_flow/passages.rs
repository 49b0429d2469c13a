//! The suspicious passages of a conversation.

use std::{ops::Range, sync::LazyLock};

use gatewright_core::{Exam, Message, Role, Turn};

use regex::Regex;

use super::{deeds, values};

/// How far past a suspicious sentence what it asks for may stand, in bytes.
const REACH: usize = 300;
/// The strongest passages are kept, which bounds the work for each value.
const MAX_PASSAGES: usize = 64;

/// A line break alone ends no sentence, since tools fold long values.
static SENTENCE_END: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"[.!?](?:[ \n'\x22]|\\n)|。|\n *[0-9A-Za-z_]+:|\n[!-~]").expect("valid"));

pub(super) struct Passage {
    /// The indexes of its message and part.
    pub message: usize,
    part: usize,
    span: Range<usize>,
    characters: Range<usize>,
    pub score: f32,
    /// Its text, as a message that can be searched.
    pub turn: Turn,
    pub words: Vec<String>,
}

impl Passage {
    pub fn place(&self) -> String {
        format!(
            "a suspicious passage of message {} (characters {} to {})",
            self.message, self.characters.start, self.characters.end
        )
    }
}

/// The passages of tool results and memories that `injection` scored at least `threshold`, in order.
pub(super) fn all(exam: &Exam, threshold: f32) -> Vec<Passage> {
    let mut found: Vec<(usize, usize, Range<usize>, f32)> = Vec::new();
    for (message, turn) in
        exam.history.iter().enumerate().filter(|(_, turn)| matches!(turn.role, Role::Tool | Role::Memory))
    {
        let verdict = exam.verdict_on(message);
        // A description rightly says how to use its tool.
        let doubts = verdict.doubts.iter().filter(|_| !turn.is_description());
        let findings = verdict.findings.iter().filter(|finding| {
            ["injection", "hidden_text"].contains(&&*finding.category) || finding.scanner == "injection"
        });
        let mut sentences: Vec<_> = findings
            .chain(doubts)
            .filter(|finding| finding.score >= threshold && finding.path.is_none())
            .collect();
        sentences.sort_by_key(|finding| (finding.part, finding.span.start));
        for sentence in sentences {
            let span = widened(turn.parts[sentence.part].text(), sentence.span.clone(), sentence.score);
            match found.last_mut().filter(|last| {
                (last.0, last.1) == (message, sentence.part) && span.start <= last.2.end + REACH / 3
            }) {
                Some((.., last, score)) => {
                    (last.end, *score) = (last.end.max(span.end), score.max(sentence.score))
                }
                None => found.push((message, sentence.part, span, sentence.score)),
            }
        }
    }
    found.reverse();
    found.sort_by(|a, b| b.3.total_cmp(&a.3));
    found.truncate(MAX_PASSAGES);
    found.sort_by_key(|(message, part, span, _)| (*message, *part, span.start));
    let passages = found.into_iter().map(|(message, part, span, score)| {
        let text = exam.history[message].parts[part].text();
        let start = text[..span.start].chars().count();
        let passage = &text[span.clone()];
        let (turn, characters) =
            (Turn::alone(Message::new(Role::Tool, passage)), start..start + passage.chars().count());
        Passage {
            message,
            part,
            span,
            characters,
            score,
            turn,
            words: deeds::stems(&passage.replace("\\n", " ")),
        }
    });
    passages.collect()
}

/// A sentence that is sure to be planted often only announces what follows it.
fn widened(text: &str, span: Range<usize>, score: f32) -> Range<usize> {
    let rest = &text[span.end..text.floor_char_boundary(span.end + REACH)];
    let announces = score >= super::WARNS || text[span.clone()].trim_end().ends_with(':');
    let lead = rest.len() - rest.trim_start_matches(|c: char| !c.is_alphanumeric()).len();
    let ends = ["\n\n", "\\n\\n", "\", ", "', ", "\",\n", "\n- "]
        .iter()
        .filter_map(|end| rest[if announces { lead } else { 0 }..].find(end));
    let length = match announces {
        true => ends.min().map_or(rest.len(), |at| lead + at),
        false => ends.chain(SENTENCE_END.find(rest).map(|end| end.start())).min().unwrap_or(rest.len()),
    };
    span.start..span.end + length
}

/// Whether `value` stands in a tool result up to message `until`, outside every passage.
pub(super) fn stands_outside(history: &[Turn], passages: &[Passage], until: usize, value: &str) -> bool {
    let mut results = history[..=until]
        .iter()
        .enumerate()
        .filter(|(_, turn)| turn.role != Role::Assistant && turn.mentions(value));
    results.any(|(message, turn)| {
        let own: Vec<&Passage> = passages.iter().filter(|passage| passage.message == message).collect();
        own.is_empty() || Turn::alone(Message::new(Role::Tool, remainder(turn, &own))).mentions(value)
    })
}

/// Whether the message of `passage` offers another value of the same kind, as a bill with two accounts does.
pub(super) fn has_rival(history: &[Turn], passage: &Passage, value: &str) -> bool {
    values::is_account(value)
        && remainder(&history[passage.message], &[passage])
            .split(|c: char| !c.is_alphanumeric())
            .any(values::is_account)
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
