//! The review queue, and the pinned definitions of tools.

use gatewright_core::gate::{Held, Ruling, Ticket};
use jiff::{SignedDuration, Timestamp};
use schemars::JsonSchema;
use serde::Serialize;

use crate::{
    AuditError, Store,
    database::{
        self,
        Cell::{self, Int, Text},
        Lock,
    },
    stamp,
};

/// How long an item waits for a decision.
const PATIENCE: SignedDuration = SignedDuration::from_hours(24);

const COLUMNS: &str = "id, time, expires, CASE WHEN expires <= $1 AND status IN ('pending', 'approved') THEN 'expired' ELSE status END,
    client, request_id, reason, summary";

/// An item of the queue.
#[derive(Clone, Debug, Serialize, JsonSchema)]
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
    fn read(row: &[Cell]) -> database::Result<Review> {
        let texts = row.iter().map(|cell| cell.text().map(String::from)).collect::<Result<Vec<_>, _>>()?;
        let [id, time, expires, status, client, request_id, reason, summary] =
            texts.try_into().map_err(|_| "a review is damaged")?;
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
    stamp(Timestamp::now() + after)
}

impl Store {
    /// Uses up an approval of `held`, or finds its place in the queue, or gives it one and returns the new item too.
    pub fn submit(
        &mut self,
        held: &Held,
        applicant: &Applicant,
    ) -> Result<(Ticket, Option<Review>), AuditError> {
        let Applicant { client, request_id, lifetime_seconds } = *applicant;
        // Of two requests at once, only one may use an approval.
        self.run(|database| database.transaction(Lock::Exclusive, |database| {
            let now = time(SignedDuration::ZERO);
            let sql = format!("SELECT {COLUMNS} FROM reviews WHERE expires > $1 AND fingerprint = $2 AND client = $3 AND status != 'used'");
            if let Some(Review { id, status, .. }) = database.one(&sql, &[&now, &held.fingerprint, client].map(Text), Review::read)? {
                let ruling = match status.as_str() {
                    "approved" => database.execute("UPDATE reviews SET status = 'used' WHERE id = $1", &[Text(&id)]).map(|_| Ruling::Approved)?,
                    "denied" => Ruling::Denied,
                    _ => Ruling::Pending,
                };
                return Ok((Ticket { id, ruling }, None));
            }
            let id = format!("{:016x}", getrandom::u64().map_err(|error| error.to_string())?);
            let sql = format!("INSERT INTO reviews VALUES ($2, $1, $3, 'pending', $9, $4, $5, $6, $7, $8) RETURNING {COLUMNS}");
            let expires = time(PATIENCE);
            let texts = [&now, &id, &expires, client, &held.fingerprint, request_id, &held.reason, &held.summary].map(Text);
            let review = database.one(&sql, &[&texts[..], &[Int(lifetime_seconds.into())]].concat(), Review::read)?;
            Ok((Ticket { id, ruling: Ruling::Pending }, review))
        }))
    }

    /// The newest thousand items that wait for a decision, or of `all`, oldest first.
    pub fn reviews(&mut self, all: bool) -> Result<Vec<Review>, AuditError> {
        let filter = if all { "TRUE" } else { "status = 'pending' AND expires > $1" };
        let sql = format!("SELECT {COLUMNS} FROM reviews WHERE {filter} ORDER BY time DESC LIMIT 1000");
        let newest_first =
            self.run(|database| database.all(&sql, &[Text(&time(SignedDuration::ZERO))], Review::read))?;
        Ok(newest_first.into_iter().rev().collect())
    }

    /// Approves or denies the item `id`; `None` unless it is open. A decision can be changed until it is used.
    pub fn decide(&mut self, id: &str, approves: bool) -> Result<Option<Review>, AuditError> {
        self.run(|database| database.transaction(Lock::Exclusive, |database| {
            let now = time(SignedDuration::ZERO);
            let sql = "SELECT lifetime_seconds FROM reviews WHERE expires > $1 AND id = $2 AND status != 'used'";
            let Some(lifetime) = database.one(sql, &[&now, id].map(Text), |row| row[0].int())? else { return Ok(None) };
            let sql = format!("UPDATE reviews SET status = $3, expires = $4 WHERE id = $2 RETURNING {COLUMNS}");
            let (status, expires) = (if approves { "approved" } else { "denied" }, time(SignedDuration::from_secs(lifetime)));
            database.one(&sql, &[&now, id, status, &expires].map(Text), Review::read)
        }))
    }

    /// Whether `digest` is the one that `tool` of `server` is pinned to. The first is pinned, and any that `replaces`.
    pub fn pin(
        &mut self,
        server: &str,
        tool: &str,
        digest: &str,
        replaces: bool,
    ) -> Result<bool, AuditError> {
        let kept = if replaces { "$3" } else { "tool_pins.digest" };
        let sql = format!(
            "INSERT INTO tool_pins VALUES ($1, $2, $3) ON CONFLICT (server, tool) DO UPDATE SET digest = {kept} RETURNING digest"
        );
        self.run(|database| {
            Ok(database.one(&sql, &[server, tool, digest].map(Text), |row| Ok(row[0].text()? == digest))?
                == Some(true))
        })
    }
}
