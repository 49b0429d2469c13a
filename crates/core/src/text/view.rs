//! A rewritten text that remembers where each byte came from.

use std::{borrow::Cow, ops::Range, rc::Rc};

use super::fold;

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
    /// The stretches that `starts` covers.
    regions: Vec<Range<usize>>,
}

impl View {
    pub(super) fn normalised(original: &str) -> Self {
        let (text, maps) = match fold::rewrite(original) {
            Some(folded) => (folded.text, vec![Rc::new(folded.map)]),
            None => (original.to_owned(), Vec::new()),
        };
        let whole = 0..text.len();
        View::over(text, maps, vec![whole])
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
        for run in changed {
            let start = text.floor_char_boundary(run.start.saturating_sub(REACH_BEFORE));
            let end = text.ceil_char_boundary(run.end + REACH_AFTER);
            match regions.last_mut() {
                Some(last) if start <= last.end => last.end = end,
                _ => regions.push(start..end),
            }
        }
        View::over(text, maps, regions)
    }

    fn over(text: String, maps: Vec<Rc<OffsetMap>>, regions: Vec<Range<usize>>) -> Self {
        let mut starts = Vec::with_capacity(regions.iter().map(|region| region.len() / 4 + 4).sum());
        regions.iter().for_each(|region| find_starts(&text, region.clone(), &mut starts));
        View { text, maps, starts, regions }
    }

    /// The view's text.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// The stretches in which this view differs from the one it was made of, with some text around them.
    pub fn regions(&self) -> &[Range<usize>] {
        &self.regions
    }

    /// Where words and punctuation marks begin within [`View::regions`], from byte `from` of the original on.
    pub fn starts(&self, from: usize) -> &[u32] {
        let first = self.position_of(from);
        &self.starts[self.starts.partition_point(|start| (*start as usize) < first)..]
    }

    /// Every word start in the view.
    pub(super) fn all_starts(&self) -> Cow<'_, [u32]> {
        if self.regions.first() == Some(&(0..self.text.len())) {
            return Cow::Borrowed(&self.starts);
        }
        let mut starts = Vec::new();
        find_starts(&self.text, 0..self.text.len(), &mut starts);
        Cow::Owned(starts)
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

const LOWER: u8 = 1;
const UPPER: u8 = 2;
/// The first byte of a letter of an alphabet such as Greek, Cyrillic or Arabic.
const ALPHABETIC: u8 = 4;
/// Punctuation, or the first byte of any other character: each begins something.
const MARK: u8 = 8;

/// For each byte: its class, and the classes that begin a word after it.
const CLASSES: [(u8, u8); 256] = {
    let mut table = [(0, 0); 256];
    let mut byte = 0;
    while byte < 256 {
        table[byte] = match byte as u8 {
            b'a'..=b'z' | b'0'..=b'9' => (LOWER, UPPER | ALPHABETIC | MARK),
            b'A'..=b'Z' => (UPPER, ALPHABETIC | MARK),
            0..=b' ' => (0, u8::MAX),
            0x80..=0xBF => (0, 0),
            0xCE..=0xDF => (ALPHABETIC, LOWER | UPPER | MARK),
            _ => (MARK, u8::MAX),
        };
        byte += 1;
    }
    table
};

/// Written without branches on the text, since word lengths cannot be predicted.
fn find_starts(text: &str, region: Range<usize>, starts: &mut Vec<u32>) {
    let bytes = text.as_bytes();
    let before = text.floor_char_boundary(region.start.saturating_sub(1));
    let mut begins = if region.start == 0 { u8::MAX } else { CLASSES[usize::from(bytes[before])].1 };
    let mut found = [0; 256];
    for (block, offset) in bytes[region.clone()].chunks(255).zip(region.step_by(255)) {
        let mut count = 0u8;
        for (byte, at) in block.iter().zip(offset as u32..) {
            let (class, follows) = CLASSES[usize::from(*byte)];
            found[usize::from(count)] = at;
            count = count.wrapping_add(u8::from(class & begins != 0));
            begins = std::hint::select_unpredictable(follows == 0, begins, follows);
        }
        starts.extend_from_slice(&found[..usize::from(count)]);
    }
}
