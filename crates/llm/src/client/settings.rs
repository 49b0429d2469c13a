//! Which model to ask, and how.

use reqwest::{
    Url,
    header::{AUTHORIZATION, HeaderMap, HeaderValue},
};
use schemars::JsonSchema;
use serde::Deserialize;

use super::LlmError;

/// A language model behind an API.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Settings {
    /// The API's root, such as `http://localhost:11434/v1`.
    pub base_url: Option<String>,
    /// The model's name; on Azure, the deployment's.
    pub model: Option<String>,
    /// The kind of API. Unless given: what the host of `base_url` says, or else `openai`.
    pub provider: Option<Provider>,
    /// The environment variable that holds the key. On a provider's own host, its usual one unless given.
    pub api_key_env: Option<String>,
    /// For Azure: the `api-version` of its deployment routes. Without it, the `/openai/v1` route is used.
    pub api_version: Option<String>,
    /// How many calls may be under way at once; 32 unless given.
    pub max_concurrent: Option<usize>,
    /// How often a call is repeated after a failure that may pass; 2 unless given.
    pub max_retries: Option<u32>,
    /// The model's window. Unless given: 32,000 over HTTPS, and else 4,096, as local servers start with.
    pub context_tokens: Option<usize>,
    /// The key itself, in place of `api_key_env`.
    #[serde(skip)]
    pub api_key: Option<Key>,
    /// The temperature; 0 for a question unless given.
    #[serde(skip)]
    pub temperature: Option<f64>,
    /// The longest reply in a dialogue, in tokens.
    #[serde(skip)]
    pub max_tokens: Option<usize>,
}

/// A key, which `Debug` does not show.
#[derive(Clone)]
pub struct Key(pub String);

impl std::fmt::Debug for Key {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("Key")
    }
}

/// The kind of an API.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Provider {
    /// Chat Completions, by OpenAI or anyone else.
    OpenAi,
    /// Chat Completions on Azure.
    Azure,
    /// Anthropic's Messages.
    Anthropic,
}

/// Where calls go.
pub(super) struct Endpoint {
    pub provider: Provider,
    pub url: Url,
    pub model: String,
    pub headers: HeaderMap,
    pub key: Option<String>,
    pub temperature: Option<f64>,
    pub max_tokens: Option<usize>,
}

/// `root` as an API's base, to which `/v1` is added unless its path names a version already.
pub fn api_base(root: &str) -> Option<Url> {
    let mut base = Url::parse(root).ok().filter(|url| matches!(url.scheme(), "http" | "https"))?;
    let path = base.path().trim_end_matches('/').trim_end_matches("/chat/completions");
    let is_version = |step: &str| {
        step.strip_prefix('v').is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
    };
    let path = if path.split('/').any(is_version) { path.to_owned() } else { format!("{path}/v1") };
    base.set_path(&path);
    Some(base)
}

/// Whether `url` is on this machine, and so must not go through a proxy.
pub fn is_loopback(url: &Url) -> bool {
    let host = url.host_str().unwrap_or_default().trim_matches(['[', ']']);
    host == "localhost" || host.parse::<std::net::IpAddr>().is_ok_and(|address| address.is_loopback())
}

impl Settings {
    pub(super) fn endpoint(&self) -> Result<Endpoint, LlmError> {
        let model = self.model.clone().ok_or("it needs an `llm` with a `base_url` and a `model`")?;
        let root = self.base_url.as_deref().or(match self.provider {
            Some(Provider::OpenAi) => Some("https://api.openai.com"),
            Some(Provider::Anthropic) => Some("https://api.anthropic.com"),
            _ => None,
        });
        let mut url =
            root.and_then(api_base).ok_or("`llm` needs a `base_url` that starts with http:// or https://")?;
        let (usual_provider, usual_key) = match url.host_str().unwrap_or_default() {
            "api.openai.com" => (Provider::OpenAi, Some("OPENAI_API_KEY")),
            "api.anthropic.com" => (Provider::Anthropic, Some("ANTHROPIC_API_KEY")),
            host if host.ends_with(".openai.azure.com") => (Provider::Azure, Some("AZURE_OPENAI_API_KEY")),
            _ => (Provider::OpenAi, None),
        };
        let provider = self.provider.unwrap_or(usual_provider);
        let base = url.path().to_owned();
        let site = base.split("/openai").next().unwrap_or_default().trim_end_matches("/v1");
        url.set_path(&match (provider, &self.api_version) {
            (Provider::OpenAi, _) => format!("{base}/chat/completions"),
            (Provider::Anthropic, _) => format!("{}/messages", base.trim_end_matches("/messages")),
            (Provider::Azure, None) => format!("{site}/openai/v1/chat/completions"),
            (Provider::Azure, Some(_)) => format!("{site}/openai/deployments/{model}/chat/completions"),
        });
        if let Some(version) = &self.api_version {
            url.query_pairs_mut().append_pair("api-version", version);
        }

        let key = match &self.api_key {
            Some(Key(key)) => Some(key.clone()),
            None => self.api_key_env.as_deref().or(usual_key).map(read_key).transpose()?,
        };
        let mut headers = HeaderMap::new();
        if provider == Provider::Anthropic {
            headers.insert("anthropic-version", HeaderValue::from_static("2023-06-01"));
        }
        if let Some(key) = &key {
            let (name, value) = match provider {
                Provider::OpenAi => (AUTHORIZATION.as_str(), format!("Bearer {key}")),
                Provider::Azure => ("api-key", key.clone()),
                Provider::Anthropic => ("x-api-key", key.clone()),
            };
            let mut value =
                HeaderValue::try_from(value).map_err(|_| "the key holds characters that no header can")?;
            value.set_sensitive(true);
            headers.insert(name, value);
        }
        Ok(Endpoint {
            provider,
            url,
            model,
            headers,
            key,
            temperature: self.temperature,
            max_tokens: self.max_tokens,
        })
    }
}

/// The key in the environment variable with this name.
pub fn read_key(variable: &str) -> Result<String, LlmError> {
    // The key itself is easily written there by mistake, and must not be repeated.
    if !variable.chars().all(|c| c.is_ascii_uppercase() || c.is_ascii_digit() || c == '_')
        && std::env::var_os(variable).is_none()
    {
        return Err("`api_key_env` takes the name of an environment variable that is set, not the key".into());
    }
    let key = std::env::var(variable).ok().map(|key| key.trim().to_owned()).filter(|key| !key.is_empty());
    key.ok_or_else(|| LlmError(format!("the environment variable {variable} is not set")))
}
