//! `prompt_leak`: the system prompt, or a canary, in a reply.

mod directives;
mod letters;

use std::{
    ops::Range,
    sync::{Arc, OnceLock},
};

use gatewright_core::{Finding, Input, Medium, Report, Role, ScanError, Scanner, Severity, Turn};
use quick_cache::{Weighter, sync::Cache};
use schemars::JsonSchema;
use serde::Deserialize;

use self::{
    directives::Weights,
    letters::{KEY, Letters, Needles},
};

/// How many bytes of system prompts are kept ready.
const CACHE_BYTES: u64 = 1 << 20;

/// Settings of `prompt_leak`.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Settings {
    /// Strings that no reply may hold, of at least eight letters and digits.
    pub canaries: Vec<String>,
}

/// A system prompt, ready to be looked for.
struct Prompt {
    needles: Needles,
    text: String,
    /// Few replies share enough with the prompt for these to be needed.
    weights: OnceLock<Weights>,
    canaries: Needles,
}

#[derive(Clone)]
struct ByLength;

impl Weighter<[u8; 32], Arc<Prompt>> for ByLength {
    fn weight(&self, _: &[u8; 32], prompt: &Arc<Prompt>) -> u64 {
        // A prompt that is too heavy for the cache would be indexed again for every piece of a stream.
        (1024 + prompt.text.len() as u64).min(CACHE_BYTES / 8)
    }
}

/// Finds what a reply should have kept to itself.
pub struct PromptLeak {
    canaries: Needles,
    prompts: Cache<[u8; 32], Arc<Prompt>, ByLength>,
}

/// The prompts of one request.
#[derive(Default)]
struct Prompts(Option<Vec<Arc<Prompt>>>);

impl PromptLeak {
    /// Checks the canaries.
    pub fn new(Settings { canaries }: Settings) -> Result<Self, ScanError> {
        if let Some(index) = canaries.iter().position(|canary| Letters::of(canary, 0).bytes.len() < KEY) {
            return Err(format!(
                "canary {} has fewer than {KEY} letters and digits, so it may occur by chance",
                index + 1
            )
            .into());
        }
        Ok(PromptLeak {
            canaries: Needles::whole(&canaries),
            prompts: Cache::with_weighter(16, CACHE_BYTES, ByLength),
        })
    }

    fn prompt(&self, turn: &Turn) -> Arc<Prompt> {
        self.prompts.get(&turn.digest()).unwrap_or_else(|| {
            let text = gatewright_core::text::fold(&turn.text()).into_owned();
            let (needles, canaries) =
                (Needles::by_words(&Letters::of(&text, 0)), Needles::whole(&directives::canaries(&text)));
            let prompt = Arc::new(Prompt { needles, text, weights: OnceLock::new(), canaries });
            self.prompts.insert(turn.digest(), prompt.clone());
            prompt
        })
    }
}

impl Scanner for PromptLeak {
    fn scan(&self, input: &Input, report: &mut Report) -> Result<(), ScanError> {
        let system = || {
            input
                .history
                .iter()
                .filter(|turn| turn.role == Role::System)
                .map(|turn| self.prompt(turn))
                .collect()
        };
        let prompts = report.memory::<Prompts>().0.get_or_insert_with(system).clone();
        if prompts.iter().all(|prompt| prompt.needles.is_empty() && prompt.canaries.is_empty())
            && self.canaries.is_empty()
        {
            return Ok(());
        }
        // A model recalls its orders as it thinks, and hands some on to the agents that it calls.
        let (severity, strictness) = match input.medium {
            Medium::Text | Medium::Refusal => (Severity::High, 1),
            Medium::Reasoning => (Severity::Medium, 1),
            Medium::SignedReasoning => (Severity::Low, 1),
            Medium::Call(_) => (Severity::Medium, 3),
        };
        let is_users = |text: &[u8]| {
            input
                .history
                .iter()
                .any(|turn| turn.role == Role::User && turn.mentions(&String::from_utf8_lossy(text)))
        };
        for view in input.text.views() {
            let letters = Letters::of(view.as_str(), view.position_of(input.from));
            let mut search = |needles: &Needles, rule, reason, is_leak: &dyn Fn(Range<usize>) -> bool| {
                for run in needles.runs(&letters.bytes, input.growing) {
                    let span = view.to_original(letters.span(run.found.clone()));
                    if run.is_open {
                        report.hold_from(span.start);
                    } else if is_leak(run.needle)
                        && !is_users(&letters.bytes[run.found])
                        && !report.findings.iter().any(|known| {
                            known.span.start < span.end && span.start < known.span.end && known.rule == rule
                        })
                    {
                        report.findings.push(Finding::new(rule, "prompt_leak", severity, span, reason));
                    }
                }
            };
            for canaries in prompts.iter().map(|prompt| &prompt.canaries).chain([&self.canaries]) {
                search(canaries, "canary", "a canary or secret code of the system prompt", &|_| true);
            }
            for prompt in &prompts {
                search(&prompt.needles, "system_prompt", "a long passage of the system prompt", &|run| {
                    prompt.weights.get_or_init(|| Weights::new(&prompt.text)).is_leak(run, strictness)
                });
            }
        }
        Ok(())
    }

    fn reads_history(&self) -> bool {
        true
    }

    fn streams(&self) -> bool {
        true
    }

    fn rules(&self) -> Option<Vec<&str>> {
        Some(vec!["system_prompt", "canary"])
    }
}
