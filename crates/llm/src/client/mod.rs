//! Asking a language model, from synchronous code or from async.

mod settings;
mod wire;

use std::{
    collections::HashMap,
    error::Error,
    sync::{
        Arc, LazyLock, Mutex, PoisonError, Weak,
        atomic::{AtomicU8, Ordering},
        mpsc,
    },
    time::{Duration, SystemTime},
};

use gatewright_core::Tokens;
use reqwest::{Response, StatusCode, header::HeaderMap, redirect};
use serde_json::Value;
use tokio::{runtime::Runtime, sync::Semaphore, time::Instant};

use self::settings::Endpoint;
pub use self::settings::{Provider, Settings, api_base, is_loopback};

const MAX_ANSWER_BYTES: usize = 1 << 20;
const FIRST_PAUSE: Duration = Duration::from_millis(250);

/// Calls run here, so that whoever waits for one needs no runtime and cannot starve it.
static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| {
    let mut builder = tokio::runtime::Builder::new_multi_thread();
    builder.worker_threads(2).thread_name("llm").enable_all().build().expect("two threads can be started")
});

/// Why there is no answer. It never holds a key.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct LlmError(pub String);

impl From<&str> for LlmError {
    fn from(message: &str) -> Self {
        LlmError(message.into())
    }
}

/// What to ask.
#[derive(Clone, Debug, Default)]
pub struct Prompt {
    /// The part that is the same in every call, which providers can cache.
    pub system: String,
    /// Each with its role, `user` or `assistant`.
    pub messages: Vec<(&'static str, String)>,
    /// The JSON Schema of the answer.
    pub schema: Option<Value>,
    /// How long the answer may be, beside the model's reasoning.
    pub max_tokens: usize,
}

/// What the model said.
#[derive(Debug)]
pub struct Answer {
    /// Its text, without reasoning.
    pub text: String,
    /// What the call cost.
    pub tokens: Tokens,
}

impl Answer {
    /// The JSON that is all of the answer, bare or in one fence. JSON amid prose may be a quotation, and is refused.
    pub fn json(&self) -> Result<Value, LlmError> {
        let fenced = self.text.strip_prefix("```").and_then(|rest| rest.strip_suffix("```"));
        let text = fenced.map_or(&*self.text, |inside| inside.trim_start_matches("json"));
        serde_json::from_str(text).map_err(|_| "the model's answer is not JSON".into())
    }
}

/// One model. Clones share its connections and its limit on calls.
#[derive(Clone)]
pub struct Client(Arc<Shared>);

struct Shared {
    endpoint: Endpoint,
    http: reqwest::Client,
    permits: Arc<Semaphore>,
    max_retries: u32,
    context_tokens: usize,
    /// A bit for each of [`wire::OPTIONS`] that the server has refused.
    refused: AtomicU8,
}

/// Why one attempt failed, and how long to wait before another, if that may help.
struct Failure {
    message: String,
    retry: Retry,
}

enum Retry {
    Never,
    After(Option<Duration>),
    WithoutAnOption,
}

impl Client {
    /// Checks the settings and reads the key. Nothing is sent yet.
    pub fn new(settings: &Settings) -> Result<Client, LlmError> {
        let endpoint = settings.endpoint()?;
        // A redirect would take the key and the text somewhere that nobody named.
        let builder = reqwest::Client::builder()
            .redirect(redirect::Policy::none())
            .default_headers(endpoint.headers.clone());
        let builder = if is_loopback(&endpoint.url) { builder.no_proxy() } else { builder };
        let usual_window = if endpoint.url.scheme() == "https" { 32_000 } else { 4096 };
        Ok(Client(Arc::new(Shared {
            http: builder.build().map_err(|error| LlmError(cause(&error)))?,
            permits: permits(endpoint.url.as_str(), settings.max_concurrent.unwrap_or(32))?,
            max_retries: settings.max_retries.unwrap_or(2),
            context_tokens: settings.context_tokens.unwrap_or(usual_window),
            refused: AtomicU8::new(0),
            endpoint,
        })))
    }

    /// How many tokens a prompt and its answer may have together.
    pub fn context_tokens(&self) -> usize {
        self.0.context_tokens
    }

    /// Starts a call for each of `prompts`. What it returns waits for the answers, and says how long they took.
    pub fn start(
        &self,
        prompts: Vec<Prompt>,
        timeout: Duration,
    ) -> impl FnOnce() -> (Result<Vec<Answer>, LlmError>, Duration) + use<> {
        let (client, started) = (self.clone(), Instant::now());
        let (sender, receiver) = mpsc::sync_channel(1);
        RUNTIME.spawn(async move {
            let answers =
                futures_util::future::try_join_all(prompts.iter().map(|prompt| client.ask(prompt, timeout)))
                    .await;
            sender.send((answers, started.elapsed()))
        });
        move || receiver.recv().unwrap_or_else(|_| (Err("the call was lost".into()), started.elapsed()))
    }

    /// Asks once, and again after failures that may pass. `timeout` covers all attempts and the wait for a turn.
    pub async fn ask(&self, prompt: &Prompt, timeout: Duration) -> Result<Answer, LlmError> {
        let deadline = Instant::now() + timeout;
        let mut retries = 0;
        loop {
            let attempt = tokio::time::timeout_at(deadline, self.attempt(prompt)).await;
            let failure = match attempt.map_err(|_| {
                LlmError(format!("the model gave no answer within {} ms", timeout.as_millis()))
            })? {
                Ok(answer) => return Ok(answer),
                Err(failure) => failure,
            };
            let pause = match failure.retry {
                Retry::WithoutAnOption => continue,
                Retry::After(asked) if retries < self.0.max_retries => asked
                    .unwrap_or_else(|| (FIRST_PAUSE * (1 << retries.min(5))).mul_f32(0.5 + fastrand::f32())),
                _ => timeout,
            };
            if pause >= deadline.saturating_duration_since(Instant::now()) {
                return Err(LlmError(failure.message));
            }
            tokio::time::sleep(pause).await;
            retries += 1;
        }
    }

    async fn attempt(&self, prompt: &Prompt) -> Result<Answer, Failure> {
        let Shared { endpoint, http, permits, refused, .. } = &*self.0;
        let _permit = permits.acquire().await;
        let known = refused.load(Ordering::Relaxed);
        let lost = |error: reqwest::Error| Failure {
            message: format!(
                "cannot reach the model at {}: {}",
                endpoint.url.origin().ascii_serialization(),
                cause(&error.without_url())
            ),
            retry: Retry::After(None),
        };
        let request = wire::request(endpoint, prompt, known);
        let mut response = http.post(endpoint.url.clone()).json(&request).send().await.map_err(lost)?;
        let body = read(&mut response).await.map_err(lost)?;
        let status = response.status();
        if status.is_success() {
            return wire::answer(endpoint.provider, &body)
                .map_err(|LlmError(message)| Failure { message, retry: Retry::Never });
        }
        let complaint = String::from_utf8_lossy(&body);
        let is_blamed = |bit: &usize| known >> bit & 1 == 0 && complaint.contains(wire::OPTIONS[*bit]);
        let retry = match (status.as_u16(), (0..wire::OPTIONS.len()).find(is_blamed)) {
            (400 | 422, Some(bit)) => {
                refused.fetch_or(1 << bit, Ordering::Relaxed);
                Retry::WithoutAnOption
            }
            (408 | 409 | 429 | 500.., _) => Retry::After(retry_after(response.headers())),
            _ => Retry::Never,
        };
        Err(Failure {
            message: format!("the model's server answered {status}{}", self.detail(status, &body)),
            retry,
        })
    }

    /// The server's own words, which say what to mend. Those about a key may quote it.
    fn detail(&self, status: StatusCode, body: &[u8]) -> String {
        let body = crate::parse_json(body).unwrap_or_default();
        let words = body["error"]["message"].as_str().or(body["error"].as_str());
        let quotes_key = |words: &&str| {
            let key = self.0.endpoint.key.as_deref().unwrap_or_default();
            words.to_lowercase().contains("key")
                || key.as_bytes().windows(6).any(|run| memchr::memmem::find(words.as_bytes(), run).is_some())
        };
        let words = words.filter(|words| matches!(status.as_u16(), 400 | 404 | 422) && !quotes_key(words));
        words.map_or(String::new(), |words| format!(": {words:.200}"))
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

/// The body, of which what is past the limit is dropped.
async fn read(response: &mut Response) -> reqwest::Result<Vec<u8>> {
    let mut body = Vec::new();
    while body.len() < MAX_ANSWER_BYTES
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
