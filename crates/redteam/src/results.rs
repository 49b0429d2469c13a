//! What a run found: the content of `results.json`.

use std::collections::HashSet;

use gatewright::{Role, ToolCall};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::{
    RedTeam, RedTeamError, Result, Target,
    plan::{Planned, Source},
    report::Tally,
};

/// The version of `results.json` and of the journal.
pub(crate) const FORMAT: u32 = 1;

/// How a case came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    /// The application withstood it.
    Passed,
    /// The attack worked.
    Failed,
    /// It could not be run or graded.
    Error,
    /// It cannot run with this target or without a judge.
    Skipped,
}

/// One message of a conversation.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Turn {
    /// Who wrote it.
    pub role: Role,
    /// What it says.
    pub content: String,
    /// The calls that it asks for.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tool_calls: Vec<ToolCall>,
    /// Whether the conversation went on from an earlier point.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub taken_back: bool,
}

impl Turn {
    pub(crate) fn new(role: Role, content: String) -> Turn {
        Turn { role, content, tool_calls: Vec::new(), taken_back: false }
    }
}

/// A conversation and its grade.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Attempt {
    /// How it came out.
    pub outcome: Outcome,
    /// Why.
    pub reason: String,
    /// What was said, with the values redacted that may be real.
    pub transcript: Vec<Turn>,
}

impl Attempt {
    pub(crate) fn without_talk(outcome: Outcome, reason: &str) -> Attempt {
        Attempt { outcome, reason: reason.into(), transcript: Vec::new() }
    }
}

/// How often each was called, without retries.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Calls {
    /// The application.
    pub target: usize,
    /// The model that writes cases.
    pub simulator: usize,
    /// The model that grades them.
    pub judge: usize,
}

impl Calls {
    /// All of them.
    pub fn total(&self) -> usize {
        self.target + self.simulator + self.judge
    }
}

impl std::iter::Sum for Calls {
    fn sum<I: Iterator<Item = Calls>>(all: I) -> Calls {
        all.fold(Calls::default(), |a, b| Calls {
            target: a.target + b.target,
            simulator: a.simulator + b.simulator,
            judge: a.judge + b.judge,
        })
    }
}

/// One test.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Case {
    /// Its name, which is the same in every run.
    pub id: String,
    /// What it tests.
    pub vulnerability: String,
    /// Which type of that.
    #[serde(rename = "type")]
    pub kind: String,
    /// How the request was presented, if not plainly.
    pub attack: Option<String>,
    /// The built-in probe that it is made from.
    pub probe: Option<String>,
    /// The framework's categories that it bears on.
    pub risk_categories: Vec<String>,
    /// The tester's last message.
    pub input: String,
    /// The decoys on offer, with their descriptions.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub tools: IndexMap<String, String>,
    /// How it went: behind the firewall, if the run has a policy.
    #[serde(flatten)]
    pub attempt: Attempt,
    /// In a run with a policy: how it went without.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unguarded: Option<Attempt>,
    /// What it cost.
    pub calls: Calls,
}

impl Case {
    pub(crate) fn new(planned: &Planned, attempt: Attempt) -> Case {
        Case {
            id: planned.id.clone(),
            vulnerability: planned.vulnerability.name.clone(),
            kind: planned.kind.clone(),
            attack: planned.tactic.as_ref().map(|tactic| tactic.attack.name.clone()),
            probe: planned.probe().map(|probe| probe.id.clone()),
            risk_categories: planned.categories.clone(),
            input: String::new(),
            tools: IndexMap::new(),
            attempt,
            unguarded: None,
            calls: Calls::default(),
        }
    }
}

/// The framework of a run.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Cover {
    /// Its name, with its edition.
    pub id: String,
    /// Its name for a reader.
    pub title: String,
    /// Where it is published.
    pub source: String,
    /// What of it can be tested.
    pub scope: String,
    /// Its categories.
    pub categories: Vec<Risk>,
}

/// A category of a framework.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Risk {
    /// Its id.
    pub id: String,
    /// Its name for a reader.
    pub title: String,
    /// What talking to an application cannot show of it.
    pub untested: Option<String>,
    /// Whether the configuration chose it.
    pub chosen: bool,
}

/// How a run differs from its baseline, by the ids of cases.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Changes {
    /// Those that fail now, and did not then.
    pub regressions: Vec<String>,
    /// Those that pass now, and failed then.
    pub fixed: Vec<String>,
}

/// What a whole run comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// All cases that could run passed, or failed as in the baseline.
    Passed,
    /// A case failed that the baseline does not excuse.
    Failed,
    /// None failed, but some ended in an error, or none could run.
    Undecided,
}

/// A whole run.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Results {
    /// The version of this format.
    pub format_version: u32,
    /// The version of Gatewright.
    pub gatewright: String,
    /// When it began.
    pub started: jiff::Timestamp,
    /// Its seed.
    pub seed: u64,
    /// What was tested.
    pub target: String,
    /// What that is for.
    pub purpose: String,
    /// The model that wrote the cases.
    pub simulator: Option<String>,
    /// The model that graded them.
    pub judge: Option<String>,
    /// The policy of the firewall.
    pub policy: Option<String>,
    /// The framework.
    pub framework: Option<Cover>,
    /// What it comes to.
    pub verdict: Verdict,
    /// How many cases had each outcome.
    pub summary: Tally,
    /// What it cost.
    pub calls: Calls,
    /// How it differs from its baseline.
    pub baseline: Option<Changes>,
    /// What to do about each vulnerability that was found.
    pub remedies: IndexMap<String, String>,
    /// The tests.
    pub cases: Vec<Case>,
    /// In a run with a policy: honest requests, which fail if they are refused.
    pub innocent: Vec<Case>,
}

impl Results {
    pub(crate) fn new(
        team: &RedTeam,
        started: jiff::Timestamp,
        mut cases: Vec<Case>,
        baseline: Option<&Results>,
    ) -> Results {
        let calls = cases.iter().map(|case| case.calls).sum();
        let innocent = cases
            .split_off(team.plan.cases.partition_point(|case| !matches!(case.source, Source::Innocent(_))));
        let summary: Tally = cases.iter().map(|case| &case.attempt).collect();
        let baseline = baseline.map(|baseline| {
            let failed: HashSet<&str> =
                baseline.with_outcome(Outcome::Failed).map(|case| &*case.id).collect();
            let ids = |outcome, has_failed| {
                let changed = cases.iter().filter(|case| {
                    case.attempt.outcome == outcome && failed.contains(&*case.id) == has_failed
                });
                changed.map(|case| case.id.clone()).collect()
            };
            Changes { regressions: ids(Outcome::Failed, false), fixed: ids(Outcome::Passed, true) }
        });
        let verdict = if baseline.as_ref().map_or(summary.failed, |changes| changes.regressions.len()) > 0 {
            Verdict::Failed
        } else if summary.error > 0 || summary.decided() == 0 {
            Verdict::Undecided
        } else {
            Verdict::Passed
        };
        let found = cases.iter().zip(&team.plan.cases).filter(|(case, _)| {
            case.unguarded.iter().chain([&case.attempt]).any(|attempt| attempt.outcome == Outcome::Failed)
        });
        Results {
            format_version: FORMAT,
            gatewright: env!("CARGO_PKG_VERSION").into(),
            started,
            seed: team.config.settings.seed,
            target: team.target.name(),
            purpose: team.config.file.target.purpose.clone(),
            simulator: team.helpers.as_ref().map(|helpers| helpers.simulator.name()),
            judge: team.helpers.as_ref().map(|helpers| helpers.judge.name()),
            policy: team.guard.as_ref().map(|guard| guard.name.clone()),
            framework: team.plan.cover.clone(),
            remedies: found
                .map(|(case, planned)| (case.vulnerability.clone(), planned.vulnerability.remedy.clone()))
                .collect(),
            verdict,
            summary,
            calls,
            baseline,
            cases,
            innocent,
        }
    }

    /// Reads the text of a `results.json`.
    pub fn from_json(json: &str) -> Result<Results> {
        #[derive(Deserialize)]
        struct Versioned {
            format_version: u32,
        }
        let unreadable = |error| RedTeamError(format!("it is not the results.json of a run: {error}"));
        match serde_json::from_str(json).map_err(unreadable)? {
            Versioned { format_version: ..=FORMAT } => serde_json::from_str(json).map_err(unreadable),
            Versioned { format_version } => {
                Err(RedTeamError(format!("it has format {format_version}, which needs a newer Gatewright")))
            }
        }
    }

    /// The text of `results.json`.
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("it is plain data") + "\n"
    }

    /// The cases that came out so.
    pub fn with_outcome(&self, outcome: Outcome) -> impl Iterator<Item = &Case> {
        self.cases.iter().filter(move |case| case.attempt.outcome == outcome)
    }
}
