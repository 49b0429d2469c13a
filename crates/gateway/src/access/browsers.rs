//! Keeping web pages out. Any page can send a request to loopback, and one whose name it has bound to
//! that address can read the answer too.

use std::net::IpAddr;

use axum::http::{
    HeaderMap, StatusCode,
    header::{HOST, ORIGIN},
    uri::Authority,
};

use crate::{Gateway, error::Failure};

/// Names that no page's owner can bind.
const LOCAL_NAMES: [&str; 3] = ["localhost", "host.docker.internal", "host.containers.internal"];

/// On loopback, refuses a request for a name that may be a stranger's.
pub(crate) fn check_host(gateway: &Gateway, headers: &HeaderMap) -> Result<(), Failure> {
    let Some(host) = headers.get(HOST).filter(|_| gateway.is_on_loopback) else { return Ok(()) };
    let is_known = |authority: Authority| {
        let (name, allowed) = (authority.host(), gateway.options.allowed_hosts.iter().map(String::as_str));
        name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
            || allowed.chain(LOCAL_NAMES).any(|known| known.eq_ignore_ascii_case(name))
    };
    match Authority::try_from(host.as_bytes()).is_ok_and(is_known) {
        true => Ok(()),
        false => Err(Failure::new(
            StatusCode::FORBIDDEN,
            "unknown_host",
            "a gateway on loopback answers to no other name, unless --allow-host gives it",
        )),
    }
}

/// Refuses what a page has sent. Browsers name its origin with every POST, and mark what an image or a link fetches.
pub(crate) fn check_origin(gateway: &Gateway, headers: &HeaderMap) -> Result<(), Failure> {
    let is_allowed = match headers.get(ORIGIN) {
        Some(origin) => gateway.options.allowed_origins.iter().any(|allowed| origin == allowed),
        None => headers.get("sec-fetch-site").is_none_or(|site| site == "none" || site == "same-origin"),
    };
    match is_allowed {
        true => Ok(()),
        false => Err(Failure::new(
            StatusCode::FORBIDDEN,
            "web_page",
            "a web page may not use this gateway, unless --allow-origin names it",
        )),
    }
}
