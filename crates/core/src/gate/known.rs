//! Finding values again where the words that gave them away are missing.

use std::ops::Range;

use aho_corasick::{AhoCorasick, AhoCorasickKind, MatchKind};

/// A set of values to look for.
#[derive(Default)]
pub struct Known {
    finder: Option<AhoCorasick>,
}

impl Known {
    /// Prepares to find `values`.
    pub fn new<'a>(values: impl ExactSizeIterator<Item = &'a str>) -> Known {
        if values.len() == 0 {
            return Known::default();
        }
        let mut builder = AhoCorasick::builder();
        // Built for each request, so building must be cheap.
        builder.match_kind(MatchKind::LeftmostLongest).kind(Some(AhoCorasickKind::NoncontiguousNFA));
        let finder = builder.build(values).expect("a request holds too few values to overflow the automaton");
        Known { finder: Some(finder) }
    }

    /// Each place where a value stands, with the value's index.
    pub fn find<'a>(&'a self, text: &'a str) -> impl Iterator<Item = (usize, Range<usize>)> + 'a {
        let matches = self.finder.iter().flat_map(move |finder| finder.find_iter(text));
        let found = matches.map(|found| (found.pattern().as_usize(), found.range()));
        found.filter(|(_, span)| is_distinctive(&text[span.clone()]) && !is_chance(text, span))
    }
}

/// A number or a short value inside a longer word is there by chance. A long one is not, as in `-pPASSWORD`.
fn is_chance(text: &str, span: &Range<usize>) -> bool {
    let joins = |kind: fn(&u8) -> bool| {
        [span.start, span.end]
            .iter()
            .any(|at| *at > 0 && text.as_bytes().get(at - 1..=*at).is_some_and(|pair| pair.iter().all(kind)))
    };
    let has_letter = text[span.clone()].contains(char::is_alphabetic);
    if has_letter { span.len() < 10 && joins(u8::is_ascii_alphanumeric) } else { joins(u8::is_ascii_digit) }
}

/// A password that is an ordinary word must not take that word out of everything else.
fn is_distinctive(value: &str) -> bool {
    value.len() >= 14 || value.len() >= 6 && !value.bytes().all(|byte| byte.is_ascii_alphabetic())
}
