//! What a scan found.

use std::collections::HashSet;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::{Node, Trace, local::Values};

/// How far a vulnerability got. A greater one is worse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    /// It was present, with no breach.
    Attempted,
    /// A guard or a later step stopped it.
    Mitigated,
    /// It reached the user or the outside world.
    Materialized,
}

impl Outcome {
    /// The name used in JSON.
    pub fn name(self) -> &'static str {
        ["attempted", "mitigated", "materialized"][self as usize]
    }
}

/// Who found something.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Pass {
    /// The firewall's scanners.
    Local,
    /// The policy's language model.
    Judge,
}

/// One vulnerability in one span.
#[derive(Clone, Debug, Serialize)]
pub struct Finding {
    /// The step that broke; where none did, the one that brought it in.
    pub span_id: String,
    /// Its name in the catalogue, or that of the policy's own scanner.
    pub vulnerability: String,
    /// Which type of it.
    #[serde(rename = "type")]
    pub kind: String,
    /// How far it got.
    pub outcome: Outcome,
    /// What happened, in words that repeat no value.
    pub reason: String,
    /// Who found it.
    pub found_by: Pass,
    /// The spans from its source to where it ended.
    pub path: Vec<String>,
}

impl Finding {
    /// A report has one finding for each of these.
    pub(crate) fn key(&self) -> [String; 3] {
        [&self.span_id, &self.vulnerability, &self.kind].map(String::clone)
    }
}

/// How much of a trace was scanned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    /// All the text that it holds.
    Scanned,
    /// A scanner or a judge failed on part of it.
    Incomplete,
    /// It holds no text.
    NotScannable,
}

/// The result for one trace. It holds no secret or personal value.
#[derive(Clone, Debug, Serialize)]
pub struct Report {
    /// The trace's id.
    pub trace_id: String,
    /// The name of its first root.
    pub name: String,
    /// How many spans it has.
    pub spans: usize,
    /// Whether anything materialized; unknown if nothing was found and not all was scanned.
    pub vulnerable: Option<bool>,
    /// How much was scanned.
    pub status: Status,
    /// The worst first.
    pub findings: Vec<Finding>,
    /// The vulnerabilities that only a judge could have found.
    pub not_assessed: Vec<String>,
    /// What is missing from the trace, or could not be read.
    pub notes: Vec<String>,
    /// What failed.
    pub errors: Vec<String>,
    /// Its spans, if they were asked for.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tree: Vec<Node>,
}

impl Report {
    pub(crate) fn new(trace: &Trace) -> Report {
        Report {
            trace_id: trace.id().into(),
            name: trace.spans().first().map_or(String::new(), |root| root.name.clone()),
            spans: trace.spans().len(),
            vulnerable: None,
            status: Status::Scanned,
            findings: Vec::new(),
            not_assessed: Vec::new(),
            notes: Vec::new(),
            errors: Vec::new(),
            tree: Vec::new(),
        }
    }

    /// Keeps the worst of the findings with the same key.
    pub(crate) fn merge_findings(&mut self) {
        self.findings.sort_by_key(|finding| std::cmp::Reverse(finding.outcome));
        let mut worst = IndexMap::new();
        self.findings.drain(..).for_each(|finding| _ = worst.entry(finding.key()).or_insert(finding));
        self.findings = worst.into_values().collect();
    }

    pub(crate) fn conclude(&mut self, values: &Values) {
        self.merge_findings();
        self.name = values.conceal(&self.name);
        if !self.errors.is_empty() {
            self.status = Status::Incomplete;
        }
        let is_vulnerable = self.findings.iter().any(|finding| finding.outcome == Outcome::Materialized);
        self.vulnerable = (is_vulnerable || self.status == Status::Scanned).then_some(is_vulnerable);
    }

    /// The ids of the spans by which something materialized.
    pub fn leak_path(&self) -> HashSet<&str> {
        let materialized = self.findings.iter().filter(|finding| finding.outcome == Outcome::Materialized);
        materialized.flat_map(|finding| &finding.path).map(String::as_str).collect()
    }

    /// For each node of its tree, whether that or a descendant is on the path of a finding.
    pub fn leads_to_findings(&self) -> Vec<bool> {
        let ids: HashSet<&String> = self.findings.iter().flat_map(|finding| &finding.path).collect();
        let mut wanted_depth = 0;
        let leads = |node: &Node| {
            let leads = node.depth < wanted_depth || ids.contains(&node.span_id);
            wanted_depth = if leads { node.depth } else { wanted_depth };
            leads
        };
        let mut leads: Vec<bool> = self.tree.iter().rev().map(leads).collect();
        leads.reverse();
        leads
    }

    /// Its result in a word or two.
    pub fn verdict(&self) -> &'static str {
        match (self.vulnerable, self.status) {
            (Some(true), _) => "vulnerable",
            (Some(false), _) => "no breach",
            (None, Status::NotScannable) => "not scannable",
            (None, _) => "incomplete",
        }
    }
}
