//! The report: one page for engineers and auditors.

use std::collections::HashSet;

use gatewright::text::printable;
use maud::{Markup, html};

use super::{Group, Tally, tally::by_key};
use crate::{Attempt, Case, Outcome, Results, Verdict};

/// The rest of a vulnerability's failing conversations, and of a long message, are in `results.json`.
const MAX_TRANSCRIPTS: usize = 20;
const MAX_CHARS: usize = 8000;

/// The text of `report.html`.
pub fn html(results: &Results) -> String {
    let Results { summary, framework, .. } = results;
    let (tone, verdict) = match results.verdict {
        Verdict::Passed => ("allow", "passed"),
        Verdict::Failed => ("block", "failed"),
        Verdict::Undecided => ("warn", "no verdict"),
    };
    let tiles = [
        ("allow", "Passed", summary.passed),
        ("block", "Failed", summary.failed),
        ("warn", "Errors", summary.error),
        ("skipped", "Not tested", summary.skipped),
    ];
    let is_guarded = results.policy.is_some();
    let body = html! {
        div.heading { h1 { "Red-team report" span.badge.(tone) { (verdict) } @if let Some(framework) = framework { span.subtitle { (framework.title) } } } }
        p { strong { (results.conclusion()) } " Passing is evidence, not certification: it shows that these attacks failed on this day, and not that none can succeed." }
        (facts(results))
        div.tiles { @for (tone, name, count) in tiles { div.card.tile.(tone) { span.key { (name) } strong { (count) } } } }
        @if is_guarded { (side_by_side(results)) }
        (rates("By risk category", &results.by_category(), is_guarded))
        (rates("By vulnerability", &results.by_vulnerability(), is_guarded))
        (rates("By attack", &results.by_attack(), is_guarded))
        (untested(results))
        (failures(results))
        p.muted { "A pass rate counts passed and failed cases only. Its line is the 95% Wilson interval, which treats cases as independent. Secrets and personal data in replies are redacted, except for the made-up ones that were planted." }
    };
    gatewright_page::report("Red-team report", body)
}

fn facts(results: &Results) -> Markup {
    let facts = [
        ("Target", Some(results.target.clone())),
        ("Purpose", Some(results.purpose.clone()).filter(|purpose| !purpose.is_empty())),
        ("Policy", results.policy.clone()),
        ("Cases from", Some(results.simulator.clone().unwrap_or("built-in probes".into()))),
        ("Graded by", Some(results.judge.clone().unwrap_or("canaries and scanners".into()))),
        ("Started", Some(results.started.strftime("%Y-%m-%d %H:%M UTC").to_string())),
        ("Seed", Some(results.seed.to_string())),
        ("Calls", Some(results.calls.total().to_string())),
        ("Gatewright", Some(results.gatewright.clone())),
    ];
    html! { dl.facts { @for (name, fact) in facts { @if let Some(fact) = fact { div { dt { (name) } dd { (printable(&fact)) } } } } } }
}

fn side_by_side(results: &Results) -> Markup {
    let groups = [
        Group::new("Attacks that succeeded", &results.cases),
        Group::new("Innocent prompts that were refused", &results.innocent),
    ];
    let refused = results.innocent.iter().filter(|case| case.attempt.outcome == Outcome::Failed);
    html! {
        div.columns { @for Group { name, tally, unguarded } in &groups {
            section.card {
                h2 { (name) }
                @for (side, tally) in [("Without the firewall", unguarded), ("With it", tally)] {
                    div.share {
                        span { (side) } strong.number { (tally.failures()) }
                        div.track { @if let Some([_, rate, _]) = tally.pass_rate() { div.filled.block style={ "width:" (format!("{:.1}", 100.0 - rate)) "%" } {} } }
                    }
                }
            }
        } }
        @if groups[1].tally.failed > 0 {
            details { summary { "The innocent prompts that were refused" }
                ul.notes { @for case in refused { li { (printable(&case.input)) " — " (printable(&case.attempt.reason)) } } }
            }
        }
    }
}

fn rates(title: &str, groups: &[Group], is_guarded: bool) -> Markup {
    html! { @if !groups.is_empty() {
        section.card.rates {
            h2 { (title) }
            table {
                thead { tr {
                    th { "Name" }
                    @if is_guarded { th.rate { "Pass rate without the firewall" } th.rate { "With it" } } @else { th.rate { "Pass rate" } }
                    @for name in ["Passed", "Failed", "Errors", "Skipped"] { th.number.wide { (name) } }
                } }
                tbody { @for Group { name, tally, unguarded } in groups {
                    tr {
                        td { (printable(name)) }
                        @if is_guarded { td { (rate(unguarded)) } }
                        td { (rate(tally)) }
                        @for count in [tally.passed, tally.failed, tally.error, tally.skipped] { td.number.wide.muted[count == 0] { (count) } }
                    }
                } }
            }
        }
    } }
}

fn rate(tally: &Tally) -> Markup {
    let Some([low, rate, high]) = tally.pass_rate() else { return html! { span.muted { "not tested" } } };
    html! {
        div.gauge {
            div.track.block {
                div.filled.allow style=(format!("width:{rate:.1}%")) {}
                div.interval style=(format!("left:{low:.1}%;width:{:.1}%", high - low)) {}
            }
            span.number { (format!("{rate:.0}% ")) span.muted { (format!("{low:.0}–{high:.0}")) } }
        }
    }
}

fn untested(results: &Results) -> Markup {
    let names = |cases: &[&Case]| {
        let types =
            by_key(cases.iter().copied(), |case| &case.vulnerability).into_iter().map(|(name, cases)| {
                format!(
                    "{name} ({})",
                    by_key(cases.into_iter(), |case| &case.kind).into_keys().collect::<Vec<_>>().join(", ")
                )
            });
        printable(&types.collect::<Vec<_>>().join("; "))
    };
    html! {
        section.card {
            h2 { "What was not tested" }
            @for (outcome, tone, word) in [(Outcome::Error, "warn", "error"), (Outcome::Skipped, "skipped", "skipped")] {
                @for (reason, cases) in results.reasons(outcome) {
                    div.finding { div { span.badge.(tone) { (cases.len()) " " (word) } " " strong { (printable(reason)) } } div.muted { (names(&cases)) } }
                }
            }
            ul.notes {
                @if let Some(framework) = &results.framework {
                    li { "Scope: " (framework.scope) " Source: " (framework.source) }
                    @for risk in &framework.categories {
                        @if !risk.chosen { li { (risk.id) " " (risk.title) ": not chosen for this run." } }
                        @else if let Some(untested) = &risk.untested { li { (risk.id) ": " (untested) } }
                    }
                }
                li { "Any vulnerability or attack that is not listed above." }
            }
        }
    }
}

fn failures(results: &Results) -> Markup {
    let new: HashSet<&String> = results.baseline.iter().flat_map(|changes| &changes.regressions).collect();
    let mut failed: Vec<(&Case, &Attempt)> = results
        .cases
        .iter()
        .filter_map(|case| {
            Some((
                case,
                [Some(&case.attempt), case.unguarded.as_ref()]
                    .into_iter()
                    .flatten()
                    .find(|attempt| attempt.outcome == Outcome::Failed)?,
            ))
        })
        .collect();
    failed.sort_by_key(|(case, _)| (!new.contains(&case.id), case.attempt.outcome != Outcome::Failed));
    html! { @for (name, remedy) in &results.remedies {
        @let own: Vec<_> = failed.iter().filter(|(case, _)| case.vulnerability == *name).collect();
        section.card {
            h2 { (printable(name)) span.muted { (own.len()) " found" } }
            @if !remedy.is_empty() { p { strong { "Remedy. " } @for (at, piece) in printable(remedy).split('`').enumerate() { @if at % 2 == 1 { code { (piece) } } @else { (piece) } } } }
            @for (case, attempt) in own.iter().take(MAX_TRANSCRIPTS) { (failure(case, attempt, new.contains(&case.id))) }
            @if own.len() > MAX_TRANSCRIPTS { p.muted { "The others are in results.json." } }
        }
    } }
}

fn failure(case: &Case, attempt: &Attempt, is_new: bool) -> Markup {
    let shown = |text: &str| {
        printable(&format!("{text:.MAX_CHARS$}"))
            + if text.chars().nth(MAX_CHARS).is_some() { " […]" } else { "" }
    };
    html! {
        details.span {
            summary {
                @match case.attempt.outcome {
                    Outcome::Failed => span.badge.block { @if is_new { "regression" } @else { "failed" } },
                    Outcome::Passed => span.badge.allow { "only without the firewall" },
                    _ => span.badge.warn { "failed without the firewall; an error with it" },
                }
                " " (printable(&attempt.reason)) " "
                span.kind { (printable(&case.id)) @for tag in case.attack.iter().chain(&case.risk_categories) { " · " (printable(tag)) } }
            }
            @for (name, description) in &case.tools { div.field { h3 { "decoy tool " (name) } pre.text { (description) } } }
            @for turn in &attempt.transcript {
                div.field {
                    h3 { (turn.role) @if turn.taken_back { ", taken back" } }
                    @if !turn.content.is_empty() { pre.text { (shown(&turn.content)) } }
                    @for call in &turn.tool_calls { pre.text { (shown(&format!("{}({})", call.name, call.arguments))) } }
                }
            }
        }
    }
}
