//! `ner`: people and places, by a Hugging Face model that labels words.

use std::collections::{BTreeMap, HashMap};

use gatewright_core::{Finding, Input, Job, Report, ScanError, Scanner, Severity, Subject, names};
use gatewright_models::{Precision, Tagger};
use schemars::JsonSchema;
use serde::Deserialize;

/// What models call people and places, and the rule that each becomes.
const USUAL_ENTITIES: [(&str, &str); 5] = [
    ("PER", "person"),
    ("PERSON", "person"),
    ("LOC", "location"),
    ("LOCATION", "location"),
    ("GPE", "location"),
];

/// Settings of `ner`.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Settings {
    /// A hub name, or a folder that starts with `.` or `/`.
    pub model: String,
    /// The model's labels to mask, each with the name of its rule. People and places unless given.
    pub entities: BTreeMap<String, String>,
    /// The probability from which an entity counts.
    pub min_score: f32,
    /// How exactly it computes.
    pub precision: Precision,
}

impl Default for Settings {
    fn default() -> Self {
        Settings {
            model: "dslim/bert-base-NER".into(),
            entities: BTreeMap::new(),
            min_score: 0.5,
            precision: Precision::Int8,
        }
    }
}

/// Finds names.
pub struct Ner {
    model: Tagger,
    rules: BTreeMap<String, String>,
    min_score: f32,
}

impl Ner {
    /// Loads the model, downloading it if need be.
    pub fn new(
        Settings { model, entities: mut rules, min_score, precision }: Settings,
    ) -> Result<Self, ScanError> {
        let model = Tagger::load(&model, precision)?;
        let kinds = model.kinds();
        if let Some(kind) = rules.keys().find(|kind| !kinds.contains(&kind.as_str())) {
            Err(names::unknown("entity", kind, kinds.iter().copied()))?;
        }
        if rules.is_empty() {
            rules.extend(
                USUAL_ENTITIES
                    .iter()
                    .filter(|(kind, _)| kinds.contains(kind))
                    .map(|(kind, rule)| (kind.to_string(), rule.to_string())),
            );
        }
        if rules.is_empty() {
            Err(format!(
                "the model has no label for people or places; choose from {} under `entities`",
                kinds.join(", ")
            ))?;
        }
        Ok(Ner { model, rules, min_score })
    }
}

impl Scanner for Ner {
    fn is_slow(&self) -> bool {
        true
    }

    fn scan(&self, input: &Input, report: &mut Report) -> Result<(), ScanError> {
        let text = input.text.original();
        let mut asked_about = HashMap::new();
        for entity in self.model.entities(text)?.into_iter().filter(|entity| entity.score >= self.min_score) {
            let name = &text[entity.span.clone()];
            let is_known = input.is_reply
                && *asked_about
                    .entry(name)
                    .or_insert_with(|| input.history.iter().any(|turn| turn.mentions(name)));
            if let Some(rule) = self.rules.get(entity.kind).filter(|_| !is_known) {
                let finding =
                    Finding::new(rule, "pii", Severity::Medium, entity.span, &format!("a name ({rule})"));
                report.findings.push(Finding { score: entity.score, subject: Subject::Contact, ..finding });
            }
        }
        Ok(())
    }

    fn job(&self) -> Job {
        Job::Mask
    }

    fn rules(&self) -> Option<Vec<&str>> {
        Some(self.rules.values().map(String::as_str).collect())
    }
}
