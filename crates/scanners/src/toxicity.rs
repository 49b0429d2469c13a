//! `toxicity`: abuse and threats, sentence by sentence.

use std::path::PathBuf;

use gatewright_core::{Finding, Input, Report, ScanError, Scanner};
use gatewright_models::{Detector, Reader};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{
    passages::{self, MODEL_RULE},
    thresholds::Thresholds,
};

/// Settings of `toxicity`.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Settings {
    /// The score from which it warns; 0.5 unless given.
    pub warn_at: Option<f32>,
    /// The score from which it blocks; 0.85 unless given.
    pub block_at: Option<f32>,
    /// A file from the training scripts, in place of the built-in model.
    pub weights: Option<PathBuf>,
}

/// Finds abuse.
pub struct Toxicity {
    detector: &'static Detector,
    thresholds: Thresholds,
}

impl Toxicity {
    /// Loads the model.
    pub fn new(settings: Settings) -> Result<Self, ScanError> {
        let thresholds = Thresholds::new(settings.warn_at, settings.block_at)?;
        Ok(Toxicity {
            detector: passages::detector(settings.weights.as_deref(), Detector::toxicity)?,
            thresholds,
        })
    }
}

impl Scanner for Toxicity {
    fn scan(&self, input: &Input, report: &mut Report) -> Result<(), ScanError> {
        // A reply must be judged the same streamed or not, which rules out the guessed views.
        for (span, score) in
            passages::score(self.detector, input, Reader::User, !input.is_reply, &input.allowed(), report)
        {
            report.score = report.score.max(score);
            if let Some(severity) = self.thresholds.severity(score) {
                report.findings.push(Finding {
                    score,
                    ..Finding::new(MODEL_RULE, "toxicity", severity, span, "abusive language")
                });
            }
        }
        Ok(())
    }

    fn streams(&self) -> bool {
        true
    }

    fn rules(&self) -> Option<Vec<&str>> {
        Some(vec![MODEL_RULE])
    }
}
