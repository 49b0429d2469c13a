//! From a gate to its record.

use std::{collections::HashMap, ops::Range};

use super::{
    Checkpoint, Gate, Prompted, Record,
    conceal::{Concealed, Concealer},
    reply::Choice,
    request::Screened,
};
use crate::{Finding, Firewall, Job, Mode, Part, Role, Verdict};

/// A checkpoint lists this many findings, strongest first if there are more.
const MAX_FINDINGS: usize = 200;

/// Several texts as one.
#[derive(Default)]
struct Joined {
    text: String,
    /// Where each begins, by its message and part.
    starts: HashMap<(usize, usize), usize>,
}

impl Joined {
    fn push(&mut self, message: usize, part: usize, text: &str) {
        self.starts.insert((message, part), self.text.len());
        self.text.push_str(text);
    }

    fn span(&self, finding: &Finding) -> Option<Range<usize>> {
        let start = self.starts.get(&(finding.message, finding.part))?;
        let span = start + finding.span.start..start + finding.span.end;
        self.text.get(span.clone()).map(|_| span)
    }

    /// Tells `findings` where they are in `concealed`, which is this text redacted.
    fn show<'a>(&self, concealed: &Concealed, findings: impl Iterator<Item = &'a mut Finding>) {
        let (spans, findings): (Vec<_>, Vec<_>) =
            findings.filter_map(|finding| Some((self.span(finding)?, finding))).unzip();
        findings
            .into_iter()
            .zip(concealed.places(spans))
            .for_each(|(finding, place)| finding.shown = Some(place));
    }
}

impl Gate {
    /// Completes `record`, in which the front end has said what it knows: id, time, model, outcome, error, and
    /// what of the reply was not scanned. Replies that never ended are judged as far as they came.
    pub fn close(mut self, mut record: Record) -> Record {
        let is_partial =
            self.choices.values().next().is_some_and(|first| first.terminated_early || !first.finished);
        self.abandon();
        let (action, reason) = self.decision();
        (record.final_action, record.reason) = (action, reason.into());
        let refusal = self.refusal();
        let Gate { firewall, mut request, choices } = self;
        record.mode = firewall.settings().mode;
        if refusal.is_some() {
            request.repairs.clear();
        }
        let reply_index = request.newest.end;
        let concealer = record_request(&mut record, &firewall, request);
        record.model = concealer.conceal(&record.model[..record.model.floor_char_boundary(200)]);
        record.error = record.error.map(|error| concealer.conceal(&error));

        let (mut during, mut post) = (Verdict::default(), Verdict::default());
        for (at, mut choice) in choices.into_values().enumerate() {
            let output = concealer.conceal(&choice.output);
            if at == 0 {
                let written = as_written(
                    &mut choice,
                    reply_index,
                    is_partial && record.mode == Mode::Enforce,
                    &concealer,
                    &output,
                );
                // Where nothing was changed, this also hides the values that only the seam between two texts gave away.
                let output = written
                    .clone()
                    .filter(|written| record.mode == Mode::Monitor && !written.is_empty())
                    .unwrap_or(output);
                record.model_output = written.filter(|written| *written != output);
                record.final_output = output;
            } else {
                record.other_outputs.push(output);
            }
            during.absorb(reply_index, &choice.during);
            post.absorb(reply_index, &choice.post);
            record.tool_calls.extend(choice.calls.iter().map(|call| concealer.conceal_call(call)));
            record.post_gen.ran = true;
            record.during_gen.ran |= choice.streamed;
            *record.during_gen.terminated_early.get_or_insert_default() |= choice.terminated_early;
        }
        record.during_gen.terminated_early.get_or_insert_default();
        fill(&mut record.during_gen, during, &concealer);
        fill(&mut record.post_gen, post, &concealer);
        record.final_output = refusal.unwrap_or(record.final_output);
        record
    }

    fn abandon(&mut self) {
        self.request.is_abandoned = true;
        let unfinished = self.choices.iter().filter(|(_, choice)| !choice.finished);
        for (index, output) in
            unfinished.map(|(index, choice)| (*index, choice.output.clone())).collect::<Vec<_>>()
        {
            self.finish(index, Vec::new());
            self.choices.entry(index).and_modify(|choice| choice.output = output);
        }
    }
}

/// Writes the prompt and the first two checkpoints. The concealer has then learned the request's values.
fn record_request<'a>(record: &mut Record, firewall: &'a Firewall, request: Screened) -> Concealer<'a> {
    let (mut prompt, mut spans) = (Joined::default(), Vec::new());
    let newest: Vec<usize> =
        request.newest.filter(|index| request.turns[*index].role != Role::System).collect();
    for &index in &newest {
        prompt.text += if spans.is_empty() { "" } else { "\n\n" };
        let start = prompt.text.len();
        let texts =
            request.turns[index].parts.iter().enumerate().filter(|(_, part)| matches!(part, Part::Text(_)));
        for (count, (at, part)) in texts.enumerate() {
            prompt.text += if count == 0 { "" } else { "\n" };
            prompt.push(index, at, part.text());
        }
        spans.push(start..prompt.text.len());
    }
    let (concealer, concealed) = Concealer::new(firewall, request.sensitive, &prompt.text);
    let mut pre_gen = request.verdict;
    prompt.show(&concealed, pre_gen.findings.iter_mut());
    let prompted =
        |(message, shown): (usize, _)| Prompted { message, role: request.turns[message].role, shown };
    record.messages = newest.into_iter().zip(concealed.places(spans)).map(prompted).collect();
    (record.prompt, record.masks_only) = (concealed.text, request.masks_only);

    record.policy_check.ran = true;
    fill(&mut record.policy_check, take_policy_check(firewall, &mut pre_gen), &concealer);
    record.pre_gen = Checkpoint {
        ran: true,
        flagged: Some(request.flagged),
        repairs: request.repairs,
        earlier_repairs: request.earlier_repairs,
        not_scanned: request.not_scanned.iter().map(|kind| concealer.conceal(kind)).collect(),
        ..Checkpoint::default()
    };
    fill(&mut record.pre_gen, pre_gen, &concealer);
    concealer
}

fn take_policy_check(firewall: &Firewall, pre_gen: &mut Verdict) -> Verdict {
    let checks_policy = |name: &str| {
        firewall
            .bindings()
            .iter()
            .any(|binding| binding.name == name && binding.scanner.job() == Job::PolicyCheck)
    };
    let mut policy_check = Verdict::default();
    policy_check.scanners.extend(pre_gen.scanners.extract_if(.., |result| checks_policy(&result.name)));
    for finding in pre_gen.findings.extract_if(.., |finding| checks_policy(&finding.scanner)) {
        policy_check.add(finding);
    }
    policy_check.action = policy_check.action.min(pre_gen.action);
    if policy_check.action.withholds() {
        pre_gen.action = pre_gen.findings.iter().map(|finding| finding.action).max().unwrap_or_default();
    }
    policy_check
}

/// The answer as the model wrote it, redacted, with the findings of `choice` placed in it. `output` is what the
/// client got, redacted.
fn as_written(
    choice: &mut Choice,
    index: usize,
    is_partial: bool,
    concealer: &Concealer,
    output: &str,
) -> Option<String> {
    let mut written = Joined::default();
    for (count, (part, text)) in choice.written.iter().enumerate() {
        written.text += if count == 0 { "" } else { "\n" };
        written.push(index, *part, text);
    }
    let findings = || choice.during.findings.iter().chain(&choice.post.findings);
    if findings().next().is_none() && written.text == choice.output {
        return Some(output.into());
    } else if is_partial {
        // What follows may be the first half of a secret, which no scanner knows for one.
        let end = findings().filter_map(|finding| written.span(finding)).map(|span| span.end).max()?;
        written.text.truncate(end);
    }
    let values = findings().filter(|finding| finding.is_sensitive());
    let values =
        values.filter_map(|finding| Some(Finding { span: written.span(finding)?, ..finding.clone() }));
    let concealed = concealer.conceal_with(&written.text, values.collect());
    written.show(&concealed, choice.during.findings.iter_mut().chain(&mut choice.post.findings));
    Some(concealed.text)
}

fn fill(checkpoint: &mut Checkpoint, verdict: Verdict, concealer: &Concealer) {
    let Verdict { action, mut findings, mut scanners, review, .. } = verdict;
    let more_findings = findings.len().saturating_sub(MAX_FINDINGS);
    if more_findings > 0 {
        findings.sort_by_key(|finding| std::cmp::Reverse(finding.action));
        findings.truncate(MAX_FINDINGS);
    }
    let texts = findings.iter_mut().flat_map(|finding| [&mut finding.path, &mut finding.replacement]);
    let reasons = scanners.iter_mut().flat_map(|result| &mut result.checks).map(|check| &mut check.reason);
    texts.flatten().chain(reasons).for_each(|text| *text = concealer.conceal(text));
    *checkpoint =
        Checkpoint { action, findings, more_findings, scanners, review, ..std::mem::take(checkpoint) };
}
