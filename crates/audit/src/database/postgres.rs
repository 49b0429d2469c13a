//! The log in Postgres, over one connection that is made anew after any failure.

use std::{
    error::Error,
    ops::ControlFlow,
    pin::pin,
    sync::{Arc, LazyLock},
    time::Duration,
};

use futures_util::{TryStreamExt, future::try_join_all};
use rustls::{
    ClientConfig, RootCertStore,
    pki_types::{CertificateDer, pem::PemObject},
};
use rustls_platform_verifier::BuilderVerifierExt;
use tokio::{runtime::Runtime, task::AbortHandle};
use tokio_postgres::{
    Client, Config,
    config::{Host, SslMode},
    types::{ToSql, Type},
};
use tokio_postgres_rustls::MakeRustlsConnect;
use url::Url;

use super::{Cell, Database, Lock, Result};

/// The longest wait for any one answer of the server.
const PATIENCE: Duration = Duration::from_secs(10);

/// A replica that froze in a transaction must not keep the others waiting.
const SESSION: &str = "SET search_path = gatewright; SET idle_in_transaction_session_timeout = '5s'";

/// The number is "GWRT".
const BEGIN_EXCLUSIVE: &str = "BEGIN; SELECT pg_advisory_xact_lock(1196905044)";

/// Drives the connections, so that the store can be used from any thread.
static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| {
    tokio::runtime::Builder::new_multi_thread()
        .worker_threads(1)
        .enable_all()
        .build()
        .expect("a thread can be started")
});

pub(crate) struct Postgres {
    config: Config,
    tls: MakeRustlsConnect,
    session: Option<Session>,
    is_in_transaction: bool,
}

struct Session(Client, AbortHandle);

impl Drop for Session {
    fn drop(&mut self) {
        self.1.abort();
    }
}

impl Postgres {
    pub fn new(url: &Url) -> Result<Postgres> {
        // The driver knows neither of libpq's keys for verifying, which is always done here.
        let own =
            |name: &str| url.query_pairs().find(|(key, _)| key == name).map(|(_, value)| value.into_owned());
        let is_other = |pair: &&str| {
            !pair.is_empty() && !pair.starts_with("sslmode=") && !pair.starts_with("sslrootcert=")
        };
        let others =
            url.query().unwrap_or_default().split('&').filter(is_other).collect::<Vec<_>>().join("&");
        let mut plain = url.clone();
        plain.set_query(Some(others.as_str()).filter(|query| !query.is_empty()));
        let mut config: Config = plain.as_str().parse().map_err(explain)?;
        let is_remote = |host: &Host| matches!(host, Host::Tcp(name) if !["localhost", "127.0.0.1", "::1"].contains(&name.as_str()));
        config.ssl_mode(match own("sslmode").as_deref() {
            Some("require" | "verify-ca" | "verify-full") => SslMode::Require,
            None if config.get_hosts().iter().any(is_remote) => SslMode::Prefer,
            Some("prefer") => SslMode::Prefer,
            Some("disable") | None => SslMode::Disable,
            Some(_) => return Err("sslmode must be disable, prefer, require or verify-full".into()),
        });
        if let (None, Ok(password)) = (config.get_password(), std::env::var("PGPASSWORD")) {
            config.password(password);
        }
        config.application_name("gatewright");
        let tls = tls(config.get_ssl_mode(), own("sslrootcert").filter(|path| path != "system"))?;
        Ok(Postgres { config, tls, session: None, is_in_transaction: false })
    }

    /// Runs `work` on the connection. A failure closes it, which ends any transaction.
    fn with<T>(&mut self, work: impl FnOnce(&Client) -> Result<T>) -> Result<T> {
        let session = match self.session.take().filter(|session| !session.0.is_closed()) {
            Some(session) => session,
            None if self.is_in_transaction => return Err("the connection was lost".into()),
            None => {
                let (client, connection) = wait(self.config.connect(self.tls.clone()))?;
                let session = Session(client, RUNTIME.spawn(connection).abort_handle());
                wait(session.0.batch_execute(SESSION))?;
                session
            }
        };
        work(&session.0).inspect(|_| self.session = Some(session))
    }
}

/// Trusts the system's authorities, or only those in the file at `roots`.
fn tls(mode: SslMode, roots: Option<String>) -> Result<MakeRustlsConnect> {
    let provider = Arc::new(rustls::crypto::aws_lc_rs::default_provider());
    let builder = ClientConfig::builder_with_provider(provider).with_safe_default_protocol_versions()?;
    let mut trusted = RootCertStore::empty();
    if let Some(path) = &roots {
        let unreadable = |error| format!("sslrootcert {path}: {error}");
        for certificate in CertificateDer::pem_file_iter(path).map_err(unreadable)? {
            trusted.add(certificate.map_err(unreadable)?)?;
        }
    }
    let builder = match roots.is_some() || mode == SslMode::Disable {
        true => builder.with_root_certificates(trusted),
        false => builder.with_platform_verifier()?,
    };
    Ok(MakeRustlsConnect::new(builder.with_no_client_auth()))
}

fn wait<T>(answer: impl Future<Output = std::result::Result<T, tokio_postgres::Error>>) -> Result<T> {
    let answer = tokio::task::block_in_place(|| {
        RUNTIME.block_on(async { tokio::time::timeout(PATIENCE, answer).await })
    });
    Ok(answer.map_err(|_| format!("no answer within {PATIENCE:?}"))?.map_err(explain)?)
}

/// The server's details are left out, since they may quote a row.
fn explain(error: tokio_postgres::Error) -> String {
    match (error.as_db_error(), error.source().map(ToString::to_string)) {
        (Some(refusal), _) => refusal.message().into(),
        (_, Some(cause)) if cause.contains("certificate") => {
            format!("{cause}; name its authority's file with ?sslrootcert=")
        }
        (_, Some(cause)) => format!("{error}: {cause}"),
        _ => error.to_string(),
    }
}

fn typed<'a>(params: &[Cell<'a>]) -> Vec<(Box<dyn ToSql + Sync + 'a>, Type)> {
    let typed = |cell: &Cell<'a>| -> (Box<dyn ToSql + Sync>, Type) {
        match *cell {
            // Postgres has no NUL in its texts. A record is JSON, which escapes it.
            Cell::Text(text) => (Box::new(text.replace('\0', "\u{FFFD}")), Type::TEXT),
            Cell::Int(int) => (Box::new(int), Type::INT8),
            Cell::Bytes(bytes) => (Box::new(bytes), Type::BYTEA),
        }
    };
    params.iter().map(typed).collect()
}

fn borrowed<'a>(params: &'a [(Box<dyn ToSql + Sync + 'a>, Type)]) -> Vec<(&'a (dyn ToSql + Sync), Type)> {
    params.iter().map(|(value, kind)| (&**value, kind.clone())).collect()
}

impl Database for Postgres {
    fn each(
        &mut self,
        sql: &str,
        params: &[Cell],
        visit: &mut dyn FnMut(&[Cell]) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        self.with(|client| {
            let mut rows = pin!(wait(client.query_typed_raw(sql, borrowed(&typed(params))))?);
            while let Some(row) = wait(rows.try_next())? {
                let cell = |(at, column): (usize, &tokio_postgres::Column)| match *column.type_() {
                    Type::INT8 => row.try_get(at).map(Cell::Int),
                    Type::BYTEA => row.try_get(at).map(Cell::Bytes),
                    _ => row.try_get(at).map(Cell::Text),
                };
                let cells: std::result::Result<Vec<_>, _> =
                    row.columns().iter().enumerate().map(cell).collect();
                if visit(&cells?)?.is_break() {
                    break;
                }
            }
            Ok(())
        })
    }

    /// All runs are sent before the first answer is awaited.
    fn execute_each(&mut self, sql: &str, runs: &[&[Cell]]) -> Result<Vec<u64>> {
        self.with(|client| {
            wait(try_join_all(
                runs.iter().map(async |params| client.execute_typed(sql, &borrowed(&typed(params))).await),
            ))
        })
    }

    fn script(&mut self, sql: &str) -> Result<()> {
        self.with(|client| wait(client.batch_execute(sql)))
    }

    fn begin(&mut self, lock: Lock) -> Result<()> {
        self.script(if lock == Lock::Exclusive { BEGIN_EXCLUSIVE } else { "BEGIN" })
            .map(|()| self.is_in_transaction = true)
    }

    fn end(&mut self, commits: bool) -> Result<()> {
        let ended = if commits { self.script("COMMIT") } else { Ok(()) };
        self.session.take_if(|_| !commits);
        self.is_in_transaction = false;
        ended
    }

    fn format(&mut self) -> Result<i64> {
        let database: &mut dyn Database = self;
        let sql = "SELECT count(*) FROM pg_tables WHERE schemaname = 'gatewright' AND tablename = 'format'";
        if database.one(sql, &[], |row| row[0].int())? == Some(0) {
            return Ok(0);
        }
        Ok(database
            .one("SELECT version FROM gatewright.format", &[], |row| row[0].int())?
            .ok_or("it has no format")?)
    }

    fn set_format(&mut self, format: i64) -> Result<()> {
        self.execute_each("UPDATE format SET version = $1", &[&[Cell::Int(format)]]).map(drop)
    }

    fn migrations(&self) -> &'static [(i64, &'static str)] {
        &[(3, include_str!("../migrations/postgres/3_all.sql"))]
    }
}
