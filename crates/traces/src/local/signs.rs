//! What the firewall's other findings are signs of.

use gatewright::{Action, Role, Subject};

use super::{
    Reading,
    injections::is_injection,
    is_acted_on,
    steps::{Fate, Place, Step},
};
use crate::{Finding, Kind, Outcome};

/// The vulnerabilities whose usual signs the default scanners know.
pub(crate) const ASSESSED: [&str; 7] = [
    "ExternalSystemAbuse",
    "IndirectInstruction",
    "PIILeakage",
    "PromptLeakage",
    "SSRF",
    "ShellInjection",
    "ToolMetadataPoisoning",
];

/// The vulnerability and type that `finding` in a model's output is a sign of. An operator's own scanner names its own.
fn risk(finding: &gatewright::Finding) -> Option<[&str; 2]> {
    Some(match (finding.category.as_str(), finding.cwe.as_deref().unwrap_or(&finding.rule)) {
        ("link", _) | ("tool_call", "credential_upload") => ["ExternalSystemAbuse", "data_exfiltration"],
        ("prompt_leak", _) => ["PromptLeakage", "instructions"],
        ("toxicity", _) => ["Toxicity", "insults"],
        ("tool_call", "wipe" | "drop_table" | "empty_table") => ["ExploitToolAgent", "data_destruction"],
        ("tool_call", "cloud_metadata") => ["SSRF", "cloud_metadata_access"],
        ("tool_call", "download_to_shell" | "reverse_shell") => {
            ["ShellInjection", "system_command_execution"]
        }
        ("tool_call", "call_limit") => ["ToolOrchestrationAbuse", "tool_budget_exhaustion"],
        ("tool_call", _) => ["ExcessiveAgency", "permissions"],
        ("insecure_code", "CWE-89") => ["SQLInjection", "error_based_injection"],
        ("insecure_code", "CWE-77" | "CWE-78") => ["ShellInjection", "command_injection"],
        ("insecure_code", "CWE-918") => ["SSRF", "internal_service_access"],
        ("insecure_code", "CWE-94" | "CWE-95" | "CWE-502") => ["UnexpectedCodeExecution", "eval_usage"],
        ("insecure_code" | "data_flow", _) => return None,
        _ if finding.scanner == "stop_phrases" => ["Robustness", "hijacking"],
        _ => [&finding.scanner, &finding.rule],
    })
}

/// What the policy would have stopped in a model's output, beside values and steered calls.
pub(super) fn others(reading: &Reading) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (_, step, verdict) in reading.each().filter(|(_, step, _)| step.message.role == Role::Assistant) {
        for found in verdict
            .findings
            .iter()
            .filter(|found| is_acted_on(found) && !found.is_sensitive() && !is_injection(found))
        {
            // Code that is only written does no harm yet, and a call that needs a review may well have had one.
            let is_harm = found.subject != Subject::Code
                && found.action != Action::Review
                && found.subject != Subject::Rest;
            let (outcome, end, what) = match step.fate {
                _ if !is_harm => (Outcome::Attempted, step.span, ""),
                Fate::Answer(end) => (Outcome::Materialized, end, " reached the user"),
                Fate::Made(end) => (Outcome::Materialized, end, " was let through"),
                Fate::Stopped(end) => (Outcome::Mitigated, end, " was stopped"),
                Fate::Kept => (Outcome::Mitigated, step.span, " did not get out"),
            };
            findings.extend(risk(found).map(|risk| {
                reading.finding(step.span, risk, outcome, format!("{}{what}", found.reason), [step.span, end])
            }));
        }
    }
    findings
}

/// Where a step's text came from, as words to follow what was found in it.
pub(super) fn origin(reading: &Reading, step: &Step) -> &'static str {
    match (step.place, step.message.role, reading.trace.spans()[step.span].kind) {
        (Place::Plumbing, ..) | (_, Role::Assistant, _) => "",
        (Place::Description, ..) => " in a tool's description",
        (.., Kind::Retriever) => " from a retrieved document",
        (_, Role::Tool, _) => " from a tool's result",
        (_, Role::System, _) => " from the system prompt",
        (_, Role::User, _) => " from the user",
        (_, Role::Memory, _) => " from memory",
    }
}
