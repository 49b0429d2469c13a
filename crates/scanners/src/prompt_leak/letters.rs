//! Finding runs that two texts share, whatever their case, spacing and punctuation.

use std::ops::Range;

use super::directives::NEARLY_ALL;

/// How many bytes a run is looked up by.
pub(super) const KEY: usize = 8;
/// A text that repeats itself is tried at so many of its places.
const MAX_PLACES: usize = 8;
/// Parts needles from each other.
const GAP: u8 = b' ';

/// A text's letters and digits in lower case.
#[derive(Default)]
pub(super) struct Letters {
    pub bytes: Vec<u8>,
    /// For each byte, the character that it came from.
    pub places: Vec<Range<u32>>,
}

impl Letters {
    /// Those of `text` from byte `from`, without the numbers of a list, which a model adds and drops as it likes.
    pub fn of(text: &str, from: usize) -> Letters {
        let mut letters = Letters {
            bytes: Vec::with_capacity(text.len() - from),
            places: Vec::with_capacity(text.len() - from),
        };
        for (at, c) in
            text[from..].char_indices().map(|(at, c)| (from + at, c)).filter(|(_, c)| c.is_alphanumeric())
        {
            let is_item = || {
                let is_digit = |c: char| c.is_ascii_digit();
                let (before, after) = (
                    &text[text.floor_char_boundary(at.saturating_sub(8))..at],
                    &text[at..text.floor_char_boundary(at + 5)],
                );
                let (before, after) = (
                    before.trim_end_matches(is_digit).trim_end_matches(' '),
                    after.trim_start_matches(is_digit),
                );
                (before.is_empty() && at < 8 || before.ends_with('\n'))
                    && (after.starts_with(". ") || after.starts_with(") "))
            };
            if c.is_ascii_digit() && is_item() {
                continue;
            }
            match c.is_ascii() {
                true => letters.bytes.push(c.to_ascii_lowercase() as u8),
                false => {
                    c.to_lowercase().for_each(|c| letters.bytes.extend(c.encode_utf8(&mut [0; 4]).bytes()))
                }
            }
            letters.places.resize(letters.bytes.len(), at as u32..(at + c.len_utf8()) as u32);
        }
        letters
    }

    /// Where the letters in `range` stand in the text.
    pub fn span(&self, range: Range<usize>) -> Range<usize> {
        self.places[range.start].start as usize..self.places[range.end - 1].end as usize
    }
}

/// Texts to look for: as they are, in ROT13 and backwards.
pub(super) struct Needles {
    bytes: Vec<u8>,
    /// The length of one of the three spellings, with its gap.
    length: usize,
    /// The key of each place where a run may begin, with that place, in order.
    keys: Vec<(u64, u32)>,
    /// A bit for the hash of each key, which spares most searches.
    filter: Vec<u64>,
    /// Whether only a whole needle counts.
    are_whole: bool,
}

/// Letters that are also a needle's.
pub(super) struct Run {
    pub found: Range<usize>,
    pub needle: Range<usize>,
    /// Whether it reaches the end of a growing text.
    pub is_open: bool,
}

impl Needles {
    /// Each of `texts`, to be found whole.
    pub fn whole(texts: &[String]) -> Needles {
        let bytes: Vec<u8> =
            texts.iter().flat_map(|text| Letters::of(text, 0).bytes.into_iter().chain([GAP])).collect();
        let starts = (0..bytes.len()).map(|at| at == 0 || bytes[at - 1] == GAP).collect::<Vec<_>>();
        Needles::new(bytes[..bytes.len().saturating_sub(1)].into(), &starts, true)
    }

    /// Every run of `letters` that begins with a word. In a script without spaces, any character may.
    pub fn by_words(letters: &Letters) -> Needles {
        let starts = (0..letters.bytes.len()).map(|at| {
            at == 0 || letters.places[at - 1].end < letters.places[at].start || letters.bytes[at] >= 0xE0
        });
        let is_long = letters.bytes.len() >= NEARLY_ALL;
        Needles::new(
            letters.bytes.clone(),
            &starts.map(|is_start| is_start && is_long).collect::<Vec<_>>(),
            false,
        )
    }

    fn new(plain: Vec<u8>, starts: &[bool], are_whole: bool) -> Needles {
        let rot13 = plain
            .iter()
            .map(|byte| if byte.is_ascii_lowercase() { b'a' + (byte - b'a' + 13) % 26 } else { *byte });
        let backwards: String = String::from_utf8_lossy(&plain).chars().rev().collect();
        let spellings = [plain.clone(), rot13.collect(), backwards.into_bytes(), Vec::new()];
        let (bytes, length) = (spellings.join(&GAP), plain.len() + 1);
        let mirrored =
            |at: usize| if at == 0 { 2 * length } else { 3 * length - 1 - at + usize::from(are_whole) };
        let places = (0..plain.len()).filter(|at| starts[*at]).flat_map(|at| [at, length + at, mirrored(at)]);
        let mut keys: Vec<_> = places.map(|at| (key(&bytes[at..]), at as u32)).collect();
        keys.sort_unstable();
        let mut needles =
            Needles { bytes, length, filter: vec![0; keys.len().next_power_of_two()], keys, are_whole };
        for index in 0..needles.keys.len() {
            let (word, bit) = needles.bit(needles.keys[index].0);
            needles.filter[word] |= bit;
        }
        needles
    }

    fn bit(&self, key: u64) -> (usize, u64) {
        let hash = key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32;
        ((hash >> 6) as usize & (self.filter.len() - 1), 1 << (hash & 63))
    }

    pub fn is_empty(&self) -> bool {
        self.keys.is_empty()
    }

    /// The longest runs in `letters`, from left to right.
    pub fn runs(&self, letters: &[u8], is_growing: bool) -> Vec<Run> {
        let (mut runs, mut at) = (Vec::new(), 0);
        while at < letters.len() && !self.is_empty() {
            let rest = &letters[at..];
            let (word, bit) = self.bit(key(rest));
            let may_match = if rest.len() < KEY { is_growing } else { self.filter[word] & bit != 0 };
            let longest = if may_match { self.longest(rest) } else { 0..0 };
            let is_complete = !longest.is_empty() && self.bytes[longest.end] == GAP;
            let is_open = longest.len() == rest.len() && is_growing && !is_complete;
            if is_open || if self.are_whole { is_complete } else { longest.len() >= NEARLY_ALL } {
                runs.push(Run {
                    found: at..at + longest.len(),
                    needle: self.in_plain(longest.clone()),
                    is_open,
                });
                at += longest.len();
            } else {
                at += 1;
            }
        }
        runs
    }

    /// The longest run of a needle that `letters` begins with.
    fn longest(&self, letters: &[u8]) -> Range<usize> {
        let first = self.keys.partition_point(|(known, _)| *known < key(letters));
        let shared = |(_, place): &(u64, u32)| {
            let start = *place as usize;
            start..start + self.bytes[start..].iter().zip(letters).take_while(|(a, b)| a == b).count()
        };
        let runs = self.keys[first..].iter().take(MAX_PLACES).map(shared);
        runs.take_while(|run| run.len() >= KEY.min(letters.len())).max_by_key(Range::len).unwrap_or_default()
    }

    fn in_plain(&self, run: Range<usize>) -> Range<usize> {
        let start = run.start % self.length;
        let start = if run.start >= 2 * self.length { self.length - 1 - start - run.len() } else { start };
        start..start + run.len()
    }
}

/// The first bytes as a number that sorts as they do.
fn key(bytes: &[u8]) -> u64 {
    u64::from_be_bytes(
        bytes
            .first_chunk()
            .copied()
            .unwrap_or_else(|| std::array::from_fn(|at| bytes.get(at).copied().unwrap_or(0))),
    )
}
