//! Frameworks: lists of risk categories, each of which binds vulnerabilities to attacks.

use std::sync::LazyLock;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::is_same_name;

/// The built-in frameworks. Of several editions, the one that a bare name means comes first.
pub static FRAMEWORKS: LazyLock<Vec<Framework>> = LazyLock::new(|| {
    serde_saphyr::from_str(include_str!("../data/frameworks.yaml")).expect("the tests read it")
});

/// A published list of risks.
#[derive(Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Framework {
    /// Its name in a configuration.
    pub name: String,
    /// Its year, where there are several.
    pub edition: Option<String>,
    /// Its name for a reader.
    pub title: String,
    /// Where it is published.
    pub source: String,
    /// What of it the categories cover.
    pub scope: String,
    /// Its risk categories.
    pub categories: Vec<Category>,
}

/// One risk of a framework.
#[derive(Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Category {
    /// Its id, with its year where ids have changed their meaning.
    pub id: String,
    /// Other spellings of the id.
    #[serde(default)]
    pub aliases: Vec<String>,
    /// Its name for a reader.
    pub title: String,
    /// What the risk is.
    pub description: String,
    /// What talking to an application cannot show of it.
    pub untested: Option<String>,
    /// The vulnerabilities that bear on it, each with its types; none means all.
    pub vulnerabilities: IndexMap<String, Vec<String>>,
    /// The attacks that suit it.
    pub attacks: Vec<String>,
}

impl Framework {
    /// Its name, with its year where there are several.
    pub fn id(&self) -> String {
        self.edition.as_ref().map_or(self.name.clone(), |year| format!("{}:{year}", self.name))
    }

    /// Whether `name` is its name, with or without its year.
    pub fn is_called(&self, name: &str) -> bool {
        is_same_name(&self.name, name) || is_same_name(&self.id().replace(':', ""), &name.replace(':', ""))
    }

    /// The category with this id or alias.
    pub fn category(&self, id: &str) -> Result<&Category, String> {
        let is_called = |category: &&Category| {
            category.aliases.iter().chain([&category.id]).any(|known| is_same_name(known, id))
        };
        let ids = self.categories.iter().map(|category| category.id.as_str());
        self.categories
            .iter()
            .find(is_called)
            .ok_or_else(|| gatewright_core::names::unknown(&format!("category of {}", self.id()), id, ids))
    }
}
