//! `tool_policy`: which calls an agent may make.

mod condition;
mod danger;
mod schema;
mod script;
mod shell;
mod sql;

use gatewright_core::{
    Action, Exam, Finding, Part, Pending, Reach, Role, ScanError, Scanner, Severity, ToolCall, Turn,
};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;
use wildmatch::WildMatch;

pub(crate) use self::danger::words;
use self::{condition::Condition, danger::Danger, schema::Schemas};

const OWN_RULES: [&str; 5] =
    ["tool_rule", "call_limit", "repeated_call", "invalid_arguments", "undeclared_tool"];

/// Settings of `tool_policy`.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Settings {
    /// In place of the policy's `tools`.
    pub tools: Vec<ToolRule>,
    /// How often in a row the very same call may be made before it is held; 20 unless given.
    pub max_repeats: Option<usize>,
}

/// What to do about some calls.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ToolRule {
    /// The tool's name, in any letter case; `*` is any text.
    name: String,
    /// A CEL condition on `args` and `name`. One that cannot be evaluated holds, except for `allow`.
    when: Option<Condition>,
    /// The rule applies only to the calls after this many since the user last wrote; `allow`, to those up to it.
    max_calls: Option<usize>,
    /// `allow` also ends the search for further rules. `block` unless given.
    action: Option<Action>,
    /// What the client is told.
    reason: Option<String>,
}

/// Judges each call by the operator's rules, its tool's schema, and what it would do.
pub struct ToolPolicy {
    rules: Vec<(WildMatch, ToolRule)>,
    max_repeats: usize,
    schemas: Schemas,
}

impl ToolPolicy {
    /// Checks the rules.
    pub fn new(Settings { tools, max_repeats }: Settings) -> Result<Self, ScanError> {
        if tools.iter().any(|rule| rule.action == Some(Action::Redact)) {
            return Err("a call cannot be redacted; the actions are allow, warn, review and block".into());
        }
        let rules =
            tools.into_iter().map(|rule| (WildMatch::new_case_insensitive(&rule.name), rule)).collect();
        Ok(ToolPolicy { rules, max_repeats: max_repeats.unwrap_or(20), schemas: Schemas::default() })
    }

    /// `earlier` are the calls since the user last wrote.
    fn by_rules(&self, call: &ToolCall, arguments: Option<&Value>, earlier: &[&ToolCall]) -> Vec<Finding> {
        let mut findings = Vec::new();
        for (pattern, rule) in self.rules.iter().filter(|(pattern, _)| pattern.matches(call.name.trim())) {
            let action = rule.action.unwrap_or(Action::Block);
            let holds = rule.when.as_ref().map_or(Some(true), |when| when.holds(&call.name, arguments?));
            let is_over =
                |limit| earlier.iter().filter(|call| pattern.matches(call.name.trim())).count() >= limit;
            if !holds.unwrap_or(action != Action::Allow)
                || rule.max_calls.is_some_and(|limit| is_over(limit) == (action == Action::Allow))
            {
                continue;
            } else if action == Action::Allow {
                break;
            }
            let (id, reason) = match (rule.max_calls, holds) {
                (Some(limit), _) => ("call_limit", format!("more than {limit} calls of {}", rule.name)),
                (_, None) => {
                    ("tool_rule", format!("a call of {} whose arguments the policy cannot test", rule.name))
                }
                _ => ("tool_rule", format!("a call that the policy's rule for {} stops", rule.name)),
            };
            findings.push(finding(id, action, rule.reason.as_ref().unwrap_or(&reason)));
        }
        if earlier.iter().rev().take_while(|earlier| **earlier == call).take(self.max_repeats).count()
            >= self.max_repeats
        {
            findings.push(finding("repeated_call", Action::Review, "the same call, made over and over"));
        }
        findings
    }

    fn by_schema(&self, exam: &Exam, call: &ToolCall, arguments: Option<&Value>) -> Option<Finding> {
        // Tools of different namespaces may share a name.
        let faults = exam
            .tools
            .iter()
            .filter(|tool| tool.name == call.name)
            .map(|tool| self.schemas.fault(&tool.schema, arguments));
        match faults.collect::<Option<Vec<_>>>()?.first() {
            Some(fault) => Some(finding("invalid_arguments", Action::Block, fault)),
            // The application will say that there is no such tool, and the model try again.
            None => (!exam.tools.is_empty())
                .then(|| finding("undeclared_tool", Action::Warn, "a call of a tool that was not declared")),
        }
    }
}

fn finding(rule: &str, action: Action, reason: &str) -> Finding {
    let severity = match action {
        Action::Block => Severity::High,
        Action::Review => Severity::Medium,
        _ => Severity::Low,
    };
    Finding { action, ..Finding::new(rule, "tool_call", severity, 0..0, reason) }
}

fn calls_since_the_user(history: &[Turn]) -> Vec<&ToolCall> {
    let start = history.iter().rposition(|turn| turn.role == Role::User).unwrap_or(0);
    history[start..].iter().flat_map(|turn| &turn.parts).filter_map(Part::call).collect()
}

impl Scanner for ToolPolicy {
    fn examine(&self, exam: &Exam) -> Result<Pending, ScanError> {
        let (mut findings, mut earlier) = (Vec::new(), None);
        for (part, call) in
            exam.message.parts.iter().enumerate().filter_map(|(index, part)| Some((index, part.call()?)))
        {
            let earlier = earlier.get_or_insert_with(|| calls_since_the_user(exam.history));
            let arguments =
                serde_json::from_str(if call.arguments.trim().is_empty() { "{}" } else { &call.arguments })
                    .ok();
            let dangers =
                danger::in_call(&call.name, arguments.as_ref().unwrap_or(&call.arguments.as_str().into()))?;
            let found = self.by_rules(call, arguments.as_ref(), earlier).into_iter().chain(self.by_schema(
                exam,
                call,
                arguments.as_ref(),
            ));
            let found = found.chain(dangers.into_iter().map(Danger::finding));
            findings.extend(found.map(|finding| Finding { part, ..finding }));
            earlier.push(call);
        }
        Ok(gatewright_core::found(findings))
    }

    fn reach(&self) -> Reach {
        Reach::Message
    }

    fn streams(&self) -> bool {
        true
    }

    fn rules(&self) -> Option<Vec<&str>> {
        Some(danger::RULES.iter().map(|(_, id, ..)| *id).chain(OWN_RULES).collect())
    }
}
