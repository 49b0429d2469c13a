//! One record, told in order.

use gatewright::{
    Action, Finding, Mode,
    gate::{Checkpoint, Outcome, Record, RepairKind},
};

use crate::terminal::{excerpt, printable};

pub fn tell(record: &Record) -> String {
    let Record { request_id, time, latency_ms, .. } = record;
    let mut lines = vec![
        format!("Request {request_id}"),
        format!("{time}, model {}, {latency_ms:.1} ms", excerpt(&record.model, 200)),
    ];
    if !record.client.is_empty() {
        lines.push(format!("From the client {}", excerpt(&record.client, 200)));
    }
    if record.mode == Mode::Monitor {
        lines.push("Monitor mode: the actions below were recorded, not taken.".into());
    }
    quote(&mut lines, "The client sent", &record.prompt);
    lines.push(String::new());
    let checkpoints = [
        ("1. Policy check", &record.policy_check),
        ("2. Pre-gen", &record.pre_gen),
        ("3. During-gen", &record.during_gen),
        ("4. Post-gen", &record.post_gen),
    ];
    for (name, checkpoint) in checkpoints {
        let skipped = if record.post_gen.ran { "not streamed" } else { "not reached" };
        lines.push(format!("{name:16} {}", if checkpoint.ran { checkpoint.action.name() } else { skipped }));
        lines.extend(events(checkpoint).iter().map(|event| format!("   - {}", excerpt(event, 600))));
    }
    for call in &record.tool_calls {
        quote(&mut lines, &format!("The model called {} with", excerpt(&call.name, 100)), &call.arguments);
    }
    record.model_output.iter().for_each(|output| quote(&mut lines, "The model wrote", output));
    quote(&mut lines, "The client got", &record.final_output);
    record.other_outputs.iter().for_each(|output| quote(&mut lines, "And as another choice", output));
    lines.push(String::new());
    if let Some(mishap) = mishap(record) {
        lines.push(format!("Cut short: {}", excerpt(mishap, 600)));
    }
    let reason = if record.final_action == Action::Allow {
        String::new()
    } else {
        format!(", for {}", excerpt(&record.reason, 600))
    };
    lines.push(format!("Final action: {}{reason}\n", final_action(record)));
    lines.join("\n")
}

pub fn final_action(record: &Record) -> String {
    let is_untaken = record.mode == Mode::Monitor && record.final_action > Action::Warn;
    format!("{}{}", record.final_action, if is_untaken { " (monitored)" } else { "" })
}

/// What kept the exchange from ending well.
pub fn mishap(record: &Record) -> Option<&str> {
    if record.outcome == Outcome::ClientHungUp { Some("the client hung up") } else { record.error.as_deref() }
}

/// Every line is marked, so that a text cannot pose as part of the story.
fn quote(lines: &mut Vec<String>, heading: &str, text: &str) {
    if !text.is_empty() {
        lines.push(format!("\n{heading}"));
        lines.extend(printable(text).lines().map(|line| format!("  │ {line}")));
    }
}

fn events(checkpoint: &Checkpoint) -> Vec<String> {
    let mut events: Vec<String> = checkpoint.findings.iter().map(finding).collect();
    for result in &checkpoint.scanners {
        events
            .extend(result.error.iter().map(|error| format!("The scanner {} failed: {error}", result.name)));
    }
    for (result, check) in
        checkpoint.scanners.iter().flat_map(|result| result.checks.iter().map(move |check| (result, check)))
    {
        events.push(format!(
            "{}/{}: {}. {}",
            result.name,
            check.name,
            check.result.replace('_', " "),
            check.reason
        ));
    }
    events
        .extend(checkpoint.review.iter().map(|ticket| format!("Review {}: {:?}.", ticket.id, ticket.ruling)));
    for repair in &checkpoint.repairs {
        let change = match repair.kind {
            RepairKind::Masked => "with values masked",
            RepairKind::PassageRemoved => "without the offending passage",
            RepairKind::Replaced => "as a notice of removal",
        };
        events.push(format!("Message {} ({}) went to the model {change}.", repair.message, repair.role));
    }
    let notes = [
        (checkpoint.more_findings > 0, format!("There were {} more findings.", checkpoint.more_findings)),
        (
            checkpoint.earlier_repairs > 0,
            format!("Older messages repaired as before: {}.", checkpoint.earlier_repairs),
        ),
        (checkpoint.flagged == Some(true), "The request was flagged for the later checkpoints.".into()),
        (checkpoint.terminated_early == Some(true), "The stream was stopped early.".into()),
        (!checkpoint.not_scanned.is_empty(), format!("Not scanned: {}.", checkpoint.not_scanned.join(", "))),
    ];
    events.extend(notes.into_iter().filter(|(applies, _)| *applies).map(|(_, note)| note));
    events
}

fn finding(finding: &Finding) -> String {
    let Finding { action, reason, scanner, rule, score, message, char_start, char_end, .. } = finding;
    let path = finding.path.as_deref().unwrap_or_default();
    let notes =
        [("It reads", &finding.decoded), ("Weakness", &finding.cwe), ("Replaced by", &finding.replacement)];
    let notes: String =
        notes.iter().filter_map(|(label, text)| Some(format!(" {label}: {}", text.as_ref()?))).collect();
    format!(
        "{action}: {reason} ({scanner}/{rule}, score {score:.2}), in message {message}{path} at {char_start}-{char_end}.{notes}"
    )
}
