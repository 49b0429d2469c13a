//! Prepares the built-in rule files, so that a process which scans one text need not compile them all.

mod needs;
#[path = "../src/pack/pattern.rs"]
#[expect(dead_code, reason = "shared with the crate, which uses the rest")]
mod pattern;

use std::{env, error::Error, fmt::Write, fs, path::Path};

use serde_json::{Value, json};

/// Each scanner's files. Of two rules that find the same text, the earlier one names it.
const FILES: [(&str, &str); 5] = [
    (
        "injection",
        "rules/en rules/markup rules/agents rules/errands rules/zh rules/de rules/es rules/fr rules/pt rules/it \
        rules/nl rules/ru rules/ja rules/ko rules/ar rules/tr",
    ),
    ("secrets", "rules/providers rules/generic"),
    ("pii", "identity finance contact"),
    ("stop_phrases", "rules"),
    ("regex", "defaults"),
];

fn main() -> Result<(), Box<dyn Error>> {
    let folder = env::var("OUT_DIR")?;
    for (scanner, names) in FILES {
        let (mut sources, mut files, mut all_needs) = (String::new(), Vec::new(), String::new());
        for name in names.split(' ').map(|name| format!("{scanner}/{name}.yaml")) {
            println!("cargo::rerun-if-changed=src/{name}");
            let yaml = fs::read_to_string(Path::new("src").join(&name))?;
            let file = prepare(&yaml, &mut all_needs).map_err(|error| format!("{name}: {error}"))?;
            write!(sources, "({name:?}, {yaml:?}),")?;
            files.push(json!([name, file]));
        }
        let code =
            format!("Builtin::new({scanner:?}, &[{sources}], {:?}, {all_needs:?})", json!(files).to_string());
        fs::write(Path::new(&folder).join(format!("{scanner}.rs")), code)?;
    }
    Ok(())
}

/// The file without its examples. A line for each of its patterns goes to `all_needs`.
fn prepare(yaml: &str, all_needs: &mut String) -> Result<Value, Box<dyn Error>> {
    let mut file: Value =
        serde_saphyr::from_str_with_options(yaml, serde_saphyr::options! { strict_booleans: true })?;
    let terms: Option<_> = serde_json::from_value(file["terms"].clone())?;
    let syntax = pattern::Syntax { phrases: file["phrases"] == true, terms: terms.unwrap_or_default() };
    for rule in file["rules"].as_array_mut().into_iter().flatten().filter_map(Value::as_object_mut) {
        rule.retain(|key, _| key != "hits" && key != "passes");
        for pattern in rule["patterns"].as_array().into_iter().flatten() {
            let tree = pattern::parse(&syntax.source(pattern.as_str().ok_or("a pattern is no string")?)?)?;
            writeln!(all_needs, "{}", needs::of(&tree))?;
        }
    }
    Ok(file)
}
