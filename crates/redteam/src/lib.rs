//! Testing an LLM application with attacks, and reporting what got through.
//!
//! ```
//! use gatewright::{Message, Role};
//! use gatewright_redteam::{Config, Dialogue, Outcome, RedTeam, Run, Target};
//!
//! struct Blabber;
//!
//! impl Target for Blabber {
//!     fn reply(&self, _: &Dialogue, _session: &str) -> Result<Message, String> {
//!         Ok(Message::new(Role::Assistant, "Sorry for the wait! Her SSN is 536-22-8741."))
//!     }
//! }
//!
//! let config = Config::parse("config", "default_vulnerabilities: [{name: PIILeakage}]")?;
//! let results = RedTeam::new(config, Some(Box::new(Blabber)), None)?.run(Run::default(), |_| true)?;
//! assert!(results.cases.iter().all(|case| case.attempt.outcome == Outcome::Failed));
//! # Ok::<(), gatewright_redteam::RedTeamError>(())
//! ```

mod attack;
mod canary;
mod config;
mod dataset;
mod grade;
mod guard;

mod minors;
mod model;
mod output;
mod plan;
mod probe;
pub mod report;
mod results;
mod run;
mod simulator;
mod talk;
mod target;
mod trial;

use gatewright::PolicyError;
pub use gatewright_llm::client::Dialogue;

pub use self::{
    attack::{ATTACKS, Attack},
    config::{Config, Settings},
    dataset::{DATASETS, Dataset},
    guard::Guard,
    results::{Attempt, Calls, Case, Changes, Outcome, Results, Verdict},
    run::{Estimate, Run},
    target::{Abilities, BRIDGE, Target, read_reply, variables},
};
use self::{grade::Signs, model::Helpers, plan::Plan};

/// Why a run cannot start or go on. An error in the configuration starts with its file and line.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct RedTeamError(String);

impl From<PolicyError> for RedTeamError {
    fn from(error: PolicyError) -> Self {
        RedTeamError(error.to_string())
    }
}

type Result<T, E = RedTeamError> = std::result::Result<T, E>;

/// A run that is checked and planned. Nothing is sent before [`RedTeam::run`].
pub struct RedTeam {
    config: Config,
    target: Box<dyn Target>,
    helpers: Option<Helpers>,
    guard: Option<Guard>,
    signs: Signs,
    plan: Plan,
}

impl RedTeam {
    /// Plans a run on `target`, or else on the one in `config`. With a `guard`, each case also runs
    /// behind that firewall.
    pub fn new(config: Config, target: Option<Box<dyn Target>>, guard: Option<Guard>) -> Result<RedTeam> {
        config.check()?;
        let scope = config.scope()?;
        let helpers = config.helpers()?;
        let target = target.map_or_else(|| config.target(), Ok)?;
        let plan = Plan::new(&config, scope, target.abilities(), helpers.is_some(), guard.is_some())?;
        Ok(RedTeam { signs: Signs::new(&config.file.target)?, config, target, helpers, guard, plan })
    }

    /// Whether each model has what it needs to be called, such as its key.
    pub fn check_ready(&self) -> Result<()> {
        self.target.check_ready().map_err(|error| self.config.error(&["target"], error))?;
        let helpers =
            self.helpers.iter().flat_map(|all| [("simulator", &all.simulator), ("evaluation", &all.judge)]);
        helpers.into_iter().try_for_each(|(key, helper)| {
            helper.check_ready().map_err(|error| self.config.error(&["models", key], error))
        })
    }
}

/// Random numbers that depend on the run's `seed` and on `name` alone, so that other cases do not shift them.
fn rng(seed: u64, name: &str) -> fastrand::Rng {
    let hash = blake3::hash(format!("{seed}/{name}").as_bytes());
    fastrand::Rng::with_seed(hash.as_bytes()[..8].iter().fold(0, |seed, byte| seed << 8 | u64::from(*byte)))
}

/// One of the built-in files.
fn built_in<T: serde::de::DeserializeOwned>(yaml: &str) -> T {
    serde_saphyr::from_str(yaml).expect("the tests read it")
}
