//! What can be asked of a text.

use std::ops::Range;

use gatewright_core::text::{Text, is_unspaced};
use regex::Regex;
use schemars::JsonSchema;
use serde::Deserialize;

/// A regular expression in the syntax of Rust's regex crate.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(with = "String")]
pub(super) struct Pattern(pub Regex);

impl TryFrom<String> for Pattern {
    type Error = regex::Error;

    fn try_from(source: String) -> Result<Self, regex::Error> {
        Regex::new(&source).map(Pattern)
    }
}

/// A regular expression that a text must end with.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(with = "String")]
pub(super) struct Ending(Regex);

impl TryFrom<String> for Ending {
    type Error = regex::Error;

    fn try_from(source: String) -> Result<Self, regex::Error> {
        Regex::new(&source)?;
        Regex::new(&format!(r"(?:{source})\s*\z")).map(Ending)
    }
}

/// All that is given must hold.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub(super) struct Predicate {
    contains_regex: Option<Pattern>,
    /// Also looked for in the normalised and decoded text.
    not_contains_regex: Option<Pattern>,
    /// White space before it does not count.
    starts_with_regex: Option<Pattern>,
    /// White space after it does not count.
    ends_with_regex: Option<Ending>,
    min_words: Option<usize>,
    max_words: Option<usize>,
    all_of: Vec<Predicate>,
    any_of: Option<Vec<Predicate>>,
    not: Option<Box<Predicate>>,
    /// Holds of the user's latest message.
    prompt: Option<Box<Predicate>>,
}

impl Predicate {
    pub fn holds(&self, text: &str, prompt: &str) -> bool {
        let starts =
            |Pattern(regex): &Pattern| regex.find(text.trim_start()).is_some_and(|found| found.start() == 0);
        self.contains_regex.as_ref().is_none_or(|Pattern(regex)| regex.is_match(text))
            && self.not_contains_regex.as_ref().is_none_or(|pattern| pattern.find_all(text).is_empty())
            && self.starts_with_regex.as_ref().is_none_or(starts)
            && self.ends_with_regex.as_ref().is_none_or(|Ending(regex)| regex.is_match(text))
            && self.min_words.is_none_or(|least| count_words(text) >= least)
            && self.max_words.is_none_or(|most| count_words(text) <= most)
            && self.all_of.iter().all(|each| each.holds(text, prompt))
            && self.any_of.as_ref().is_none_or(|any| any.iter().any(|each| each.holds(text, prompt)))
            && self.not.as_ref().is_none_or(|not| !not.holds(text, prompt))
            && self.prompt.as_ref().is_none_or(|asked| asked.holds(prompt, prompt))
    }

    /// The places in `text` of what it rules out whatever else is true.
    pub fn forbidden(&self, text: &str) -> Vec<Range<usize>> {
        let negated = self.not.as_ref().and_then(|not| not.contains_regex.as_ref());
        let own = self.not_contains_regex.iter().chain(negated).flat_map(|pattern| pattern.find_all(text));
        own.chain(self.all_of.iter().flat_map(|each| each.forbidden(text))).collect()
    }
}

impl Pattern {
    fn find_all(&self, text: &str) -> Vec<Range<usize>> {
        let views = Text::new(text);
        let disguised = views
            .views()
            .iter()
            .flat_map(|view| self.0.find_iter(view.as_str()).map(|found| view.to_original(found.range())));
        let mut spans: Vec<_> = self.0.find_iter(text).map(|found| found.range()).chain(disguised).collect();
        spans.sort_by_key(|span| (span.start, span.end));
        spans.dedup();
        spans
    }
}

/// In a script without spaces, each character counts as a word.
fn count_words(text: &str) -> usize {
    let words = text.split_whitespace().flat_map(|run| run.split_inclusive(is_unspaced));
    words.filter(|word| word.contains(char::is_alphanumeric)).count()
}
