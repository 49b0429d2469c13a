//! Deciding whether a rule applies at one place in the code.

use std::ops::Range;

use foldhash::HashMap;
use gatewright_core::Severity;

use crate::{
    Hit,
    format::{Condition, Pattern, Rule},
    names::Name,
    value::{Origin, Shape, Value},
};

/// A value that is passed, assigned, compared or returned.
#[derive(Clone, Default)]
pub(crate) struct Operand<'a> {
    /// Its keyword, or its key in an object that is passed.
    pub name: Option<&'a str>,
    pub code: &'a str,
    pub value: Value,
}

/// A place that rules may apply to.
#[derive(Default)]
pub(crate) struct Site<'a> {
    /// From the name that the rule goes by to the end.
    pub span: Range<usize>,
    pub code: &'a str,
    pub paths: &'a [String],
    pub receiver: Option<&'a Operand<'a>>,
    pub operands: &'a [Operand<'a>],
}

/// Tries rules on the sites of one piece of code.
pub(crate) struct Matcher<'a> {
    pub source: &'a str,
    /// Whether the code may go on, so that what a rule looks for further down may still come.
    pub is_growing: bool,
    /// The function around the sites, or all the code.
    pub scope: Range<usize>,
    /// By pattern and scope.
    searched: HashMap<(*const Pattern, Range<usize>), bool>,
}

impl<'a> Matcher<'a> {
    pub fn new(source: &'a str, is_growing: bool) -> Self {
        Matcher { source, is_growing, scope: 0..source.len(), searched: HashMap::default() }
    }

    pub fn hit<'r>(&mut self, rule: &'r Rule, site: &Site) -> Option<Hit<'r>> {
        let blocks_from = rule.blocks_from.unwrap_or(Origin::Request);
        let mut is_sure = true;
        for condition in rule.conditions() {
            let mut fitting =
                site.operands_at(condition).filter(|operand| self.fits(rule, condition, operand)).peekable();
            if fitting.peek().is_some() == condition.missing {
                return None;
            }
            is_sure &= condition.from.is_none()
                || condition.missing
                || fitting.any(|operand| operand.value.taint.reaches(blocks_from, rule.context));
        }
        let is_excepted = |name: &String| site.paths.iter().any(|path| Name::new(name).matches(path));
        let applies = !rule.except.iter().any(is_excepted)
            && holds(&rule.code, &rule.not_code, &[site.code])
            && (self.is_growing || rule.within.as_ref().is_none_or(|pattern| self.is_in_scope(pattern)))
            && !rule.unless.as_ref().is_some_and(|pattern| self.is_in_scope(pattern));
        applies.then(|| Hit {
            rule,
            span: site.span.clone(),
            is_sure,
            blocks: is_sure && rule.severity == Severity::High,
        })
    }

    fn is_in_scope(&mut self, pattern: &Pattern) -> bool {
        let code = &self.source[self.scope.clone()];
        *self.searched.entry((pattern, self.scope.clone())).or_insert_with(|| pattern.is_in(code))
    }

    fn fits(&self, rule: &Rule, condition: &Condition, Operand { code, value, .. }: &Operand) -> bool {
        let is = |wanted: Option<bool>, fact: bool| wanted.is_none_or(|wanted| wanted == fact);
        let is_below = |limit| {
            value.shape == Shape::Scalar && value.text.parse::<u64>().is_ok_and(|number| number < limit)
        };
        condition.from.is_none_or(|origin| value.taint.reaches(origin, rule.context))
            && is(condition.built, value.shape == Shape::Text && !value.is_literal())
            && is(condition.literal, value.is_literal())
            && is(condition.list, value.shape == Shape::List)
            && condition.below.is_none_or(is_below)
            && holds(&condition.text, &condition.not_text, &[value.shown()])
            && holds(&condition.code, &condition.not_code, &[code, &value.paths[1]])
            && holds(&condition.defined, &condition.not_defined, &[&self.source[value.definition.clone()]])
    }
}

fn holds(wanted: &Option<Pattern>, unwanted: &Option<Pattern>, texts: &[&str]) -> bool {
    let is_found = |pattern: &Pattern| {
        texts.iter().enumerate().any(|(index, text)| (index == 0 || !text.is_empty()) && pattern.is_in(text))
    };
    wanted.as_ref().is_none_or(is_found) && !unwanted.as_ref().is_some_and(is_found)
}

impl Site<'_> {
    fn operands_at(&self, condition: &Condition) -> impl Iterator<Item = &Operand<'_>> {
        let is_wanted = |place: &str| condition.at.iter().any(|at| at == place);
        let mut position = 0;
        let operands = self.operands.iter().filter(move |operand| {
            position += usize::from(operand.name.is_none());
            let is_from = |at: &String| {
                at.strip_suffix('+').and_then(|at| at.parse().ok()).is_some_and(|at| position > at)
            };
            condition.at.is_empty()
                || match operand.name {
                    Some(name) => is_wanted(name),
                    None => is_wanted(&(position - 1).to_string()) || condition.at.iter().any(is_from),
                }
        });
        self.receiver.filter(|_| is_wanted("receiver")).into_iter().chain(operands)
    }
}
