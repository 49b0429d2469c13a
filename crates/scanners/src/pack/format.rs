//! Rule files as they are written.

use std::collections::BTreeMap;

use gatewright_core::{Role, Severity};
use serde::Deserialize;

use super::PackError;
use crate::checks::Check;

/// One YAML file of rules.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct RuleFile {
    /// Where it came from, for messages.
    #[serde(skip)]
    pub name: String,
    /// Whether the patterns are wording rather than formats: any letter case, any spacing, disguises undone.
    pub phrases: bool,
    /// Named pieces of pattern, used as `{{name}}`.
    pub terms: BTreeMap<String, String>,
    /// No rule of the file matches a value in which this is found.
    pub unless: Option<String>,
    /// The rules.
    pub rules: Vec<Rule>,
}

impl RuleFile {
    /// Reads the YAML of the file called `name`.
    pub fn parse(name: &str, yaml: &str) -> Result<RuleFile, PackError> {
        let options = serde_saphyr::options! { strict_booleans: true };
        match serde_saphyr::from_str_with_options(yaml, options) {
            Ok(file) => Ok(RuleFile { name: name.into(), ..file }),
            Err(error) => Err(PackError(format!("{name}: {error}"))),
        }
    }

    /// A file of one rule that matches any of `phrases` literally, as whole words.
    pub(crate) fn of_phrases(name: &str, phrases: &[String], rule: Rule) -> RuleFile {
        let patterns = phrases.iter().map(|phrase| super::pattern::literal(phrase)).collect();
        RuleFile {
            name: name.into(),
            phrases: true,
            rules: vec![Rule { patterns, ..rule }],
            ..RuleFile::default()
        }
    }
}

/// Patterns, what they mean, and examples. Several rules may share an id.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rule {
    /// The name in findings and in a policy's overrides.
    pub id: String,
    /// What a match is, for a person.
    pub reason: String,
    /// The family of the rule, if not the scanner's own.
    pub category: Option<String>,
    /// How serious a match is, if not as the scanner has it.
    pub severity: Option<Severity>,
    /// How sure a match is, from 0 to 1; 1 unless given.
    pub score: Option<f32>,
    /// Each must match from the start of a word or at a punctuation mark. A group named `value` narrows the finding.
    pub patterns: Vec<String>,
    /// A test that the value must pass, such as a checksum.
    pub check: Option<Check>,
    /// The fewest bits of entropy a character that the value must have.
    pub min_entropy: Option<f32>,
    /// No match if this is found in the value.
    pub unless: Option<String>,
    /// No match if the text before it ends with this.
    pub not_after: Option<String>,
    /// The roles whose text it applies to; all unless given.
    pub roles: Option<Vec<Role>>,
    /// Whether it applies only in the reply to a suspicious request.
    #[serde(default)]
    pub flagged_only: bool,
    /// For injection: whether a match is no evidence, and only marks a passage for `data_flow`.
    #[serde(default)]
    pub doubt: bool,
    /// For personal data: whether it is a contact detail, which only warns on the way in.
    #[serde(default)]
    pub contact: bool,
    /// For contact details: values in which this is found belong to no person.
    pub impersonal: Option<String>,
    /// Texts that it must match. `<<20 A-Z0-9>>` stands for twenty random characters of that class.
    #[serde(default)]
    pub hits: Vec<String>,
    /// Innocent texts that it must not match.
    #[serde(default)]
    pub passes: Vec<String>,
}
