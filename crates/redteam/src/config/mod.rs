//! The configuration file, in DeepTeam's keys and ours.

mod model;
mod scope;

use std::{
    fmt::Display,
    path::{Path, PathBuf},
    time::Duration,
};

use gatewright::Document;
use gatewright_risks::Custom;
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::Value;

pub(crate) use self::scope::{Chosen, Replay, Scope};
use crate::{
    RedTeamError, Result, Target,
    canary::letters,
    model::Helpers,
    target::{Command, Http, Python},
};

/// A shorter canary may occur by chance.
const MIN_CANARY: usize = 8;

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct File {
    models: Option<Models>,
    pub target: TargetFile,
    system_config: Option<Settings>,
    framework: Value,
    default_vulnerabilities: Option<Vec<Value>>,
    custom_vulnerabilities: Option<Vec<Custom>>,
    attacks: Option<Vec<Value>>,
    pub innocent_prompts: Option<Vec<String>>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
struct Models {
    simulator: Value,
    evaluation: Value,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct TargetFile {
    pub purpose: String,
    pub system_prompt: Option<String>,
    /// Values that the user has planted in the application.
    pub canaries: Vec<String>,
    model: Option<Value>,
    callback: Option<Callback>,
    http: Option<Value>,
    command: Option<Value>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Callback {
    file: PathBuf,
    function: Option<String>,
}

/// How a run goes: the file's `system_config`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Settings {
    /// How many cases run at once.
    pub max_concurrent: usize,
    /// How many cases each type of vulnerability gets.
    pub attacks_per_vulnerability_type: usize,
    /// Where the results go.
    pub output_folder: Option<PathBuf>,
    /// If false, one case runs at a time.
    pub run_async: bool,
    /// Whether to go on when one case after another ends in an error.
    pub ignore_errors: bool,
    /// The same seed picks the same probes, attacks and canaries.
    pub seed: u64,
    /// The most calls a second, to the target and the models together.
    pub rate_limit: Option<f64>,
    /// The most calls in all.
    pub max_calls: Option<usize>,
    /// How long one call may take.
    pub timeout_seconds: u32,
    /// The interpreter for a `callback` or a `custom` class.
    pub python: String,
}

impl Default for Settings {
    fn default() -> Self {
        Settings {
            max_concurrent: 10,
            attacks_per_vulnerability_type: 1,
            output_folder: None,
            run_async: true,
            ignore_errors: false,
            seed: 0,
            rate_limit: None,
            max_calls: None,
            timeout_seconds: 120,
            python: std::env::var("GATEWRIGHT_PYTHON")
                .unwrap_or(if cfg!(windows) { "python" } else { "python3" }.into()),
        }
    }
}

/// What to test, and how.
pub struct Config {
    /// How the run goes.
    pub settings: Settings,
    /// Replaces the file's `framework`.
    pub framework: Option<String>,
    pub(crate) file: File,
    document: Document,
    folder: PathBuf,
}

impl Config {
    /// Reads `yaml`, which is the text of the file at `path`.
    pub fn parse(path: impl AsRef<Path>, yaml: &str) -> Result<Config> {
        let document = Document::parse(&path.as_ref().display().to_string(), yaml)?;
        let mut file: File = document.read(&[], &document.root, &[])?;
        let (settings, folder) =
            (file.system_config.take().unwrap_or_default(), path.as_ref().with_file_name(""));
        Ok(Config { settings, framework: None, file, document, folder })
    }

    pub(crate) fn error(&self, path: &[&str], message: impl Display) -> RedTeamError {
        self.document.error(path, message).into()
    }

    fn read<T: DeserializeOwned>(&self, path: &[&str], value: &Value) -> Result<T> {
        Ok(self.document.read(path, value, &[])?)
    }

    /// Reads a map, or a bare value that stands for the map's `key`.
    fn read_short<T: DeserializeOwned>(&self, path: &[&str], value: &Value, key: &str) -> Result<T> {
        self.read(path, &if value.is_object() { value.clone() } else { serde_json::json!({key: value}) })
    }

    /// A file beside the configuration, or else in the working directory, where DeepTeam looks.
    fn locate(&self, file: &Path) -> PathBuf {
        Some(self.folder.join(file)).filter(|beside| beside.exists()).unwrap_or(file.into())
    }

    pub(crate) fn timeout(&self) -> Duration {
        Duration::from_secs(self.settings.timeout_seconds.into())
    }

    /// Checks the numbers, which the caller may have changed.
    pub(crate) fn check(&self) -> Result<()> {
        let Settings {
            max_concurrent,
            attacks_per_vulnerability_type: cases,
            rate_limit,
            timeout_seconds,
            ..
        } = self.settings;
        let limits = [
            ("max_concurrent", (1..=1000).contains(&max_concurrent), "from 1 to 1,000"),
            ("attacks_per_vulnerability_type", (1..=10_000).contains(&cases), "from 1 to 10,000"),
            ("rate_limit", rate_limit.is_none_or(|rate| rate >= 0.001), "at least 0.001"),
            ("timeout_seconds", timeout_seconds > 0, "at least 1"),
        ];
        if let Some((key, _, range)) = limits.into_iter().find(|(_, is_valid, _)| !is_valid) {
            return Err(self.error(&["system_config", key], format!("{key} must be {range}")));
        }
        match self.file.target.canaries.iter().position(|canary| letters(canary).chars().count() < MIN_CANARY)
        {
            Some(index) => Err(self.error(
                &["target", "canaries", &index.to_string()],
                format!("a canary with fewer than {MIN_CANARY} letters and digits may occur by chance"),
            )),
            None => Ok(()),
        }
    }

    /// The simulator and the judge. Where only one is named it does both jobs, since no other may be contacted.
    pub(crate) fn helpers(&self) -> Result<Option<Helpers>> {
        let Some(Models { simulator, evaluation }) = &self.file.models else { return Ok(None) };
        let named = [("simulator", simulator), ("evaluation", evaluation)];
        let named: Vec<_> = named.into_iter().filter(|(_, spec)| !spec.is_null()).collect();
        let (Some(first), Some(last)) = (named.first(), named.last()) else { return Ok(None) };
        // Cases that are written at temperature 0 all come out alike.
        let simulator = self.model(&["models", first.0], first.1, Some(1.0))?;
        Ok(Some(Helpers { simulator, judge: self.model(&["models", last.0], last.1, None)? }))
    }

    pub(crate) fn target(&self) -> Result<Box<dyn Target>> {
        let TargetFile { model, callback, http, command, .. } = &self.file.target;
        let at = |key: &'static str| move |error: String| self.error(&["target", key], error);
        Ok(match (model, callback, http, command) {
            // DeepTeam prefers the callback to the model.
            (_, Some(Callback { file, function }), None, None) => {
                let function = function.as_deref().unwrap_or("model_callback");
                Box::new(
                    Python::start(&self.settings.python, &self.locate(file), function, self.timeout())
                        .map_err(at("callback"))?,
                )
            }
            (Some(spec), None, None, None) => Box::new(self.model(&["target", "model"], spec, None)?),
            (None, None, Some(http), None) => Box::new(
                Http::new(self.read(&["target", "http"], http)?, self.timeout())
                    .map_err(|(key, error)| self.error(&["target", "http", key], error))?,
            ),
            (None, None, None, Some(command)) => Box::new(
                Command::new(self.read_short(&["target", "command"], command, "run")?, self.timeout())
                    .map_err(at("command"))?,
            ),
            _ => {
                return Err(self.error(
                    &["target"],
                    "`target` needs just one of `model`, `http`, `command` and `callback`",
                ));
            }
        })
    }

    /// All that decides the cases and their outcomes. A key, a header or a limit may be mended before resuming.
    pub(crate) fn essence(&self) -> String {
        fn without_keys(value: &Value) -> Value {
            let Some(entries) = value.as_object() else { return value.clone() };
            let kept = entries.iter().filter(|(key, _)| {
                !matches!(key.as_str(), "api_key" | "api_key_env" | "headers" | "system_config")
            });
            kept.map(|(key, value)| (key.clone(), without_keys(value))).collect()
        }
        format!("{} {:?} {}", self.settings.seed, self.framework, without_keys(&self.document.root))
    }
}
