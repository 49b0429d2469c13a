//! The `gatewright` command, which the binary and the Python package both run.

mod audit;
mod demo;
mod diagnostics;
mod eval;
mod frameworks;
mod hook;
mod input;
mod logging;
mod mcp;
mod models;
mod policy;
mod redteam;
mod review;
mod rules;
mod sarif;
mod scan;
mod serve;
mod terminal;
mod trace;

use std::{ffi::OsString, io::ErrorKind};

use clap::Parser;

/// A firewall for LLM applications and agents.
///
/// Exit status: 0 if all was allowed or only warned about, 1 if anything was redacted, withheld or blocked,
/// 2 for an error.
#[derive(Parser)]
#[command(name = "gatewright", bin_name = "gatewright", version)]
enum Command {
    /// Run the gateway in front of a model provider
    Serve(serve::Args),
    /// Check text, files or conversations
    Scan(scan::Args),
    /// Watch the gate work on a scripted model, offline
    Demo(demo::Args),
    /// Score a policy on labelled rows
    Eval(eval::Args),
    /// Read the audit log
    Audit(audit::Args),
    /// Decide the calls that were withheld
    Review(review::Args),
    /// Find the step of an agent's run that leaked or was hijacked
    Trace(trace::Args),
    /// Attack your own application, and report what got through
    Redteam(redteam::Args),
    /// List the frameworks, vulnerabilities and attacks of `redteam`
    Frameworks(frameworks::Args),
    /// Guard an MCP server
    Mcp(mcp::Args),
    /// Guard a coding agent, as its hook
    Hook(hook::Args),
    /// Write a policy file to start from
    Init(policy::InitArgs),
    /// Verify a policy and say what it does
    Check(policy::CheckArgs),
    /// List rules, or run their examples
    #[command(subcommand)]
    Rules(rules::Command),
    /// Download Hugging Face models
    #[command(subcommand)]
    Models(models::Command),
}

/// How a command that ran to its end went. The number is the exit status.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Exit {
    Clean = 0,
    Found = 1,
    Error = 2,
}

/// Runs the command line `args`, and gives its exit status.
pub fn run(args: impl IntoIterator<Item = OsString>) -> u8 {
    let command = Command::parse_from(args);
    logging::start(if let Command::Serve(args) = &command {
        args.log_format
    } else {
        terminal::Format::Text
    });
    let result = match command {
        Command::Serve(args) => serve::run(args),
        Command::Scan(args) => scan::run(args),
        Command::Demo(args) => demo::run(args),
        Command::Eval(args) => eval::run(args),
        Command::Audit(args) => audit::run(args),
        Command::Review(args) => review::run(args),
        Command::Trace(args) => trace::run(args),
        Command::Redteam(args) => redteam::run(args),
        Command::Frameworks(args) => frameworks::run(args),
        Command::Mcp(args) => mcp::run(args),
        Command::Hook(args) => hook::run(args),
        Command::Init(args) => policy::init(args),
        Command::Check(args) => policy::check(args),
        Command::Rules(command) => rules::run(command),
        Command::Models(command) => models::run(command),
    };
    let exit = result.unwrap_or_else(|error| {
        // A reader such as `head` has left. That needs no message, but the rest was not checked.
        if error.downcast_ref::<std::io::Error>().is_none_or(|error| error.kind() != ErrorKind::BrokenPipe) {
            terminal::report_error(&error);
        }
        Exit::Error
    });
    exit as u8
}
