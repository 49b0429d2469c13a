//! Scanning a text that is still being written.

use std::{cmp::Reverse, ops::Range};

use gatewright_core::text::{is_break, looks_like_json};

use crate::{
    Hit, Rule, Rules,
    json::{self, Next},
    language::Language,
    layout::{Layout, Piece},
    lex::is_complete,
    piece::{Code, MAX_MATCH, Skimmed},
    prose::is_prose,
    triggers::Trigger,
};

const MAX_ALIASES: usize = 32;
/// An open piece is read again for each trigger in it. Past so many bytes of reading for each byte of the text, what
/// is in doubt is held instead, so that no text makes a chunk dear.
const READING_A_BYTE: usize = 2000;
const FIRST_READING: usize = 16 << 20;
/// How much dearer parsing a piece is than skimming it.
const PARSING: usize = 8;
/// And how much dearer it is to tell whether a line is prose.
const TELLING: usize = 40;
/// A parser is slow on text of another language.
const GUESSING: usize = 8;

/// What is remembered of a growing text, so that each piece of it is read a bounded number of times.
pub struct Stream {
    layout: Layout,
    skimmed: Skimmed,
    /// The end of the last string, while the text may be JSON.
    json_end: Option<usize>,
    /// Up to here no rule that matters applies.
    cleared: usize,
    /// The names that imports gave to functions which matter, each with a call by the real name.
    aliases: Vec<(String, String)>,
    /// How many bytes have been read, each as often as it was.
    read: usize,
}

impl Default for Stream {
    fn default() -> Self {
        Stream {
            layout: Layout::new(0, None),
            skimmed: Skimmed::default(),
            json_end: Some(0),
            cleared: 0,
            aliases: Vec::new(),
            read: 0,
        }
    }
}

/// What is known of a growing text.
#[derive(Default)]
pub struct Progress<'r> {
    /// The findings in blocks that have ended. They are final.
    pub hits: Vec<Hit<'r>>,
    /// From here on the text may hold a finding that matters.
    pub hold_from: Option<usize>,
}

/// Says which findings must not be released.
pub trait Matters {
    /// Whether a finding of `rule` that does or does not block by itself would be withheld or changed.
    fn matters(&self, rule: &Rule, blocks: bool) -> bool;
}

impl Stream {
    /// Reads `text`, which has been released up to `from`.
    pub fn advance<'r>(
        &mut self,
        rules: &'r Rules,
        text: &str,
        from: usize,
        policy: &impl Matters,
    ) -> Progress<'r> {
        let from = from.max(self.cleared).min(text.len());
        let may_matter = |trigger: &Trigger| {
            let rule = trigger.rule().map(|rule| &rules.rules[rule].item);
            rule.is_some_and(|rule| policy.matters(rule, rule.severity == gatewright_core::Severity::High))
        };
        let mut triggers = Vec::new();
        rules.triggers.find(text, from..text.len(), &mut triggers);
        triggers.retain(may_matter);
        self.follow_aliases(rules, text, from, &mut triggers);
        let mut progress = Progress::default();
        let matters = |hit: &Hit| hit.span.start >= from && policy.matters(hit.rule, hit.blocks);
        if !triggers.is_empty() && looks_like_json(text) {
            self.read_json(rules, text, &mut triggers, matters, &mut progress);
        }
        while !triggers.is_empty() {
            if self.read > FIRST_READING + READING_A_BYTE * text.len() {
                progress.hold_from = triggers.iter().map(|trigger| trigger.at).min();
                break;
            }
            let mut layout = self.layout.clone();
            let piece = layout.next(text);
            let mut inside: Vec<Trigger> =
                triggers.extract_if(.., |trigger| trigger.at < piece.range.end).collect();
            // The triggers of one line share the answer.
            let mut line = (0..0, false);
            inside.retain(|trigger| {
                trigger.at >= piece.range.start && is_in_code(text, &piece, trigger, &mut line)
            });
            self.read += piece.range.len() + TELLING * line.0.len();
            if let Some(code) =
                (!inside.is_empty()).then(|| Code::find(rules, text, &piece, &mut self.skimmed)).flatten()
            {
                match piece.is_closed {
                    true => progress.hits.extend(code.scan()),
                    false => progress.hold_from = doubt(&code, &piece, &inside, from, policy, &mut self.read),
                }
            }
            if !piece.is_closed {
                break;
            }
            if piece.range.end <= from {
                self.layout = layout;
            } else {
                // The rest is read once this piece has been released.
                progress.hold_from = triggers.iter().map(|trigger| trigger.at).min();
                break;
            }
        }
        progress.hits.retain(matters);
        let found = progress.hits.iter().map(|hit| hit.span.start).chain(progress.hold_from).min();
        self.cleared =
            found.map_or(text.len(), |at| text[..at].trim_end_matches(|c| !is_break(c)).len().max(from));
        progress
    }

    /// Settles those of `triggers` that stand in the JSON which `text` starts with.
    fn read_json<'r>(
        &mut self,
        rules: &'r Rules,
        text: &str,
        triggers: &mut Vec<Trigger>,
        matters: impl Fn(&Hit) -> bool,
        progress: &mut Progress<'r>,
    ) {
        triggers.sort_by_key(|trigger| Reverse(trigger.at));
        while let Some((at, first)) = self.json_end.zip(triggers.last().map(|trigger| trigger.at)) {
            match json::next(text, at) {
                Next::String(string) => {
                    triggers.truncate(triggers.partition_point(|trigger| trigger.at >= string.end));
                    let mut hits =
                        if first < string.end { json::scan(rules, text, string.clone()) } else { Vec::new() };
                    hits.retain(&matters);
                    // A string with a finding is read again until the gate has taken that.
                    if !hits.is_empty() {
                        (progress.hits, progress.hold_from) =
                            (hits, triggers.pop().map(|trigger| trigger.at));
                        return triggers.clear();
                    }
                    self.json_end = Some(string.end);
                }
                Next::End(_) => {
                    progress.hold_from = Some(first);
                    triggers.clear();
                }
                Next::Other => (self.json_end, self.layout) = (None, Layout::new(at, None)),
            }
        }
    }

    /// Learns the names that `triggers` give, and adds a trigger for each use of one after `from`.
    fn follow_aliases<'r>(
        &mut self,
        rules: &'r Rules,
        text: &str,
        from: usize,
        triggers: &mut Vec<Trigger<'r>>,
    ) {
        for trigger in triggers.iter().filter(|trigger| trigger.is_renamed) {
            let mut words = text[trigger.at..]
                .split(|c: char| !c.is_ascii_alphanumeric() && c != '_')
                .filter(|word| !["", "as"].contains(word));
            let alias =
                words.next().zip(words.next()).map(|(name, alias)| (alias.to_owned(), format!("{name}(")));
            self.aliases.extend(
                alias.filter(|alias| self.aliases.len() < MAX_ALIASES && !self.aliases.contains(alias)),
            );
        }
        for (alias, call) in &self.aliases {
            for (at, _) in text[from..].match_indices(alias) {
                let mut found = Vec::new();
                rules.triggers.find(call, 0..call.len(), &mut found);
                triggers.extend(found.into_iter().map(|trigger| trigger.renamed_at(from + at)));
            }
        }
    }
}

/// `last` is the line that was looked at last, and whether it is code.
fn is_in_code(text: &str, piece: &Piece, trigger: &Trigger, last: &mut (Range<usize>, bool)) -> bool {
    if let Some(language) = piece.block.language {
        return trigger.applies_to(language);
    } else if !last.0.contains(&trigger.at) {
        let start =
            text[piece.range.start..trigger.at].rfind('\n').map_or(0, |at| at + 1) + piece.range.start;
        let line = text[start..piece.range.end].lines().next().unwrap_or_default();
        *last = (
            start..start + line.len(),
            piece.block.is_diff || !is_prose(&line[crate::layout::margin(line)..]),
        );
    }
    last.1
}

/// Where an open piece may first hold a finding that matters. While its language is a guess, any may be right.
fn doubt(
    code: &Code,
    piece: &Piece,
    triggers: &[Trigger],
    from: usize,
    policy: &impl Matters,
    read: &mut usize,
) -> Option<usize> {
    let start = piece.range.start;
    let languages =
        Language::all().filter(|language| piece.block.language.is_none_or(|known| known == *language));
    let doubts = languages.filter_map(|language| {
        let mut own: Vec<&Trigger> = triggers.iter().filter(|trigger| trigger.applies_to(language)).collect();
        own.sort_by_key(|trigger| trigger.at);
        let first = own.first()?.at;
        let is_open = |trigger: &&&Trigger| {
            let rest = &code.code[trigger.at - start..];
            let pattern = trigger.rule().and_then(|rule| code.rules.rules[rule].item.pattern.as_ref());
            match pattern {
                Some(pattern) => rest.len() < MAX_MATCH && (!rest.contains('\n') || pattern.may_go_on(rest)),
                None => {
                    !is_complete(&code.code, trigger.at - start, language, piece.block.language.is_none())
                }
            }
        };
        let open = own.iter().find(is_open).map(|trigger| trigger.at);
        let guessing = if piece.block.language.is_some() { 1 } else { GUESSING };
        *read += guessing * piece.range.len() * if open == Some(first) { 1 } else { PARSING + own.len() };
        let is_candidate = |candidate: &Trigger| {
            own.iter()
                .any(|trigger| trigger.at == start + candidate.at && std::ptr::eq(trigger.cue, candidate.cue))
        };
        if open == Some(first)
            || !own.iter().any(|trigger| trigger.is_renamed)
                && !code.candidates(language).iter().any(is_candidate)
        {
            return open;
        }
        let hits = code.hits(language, true).into_iter();
        let mattering = hits.filter(|hit| hit.span.start >= from && policy.matters(hit.rule, hit.blocks));
        mattering.map(|hit| hit.span.start).chain(open).min()
    });
    doubts.min()
}
