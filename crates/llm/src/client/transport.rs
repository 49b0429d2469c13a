//! Sending JSON to one URL: a limit on calls, a deadline, and retries.

use std::{
    collections::HashMap,
    error::Error,
    sync::{Arc, LazyLock, Mutex, PoisonError, Weak},
    time::{Duration, SystemTime},
};

use reqwest::{Response, StatusCode, Url, header::HeaderMap, redirect};
use serde_json::Value;
use tokio::{sync::Semaphore, time::Instant};

use super::{LlmError, is_loopback};

const MAX_ANSWER_BYTES: usize = 1 << 20;
const FIRST_PAUSE: Duration = Duration::from_millis(250);

/// One URL and its connections.
pub struct Transport {
    /// What errors call the other side, such as "the model".
    peer: &'static str,
    url: Url,
    http: reqwest::Client,
    permits: Arc<Semaphore>,
    max_retries: u32,
}

/// Why a call failed.
pub struct Failure {
    /// The cause, which never holds a key or the server's own words.
    pub message: String,
    /// The status and body, if the server answered.
    pub answer: Option<(StatusCode, Vec<u8>)>,
    /// The pause that the server asked for.
    retry_after: Option<Duration>,
    /// Whether another attempt may succeed.
    may_pass: bool,
}

impl From<String> for Failure {
    fn from(message: String) -> Self {
        Failure { message, answer: None, retry_after: None, may_pass: true }
    }
}

impl Transport {
    /// Nothing is sent yet. All transports with the same `url` and `max_concurrent` share that limit.
    pub fn new(
        peer: &'static str,
        url: Url,
        headers: HeaderMap,
        max_concurrent: usize,
        max_retries: u32,
    ) -> Result<Transport, LlmError> {
        // A redirect would take the key and the text somewhere that nobody named.
        let builder = reqwest::Client::builder().redirect(redirect::Policy::none()).default_headers(headers);
        let builder = if is_loopback(&url) { builder.no_proxy() } else { builder };
        // Loading the system's certificates takes longer than many a whole run.
        let builder =
            if url.scheme() == "http" && is_loopback(&url) { builder.tls_certs_only([]) } else { builder };
        let http = builder.build().map_err(|error| LlmError(cause(&error)))?;
        Ok(Transport { peer, http, permits: permits(url.as_str(), max_concurrent)?, max_retries, url })
    }

    /// Posts `body`, and again after failures that may pass, until `timeout` after `started`.
    pub async fn post(&self, body: &Value, started: Instant, timeout: Duration) -> Result<Vec<u8>, Failure> {
        let deadline = started + timeout;
        let silence = |_| format!("{} gave no answer within {} ms", self.peer, timeout.as_millis());
        let mut retries = 0;
        loop {
            let failure =
                match tokio::time::timeout_at(deadline, self.attempt(body)).await.map_err(silence)? {
                    Ok(body) => return Ok(body),
                    Err(failure) => failure,
                };
            let pause = failure
                .retry_after
                .unwrap_or_else(|| (FIRST_PAUSE * (1 << retries.min(5))).mul_f32(0.5 + fastrand::f32()));
            if !failure.may_pass
                || retries == self.max_retries
                || pause >= deadline.saturating_duration_since(Instant::now())
            {
                return Err(failure);
            }
            tokio::time::sleep(pause).await;
            retries += 1;
        }
    }

    async fn attempt(&self, body: &Value) -> Result<Vec<u8>, Failure> {
        let (peer, _permit) = (self.peer, self.permits.acquire().await);
        let lost = |error: reqwest::Error| {
            format!(
                "cannot reach {peer} at {}: {}",
                self.url.origin().ascii_serialization(),
                cause(&error.without_url())
            )
        };
        let mut response = self.http.post(self.url.clone()).json(body).send().await.map_err(lost)?;
        let body = read(&mut response).await.map_err(lost)?;
        let message = match response.status() {
            _ if body.len() > MAX_ANSWER_BYTES => {
                format!("{peer}'s answer is larger than the limit of 1 MiB")
            }
            status if status.is_success() => return Ok(body),
            status => format!("{peer}'s server answered {status}"),
        };
        Err(Failure {
            message,
            answer: Some((response.status(), body)),
            retry_after: retry_after(response.headers()),
            may_pass: match response.headers().get("x-should-retry") {
                Some(advice) => advice == "true",
                None => matches!(response.status().as_u16(), 408 | 409 | 429 | 500..),
            },
        })
    }
}

/// The turns for calls to `url`, which all clients with the same limit share.
fn permits(url: &str, limit: usize) -> Result<Arc<Semaphore>, LlmError> {
    type Shared = HashMap<(String, usize), Weak<Semaphore>>;
    static SHARED: LazyLock<Mutex<Shared>> = LazyLock::new(Mutex::default);
    if !(1..=10_000).contains(&limit) {
        return Err("`max_concurrent` must be from 1 to 10,000".into());
    }
    let mut shared = SHARED.lock().unwrap_or_else(PoisonError::into_inner);
    let known = shared.entry((url.into(), limit)).or_default();
    let permits = known.upgrade().unwrap_or_else(|| Arc::new(Semaphore::new(limit)));
    *known = Arc::downgrade(&permits);
    Ok(permits)
}

/// The body, up to a little past the limit.
async fn read(response: &mut Response) -> reqwest::Result<Vec<u8>> {
    let mut body = Vec::new();
    while body.len() <= MAX_ANSWER_BYTES
        && let Some(chunk) = response.chunk().await?
    {
        body.extend_from_slice(&chunk);
    }
    Ok(body)
}

fn retry_after(headers: &HeaderMap) -> Option<Duration> {
    let header = |name| headers.get(name)?.to_str().ok();
    let seconds =
        |name, scale: f64| Duration::try_from_secs_f64(header(name)?.parse::<f64>().ok()? * scale).ok();
    let date = || {
        Some(
            httpdate::parse_http_date(header("retry-after")?)
                .ok()?
                .duration_since(SystemTime::now())
                .unwrap_or_default(),
        )
    };
    seconds("retry-after-ms", 1e-3).or_else(|| seconds("retry-after", 1.0)).or_else(date)
}

/// The innermost cause of `error`, which is the one that says what to mend.
pub fn cause(error: &(dyn Error + 'static)) -> String {
    std::iter::successors(Some(error), |error| (*error).source()).last().unwrap_or(error).to_string()
}
