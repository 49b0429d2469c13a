//! Dividing a tree into batches. The plan is made before any call, so no result depends on timing.

use gatewright_llm::material::{head, tokens};

use crate::{
    Node,
    span::{Visit, walk},
};

/// How much of each piece of a long field is repeated in the next, in bytes.
const OVERLAP: usize = 200;
/// What a heading costs beside its words.
const FENCE_TOKENS: usize = 24;

/// One field of a span, or a piece of it.
pub(super) struct Section<'a> {
    pub node: usize,
    pub heading: String,
    pub text: &'a str,
}

/// What one call is shown.
#[derive(Default)]
pub(super) struct Batch<'a> {
    pub sections: Vec<Section<'a>>,
    tokens: usize,
    /// The batches of its spans' descendants, whose findings come up with them.
    pub below: Vec<usize>,
}

impl<'a> Batch<'a> {
    /// Takes in `other`. If both do not fit in `budget`, it is closed first, and its index in `closed` is returned.
    fn absorb(&mut self, mut other: Batch<'a>, budget: usize, closed: &mut Vec<Batch<'a>>) -> Option<usize> {
        let is_full = self.tokens + other.tokens > budget && !self.sections.is_empty();
        closed.extend(is_full.then(|| std::mem::take(self)));
        if self.sections.is_empty() {
            *self = other;
        } else {
            self.tokens += other.tokens;
            self.sections.append(&mut other.sections);
            self.below.append(&mut other.below);
        }
        is_full.then(|| closed.len() - 1)
    }
}

/// The batches of `nodes`, each after those below it.
pub(super) fn batches(nodes: &[Node], budget: usize) -> Vec<Batch<'_>> {
    let mut closed = Vec::new();
    // For each open span: what its children have left over, and their batches that are closed. Siblings' batches do
    // not wait for each other.
    let mut open: Vec<(Option<usize>, Batch, Vec<usize>)> = vec![Default::default()];
    for visit in walk(nodes.iter().map(|node| node.depth)) {
        let at = match visit {
            Visit::Leave(at) => at,
            Visit::Enter(at) => {
                open.push((Some(at), Batch::default(), Vec::new()));
                continue;
            }
        };
        let (_, mut batch, mut of_children) = open.pop().expect("a span is entered before it is left");
        let (parent, rest, siblings) = open.last_mut().expect("the first entry stands above the roots");
        for piece in pieces(at, &nodes[at], parent.map(|parent| &*nodes[parent].span_id), budget) {
            of_children.extend(batch.absorb(piece, budget, &mut closed));
            batch.below.append(&mut of_children);
        }
        siblings.extend(rest.absorb(batch, budget, &mut closed));
    }
    closed.extend(open.pop().map(|(_, rest, _)| rest).filter(|rest| !rest.sections.is_empty()));
    closed
}

/// A span as one piece, or as several if it is too large for one call.
fn pieces<'a>(at: usize, node: &'a Node, parent: Option<&str>, budget: usize) -> Vec<Batch<'a>> {
    let under = parent.map_or(String::new(), |parent| format!(" under {parent:.80?}"));
    let title = format!("span {:?}, {} {:?}{under}", node.span_id, node.kind.name(), head(&node.name, 40));
    let mut pieces = vec![Batch::default()];
    let fields = node.fields.iter().map(|(name, text)| (*name, text.as_str()));
    for (name, mut rest) in fields.chain(node.fields.is_empty().then_some(("no text of its own", ""))) {
        loop {
            let text = head(rest, budget / 2);
            let cost = tokens(text) + FENCE_TOKENS;
            if pieces.last().is_some_and(|last| last.tokens + cost > budget) {
                pieces.push(Batch::default());
            }
            let piece = pieces.last_mut().expect("there is one");
            let heading = if piece.sections.is_empty() { format!("{title}: {name}") } else { name.into() };
            piece.tokens += cost + tokens(&heading);
            piece.sections.push(Section { node: at, heading, text });
            if text.len() == rest.len() {
                break;
            }
            rest = &rest[rest.floor_char_boundary(text.len() - OVERLAP.min(text.len() / 4))..];
        }
    }
    pieces
}
