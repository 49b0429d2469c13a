//! A guarded request to a model, in any of the protocols.

use std::sync::Arc;

use axum::{
    body::Body,
    extract::{Request, State},
    http::{HeaderValue, header::CONTENT_TYPE, request::Parts},
    response::{IntoResponse, Response},
};
use gatewright_audit::Arrival;
use gatewright_core::Gate;
use gatewright_llm::{Asked, Protocol, Refusal};

use crate::{
    Gateway, compute,
    error::{Failure, json_response},
    exchange::{Exchange, REQUEST_ID},
    relay::Relay,
    routes::read_body,
    upstream::head_of,
};

/// The headers that tell one client from another.
const CREDENTIALS: [&str; 3] = ["authorization", "api-key", "x-api-key"];
const EVENT_STREAM: &str = "text/event-stream";

pub(crate) async fn ask(
    protocol: Protocol,
    State(gateway): State<Arc<Gateway>>,
    request: Request,
) -> Response {
    let arrival = Arrival::now();
    let id = HeaderValue::from_str(&arrival.record.request_id).expect("a UUID is plain ASCII");
    let mut response = guard(protocol, gateway, arrival, request).await.into_response();
    response.headers_mut().insert(REQUEST_ID, id);
    response
}

async fn guard(
    protocol: Protocol,
    gateway: Arc<Gateway>,
    mut arrival: Arrival,
    request: Request,
) -> Result<Response, Failure> {
    gateway.guard.audit.check()?;
    let (mut head, body) = read_body(request, gateway.max_body).await?;
    let (asked, gate) = gateway.judge(body.len(), || {
        let (asked, mut request) = Asked::parse(protocol, &body).map_err(Failure::bad_request)?;
        let credentials =
            CREDENTIALS.map(|name| head.headers.get(name).map_or(&[][..], HeaderValue::as_bytes));
        request.reviews =
            Some(gateway.guard.queue.desk(&gateway.guard.mask_key, credentials, &arrival.record.request_id));
        Ok::<_, Failure>((
            asked,
            Gate::open(gateway.guard.firewall.clone(), &gateway.guard.mask_key, request),
        ))
    })?;
    arrival.record.model = asked.model().into();
    let created = arrival.unix_time;
    let mut exchange = Exchange::new(gate, arrival, gateway.guard.audit.clone(), body.len());

    let (gate, record) = exchange.parts();
    if let Some(refusal) = gate.refusal() {
        let mut response = json_response(
            asked.refuse(gate, Refusal { text: &refusal, request_id: &record.request_id, created }),
        );
        if asked.streams() {
            response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static(EVENT_STREAM));
        }
        return answer(exchange, response).await;
    }

    let (stream, wants_json) = (asked.stream(), asked.wants_json());
    let body = compute(body.len(), move || asked.into_upstream(gate));
    // The body was written anew, whatever charset the client named.
    head.headers.insert(CONTENT_TYPE, HeaderValue::from_static("application/json"));
    match forward(protocol, &gateway, &mut exchange, head, body, wants_json).await {
        Ok(Reply::Whole(response)) => answer(exchange, response).await,
        Ok(Reply::Streamed(mut response, upstream)) => {
            exchange.label(&mut response, false);
            let relay = Relay::new(gateway, exchange, protocol, stream, *upstream);
            Ok(response.map(|_| Body::from_stream(relay.into_stream())))
        }
        Err(failure) => {
            exchange.fail(&failure.message);
            answer(exchange, failure.into_response()).await
        }
    }
}

enum Reply {
    Whole(Response),
    Streamed(Response, Box<reqwest::Response>),
}

async fn forward(
    protocol: Protocol,
    gateway: &Gateway,
    exchange: &mut Exchange,
    head: Parts,
    body: Vec<u8>,
    wants_json: bool,
) -> Result<Reply, Failure> {
    let mut upstream = gateway.upstream.send(head, body).await?;
    let mut response = head_of(&mut upstream);
    let content_type =
        response.headers().get(CONTENT_TYPE).and_then(|value| value.to_str().ok()).unwrap_or_default();
    if response.status().is_success() && content_type.to_ascii_lowercase().starts_with(EVENT_STREAM) {
        return Ok(Reply::Streamed(response, Box::new(upstream)));
    }
    let mut body = gateway.upstream.read(&mut upstream, gateway.max_body).await?;
    exchange.size += body.len();
    if response.status().is_success() {
        let (gate, record) = exchange.parts();
        match gateway.judge(body.len(), || {
            protocol.guard_reply(&body, wants_json, gate, &mut record.post_gen.not_scanned)
        }) {
            Ok(guarded) => body = guarded.map_or(body, Into::into),
            Err(error) if gate.enforcing() => return Err(Failure::bad_reply(error)),
            Err(error) => exchange.fail(&Failure::bad_reply(error).message),
        }
    } else {
        exchange.fail(&format!("the upstream answered {}", response.status()));
    }
    *response.body_mut() = body.into();
    Ok(Reply::Whole(response))
}

async fn answer(mut exchange: Exchange, mut response: Response) -> Result<Response, Failure> {
    exchange.label(&mut response, true);
    exchange.store().await?;
    Ok(response)
}
