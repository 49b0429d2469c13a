//! DeepEval: the API's flat lists of spans, and the tree that it keeps in memory.

use serde_json::Value;

use super::{Import, any, content::call, items, text, time};
use crate::{Kind, Span};

const LISTS: [(&str, &str, Kind); 6] = [
    ("agentSpans", "agent_spans", Kind::Agent),
    ("llmSpans", "llm_spans", Kind::Llm),
    ("toolSpans", "tool_spans", Kind::Tool),
    ("retrieverSpans", "retriever_spans", Kind::Retriever),
    ("baseSpans", "base_spans", Kind::Other),
    ("rootSpans", "root_spans", Kind::Other),
];

pub(super) fn read(name: &str, trace: &Value, import: &mut Import) -> bool {
    if !LISTS.iter().any(|(camel, snake, _)| any(trace, &[camel, snake]).is_array()) {
        return false;
    }
    let id = text(&trace["uuid"]).unwrap_or(name.into());
    let listed = LISTS.iter().flat_map(|(camel, snake, kind)| {
        items(any(trace, &[camel, snake])).map(|value| (value, *kind, None))
    });
    let mut pending: Vec<(&Value, Kind, Option<String>)> = listed.collect();
    pending.reverse();
    let mut spans = Vec::new();
    while let Some((value, kind, parent)) = pending.pop() {
        let mut span = span(value, kind);
        span.parent = span.parent.or(parent);
        if span.id.is_empty() {
            span.id = format!("span-{}", spans.len());
        }
        pending.extend(
            value["children"]
                .as_array()
                .into_iter()
                .flatten()
                .rev()
                .map(|child| (child, Kind::Other, Some(span.id.clone()))),
        );
        spans.push(span);
    }
    super::with_own_content(&mut spans, Span { id: id.clone(), ..span(trace, Kind::Other) });
    spans.into_iter().for_each(|span| import.add(&id, span));
    true
}

fn span(value: &Value, listed_as: Kind) -> Span {
    let texts = |keys: &[&str]| items(any(value, keys)).filter_map(text).collect::<Vec<_>>();
    let has = |keys: &[&str]| !any(value, keys).is_null();
    // The tree in memory tells kinds by their classes, which its JSON shows only in their keys.
    let kind = match value["type"].as_str().unwrap_or_default().to_lowercase().as_str() {
        "agent" => Kind::Agent,
        "llm" => Kind::Llm,
        "tool" => Kind::Tool,
        "retriever" => Kind::Retriever,
        "guardrail" => Kind::Guardrail,
        _ if listed_as != Kind::Other => listed_as,
        _ if has(&["model"]) => Kind::Llm,
        _ if has(&["embedder"]) => Kind::Retriever,
        _ if has(&["available_tools", "agent_handoffs"]) => Kind::Agent,
        "" if value.get("description").is_some() => Kind::Tool,
        _ => Kind::Other,
    };
    let mut span = Span {
        id: text(&value["uuid"]).unwrap_or_default(),
        parent: text(any(value, &["parentUuid", "parent_uuid"])),
        name: text(&value["name"]).unwrap_or_default(),
        kind,
        start: time(any(value, &["startTime", "start_time"])),
        end: time(any(value, &["endTime", "end_time"])),
        error: text(&value["error"]).or((value["status"] == "ERRORED").then(|| "it failed".into())),
        context: [texts(&["retrievalContext", "retrieval_context"]), texts(&["context"])].concat(),
        tools_called: items(any(value, &["toolsCalled", "tools_called"])).map(call).collect(),
        model: text(&value["model"]),
        handoffs: texts(&["agentHandoffs", "agent_handoffs"]),
        embedder: text(&value["embedder"]),
        description: text(&value["description"]),
        ..Span::default()
    };
    span.read_tools(any(value, &["availableTools", "available_tools"]));
    span.read(&value["input"], &value["output"]);
    // A call that has no span of its own has its result here.
    span.context.extend(items(any(value, &["toolsCalled", "tools_called"])).filter_map(|call| {
        text(Some(&call["output"]["content"]).filter(|content| !content.is_null()).unwrap_or(&call["output"]))
    }));
    span
}
