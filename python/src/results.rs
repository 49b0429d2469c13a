//! From a verdict to Python's `ScanResult`.

use gatewright::{Action, Finding, Status, Verdict};
use pyo3::{
    prelude::*,
    sync::PyOnceLock,
    types::{PyList, PyString},
};

/// What is looked up once in `gatewright.results`.
struct Types {
    result: Py<PyAny>,
    finding: Py<PyAny>,
    /// In the order of [`Action`].
    actions: Vec<(Py<PyAny>, Py<PyAny>)>,
    /// In the order of [`Status`].
    statuses: Vec<Py<PyAny>>,
}

fn types(py: Python<'_>) -> PyResult<&Types> {
    static TYPES: PyOnceLock<Types> = PyOnceLock::new();
    TYPES.get_or_try_init(py, || {
        let module = py.import("gatewright.results")?;
        let member = |kind: &str, value: &str| PyResult::Ok(module.getattr(kind)?.call1((value,))?.unbind());
        // A caller who reads only the decision would pass on what should have been redacted.
        let decisions = [
            (Action::Allow, "allow"),
            (Action::Warn, "allow"),
            (Action::Redact, "block"),
            (Action::Review, "human_in_the_loop_required"),
            (Action::Block, "block"),
        ];
        let actions = decisions.into_iter().map(|(action, decision)| {
            Ok((member("Action", action.name())?, member("ScanDecision", decision)?))
        });
        Ok(Types {
            result: module.getattr("ScanResult")?.unbind(),
            finding: module.getattr("Finding")?.unbind(),
            actions: actions.collect::<PyResult<_>>()?,
            statuses: ["skipped", "success", "error"]
                .into_iter()
                .map(|status| member("ScanStatus", status))
                .collect::<PyResult<_>>()?,
        })
    })
}

/// `original` is the text that was scanned, which spares a copy where it passes unchanged.
pub fn scan_result<'py>(
    py: Python<'py>,
    verdict: Verdict,
    original: Option<Bound<'py, PyString>>,
    not_scanned: Vec<String>,
) -> PyResult<Bound<'py, PyAny>> {
    let types = types(py)?;
    let finding = |finding: &Finding| {
        let Finding {
            scanner, rule, category, severity, action, score, char_start, char_end, reason, ..
        } = finding;
        let action = &types.actions[*action as usize].0;
        let rest = (finding.message, &finding.path, &finding.cwe, finding.line, &finding.fix);
        let first = (
            scanner,
            rule,
            category,
            ["low", "medium", "high"][*severity as usize],
            action,
            decimal(*score),
            char_start,
            char_end,
            reason,
        );
        types.finding.bind(py).call1(
            first
                .into_pyobject(py)?
                .as_sequence()
                .concat(rest.into_pyobject(py)?.as_sequence())?
                .to_tuple()?,
        )
    };
    let findings = PyList::new(py, verdict.findings.iter().map(finding).collect::<PyResult<Vec<_>>>()?)?;
    let (action, decision) = &types.actions[verdict.action as usize];
    let status =
        &types.statuses[if verdict.scanners.is_empty() { Status::Skipped } else { verdict.status } as usize];
    let text = original
        .filter(|_| verdict.action < Action::Redact)
        .unwrap_or_else(|| PyString::new(py, &verdict.text));
    let error = verdict
        .scanners
        .iter()
        .find_map(|scanner| Some(format!("{}: {}", scanner.name, scanner.error.as_ref()?)));
    types.result.bind(py).call1((
        decision,
        verdict.reason,
        decimal(verdict.score),
        status,
        action,
        text,
        findings,
        error,
        not_scanned,
    ))
}

/// So that 0.9 does not come out as 0.8999999761581421.
fn decimal(score: f32) -> f64 {
    (f64::from(score) * 1e6).round() / 1e6
}
