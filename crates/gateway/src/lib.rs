//! The HTTP gateway: a proxy that takes each request and reply through the gate. Also the MCP guard.

mod access;
mod body;
mod compute;
mod error;
mod exchange;
mod guard;
pub mod mcp;
mod observe;
mod queue;
mod routes;
mod server;
mod setup;
mod upkeep;
mod upstream;

use std::{sync::Arc, time::Duration};

use arc_swap::ArcSwap;
use tokio::net::TcpListener;

use self::{access::Capacity, observe::Observer, setup::Setup};
pub use self::{
    guard::{Guard, Log, SharedStore},
    observe::REQUEST_LOG,
    queue::Queue,
    setup::Sources,
};

/// Why a gateway or a guard cannot start.
pub type Error = Box<dyn std::error::Error + Send + Sync>;

/// What stays the same while a gateway runs.
#[derive(Clone)]
pub struct Options {
    /// What lets a client into the console, and decide reviews.
    pub admin_token: String,
    /// The most bytes of a request, of a reply that is not streamed, and of one event.
    pub max_body: usize,
    /// The most requests under way at once.
    pub max_requests: usize,
    /// The most bytes of all their bodies together.
    pub max_buffered: usize,
    /// How long a client may take to send its headers, to send its body, or to read on.
    pub client_timeout: Duration,
    /// How long an upstream may be silent.
    pub upstream_timeout: Duration,
    /// The names, beside its own, that a gateway on loopback answers to.
    pub allowed_hosts: Vec<String>,
    /// The web pages that may use it.
    pub allowed_origins: Vec<String>,
    /// How long records are kept; for ever unless given.
    pub retention: Option<Duration>,
    /// The OTLP collector that gets a span for each request.
    pub otlp: Option<String>,
}

/// A gateway that is ready to serve.
pub struct Gateway {
    options: Options,
    sources: Sources,
    setup: ArcSwap<Setup>,
    log: Log,
    /// The console's own connection, so that a search keeps no review waiting.
    reader: SharedStore,
    capacity: Capacity,
    observer: Observer,
    litellm_requests: routes::RecentRequests,
    open_traces: routes::OpenTraces,
    is_on_loopback: bool,
}

impl Gateway {
    /// Reads the policies and the rest of `sources`, for a gateway that will serve `listener`.
    pub fn new(
        sources: Sources,
        options: Options,
        log: Log,
        listener: &TcpListener,
    ) -> Result<Arc<Gateway>, Error> {
        let is_on_loopback = listener.local_addr()?.ip().is_loopback();
        let setup = Setup::load(&sources, options.upstream_timeout, &log)?;
        if !is_on_loopback && setup.lends_a_key() {
            return Err("the URL of --upstream holds a key that anyone could then use; name it in a --config file with its clients".into());
        }
        Ok(Arc::new(Gateway {
            setup: ArcSwap::from_pointee(setup),
            reader: SharedStore::open(&log.location)?,
            capacity: Capacity::new(&options),
            observer: Observer::new(options.otlp.as_deref())?,
            litellm_requests: routes::recent_requests(),
            open_traces: Default::default(),
            options,
            sources,
            log,
            is_on_loopback,
        }))
    }

    /// Whom it serves and how, a line each.
    pub fn describe(&self) -> Vec<String> {
        self.setup.load().describe()
    }

    /// Serves until `shutdown` ends and the requests under way have their records. Needs a multi-threaded runtime.
    pub fn serve(
        self: Arc<Self>,
        listener: TcpListener,
        shutdown: impl Future<Output = ()>,
    ) -> Result<impl Future<Output = Result<(), Error>>, Error> {
        // SIGHUP is caught from here on, before anyone is told that the gateway is up.
        let chores = [tokio::spawn(upkeep::reload(self.clone())?), tokio::spawn(upkeep::prune(self.clone()))];
        Ok(async move {
            server::serve(&self, listener, shutdown).await;
            chores.iter().for_each(|chore| chore.abort());
            self.observer.flush();
            Ok(self.log.writer.flush().await?)
        })
    }
}
