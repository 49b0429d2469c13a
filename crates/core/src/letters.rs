//! Looking a value up in a text, whatever its case, spacing and punctuation.

use std::{
    iter::successors,
    sync::{
        OnceLock,
        atomic::{AtomicUsize, Ordering},
    },
};

use memchr::memmem::Finder;

use crate::text::Text;

/// Sorting the words costs about as much as reading the text this often.
const SEARCHES_BEFORE_SORTING: usize = 1000;
/// The longest value that is looked up among the sorted words. Longer ones are few.
const SHORT_VALUE: usize = 64;

/// A text's letters and digits in lower case, and where its words begin.
#[derive(Debug, Default)]
pub(crate) struct Letters {
    text: String,
    word_starts: Vec<usize>,
    searches: AtomicUsize,
    /// Where words end, in the order of the text before them, read backwards.
    ends: OnceLock<Vec<usize>>,
}

impl Letters {
    pub fn push(&mut self, text: &str) {
        for view in Text::new(text).views() {
            for word in view.as_str().split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()) {
                self.word_starts.push(self.text.len());
                let start = self.text.len();
                if word.is_ascii() {
                    self.text.push_str(word)
                } else {
                    self.text.push_str(&word.to_lowercase())
                }
                self.text[start..].make_ascii_lowercase();
            }
        }
    }

    /// Whether `value` stands here as whole words, or is a number that ends a longer one.
    pub fn hold(&self, value: &str) -> bool {
        let wanted = value.replace(|c: char| !c.is_alphanumeric(), "").to_lowercase();
        let (length, is_number) = (wanted.len(), wanted.bytes().all(|byte| byte.is_ascii_digit()));
        let is_whole = |start| (is_number || self.breaks_at(start)) && self.breaks_at(start + length);
        if length == 0 {
            false
        } else if length <= SHORT_VALUE
            && self.searches.fetch_add(1, Ordering::Relaxed) >= SEARCHES_BEFORE_SORTING
        {
            self.look_up(&wanted).any(is_whole)
        } else {
            self.search(&wanted).any(is_whole)
        }
    }

    /// Where `wanted` starts. Only short matches may overlap, or a text that repeats itself would take quadratic time.
    fn search<'a>(&'a self, wanted: &'a str) -> impl Iterator<Item = usize> + 'a {
        let (finder, step) =
            (Finder::new(wanted), if wanted.len() <= SHORT_VALUE { 1 } else { wanted.len() });
        let find = move |from: usize| Some(from + finder.find(&self.text.as_bytes()[from..])?);
        successors(find(0), move |start| find(start + step))
    }

    /// Where `wanted` starts, if a word ends with it.
    fn look_up<'a>(&'a self, wanted: &'a str) -> impl Iterator<Item = usize> + 'a {
        let before = |end: &usize| self.text.as_bytes()[..*end].iter().rev().take(SHORT_VALUE);
        let ends = self.ends.get_or_init(|| {
            let ends = self.text.char_indices().map(|(at, letter)| at + letter.len_utf8());
            let mut ends: Vec<usize> = ends.filter(|end| self.breaks_at(*end)).collect();
            ends.sort_unstable_by(|a, b| before(a).cmp(before(b)));
            ends
        });
        let first = ends.partition_point(|end| before(end).lt(wanted.as_bytes().iter().rev()));
        ends[first..].iter().map_while(move |end| self.text[..*end].strip_suffix(wanted).map(str::len))
    }

    /// Scripts without spaces may break anywhere.
    fn breaks_at(&self, at: usize) -> bool {
        let bytes = self.text.as_bytes();
        at == bytes.len()
            || self.word_starts.binary_search(&at).is_ok()
            || !bytes[at].is_ascii()
            || !bytes[at - 1].is_ascii()
            || bytes[at].is_ascii_digit() != bytes[at - 1].is_ascii_digit()
    }
}
