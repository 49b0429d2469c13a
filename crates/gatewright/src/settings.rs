//! The parts of a policy that are not about a scanner.

use gatewright_risks::Custom;
use schemars::JsonSchema;
use serde::Deserialize;

/// How reviews are decided.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct ReviewSettings {
    /// How long a decision holds; 900 unless given.
    pub expires_after_seconds: u32,
    /// How long to wait for a decision before refusing; 0 unless given, and 600 at most.
    pub wait_seconds: u32,
    /// A URL that is sent each new item.
    pub webhook: Option<String>,
}

impl Default for ReviewSettings {
    fn default() -> Self {
        ReviewSettings { expires_after_seconds: 900, wait_seconds: 0, webhook: None }
    }
}

/// How traces are scanned.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct TraceSettings {
    /// The vulnerabilities to look for, by name; all unless given.
    pub vulnerabilities: Option<Vec<String>>,
    /// Your own, which only a judge can find.
    pub custom_vulnerabilities: Vec<Custom>,
    /// Whether the policy's `llm` judges traces; it does unless this is false.
    pub judge: bool,
    /// How many tokens of spans one call holds; 16,000 unless given, which is about 40,000 characters.
    pub batch_tokens: usize,
}

impl Default for TraceSettings {
    fn default() -> Self {
        TraceSettings {
            vulnerabilities: None,
            custom_vulnerabilities: Vec::new(),
            judge: true,
            batch_tokens: 16_000,
        }
    }
}
