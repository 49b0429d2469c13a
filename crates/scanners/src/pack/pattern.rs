//! From a pattern in a rule file to a regular expression.

use std::collections::BTreeMap;

use gatewright_core::{names, text::fold};
use regex_syntax::hir::Hir;

/// Terms may use terms, this deep.
const MAX_NESTING: usize = 8;

/// Between the words of a phrase: any spacing or emphasis, or none, as when spaced letters were joined.
const WORD_GAP: &str = r"(?:[[:space:]*_-]*)";

/// How the patterns of one file are written.
pub(super) struct Syntax {
    pub phrases: bool,
    pub terms: BTreeMap<String, String>,
}

impl Syntax {
    /// Expands terms, and reads `\d`, `\s`, `\w` and `\b` as ASCII: views hold ASCII digits, the Unicode classes are
    /// slow to compile, and a Unicode `\b` finds no edge between a Chinese word and a number.
    pub fn source(&self, pattern: &str) -> Result<String, String> {
        let mut source = String::from(if self.phrases { "(?i)" } else { "" });
        let expanded = expand(self, pattern, MAX_NESTING)?;
        let folded = fold_literals(&expanded);
        let mut chars = folded.chars();
        let mut class_depth = 0usize;
        while let Some(c) = chars.next() {
            match c {
                '\\' => match chars.next() {
                    Some('d') => source.push_str("[0-9]"),
                    Some('D') => source.push_str("[^0-9]"),
                    Some('s') => source.push_str("[[:space:]]"),
                    Some('S') => source.push_str("[[:^space:]]"),
                    Some('w') => source.push_str("[[:word:]]"),
                    Some('W') => source.push_str("[[:^word:]]"),
                    Some('b') => source.push_str(r"(?-u:\b)"),
                    escaped => source.extend(['\\'].into_iter().chain(escaped)),
                },
                ' ' if self.phrases && class_depth == 0 => source.push_str(WORD_GAP),
                _ => {
                    class_depth = (class_depth + usize::from(c == '[')).saturating_sub(usize::from(c == ']'));
                    source.push(c);
                }
            }
        }
        Ok(source)
    }
}

pub(super) fn parse(source: &str) -> Result<Hir, String> {
    regex_syntax::parse(source).map_err(|error| match error {
        regex_syntax::Error::Parse(error) => error.kind().to_string(),
        error => error.to_string(),
    })
}

fn expand(file: &Syntax, pattern: &str, depth: usize) -> Result<String, String> {
    let mut expanded = String::new();
    let mut rest = pattern;
    while let Some((before, after)) = rest.split_once("{{")
        && let Some((name, after)) = after.split_once("}}")
    {
        let known = || file.terms.keys().map(String::as_str);
        let term = file.terms.get(name).ok_or_else(|| names::unknown("term", name, known()))?;
        let depth = depth.checked_sub(1).ok_or_else(|| format!("the term {name:?} uses itself"))?;
        expanded.push_str(&format!("{before}(?:{})", expand(file, term, depth)?));
        rest = after;
    }
    Ok(expanded + rest)
}

/// Folds each character as the views do. A full-width bracket must not become syntax.
fn fold_literals(pattern: &str) -> String {
    let mut folded = String::with_capacity(pattern.len());
    for run in pattern.as_bytes().chunk_by(|a, b| a.is_ascii() == b.is_ascii()) {
        let run = std::str::from_utf8(run).expect("cut only between ASCII and other characters");
        if run.is_ascii() { folded.push_str(run) } else { regex_syntax::escape_into(&fold(run), &mut folded) }
    }
    folded
}

/// The pattern for an operator's literal phrase or name. In a name, `_` and `-` may be swapped or left out; they
/// do not match a space, since "delete user" is everyday English and `delete_user` is not.
pub(super) fn literal(phrase: &str) -> String {
    let phrase = fold(phrase.trim());
    let words = phrase.split(['_', '-']).map(regex_syntax::escape).collect::<Vec<_>>().join("[_-]?");
    if phrase.ends_with(|c: char| c.is_ascii_alphanumeric()) { words + r"(?:\b|_\b)" } else { words }
}
