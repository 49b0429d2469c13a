//! OpenAI's embeddings.

use gatewright_core::{Gate, Role, gate::Request};
use serde_json::Value;

use crate::{
    ProtocolError,
    protocol::{Sources, read, rewrite, to_bytes},
    slots::{Slots, object},
};

/// A request for embeddings.
pub struct Embeddings(Value);

impl Embeddings {
    /// Parses a request body, and gives each of its inputs as a user's message.
    pub fn parse(bytes: &[u8]) -> Result<(Embeddings, Request), ProtocolError> {
        let (mut body, mut request) = (crate::parse_json(bytes)?, Request::default());
        request.messages = read(&sources(&mut body, &mut request.not_scanned)?);
        Ok((Embeddings(body), request))
    }

    /// The model that it asks for.
    pub fn model(&self) -> &str {
        self.0["model"].as_str().unwrap_or_default()
    }

    /// The body for the upstream.
    pub fn into_upstream(mut self, gate: &Gate) -> Vec<u8> {
        rewrite(sources(&mut self.0, &mut Vec::new()).expect("it was read once already"), gate);
        to_bytes(&self.0)
    }
}

fn sources<'a>(body: &'a mut Value, not_scanned: &mut Vec<String>) -> Result<Sources<'a>, ProtocolError> {
    let inputs = match object(body, "the body", &["input"])?.get_mut("input") {
        Some(Value::Array(inputs)) => inputs.iter_mut().collect(),
        Some(input) => vec![input],
        None => return Err(ProtocolError("the body has no input".into())),
    };
    let mut sources = Vec::new();
    for input in inputs {
        let mut slots = Slots::new(not_scanned);
        if input.is_number() || input[0].is_number() {
            slots.skip("tokens");
        } else {
            slots.block(input)?;
            sources.push((Role::User, slots.found));
        }
    }
    Ok(sources)
}
