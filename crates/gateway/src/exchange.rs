//! One guarded request, which leaves exactly one record however it ends.

use axum::{
    http::{HeaderValue, request::Parts},
    response::Response,
};
use gatewright_audit::{Arrival, AuditError};
use gatewright_core::{
    Action, Gate,
    gate::{Outcome, Record, Request},
};

use crate::{access::Pass, compute::compute, error::Failure, observe::Parent};

const REQUEST_ID: &str = "x-gatewright-request-id";
const ACTION: &str = "x-gatewright-action";
const OPEN: &str = "only storing the record closes an exchange, and that consumes it";

pub(crate) struct Exchange {
    open: Option<(Gate, Arrival)>,
    pub pass: Pass,
    parent: Parent,
    /// How many bytes it has handled, and how many the metrics have it holding back.
    pub size: usize,
    held: i64,
}

impl Exchange {
    /// Screens the request that `parse` makes of a body of `size` bytes. It also gives the model's name, and whatever
    /// else the route needs.
    pub fn open<T>(
        pass: Pass,
        head: &Parts,
        size: usize,
        parse: impl FnOnce() -> Result<(T, String, Request), Failure>,
    ) -> Result<(T, Exchange), Failure> {
        let (guard, mut arrival) = (pass.guard(), Arrival::now());
        guard.audit.check()?;
        let record = &mut arrival.record;
        (record.route, record.client) = (head.uri.path().into(), pass.client.name.clone());
        let (parsed, gate) = guard.judge(size, || {
            let (parsed, model, mut request) = parse()?;
            record.model = model;
            request.reviews = Some(guard.queue.desk(
                &guard.mask_key,
                pass.identity.iter().map(Vec::as_slice),
                &record.request_id,
            ));
            Ok::<_, Failure>((parsed, Gate::open(guard.firewall.clone(), &guard.mask_key, request)))
        })?;
        let parent = pass.gateway.observer.parent(&head.headers);
        Ok((parsed, Exchange { open: Some((gate, arrival)), pass, parent, size, held: 0 }))
    }

    pub fn parts(&mut self) -> (&mut Gate, &mut Arrival) {
        let (gate, arrival) = self.open.as_mut().expect(OPEN);
        (gate, arrival)
    }

    /// Runs `work` on `bytes` bytes of the reply.
    pub fn judge<T>(&mut self, bytes: usize, work: impl FnOnce(&mut Gate, &mut Record) -> T) -> T {
        let (gate, arrival) = self.open.as_mut().expect(OPEN);
        self.pass.guard().judge(bytes, || work(gate, &mut arrival.record))
    }

    /// Notes that the upstream failed.
    pub fn fail(&mut self, message: &str) {
        let record = &mut self.parts().1.record;
        (record.outcome, record.error) = (Outcome::UpstreamError, Some(message.into()));
    }

    /// Brings the metric of bytes held back up to date.
    pub fn count_held(&mut self) {
        let held = self.open.as_ref().map_or(0, |(gate, _)| gate.held() as i64);
        self.pass.gateway.observer.metrics.held_bytes.inc_by(held - std::mem::replace(&mut self.held, held));
    }

    /// Names the request, and its action so far. While a stream is to come, `allow` is not known yet.
    pub fn label(&mut self, response: &mut Response, is_final: bool) {
        let (gate, arrival) = self.parts();
        let id = HeaderValue::from_str(&arrival.record.request_id).expect("a UUID is plain ASCII");
        response.headers_mut().insert(REQUEST_ID, id);
        let (action, _) = gate.action();
        if is_final || action != Action::Allow {
            response.headers_mut().insert(ACTION, HeaderValue::from_static(action.name()));
        }
    }

    /// Stores the record, and then lets `response` go.
    pub async fn answer(mut self, mut response: Response) -> Result<Response, Failure> {
        self.label(&mut response, true);
        self.store().await?;
        Ok(response)
    }

    /// Stores the record. The client may have the end of its reply only after this.
    pub async fn store(mut self) -> Result<(), AuditError> {
        self.close().await
    }

    fn close(&mut self) -> impl Future<Output = Result<(), AuditError>> + use<> {
        let (gate, arrival) = self.open.take().expect(OPEN);
        let record = compute(self.size, || arrival.close(gate));
        self.count_held();
        self.pass.gateway.observer.see(&record, &self.parent);
        self.pass.guard().audit.write(record)
    }
}

/// The server drops a request's work when its client leaves.
impl Drop for Exchange {
    fn drop(&mut self) {
        if let Some((_, arrival)) = &mut self.open {
            arrival.record.outcome = Outcome::ClientHungUp;
            drop(self.close());
        }
    }
}
