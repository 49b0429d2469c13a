//! Findings in SARIF 2.1.0, for code hosts and editors.

use std::collections::BTreeMap;

use gatewright::{Action, Finding, Message, Status, Verdict};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

const ESCAPED_IN_PATHS: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

/// What a text is called, and its line in a file of rows.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub file: &'a str,
    pub row: Option<usize>,
}

#[derive(Default)]
pub struct Log {
    rules: BTreeMap<String, Value>,
    results: Vec<Value>,
    failures: Vec<String>,
}

impl Log {
    pub fn of(place: Place, messages: &[Message], verdict: &Verdict) -> Log {
        let mut log = Log::default();
        let failed = verdict.scanners.iter().filter(|result| result.status == Status::Error);
        log.failures
            .extend(failed.map(|result| format!("{}: the scanner {} failed", place.file, result.name)));
        let uri = utf8_percent_encode(&place.file.replace('\\', "/"), ESCAPED_IN_PATHS).to_string();
        let text = messages[0].parts.first().map_or("", |part| part.text());
        let lines: Vec<usize> =
            [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        let position = |at: usize| {
            let line = lines.partition_point(|start| *start <= at);
            (line, text[lines[line - 1]..at].chars().count() + 1)
        };
        for finding in &verdict.findings {
            let region = place.row.map_or_else(
                || {
                    let (start, end) = (position(finding.span.start), position(finding.span.end));
                    json!({"startLine": start.0, "startColumn": start.1, "endLine": end.0, "endColumn": end.1})
                },
                |row| json!({"startLine": row}),
            );
            let id = format!("{}/{}", finding.scanner, finding.rule);
            log.results.push(json!({
                "ruleId": id,
                "level": if finding.action >= Action::Redact { "error" } else { "warning" },
                "message": {"text": finding.reason},
                "locations": [{"physicalLocation": {"artifactLocation": {"uri": uri}, "region": region}}],
                "properties": {"action": finding.action, "severity": finding.severity},
            }));
            log.rules.entry(id).or_insert_with_key(|id| rule(id, finding));
        }
        log
    }

    pub fn failure(reason: String) -> Log {
        Log { failures: vec![reason], ..Log::default() }
    }

    pub fn extend(&mut self, other: Log) {
        self.rules.extend(other.rules);
        self.results.extend(other.results);
        self.failures.extend(other.failures);
    }

    pub fn into_json(self) -> Value {
        let notices: Vec<Value> =
            self.failures.iter().map(|text| json!({"level": "error", "message": {"text": text}})).collect();
        json!({
            "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
            "version": "2.1.0",
            "runs": [{
                "tool": {"driver": {
                    "name": "Gatewright",
                    "version": env!("CARGO_PKG_VERSION"),
                    "rules": self.rules.into_values().collect::<Vec<_>>(),
                }},
                "columnKind": "unicodeCodePoints",
                "invocations": [{"executionSuccessful": notices.is_empty(), "toolExecutionNotifications": notices}],
                "results": self.results,
            }],
        })
    }
}

fn rule(id: &str, finding: &Finding) -> Value {
    let cwe =
        finding.cwe.iter().flat_map(|cwe| [cwe.clone(), format!("external/cwe/{}", cwe.to_lowercase())]);
    let tags: Vec<String> = ["security".into()].into_iter().chain(cwe).collect();
    let severity = ["3.0", "5.5", "8.0"][finding.severity as usize];
    json!({
        "id": id,
        "shortDescription": {"text": finding.reason},
        "help": {"text": finding.fix.as_ref().unwrap_or(&finding.reason)},
        "properties": {"tags": tags, "security-severity": severity},
    })
}
