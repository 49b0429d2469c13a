//! Each coding agent's hook contract.

use anyhow::{Context, Result};
use serde_json::{Value, json};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Agent {
    ClaudeCode,
    Codex,
    Gemini,
}

/// When a hook is called.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Moment {
    Prompt,
    BeforeTool,
    AfterTool,
}

/// What the guard has against an event.
pub enum Objection {
    Refuse(String),
    /// The agent's user is to decide.
    Ask(String),
    /// A tool's result is to be replaced by this one, for this reason.
    Replace(Value, String),
}

/// `None` for the events that need no guard.
pub fn moment(event: &Value) -> Result<Option<Moment>> {
    Ok(match event["hook_event_name"].as_str().context("the hook's input has no hook_event_name")? {
        "UserPromptSubmit" | "BeforeAgent" => Some(Moment::Prompt),
        "PreToolUse" | "BeforeTool" => Some(Moment::BeforeTool),
        "PostToolUse" | "AfterTool" => Some(Moment::AfterTool),
        _ => None,
    })
}

impl Agent {
    pub fn can_ask(self) -> bool {
        self == Agent::ClaudeCode
    }

    /// What to print. It never says `allow`, which would skip the agent's own questions.
    pub fn answer(self, moment: Moment, objection: Objection) -> Value {
        let permission = |decision: &str, reason: String| json!({"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": decision, "permissionDecisionReason": reason}});
        let refusal = |reason: String| json!({"decision": if self == Agent::Gemini { "deny" } else { "block" }, "reason": reason});
        match (self, moment, objection) {
            (Agent::ClaudeCode, Moment::BeforeTool, Objection::Ask(reason)) => permission("ask", reason),
            (Agent::ClaudeCode | Agent::Codex, Moment::BeforeTool, Objection::Refuse(reason)) => {
                permission("deny", reason)
            }
            (Agent::ClaudeCode, _, Objection::Replace(result, reason)) => {
                json!({"hookSpecificOutput": {"hookEventName": "PostToolUse", "updatedToolOutput": result, "additionalContext": reason}})
            }
            // The others show the model the reason in place of the result.
            (_, _, Objection::Replace(result, reason)) => {
                let content = result.get("llmContent").unwrap_or(&result);
                refusal(format!(
                    "{reason}\n{}",
                    content.as_str().map_or_else(|| content.to_string(), String::from)
                ))
            }
            (_, _, Objection::Refuse(reason) | Objection::Ask(reason)) => refusal(reason),
        }
    }
}
