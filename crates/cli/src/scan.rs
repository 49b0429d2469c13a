//! `scan`: texts, files and rows.

use std::{io::Write, path::PathBuf};

use anyhow::Result;
use gatewright::{Action, Firewall, Message, Role, Status, Verdict};
use gatewright_llm::{Row, RowVerdict};
use indicatif::ProgressBar;
use serde_json::Value;

use crate::{
    Exit, diagnostics,
    input::Source,
    policy::Selection,
    terminal::{self, Format},
};

#[derive(clap::Args)]
pub struct Args {
    /// The text to check; standard input if there is no text, file or --jsonl
    text: Option<String>,
    /// A file to check as one message; may be repeated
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

/// One input's verdict, ready to print.
struct Judged {
    output: String,
    error: Option<anyhow::Error>,
    action: Action,
}

pub fn run(mut args: Args) -> Result<Exit> {
    let firewall = args.selection.build()?;
    let mut out: Box<dyn Write> = match args.format {
        Format::Text => Box::new(terminal::stdout()),
        Format::Json => Box::new(std::io::BufWriter::new(std::io::stdout().lock())),
    };
    let mut exit = Exit::Clean;
    let mut print = |batch: Vec<Judged>| {
        for Judged { output, error, action } in batch {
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
    if let Some(text) = args.text {
        print(vec![judge(&firewall, "text", &row(Value::Null, text), format)])?;
    }
    for path in &args.files {
        let (name, id) = if path == "-" {
            ("stdin".into(), Value::Null)
        } else {
            (path.to_string_lossy(), path.to_string_lossy().into())
        };
        print(vec![
            match Source::open(path, &ProgressBar::hidden()).and_then(|mut source| source.read_text()) {
                Ok(text) => judge(&firewall, &name, &row(id, text), format),
                Err(error) => unreadable(&id, error, format),
            },
        ])?;
    }
    if let Some(path) = &args.jsonl {
        let work = |place: &str, row: Result<Value>| {
            let id = row.as_ref().map_or(Value::Null, |row| row["id"].clone());
            match row.and_then(|mut row| Ok(Row::take(&mut row, role)?)) {
                Ok(row) => judge(&firewall, place, &row, format),
                Err(error) => unreadable(&id, error.context(place.to_owned()), format),
            }
        };
        Source::open(path, &ProgressBar::hidden())?.map_rows(work, &mut print)?;
    }
    Ok(exit)
}

fn judge(firewall: &Firewall, name: &str, row: &Row, format: Format) -> Judged {
    let verdict = row.scan(firewall);
    let output = match format {
        Format::Text => diagnostics::render(name, &row.messages, &verdict),
        Format::Json => json_line(&verdict),
    };
    Judged { output, error: None, action: verdict.verdict.action }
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
    Judged { output, error: Some(error), action: Action::Block }
}

fn json_line(verdict: &RowVerdict) -> String {
    serde_json::to_string(verdict).expect("a verdict is plain data") + "\n"
}
