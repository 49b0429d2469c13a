//! One lazy DFA for many patterns, run from given places.
//!
//! It answers two questions in one walk: which patterns may match here, and could one still match if the text
//! went on. It ignores assertions such as `\b`, so its matches are candidates that a real regex confirms.

use std::{
    collections::HashSet,
    ops::Range,
    panic::{RefUnwindSafe, UnwindSafe},
};

use gatewright_core::Report;
use regex_automata::{
    Anchored, MatchKind,
    hybrid::{
        LazyStateID,
        dfa::{Cache, DFA},
    },
    nfa::thompson::{self, WhichCaptures},
    util::{
        pool::{Pool, PoolGuard},
        start,
    },
};
use regex_syntax::hir::{Hir, HirKind, Repetition};

const DEAD_PREFIX_BITS: u32 = 14;
/// A walk longer than this leaves marks, so that later walks that fall in step with it can stop.
const LONG_WALK: usize = 256;
const MARK_EVERY: usize = 64;
const NEVER_GIVES_UP: &str = "a lazy DFA with no limit on cache clears never gives up";

type NewScratch = Box<dyn Fn() -> Scratch + Send + Sync + UnwindSafe + RefUnwindSafe>;

pub(crate) struct Automaton {
    dfa: DFA,
    scratch: Pool<Scratch, NewScratch>,
}

struct Scratch {
    cache: Cache,
    /// With the cache generation that it belongs to.
    start_state: Option<(LazyStateID, usize)>,
    /// Four-byte prefixes that no pattern begins with. Most words are dismissed by one look here.
    dead_prefixes: Box<[u32; 1 << DEAD_PREFIX_BITS]>,
}

/// What one walk found.
#[derive(Default)]
pub(crate) struct Walk {
    /// The indexes of the patterns that may match.
    pub patterns: Vec<usize>,
    /// Where the longest of those matches ends.
    pub end: usize,
    /// Whether more text could give a new or longer match.
    pub is_open: bool,
}

impl Walk {
    #[cold]
    fn note_match(&mut self, dfa: &DFA, cache: &Cache, state: LazyStateID, end: usize) {
        self.end = end;
        for index in 0..dfa.match_len(cache, state) {
            let pattern = dfa.match_pattern(cache, state, index).as_usize();
            if !self.patterns.contains(&pattern) {
                self.patterns.push(pattern);
            }
        }
    }

    /// Keeps a growing text from being cut inside this walk's match at `span`, or inside what may become one.
    pub fn hold(&self, span: Range<usize>, report: &mut Report) {
        if self.is_open { report.hold_from(span.start) } else { report.hold(span) }
    }
}

impl Automaton {
    pub fn new(patterns: Vec<Hir>) -> Result<Automaton, String> {
        let patterns: Vec<Hir> = patterns.into_iter().map(|tree| without_assertions(&tree)).collect();
        let config =
            thompson::Config::new().which_captures(WhichCaptures::None).nfa_size_limit(Some(64 << 20));
        let nfa = thompson::Compiler::new().configure(config).build_many_from_hir(&patterns);
        let config =
            DFA::config().match_kind(MatchKind::All).cache_capacity(8 << 20).skip_cache_capacity_check(true);
        let dfa = DFA::builder().configure(config).build_from_nfa(nfa.map_err(|error| error.to_string())?);
        let dfa = dfa.map_err(|error| error.to_string())?;
        let owner = dfa.clone();
        let new = move || Scratch {
            cache: owner.create_cache(),
            start_state: None,
            dead_prefixes: Box::new([0; _]),
        };
        Ok(Automaton { dfa, scratch: Pool::new(Box::new(new)) })
    }

    /// Walks `text` from each of `starts`, and calls `found` for each walk that matched or stayed open.
    pub fn walk(&self, text: &str, starts: &[u32], mut found: impl FnMut(usize, &Walk)) {
        let mut walker = Walker { dfa: &self.dfa, scratch: self.scratch.get(), marks: None };
        let mut walk = Walk::default();
        let bytes = text.as_bytes();
        let mut live = [0; 256];
        for starts in starts.chunks(255) {
            // Which words are live cannot be predicted, so they are sifted without a branch.
            let mut count = 0u8;
            let dead_prefixes = &*walker.scratch.dead_prefixes;
            for &start in starts {
                let (prefix, slot) = prefix(bytes, start as usize);
                live[usize::from(count)] = start;
                count = count.wrapping_add(u8::from((dead_prefixes[slot] != prefix) | (prefix == 0)));
            }
            for start in live[..usize::from(count)].iter().map(|start| *start as usize) {
                let length = walker.walk(bytes, start, &mut walk);
                if walk.is_open || !walk.patterns.is_empty() {
                    found(start, &walk);
                } else if length <= size_of::<u32>() {
                    let (prefix, slot) = prefix(bytes, start);
                    walker.scratch.dead_prefixes[slot] = prefix;
                }
            }
        }
    }
}

/// The four bytes at `start`, or 0 near the end, and their slot in the table of dead prefixes.
fn prefix(bytes: &[u8], start: usize) -> (u32, usize) {
    let prefix = bytes.get(start..).and_then(<[u8]>::first_chunk).map_or(0, |head| u32::from_le_bytes(*head));
    (prefix, (prefix.wrapping_mul(0x9E37_79B1) >> (32 - DEAD_PREFIX_BITS)) as usize)
}

struct Walker<'a> {
    dfa: &'a DFA,
    scratch: PoolGuard<'a, Scratch, NewScratch>,
    /// Places that long walks passed, each with its state and the cache generation that the state belongs to.
    marks: Option<HashSet<(usize, LazyStateID, usize)>>,
}

impl Walker<'_> {
    /// Returns how many bytes it read.
    #[inline]
    fn walk(&mut self, bytes: &[u8], start: usize, walk: &mut Walk) -> usize {
        let (dfa, Scratch { cache, start_state, .. }) = (self.dfa, &mut *self.scratch);
        walk.patterns.clear();
        (walk.end, walk.is_open) = (start, false);
        let mut state = match *start_state {
            Some((state, generation)) if generation == cache.clear_count() => state,
            _ => {
                let state = dfa
                    .start_state(cache, &start::Config::new().anchored(Anchored::Yes))
                    .expect(NEVER_GIVES_UP);
                start_state.insert((state, cache.clear_count())).0
            }
        };
        let (mut at, mut stop) = (start, (start + LONG_WALK).next_multiple_of(MARK_EVERY));
        loop {
            for byte in &bytes[at..stop.min(bytes.len())] {
                state = dfa.next_state(cache, state, *byte).expect(NEVER_GIVES_UP);
                if state.is_dead() {
                    return at + 1 - start;
                }
                // The DFA reports a match one byte late.
                if state.is_match() {
                    walk.note_match(dfa, cache, state, at);
                }
                at += 1;
            }
            if at == bytes.len() {
                break;
            }
            if !self.marks.get_or_insert_default().insert((at, state, cache.clear_count())) {
                return at - start;
            }
            stop += MARK_EVERY;
        }
        state = dfa.next_eoi_state(cache, state).expect(NEVER_GIVES_UP);
        if state.is_match() {
            walk.note_match(dfa, cache, state, at);
        }
        walk.is_open = true;
        at - start
    }
}

fn without_assertions(hir: &Hir) -> Hir {
    match hir.kind() {
        HirKind::Look(_) => Hir::empty(),
        HirKind::Capture(capture) => without_assertions(&capture.sub),
        HirKind::Concat(items) => Hir::concat(items.iter().map(without_assertions).collect()),
        HirKind::Alternation(items) => Hir::alternation(items.iter().map(without_assertions).collect()),
        HirKind::Repetition(Repetition { min, max, greedy, sub }) => Hir::repetition(Repetition {
            min: *min,
            max: *max,
            greedy: *greedy,
            sub: without_assertions(sub).into(),
        }),
        HirKind::Empty | HirKind::Literal(_) | HirKind::Class(_) => hir.clone(),
    }
}
