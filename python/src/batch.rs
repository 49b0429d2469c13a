//! Working on all cores while Python stays free, and can be interrupted.

use std::{
    sync::{
        atomic::{AtomicUsize, Ordering::Relaxed},
        mpsc::{self, RecvTimeoutError},
    },
    time::Duration,
};

use pyo3::prelude::*;

const SIGNAL_CHECK: Duration = Duration::from_millis(50);

/// `work` on each of `items`, in order. The threads end with the call, so that the process may fork.
pub fn map<T: Sync, R: Send>(
    py: Python,
    items: &[T],
    threads: Option<usize>,
    work: impl Fn(&T) -> R + Sync,
) -> PyResult<Vec<R>> {
    let threads = threads.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from));
    let next = AtomicUsize::new(0);
    let share = || {
        let indexes = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
        indexes.map_while(|index| Some((index, work(items.get(index)?)))).collect::<Vec<_>>()
    };
    py.detach(|| {
        std::thread::scope(|scope| {
            let (sender, shares) = mpsc::channel();
            for sender in vec![sender; threads.clamp(1, 1024).min(items.len())] {
                let share = &share;
                scope.spawn(move || sender.send(share()).is_ok());
            }
            let mut results = Vec::with_capacity(items.len());
            loop {
                match shares.recv_timeout(SIGNAL_CHECK) {
                    Ok(share) => results.extend(share),
                    Err(RecvTimeoutError::Timeout) => Python::attach(|py| py.check_signals())
                        .inspect_err(|_| next.store(items.len(), Relaxed))?,
                    Err(RecvTimeoutError::Disconnected) => break,
                }
            }
            results.sort_unstable_by_key(|(index, _)| *index);
            Ok(results.into_iter().map(|(_, result)| result).collect())
        })
    })
}
