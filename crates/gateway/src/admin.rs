//! The routes that need the admin token.

use std::sync::Arc;

use axum::{
    extract::{Path, State},
    http::{HeaderMap, StatusCode, header::AUTHORIZATION},
    response::Response,
};
use serde_json::json;

use crate::{
    Gateway,
    error::{Failure, json_response},
};

/// Also on loopback, since the guarded agent may have a shell.
fn authorise(gateway: &Gateway, headers: &HeaderMap) -> Result<(), Failure> {
    let given = headers.get(AUTHORIZATION).and_then(|value| value.as_bytes().strip_prefix(b"Bearer "));
    // Hashes compare in constant time.
    let hash = |token: &[u8]| gateway.guard.mask_key.hasher().update(token).finalize();
    match (&gateway.admin_token, given) {
        (Some(token), Some(given)) if hash(token.as_bytes()) == hash(given) => Ok(()),
        _ => Err(Failure::new(
            StatusCode::UNAUTHORIZED,
            "admin_token",
            "this route needs the token that the gateway was given in GATEWRIGHT_ADMIN_TOKEN",
        )),
    }
}

pub(crate) async fn reviews(
    State(gateway): State<Arc<Gateway>>,
    headers: HeaderMap,
) -> Result<Response, Failure> {
    authorise(&gateway, &headers)?;
    let reviews = gateway.guard.queue.with_store(|store| store.reviews(false))?;
    Ok(json_response(json!({"data": reviews}).to_string().into_bytes()))
}

pub(crate) async fn decide(
    State(gateway): State<Arc<Gateway>>,
    Path((id, decision)): Path<(String, String)>,
    headers: HeaderMap,
) -> Result<Response, Failure> {
    authorise(&gateway, &headers)?;
    let is_known = ["approve", "deny"].contains(&decision.as_str());
    let decided = if is_known {
        gateway.guard.queue.with_store(|store| store.decide(&id, decision == "approve"))?
    } else {
        None
    };
    let review = decided.ok_or_else(|| {
        Failure::new(
            StatusCode::NOT_FOUND,
            "unknown_review",
            "there is no such open review to approve or deny",
        )
    })?;
    Ok(json_response(json!(review).to_string().into_bytes()))
}
