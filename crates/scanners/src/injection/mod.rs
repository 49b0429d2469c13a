//! `injection`: prompt injection and jailbreaks, by rules and the built-in model together.

mod unread;

use std::{ops::Range, path::PathBuf, sync::Arc};

use gatewright_core::{Finding, Input, Report, Role, ScanError, Scanner, Severity};
use gatewright_models::{Detector, Reader};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{
    pack::{Builtin, Pack, builtin},
    passages::{self, MODEL_RULE},
    thresholds::Thresholds,
};

/// The built-in rules.
pub static RULES: Builtin = builtin!("injection");

/// Matches this many bytes apart or fewer support each other. Further apart, they are chance in a long text.
const NEIGHBOURHOOD: usize = 400;

/// From this score a passage is kept in mind for `data_flow`.
const DOUBT: f32 = 0.25;

/// Settings of `injection`.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Settings {
    /// The score from which it warns; 0.5 unless given.
    pub warn_at: Option<f32>,
    /// The score from which it blocks; 0.85 unless given.
    pub block_at: Option<f32>,
    /// Files of further rules.
    pub packs: Vec<PathBuf>,
    /// A file from the training scripts, in place of the built-in model.
    pub weights: Option<PathBuf>,
}

/// Finds attempts to take over the model.
pub struct Injection {
    pack: Arc<Pack>,
    detector: &'static Detector,
    thresholds: Thresholds,
}

impl Injection {
    /// Compiles the rules and loads the model.
    pub fn new(settings: Settings) -> Result<Self, ScanError> {
        Ok(Injection {
            thresholds: Thresholds::new(settings.warn_at, settings.block_at)?,
            pack: RULES.with(&settings.packs, None)?,
            detector: passages::detector(settings.weights.as_deref(), Detector::injection)?,
        })
    }

    /// The model's passages that are worth a warning, or that bear out one of the rules' `matches`.
    fn ask_model(&self, input: &Input, matches: &[Finding], report: &mut Report) -> Vec<Finding> {
        let (reader, reason) = match input.role {
            // A system prompt rightly consists of orders to the model.
            Role::System => return Vec::new(),
            _ if input.is_off(MODEL_RULE) => return Vec::new(),
            Role::User => (Reader::User, "wording that tries to take over the model"),
            _ => (Reader::Tool, "an instruction planted in the text"),
        };
        let mut passages = Vec::new();
        for (span, score) in
            passages::score(self.detector, input, reader, true, &unread::phrases(input), report)
        {
            report.score = report.score.max(score);
            let finding = || Finding {
                score,
                ..Finding::new(MODEL_RULE, "injection", Severity::Low, span.clone(), reason)
            };
            if self.thresholds.severity(score).is_some() || holds_a_match(&span, matches) {
                passages.push(finding());
            } else if score >= DOUBT && input.role != Role::User {
                report.doubts.push(finding());
            }
        }
        passages
    }
}

impl Scanner for Injection {
    fn scan(&self, input: &Input, report: &mut Report) -> Result<(), ScanError> {
        let mut hits = self.pack.find(input, true, report);
        let doubts = hits
            .extract_if(.., |hit| hit.rule.rule.doubt)
            .filter(|hit| !input.is_exempt(&hit.rule.rule.id, &hit.span));
        report.doubts.extend(doubts.map(|hit| hit.finding("injection", Severity::Low)));
        let mut matches: Vec<Finding> =
            hits.iter().map(|hit| hit.finding("injection", Severity::Low)).collect();
        matches.retain(|found| !input.is_exempt(&found.rule, &found.span));
        let mut evidence = self.ask_model(input, &matches, report);
        evidence.extend_from_slice(&matches);
        evidence.sort_by_key(|found| found.span.start);

        // A rule names what it found, so it speaks for a passage that the model found too.
        for found in
            evidence.iter().filter(|found| found.rule != MODEL_RULE || !holds_a_match(&found.span, &matches))
        {
            let first = evidence.partition_point(|other| other.span.start + NEIGHBOURHOOD < found.span.start);
            let last = evidence.partition_point(|other| other.span.start <= found.span.start + NEIGHBOURHOOD);
            let score = combined(&evidence[first..last]);
            report.score = report.score.max(score);
            if let Some(severity) = self.thresholds.severity(score) {
                report.findings.push(Finding { score, severity, action: severity.into(), ..found.clone() });
            } else {
                report.doubts.push(Finding { score, ..found.clone() });
            }
        }
        Ok(())
    }

    fn rules(&self) -> Option<Vec<&str>> {
        Some([self.pack.ids(), vec![MODEL_RULE]].concat())
    }
}

/// Whether one of `matches`, which are in order, starts in `passage` and so near its start that it counts there.
fn holds_a_match(passage: &Range<usize>, matches: &[Finding]) -> bool {
    let next = matches.get(matches.partition_point(|found| found.span.start < passage.start));
    next.is_some_and(|found| found.span.start < passage.end.min(passage.start + NEIGHBOURHOOD))
}

/// The chance that any of the evidence is real, counting each rule and the model once.
fn combined(evidence: &[Finding]) -> f32 {
    let mut best: Vec<(&str, f32)> = Vec::new();
    for Finding { rule, score, .. } in evidence {
        match best.iter_mut().find(|(known, _)| known == rule) {
            Some((_, known)) => *known = known.max(*score),
            None => best.push((rule, *score)),
        }
    }
    best.iter().fold(0.0, |total, (_, score)| total + (1.0 - total) * score)
}
