//! From a model's score to a severity.

use gatewright_core::Severity;

use crate::pack::PackError;

pub(crate) const WARN_AT: f32 = 0.5;
pub(crate) const BLOCK_AT: f32 = 0.85;

#[derive(Clone, Copy)]
pub(crate) struct Thresholds {
    warn_at: f32,
    block_at: f32,
}

impl Thresholds {
    /// A `block_at` below the usual `warn_at` lowers that with it.
    pub fn new(warn_at: Option<f32>, block_at: Option<f32>) -> Result<Thresholds, PackError> {
        let block_at = block_at.unwrap_or(BLOCK_AT.max(warn_at.unwrap_or(0.0)));
        let warn_at = warn_at.unwrap_or(WARN_AT.min(block_at));
        if 0.0 < warn_at && warn_at <= block_at && block_at <= 1.0 {
            Ok(Thresholds { warn_at, block_at })
        } else {
            Err(PackError("warn_at and block_at must be above 0 and at most 1, and in that order".into()))
        }
    }

    pub fn severity(self, score: f32) -> Option<Severity> {
        (score >= self.block_at)
            .then_some(Severity::High)
            .or((score >= self.warn_at).then_some(Severity::Low))
    }
}
