//! Running the examples that rules carry.

use std::sync::LazyLock;

use gatewright_core::text::Text;
use regex::{Captures, Regex};

use super::{CompiledRule, Pack};

/// What is wrong with a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// It does not match one of its `hits`.
    Missed,
    /// It matches one of its `passes`.
    FalseAlarm,
    /// It lacks `hits` or `passes`.
    NoExamples,
}

/// A rule that fails its examples.
pub struct Failure<'a> {
    /// The rule.
    pub rule: &'a CompiledRule,
    /// What is wrong.
    pub fault: Fault,
    /// The example as written.
    pub example: &'a str,
}

impl Pack {
    /// Runs every rule's examples.
    pub fn test(&self) -> Vec<Failure<'_>> {
        let mut failures = Vec::new();
        for rule in &self.rules {
            let (hits, passes) = (&rule.rule.hits, &rule.rule.passes);
            if hits.is_empty() || passes.is_empty() {
                failures.push(Failure { rule, fault: Fault::NoExamples, example: "" });
            }
            let matches = |example: &str, applies: &dyn Fn(&super::Rule) -> bool| {
                !self
                    .search(
                        &Text::new(&expand_example(example)),
                        gatewright_core::Role::Tool,
                        0,
                        true,
                        applies,
                        None,
                    )
                    .is_empty()
            };
            let missed =
                hits.iter().filter(|example| !matches(example, &|other| std::ptr::eq(other, &rule.rule)));
            failures.extend(missed.map(|example| Failure { rule, fault: Fault::Missed, example }));
            let alarms = passes.iter().filter(|example| matches(example, &|other| other.id == rule.rule.id));
            failures.extend(alarms.map(|example| Failure { rule, fault: Fault::FalseAlarm, example }));
        }
        failures
    }
}

/// Replaces each `<<count class>>` by random characters, so that no file holds anything that looks like a key.
/// The same example always expands to the same text.
pub fn expand_example(example: &str) -> String {
    static RANDOM_RUN: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"<<(\d{1,4}) (\S+?)>>").expect("valid"));
    let mut rng = fastrand::Rng::with_seed(example.len() as u64);
    let random_run = |run: &Captures| {
        let class = Regex::new(&format!("[{}]", &run[2]));
        let in_class =
            |c: &char| class.as_ref().is_ok_and(|class| class.is_match(c.encode_utf8(&mut [0; 4])));
        let alphabet: Vec<char> = ('!'..='~').filter(in_class).collect();
        (0..run[1].parse().unwrap_or(0)).filter_map(|_: usize| rng.choice(&alphabet)).collect::<String>()
    };
    RANDOM_RUN.replace_all(example, random_run).into_owned()
}
