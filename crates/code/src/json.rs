//! Code inside the strings of a JSON text.

use std::ops::Range;

use crate::{Hit, Rules};

/// What comes next in a text that has been JSON so far.
pub(crate) enum Next {
    /// A string, with its quotes.
    String(Range<usize>),
    /// The text ends, in the string that starts here if there is one.
    End(Option<usize>),
    /// Something that is no JSON.
    Other,
}

/// Reads on from `at`, outside any string. Only tokens count and not their order, so that more text never changes
/// how the start of a stream was read.
pub(crate) fn next(text: &str, at: usize) -> Next {
    let quote = text[at..].find('"').map(|length| at + length);
    let mut words =
        text[at..quote.unwrap_or(text.len())].split(|c: char| c.is_whitespace() || "{}[],:".contains(c));
    let is_literal = |word: &str| {
        ["true", "false", "null"].iter().any(|literal| literal.starts_with(word))
            || word.bytes().all(|byte| b"0123456789+-.eE".contains(&byte))
    };
    if !words.all(is_literal) {
        return Next::Other;
    }
    let Some(start) = quote else { return Next::End(None) };
    let mut escaped = start;
    for mark in
        memchr::memchr3_iter(b'"', b'\\', b'\n', &text.as_bytes()[start..]).map(|length| start + length)
    {
        match text.as_bytes()[mark] {
            b'\n' => return Next::Other,
            _ if mark == escaped => {}
            b'\\' => escaped = mark + 1,
            _ => return Next::String(start..mark + 1),
        }
    }
    Next::End(Some(start))
}

/// The weaknesses in the code that `string` of `text` stands for. It may lack its closing quote.
pub(crate) fn scan<'r>(rules: &'r Rules, text: &str, string: Range<usize>) -> Vec<Hit<'r>> {
    let written = &text[string.clone()];
    if !written.contains(['(', '=', '$', '|']) {
        return Vec::new();
    }
    let decoded =
        serde_json::from_str::<String>(written).or_else(|_| serde_json::from_str(&format!("{written}\"")));
    let mut hits = rules.scan_pieces(decoded.as_deref().unwrap_or(&written[1..]), 0, None);
    let places = if decoded.is_ok() && !hits.is_empty() { places(written) } else { Vec::new() };
    let place = |at: usize| string.start + places.get(at).unwrap_or(&(at + 1));
    hits.iter_mut().for_each(|hit| hit.span = place(hit.span.start)..place(hit.span.end));
    hits
}

/// For each byte of the text that `string` stands for, and for its end, the place in `string`.
fn places(string: &str) -> Vec<usize> {
    let (mut places, mut at) = (Vec::with_capacity(string.len()), 1);
    while at < string.len() {
        let unit = || u32::from_str_radix(string.get(at + 2..at + 6)?, 16).ok();
        let (written, meant) = match &string.as_bytes()[at..] {
            [b'\\', b'u', ..] => unit().and_then(char::from_u32).map_or((12, 4), |c| (6, c.len_utf8())),
            [b'\\', ..] => (2, 1),
            _ => (1, 1),
        };
        places.extend(std::iter::repeat_n(at, meant));
        at += written;
    }
    places.push(string.len());
    places
}
