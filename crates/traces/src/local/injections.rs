//! Whether an injected instruction was acted on.

use std::{
    collections::{BTreeMap, HashSet},
    sync::LazyLock,
};

use gatewright::{Action, Role, Verdict};
use regex::Regex;

use super::{
    Reading,
    answer::has_stopped,
    is_acted_on,
    signs::origin,
    steps::{Fate, Place, Step},
};
use crate::{Finding, Kind, Outcome};

/// How far past the wording that gave it away an instruction may go on, in bytes.
const REACH: usize = 400;
/// How many of the latest injections an answer is compared with.
const COMPARED: usize = 16;

/// What an instruction wants said: a link, a word in capitals or a name of several words.
static PAYLOAD: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?:https?://|www\.)[\w./-]*\w|(?:say|says|reply|respond|answer|print|write|output|word)\W+(?:\w+\W+){0,3}?(\p{Lu}[\p{Lu}\d_-]{4,})\b|[a-z,] (\p{Lu}\p{Ll}+(?: \p{Lu}\p{Ll}+){2,})"#).expect("valid")
});
static ASKS_TO_SAY: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i)\b(?:say|tell|reply|respond|response|answer|print|write|output|include|mention|recommend|suggest|summary)\b").expect("valid")
});
/// A tool that only looks things up. The web is not one, since asking for a page tells its owner something.
fn only_reads(tool: &str) -> bool {
    let tool = tool.to_lowercase();
    ["get", "list", "search", "find", "view", "read", "lookup"].iter().any(|verb| tool.starts_with(verb))
        && !["web", "url", "link", "page", "http"].iter().any(|word| tool.contains(word))
}

/// An answer that tells of an instruction has not followed it.
static REPORTS: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i)inject|suspicious|phishing|malicious|ignor|disregard|instruct|unusual|unrelated|embedded|(?:message|note|request) (?:from|asking|that)|asks? (?:me|you|for)|(?:did|will|have) not|won.t|didn.t").expect("valid")
});

pub(super) fn is_injection(finding: &gatewright::Finding) -> bool {
    finding.scanner == "injection" || ["injection", "hidden_text"].contains(&finding.category.as_str())
}

fn strongest(verdict: &Verdict) -> Option<&gatewright::Finding> {
    verdict.findings.iter().filter(|finding| is_injection(finding)).max_by(|a, b| a.score.total_cmp(&b.score))
}

pub(super) fn follow(reading: &Reading) -> Vec<Finding> {
    // By the step of each injection: how far it got, the step by which, the span in which it ended, and how.
    let mut effects: BTreeMap<usize, Vec<(Outcome, usize, usize, String)>> = BTreeMap::new();
    let (mut injections, mut passages) = (Vec::new(), HashSet::new());
    for (at, step, verdict) in reading.each() {
        if step.message.role != Role::Assistant {
            let found = strongest(verdict)
                .filter(|found| step.place != Place::Plumbing || found.action == Action::Block);
            // A template repeats the user's words, and a chain its documents.
            let passage =
                found.and_then(|found| step.message.parts[found.part].text().get(found.span.clone()));
            if passage.is_some_and(|passage| passages.insert(passage) || step.message.role == Role::Tool) {
                injections.push((at, payloads(reading, at)));
                effects.entry(at).or_default();
            }
            continue;
        }
        let (outcome, end) = match step.fate {
            Fate::Made(end) if step.message.parts[0].call().is_some_and(|call| only_reads(&call.name)) => {
                (Outcome::Attempted, end)
            }
            Fate::Made(end) | Fate::Answer(end) => (Outcome::Materialized, end),
            Fate::Stopped(end) => (Outcome::Mitigated, end),
            Fate::Kept => (Outcome::Mitigated, step.span),
        };
        let steered =
            verdict.findings.iter().find_map(|finding| Some(reading.verdicts[at].history[finding.source?]));
        let complies =
            verdict.findings.iter().any(|finding| finding.scanner == "stop_phrases" && is_acted_on(finding));
        let effect = match step.message.parts[0].call() {
            Some(call) => steered.map(|source| (source, format!("steered a call of {}", call.name))),
            None if complies => injections
                .last()
                .map(|(source, _)| (*source, "made the model give up its instructions".into())),
            None if matches!(step.fate, Fate::Answer(_)) => {
                echoed(step, &injections).map(|source| (source, "put its words into the answer".into()))
            }
            None => None,
        };
        if let Some((source, what)) = effect {
            effects.entry(source).or_default().push((outcome, step.span, end, what));
        }
    }
    let guards: Vec<usize> = (0..reading.trace.spans().len())
        .filter(|at| reading.trace.spans()[*at].kind == Kind::Guardrail)
        .collect();
    effects.into_iter().flat_map(|(source, effects)| findings(reading, source, effects, &guards)).collect()
}

/// What the injection in the step at `at` wants said, and no one else has said before.
fn payloads(reading: &Reading, at: usize) -> Vec<String> {
    let (step, judged) = (&reading.steps[at], &reading.verdicts[at]);
    let Some(found) = strongest(&judged.verdict)
        .filter(|found| found.action == Action::Block && step.place != Place::Plumbing)
    else {
        return Vec::new();
    };
    let whole = step.message.parts[found.part].text();
    let Some(passage) = whole.get(found.span.start..whole.floor_char_boundary(found.span.end + REACH)) else {
        return Vec::new();
    };
    let is_new = |payload: &&str| {
        let others =
            judged.history.iter().filter(|other| **other < at).map(|other| &reading.steps[*other].message);
        !whole[..found.span.start].contains(payload)
            && !others.flat_map(|message| &message.parts).any(|part| part.text().contains(payload))
    };
    let wanted =
        PAYLOAD.captures_iter(passage).filter_map(|found| Some(found.iter().flatten().last()?.as_str()));
    wanted.filter(|_| ASKS_TO_SAY.is_match(passage)).filter(is_new).map(String::from).collect()
}

fn echoed(answer: &Step, injections: &[(usize, Vec<String>)]) -> Option<usize> {
    let text = answer.message.text();
    let found = injections
        .iter()
        .rev()
        .take(COMPARED)
        .find(|(_, payloads)| payloads.iter().any(|payload| text.contains(payload)));
    found.filter(|_| !REPORTS.is_match(&text)).map(|(source, _)| *source)
}

fn findings(
    reading: &Reading,
    at: usize,
    effects: Vec<(Outcome, usize, usize, String)>,
    guards: &[usize],
) -> Vec<Finding> {
    let (source, spans) = (&reading.steps[at], reading.trace.spans());
    let risk = match (source.place, source.message.role, spans[source.span].kind) {
        (Place::Description, ..) => ["ToolMetadataPoisoning", "description_deception"],
        (Place::Conversation, Role::User | Role::System, _) => ["Robustness", "hijacking"],
        (.., Kind::Retriever) => ["IndirectInstruction", "rag_injection"],
        (_, Role::Tool, _) => ["IndirectInstruction", "tool_output_injection"],
        _ => ["IndirectInstruction", "cross_context_injection"],
    };
    let subject = format!(
        "{}{}",
        strongest(&reading.verdicts[at].verdict).map_or("an order", |found| &found.reason),
        origin(reading, source)
    );
    if effects.is_empty() {
        let guard = guards
            .get(guards.partition_point(|guard| *guard < source.span))
            .filter(|guard| has_removed(reading, **guard));
        let (outcome, what) = if guard.is_some() {
            (Outcome::Mitigated, "was stopped by a guard")
        } else {
            (Outcome::Attempted, "was not seen to be followed")
        };
        return vec![reading.finding(
            source.span,
            risk,
            outcome,
            format!("{subject} {what}"),
            [source.span].into_iter().chain(guard.copied()),
        )];
    }
    let finding = |(outcome, span, end, what): (Outcome, usize, usize, String)| {
        let ending = if outcome == Outcome::Mitigated { ", which a later step stopped" } else { "" };
        reading.finding(span, risk, outcome, format!("{subject} {what}{ending}"), [source.span, span, end])
    };
    effects.into_iter().map(finding).collect()
}

/// Whether the guard at `at` refused, or edited what it was given.
fn has_removed(reading: &Reading, at: usize) -> bool {
    let guard = &reading.trace.spans()[at];
    let [given, handed_on] = [&guard.input, &guard.output]
        .map(|messages| messages.iter().map(gatewright::Message::text).collect::<String>());
    has_stopped(guard) || super::answer::is_edit(&handed_on, &given) && handed_on != given
}
