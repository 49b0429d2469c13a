//! What all scanners that ask a model share: whom to ask, when, and for how long.

use std::time::Duration;

use gatewright_core::{Exam, Finding, Message, Part, Pending, Report, ScanError, Subject};
use gatewright_llm::client::{self, Answer, Client, Prompt};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{material, sampler::Sampler};

const TIMEOUT: Duration = Duration::from_secs(20);
/// The least of a window that must be left for the text.
const MIN_ROOM: usize = 512;

/// Ask only when a local scanner is unsure.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Band {
    /// The local scanner.
    scanner: String,
    /// The lowest of its scores at which to ask.
    from: f32,
    /// The score from which not to ask; none unless given.
    below: Option<f32>,
}

pub(super) struct Consultant {
    client: Client,
    sampler: Sampler,
    when: Option<Band>,
}

impl Consultant {
    pub fn new(
        mut llm: client::Settings,
        model: Option<String>,
        sample_rate: Option<f64>,
        when: Option<Band>,
    ) -> Result<Self, ScanError> {
        if when.as_ref().is_some_and(|band| {
            !(0.0..=1.0).contains(&band.from) || band.below.is_some_and(|below| below <= band.from)
        }) {
            return Err("`when` needs a `from` between 0 and 1 that is less than `below`".into());
        }
        llm.model = model.or(llm.model);
        Ok(Consultant {
            client: Client::new(&llm)?,
            sampler: Sampler::new(sample_rate.unwrap_or(1.0))?,
            when,
        })
    }

    pub fn follows(&self) -> Option<&str> {
        self.when.as_ref().map(|band| band.scanner.as_str())
    }

    /// Whether to ask about this message. One that is only sent again has had its chance of being sampled.
    pub fn wants(&self, exam: &Exam) -> bool {
        let is_unsure = |band: &Band| {
            let scores = exam
                .local
                .scanners
                .iter()
                .filter(|result| result.name == band.scanner)
                .map(|result| result.score);
            scores.into_iter().any(|score| score >= band.from && band.below.is_none_or(|below| score < below))
        };
        self.when.as_ref().is_none_or(is_unsure)
            && (self.sampler.takes_all() || !exam.is_repeated && self.sampler.takes(exam.is_reply))
    }

    /// How many tokens of material fit beside `prompt` and its answer.
    pub fn room(&self, prompt: &Prompt) -> Result<usize, ScanError> {
        let fixed = material::tokens(&prompt.system) + prompt.max_tokens + 256;
        let room = self.client.context_tokens().checked_sub(fixed).filter(|room| *room >= MIN_ROOM);
        Ok(room.ok_or_else(|| format!("it needs `context_tokens` of at least {}", fixed + MIN_ROOM))?)
    }

    /// Sends `prompts`, and has `read` report on the answers.
    pub fn ask(
        &self,
        exam: &Exam,
        prompts: Vec<Prompt>,
        read: impl FnOnce(&[Answer], &mut Report) -> Result<(), ScanError> + 'static,
    ) -> Pending {
        let answers = self.client.start(prompts, exam.timeout().unwrap_or(TIMEOUT));
        Box::new(move |report| {
            let (answers, elapsed) = answers();
            report.elapsed = Some(elapsed);
            let answers = answers?;
            report.tokens = answers.iter().map(|answer| answer.tokens).reduce(|a, b| a + b);
            let outcome = read(&answers, report);
            report.checks.iter_mut().for_each(|check| check.latency_ms = elapsed.as_secs_f32() * 1e3);
            outcome
        })
    }
}

/// An examination that has nothing to do, because there is no text or because it is `skipped`.
pub(super) fn nothing(skipped: bool) -> Result<Pending, ScanError> {
    Ok(Box::new(move |report| {
        report.skipped = skipped;
        Ok(())
    }))
}

/// `finding` on all of each part of `message`.
pub(super) fn on_every_part<'a>(
    message: &'a Message,
    finding: &'a Finding,
) -> impl Iterator<Item = Finding> + 'a {
    message.parts.iter().enumerate().filter_map(|(part, content)| {
        let span = if matches!(content, Part::ToolCall(_)) {
            0..0
        } else {
            0..Some(content.text().len()).filter(|length| *length > 0)?
        };
        Some(Finding { part, span, subject: Subject::Whole, ..finding.clone() })
    })
}
