//! Who may use the gateway, and how much of it.

pub(crate) mod browsers;
mod keys;
mod limits;

use std::sync::Arc;

use axum::{
    extract::{FromRequest, Request},
    http::{StatusCode, request::Parts},
};
use bytes::Bytes;
use tokio::{sync::OwnedSemaphorePermit, time::timeout};

pub(crate) use self::limits::{Capacity, Limits};
use crate::{
    Gateway, Guard,
    body::{discard, read_body},
    error::Failure,
    setup::Client,
    upstream::Upstream,
};

/// A request's right to be served. It takes up its share of the limits until it is dropped.
pub(crate) struct Pass {
    pub gateway: Arc<Gateway>,
    pub client: Arc<Client>,
    /// What tells this client from any other: its credentials, or its name.
    pub identity: Vec<Vec<u8>>,
    permits: Vec<OwnedSemaphorePermit>,
}

impl Pass {
    fn new(gateway: &Arc<Gateway>, head: &mut Parts) -> Result<Pass, Failure> {
        browsers::check_origin(gateway, &head.headers)?;
        let (client, identity) = keys::identify(&gateway.setup.load(), &mut head.headers)?;
        let permits = gateway.capacity.admit(&identity, client.limits)?;
        Ok(Pass { gateway: gateway.clone(), client, identity, permits })
    }

    pub fn guard(&self) -> &Guard {
        &self.client.rules.guard
    }

    pub fn max_body(&self) -> usize {
        self.gateway.options.max_body
    }

    pub fn upstream(&self) -> Result<Arc<Upstream>, Failure> {
        let message = "Gatewright has no upstream for this key";
        self.client
            .upstream
            .clone()
            .ok_or_else(|| Failure::new(StatusCode::NOT_FOUND, "no_upstream", message))
    }
}

/// A request that was let in and read. Its headers hold the credentials for the upstream.
pub(crate) struct Admitted {
    pub pass: Pass,
    pub head: Parts,
    pub body: Bytes,
}

impl FromRequest<Arc<Gateway>> for Admitted {
    type Rejection = Failure;

    async fn from_request(request: Request, gateway: &Arc<Gateway>) -> Result<Admitted, Failure> {
        let (mut head, body) = request.into_parts();
        let mut pass = match Pass::new(gateway, &mut head) {
            Ok(pass) => pass,
            Err(failure) => return Err(discard(body, failure)),
        };
        let (mut room, patience) = (None, gateway.options.client_timeout);
        let read = read_body(&head, body, gateway.options.max_body, |bytes| {
            gateway.capacity.reserve(bytes, &mut room)
        });
        let late = |_| {
            Failure::new(
                StatusCode::REQUEST_TIMEOUT,
                "request_timeout",
                format!("the request's body did not arrive within {patience:?}"),
            )
        };
        let body = timeout(patience, read).await.map_err(late)??;
        pass.permits.extend(room);
        Ok(Admitted { pass, head, body })
    }
}
