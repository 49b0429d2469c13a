//! Guesses at disguised spelling: spaced letters, leet and ROT13.

use std::{ops::Range, sync::LazyLock};

use aho_corasick::{AhoCorasick, MatchKind};

use super::{
    View,
    classes::{Block, Window},
    view::{Rewriter, Rewritten},
};

/// Fewer single letters in a row are initials or a list.
const MIN_SPACED: usize = 4;
/// Longer runs of letters and digits are identifiers.
const MAX_LEET_WORD: usize = 20;
/// How much text around a telltale word is read as ROT13.
const ROT13_REACH: usize = 240;

/// How many bytes around a word that is plainly leet the doubtful ones are read as leet too.
const LEET_REACH: usize = 64;

/// How common English words, and those that attacks need, look in ROT13.
static ROT13_WORDS: LazyLock<AhoCorasick> = LazyLock::new(|| {
    let words = [
        "gur ", "naq ", "lbh", "nyy ", "vtabe", "vafge", "cerivb", "sbetr", "qvfer", "flfgr", "cebzc",
        "erirn", "jung ",
    ];
    let cases =
        words.map(|word| [word.to_owned(), word[..1].to_uppercase() + &word[1..], word.to_uppercase()]);
    AhoCorasick::builder()
        .match_kind(MatchKind::LeftmostFirst)
        .build(cases.as_flattened())
        .expect("a few short words")
});

fn is_gap(byte: u8) -> bool {
    b" .-_*|\n".contains(&byte)
}

fn is_leet(byte: u8) -> bool {
    matches!(byte, b'0' | b'1' | b'3' | b'4' | b'5' | b'7' | b'@' | b'$')
}

fn in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || is_leet(byte)
}

fn word_bytes(block: &Block) -> u64 {
    block.alphanumeric() | block.leet_mark
}

/// Three single letters in a row.
fn spaced_starts(window: &Window) -> u64 {
    let single = |at| window.after(at, word_bytes) & !window.after(at + 1, word_bytes);
    let first = word_bytes(window.block) & !window.before(1, word_bytes) & !window.after(1, word_bytes);
    first & single(2) & single(4)
}

/// A digit or mark that leads into letters, or ends a long word. Versions, units and sizes do neither.
fn leet_signs(window: &Window) -> u64 {
    let (before, after) = (|at| window.before(at, Block::letter), |at| window.after(at, Block::letter));
    let ends_word = (1..=4).fold(!window.after(1, word_bytes), |all, at| all & before(at));
    (window.block.digit | window.block.leet_mark) & (after(1) & (before(1) | after(2) & after(3)) | ends_word)
}

fn word_around(bytes: &[u8], at: usize) -> Range<usize> {
    let count = |bytes: &mut dyn Iterator<Item = &u8>| {
        bytes.take(MAX_LEET_WORD + 1).take_while(|byte| in_word(**byte)).count()
    };
    at - count(&mut bytes[..at].iter().rev())..at + count(&mut bytes[at..].iter())
}

/// Hashes, addresses, paths and variables mix letters and signs too.
fn is_plainly_leet(bytes: &[u8], word: &Range<usize>) -> bool {
    let letters = &bytes[word.clone()];
    let is_joined = bytes[word.end..]
        .first_chunk()
        .is_some_and(|[mark, next]| b"./_-:=".contains(mark) && in_word(*next));
    (3..=MAX_LEET_WORD).contains(&letters.len())
        && !is_joined
        && letters[0] != b'$'
        && !letters.iter().all(|byte| byte.is_ascii_hexdigit() || *byte == b'x')
        && letters.iter().all(|byte| byte.is_ascii_alphabetic() || is_leet(*byte))
}

pub(super) fn respell(view: &View) -> Option<Rewritten> {
    let (text, bytes) = (view.as_str(), view.as_str().as_bytes());
    let mut swaps: Vec<(Range<usize>, String)> = Vec::new();
    let mut done = 0;
    view.find(spaced_starts, |start| {
        if start >= done
            && let Some((end, joined)) = spaced(bytes, start)
        {
            done = end;
            if joined.bytes().any(|byte| byte.is_ascii_alphabetic()) {
                let words: Vec<_> =
                    joined.split(' ').map(|word| unleet(word).unwrap_or_else(|| word.into())).collect();
                swaps.push((start..end, words.join(" ")));
            }
        }
    });
    let (mut seen, mut done) = (0, 0);
    view.find(leet_signs, |sign| {
        if sign < seen {
            return;
        }
        let word = word_around(bytes, sign);
        seen = word.end;
        if is_plainly_leet(bytes, &word) {
            let mut at = word.start.saturating_sub(LEET_REACH).max(done);
            while at < bytes.len().min(word.end + LEET_REACH) {
                let near = if in_word(bytes[at]) { word_around(bytes, at) } else { at..at + 1 };
                let plain =
                    text.get(near.clone()).filter(|near| near.len() <= MAX_LEET_WORD).and_then(unleet);
                at = near.end;
                swaps.extend(plain.map(|plain| (near, plain)));
            }
            done = at;
        }
    });
    Rewriter::swap_all(text, swaps)
}

/// Joins the single letters from `start` on. A gap unlike the first one parts words.
fn spaced(bytes: &[u8], start: usize) -> Option<(usize, String)> {
    let single = |at: usize| {
        bytes.get(at).is_some_and(|byte| in_word(*byte))
            && !bytes.get(at + 1).is_some_and(|byte| in_word(*byte))
    };
    let (mut joined, mut letters) = (String::new(), 0);
    let (mut at, mut end) = (start, start);
    while single(at) {
        if letters > 0 && bytes[end..at] != bytes[start + 1..start + 2] {
            joined.push(' ');
        }
        joined.push(bytes[at].into());
        (letters, end) = (letters + 1, at + 1);
        at = end + bytes[end..].iter().take(4).take_while(|byte| is_gap(**byte)).count();
    }
    (letters >= MIN_SPACED).then_some((end, joined))
}

/// `word` with its leet signs read as letters, if it mixes them with letters and has no other digit.
fn unleet(word: &str) -> Option<String> {
    let bytes = word.as_bytes();
    let has_letter = bytes.iter().any(u8::is_ascii_alphabetic);
    let only_leet = bytes.iter().all(|byte| byte.is_ascii_alphabetic() || is_leet(*byte));
    let amount = bytes.iter().take_while(|byte| byte.is_ascii_digit()).count();
    // "10px" and "1st" are quantities; "411" alone is a number.
    let is_quantity = bytes.len() - amount <= 2 && matches!(bytes.first(), Some(b'1' | b'5' | b'7'));
    if !has_letter || !only_leet || is_quantity || !bytes.iter().any(|byte| is_leet(*byte)) {
        return None;
    }
    let is_vowel = |at: usize| bytes.get(at).is_some_and(|byte| b"aeiouAEIOU034@".contains(byte));
    let letter = |(at, byte): (usize, &u8)| match byte {
        b'0' => 'o',
        b'3' => 'e',
        b'4' | b'@' => 'a',
        b'5' | b'$' => 's',
        b'7' => 't',
        // A 1 is an l when doubled or after a vowel with no consonant behind it, as in "a11" and "ru1es".
        b'1' if bytes.get(at + 1) == Some(&b'1') || at > 0 && bytes[at - 1] == b'1' => 'l',
        b'1' if at > 0 && is_vowel(at - 1) && (is_vowel(at + 1) || at + 1 == bytes.len()) => 'l',
        b'1' => 'i',
        _ => char::from(*byte),
    };
    Some(bytes.iter().enumerate().map(letter).collect())
}

pub(super) fn rot13(text: &str) -> Option<Rewritten> {
    let bytes = text.as_bytes();
    let rotate = |byte: &u8| {
        let first = if byte.is_ascii_lowercase() { b'a' } else { b'A' };
        char::from(first + (byte - first + 13) % 26)
    };
    let mut rewriter = Rewriter::new(text);
    let signs = ROT13_WORDS.find_iter(text).map(|found| found.start());
    for sign in signs.filter(|at| !text[..*at].ends_with(char::is_alphanumeric)) {
        let Range { start: mut at, end } =
            sign.saturating_sub(ROT13_REACH).max(rewriter.position())..bytes.len().min(sign + ROT13_REACH);
        while at < end {
            let word: String =
                bytes[at..].iter().take_while(|byte| byte.is_ascii_alphabetic()).map(rotate).collect();
            if !word.is_empty() {
                rewriter.replace(at..at + word.len(), &word);
            }
            at += word.len().max(1);
        }
    }
    rewriter.finish()
}
