//! `serve`: the gateway.

use std::{io::ErrorKind, path::Path, sync::Arc};

use anyhow::{Context, Error, Result, anyhow};
use gatewright::{Mode, Policy, ReviewSettings, gate::MaskKey};
use gatewright_audit::{Store, Writer};
use gatewright_gateway::{Gateway, Guard, Queue, Upstream};
use tokio::{net::TcpListener, runtime::Runtime};

use crate::{
    Exit,
    audit::LogArg,
    policy::{self, PolicyArg},
};

#[derive(clap::Args)]
pub struct Args {
    /// The provider's API root, such as https://api.openai.com
    #[arg(long, value_name = "URL", env = "GATEWRIGHT_UPSTREAM", hide_env_values = true)]
    upstream: String,
    /// The address to listen on
    #[arg(long, value_name = "ADDR", env = "GATEWRIGHT_LISTEN", default_value = "127.0.0.1:8484")]
    listen: String,
    #[command(flatten)]
    policy: PolicyArg,
    #[command(flatten)]
    log: LogArg,
    /// The largest request or unstreamed reply, in MiB
    #[arg(long, value_name = "N", default_value_t = 32, value_parser = clap::value_parser!(u16).range(1..=1024))]
    max_body_mib: u16,
}

/// A request that waits for a judge or a reviewer keeps a thread.
const MAX_WAITING: usize = 4096;

pub fn runtime() -> std::io::Result<Runtime> {
    tokio::runtime::Builder::new_multi_thread().max_blocking_threads(MAX_WAITING).enable_all().build()
}

pub fn queue(policy: &Policy, audit: &Path) -> Result<Arc<Queue>> {
    let ReviewSettings { expires_after_seconds, wait_seconds, webhook } = policy.review();
    Ok(Queue::new(Store::create(audit)?, *expires_after_seconds, *wait_seconds, webhook.as_deref())
        .map_err(Error::msg)?
        .into())
}

pub fn guard(policy: &Policy, audit: &Path) -> Result<Guard> {
    let firewall = Arc::new(policy::build(policy)?);
    let store = Store::create(audit)?;
    Ok(Guard {
        firewall,
        mask_key: MaskKey::new(&store.masking_secret()?),
        queue: queue(policy, audit)?,
        audit: Writer::start(store),
    })
}

pub async fn listen(address: &str) -> Result<TcpListener> {
    TcpListener::bind(address).await.map_err(|error| match error.kind() {
        ErrorKind::AddrInUse => anyhow!("{address} is already in use; choose another address with --listen"),
        _ => anyhow!("cannot listen on {address} (the form is HOST:PORT): {error}"),
    })
}

pub fn run(args: Args) -> Result<Exit> {
    runtime()?.block_on(serve(args))
}

async fn serve(args: Args) -> Result<Exit> {
    let upstream = Upstream::new(&args.upstream).map_err(Error::msg)?;
    let policy = args.policy.load()?;
    let listener = listen(&args.listen).await?;
    let guard = guard(&policy, &args.log.audit)?;
    let stop = stop_signal().context("cannot watch for signals")?;

    let mode = if guard.firewall.settings().mode == Mode::Monitor {
        " (monitor mode: nothing is blocked or masked)"
    } else {
        ""
    };
    eprintln!("Gatewright is listening on http://{}/v1", listener.local_addr()?);
    eprintln!("  upstream   {}", upstream.address());
    eprintln!("  policy     {}{mode}", args.policy.policy);
    eprintln!("  audit log  {}", args.log.audit.display());
    let gateway = Gateway {
        guard,
        admin_token: std::env::var("GATEWRIGHT_ADMIN_TOKEN").ok().filter(|token| !token.is_empty()),
        upstream,
        max_body: usize::from(args.max_body_mib) << 20,
        unguarded_routes: policy.unguarded_routes().to_vec(),
    };
    gateway.serve(listener, stop).await?;
    Ok(Exit::Clean)
}

/// Ends at the first Ctrl-C or SIGTERM.
pub fn termination() -> std::io::Result<impl Future<Output = ()>> {
    #[cfg(unix)]
    let mut terminate = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::terminate())?;
    #[cfg(windows)]
    let mut terminate = tokio::signal::windows::ctrl_close()?;
    Ok(async move {
        tokio::select! {
            _ = tokio::signal::ctrl_c() => {}
            _ = terminate.recv() => {}
        }
    })
}

/// A second Ctrl-C ends the process without waiting for open requests.
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    let termination = termination()?;
    Ok(async {
        termination.await;
        eprintln!("Finishing the open requests; press Ctrl-C to stop at once.");
        tokio::spawn(async {
            tokio::signal::ctrl_c().await.map(|()| std::process::exit(Exit::Error as i32))
        });
    })
}
