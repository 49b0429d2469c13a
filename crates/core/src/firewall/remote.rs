//! Consulting the scanners that call out. All are started before any is waited for.

use std::sync::Arc;

use super::{Case, Firewall};
use crate::{Action, Reach, ScannerResult, Status, Turn, Verdict};

/// Waits for the remote scanners, and gives the whole verdict.
pub(crate) type Consultation<'a> = Box<dyn FnOnce() -> Arc<Verdict> + 'a>;

impl Firewall {
    /// Whether even a short message may take milliseconds, so that it should not be judged on an async thread.
    pub fn is_slow(&self) -> bool {
        self.bindings.iter().any(|binding| binding.scanner.is_slow())
    }

    /// Whether judging a message may wait for another server.
    pub fn calls_out(&self) -> bool {
        self.bindings.iter().any(|binding| binding.scanner.reach() == Reach::Remote)
    }

    /// The whole verdict on `turn`, which is the message of `case`.
    pub(crate) fn judge_cached(&self, turn: &Turn, case: Case) -> Arc<Verdict> {
        self.consult(case, Some(turn), self.local_cached(turn, case), false)()
    }

    /// Starts the remote scanners, unless `is_moot` or `local` blocks already. With a `turn`, answers are cached.
    pub(crate) fn consult<'a>(
        &'a self,
        case: Case<'a>,
        turn: Option<&Turn>,
        local: Arc<Verdict>,
        is_moot: bool,
    ) -> Consultation<'a> {
        if self.readers_of(case, Reach::Remote).next().is_none() {
            return Box::new(|| local);
        }
        let is_moot = is_moot || local.action == Action::Block && self.settings.weighted.is_none();
        let answers = self.readers_of(case, Reach::Remote).map(|binding| -> Consultation {
            let key = turn.map(|turn| {
                blake3::keyed_hash(case.key(turn, [binding].into_iter()).as_bytes(), binding.name.as_bytes())
            });
            if let Some(known) = key.and_then(|key| self.cache.get(&key)) {
                return Box::new(|| known);
            }
            if is_moot {
                let skipped = ScannerResult { status: Status::Skipped, ..ScannerResult::new(&binding.name) };
                return Box::new(|| Arc::new(Verdict { scanners: vec![skipped], ..Verdict::default() }));
            }
            let pending = binding.examine(&self.exam(binding, case, &local), case.message);
            Box::new(move || {
                let answer = pending().into_verdict(binding, self);
                key.into_iter().for_each(|key| self.remember(key, &answer));
                Arc::new(answer)
            })
        });
        let answers: Vec<Consultation> = answers.collect();
        Box::new(move || {
            let mut verdict = Arc::unwrap_or_clone(local);
            answers.into_iter().for_each(|answer| verdict.join(&answer()));
            Arc::new(self.decide(case, verdict, true))
        })
    }
}
