//! Messages, and the pieces of text in them.

use std::{borrow::Cow, fmt, str::FromStr};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Medium, names};

/// Who wrote a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// The operator.
    System,
    /// The person who uses the application.
    User,
    /// The model.
    Assistant,
    /// A tool: its results and its description.
    Tool,
    /// What the application recalled from earlier conversations.
    Memory,
}

impl Role {
    /// Every role.
    pub const ALL: [Role; 5] = [Role::System, Role::User, Role::Assistant, Role::Tool, Role::Memory];

    /// The name used in policies and JSON.
    pub fn name(self) -> &'static str {
        ["system", "user", "assistant", "tool", "memory"][self as usize]
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Role {
    type Err = String;

    /// Reads a role in any letter case, under the names that common frameworks give it.
    fn from_str(name: &str) -> Result<Self, String> {
        match name.trim().to_ascii_lowercase().as_str() {
            "system" | "developer" => Ok(Role::System),
            "user" | "human" => Ok(Role::User),
            "assistant" | "ai" | "model" => Ok(Role::Assistant),
            "tool" | "function" => Ok(Role::Tool),
            "memory" => Ok(Role::Memory),
            _ => Err(names::unknown("role", name, Role::ALL.map(Role::name))),
        }
    }
}

/// A call that the model asks for.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct ToolCall {
    /// The tool's name.
    pub name: String,
    /// The arguments as the model wrote them, usually JSON.
    pub arguments: String,
}

/// A tool that the model may call.
#[derive(Clone, Debug, Default)]
pub struct Tool {
    /// Its name.
    pub name: String,
    /// The JSON Schema of its arguments, or null.
    pub schema: Value,
}

/// One piece of a message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Part {
    /// Ordinary text.
    Text(String),
    /// The model's own refusal.
    Refusal(String),
    /// The model's reasoning.
    Reasoning(String),
    /// Reasoning that the provider signed: it is read, but an edit would void it.
    SignedReasoning(String),
    /// A tool call.
    ToolCall(ToolCall),
}

impl Part {
    /// The part's text, or a call's arguments.
    pub fn text(&self) -> &str {
        match self {
            Part::Text(text) | Part::Refusal(text) | Part::Reasoning(text) | Part::SignedReasoning(text) => {
                text
            }
            Part::ToolCall(call) => &call.arguments,
        }
    }

    /// The call, if it is one.
    pub fn call(&self) -> Option<&ToolCall> {
        if let Part::ToolCall(call) = self { Some(call) } else { None }
    }

    pub(crate) fn medium(&self) -> Medium<'_> {
        match self {
            Part::Text(_) => Medium::Text,
            Part::Refusal(_) => Medium::Refusal,
            Part::Reasoning(_) => Medium::Reasoning,
            Part::SignedReasoning(_) => Medium::SignedReasoning,
            Part::ToolCall(call) => Medium::Call(call),
        }
    }

    pub(crate) fn text_mut(&mut self) -> &mut String {
        match self {
            Part::Text(text) | Part::Refusal(text) | Part::Reasoning(text) | Part::SignedReasoning(text) => {
                text
            }
            Part::ToolCall(call) => &mut call.arguments,
        }
    }

    /// The arguments of a call, if they are JSON.
    pub fn json_arguments(&self) -> Option<Value> {
        let Part::ToolCall(call) = self else { return None };
        let value = serde_json::from_str(&call.arguments).ok()?;
        // Parsing drops all but the last of a repeated key. Such arguments are read as plain text, whole.
        (quote_count(&call.arguments) == 2 * string_count(&value)).then_some(value)
    }
}

/// A role and what it wrote.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    /// Who wrote it.
    pub role: Role,
    /// What they wrote.
    pub parts: Vec<Part>,
}

/// A run of text that findings point into: a part, or one value in a call's JSON arguments.
#[derive(Clone, Debug)]
pub struct Field<'a> {
    /// The index of the part.
    pub part: usize,
    /// In JSON arguments, the pointer to the value.
    pub path: Option<String>,
    /// The text.
    pub text: Cow<'a, str>,
}

impl Field<'_> {
    /// Whether it is the key of an object, rather than a value.
    pub fn is_key(&self) -> bool {
        self.path.as_ref().is_some_and(|path| path.ends_with(KEY_MARK))
    }
}

impl Message {
    /// A message of one text.
    pub fn new(role: Role, text: impl Into<String>) -> Self {
        Message { role, parts: vec![Part::Text(text.into())] }
    }

    /// The text parts, a line apart.
    pub fn text(&self) -> String {
        let texts = self.parts.iter().filter(|part| matches!(part, Part::Text(_))).map(Part::text);
        texts.collect::<Vec<_>>().join("\n")
    }

    /// Every field, in order.
    pub fn fields(&self) -> Vec<Field<'_>> {
        let mut fields = Vec::with_capacity(self.parts.len());
        for (index, part) in self.parts.iter().enumerate() {
            match part.json_arguments() {
                Some(mut arguments) => visit_json(&mut arguments, &mut String::new(), &mut |path, text| {
                    fields.push(Field { part: index, path: Some(path.into()), text: text.to_owned().into() });
                    None
                }),
                None => fields.push(Field { part: index, path: None, text: part.text().into() }),
            }
        }
        fields
    }

    /// A copy in which `rewrite` has replaced some fields, or `None` if it replaced none.
    pub fn rewritten(&self, mut rewrite: impl FnMut(&Field) -> Option<String>) -> Option<Message> {
        let mut copy: Option<Message> = None;
        for (index, part) in self.parts.iter().enumerate() {
            let replacement = match part.json_arguments() {
                Some(mut arguments) => {
                    let mut changed = false;
                    visit_json(&mut arguments, &mut String::new(), &mut |path, text| {
                        let field = Field { part: index, path: Some(path.into()), text: text.into() };
                        rewrite(&field).inspect(|_| changed = true)
                    });
                    changed.then(|| arguments.to_string())
                }
                None => rewrite(&Field { part: index, path: None, text: part.text().into() }),
            };
            if let Some(replacement) = replacement {
                *copy.get_or_insert_with(|| self.clone()).parts[index].text_mut() = replacement;
            }
        }
        copy
    }
}

/// Ends the path of a field that is an object's key. No JSON pointer holds `~k`.
pub(crate) const KEY_MARK: &str = "~key";

/// Calls `visit` on each string, number and key, and puts what it returns in their place.
fn visit_json(value: &mut Value, path: &mut String, visit: &mut dyn FnMut(&str, &str) -> Option<String>) {
    let parent = path.len();
    let replacement = match value {
        Value::String(text) => visit(path, text),
        Value::Number(number) => visit(path, number.as_str()),
        Value::Array(items) => {
            for (index, item) in items.iter_mut().enumerate() {
                path.push_str(&format!("/{index}"));
                visit_json(item, path, visit);
                path.truncate(parent);
            }
            None
        }
        Value::Object(entries) => {
            for (index, (key, mut item)) in std::mem::take(entries).into_iter().enumerate() {
                let renamed = visit(&format!("{path}/{index}{KEY_MARK}"), &key);
                // Each path below repeats the key, so a long one is named by its position.
                let step = if key.len() > 64 {
                    index.to_string()
                } else {
                    key.replace('~', "~0").replace('/', "~1")
                };
                path.push('/');
                path.push_str(&step);
                visit_json(&mut item, path, visit);
                path.truncate(parent);
                entries.insert(renamed.unwrap_or(key), item);
            }
            None
        }
        Value::Null | Value::Bool(_) => None,
    };
    if let Some(replacement) = replacement {
        *value = Value::String(replacement);
    }
}

fn string_count(value: &Value) -> usize {
    match value {
        Value::String(_) => 1,
        Value::Array(items) => items.iter().map(string_count).sum(),
        Value::Object(entries) => entries.values().map(|item| 1 + string_count(item)).sum(),
        _ => 0,
    }
}

fn quote_count(json: &str) -> usize {
    let mut escaped = false;
    let opens_or_closes = |byte: &u8| {
        let quote = !escaped && *byte == b'"';
        escaped = !escaped && *byte == b'\\';
        quote
    };
    json.bytes().filter(opens_or_closes).count()
}
