//! Serving clients by Streamable HTTP.

use std::{convert::Infallible, io, sync::Arc};

use axum::{
    Router,
    body::Body,
    extract::{Request, State},
    http::{
        Method, StatusCode,
        header::{AUTHORIZATION, ORIGIN},
    },
    response::Response,
    routing::any,
};
use futures_util::{StreamExt, stream};
use gatewright_llm::{
    client::is_loopback,
    sse::{Event, KEEP_ALIVE, KEEP_ALIVE_EVERY},
};
use quick_cache::sync::Cache;
use serde_json::Value;
use tokio::net::TcpListener;

use super::{
    MAX_MESSAGE, Remote, Server,
    remote::{Answers, SESSION_ID, is_stream},
    session::Session,
};
use crate::{
    body::read_body,
    error::{Failure, json_response},
    upstream::{end_to_end, head_of},
};

const MAX_SESSIONS: usize = 256;

struct Proxy {
    server: Arc<Server>,
    remote: Remote,
    /// By credential and session id. In the stateless lifecycle, a credential's requests are one conversation.
    sessions: Cache<[Vec<u8>; 2], Arc<Session>>,
}

/// Serves `remote` at `/mcp`.
pub async fn serve_http(server: Arc<Server>, remote: Remote, listener: TcpListener) -> io::Result<()> {
    let proxy = Arc::new(Proxy { server, remote, sessions: Cache::new(MAX_SESSIONS) });
    axum::serve(listener, Router::new().route("/mcp", any(relay)).with_state(proxy)).await
}

async fn relay(State(proxy): State<Arc<Proxy>>, request: Request) -> Result<Response, Failure> {
    let is_local = |origin: &str| origin.parse().is_ok_and(|origin| is_loopback(&origin));
    if request.headers().get(ORIGIN).is_some_and(|origin| !origin.to_str().is_ok_and(is_local)) {
        return Err(Failure::new(StatusCode::FORBIDDEN, "origin", "a web page may not use this server"));
    }
    let (head, body) = request.into_parts();
    let body = read_body(&head, body, MAX_MESSAGE, |_| Ok(())).await?;
    let key = [AUTHORIZATION.as_str(), SESSION_ID]
        .map(|name| head.headers.get(name).map_or(Vec::new(), |value| value.as_bytes().into()));
    let Ok(session) = proxy
        .sessions
        .get_or_insert_with(&key, || Ok::<_, Infallible>(Session::new(proxy.server.clone(), &key[0])));
    let routed = if head.method == Method::POST { session.route(&body) } else { Default::default() };
    let mut own = routed.for_client;
    if head.method == Method::POST && routed.for_server.is_none() {
        return Ok(json_response(joined(own).into_bytes()));
    }
    let sent =
        proxy.remote.send(&session, head.method, end_to_end(head.headers), routed.for_server.as_ref()).await;
    let mut upstream =
        sent.map_err(|error| Failure::new(StatusCode::BAD_GATEWAY, "upstream_unreachable", error))?;
    let response = head_of(&mut upstream);
    let mut answers = Answers::new(session, upstream, is_stream(response.headers()));
    if !is_stream(response.headers()) {
        own.extend(answers.next().await);
        return Ok(response.map(|_| joined(own).into()));
    }
    let events = stream::unfold((own, answers), |(mut own, mut answers)| async {
        let message = if let Some(message) = own.pop() { message } else { answers.next().await? };
        let mut frame = Vec::new();
        Event { name: "message".into(), data: message.to_string() }.write(&mut frame);
        Some((frame, (own, answers)))
    });
    // The server's own pings are comments, which are not passed on.
    let events = stream::unfold(Box::pin(events), |mut events| async {
        let frame =
            tokio::time::timeout(KEEP_ALIVE_EVERY, events.next()).await.unwrap_or(Some(KEEP_ALIVE.into()))?;
        Some((Ok::<_, Infallible>(frame), events))
    });
    Ok(response.map(|_| Body::from_stream(events)))
}

/// One message as itself, and several as a batch.
fn joined(messages: Vec<Value>) -> String {
    match &messages[..] {
        [] => String::new(),
        [message] => message.to_string(),
        _ => messages
            .into_iter()
            .flat_map(|message| if let Value::Array(batch) = message { batch } else { vec![message] })
            .collect::<Value>()
            .to_string(),
    }
}
