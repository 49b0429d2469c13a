//! Writing records from many tasks: one thread commits whatever has queued up, in one transaction.

use std::{
    sync::{
        Arc, Mutex,
        mpsc::{self, Receiver, RecvTimeoutError, Sender},
    },
    time::Duration,
};

use gatewright_core::gate::Record;
use tokio::sync::oneshot;

use crate::{AuditError, Store};

const RETRY_EVERY: Duration = Duration::from_millis(200);
const SETTLE_EVERY: Duration = Duration::from_millis(50);

type Receipt = oneshot::Sender<Result<(), AuditError>>;

/// A handle to the writing thread.
#[derive(Clone)]
pub struct Writer {
    queue: Sender<(Option<Record>, Receipt)>,
    failure: Arc<Mutex<Option<AuditError>>>,
}

impl Writer {
    /// Starts the thread, which ends with the last handle.
    pub fn start(store: Store) -> Writer {
        let (queue, inbox) = mpsc::channel();
        let writer = Writer { queue, failure: Arc::default() };
        let failure = writer.failure.clone();
        std::thread::spawn(move || run(store, &inbox, &failure));
        writer
    }

    /// The error that keeps records from being stored at present. No request may be taken on while there is one.
    pub fn check(&self) -> Result<(), AuditError> {
        self.failure.lock().expect("no holder of the lock panics").clone().map_or(Ok(()), Err)
    }

    /// Queues `record` at once; the future tells when it is stored. After an error it is kept and tried again.
    pub fn write(&self, record: Record) -> impl Future<Output = Result<(), AuditError>> + use<> {
        self.send(Some(record))
    }

    /// Waits until all that was queued is stored.
    pub async fn flush(&self) -> Result<(), AuditError> {
        self.send(None).await
    }

    fn send(&self, record: Option<Record>) -> impl Future<Output = Result<(), AuditError>> + use<> {
        let (receipt, stored) = oneshot::channel();
        // If the thread is gone the receipt is dropped, which the future reports.
        let _ = self.queue.send((record, receipt));
        async { stored.await.unwrap_or_else(|_| Err(AuditError("the audit writer has stopped".into()))) }
    }
}

/// Moves what was committed into the SQLite file, a moment after each call of what it returns. Left to the writer,
/// that would hold up every request for as long as the disk takes.
fn start_settling(store: &Store) -> impl Fn() + use<> {
    let (sender, calls) = mpsc::sync_channel(1);
    if let Some((mut twin, file)) = store.sqlite_twin() {
        std::thread::spawn(move || {
            for () in calls {
                std::thread::sleep(SETTLE_EVERY);
                // The writer does what this leaves undone, and reports what is wrong.
                _ = twin.run(|database| database.script("PRAGMA wal_checkpoint(PASSIVE)"));
                // SQLite syncs only after a checkpoint that catches up, which under load is the writer's own.
                _ = file.sync_data();
            }
        });
    }
    move || _ = sender.try_send(())
}

fn run(mut store: Store, inbox: &Receiver<(Option<Record>, Receipt)>, failure: &Mutex<Option<AuditError>>) {
    let (mut records, mut receipts, settle) = (Vec::new(), Vec::new(), start_settling(&store));
    loop {
        let first = match inbox.recv_timeout(if records.is_empty() { Duration::MAX } else { RETRY_EVERY }) {
            Err(RecvTimeoutError::Disconnected) => return,
            received => received.ok(),
        };
        for (record, receipt) in first.into_iter().chain(inbox.try_iter()) {
            records.extend(record);
            receipts.push(receipt);
        }
        let result = store.append(&records);
        settle();
        match &result {
            Ok(()) => records.clear(),
            Err(error) => {
                let explain = || {
                    format!(
                        "the client got an error, since this record could not be stored at first: {error}"
                    )
                };
                for record in &mut records {
                    record.error.get_or_insert_with(explain);
                }
            }
        }
        *failure.lock().expect("no holder of the lock panics") = result.clone().err();
        // A request whose client hung up does not wait for its receipt.
        receipts.drain(..).for_each(|receipt| drop(receipt.send(result.clone())));
    }
}
