//! A growing text, and how much of it is settled.

use std::{cmp::Reverse, ops::Range};

use super::request::Screened;
use crate::{
    Finding, Firewall, Medium, edit::Moves, finding::count_chars, firewall::Growing, scanner::Memory,
    text::last_break,
};

/// How much released text scanners see before the part that they judge.
const CONTEXT: usize = 160;

/// Held text up to this size is scanned with every chunk. Past it, only after growing by a quarter, which keeps
/// the total work linear however long a scanner holds.
const EAGER_HOLD: usize = 256;

#[derive(Default)]
pub(super) struct Stream {
    /// All that the model wrote.
    pub text: String,
    /// How much of `text` is settled.
    pub settled: usize,
    /// What the client got for the settled part.
    pub sent: String,
    pub moves: Moves,
    settled_chars: usize,
    next_scan: usize,
    memories: Vec<Memory>,
}

impl Stream {
    pub fn held(&self) -> usize {
        self.text.len() - self.settled
    }

    /// Settles as much as every scanner clears, and returns that stretch with its findings, which are final.
    pub fn settle(
        &mut self,
        firewall: &Firewall,
        request: &Screened,
        medium: Medium,
    ) -> (Range<usize>, Vec<Finding>) {
        let from = self.settled;
        if self.text.len() < self.next_scan {
            return (from..from, Vec::new());
        }
        let findings = self.advance(firewall, request, medium);
        self.next_scan = if self.held() > EAGER_HOLD { self.text.len() + self.held() / 4 } else { 0 };
        (from..self.settled, findings)
    }

    fn advance(&mut self, firewall: &Firewall, request: &Screened, medium: Medium) -> Vec<Finding> {
        // The unfinished last word could still turn out to be anything, encoded or not.
        let stable = last_break(&self.text, self.settled, self.text.len());
        if stable == self.settled {
            return Vec::new();
        }
        let back = |bytes: usize| self.text.floor_char_boundary(self.settled.saturating_sub(bytes));
        let start = last_break(&self.text, back(2 * CONTEXT), back(CONTEXT));
        let (window, from) = (&self.text[start..], self.settled - start);
        let mut cut = stable - start;
        let mut progress = firewall.progress(
            Growing {
                whole: &self.text[..stable],
                start,
                from,
                medium,
                history: &request.turns,
                flagged: request.flagged,
            },
            &mut self.memories,
        );

        progress.holds.extend(progress.findings.iter().map(|finding| finding.span.clone()));
        progress.holds.sort_by_key(|hold| Reverse(hold.start));
        for hold in progress.holds {
            if hold.start < cut && cut < hold.end {
                cut = last_break(window, from, hold.start.max(from));
            }
        }

        let mut findings = progress.findings;
        findings.retain(|finding| finding.span.start < cut);
        if !findings.is_empty() {
            count_chars(window, &mut findings);
            let chars_before = self.settled_chars - window[..from].chars().count();
            for finding in &mut findings {
                finding.span = start + finding.span.start..start + finding.span.end;
                finding.char_start += chars_before;
                finding.char_end += chars_before;
            }
        }
        self.settled_chars += window[from..cut].chars().count();
        self.settled = start + cut;
        findings
    }
}
