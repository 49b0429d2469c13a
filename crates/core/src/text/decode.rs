//! One round of undoing JSON, URL, HTML and terminal escapes, base64 and hex.

use std::ops::Range;

use base64::{
    Engine,
    alphabet::STANDARD,
    engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig},
};

use super::{
    View,
    classes::{Block, Window},
    view::{Rewriter, Rewritten},
};

/// Shorter runs are mostly words, and too short to hide anything.
const MIN_RUN: usize = 16;

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &STANDARD,
    GeneralPurposeConfig::new()
        .with_decode_padding_mode(DecodePaddingMode::Indifferent)
        .with_decode_allow_trailing_bits(true),
);

/// A stretch of the source and the text that it encodes.
type Decoded = (Range<usize>, String);

pub(super) fn decode(view: &View) -> Option<Rewritten> {
    let text = view.as_str();
    let mut found = escapes(text);
    found.extend(memchr::memchr_iter(0x1B, text.as_bytes()).filter_map(|at| colour(text, at)));
    view.find(run_starts, |start| {
        let in_run = |byte: &u8| byte.is_ascii_alphanumeric() || b"+/-_".contains(byte);
        found.extend(encoded_run(text, start..start + text[start..].bytes().take_while(in_run).count()));
    });
    // A run that overlaps an escape is decoded in the next round, when the escape is gone.
    Rewriter::swap_all(text, found)
}

fn escapes(text: &str) -> Vec<Decoded> {
    let mut found: Vec<Decoded> = Vec::new();
    let mut done = 0;
    for at in memchr::memchr3_iter(b'\\', b'%', b'&', text.as_bytes()) {
        if at < done {
            continue;
        }
        let rest = &text[at..];
        let escape = match rest.as_bytes()[0] {
            b'\\' => backslash(rest),
            b'%' => escaped_char(rest, "%"),
            _ => entity(rest),
        };
        if let Some((len, plain)) = escape {
            done = at + len;
            found.push((at..done, plain));
        }
    }
    found
}

/// A terminal's colour or cursor code, which stands for no text.
fn colour(text: &str, at: usize) -> Option<Decoded> {
    let code = text[at + 1..].strip_prefix('[')?;
    let numbers = code.bytes().take(32).take_while(|byte| byte.is_ascii_digit() || *byte == b';').count();
    code[numbers..]
        .starts_with(|c: char| c.is_ascii_alphabetic())
        .then(|| (at..at + numbers + 3, String::new()))
}

fn hex_number(text: &str, prefix: &str, digits: usize) -> Option<u32> {
    text.strip_prefix(prefix)?
        .get(..digits)?
        .chars()
        .try_fold(0, |number, c| Some(number << 4 | c.to_digit(16)?))
}

fn backslash(text: &str) -> Option<(usize, String)> {
    let plain = match *text.as_bytes().get(1)? {
        b'n' => '\n',
        b'r' => '\r',
        b't' => '\t',
        byte @ (b'"' | b'\'' | b'\\' | b'/') => byte.into(),
        b'x' => return escaped_char(text, "\\x"),
        b'u' => {
            let units = [0, 6].map(|at| hex_number(text.get(at..)?, "\\u", 4).map(|unit| unit as u16));
            let c = char::decode_utf16(units.into_iter().map_while(|unit| unit)).next()?.ok()?;
            return Some((6 * c.len_utf16(), c.into()));
        }
        _ => return None,
    };
    Some((2, plain.into()))
}

/// One character whose UTF-8 bytes are each written as `prefix` and two hex digits.
fn escaped_char(text: &str, prefix: &str) -> Option<(usize, String)> {
    let width = prefix.len() + 2;
    let byte = |index: usize| hex_number(text.get(index * width..)?, prefix, 2).map(|byte| byte as u8);
    let count = (byte(0)?.leading_ones() as usize).max(1);
    let plain = String::from_utf8((0..count).map(byte).collect::<Option<_>>()?).ok()?;
    Some((count * width, plain))
}

fn entity(text: &str) -> Option<(usize, String)> {
    let name =
        text[1..].bytes().take(32).take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'#').count();
    let entity = text.get(..name + 2).filter(|entity| entity.ends_with(';'))?;
    let plain = html_escape::decode_html_entities(entity);
    (plain != entity).then(|| (entity.len(), plain.into_owned()))
}

/// Where at least `MIN_RUN` base64 characters begin.
fn run_starts(window: &Window) -> u64 {
    let in_run = |block: &Block| block.alphanumeric() | block.base64_mark;
    let first = in_run(window.block) & !window.before(1, in_run);
    (1..MIN_RUN as u32).fold(first, |starts, distance| starts & window.after(distance, in_run))
}

fn encoded_run(text: &str, run: Range<usize>) -> Option<Decoded> {
    let symbols = &text[run.clone()];
    let rest = &text[run.end..];
    // Mail and PEM wrap base64 at these widths, in the middle of words.
    let line_end =
        ["\n", "\r\n"].into_iter().find(|end| matches!(run.len(), 64 | 76) && rest.starts_with(end));
    let tail =
        line_end.map_or_else(|| rest.bytes().take(2).take_while(|byte| *byte == b'=').count(), str::len);
    // A path or a name may lead into the encoded part.
    let after_separator =
        symbols.rfind(['/', '_', '-']).map(|at| at + 1).filter(|at| symbols.len() - at >= MIN_RUN);
    [Some(0), after_separator].into_iter().flatten().find_map(|skip| {
        let (start, symbols) = (run.start + skip, &symbols[skip..]);
        match hex::decode(symbols.strip_prefix("0x").unwrap_or(symbols))
            .ok()
            .and_then(|bytes| readable(&bytes))
        {
            Some(plain) => Some((start..run.end, plain)),
            None => Some((start..run.end + tail, base64(symbols)?)),
        }
    })
}

fn base64(symbols: &str) -> Option<String> {
    let standard = symbols.bytes().map(|byte| match byte {
        b'-' => b'+',
        b'_' => b'/',
        _ => byte,
    });
    let whole = symbols.len() - usize::from(symbols.len() % 4 == 1);
    readable(&BASE64.decode(standard.take(whole).collect::<Vec<_>>()).ok()?)
}

/// `bytes` as text, if all but a tenth of them are text. A few stray bytes must not hide the rest.
fn readable(bytes: &[u8]) -> Option<String> {
    let mut spare = bytes.len() / 10;
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        let is_control = |c: char| c.is_control() && !c.is_ascii_whitespace();
        spare = spare.checked_sub(chunk.invalid().len() + chunk.valid().matches(is_control).count())?;
        text.extend(chunk.valid().chars().filter(|c| !is_control(*c)));
    }
    Some(text)
}
