//! `audit`: reading the log.

mod replay;
mod story;

use std::io::Write;

use anyhow::{Error, Result};
use gatewright::{Action, gate::Record};
use gatewright_audit::{Filter, Location, Store};
use jiff::{Timestamp, civil::DateTime, tz::TimeZone};

use crate::{
    Exit,
    policy::{self, PolicyArg},
    terminal::{self, Format, excerpt},
};

#[derive(clap::Args)]
pub struct LogArg {
    /// The audit log: an SQLite file, or a postgres:// URL
    #[arg(
        long,
        value_name = "PATH_OR_URL",
        env = "GATEWRIGHT_AUDIT",
        hide_env_values = true,
        default_value = "gatewright.db",
        global = true
    )]
    audit: String,
}

impl LogArg {
    /// Not left to clap, whose errors would quote a password.
    pub fn location(&self) -> Result<Location> {
        self.audit.parse().map_err(Error::msg)
    }
}

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    log: LogArg,
}

#[derive(clap::Subcommand)]
enum Command {
    /// The newest requests, a line each
    List {
        #[command(flatten)]
        filter: FilterArgs,
        /// How many to list
        #[arg(long, short = 'n', value_name = "N", default_value_t = 50)]
        limit: u32,
    },
    /// The story of one request
    Show {
        /// Its id, or the start or end of it
        id: String,
        /// How to print it
        #[arg(long, value_enum, default_value = "text")]
        format: Format,
    },
    /// Print records as JSON lines, oldest first
    Export(FilterArgs),
    /// What another policy would have done to the recorded requests
    Replay {
        #[command(flatten)]
        policy: PolicyArg,
        #[command(flatten)]
        filter: FilterArgs,
        /// Only the newest, this many
        #[arg(long, short = 'n', value_name = "N")]
        limit: Option<u32>,
        /// How to print it
        #[arg(long, value_enum, default_value = "text")]
        format: Format,
    },
}

#[derive(clap::Args)]
struct FilterArgs {
    /// Only requests with this final action: allow, warn, redact, review or block
    #[arg(long, value_parser = action)]
    action: Option<Action>,
    /// Only requests from this date or time on, in UTC unless it has an offset
    #[arg(long, value_name = "TIME", value_parser = time)]
    since: Option<Timestamp>,
}

impl FilterArgs {
    fn last(self, last: Option<u32>) -> Filter {
        Filter { action: self.action, since: self.since, last }
    }
}

fn action(name: &str) -> Result<Action, String> {
    let found = Action::ALL.into_iter().find(|action| action.name().eq_ignore_ascii_case(name));
    found.ok_or_else(|| gatewright::names::unknown("action", name, Action::ALL.map(Action::name)))
}

fn time(text: &str) -> Result<Timestamp, jiff::Error> {
    text.parse().or_else(|_| TimeZone::UTC.to_timestamp(text.parse::<DateTime>()?))
}

pub fn run(Args { command, log }: Args) -> Result<Exit> {
    let (mut store, mut exit) = (Store::open(&log.location()?)?, Exit::Clean);
    let mut out = std::io::BufWriter::new(std::io::stdout().lock());
    let mut write_json = |record: Record| anyhow::Ok(writeln!(out, "{}", serde_json::to_string(&record)?)?);
    match command {
        Command::Export(filter) => store.read(&filter.last(None), write_json)?,
        Command::Show { id, format: Format::Json } => write_json(store.find(&id)?)?,
        Command::Show { id, format: Format::Text } => write!(out, "{}", story::tell(&store.find(&id)?))?,
        Command::Replay { policy, filter, limit, format } => {
            exit = replay::run(
                &mut store,
                &filter.last(limit),
                &policy::build(&policy.load()?)?.into(),
                format,
                &mut out,
            )?;
        }
        Command::List { filter, limit } => {
            let mut rows = Vec::new();
            store.read(&filter.last(Some(limit)), |record| {
                rows.push(summary(&record));
                anyhow::Ok(())
            })?;
            let header = ["Time (UTC)", "Request", "Action", "Reason", "Prompt"];
            writeln!(
                out,
                "{}",
                if rows.is_empty() { "No requests.".into() } else { terminal::table(&header, 5, rows) }
            )?;
        }
    }
    out.flush()?;
    Ok(exit)
}

fn summary(record: &Record) -> Vec<String> {
    vec![
        record.time.chars().take(19).collect::<String>().replace('T', " "),
        record.request_id.clone(),
        story::final_action(record),
        excerpt(story::mishap(record).unwrap_or(&record.reason), 44),
        excerpt(&record.subject(), 56),
    ]
}
