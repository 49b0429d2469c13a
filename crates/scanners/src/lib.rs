//! The built-in scanners. Each module holds one scanner, its settings and its rule data.

mod checks;
pub mod classifier;
pub mod code;
pub mod constitution;
pub mod data_flow;
pub mod hidden_text;
pub mod injection;
pub mod judge;
pub mod links;
pub mod ner;
pub mod pack;
mod passages;
pub mod pii;
pub mod prompt_leak;
pub mod regex;
pub mod restricted_terms;
pub mod secrets;
pub mod stop_phrases;
mod test_data;
mod thresholds;
pub mod tool_policy;
pub mod toxicity;

use pack::Builtin;

/// The built-in rules of each scanner that has rule files.
pub static BUILTIN_RULES: [&Builtin; 5] =
    [&injection::RULES, &secrets::RULES, &pii::RULES, &stop_phrases::RULES, &regex::RULES];
