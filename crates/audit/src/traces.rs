//! The reports on traces, which the log keeps as the JSON that it is given.

use jiff::Timestamp;
use serde_json::Value;

use crate::{
    AuditError, Store,
    database::Cell::{Int, Text},
    stamp,
};

const PAGE: i64 = 50;

/// The report on a trace, as far as that has arrived.
pub struct StoredTrace<'a> {
    /// The same for each report on it. Later traces have greater ids.
    pub id: &'a str,
    /// Its result, by which it can be listed.
    pub verdict: &'a str,
    /// How many spans the report covers.
    pub spans: usize,
    /// What a list shows of it.
    pub summary: &'a str,
    /// All of it.
    pub report: &'a str,
}

impl Store {
    /// Stores a report, in place of any on no more spans of the same trace.
    pub fn keep_trace(&mut self, trace: &StoredTrace) -> Result<(), AuditError> {
        let sql = "INSERT INTO traces VALUES ($1, $2, $3, $4, $5, $6)
            ON CONFLICT (id) DO UPDATE SET verdict = $3, spans = $4, summary = $5, report = $6 WHERE traces.spans <= $4";
        let now = stamp(Timestamp::now());
        let values = [
            Text(trace.id),
            Text(&now),
            Text(trace.verdict),
            Int(trace.spans as i64),
            Text(trace.summary),
            Text(trace.report),
        ];
        self.run(|database| database.execute(sql, &values).map(drop))
    }

    /// A page of summaries, each with its `id` and `time`, newest first: those with `verdict` and from before the id
    /// `before`, as far as these are given.
    pub fn traces(&mut self, verdict: Option<&str>, before: Option<&str>) -> Result<Vec<Value>, AuditError> {
        let has_verdict = if verdict.is_some() { "verdict = $2" } else { "$2 = ''" };
        let sql = format!(
            "SELECT id, time, summary FROM traces WHERE id < $1 AND {has_verdict} ORDER BY id DESC LIMIT {PAGE}"
        );
        self.run(|database| {
            database.all(&sql, &[before.unwrap_or("~"), verdict.unwrap_or_default()].map(Text), |row| {
                let mut summary: serde_json::Map<_, _> = serde_json::from_str(row[2].text()?)?;
                summary
                    .extend([("id".into(), row[0].text()?.into()), ("time".into(), row[1].text()?.into())]);
                Ok(summary.into())
            })
        })
    }

    /// The report that is stored under `id`.
    pub fn trace(&mut self, id: &str) -> Result<Option<String>, AuditError> {
        self.run(|database| {
            database
                .one("SELECT report FROM traces WHERE id = $1", &[Text(id)], |row| Ok(row[0].text()?.into()))
        })
    }
}
