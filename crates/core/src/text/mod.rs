//! One text seen several ways, each with a map back to the original.
//!
//! A view is the whole text with some runs rewritten in place, so a match may cross from plain text into
//! decoded text. Views are made once per text and shared by all scanners.

mod classes;
mod decode;
mod fold;
mod respell;
mod script;
mod view;

use std::cell::OnceCell;

pub use self::{
    fold::fold,
    script::{is_break, is_invisible, is_unspaced},
    view::View,
};
pub(crate) use script::last_break;

/// How many layers of encoding are undone.
pub const MAX_DEPTH: usize = 4;

/// A text and its views.
pub struct Text<'a> {
    original: &'a str,
    views: OnceCell<Vec<View>>,
    guesses: OnceCell<Vec<View>>,
}

impl<'a> Text<'a> {
    /// Wraps `original`. The views are made when first asked for.
    pub fn new(original: &'a str) -> Self {
        Text { original, views: OnceCell::new(), guesses: OnceCell::new() }
    }

    /// The text as it was written.
    pub fn original(&self) -> &'a str {
        self.original
    }

    /// The normalised text, then the text after each round of undoing escapes, base64 and hex.
    pub fn views(&self) -> &[View] {
        self.views.get_or_init(|| {
            let mut views = vec![View::normalised(self.original)];
            while views.len() <= MAX_DEPTH
                && let Some(last) = views.last()
                && let Some(decoded) = decode::decode(last)
            {
                views.push(last.derive(decoded));
            }
            views
        })
    }

    /// The most decoded view.
    pub fn decoded(&self) -> &View {
        let views = self.views();
        &views[views.len() - 1]
    }

    /// Where the invisible characters of the original stand.
    pub fn invisible(&self) -> impl Iterator<Item = usize> {
        self.views()[0].dropped().filter(|at| self.original[*at..].starts_with(is_invisible))
    }

    /// The most decoded view with spaced letters joined, leet read as letters, and ROT13 undone.
    ///
    /// These are guesses that garble keys and numbers, so they suit only scanners that look for words. They
    /// depend on text further on, so they do not suit a growing text.
    pub fn guesses(&self) -> &[View] {
        self.guesses.get_or_init(|| {
            let base = self.decoded();
            let rewrites = [respell::respell(base), respell::rot13(base.as_str())];
            rewrites.into_iter().flatten().map(|rewritten| base.derive(rewritten)).collect()
        })
    }
}

/// Judged by its first characters, so that it can be said of a text that has only begun.
pub fn looks_like_json(text: &str) -> bool {
    let text = text[..text.floor_char_boundary(256)].trim_start();
    text.starts_with('{')
        || text.strip_prefix('[').is_some_and(|rest| rest.trim_start().starts_with(['"', '{', '[']))
}

/// `text` with every character that could steer a terminal or reorder a line spelt out.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.replace("\r\n", "\n").chars() {
        let joins =
            matches!(c, '\u{200C}' | '\u{200D}' | '\u{FE0F}') && !shown.ends_with(|c: char| c.is_ascii());
        if c.is_control() && !matches!(c, '\n' | '\t') || is_invisible(c) && !joins {
            shown.extend(c.escape_unicode());
        } else {
            shown.push(c);
        }
    }
    shown
}
