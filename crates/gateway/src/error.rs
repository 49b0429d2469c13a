//! Failures, as responses that the SDKs understand.

use axum::{
    Extension,
    http::{
        StatusCode,
        header::{CONTENT_TYPE, RETRY_AFTER},
    },
    response::{AppendHeaders, IntoResponse, Response},
};
use gatewright_audit::AuditError;
use gatewright_llm::error_body;

const BAD_REPLY: &str = "invalid_upstream_reply";

#[derive(Clone)]
pub(crate) struct Failure {
    pub status: StatusCode,
    pub code: &'static str,
    pub message: String,
    /// In seconds.
    pub retry_after: Option<u64>,
}

impl Failure {
    pub fn new(status: StatusCode, code: &'static str, message: impl Into<String>) -> Failure {
        Failure { status, code, message: message.into(), retry_after: None }
    }

    /// A refusal that will not last.
    pub fn busy(status: StatusCode, code: &'static str, message: impl Into<String>, seconds: u64) -> Failure {
        Failure { retry_after: Some(seconds), ..Failure::new(status, code, message) }
    }

    pub fn bad_request(error: impl std::fmt::Display) -> Failure {
        Failure::new(
            StatusCode::BAD_REQUEST,
            "invalid_request",
            format!("Gatewright cannot read the request: {error}"),
        )
    }

    pub fn bad_reply(error: impl std::fmt::Display) -> Failure {
        let message = format!("Gatewright cannot read the upstream's reply: {error}");
        Failure::new(StatusCode::BAD_GATEWAY, BAD_REPLY, message)
    }

    pub fn json(&self) -> String {
        error_body(self.code, &self.message).to_string()
    }
}

impl From<AuditError> for Failure {
    fn from(error: AuditError) -> Failure {
        Failure::new(
            StatusCode::SERVICE_UNAVAILABLE,
            "audit_unavailable",
            format!("Gatewright cannot use its {error}"),
        )
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        let retry_after = AppendHeaders(self.retry_after.map(|seconds| (RETRY_AFTER, seconds)));
        // The SDKs would repeat any 5xx, and the provider charge for each reply.
        let is_final = AppendHeaders((self.code == BAD_REPLY).then_some(("x-should-retry", "false")));
        let body = json_response(self.json().into_bytes());
        // The server counts and logs the failures that it finds among the extensions.
        (self.status, retry_after, is_final, Extension(self), body).into_response()
    }
}

pub(crate) fn json_response(body: Vec<u8>) -> Response {
    ([(CONTENT_TYPE, "application/json")], body).into_response()
}

pub(crate) fn json_of(value: &impl serde::Serialize) -> Response {
    json_response(serde_json::to_vec(value).expect("it is plain data"))
}
