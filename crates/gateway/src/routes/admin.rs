//! The routes that need the admin token: the review queue, and what the console shows.

use std::sync::Arc;

use axum::{
    Router,
    extract::{FromRequestParts, Path, Request},
    http::{StatusCode, Uri, header::AUTHORIZATION, request::Parts},
    response::Response,
    routing::{get, post},
};
use gatewright_audit::Search;
use gatewright_core::gate::Record;
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Value, json};

use crate::{
    Gateway,
    body::read_body,
    error::{Failure, json_of, json_response},
};

/// How many bytes of a text a list shows.
const EXCERPT: usize = 240;

pub(super) fn routes() -> Router<Arc<Gateway>> {
    Router::new()
        .route("/v1/reviews", get(reviews))
        .route("/v1/reviews/{id}/{decision}", post(decide))
        .route("/v1/admin/policies", get(policies))
        .route("/v1/admin/overview", get(overview))
        .route("/v1/admin/records", get(records))
        .route("/v1/admin/records/{id}", get(record))
        .route("/v1/admin/traces", get(traces))
        .route("/v1/admin/traces/{id}", get(trace))
        .route("/v1/admin/scan", post(scan))
}

/// The gateway, for one who has shown the token. That is asked on loopback too, since the guarded agent may have a
/// shell. No cookie stands for it, so no other page can make a browser send it.
struct Admin(Arc<Gateway>);

impl FromRequestParts<Arc<Gateway>> for Admin {
    type Rejection = Failure;

    async fn from_request_parts(head: &mut Parts, gateway: &Arc<Gateway>) -> Result<Admin, Failure> {
        let given =
            head.headers.get(AUTHORIZATION).and_then(|value| value.as_bytes().strip_prefix(b"Bearer "));
        // Hashes compare in constant time.
        match given.map(blake3::hash) == Some(blake3::hash(gateway.options.admin_token.as_bytes())) {
            true => Ok(Admin(gateway.clone())),
            false => Err(Failure::new(
                StatusCode::UNAUTHORIZED,
                "admin_token",
                "this route needs the admin token: GATEWRIGHT_ADMIN_TOKEN, or the one in the link that `serve` printed",
            )),
        }
    }
}

fn query<T: DeserializeOwned>(uri: &Uri) -> Result<T, Failure> {
    serde_urlencoded::from_str(uri.query().unwrap_or_default()).map_err(Failure::bad_request)
}

fn not_found(code: &'static str, message: &str) -> Failure {
    Failure::new(StatusCode::NOT_FOUND, code, message)
}

async fn reviews(Admin(gateway): Admin, uri: Uri) -> Result<Response, Failure> {
    #[derive(Deserialize)]
    struct Query {
        #[serde(default)]
        all: bool,
    }
    let Query { all } = query(&uri)?;
    Ok(json_of(&json!({"data": gateway.log.store.with(|store| store.reviews(all))?})))
}

async fn decide(
    Admin(gateway): Admin,
    Path((id, decision)): Path<(String, String)>,
) -> Result<Response, Failure> {
    let decided = match decision.as_str() {
        "approve" | "deny" => gateway.log.store.with(|store| store.decide(&id, decision == "approve"))?,
        _ => None,
    };
    Ok(json_of(
        &decided
            .ok_or_else(|| not_found("unknown_review", "there is no such open review to approve or deny"))?,
    ))
}

async fn policies(Admin(gateway): Admin) -> Response {
    let setup = gateway.setup.load();
    let policies = setup.policies.iter().map(|(name, rules)| json!({"name": name, "mode": rules.guard.firewall.settings().mode, "default": *name == gateway.sources.policy}));
    json_of(&json!({"data": policies.collect::<Value>()}))
}

async fn overview(Admin(gateway): Admin, uri: Uri) -> Result<Response, Failure> {
    #[derive(Default, Deserialize)]
    #[serde(rename_all = "lowercase")]
    enum Range {
        Hour,
        #[default]
        Day,
        Week,
        Month,
    }
    #[derive(Deserialize)]
    struct Query {
        #[serde(default)]
        range: Range,
    }
    let (minutes, steps) = match query::<Query>(&uri)?.range {
        Range::Hour => (1, 60),
        Range::Day => (60, 24),
        Range::Week => (3 * 60, 56),
        Range::Month => (24 * 60, 30),
    };
    Ok(json_of(&gateway.reader.with(|store| store.overview(minutes, steps))?))
}

async fn records(Admin(gateway): Admin, uri: Uri) -> Result<Response, Failure> {
    let search: Search = query(&uri)?;
    let page = gateway.reader.with(|store| store.search(&search))?;
    Ok(json_of(&json!({"data": page.records.iter().map(summary).collect::<Value>(), "next": page.next})))
}

fn summary(record: &Record) -> Value {
    let Record { request_id, time, client, model, mode, final_action, outcome, latency_ms, .. } = record;
    let [prompt, reason] = [&record.subject(), record.reason.as_str()]
        .map(|text| text[..text.floor_char_boundary(EXCERPT)].to_owned());
    json!({
        "request_id": request_id, "time": time, "client": client, "model": model, "mode": mode, "prompt": prompt,
        "final_action": final_action, "reason": reason, "outcome": outcome, "latency_ms": latency_ms,
    })
}

async fn record(Admin(gateway): Admin, Path(id): Path<String>) -> Result<Response, Failure> {
    let record = gateway.reader.with(|store| store.get(&id))?;
    Ok(json_of(&record.ok_or_else(|| not_found("unknown_record", "the log holds no request with this id"))?))
}

async fn traces(Admin(gateway): Admin, uri: Uri) -> Result<Response, Failure> {
    #[derive(Deserialize)]
    struct Query {
        verdict: Option<String>,
        before: Option<String>,
    }
    let Query { verdict, before } = query(&uri)?;
    Ok(json_of(
        &json!({"data": gateway.reader.with(|store| store.traces(verdict.as_deref(), before.as_deref()))?}),
    ))
}

async fn trace(Admin(gateway): Admin, Path(id): Path<String>) -> Result<Response, Failure> {
    let report = gateway.reader.with(|store| store.trace(&id))?;
    Ok(json_response(
        report.ok_or_else(|| not_found("unknown_trace", "the log holds no trace with this id"))?.into(),
    ))
}

async fn scan(Admin(gateway): Admin, request: Request) -> Result<Response, Failure> {
    #[derive(Deserialize)]
    struct Query {
        policy: Option<String>,
    }
    let (head, body) = request.into_parts();
    let name = query::<Query>(&head.uri)?.policy.unwrap_or_else(|| gateway.sources.policy.clone());
    let rules = gateway
        .setup
        .load()
        .policies
        .get(&name)
        .cloned()
        .ok_or_else(|| not_found("unknown_policy", "the gateway has no such policy"))?;
    super::scan(&rules.guard, &read_body(&head, body, gateway.options.max_body, |_| Ok(())).await?)
}
