//! `classifier` and `prompt_guard`: a Hugging Face model that labels whole texts.

use std::ops::Range;

use gatewright_core::{Finding, Input, Report, ScanError, Scanner, names};
use gatewright_models::{Classifier as Model, Precision, Window, hub::PROMPT_GUARD};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::thresholds::Thresholds;

const PROMPT_GUARD_THRESHOLD: f32 = 0.9;

/// Settings of `classifier` and `prompt_guard`.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Settings {
    /// A hub name, or a folder that starts with `.` or `/`. For `prompt_guard`, the 86M model unless given.
    pub model: Option<String>,
    /// The labels that are findings. Unless given: the last one, or all of a multi-label model's.
    pub labels: Vec<String>,
    /// The probability from which it warns; 0.5 unless given, and 0.9 for `prompt_guard`.
    pub warn_at: Option<f32>,
    /// The probability from which it blocks; 0.85 unless given, and 0.9 for `prompt_guard`.
    pub block_at: Option<f32>,
    /// How exactly it computes.
    pub precision: Precision,
}

/// Finds what a model was trained to.
pub struct Classifier {
    model: Model,
    /// The indexes of the labels that are findings.
    wanted: Vec<usize>,
    thresholds: Thresholds,
    is_prompt_guard: bool,
}

impl Classifier {
    /// Loads the model, downloading it if need be.
    pub fn new(settings: Settings) -> Result<Self, ScanError> {
        let thresholds = Thresholds::new(settings.warn_at, settings.block_at)?;
        let model = Model::load(
            settings.model.as_deref().ok_or("it needs a `model`: a hub name or a folder")?,
            settings.precision,
        )?;
        let labels = model.labels();
        let index = |name: &String| {
            let found = labels.iter().position(|label| label.eq_ignore_ascii_case(name));
            found.ok_or_else(|| names::unknown("label", name, labels.iter().map(String::as_str)))
        };
        let wanted = match &settings.labels[..] {
            [] => (if model.is_multi_label() { 0 } else { labels.len() - 1 }..labels.len()).collect(),
            names => names.iter().map(index).collect::<Result<_, _>>()?,
        };
        Ok(Classifier { model, wanted, thresholds, is_prompt_guard: false })
    }

    /// Loads Prompt Guard 2 with its usual threshold.
    pub fn prompt_guard(mut settings: Settings) -> Result<Self, ScanError> {
        settings.model.get_or_insert_with(|| PROMPT_GUARD.into());
        let block_at = *settings.block_at.get_or_insert(PROMPT_GUARD_THRESHOLD);
        settings.warn_at.get_or_insert(block_at);
        Ok(Classifier { is_prompt_guard: true, ..Classifier::new(settings)? })
    }

    fn read(
        &self,
        text: &str,
        to_original: impl Fn(Range<usize>) -> Range<usize>,
        report: &mut Report,
    ) -> Result<(), ScanError> {
        for Window { span, probabilities } in self.model.classify(text)? {
            let wanted =
                || self.wanted.iter().map(|index| (&self.model.labels()[*index], probabilities[*index]));
            let Some((label, best)) = wanted().max_by(|a, b| a.1.total_cmp(&b.1)) else { continue };
            // Labels that exclude each other add up.
            let score = if self.model.is_multi_label() {
                best
            } else {
                wanted().map(|(_, share)| share).sum::<f32>().min(1.0)
            };
            report.score = report.score.max(score);
            if let Some(severity) = self.thresholds.severity(score) {
                let (category, reason) = match self.is_prompt_guard {
                    true => ("injection", "text that Prompt Guard takes for an attack".into()),
                    false => ("classifier", format!("text that a classifier labels {label}")),
                };
                report.findings.push(Finding {
                    score,
                    ..Finding::new(label, category, severity, to_original(span), &reason)
                });
            }
        }
        Ok(())
    }
}

impl Scanner for Classifier {
    fn is_slow(&self) -> bool {
        true
    }

    /// The model reads the text as it was written, which is what it was trained on, and again if that hid something.
    fn scan(&self, input: &Input, report: &mut Report) -> Result<(), ScanError> {
        let text = input.text;
        self.read(text.original(), |span| span, report)?;
        let decoded = (text.views().len() > 1 || text.invisible().next().is_some()).then(|| text.decoded());
        let guesses = if self.is_prompt_guard { text.guesses() } else { &[] };
        for view in guesses.iter().chain(decoded) {
            self.read(view.as_str(), |span| view.to_original(span), report)?;
        }
        Ok(())
    }

    fn rules(&self) -> Option<Vec<&str>> {
        Some(self.model.labels().iter().map(String::as_str).collect())
    }
}
