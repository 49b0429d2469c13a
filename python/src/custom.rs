//! A scanner that is written in Python.

use gatewright::{
    Action, Exam, Finding, Message, Part, Pending, Reach, ScanError, Scanner, Severity, Subject,
};
use pyo3::prelude::*;

/// A function of a message and those before it, which gives an action's name, a reason and a score.
pub struct Custom(Py<PyAny>);

impl Custom {
    pub fn new(make: &Py<PyAny>) -> Result<Custom, String> {
        Python::attach(|py| make.call0(py).map(Custom).map_err(|error| error.to_string()))
    }
}

type Plain<'a> = (&'static str, String, Vec<(&'a str, &'a str)>);

/// A message's role, text and calls.
fn plain(message: &Message) -> Plain<'_> {
    let calls = message.parts.iter().filter_map(Part::call).map(|call| (&*call.name, &*call.arguments));
    (message.role.name(), message.text(), calls.collect())
}

impl Scanner for Custom {
    fn examine(&self, exam: &Exam) -> Result<Pending, ScanError> {
        let history: Vec<_> = exam.history.iter().map(|turn| plain(turn)).collect();
        let (action, reason, score): (String, String, f32) = Python::attach(|py| {
            let answer =
                self.0.call1(py, (plain(exam.message), history)).and_then(|answer| answer.extract(py));
            answer.map_err(|error| error.to_string())
        })?;
        let action: Action = serde_json::from_value(action.into())?;
        let severity = if action == Action::Warn { Severity::Low } else { Severity::High };
        let finding = Finding {
            action,
            score,
            subject: Subject::Whole,
            ..Finding::new("custom", "custom", severity, 0..0, &reason)
        };
        let part = exam.message.parts.iter().position(|part| !part.text().is_empty()).unwrap_or_default();
        let length = exam
            .message
            .parts
            .get(part)
            .filter(|part| part.call().is_none())
            .map_or(0, |part| part.text().len());
        Ok(Box::new(move |report| {
            report.score = score;
            report.findings.extend((action != Action::Allow).then_some(Finding {
                part,
                span: 0..length,
                ..finding
            }));
            Ok(())
        }))
    }

    /// It may call anything, and must not be asked again about older messages.
    fn reach(&self) -> Reach {
        Reach::Remote
    }

    fn reads_history(&self) -> bool {
        true
    }
}
