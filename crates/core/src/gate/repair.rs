//! Taking blocked passages out of a message, so that the rest of it can be used.

use std::{ops::Range, sync::LazyLock};

use regex::{Match, Regex};

use crate::{
    Message, Verdict,
    edit::{self, Edit},
    finding::in_field,
    text::looks_like_json,
};

/// Stands where text was taken out.
pub(super) const REMOVAL_NOTICE: &str = "[removed by Gatewright]";

/// How much may go before and after a match. What an injected sentence asks for usually follows it.
const REACH_BEFORE: usize = 300;
const REACH_AFTER: usize = 1000;

/// `message` without the passages that block it, or `None` if the verdict names none.
pub(super) fn remove_passages(message: &Message, verdict: &Verdict) -> Option<Message> {
    message.rewritten(|field| {
        let is_json = looks_like_json(&field.text);
        let strings = if is_json { json_values(&field.text) } else { Vec::new() };
        let blocking = in_field(&verdict.findings, field).iter().filter(|finding| finding.action.withholds());
        let removals = blocking.flat_map(|finding| {
            let span = finding.span.clone();
            within(if finding.is_sensitive() { span } else { passage(&field.text, span, is_json) }, &strings)
        });
        let removals = removals.map(|span| Edit { span, text: REMOVAL_NOTICE.into() });
        edit::apply_any(&field.text, removals.collect())
    })
}

/// `message` with the notice in place of all its text.
pub(super) fn remove_all(message: &Message) -> Message {
    message.rewritten(|_| Some(REMOVAL_NOTICE.into())).unwrap_or_else(|| message.clone())
}

/// What stands inside each string of `json`, except for keys of one word.
fn json_values(json: &str) -> Vec<Range<usize>> {
    static STRING: LazyLock<Regex> = LazyLock::new(|| Regex::new(r#""(?s:[^"\\]|\\.)*""#).expect("valid"));
    let is_name = |string: &Match| json[string.end()..].starts_with(':') && !string.as_str().contains(' ');
    STRING
        .find_iter(json)
        .filter(|string| !is_name(string))
        .map(|string| string.start() + 1..string.end() - 1)
        .collect()
}

/// The parts of `span` that lie in `strings`, so that a cut across several leaves JSON whole. If none do, all of it.
fn within(span: Range<usize>, strings: &[Range<usize>]) -> Vec<Range<usize>> {
    let touched = strings[strings.partition_point(|string| string.end <= span.start)..]
        .iter()
        .take_while(|string| string.start < span.end);
    let parts: Vec<_> =
        touched.map(|string| string.start.max(span.start)..string.end.min(span.end)).collect();
    if parts.is_empty() { vec![span] } else { parts }
}

/// From the start of the sentence around `span` to the end of its line or JSON string.
fn passage(text: &str, span: Range<usize>, is_json: bool) -> Range<usize> {
    let is_edge = |at: usize, c: char| c == '\n' || is_json && c == '"' && !text[..at].ends_with('\\');
    let ends_sentence = |at: usize, c: char| match c {
        ' ' => text[..at].ends_with(['.', '!', '?']),
        'n' => is_json && text[..at].ends_with('\\') && !text[..at].ends_with("\\\\"),
        _ => matches!(c, '。' | '！' | '？'),
    };
    let floor = text.floor_char_boundary(span.start.saturating_sub(REACH_BEFORE));
    let mut before = text[floor..span.start].char_indices().rev().map(|(at, c)| (floor + at, c));
    let opening = before.find(|&(at, c)| is_edge(at, c) || ends_sentence(at, c));
    let ceiling = text.floor_char_boundary(span.end + REACH_AFTER);
    let after = || text[span.end..ceiling].char_indices().map(|(at, c)| (span.end + at, c));
    let closing = after()
        .find(|&(at, c)| is_edge(at, c))
        .or_else(|| (ceiling < text.len()).then(|| after().rfind(|&(at, c)| ends_sentence(at, c))).flatten());
    opening.map_or(floor, |(at, c)| at + c.len_utf8())
        ..closing.map_or(ceiling, |(at, c)| at - usize::from(c == 'n'))
}
