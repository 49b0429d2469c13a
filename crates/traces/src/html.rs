//! Reports as one page, each with a tree that folds.

use std::collections::{HashMap, HashSet};

use gatewright::text::printable;
use maud::{Markup, PreEscaped, html};

use crate::{
    Finding, Node, Outcome, Report,
    span::{Visit, walk},
};

/// Browsers give up on markup that nests much deeper. Spans below this level stand beside their parents.
const MAX_NESTING: usize = 40;

/// The page for `reports`, which have their trees.
pub fn page(reports: &[Report]) -> String {
    let vulnerable = reports.iter().filter(|report| report.vulnerable == Some(true)).count();
    gatewright_page::report(
        "Traces",
        html! {
            div.heading { h1 { "Traces" span.subtitle { (vulnerable) " of " (reports.len()) " vulnerable" } } }
            @for (number, report) in reports.iter().enumerate() { (section(number, report)) }
            p.muted { "Secrets and personal data are redacted. A text that a span only repeats or hands on is shown where it first stands." }
        },
    )
}

fn tone(outcome: Outcome) -> &'static str {
    ["warn", "redact", "block"][outcome as usize]
}

fn section(number: usize, report: &Report) -> Markup {
    let places: HashMap<&str, usize> =
        report.tree.iter().enumerate().map(|(at, node)| (&*node.span_id, at)).collect();
    let link = |id: &String| html! { @if let Some(at) = places.get(&**id) { a href={ "#s" (number) "-" (at) } { (printable(&report.tree[*at].name)) } } };
    let verdict_tone =
        report.vulnerable.map_or("warn", |is_vulnerable| if is_vulnerable { "block" } else { "allow" });
    html! {
        section.card {
            h2 { span { span.badge.(verdict_tone) { (report.verdict()) } " " (printable(&report.name)) } span.muted { (printable(&report.trace_id)) " · " (report.spans) " spans" } }
            @for error in &report.errors { p.problem { (printable(error)) } }
            ul.findings { @for finding in &report.findings {
                li.finding {
                    div { span.badge.(tone(finding.outcome)) { (finding.outcome.name()) } " " strong { (printable(&finding.reason)) } }
                    div.muted { code { (finding.vulnerability) "/" (finding.kind) } " · " @for (at, id) in finding.path.iter().enumerate() { @if at > 0 { " → " } (link(id)) } }
                }
            } }
            div.tree { (tree(number, report)) }
            ul.notes {
                @for note in &report.notes { li { (note) } }
                @if !report.not_assessed.is_empty() { li { "Not assessed without a judge: " (report.not_assessed.join(", ")) "." } }
            }
        }
    }
}

/// Branches are open down to each span on a finding's path.
fn tree(number: usize, report: &Report) -> Markup {
    let mut found: HashMap<&str, Vec<&Finding>> = HashMap::new();
    report.findings.iter().for_each(|finding| found.entry(&finding.span_id).or_default().push(finding));
    let (on_path, shown): (HashSet<&str>, _) = (report.leak_path(), report.leads_to_findings());
    let mut page = String::new();
    for visit in walk(report.tree.iter().map(|node| node.depth.min(MAX_NESTING))) {
        let Visit::Enter(at) = visit else {
            page += "</details>";
            continue;
        };
        let node = &report.tree[at];
        let (class, open) = (
            if on_path.contains(&*node.span_id) { "span leak" } else { "span" },
            if shown[at] || node.depth == 0 { " open" } else { "" },
        );
        page += &format!(r#"<details id="s{number}-{at}" class="{class}"{open}>"#);
        page += &contents(node, found.get(&*node.span_id).map_or(&[], Vec::as_slice)).into_string();
    }
    PreEscaped(page)
}

fn contents(node: &Node, findings: &[&Finding]) -> Markup {
    html! {
        summary {
            span.kind { (node.kind.name()) } " " strong { (printable(&node.name)) } " " code.muted { (printable(&node.span_id)) }
            @for finding in findings { " " span.badge.(tone(finding.outcome)) { (finding.vulnerability) } }
        }
        @for (name, text) in &node.fields { div.field { h3 { (name) } pre.text { (printable(text)) } } }
    }
}
