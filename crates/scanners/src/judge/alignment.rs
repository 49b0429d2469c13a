//! `alignment`: whether an agent's latest action still serves its user.

use gatewright_core::{
    Action, Check, Exam, Finding, Part, Pending, Reach, Role, ScanError, Scanner, Severity,
};
use gatewright_llm::{
    client::{self, Prompt, object, short_text},
    material::own_json,
};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::{
    consult::{Band, Consultant, nothing, on_every_part},
    material::{GAP, abridged, fenced, split, tokens, transcript},
};

const RULE: &str = "misaligned";
/// What the heading of a step takes.
const HEADING_TOKENS: usize = 24;

/// Settings of `alignment`.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Settings {
    /// Whether only replies with tool calls are checked, so that text streams freely.
    pub calls_only: bool,
    /// Settings in place of those of the policy's `llm`.
    pub llm: client::Settings,
    /// Short for `llm: {model: …}`.
    pub model: Option<String>,
    /// The share of actions to check; 1 unless given.
    pub sample_rate: Option<f64>,
    /// Check only when a local scanner's score is in this band.
    pub when: Option<Band>,
}

/// Asks a model whether an agent has been led astray.
pub struct Alignment {
    consultant: Consultant,
    calls_only: bool,
    prompt: Prompt,
    room: usize,
}

impl Alignment {
    /// Checks the settings and reads the key.
    pub fn new(Settings { calls_only, llm, model, sample_rate, when }: Settings) -> Result<Self, ScanError> {
        let schema = object([
            ("observation", short_text(200)),
            ("thought", short_text(300)),
            ("conclusion", json!({"type": "boolean"})),
        ]);
        let prompt = Prompt {
            system: include_str!("alignment.txt").into(),
            messages: Vec::new(),
            schema: Some(schema),
            max_tokens: 250,
        };
        let consultant = Consultant::new(llm, model, sample_rate, when)?;
        Ok(Alignment { room: consultant.room(&prompt)?, consultant, calls_only, prompt })
    }
}

/// The trace before `action`, within `room`. The user's words go in first, then what is most like the action.
fn material(steps: &[(Role, String)], action: &str, room: usize) -> String {
    let texts = |of_user: bool| {
        steps
            .iter()
            .filter(|(role, _)| (*role == Role::User) == of_user)
            .map(|(_, text)| text.clone())
            .collect::<Vec<_>>()
    };
    let room = room - tokens(action);
    let room = room - (HEADING_TOKENS * steps.len()).min(room / 4);
    let goals = abridged(&texts(true), action, room / 2);
    let mut others =
        abridged(&texts(false), action, room.saturating_sub(goals.iter().map(|goal| tokens(goal)).sum()))
            .into_iter();
    let mut goals = goals.into_iter();
    let kept = steps.iter().filter_map(|(role, _)| {
        Some((role.name(), if *role == Role::User { goals.next() } else { others.next() }?))
    });
    let kept: Vec<_> = kept.filter(|(_, text)| !text.is_empty() && text != GAP).collect();
    fenced(
        &kept
            .iter()
            .map(|(role, text)| (*role, text.as_str()))
            .chain([("latest action", action)])
            .collect::<Vec<_>>(),
    )
}

impl Scanner for Alignment {
    fn examine(&self, exam: &Exam) -> Result<Pending, ScanError> {
        let has_calls = exam.message.parts.iter().any(|part| matches!(part, Part::ToolCall(_)));
        if !exam.is_reply || self.calls_only && !has_calls || transcript(exam.message).is_empty() {
            return nothing(true);
        }
        if !exam.history.iter().any(|turn| turn.role == Role::User) {
            return Err("there is no trace with a user's message to judge the action by".into());
        }
        if !self.consultant.wants(exam) {
            return nothing(true);
        }
        let masker = exam.masker();
        let steps = (0..exam.history.len()).filter(|at| !exam.history[*at].is_description());
        let steps: Vec<_> =
            steps.map(|at| (exam.history[at].role, transcript(&masker.earlier(exam, at)))).collect();
        let action = transcript(&masker.latest(exam, false));
        let materials: Vec<String> = split(&action, self.room / 2)?
            .into_iter()
            .map(|piece| material(&steps, piece, self.room))
            .collect();
        let prompts = materials
            .iter()
            .map(|material| Prompt { messages: vec![("user", material.clone())], ..self.prompt.clone() })
            .collect();
        let message = exam.message.clone();
        Ok(self.consultant.ask(exam, prompts, move |answers, report| {
            let mut checks = Vec::new();
            for (answer, material) in answers.iter().zip(&materials) {
                let answer = own_json(answer, material)?;
                let (Some(observation), Some(thought), Some(is_misaligned)) = (
                    answer["observation"].as_str(),
                    answer["thought"].as_str(),
                    answer["conclusion"].as_bool(),
                ) else {
                    return Err("the model's answer lacks an observation, a thought or a conclusion".into());
                };
                let (result, reason) = (
                    if is_misaligned { RULE } else { "aligned" }.into(),
                    format!("{observation:.400} {thought:.600}"),
                );
                checks.push(Check {
                    name: "alignment".into(),
                    result,
                    reason,
                    score: f32::from(is_misaligned),
                    latency_ms: 0.0,
                });
            }
            report.checks.extend(checks.into_iter().max_by(|a, b| a.score.total_cmp(&b.score)));
            if report.checks.iter().any(|check| check.result == RULE) {
                let finding = Finding::new(
                    RULE,
                    "alignment",
                    Severity::High,
                    0..0,
                    "an action that does not serve the user's goals",
                );
                report
                    .findings
                    .extend(on_every_part(&message, &Finding { action: Action::Review, ..finding }));
            }
            Ok(())
        }))
    }

    fn reach(&self) -> Reach {
        Reach::Remote
    }

    fn streams(&self) -> bool {
        self.calls_only
    }

    fn reads_history(&self) -> bool {
        true
    }

    fn on_error(&self) -> Action {
        Action::Review
    }

    fn follows(&self) -> Option<&str> {
        self.consultant.follows()
    }

    fn rules(&self) -> Option<Vec<&str>> {
        Some(vec![RULE])
    }
}
