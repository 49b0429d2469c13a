//! The review queue, and the pinned definitions of tools.

use gatewright_core::gate::{Held, Ruling, Ticket};
use jiff::{SignedDuration, Timestamp};
use rusqlite::{OptionalExtension, Row, TransactionBehavior, params};
use serde::Serialize;

use crate::{AuditError, Store, store::failure};

/// How long an item waits for a decision.
const PATIENCE: SignedDuration = SignedDuration::from_hours(24);

const COLUMNS: &str = "id, time, expires, iif(expires <= ?1 AND status IN ('pending', 'approved'), 'expired', status), client, request_id, reason, summary";

/// An item of the queue.
#[derive(Clone, Debug, Serialize)]
pub struct Review {
    /// What it is decided by.
    pub id: String,
    /// When it was first withheld.
    pub time: String,
    /// When it, or the decision on it, lapses.
    pub expires: String,
    /// `pending`, `approved`, `denied`, `used` or `expired`.
    pub status: String,
    /// A hash that stands for the client.
    pub client: String,
    /// The record of the request that first held it.
    pub request_id: String,
    /// Why it was withheld.
    pub reason: String,
    /// What it is.
    pub summary: String,
}

impl Review {
    fn read(row: &Row) -> rusqlite::Result<Review> {
        let (id, time, expires, status, client, request_id, reason, summary) = row.try_into()?;
        Ok(Review { id, time, expires, status, client, request_id, reason, summary })
    }
}

/// Who asks, and on which terms.
pub struct Applicant<'a> {
    /// A hash that stands for the client.
    pub client: &'a str,
    /// The request under way.
    pub request_id: &'a str,
    /// How long a decision holds.
    pub lifetime_seconds: u32,
}

fn time(after: SignedDuration) -> String {
    format!("{:.3}", Timestamp::now() + after)
}

impl Store {
    /// Uses up an approval of `held`, or finds its place in the queue, or gives it one and returns the new item too.
    pub fn submit(
        &mut self,
        held: &Held,
        applicant: &Applicant,
    ) -> Result<(Ticket, Option<Review>), AuditError> {
        let (now, mut id) = (time(SignedDuration::ZERO), [0; 8]);
        getrandom::fill(&mut id).map_err(|error| failure(&self.path, error))?;
        let mut submit = || {
            // Of two requests at once, only one may use an approval.
            let transaction = self.connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
            let sql = "SELECT id, status FROM reviews WHERE fingerprint = ? AND client = ? AND expires > ? AND status != 'used'";
            let known = transaction.query_row(sql, [&held.fingerprint, applicant.client, &now], |row| {
                <(String, String)>::try_from(row)
            });
            let outcome = match known.optional()? {
                Some((id, status)) if status == "approved" => {
                    transaction.execute("UPDATE reviews SET status = 'used' WHERE id = ?", [&id])?;
                    (Ticket { id, ruling: Ruling::Approved }, None)
                }
                Some((id, status)) => (
                    Ticket { id, ruling: if status == "denied" { Ruling::Denied } else { Ruling::Pending } },
                    None,
                ),
                None => {
                    let Applicant { client, request_id, lifetime_seconds } = applicant;
                    let sql = format!(
                        "INSERT INTO reviews VALUES (?2, ?1, ?3, 'pending', ?4, ?5, ?6, ?7, ?8, ?9) RETURNING {COLUMNS}"
                    );
                    let id = format!("{:016x}", u64::from_le_bytes(id));
                    let values = params![
                        now,
                        id,
                        time(PATIENCE),
                        lifetime_seconds,
                        client,
                        held.fingerprint,
                        request_id,
                        held.reason,
                        held.summary
                    ];
                    let review = transaction.query_row(&sql, values, Review::read)?;
                    (Ticket { id, ruling: Ruling::Pending }, Some(review))
                }
            };
            transaction.commit().map(|()| outcome)
        };
        submit().map_err(|error| failure(&self.path, error))
    }

    /// The items that wait for a decision, or with `all` the newest thousand, oldest first.
    pub fn reviews(&self, all: bool) -> Result<Vec<Review>, AuditError> {
        let filter = if all {
            "rowid > (SELECT max(rowid) FROM reviews) - 1000"
        } else {
            "status = 'pending' AND expires > ?1"
        };
        let list = || {
            let mut statement = self
                .connection
                .prepare(&format!("SELECT {COLUMNS} FROM reviews WHERE {filter} ORDER BY rowid"))?;
            statement.query_map([time(SignedDuration::ZERO)], Review::read)?.collect::<Result<_, _>>()
        };
        list().map_err(|error| failure(&self.path, error))
    }

    /// Approves or denies the item `id`; `None` unless it is open. A decision can be changed until it is used.
    pub fn decide(&self, id: &str, approves: bool) -> Result<Option<Review>, AuditError> {
        let sql = format!(
            "UPDATE reviews SET status = ?3, expires = strftime('%Y-%m-%dT%H:%M:%fZ', ?1, lifetime_seconds || ' seconds')
            WHERE id = ?2 AND expires > ?1 AND status != 'used' RETURNING {COLUMNS}"
        );
        let values = params![time(SignedDuration::ZERO), id, if approves { "approved" } else { "denied" }];
        self.connection
            .query_row(&sql, values, Review::read)
            .optional()
            .map_err(|error| failure(&self.path, error))
    }

    /// Whether `digest` is the one that `tool` of `server` is pinned to. The first is pinned, and any that `replaces`.
    pub fn pin(&self, server: &str, tool: &str, digest: &str, replaces: bool) -> Result<bool, AuditError> {
        let sql = "INSERT INTO tool_pins VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET digest = iif(?4, ?3, digest) RETURNING digest = ?3";
        self.connection
            .query_row(sql, params![server, tool, digest, replaces], |row| row.get(0))
            .map_err(|error| failure(&self.path, error))
    }
}
