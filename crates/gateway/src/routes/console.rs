//! The console's files. They hold no data: the page asks for that with the admin token.

use std::sync::Arc;

use axum::{
    Router,
    http::header::{
        CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, REFERRER_POLICY, X_CONTENT_TYPE_OPTIONS,
    },
    response::Redirect,
    routing::get,
};

use crate::Gateway;

/// No text can become markup or script, even by a mistake in the page, and nothing is fetched from elsewhere.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
    base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'";

macro_rules! files {
    ($($name:literal),+) => {
        [$((concat!("/ui/", $name), include_str!(concat!("../../console/", $name)))),+]
    };
}

const PAGE: (&str, &str) = ("/ui", include_str!("../../console/index.html"));
const FILES: [(&str, &str); 12] = files!(
    "api.js",
    "charts.js",
    "dom.js",
    "findings.js",
    "icon.svg",
    "main.js",
    "overview.js",
    "playground.js",
    "request.js",
    "requests.js",
    "reviews.js",
    "traces.js"
);

pub(super) fn routes() -> Router<Arc<Gateway>> {
    let router = Router::new().route("/ui/", get(async || Redirect::temporary("../ui")));
    FILES.into_iter().chain([PAGE, ("/ui/style.css", gatewright_page::STYLE)]).fold(
        router,
        |router, (path, body)| {
            let media_type = match path.rsplit('.').next() {
                Some("js") => "text/javascript; charset=utf-8",
                Some("css") => "text/css; charset=utf-8",
                Some("svg") => "image/svg+xml",
                _ => "text/html; charset=utf-8",
            };
            let headers = move || {
                [
                    (CONTENT_TYPE, media_type),
                    (CONTENT_SECURITY_POLICY, POLICY),
                    (X_CONTENT_TYPE_OPTIONS, "nosniff"),
                    (REFERRER_POLICY, "no-referrer"),
                    (CACHE_CONTROL, "no-cache"),
                ]
            };
            router.route(path, get(async move || (headers(), body)))
        },
    )
}
