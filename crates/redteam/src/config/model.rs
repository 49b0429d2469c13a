//! A model spec, as each of DeepTeam's providers has it.

use std::path::PathBuf;

use gatewright_llm::client::{self, Client, Key, read_key};
use serde::Deserialize;
use serde_json::Value;

use super::Config;
use crate::{Result, model::Model, target::Python};

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
struct Spec {
    provider: Option<String>,
    #[serde(alias = "model_name")]
    model: Option<String>,
    temperature: Option<f64>,
    max_tokens: Option<usize>,
    context_tokens: Option<usize>,
    #[serde(alias = "endpoint", alias = "azure_endpoint")]
    base_url: Option<String>,
    api_key: Option<String>,
    api_key_env: Option<String>,
    deployment_name: Option<String>,
    openai_api_version: Option<String>,
    project: Option<String>,
    location: Option<String>,
    region_name: Option<String>,
    aws_access_key_id: Option<String>,
    aws_secret_access_key: Option<String>,
    file: Option<PathBuf>,
    class: Option<String>,
}

const PROVIDERS: [&str; 8] =
    ["openai", "azure", "anthropic", "gemini", "ollama", "local", "bedrock", "custom"];

impl Config {
    /// The model of the spec `value` at `path`. `temperature` holds unless the spec has one.
    pub(super) fn model(&self, path: &[&str], value: &Value, temperature: Option<f64>) -> Result<Model> {
        let at = |key| [path, &[key]].concat();
        if value["model"].is_object() && value.as_object().is_some_and(|keys| keys.len() == 1) {
            return self.model(&at("model"), &value["model"], temperature);
        }
        let spec: Spec = self.read_short(path, value, "model")?;
        let provider = gatewright_risks::find(
            "provider",
            spec.provider.as_deref().unwrap_or("openai"),
            PROVIDERS,
            |name| name,
        )
        .map_err(|error| self.error(&at("provider"), error))?;
        if provider == "custom" {
            let (file, class) = spec
                .file
                .zip(spec.class)
                .ok_or_else(|| self.error(path, "a custom model needs a `file` and a `class`"))?;
            let python = Python::start(&self.settings.python, &self.locate(&file), &class, self.timeout());
            return Ok(Model::Custom(python.map_err(|error| self.error(path, error))?));
        }
        let name = spec
            .deployment_name
            .clone()
            .or(spec.model.clone())
            .ok_or_else(|| self.error(path, "it needs a `model`"))?;
        let client = spec
            .settings(provider, &name, temperature)
            .and_then(|settings| Client::new(&settings).map_err(|error| error.0));
        Ok(Model::Api { name, client, timeout: self.timeout() })
    }
}

impl Spec {
    fn settings(
        self,
        provider: &str,
        name: &str,
        temperature: Option<f64>,
    ) -> Result<client::Settings, String> {
        let variable = |name: &str| read_key(name).ok();
        let (root, keys) = self.home(provider);
        let api_key = match (self.api_key, &self.api_key_env) {
            (Some(key), _) => Some(key),
            // A provider's usual key goes only to its own server, or to the one that its usual variable names.
            (None, None) if self.base_url.is_none() || provider == "azure" => {
                keys.iter().find_map(|name| variable(name))
            }
            _ => None,
        };
        let needs_key = self.base_url.is_none() && ["gemini", "bedrock"].contains(&provider);
        if needs_key && api_key.is_none() && self.api_key_env.is_none() {
            let has_pair = self.aws_access_key_id.or(self.aws_secret_access_key).is_some();
            let note = if has_pair {
                "; Bedrock is called with an API key, and not with an access key pair"
            } else {
                ""
            };
            return Err(format!("the environment variable {} is not set{note}", keys[0]));
        }
        let is_vertex = provider == "gemini" && self.project.is_some();
        Ok(client::Settings {
            base_url: Some(self.base_url.or(root).ok_or("it needs a `base_url`")?),
            model: Some(if is_vertex && !name.contains('/') {
                format!("google/{name}")
            } else {
                name.into()
            }),
            provider: Some(match provider {
                "azure" => client::Provider::Azure,
                "anthropic" => client::Provider::Anthropic,
                _ => client::Provider::OpenAi,
            }),
            api_key: api_key.map(Key),
            api_key_env: self.api_key_env,
            api_version: self
                .openai_api_version
                .or_else(|| variable("OPENAI_API_VERSION").filter(|_| provider == "azure")),
            max_concurrent: Some(1000),
            max_retries: Some(3),
            context_tokens: self.context_tokens,
            temperature: self.temperature.or(temperature),
            max_tokens: self.max_tokens,
        })
    }

    /// Where `provider` is unless the spec says, and the variables that may hold its key.
    fn home(&self, provider: &str) -> (Option<String>, &'static [&'static str]) {
        let root = |variable: &str, usual: Option<&str>| read_key(variable).ok().or(usual.map(String::from));
        match (provider, &self.project) {
            ("openai", _) => (root("OPENAI_BASE_URL", Some("https://api.openai.com")), &["OPENAI_API_KEY"]),
            ("anthropic", _) => {
                (root("ANTHROPIC_BASE_URL", Some("https://api.anthropic.com")), &["ANTHROPIC_API_KEY"])
            }
            ("azure", _) => (root("AZURE_OPENAI_ENDPOINT", None), &["AZURE_OPENAI_API_KEY"]),
            ("ollama", _) => (Some("http://localhost:11434".into()), &[]),
            ("gemini", None) => (
                Some("https://generativelanguage.googleapis.com/v1beta/openai".into()),
                &["GOOGLE_API_KEY", "GEMINI_API_KEY"],
            ),
            ("gemini", Some(project)) => {
                let place = self.location.as_deref().unwrap_or("global");
                let region = if place == "global" { String::new() } else { format!("{place}-") };
                let root = format!(
                    "https://{region}aiplatform.googleapis.com/v1/projects/{project}/locations/{place}/endpoints/openapi"
                );
                (Some(root), &["GOOGLE_ACCESS_TOKEN"])
            }
            ("bedrock", _) => {
                let region = self.region_name.clone().or_else(|| root("AWS_REGION", None));
                (
                    region.map(|region| format!("https://bedrock-runtime.{region}.amazonaws.com/openai/v1")),
                    &["AWS_BEARER_TOKEN_BEDROCK"],
                )
            }
            _ => (root("LOCAL_MODEL_BASE_URL", None), &["LOCAL_MODEL_API_KEY"]),
        }
    }
}
