//! From normalised text to the built-in models' tokens.

use std::{hash::BuildHasher, ops::Range};

use foldhash::fast::FixedState;
use gatewright_core::text::is_unspaced;
use hashbrown::HashTable;

/// The token for a character that no piece spells.
pub const UNKNOWN: u32 = 0;

/// Starts a piece that starts a word.
const WORD_MARK: char = '_';
/// A longer run is several words, so that no segment can grow with the text.
const MAX_WORD_BYTES: usize = 256;
const MAX_PIECE_BYTES: usize = 32;
/// In scripts without spaces, where every character may start a word.
const MAX_UNSPACED_PIECE_BYTES: usize = 18;
/// A longer run of letters and digits that takes this many pieces is a key or a hash, and counts as one unknown.
const MAX_PIECES_OF_A_MIXED_WORD: usize = 6;

/// A word, a number, a mark, or a few characters of a script without spaces.
pub struct Word {
    /// Its place in the text.
    pub span: Range<usize>,
    /// Whether it is made of letters.
    pub has_letters: bool,
}

/// Splits `text` into words. A repeated mark is one word.
pub fn words(text: &str) -> impl Iterator<Item = Word> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let rest = text[at..].trim_start();
        let start = text.len() - rest.len();
        let rest = &rest[..rest.floor_char_boundary(MAX_WORD_BYTES)];
        let first = rest.chars().next()?;
        let length = if is_unspaced(first) {
            // Thai and its neighbours write vowels as marks.
            let run = rest
                .char_indices()
                .take(24)
                .take_while(|(_, c)| is_unspaced(*c) || matches!(c, '\u{E00}'..='\u{EFF}'));
            run.last().map(|(at, c)| at + c.len_utf8())
        } else if in_word(first) {
            let mut previous = first;
            rest.find(|c: char| {
                let is_hump =
                    std::mem::replace(&mut previous, c).is_ascii_lowercase() && c.is_ascii_uppercase();
                !in_word(c) || is_hump && is_camel_case(rest)
            })
        } else {
            rest.find(|c| c != first)
        };
        at = start + length.unwrap_or(rest.len());
        Some(Word { span: start..at, has_letters: first.is_alphabetic() })
    })
}

fn in_word(c: char) -> bool {
    // Indic scripts join letters with marks that are not letters themselves.
    c.is_ascii_alphanumeric()
        || !c.is_ascii() && !is_unspaced(c) && (c.is_alphanumeric() || matches!(c, '\u{900}'..='\u{963}'))
}

/// Whether the word that starts `text` is a name such as `sendMail`, and not a key or "aLtErNaTiNg" case.
fn is_camel_case(text: &str) -> bool {
    let word = text.bytes().take(MAX_PIECE_BYTES).take_while(u8::is_ascii_alphanumeric);
    let (length, others) = word.fold((0, 0), |(length, others), byte| {
        (length + 1, others + usize::from(!byte.is_ascii_lowercase()))
    });
    others * 3 < length
}

fn hash(piece: &[u8]) -> u64 {
    FixedState::default().hash_one(piece)
}

/// Pieces of words in lower case, each with its token.
pub struct Vocabulary<'a> {
    lines: &'a [u8],
    /// Where each piece starts in `lines`, and its token. A map of strings would take milliseconds more to fill.
    pieces: HashTable<(u32, u32)>,
    size: usize,
}

impl<'a> Vocabulary<'a> {
    /// `pieces` has one piece a line; the line's number is its token.
    pub fn new(pieces: &'a str) -> Self {
        let (lines, size) = (pieces.as_bytes(), pieces.bytes().filter(|byte| *byte == b'\n').count() + 1);
        let (mut table, mut start) = (HashTable::with_capacity(size), 0);
        for (piece, token) in lines.split(|byte| *byte == b'\n').zip(0..) {
            table.insert_unique(hash(piece), (start, token), |_| unreachable!("it has room for all"));
            start += piece.len() as u32 + 1;
        }
        Vocabulary { lines, pieces: table, size }
    }

    fn token(&self, piece: &str) -> Option<u32> {
        let is_piece = |(start, _): &(u32, u32)| {
            self.lines[*start as usize..]
                .strip_prefix(piece.as_bytes())
                .is_some_and(|rest| rest.first().is_none_or(|byte| *byte == b'\n'))
        };
        self.pieces.find(hash(piece.as_bytes()), is_piece).map(|(_, token)| *token)
    }

    /// How many tokens there are.
    pub fn size(&self) -> usize {
        self.size
    }

    /// Appends the tokens of `word`, taking the longest piece each time. `spelling` is scratch space.
    pub fn encode(&self, word: &str, spelling: &mut String, tokens: &mut Vec<u32>) {
        let first = tokens.len();
        let reach = spell(word, spelling);
        let mut rest = spelling.as_str();
        while !rest.is_empty() {
            let mut ends = (1..=rest.len().min(reach)).rev().filter(|end| rest.is_char_boundary(*end));
            let found = ends.find_map(|end| Some((end, self.token(&rest[..end])?)));
            let (end, token) = found.unwrap_or((rest.ceil_char_boundary(1), UNKNOWN));
            tokens.push(token);
            rest = &rest[end..];
            if tokens.len() - first == MAX_PIECES_OF_A_MIXED_WORD
                && word.bytes().any(|byte| byte.is_ascii_digit())
            {
                tokens.truncate(first);
                return tokens.push(UNKNOWN);
            }
        }
    }
}

/// Writes `word` as the vocabulary would, and returns the length of the longest piece worth trying.
pub fn spell(word: &str, spelling: &mut String) -> usize {
    spelling.clear();
    let first = word.chars().next().unwrap_or(' ');
    if is_unspaced(first) {
        spelling.push_str(word);
        return MAX_UNSPACED_PIECE_BYTES;
    }
    if word.bytes().all(|byte| byte.is_ascii_digit()) {
        spelling.push('0');
    } else if !in_word(first) {
        spelling.push(first);
    } else if word.is_ascii() {
        spelling.push(WORD_MARK);
        spelling.push_str(word);
        spelling.make_ascii_lowercase();
    } else {
        spelling.push(WORD_MARK);
        spelling.extend(word.chars().flat_map(char::to_lowercase));
    }
    MAX_PIECE_BYTES
}
