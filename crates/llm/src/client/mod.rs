//! Asking a language model, from synchronous code or from async.

mod dialogue;
mod settings;
mod transport;
mod wire;

use std::{
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicU8, Ordering},
        mpsc,
    },
    time::Duration,
};

use gatewright_core::{Message, Part, Role, Tokens};
use reqwest::StatusCode;
use serde_json::Value;
use tokio::{runtime::Runtime, time::Instant};

use self::settings::Endpoint;
pub use self::{
    dialogue::{Dialogue, Offer, read_reply},
    settings::{Key, Provider, Settings, api_base, is_loopback, read_key},
    transport::{Failure, Transport, cause},
    wire::{object, short_text},
};

/// Calls run here, so that whoever waits for one needs no runtime and cannot starve it.
fn runtime() -> &'static Runtime {
    static RUNTIME: Mutex<Option<(u32, &Runtime)>> = Mutex::new(None);
    let mut known = RUNTIME.lock().unwrap_or_else(PoisonError::into_inner);
    // A forked process has none of its parent's threads.
    known.take_if(|(process, _)| *process != std::process::id());
    let start = || {
        let runtime = tokio::runtime::Builder::new_multi_thread()
            .worker_threads(2)
            .thread_name("llm")
            .enable_all()
            .build();
        (std::process::id(), &*Box::leak(runtime.expect("two threads can be started").into()))
    };
    known.get_or_insert_with(start).1
}

/// Waits for `work` on a thread that belongs to no async runtime.
pub fn block_on<T>(work: impl Future<Output = T>) -> T {
    runtime().block_on(work)
}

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
    transport: Transport,
    context_tokens: usize,
    /// A bit for each of [`wire::OPTIONS`] that the server has refused.
    refused: AtomicU8,
}

impl Client {
    /// Checks the settings and reads the key. Nothing is sent yet.
    pub fn new(settings: &Settings) -> Result<Client, LlmError> {
        let endpoint = settings.endpoint()?;
        let usual_window = if endpoint.url.scheme() == "https" { 32_000 } else { 4096 };
        let (limit, retries) = (settings.max_concurrent.unwrap_or(32), settings.max_retries.unwrap_or(2));
        Ok(Client(Arc::new(Shared {
            transport: Transport::new(
                "the model",
                endpoint.url.clone(),
                endpoint.headers.clone(),
                limit,
                retries,
            )?,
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
        runtime().spawn(async move {
            let answers =
                futures_util::future::try_join_all(prompts.iter().map(|prompt| client.ask(prompt, timeout)))
                    .await;
            sender.send((answers, started.elapsed()))
        });
        move || receiver.recv().unwrap_or_else(|_| (Err("the call was lost".into()), started.elapsed()))
    }

    /// Asks once, and again after failures that may pass. `timeout` covers all attempts and the wait for a turn.
    pub async fn ask(&self, prompt: &Prompt, timeout: Duration) -> Result<Answer, LlmError> {
        let endpoint = &self.0.endpoint;
        let body = self.call(|refused| wire::request(endpoint, prompt, refused), timeout).await;
        wire::answer(endpoint.provider, &body.map_err(|failure| self.explain(failure))?)
    }

    /// The next message of `dialogue`, as an application would get it: a refusal or a cut answer is no error.
    pub async fn converse(&self, dialogue: &Dialogue, timeout: Duration) -> Result<Message, LlmError> {
        let endpoint = &self.0.endpoint;
        // Azure's filter turns a prompt down with a status.
        let is_filtered = |(_, body): &(_, Vec<u8>)| {
            crate::parse_json(body).is_ok_and(|body| body["error"]["code"] == "content_filter")
        };
        match self.call(|refused| dialogue.request(endpoint, refused), timeout).await {
            Ok(body) => dialogue::reply(endpoint.provider, &body),
            Err(failure) if failure.answer.as_ref().is_some_and(is_filtered) => {
                Ok(Message { role: Role::Assistant, parts: vec![Part::Refusal(dialogue::FILTERED.into())] })
            }
            Err(failure) => Err(self.explain(failure)),
        }
    }

    /// Sends `request`, and again without each option that the server complains of.
    async fn call(&self, request: impl Fn(u8) -> Value, timeout: Duration) -> Result<Vec<u8>, Failure> {
        let (Shared { transport, refused, .. }, started) = (&*self.0, Instant::now());
        loop {
            let known = refused.load(Ordering::Relaxed);
            let result = transport.post(&request(known), started, timeout).await;
            let Err(Failure {
                answer: Some((StatusCode::BAD_REQUEST | StatusCode::UNPROCESSABLE_ENTITY, body)),
                ..
            }) = &result
            else {
                return result;
            };
            let complaint = String::from_utf8_lossy(body);
            let is_blamed = |bit: &usize| known >> bit & 1 == 0 && complaint.contains(wire::OPTIONS[*bit]);
            let Some(bit) = (0..wire::OPTIONS.len()).find(is_blamed) else { return result };
            refused.fetch_or(1 << bit, Ordering::Relaxed);
        }
    }

    fn explain(&self, Failure { message, answer, .. }: Failure) -> LlmError {
        LlmError(message + &answer.map_or(String::new(), |(status, body)| self.detail(status, &body)))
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
