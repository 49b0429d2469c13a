//! A guarded request to a model, in any of the protocols.

use axum::{
    body::Body,
    http::{HeaderValue, header::CONTENT_TYPE},
    response::{IntoResponse, Response},
};
use gatewright_llm::{Asked, Protocol, Refusal};

use super::relay::Relay;
use crate::{
    access::Admitted,
    compute::compute,
    error::{Failure, json_response},
    exchange::Exchange,
    upstream::{Upstream, head_of},
};

const EVENT_STREAM: &str = "text/event-stream";

pub(super) async fn ask(
    protocol: Protocol,
    Admitted { pass, head, body }: Admitted,
) -> Result<Response, Failure> {
    let (provider, size) = (pass.upstream()?, body.len());
    let (asked, mut exchange) = Exchange::open(pass, &head, size, move || {
        let (asked, request) = Asked::parse(protocol, &body).map_err(Failure::bad_request)?;
        let model = asked.model().into();
        Ok((asked, model, request))
    })?;

    let (gate, arrival) = exchange.parts();
    if let Some(text) = &gate.refusal() {
        let mut response = json_response(asked.refuse(
            gate,
            Refusal { text, request_id: &arrival.record.request_id, created: arrival.unix_time },
        ));
        if asked.streams() {
            response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static(EVENT_STREAM));
        }
        return exchange.answer(response).await;
    }

    let (stream, wants_json) = (asked.stream(), asked.wants_json());
    let body = compute(size, move || asked.into_upstream(gate));
    let answered = match provider.send_json(head, body).await {
        Ok(mut upstream) if is_stream(&upstream) => {
            let mut response = head_of(&mut upstream);
            exchange.label(&mut response, false);
            let relay = Relay::new(provider, exchange, protocol, stream, upstream);
            return Ok(response.map(|_| Body::from_stream(relay.into_stream())));
        }
        Ok(upstream) => guard_whole(protocol, &provider, &mut exchange, upstream, wants_json).await,
        Err(failure) => Err(failure),
    };
    let response = answered.inspect_err(|failure| exchange.fail(&failure.message)).into_response();
    exchange.answer(response).await
}

fn is_stream(upstream: &reqwest::Response) -> bool {
    let content_type =
        upstream.headers().get(CONTENT_TYPE).and_then(|value| value.to_str().ok()).unwrap_or_default();
    upstream.status().is_success() && content_type.to_ascii_lowercase().starts_with(EVENT_STREAM)
}

async fn guard_whole(
    protocol: Protocol,
    provider: &Upstream,
    exchange: &mut Exchange,
    mut upstream: reqwest::Response,
    wants_json: bool,
) -> Result<Response, Failure> {
    let response = head_of(&mut upstream);
    let mut body = provider.read(&mut upstream, exchange.pass.max_body()).await?;
    exchange.size += body.len();
    if response.status().is_success() {
        match exchange.judge(body.len(), |gate, record| {
            protocol.guard_reply(&body, wants_json, gate, &mut record.post_gen.not_scanned)
        }) {
            Ok(guarded) => body = guarded.map_or(body, Into::into),
            Err(error) if exchange.parts().0.enforcing() => return Err(Failure::bad_reply(error)),
            Err(error) => exchange.fail(&Failure::bad_reply(error).message),
        }
    } else {
        exchange.fail(&format!("the upstream answered {}", response.status()));
    }
    Ok(response.map(|_| body.into()))
}
