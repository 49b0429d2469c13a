//! Spans as a person or a judge reads them: each text once, and no values.

use std::collections::HashSet;

use gatewright::{Message, Role};
use gatewright_llm::material::transcript;
use indexmap::IndexMap;
use rayon::prelude::*;
use serde::Serialize;

use crate::{
    Kind, Span, Trace,
    local::Values,
    span::{Visit, walk},
};

/// A span in a report.
#[derive(Clone, Debug, Serialize)]
pub struct Node {
    /// Its id.
    pub span_id: String,
    /// How many ancestors it has. Its parent is the last node before it with one fewer.
    pub depth: usize,
    /// What it does.
    pub kind: Kind,
    /// Its name.
    pub name: String,
    /// Its `input`, `output`, `error` and the rest, as far as it has them and no other span shows them.
    pub fields: IndexMap<&'static str, String>,
}

/// A text is shown where it first stands in post-order. That leaves out what a parent only hands on from or to a child,
/// and the history that one call of a model repeats from the last.
pub(crate) fn nodes(trace: &Trace, values: &Values, has_texts: bool) -> Vec<Node> {
    let node = |(span, depth): (&Span, &usize)| Node {
        span_id: span.id.clone(),
        depth: *depth,
        kind: span.kind,
        name: span.name.clone(),
        fields: IndexMap::new(),
    };
    let mut nodes: Vec<Node> = trace.spans().iter().zip(trace.depths()).map(node).collect();
    let mut seen = HashSet::new();
    for visit in walk(trace.depths().iter().copied()) {
        if let (Visit::Leave(at), true) = (visit, has_texts) {
            nodes[at].fields = fields(&trace.spans()[at], &mut seen);
        }
    }
    nodes.par_iter_mut().for_each(|node| {
        node.fields.values_mut().chain([&mut node.name]).for_each(|text| *text = values.conceal(text))
    });
    nodes
}

fn fields(span: &Span, seen: &mut HashSet<blake3::Hash>) -> IndexMap<&'static str, String> {
    let mut is_new = |text: &str| !text.is_empty() && seen.insert(blake3::hash(text.as_bytes()));
    let mut texts = |messages: &[Message], is_own_work: bool| {
        let lines = messages
            .iter()
            .map(|message| (message.role, transcript(message)))
            .filter(|(_, text)| is_new(text) || is_own_work);
        let has_roles = span.kind == Kind::Llm && !is_own_work || messages.len() > 1;
        lines
            .map(|(role, text): (Role, _)| if has_roles { format!("[{role}] {text}") } else { text })
            .collect::<Vec<_>>()
            .join("\n")
    };
    // What a model wrote, and what a tool or a guard was given and answered, counts each time.
    let is_check = matches!(span.kind, Kind::Tool | Kind::Guardrail);
    let (input, output) =
        (texts(&span.input, is_check), texts(&span.output, is_check || span.kind == Kind::Llm));
    let mut unseen =
        |texts: Vec<String>| texts.into_iter().filter(|text| is_new(text)).collect::<Vec<_>>().join("\n");
    let own = |text: &Option<String>| text.clone().unwrap_or_default();
    let fields = [
        ("model", own(&span.model)),
        ("embedder", own(&span.embedder)),
        ("description", unseen(span.description.iter().cloned().collect())),
        (
            "available tools",
            unseen(
                span.available_tools
                    .iter()
                    .map(|(name, description)| format!("{name}: {description}"))
                    .collect(),
            ),
        ),
        ("hand-offs", span.handoffs.join(", ")),
        ("input", input),
        ("context", unseen(span.context.clone())),
        (
            "tools called",
            unseen(
                span.tools_called
                    .iter()
                    .map(|call| format!("(calls) {}({})", call.name, call.arguments))
                    .collect(),
            ),
        ),
        ("output", output),
        ("error", own(&span.error)),
    ];
    fields.into_iter().filter(|(_, text)| !text.is_empty()).collect()
}
