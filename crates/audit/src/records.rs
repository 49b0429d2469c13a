//! Storing, reading and forgetting records.

use std::ops::ControlFlow;

use gatewright_core::{Action, gate::Record};
use jiff::Timestamp;

use crate::{
    AuditError, Store,
    database::{
        self,
        Cell::{Int, Text},
        Lock,
    },
    stamp,
    tallies::{self, Tallies},
};

/// How many records one statement deletes, so that writers do not wait for long.
const PRUNED_AT_ONCE: i64 = 2000;

/// Which records to read.
#[derive(Clone, Debug, Default)]
pub struct Filter {
    /// Only those with this final action.
    pub action: Option<Action>,
    /// Only those from this time on.
    pub since: Option<Timestamp>,
    /// Only the newest, this many.
    pub last: Option<u32>,
}

/// The condition for a final action, in the words that let its index be used.
pub(crate) fn has_action(action: Option<Action>) -> String {
    match action {
        None => "TRUE".into(),
        Some(Action::Allow) => "final_action = 'allow'".into(),
        Some(action) => format!("final_action != 'allow' AND final_action = '{action}'"),
    }
}

pub(crate) fn parse(json: &str) -> database::Result<Record> {
    Ok(serde_json::from_str(json).map_err(|error| format!("a record is damaged: {error}"))?)
}

impl Store {
    /// Stores all of `records`, or none. One that is stored already is left as it is.
    pub fn append(&mut self, records: &[Record]) -> Result<(), AuditError> {
        self.run(|database| {
            let texts = records.iter().map(serde_json::to_string).collect::<Result<Vec<_>, _>>()?;
            let rows = records.iter().zip(&texts);
            let rows: Vec<_> = rows.map(|(record, json)| [&record.request_id, &record.time, record.final_action.name(), json].map(Text)).collect();
            let sql = "INSERT INTO records (request_id, time, final_action, record) VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING";
            database.transaction(Lock::None, |database| {
                let inserted = database.execute_each(sql, &rows.iter().map(|row| &row[..]).collect::<Vec<_>>())?;
                let mut tallies = Tallies::default();
                records.iter().zip(inserted).filter(|(_, count)| *count > 0).for_each(|(record, _)| tallies.add(record));
                tallies.store(database)
            })
        })
    }

    /// Calls `each` with the records that pass `filter`, oldest first, one in memory at a time.
    pub fn read<E: From<AuditError>>(
        &mut self,
        filter: &Filter,
        mut each: impl FnMut(Record) -> Result<(), E>,
    ) -> Result<(), E> {
        let passes = format!("{} AND time >= $1", has_action(filter.action));
        let passes = match filter.last {
            Some(last) => format!(
                "sequence IN (SELECT sequence FROM records WHERE {passes} ORDER BY sequence DESC LIMIT {last})"
            ),
            None => passes,
        };
        let (since, mut outcome) = (filter.since.map(stamp).unwrap_or_default(), Ok(()));
        self.run(|database| {
            database.each(
                &format!("SELECT record FROM records WHERE {passes} ORDER BY sequence"),
                &[Text(&since)],
                &mut |row| {
                    outcome = each(parse(row[0].text()?)?);
                    Ok(if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
                },
            )
        })?;
        outcome
    }

    /// The record with exactly this id.
    pub fn get(&mut self, id: &str) -> Result<Option<Record>, AuditError> {
        self.run(|database| {
            database.one("SELECT record FROM records WHERE request_id = $1", &[Text(id)], |row| {
                parse(row[0].text()?)
            })
        })
    }

    /// The record whose id is, starts with or ends with `id`.
    pub fn find(&mut self, id: &str) -> Result<Record, AuditError> {
        if let Some(record) = self.get(id)? {
            return Ok(record);
        }
        let sql = "SELECT record FROM records WHERE request_id IN (SELECT request_id FROM records
            WHERE substr(request_id, 1, length($1)) = $1 OR substr(request_id, length(request_id) - length($1) + 1) = $1 LIMIT 2)";
        self.run(|database| {
            match <[Record; 1]>::try_from(database.all(sql, &[Text(id)], |row| parse(row[0].text()?))?) {
                Ok([record]) => Ok(record),
                Err(found) if found.is_empty() => Err(format!("no request has the id {id:?}").into()),
                Err(_) => Err(format!("several ids match {id:?}; give more of it").into()),
            }
        })
    }

    /// Deletes some of what is older than `time`, and says whether there may be more.
    pub fn prune(&mut self, time: Option<Timestamp>) -> Result<bool, AuditError> {
        self.run(|database| {
            let before = time.map(stamp).unwrap_or_default();
            let sql = "DELETE FROM records WHERE time < $1 AND sequence IN (SELECT sequence FROM records ORDER BY sequence LIMIT $2)";
            let traces = "DELETE FROM traces WHERE id IN (SELECT id FROM traces WHERE time < $1 LIMIT $2)";
            let old = [Text(&before), Int(PRUNED_AT_ONCE)];
            if database.execute(sql, &old)? + database.execute(traces, &old)? > 0 {
                return Ok(true);
            }
            database.execute("DELETE FROM reviews WHERE time < $1 AND (expires < $2 OR status = 'used')", &[Text(&before), Text(&stamp(Timestamp::now()))])?;
            tallies::prune(database, &before).map(|()| false)
        })
    }
}
