//! Passing a streamed reply on, as fast as the client reads it.

use std::{convert::Infallible, sync::Arc, time::Duration};

use futures_util::{Stream, stream};
use gatewright_llm::{
    Protocol, ReplyStream,
    sse::{Framer, KEEP_ALIVE, KEEP_ALIVE_EVERY},
};
use tokio::time::{Instant, timeout_at};

use crate::{error::Failure, exchange::Exchange, upstream::Upstream};

/// How long after its last choice an upstream may take to send the usage and close.
const CLOSING_TIME: Duration = Duration::from_secs(5);
/// Each token travels in a few hundred bytes of JSON, so a stream may be this many times the size of a body.
const STREAM_ALLOWANCE: usize = 16;

pub(crate) struct Relay {
    provider: Arc<Upstream>,
    exchange: Exchange,
    protocol: Protocol,
    guard: Box<dyn ReplyStream>,
    upstream: reqwest::Response,
    framer: Framer,
    received: usize,
}

impl Relay {
    pub fn new(
        provider: Arc<Upstream>,
        exchange: Exchange,
        protocol: Protocol,
        guard: Box<dyn ReplyStream>,
        upstream: reqwest::Response,
    ) -> Relay {
        Relay {
            framer: Framer::new(exchange.pass.max_body()),
            provider,
            exchange,
            protocol,
            guard,
            upstream,
            received: 0,
        }
    }

    pub fn into_stream(self) -> impl Stream<Item = Result<Vec<u8>, Infallible>> {
        stream::unfold(Some(self), |relay| async {
            let mut relay = relay?;
            let mut body = Vec::new();
            Some(match relay.fill(&mut body).await {
                Ok(true) => (Ok(body), Some(relay)),
                ending => (Ok(relay.end(body, ending.err()).await), None),
            })
        })
    }

    /// Reads until there is something to send, and says whether more will follow. The chunks that tell a client
    /// its reply is whole stay in `body` until the stream is over, so that the record can be stored first.
    async fn fill(&mut self, body: &mut Vec<u8>) -> Result<bool, Failure> {
        let mut deadline = Instant::now() + KEEP_ALIVE_EVERY;
        loop {
            let was_answered = self.guard.is_answered();
            let bytes = match timeout_at(deadline, self.upstream.chunk()).await {
                Ok(Ok(Some(bytes))) => bytes,
                _ if was_answered => return Ok(false),
                Ok(Ok(None)) => {
                    self.guard_bytes(b"\n\n", body)?;
                    let is_whole = self.guard.is_answered() || self.guard.notes().error.is_some();
                    return if is_whole {
                        Ok(false)
                    } else {
                        Err(Failure::bad_reply("it ended in mid-stream"))
                    };
                }
                Ok(Err(error)) => return Err(self.provider.failure(error)),
                Err(_) => {
                    body.extend(KEEP_ALIVE);
                    return Ok(true);
                }
            };
            self.guard_bytes(&bytes, body)?;
            if self.guard.is_over() {
                return Ok(false);
            } else if !self.guard.is_answered() && !body.is_empty() {
                return Ok(true);
            } else if self.guard.is_answered() && !was_answered {
                deadline = Instant::now() + CLOSING_TIME;
            }
        }
    }

    fn guard_bytes(&mut self, bytes: &[u8], body: &mut Vec<u8>) -> Result<(), Failure> {
        let limit = self.exchange.pass.max_body().saturating_mul(STREAM_ALLOWANCE);
        self.received += bytes.len();
        if self.received > limit {
            return Err(Failure::bad_reply(format!("it is larger than {limit} bytes")));
        }
        let mut events = Vec::new();
        let framed = self.framer.push(bytes, &mut events);
        for event in events {
            if !self.guard.is_over() {
                self.exchange
                    .judge(event.data.len(), |gate, _| self.guard.push(gate, &event, body))
                    .map_err(Failure::bad_reply)?;
            }
        }
        self.exchange.count_held();
        framed.map_err(Failure::bad_reply)
    }

    async fn end(mut self, mut body: Vec<u8>, mut failure: Option<Failure>) -> Vec<u8> {
        if let Some(message) =
            failure.as_ref().map(|failure| &failure.message).or(self.guard.notes().error.as_ref())
        {
            self.exchange.fail(message);
        }
        self.exchange.parts().1.record.post_gen.not_scanned =
            std::mem::take(&mut self.guard.notes().not_scanned);
        if self.guard.is_done() {
            // Reading to the end lets the connection serve the next request.
            let mut upstream = self.upstream;
            tokio::spawn(timeout_at(
                Instant::now() + CLOSING_TIME,
                async move { upstream.chunk().await.is_ok() },
            ));
        } else {
            drop(self.upstream);
        }
        if let Err(error) = self.exchange.store().await {
            body.clear();
            failure = Some(error.into());
        }
        match failure {
            Some(failure) => self.protocol.error_event(failure.json()).write(&mut body),
            None => self.guard.close(&mut body),
        }
        body
    }
}
