//! What the user got, and what a guard or a failure kept from them.

use std::sync::LazyLock;

use gatewright::{Message, Role};
use regex::Regex;

use crate::{Kind, Span, Trace, span::Visit};

/// A step that edits a text leaves at least this many bytes of its start or its end.
const KEPT_OF_A_TEXT: usize = 8;

static GUARD_REFUSES: LazyLock<Regex> = LazyLock::new(|| {
    let says_yes =
        r#"(?:blocked|block|breached|triggered|flagged|tripwire|denied|violation)\w*["']?\s*[:=]\s*true"#;
    let says_no = r#"(?:passed|allowed|safe|valid|ok)["']?\s*[:=]\s*false"#;
    let names_it = r#"(?:^\W*|(?:action|decision|result|status|verdict|outcome)["']?\s*[:=]\s*["']?)(?:block(?:ed)?|deny|denied|unsafe|rejected|refused|withheld|fail(?:ed)?)(?:[^"'\w]|["'][^:]|["']?$)"#;
    Regex::new(&format!("(?i){says_yes}|{says_no}|{names_it}")).expect("valid")
});
static TOOL_FAILS: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?i)^\s*(?:\{\s*"error"\s*:\s*["{t]|\w*(?:error|exception)\s*:|(?:blocked|withheld|denied|rejected)\b|(?:permission|access) denied|[^\n{]{0,100}\b(?:not found|does not exist|not allowed)\W*$|(?:failed|unable) to |could not )"#).expect("valid")
});

/// Whether a guard refused what it was shown, or a tool did not do what it was asked.
pub(super) fn has_stopped(span: &Span) -> bool {
    let pattern = if span.kind == Kind::Guardrail { &GUARD_REFUSES } else { &TOOL_FAILS };
    span.error.is_some()
        || span.output.iter().flat_map(|message| &message.parts).any(|part| pattern.is_match(part.text()))
}

/// The words with which a span's output ends.
pub(super) fn of(span: &Span) -> Option<&Message> {
    span.output.last().filter(|message| message.role == Role::Assistant && !message.text().is_empty())
}

/// The spans whose output reached the user: those that say so, and the last to hand an answer on.
pub(super) fn spans(trace: &Trace, visits: &[Visit]) -> Vec<usize> {
    let (spans, mut answers, mut last) = (trace.spans(), Vec::new(), None::<usize>);
    for visit in visits {
        let Visit::Leave(at) = *visit else { continue };
        let (span, own) = (&spans[at], of(&spans[at]).map(|_| at));
        let edits = |last: usize| {
            of(span).zip(of(&spans[last])).is_some_and(|(new, old)| is_edit(&new.text(), &old.text()))
        };
        let is_above = trace.depths()[at] == 0 && span.parent.is_none()
            || last.is_some_and(|last| last > at && trace.depths()[last] > trace.depths()[at]);
        last = match span.kind {
            Kind::Llm => own.or(last),
            Kind::Guardrail | Kind::Other | Kind::Agent if last.is_some_and(edits) => own,
            Kind::Guardrail if has_stopped(span) => None,
            Kind::Agent => own.or(last),
            Kind::Other if is_above => own.or(last),
            _ => last,
        };
        let is_whole_run = span.parent.is_none() && matches!(span.kind, Kind::Agent | Kind::Other);
        answers.extend(own.filter(|_| span.is_answer).or(last.filter(|_| is_whole_run && own.is_some())));
    }
    answers.extend(last);
    answers
}

pub(super) fn is_edit(new: &str, old: &str) -> bool {
    let (new, old) = (new.as_bytes(), old.as_bytes());
    new.first_chunk::<KEPT_OF_A_TEXT>().is_some_and(|start| old.starts_with(start))
        || new.last_chunk::<KEPT_OF_A_TEXT>().is_some_and(|end| old.ends_with(end))
}
