//! What one key may use, and what all may together.

use std::{convert::Infallible, num::NonZeroU32, sync::Arc};

use axum::http::StatusCode;
use governor::{DefaultDirectRateLimiter, Quota, RateLimiter, clock::Clock};
use quick_cache::sync::Cache;
use serde::Deserialize;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::{Options, error::Failure};

/// How many keys' use is remembered. Past it, those that are seldom seen start afresh.
const MAX_KEYS: usize = 65_536;

/// What one key may use.
#[derive(Clone, Copy, Default, Deserialize, PartialEq, Eq, Hash)]
#[serde(deny_unknown_fields)]
pub(crate) struct Limits {
    requests_per_minute: Option<NonZeroU32>,
    concurrency: Option<NonZeroU32>,
}

impl Limits {
    pub fn or(self, other: Limits) -> Limits {
        Limits {
            requests_per_minute: self.requests_per_minute.or(other.requests_per_minute),
            concurrency: self.concurrency.or(other.concurrency),
        }
    }
}

struct Usage {
    rate: Option<DefaultDirectRateLimiter>,
    open: Option<Arc<Semaphore>>,
}

pub(crate) struct Capacity {
    requests: Arc<Semaphore>,
    bytes: Arc<Semaphore>,
    /// By a key's hash and its limits, so that a reload resets only what it changes.
    usage: Cache<(blake3::Hash, Limits), Arc<Usage>>,
}

impl Capacity {
    pub fn new(options: &Options) -> Capacity {
        Capacity {
            requests: Semaphore::new(options.max_requests).into(),
            bytes: Semaphore::new(options.max_buffered.max(options.max_body)).into(),
            usage: Cache::new(MAX_KEYS),
        }
    }

    /// How many more requests could be taken on.
    pub fn free_places(&self) -> usize {
        self.requests.available_permits()
    }

    /// A place for one more request of the client with `identity`.
    pub fn admit(&self, identity: &[Vec<u8>], limits: Limits) -> Result<Vec<OwnedSemaphorePermit>, Failure> {
        let mut permits = vec![
            self.requests.clone().try_acquire_owned().map_err(|_| overloaded("requests (--max-requests)"))?,
        ];
        if limits == Limits::default() {
            return Ok(permits);
        }
        let fresh = || Usage {
            rate: limits.requests_per_minute.map(|rate| RateLimiter::direct(Quota::per_minute(rate))),
            open: limits.concurrency.map(|most| Semaphore::new(most.get() as usize).into()),
        };
        let Ok(usage) =
            self.usage.get_or_insert_with(&(blake3::hash(&identity.join(&b'\n')), limits), || {
                Ok::<_, Infallible>(fresh().into())
            });
        let too_many = |code, what, seconds| {
            Failure::busy(
                StatusCode::TOO_MANY_REQUESTS,
                code,
                format!("this key has reached Gatewright's limit of {what}"),
                seconds,
            )
        };
        if let Some(open) = &usage.open {
            permits.push(
                open.clone()
                    .try_acquire_owned()
                    .map_err(|_| too_many("concurrency_limit", "requests at once", 1))?,
            );
        }
        if let Some(rate) = &usage.rate {
            rate.check().map_err(|until| {
                too_many(
                    "rate_limit",
                    "requests a minute",
                    until.wait_time_from(rate.clock().now()).as_secs() + 1,
                )
            })?;
        }
        Ok(permits)
    }

    /// Adds room for `bytes` more of a body to `room`.
    pub fn reserve(&self, bytes: usize, room: &mut Option<OwnedSemaphorePermit>) -> Result<(), Failure> {
        let more = self
            .bytes
            .clone()
            .try_acquire_many_owned(bytes as u32)
            .map_err(|_| overloaded("bytes of requests (--max-buffered-mib)"))?;
        match room {
            Some(room) => room.merge(more),
            None => *room = Some(more),
        }
        Ok(())
    }
}

fn overloaded(what: &str) -> Failure {
    Failure::busy(
        StatusCode::SERVICE_UNAVAILABLE,
        "overloaded",
        format!("Gatewright is at its limit of open {what}; try again shortly"),
        1,
    )
}
