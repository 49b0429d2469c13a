//! OpenAI's Responses.

mod stream;

use gatewright_core::{Gate, Role, Tool};
use serde_json::{Value, json};

use self::stream::ResponsesStream;
use crate::{
    ProtocolError, Refusal, ReplyStream,
    protocol::{Dialect, Sources, add_notice, drop_revealing, guard_slots, to_bytes},
    slots::{Slot, Slots, forget_parsed, list, object, role_of},
};

/// The items that ask the client to act, each with the key of what it is to do.
const CALLS: [(&str, &str); 9] = [
    ("function_call", "arguments"),
    ("custom_tool_call", "input"),
    ("mcp_approval_request", "arguments"),
    ("local_shell_call", "action"),
    ("shell_call", "action"),
    ("computer_call", "actions"),
    ("computer_call", "action"),
    ("tool_search_call", "arguments"),
    ("apply_patch_call", "operation"),
];

pub(crate) struct Responses;

impl Dialect for Responses {
    fn sources<'a>(
        &self,
        body: &'a mut Value,
        not_scanned: &mut Vec<String>,
    ) -> Result<[Sources<'a>; 2], ProtocolError> {
        const KEYS: [&str; 6] = ["input", "instructions", "tools", "text", "prompt", "background"];
        let (mut system, mut messages, mut variables, mut descriptions) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for (key, value) in object(body, "the body", &KEYS)?.iter_mut().filter(|(_, value)| !value.is_null())
        {
            match (key.as_str(), value) {
                ("background", Value::Bool(true)) => {
                    return Err(ProtocolError("a response that is fetched later cannot be guarded".into()));
                }
                ("instructions", text) => {
                    system = vec![(Role::System, Slots::new(not_scanned).of_content(text)?)]
                }
                ("input", Value::Array(items)) => {
                    for (index, item) in items.iter_mut().enumerate() {
                        messages.extend(
                            source(item, not_scanned)
                                .map_err(|error| ProtocolError(format!("input[{index}]: {error}")))?,
                        );
                    }
                }
                ("input", text) => messages.push((Role::User, Slots::new(not_scanned).of_content(text)?)),
                ("prompt", prompt) => {
                    Slots::new(not_scanned).skip("stored prompt");
                    for variable in
                        prompt.get_mut("variables").and_then(Value::as_object_mut).into_iter().flatten()
                    {
                        let mut slots = Slots::new(not_scanned);
                        slots.block(variable.1)?;
                        variables.push((Role::User, slots.found));
                    }
                }
                ("tools", tools) => descriptions.extend(
                    list(tools, key)?
                        .iter_mut()
                        .map(|tool| (Role::Tool, Slots::new(not_scanned).of_tool(tool, "parameters"))),
                ),
                ("text", text) => descriptions.push((Role::System, Slots::new(not_scanned).of_prose(text))),
                ("previous_response_id" | "conversation", _) => {
                    Slots::new(not_scanned).skip("stored history")
                }
                _ => {}
            }
        }
        Ok([system.into_iter().chain(messages).chain(variables).collect(), descriptions])
    }

    fn tools(&self, body: &Value) -> Vec<Tool> {
        // Some items of the input declare further tools.
        let items =
            body["input"].as_array().into_iter().flatten().filter(|item| item["type"] != "mcp_list_tools");
        let listed =
            [body].into_iter().chain(items).filter_map(|holder| holder["tools"].as_array()).flatten();
        let declared = listed
            .flat_map(|tool| tool["tools"].as_array().map_or(std::slice::from_ref(tool), Vec::as_slice));
        declared
            .filter_map(|tool| {
                Some(Tool {
                    name: tool["name"]
                        .as_str()
                        .or(tool["type"].as_str())?
                        .trim_end_matches("_use_preview")
                        .into(),
                    schema: tool["parameters"].clone(),
                })
            })
            .collect()
    }

    fn wants_json(&self, body: &Value) -> bool {
        matches!(body["text"]["format"]["type"].as_str(), Some("json_object" | "json_schema"))
    }

    fn refuse(&self, body: &Value, gate: &Gate, refusal: Refusal) -> Vec<u8> {
        let details = |key: &str| json!({key: 0});
        let mut response = json!({
            "id": format!("resp_{}", refusal.request_id), "object": "response", "created_at": refusal.created, "model": body["model"],
            "status": "in_progress", "output": [], "parallel_tool_calls": true, "tool_choice": "auto", "tools": [],
            "usage": {
                "input_tokens": 0, "output_tokens": 0, "total_tokens": 0,
                "input_tokens_details": details("cached_tokens"), "output_tokens_details": details("reasoning_tokens"),
            },
        });
        if body["stream"] == true {
            return ResponsesStream::new(self.wants_json(body)).refuse(response, gate, refusal.text);
        }
        withhold(&mut response, refusal.text);
        add_notice(&mut response, gate);
        to_bytes(&response)
    }

    fn guard(
        &self,
        reply: &mut Value,
        _: bool,
        gate: &mut Gate,
        not_scanned: &mut Vec<String>,
    ) -> Result<(), ProtocolError> {
        let output =
            list(reply.get_mut("output").ok_or_else(|| ProtocolError("it has no output".into()))?, "output")?;
        let slots = output.iter_mut().map(|item| output_slots(item, not_scanned));
        let ending =
            guard_slots(slots.collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect(), 0, gate);
        if ending.cut {
            output.retain(|item| item["type"] == "message");
        }
        let parts = output.iter_mut().filter_map(|item| item.get_mut("content")?.as_array_mut()).flatten();
        parts.for_each(|part| guard_echoes(part, gate));
        ending.refusal.inspect(|refusal| withhold(reply, refusal));
        // Some servers add what the SDKs work out for themselves.
        reply.as_object_mut().and_then(|reply| reply.shift_remove("output_text"));
        Ok(())
    }

    fn stream(&self, body: &Value) -> Box<dyn ReplyStream> {
        Box::new(ResponsesStream::new(self.wants_json(body)))
    }
}

/// An item of the input. Of reasoning, what the provider sealed is not text, and a summary is masked again as it was.
fn source<'a>(
    item: &'a mut Value,
    not_scanned: &mut Vec<String>,
) -> Result<Option<(Role, Vec<Slot<'a>>)>, ProtocolError> {
    object(item, "an item", &["type", "role", "content", "output"])?;
    let usual = if item["role"].is_null() && item["id"].is_string() { "item_reference" } else { "message" };
    Ok(match item["type"].as_str().unwrap_or(usual) {
        "item_reference" => {
            Slots::new(not_scanned).skip("stored history");
            None
        }
        "message" => Some((role_of(item)?, Slots::new(not_scanned).message(item)?)),
        "function_call_output" | "custom_tool_call_output" => {
            Some((Role::Tool, Slots::new(not_scanned).of_content(&mut item["output"])?))
        }
        kind if kind.ends_with("_output") && kind != "computer_call_output" || kind == "additional_tools" => {
            let key = ["output", "tools", "result"].into_iter().find(|key| item.get(key).is_some());
            if key.is_none() {
                Slots::new(not_scanned).skip(kind);
            }
            key.map(|key| (Role::Tool, Slots::new(not_scanned).of_prose(&mut item[key])))
        }
        _ => Some(output_slots(item, not_scanned)?)
            .filter(|slots| !slots.is_empty())
            .map(|slots| (Role::Assistant, slots)),
    })
}

/// The key of the arguments of `item`, if it is a call.
fn arguments_key(item: &Value) -> Option<&'static str> {
    let mut keys = CALLS.iter().filter(|(kind, _)| item["type"] == *kind).map(|(_, key)| *key);
    keys.clone().find(|key| !item[key].is_null()).or_else(|| keys.next_back())
}

fn output_slots<'a>(
    item: &'a mut Value,
    not_scanned: &mut Vec<String>,
) -> Result<Vec<Slot<'a>>, ProtocolError> {
    object(item, "an item", &[])?;
    forget_parsed(item);
    let mut slots = Slots::new(not_scanned);
    match (item["type"].as_str().unwrap_or("message"), arguments_key(item)) {
        (kind, Some(key)) => slots.call(
            item["name"].as_str().unwrap_or(kind.trim_end_matches("_call")).to_owned(),
            item.get_mut(key),
        ),
        ("message", _) => return slots.message(item),
        ("reasoning", _) => {
            let lists = object(item, "an item", &[])?
                .iter_mut()
                .filter(|(key, _)| ["summary", "content"].contains(&key.as_str()));
            lists
                .filter_map(|(_, parts)| parts.as_array_mut())
                .flatten()
                .try_for_each(|part| slots.block(part))?;
        }
        (kind, _) => slots.skip(kind),
    }
    Ok(slots.found)
}

/// Logprobs spell a text, and annotations point into it.
fn forget_echoes(part: &mut Value) {
    for key in ["logprobs", "annotations"] {
        part.get_mut(key).into_iter().for_each(|echoes| *echoes = json!([]));
    }
}

fn guard_echoes(part: &mut Value, gate: &Gate) {
    match gate.released_intact(0) {
        Some(_) => drop_revealing(part.get_mut("annotations"), gate),
        None => forget_echoes(part),
    }
}

fn refusal_item(response: &Value, refusal: &str) -> Value {
    let id = format!("msg_{}", response["id"].as_str().unwrap_or_default().trim_start_matches("resp_"));
    json!({"id": id, "type": "message", "role": "assistant", "status": "completed", "content": [{"type": "refusal", "refusal": refusal}]})
}

/// A refusal in a completed response is the one shape on which no SDK raises.
fn withhold(response: &mut Value, refusal: &str) {
    response["output"] = json!([refusal_item(response, refusal)]);
    // An agent must learn that it ran out of tokens.
    if response["status"] != "incomplete" {
        response["status"] = "completed".into();
    }
}
