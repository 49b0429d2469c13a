//! `serve`: the gateway.

use std::{
    io::{ErrorKind, IsTerminal},
    path::PathBuf,
    time::Duration,
};

use anyhow::{Context, Error, Result, anyhow};
use gatewright_audit::Location;
use gatewright_gateway::{Gateway, Log, Options, Sources};
use jiff::{Span, SpanRelativeTo};
use tokio::{net::TcpListener, runtime::Runtime};

use crate::{Exit, audit::LogArg, policy::PolicyArg, terminal::Format};

#[derive(clap::Args)]
pub struct Args {
    /// The provider's API root, such as https://api.openai.com, for clients that bring their own key
    #[arg(
        long,
        value_name = "URL",
        env = "GATEWRIGHT_UPSTREAM",
        hide_env_values = true,
        required_unless_present = "config"
    )]
    upstream: Option<String>,
    /// A file of named upstreams and clients, with their keys, policies and limits
    #[arg(long, value_name = "FILE", env = "GATEWRIGHT_CONFIG")]
    config: Option<PathBuf>,
    /// The address to listen on
    #[arg(long, value_name = "ADDR", env = "GATEWRIGHT_LISTEN", default_value = "127.0.0.1:8484")]
    listen: String,
    #[command(flatten)]
    policy: PolicyArg,
    #[command(flatten)]
    log: LogArg,
    /// Serve HTTPS with this certificate chain, in PEM
    #[arg(long, value_name = "FILE", env = "GATEWRIGHT_TLS_CERT", requires = "tls_key")]
    tls_cert: Option<PathBuf>,
    /// The certificate's private key, in PEM
    #[arg(long, value_name = "FILE", env = "GATEWRIGHT_TLS_KEY", requires = "tls_cert")]
    tls_key: Option<PathBuf>,
    /// How to log; JSON adds a line for each request
    #[arg(long, value_enum, value_name = "F", env = "GATEWRIGHT_LOG_FORMAT", default_value = "text")]
    pub log_format: Format,
    #[command(flatten)]
    tuning: Tuning,
}

#[derive(clap::Parser)]
pub struct Tuning {
    /// Delete records that are older than this, such as 30d
    #[arg(long, value_name = "AGE", env = "GATEWRIGHT_RETENTION", value_parser = duration)]
    retention: Option<Duration>,
    /// Send a span for each request to this OTLP/HTTP collector
    #[arg(long, value_name = "URL", env = "GATEWRIGHT_OTLP", hide_env_values = true)]
    otlp: Option<String>,
    /// A further host name that a gateway on loopback answers to; may be repeated
    #[arg(long, value_name = "NAME", env = "GATEWRIGHT_ALLOW_HOST", value_delimiter = ',')]
    allow_host: Vec<String>,
    /// A web page that may use the gateway, such as https://app.example.com; may be repeated
    #[arg(long, value_name = "ORIGIN", env = "GATEWRIGHT_ALLOW_ORIGIN", value_delimiter = ',', value_parser = origin)]
    allow_origin: Vec<String>,
    /// The largest request or unstreamed reply, in MiB
    #[arg(long, value_name = "N", default_value_t = 32, value_parser = clap::value_parser!(u16).range(1..=1024))]
    max_body_mib: u16,
    /// The most requests under way at once
    #[arg(long, value_name = "N", default_value_t = 4096, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    max_requests: u32,
    /// The most that their bodies may add up to, in MiB
    #[arg(long, value_name = "N", default_value_t = 512)]
    max_buffered_mib: u16,
    /// How long a client may take to send its headers, to send its body, or to read on
    #[arg(long, value_name = "TIME", default_value = "60s", value_parser = duration)]
    client_timeout: Duration,
    /// How long an upstream may be silent; a reasoning model can be for minutes
    #[arg(long, value_name = "TIME", default_value = "10m", value_parser = duration)]
    upstream_timeout: Duration,
}

impl Tuning {
    fn options(self, admin_token: String) -> Options {
        Options {
            admin_token,
            max_body: usize::from(self.max_body_mib) << 20,
            max_requests: self.max_requests as usize,
            max_buffered: usize::from(self.max_buffered_mib) << 20,
            client_timeout: self.client_timeout,
            upstream_timeout: self.upstream_timeout,
            allowed_hosts: self.allow_host,
            allowed_origins: self.allow_origin,
            retention: self.retention,
            otlp: self.otlp,
        }
    }
}

fn duration(text: &str) -> Result<Duration, &'static str> {
    let span = text.parse::<Span>().and_then(|span| span.to_duration(SpanRelativeTo::days_are_24_hours()));
    span.ok()
        .and_then(|span| span.try_into().ok())
        .filter(|time: &Duration| !time.is_zero())
        .ok_or("give a number and a unit: s, m (minutes), h, d or w")
}

fn origin(text: &str) -> Result<String, &'static str> {
    let origin = text.trim_end_matches('/').to_ascii_lowercase();
    let is_origin = origin.split_once("://").is_some_and(|(_, host)| !host.contains(['/', '*']));
    is_origin.then_some(origin).ok_or("an origin is a scheme and a host, with any port")
}

/// A request that waits for a judge or a reviewer keeps a thread.
const MAX_WAITING: usize = 4096;

pub fn runtime() -> std::io::Result<Runtime> {
    tokio::runtime::Builder::new_multi_thread().max_blocking_threads(MAX_WAITING).enable_all().build()
}

pub async fn listen(address: &str) -> Result<TcpListener> {
    TcpListener::bind(address).await.map_err(|error| match error.kind() {
        ErrorKind::AddrInUse => anyhow!("{address} is already in use; choose another address with --listen"),
        _ => anyhow!("cannot listen on {address} (the form is HOST:PORT): {error}"),
    })
}

pub fn run(args: Args) -> Result<Exit> {
    // Each stream takes two files, and the usual soft limit is 1,024. Failing that, connections wait their turn.
    let _ = rlimit::increase_nofile_limit(u64::MAX);
    let tls = args.tls_cert.zip(args.tls_key).map(Into::into);
    let sources = Sources { upstream: args.upstream, policy: args.policy.policy, config: args.config, tls };
    runtime()?.block_on(serve(sources, args.tuning, &args.log.location()?, &args.listen, |_| {}))
}

/// Serves until it is told to stop. `on_start` is given the link to the console.
pub async fn serve(
    sources: Sources,
    tuning: Tuning,
    audit: &Location,
    address: &str,
    on_start: impl FnOnce(&str),
) -> Result<Exit> {
    let listener = listen(address).await?;
    let given = std::env::var("GATEWRIGHT_ADMIN_TOKEN").ok().filter(|token| !token.is_empty());
    // The operator's own token outlives the process, and must not end up in a log.
    let shows_token = given.is_none() || std::io::stderr().is_terminal();
    let token = given.map_or_else(random_token, Ok)?;
    let fragment = format!(
        "#token={}",
        percent_encoding::utf8_percent_encode(&token, percent_encoding::NON_ALPHANUMERIC)
    );
    let root =
        format!("{}://{}", if sources.tls.is_some() { "https" } else { "http" }, listener.local_addr()?);
    let console = format!(
        "{}/ui{}",
        root.replace("//0.0.0.0:", "//127.0.0.1:").replace("//[::]:", "//[::1]:"),
        if shows_token { &fragment } else { "" }
    );

    let gateway = Log::open(audit)
        .and_then(|log| Gateway::new(sources, tuning.options(token), log, &listener))
        .map_err(Error::from_boxed)?;
    let serving = gateway
        .clone()
        .serve(listener, stop_signal().context("cannot watch for signals")?)
        .map_err(Error::from_boxed)?;
    tracing::info!("Gatewright is listening on {root}/v1");
    gateway.describe().iter().for_each(|line| tracing::info!("  {line}"));
    tracing::info!("  audit log: {audit}");
    tracing::info!("  console: {console}");
    on_start(&console);
    serving.await.map_err(Error::from_boxed)?;
    Ok(Exit::Clean)
}

fn random_token() -> Result<String> {
    let half = || getrandom::u64().map_err(Error::msg);
    Ok(format!("{:016x}{:016x}", half()?, half()?))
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
        tracing::info!("Finishing the open requests; press Ctrl-C to stop at once.");
        tokio::spawn(async {
            tokio::signal::ctrl_c().await.map(|()| std::process::exit(Exit::Error as i32))
        });
    })
}
