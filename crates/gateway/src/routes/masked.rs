//! Requests whose text no model answers, and which are passed on masked.

use axum::{
    body::Body,
    http::StatusCode,
    response::{IntoResponse, Response},
};
use gatewright_core::{Gate, gate::Request};
use gatewright_llm::{Asked, Embeddings, Protocol, ProtocolError};

use crate::{access::Admitted, compute::compute, error::Failure, exchange::Exchange, upstream::head_of};

pub(super) async fn embeddings(admitted: Admitted) -> Result<Response, Failure> {
    pass_on(admitted, Embeddings::parse, Embeddings::model, Embeddings::into_upstream).await
}

pub(super) async fn count_tokens(protocol: Protocol, admitted: Admitted) -> Result<Response, Failure> {
    pass_on(admitted, |body| Asked::parse(protocol, body), Asked::model, Asked::into_upstream).await
}

async fn pass_on<T>(
    Admitted { pass, head, body }: Admitted,
    parse: impl FnOnce(&[u8]) -> Result<(T, Request), ProtocolError>,
    model: fn(&T) -> &str,
    into_upstream: fn(T, &Gate) -> Vec<u8>,
) -> Result<Response, Failure> {
    let (provider, size) = (pass.upstream()?, body.len());
    let (parsed, mut exchange) = Exchange::open(pass, &head, size, move || {
        let (parsed, request) = parse(&body).map_err(Failure::bad_request)?;
        let model = model(&parsed).into();
        Ok((parsed, model, Request { masks_only: true, ..request }))
    })?;
    let (gate, _) = exchange.parts();
    // These protocols have no answer that says "refused", and no SDK tries a 400 again.
    if let Some(refusal) = gate.refusal() {
        return exchange
            .answer(Failure::new(StatusCode::BAD_REQUEST, "content_filter", refusal).into_response())
            .await;
    }
    let sent = provider.send_json(head, compute(size, || into_upstream(parsed, gate))).await;
    let response =
        sent.map(|mut upstream| head_of(&mut upstream).map(|_| Body::from_stream(upstream.bytes_stream())));
    match &response {
        Ok(response) if response.status().is_success() => {}
        Ok(response) => exchange.fail(&format!("the upstream answered {}", response.status())),
        Err(failure) => exchange.fail(&failure.message),
    }
    exchange.answer(response.into_response()).await
}
