//! The routes, and those of them that need no gate.

use std::{sync::Arc, time::Duration};

use axum::{
    Router,
    body::Body,
    extract::{Request, State},
    http::{
        StatusCode,
        header::{CONTENT_ENCODING, CONTENT_LENGTH},
        request::Parts,
    },
    response::Response,
    routing::{get, post},
};
use bytes::Bytes;
use gatewright_core::Role;
use gatewright_llm::{Protocol, ProtocolError, Row, parse_json};
use http_body_util::{BodyExt, LengthLimitError, Limited};

use crate::{
    Gateway, admin, chat,
    error::{Failure, json_response},
    upstream::head_of,
};

/// How long the rest of a refused body is read and thrown away.
const DISCARD_TIME: Duration = Duration::from_secs(10);

pub(crate) fn router(gateway: Arc<Gateway>) -> Router {
    Router::new()
        .route("/v1/chat/completions", post(|state, request| chat::ask(Protocol::Chat, state, request)))
        .route("/v1/responses", post(|state, request| chat::ask(Protocol::Responses, state, request)))
        .route("/v1/messages", post(|state, request| chat::ask(Protocol::Messages, state, request)))
        .route("/v1/scan", post(scan))
        .route("/v1/models", get(pass))
        .route("/v1/models/{*model}", get(pass))
        .route("/v1/reviews", get(admin::reviews))
        .route("/v1/reviews/{id}/{decision}", post(admin::decide))
        .route("/healthz", get(health))
        .fallback(unguarded)
        .method_not_allowed_fallback(wrong_method)
        .with_state(gateway)
}

pub(crate) async fn read_body(request: Request, limit: usize) -> Result<(Parts, Bytes), Failure> {
    let (head, mut body) = request.into_parts();
    if head.headers.get(CONTENT_ENCODING).is_some_and(|encoding| encoding != "identity") {
        let message = "Gatewright reads no compressed requests; send the body without Content-Encoding";
        return Err(Failure::new(StatusCode::UNSUPPORTED_MEDIA_TYPE, "compressed_request", message));
    }
    let declared =
        head.headers.get(CONTENT_LENGTH).and_then(|length| length.to_str().ok()?.parse::<usize>().ok());
    if declared.is_none_or(|length| length <= limit) {
        match Limited::new(&mut body, limit).collect().await {
            Ok(collected) => return Ok((head, collected.to_bytes())),
            Err(error) if error.is::<LengthLimitError>() => {}
            Err(error) => return Err(Failure::bad_request(ProtocolError(error.to_string()))),
        }
    }
    // Most clients read no answer until they have sent everything, and would see only a broken connection.
    tokio::spawn(tokio::time::timeout(
        DISCARD_TIME,
        async move { while let Some(Ok(_)) = body.frame().await {} },
    ));
    let message = format!("the request is larger than Gatewright's limit of {limit} bytes (--max-body-mib)");
    Err(Failure::new(StatusCode::PAYLOAD_TOO_LARGE, "request_too_large", message))
}

async fn scan(State(gateway): State<Arc<Gateway>>, request: Request) -> Result<Response, Failure> {
    let (_, body) = read_body(request, gateway.max_body).await?;
    gateway.judge(body.len(), || {
        let row = parse_json(&body)
            .and_then(|mut row| Row::take(&mut row, Role::User))
            .map_err(Failure::bad_request)?;
        Ok(json_response(
            serde_json::to_vec(&row.scan(&gateway.guard.firewall)).expect("a verdict is plain data"),
        ))
    })
}

async fn health(State(gateway): State<Arc<Gateway>>) -> Result<Response, Failure> {
    gateway.guard.audit.check()?;
    Ok(json_response(br#"{"status":"ok"}"#.to_vec()))
}

async fn pass(State(gateway): State<Arc<Gateway>>, request: Request) -> Result<Response, Failure> {
    // The upstream's URL would resolve these to another route.
    let path = request.uri().path().to_ascii_lowercase();
    if ["..", "%2e", "\\"].iter().any(|step| path.contains(step)) {
        return Err(no_route(&request));
    }
    let (head, body) = read_body(request, gateway.max_body).await?;
    let mut upstream = gateway.upstream.send(head, body).await?;
    Ok(head_of(&mut upstream).map(|_| Body::from_stream(upstream.bytes_stream())))
}

async fn unguarded(gateway: State<Arc<Gateway>>, request: Request) -> Result<Response, Failure> {
    if gateway.unguarded_routes.iter().any(|route| route == request.uri().path()) {
        return pass(gateway, request).await;
    }
    Err(no_route(&request))
}

fn no_route(request: &Request) -> Failure {
    let path = request.uri().path();
    let advice = match path.starts_with("/v1/") {
        true => "List it under `unguarded_routes` in the policy to pass it on unscanned.",
        false => "An SDK's base URL must end with /v1.",
    };
    Failure::new(
        StatusCode::NOT_FOUND,
        "unknown_route",
        format!("Gatewright does not guard {path}. {advice}"),
    )
}

async fn wrong_method(request: Request) -> Failure {
    let message = format!("{} does not take {}", request.uri().path(), request.method());
    Failure::new(StatusCode::METHOD_NOT_ALLOWED, "wrong_method", message)
}
