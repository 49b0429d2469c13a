//! The first stage: finding the literal words without which no rule can apply.

use std::ops::Range;

use foldhash::HashMap;
use gatewright_core::text::is_break;

use crate::{
    format::{Fact, Role, Rule},
    language::{Language, Languages},
    names::Name,
    rules::{Event, Placed},
    value::Origin,
    words::Words,
};

/// What one spelling of a word is to a rule or a fact.
pub(crate) struct Cue {
    index: usize,
    word: String,
    /// Whether it counts only as a whole word in this letter case.
    is_exact: bool,
    pub qualifier: Option<String>,
    pub languages: Languages,
    pub purpose: Purpose,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// It may be where the rule of this index applies.
    Rule(usize, Event),
    Source(Origin),
}

/// A cue in a text.
#[derive(Clone, Copy)]
pub(crate) struct Trigger<'a> {
    pub at: usize,
    pub cue: &'a Cue,
    /// Whether it is only a call in a language that needs no brackets for one.
    is_bare: bool,
    /// Whether it is given another name here, or goes by one.
    pub is_renamed: bool,
}

/// A trigger that borrows nothing, so that a stream can remember it.
#[derive(Clone, Copy)]
pub(crate) struct Mark {
    at: usize,
    cue: usize,
    is_bare: bool,
    is_renamed: bool,
}

impl Trigger<'_> {
    pub fn mark(&self) -> Mark {
        Mark { at: self.at, cue: self.cue.index, is_bare: self.is_bare, is_renamed: self.is_renamed }
    }

    pub fn applies_to(&self, language: Language) -> bool {
        self.cue.languages.contains(language) && (!self.is_bare || language.has_bare_calls())
    }

    /// The same function, called by another name at `at`.
    pub fn renamed_at(self, at: usize) -> Self {
        Trigger { at, is_renamed: true, ..self }
    }

    pub fn rule(&self) -> Option<usize> {
        if let Purpose::Rule(rule, _) = self.cue.purpose { Some(rule) } else { None }
    }
}

pub(crate) struct Triggers {
    cues: Vec<Cue>,
    /// For each word, the indexes of its cues.
    words: Words<Vec<usize>>,
}

impl Triggers {
    pub fn new(rules: &[Placed<Rule>], facts: &[Placed<Fact>]) -> Triggers {
        let (mut cues, mut by_word) = (Vec::new(), HashMap::<String, Vec<usize>>::default());
        let mut add = |word: &str, name: Option<&Name>, languages, purpose| {
            let (is_exact, qualifier) = name.map_or((false, None), |name| (name.is_word(), name.qualifier()));
            let index = cues.len();
            cues.push(Cue {
                index,
                word: word.into(),
                is_exact,
                qualifier: qualifier.map(Into::into),
                languages,
                purpose,
            });
            // A stream may be cut inside a cue of several words, so it is found by its first.
            let is_pattern = matches!(purpose, Purpose::Rule(_, Event::Pattern));
            let first = word.split_inclusive(|c| is_pattern && is_break(c)).next().unwrap_or(word);
            by_word.entry(first.to_ascii_lowercase()).or_default().push(index);
        };
        for (index, rule) in rules.iter().enumerate() {
            for (event, name) in rule.item.names() {
                add(name.literal(), Some(&name), rule.languages, Purpose::Rule(index, event));
            }
            for word in &rule.item.words {
                add(word, None, rule.languages, Purpose::Rule(index, Event::Pattern));
            }
        }
        for (fact, text) in facts.iter().flat_map(|fact| fact.item.names.iter().map(move |text| (fact, text)))
        {
            let name = Name::new(text);
            match fact.item.is {
                Role::Handler | Role::RequestParameter => {
                    add(text, None, fact.languages, Purpose::Source(Origin::Request))
                }
                Role::Request => {
                    add(name.literal(), Some(&name), fact.languages, Purpose::Source(Origin::Request))
                }
                Role::Input => {
                    add(name.literal(), Some(&name), fact.languages, Purpose::Source(Origin::Input))
                }
                _ => {}
            }
        }
        Triggers {
            cues,
            words: Words::new(by_word.into_iter().filter(|(word, _)| !word.is_empty()).collect()),
        }
    }

    pub fn recall(&self, Mark { at, cue, is_bare, is_renamed }: Mark) -> Trigger<'_> {
        Trigger { at, cue: &self.cues[cue], is_bare, is_renamed }
    }

    /// Adds the triggers that lie in `range` of `text`.
    pub fn find<'a>(&'a self, text: &str, range: Range<usize>, found: &mut Vec<Trigger<'a>>) {
        self.words.find(text, range, |word, cues| {
            let (before, written, after) = (&text[..word.start], &text[word.clone()], &text[word.end..]);
            // In JSON, a line break is written with a letter.
            let runs_back =
                before.ends_with(is_in_name) && !before.ends_with("\\n") && !before.ends_with("\\t");
            let is_word = !(runs_back && written.starts_with(is_in_name)
                || written.ends_with(is_in_name) && after.starts_with(is_in_name));
            for cue in cues.iter().map(|index| &self.cues[*index]) {
                let goes_on = cue
                    .word
                    .bytes()
                    .skip(written.len())
                    .zip(after.bytes())
                    .all(|(a, b)| a.eq_ignore_ascii_case(&b));
                if !goes_on || cue.is_exact && !(is_word && cue.word == written) {
                    continue;
                }
                let trigger = Trigger { at: word.start, cue, is_bare: false, is_renamed: false };
                let next = || after.trim_start_matches(is_in_name);
                found.extend(match cue.purpose {
                    Purpose::Rule(_, Event::Call) => as_call(trigger, before, next()),
                    Purpose::Rule(_, Event::Assign) => may_be_assigned(next()).then_some(trigger),
                    Purpose::Rule(_, Event::Compare) => may_be_compared(before, after).then_some(trigger),
                    Purpose::Rule(_, Event::Index) => (before.ends_with(is_in_name)
                        && !after.starts_with(|c: char| c.is_ascii_digit() || "]'\"".contains(c)))
                    .then_some(trigger),
                    _ => Some(trigger),
                });
            }
        });
    }
}

fn is_in_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

fn as_call<'a>(trigger: Trigger<'a>, before: &str, after: &str) -> Option<Trigger<'a>> {
    let next = after.trim_start_matches([' ', '\t']);
    let is_annotation = before.ends_with(['@', '[']) || before.ends_with("new ");
    if next.is_empty()
        || next.starts_with(['(', '<', '{', '!', '`'])
        || next.starts_with("::<")
        || is_annotation
    {
        return Some(trigger);
    }
    if trigger.cue.word == "`" {
        return Some(Trigger { is_bare: true, ..trigger });
    }
    let line = || {
        before[before.floor_char_boundary(before.len().saturating_sub(200))..]
            .rsplit('\n')
            .next()
            .unwrap_or_default()
    };
    let is_imported = || {
        ["from ", "import ", "use ", "const {"].iter().any(|opener| line().trim_start().starts_with(opener))
    };
    let is_renamed = (after.starts_with(" as ") || after.starts_with(": ")) && is_imported();
    let is_bare = next.len() < after.len() && !next.starts_with('=')
        || after.starts_with(['"', '\'', '$', '\n', '.', ')']);
    (is_renamed || is_bare).then_some(Trigger { is_bare: !is_renamed, is_renamed, ..trigger })
}

fn may_be_assigned(after: &str) -> bool {
    let next = after.trim_start_matches(['\\', '"', '\'', ']', '[', ' ', '\t']);
    let next = next.trim_start_matches(|c: char| c.is_ascii_digit() || matches!(c, ']' | ' '));
    let is_operator =
        ["=", ":", "+=", ".=", "<<", "||=", "string"].iter().any(|operator| next.starts_with(operator));
    next.is_empty() || is_operator && !next.starts_with("==") || after.starts_with(" \"")
}

fn may_be_compared(before: &str, after: &str) -> bool {
    let before = before[before.floor_char_boundary(before.len().saturating_sub(80))..].rsplit('\n').next();
    let (after, line_end) = after[..after.floor_char_boundary(80)]
        .split_once('\n')
        .map_or((after, false), |(line, _)| (line, true));
    let compares = |text: &str| text.contains("==") || text.contains("!=");
    !line_end && after.len() < 80
        || compares(before.unwrap_or_default())
        || compares(&after[..after.floor_char_boundary(80)])
}
