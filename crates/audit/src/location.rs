//! Where a log is kept.

use std::{fmt, path::PathBuf, str::FromStr};

use url::Url;

/// An SQLite file or a Postgres database. It prints without its password.
#[derive(Clone)]
pub enum Location {
    /// The file's path.
    File(PathBuf),
    /// A `postgres://` URL.
    Postgres(Url),
}

impl FromStr for Location {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Location, Self::Err> {
        match text.split_once("://") {
            None => Ok(Location::File(text.into())),
            Some(("postgres" | "postgresql", _)) => {
                text.parse().map(Location::Postgres).map_err(|_| "the form is postgres://USER:PASSWORD@HOST:PORT/DATABASE, with odd characters percent-encoded")
            }
            Some(_) => Err("the audit log is a file or a postgres:// URL"),
        }
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Location::File(path) => path.display().fmt(f),
            Location::Postgres(url) => {
                write!(f, "postgres://{}", &url[url::Position::BeforeHost..url::Position::AfterPath])
            }
        }
    }
}
