//! The exact test of a candidate match: the rule's regex, its conditions and its check.

use std::{
    ops::Range,
    sync::{Arc, OnceLock},
};

use regex_automata::{Anchored, Input, PatternID, meta::Regex};
use regex_syntax::hir::{Capture, Hir, Look};

use super::{Rule, RuleFile, pattern};
use crate::checks;

/// How much text before a match `not_after` can see.
const LOOK_BEHIND: usize = 48;

/// A regex compiled when first needed: most rules never have a candidate.
pub(super) struct LazyRegex {
    hir: Hir,
    regex: OnceLock<Regex>,
}

impl LazyRegex {
    fn new(hir: Hir) -> Self {
        LazyRegex { hir, regex: OnceLock::new() }
    }

    pub fn compile(file: &RuleFile, pattern: Option<&String>) -> Result<Option<LazyRegex>, String> {
        pattern.map(|pattern| pattern::compile(file, pattern).map(LazyRegex::new)).transpose()
    }

    fn get(&self) -> &Regex {
        self.regex.get_or_init(|| {
            let config = Regex::config().dfa(false).auto_prefilter(false).nfa_size_limit(None);
            Regex::builder()
                .configure(config)
                .build_from_hir(&self.hir)
                .expect("a parsed pattern with no size limit")
        })
    }

    pub fn is_match(&self, text: &str) -> bool {
        self.get().is_match(text)
    }
}

/// A rule, ready to run.
pub struct CompiledRule {
    /// The rule as written.
    pub rule: Rule,
    /// The name of its file.
    pub file: String,
    pub(super) is_phrase: bool,
    unless: Vec<Arc<LazyRegex>>,
    not_after: Option<LazyRegex>,
    impersonal: Option<LazyRegex>,
}

impl CompiledRule {
    pub(super) fn new(
        file: &RuleFile,
        shared_unless: Option<Arc<LazyRegex>>,
        rule: Rule,
    ) -> Result<Self, String> {
        if rule.patterns.is_empty() {
            return Err("it has no patterns".into());
        }
        if rule.score.is_some_and(|score| !(0.0..=1.0).contains(&score)) {
            return Err("its score must be from 0 to 1".into());
        }
        let unless = LazyRegex::compile(file, rule.unless.as_ref())?.map(Into::into);
        let not_after = rule.not_after.as_ref().map(|pattern| pattern::compile(file, pattern)).transpose()?;
        Ok(CompiledRule {
            unless: unless.into_iter().chain(shared_unless).collect(),
            not_after: not_after.map(|hir| LazyRegex::new(Hir::concat(vec![hir, Hir::look(Look::End)]))),
            impersonal: LazyRegex::compile(file, rule.impersonal.as_ref())?,
            file: file.name.clone(),
            is_phrase: file.phrases,
            rule,
        })
    }

    pub(crate) fn is_impersonal(&self, value: &str) -> bool {
        self.impersonal.as_ref().is_some_and(|impersonal| impersonal.is_match(value))
    }

    pub(super) fn may_start(&self, text: &str, start: usize) -> bool {
        let before = &text[text.floor_char_boundary(start.saturating_sub(LOOK_BEHIND))..start];
        !self.not_after.as_ref().is_some_and(|regex| regex.is_match(before))
    }

    /// The span to report for the value at `span`, if it passes.
    pub(super) fn accept(&self, text: &str, span: Range<usize>) -> Option<Range<usize>> {
        let span = match self.rule.check {
            Some(check) => check.apply(text, span)?,
            None => span,
        };
        let value = &text[span.clone()];
        let is_varied = self.rule.min_entropy.is_none_or(|bits| checks::entropy(value) >= bits);
        let stands_alone = self.is_phrase || !checks::is_part_of_a_number(text, &span);
        (!value.is_empty()
            && is_varied
            && stands_alone
            && !self.unless.iter().any(|regex| regex.is_match(value)))
        .then_some(span)
    }
}

/// One pattern of a rule.
pub(super) struct Matcher {
    pub rule: usize,
    regex: LazyRegex,
    /// The group that ends where the match does, before the character that had to follow it.
    end_group: usize,
}

impl Matcher {
    /// A format must end where a word does. A phrase says so itself, where it matters.
    pub fn new(rule: usize, hir: Hir, is_phrase: bool) -> Matcher {
        static WORD_END: OnceLock<Hir> = OnceLock::new();
        if is_phrase {
            return Matcher { rule, regex: LazyRegex::new(hir), end_group: 0 };
        }
        let end_group = hir.properties().explicit_captures_len() + 1;
        let end = Hir::capture(Capture { index: end_group as u32, name: None, sub: Hir::empty().into() });
        let word_end =
            WORD_END.get_or_init(|| regex_syntax::parse(r"(?-u:\b)|[^0-9A-Za-z]|$").expect("valid"));
        Matcher { rule, regex: LazyRegex::new(Hir::concat(vec![hir, end, word_end.clone()])), end_group }
    }

    /// The value of the match that starts `candidate`.
    pub fn find(&self, text: &str, candidate: Range<usize>) -> Option<Range<usize>> {
        let regex = self.regex.get();
        let input = Input::new(text)
            .span(candidate.start..text.ceil_char_boundary(candidate.end + 1))
            .anchored(Anchored::Yes);
        let value = regex.group_info().to_index(PatternID::ZERO, "value");
        if self.end_group == 0 && value.is_none() {
            return regex.search(&input).map(|found| found.range());
        }
        let mut groups = regex.create_captures();
        regex.search_captures(&input, &mut groups);
        let end = groups.get_group(self.end_group)?.end;
        Some(
            value.and_then(|value| groups.get_group(value)).map_or(candidate.start..end, |span| span.range()),
        )
    }
}
