//! The one shape that every format is read into.

use std::collections::HashMap;

use gatewright::{Message, ToolCall};
use serde::Serialize;

/// What a span does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// Decides what to do.
    Agent,
    /// Calls a language model.
    Llm,
    /// Runs a tool.
    Tool,
    /// Fetches documents.
    Retriever,
    /// Checks a text or a call.
    Guardrail,
    /// Anything else.
    #[default]
    Other,
}

impl Kind {
    /// The name used in JSON.
    pub fn name(self) -> &'static str {
        ["agent", "llm", "tool", "retriever", "guardrail", "other"][self as usize]
    }
}

/// One step of a run.
#[derive(Clone, Debug, Default)]
pub struct Span {
    /// Its id.
    pub id: String,
    /// The id of the span that started it.
    pub parent: Option<String>,
    /// Its name; a tool's is the tool's.
    pub name: String,
    /// What it does.
    pub kind: Kind,
    /// When it began, in any unit that its trace shares; 0 if unknown.
    pub start: i128,
    /// When it ended.
    pub end: i128,
    /// What it was given. A tool's input is one message with its call.
    pub input: Vec<Message>,
    /// What it gave back.
    pub output: Vec<Message>,
    /// Whether its output is known to have gone to the user, as each reply of a chat has.
    pub is_answer: bool,
    /// How it failed.
    pub error: Option<String>,
    /// The documents that it fetched or was given.
    pub context: Vec<String>,
    /// The calls that it lists as made.
    pub tools_called: Vec<ToolCall>,
    /// The language model that it asked.
    pub model: Option<String>,
    /// The name and description of each tool that it could call.
    pub available_tools: Vec<(String, String)>,
    /// The agents that it could hand over to.
    pub handoffs: Vec<String>,
    /// The model that a retriever searched with.
    pub embedder: Option<String>,
    /// What a tool or an agent says of itself.
    pub description: Option<String>,
    /// The kinds of content in it that no scanner can read.
    pub not_scanned: Vec<String>,
}

/// One run, as a tree of spans.
#[derive(Clone, Debug)]
pub struct Trace {
    id: String,
    spans: Vec<Span>,
    depths: Vec<usize>,
    /// How many spans name a parent that is missing, or that descends from them.
    strays: usize,
}

impl Trace {
    /// Makes a tree of `spans`. One whose parent is missing becomes a root, and so does one span of each cycle.
    pub fn new(id: String, mut spans: Vec<Span>) -> Trace {
        spans.sort_by_key(|span| span.start);
        let mut by_id = HashMap::with_capacity(spans.len());
        for (at, span) in spans.iter_mut().enumerate() {
            while span.id.is_empty() || by_id.contains_key(&span.id) {
                span.id += &format!("#{at}");
            }
            by_id.insert(span.id.clone(), at);
        }
        let parents: Vec<Option<usize>> =
            spans.iter().map(|span| by_id.get(span.parent.as_ref()?).copied()).collect();
        let mut children = vec![Vec::new(); spans.len()];
        parents
            .iter()
            .enumerate()
            .rev()
            .for_each(|(child, parent)| parent.iter().for_each(|parent| children[*parent].push(child)));

        let mut trace = Trace { id, spans: Vec::with_capacity(spans.len()), depths: Vec::new(), strays: 0 };
        let mut unplaced: Vec<Option<Span>> = spans.into_iter().map(Some).collect();
        let roots = (0..parents.len()).filter(|at| parents[*at].is_none());
        for root in roots.chain(0..parents.len()) {
            let mut pending = vec![(root, 0)];
            while let Some((at, depth)) = pending.pop() {
                let Some(span) = unplaced[at].take() else { continue };
                trace.strays += usize::from(depth == 0 && span.parent.is_some());
                trace.spans.push(span);
                trace.depths.push(depth);
                pending.extend(children[at].iter().map(|child| (*child, depth + 1)));
            }
        }
        trace
    }

    /// Its id.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// Its spans: each is followed by its descendants, and siblings stand in order of time.
    pub fn spans(&self) -> &[Span] {
        &self.spans
    }

    /// How many ancestors each of its spans has.
    pub fn depths(&self) -> &[usize] {
        &self.depths
    }

    /// The start and end of each span in order of time, and as the tree has them where times are missing or equal.
    /// Sub-agents are often logged beside the agent that waits for them.
    pub(crate) fn events(&self) -> Vec<Visit> {
        let visits = walk(self.depths.iter().copied());
        if self.spans.iter().any(|span| span.start == 0 || span.end < span.start) {
            return visits;
        }
        // Clocks differ, so a child is kept inside its parent.
        let mut open: Vec<[i128; 2]> = Vec::new();
        let timed = |visit: Visit| match visit {
            Visit::Enter(at) => {
                let start = self.spans[at].start.max(open.last().map_or(0, |[start, _]| *start));
                open.push([start, self.spans[at].end.max(start)]);
                (start, visit)
            }
            Visit::Leave(_) => {
                let [_, end] = open.pop().expect("a span is entered before it is left");
                open.last_mut().into_iter().for_each(|[_, outer]| *outer = end.max(*outer));
                (end, visit)
            }
        };
        let mut events: Vec<_> = visits.into_iter().map(timed).collect();
        events.sort_by_key(|(time, _)| *time);
        events.into_iter().map(|(_, visit)| visit).collect()
    }

    pub(crate) fn strays(&self) -> usize {
        self.strays
    }
}

/// A span's index, at its start or at its end.
#[derive(Clone, Copy)]
pub(crate) enum Visit {
    Enter(usize),
    Leave(usize),
}

/// Walks the tree whose nodes have `depths`, without recursion.
pub(crate) fn walk(depths: impl IntoIterator<Item = usize>) -> Vec<Visit> {
    let (mut visits, mut open) = (Vec::new(), Vec::new());
    for (at, depth) in depths.into_iter().enumerate() {
        visits.extend(open.drain(depth..).rev().map(Visit::Leave));
        visits.push(Visit::Enter(at));
        open.push(at);
    }
    visits.extend(open.into_iter().rev().map(Visit::Leave));
    visits
}
