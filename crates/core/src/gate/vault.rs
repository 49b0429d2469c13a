//! The values masked in one request, and the rules for giving them back.

use std::{collections::HashMap, ops::Range, sync::LazyLock};

use regex::Regex;

use super::{hosts, known::Known};
use crate::{
    Role, Turn,
    edit::{self, Edit},
    text::looks_like_json,
};

/// Captures the label. A model that repeats a placeholder may change its case and dashes or drop its brackets.
pub(super) static PLACEHOLDER: LazyLock<Regex> = LazyLock::new(|| {
    let name = "(?i-u:masked[-_]([a-z0-9_-]{1,48})[-_][0-9a-f]{12})";
    Regex::new(&format!(r"\[{name}\]|{name}")).expect("valid")
});

/// How many hex digits of the hash a placeholder has.
const HASH_DIGITS: usize = 12;

/// The key that placeholders are derived with.
#[derive(Clone)]
pub struct MaskKey([u8; 32]);

impl MaskKey {
    /// Derives a key from secret bytes of any length.
    pub fn new(secret: &[u8]) -> MaskKey {
        MaskKey(blake3::derive_key("gatewright placeholders", secret))
    }

    /// A hasher with this key, for fingerprints that give nothing away.
    pub fn hasher(&self) -> blake3::Hasher {
        blake3::Hasher::new_keyed(&blake3::derive_key("gatewright fingerprints", &self.0))
    }
}

struct Entry {
    written: String,
    /// `written` without the escapes of the JSON text that held it.
    value: String,
    placeholder: String,
    /// The messages that hold it, in order.
    sources: Vec<usize>,
}

#[derive(Default)]
pub(super) struct Vault {
    entries: Vec<Entry>,
    by_written: HashMap<String, usize>,
    by_hash: HashMap<String, usize>,
    known: Known,
}

impl Vault {
    /// The placeholder for the value at `span` of `text`, which belongs to the message at `source`.
    pub fn mask(
        &mut self,
        key: &MaskKey,
        label: &str,
        text: &str,
        span: Range<usize>,
        source: usize,
    ) -> Edit {
        let written = &text[span.clone()];
        let index = *self.by_written.entry(written.into()).or_insert_with(|| {
            let hash = blake3::keyed_hash(&key.0, written.as_bytes()).to_hex();
            let label = label.to_lowercase().replace(|c: char| !c.is_ascii_alphanumeric(), "_");
            let hash = &hash[..HASH_DIGITS];
            let unescaped =
                looks_like_json(text).then(|| serde_json::from_str(&format!("\"{written}\"")).ok());
            let value = unescaped.flatten().unwrap_or_else(|| written.to_owned());
            let placeholder = format!("[masked-{label:.48}-{hash}]");
            self.by_hash.insert(hash.into(), self.entries.len());
            self.entries.push(Entry { written: written.into(), value, placeholder, sources: Vec::new() });
            self.entries.len() - 1
        });
        self.entries[index].sources.push(source);
        Edit { span, text: self.entries[index].placeholder.clone() }
    }

    /// Call once all values are in.
    pub fn seal(&mut self) {
        let spellings: Vec<&str> =
            self.entries.iter().flat_map(|entry| [&*entry.written, &*entry.value]).collect();
        self.known = Known::new(spellings.into_iter());
    }

    /// Masks the values of this or an earlier message wherever they recur in `text`. Later values are left,
    /// so that a longer conversation never changes the bytes of its beginning.
    pub fn mask_repeats(&mut self, text: &str, source: usize) -> Vec<Edit> {
        let mut edits = Vec::new();
        for (spelling, span) in self.known.find(text) {
            let entry = &mut self.entries[spelling / 2];
            if entry.sources[0] <= source {
                entry.sources.push(source);
                edits.push(Edit { span, text: entry.placeholder.clone() });
            }
        }
        edits
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Whether `found` is or holds a masked value.
    pub fn holds(&self, found: &str) -> bool {
        self.by_written.contains_key(found) || self.known.find(found).next().is_some()
    }

    fn entry(&self, placeholder: &str) -> Option<&Entry> {
        let name = placeholder.trim_end_matches(']');
        self.by_hash
            .get(&name[name.len() - HASH_DIGITS..].to_ascii_lowercase())
            .map(|index| &self.entries[*index])
    }

    /// Gives back, in `range` of a reply, the values that the user supplied, except inside a stranger's link.
    pub fn restore_text(&self, text: &str, range: Range<usize>, history: &[Turn]) -> Vec<Edit> {
        if self.is_empty() {
            return Vec::new();
        }
        let restore = |found: regex::Match| {
            let span = range.start + found.start()..range.start + found.end();
            let entry = self.entry(found.as_str())?;
            let from_user = entry.sources.iter().any(|source| history[*source].role == Role::User);
            let stays_private = hosts::around(text, &span).all(|host| entry.may_reach(host, history));
            (from_user && stays_private).then(|| {
                let quoted =
                    looks_like_json(text).then(|| serde_json::Value::from(&*entry.value).to_string());
                Edit {
                    span,
                    text: quoted.map_or(entry.value.clone(), |quoted| quoted[1..quoted.len() - 1].into()),
                }
            })
        };
        PLACEHOLDER.find_iter(&text[range.clone()]).filter_map(restore).collect()
    }

    /// Gives back every value in an argument of a call whose arguments name `call_hosts`.
    pub fn restore_argument(&self, text: &str, call_hosts: &[&str], history: &[Turn]) -> Restored {
        let mut restored = Restored::default();
        let mut edits = Vec::new();
        for found in PLACEHOLDER.find_iter(text) {
            let Some(entry) = self.entry(found.as_str()) else {
                restored.has_unknown = true;
                continue;
            };
            restored.reaches_stranger |= !call_hosts.iter().all(|host| entry.may_reach(host, history));
            edits.push(Edit { span: found.range(), text: entry.value.clone() });
        }
        restored.text = edit::apply_any(text, edits);
        restored
    }
}

#[derive(Default)]
pub(super) struct Restored {
    pub text: Option<String>,
    pub has_unknown: bool,
    pub reaches_stranger: bool,
}

impl Entry {
    /// A host is trusted with a value if the user or the operator named it, or the text that the value came in.
    fn may_reach(&self, host: &str, history: &[Turn]) -> bool {
        let trusted = history.iter().filter(|turn| matches!(turn.role, Role::User | Role::System));
        let source = Some(&history[self.sources[0]]).filter(|turn| turn.role != Role::Assistant);
        hosts::is_loopback(host) || trusted.chain(source).any(|turn| turn.names_host(host))
    }
}
