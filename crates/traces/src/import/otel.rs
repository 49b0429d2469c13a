//! OpenTelemetry: OTLP exports and lists of spans, with GenAI or OpenInference attributes.

use base64::{Engine, engine::general_purpose::STANDARD};
use gatewright::Role;
use serde_json::{Map, Value, json};

use super::{Import, any, content::parsed, items, text, time};
use crate::{Kind, Span};

const RESOURCES: [&str; 3] = ["resourceSpans", "resource_spans", "batches"];
const SCOPES: [&str; 3] = ["scopeSpans", "scope_spans", "instrumentationLibrarySpans"];

/// The attributes that hold an input or an output, best first. Lists may be flattened under them.
const INPUTS: [&str; 11] = [
    "gen_ai.tool.call.arguments",
    "gcp.vertex.agent.tool_call_args",
    "ai.toolCall.args",
    "gen_ai.input.messages",
    "llm.input_messages",
    "gen_ai.prompt",
    "gen_ai.retrieval.query.text",
    "gcp.vertex.agent.llm_request",
    "ai.prompt",
    "input.value",
    "traceloop.entity.input",
];
const OUTPUTS: [&str; 10] = [
    "gen_ai.tool.call.result",
    "gcp.vertex.agent.tool_response",
    "ai.toolCall.result",
    "gen_ai.output.messages",
    "llm.output_messages",
    "gen_ai.completion",
    "gcp.vertex.agent.llm_response",
    "ai.response.text",
    "output.value",
    "traceloop.entity.output",
];
/// No flattened attribute has more steps.
const MAX_STEPS: usize = 12;

pub(super) fn read(name: &str, value: &Value, import: &mut Import) -> bool {
    let is_export = any(value, &RESOURCES).is_array();
    let is_span = !any(value, &["spanId", "span_id"]).is_null() || value["context"]["span_id"].is_string();
    let exported = items(any(value, &RESOURCES))
        .flat_map(|resource| items(any(resource, &SCOPES)))
        .flat_map(|scope| items(&scope["spans"]));
    for value in exported.chain(is_span.then_some(value)) {
        let context = if value["context"].is_object() { &value["context"] } else { value };
        // Spans without a trace's id belong together if they stand in one file.
        let trace = id(any(context, &["traceId", "trace_id"]))
            .unwrap_or_else(|| name.rsplit_once(':').map_or(name, |(file, _)| file).into());
        import.add(
            &trace,
            Span { id: id(any(context, &["spanId", "span_id"])).unwrap_or_default(), ..span(value) },
        );
    }
    is_export || is_span
}

/// In hex, as tracing tools show it. Protobuf's own JSON has base64.
fn id(value: &Value) -> Option<String> {
    let id = text(value)?;
    let bytes = STANDARD.decode(&id).ok().filter(|_| id.ends_with('='));
    Some(bytes.map_or_else(|| id.trim_start_matches("0x").into(), hex::encode))
        .filter(|id: &String| id != "0000000000000000")
}

fn span(value: &Value) -> Span {
    let mut attributes = Attributes::of(&value["attributes"]);
    let (mut asked, mut answered, mut exception) = (Vec::new(), Vec::new(), None);
    for event in items(&value["events"]) {
        let (name, mut own) =
            (event["name"].as_str().unwrap_or_default(), Attributes::of(&event["attributes"]));
        let body = own.get(&["content", "message", "gen_ai.event.content"]);
        let message = |role: &str| {
            Some(parsed(&body).into_owned()).filter(|body| body.is_object()).map_or(
                json!({"role": role, "content": body}),
                |mut body| {
                    body.as_object_mut()
                        .filter(|body| !body.contains_key("message"))
                        .map(|body| body.entry("role").or_insert(role.into()));
                    body
                },
            )
        };
        match name.strip_prefix("gen_ai.").and_then(|name| name.strip_suffix(".message")) {
            Some(role) => asked.push(message(role)),
            None if name == "gen_ai.choice" => answered.push(message("assistant")),
            None if name == "exception" => {
                exception = text(&own.get(&["exception.message", "exception.type"]))
            }
            None => attributes.0.append(&mut own.0),
        }
    }

    let word = |keys: &[&str]| text(&attributes.get(keys));
    let has_failed = text(any(&value["status"], &["code", "status_code"]))
        .is_some_and(|code| code == "2" || code.contains("ERROR"));
    let kind = kind(&attributes);
    let tool = word(&["gen_ai.tool.name", "tool.name", "ai.toolCall.name"]).filter(|_| kind == Kind::Tool);
    let documents = attributes.get(&["retrieval.documents", "gen_ai.retrieval.documents"]);
    let document = |each: &Value| text(&each["document"]["content"]).or_else(|| text(each));
    let mut span = Span {
        parent: id(any(value, &["parentSpanId", "parent_span_id", "parent_id"])),
        name: tool.or_else(|| text(&value["name"])).unwrap_or_default(),
        kind,
        start: time(any(value, &["startTimeUnixNano", "start_time_unix_nano", "start_time"])),
        end: time(any(value, &["endTimeUnixNano", "end_time_unix_nano", "end_time"])),
        error: has_failed.then(|| {
            text(any(&value["status"], &["message", "description"]))
                .or(exception)
                .unwrap_or("it failed".into())
        }),
        context: items(&parsed(&documents)).filter_map(document).collect(),
        model: word(&["gen_ai.response.model", "gen_ai.request.model", "llm.model_name"]),
        embedder: word(&["embedding.model_name"]),
        description: word(&["gen_ai.tool.description", "tool.description", "gen_ai.agent.description"]),
        ..Span::default()
    };
    span.read_tools(&attributes.get(&["gen_ai.tool.definitions", "llm.tools", "llm.request.functions"]));
    span.input = span.parts_of(&parsed(&attributes.get(&["gen_ai.system_instructions"])), Role::System);
    let [input, output] = [(&INPUTS[..], asked), (&OUTPUTS[..], answered)].map(|(keys, mut events)| {
        match attributes.get(keys) {
            Value::Null if kind == Kind::Tool => {
                events.pop().map_or(Value::Null, |mut event| event["content"].take())
            }
            Value::Null if !events.is_empty() => events.into(),
            found => found,
        }
    });
    span.read(&input, &output);
    span
}

fn kind(attributes: &Attributes) -> Kind {
    let named = attributes.get(&["openinference.span.kind", "gen_ai.operation.name", "traceloop.span.kind"]);
    let has = |keys: &[&str]| !attributes.get(keys).is_null();
    match named.as_str().unwrap_or_default().to_lowercase().as_str() {
        "agent" | "invoke_agent" | "create_agent" | "invoke_workflow" => Kind::Agent,
        "llm" | "chat" | "generate_content" | "text_completion" => Kind::Llm,
        "tool" | "execute_tool" => Kind::Tool,
        "retriever" | "retrieval" | "reranker" => Kind::Retriever,
        "guardrail" | "apply_guardrail" => Kind::Guardrail,
        "" if has(&["gen_ai.tool.name", "ai.toolCall.name"]) => Kind::Tool,
        "" if has(&[
            "gen_ai.request.model",
            "gen_ai.input.messages",
            "gen_ai.prompt",
            "gen_ai.system",
            "llm.model_name",
        ]) =>
        {
            Kind::Llm
        }
        _ => Kind::Other,
    }
}

struct Attributes(Map<String, Value>);

impl Attributes {
    /// From OTLP's list of keys and typed values, or from a plain map.
    fn of(value: &Value) -> Attributes {
        let listed = items(value).filter_map(|entry| Some((text(&entry["key"])?, plain(&entry["value"]))));
        Attributes(value.as_object().cloned().unwrap_or_else(|| listed.collect()))
    }

    /// The first of `keys` that is there: as it is, or put together from keys such as `KEY.0.role`.
    fn get(&self, keys: &[&str]) -> Value {
        let get = |key: &&str| {
            if let Some(value) = self.0.get(*key).filter(|value| *value != "" && !value.is_null()) {
                return Some(value.clone());
            }
            let mut whole = Value::Null;
            for (steps, value) in self
                .0
                .iter()
                .filter_map(|(name, value)| Some((name.strip_prefix(key)?.strip_prefix('.')?, value)))
            {
                let slot = steps.splitn(MAX_STEPS, '.').fold(&mut whole, |slot, step| {
                    if !slot.is_object() {
                        *slot = json!({});
                    }
                    &mut slot[step]
                });
                *slot = value.clone();
            }
            Some(listed(whole)).filter(Value::is_array)
        };
        keys.iter().find_map(get).unwrap_or_default()
    }
}

/// `value` with each map whose keys are numbers made a list.
fn listed(value: Value) -> Value {
    let Value::Object(entries) = value else { return value };
    let mut entries: Vec<_> =
        entries.into_iter().map(|(key, value)| (key.parse::<usize>().ok(), key, listed(value))).collect();
    entries.sort_by_key(|(index, ..)| *index);
    match entries.iter().any(|(index, ..)| index.is_some()) {
        true => entries.into_iter().filter(|(index, ..)| index.is_some()).map(|(.., value)| value).collect(),
        false => entries.into_iter().map(|(_, key, value)| (key, value)).collect(),
    }
}

/// OTLP's typed value as plain JSON.
fn plain(value: &Value) -> Value {
    match value.as_object().and_then(|typed| typed.iter().next()) {
        Some((kind, inner)) if kind.starts_with("array") => items(&inner["values"]).map(plain).collect(),
        Some((kind, inner)) if kind.starts_with("kvlist") => Attributes::of(&inner["values"]).0.into(),
        Some((_, inner)) => inner.clone(),
        None => value.clone(),
    }
}
