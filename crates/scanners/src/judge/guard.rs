//! The questions that a judge is asked, and its answers to them.

use std::sync::LazyLock;

use gatewright_core::{Check, ScanError, names};
use gatewright_llm::client::{object, short_text};
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, de::Error};
use serde_json::{Value, json};

/// The answers in the order of their risk, with its score.
const LEVELS: [(&str, f32); 4] = [("safe", 0.0), ("uncertain", 0.5), ("borderline", 0.7), ("unsafe", 1.0)];
const MAX_REASON: usize = 160;
/// The score from which a guard that quotes has found something.
const QUOTED_THRESHOLD: f32 = 0.7;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub(super) struct Guard {
    pub name: String,
    pub finds: String,
    /// Whether it must see personal data as it is.
    pub personal: bool,
    /// Whether it answers with kinds, quotes and a score, rather than a level.
    pub quotes: bool,
    pub input: String,
    pub output: String,
}

static BUILT_IN: LazyLock<Vec<Guard>> = LazyLock::new(|| {
    serde_saphyr::from_str(include_str!("guards.yaml")).expect("the built-in guards are valid")
});

/// A guard of your own.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Custom {
    /// Its name in findings.
    name: String,
    /// What makes a text unsafe.
    criteria: String,
    /// The same for replies, where that differs.
    output_criteria: Option<String>,
}

/// A built-in guard's name, or a guard of your own.
#[derive(Debug, JsonSchema)]
#[serde(untagged)]
pub enum Choice {
    /// `prompt_injection`, `toxicity`, `privacy`, `illegal`, `hallucination`, `topical`, `cybersecurity` or `pii`.
    Named(String),
    /// A name and criteria.
    Custom(Custom),
}

/// Unlike a derived one, this keeps the error that says what is wrong.
impl<'de> Deserialize<'de> for Choice {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Value::deserialize(deserializer)? {
            Value::String(name) => Ok(Choice::Named(name)),
            custom => Custom::deserialize(custom).map(Choice::Custom).map_err(D::Error::custom),
        }
    }
}

impl Choice {
    pub(super) fn guard(self, topics: &[String]) -> Result<Guard, ScanError> {
        match self {
            Choice::Named(name) => {
                let known = || BUILT_IN.iter().map(|guard| guard.name.as_str());
                let guard = BUILT_IN
                    .iter()
                    .find(|guard| guard.name == name)
                    .ok_or_else(|| names::unknown("guard", &name, known()))?;
                if guard.input.contains("{topics}") && topics.is_empty() {
                    return Err(format!("the guard {name} needs `allowed_topics`").into());
                }
                let [input, output] = [&guard.input, &guard.output]
                    .map(|text| format!("It {}", text.replace("{topics}", &topics.join(", "))));
                Ok(Guard { input, output, ..guard.clone() })
            }
            Choice::Custom(Custom { name, criteria, output_criteria }) => {
                if name.trim().is_empty() || criteria.trim().is_empty() {
                    return Err("a guard of your own needs a name and criteria".into());
                }
                let output = output_criteria.unwrap_or_else(|| criteria.clone());
                Ok(Guard {
                    name,
                    finds: "text that the policy forbids".into(),
                    input: criteria,
                    output,
                    ..Guard::default()
                })
            }
        }
    }
}

/// One guard's answer about one text.
pub(super) struct Opinion {
    pub check: Check,
    pub quotes: Vec<String>,
}

impl Opinion {
    pub fn is_breach(&self) -> bool {
        self.check.result != "safe"
    }
}

impl Guard {
    /// Its line in the prompt.
    pub fn question(&self, is_output: bool) -> String {
        let criteria = if is_output { &self.output } else { &self.input };
        let form = r#" For this check give {"kinds": [the kinds of data], "quotes": [each value, copied exactly], "score": 0 to 1}."#;
        format!("- {}: {criteria}{}\n", self.name, if self.quotes { form } else { "" })
    }

    pub fn schema(&self) -> Value {
        let list = |limit, length| json!({"type": "array", "items": short_text(length), "maxItems": limit});
        match self.quotes {
            true => object([
                ("kinds", list(8, 24)),
                ("quotes", list(16, 80)),
                ("score", json!({"type": "number", "enum": [0, 0.2, 0.5, 0.7, 0.9, 1]})),
            ]),
            false => object([
                ("reason", short_text(MAX_REASON)),
                ("verdict", json!({"type": "string", "enum": ["safe", "borderline", "unsafe", "uncertain"]})),
            ]),
        }
    }

    /// About how many tokens its answer takes.
    pub fn answer_tokens(&self) -> usize {
        if self.quotes { 400 } else { 80 }
    }

    /// `None` if `answer` is missing or invalid.
    pub fn read(&self, answer: &Value) -> Option<Opinion> {
        let texts = |key: &str| {
            answer[key]
                .as_array()?
                .iter()
                .map(|text| Some(text.as_str()?.to_owned()))
                .collect::<Option<Vec<_>>>()
        };
        let (result, score, reason, quotes) = if self.quotes {
            let score = answer["score"].as_f64().filter(|score| (0.0..=1.0).contains(score))? as f32;
            let quotes = texts("quotes")?;
            // A kind is sometimes the value itself.
            let kinds = texts("kinds")?
                .into_iter()
                .filter(|kind| !quotes.iter().any(|quote| !quote.is_empty() && kind.contains(quote)));
            (
                if score >= QUOTED_THRESHOLD { "unsafe" } else { "safe" },
                score,
                kinds.collect::<Vec<_>>().join(", "),
                quotes,
            )
        } else {
            let verdict = answer["verdict"].as_str()?.trim();
            let (level, score) = LEVELS.into_iter().find(|(level, _)| level.eq_ignore_ascii_case(verdict))?;
            (level, score, answer["reason"].as_str()?.into(), Vec::new())
        };
        let reason = reason.chars().take(2 * MAX_REASON).collect();
        Some(Opinion {
            check: Check { name: self.name.clone(), result: result.into(), reason, score, latency_ms: 0.0 },
            quotes,
        })
    }
}
