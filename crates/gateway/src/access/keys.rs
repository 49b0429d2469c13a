//! Telling clients by their keys.

use std::sync::Arc;

use axum::http::{HeaderMap, HeaderValue, StatusCode};

use crate::{
    error::Failure,
    setup::{Client, Setup},
};

/// For a client whose other credentials are for the provider.
const OWN: &str = "x-gatewright-key";
/// The headers in which SDKs send a key.
const CREDENTIALS: [&str; 3] = ["authorization", "api-key", "x-api-key"];
/// These choose what a key is billed to, which is for the key's owner to say.
const ACCOUNTS: [&str; 2] = ["openai-organization", "openai-project"];

/// The client that sent `headers`, and what tells it from others. Leaves in them the credentials for the upstream.
pub(super) fn identify(
    setup: &Setup,
    headers: &mut HeaderMap,
) -> Result<(Arc<Client>, Vec<Vec<u8>>), Failure> {
    let client_of = |value: &HeaderValue| {
        let key = value.as_bytes().rsplit(|byte| *byte == b' ').next()?;
        setup.clients.get(&blake3::hash(key)).cloned()
    };
    let presented = CREDENTIALS.into_iter().filter(|_| !setup.clients.is_empty());
    let presented: Vec<_> = presented
        .filter_map(|name| Some((name, headers.get_all(name).iter().find_map(client_of)?)))
        .collect();
    presented.iter().for_each(|(name, _)| drop(headers.remove(*name)));
    let client = match headers.remove(OWN) {
        Some(key) => client_of(&key),
        None => presented.first().map(|(_, client)| client).or(setup.anyone.as_ref()).cloned(),
    };
    let client = client.ok_or_else(|| {
        Failure::new(
            StatusCode::UNAUTHORIZED,
            "invalid_api_key",
            "this needs one of Gatewright's client keys",
        )
    })?;

    if let Some(key) = &client.provider_key {
        CREDENTIALS.iter().chain(&ACCOUNTS).for_each(|name| drop(headers.remove(*name)));
        // The client's SDK knows which header its provider reads.
        let usual = if headers.contains_key("anthropic-version") { "x-api-key" } else { "authorization" };
        let name = presented.first().map_or(usual, |(name, _)| *name);
        let scheme = if name == "authorization" { "Bearer " } else { "" };
        let mut value = HeaderValue::try_from(format!("{scheme}{key}")).expect("a key is plain ASCII");
        value.set_sensitive(true);
        headers.insert(name, value);
    }
    let identity = match client.name.is_empty() {
        true => CREDENTIALS
            .map(|name| headers.get(name).map_or(Vec::new(), |value| value.as_bytes().into()))
            .into(),
        false => vec![client.name.clone().into()],
    };
    Ok((client, identity))
}
