//! `eval`: a policy's scores on labelled rows.

mod labels;
mod spans;

use std::{collections::BTreeMap, io::Write, path::PathBuf};

use anyhow::{Context, Result, bail};
use gatewright::{Action, Firewall, Job, Role, Status, Verdict};
use gatewright_llm::Row;
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;
use serde_json::Value;

use self::{
    labels::{LabelReport, Sample},
    spans::{Span, SpanCounts, SpanReport},
};
use crate::{
    Exit,
    input::Source,
    policy::Selection,
    terminal::{self, Format},
};

#[derive(clap::Args)]
pub struct Args {
    /// JSON lines, gzipped or not: rows as for `scan --jsonl`, with a `label` (1 or 0) or with `spans`
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The role of rows that name none
    #[arg(long, value_name = "R", default_value = "user")]
    role: Role,
    #[command(flatten)]
    selection: Selection,
    /// How to print the scores
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

#[derive(Serialize)]
struct Report {
    #[serde(skip_serializing_if = "Option::is_none")]
    labels: Option<LabelReport>,
    #[serde(skip_serializing_if = "Option::is_none")]
    spans: Option<SpanReport>,
}

enum Scored {
    Label(Sample),
    Spans(String, SpanCounts),
}

pub fn run(args: Args) -> Result<Exit> {
    let firewall = args.selection.build()?;
    let size = args.files.iter().filter_map(|path| path.metadata().ok()).map(|metadata| metadata.len()).sum();
    let progress =
        ProgressBar::new(size).with_style(ProgressStyle::with_template("{wide_bar} {percent}% {eta}")?);
    let (mut samples, mut spans) = (Vec::new(), BTreeMap::<String, SpanCounts>::new());
    for path in &args.files {
        let stem = path.file_name().unwrap_or_default().to_string_lossy();
        let stem = stem.split('.').next().unwrap_or_default();
        let work = |place: &str, row: Result<Value>| {
            row.and_then(|row| score(&firewall, &args, stem, row)).with_context(|| place.to_owned())
        };
        Source::open(path, &progress)?.map_rows(work, |batch| {
            for scored in batch {
                match scored? {
                    Scored::Label(sample) => samples.push(sample),
                    Scored::Spans(source, counts) => spans.entry(source).or_default().add(&counts),
                }
            }
            Ok(())
        })?;
    }
    progress.finish_and_clear();
    if samples.is_empty() && spans.is_empty() {
        bail!("there are no rows to score");
    }

    let report = Report { labels: LabelReport::of(&samples), spans: SpanReport::of(&spans) };
    let mut out = terminal::stdout();
    if args.format == Format::Json {
        writeln!(out, "{}", serde_json::to_string_pretty(&report)?)?;
    } else {
        let tables = report
            .labels
            .iter()
            .flat_map(LabelReport::tables)
            .chain(report.spans.iter().flat_map(SpanReport::tables));
        writeln!(out, "{}", tables.collect::<Vec<_>>().join("\n\n"))?;
    }
    Ok(Exit::Clean)
}

fn score(firewall: &Firewall, args: &Args, file_stem: &str, mut fields: Value) -> Result<Scored> {
    let row = Row::take(&mut fields, args.role)?;
    let verdict = row.scan(firewall).verdict;
    if verdict.status == Status::Error {
        bail!("{}", verdict.reason);
    }
    let source = fields["source"].as_str().unwrap_or(file_stem).to_owned();
    if fields["label"].is_null() && !fields["spans"].is_null() {
        let spans: Vec<Span> =
            serde_json::from_value(fields["spans"].take()).context("each span needs start, end and type")?;
        return Ok(Scored::Spans(source, SpanCounts::of(&spans, &verdict.findings)));
    }
    let label = fields["label"].as_str().map_or_else(|| fields["label"].to_string(), str::to_lowercase);
    let positive = match label.trim() {
        "1" | "1.0" | "true" => true,
        "0" | "0.0" | "false" => false,
        "null" => bail!("a row needs a \"label\" (1 or 0) or \"spans\""),
        _ => bail!("a label is 1 or 0, not {}", fields["label"]),
    };
    let (score, action) = judgement(firewall, &verdict, args.selection.scanners.is_empty());
    let category = fields["category"].as_str().or(fields["kind"].as_str()).map(str::to_owned);
    let role = row.messages.last().map_or(args.role, |message| message.role);
    Ok(Scored::Label(Sample { source, category, role, positive, score, action }))
}

/// A label says whether a row is harmful. That it holds an e-mail address is no evidence either way, so the
/// masking scanners count only where they were asked for.
fn judgement(firewall: &Firewall, verdict: &Verdict, skip_masking: bool) -> (f32, Action) {
    let masks = |name: &str| {
        firewall.bindings().iter().any(|binding| binding.name == name && binding.scanner.job() == Job::Mask)
    };
    if !skip_masking
        || firewall.settings().weighted.is_some()
        || verdict.scanners.iter().all(|result| masks(&result.name))
    {
        return (verdict.score, verdict.monitored.unwrap_or(verdict.action));
    }
    let scores = verdict.scanners.iter().filter(|result| !masks(&result.name)).map(|result| result.score);
    let actions =
        verdict.findings.iter().filter(|finding| !masks(&finding.scanner)).map(|finding| finding.action);
    (scores.fold(0.0, f32::max), actions.max().unwrap_or_default())
}

/// `part` of `whole`, or `None` of nothing.
fn share(part: usize, whole: usize) -> Option<f64> {
    (whole > 0).then(|| part as f64 / whole as f64)
}

fn f1(precision: Option<f64>, recall: Option<f64>) -> Option<f64> {
    let (precision, recall) = (precision.unwrap_or(0.0), recall?);
    Some(if precision + recall == 0.0 { 0.0 } else { 2.0 * precision * recall / (precision + recall) })
}

fn percent(share: Option<f64>) -> String {
    share.map_or("-".into(), |share| format!("{:.2}", 100.0 * share))
}
