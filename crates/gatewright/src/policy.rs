//! From a preset or a file to a firewall.

use std::{
    collections::{BTreeMap, HashMap},
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use gatewright_core::{Action, Binding, Firewall, Mode, Role, Scanner, Settings, Weighted, names};
use gatewright_risks::{Catalogue, Vulnerability};
use gatewright_scanners::{pii::Pii, secrets::Secrets, tool_policy::ToolRule};
use regex::Regex;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::{
    PolicyError, Registry, ReviewSettings, TraceSettings,
    document::Document,
    layers::{MAX_LAYERS, extend, layers},
};

/// Which scanners read which role, and what is done about their findings.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct PolicyFile {
    /// A preset, or a file relative to this one. `default` unless given.
    extends: Option<String>,
    /// Whether verdicts take effect.
    mode: Mode,
    /// The scanners of each role. A list replaces the inherited one.
    roles: BTreeMap<Role, Vec<String>>,
    /// Settings for a built-in scanner, or a new name with a `type`.
    scanners: Option<BTreeMap<String, Option<Map<String, Value>>>>,
    /// The language model of `judge`, `alignment` and `llama_guard`, and the judge of traces.
    llm: Option<gatewright_llm::client::Settings>,
    /// Rules for tool calls, which `tool_policy` applies.
    tools: Vec<ToolRule>,
    /// How reviews are decided.
    review: ReviewSettings,
    /// How traces are scanned.
    traces: TraceSettings,
    /// Replaces the action of every finding, unless its scanner or rule has its own.
    action: Option<Action>,
    /// How findings add up: by the decision table unless given.
    aggregator: Option<Aggregator>,
    /// Whether a reply that warns ends with a notice.
    inline_notices: bool,
    /// How many verdicts and findings are remembered; 10,000 unless given.
    cache_size: Option<usize>,
    /// The most of a streamed reply that may be held back before it is blocked; 8 MiB unless given.
    max_held_bytes: Option<usize>,
    /// Paths such as `/v1/audio/speech` that the gateway passes on without scanning or recording them.
    unguarded_routes: Vec<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Aggregator {
    /// The strongest action of any finding wins.
    Table,
    Weighted(Weighted),
}

pub(crate) const COMMON_KEYS: [&str; 6] = ["type", "action", "rules", "allow", "on_error", "timeout_ms"];

/// The settings that every scanner has.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct Common {
    /// The type of scanner, where the name is not one.
    #[serde(rename = "type")]
    kind: Option<String>,
    /// Replaces the action of all its findings.
    action: Option<Action>,
    /// Replaces the action of single rules; `allow` switches one off.
    rules: HashMap<String, Action>,
    /// Regular expressions for text that is never a finding.
    allow: Vec<String>,
    /// The action when the scanner fails; `block` unless given.
    on_error: Option<Action>,
    /// A scan that takes longer has failed.
    timeout_ms: Option<u64>,
}

/// A policy with all that it extends.
pub struct Policy {
    document: Document,
    file: PolicyFile,
}

impl Policy {
    /// Reads a preset by its name, or a file by its path.
    pub fn load(preset_or_path: &str) -> Result<Policy, PolicyError> {
        Policy::load_in(Path::new(""), preset_or_path)
    }

    /// Like [`Policy::load`], for a path that is relative to `folder`.
    pub fn load_in(folder: &Path, preset_or_path: &str) -> Result<Policy, PolicyError> {
        Policy::new(layers(preset_or_path, folder, MAX_LAYERS, &PolicyError)?)
    }

    /// Reads YAML. Paths in it are relative to the working directory.
    pub fn from_yaml(yaml: &str) -> Result<Policy, PolicyError> {
        Policy::new(extend(Document::parse("policy", yaml)?, Path::new(""), MAX_LAYERS)?)
    }

    fn new(document: Document) -> Result<Policy, PolicyError> {
        let mut file: PolicyFile = document.read(&[], &document.root, &[])?;
        if file.review.wait_seconds > 600 {
            return Err(document.error(&["review", "wait_seconds"], "it may be 600 at most"));
        }
        // Rules for tools must not lapse because a role's list was replaced.
        if !file.tools.is_empty() {
            file.roles.entry(Role::Assistant).or_default().push("tool_policy".into());
        }
        if let Some(route) = file
            .unguarded_routes
            .iter()
            .find(|route| !route.starts_with('/') || *route == "/v1/chat/completions")
        {
            let message = format!("{route:?} is no path such as /v1/audio/speech, or is always guarded");
            return Err(document.error(&["unguarded_routes"], message));
        }
        let policy = Policy { file, document };
        if policy.traces().vulnerabilities.is_some() || !policy.traces().custom_vulnerabilities.is_empty() {
            policy.vulnerabilities()?;
        }
        Ok(policy)
    }

    /// Has just `scanners` read every role, with the settings that the policy gives them.
    pub fn only(mut self, scanners: &[String]) -> Policy {
        self.file.roles = Role::ALL.into_iter().map(|role| (role, scanners.to_vec())).collect();
        self.document.forget_places("roles");
        self
    }

    /// Leaves out the scanners of all other roles, for a process that reads one message.
    pub fn for_role(mut self, role: Role) -> Policy {
        self.file.roles.retain(|known, _| *known == role);
        self
    }

    /// Has `scanner` read `role` too.
    pub fn with(mut self, scanner: &str, role: Role) -> Policy {
        self.file.roles.entry(role).or_default().push(scanner.into());
        self
    }

    /// The scanners that have settings, but that no role lists.
    pub fn unused(&self) -> Vec<&str> {
        self.configured().filter(|name| self.roles_of(name).is_empty()).collect()
    }

    /// What is valid in it, and likely not meant.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        self.unused()
            .into_iter()
            .map(|name| format!("the scanner {name:?} has settings but does not run; list it under `roles`"))
    }

    /// The paths that the gateway passes on unread.
    pub fn unguarded_routes(&self) -> &[String] {
        &self.file.unguarded_routes
    }

    /// The files that it was read from, and the rule files and weights that it names.
    pub fn files(&self) -> &[PathBuf] {
        &self.document.files
    }

    /// How reviews are decided.
    pub fn review(&self) -> &ReviewSettings {
        &self.file.review
    }

    /// How traces are scanned.
    pub fn traces(&self) -> &TraceSettings {
        &self.file.traces
    }

    /// Has traces scanned for just the vulnerabilities with these `names`.
    pub fn for_vulnerabilities(mut self, names: Vec<String>) -> Policy {
        self.file.traces.vulnerabilities = Some(names);
        self.document.forget_places("traces");
        self
    }

    /// The vulnerabilities that traces are scanned for.
    pub fn vulnerabilities(&self) -> Result<Vec<Vulnerability>, PolicyError> {
        let (settings, mut catalogue) = (self.traces(), Catalogue::default());
        let place = |key: &str, index: usize, error: String| {
            self.document.error(&["traces", key, &index.to_string()], error)
        };
        for (index, custom) in settings.custom_vulnerabilities.iter().enumerate() {
            catalogue.add(custom).map_err(|error| place("custom_vulnerabilities", index, error))?;
        }
        let Some(names) = &settings.vulnerabilities else { return Ok(catalogue.all().into()) };
        let chosen = names
            .iter()
            .enumerate()
            .map(|(index, name)| catalogue.get(name).map_err(|error| place("vulnerabilities", index, error)));
        let chosen: Vec<&str> =
            chosen.map(|found| found.map(|found| found.name.as_str())).collect::<Result<_, _>>()?;
        Ok(catalogue.all().iter().filter(|each| chosen.contains(&each.name.as_str())).cloned().collect())
    }

    /// All of it as one document that extends nothing, for [`Policy::from_yaml`] in another process.
    pub fn to_json(&self) -> String {
        let keys = self.document.root.as_object().into_iter().flatten().filter(|(key, _)| *key != "extends");
        keys.map(|(key, value)| (key.clone(), value.clone())).collect::<Value>().to_string()
    }

    /// Its language model.
    pub fn llm(&self) -> Option<&gatewright_llm::client::Settings> {
        self.file.llm.as_ref()
    }

    /// Compiles the policy with the built-in scanners.
    pub fn build(&self) -> Result<Firewall, PolicyError> {
        self.build_with(&Registry::default())
    }

    /// Compiles the policy with the scanners of `registry`.
    pub fn build_with(&self, registry: &Registry) -> Result<Firewall, PolicyError> {
        let known = || registry.types.keys().map(String::as_str).chain(self.configured());
        let mut names: Vec<&str> = Vec::new();
        for (role, scanners) in self.file.roles.iter().rev() {
            for (index, name) in scanners.iter().enumerate() {
                if !known().any(|known| known == name) {
                    let path = ["roles", role.name(), &index.to_string()];
                    return Err(self.document.error(&path, names::unknown("scanner", name, known())));
                }
                names.extend((!names.contains(&name.as_str())).then_some(name.as_str()));
            }
        }
        let bindings = names.iter().copied().chain(self.unused()).map(|name| self.bind(registry, name));
        let bindings: Vec<Binding> = bindings.filter_map(Result::transpose).collect::<Result<_, _>>()?;

        let defaults = Settings::default();
        let settings = Settings {
            mode: self.file.mode,
            weighted: self.weighted(&mut known())?,
            inline_notices: self.file.inline_notices,
            cache_size: self.file.cache_size.unwrap_or(defaults.cache_size),
            max_held: self.file.max_held_bytes.unwrap_or(defaults.max_held),
            concealers: concealers(&bindings),
        };
        Ok(Firewall::new(bindings, settings))
    }

    fn configured(&self) -> impl Iterator<Item = &str> {
        self.file.scanners.iter().flatten().map(|(name, _)| name.as_str())
    }

    fn roles_of(&self, scanner: &str) -> Vec<Role> {
        let lists = self.file.roles.iter();
        lists.filter(|(_, names)| names.iter().any(|name| name == scanner)).map(|(role, _)| *role).collect()
    }

    fn weighted(&self, known: &mut dyn Iterator<Item = &str>) -> Result<Option<Weighted>, PolicyError> {
        let Some(Aggregator::Weighted(weighted)) = &self.file.aggregator else { return Ok(None) };
        let known: Vec<&str> = known.collect();
        if let Some(name) = weighted.weights.keys().find(|name| !known.contains(&name.as_str())) {
            let path = ["aggregator", "weighted", "weights", name];
            return Err(self.document.error(&path, names::unknown("scanner", name, known)));
        }
        if weighted.threshold <= 0.0 {
            return Err(self
                .document
                .error(&["aggregator", "weighted", "threshold"], "the threshold must be above 0"));
        }
        Ok(Some(weighted.clone()))
    }

    /// Checks the settings of the scanner `name`, and builds it if a role uses it.
    fn bind(&self, registry: &Registry, name: &str) -> Result<Option<Binding>, PolicyError> {
        let document = &self.document;
        let settings = self.file.scanners.as_ref().and_then(|scanners| scanners.get(name)?.clone());
        // A list of rules is the scanner's own, as in a constitution; a map overrides actions.
        let is_common = |(key, value): &(String, Value)| {
            COMMON_KEYS.contains(&key.as_str()) && !(key == "rules" && value.is_array())
        };
        let (common, mut own): (Map<_, _>, Map<_, _>) = settings.into_iter().flatten().partition(is_common);
        let common: Common = document.read(&["scanners", name], &common.into(), &[])?;
        let type_name = common.kind.as_deref().unwrap_or(name);
        let Some(kind) = registry.types.get(type_name) else {
            let message = names::unknown("scanner", type_name, registry.types.keys().map(String::as_str));
            let hint = if common.kind.is_none() { " A new name needs a `type`." } else { "" };
            return Err(document.error(&["scanners", name, "type"], message + hint));
        };
        if self.file.llm.is_some() && ["judge", "alignment", "llama_guard"].contains(&type_name) {
            inherit_llm(own.entry("llm").or_insert(Map::new().into()), &document.root["llm"]);
        }
        if !self.file.tools.is_empty() && type_name == "tool_policy" {
            own.entry("tools").or_insert_with(|| document.root["tools"].clone());
        }
        let recipe = (kind.read)(document, &["scanners", name], &own.into())?;
        let allow = common.allow.iter().enumerate().map(|(index, pattern)| {
            Regex::new(pattern)
                .map_err(|error| document.error(&["scanners", name, "allow", &index.to_string()], error))
        });
        let allow = allow.collect::<Result<_, _>>()?;
        let roles = self.roles_of(name);
        if roles.is_empty() {
            return Ok(None);
        }

        let scanner =
            recipe().map_err(|error| document.error(&["scanners", name], format!("{name}: {error}")))?;
        if !common.rules.is_empty()
            && let Some(known) = scanner.rules()
            && let Some(rule) = common.rules.keys().find(|rule| !known.contains(&rule.as_str()))
        {
            return Err(
                document.error(&["scanners", name, "rules", rule], names::unknown("rule", rule, known))
            );
        }
        if let Some(leader) = scanner.follows()
            && let Some(role) =
                roles.iter().find(|role| leader == name || !self.roles_of(leader).contains(role))
        {
            let message =
                format!("{name} goes by the score of {leader:?}, which does not read the role {role}");
            return Err(document.error(&["scanners", name, "when", "scanner"], message));
        }
        Ok(Some(Binding {
            action: common.action.or(self.file.action),
            rules: common.rules,
            allow,
            on_error: common.on_error.unwrap_or(scanner.on_error()),
            timeout: common.timeout_ms.map(Duration::from_millis),
            ..Binding::new(name, scanner, &roles)
        }))
    }
}

/// Fills in what a scanner's `llm` leaves out. A key is for one server, so another inherits nothing but the model.
fn inherit_llm(own: &mut Value, shared: &Value) {
    let is_elsewhere =
        ["base_url", "provider"].iter().any(|key| own.get(key).is_some_and(|value| *value != shared[key]));
    let (Some(own), Some(shared)) = (own.as_object_mut(), shared.as_object()) else { return };
    for (key, value) in shared.iter().filter(|(key, _)| !is_elsewhere || *key == "model") {
        own.entry(key).or_insert_with(|| value.clone());
    }
}

/// The policy's own scanners of values without its exceptions, and the built-in ones where it has none.
fn concealers(bindings: &[Binding]) -> Vec<Binding> {
    let masking = bindings.iter().filter(|binding| binding.scanner.job() == gatewright_core::Job::Mask);
    let mut concealers: Vec<_> =
        masking.map(|binding| Binding::new(&binding.name, binding.scanner.clone(), &[])).collect();
    let secrets = Secrets::new(Default::default()).map(|scanner| Arc::new(scanner) as Arc<dyn Scanner>);
    let pii = Pii::new(Default::default()).map(|scanner| Arc::new(scanner) as Arc<dyn Scanner>);
    for (name, scanner) in [("secrets", secrets), ("pii", pii)] {
        if !concealers.iter().any(|binding| binding.name == name) {
            concealers.push(Binding::new(
                name,
                scanner.expect("the built-in rules alone always compile"),
                &[],
            ));
        }
    }
    concealers
}
