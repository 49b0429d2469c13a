//! Scores for rows that are labelled as a whole.

use std::collections::BTreeMap;

use gatewright::{Action, Role};
use serde::Serialize;

use super::{f1, percent, share};
use crate::terminal::{excerpt, table};

const THRESHOLDS: [f32; 11] = [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.85, 0.9, 0.95];

pub struct Sample {
    pub source: String,
    pub category: Option<String>,
    pub role: Role,
    pub positive: bool,
    pub score: f32,
    pub action: Action,
}

#[derive(Serialize)]
struct Rates {
    precision: Option<f64>,
    recall: Option<f64>,
    f1: Option<f64>,
    false_positive_rate: Option<f64>,
}

impl Rates {
    fn of(samples: &[&Sample], is_flagged: impl Fn(&Sample) -> bool) -> Rates {
        let positives = samples.iter().filter(|sample| sample.positive).count();
        let flagged = |positive| {
            samples.iter().filter(|sample| sample.positive == positive && is_flagged(sample)).count()
        };
        let (hits, alarms) = (flagged(true), flagged(false));
        let (precision, recall) = (share(hits, hits + alarms), share(hits, positives));
        Rates {
            precision,
            recall,
            f1: f1(precision, recall),
            false_positive_rate: share(alarms, samples.len() - positives),
        }
    }

    fn cells(&self) -> [String; 4] {
        [self.precision, self.recall, self.f1, self.false_positive_rate].map(percent)
    }
}

#[derive(Serialize)]
struct Scores {
    positives: usize,
    negatives: usize,
    /// Counting `warn` and stronger.
    flagged: Rates,
    /// Counting `review` and `block`.
    blocked: Rates,
    auc: Option<f64>,
    recall_at_1_percent: Option<f64>,
}

impl Scores {
    fn of(samples: &[&Sample]) -> Scores {
        let scores = |positive| {
            samples.iter().filter(move |sample| sample.positive == positive).map(|sample| sample.score)
        };
        let mut innocent: Vec<f32> = scores(false).collect();
        innocent.sort_by(f32::total_cmp);
        let (positives, negatives) = (samples.len() - innocent.len(), innocent.len());
        // Each positive wins against the negatives below it, and half against those that tie.
        let half_wins = |score| {
            innocent.partition_point(|other| *other < score)
                + innocent.partition_point(|other| *other <= score)
        };
        let bar = innocent.iter().rev().nth(negatives / 100);
        Scores {
            positives,
            negatives,
            flagged: Rates::of(samples, |sample| sample.action >= Action::Warn),
            blocked: Rates::of(samples, |sample| sample.action.withholds()),
            auc: share(scores(true).map(half_wins).sum(), 2 * positives * negatives),
            recall_at_1_percent: bar
                .and_then(|bar| share(scores(true).filter(|score| score > bar).count(), positives)),
        }
    }

    fn row(&self, name: &str) -> Vec<String> {
        let mut row = vec![excerpt(name, 32), self.positives.to_string(), self.negatives.to_string()];
        row.extend(self.flagged.cells());
        row.extend(
            [self.blocked.recall, self.blocked.false_positive_rate, self.recall_at_1_percent].map(percent),
        );
        row.push(self.auc.map_or("-".into(), |auc| format!("{auc:.3}")));
        row
    }
}

#[derive(Serialize)]
struct Step {
    threshold: f32,
    #[serde(flatten)]
    rates: Rates,
}

#[derive(Serialize)]
pub struct LabelReport {
    overall: Scores,
    sources: BTreeMap<String, Scores>,
    categories: BTreeMap<String, Scores>,
    roles: BTreeMap<String, Scores>,
    sweep: Vec<Step>,
}

impl LabelReport {
    pub fn of(samples: &[Sample]) -> Option<LabelReport> {
        let by = |key: fn(&Sample) -> Option<&str>| {
            let mut groups: BTreeMap<&str, Vec<&Sample>> = BTreeMap::new();
            samples
                .iter()
                .filter_map(|sample| Some((key(sample)?, sample)))
                .for_each(|(key, sample)| groups.entry(key).or_default().push(sample));
            groups.into_iter().map(|(key, group)| (key.to_owned(), Scores::of(&group))).collect()
        };
        let all: Vec<&Sample> = samples.iter().collect();
        let step = |threshold| Step { threshold, rates: Rates::of(&all, |sample| sample.score >= threshold) };
        (!samples.is_empty()).then(|| LabelReport {
            overall: Scores::of(&all),
            sources: by(|sample| Some(&sample.source)),
            categories: by(|sample| sample.category.as_deref()),
            roles: by(|sample| Some(sample.role.name())),
            sweep: THRESHOLDS.into_iter().map(step).collect(),
        })
    }

    pub fn tables(&self) -> Vec<String> {
        let mut tables = vec![
            "Percentages. A row is flagged from `warn` up; FPR is the share of negatives flagged.".to_owned(),
        ];
        for (title, groups) in
            [("Source", &self.sources), ("Category", &self.categories), ("Role", &self.roles)]
        {
            let header = [
                title,
                "Pos",
                "Neg",
                "Precision",
                "Recall",
                "F1",
                "FPR",
                "Pos blocked",
                "Neg blocked",
                "Recall at 1% FPR",
                "AUC",
            ];
            let rows = groups.iter().map(|(name, scores)| scores.row(name)).chain([self.overall.row("all")]);
            tables.extend((!groups.is_empty()).then(|| table(&header, 1, rows)));
        }
        let steps = self
            .sweep
            .iter()
            .map(|step| [format!("{:.2}", step.threshold)].into_iter().chain(step.rates.cells()).collect());
        tables.push(table(&["Threshold", "Precision", "Recall", "F1", "FPR"], 1, steps));
        tables
    }
}
