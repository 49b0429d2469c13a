//! The audit log: one record for each guarded request, and the review queue, in SQLite or Postgres.

mod database;
mod location;
mod records;
mod reviews;
mod search;
mod store;
mod tallies;
mod traces;
mod writer;

use std::time::Instant;

use gatewright_core::{Gate, gate::Record};
use jiff::Timestamp;

pub use self::{
    location::Location,
    records::Filter,
    reviews::{Applicant, Review},
    search::{Page, Search},
    store::Store,
    tallies::{Latency, Overview, Step},
    traces::StoredTrace,
    writer::Writer,
};

/// Why the log cannot be read or written.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct AuditError(String);

/// A time as it is stored: of one length, so that texts sort as times do.
fn stamp(time: Timestamp) -> String {
    format!("{time:.3}")
}

/// A request that has arrived and has no record yet.
pub struct Arrival {
    /// What is known of it so far.
    pub record: Record,
    /// When it arrived, in seconds since 1970.
    pub unix_time: i64,
    started: Instant,
}

impl Arrival {
    /// Gives a request its id and time.
    pub fn now() -> Arrival {
        let time = Timestamp::now();
        let request_id = uuid::Uuid::now_v7().to_string();
        let record = Record { request_id, time: stamp(time), ..Record::default() };
        Arrival { record, unix_time: time.as_second(), started: Instant::now() }
    }

    /// The record of all that `gate` saw.
    pub fn close(self, gate: Gate) -> Record {
        Record { latency_ms: self.started.elapsed().as_secs_f32() * 1e3, ..gate.close(self.record) }
    }
}
