//! `scan`: texts, files and rows.

use std::{cell::LazyCell, io::Write, path::PathBuf};

use anyhow::{Result, anyhow};
use gatewright::{Action, Message, Role, Status, Verdict};
use gatewright_code::is_source_file;
use gatewright_llm::{Row, RowVerdict};
use indicatif::ProgressBar;
use serde_json::Value;

use crate::{
    Exit, diagnostics,
    input::Source,
    policy::Selection,
    sarif::{Log, Place},
    terminal,
};

#[derive(clap::Args)]
pub struct Args {
    /// The text to check; standard input if there is no text, file or --jsonl
    text: Option<String>,
    /// A file to check as one message, and with `code` if it is source code; may be repeated
    #[arg(long = "file", value_name = "F", num_args = 1..)]
    files: Vec<PathBuf>,
    /// A file of rows, {"id", "role", "text"} or {"id", "messages"}; - for standard input
    #[arg(long, value_name = "F")]
    jsonl: Option<PathBuf>,
    /// Who wrote the text: system, user, assistant, tool or memory
    #[arg(long, value_name = "R", default_value = "user")]
    role: Role,
    #[command(flatten)]
    selection: Selection,
    /// How to print the verdicts
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// For a person
    Text,
    /// A verdict a line
    Json,
    /// For code hosts and editors
    Sarif,
}

/// One input's verdict, ready to print.
#[derive(Default)]
struct Judged {
    output: String,
    log: Log,
    error: Option<anyhow::Error>,
    action: Action,
}

pub fn run(mut args: Args) -> Result<Exit> {
    let firewall = args.selection.build()?;
    let for_source = LazyCell::new(|| args.selection.build_with("code", args.role));
    let mut sarif = Log::default();
    let mut out: Box<dyn Write> = match args.format {
        Format::Text => Box::new(terminal::stdout()),
        Format::Json | Format::Sarif => Box::new(std::io::BufWriter::new(std::io::stdout().lock())),
    };
    let mut exit = Exit::Clean;
    let mut print = |batch: Vec<Judged>| {
        for Judged { output, log, error, action } in batch {
            sarif.extend(log);
            out.write_all(output.as_bytes())?;
            exit = exit.max(if action >= Action::Redact { Exit::Found } else { Exit::Clean });
            if let Some(error) = error {
                terminal::report_error(&error);
                exit = Exit::Error;
            }
        }
        Ok(out.flush()?)
    };

    let (role, format) = (args.role, args.format);
    let row = |id: Value, text: String| Row {
        id,
        messages: vec![Message::new(role, text)],
        not_scanned: Vec::new(),
    };
    if args.text.is_none() && args.files.is_empty() && args.jsonl.is_none() {
        args.files.push("-".into());
    }
    if let Some(text) = args.text.take() {
        let row = row(Value::Null, text);
        print(vec![judged(Place { file: "text", row: None }, &row, &row.scan(&firewall), format)])?;
    }
    for path in &args.files {
        let (name, id) = if path == "-" {
            ("stdin".into(), Value::Null)
        } else {
            (path.to_string_lossy(), path.to_string_lossy().into())
        };
        let firewall = if is_source_file(&name) {
            for_source.as_ref().map_err(|error| anyhow!("{error:#}"))?
        } else {
            &firewall
        };
        print(vec![
            match Source::open(path, &ProgressBar::hidden()).and_then(|mut source| source.read_text()) {
                Ok(text) => {
                    let row = row(id, text);
                    let verdict = RowVerdict {
                        id: &row.id,
                        verdict: firewall.scan_file(&row.messages[0], &name),
                        not_scanned: &[],
                    };
                    judged(Place { file: &name, row: None }, &row, &verdict, format)
                }
                Err(error) => unreadable(&id, error, format),
            },
        ])?;
    }
    if let Some(path) = &args.jsonl {
        let work = |place: &str, row: Result<Value>| {
            let id = row.as_ref().map_or(Value::Null, |row| row["id"].clone());
            match row.and_then(|mut row| Ok(Row::take(&mut row, role)?)) {
                Ok(row) => {
                    let (file, line) = place.rsplit_once(':').unwrap_or_default();
                    judged(Place { file, row: line.parse().ok() }, &row, &row.scan(&firewall), format)
                }
                Err(error) => unreadable(&id, error.context(place.to_owned()), format),
            }
        };
        Source::open(path, &ProgressBar::hidden())?.map_rows(work, &mut print)?;
    }
    if format == Format::Sarif {
        writeln!(out, "{:#}", sarif.into_json())?;
        out.flush()?;
    }
    Ok(exit)
}

fn judged(place: Place, row: &Row, verdict: &RowVerdict, format: Format) -> Judged {
    let mut judged = Judged { action: verdict.verdict.action, ..Judged::default() };
    match format {
        Format::Text => {
            let name = place.row.map_or(place.file.into(), |row| format!("{}:{row}", place.file));
            judged.output = diagnostics::render(&name, &row.messages, verdict);
        }
        Format::Json => judged.output = json_line(verdict),
        Format::Sarif => judged.log = Log::of(place, &row.messages, &verdict.verdict),
    }
    judged
}

/// A program that reads the verdicts still gets one for each input, and never a clean one for what was not read.
fn unreadable(id: &Value, error: anyhow::Error, format: Format) -> Judged {
    let verdict = Verdict {
        action: Action::Block,
        status: Status::Error,
        reason: format!("{error:#}"),
        ..Verdict::default()
    };
    let output = if format == Format::Json {
        json_line(&RowVerdict { id, verdict, not_scanned: &[] })
    } else {
        String::new()
    };
    Judged { output, log: Log::failure(format!("{error:#}")), error: Some(error), action: Action::Block }
}

fn json_line(verdict: &RowVerdict) -> String {
    serde_json::to_string(verdict).expect("a verdict is plain data") + "\n"
}
