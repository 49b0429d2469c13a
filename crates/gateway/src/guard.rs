//! A policy together with the log that it writes to.

use std::sync::{Arc, Mutex, PoisonError};

use gatewright::Policy;
use gatewright_audit::{AuditError, Location, Store, Writer};
use gatewright_core::{Firewall, gate::MaskKey};
use tokio::task::block_in_place;

use crate::{Error, Queue, compute::compute};

/// One connection to the log, for many tasks.
#[derive(Clone)]
pub struct SharedStore(Arc<Mutex<Store>>);

impl SharedStore {
    /// Connects to the log at `location`, and creates it if need be.
    pub fn open(location: &Location) -> Result<SharedStore, AuditError> {
        Ok(SharedStore(Arc::new(Store::create(location)?.into())))
    }

    /// Runs `work` off the async threads.
    pub fn with<T>(&self, work: impl FnOnce(&mut Store) -> T) -> T {
        tokio::task::block_in_place(|| work(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner)))
    }

    /// The key of the placeholders: the log's own, unless `GATEWRIGHT_MASKING_KEY` gives one.
    pub fn mask_key(&self) -> Result<MaskKey, Error> {
        match std::env::var("GATEWRIGHT_MASKING_KEY").unwrap_or_default().as_bytes() {
            [] => Ok(MaskKey::new(&self.with(Store::masking_secret)?)),
            secret if secret.len() < 32 => {
                Err("GATEWRIGHT_MASKING_KEY must have at least 32 characters".into())
            }
            secret => Ok(MaskKey::new(secret)),
        }
    }
}

/// The audit log, as all the policies of a process share it.
#[derive(Clone)]
pub struct Log {
    pub(crate) location: Location,
    pub(crate) mask_key: MaskKey,
    pub(crate) writer: Writer,
    pub(crate) store: SharedStore,
}

impl Log {
    /// Opens the log at `location`, and creates it if need be.
    pub fn open(location: &Location) -> Result<Log, Error> {
        let store = SharedStore::open(location)?;
        Ok(Log {
            location: location.clone(),
            mask_key: store.mask_key()?,
            writer: Writer::start(Store::create(location)?),
            store,
        })
    }
}

/// All that guarding traffic needs.
#[derive(Clone)]
pub struct Guard {
    pub(crate) firewall: Arc<Firewall>,
    pub(crate) mask_key: MaskKey,
    pub(crate) audit: Writer,
    pub(crate) queue: Arc<Queue>,
}

impl Guard {
    /// Compiles `policy`.
    pub fn new(policy: &Policy, log: &Log) -> Result<Guard, Error> {
        let firewall = Arc::new(policy.build()?);
        policy.warnings().for_each(|warning| tracing::warn!("{warning}"));
        Ok(Guard {
            firewall,
            mask_key: log.mask_key.clone(),
            audit: log.writer.clone(),
            queue: Queue::new(log.store.clone(), policy.review())?,
        })
    }

    /// Runs `work` on `bytes` bytes of input, for which it may also wait for a judge.
    pub(crate) fn judge<T>(&self, bytes: usize, work: impl FnOnce() -> T) -> T {
        if self.firewall.is_slow() { block_in_place(|| compute(bytes, work)) } else { compute(bytes, work) }
    }
}
