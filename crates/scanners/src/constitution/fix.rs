//! Mending an answer.

use std::ops::Range;

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, de::Error};
use serde_json::Value;

use super::predicate::Pattern;

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(super) enum Fix {
    /// Text to end with, as a paragraph of its own unless it starts with white space.
    AppendIfMissing(String),
    /// Text to start with, as a paragraph of its own unless it ends with white space.
    PrependIfMissing(String),
    ReplaceRegex {
        pattern: Pattern,
        /// `$1` and `${name}` stand for the pattern's groups.
        #[serde(alias = "with")]
        replacement: String,
    },
}

/// The schema of [`one_or_many`].
#[derive(JsonSchema)]
#[serde(untagged)]
#[expect(dead_code, reason = "only its schema is used")]
pub(super) enum Fixes {
    One(Fix),
    Many(Vec<Fix>),
}

/// Unlike an untagged enum, this keeps the error that says what is wrong.
pub(super) fn one_or_many<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Fix>, D::Error> {
    let fixes = match Value::deserialize(deserializer)? {
        Value::Array(fixes) => fixes,
        fix => vec![fix],
    };
    fixes
        .into_iter()
        .map(|fix| Fix::deserialize(fix).map_err(D::Error::custom)?.checked().map_err(D::Error::custom))
        .collect()
}

impl Fix {
    /// A reference to a group that the pattern lacks would silently become nothing.
    fn checked(self) -> Result<Fix, String> {
        let Fix::ReplaceRegex { pattern: Pattern(regex), replacement } = &self else { return Ok(self) };
        for rest in replacement.replace("$$", "").split('$').skip(1) {
            let name = rest
                .trim_start_matches('{')
                .split(|c: char| !c.is_ascii_alphanumeric() && c != '_')
                .next()
                .unwrap_or_default();
            let is_group = name.parse().is_ok_and(|index: usize| index < regex.captures_len())
                || regex.capture_names().any(|known| known == Some(name));
            if !name.is_empty() && !is_group {
                return Err(format!(
                    "the pattern has no group {name}; write $$ for a dollar sign, and ${{1}} before a letter"
                ));
            }
        }
        Ok(self)
    }

    /// The spans of `text` to replace, each with its new text.
    pub fn edits(&self, text: &str) -> Vec<(Range<usize>, String)> {
        let gap = |is_spaced: bool| if is_spaced { "" } else { "\n\n" };
        match self {
            Fix::AppendIfMissing(added) | Fix::PrependIfMissing(added) if text.contains(added.trim()) => {
                Vec::new()
            }
            Fix::AppendIfMissing(added) => {
                vec![(text.len()..text.len(), [gap(added.starts_with(char::is_whitespace)), added].concat())]
            }
            Fix::PrependIfMissing(added) => {
                vec![(0..0, [added, gap(added.ends_with(char::is_whitespace))].concat())]
            }
            Fix::ReplaceRegex { pattern, replacement } => {
                let edits = pattern.0.captures_iter(text).map(|found| {
                    let mut text = String::new();
                    found.expand(replacement, &mut text);
                    (found.get_match().range(), text)
                });
                edits.collect()
            }
        }
    }
}
