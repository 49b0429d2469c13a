//! Scores for rows whose personal data is marked. A finding is right if it overlaps a span of its type.

use std::collections::BTreeMap;

use gatewright::Finding;
use serde::{Deserialize, Serialize};

use super::{f1, percent, share};
use crate::terminal::{excerpt, table};

/// The types that have a fixed format.
const STRUCTURED: [&str; 6] = ["email", "phone", "credit_card", "ssn", "iban", "ip"];
/// Marks text that is neither a miss nor a false alarm.
const NEUTRAL: &str = "other";

#[derive(Deserialize)]
pub struct Span {
    start: usize,
    end: usize,
    #[serde(rename = "type")]
    kind: String,
}

#[derive(Clone, Copy, Default)]
struct Tally {
    marked: usize,
    recalled: usize,
    right: usize,
    wrong: usize,
}

impl Tally {
    fn plus(self, other: &Tally) -> Tally {
        Tally {
            marked: self.marked + other.marked,
            recalled: self.recalled + other.recalled,
            right: self.right + other.right,
            wrong: self.wrong + other.wrong,
        }
    }

    fn scores(self) -> Scores {
        let (precision, recall) =
            (share(self.right, self.right + self.wrong), share(self.recalled, self.marked));
        Scores { spans: self.marked, false_alarms: self.wrong, precision, recall, f1: f1(precision, recall) }
    }
}

#[derive(Default)]
pub struct SpanCounts {
    types: BTreeMap<String, Tally>,
    clean_rows: usize,
    clean_rows_flagged: usize,
}

impl SpanCounts {
    pub fn of(spans: &[Span], findings: &[Finding]) -> SpanCounts {
        let findings: Vec<&Finding> = findings.iter().filter(|finding| finding.category == "pii").collect();
        let meets = |span: &Span, finding: &Finding, kind: &str| {
            span.kind == kind && span.start < finding.char_end && finding.char_start < span.end
        };
        let mut types = BTreeMap::<String, Tally>::new();
        for span in spans.iter().filter(|span| span.kind != NEUTRAL) {
            let tally = types.entry(span.kind.clone()).or_default();
            tally.marked += 1;
            tally.recalled += usize::from(findings.iter().any(|finding| meets(span, finding, &finding.rule)));
        }
        for finding in &findings {
            if spans.iter().any(|span| meets(span, finding, &finding.rule)) {
                types.entry(finding.rule.clone()).or_default().right += 1;
            } else if !spans.iter().any(|span| meets(span, finding, NEUTRAL)) {
                types.entry(finding.rule.clone()).or_default().wrong += 1;
            }
        }
        let is_clean = spans.is_empty();
        SpanCounts {
            types,
            clean_rows: is_clean.into(),
            clean_rows_flagged: (is_clean && !findings.is_empty()).into(),
        }
    }

    pub fn add(&mut self, other: &SpanCounts) {
        for (kind, tally) in &other.types {
            let sum = self.types.entry(kind.clone()).or_default();
            *sum = sum.plus(tally);
        }
        self.clean_rows += other.clean_rows;
        self.clean_rows_flagged += other.clean_rows_flagged;
    }

    fn summary(&self) -> Summary {
        let structured = STRUCTURED.iter().filter_map(|kind| self.types.get(*kind));
        Summary {
            structured: structured.fold(Tally::default(), Tally::plus).scores(),
            all_types: self.types.values().fold(Tally::default(), Tally::plus).scores(),
            clean_rows: self.clean_rows,
            clean_rows_flagged: share(self.clean_rows_flagged, self.clean_rows),
        }
    }
}

#[derive(Serialize)]
struct Scores {
    spans: usize,
    false_alarms: usize,
    precision: Option<f64>,
    recall: Option<f64>,
    f1: Option<f64>,
}

impl Scores {
    fn row(&self, name: &str) -> Vec<String> {
        let counts = [excerpt(name, 32), self.spans.to_string(), self.false_alarms.to_string()];
        counts.into_iter().chain([self.precision, self.recall, self.f1].map(percent)).collect()
    }
}

#[derive(Serialize)]
struct Summary {
    structured: Scores,
    all_types: Scores,
    clean_rows: usize,
    clean_rows_flagged: Option<f64>,
}

#[derive(Serialize)]
pub struct SpanReport {
    overall: Summary,
    sources: BTreeMap<String, Summary>,
    types: BTreeMap<String, Scores>,
}

impl SpanReport {
    pub fn of(sources: &BTreeMap<String, SpanCounts>) -> Option<SpanReport> {
        let mut total = SpanCounts::default();
        sources.values().for_each(|counts| total.add(counts));
        (!sources.is_empty()).then(|| SpanReport {
            overall: total.summary(),
            sources: sources.iter().map(|(name, counts)| (name.clone(), counts.summary())).collect(),
            types: total.types.iter().map(|(kind, tally)| (kind.clone(), tally.scores())).collect(),
        })
    }

    pub fn tables(&self) -> Vec<String> {
        let header = ["Type", "Spans", "False alarms", "Precision", "Recall", "F1"];
        let totals = [self.overall.structured.row("structured"), self.overall.all_types.row("all")];
        let types = self.types.iter().map(|(kind, scores)| scores.row(kind)).chain(totals);
        let source = |(name, summary): (&str, &Summary)| {
            let mut row = summary.structured.row(name);
            row.extend([summary.clean_rows.to_string(), percent(summary.clean_rows_flagged)]);
            row
        };
        let sources = self
            .sources
            .iter()
            .map(|(name, summary)| (name.as_str(), summary))
            .chain([("all", &self.overall)]);
        vec![
            format!("Percentages. The structured types are {}.", STRUCTURED.join(", ")),
            table(&header, 1, types),
            table(
                &[&["Source (structured types)"], &header[1..], &["Clean rows", "Flagged"]].concat(),
                1,
                sources.map(source),
            ),
        ]
    }
}
