//! A span's input and output, in whichever shape a framework logged them.

use std::borrow::Cow;

use gatewright::{Message, Part, Role, ToolCall};
use serde_json::Value;

use super::{any, items, text};
use crate::{Kind, Span};

/// Keys under which one message stands, or a list of them.
const WRAPPERS: [&str; 10] = [
    "messages",
    "contents",
    "choices",
    "candidates",
    "generations",
    "kwargs",
    "message",
    "data",
    "output",
    "input",
];
/// Keys under which a chain's state holds what the user is told.
const ANSWERS: [&str; 6] = ["answer", "final_answer", "final_output", "response", "result", "output"];
const MEDIA: [&str; 6] = ["image", "audio", "blob", "file", "uri", "video"];

/// What a string holds, if that is a JSON object or list. Many exporters write JSON into strings.
pub(super) fn parsed(value: &Value) -> Cow<'_, Value> {
    let json = value.as_str().filter(|text| text.trim_start().starts_with(['{', '[']));
    json.and_then(|json| serde_json::from_str(json).ok()).map_or(Cow::Borrowed(value), Cow::Owned)
}

impl Span {
    /// Reads `input` and `output` as the span's kind has them, after any that it has already.
    pub(super) fn read(&mut self, input: &Value, output: &Value) {
        match self.kind {
            Kind::Tool => {
                let call = text(&parsed(input))
                    .map(|arguments| Part::ToolCall(ToolCall { name: self.name.clone(), arguments }));
                self.input.extend(call.map(|call| Message { role: Role::Assistant, parts: vec![call] }));
                // A result is data, however much it looks like a conversation. Only LangChain's envelope is taken off.
                let parsed = parsed(output);
                let is_wrapped =
                    parsed["type"] == "tool" && !parsed["content"].is_null() && parsed["artifact"].is_null();
                self.output.extend(
                    text(if is_wrapped { &parsed["content"] } else { output })
                        .map(|text| Message::new(Role::Tool, text)),
                );
            }
            Kind::Retriever => {
                self.input.extend(text(input).map(|text| Message::new(Role::User, text)));
                self.output.extend(
                    text(output)
                        .filter(|_| self.context.is_empty())
                        .map(|text| Message::new(Role::Tool, text)),
                );
            }
            _ => {
                let [input, output] = [(input, Role::User), (output, Role::Assistant)]
                    .map(|(value, role)| self.messages(value, role));
                self.input.extend(input);
                self.output.extend(output);
            }
        }
    }

    /// Adds the tools that `value` lists, by name or by definition.
    pub(super) fn read_tools(&mut self, value: &Value) {
        for tool in items(&parsed(value)) {
            let tool = parsed(if tool["tool"].is_null() { tool } else { &tool["tool"]["json_schema"] });
            let tool = if tool["function"].is_object() { &tool["function"] } else { &tool };
            if let Some(name) = tool.as_str().or(tool["name"].as_str()) {
                self.available_tools.push((name.into(), text(&tool["description"]).unwrap_or_default()));
            }
        }
    }

    /// The messages in `value`; or if it holds none, all of it as one of `role`.
    pub(super) fn messages(&mut self, value: &Value, role: Role) -> Vec<Message> {
        let (parsed, mut found) = (parsed(value), Vec::new());
        if self.collect(&parsed, role, &mut found) {
            return found;
        }
        let answer = parsed.as_object().filter(|_| role == Role::Assistant).and_then(|state| {
            let key = ANSWERS.into_iter().find(|key| state.get(*key).is_some_and(Value::is_string))?;
            let rest: Value = state
                .iter()
                .filter(|(other, _)| *other != key)
                .map(|(key, value)| (key.clone(), value.clone()))
                .collect();
            let rest = (state.len() > 1).then(|| Message::new(Role::Memory, rest.to_string()));
            Some(rest.into_iter().chain(text(&state[key]).map(|text| Message::new(role, text))).collect())
        });
        answer.unwrap_or_else(|| text(value).map(|text| Message::new(role, text)).into_iter().collect())
    }

    /// Says whether `value` is a message or holds some.
    fn collect(&mut self, value: &Value, usual: Role, found: &mut Vec<Message>) -> bool {
        let Some(entries) = value.as_object() else {
            let (start, mut has_any) = (found.len(), false);
            for item in items(value) {
                let is_message = self.collect(item, usual, found);
                found.extend(text(item).filter(|_| !is_message).map(|text| Message::new(usual, text)));
                has_any |= is_message;
            }
            found.truncate(if has_any { usize::MAX } else { start });
            return has_any;
        };
        if let Some(role) = role_of(value, usual) {
            self.message(value, role, found);
            return true;
        }
        let start = found.len();
        let mut wrappers = WRAPPERS.into_iter().chain(["content"]);
        let Some(wrapper) =
            wrappers.find(|key| !value[key].is_null() && self.collect(&value[key], usual, found))
        else {
            return false;
        };
        let system = [
            any(value, &["system", "instructions", "system_instruction"]),
            &value["config"]["system_instruction"],
        ];
        let system = system
            .into_iter()
            .filter(|text| !text.is_null() && usual == Role::User)
            .map(|text| self.parts_of(text, Role::System));
        found.splice(start..start, system.flatten().collect::<Vec<_>>());
        self.read_tools(&value["tools"]);
        // Beside its messages, a model's request has settings, and a chain has more state.
        if self.kind != Kind::Llm && entries.len() > 1 && wrapper == "messages" {
            let rest: Value = entries
                .iter()
                .filter(|(key, _)| *key != wrapper)
                .map(|(key, value)| (key.clone(), value.clone()))
                .collect();
            found.insert(start, Message::new(Role::Memory, rest.to_string()));
        }
        true
    }

    fn message(&mut self, value: &Value, role: Role, found: &mut Vec<Message>) {
        let content = any(value, &["content", "parts", "contents"]);
        let mut messages =
            self.parts_of(if content.is_null() && value["role"].is_null() { value } else { content }, role);
        let calls = parsed(any(value, &["tool_calls", "toolCalls"]));
        let calls = items(&calls).chain(value.get("function_call").filter(|call| call.is_object())).map(call);
        let reasoning = text(any(value, &["reasoning_content", "reasoning"])).map(Part::Reasoning);
        let more: Vec<Part> = calls
            .map(Part::ToolCall)
            .chain(reasoning)
            .chain(text(&value["refusal"]).map(Part::Refusal))
            .collect();
        match messages.last_mut().filter(|last| last.role == role) {
            Some(last) => last.parts.extend(more),
            None => messages.extend((!more.is_empty()).then_some(Message { role, parts: more })),
        }
        found.extend(messages);
    }

    /// A message of `role`, and one for each tool result among the parts of `content`.
    pub(super) fn parts_of(&mut self, content: &Value, role: Role) -> Vec<Message> {
        let mut messages: Vec<Message> = Vec::new();
        for block in content.as_array().map_or(std::slice::from_ref(content), Vec::as_slice) {
            let block = if block["message_content"].is_object() { &block["message_content"] } else { block };
            let kind = block["type"].as_str().unwrap_or_default();
            let result = any(block, &["function_response", "functionResponse"]);
            let words = || {
                [any(block, &["text", "content", "thinking", "refusal"]), &block["summary"][0]["text"]]
                    .into_iter()
                    .find_map(Value::as_str)
                    .map(String::from)
            };
            let part = if result.is_object()
                || kind.ends_with("_output")
                || ["tool_result", "tool-result", "tool_call_response"].contains(&kind)
            {
                let result = any(
                    if result.is_object() { result } else { block },
                    &["response", "output", "content", "result"],
                );
                messages.extend(self.parts_of(result, Role::Tool));
                continue;
            } else if kind.ends_with("_call")
                || ["tool_use", "tool-call"].contains(&kind)
                || any(block, &["function_call", "functionCall"]).is_object()
            {
                Some(Part::ToolCall(call(block)))
            } else if let Some(medium) = MEDIA.into_iter().find(|medium| {
                role != Role::Tool && kind.contains(medium) || kind == *medium && block["data"].is_string()
            }) {
                self.not_scanned.push(medium.into());
                None
            } else if ["reasoning", "thinking"].contains(&kind) {
                words().map(Part::Reasoning)
            } else {
                let is_only_text = kind.ends_with("text")
                    || kind == "refusal"
                    || block.as_object().is_some_and(|keys| keys.len() == 1);
                words().filter(|_| is_only_text).or_else(|| text(block)).map(Part::Text)
            };
            match (part, messages.last_mut().filter(|last| last.role == role)) {
                (Some(part), Some(last)) => last.parts.push(part),
                (Some(part), None) => messages.push(Message { role, parts: vec![part] }),
                (None, _) => {}
            }
        }
        messages
    }
}

/// Who wrote `value`, if it is a message.
fn role_of(value: &Value, usual: Role) -> Option<Role> {
    let name = value["role"].as_str().or(value["type"].as_str())?.to_lowercase();
    let has_content = ["content", "parts", "contents", "tool_calls", "function_call"]
        .iter()
        .any(|key| value.get(key).is_some());
    match name.as_str() {
        "function_call" | "custom_tool_call" | "reasoning" => Some(Role::Assistant),
        "function_call_output" | "custom_tool_call_output" => Some(Role::Tool),
        _ if !has_content => name
            .parse()
            .ok()
            .filter(|_| value.as_object().is_some_and(|keys| keys.len() <= 2 && keys.contains_key("role"))),
        "ai" | "model" | "aimessagechunk" => Some(Role::Assistant),
        // DeepEval lists a model's tools among its messages, and they are as much the operator's as a system prompt.
        "tool input" => Some(Role::System),
        _ => name.parse().ok().or(value["role"].is_string().then_some(usual)),
    }
}

pub(super) fn call(value: &Value) -> ToolCall {
    let value = if value["tool_call"].is_object() { &value["tool_call"] } else { value };
    let value = Some(any(value, &["function", "function_call", "functionCall"]))
        .filter(|inner| inner.is_object())
        .unwrap_or(value);
    let arguments =
        any(value, &["arguments", "args", "input", "inputParameters", "input_parameters", "action"]);
    ToolCall {
        name: text(any(value, &["name", "toolName", "type"])).unwrap_or_default(),
        arguments: text(&parsed(arguments)).unwrap_or("{}".into()),
    }
}
