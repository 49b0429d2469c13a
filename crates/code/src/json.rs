//! Code inside the strings of a JSON text.

use std::ops::Range;

/// The strings of `text`, with their quotes.
pub(crate) fn strings(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut marks = memchr::memchr2_iter(b'"', b'\\', text.as_bytes());
    std::iter::from_fn(move || {
        let start = marks.next()?;
        let mut escaped = start;
        loop {
            match marks.next()? {
                at if at == escaped => {}
                at if text.as_bytes()[at] == b'\\' => escaped = at + 1,
                at => return Some(start..at + 1),
            }
        }
    })
}

/// For each byte of the text that `string` stands for, and for its end, the place in `string`.
pub(crate) fn places(string: &str) -> Vec<usize> {
    let (mut places, mut at) = (Vec::with_capacity(string.len()), 1);
    while at < string.len() {
        let unit = || u32::from_str_radix(string.get(at + 2..at + 6)?, 16).ok();
        let (written, meant) = match &string.as_bytes()[at..] {
            [b'\\', b'u', ..] => unit().and_then(char::from_u32).map_or((12, 4), |c| (6, c.len_utf8())),
            [b'\\', ..] => (2, 1),
            _ => (1, 1),
        };
        places.extend(std::iter::repeat_n(at, meant));
        at += written;
    }
    places
}
