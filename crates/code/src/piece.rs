//! Scanning one piece of code.

use std::ops::Range;

use crate::{
    Hit, Rules,
    flow::Flow,
    guess::guess,
    imports::{self, Imports},
    language::Language,
    layout::Piece,
    lex::Lexed,
    prose::is_prose,
    rules::Event,
    site::{Matcher, Site},
    tree::Tree,
    triggers::{Mark, Purpose, Trigger},
};

/// How much of the start of its block is searched for the imports of a later piece.
const HEAD: usize = 8 << 10;
/// How far a pattern may run on from its word.
pub(crate) const MAX_MATCH: usize = 1 << 10;

/// A piece's code, and the triggers in it.
pub(crate) struct Code<'r, 'a> {
    pub rules: &'r Rules,
    text: &'a str,
    piece: &'a Piece,
    pub code: std::borrow::Cow<'a, str>,
    pub triggers: Vec<Trigger<'r>>,
}

/// The whole lines of a growing piece that have been searched already, and their triggers.
#[derive(Default)]
pub(crate) struct Skimmed {
    range: Range<usize>,
    marks: Vec<Mark>,
}

impl<'r, 'a> Code<'r, 'a> {
    /// `None` if no rule can apply to `piece` of `text`.
    pub fn find(rules: &'r Rules, text: &'a str, piece: &'a Piece, skimmed: &mut Skimmed) -> Option<Self> {
        let code = piece.code(text);
        if skimmed.range.start != piece.range.start || skimmed.range.end > piece.range.end {
            *skimmed = Skimmed { range: piece.range.start..piece.range.start, marks: Vec::new() };
        }
        let mut triggers: Vec<_> = skimmed.marks.iter().map(|mark| rules.triggers.recall(*mark)).collect();
        let mut at = skimmed.range.len();
        if piece.block.language.is_some() {
            rules.triggers.find(&code, at..code.len(), &mut triggers);
        } else {
            for line in code[at..].split_inclusive('\n') {
                if !is_prose(line) {
                    rules.triggers.find(&code, at..at + line.len(), &mut triggers);
                }
                at += line.len();
            }
        }
        triggers.retain(|trigger| piece.block.language.is_none_or(|language| trigger.applies_to(language)));
        if !piece.is_closed {
            let lines_end = code.rfind('\n').map_or(0, |at| at + 1);
            let settled = triggers[skimmed.marks.len()..].iter().filter(|trigger| trigger.at < lines_end);
            skimmed.marks.extend(settled.map(Trigger::mark));
            skimmed.range.end = piece.range.start + lines_end;
        }
        triggers.iter().any(|trigger| trigger.rule().is_some()).then_some(Code {
            rules,
            text,
            piece,
            code,
            triggers,
        })
    }

    fn head(&self) -> &'a str {
        let start = self.piece.block.start;
        &self.text[start..self.text.floor_char_boundary(start + HEAD).min(self.piece.range.start)]
    }

    /// The triggers in `language` whose rules have all else that they need.
    pub fn candidates(&self, language: Language) -> Vec<Trigger<'r>> {
        let mut searched: Vec<(&str, bool)> = Vec::new();
        let mut is_qualified = |trigger: &Trigger<'r>| {
            let Some(qualifier) = &trigger.cue.qualifier else { return true };
            if let Some((_, is_found)) = searched.iter().find(|(known, _)| known == qualifier) {
                return *is_found;
            }
            searched.push((qualifier, self.code.contains(qualifier) || self.head().contains(qualifier)));
            searched[searched.len() - 1].1
        };
        let mut triggers = self.triggers.clone();
        triggers.retain(|trigger| trigger.applies_to(language) && is_qualified(trigger));
        let origins = triggers.iter().filter_map(|trigger| match trigger.cue.purpose {
            Purpose::Source(origin) => Some(origin),
            Purpose::Rule(..) => None,
        });
        let furthest = origins.max().unwrap_or(crate::value::Origin::Parameter);
        let has_source =
            |rule: usize| self.rules.rules[rule].item.origin().is_none_or(|origin| origin <= furthest);
        triggers.retain(|trigger| trigger.rule().is_some_and(has_source));
        triggers
    }

    /// What the rules find in it. Where it could be of two languages, one that finds something is believed.
    pub fn scan(&self) -> Vec<Hit<'r>> {
        let languages = self.piece.block.language.map_or_else(|| self.guess(), |language| vec![language]);
        languages
            .into_iter()
            .map(|language| self.hits(language, false))
            .find(|hits| !hits.is_empty())
            .unwrap_or_default()
    }

    fn guess(&self) -> Vec<Language> {
        let mut hints = [0; Language::COUNT];
        for trigger in self.triggers.iter().filter(|trigger| trigger.rule().is_some()) {
            let is_qualified =
                || {
                    trigger.cue.qualifier.as_ref().is_some_and(|name| {
                        self.code[..trigger.at].trim_end_matches(['.', ':']).ends_with(name)
                    })
                };
            for language in trigger.cue.languages.iter().filter(|language| trigger.applies_to(*language)) {
                hints[language as usize] = hints[language as usize].max(if is_qualified() { 6 } else { 2 });
            }
        }
        guess(&self.code, |language| hints[language as usize])
    }

    /// What the rules find in it, read as `language`, with places in the whole text.
    pub fn hits(&self, language: Language, is_growing: bool) -> Vec<Hit<'r>> {
        let mut candidates = self.candidates(language);
        if candidates.is_empty() {
            return Vec::new();
        }
        let lexed = Lexed::new(&self.code, language, self.piece.block.language.is_none());
        candidates.retain(|trigger| lexed.code.as_bytes()[trigger.at] != b' ');
        let is_pattern =
            |trigger: &mut Trigger| matches!(trigger.cue.purpose, Purpose::Rule(_, Event::Pattern));
        let mut matcher = Matcher::new(&lexed.code, is_growing);
        let mut hits: Vec<Hit> = candidates
            .extract_if(.., is_pattern)
            .filter(|trigger| language == Language::Xml || !lexed.is_in_string(trigger.at))
            .filter_map(|trigger| self.pattern_hit(&mut matcher, trigger))
            .collect();
        if let Some(tree) = (!candidates.is_empty()).then(|| Tree::parse(&lexed.code, language)).flatten() {
            let mut known = Imports::default();
            [self.head(), &lexed.code].into_iter().for_each(|code| imports::read(code, language, &mut known));
            hits.extend(Flow::hits(self.rules, language, &known, matcher, tree.root()));
        }
        let Range { start, end } = self.piece.range;
        for Hit { span, .. } in &mut hits {
            let first = self.text.floor_char_boundary((start + span.start).min(end));
            let found = &self.text[first..self.text.floor_char_boundary((start + span.end).min(end))];
            *span = first..first + found.trim_end().len();
        }
        hits.retain(|hit| !hit.span.is_empty() && !self.piece.is_context(self.text, &hit.span));
        hits
    }

    fn pattern_hit(&self, matcher: &mut Matcher, trigger: Trigger) -> Option<Hit<'r>> {
        let rule = &self.rules.rules[trigger.rule()?].item;
        let source = &matcher.source[..matcher.source.floor_char_boundary(trigger.at + MAX_MATCH)];
        let found = rule
            .pattern
            .as_ref()?
            .regex()
            .find_at(source, trigger.at)
            .filter(|found| found.start() == trigger.at)?;
        matcher.hit(rule, &Site { span: found.range(), code: found.as_str(), ..Site::default() })
    }
}
