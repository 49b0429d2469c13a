//! Turns the built-in rules into JSON, which loads ten times as fast as YAML, and sets their examples apart.

use std::{env, error::Error, fs, path::Path};

use serde_json::{Value, json};

/// Everywhere else a number or a truth value is text, as YAML's reader would have taken it.
const TYPED_KEYS: [&str; 9] =
    ["cwe", "into", "below", "returns", "indexes", "missing", "built", "literal", "list"];

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=rules");
    let mut paths =
        fs::read_dir("rules")?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>, std::io::Error>>()?;
    paths.sort();
    let mut files = Vec::new();
    for path in paths {
        let options = serde_saphyr::options! { strict_booleans: true };
        let mut file: Value = serde_saphyr::from_str_with_options(&fs::read_to_string(&path)?, options)
            .map_err(|error| format!("{}: {error}", path.display()))?;
        spell_out(&mut file);
        files.push(json!([format!("code/{}", path.file_name().unwrap_or_default().display()), file]));
    }
    let folder = env::var("OUT_DIR")?;
    fs::write(Path::new(&folder).join("with-examples.json"), json!(files).to_string())?;
    let rules = files.iter_mut().filter_map(|file| file[1].get_mut("rules")?.as_array_mut()).flatten();
    rules
        .filter_map(Value::as_object_mut)
        .for_each(|rule| rule.retain(|key, _| key != "hits" && key != "passes"));
    Ok(fs::write(Path::new(&folder).join("rules.json"), json!(files).to_string())?)
}

fn spell_out(value: &mut Value) {
    match value {
        Value::Object(entries) => {
            entries
                .iter_mut()
                .filter(|(key, _)| !TYPED_KEYS.contains(&key.as_str()))
                .for_each(|(_, value)| spell_out(value));
        }
        Value::Array(items) => items.iter_mut().for_each(spell_out),
        Value::Number(_) | Value::Bool(_) => *value = value.to_string().into(),
        Value::Null | Value::String(_) => {}
    }
}
