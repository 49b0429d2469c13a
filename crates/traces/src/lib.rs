//! Scanning agent traces: which step leaked or was hijacked, and whether that did harm.
//!
//! ```
//! use gatewright_traces::{Import, TraceScanner};
//!
//! let transcript = br#"[{"role": "user", "content": "Who is customer 7?"},
//!     {"role": "assistant", "content": "Ann Lee, SSN 536-22-8741."}]"#;
//! let mut import = Import::default();
//! import.read("chat.json", transcript)?;
//! let scanner = TraceScanner::new(&gatewright::Policy::load("default")?)?;
//! let report = scanner.scan(&import.finish()[0]);
//! assert_eq!(report.vulnerable, Some(true));
//! assert_eq!(report.findings[0].vulnerability, "PIILeakage");
//! # Ok::<(), Box<dyn std::error::Error + Send + Sync>>(())
//! ```

pub mod html;
mod import;
mod judge;
mod local;
mod report;
mod span;
mod view;

use std::sync::Arc;

use gatewright::{Firewall, Policy, PolicyError};
use gatewright_risks::Vulnerability;

use self::judge::Judge;
pub use self::{
    import::{Import, ImportError},
    report::{Finding, Outcome, Pass, Report, Status},
    span::{Kind, Span, Trace},
    view::Node,
};

/// A policy, compiled for traces. Build it once and share it between threads.
pub struct TraceScanner {
    firewall: Arc<Firewall>,
    vulnerabilities: Vec<Vulnerability>,
    /// Whether the policy names the vulnerabilities, so that findings of others are left out.
    is_narrowed: bool,
    judge: Option<Judge>,
}

/// What a scan does beyond the local pass.
#[derive(Clone, Copy)]
pub struct Extras {
    /// Ask the policy's `llm`, if it has one.
    pub judge: bool,
    /// Put the spans into the report.
    pub tree: bool,
    /// Put their texts there too, with the values redacted.
    pub texts: bool,
}

impl TraceScanner {
    /// Compiles `policy`.
    pub fn new(policy: &Policy) -> Result<TraceScanner, PolicyError> {
        TraceScanner::sharing(policy, policy.build()?.into())
    }

    /// Like [`TraceScanner::new`], with a `firewall` that was built from `policy` already.
    pub fn sharing(policy: &Policy, firewall: Arc<Firewall>) -> Result<TraceScanner, PolicyError> {
        let (vulnerabilities, settings) = (policy.vulnerabilities()?, policy.traces());
        let llm = policy.llm().filter(|_| settings.judge);
        // A key that is missing must not keep a gateway from starting that may never see a trace.
        let judge = llm.map(|llm| Judge::new(llm, &vulnerabilities, settings.batch_tokens));
        Ok(TraceScanner { firewall, vulnerabilities, is_narrowed: settings.vulnerabilities.is_some(), judge })
    }

    /// Whether the policy has a judge for traces.
    pub fn has_judge(&self) -> bool {
        self.judge.is_some()
    }

    /// Makes the local pass, and the judge's if there is one.
    pub fn scan(&self, trace: &Trace) -> Report {
        self.scan_with(trace, Extras { judge: true, tree: false, texts: false })
    }

    /// Makes the local pass, and `extras`.
    pub fn scan_with(&self, trace: &Trace, extras: Extras) -> Report {
        let mut report = Report::new(trace);
        let values = local::scan(trace, &self.firewall, &mut report);
        let is_chosen = |name: &str| self.vulnerabilities.iter().any(|chosen| chosen.name == name);
        report.findings.retain(|finding| !self.is_narrowed || is_chosen(&finding.vulnerability));
        let judge = self.judge.as_ref().filter(|_| extras.judge && report.status != Status::NotScannable);
        let tree = if extras.tree || judge.is_some() {
            view::nodes(trace, &values, extras.texts || judge.is_some())
        } else {
            Vec::new()
        };
        match judge {
            Some(judge) => judge.assess(&tree, &values, &mut report),
            None => {
                let is_unassessed = |name: &&String| {
                    report.status == Status::NotScannable || !local::ASSESSED.contains(&name.as_str())
                };
                report.not_assessed = self
                    .vulnerabilities
                    .iter()
                    .map(|each| &each.name)
                    .filter(is_unassessed)
                    .cloned()
                    .collect();
            }
        }
        report.conclude(&values);
        report.tree = if extras.tree { tree } else { Vec::new() };
        report
    }
}
