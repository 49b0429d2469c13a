//! Finding any of some thousand words in a text, in any letter case.
//!
//! An automaton for them would take longer to build than a hook may run, so they are kept by their first three bytes.

use std::ops::Range;

const HEAD: usize = 3;
const BUCKET_BITS: u32 = 15;

pub(crate) struct Words<T> {
    /// In lower case, in the order of their buckets.
    words: Vec<(String, T)>,
    /// Where each bucket starts in `words`. The last holds those that are shorter than a head.
    buckets: Vec<u32>,
    opens_short_word: [bool; 256],
}

fn bucket(bytes: &[u8]) -> usize {
    let Some([a, b, c]) = bytes.first_chunk::<HEAD>() else { return 1 << BUCKET_BITS };
    // Setting this bit lowers a letter's case. That it also joins some marks only costs a comparison.
    ((u32::from_le_bytes([*a, *b, *c, 0]) | 0x20_2020).wrapping_mul(0x9E37_79B1) >> (32 - BUCKET_BITS))
        as usize
}

impl<T> Words<T> {
    pub fn new(mut words: Vec<(String, T)>) -> Self {
        words.sort_by_cached_key(|(word, _)| bucket(word.as_bytes()));
        let (mut buckets, mut opens_short_word) = (Vec::new(), [false; 256]);
        for (index, word) in words.iter().map(|(word, _)| word.as_bytes()).enumerate() {
            buckets.resize(bucket(word) + 1, index as u32);
            opens_short_word[usize::from(word[0])] |= word.len() < HEAD;
        }
        buckets.resize((1 << BUCKET_BITS) + 2, words.len() as u32);
        Words { words, buckets, opens_short_word }
    }

    /// Calls `found` for every word in `range` of `text`, overlapping or not, in the order of their starts.
    pub fn find<'a>(&'a self, text: &str, range: Range<usize>, mut found: impl FnMut(Range<usize>, &'a T)) {
        let bytes = &text.as_bytes()[..range.end];
        for at in range {
            let rest = &bytes[at..];
            let mut search = |bucket: usize| {
                for (word, thing) in
                    &self.words[self.buckets[bucket] as usize..self.buckets[bucket + 1] as usize]
                {
                    if rest
                        .get(..word.len())
                        .is_some_and(|written| written.eq_ignore_ascii_case(word.as_bytes()))
                    {
                        found(at..at + word.len(), thing);
                    }
                }
            };
            if rest.len() >= HEAD {
                search(bucket(rest));
            }
            if self.opens_short_word[usize::from(rest[0].to_ascii_lowercase())] {
                search(1 << BUCKET_BITS);
            }
        }
    }
}
