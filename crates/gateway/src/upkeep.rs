//! What a gateway does between requests.

use std::{
    io,
    sync::Arc,
    time::{Duration, Instant, SystemTime},
};

use jiff::Timestamp;
use tokio::{sync::Notify, task::block_in_place, time::sleep};

use crate::{Gateway, setup::Setup};

/// Files are polled, which also sees through the links by which Kubernetes swaps them.
const LOOK_EVERY: Duration = Duration::from_millis(500);
const RETRY_EVERY: Duration = Duration::from_secs(5);
const PRUNE_EVERY: Duration = Duration::from_secs(600);
/// Between two deletions, the log is the writers'.
const PAUSE: Duration = Duration::from_millis(50);

/// Reads the setup again on SIGHUP, and when one of its files has changed.
pub(crate) fn reload(gateway: Arc<Gateway>) -> io::Result<impl Future<Output = ()>> {
    let asked = Arc::new(Notify::new());
    #[cfg(unix)]
    {
        let (mut hangups, asked) =
            (tokio::signal::unix::signal(tokio::signal::unix::SignalKind::hangup())?, asked.clone());
        tokio::spawn(async move {
            while hangups.recv().await.is_some() {
                asked.notify_one();
            }
        });
    }
    let mut loaded = stamps(&gateway.setup.load());
    Ok(async move {
        let (mut last_seen, mut fault) = (loaded.clone(), None::<(String, Instant)>);
        loop {
            let is_asked = tokio::time::timeout(LOOK_EVERY, asked.notified()).await.is_ok();
            let seen = stamps(&gateway.setup.load());
            // Half a policy is often a valid one, so a file is read only once it has stopped changing.
            // An invalid setup may be mended in a file that the valid one does not name.
            let is_due = fault.as_ref().is_some_and(|(_, since)| since.elapsed() > RETRY_EVERY);
            if is_asked || (seen != loaded || is_due) && seen == last_seen {
                let known = fault.take().filter(|_| !is_asked).map(|(message, _)| message);
                fault = block_in_place(|| replace_setup(&gateway, known))
                    .err()
                    .map(|message| (message, Instant::now()));
                loaded.clone_from(&seen);
            }
            last_seen = seen;
        }
    })
}

fn stamps(setup: &Setup) -> Vec<Option<(SystemTime, u64)>> {
    setup
        .files
        .iter()
        .map(|file| file.metadata().and_then(|data| Ok((data.modified()?, data.len()))).ok())
        .collect()
}

/// A fault that is `known` is not logged again.
fn replace_setup(gateway: &Gateway, known: Option<String>) -> Result<(), String> {
    let setup = Setup::load(&gateway.sources, gateway.options.upstream_timeout, &gateway.log)
        .map_err(|error| error.to_string())
        .inspect_err(|error| {
            if known.as_ref() != Some(error) {
                gateway.observer.metrics.count_reload(false);
                tracing::warn!(
                    "the policies and settings in use are kept, since the new ones are not valid: {error}"
                );
            }
        })?;
    gateway.setup.store(setup.into());
    gateway.observer.metrics.count_reload(true);
    tracing::info!("Reloaded. {}", gateway.describe().join("; "));
    Ok(())
}

/// Deletes what is past its retention.
pub(crate) async fn prune(gateway: Arc<Gateway>) {
    let retention = gateway.options.retention;
    loop {
        let before = retention.and_then(|retention| Timestamp::now().checked_sub(retention).ok());
        let pruned = gateway.reader.with(|store| store.prune(before));
        let has_more = pruned
            .inspect_err(|error| tracing::warn!("old records were not deleted: {error}"))
            .unwrap_or(false);
        sleep(if has_more {
            PAUSE
        } else {
            retention.map_or(PRUNE_EVERY, |retention| retention.min(PRUNE_EVERY))
        })
        .await;
    }
}
