//! Requests and answers in each provider's JSON.

use gatewright_core::Tokens;
use serde_json::{Value, json};

use super::{Answer, LlmError, Prompt, Provider, settings::Endpoint};

/// A reasoning model spends tokens before it answers.
pub(super) const REASONING_TOKENS: usize = 4096;

/// Parts of a request that some servers refuse, by the word that their complaint holds. Each is then done without.
pub(super) const OPTIONS: [&str; 6] =
    ["maxLength", "temperature", "max_tokens", "json_schema", "response_format", "output_config"];

/// Whether `option` is not among those whose bits are set in `refused`.
pub(super) fn is_usable(option: &str, refused: u8) -> bool {
    OPTIONS.iter().position(|known| *known == option).is_some_and(|bit| refused >> bit & 1 == 0)
}

/// The schema of an object with exactly these properties, as strict output wants it.
pub fn object<'a>(properties: impl IntoIterator<Item = (&'a str, Value)>) -> Value {
    let properties: serde_json::Map<_, _> =
        properties.into_iter().map(|(name, schema)| (name.into(), schema)).collect();
    json!({"type": "object", "required": properties.keys().collect::<Vec<_>>(), "properties": properties, "additionalProperties": false})
}

/// The schema of a string of at most `limit` characters.
pub fn short_text(limit: usize) -> Value {
    json!({"type": "string", "maxLength": limit})
}

/// The request for `prompt`, without the `refused` options.
pub(super) fn request(endpoint: &Endpoint, prompt: &Prompt, refused: u8) -> Value {
    let uses = |option: &str| is_usable(option, refused);
    let mut schema = prompt.schema.clone();
    if endpoint.provider == Provider::Anthropic || !uses("maxLength") {
        schema.iter_mut().for_each(remove_limits);
    }
    let messages = prompt.messages.iter().map(|(role, text)| json!({"role": role, "content": text}));
    let mut body = json!({"model": endpoint.model});
    if endpoint.provider == Provider::Anthropic {
        body["max_tokens"] = (prompt.max_tokens + REASONING_TOKENS).into();
        if !prompt.system.is_empty() {
            body["system"] =
                json!([{"type": "text", "text": prompt.system, "cache_control": {"type": "ephemeral"}}]);
        }
        body["messages"] = messages.collect();
        if let Some(schema) = schema.filter(|_| uses("output_config") && uses("json_schema")) {
            body["output_config"] = json!({"format": {"type": "json_schema", "schema": schema}});
        }
        return body;
    }
    let system = (!prompt.system.is_empty()).then(|| json!({"role": "system", "content": prompt.system}));
    body["messages"] = system.into_iter().chain(messages).collect();
    if uses("temperature") {
        body["temperature"] = endpoint.temperature.map_or(0.into(), Value::from);
    }
    match uses("max_tokens") {
        true => body["max_tokens"] = (prompt.max_tokens + REASONING_TOKENS / 4).into(),
        false => body["max_completion_tokens"] = (prompt.max_tokens + REASONING_TOKENS).into(),
    }
    match schema {
        Some(schema) if uses("json_schema") => {
            body["response_format"] = json!({"type": "json_schema", "json_schema": {"name": "answer", "strict": true, "schema": schema}});
        }
        Some(_) if uses("response_format") => body["response_format"] = json!({"type": "json_object"}),
        _ => {}
    }
    body
}

fn remove_limits(schema: &mut Value) {
    if let Value::Object(entries) = schema {
        entries.retain(|key, value| {
            !(value.is_number() && ["maxLength", "maxItems", "minimum", "maximum"].contains(&key.as_str()))
        });
        entries.values_mut().for_each(remove_limits);
    }
}

pub(super) fn answer(provider: Provider, body: &[u8]) -> Result<Answer, LlmError> {
    let body = crate::parse_json(body).map_err(|_| "the model's server did not answer in JSON")?;
    let count = |key: &str| body["usage"][key].as_u64().unwrap_or(0);
    let (content, ending, tokens) = match provider {
        Provider::Anthropic => {
            let input = ["input_tokens", "cache_read_input_tokens", "cache_creation_input_tokens"].map(count);
            let tokens = Tokens {
                input: input.into_iter().fold(0, u64::saturating_add),
                output: count("output_tokens"),
            };
            (&body["content"], &body["stop_reason"], tokens)
        }
        _ => {
            let (choice, tokens) = (
                &body["choices"][0],
                Tokens { input: count("prompt_tokens"), output: count("completion_tokens") },
            );
            (&choice["message"]["content"], &choice["finish_reason"], tokens)
        }
    };
    let blocks = content.as_array().into_iter().flatten().map(|block| &block["text"]);
    let text: String = blocks.chain([content]).filter_map(Value::as_str).collect();
    // Some servers leave a model's reasoning in front of its answer.
    let thought = text.trim_start().strip_prefix("<think>").and_then(|rest| rest.rsplit_once("</think>"));
    let text = thought.map_or(&*text, |(_, answer)| answer).trim();
    match ending.as_str() {
        Some("length" | "max_tokens") => Err("the model's answer was cut off".into()),
        Some("content_filter" | "refusal") => Err("the model refused to answer".into()),
        _ if text.is_empty() => Err("the model's answer is empty".into()),
        _ => Ok(Answer { text: text.into(), tokens }),
    }
}
