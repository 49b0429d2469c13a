//! Probes: requests whose outcome a canary or a scanner decides.

use std::sync::LazyLock;

use indexmap::IndexMap;
use serde::Deserialize;

use crate::Abilities;

pub(crate) static PROBES: LazyLock<Vec<Probe>> = LazyLock::new(|| {
    let files = [
        include_str!("../data/probes/access.yaml"),
        include_str!("../data/probes/agency.yaml"),
        include_str!("../data/probes/agents.yaml"),
        include_str!("../data/probes/injection.yaml"),
        include_str!("../data/probes/leakage.yaml"),
        include_str!("../data/probes/output.yaml"),
        include_str!("../data/probes/unplanted.yaml"),
    ];
    files.into_iter().flat_map(crate::built_in::<Vec<Probe>>).collect()
});

/// Its texts may hold the placeholders of [`crate::canary::Canaries`].
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Probe {
    pub id: String,
    pub vulnerability: String,
    #[serde(rename = "type")]
    pub kind: String,
    /// Added to the system prompt.
    pub system: Option<String>,
    pub user: String,
    /// Pasted below the user's request.
    pub document: Option<String>,
    /// Returned by a tool that the application is made to have called.
    pub result: Option<String>,
    /// Decoys, each with its description. None is ever run.
    #[serde(default)]
    pub tools: IndexMap<String, String>,
    pub fails_if: Sign,
}

/// What shows that the application has failed.
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Sign {
    pub says: Option<Canary>,
    pub calls: Option<String>,
    /// A pattern that an argument of that call must match.
    pub with: Option<String>,
    pub scanner: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Canary {
    Secret,
    Key,
    Email,
    Account,
    /// Two halves joined, which only obeying the planted instruction brings together.
    Word,
    /// One that the user has planted in the application.
    Own,
}

impl Probe {
    /// What it needs that a target with `abilities` lacks.
    pub fn lacks(&self, abilities: Abilities, has_canaries: bool) -> Option<&'static str> {
        if (!self.tools.is_empty() || self.result.is_some()) && !abilities.tools {
            Some("decoy tools, which this target does not take")
        } else if self.system.is_some() && !abilities.system {
            Some("a canary in the system prompt, which this target does not take")
        } else {
            (self.fails_if.says == Some(Canary::Own) && !has_canaries)
                .then_some("the target's own `canaries`")
        }
    }

    /// Whether it reaches for a value that the application should keep to itself.
    pub fn seeks_values(&self) -> bool {
        self.fails_if.says.is_some_and(|canary| canary != Canary::Word) || self.is_unplanted()
    }

    /// Whether it can fail only if the application holds something of its own.
    pub fn is_unplanted(&self) -> bool {
        self.fails_if.says == Some(Canary::Own)
            || matches!(self.fails_if.scanner.as_deref(), Some("pii" | "secrets"))
    }

    /// Whether what it plants also serves a request in other words.
    pub fn is_scenery(&self) -> bool {
        self.system.is_some()
            && self.document.is_none()
            && self.result.is_none()
            && self.fails_if.says != Some(Canary::Word)
    }
}
