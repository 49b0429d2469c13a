//! The output folder: a journal that grows with the run, and the reports at its end.

use std::{
    collections::HashMap,
    fs::{self, File, TryLockError},
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use serde_json::{Value, json};

use crate::{Case, Outcome, RedTeamError, Result, Results, report, results::FORMAT};

const JOURNAL: &str = "journal.jsonl";
const REPORTS: [&str; 3] = ["results.json", "junit.xml", "report.html"];

pub(crate) struct Output {
    folder: PathBuf,
    journal: File,
    decided: HashMap<String, Case>,
}

impl Output {
    /// Starts a journal for a run with this `essence`, or goes on with it. What else is there moves to `earlier/`.
    pub fn open(folder: &Path, essence: &str, resume: bool) -> Result<Output> {
        let header =
            json!({"format_version": FORMAT, "run": blake3::hash(essence.as_bytes()).to_hex().as_str()});
        let open = || -> io::Result<Output> {
            fs::create_dir_all(folder)?;
            let mut journal =
                File::options().create(true).read(true).append(true).open(folder.join(JOURNAL))?;
            if let Err(TryLockError::WouldBlock) = journal.try_lock() {
                return Err(io::Error::other("another run is writing there"));
            }
            let mut earlier = Vec::new();
            journal.read_to_end(&mut earlier)?;
            let mut lines = earlier.split(|byte| *byte == b'\n');
            let is_same = lines
                .next()
                .and_then(|line| serde_json::from_slice::<Value>(line).ok())
                .map(|first| first == header);
            if resume && is_same == Some(false) {
                return Err(io::Error::other(
                    "its run had another configuration, seed or policy, and cannot be resumed",
                ));
            } else if !(resume && is_same == Some(true)) {
                put_aside(folder, &earlier)?;
                journal.set_len(0)?;
                journal.write_all(format!("{header}\n").as_bytes())?;
                return Ok(Output { folder: folder.into(), journal, decided: HashMap::new() });
            }
            // The last line may have been cut short; its case runs again.
            journal.write_all(if earlier.ends_with(b"\n") { b"" } else { b"\n" })?;
            let cases = lines.flat_map(serde_json::from_slice::<Case>);
            let decided =
                cases.filter(|case| matches!(case.attempt.outcome, Outcome::Passed | Outcome::Failed));
            Ok(Output {
                folder: folder.into(),
                journal,
                decided: decided.map(|case| (case.id.clone(), case)).collect(),
            })
        };
        open().map_err(|error| cannot_use(folder, error))
    }

    /// The cases that an earlier run decided, by id.
    pub fn take_decided(&mut self) -> HashMap<String, Case> {
        std::mem::take(&mut self.decided)
    }

    pub fn record(&mut self, case: &Case) -> Result<()> {
        let line = serde_json::to_string(case).expect("it is plain data") + "\n";
        self.journal.write_all(line.as_bytes()).map_err(|error| cannot_use(&self.folder, error))
    }

    pub fn finish(self, results: &Results) -> Result<()> {
        let write = |(name, text): (&str, String)| {
            let partial = self.folder.join(format!("{name}.partial"));
            fs::write(&partial, text).and_then(|()| fs::rename(partial, self.folder.join(name)))
        };
        let texts = [results.to_json(), report::junit(results), report::html(results)];
        REPORTS.into_iter().zip(texts).try_for_each(write).map_err(|error| cannot_use(&self.folder, error))
    }
}

/// Moves the reports and the `journal` of an earlier run to a folder of their own.
fn put_aside(folder: &Path, journal: &[u8]) -> io::Result<()> {
    let reports: Vec<_> = REPORTS.into_iter().filter(|name| folder.join(name).exists()).collect();
    if reports.is_empty() && journal.is_empty() {
        return Ok(());
    }
    let aside = (1..)
        .map(|number| folder.join(format!("earlier/{number}")))
        .find(|aside| !aside.exists())
        .expect("numbers do not run out");
    fs::create_dir_all(&aside)?;
    fs::write(aside.join(JOURNAL), journal)?;
    reports.into_iter().try_for_each(|name| fs::rename(folder.join(name), aside.join(name)))
}

fn cannot_use(folder: &Path, error: io::Error) -> RedTeamError {
    RedTeamError(format!("cannot use the folder {}: {error}", folder.display()))
}
