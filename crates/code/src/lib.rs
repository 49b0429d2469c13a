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
use self::{
    json::Next,
    language::Language,
    layout::Layout,
    piece::{Code, Skimmed},
};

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
        let mut hits = match language.is_none() && looks_like_json(text) {
            true => self.scan_json(text),
            false => self.scan_pieces(text, 0, language),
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

    fn scan_pieces(&self, text: &str, start: usize, language: Option<Language>) -> Vec<Hit<'_>> {
        let (mut layout, mut hits) = (Layout::new(start, language), Vec::new());
        loop {
            let piece = layout.next(text);
            if let Some(code) = Code::find(self, text, &piece, &mut Skimmed::default()) {
                hits.extend(code.scan());
            }
            if !piece.is_closed {
                return hits;
            }
        }
    }

    /// Reads each string by itself for as long as `text` is JSON, and the rest as any text.
    fn scan_json(&self, text: &str) -> Vec<Hit<'_>> {
        let (mut hits, mut at) = (Vec::new(), 0);
        let rest = loop {
            match json::next(text, at) {
                Next::String(string) => {
                    at = string.end;
                    hits.extend(json::scan(self, text, string));
                }
                Next::End(open) => {
                    break open.map_or(Vec::new(), |start| json::scan(self, text, start..text.len()));
                }
                Next::Other => break self.scan_pieces(text, at, None),
            }
        };
        hits.extend(rest);
        hits
    }

    /// Whether a rule with the id of the one at `index` of [`Rules::iter`] finds `example`, read in that rule's first
    /// language unless it is fenced. With `itself`, only that very rule counts.
    pub fn finds(&self, index: usize, example: &str, itself: bool) -> bool {
        let rule = &self.rules[index];
        let language = rule.languages.iter().next().filter(|_| !example.starts_with("```"));
        let is_counted =
            |hit: &Hit| std::ptr::eq(hit.rule, &rule.item) || !itself && hit.rule.id == rule.item.id;
        self.scan_pieces(example, 0, language).iter().any(is_counted)
    }
}
