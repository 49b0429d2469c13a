//! Opening a log, and bringing it to the present format.

use std::{fmt::Display, fs::File, mem::ManuallyDrop};

use crate::{
    AuditError, Location,
    database::{self, Cell, Database, Lock, Postgres, Sqlite},
    tallies,
};

/// The first format that has tallies.
const TALLIED: i64 = 3;

/// An open audit log.
pub struct Store {
    database: Box<dyn Database>,
    location: Location,
}

impl Store {
    /// Opens the log at `location`, and creates it if need be.
    pub fn create(location: &Location) -> Result<Store, AuditError> {
        Store::connect(location, true)
    }

    /// Opens the log at `location`, which must exist.
    pub fn open(location: &Location) -> Result<Store, AuditError> {
        Store::connect(location, false)
    }

    fn connect(location: &Location, creates: bool) -> Result<Store, AuditError> {
        let connect = || -> database::Result<_> {
            let mut database: Box<dyn Database> = match location {
                Location::File(path) => {
                    Box::new(if creates { Sqlite::create(path) } else { Sqlite::open(path) }?)
                }
                Location::Postgres(url) => Box::new(Postgres::new(url)?),
            };
            match database.format()? {
                0 if !creates => return Err("it holds no log; `gatewright serve` creates one".into()),
                format if format == latest(&*database) => {}
                _ => database.transaction(Lock::Exclusive, migrate)?,
            }
            Ok(database)
        };
        Ok(Store {
            database: connect().map_err(|error| failure(location, error))?,
            location: location.clone(),
        })
    }

    /// A second connection and the file itself, if this is a file. Closing that would drop the locks of this process's
    /// connections.
    pub(crate) fn sqlite_twin(&self) -> Option<(Store, ManuallyDrop<File>)> {
        let Location::File(path) = &self.location else { return None };
        Some((Store::create(&self.location).ok()?, ManuallyDrop::new(File::open(path).ok()?)))
    }

    /// Runs `work`, and names the log in its error.
    pub(crate) fn run<T>(
        &mut self,
        work: impl FnOnce(&mut (dyn Database + 'static)) -> database::Result<T>,
    ) -> Result<T, AuditError> {
        work(&mut *self.database).map_err(|error| failure(&self.location, error))
    }

    /// The secret that placeholders are derived from, made on first use so that they outlive a restart.
    pub fn masking_secret(&mut self) -> Result<Vec<u8>, AuditError> {
        self.run(|database| {
            let mut fresh = [0; 32];
            getrandom::fill(&mut fresh).map_err(|error| error.to_string())?;
            let sql = "INSERT INTO settings VALUES ('masking_secret', $1) ON CONFLICT (name) DO UPDATE SET value = settings.value RETURNING value";
            Ok(database.one(sql, &[Cell::Bytes(&fresh)], |row| Ok(row[0].bytes()?.into()))?.ok_or("it kept no key")?)
        })
    }
}

fn latest(database: &dyn Database) -> i64 {
    database.migrations().last().map_or(0, |(format, _)| *format)
}

fn migrate(database: &mut (dyn Database + 'static)) -> database::Result<()> {
    let old = database.format()?;
    if old > latest(database) {
        return Err("a newer Gatewright wrote it; upgrade to read it".into());
    }
    for (format, sql) in database.migrations().iter().filter(|(format, _)| *format > old) {
        database.script(sql)?;
        database.set_format(*format)?;
    }
    if old < TALLIED { tallies::count_stored(database) } else { Ok(()) }
}

fn failure(location: &Location, error: impl Display) -> AuditError {
    AuditError(format!("audit log {location}: {error}"))
}
