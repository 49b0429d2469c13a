//! Reading a request's body.

use std::time::Duration;

use axum::{
    body::Body,
    http::{
        StatusCode,
        header::{CONTENT_ENCODING, CONTENT_LENGTH},
        request::Parts,
    },
};
use bytes::Bytes;
use http_body_util::BodyExt;

use crate::error::Failure;

/// How long the rest of a refused body is read and thrown away.
const DISCARD_TIME: Duration = Duration::from_secs(10);

/// All of `body`, up to `limit` bytes. `reserve` is asked for the room for each piece.
pub(crate) async fn read_body(
    head: &Parts,
    mut body: Body,
    limit: usize,
    mut reserve: impl FnMut(usize) -> Result<(), Failure>,
) -> Result<Bytes, Failure> {
    if head.headers.get(CONTENT_ENCODING).is_some_and(|encoding| encoding != "identity") {
        let message = "Gatewright reads no compressed requests; send the body without Content-Encoding";
        return Err(discard(
            body,
            Failure::new(StatusCode::UNSUPPORTED_MEDIA_TYPE, "compressed_request", message),
        ));
    }
    let declared =
        head.headers.get(CONTENT_LENGTH).and_then(|length| length.to_str().ok()?.parse().ok()).unwrap_or(0);
    let too_large = || {
        let message =
            format!("the request is larger than Gatewright's limit of {limit} bytes (--max-body-mib)");
        Failure::new(StatusCode::PAYLOAD_TOO_LARGE, "request_too_large", message)
    };
    if declared > limit {
        return Err(discard(body, too_large()));
    }
    let mut bytes = Vec::new();
    while let Some(frame) = body.frame().await {
        let piece = frame.map_err(Failure::bad_request)?.into_data().unwrap_or_default();
        if let Err(failure) =
            if bytes.len() + piece.len() > limit { Err(too_large()) } else { reserve(piece.len()) }
        {
            return Err(discard(body, failure));
        }
        bytes.extend_from_slice(&piece);
    }
    Ok(bytes.into())
}

/// Most clients read no answer until they have sent everything, and would see only a broken connection.
pub(crate) fn discard(mut body: Body, failure: Failure) -> Failure {
    tokio::spawn(tokio::time::timeout(
        DISCARD_TIME,
        async move { while let Some(Ok(_)) = body.frame().await {} },
    ));
    failure
}
