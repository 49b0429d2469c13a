//! Getting a model's files: from a folder, from the standard Hugging Face cache, or from the hub.

use std::{
    env,
    path::{Path, PathBuf},
    time::Duration,
};

use hf_hub::Cache;
use indicatif::{ProgressBar, ProgressStyle};
use reqwest::{
    StatusCode,
    blocking::{Client, Response},
};
use serde::Deserialize;

use crate::ModelError;

/// The model that the name `prompt_guard` stands for.
pub const PROMPT_GUARD: &str = "meta-llama/Llama-Prompt-Guard-2-86M";

pub(crate) const WEIGHTS: &str = "model.safetensors";
/// The weights come last, so that a folder that has them is complete.
const FILES: [&str; 5] = ["config.json", "tokenizer.json", "tokenizer_config.json", "vocab.txt", WEIGHTS];
const SILENCE_TIMEOUT: Duration = Duration::from_secs(120);

#[derive(Deserialize)]
struct Listing {
    sha: String,
    siblings: Vec<Sibling>,
}

#[derive(Deserialize)]
struct Sibling {
    rfilename: String,
}

/// The folder of `model`, which is a folder or a hub name. A model that is not in the cache is downloaded.
pub fn locate(model: &str) -> Result<PathBuf, ModelError> {
    if Path::new(model).is_dir() {
        return Ok(model.into());
    }
    let model = if model == "prompt_guard" { PROMPT_GUARD } else { model };
    let is_step = |step: &str| {
        step.starts_with(char::is_alphanumeric)
            && step.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte))
    };
    if model.split('/').count() > 2 || !model.split('/').all(is_step) {
        return Err(ModelError(format!(
            "{model} is neither a folder nor a hub name such as unitary/toxic-bert"
        )));
    }
    let cache = env::var_os("HF_HUB_CACHE").map_or_else(Cache::from_env, |path| Cache::new(path.into()));
    let cached = |file| cache.model(model.into()).get(file);
    if let Some(folder) = cached(WEIGHTS).as_deref().and_then(Path::parent)
        && cached("config.json").and(cached("tokenizer.json").or_else(|| cached("vocab.txt"))).is_some()
    {
        return Ok(folder.into());
    }
    if env::var("HF_HUB_OFFLINE")
        .is_ok_and(|value| matches!(&*value.to_lowercase(), "1" | "true" | "yes" | "on"))
    {
        return Err(ModelError(format!(
            "{model} is not in the cache and HF_HUB_OFFLINE is set; run `gatewright models pull {model}` without it"
        )));
    }
    // The blocking client must not run on a thread of an async runtime.
    let downloaded = std::thread::scope(|scope| scope.spawn(|| download(model, &cache)).join());
    downloaded
        .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        .map_err(|error| ModelError(format!("cannot get {model}: {error}")))
}

type Failure = Box<dyn std::error::Error + Send + Sync>;

fn download(model: &str, cache: &Cache) -> Result<PathBuf, Failure> {
    let endpoint = env::var("HF_ENDPOINT").unwrap_or_else(|_| "https://huggingface.co".into());
    let endpoint = endpoint.trim_end_matches('/');
    let token =
        env::var("HF_TOKEN").ok().filter(|token| !token.is_empty()).or_else(|| Cache::from_env().token());
    let client = Client::builder().timeout(SILENCE_TIMEOUT).build()?;
    let get = |path: String| -> Result<Response, Failure> {
        let request = token
            .iter()
            .fold(client.get(format!("{endpoint}/{path}")), |request, token| request.bearer_auth(token));
        let unreachable =
            |_| format!("{endpoint} cannot be reached; copy the model's files into a folder and name that");
        let response = request.send().map_err(unreachable)?;
        match response.status() {
            StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN => Err(format!(
                "it is gated, private or misspelt; accept its terms at {endpoint}/{model} and set HF_TOKEN to a token of that account"
            ))?,
            StatusCode::NOT_FOUND => Err("the hub has no such model; check its name")?,
            _ => Ok(response.error_for_status()?),
        }
    };

    let Listing { sha, siblings } = get(format!("api/models/{model}/revision/main"))?.json()?;
    let offers = |file: &&str| siblings.iter().any(|sibling| sibling.rfilename == *file);
    if !offers(&WEIGHTS) {
        Err(format!(
            "it has no {WEIGHTS}; load it in transformers, call save_pretrained, and name that folder"
        ))?;
    }
    if !sha.bytes().all(|byte| byte.is_ascii_hexdigit()) {
        Err("the hub named no valid revision")?;
    }
    let repository = cache.model(model.into());
    let folder = repository.pointer_path(&sha);
    std::fs::create_dir_all(&folder)?;
    let style = ProgressStyle::with_template("{msg} {wide_bar} {bytes}/{total_bytes} {eta}")?;
    for file in FILES.into_iter().filter(offers).filter(|file| !folder.join(file).exists()) {
        let response = get(format!("{model}/resolve/{sha}/{file}"))?;
        let progress = ProgressBar::new(response.content_length().unwrap_or(0))
            .with_style(style.clone())
            .with_message(file);
        let mut partial = tempfile::NamedTempFile::new_in(&folder)?;
        std::io::copy(&mut progress.wrap_read(response), &mut partial)?;
        partial.persist(folder.join(file))?;
        progress.finish();
    }
    repository.create_ref(&sha)?;
    Ok(folder)
}
