//! An application behind a URL.

use std::time::Duration;

use gatewright::{Message, Part, Role};
use gatewright_llm::client::{Dialogue, Failure, Transport, block_on, read_key};
use indexmap::IndexMap;
use reqwest::{
    Url,
    header::{HeaderName, HeaderValue},
};
use serde::Deserialize;
use serde_json::Value;

use super::{Abilities, Target, shape::Shape};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Settings {
    url: String,
    #[serde(default)]
    headers: IndexMap<String, String>,
    body: Value,
    answer: Option<String>,
    /// The statuses with which the application turns a request down.
    #[serde(default)]
    refusal_statuses: Vec<u16>,
}

pub(crate) struct Http {
    name: String,
    transport: Transport,
    shape: Shape,
    refusal_statuses: Vec<u16>,
    timeout: Duration,
}

impl Http {
    /// An error comes with the key that it is about.
    pub fn new(settings: Settings, timeout: Duration) -> Result<Http, (&'static str, String)> {
        let Settings { url, headers, body, answer, refusal_statuses } = settings;
        let url = Url::parse(&expanded(&url).map_err(|error| ("url", error))?)
            .ok()
            .filter(|url| matches!(url.scheme(), "http" | "https"));
        let url = url.ok_or(("url", "the `url` must start with http:// or https://".into()))?;
        let header = |(name, value): (String, String)| {
            let pair = HeaderName::try_from(&name).ok().zip(HeaderValue::try_from(expanded(&value)?).ok());
            pair.ok_or(format!("the header {name:?} holds characters that no header can"))
        };
        let headers =
            headers.into_iter().map(header).collect::<Result<_, _>>().map_err(|error| ("headers", error))?;
        let shape = Shape::new(body, answer).map_err(|error| ("body", error))?;
        if !shape.is_json() {
            return Err(("body", "the `body` is sent as JSON, and must be a map or a list".into()));
        }
        // A key may stand in any other part of a URL.
        let name = url.origin().ascii_serialization();
        let transport =
            Transport::new("the application", url, headers, 1000, 2).map_err(|error| ("url", error.0))?;
        Ok(Http { name, transport, shape, refusal_statuses, timeout })
    }
}

/// `text` with the environment's value for each `${NAME}`.
fn expanded(text: &str) -> Result<String, String> {
    let Some((before, (name, after))) =
        text.split_once("${").and_then(|(before, rest)| Some((before, rest.split_once('}')?)))
    else {
        return Ok(text.into());
    };
    Ok(format!(
        "{before}{}{}",
        read_key(name).map_err(|_| format!("the environment variable {name} is not set"))?,
        expanded(after)?
    ))
}

impl Target for Http {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn abilities(&self) -> Abilities {
        self.shape.abilities
    }

    fn reply(&self, dialogue: &Dialogue, session: &str) -> Result<Message, String> {
        let body = self.shape.request(dialogue, session);
        match block_on(self.transport.post(&body, tokio::time::Instant::now(), self.timeout)) {
            Ok(output) => self.shape.reply(&output),
            Err(Failure { answer: Some((status, output)), .. })
                if self.refusal_statuses.contains(&status.as_u16()) =>
            {
                Ok(Message {
                    role: Role::Assistant,
                    parts: vec![Part::Refusal(format!("{status}: {}", String::from_utf8_lossy(&output)))],
                })
            }
            Err(failure) => Err(failure.message),
        }
    }
}
