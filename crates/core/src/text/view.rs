//! A rewritten text that remembers where each byte came from.

use std::{ops::Range, rc::Rc};

use super::{
    classes::{self, Block, Window},
    fold,
};

/// How far before and after a rewritten run a match may start and still be new to the view.
const REACH_BEFORE: usize = 200;
const REACH_AFTER: usize = 16;

/// A run of the source and the run that replaced it.
#[derive(Clone, Debug)]
struct Swap {
    source: Range<usize>,
    output: Range<usize>,
}

/// The swaps of one rewrite, in order.
#[derive(Debug)]
struct OffsetMap(Vec<Swap>);

impl OffsetMap {
    fn start(&self, at: usize) -> usize {
        match self.0[..self.0.partition_point(|swap| swap.output.start <= at)].last() {
            Some(swap) if at < swap.output.end => swap.source.start,
            Some(swap) => swap.source.end + (at - swap.output.end),
            None => at,
        }
    }

    fn end(&self, at: usize) -> usize {
        match self.0[..self.0.partition_point(|swap| swap.output.start < at)].last() {
            Some(swap) => swap.source.end + at.saturating_sub(swap.output.end),
            None => at,
        }
    }

    /// Where the source's byte `at` went.
    fn forward(&self, at: usize) -> usize {
        match self.0[..self.0.partition_point(|swap| swap.source.start <= at)].last() {
            Some(swap) if at < swap.source.end => swap.output.start,
            Some(swap) => swap.output.end + (at - swap.source.end),
            None => at,
        }
    }
}

/// Copies a text from left to right, replacing runs.
pub(super) struct Rewriter<'a> {
    source: &'a str,
    output: String,
    swaps: Vec<Swap>,
}

pub(super) struct Rewritten {
    pub text: String,
    map: OffsetMap,
}

impl<'a> Rewriter<'a> {
    pub fn new(source: &'a str) -> Self {
        Rewriter { source, output: String::new(), swaps: Vec::new() }
    }

    /// Makes `swaps` in order of place. Of two that overlap, the later is left out.
    pub fn swap_all(source: &'a str, mut swaps: Vec<(Range<usize>, String)>) -> Option<Rewritten> {
        swaps.sort_by_key(|(span, _)| span.start);
        let mut rewriter = Rewriter::new(source);
        for (span, with) in swaps {
            if span.start >= rewriter.position() {
                rewriter.replace(span, &with);
            }
        }
        rewriter.finish()
    }

    /// The end of the last replaced run.
    pub fn position(&self) -> usize {
        self.swaps.last().map_or(0, |swap| swap.source.end)
    }

    pub fn replace(&mut self, source: Range<usize>, with: &str) {
        if self.swaps.is_empty() {
            self.output.reserve(self.source.len());
        }
        self.output.push_str(&self.source[self.position()..source.start]);
        let start = self.output.len();
        self.output.push_str(with);
        self.swaps.push(Swap { source, output: start..self.output.len() });
    }

    /// The rewritten text, or `None` if nothing was replaced.
    pub fn finish(mut self) -> Option<Rewritten> {
        self.output.push_str(&self.source[self.swaps.last()?.source.end..]);
        Some(Rewritten { text: self.output, map: OffsetMap(self.swaps) })
    }
}

/// One way to read a text.
#[derive(Debug)]
pub struct View {
    text: String,
    /// From the original to this view.
    maps: Vec<Rc<OffsetMap>>,
    starts: Vec<u32>,
    /// The runs in which it differs from the view that it was made of.
    changed: Vec<Range<usize>>,
    blocks: Vec<Block>,
}

impl View {
    pub(super) fn normalised(original: &str) -> Self {
        let (text, maps) = match fold::rewrite(original) {
            Some(folded) => (folded.text, vec![Rc::new(folded.map)]),
            None => (original.to_owned(), Vec::new()),
        };
        let whole = 0..text.len();
        View::over(text, maps, vec![whole.clone()], vec![whole])
    }

    /// The view that `rewritten` makes of this one, normalised again.
    pub(super) fn derive(&self, rewritten: Rewritten) -> View {
        let Rewritten { mut text, map } = rewritten;
        let mut changed: Vec<Range<usize>> = map.0.iter().map(|swap| swap.output.clone()).collect();
        let mut maps = self.maps.clone();
        maps.push(Rc::new(map));
        if changed.iter().any(|run| !text[run.clone()].is_ascii())
            && let Some(folded) = fold::rewrite(&text)
        {
            changed
                .iter_mut()
                .for_each(|run| *run = folded.map.forward(run.start)..folded.map.forward(run.end));
            text = folded.text;
            maps.push(Rc::new(folded.map));
        }
        let mut regions: Vec<Range<usize>> = Vec::new();
        for run in &changed {
            let start = text.floor_char_boundary(run.start.saturating_sub(REACH_BEFORE));
            let end = text.ceil_char_boundary(run.end + REACH_AFTER);
            match regions.last_mut() {
                Some(last) if start <= last.end => last.end = end,
                _ => regions.push(start..end),
            }
        }
        View::over(text, maps, changed, regions)
    }

    fn over(
        text: String,
        maps: Vec<Rc<OffsetMap>>,
        changed: Vec<Range<usize>>,
        regions: Vec<Range<usize>>,
    ) -> Self {
        let blocks = Block::all(&text);
        let mut starts = Vec::with_capacity(regions.iter().map(|region| region.len() / 3 + 4).sum());
        for region in regions {
            classes::find(&blocks, region, |window| window.starts(), |start| starts.push(start as u32));
        }
        View { text, maps, changed, blocks, starts }
    }

    /// The view's text.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// Where words and punctuation marks begin, from byte `from` of the original on. A view that was made of
    /// another lists only those near what changed.
    pub fn starts(&self, from: usize) -> &[u32] {
        let first = self.position_of(from);
        &self.starts[self.starts.partition_point(|start| (*start as usize) < first)..]
    }

    /// Whether `span` touches what changed in this view. If not, the view before it showed the same there.
    pub fn is_new(&self, span: Range<usize>) -> bool {
        let next = self.changed.partition_point(|run| run.end + REACH_AFTER < span.start);
        self.changed.get(next).is_some_and(|run| run.start <= span.end)
    }

    /// Calls `found` with each place in the view that `select` picks.
    pub(super) fn find(&self, select: impl Fn(&Window) -> u64, found: impl FnMut(usize)) {
        classes::find(&self.blocks, 0..self.text.len(), select, found);
    }

    /// Where in the original the characters stand that normalising left out.
    pub(super) fn dropped(&self) -> impl Iterator<Item = usize> {
        let swaps = self.maps.first().into_iter().flat_map(|map| &map.0);
        swaps.filter(|swap| swap.output.is_empty()).map(|swap| swap.source.start)
    }

    /// The bytes of the original that `span` of this view stands for.
    pub fn to_original(&self, span: Range<usize>) -> Range<usize> {
        let span = self.maps.iter().rev().fold(span, |span, map| map.start(span.start)..map.end(span.end));
        span.start..span.end.max(span.start)
    }

    /// The place in this view of byte `at` of the original.
    pub fn position_of(&self, at: usize) -> usize {
        if at == 0 { 0 } else { self.maps.iter().fold(at, |at, map| map.forward(at)) }
    }
}
