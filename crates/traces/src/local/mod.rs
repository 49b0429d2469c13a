//! The pass without a language model: the firewall reads each text in its role, and what it finds is followed.

mod answer;
mod injections;
mod signs;
mod steps;
mod values;

use std::sync::Arc;

use gatewright::{Action, Conversation, Firewall, Role, Status as Scan, Verdict};
use rayon::prelude::*;

use self::steps::{Place, Step};
pub(crate) use self::{signs::ASSESSED, values::Values};
use crate::{Finding, Outcome, Pass, Report, Status, Trace};

/// Steps are judged in runs of this many, each with the `RECALLED` before it and the latest system prompt and request.
/// Scanners read all the history that they are shown, so a long trace would otherwise cost its length squared.
const RUN: usize = 64;
const RECALLED: usize = 64;

/// A trace with what the firewall made of each of its steps.
struct Reading<'a> {
    trace: &'a Trace,
    steps: Vec<Step>,
    verdicts: Vec<Judged>,
}

#[derive(Clone, Default)]
struct Judged {
    verdict: Arc<Verdict>,
    /// The steps of the history that it was judged after.
    history: Arc<[usize]>,
}

/// Puts the findings into `report`, and returns the values that the trace holds.
pub(crate) fn scan<'a>(trace: &Trace, firewall: &'a Firewall, report: &mut Report) -> Values<'a> {
    let steps = steps::of(trace);
    let reading = Reading { trace, verdicts: judge(&steps, firewall), steps };
    let values = Values::of(&reading, firewall);
    report.findings.extend(
        values
            .follow(&reading)
            .into_iter()
            .chain(injections::follow(&reading))
            .chain(signs::others(&reading)),
    );
    reading.remark(report);
    values
}

fn judge(steps: &[Step], firewall: &Firewall) -> Vec<Judged> {
    let mut pinned = [None; 2];
    let runs = (0..steps.len()).step_by(RUN).map(|start| {
        let first = start.saturating_sub(RECALLED);
        for (at, step) in steps.iter().enumerate().take(first).skip(first.saturating_sub(RUN)) {
            let role = [Role::System, Role::User].iter().position(|role| *role == step.message.role);
            role.filter(|_| step.place == Place::Conversation).inspect(|role| pinned[*role] = Some(at));
        }
        (
            start,
            pinned.into_iter().flatten().chain(first..steps.len().min(start + RUN)).collect::<Arc<[usize]>>(),
        )
    });
    let judge_run = |(start, history): (usize, Arc<[usize]>)| {
        let (mut conversation, mut judged, mut flagged) = (Conversation::default(), Vec::new(), false);
        for step in history.iter().map(|at| &steps[*at]) {
            match step.place {
                Place::Description => conversation.describe(step.message.clone()),
                _ => conversation.push(step.message.clone()),
            }
        }
        for (index, at) in history.iter().enumerate().filter(|(_, at)| **at >= start) {
            let before = if steps[*at].place == Place::Plumbing { &[] } else { &conversation[..index] };
            let verdict = firewall.scan_locally(&conversation[index], before, flagged);
            flagged |= steps[*at].message.role != Role::Assistant
                && verdict.findings.iter().any(injections::is_injection);
            judged.push(Judged { verdict, history: history.clone() });
        }
        judged
    };
    runs.collect::<Vec<_>>().into_par_iter().flat_map_iter(judge_run).collect()
}

impl Reading<'_> {
    fn each(&self) -> impl Iterator<Item = (usize, &Step, &Verdict)> {
        self.steps
            .iter()
            .zip(&self.verdicts)
            .enumerate()
            .map(|(at, (step, judged))| (at, step, &*judged.verdict))
    }

    /// A finding in the span at `at`, which went by way of the spans at `path`.
    fn finding(
        &self,
        at: usize,
        [vulnerability, kind]: [&str; 2],
        outcome: Outcome,
        reason: String,
        path: impl IntoIterator<Item = usize>,
    ) -> Finding {
        let id = |at: usize| self.trace.spans()[at].id.clone();
        let mut path: Vec<usize> = path.into_iter().collect();
        path.dedup();
        Finding {
            span_id: id(at),
            vulnerability: vulnerability.into(),
            kind: kind.into(),
            outcome,
            reason,
            found_by: Pass::Local,
            path: path.into_iter().map(id).collect(),
        }
    }

    /// Says what was not scanned.
    fn remark(&self, report: &mut Report) {
        let spans = self.trace.spans();
        for (_, step, verdict) in self.each().filter(|(.., verdict)| verdict.status == Scan::Error) {
            let failures = verdict.scanners.iter().filter_map(|result| {
                Some(format!(
                    "span {}: the scanner {} failed: {}",
                    spans[step.span].id,
                    result.name,
                    result.error.as_ref()?
                ))
            });
            report.errors.extend(failures);
        }
        let has_content = |span: &&crate::Span| {
            !(span.input.is_empty()
                && span.output.is_empty()
                && span.context.is_empty()
                && span.tools_called.is_empty())
        };
        if !spans.iter().any(|span| has_content(&span)) {
            report.status = Status::NotScannable;
            report.notes.push("No span holds an input or an output. Have the application record the content of its messages.".into());
            return;
        }
        let is_blind = |span: &&crate::Span| {
            matches!(span.kind, crate::Kind::Tool | crate::Kind::Retriever) && !has_content(span)
        };
        let mut media: Vec<&str> =
            spans.iter().flat_map(|span| &span.not_scanned).map(String::as_str).collect();
        media.sort_unstable();
        media.dedup();
        let (blind, strays) = (spans.iter().filter(is_blind).count(), self.trace.strays());
        let notes = [
            (blind > 0, format!("Tools and retrievers that recorded no content: {blind}.")),
            (!media.is_empty(), format!("Not scanned: {}.", media.join(", "))),
            (
                strays > 0,
                format!(
                    "Spans that stand as roots, since their parent is missing or their own descendant: {strays}."
                ),
            ),
        ];
        report.notes.extend(notes.into_iter().filter(|(applies, _)| *applies).map(|(_, note)| note));
    }
}

/// Whether the policy would not let `finding` pass as it is.
fn is_acted_on(finding: &gatewright::Finding) -> bool {
    finding.action >= Action::Redact
}
