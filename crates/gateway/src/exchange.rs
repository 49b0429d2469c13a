//! One guarded request, which leaves exactly one record however it ends.

use axum::{http::HeaderValue, response::Response};
use gatewright_audit::{Arrival, AuditError, Writer};
use gatewright_core::{
    Action, Gate,
    gate::{Outcome, Record},
};

use crate::compute;

pub(crate) const REQUEST_ID: &str = "x-gatewright-request-id";
const ACTION: &str = "x-gatewright-action";
const OPEN: &str = "only storing the record closes an exchange, and that consumes it";

pub(crate) struct Exchange {
    open: Option<(Gate, Arrival)>,
    audit: Writer,
    /// How many bytes it has handled.
    pub size: usize,
}

impl Exchange {
    pub fn new(gate: Gate, arrival: Arrival, audit: Writer, size: usize) -> Exchange {
        Exchange { open: Some((gate, arrival)), audit, size }
    }

    pub fn parts(&mut self) -> (&mut Gate, &mut Record) {
        let (gate, arrival) = self.open.as_mut().expect(OPEN);
        (gate, &mut arrival.record)
    }

    /// Notes that the upstream failed.
    pub fn fail(&mut self, message: &str) {
        let (_, record) = self.parts();
        (record.outcome, record.error) = (Outcome::UpstreamError, Some(message.into()));
    }

    /// Names the action so far. While a stream is to come, `allow` is not known yet.
    pub fn label(&mut self, response: &mut Response, is_final: bool) {
        let (action, _) = self.parts().0.action();
        if is_final || action != Action::Allow {
            response.headers_mut().insert(ACTION, HeaderValue::from_static(action.name()));
        }
    }

    /// Stores the record. The client may have the end of its reply only after this.
    pub async fn store(mut self) -> Result<(), AuditError> {
        let (gate, arrival) = self.open.take().expect(OPEN);
        self.audit.write(compute(self.size, || arrival.close(gate))).await
    }
}

/// The server drops a request's work when its client leaves.
impl Drop for Exchange {
    fn drop(&mut self) {
        if let Some((gate, mut arrival)) = self.open.take() {
            arrival.record.outcome = Outcome::ClientHungUp;
            drop(self.audit.write(arrival.close(gate)));
        }
    }
}
