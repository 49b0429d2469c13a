//! The HTTP gateway: a proxy that takes each request and reply through the gate. Also the MCP guard.

mod admin;
mod chat;
mod error;
mod exchange;
pub mod mcp;
mod queue;
mod relay;
mod routes;
mod upstream;

use std::{io, sync::Arc};

use axum::serve::ListenerExt;
use gatewright_audit::Writer;
use gatewright_core::{Firewall, gate::MaskKey};
use tokio::net::TcpListener;

pub use self::{queue::Queue, upstream::Upstream};

/// Work on more bytes than this leaves the async threads, so that one large request does not stall the rest.
const LARGE: usize = 32 << 10;

/// All that guarding traffic needs.
pub struct Guard {
    /// The compiled policy.
    pub firewall: Arc<Firewall>,
    /// The key of the placeholders.
    pub mask_key: MaskKey,
    /// The audit log.
    pub audit: Writer,
    /// What waits for a person.
    pub queue: Arc<Queue>,
}

/// All that a running gateway needs.
pub struct Gateway {
    /// The policy and the store.
    pub guard: Guard,
    /// The model provider.
    pub upstream: Upstream,
    /// What lets a client decide reviews. Without one, none can.
    pub admin_token: Option<String>,
    /// The most bytes of a request, of a reply that is not streamed, and of one event.
    pub max_body: usize,
    /// Paths that are passed on unread.
    pub unguarded_routes: Vec<String>,
}

impl Gateway {
    /// Serves until `shutdown` ends and the requests under way have their records. Needs a multi-threaded runtime.
    pub async fn serve(
        self,
        listener: TcpListener,
        shutdown: impl Future<Output = ()> + Send + 'static,
    ) -> io::Result<()> {
        let audit = self.guard.audit.clone();
        // A chunk must not wait for the next one. If the option fails, the connection still works.
        let listener = listener.tap_io(|connection| drop(connection.set_nodelay(true)));
        axum::serve(listener, routes::router(Arc::new(self))).with_graceful_shutdown(shutdown).await?;
        audit.flush().await.map_err(io::Error::other)
    }

    /// Like [`compute`], for work that may also wait for a judge.
    fn judge<T>(&self, bytes: usize, work: impl FnOnce() -> T) -> T {
        compute(if self.guard.firewall.calls_out() { usize::MAX } else { bytes }, work)
    }
}

/// Runs `work` on `bytes` bytes of input.
fn compute<T>(bytes: usize, work: impl FnOnce() -> T) -> T {
    if bytes > LARGE { tokio::task::block_in_place(work) } else { work() }
}
