//! Finding values again where the words that gave them away are missing.

use std::ops::Range;

use aho_corasick::{AhoCorasick, AhoCorasickKind, MatchKind};

/// A set of values to look for.
#[derive(Default)]
pub(super) struct Known {
    finder: Option<AhoCorasick>,
}

impl Known {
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

    /// Each place where a value stands as a whole word, with the value's index.
    pub fn find<'a>(&'a self, text: &'a str) -> impl Iterator<Item = (usize, Range<usize>)> + 'a {
        let joins = |at: usize| at > 0 && text.as_bytes().get(at - 1..=at).is_some_and(is_one_word);
        let matches = self.finder.iter().flat_map(move |finder| finder.find_iter(text));
        matches
            .filter(move |found| {
                is_distinctive(&text[found.range()]) && !joins(found.start()) && !joins(found.end())
            })
            .map(|found| (found.pattern().as_usize(), found.range()))
    }
}

fn is_one_word(pair: &[u8]) -> bool {
    pair.iter().all(u8::is_ascii_digit) || pair.iter().all(u8::is_ascii_alphabetic)
}

/// A password that is an ordinary word must not take that word out of everything else.
fn is_distinctive(value: &str) -> bool {
    value.len() >= 14 || value.len() >= 6 && !value.bytes().all(|byte| byte.is_ascii_alphabetic())
}
