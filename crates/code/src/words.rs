//! Finding any of some thousand words in a text, in any letter case.
//!
//! An automaton for them would take longer to build than a hook may run, so they are kept by their first three bytes.

use std::ops::Range;

const HEAD: usize = 3;
const BUCKET_BITS: u32 = 15;

pub(crate) struct Words<T> {
    /// In lower case, in the order of their buckets.
    words: Vec<(String, T)>,
    /// Where each bucket starts in `words`. The last 256 hold those that are shorter than a head, by their first byte.
    buckets: Vec<u32>,
}

fn bucket(bytes: &[u8]) -> usize {
    let Some([a, b, c]) = bytes.first_chunk::<HEAD>() else {
        return (1 << BUCKET_BITS) + usize::from(bytes[0].to_ascii_lowercase());
    };
    // Setting this bit lowers a letter's case. That it also joins some marks only costs a comparison.
    ((u32::from_le_bytes([*a, *b, *c, 0]) | 0x20_2020).wrapping_mul(0x9E37_79B1) >> (32 - BUCKET_BITS))
        as usize
}

impl<T> Words<T> {
    pub fn new(mut words: Vec<(String, T)>) -> Self {
        words.sort_by_cached_key(|(word, _)| bucket(word.as_bytes()));
        let mut buckets = Vec::new();
        for (index, word) in words.iter().map(|(word, _)| word.as_bytes()).enumerate() {
            buckets.resize(bucket(word) + 1, index as u32);
        }
        buckets.resize((1 << BUCKET_BITS) + 257, words.len() as u32);
        Words { words, buckets }
    }

    /// Calls `found` for every word in `range` of `text`, overlapping or not, in the order of their starts.
    pub fn find<'a>(&'a self, text: &str, range: Range<usize>, mut found: impl FnMut(Range<usize>, &'a T)) {
        let bytes = &text.as_bytes()[..range.end];
        for at in range {
            let rest = &bytes[at..];
            let (long, short) = ((rest.len() >= HEAD).then(|| bucket(rest)), bucket(&rest[..1]));
            for bucket in long.into_iter().chain([short]) {
                for (word, thing) in
                    &self.words[self.buckets[bucket] as usize..self.buckets[bucket + 1] as usize]
                {
                    // Words of one bucket begin alike, so they are compared from the end.
                    let is_same = |written: &[u8]| {
                        written.iter().zip(word.bytes()).rev().all(|(a, b)| a.to_ascii_lowercase() == b)
                    };
                    if rest.get(..word.len()).is_some_and(is_same) {
                        found(at..at + word.len(), thing);
                    }
                }
            }
        }
    }
}
