//! Taking traces by OTLP. An exporter sends a trace in pieces, so its spans are kept for a while, and all of it is
//! scanned again with each piece. Only the report is stored, since the spans hold values.

use std::{
    io::Read,
    sync::{Arc, Mutex, PoisonError},
};

use axum::{
    extract::{FromRequest, Request, State},
    http::{
        StatusCode,
        header::{CONTENT_ENCODING, CONTENT_TYPE},
    },
    response::{IntoResponse, Response},
};
use flate2::read::MultiGzDecoder;
use gatewright_audit::{Arrival, AuditError, StoredTrace};
use gatewright_traces::{Extras, Import, Span, Trace};
use indexmap::IndexMap;
use serde_json::json;
use tokio::task::block_in_place;

use crate::{
    Gateway,
    access::{Admitted, Pass},
    error::{Failure, json_response},
};

/// Past this, the traces that were added to longest ago are forgotten. What more comes of one is then a trace of its own.
const MAX_KEPT_BYTES: usize = 64 << 20;
const BYTES_OF_A_SPAN: usize = 600;

/// The traces that may still grow, by client and id, with the bytes of them all.
#[derive(Default)]
pub(crate) struct OpenTraces(Mutex<(IndexMap<blake3::Hash, Open>, usize)>);

#[derive(Clone)]
struct Open {
    /// What its report is stored under.
    id: String,
    /// By their ids, since an exporter may send a piece twice.
    spans: IndexMap<String, Arc<Span>>,
    bytes: usize,
}

impl OpenTraces {
    /// Adds `spans`, which took `bytes` to send, and returns their trace as far as it is known.
    fn add(&self, key: blake3::Hash, spans: Vec<Span>, bytes: usize) -> Open {
        let (traces, total) = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let open = traces.entry(key).or_insert_with(|| Open {
            id: Arrival::now().record.request_id,
            spans: IndexMap::new(),
            bytes: 0,
        });
        let bytes = bytes + spans.len() * BYTES_OF_A_SPAN;
        open.spans.extend(spans.into_iter().map(|span| (span.id.clone(), span.into())));
        (open.bytes, *total) = (open.bytes + bytes, *total + bytes);
        let open = open.clone();
        if *total > MAX_KEPT_BYTES {
            *total -= traces.drain(..traces.len().div_ceil(4)).map(|(_, open)| open.bytes).sum::<usize>();
        }
        open
    }
}

pub(super) async fn take(
    State(gateway): State<Arc<Gateway>>,
    mut request: Request,
) -> Result<Response, Failure> {
    // Collectors compress unless told not to.
    let is_gzip = request.headers().get(CONTENT_ENCODING).is_some_and(|encoding| encoding == "gzip");
    is_gzip.then(|| request.headers_mut().remove(CONTENT_ENCODING));
    let Admitted { pass, head, body } = Admitted::from_request(request, &gateway).await?;
    let pass = Arc::new(pass);
    block_in_place(|| {
        let body = if is_gzip { inflated(&body, pass.max_body())?.into() } else { body };
        let mut import = Import::default();
        if !body.is_empty() {
            import.read_any("the request", &body).map_err(Failure::bad_request)?;
        }
        let traces: Vec<_> = import.into_spans().collect();
        let bytes_of_a_span = body.len() / traces.iter().map(|(_, spans)| spans.len()).sum::<usize>().max(1);
        for (id, spans) in traces {
            // What has no id of its own is whole.
            let own = if id.starts_with("the request") { Arrival::now().record.request_id } else { id };
            let (key, bytes) = (
                blake3::keyed_hash(blake3::hash(&pass.identity.join(&b'\n')).as_bytes(), own.as_bytes()),
                spans.len() * bytes_of_a_span,
            );
            let open = gateway.open_traces.add(key, spans, bytes);
            scan(
                &pass,
                open.id,
                Trace::new(own, open.spans.into_values().map(Arc::unwrap_or_clone).collect()),
            )?;
        }
        Ok::<_, Failure>(())
    })?;
    Ok(match head.headers.get(CONTENT_TYPE).filter(|kind| kind.as_bytes().ends_with(b"protobuf")) {
        Some(protobuf) => ([(CONTENT_TYPE, protobuf.clone())], "").into_response(),
        None => json_response(b"{}".into()),
    })
}

fn inflated(body: &[u8], limit: usize) -> Result<Vec<u8>, Failure> {
    let mut bytes = Vec::new();
    match MultiGzDecoder::new(body)
        .take(limit as u64 + 1)
        .read_to_end(&mut bytes)
        .map_err(Failure::bad_request)?
        > limit
    {
        true => Err(Failure::new(
            StatusCode::PAYLOAD_TOO_LARGE,
            "request_too_large",
            format!("unpacked, the request is larger than {limit} bytes (--max-body-mib)"),
        )),
        false => Ok(bytes),
    }
}

/// Stores the local pass at once. A judge is slower than an exporter is patient, and is asked once the root, which
/// ends last, has come.
fn scan(pass: &Arc<Pass>, id: String, trace: Trace) -> Result<(), AuditError> {
    store(pass, &id, &trace, false)?;
    if pass.client.rules.traces.has_judge() && trace.spans().iter().any(|span| span.parent.is_none()) {
        let pass = pass.clone();
        tokio::task::spawn_blocking(move || {
            store(&pass, &id, &trace, true)
                .inspect_err(|error| tracing::warn!("a judge's report on a trace was not stored: {error}"))
        });
    }
    Ok(())
}

fn store(pass: &Pass, id: &str, trace: &Trace, judge: bool) -> Result<(), AuditError> {
    let report = pass.client.rules.traces.scan_with(trace, Extras { judge, tree: true, texts: true });
    let summary = json!({
        "trace_id": report.trace_id, "name": report.name, "client": pass.client.name, "spans": report.spans, "verdict": report.verdict(),
        "reason": report.findings.first().map(|finding| &finding.reason),
    });
    let (summary, json) = (summary.to_string(), json!(report).to_string());
    pass.gateway.log.store.with(|store| {
        store.keep_trace(&StoredTrace {
            id,
            verdict: report.verdict(),
            spans: report.spans,
            summary: &summary,
            report: &json,
        })
    })
}
