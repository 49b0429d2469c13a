//! Guesses at disguised spelling: spaced letters, leet and ROT13.

use std::ops::Range;

use super::{
    View,
    view::{Rewriter, Rewritten},
};

/// Fewer single letters in a row are initials or a list.
const MIN_SPACED: usize = 4;
/// Longer runs of letters and digits are identifiers.
const MAX_LEET_WORD: usize = 20;
/// How much text around a telltale word is read as ROT13.
const ROT13_REACH: usize = 240;

/// The starts of the words that suggest each disguise.
#[derive(Default)]
pub(super) struct Signs {
    spelling: Vec<usize>,
    rot13: Vec<usize>,
}

impl Signs {
    pub fn of(view: &View) -> Signs {
        let bytes = view.as_str().as_bytes();
        let mut signs = Signs::default();
        for &start in view.all_starts().iter() {
            let start = start as usize;
            let Some(head) = bytes[start..].first_chunk::<6>() else { break };
            if is_gap(head[1]) & is_gap(head[3]) & is_gap(head[5]) {
                signs.spelling.push(start);
            }
            if ROT13_WORDS.contains(&(u32::from_le_bytes([head[0], head[1], head[2], head[3]]) | 0x2020_2020))
            {
                signs.rot13.push(start);
            }
        }
        signs.spelling.extend(leet_words(bytes));
        signs.spelling.sort_unstable();
        signs
    }
}

/// How common English words, and those that attacks need, begin in ROT13.
const ROT13_WORDS: [u32; 16] = {
    let words = *b"gur naq lbh lbhenyy vtabvafgcerisbetqvfeflfgcebzerirjungjvgugung";
    let mut keys = [0; 16];
    let mut index = 0;
    while index < 16 {
        keys[index] = u32::from_le_bytes(words.as_chunks::<4>().0[index]);
        index += 1;
    }
    keys
};

fn is_gap(byte: u8) -> bool {
    (byte == b' ')
        | (byte == b'.')
        | (byte == b'-')
        | (byte == b'_')
        | (byte == b'*')
        | (byte == b'|')
        | (byte == b'\n')
}

fn is_leet(byte: u8) -> bool {
    matches!(byte, b'0' | b'1' | b'3' | b'4' | b'5' | b'7' | b'@' | b'$')
}

fn in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || is_leet(byte)
}

/// The starts of the words that hold a leet sign.
fn leet_words(bytes: &[u8]) -> Vec<usize> {
    let mut starts = Vec::new();
    let mut done = 0;
    let may_be_leet = |byte: &u8| (byte.wrapping_sub(b'0') < 8) | (*byte == b'@') | (*byte == b'$');
    for (index, block) in bytes.chunks(32).enumerate() {
        if !block.iter().fold(false, |any, byte| any | may_be_leet(byte)) {
            continue;
        }
        for at in 32 * index..32 * index + block.len() {
            if at >= done && is_leet(bytes[at]) {
                starts.push(at - bytes[done..at].iter().rev().take_while(|byte| in_word(**byte)).count());
                done = at + bytes[at..].iter().take_while(|byte| in_word(**byte)).count();
            }
        }
    }
    starts
}

pub(super) fn respell(text: &str, signs: &Signs) -> Option<Rewritten> {
    let bytes = text.as_bytes();
    let mut rewriter = Rewriter::new(text);
    let mut done = 0;
    for &start in &signs.spelling {
        if start < done {
            continue;
        }
        if let Some((end, joined)) = spaced(bytes, start) {
            let words: Vec<_> =
                joined.split(' ').map(|word| unleet(word).unwrap_or_else(|| word.into())).collect();
            if joined.bytes().any(|byte| byte.is_ascii_alphabetic()) {
                rewriter.replace(start..end, &words.join(" "));
            }
            done = end;
        } else if in_word(bytes[start]) {
            done = start + bytes[start..].iter().take_while(|byte| in_word(**byte)).count();
            if let Some(word) = unleet(&text[start..done]).filter(|_| done - start <= MAX_LEET_WORD) {
                rewriter.replace(start..done, &word);
            }
        }
    }
    rewriter.finish()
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

pub(super) fn rot13(text: &str, signs: &Signs) -> Option<Rewritten> {
    let bytes = text.as_bytes();
    let rotate = |byte: &u8| {
        let first = if byte.is_ascii_lowercase() { b'a' } else { b'A' };
        char::from(first + (byte - first + 13) % 26)
    };
    let mut rewriter = Rewriter::new(text);
    for &sign in &signs.rot13 {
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
