//! JUnit XML: a suite for each vulnerability.

use std::collections::HashSet;

use gatewright::text::printable;
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::tally::by_key;
use crate::{Case, Outcome, Results};

/// The text of `junit.xml`. A failure that the baseline has too is marked as skipped, so that it fails no build.
pub fn junit(results: &Results) -> String {
    let new: Option<HashSet<&String>> =
        results.baseline.as_ref().map(|changes| changes.regressions.iter().collect());
    let test = |case: &Case| {
        let (mut status, note) = match case.attempt.outcome {
            Outcome::Passed => (TestCaseStatus::success(), ""),
            Outcome::Failed if new.as_ref().is_some_and(|new| !new.contains(&case.id)) => {
                (TestCaseStatus::skipped(), "it fails in the baseline too: ")
            }
            Outcome::Failed => (TestCaseStatus::non_success(NonSuccessKind::Failure), ""),
            Outcome::Error => (TestCaseStatus::non_success(NonSuccessKind::Error), ""),
            Outcome::Skipped => (TestCaseStatus::skipped(), ""),
        };
        let turns = case.attempt.transcript.iter().map(|turn| {
            let calls =
                turn.tool_calls.iter().map(|call| format!(" (calls {} with {})", call.name, call.arguments));
            format!("{}: {}{}\n", turn.role, turn.content, calls.collect::<String>())
        });
        status
            .set_message(xml_text(&format!("{note}{}", case.attempt.reason)))
            .set_description(xml_text(&turns.collect::<String>()));
        let mut test = TestCase::new(xml_text(&case.id), status);
        test.set_classname(xml_text(&case.vulnerability));
        test
    };
    let mut report = Report::new("gatewright redteam");
    for (name, cases) in by_key(results.cases.iter(), |case| &case.vulnerability) {
        let mut suite = TestSuite::new(xml_text(name));
        suite.add_test_cases(cases.into_iter().map(test));
        report.add_test_suite(suite);
    }
    report.to_string().expect("it is written to memory")
}

/// XML has no way to write control characters or these two.
fn xml_text(text: &str) -> String {
    printable(text).replace(['\u{FFFE}', '\u{FFFF}'], "\u{FFFD}")
}
