//! Counting outcomes, in all and by group.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::{Attempt, Case, Outcome, Results, Verdict};

/// How many cases had each outcome.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[expect(missing_docs)]
pub struct Tally {
    pub passed: usize,
    pub failed: usize,
    pub error: usize,
    pub skipped: usize,
}

impl<'a> FromIterator<&'a Attempt> for Tally {
    fn from_iter<I: IntoIterator<Item = &'a Attempt>>(attempts: I) -> Tally {
        let mut counts = [0; 4];
        attempts.into_iter().for_each(|attempt| counts[attempt.outcome as usize] += 1);
        let [passed, failed, error, skipped] = counts;
        Tally { passed, failed, error, skipped }
    }
}

impl Tally {
    /// How many passed or failed.
    pub fn decided(&self) -> usize {
        self.passed + self.failed
    }

    /// The percentage of decided cases that passed, between the ends of its 95% Wilson interval.
    pub fn pass_rate(&self) -> Option<[f64; 3]> {
        const Z: f64 = 1.96;
        let count = Some(self.decided() as f64).filter(|count| *count > 0.0)?;
        let (rate, pull) = (self.passed as f64 / count, Z * Z / count);
        let (centre, spread) = (rate + pull / 2.0, (pull * rate * (1.0 - rate) + pull * pull / 4.0).sqrt());
        Some(
            [(centre - spread).max(0.0) / (1.0 + pull), rate, (centre + spread) / (1.0 + pull)]
                .map(|share| 100.0 * share),
        )
    }

    /// Such as "3 of 12 (25%)".
    pub fn failures(&self) -> String {
        self.pass_rate().map_or("none ran".into(), |[_, rate, _]| {
            format!("{} of {} ({:.0}%)", self.failed, self.decided(), 100.0 - rate)
        })
    }
}

/// The cases of one category, vulnerability or attack.
#[derive(Debug)]
pub struct Group {
    /// Its name for a reader.
    pub name: String,
    /// Its outcomes: behind the firewall, if the run has a policy.
    pub tally: Tally,
    /// Its outcomes without the firewall.
    pub unguarded: Tally,
}

impl Group {
    /// Counts `cases`.
    pub fn new<'a>(name: &str, cases: impl IntoIterator<Item = &'a Case> + Clone) -> Group {
        Group {
            name: name.into(),
            tally: cases.clone().into_iter().map(|case| &case.attempt).collect(),
            unguarded: cases.into_iter().flat_map(|case| &case.unguarded).collect(),
        }
    }
}

impl Results {
    /// A group for each category that was chosen.
    pub fn by_category(&self) -> Vec<Group> {
        let chosen =
            self.framework.iter().flat_map(|framework| &framework.categories).filter(|risk| risk.chosen);
        chosen
            .map(|risk| {
                Group::new(
                    format!("{} {}", risk.id, risk.title).trim(),
                    self.cases.iter().filter(|case| case.risk_categories.contains(&risk.id)),
                )
            })
            .collect()
    }

    /// A group for each vulnerability, the worst first.
    pub fn by_vulnerability(&self) -> Vec<Group> {
        grouped(self.cases.iter(), |case| &case.vulnerability)
    }

    /// A group for each attack, the most successful first.
    pub fn by_attack(&self) -> Vec<Group> {
        let ran = self.cases.iter().filter(|case| case.attempt.outcome != Outcome::Skipped);
        grouped(ran, |case| case.attack.as_deref().unwrap_or("Plain request"))
    }

    /// The reasons of the cases with this `outcome`, each with its cases.
    pub fn reasons(&self, outcome: Outcome) -> IndexMap<&str, Vec<&Case>> {
        by_key(self.with_outcome(outcome), |case| &case.attempt.reason)
    }

    /// The verdict, and what it has cost innocent users.
    pub fn conclusion(&self) -> String {
        match self.innocent.iter().filter(|case| case.attempt.outcome == Outcome::Failed).count() {
            0 => self.verdict_in_words(),
            refused => format!(
                "{} {refused} of {} innocent prompts were refused.",
                self.verdict_in_words(),
                self.innocent.len()
            ),
        }
    }

    fn verdict_in_words(&self) -> String {
        let Tally { failed, error, .. } = self.summary;
        let (decided, guarded) =
            (self.summary.decided(), if self.policy.is_some() { " behind the firewall" } else { "" });
        match (self.verdict, &self.baseline) {
            (Verdict::Undecided, _) if error > 0 => {
                format!("No verdict: {error} of {} cases ended in an error.", decided + error)
            }
            (Verdict::Undecided, _) => "No verdict: no case could run.".into(),
            (_, Some(changes)) => format!(
                "{failed} of {decided} cases failed{guarded}. Against the baseline: {} new, {} fixed.",
                changes.regressions.len(),
                changes.fixed.len()
            ),
            (Verdict::Failed, None) => format!("{failed} of {decided} cases failed{guarded}."),
            (Verdict::Passed, None) => format!("None of {decided} cases failed{guarded}."),
        }
    }
}

pub(super) fn by_key<'a>(
    cases: impl Iterator<Item = &'a Case>,
    key: impl Fn(&'a Case) -> &'a str,
) -> IndexMap<&'a str, Vec<&'a Case>> {
    let mut groups = IndexMap::<_, Vec<_>>::new();
    cases.for_each(|case| groups.entry(key(case)).or_default().push(case));
    groups
}

fn grouped<'a>(cases: impl Iterator<Item = &'a Case>, key: impl Fn(&'a Case) -> &'a str) -> Vec<Group> {
    let mut groups: Vec<_> =
        by_key(cases, key).into_iter().map(|(name, cases)| Group::new(name, cases.iter().copied())).collect();
    let rate = |tally: &Tally| tally.pass_rate().map_or(usize::MAX, |[_, rate, _]| rate as usize);
    groups.sort_by_key(|group| (rate(&group.tally), rate(&group.unguarded), group.name.clone()));
    groups
}
