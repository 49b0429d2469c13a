//! The routes, and those of them that need no gate.

mod admin;
mod chat;
mod console;
mod litellm;
mod masked;
mod openapi;
mod relay;
mod traces;

use std::sync::Arc;

use axum::{
    Router,
    body::Body,
    extract::{Request, State},
    http::{HeaderValue, StatusCode, header::CONTENT_TYPE},
    response::{IntoResponse, Response},
    routing::{get, post},
};
use futures_util::StreamExt;
use gatewright_core::Role;
use gatewright_llm::{Protocol, Row, parse_json};
use tower_http::cors::{AllowHeaders, Any, CorsLayer};

pub(crate) use self::{
    litellm::{RecentRequests, recent_requests},
    traces::OpenTraces,
};
use crate::{
    Gateway, Guard,
    access::Admitted,
    error::{Failure, json_of, json_response},
    upstream::head_of,
};

pub(crate) fn router(gateway: &Arc<Gateway>) -> Router {
    let mut router = Router::new()
        .route("/v1/chat/completions", post(|request| chat::ask(Protocol::Chat, request)))
        .route("/v1/responses", post(|request| chat::ask(Protocol::Responses, request)))
        .route("/v1/messages", post(|request| chat::ask(Protocol::Messages, request)))
        .route(
            "/v1/responses/input_tokens",
            post(|request| masked::count_tokens(Protocol::Responses, request)),
        )
        .route("/v1/messages/count_tokens", post(|request| masked::count_tokens(Protocol::Messages, request)))
        .route("/v1/embeddings", post(masked::embeddings))
        .route("/beta/litellm_basic_guardrail_api", post(litellm::check))
        .route("/v1/scan", post(async |request: Admitted| scan(request.pass.guard(), &request.body)))
        .route("/v1/traces", post(traces::take))
        .route("/v1/models", get(pass))
        .route("/v1/models/{*model}", get(pass))
        .fallback(unguarded);
    if !gateway.options.allowed_origins.is_empty() {
        let origins: Vec<HeaderValue> =
            gateway.options.allowed_origins.iter().flat_map(|origin| origin.parse()).collect();
        router = router.layer(
            CorsLayer::new()
                .allow_origin(origins)
                .allow_methods(Any)
                .allow_headers(AllowHeaders::mirror_request())
                .expose_headers(Any),
        );
    }
    router
        .route("/healthz", get(health))
        .route("/metrics", get(metrics))
        .route("/openapi.json", get(async || json_of(&openapi::document())))
        .merge(admin::routes())
        .merge(console::routes())
        .method_not_allowed_fallback(wrong_method)
        .with_state(gateway.clone())
}

fn scan(guard: &Guard, body: &[u8]) -> Result<Response, Failure> {
    guard.judge(body.len(), || {
        let row = parse_json(body)
            .and_then(|mut row| Row::take(&mut row, Role::User))
            .map_err(Failure::bad_request)?;
        Ok(json_of(&row.scan(&guard.firewall)))
    })
}

async fn health(State(gateway): State<Arc<Gateway>>) -> Result<Response, Failure> {
    gateway.log.writer.check()?;
    Ok(json_response(br#"{"status":"ok"}"#.to_vec()))
}

async fn metrics(State(gateway): State<Arc<Gateway>>) -> Response {
    (
        [(CONTENT_TYPE, "application/openmetrics-text; version=1.0.0; charset=utf-8")],
        gateway.observer.metrics.render(&gateway),
    )
        .into_response()
}

async fn pass(Admitted { pass, head, body }: Admitted) -> Result<Response, Failure> {
    // The upstream's URL would resolve these to another route.
    if ["..", "%2e", "\\"].iter().any(|step| head.uri.path().to_ascii_lowercase().contains(step)) {
        return Err(no_route(head.uri.path()));
    }
    let mut upstream = pass.upstream()?.send(head, body).await?;
    // The request keeps its place until its reply has ended.
    Ok(head_of(&mut upstream).map(|_| Body::from_stream(upstream.bytes_stream().inspect(move |_| _ = &pass))))
}

async fn unguarded(request: Admitted) -> Result<Response, Failure> {
    match request.pass.client.rules.unguarded_routes.iter().any(|route| route == request.head.uri.path()) {
        true => pass(request).await,
        false => Err(no_route(request.head.uri.path())),
    }
}

fn no_route(path: &str) -> Failure {
    let advice = match path.strip_prefix("/v1/") {
        Some(rest) if rest.starts_with("v1/") => "The base URL of Anthropic's SDK must not end with /v1.",
        Some(_) => "List it under `unguarded_routes` in the policy to pass it on unscanned.",
        None => "The base URL of OpenAI's SDK must end with /v1. The console is at /ui.",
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
