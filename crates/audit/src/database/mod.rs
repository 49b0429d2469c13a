//! The little that the store needs of a database. Its SQL is written once, with `$1` for a parameter.

mod postgres;
mod sqlite;

use std::ops::ControlFlow;

pub(crate) use self::{postgres::Postgres, sqlite::Sqlite};

pub(crate) type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// A parameter, or a column of a row.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Cell<'a> {
    Text(&'a str),
    Int(i64),
    Bytes(&'a [u8]),
}

impl<'a> Cell<'a> {
    pub fn text(self) -> Result<&'a str> {
        if let Cell::Text(text) = self { Ok(text) } else { Err("a column holds no text".into()) }
    }

    pub fn int(self) -> Result<i64> {
        if let Cell::Int(int) = self { Ok(int) } else { Err("a column holds no number".into()) }
    }

    pub fn bytes(self) -> Result<&'a [u8]> {
        if let Cell::Bytes(bytes) = self { Ok(bytes) } else { Err("a column holds no bytes".into()) }
    }
}

/// What a transaction keeps out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Lock {
    /// Nothing that the database would not.
    None,
    /// Every other transaction with this lock, in any process.
    Exclusive,
}

pub(crate) trait Database: Send {
    /// Calls `visit` with each row of the result, until it breaks.
    fn each(
        &mut self,
        sql: &str,
        params: &[Cell],
        visit: &mut dyn FnMut(&[Cell]) -> Result<ControlFlow<()>>,
    ) -> Result<()>;

    /// Runs `sql` once for each list of parameters, and says how many rows each run changed.
    fn execute_each(&mut self, sql: &str, runs: &[&[Cell]]) -> Result<Vec<u64>>;

    /// Runs statements that have no parameters.
    fn script(&mut self, sql: &str) -> Result<()>;

    fn begin(&mut self, lock: Lock) -> Result<()>;

    fn end(&mut self, commits: bool) -> Result<()>;

    /// The format of the log; 0 for an empty database.
    fn format(&mut self) -> Result<i64>;

    fn set_format(&mut self, format: i64) -> Result<()>;

    /// Each format with the SQL that leads to it. Add to the end; never edit one that was released.
    fn migrations(&self) -> &'static [(i64, &'static str)];
}

impl dyn Database {
    pub fn all<T>(
        &mut self,
        sql: &str,
        params: &[Cell],
        read: impl Fn(&[Cell]) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut rows = Vec::new();
        self.each(sql, params, &mut |row| {
            rows.push(read(row)?);
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(rows)
    }

    pub fn one<T>(
        &mut self,
        sql: &str,
        params: &[Cell],
        read: impl Fn(&[Cell]) -> Result<T>,
    ) -> Result<Option<T>> {
        Ok(self.all(sql, params, read)?.pop())
    }

    pub fn execute(&mut self, sql: &str, params: &[Cell]) -> Result<u64> {
        Ok(self.execute_each(sql, &[params])?[0])
    }

    /// Keeps all that `work` writes, or nothing.
    pub fn transaction<T>(&mut self, lock: Lock, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.begin(lock)?;
        let outcome = work(self).and_then(|value| self.end(true).map(|()| value));
        if outcome.is_err() {
            // The first error is the one to tell.
            let _ = self.end(false);
        }
        outcome
    }
}
