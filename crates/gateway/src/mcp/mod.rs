//! A guard between an MCP client and its server.

mod proxy;
mod remote;
mod session;
mod stdio;
mod tools;

use std::sync::Arc;

pub use self::{
    proxy::serve_http,
    remote::Remote,
    stdio::{serve_command, serve_remote},
};
use crate::Guard;

/// The most bytes of one message.
const MAX_MESSAGE: usize = 64 << 20;

/// A guarded server.
pub struct Server {
    guard: Guard,
    /// A hash of its command or address, under which its tools are pinned.
    id: String,
}

impl Server {
    /// `name` is the server's command line or address. It is not stored, since it may hold a key.
    pub fn new(guard: Guard, name: &str) -> Arc<Server> {
        Arc::new(Server {
            id: guard.mask_key.hasher().update(name.as_bytes()).finalize().to_hex()[..32].into(),
            guard,
        })
    }
}
