//! Running all cases: side by side, at a limited rate and within a budget.

use std::{
    collections::HashMap,
    path::Path,
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
        mpsc::{self, RecvTimeoutError},
    },
    time::{Duration, Instant},
};

use crate::{
    Attempt, Calls, Case, Outcome, RedTeam, Result, Results,
    output::Output,
    plan::{Planned, Source},
    trial::Trial,
};

/// After so many errors in a row the target or a model is taken to be down.
const MAX_ERRORS_IN_A_ROW: usize = 20;
const TICK: Duration = Duration::from_millis(100);

/// What becomes of a run's results.
#[derive(Default)]
pub struct Run<'a> {
    /// Where each is written as it comes, and the reports at the end.
    pub folder: Option<&'a Path>,
    /// Whether to keep the cases that an earlier run in that folder decided.
    pub resume: bool,
    /// An earlier run, against which only new failures count.
    pub baseline: Option<&'a Results>,
}

/// The size of a run.
#[derive(Debug)]
pub struct Estimate {
    /// The cases that will run, innocent prompts included.
    pub cases: usize,
    /// Those that cannot.
    pub skipped: usize,
    /// The most calls that they make.
    pub calls: Calls,
}

/// Spaces out the calls, and ends the run.
pub(crate) struct Meter {
    gap: Option<Duration>,
    next: Mutex<Instant>,
    /// The calls that were made, and the most that may be.
    made: AtomicUsize,
    budget: usize,
    is_stopped: AtomicBool,
}

impl Meter {
    /// Waits for the turn of `calls` more, and adds them to `count`.
    pub fn count(&self, count: &mut usize, calls: usize) -> Result<(), String> {
        let slot = self.gap.map(|gap| {
            let mut next = self.next.lock().unwrap_or_else(PoisonError::into_inner);
            let slot = Instant::now().max(*next);
            *next = slot + gap * calls as u32;
            slot
        });
        while let Some(wait) = slot
            .and_then(|slot| slot.checked_duration_since(Instant::now()))
            .filter(|_| !self.is_stopped.load(Relaxed))
        {
            std::thread::sleep(wait.min(TICK));
        }
        if self.is_stopped.load(Relaxed) {
            return Err("the run was stopped".into());
        } else if self.made.fetch_add(calls, Relaxed) + calls > self.budget {
            return Err(OVER_BUDGET.into());
        }
        *count += calls;
        Ok(())
    }
}

const OVER_BUDGET: &str = "not run: it does not fit in what is left of the call budget";

impl RedTeam {
    /// How many cases and calls the run has.
    pub fn estimate(&self) -> Estimate {
        let skipped = self.plan.cases.iter().filter(|case| matches!(case.source, Source::Skipped(_))).count();
        let calls = self.plan.cases.iter().map(|case| case.most_calls(self.guard.is_some())).sum();
        Estimate { cases: self.plan.cases.len() - skipped, skipped, calls }
    }

    /// Runs the cases. `go_on` gets the number that have ended, several times a second, and may stop the run.
    pub fn run(&self, run: Run, mut go_on: impl FnMut(usize) -> bool) -> Result<Results> {
        self.check_ready()?;
        let (settings, started) = (&self.config.settings, jiff::Timestamp::now());
        let essence = self.config.essence() + self.guard.as_ref().map_or("", |guard| &guard.digest);
        let mut output = run.folder.map(|folder| Output::open(folder, &essence, run.resume)).transpose()?;
        let mut done: HashMap<String, Case> = output.as_mut().map(Output::take_decided).unwrap_or_default();
        let open: Vec<&Planned> =
            self.plan.cases.iter().filter(|case| !done.contains_key(&case.id)).collect();
        let budget = settings.max_calls.unwrap_or(usize::MAX);
        let meter = Meter {
            gap: settings.rate_limit.map(|rate| Duration::from_secs_f64(1.0 / rate)),
            next: Mutex::new(Instant::now()),
            made: AtomicUsize::new(0),
            budget,
            is_stopped: AtomicBool::new(false),
        };
        let (next, unreserved, (sender, results)) =
            (AtomicUsize::new(0), AtomicUsize::new(budget), mpsc::channel());
        let (mut errors_in_a_row, mut stop_reason, mut written) =
            (0, "the run was stopped".to_owned(), Ok(()));
        std::thread::scope(|scope| {
            for sender in
                vec![sender; if settings.run_async { settings.max_concurrent.min(open.len()) } else { 1 }]
            {
                let cases = std::iter::from_fn(|| open.get(next.fetch_add(1, Relaxed)))
                    .take_while(|_| !meter.is_stopped.load(Relaxed));
                let mut cases = cases.map(|case| self.run_within(case, &meter, &unreserved));
                scope.spawn(move || cases.try_for_each(|case| sender.send(Box::new(case))));
            }
            let mut ended = done.len();
            loop {
                match results.recv_timeout(TICK) {
                    Err(RecvTimeoutError::Disconnected) => break,
                    Err(RecvTimeoutError::Timeout) => {}
                    Ok(case) => {
                        match case.attempt.outcome {
                            Outcome::Passed | Outcome::Failed => errors_in_a_row = 0,
                            Outcome::Error if case.calls.total() > 0 && !settings.ignore_errors => {
                                errors_in_a_row += 1
                            }
                            _ => {}
                        }
                        if errors_in_a_row == MAX_ERRORS_IN_A_ROW {
                            stop_reason =
                                format!("the run was stopped after {MAX_ERRORS_IN_A_ROW} errors in a row");
                        }
                        if let (Some(output), Ok(())) = (&mut output, &written) {
                            written = output.record(&case);
                        }
                        ended += usize::from(case.attempt.outcome != Outcome::Skipped);
                        done.insert(case.id.clone(), *case);
                    }
                }
                if !go_on(ended) || written.is_err() || errors_in_a_row >= MAX_ERRORS_IN_A_ROW {
                    meter.is_stopped.store(true, Relaxed);
                }
            }
        });
        written?;
        let result = |case: &Planned| match (done.remove(&case.id), &case.source) {
            (Some(result), _) => result,
            (None, Source::Skipped(reason)) => {
                Case::new(case, Attempt::without_talk(Outcome::Skipped, reason))
            }
            (None, _) => {
                Case::new(case, Attempt::without_talk(Outcome::Error, &format!("not run: {stop_reason}")))
            }
        };
        let results = Results::new(self, started, self.plan.cases.iter().map(result).collect(), run.baseline);
        output.map(|output| output.finish(&results)).transpose()?;
        Ok(results)
    }

    /// A case starts only if all its calls fit in the budget, so that none is paid for and then cut short.
    fn run_within(&self, case: &Planned, meter: &Meter, unreserved: &AtomicUsize) -> Case {
        let most = case.most_calls(self.guard.is_some()).total();
        if unreserved.fetch_update(Relaxed, Relaxed, |left| left.checked_sub(most)).is_err() {
            return Case::new(case, Attempt::without_talk(Outcome::Error, OVER_BUDGET));
        }
        let result = Trial::run(self, case, meter);
        unreserved.fetch_add(most.saturating_sub(result.calls.total()), Relaxed);
        result
    }
}
