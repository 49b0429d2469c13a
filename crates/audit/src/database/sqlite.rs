//! The log as an SQLite file.

use std::{fs::OpenOptions, io::ErrorKind, ops::ControlFlow, path::Path, time::Duration};

use rusqlite::{
    Connection, OpenFlags, ToSql, params_from_iter,
    types::{Assign, ValueRef},
};

use super::{Cell, Database, Lock, Result};

/// Marks the file as ours: "GWRT".
const APPLICATION_ID: i32 = 0x4757_5254;

const BUSY_TIMEOUT: Duration = Duration::from_secs(2);

pub(crate) struct Sqlite(Connection);

impl Sqlite {
    /// A new file is readable by its owner only, and SQLite gives its side files the same permissions.
    pub fn create(path: &Path) -> Result<Sqlite> {
        let mut options = OpenOptions::new();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        std::fs::create_dir_all(path.parent().unwrap_or(Path::new("")))?;
        // One that exists must not be opened here: closing it would drop the locks of this process's connections.
        match options.create_new(true).append(true).open(path) {
            Err(error) if error.kind() != ErrorKind::AlreadyExists => return Err(error.into()),
            created => drop(created),
        }
        let mut file = Sqlite::open(path)?;
        file.format()?;
        // A commit is then one append that outlives the process; only a power cut can undo the last ones.
        file.script(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA wal_autocheckpoint = 8192",
        )?;
        Ok(file)
    }

    pub fn open(path: &Path) -> Result<Sqlite> {
        if !path.exists() {
            return Err("there is no such file; `gatewright serve` creates it, and --audit names it".into());
        }
        let connection = Connection::open_with_flags(
            path,
            OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX,
        )?;
        connection.busy_timeout(BUSY_TIMEOUT)?;
        Ok(Sqlite(connection))
    }

    /// SQLite would number `$2` by where it first stands.
    fn prepare(&self, sql: &str) -> rusqlite::Result<rusqlite::CachedStatement<'_>> {
        self.0.prepare_cached(&sql.replace('$', "?"))
    }
}

impl ToSql for Cell<'_> {
    fn to_sql(&self, target: Assign) -> rusqlite::Result<()> {
        match self {
            Cell::Text(text) => text.to_sql(target),
            Cell::Int(int) => int.to_sql(target),
            Cell::Bytes(bytes) => bytes.to_sql(target),
        }
    }
}

impl Database for Sqlite {
    fn each(
        &mut self,
        sql: &str,
        params: &[Cell],
        visit: &mut dyn FnMut(&[Cell]) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let mut statement = self.prepare(sql)?;
        let columns = statement.column_count();
        let mut rows = statement.query(params_from_iter(params))?;
        while let Some(row) = rows.next()? {
            let cell = |column| match row.get_ref(column)? {
                ValueRef::Integer(int) => Ok(Cell::Int(int)),
                ValueRef::Blob(bytes) => Ok(Cell::Bytes(bytes)),
                text => Ok(Cell::Text(text.as_str()?)),
            };
            if visit(&(0..columns).map(cell).collect::<Result<Vec<_>>>()?)?.is_break() {
                break;
            }
        }
        Ok(())
    }

    fn execute_each(&mut self, sql: &str, runs: &[&[Cell]]) -> Result<Vec<u64>> {
        let mut statement = self.prepare(sql)?;
        runs.iter().map(|params| Ok(statement.execute(params_from_iter(*params))? as u64)).collect()
    }

    fn script(&mut self, sql: &str) -> Result<()> {
        Ok(self.0.execute_batch(sql)?)
    }

    fn begin(&mut self, _: Lock) -> Result<()> {
        self.execute_each("BEGIN IMMEDIATE", &[&[]]).map(drop)
    }

    fn end(&mut self, commits: bool) -> Result<()> {
        self.execute_each(if commits { "COMMIT" } else { "ROLLBACK" }, &[&[]]).map(drop)
    }

    fn format(&mut self) -> Result<i64> {
        let sql = "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema) FROM pragma_application_id, pragma_user_version";
        match self.0.query_row(sql, [], |row| <(i32, i64, u32)>::try_from(row))? {
            (0, 0, 0) => Ok(0),
            (APPLICATION_ID, format, _) => Ok(format),
            _ => Err("it is another program's database".into()),
        }
    }

    fn set_format(&mut self, format: i64) -> Result<()> {
        self.0.pragma_update(None, "application_id", APPLICATION_ID)?;
        Ok(self.0.pragma_update(None, "user_version", format)?)
    }

    fn migrations(&self) -> &'static [(i64, &'static str)] {
        &[
            (1, include_str!("../migrations/sqlite/1_records.sql")),
            (2, include_str!("../migrations/sqlite/2_reviews.sql")),
            (3, include_str!("../migrations/sqlite/3_tallies.sql")),
        ]
    }
}
