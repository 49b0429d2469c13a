//! Failures, as responses that the SDKs understand.

use axum::{
    http::{StatusCode, header::CONTENT_TYPE},
    response::{IntoResponse, Response},
};
use gatewright_audit::AuditError;
use gatewright_llm::{ProtocolError, error_body};

pub(crate) struct Failure {
    pub status: StatusCode,
    pub code: &'static str,
    pub message: String,
}

impl Failure {
    pub fn new(status: StatusCode, code: &'static str, message: impl Into<String>) -> Failure {
        Failure { status, code, message: message.into() }
    }

    pub fn bad_request(error: ProtocolError) -> Failure {
        Failure::new(
            StatusCode::BAD_REQUEST,
            "invalid_request",
            format!("Gatewright cannot read the request: {error}"),
        )
    }

    pub fn bad_reply(error: impl std::fmt::Display) -> Failure {
        let message = format!("Gatewright cannot read the upstream's reply: {error}");
        Failure::new(StatusCode::BAD_GATEWAY, "invalid_upstream_reply", message)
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
            format!("Gatewright cannot write its {error}"),
        )
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        (self.status, json_response(self.json().into_bytes())).into_response()
    }
}

pub(crate) fn json_response(body: Vec<u8>) -> Response {
    ([(CONTENT_TYPE, "application/json")], body).into_response()
}
