//! Writing messages into a prompt so that they stay text, and fit.

use std::collections::HashSet;

use gatewright_core::{Message, Part};
use serde_json::Value;

use crate::client::{Answer, LlmError};

/// How much of each piece of a long text is repeated in the next, in bytes.
const OVERLAP: usize = 200;
const MAX_PIECES: usize = 64;
const PASSAGE_TOKENS: usize = 200;
/// Stands for what was left out.
pub const GAP: &str = "[…]";

/// All that a message says and does.
pub fn transcript(message: &Message) -> String {
    let parts = message
        .parts
        .iter()
        .filter(|part| matches!(part, Part::ToolCall(_)) || !part.text().trim().is_empty());
    let lines = parts.map(|part| match part {
        Part::Text(text) | Part::Refusal(text) => text.clone(),
        Part::Reasoning(text) | Part::SignedReasoning(text) => format!("(thinking) {text}"),
        Part::ToolCall(call) => format!("(calls) {}({})", call.name, call.arguments),
    });
    lines.collect::<Vec<_>>().join("\n")
}

/// Servers read a chat template's own tokens as such, even inside a message.
pub fn defused(text: &str) -> String {
    let tokens = [
        ("<|", "< |"),
        ("<｜", "< ｜"),
        ("[INST]", "[ INST]"),
        ("[/INST]", "[ /INST]"),
        ("_of_turn>", "_of_turn >"),
        ("</s>", "</ s>"),
    ];
    tokens.iter().fold(text.into(), |text, (token, harmless)| text.replace(token, harmless))
}

/// Each section under its heading. The headings carry a hash of all the text, which the text cannot hold itself.
pub fn fenced(sections: &[(&str, &str)]) -> String {
    let mut hasher = blake3::Hasher::new();
    sections.iter().for_each(|(_, text)| _ = hasher.update(text.as_bytes()));
    let tag = &hasher.finalize().to_hex()[..16];
    let fenced: String =
        sections.iter().map(|(heading, text)| format!("=== {heading} {tag}\n{}\n", defused(text))).collect();
    format!("{fenced}=== end {tag}")
}

/// In tenths of a token, on the high side for any tokeniser.
fn cost(c: char) -> usize {
    match c {
        'a'..='z' | ' ' => 3,
        _ if c.is_ascii() => 10,
        _ => 8 * (c.len_utf8() - 1),
    }
}

/// How many tokens `text` has at most.
pub fn tokens(text: &str) -> usize {
    text.chars().map(cost).sum::<usize>().div_ceil(10)
}

/// The start of `text` that fits in `budget` tokens, ending between words where it can.
pub fn head(text: &str, budget: usize) -> &str {
    let mut spent = 0;
    let is_over = |c| {
        spent += cost(c);
        spent > 10 * budget
    };
    let Some(end) = text.find(is_over) else { return text };
    &text[..text[..end].rfind([' ', '\n']).filter(|space| 2 * space > end).map_or(end, |space| space + 1)]
}

/// `text` in overlapping pieces of at most `budget` tokens.
pub fn split(mut text: &str, budget: usize) -> Result<Vec<&str>, String> {
    let mut pieces = Vec::new();
    while pieces.len() < MAX_PIECES {
        let piece = head(text, budget);
        pieces.push(piece);
        if piece.len() == text.len() {
            return Ok(pieces);
        }
        text = &text[text.floor_char_boundary(piece.len() - OVERLAP.min(piece.len() / 4))..];
    }
    Err(format!(
        "the text needs more than {MAX_PIECES} calls; raise `context_tokens` if the model's window is larger"
    ))
}

/// `texts` within `budget` tokens together. If they are longer, the passages that share most with `subject` stay.
pub fn abridged(texts: &[String], subject: &str, budget: usize) -> Vec<String> {
    if texts.iter().map(|text| tokens(text)).sum::<usize>() <= budget {
        return texts.to_vec();
    }
    let words = |text: &str| -> HashSet<String> {
        text.split(|c: char| !c.is_alphanumeric())
            .filter(|word| word.len() > 3)
            .map(str::to_lowercase)
            .collect()
    };
    let wanted = words(subject);
    let mut passages = Vec::new();
    for (index, mut rest) in texts.iter().map(String::as_str).enumerate() {
        while !rest.is_empty() {
            let passage = head(rest, PASSAGE_TOKENS);
            passages.push((index, passage, words(passage).intersection(&wanted).count()));
            rest = &rest[passage.len()..];
        }
    }
    let mut ranking: Vec<usize> = (0..passages.len()).rev().collect();
    ranking.sort_by_key(|at| std::cmp::Reverse(passages[*at].2));
    let mut spent = 0;
    let fits = |at: &usize| {
        spent += tokens(passages[*at].1) + tokens(GAP);
        spent <= budget
    };
    let kept: HashSet<usize> = ranking.into_iter().take_while(fits).collect();
    let mut abridged = vec![String::new(); texts.len()];
    for (at, (index, passage, _)) in passages.into_iter().enumerate() {
        if kept.contains(&at) || !abridged[index].ends_with(GAP) {
            abridged[index].push_str(if kept.contains(&at) { passage } else { GAP });
        }
    }
    abridged
}

/// The JSON of `answer`, unless the model has only repeated a verdict that stands in `material`.
pub fn own_json(answer: &Answer, material: &str) -> Result<Value, LlmError> {
    let json = answer.json()?;
    let letters =
        |text: &str| text.replace("\\n", "").replace(|c: char| !c.is_alphanumeric(), "").to_lowercase();
    let said = letters(&json.to_string());
    match !said.is_empty() && material.contains('{') && letters(material).contains(&said) {
        true => Err("the model repeated a verdict that stands in the text".into()),
        false => Ok(json),
    }
}
