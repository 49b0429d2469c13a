//! A server that is reached by Streamable HTTP.

use std::{collections::VecDeque, sync::Arc, time::Duration};

use gatewright_llm::{
    client::{cause, is_loopback},
    mcp::mirrored_headers,
    sse::{Event, Framer},
};
use reqwest::{
    Client, Method, Response, Url,
    header::{ACCEPT, CONTENT_TYPE, HeaderMap, HeaderName, HeaderValue},
    redirect,
};
use serde_json::Value;

use super::{MAX_MESSAGE, session::Session};

pub(super) const SESSION_ID: &str = "mcp-session-id";

/// The address of a server, and the headers that it wants.
pub struct Remote {
    url: Url,
    headers: HeaderMap,
    client: Client,
}

impl Remote {
    /// Each of `headers` is `Name: value`.
    pub fn new(url: &str, headers: &[String]) -> Result<Remote, String> {
        let url = Url::parse(url)
            .ok()
            .filter(|url| url.scheme().starts_with("http"))
            .ok_or("--url must start with http:// or https://")?;
        let header = |line: &String| {
            let (name, value) = line.split_once(':')?;
            Some((HeaderName::try_from(name.trim()).ok()?, HeaderValue::try_from(value.trim()).ok()?))
        };
        let headers = headers
            .iter()
            .map(header)
            .collect::<Option<_>>()
            .ok_or("a header must have the form `Name: value`")?;
        let builder =
            Client::builder().redirect(redirect::Policy::none()).connect_timeout(Duration::from_secs(10));
        let client = if is_loopback(&url) { builder.no_proxy() } else { builder }
            .build()
            .map_err(|error| cause(&error))?;
        Ok(Remote { url, headers, client })
    }

    pub(super) async fn send(
        &self,
        session: &Session,
        method: Method,
        mut headers: HeaderMap,
        message: Option<&Value>,
    ) -> Result<Response, String> {
        headers.extend(self.headers.clone());
        headers.entry(ACCEPT).or_insert(HeaderValue::from_static("application/json, text/event-stream"));
        headers.remove("accept-encoding");
        let mut request = self.client.request(method, self.url.clone());
        if let Some(message) = message {
            // A restored mask changes an argument, and so the header that mirrors it.
            let state = session.state();
            let tool = message["params"]["name"].as_str().and_then(|name| state.tools.get(name));
            for (name, value) in
                mirrored_headers(message, tool.map_or(&Value::Null, |tool| &tool.declared.schema))
            {
                if let (Ok(name), Ok(value)) = (HeaderName::try_from(name), value.try_into()) {
                    headers.insert(name, value);
                }
            }
            headers.insert(CONTENT_TYPE, HeaderValue::from_static("application/json"));
            request = request.body(message.to_string());
        }
        match request.headers(headers).send().await {
            // A client would follow it, past the guard.
            Ok(response) if response.status().is_redirection() => {
                Err("the MCP server answered with a redirect; give --url the final address".into())
            }
            sent => sent.map_err(|error| {
                format!("Gatewright cannot reach the MCP server: {}", cause(&error.without_url()))
            }),
        }
    }
}

pub(super) fn is_stream(headers: &HeaderMap) -> bool {
    headers
        .get(CONTENT_TYPE)
        .is_some_and(|kind| kind.as_bytes().to_ascii_lowercase().starts_with(b"text/event-stream"))
}

/// The messages of a response, as the client may have them.
pub(super) struct Answers {
    session: Arc<Session>,
    response: Option<Response>,
    framer: Option<Framer>,
    events: VecDeque<Event>,
}

impl Answers {
    pub fn new(session: Arc<Session>, response: Response, is_stream: bool) -> Answers {
        Answers {
            session,
            response: Some(response),
            framer: is_stream.then(|| Framer::new(MAX_MESSAGE)),
            events: VecDeque::new(),
        }
    }

    /// `None` at the end, which a broken or oversized response also is.
    pub async fn next(&mut self) -> Option<Value> {
        let Some(framer) = &mut self.framer else {
            let (mut response, mut body) = (self.response.take()?, Vec::new());
            while let Some(chunk) = response.chunk().await.ok().filter(|_| body.len() <= MAX_MESSAGE)? {
                body.extend(chunk);
            }
            return (!body.is_empty()).then(|| self.session.admit(&body)).flatten();
        };
        loop {
            while let Some(event) = self.events.pop_front() {
                if let Some(message) =
                    (!event.data.is_empty()).then(|| self.session.admit(event.data.as_bytes())).flatten()
                {
                    return Some(message);
                }
            }
            let mut events = Vec::new();
            framer.push(&self.response.as_mut()?.chunk().await.ok()??, &mut events).ok()?;
            self.events.extend(events);
        }
    }
}
