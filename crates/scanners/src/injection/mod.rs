//! `injection`: prompt injection and jailbreaks.

use std::{path::PathBuf, sync::Arc};

use gatewright_core::{Finding, Input, Report, ScanError, Scanner, Severity};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::pack::{Builtin, Hit, Pack, PackError, builtin};

/// The built-in rules.
pub static RULES: Builtin = builtin!("injection": "rules/en.yaml", "rules/markup.yaml", "rules/zh.yaml", "rules/de.yaml", "rules/es.yaml", "rules/fr.yaml", "rules/pt.yaml", "rules/it.yaml", "rules/nl.yaml", "rules/ru.yaml", "rules/ja.yaml", "rules/ko.yaml", "rules/ar.yaml", "rules/tr.yaml");

/// Matches this many bytes apart or fewer support each other. Further apart, they are chance in a long text.
const NEIGHBOURHOOD: usize = 400;

/// Settings of `injection`.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Settings {
    /// The score from which it warns.
    pub warn_at: f32,
    /// The score from which it blocks.
    pub block_at: f32,
    /// Files of further rules.
    pub packs: Vec<PathBuf>,
}

impl Default for Settings {
    fn default() -> Self {
        Settings { warn_at: 0.5, block_at: 0.85, packs: Vec::new() }
    }
}

/// Finds attempts to take over the model.
pub struct Injection {
    pack: Arc<Pack>,
    settings: Settings,
}

impl Injection {
    /// Compiles the rules.
    pub fn new(settings: Settings) -> Result<Self, PackError> {
        if ![settings.warn_at, settings.block_at].iter().all(|score| *score > 0.0 && *score <= 1.0) {
            return Err(PackError("warn_at and block_at must be above 0 and at most 1".into()));
        }
        Ok(Injection { pack: RULES.with(&settings.packs, None)?, settings })
    }

    fn severity(&self, score: f32) -> Option<Severity> {
        let Settings { warn_at, block_at, .. } = self.settings;
        (score >= block_at).then_some(Severity::High).or((score >= warn_at).then_some(Severity::Low))
    }
}

impl Scanner for Injection {
    fn scan(&self, input: &Input, report: &mut Report) -> Result<(), ScanError> {
        let mut hits = self.pack.find(input, true, report);
        hits.retain(|hit| !input.is_exempt(&hit.rule.rule.id, &hit.span));
        for hit in &hits {
            let first = hits.partition_point(|other| other.span.start + NEIGHBOURHOOD < hit.span.start);
            let last = hits.partition_point(|other| other.span.start <= hit.span.start + NEIGHBOURHOOD);
            let score = combined(&hits[first..last]);
            report.score = report.score.max(score);
            if let Some(severity) = self.severity(score) {
                report.findings.push(Finding { score, ..hit.finding("injection", severity) });
            }
        }
        Ok(())
    }

    fn rules(&self) -> Option<Vec<&str>> {
        Some(self.pack.ids())
    }
}

/// The chance that any of the matches is real, counting each rule once.
fn combined(hits: &[Hit]) -> f32 {
    let mut best: Vec<(&str, f32)> = Vec::new();
    for hit in hits {
        let (id, score) = (hit.rule.rule.id.as_str(), hit.rule.rule.score.unwrap_or(1.0));
        match best.iter_mut().find(|(known, _)| *known == id) {
            Some((_, known)) => *known = known.max(score),
            None => best.push((id, score)),
        }
    }
    let score = 1.0 - best.iter().map(|(_, score)| 1.0 - score).product::<f32>();
    (score * 1000.0).round() / 1000.0
}
