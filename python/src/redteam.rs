//! The red team, with a Python function as its target.

use std::path::PathBuf;

use gatewright::Message;
use gatewright_redteam::{Abilities, Config, Dialogue, RedTeam, Run, Target, read_reply, variables};
use pyo3::{prelude::*, types::PyString};

use crate::{firewall::Engine, invalid, messages::string};

/// A function from the JSON of a request to that of its answer, with its name and what it takes.
#[derive(FromPyObject)]
pub struct Function(Py<PyAny>, String, bool, bool);

impl Target for Function {
    fn reply(&self, dialogue: &Dialogue, session: &str) -> Result<Message, String> {
        let answer = Python::attach(|py| {
            let call = || {
                string(
                    self.0.bind(py).call1((variables(dialogue, session).to_string(),))?.cast::<PyString>()?,
                )
            };
            call().map_err(|error| format!("{}: {error}", self.1))
        });
        read_reply(&serde_json::from_str(&answer?).map_err(|error| error.to_string())?)
    }

    fn name(&self) -> String {
        self.1.clone()
    }

    fn abilities(&self) -> Abilities {
        Abilities { system: self.2, tools: self.3 }
    }
}

/// Runs the configuration `config` on `target`, and gives the results as JSON.
#[pyfunction]
pub fn red_team(
    py: Python,
    config: &str,
    target: Function,
    firewall: Option<(String, Bound<Engine>)>,
    folder: Option<PathBuf>,
) -> PyResult<String> {
    let guard = firewall
        .as_ref()
        .map(|(name, engine)| (name.as_str(), &engine.get().policy, engine.get().firewall.clone()));
    py.detach(|| {
        let config = Config::parse("red_team", config).map_err(invalid)?;
        let guard =
            guard.map(|(name, policy, firewall)| gatewright_redteam::Guard::new(name, policy, firewall));
        let team = RedTeam::new(config, Some(Box::new(target)), guard).map_err(invalid)?;
        let mut signal = Ok(());
        let results = team.run(Run { folder: folder.as_deref(), ..Run::default() }, |_| {
            if signal.is_ok() {
                signal = Python::attach(|py| py.check_signals());
            }
            signal.is_ok()
        });
        signal.and_then(|()| Ok(results.map_err(invalid)?.to_json()))
    })
}
