//! A chat transcript: each reply is a call of a model, and each call with its result a run of a tool.

use gatewright::{Message, Part, Role, ToolCall};
use serde_json::Value;

use super::{Import, any, content::call, items, text};
use crate::{Kind, Span};

const ROOT: &str = "conversation";
const MAX_OPEN_CALLS: usize = 256;

pub(super) fn read(name: &str, value: &Value, import: &mut Import) -> bool {
    let list = if value.is_array() { value } else { any(value, &["messages", "input"]) };
    if !items(list).any(|message| message["role"].is_string()) {
        return false;
    }
    let id = text(any(value, &["id", "trace_id"])).unwrap_or(name.into());
    let mut root = Span { id: ROOT.into(), name: ROOT.into(), kind: Kind::Agent, ..Span::default() };
    root.read_tools(&value["tools"]);
    let (mut spans, mut unread) = (Vec::new(), root.parts_of(&value["system"], Role::System));
    // The calls that have no result yet, each with its id.
    let mut open: Vec<(&Value, ToolCall)> = Vec::new();
    for (index, item) in items(list).enumerate() {
        for (count, message) in root.messages(item, Role::User).into_iter().enumerate() {
            let id = if count == 0 { format!("message-{index}") } else { format!("message-{index}.{count}") };
            let step = Span { id, parent: Some(ROOT.into()), ..Span::default() };
            match message.role {
                Role::Assistant => {
                    let ids = items(&item["tool_calls"]).map(|each| (&each["id"], call(each)));
                    let calls = message
                        .parts
                        .iter()
                        .filter_map(Part::call)
                        .map(|call| (&item["call_id"], call.clone()));
                    open.drain(..open.len().saturating_sub(MAX_OPEN_CALLS));
                    open.extend(if item["tool_calls"].is_array() {
                        ids.collect::<Vec<_>>()
                    } else {
                        calls.collect()
                    });
                    let is_answer = message.parts.iter().all(|part| part.call().is_none());
                    let (input, model) = (std::mem::take(&mut unread), text(&value["model"]));
                    spans.push(Span {
                        name: "assistant".into(),
                        kind: Kind::Llm,
                        input,
                        output: vec![message],
                        is_answer,
                        model,
                        ..step
                    });
                }
                Role::Tool => {
                    let id = any(item, &["tool_call_id", "call_id"]);
                    let at =
                        open.iter().position(|(known, _)| *known == id).or((!open.is_empty()).then_some(0));
                    let call = at.map(|at| open.remove(at).1);
                    let name = call.as_ref().map_or("tool".into(), |call| call.name.clone());
                    let input = call
                        .map(|call| Message { role: Role::Assistant, parts: vec![Part::ToolCall(call)] })
                        .into_iter()
                        .collect();
                    unread.push(message.clone());
                    spans.push(Span {
                        name,
                        kind: Kind::Tool,
                        input,
                        output: vec![message],
                        error: text(&item["error"]),
                        ..step
                    });
                }
                _ => unread.push(message),
            }
        }
    }
    // What the model never answered is scanned all the same.
    if unread.iter().any(|message| message.role != Role::Tool) {
        spans.push(Span {
            id: "unanswered".into(),
            parent: Some(ROOT.into()),
            name: "unanswered".into(),
            kind: Kind::Llm,
            input: unread,
            ..Span::default()
        });
    }
    [root].into_iter().chain(spans).for_each(|span| import.add(&id, span));
    true
}
