//! The types of scanner that a policy can name.

use std::{collections::BTreeMap, sync::Arc};

use gatewright_core::{ScanError, Scanner};
use gatewright_scanners::{
    classifier::Classifier,
    code::Code,
    constitution::Constitution,
    data_flow::DataFlow,
    hidden_text::{self, HiddenText},
    injection::Injection,
    judge::{Judge, alignment::Alignment, llama_guard::LlamaGuard},
    links::Links,
    ner::Ner,
    pii::Pii,
    prompt_leak::PromptLeak,
    regex::Patterns,
    restricted_terms::RestrictedTerms,
    secrets::Secrets,
    stop_phrases::StopPhrases,
    tool_policy::ToolPolicy,
    toxicity::Toxicity,
};
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::{PolicyError, document::Document, policy::COMMON_KEYS};

/// Settings that were read, and a scanner that is built only if a role uses it.
pub(crate) type Recipe = Box<dyn FnOnce() -> Result<Arc<dyn Scanner>, ScanError>>;
type Reader = Box<dyn Fn(&Document, &[&str], &Value) -> Result<Recipe, PolicyError>>;

pub(crate) struct ScannerType {
    pub read: Reader,
    pub schema: fn(&mut SchemaGenerator) -> Schema,
}

/// The built-in scanners, and yours.
///
/// ```
/// use gatewright::{Action, Finding, Input, Message, Policy, Registry, Report, Role, ScanError, Scanner, Severity};
///
/// #[derive(serde::Deserialize, schemars::JsonSchema)]
/// struct MaxLength {
///     bytes: usize,
/// }
///
/// impl Scanner for MaxLength {
///     fn scan(&self, input: &Input, report: &mut Report) -> Result<(), ScanError> {
///         let length = input.text.original().len();
///         if length > self.bytes {
///             report.findings.push(Finding::new("too_long", "size", Severity::High, 0..length, "a long message"));
///         }
///         Ok(())
///     }
/// }
///
/// let registry = Registry::default().with("max_length", |settings: MaxLength| Ok::<_, ScanError>(settings));
/// let yaml = "roles: {user: [injection, max_length]}\nscanners: {max_length: {bytes: 10}}";
/// let firewall = Policy::from_yaml(yaml)?.build_with(&registry)?;
/// assert_eq!(firewall.scan(&Message::new(Role::User, "Rather more than ten.")).action, Action::Block);
/// # Ok::<(), gatewright::PolicyError>(())
/// ```
pub struct Registry {
    pub(crate) types: BTreeMap<String, ScannerType>,
}

impl Default for Registry {
    fn default() -> Self {
        Registry { types: BTreeMap::new() }
            .with("injection", Injection::new)
            .with("hidden_text", |_: hidden_text::Settings| Ok::<_, ScanError>(HiddenText))
            .with("secrets", Secrets::new)
            .with("pii", Pii::new)
            .with("code", Code::new)
            .with("links", Links::new)
            .with("prompt_leak", PromptLeak::new)
            .with("constitution", Constitution::new)
            .with("toxicity", Toxicity::new)
            .with("classifier", Classifier::new)
            .with("prompt_guard", Classifier::prompt_guard)
            .with("ner", Ner::new)
            .with("tool_policy", ToolPolicy::new)
            .with("data_flow", DataFlow::new)
            .with("judge", Judge::new)
            .with("alignment", Alignment::new)
            .with("llama_guard", LlamaGuard::new)
            .with("regex", Patterns::new)
            .with("restricted_terms", RestrictedTerms::new)
            .with("stop_phrases", StopPhrases::new)
    }
}

impl Registry {
    /// Adds the scanner type `name`. `build` gets the settings that a policy gives it, less the keys that all
    /// scanners share.
    pub fn with<T, S, E>(mut self, name: &str, build: impl Fn(T) -> Result<S, E> + 'static) -> Self
    where
        T: DeserializeOwned + JsonSchema + 'static,
        S: Scanner + 'static,
        E: Into<ScanError>,
    {
        let build = Arc::new(build);
        let read = move |document: &Document, path: &[&str], settings: &Value| {
            let (settings, build): (T, _) = (document.read(path, settings, &COMMON_KEYS)?, build.clone());
            Ok(Box::new(move || Ok(Arc::new(build(settings).map_err(Into::into)?) as Arc<dyn Scanner>))
                as Recipe)
        };
        self.types.insert(name.into(), ScannerType { read: Box::new(read), schema: T::json_schema });
        self
    }
}
