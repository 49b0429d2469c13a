//! Replacing parts of a text.

use std::{cmp::Reverse, ops::Range};

use crate::{Action, Finding, Subject};

/// Ends a reply that a stop phrase cut short.
pub(crate) const STOP_NOTICE: &str = "[reply stopped by Gatewright]";

/// Text to put in place of a span.
#[derive(Clone, Debug)]
pub(crate) struct Edit {
    pub span: Range<usize>,
    pub text: String,
}

impl Edit {
    pub fn redaction(span: Range<usize>, label: &str) -> Edit {
        Edit { span, text: format!("[redacted-{label}]") }
    }

    /// The edits that the redacting ones among `findings` ask for, in a text of `len` bytes.
    pub fn redactions(findings: &[Finding], len: usize) -> Vec<Edit> {
        let edit = |finding: &Finding| match (finding.subject, &finding.replacement) {
            (Subject::Rest, _) => Edit { span: finding.span.start..len, text: STOP_NOTICE.into() },
            (_, Some(text)) => Edit { span: finding.span.clone(), text: text.clone() },
            _ => Edit::redaction(finding.span.clone(), finding.label()),
        };
        findings.iter().filter(|finding| finding.action == Action::Redact).map(edit).collect()
    }
}

/// A replacement may repeat what it replaces, so one that meets a masked value becomes that value's mask.
pub(crate) fn keep_masks(findings: &mut [Finding]) {
    if findings.iter().all(|finding| finding.replacement.is_none()) {
        return;
    }
    let masked =
        findings.iter().filter(|finding| finding.replacement.is_none() && finding.action >= Action::Redact);
    let mut masks: Vec<Edit> =
        masked.map(|finding| Edit::redaction(finding.span.clone(), finding.label())).collect();
    merge_overlaps(&mut masks, |mask| &mut mask.span);
    for finding in findings.iter_mut().filter(|finding| finding.replacement.is_some()) {
        let next = masks.get(masks.partition_point(|mask| mask.span.end <= finding.span.start));
        if let Some(mask) = next.filter(|mask| mask.span.start < finding.span.end) {
            finding.replacement = Some(mask.text.clone());
        }
    }
}

/// `text` with the masks and replacements that `findings` ask for.
pub fn redact(text: &str, findings: &[Finding]) -> String {
    apply(text, 0..text.len(), Edit::redactions(findings, text.len()))
}

/// Sorts `items` and widens the first of each overlapping group to cover it.
pub(crate) fn merge_overlaps<T>(items: &mut Vec<T>, span: impl Fn(&mut T) -> &mut Range<usize>) {
    let mut keyed: Vec<_> = items.drain(..).map(|mut item| (span(&mut item).clone(), item)).collect();
    keyed.sort_by_key(|(span, _)| (span.start, !span.is_empty(), Reverse(span.end)));
    for (next, item) in keyed {
        match items.last_mut().map(&span) {
            Some(last) if next.start < last.end => last.end = last.end.max(next.end),
            _ => items.push(item),
        }
    }
}

/// The `range` of `text` with `edits`, which lie inside it, applied.
pub(crate) fn apply(text: &str, range: Range<usize>, mut edits: Vec<Edit>) -> String {
    merge_overlaps(&mut edits, |edit| &mut edit.span);
    let mut output = String::with_capacity(range.len());
    let mut copied = range.start;
    for edit in edits {
        output.push_str(&text[copied..edit.span.start]);
        output.push_str(&edit.text);
        copied = edit.span.end;
    }
    output + &text[copied..range.end]
}

/// All of `text` with `edits` applied, or `None` if there are none.
pub(crate) fn apply_any(text: &str, edits: Vec<Edit>) -> Option<String> {
    (!edits.is_empty()).then(|| apply(text, 0..text.len(), edits))
}

/// Where the places of a text went when it was edited: each replaced stretch, and the stretch of its replacement.
#[derive(Default)]
pub(crate) struct Moves(Vec<(Range<usize>, Range<usize>)>);

impl Moves {
    /// Like [`apply`], for a `range` that follows all that was edited before.
    pub fn apply(&mut self, text: &str, range: Range<usize>, mut edits: Vec<Edit>) -> String {
        merge_overlaps(&mut edits, |edit| &mut edit.span);
        for edit in &edits {
            let start =
                self.0.last().map_or(edit.span.start, |(old, new)| new.end + edit.span.start - old.end);
            self.0.push((edit.span.clone(), start..start + edit.text.len()));
        }
        apply(text, range, edits)
    }

    /// Where `at` is now. A place inside a replaced stretch goes to the start of its replacement, or to its end.
    pub fn moved(&self, at: usize, to_end: bool) -> usize {
        match self.0[..self.0.partition_point(|(old, _)| old.start < at)].last() {
            None => at,
            Some((old, new)) if at >= old.end => new.end + at - old.end,
            Some((_, new)) => {
                if to_end {
                    new.end
                } else {
                    new.start
                }
            }
        }
    }
}
