//! `mcp`: a guard in front of an MCP server.

use anyhow::{Context, Error, Result, anyhow};
use gatewright_gateway::{
    Guard, Log,
    mcp::{self, Remote, Server},
};

use crate::{Exit, audit::LogArg, policy::PolicyArg, serve};

#[derive(clap::Args)]
pub struct Args {
    /// The server's command, after `--`
    #[arg(last = true, required_unless_present = "url", conflicts_with = "url", value_name = "COMMAND")]
    command: Vec<String>,
    /// The address of a Streamable HTTP server, in place of a command
    #[arg(long, value_name = "URL")]
    url: Option<String>,
    /// A header for that server, as `Name: value`; may be repeated
    #[arg(long = "header", value_name = "H", env = "GATEWRIGHT_MCP_HEADER", hide_env_values = true)]
    headers: Vec<String>,
    /// Serve HTTP at this address, in place of standard input and output
    #[arg(long, value_name = "ADDR", requires = "url")]
    listen: Option<String>,
    #[command(flatten)]
    policy: PolicyArg,
    #[command(flatten)]
    log: LogArg,
}

pub fn run(args: Args) -> Result<Exit> {
    let runtime = serve::runtime()?;
    let outcome = runtime.block_on(async {
        let stop = serve::termination()?;
        // Dropping the guard stops a server that it started.
        tokio::select! {
            outcome = guard(args) => outcome,
            () = stop => Ok(Exit::Clean),
        }
    });
    // A read of standard input cannot be called off.
    runtime.shutdown_background();
    outcome
}

async fn guard(args: Args) -> Result<Exit> {
    let policy = args.policy.load()?;
    let guard = Log::open(&args.log.location()?)
        .and_then(|log| Guard::new(&policy, &log))
        .map_err(Error::from_boxed)?;
    let Some(url) = &args.url else {
        let mut command = tokio::process::Command::new(&args.command[0]);
        command.args(&args.command[1..]);
        // With any of these, the server could decide its own reviews or guess masked values.
        for name in ["GATEWRIGHT_ADMIN_TOKEN", "GATEWRIGHT_AUDIT", "GATEWRIGHT_MASKING_KEY"] {
            command.env_remove(name);
        }
        let ended = mcp::serve_command(Server::new(guard, &args.command.join("\0")), command).await;
        let status = ended.with_context(|| format!("the MCP server {}", args.command[0]))?;
        return match status.filter(|status| !status.success()) {
            Some(status) => Err(anyhow!("the MCP server {} ended with {status}", args.command[0])),
            None => Ok(Exit::Clean),
        };
    };
    let (server, remote) = (Server::new(guard, url), Remote::new(url, &args.headers).map_err(Error::msg)?);
    match &args.listen {
        None => mcp::serve_remote(server, remote).await?,
        Some(address) => {
            let listener = serve::listen(address).await?;
            eprintln!("Gatewright is listening on http://{}/mcp", listener.local_addr()?);
            mcp::serve_http(server, remote, listener).await?;
        }
    }
    Ok(Exit::Clean)
}
