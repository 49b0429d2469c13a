//! Langfuse: a trace with its observations, or observations alone.

use serde_json::Value;

use super::{Import, any, items, text, time};
use crate::{Kind, Span};

pub(super) fn read(name: &str, value: &Value, import: &mut Import) -> bool {
    if let Some(trace) = text(any(value, &["traceId", "trace_id"]))
        .filter(|_| value["type"].is_string() && value["id"].is_string())
    {
        import.add(&trace, span(value));
        return true;
    }
    // A download has the observations twice, and their content only in the outer list.
    let Some(observations) = value["observations"].as_array() else { return false };
    let trace = if value["trace"].is_object() { &value["trace"] } else { value };
    let id = text(&trace["id"])
        .or_else(|| items(&value["observations"]).find_map(|each| text(&each["traceId"])))
        .unwrap_or(name.into());
    let mut spans: Vec<Span> = observations.iter().filter(|each| each.is_object()).map(span).collect();
    super::with_own_content(&mut spans, Span { id: id.clone(), ..span(trace) });
    spans.into_iter().for_each(|span| import.add(&id, span));
    true
}

fn span(value: &Value) -> Span {
    let kind = match value["type"].as_str().unwrap_or_default().to_uppercase().as_str() {
        "AGENT" => Kind::Agent,
        "GENERATION" => Kind::Llm,
        "TOOL" => Kind::Tool,
        "RETRIEVER" => Kind::Retriever,
        "GUARDRAIL" => Kind::Guardrail,
        _ => Kind::Other,
    };
    let mut span = Span {
        id: text(&value["id"]).unwrap_or_default(),
        parent: text(any(value, &["parentObservationId", "parent_observation_id"])),
        name: text(&value["name"]).unwrap_or_default(),
        kind,
        start: time(any(value, &["startTime", "start_time"])),
        end: time(any(value, &["endTime", "end_time"])),
        error: (value["level"] == "ERROR")
            .then(|| text(any(value, &["statusMessage", "status_message"])).unwrap_or("it failed".into())),
        model: text(&value["model"]),
        ..Span::default()
    };
    span.input = span.parts_of(&value["modelParameters"]["instructions"], gatewright::Role::System);
    span.read(&value["input"], &value["output"]);
    span
}
