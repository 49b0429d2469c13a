//! Presets, and laying a policy over those that it extends.

use std::path::Path;

use gatewright_core::names;
use serde_json::Value;

use crate::{PolicyError, document::Document};

/// The name and YAML of each preset.
pub const PRESETS: [(&str, &str); 5] = [
    ("default", include_str!("presets/default.yaml")),
    ("chat_bot", include_str!("presets/chat_bot.yaml")),
    ("coding_assistant", include_str!("presets/coding_assistant.yaml")),
    ("privacy", include_str!("presets/privacy.yaml")),
    ("strict", include_str!("presets/strict.yaml")),
];

/// A longer chain of `extends` is taken for a circle.
pub(crate) const MAX_LAYERS: usize = 16;

/// The preset or file `name` laid over all that it extends. `fail` places an error where `name` was written.
pub(crate) fn layers(
    name: &str,
    folder: &Path,
    room: usize,
    fail: &dyn Fn(String) -> PolicyError,
) -> Result<Document, PolicyError> {
    let room = room.checked_sub(1).ok_or_else(|| fail(format!("{name} extends itself")))?;
    if let Some((_, yaml)) = PRESETS.iter().find(|(preset, _)| *preset == name) {
        let document = Document::parse(name, yaml)?;
        return if name == "default" { Ok(document) } else { extend(document, folder, room) };
    }
    let path = folder.join(name);
    let yaml = std::fs::read_to_string(&path).map_err(|error| {
        match name.contains(['.', '/', '\\']) || path.exists() {
            true => fail(format!("cannot read the policy {}: {error}", path.display())),
            false => fail(names::unknown("preset", name, PRESETS.map(|(preset, _)| preset))),
        }
    })?;
    let mut document = Document::parse(&path.display().to_string(), &yaml)?;
    document.files.push(path.clone());
    extend(document, path.parent().unwrap_or(folder), room)
}

pub(crate) fn extend(mut document: Document, folder: &Path, room: usize) -> Result<Document, PolicyError> {
    let scanners = document.root.get_mut("scanners").and_then(Value::as_object_mut).into_iter().flatten();
    for (key, value) in scanners.filter_map(|(_, settings)| settings.as_object_mut()).flatten() {
        let paths = match (key.as_str(), value) {
            ("packs", Value::Array(paths)) => &mut paths[..],
            ("weights", path) => std::slice::from_mut(path),
            ("model", path) if path.as_str().is_some_and(|path| path.starts_with('.')) => {
                std::slice::from_mut(path)
            }
            _ => continue,
        };
        for path in paths {
            if let Value::String(path) = path {
                *path = folder.join(&path).display().to_string();
                document.files.push(path.as_str().into());
            }
        }
    }
    let base: Option<String> = document.read(&["extends"], &document.root["extends"], &[])?;
    let base = layers(base.as_deref().unwrap_or("default"), folder, room, &|error| {
        document.error(&["extends"], error)
    })?;
    Ok(document.over(base))
}
