//! The chat protocols: translation between their JSON and the gate, and a client. No policy lives here.

pub mod chat;
pub mod client;
mod embeddings;
pub mod litellm;
pub mod material;
pub mod mcp;
mod messages;
mod protocol;
mod responses;
mod row;
mod sequence;
mod slots;
pub mod sse;

pub use embeddings::Embeddings;
pub use protocol::{Asked, Notes, Protocol, Refusal, ReplyStream, error_body};
pub use row::{Row, RowVerdict};

/// Why a request or a reply cannot be read. What cannot be read is not passed on.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct ProtocolError(pub String);

/// Parses a body or a line.
pub fn parse_json(bytes: &[u8]) -> Result<serde_json::Value, ProtocolError> {
    let text =
        std::str::from_utf8(bytes).map_err(|error| ProtocolError(format!("not valid UTF-8: {error}")))?;
    serde_json::from_str(text.trim_start_matches('\u{FEFF}'))
        .map_err(|error| ProtocolError(format!("not valid JSON: {error}")))
}
