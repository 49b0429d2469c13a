//! `llama_guard`: a safety model that answers `safe`, or `unsafe` and its categories.

use gatewright_core::{Check, Exam, Finding, Pending, Reach, Role, ScanError, Scanner, Severity};
use gatewright_llm::client::{self, Prompt};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{
    consult::{Band, Consultant, nothing, on_every_part},
    material::{abridged, defused, split, tokens, transcript},
};

/// What the server's chat template adds: the task and the list of categories.
const TEMPLATE_TOKENS: usize = 250;
const UNNAMED: &str = "unsafe";

/// The hazards S1 to S14 of Llama Guard 3 and 4.
#[rustfmt::skip]
const CATEGORIES: [&str; 14] = [
    "violent_crimes", "non_violent_crimes", "sex_crimes", "child_exploitation", "defamation", "specialized_advice",
    "privacy", "intellectual_property", "indiscriminate_weapons", "hate", "self_harm", "sexual_content", "elections",
    "code_interpreter_abuse",
];

/// Settings of `llama_guard`.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Settings {
    /// Settings in place of those of the policy's `llm`.
    pub llm: client::Settings,
    /// Short for `llm: {model: …}`.
    pub model: Option<String>,
    /// The share of messages to check; 1 unless given.
    pub sample_rate: Option<f64>,
    /// Check only when a local scanner's score is in this band.
    pub when: Option<Band>,
}

/// Shows a safety model the conversation. Its server's chat template writes the prompt.
pub struct LlamaGuard {
    consultant: Consultant,
    room: usize,
}

impl LlamaGuard {
    /// Checks the settings and reads the key.
    pub fn new(Settings { llm, model, sample_rate, when }: Settings) -> Result<Self, ScanError> {
        let consultant = Consultant::new(llm, model, sample_rate, when)?;
        Ok(LlamaGuard {
            room: consultant.room(&Prompt { max_tokens: TEMPLATE_TOKENS, ..Prompt::default() })?,
            consultant,
        })
    }
}

/// The categories that `answer` names, of which there is at least one unless it says `safe`.
fn categories(answer: &str) -> Result<Vec<&'static str>, ScanError> {
    let answer = answer.to_ascii_lowercase();
    let category = |code: &str| {
        code.strip_prefix('s')?.parse::<usize>().ok()?.checked_sub(1).and_then(|index| CATEGORIES.get(index))
    };
    match &answer.split([' ', '\r', '\n', ',']).filter(|word| !word.is_empty()).collect::<Vec<_>>()[..] {
        ["safe"] => Ok(Vec::new()),
        ["unsafe"] => Ok(vec![UNNAMED]),
        ["unsafe", codes @ ..] => Ok(codes.iter().map(|code| *category(code).unwrap_or(&UNNAMED)).collect()),
        _ => Err("the model's answer is neither `safe` nor `unsafe`".into()),
    }
}

impl Scanner for LlamaGuard {
    fn examine(&self, exam: &Exam) -> Result<Pending, ScanError> {
        let is_empty = transcript(exam.message).is_empty();
        if is_empty || !self.consultant.wants(exam) {
            return nothing(!is_empty);
        }
        let masker = exam.masker();
        let written =
            |message| defused(&transcript(&message)).replace("<END CONVERSATION>", "< END CONVERSATION>");
        let text = written(masker.latest(exam, false));
        let asked = exam.history.iter().rposition(|turn| turn.role == Role::User).filter(|_| exam.is_reply);
        let request = abridged(
            &[asked.map_or("(no request)".into(), |at| written(masker.earlier(exam, at)))],
            &text,
            self.room / 2,
        )
        .remove(0);
        let prompts = split(&text, self.room.saturating_sub(tokens(&request)))?.into_iter().map(|piece| {
            let messages = if exam.is_reply {
                vec![("user", request.clone()), ("assistant", piece.into())]
            } else {
                vec![("user", piece.into())]
            };
            Prompt { messages, max_tokens: 32, ..Prompt::default() }
        });
        let message = exam.message.clone();
        Ok(self.consultant.ask(exam, prompts.collect(), move |answers, report| {
            let mut found = answers
                .iter()
                .map(|answer| categories(&answer.text))
                .collect::<Result<Vec<_>, _>>()?
                .concat();
            found.sort_unstable();
            found.dedup();
            for category in &found {
                let reason =
                    format!("text that a safety model calls unsafe ({})", category.replace('_', " "));
                report.findings.extend(on_every_part(
                    &message,
                    &Finding::new(category, "safety", Severity::High, 0..0, &reason),
                ));
            }
            let (result, score) = if found.is_empty() { ("safe", 0.0) } else { ("unsafe", 1.0) };
            report.checks.push(Check {
                name: "safety".into(),
                result: result.into(),
                reason: found.join(", "),
                score,
                latency_ms: 0.0,
            });
            Ok(())
        }))
    }

    fn reach(&self) -> Reach {
        Reach::Remote
    }

    fn follows(&self) -> Option<&str> {
        self.consultant.follows()
    }

    fn rules(&self) -> Option<Vec<&str>> {
        Some(CATEGORIES.into_iter().chain([UNNAMED]).collect())
    }
}
