//! All that a reload replaces: the clients with their upstreams and policies, and the certificate.

use std::{
    collections::{BTreeMap, HashMap},
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use gatewright::{Document, Policy, names};
use gatewright_core::Mode;
use gatewright_traces::TraceScanner;
use rustls::{
    ServerConfig,
    pki_types::{CertificateDer, PrivateKeyDer, pem::PemObject},
};
use serde::Deserialize;
use tokio_rustls::TlsAcceptor;

use crate::{Error, Guard, Log, access::Limits, upstream::Upstream};

/// A shorter key could be guessed.
const SHORTEST_KEY: usize = 16;

/// Where a gateway's setup comes from.
#[derive(Clone, Default)]
pub struct Sources {
    /// The provider for clients that bring their own key. Without it, only the clients of `config` are served.
    pub upstream: Option<String>,
    /// The preset or file for them, and for each client that names none.
    pub policy: String,
    /// A file of upstreams and clients.
    pub config: Option<PathBuf>,
    /// The PEM files of a certificate chain and its key.
    pub tls: Option<[PathBuf; 2]>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
struct ConfigFile {
    upstreams: BTreeMap<String, UpstreamEntry>,
    clients: BTreeMap<String, ClientEntry>,
    /// For each key, unless its client has its own.
    limits: Limits,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct UpstreamEntry {
    url: String,
    api_key_env: Option<String>,
    api_key_file: Option<PathBuf>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ClientEntry {
    key_env: Option<String>,
    key_file: Option<PathBuf>,
    upstream: Option<String>,
    policy: Option<String>,
    #[serde(default)]
    limits: Limits,
}

/// A compiled policy.
pub(crate) struct Rules {
    pub guard: Guard,
    pub traces: TraceScanner,
    pub unguarded_routes: Vec<String>,
}

/// Someone whom the gateway serves.
pub(crate) struct Client {
    /// Empty for those who present no key of the gateway.
    pub name: String,
    pub policy: String,
    pub rules: Arc<Rules>,
    pub upstream: Option<Arc<Upstream>>,
    /// What the upstream is sent in place of the client's key.
    pub provider_key: Option<String>,
    pub limits: Limits,
}

#[derive(Default)]
pub(crate) struct Setup {
    /// By the hash of their key, which takes the same time to look up however near a guess is.
    pub clients: HashMap<blake3::Hash, Arc<Client>>,
    pub anyone: Option<Arc<Client>>,
    pub policies: BTreeMap<String, Arc<Rules>>,
    pub tls: Option<TlsAcceptor>,
    /// All that it was read from.
    pub files: Vec<PathBuf>,
}

impl Setup {
    /// `patience` is how long an upstream may be silent.
    pub fn load(sources: &Sources, patience: Duration, log: &Log) -> Result<Setup, Error> {
        let mut setup = Setup::default();
        let rules = setup.rules(Path::new(""), &sources.policy, log)?;
        let upstream =
            sources.upstream.as_deref().map(|root| Upstream::new(root, patience)).transpose()?.map(Arc::new);
        let mut anyone = Client {
            name: String::new(),
            policy: sources.policy.clone(),
            rules,
            upstream,
            provider_key: None,
            limits: Limits::default(),
        };
        if let Some(path) = &sources.config {
            anyone.limits = setup.configure(path, &anyone, patience, log)?;
        }
        setup.anyone = anyone.upstream.is_some().then(|| anyone.into());
        setup.tls = sources.tls.as_ref().map(acceptor).transpose()?;
        setup.files.extend(sources.tls.iter().flatten().chain(&sources.config).cloned());
        Ok(setup)
    }

    /// Adds the clients of the file at `path`, and returns its limits for any key.
    fn configure(
        &mut self,
        path: &Path,
        anyone: &Client,
        patience: Duration,
        log: &Log,
    ) -> Result<Limits, Error> {
        let yaml = std::fs::read_to_string(path)
            .map_err(|error| format!("cannot read {}: {error}", path.display()))?;
        let (document, folder) =
            (Document::parse(&path.display().to_string(), &yaml)?, path.parent().unwrap_or(path));
        let file: ConfigFile = document.read(&[], &document.root, &[])?;
        if file.clients.is_empty() && anyone.upstream.is_none() {
            return Err(document
                .error(&[], "it names no `clients`, and without --upstream nobody else is served")
                .into());
        }
        let mut upstreams = BTreeMap::new();
        for (name, entry) in &file.upstreams {
            let place = |error: String| document.error(&["upstreams", name], error);
            let key = self
                .secret(&entry.api_key_env, entry.api_key_file.as_ref().map(|file| folder.join(file)))
                .map_err(place)?;
            upstreams.insert(
                name.as_str(),
                (Some(Arc::new(Upstream::new(&entry.url, patience).map_err(place)?)), key),
            );
        }
        for (name, entry) in &file.clients {
            let place = |key: &str, error: String| document.error(&["clients", name, key], error);
            let key = self
                .secret(&entry.key_env, entry.key_file.as_ref().map(|file| folder.join(file)))
                .map_err(|error| place("", error))?;
            let key = key.filter(|key| key.len() >= SHORTEST_KEY);
            let key = key.ok_or_else(|| {
                place(
                    "",
                    format!(
                        "it needs a `key_env` or `key_file` with a key of at least {SHORTEST_KEY} characters"
                    ),
                )
            })?;
            let (upstream, provider_key) = match &entry.upstream {
                Some(wanted) => upstreams.get(wanted.as_str()).cloned().ok_or_else(|| {
                    place("upstream", names::unknown("upstream", wanted, upstreams.keys().copied()))
                })?,
                None => (anyone.upstream.clone(), None),
            };
            let rules = entry
                .policy
                .as_ref()
                .map(|policy| self.rules(folder, policy, log))
                .transpose()
                .map_err(|error| place("policy", error.to_string()))?;
            let client = Client {
                name: name.clone(),
                policy: entry.policy.as_ref().unwrap_or(&anyone.policy).clone(),
                rules: rules.unwrap_or_else(|| anyone.rules.clone()),
                limits: entry.limits.or(file.limits),
                upstream,
                provider_key,
            };
            if let Some(other) = self.clients.insert(blake3::hash(key.as_bytes()), client.into()) {
                return Err(place("", format!("{} has the same key", other.name)).into());
            }
        }
        Ok(file.limits)
    }

    /// Compiles each policy once.
    fn rules(&mut self, folder: &Path, name: &str, log: &Log) -> Result<Arc<Rules>, Error> {
        let is_preset = gatewright::PRESETS.iter().any(|(preset, _)| *preset == name);
        let known_as = if is_preset { name.into() } else { folder.join(name).display().to_string() };
        if !self.policies.contains_key(&known_as) {
            let policy = Policy::load_in(folder, name)?;
            self.files.extend_from_slice(policy.files());
            let guard = Guard::new(&policy, log)?;
            let rules = Rules {
                traces: TraceScanner::sharing(&policy, guard.firewall.clone())?,
                guard,
                unguarded_routes: policy.unguarded_routes().into(),
            };
            self.policies.insert(known_as.clone(), rules.into());
        }
        Ok(self.policies[&known_as].clone())
    }

    fn secret(&mut self, variable: &Option<String>, file: Option<PathBuf>) -> Result<Option<String>, String> {
        let secret = match (variable, &file) {
            (None, None) => return Ok(None),
            // Someone may have written the key itself here.
            (Some(variable), None) => {
                std::env::var(variable).map_err(|_| "the variable of its key is not set".to_owned())?
            }
            (None, Some(file)) => std::fs::read_to_string(file)
                .map_err(|error| format!("cannot read {}: {error}", file.display()))?,
            (Some(_), Some(_)) => return Err("its key comes from a variable or a file, not both".into()),
        };
        self.files.extend(file);
        match secret.trim_start_matches('\u{FEFF}').trim() {
            secret if secret.is_empty() || !secret.bytes().all(|byte| byte.is_ascii_graphic()) => {
                Err("its key is empty, or holds a space or a character outside ASCII".into())
            }
            secret => Ok(Some(secret.into())),
        }
    }

    /// Whether anyone at all is served with a key of the operator's.
    pub fn lends_a_key(&self) -> bool {
        self.anyone.iter().flat_map(|anyone| &anyone.upstream).any(|upstream| upstream.has_key_in_url())
    }

    pub fn describe(&self) -> Vec<String> {
        let describe = |client: &Arc<Client>| {
            let who = if client.name.is_empty() { "any client" } else { &client.name };
            let upstream =
                client.upstream.as_ref().map_or("no upstream".into(), |upstream| upstream.address());
            let is_monitor = client.rules.guard.firewall.settings().mode == Mode::Monitor;
            let mode = if is_monitor { " (monitor mode: nothing is blocked or masked)" } else { "" };
            format!("{who}: {upstream}, policy {}{mode}", client.policy)
        };
        let mut lines: Vec<String> = self.clients.values().map(describe).collect();
        lines.sort();
        lines.extend(self.anyone.iter().map(describe));
        lines
    }
}

fn acceptor([chain, key]: &[PathBuf; 2]) -> Result<TlsAcceptor, Error> {
    let unreadable = |path: &Path, error| format!("cannot read {} as PEM: {error}", path.display());
    let certificates = CertificateDer::pem_file_iter(chain)
        .and_then(Iterator::collect)
        .map_err(|error| unreadable(chain, error))?;
    let private = PrivateKeyDer::from_pem_file(key).map_err(|error| unreadable(key, error))?;
    let builder = ServerConfig::builder_with_provider(rustls::crypto::aws_lc_rs::default_provider().into())
        .with_safe_default_protocol_versions()?;
    let config = builder.with_no_client_auth().with_single_cert(certificates, private);
    Ok(Arc::new(
        config
            .map_err(|error| format!("cannot serve {} with {}: {error}", chain.display(), key.display()))?,
    )
    .into())
}
