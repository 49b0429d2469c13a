//! The SQLite file.

use std::{
    fmt::Display,
    fs::OpenOptions,
    path::{Path, PathBuf},
    time::Duration,
};

use gatewright_core::{Action, gate::Record};
use jiff::Timestamp;
use rusqlite::{Connection, OpenFlags, TransactionBehavior, params};

use crate::AuditError;

/// The file's version is the number of these that it has run. Add to the end; never edit one that was released.
const MIGRATIONS: [&str; 2] =
    [include_str!("migrations/1_records.sql"), include_str!("migrations/2_reviews.sql")];

/// Marks the file as ours: "GWRT".
const APPLICATION_ID: i32 = 0x4757_5254;

const BUSY_TIMEOUT: Duration = Duration::from_secs(2);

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

/// An open audit log.
pub struct Store {
    pub(crate) connection: Connection,
    pub(crate) path: PathBuf,
}

impl Store {
    /// Opens the log at `path` for writing. A new file is readable by its owner only.
    pub fn create(path: &Path) -> Result<Store, AuditError> {
        let mut options = OpenOptions::new();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        let folder = std::fs::create_dir_all(path.parent().unwrap_or(Path::new("")));
        // SQLite gives its side files the permissions of this one.
        // One that exists must not be opened here: closing it would drop the locks of this process's connections.
        match folder.and_then(|()| options.create_new(true).append(true).open(path)) {
            Err(error) if error.kind() != std::io::ErrorKind::AlreadyExists => {
                return Err(failure(path, error));
            }
            _ => {}
        }
        let mut store = Store::connect(path)?;
        store.migrate()?;
        // A commit is then one append that outlives the process; only a power cut can undo the last ones.
        let pragmas =
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA wal_autocheckpoint = 8192";
        store.connection.execute_batch(pragmas).map_err(|error| failure(path, error))?;
        Ok(store)
    }

    /// Opens the log at `path`, which must exist, for reading.
    pub fn open(path: &Path) -> Result<Store, AuditError> {
        if !path.exists() {
            return Err(failure(
                path,
                "there is no such file; `gatewright serve` creates it, and --audit names it",
            ));
        }
        let mut store = Store::connect(path)?;
        store.migrate()?;
        Ok(store)
    }

    fn connect(path: &Path) -> Result<Store, AuditError> {
        let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        let connection = Connection::open_with_flags(path, flags).map_err(|error| failure(path, error))?;
        connection.busy_timeout(BUSY_TIMEOUT).map_err(|error| failure(path, error))?;
        Ok(Store { connection, path: path.into() })
    }

    fn migrate(&mut self) -> Result<(), AuditError> {
        let path = &self.path;
        let fail = |error: rusqlite::Error| failure(path, error);
        if version(&self.connection, path)? == MIGRATIONS.len() {
            return Ok(());
        }
        let transaction =
            self.connection.transaction_with_behavior(TransactionBehavior::Immediate).map_err(fail)?;
        for migration in &MIGRATIONS[version(&transaction, path)?..] {
            transaction.execute_batch(migration).map_err(fail)?;
        }
        transaction.pragma_update(None, "application_id", APPLICATION_ID).map_err(fail)?;
        transaction.pragma_update(None, "user_version", MIGRATIONS.len() as u32).map_err(fail)?;
        transaction.commit().map_err(fail)
    }

    /// The secret that placeholders are derived from, made on first use so that they outlive a restart.
    pub fn masking_secret(&self) -> Result<Vec<u8>, AuditError> {
        let mut fresh = [0; 32];
        getrandom::fill(&mut fresh).map_err(|error| failure(&self.path, error))?;
        let sql = "INSERT INTO settings VALUES ('masking_secret', ?) ON CONFLICT DO UPDATE SET value = value RETURNING value";
        self.connection.query_row(sql, [fresh], |row| row.get(0)).map_err(|error| failure(&self.path, error))
    }

    /// Stores all of `records`, or none.
    pub fn append<'a>(&mut self, records: impl IntoIterator<Item = &'a Record>) -> Result<(), AuditError> {
        let path = &self.path;
        let fail = |error: rusqlite::Error| failure(path, error);
        let transaction =
            self.connection.transaction_with_behavior(TransactionBehavior::Immediate).map_err(fail)?;
        let sql =
            "INSERT OR IGNORE INTO records (request_id, time, final_action, record) VALUES (?, ?, ?, ?)";
        let mut insert = transaction.prepare_cached(sql).map_err(fail)?;
        for record in records {
            let json = serde_json::to_string(record).map_err(|error| failure(path, error))?;
            insert
                .execute(params![record.request_id, record.time, record.final_action.name(), json])
                .map_err(fail)?;
        }
        drop(insert);
        transaction.commit().map_err(fail)
    }

    /// Calls `each` with the records that pass `filter`, oldest first, one in memory at a time.
    pub fn read<E: From<AuditError>>(
        &self,
        filter: &Filter,
        mut each: impl FnMut(Record) -> Result<(), E>,
    ) -> Result<(), E> {
        let fail = |error: rusqlite::Error| failure(&self.path, error);
        let sql = "SELECT record FROM records WHERE sequence IN (
                SELECT sequence FROM records WHERE (?1 IS NULL OR final_action = ?1) AND (?2 IS NULL OR time >= ?2)
                ORDER BY sequence DESC LIMIT ?3
            ) ORDER BY sequence";
        let since = filter.since.map(|since| format!("{since:.3}"));
        let mut statement = self.connection.prepare(sql).map_err(fail)?;
        let parameters = params![filter.action.map(Action::name), since, filter.last.map_or(-1, i64::from)];
        for json in statement.query_map(parameters, |row| row.get::<_, String>(0)).map_err(fail)? {
            each(self.parse(&json.map_err(fail)?)?)?;
        }
        Ok(())
    }

    /// The record whose id is, starts with or ends with `id`.
    pub fn find(&self, id: &str) -> Result<Record, AuditError> {
        let fail = |error: rusqlite::Error| failure(&self.path, error);
        let sql = "SELECT record FROM records WHERE request_id IN (
                SELECT request_id FROM records WHERE instr(request_id, ?1) = 1 OR substr(request_id, -length(?1)) = ?1 LIMIT 2)";
        let mut statement = self.connection.prepare(sql).map_err(fail)?;
        let rows = statement.query_map([id], |row| row.get(0)).map_err(fail)?;
        match &rows.collect::<Result<Vec<String>, _>>().map_err(fail)?[..] {
            [json] => self.parse(json),
            [] => Err(failure(&self.path, format!("no request has the id {id:?}"))),
            _ => Err(failure(&self.path, format!("several ids match {id:?}; give more of it"))),
        }
    }

    fn parse(&self, json: &str) -> Result<Record, AuditError> {
        serde_json::from_str(json)
            .map_err(|error| failure(&self.path, format!("a record is damaged: {error}")))
    }
}

fn version(connection: &Connection, path: &Path) -> Result<usize, AuditError> {
    let sql = "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema) FROM pragma_application_id, pragma_user_version";
    let row = connection.query_row(sql, [], |row| <(i32, u32, u32)>::try_from(row));
    match row.map_err(|error| failure(path, error))? {
        (0, 0, 0) => Ok(0),
        (APPLICATION_ID, version, _) if version as usize <= MIGRATIONS.len() => Ok(version as usize),
        (APPLICATION_ID, ..) => Err(failure(path, "a newer Gatewright wrote it; upgrade to read it")),
        _ => Err(failure(path, "it is another program's database")),
    }
}

pub(crate) fn failure(path: &Path, error: impl Display) -> AuditError {
    AuditError(format!("audit log {}: {error}", path.display()))
}
