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

/// A parsed value takes a hundred bytes or so, however short it is written.
const MAX_VALUES: usize = 2_000_000;

/// Parses a body or a line.
pub fn parse_json(bytes: &[u8]) -> Result<serde_json::Value, ProtocolError> {
    if bytes.len() > MAX_VALUES && count_values(bytes) > MAX_VALUES {
        return Err(ProtocolError("more than the limit of 2 million JSON values".into()));
    }
    let text =
        std::str::from_utf8(bytes).map_err(|error| ProtocolError(format!("not valid UTF-8: {error}")))?;
    serde_json::from_str(text.trim_start_matches('\u{FEFF}'))
        .map_err(|error| ProtocolError(format!("not valid JSON: {error}")))
}

fn count_values(json: &[u8]) -> usize {
    let (mut is_in_string, mut is_escaped) = (false, false);
    let starts_value = |byte: &&u8| {
        is_in_string ^= **byte == b'"' && !is_escaped;
        is_escaped = **byte == b'\\' && !is_escaped;
        !is_in_string && matches!(byte, b',' | b'[' | b'{')
    };
    json.iter().filter(starts_value).count()
}
