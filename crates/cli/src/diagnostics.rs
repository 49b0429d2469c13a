//! A verdict for a person: each finding underlined in its text.

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use gatewright::{Action, Finding, Message, Status};
use gatewright_llm::RowVerdict;

use crate::terminal::{excerpt, printable};

const MAX_SHOWN: usize = 50;
/// How many bytes of its line are shown after a finding, and how many of the finding.
const MARGIN: usize = 48;
const MAX_FOUND: usize = 240;
/// Enough of a secret to recognise its kind.
const SECRET_PREFIX: usize = 4;

pub fn render(
    name: &str,
    messages: &[Message],
    RowVerdict { id, verdict, not_scanned }: &RowVerdict,
) -> String {
    let name = excerpt(name, 200);
    let mut output = String::new();
    let shown = &verdict.findings[..verdict.findings.len().min(MAX_SHOWN)];
    for group in shown.chunk_by(same_field) {
        let first = &group[0];
        let fields = messages[first.message].fields();
        let Some(field) = fields.iter().find(|field| field.part == first.part && field.path == first.path)
        else {
            continue;
        };
        let text = starred(&field.text, verdict.findings.iter().filter(|finding| same_field(finding, first)));
        let mut place = name.clone();
        if messages.len() > 1 || first.path.is_some() {
            place += &format!(
                " message {}{}",
                first.message,
                excerpt(first.path.as_deref().unwrap_or_default(), 80)
            );
        }
        group.iter().for_each(|finding| output += &diagnostic(&place, &text, finding));
    }
    if verdict.findings.len() > MAX_SHOWN {
        output +=
            &format!("… and {} more findings; --format json lists all\n", verdict.findings.len() - MAX_SHOWN);
    }
    for result in verdict.scanners.iter().filter(|result| result.status == Status::Error) {
        output +=
            &printable(&format!("{} failed: {}\n", result.name, result.error.as_deref().unwrap_or_default()));
    }

    output += &name;
    let id = id.as_str().map_or_else(|| id.to_string(), str::to_owned);
    if id != "null" && id != name {
        output += &format!(" ({})", excerpt(&id, 80));
    }
    output += &format!(": {}", verdict.action);
    if let Some(action) = verdict.monitored.filter(|action| *action > verdict.action) {
        output += &format!(" (monitoring; would {action})");
    }
    if verdict.action != Action::Allow {
        output += &format!(": {}", printable(&verdict.reason));
    }
    if !not_scanned.is_empty() {
        output += &format!(" (not scanned: {})", excerpt(&not_scanned.join(", "), 200));
    }
    output + "\n"
}

fn same_field(a: &Finding, b: &Finding) -> bool {
    (a.message, a.part, &a.path) == (b.message, b.part, &b.path)
}

/// `text` with its secrets starred out at the same length, since this output ends up in build logs.
fn starred<'a>(text: &str, findings: impl Iterator<Item = &'a Finding>) -> String {
    let mut text = text.to_owned();
    for finding in findings.filter(|finding| finding.category == "secret") {
        let start = text.ceil_char_boundary(
            finding.span.start + if finding.span.len() >= 20 { SECRET_PREFIX } else { 0 },
        );
        let stars: String = text[start..finding.span.end]
            .bytes()
            .map(|byte| if byte == b'\n' { '\n' } else { '*' })
            .collect();
        text.replace_range(start..finding.span.end, &stars);
    }
    text
}

fn diagnostic(place: &str, text: &str, finding: &Finding) -> String {
    let (before, found, after) =
        (&text[..finding.span.start], &text[finding.span.clone()], &text[finding.span.end..]);
    let line = before.matches('\n').count() + 1;
    let before = before.rsplit('\n').next().unwrap_or_default();
    let after = after.lines().next().unwrap_or_default();
    let head = |text: &str, max: usize| {
        printable(&text[..text.floor_char_boundary(max)]) + if text.len() > max { "…" } else { "" }
    };
    let lead = printable(before);
    let marked = head(found, if finding.category == "hidden_text" { 12 } else { MAX_FOUND });
    let source = format!("{lead}{marked}{}", head(after, MARGIN));

    let level = if finding.action >= Action::Redact { Level::ERROR } else { Level::WARNING };
    let title = level.with_name(finding.action.name()).primary_title(printable(&finding.reason));
    let detail = match &finding.cwe {
        Some(cwe) => format!("{cwe}, {} severity", ["low", "medium", "high"][finding.severity as usize]),
        None => format!("score {:.2}", finding.score),
    };
    let label = printable(&format!("{}/{}, {detail}", finding.scanner, finding.rule));
    let underline = AnnotationKind::Primary.span(lead.len()..lead.len() + marked.len()).label(label);
    let group = title
        .element(Snippet::source(&source).path(place).line_start(line).annotation(underline))
        .elements(
            finding
                .decoded
                .iter()
                .map(|decoded| Level::NOTE.message(format!("it reads: {}", excerpt(decoded, 400)))),
        )
        .elements(finding.fix.iter().map(|fix| Level::HELP.message(printable(fix))));
    Renderer::styled().term_width(120).render(&[group]) + "\n\n"
}
