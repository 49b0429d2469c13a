//! YAML files as one tree of values, each of which remembers the line that wrote it.

use std::{collections::HashMap, fmt, path::PathBuf};

use gatewright_core::names;
use serde::{
    Deserialize, Deserializer,
    de::{DeserializeOwned, MapAccess, SeqAccess, Visitor},
};
use serde_json::Value;
use serde_saphyr::Spanned;

/// Why a policy cannot be used. The text starts with the file and line, where there is one.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct PolicyError(pub(crate) String);

/// The keys and indexes that lead to a value.
type Path = Vec<String>;

/// A YAML file whose errors can name their lines.
pub struct Document {
    /// Its values.
    pub root: Value,
    /// The files that it was read from, and those that it names.
    pub(crate) files: Vec<PathBuf>,
    places: HashMap<Path, String>,
}

impl Document {
    /// Reads `yaml`, which errors call `name`.
    pub fn parse(name: &str, yaml: &str) -> Result<Document, PolicyError> {
        let options = serde_saphyr::options! { strict_booleans: true };
        let node: Node = serde_saphyr::from_str_with_options(yaml, options).map_err(|error| {
            let line = error.location().map_or(String::new(), |location| format!(":{}", location.line()));
            PolicyError(format!("{name}{line}: {}", error.without_snippet()))
        })?;
        let mut places = HashMap::from([(Path::new(), name.to_owned())]);
        let root = match node.into_value(name, &mut Path::new(), &mut places) {
            Value::Null => Value::Object(Default::default()),
            root @ Value::Object(_) => root,
            _ => {
                return Err(PolicyError(format!("{name}: it must be a map of keys and their values")));
            }
        };
        Ok(Document { root, places, files: Vec::new() })
    }

    /// Lays this document over `base`: maps are merged, everything else is replaced.
    pub(crate) fn over(self, mut base: Document) -> Document {
        merge(&mut base.root, self.root);
        base.places.extend(self.places);
        base.files.extend(self.files);
        base
    }

    /// For a key whose value no longer comes from a file.
    pub(crate) fn forget_places(&mut self, key: &str) {
        self.places.retain(|path, _| path.first().is_some_and(|first| first != key));
    }

    /// `message`, behind the place of the value at `path` or of the nearest one above it.
    pub fn error(&self, path: &[&str], message: impl fmt::Display) -> PolicyError {
        let path: Path = path.iter().map(|step| step.to_string()).collect();
        let place = (0..=path.len()).rev().find_map(|depth| self.places.get(&path[..depth]));
        PolicyError(place.map_or(message.to_string(), |place| format!("{place}: {message}")))
    }

    /// Reads `value`, which stands at `path`. `other_keys` are valid there too, and were taken out of it.
    pub fn read<T: DeserializeOwned>(
        &self,
        path: &[&str],
        value: &Value,
        other_keys: &[&str],
    ) -> Result<T, PolicyError> {
        serde_path_to_error::deserialize(value).map_err(|error| {
            let inner: Vec<String> =
                error.path().iter().map(|step| step.to_string().replace(['[', ']'], "")).collect();
            let mut path: Vec<&str> = path.iter().copied().chain(inner.iter().map(String::as_str)).collect();
            let message = error.inner().to_string();
            // Serde quotes the unknown name and then each valid one.
            let mut quoted = message.split('`').skip(1).step_by(2);
            let message = match (message.split('`').next(), quoted.next()) {
                (Some("unknown field "), Some(key)) => {
                    names::unknown("key", key, quoted.chain(other_keys.iter().copied()))
                }
                (Some("unknown variant "), Some(name)) => {
                    // Where the name is a key, the path ends just above it.
                    path.pop_if(|step| *step == "?");
                    path.push(name);
                    names::unknown("name", name, quoted)
                }
                _ => format!("{}: {message}", path.join(".")),
            };
            self.error(&path, message)
        })
    }
}

fn merge(base: &mut Value, over: Value) {
    match (base, over) {
        (Value::Object(base), Value::Object(over)) => {
            over.into_iter().for_each(|(key, value)| merge(base.entry(key).or_insert(Value::Null), value));
        }
        // A heading with nothing under it, as when its entries are commented out.
        (Value::Object(_), Value::Null) => {}
        (base, over) => *base = over,
    }
}

enum Node {
    Scalar(Value),
    List(Vec<Spanned<Node>>),
    Map(Vec<(Spanned<String>, Node)>),
}

impl Node {
    fn into_value(self, file: &str, path: &mut Path, places: &mut HashMap<Path, String>) -> Value {
        let mut child = |step: String, line: u64, node: Node| {
            path.push(step);
            places.insert(path.clone(), format!("{file}:{line}"));
            let value = node.into_value(file, path, places);
            path.pop();
            value
        };
        match self {
            Node::Scalar(value) => value,
            Node::List(items) => (0..)
                .zip(items)
                .map(|(at, item)| child(at.to_string(), item.referenced.line(), item.value))
                .collect(),
            Node::Map(entries) => {
                let entry = |(key, node): (Spanned<String>, _)| {
                    (key.value.clone(), child(key.value, key.referenced.line(), node))
                };
                Value::Object(entries.into_iter().map(entry).collect())
            }
        }
    }
}

impl<'de> Deserialize<'de> for Node {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Node, D::Error> {
        deserializer.deserialize_any(NodeVisitor)
    }
}

struct NodeVisitor;

macro_rules! scalars {
    ($($method:ident: $type:ty),+) => {
        $(fn $method<E>(self, value: $type) -> Result<Node, E> {
            Ok(Node::Scalar(value.into()))
        })+
    };
}

impl<'de> Visitor<'de> for NodeVisitor {
    type Value = Node;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a YAML value")
    }

    scalars!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_f64: f64, visit_str: &str);

    fn visit_unit<E>(self) -> Result<Node, E> {
        Ok(Node::Scalar(Value::Null))
    }

    fn visit_none<E>(self) -> Result<Node, E> {
        Ok(Node::Scalar(Value::Null))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Node, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose()).collect::<Result<_, _>>().map(Node::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Node, A::Error> {
        std::iter::from_fn(|| entries.next_entry().transpose()).collect::<Result<_, _>>().map(Node::Map)
    }
}
