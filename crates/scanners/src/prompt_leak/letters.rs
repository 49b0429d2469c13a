//! Finding runs that two texts share, whatever their case, spacing and punctuation.

use std::ops::Range;

use foldhash::HashMap;

/// How many bytes a run is looked up by.
pub(super) const KEY: usize = 8;
/// A shorter run of a long text is no leak.
const MIN_RUN: usize = 24;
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
    places: HashMap<[u8; KEY], Vec<u32>>,
    /// The first bytes of every key, for the end of a growing text.
    openings: foldhash::HashSet<u64>,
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
        Needles::new(letters.bytes.clone(), &starts.collect::<Vec<_>>(), false)
    }

    fn new(plain: Vec<u8>, starts: &[bool], are_whole: bool) -> Needles {
        let rot13 = plain
            .iter()
            .map(|byte| if byte.is_ascii_lowercase() { b'a' + (byte - b'a' + 13) % 26 } else { *byte });
        let backwards: String = String::from_utf8_lossy(&plain).chars().rev().collect();
        let spellings = [plain.clone(), rot13.collect(), backwards.into_bytes(), Vec::new()];
        let (bytes, length) = (spellings.join(&GAP), plain.len() + 1);
        let mut needles =
            Needles { bytes, length, places: HashMap::default(), openings: Default::default(), are_whole };
        let starts = (0..plain.len()).filter(|at| starts[*at]);
        let mirrored =
            |at: usize| if at == 0 { 2 * length } else { 3 * length - 1 - at + usize::from(are_whole) };
        for at in starts.flat_map(|at| [at, length + at, mirrored(at)]) {
            let Some(key) = needles.bytes[at..].first_chunk() else { continue };
            let places = needles.places.entry(*key).or_default();
            if places.len() < MAX_PLACES {
                places.push(at as u32);
            }
            needles.openings.extend((1..KEY).map(|length| opening(&key[..length])));
        }
        needles
    }

    pub fn len(&self) -> usize {
        self.length - 1
    }

    /// The longest runs in `letters`, from left to right.
    pub fn runs(&self, letters: &[u8], is_growing: bool) -> Vec<Run> {
        let (mut runs, mut at) = (Vec::new(), 0);
        while at < letters.len() && !self.places.is_empty() {
            let rest = &letters[at..];
            let Some(key) = rest.first_chunk() else {
                if is_growing && self.openings.contains(&opening(rest)) {
                    runs.push(Run { found: at..letters.len(), needle: 0..0, is_open: true });
                    break;
                }
                at += 1;
                continue;
            };
            let shared = |place: &u32| {
                let start = *place as usize;
                start..start + self.bytes[start..].iter().zip(rest).take_while(|(a, b)| a == b).count()
            };
            let longest = self
                .places
                .get(key)
                .into_iter()
                .flatten()
                .map(shared)
                .max_by_key(Range::len)
                .unwrap_or_default();
            let is_complete = self.bytes[longest.end] == GAP && !longest.is_empty();
            let is_open = is_growing && longest.len() == rest.len() && !is_complete;
            if is_open || if self.are_whole { is_complete } else { longest.len() >= MIN_RUN } {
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

    fn in_plain(&self, run: Range<usize>) -> Range<usize> {
        let start = run.start % self.length;
        let start = if run.start >= 2 * self.length { self.len() - start - run.len() } else { start };
        start..start + run.len()
    }
}

/// No letter is zero, so shorter openings differ from longer ones.
fn opening(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0, |opening, byte| opening << 8 | u64::from(*byte))
}
