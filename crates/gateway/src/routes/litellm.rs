//! LiteLLM's guardrail API.

use std::sync::Arc;

use axum::response::Response;
use gatewright_core::gate::Request;
use gatewright_llm::litellm::{Call, Outgoing, blocked};
use quick_cache::{Weighter, sync::Cache};

use crate::{
    access::Admitted,
    compute::compute,
    error::{Failure, json_of},
    exchange::Exchange,
};

const MAX_REMEMBERED_BYTES: u64 = 64 << 20;

/// LiteLLM shows a reply without its request, which is needed to restore masks and to know a leak. By client and call.
pub(crate) type RecentRequests = Cache<blake3::Hash, (Arc<Request>, usize), BySize>;

#[derive(Clone)]
pub(crate) struct BySize;

impl Weighter<blake3::Hash, (Arc<Request>, usize)> for BySize {
    fn weight(&self, _: &blake3::Hash, (_, size): &(Arc<Request>, usize)) -> u64 {
        *size as u64 + 1024
    }
}

pub(crate) fn recent_requests() -> RecentRequests {
    Cache::with_weighter(32, MAX_REMEMBERED_BYTES, BySize)
}

enum Shown {
    Request(Outgoing),
    Reply(Call),
}

pub(super) async fn check(Admitted { pass, head, body }: Admitted) -> Result<Response, Failure> {
    let (gateway, client, size) = (pass.gateway.clone(), pass.identity.join(&b'\n'), body.len());
    let (shown, mut exchange) = Exchange::open(pass, &head, size, || {
        let mut call = Call::parse(&body).map_err(Failure::bad_request)?;
        let key = call
            .litellm_call_id
            .as_ref()
            .map(|id| blake3::keyed_hash(blake3::hash(&client).as_bytes(), id.as_bytes()));
        let model = call.model.take().unwrap_or_default();
        if call.is_reply() {
            let request = key
                .and_then(|key| gateway.litellm_requests.get(&key))
                .map(|(request, _)| Request::clone(&request));
            let unknown = || Request { not_scanned: vec!["request".into()], ..Request::default() };
            return Ok((Shown::Reply(call), model, request.unwrap_or_else(unknown)));
        }
        let (outgoing, request) = call.into_request().map_err(Failure::bad_request)?;
        key.into_iter().for_each(|key| gateway.litellm_requests.insert(key, (request.clone().into(), size)));
        Ok((Shown::Request(outgoing), model, request))
    })?;
    let answer = match shown {
        Shown::Request(outgoing) => Ok(compute(size, || outgoing.answer(exchange.parts().0))),
        Shown::Reply(call) => {
            exchange.judge(size, |gate, record| call.guard_reply(gate, &mut record.post_gen.not_scanned))
        }
    };
    let answer = answer.unwrap_or_else(|error| {
        exchange.fail(&error.0);
        blocked(&format!("Blocked by Gatewright: {error}."))
    });
    exchange.answer(json_of(&answer)).await
}
