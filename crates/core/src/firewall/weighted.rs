//! The aggregator that adds scores up.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::{Action, Verdict};

/// Blocks when the weighted sum of the scanners' scores reaches a threshold.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Weighted {
    /// The sum from which a message is blocked.
    pub threshold: f32,
    /// Each scanner's weight. Scanners not named keep to the decision table; if none is named, all weigh 1.
    #[serde(default)]
    pub weights: BTreeMap<String, f32>,
}

impl Weighted {
    fn weight(&self, scanner: &str) -> Option<f32> {
        if self.weights.is_empty() { Some(1.0) } else { self.weights.get(scanner).copied() }
    }

    /// Below the threshold no weighted finding blocks, though values are still masked.
    pub(super) fn decide(&self, verdict: &mut Verdict) {
        let sum: f32 = verdict
            .scanners
            .iter()
            .filter_map(|result| Some(self.weight(&result.name)? * result.score))
            .sum();
        for finding in &mut verdict.findings {
            if finding.action == Action::Block
                && sum < self.threshold
                && self.weight(&finding.scanner).is_some()
            {
                finding.action = if finding.is_sensitive() { Action::Redact } else { Action::Warn };
            }
        }
        if sum >= self.threshold {
            verdict.raise(
                Action::Block,
                &format!("a weighted score of {sum:.2}, against a limit of {}", self.threshold),
            );
        }
    }
}
