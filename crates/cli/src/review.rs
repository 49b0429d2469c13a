//! `review`: deciding what was withheld.

use std::io::Write;

use anyhow::{Context, Result};
use gatewright_audit::{Review, Store};

use crate::{
    Exit,
    audit::LogArg,
    terminal::{self, Format, excerpt, printable},
};

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    log: LogArg,
}

#[derive(clap::Subcommand)]
enum Command {
    /// What waits for a decision
    List {
        /// Also what is decided, used or expired
        #[arg(long)]
        all: bool,
        /// How to print it
        #[arg(long, value_enum, default_value = "text")]
        format: Format,
    },
    /// Let exactly this through, once, for the client that asked
    Approve {
        /// The review's id
        id: String,
    },
    /// Refuse it
    Deny {
        /// The review's id
        id: String,
    },
}

pub fn run(Args { command, log }: Args) -> Result<Exit> {
    let mut store = Store::open(&log.location()?)?;
    let mut decide = |id: &str, approves| {
        let review = store
            .decide(id, approves)?
            .with_context(|| format!("no open review has the id {id:?}; it may be used or expired"))?;
        anyhow::Ok(vec![review])
    };
    let (reviews, format) = match command {
        Command::List { all, format } => (store.reviews(all)?, format),
        Command::Approve { id } => (decide(&id, true)?, Format::Text),
        Command::Deny { id } => (decide(&id, false)?, Format::Text),
    };
    let mut out = terminal::stdout();
    for review in &reviews {
        writeln!(
            out,
            "{}",
            if format == Format::Json { serde_json::to_string(review)? } else { describe(review) }
        )?;
    }
    if reviews.is_empty() && format == Format::Text {
        writeln!(out, "Nothing waits for a decision.")?;
    }
    out.flush()?;
    Ok(Exit::Clean)
}

/// Every line of the summary is marked, so that it cannot pose as another item.
fn describe(Review { id, time, expires, status, request_id, reason, summary, .. }: &Review) -> String {
    let request = if request_id.is_empty() { String::new() } else { format!(", request {request_id}") };
    let summary: String = printable(summary).lines().map(|line| format!("  │ {line}\n")).collect();
    format!(
        "{id}  {status} until {expires:.19}Z (held {time:.19}Z{request})\n  {}\n{summary}",
        excerpt(reason, 1000)
    )
}
