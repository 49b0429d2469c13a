//! Getting the files of a model or a data set: from a folder, from the standard Hugging Face cache, or from the hub.

use std::{
    env,
    path::{Path, PathBuf},
    time::Duration,
};

use hf_hub::{Cache, CacheRepo};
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
    let repository = cache().model(model.into());
    let cached = |file| repository.get(file);
    if let Some(folder) = cached(WEIGHTS).as_deref().and_then(Path::parent)
        && cached("config.json").and(cached("tokenizer.json").or_else(|| cached("vocab.txt"))).is_some()
    {
        return Ok(folder.into());
    }
    if is_offline() {
        return Err(ModelError(format!(
            "{model} is not in the cache and HF_HUB_OFFLINE is set; run `gatewright models pull {model}` without it"
        )));
    }
    let choose = |offered: &[String]| match offered.iter().any(|file| file == WEIGHTS) {
        true => Ok(FILES.into_iter().map(String::from).filter(|file| offered.contains(file)).collect()),
        false => Err(format!(
            "it has no {WEIGHTS}; load it in transformers, call save_pretrained, and name that folder"
        )),
    };
    // The blocking client must not run on a thread of an async runtime.
    let downloaded =
        std::thread::scope(|scope| scope.spawn(|| download("model", model, &repository, choose)).join());
    downloaded
        .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        .map_err(|error| ModelError(format!("cannot get {model}: {error}")))
}

/// The file of the data set `name` whose path starts with `folder` and `is_wanted`, from the cache or else the hub.
pub fn dataset_file(
    name: &str,
    folder: &str,
    is_wanted: impl Fn(&str) -> bool,
) -> Result<PathBuf, ModelError> {
    let repository = cache().dataset(name.into());
    let wanted_in = |folder: PathBuf| {
        let files = folder.read_dir().ok()?.flatten();
        files.filter(|file| is_wanted(&file.file_name().to_string_lossy())).map(|file| file.path()).min()
    };
    let choose = |offered: &[String]| {
        Ok(offered
            .iter()
            .filter(|path| {
                path.strip_prefix(folder).is_some_and(|file| !file.contains(['/', '\\']) && is_wanted(file))
            })
            .take(1)
            .cloned()
            .collect())
    };
    let fetch = || -> Result<PathBuf, Failure> {
        if is_offline() {
            Err("it is not in the cache and HF_HUB_OFFLINE is set")?;
        }
        let snapshot = download("dataset", name, &repository, choose)?;
        Ok(wanted_in(snapshot.join(folder)).ok_or("the file with its rows is not there any more")?)
    };
    let cached = repository.get(folder).and_then(wanted_in);
    cached.map_or_else(fetch, Ok).map_err(|error| ModelError(format!("cannot get {name}: {error}")))
}

fn cache() -> Cache {
    env::var_os("HF_HUB_CACHE").map_or_else(Cache::from_env, |path| Cache::new(path.into()))
}

fn is_offline() -> bool {
    env::var("HF_HUB_OFFLINE")
        .is_ok_and(|value| matches!(&*value.to_lowercase(), "1" | "true" | "yes" | "on"))
}

type Failure = Box<dyn std::error::Error + Send + Sync>;

/// Gets the files that `choose` picks from those of the model or dataset `name`, and gives their folder.
fn download(
    kind: &str,
    name: &str,
    repository: &CacheRepo,
    choose: impl Fn(&[String]) -> Result<Vec<String>, String>,
) -> Result<PathBuf, Failure> {
    let page = if kind == "model" { name.to_owned() } else { format!("{kind}s/{name}") };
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
            |_| format!("{endpoint} cannot be reached; copy the {kind}'s files here and name their path");
        let response = request.send().map_err(unreachable)?;
        match response.status() {
            StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN => Err(format!(
                "it is gated, private or misspelt; accept its terms at {endpoint}/{page} and set HF_TOKEN to a token of that account"
            ))?,
            StatusCode::NOT_FOUND => Err(format!("the hub has no such {kind}; check its name"))?,
            _ => Ok(response.error_for_status()?),
        }
    };

    let Listing { sha, siblings } = get(format!("api/{kind}s/{name}/revision/main"))?.json()?;
    let files = choose(&siblings.into_iter().map(|sibling| sibling.rfilename).collect::<Vec<_>>())?;
    if !sha.bytes().all(|byte| byte.is_ascii_hexdigit()) {
        Err("the hub named no valid revision")?;
    }
    let folder = repository.pointer_path(&sha);
    let style = ProgressStyle::with_template("{msg} {wide_bar} {bytes}/{total_bytes} {eta}")?;
    for file in files.into_iter().filter(|file| !folder.join(file).exists()) {
        let path = folder.join(&file);
        std::fs::create_dir_all(path.parent().unwrap_or(&folder))?;
        let response = get(format!("{page}/resolve/{sha}/{file}"))?;
        let progress = ProgressBar::new(response.content_length().unwrap_or(0))
            .with_style(style.clone())
            .with_message(file);
        let mut partial = tempfile::NamedTempFile::new_in(&folder)?;
        std::io::copy(&mut progress.wrap_read(response), &mut partial)?;
        partial.persist(path)?;
        progress.finish();
    }
    repository.create_ref(&sha)?;
    Ok(folder)
}
