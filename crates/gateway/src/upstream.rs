//! The model provider.

use std::time::Duration;

use axum::{
    body::Body,
    http::{
        HeaderMap, HeaderName, HeaderValue, StatusCode,
        header::{self, ACCEPT_ENCODING, CONNECTION},
        request::Parts,
    },
    response::Response,
};
use bytes::Bytes;
use gatewright_llm::client::{api_base, cause, is_loopback};
use reqwest::{Client, Url, redirect};

use crate::error::Failure;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);

/// These describe one connection or one encoding of the body, not the message.
const OWN_HEADERS: [HeaderName; 11] = [
    header::CONNECTION,
    header::CONTENT_LENGTH,
    header::EXPECT,
    header::HOST,
    header::PROXY_AUTHENTICATE,
    header::PROXY_AUTHORIZATION,
    header::TE,
    header::TRAILER,
    header::TRANSFER_ENCODING,
    header::UPGRADE,
    HeaderName::from_static("keep-alive"),
];

/// A provider's API.
pub(crate) struct Upstream {
    /// What a client's `/v1` stands for.
    base: Url,
    client: Client,
}

impl Upstream {
    /// `root` is the provider's API root. `/v1` is added unless its path names a version already.
    pub fn new(root: &str, patience: Duration) -> Result<Upstream, String> {
        let base = api_base(root).ok_or("the upstream must be a URL that starts with http:// or https://")?;
        let builder = Client::builder().redirect(redirect::Policy::none());
        let builder = builder.connect_timeout(CONNECT_TIMEOUT).read_timeout(patience);
        let builder = if is_loopback(&base) { builder.no_proxy() } else { builder };
        Ok(Upstream { base, client: builder.build().map_err(|error| cause(&error))? })
    }

    /// Whether its URL holds what looks like a credential.
    pub fn has_key_in_url(&self) -> bool {
        let is_key =
            |name: &str| ["key", "token", "secret"].iter().any(|word| name.to_lowercase().contains(word));
        self.base.password().is_some()
            || !self.base.username().is_empty()
            || self.base.query_pairs().any(|(name, _)| is_key(&name))
    }

    /// Its address, without credentials.
    pub fn address(&self) -> String {
        format!("{}{}", self.base.origin().ascii_serialization(), self.base.path())
    }

    /// Sends the client's request with a body that was written anew, whatever charset the client named.
    pub async fn send_json(&self, mut request: Parts, body: Vec<u8>) -> Result<reqwest::Response, Failure> {
        request.headers.insert(header::CONTENT_TYPE, HeaderValue::from_static("application/json"));
        self.send(request, body).await
    }

    /// Sends the client's request with `body`.
    pub async fn send(
        &self,
        request: Parts,
        body: impl Into<reqwest::Body>,
    ) -> Result<reqwest::Response, Failure> {
        let mut url = self.base.clone();
        let path = request.uri.path();
        match path.strip_prefix("/v1/") {
            Some(route) => url.set_path(&format!("{}/{route}", self.base.path())),
            None => url.set_path(&format!("{}{path}", self.base.path().trim_end_matches("/v1"))),
        }
        if let Some(query) = request.uri.query() {
            url.set_query(Some(&self.base.query().map_or(query.to_owned(), |own| format!("{own}&{query}"))));
        }
        let mut headers = end_to_end(request.headers);
        headers.insert(ACCEPT_ENCODING, HeaderValue::from_static("identity"));
        let sent = self.client.request(request.method, url).headers(headers).body(body).send().await;
        let response = sent.map_err(|error| self.failure(error))?;
        if response.status().is_redirection() {
            // An SDK would follow it and send the request again, unguarded.
            return Err(Failure::bad_reply(format!(
                "it is a redirect ({}); give the upstream its final address",
                response.status()
            )));
        }
        Ok(response)
    }

    /// All of a reply's body, up to `limit` bytes.
    pub async fn read(&self, response: &mut reqwest::Response, limit: usize) -> Result<Bytes, Failure> {
        let mut body = Vec::new();
        while let Some(chunk) = response.chunk().await.map_err(|error| self.failure(error))? {
            if body.len() + chunk.len() > limit {
                return Err(Failure::bad_reply(format!("it is larger than {limit} bytes")));
            }
            body.extend_from_slice(&chunk);
        }
        Ok(body.into())
    }

    pub fn failure(&self, error: reqwest::Error) -> Failure {
        let (status, code, what) = match (error.is_connect(), error.is_timeout()) {
            (true, _) => (StatusCode::BAD_GATEWAY, "upstream_unreachable", "cannot reach"),
            (_, true) => (StatusCode::GATEWAY_TIMEOUT, "upstream_timeout", "got no answer from"),
            _ => (StatusCode::BAD_GATEWAY, "upstream_failed", "lost the connection to"),
        };
        // A URL may hold a key.
        let message =
            format!("Gatewright {what} the upstream {}: {}", self.address(), cause(&error.without_url()));
        Failure::new(status, code, message)
    }
}

/// The upstream's status and headers, around a body of ours.
pub(crate) fn head_of(upstream: &mut reqwest::Response) -> Response {
    let mut response = Response::new(Body::empty());
    *response.status_mut() = upstream.status();
    *response.headers_mut() = end_to_end(std::mem::take(upstream.headers_mut()));
    response
}

pub(crate) fn end_to_end(mut headers: HeaderMap) -> HeaderMap {
    if let Some(named) = headers.remove(CONNECTION) {
        named.to_str().unwrap_or_default().split(',').for_each(|name| drop(headers.remove(name.trim())));
    }
    OWN_HEADERS.iter().for_each(|name| drop(headers.remove(name)));
    headers
}
