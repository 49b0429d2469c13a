//! Telling operators what the gateway does: metrics, traces and log lines. None holds the text of a request.

mod metrics;
mod spans;

use axum::http::HeaderMap;
use gatewright_core::gate::Record;

use self::{metrics::Metrics, spans::Spans};
use crate::{Error, error::Failure};

/// The target of the log line that each request leaves.
pub const REQUEST_LOG: &str = "gatewright::request";

/// The client's span, of which a request's is a child.
pub(crate) type Parent = Option<opentelemetry::Context>;

pub(crate) struct Observer {
    pub metrics: Metrics,
    spans: Option<Spans>,
}

impl Observer {
    pub fn new(collector: Option<&str>) -> Result<Observer, Error> {
        Ok(Observer { metrics: Metrics::new(), spans: collector.map(Spans::new).transpose()? })
    }

    pub fn parent(&self, headers: &HeaderMap) -> Parent {
        self.spans.as_ref().map(|_| spans::parent(headers))
    }

    pub fn see(&self, record: &Record, parent: &Parent) {
        self.metrics.count(record);
        if let Some((spans, parent)) = self.spans.as_ref().zip(parent.as_ref()) {
            spans.export(record, parent);
        }
        let Record { request_id, route, client, model, reason, error, latency_ms, .. } = record;
        let (action, mode, outcome) = (record.final_action.name(), record.mode.name(), record.outcome.name());
        tracing::info!(target: REQUEST_LOG, request_id, route, client, model, action, mode, reason, outcome, error, latency_ms, "request");
    }

    /// Its message is left out, since it may quote the request.
    pub fn see_failure(&self, failure: &Failure) {
        self.metrics.count_failure(failure.code);
        tracing::info!(target: REQUEST_LOG, status = failure.status.as_u16(), code = failure.code, "error");
    }

    /// Sends the spans that are still queued.
    pub fn flush(&self) {
        self.spans.iter().for_each(Spans::flush);
    }
}
