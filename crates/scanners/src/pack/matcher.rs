//! The exact test of a candidate match: the rule's regex, its conditions and its check.

use std::{
    ops::Range,
    sync::{Arc, OnceLock},
};

use regex_automata::{Anchored, Input, PatternID, meta::Regex};
use regex_syntax::hir::Hir;

use super::{
    Rule,
    pattern::{self, Syntax},
};
use crate::checks;

/// How much text before a match `not_after` can see.
const LOOK_BEHIND: usize = 48;

/// A regex compiled when first needed: most rules never have a candidate. It is kept as text, which is far
/// smaller than its syntax tree.
pub(super) struct LazyRegex {
    syntax: Arc<Syntax>,
    pattern: String,
    /// What goes before and after it.
    frame: [&'static str; 2],
    regex: OnceLock<Regex>,
}

impl LazyRegex {
    pub fn new(syntax: &Arc<Syntax>, pattern: &str) -> Self {
        LazyRegex { syntax: syntax.clone(), pattern: pattern.into(), frame: ["", ""], regex: OnceLock::new() }
    }

    /// Its syntax tree, without the frame.
    pub fn parse(&self) -> Result<Hir, String> {
        pattern::parse(&self.syntax.source(&self.pattern)?)
    }

    fn get(&self) -> &Regex {
        self.regex.get_or_init(|| {
            let config = Regex::config().dfa(false).auto_prefilter(false).nfa_size_limit(None);
            let source = self.frame.join(&self.syntax.source(&self.pattern).expect("it parsed once"));
            Regex::builder().configure(config).build(&source).expect("it parsed once, and has no size limit")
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
        file: &str,
        syntax: &Arc<Syntax>,
        shared_unless: Option<Arc<LazyRegex>>,
        rule: Rule,
    ) -> Self {
        let lazy = |pattern: &Option<String>| pattern.as_ref().map(|pattern| LazyRegex::new(syntax, pattern));
        CompiledRule {
            unless: lazy(&rule.unless).map(Arc::new).into_iter().chain(shared_unless).collect(),
            not_after: lazy(&rule.not_after).map(|regex| LazyRegex { frame: ["(?:", ")$"], ..regex }),
            impersonal: lazy(&rule.impersonal),
            file: file.into(),
            is_phrase: syntax.phrases,
            rule,
        }
    }

    /// What is wrong with it, apart from its `patterns`.
    pub(super) fn check(&self) -> Result<(), String> {
        if self.rule.patterns.is_empty() {
            return Err("it has no patterns".into());
        }
        if self.rule.score.is_some_and(|score| !(0.0..=1.0).contains(&score)) {
            return Err("its score must be from 0 to 1".into());
        }
        let mut conditions =
            self.unless.iter().map(|unless| &**unless).chain(&self.not_after).chain(&self.impersonal);
        conditions.try_for_each(|condition| condition.parse().map(drop))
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
}

impl Matcher {
    /// A format must end where a word does. A phrase says so itself, where it matters.
    pub fn new(rule: usize, syntax: &Arc<Syntax>, pattern: &str) -> Matcher {
        let frame =
            if syntax.phrases { ["", ""] } else { ["(?P<whole_match>", r")(?:(?-u:\b)|[^0-9A-Za-z]|$)"] };
        Matcher { rule, regex: LazyRegex { frame, ..LazyRegex::new(syntax, pattern) } }
    }

    pub fn parse(&self) -> Result<Hir, String> {
        let tree = self.regex.parse()?;
        if tree.properties().minimum_len() == Some(0) {
            Err("it matches the empty text".into())
        } else {
            Ok(tree)
        }
    }

    /// The value of the match that starts `candidate`.
    pub fn find(&self, text: &str, candidate: Range<usize>) -> Option<Range<usize>> {
        let regex = self.regex.get();
        let span = candidate.start..text.ceil_char_boundary(candidate.end + 1);
        let input = Input::new(text).span(span).anchored(Anchored::Yes);
        let named = ["value", "whole_match"].map(|name| regex.group_info().to_index(PatternID::ZERO, name));
        if named == [None, None] {
            return regex.search(&input).map(|found| found.range());
        }
        let mut groups = regex.create_captures();
        regex.search_captures(&input, &mut groups);
        named
            .into_iter()
            .flatten()
            .chain([0])
            .find_map(|group| groups.get_group(group))
            .map(|span| span.range())
    }
}
