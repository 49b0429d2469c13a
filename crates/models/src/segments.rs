//! Cutting a text into the sentences, lines and values that the built-in models score one by one.

use std::ops::Range;

use gatewright_core::text::is_unspaced;

use crate::vocabulary::{Vocabulary, Word, words};

/// A shorter piece, such as a JSON key or a greeting, joins the next one.
const MIN_LETTER_TOKENS: usize = 4;
/// A longer sentence is read in windows that overlap, so that no phrase is cut in all of them.
const MAX_TOKENS: usize = 56;
const OVERLAP_TOKENS: usize = 12;
/// A line this long that goes on in lower case was wrapped, not ended.
const MIN_WRAPPED_LINE: usize = 40;

/// One unit of scoring.
#[derive(Clone, Debug)]
pub struct Segment {
    /// Its place in the text.
    pub span: Range<usize>,
    /// Its place in [`Segments::tokens`].
    pub tokens: Range<usize>,
}

/// A text's segments. Those without letters are left out.
#[derive(Debug, Default)]
pub struct Segments {
    /// The tokens of the whole text.
    pub tokens: Vec<u32>,
    /// The segments, in order.
    pub list: Vec<Segment>,
    /// Where the segment starts that more text would continue. All before it are final.
    pub open_from: usize,
}

/// Where a word of the open segment starts, in the text and in the tokens, and how many of its tokens are letters.
type Start = (usize, usize, usize);

impl Segments {
    /// Cuts `text`, a normalised view, from byte `from` on, leaving out the words that `skip` picks.
    pub fn of(
        text: &str,
        from: usize,
        vocabulary: &Vocabulary,
        skip: impl Fn(&Range<usize>) -> bool,
    ) -> Segments {
        let mut segments =
            Segments { tokens: Vec::with_capacity((text.len() - from) / 3), ..Segments::default() };
        let (mut open, mut spelling): (Vec<Start>, _) = Default::default();
        let (mut end, mut line_start) = (from, text[..from].rfind('\n').map_or(0, |at| at + 1));
        for Word { span, has_letters } in words(&text[from..]) {
            let span = from + span.start..from + span.end;
            let has_newline = text.as_bytes()[end..span.start].contains(&b'\n');
            let ends_segment = match has_newline {
                true => !is_wrapped(text, line_start, end..span.start),
                false => ends_value(&text[..end], &text[end..]),
            };
            if has_newline {
                line_start = text[..span.start].rfind('\n').map_or(0, |at| at + 1);
            }
            if (ends_segment || ends_sentence(&text[..end], &text[end..]))
                && letters(&open) >= MIN_LETTER_TOKENS
            {
                segments.close(&open, end);
                open.clear();
            } else if open.first().is_some_and(|(_, first, _)| segments.tokens.len() - first >= MAX_TOKENS) {
                segments.close(&open, end);
                open.retain(|(_, token, _)| token + OVERLAP_TOKENS >= segments.tokens.len());
            }
            if !skip(&span) {
                let first = segments.tokens.len();
                vocabulary.encode(&text[span.clone()], &mut spelling, &mut segments.tokens);
                open.push((span.start, first, if has_letters { segments.tokens.len() - first } else { 0 }));
            }
            end = span.end;
        }
        segments.open_from = open.first().map_or(text.len(), |(start, ..)| *start);
        segments.close(&open, end);
        segments
    }

    fn close(&mut self, open: &[Start], end: usize) {
        if let Some(&(start, first_token, _)) = open.first().filter(|_| letters(open) > 0) {
            self.list.push(Segment { span: start..end, tokens: first_token..self.tokens.len() });
        }
    }
}

fn letters(open: &[Start]) -> usize {
    open.iter().map(|(.., letters)| letters).sum()
}

fn is_wrapped(text: &str, line_start: usize, gap: Range<usize>) -> bool {
    let goes_on = text[gap.end..].starts_with(char::is_lowercase)
        && text[gap.end..].bytes().take(32).find(|byte| b" :\n".contains(byte)) != Some(b':');
    gap.start - line_start >= MIN_WRAPPED_LINE && goes_on && text[gap].matches('\n').count() == 1
}

fn ends_sentence(before: &str, after: &str) -> bool {
    let next = after.chars().next().unwrap_or(' ');
    let closed = before.strip_suffix(['"', '\'', ')']).filter(|_| next.is_whitespace()).unwrap_or(before);
    match closed.chars().next_back() {
        Some('。' | '।' | '؟') => true,
        Some('!' | '?') => next.is_whitespace() || next.is_uppercase() || is_unspaced(next),
        // Not after an initial or "e.g.", and not inside a name such as example.com.
        Some('.') => {
            let is_short = closed.chars().rev().nth(2).is_none_or(|c| c == ' ' || c == '.');
            !is_short && (next.is_whitespace() || next.is_uppercase() || is_unspaced(next))
        }
        _ => false,
    }
}

/// The end of a JSON string, a table cell or an element.
fn ends_value(before: &str, after: &str) -> bool {
    match before.as_bytes() {
        [.., b'"' | b'\'' | b'}' | b']', b','] => {
            after.trim_start_matches(' ').starts_with(['"', '\'', '{', '['])
        }
        [.., b' ', b'|'] | [.., b'-', b'-', b'>'] => true,
        [.., b'>'] => after.starts_with('<'),
        _ => false,
    }
}
