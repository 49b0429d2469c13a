//! `trace`: scanning agents' runs.

use std::{
    collections::HashMap,
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use gatewright_traces::{Extras, Finding, Import, Outcome, Report, TraceScanner};
use indicatif::ProgressBar;
use rayon::prelude::*;

use crate::{
    Exit,
    input::Source,
    policy::PolicyArg,
    terminal::{self, excerpt},
};

const MAX_FILE: usize = 1 << 30;
/// Of a larger trace, the terminal shows only the spans that lead to findings.
const MAX_WHOLE_TREE: usize = 120;
/// Deeper spans are indented no further.
const MAX_INDENT: usize = 24;
const BATCH: usize = 256;

#[derive(clap::Args)]
pub struct Args {
    /// OTLP, DeepEval or Langfuse exports, or chat transcripts; `-` for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    policy: PolicyArg,
    /// Look for just this vulnerability; may be repeated
    #[arg(long = "vulnerability", value_name = "V", value_delimiter = ',')]
    vulnerabilities: Vec<String>,
    /// How to print the reports
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    /// In JSON, add each trace's spans with their texts, redacted
    #[arg(long)]
    tree: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// A tree for a person
    Text,
    /// A line for each trace
    Json,
    /// One page that needs no other file
    Html,
}

pub fn run(args: Args) -> Result<Exit> {
    let policy = args.policy.load()?;
    let scanner = TraceScanner::new(&if args.vulnerabilities.is_empty() {
        policy
    } else {
        policy.for_vulnerabilities(args.vulnerabilities)
    })?;
    let (mut import, mut exit) = (Import::default(), Exit::Clean);
    // A trace may be spread over files, and one that cannot be read does not keep the others from being scanned.
    for error in args.files.iter().filter_map(|path| read(path, &mut import).err()) {
        terminal::report_error(&error);
        exit = Exit::Error;
    }
    let texts = args.tree || args.format == Format::Html;
    let extras = Extras { judge: true, tree: texts || args.format == Format::Text, texts };
    let (mut out, mut for_the_page, mut last) = (terminal::stdout(), Vec::new(), None);
    for traces in import.finish().chunks(BATCH) {
        for report in traces.par_iter().map(|trace| scanner.scan_with(trace, extras)).collect::<Vec<_>>() {
            let is_whole = report.status == gatewright_traces::Status::Scanned;
            exit = exit.max(if !is_whole {
                Exit::Error
            } else if report.vulnerable == Some(true) {
                Exit::Found
            } else {
                Exit::Clean
            });
            match args.format {
                Format::Json => writeln!(out, "{}", serde_json::to_string(&report)?)?,
                Format::Html => for_the_page.push(report),
                Format::Text => {
                    write_tree(&mut out, &report)?;
                    last = is_whole.then_some(report.not_assessed).or(last);
                }
            }
        }
    }
    if let Some(names) = last.filter(|names| !names.is_empty()) {
        writeln!(out, "Not assessed, for want of an `llm` in the policy: {}.", names.join(", "))?;
    } else if !for_the_page.is_empty() {
        writeln!(out, "{}", gatewright_traces::html::page(&for_the_page))?;
    }
    out.flush()?;
    Ok(exit)
}

fn read(path: &Path, import: &mut Import) -> Result<()> {
    let mut source = Source::open(path, &ProgressBar::hidden())?;
    let bytes = source.read_bytes(MAX_FILE)?;
    import.read(&source.name, &bytes).with_context(|| format!("cannot read {}", source.name))
}

fn write_tree(out: &mut impl Write, report: &Report) -> Result<()> {
    let [red, yellow, plain] = ["\x1b[31m", "\x1b[33m", "\x1b[0m"];
    let colour = report.vulnerable.map_or(yellow, |is_vulnerable| if is_vulnerable { red } else { "" });
    writeln!(
        out,
        "Trace {}, {} spans: {colour}{}{plain}",
        excerpt(&report.trace_id, 200),
        report.spans,
        report.verdict()
    )?;
    let mut found: HashMap<&str, Vec<&Finding>> = HashMap::new();
    report.findings.iter().for_each(|finding| found.entry(&finding.span_id).or_default().push(finding));
    let (on_path, leads) = (report.leak_path(), report.leads_to_findings());
    let shown: Vec<_> = report
        .tree
        .iter()
        .zip(leads)
        .filter(|(_, leads)| *leads || report.spans <= MAX_WHOLE_TREE)
        .map(|(node, _)| node)
        .collect();
    for (node, [branch, trunk]) in
        shown.iter().zip(branches(&shown.iter().map(|node| node.depth.min(MAX_INDENT)).collect::<Vec<_>>()))
    {
        let mark = if on_path.contains(&*node.span_id) { format!("{red}●") } else { " ".into() };
        writeln!(
            out,
            "{mark} {branch}{} {}  [{}]{plain}",
            node.kind.name(),
            excerpt(&node.name, 80),
            excerpt(&node.span_id, 40)
        )?;
        for Finding { vulnerability, kind, outcome, reason, path, .. } in
            found.get(&*node.span_id).into_iter().flatten()
        {
            let colour = if *outcome == Outcome::Materialized { red } else { yellow };
            writeln!(
                out,
                "  {trunk}  {colour}{}{plain} {}: {}",
                outcome.name(),
                excerpt(&format!("{vulnerability}/{kind}"), 120),
                excerpt(reason, 400)
            )?;
            if path.len() > 1 {
                writeln!(out, "  {trunk}    {}", excerpt(&path.join(" → "), 200))?;
            }
        }
    }
    let hidden = (shown.len() < report.spans)
        .then(|| format!("{} spans that lead to no finding are not shown.", report.spans - shown.len()));
    for line in hidden
        .iter()
        .chain(&report.notes)
        .cloned()
        .chain(report.errors.iter().map(|error| format!("Error: {error}")))
    {
        writeln!(out, "  {}", excerpt(&line, 600))?;
    }
    Ok(writeln!(out)?)
}

/// For each node with one of `depths`: the lines that lead to it, and those that go on below it.
fn branches(depths: &[usize]) -> Vec<[String; 2]> {
    // From the bottom up: at which depths a later sibling is still to come.
    let mut goes_on = Vec::new();
    let draw = |&depth: &usize| {
        goes_on.resize(depth + 1, false);
        let lines = |until: usize| {
            goes_on[..until]
                .iter()
                .skip(1)
                .map(|goes_on| if *goes_on { "│  " } else { "   " })
                .collect::<String>()
        };
        let fork = if depth == 0 {
            ""
        } else if goes_on[depth] {
            "├─ "
        } else {
            "└─ "
        };
        let drawn = [lines(depth) + fork, lines(depth + 1)];
        goes_on[depth] = true;
        drawn
    };
    let mut drawn: Vec<_> = depths.iter().rev().map(draw).collect();
    drawn.reverse();
    drawn
}
