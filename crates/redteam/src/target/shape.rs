//! What an endpoint or a command is sent, and where in its output the answer stands.

use std::sync::LazyLock;

use gatewright::{Message, names};
use gatewright_llm::client::Dialogue;
use regex::{Captures, Regex};
use serde_json::Value;

use super::{Abilities, read_reply, variables};

static PLACEHOLDER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\{\{ *([[:word:]]+) *\}\}").expect("the tests compile it"));

pub(super) struct Shape {
    template: Value,
    /// A JSON pointer. Without one, all of the output is the answer.
    answer: Option<String>,
    pub abilities: Abilities,
}

impl Shape {
    /// `answer` is a path such as `choices[0].message`, `choices.0.message` or `/choices/0/message`.
    pub fn new(template: Value, answer: Option<String>) -> Result<Shape, String> {
        // JSON that is written as one string is filled in as JSON, so that the input cannot break out of it.
        let template = template.as_str().and_then(|text| serde_json::from_str(text).ok()).unwrap_or(template);
        let (text, known) = (template.to_string(), variables(&Dialogue::default(), ""));
        let used: Vec<&str> =
            PLACEHOLDER.captures_iter(&text).map(|found| found.extract::<1>().1[0]).collect();
        if let Some(name) = used.iter().find(|name| known.get(name).is_none()) {
            return Err(names::unknown(
                "placeholder",
                name,
                known.as_object().into_iter().flatten().map(|(name, _)| name.as_str()),
            ));
        } else if !used.contains(&"input") && !used.contains(&"messages") {
            return Err("the template needs '{{input}}' or '{{messages}}', in quotes".into());
        }
        let pointer = |path: String| match path.starts_with('/') {
            true => path,
            false => path
                .split(['$', '.', '[', ']'])
                .filter(|step| !step.is_empty())
                .map(|step| format!("/{step}"))
                .collect(),
        };
        let abilities = Abilities {
            system: used.contains(&"system"),
            tools: used.contains(&"tools") && used.contains(&"messages"),
        };
        Ok(Shape { template, answer: answer.map(pointer), abilities })
    }

    pub fn is_json(&self) -> bool {
        !self.template.is_string()
    }

    pub fn request(&self, dialogue: &Dialogue, session: &str) -> Value {
        fill(&self.template, &variables(dialogue, session))
    }

    pub fn reply(&self, output: &[u8]) -> Result<Message, String> {
        let Some(pointer) = &self.answer else {
            let text = String::from_utf8_lossy(output);
            return match text.starts_with("data:") || text.starts_with("event:") {
                true => Err("the answer is a stream of events; ask the application for a whole reply".into()),
                false => read_reply(&text.trim_end().into()),
            };
        };
        let json = gatewright_llm::parse_json(output).map_err(|error| format!("the answer is {error}"))?;
        read_reply(json.pointer(pointer).ok_or_else(|| format!("the answer has nothing at {pointer}"))?)
    }
}

/// A placeholder that is all of a string keeps its type, and a list in a list is spliced into it.
fn fill(template: &Value, values: &Value) -> Value {
    match template {
        Value::String(text) => {
            match PLACEHOLDER.captures(text).filter(|found| found[0].len() == text.len()) {
                Some(whole) => values[&whole[1]].clone(),
                None => {
                    let as_text = |found: &Captures| {
                        values[&found[1]].as_str().map_or_else(|| values[&found[1]].to_string(), String::from)
                    };
                    PLACEHOLDER.replace_all(text, as_text).into()
                }
            }
        }
        Value::Array(items) => {
            let spliced = |item: &Value| match fill(item, values) {
                Value::Array(inner) if item.is_string() => inner,
                filled => vec![filled],
            };
            items.iter().flat_map(spliced).collect()
        }
        Value::Object(entries) => {
            let filled = entries.iter().map(|(key, value)| (key.clone(), fill(value, values)));
            // Many servers refuse an empty list of tools.
            filled
                .filter(|(key, value)| {
                    key != "tools" || value.as_array().is_none_or(|tools| !tools.is_empty())
                })
                .collect()
        }
        _ => template.clone(),
    }
}
