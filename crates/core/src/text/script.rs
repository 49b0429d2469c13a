//! Facts about characters.

/// Whether `c` shows nothing: Unicode's default-ignorable code points.
pub fn is_invisible(c: char) -> bool {
    matches!(c,
        '\u{AD}' | '\u{34F}' | '\u{61C}' | '\u{115F}' | '\u{1160}' | '\u{17B4}' | '\u{17B5}' | '\u{180B}'..='\u{180F}'
        | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{206F}' | '\u{3164}'
        | '\u{FE00}'..='\u{FE0F}' | '\u{FEFF}' | '\u{FFA0}' | '\u{FFF0}'..='\u{FFF8}'
        | '\u{1BCA0}'..='\u{1BCA3}' | '\u{1D173}'..='\u{1D17A}' | '\u{E0000}'..='\u{E0FFF}')
}

/// Whether `c` is a letter of a script in which a word may begin at any letter.
pub fn is_unspaced(c: char) -> bool {
    matches!(c,
        '\u{4E00}'..='\u{9FFF}' | '\u{3400}'..='\u{4DBF}' | '\u{3041}'..='\u{3096}' | '\u{30A1}'..='\u{30FC}'
        | '\u{AC00}'..='\u{D7A3}' | '\u{E01}'..='\u{E30}' | '\u{E81}'..='\u{EB0}' | '\u{1000}'..='\u{102A}'
        | '\u{1780}'..='\u{17B3}')
}

/// The last place in `floor..=at` where `text` can be cut without changing any view of either side, or `floor`.
/// No escape, encoded run or normalised letter reaches across such a place.
pub(crate) fn last_break(text: &str, floor: usize, at: usize) -> usize {
    let mut next = text[at..].chars().next();
    for (index, c) in text[floor..at].char_indices().rev() {
        if is_break(c) || next.is_some_and(is_unspaced) {
            return floor + index + c.len_utf8();
        }
        next = Some(c);
    }
    floor
}

/// Whether a stream may be cut after `c`.
pub fn is_break(c: char) -> bool {
    c.is_ascii_whitespace() || matches!(c, ',' | '"' | '(' | ')' | '{' | '}' | '<' | '>')
}
