//! Finds insecure code in any text: in fences, diffs and JSON strings, or bare.
//!
//! A search for literal words decides whether any rule can apply to a piece of code. Only then is it parsed, and its
//! values followed from where they come in to where they can do harm. Rules describe those places as calls and
//! assignments with conditions on values, so one pass serves every rule and every grammar.

mod flow;
mod format;
mod guess;
mod imports;
mod json;
mod language;
mod layout;
mod lex;
mod names;
mod piece;
mod prose;
mod rules;
mod site;
mod stream;
mod tree;
mod triggers;
mod value;
mod words;

use std::ops::Range;

use gatewright_core::text::looks_like_json;

pub use self::{
    format::Rule,
    rules::Rules,
    stream::{Matters, Progress, Stream},
};
use self::{language::Language, layout::Layout, piece::Code};

/// A weakness in the code.
#[derive(Clone)]
pub struct Hit<'r> {
    /// The rule that found it.
    pub rule: &'r Rule,
    /// Its place, in bytes.
    pub span: Range<usize>,
    /// Whether the rule needs no dangerous value, or an outsider is seen to steer it.
    pub is_sure: bool,
    /// Whether it is sure and serious.
    pub blocks: bool,
}

/// Whether the name of a file says that it holds code.
pub fn is_source_file(name: &str) -> bool {
    name.contains('.') && Language::named(name).is_some()
}

impl Rules {
    /// The weaknesses in `text`, in order. `name` is the name of its file or its language, if there is one.
    pub fn scan(&self, text: &str, name: Option<&str>) -> Vec<Hit<'_>> {
        let language = name.and_then(Language::named);
        let is_json = || looks_like_json(text) && serde_json::from_str::<serde::de::IgnoredAny>(text).is_ok();
        let mut hits = if language.is_none() && is_json() {
            self.scan_strings(text)
        } else {
            self.scan_pieces(text, language)
        };
        // Rules for one weakness overlap, and the surest speaks for them.
        hits.sort_by_key(|hit| (hit.span.start, hit.rule.cwe, !hit.blocks, !hit.is_sure));
        hits.dedup_by(|next, kept| {
            let is_same = next.rule.cwe == kept.rule.cwe && next.span.start < kept.span.end;
            if is_same && next.blocks && !kept.blocks {
                std::mem::swap(next, kept);
            }
            is_same
        });
        hits
    }

    fn scan_pieces(&self, text: &str, language: Option<Language>) -> Vec<Hit<'_>> {
        let (mut layout, mut hits) = (Layout::new(0, language), Vec::new());
        loop {
            let piece = layout.next(text);
            if let Some(code) = Code::find(self, text, &piece) {
                hits.extend(code.scan());
            }
            if !piece.is_closed {
                return hits;
            }
        }
    }

    fn scan_strings(&self, json: &str) -> Vec<Hit<'_>> {
        let mut hits = Vec::new();
        for string in json::strings(json).filter(|string| json[string.clone()].contains(['(', '=', '$', '|']))
        {
            let written = &json[string.clone()];
            let found = serde_json::from_str(written)
                .map_or(Vec::new(), |text: String| self.scan_pieces(&text, None));
            if !found.is_empty() {
                let places = json::places(written);
                let place = |at: usize| string.start + places[at];
                hits.extend(
                    found
                        .into_iter()
                        .map(|hit| Hit { span: place(hit.span.start)..place(hit.span.end), ..hit }),
                );
            }
        }
        hits
    }

    /// Whether a rule with the id of the one at `index` of [`Rules::iter`] finds `example`, read in that rule's first
    /// language unless it is fenced. With `itself`, only that very rule counts.
    pub fn finds(&self, index: usize, example: &str, itself: bool) -> bool {
        let rule = &self.rules[index];
        let language = rule.languages.iter().next().filter(|_| !example.starts_with("```"));
        let is_counted =
            |hit: &Hit| std::ptr::eq(hit.rule, &rule.item) || !itself && hit.rule.id == rule.item.id;
        self.scan_pieces(example, language).iter().any(is_counted)
    }
}
