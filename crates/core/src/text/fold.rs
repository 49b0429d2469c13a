//! Normalisation: compatibility forms, accents, invisible characters and look-alike letters.

use std::borrow::Cow;

use unicode_normalization::{UnicodeNormalization, char as unicode};

use super::{
    is_invisible, is_unspaced,
    view::{Rewriter, Rewritten},
};

/// `text` as the first view shows it. Patterns are folded the same way, so they may be written with accents.
pub fn fold(text: &str) -> Cow<'_, str> {
    rewrite(text).map_or(Cow::Borrowed(text), |folded| Cow::Owned(folded.text))
}

pub(super) fn rewrite(text: &str) -> Option<Rewritten> {
    let mut rewriter = Rewriter::new(text);
    let mut folded = String::new();
    let mut at = 0;
    while let Some(start) = next_non_ascii(text, at) {
        let run = &text[start..];
        at = start + run.bytes().position(|byte| byte.is_ascii()).unwrap_or(run.len());
        let disguised = passes_for_latin(&text[..start], &text[start..at], &text[at..]);
        let mut chars = text[start..at].char_indices().peekable();
        while let Some((offset, written)) = chars.next() {
            let (mut c, mut end) = (written, offset + written.len_utf8());
            while let Some(&(_, mark)) = chars.peek()
                && composes(mark)
                && let Some(composed) = unicode::compose(c, mark)
            {
                (c, end) = (composed, end + mark.len_utf8());
                chars.next();
            }
            if c == written && (is_unspaced(c) || is_plain(c) && !disguised) {
                continue;
            }
            folded.clear();
            fold_char(c, disguised, &mut folded);
            let span = start + offset..start + end;
            if folded != text[span.clone()] {
                rewriter.replace(span, &folded);
            }
        }
    }
    rewriter.finish()
}

fn next_non_ascii(text: &str, from: usize) -> Option<usize> {
    let bytes = &text.as_bytes()[from..];
    let block = 32 * bytes.chunks(32).position(|block| !block.is_ascii())?;
    Some(from + block + bytes[block..].iter().position(|byte| !byte.is_ascii())?)
}

/// Characters that normalisation leaves alone, listed because they are most of the text in their languages.
fn is_plain(c: char) -> bool {
    matches!(c, '、' | '。' | 'А'..='я' | 'α'..='ω' | 'א'..='ת' | '\u{621}'..='\u{63F}' | '\u{641}'..='\u{64A}' | '\u{900}'..='\u{957}')
}

fn composes(c: char) -> bool {
    matches!(c, '\u{300}'..='\u{36F}' | '\u{1161}'..='\u{11C2}' | '\u{3099}' | '\u{309A}')
}

/// Whether a run of other letters poses as Latin: inside a Latin word, or wholly look-alike after one.
fn passes_for_latin(before: &str, run: &str, after: &str) -> bool {
    let is_latin = |c: char| c.is_ascii_alphabetic();
    let all = |fits: fn(char) -> bool| {
        run.chars().all(|c| !is_unspaced(c) && (!c.is_alphabetic() || is_invisible(c) || fits(c)))
    };
    if before.ends_with(is_latin) || after.starts_with(is_latin) {
        return all(|c| look_alike(c).is_some());
    }
    // By itself the word may be honest Russian, so a rough likeness is not enough.
    let follows = before.strip_suffix(' ').is_some_and(|before| before.ends_with(is_latin));
    follows && run.len() > 2 && all(|c| look_alike(c).is_some() && !"вгкмнтбп".contains(c))
}

fn fold_char(c: char, disguised: bool, output: &mut String) {
    if is_invisible(c) || is_decoration(c) {
        return;
    }
    if let Some(plain) = plain_form(c) {
        return output.push_str(plain);
    }
    if let Some(plain) = small_capital(c).or_else(|| counted_form(c)) {
        return output.push(plain);
    }
    let start = output.len();
    unicode::decompose_compatible(c, |part| output.extend((!is_decoration(part)).then_some(part)));
    if output[start..].is_ascii() {
        return;
    }
    // A sign for a whole phrase hides nothing, and would make the text up to eleven times as long.
    let is_phrase = output.len() - start > 9;
    output.truncate(start);
    match disguised.then(|| look_alike(c)).flatten() {
        Some(letter) => output.push(letter),
        None if is_phrase => output.push(c),
        None => output.extend(c.nfkc()),
    }
}

/// Accents, strike-through, Arabic vowel points and stretching.
fn is_decoration(c: char) -> bool {
    matches!(c, '\u{300}'..='\u{36F}' | '\u{20D0}'..='\u{20FF}' | '\u{640}' | '\u{64B}'..='\u{652}')
}

fn plain_form(c: char) -> Option<&'static str> {
    Some(match c {
        '‘' | '’' | 'ʼ' | '´' => "'",
        '“' | '”' | '„' => "\"",
        '‐' | '‑' | '‒' | '–' | '−' => "-",
        '\u{85}' | '\u{2028}' | '\u{2029}' => "\n",
        '\u{2800}' => " ",
        'ß' => "ss",
        'æ' => "ae",
        'œ' => "oe",
        'ı' => "i",
        'ł' => "l",
        'Ł' => "L",
        'đ' => "d",
        'Đ' => "D",
        'ø' => "o",
        'Ø' => "O",
        _ => return None,
    })
}

fn small_capital(c: char) -> Option<char> {
    if !matches!(c, '\u{250}'..='\u{2AF}' | '\u{1D00}'..='\u{1D2B}' | 'ꜰ' | 'ꜱ' | 'ꞯ') {
        return None;
    }
    "ᴀʙᴄᴅᴇꜰɢʜɪᴊᴋʟᴍɴᴏᴘꞯʀꜱᴛᴜᴠᴡxʏᴢ".chars().zip('a'..).find_map(|(small, plain)| (small == c).then_some(plain))
}

/// Rows of characters in the order of ASCII's: full-width forms, other scripts' digits, boxed letters.
fn counted_form(c: char) -> Option<char> {
    let (first, plain) = match c {
        '！'..='～' => ('！', '!'),
        '٠'..='٩' => ('٠', '0'),
        '۰'..='۹' => ('۰', '0'),
        '०'..='९' => ('०', '0'),
        '০'..='৯' => ('০', '0'),
        '๐'..='๙' => ('๐', '0'),
        '🅐'..='🅩' => ('🅐', 'A'),
        '🅰'..='🆉' => ('🅰', 'A'),
        _ => return None,
    };
    char::from_u32(plain as u32 + (c as u32 - first as u32))
}

/// The Latin letter that `c` can be mistaken for, by Unicode's table of confusables.
fn look_alike(c: char) -> Option<char> {
    let mut buffer = [0; 4];
    let mut skeleton =
        unicode_security::skeleton(c.encode_utf8(&mut buffer)).filter(|part| !is_decoration(*part));
    match (skeleton.next()?, skeleton.next()) {
        // The table writes I as l, and m as rn.
        ('l', None) if c.is_uppercase() => Some('I'),
        ('r', Some('n')) => Some('m'),
        ('ĸ', None) => Some('k'),
        ('ʍ', None) => Some('m'),
        (letter, None) if letter.is_ascii_alphabetic() => Some(letter),
        (letter, None) => small_capital(letter),
        _ => None,
    }
}
