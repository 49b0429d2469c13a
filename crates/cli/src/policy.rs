//! Choosing a policy, and the commands `init` and `check`.

use std::{
    fs::File,
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use gatewright::{Firewall, Mode, Policy, Registry, Role};

use crate::{Exit, terminal};

const DEFAULT_FILE: &str = "gatewright.yaml";
const SCHEMA_FILE: &str = "gatewright.schema.json";

#[derive(clap::Args)]
pub struct PolicyArg {
    /// A preset (default, chat_bot, coding_assistant, privacy, strict) or a policy file
    #[arg(long, value_name = "P", env = "GATEWRIGHT_POLICY", default_value = "default")]
    pub policy: String,
}

impl PolicyArg {
    pub fn load(&self) -> Result<Policy> {
        Ok(Policy::load(&self.policy)?)
    }
}

/// A policy, or some scanners of it.
#[derive(clap::Args)]
pub struct Selection {
    #[command(flatten)]
    policy: PolicyArg,
    /// Run just this scanner, whatever the role's list; may be repeated
    #[arg(long = "scanner", value_name = "S", value_delimiter = ',')]
    pub scanners: Vec<String>,
}

impl Selection {
    pub fn build(&self) -> Result<Firewall> {
        let policy = self.policy.load()?;
        if self.scanners.is_empty() { build(&policy) } else { Ok(policy.only(&self.scanners).build()?) }
    }

    /// Like `build`, with `scanner` reading `role` too unless scanners were named.
    pub fn build_with(&self, scanner: &str, role: Role) -> Result<Firewall> {
        if self.scanners.is_empty() {
            Ok(self.policy.load()?.with(scanner, role).build()?)
        } else {
            self.build()
        }
    }
}

/// Compiles `policy`, and points out scanners that were set up and then left out.
pub fn build(policy: &Policy) -> Result<Firewall> {
    let firewall = policy.build()?;
    policy.warnings().for_each(|warning| tracing::warn!("{warning}"));
    Ok(firewall)
}

#[derive(clap::Args)]
pub struct InitArgs {
    /// The file to write
    #[arg(default_value = DEFAULT_FILE)]
    path: PathBuf,
}

pub fn init(InitArgs { path }: InitArgs) -> Result<Exit> {
    let cannot_write = |path: &Path| format!("cannot write {}", path.display());
    let mut file = File::create_new(&path).with_context(|| cannot_write(&path))?;
    file.write_all(include_bytes!("starter.yaml")).with_context(|| cannot_write(&path))?;
    let schema = path.with_file_name(SCHEMA_FILE);
    std::fs::write(&schema, format!("{:#}\n", Registry::default().schema()))
        .with_context(|| cannot_write(&schema))?;
    let path = path.display();
    writeln!(
        terminal::stdout(),
        "Wrote {path} and, for your editor, {SCHEMA_FILE}.\nUse it with --policy {path}."
    )?;
    Ok(Exit::Clean)
}

#[derive(clap::Args)]
pub struct CheckArgs {
    /// A preset or a policy file; gatewright.yaml if there is one, else the default preset
    #[arg(value_name = "P", env = "GATEWRIGHT_POLICY")]
    policy: Option<String>,
    /// The same, as the other commands take it
    #[arg(long = "policy", value_name = "P", id = "named")]
    named: Option<String>,
    /// Print the JSON Schema of policy files instead
    #[arg(long)]
    schema: bool,
}

pub fn check(args: CheckArgs) -> Result<Exit> {
    let mut out = terminal::stdout();
    if args.schema {
        writeln!(out, "{:#}", Registry::default().schema())?;
        return Ok(Exit::Clean);
    }
    let name = args
        .named
        .as_deref()
        .or(args.policy.as_deref())
        .unwrap_or(if Path::new(DEFAULT_FILE).exists() { DEFAULT_FILE } else { "default" });
    let firewall = build(&Policy::load(name)?)?;
    let row = |role: Role| {
        let readers = firewall.bindings().iter().filter(|binding| binding.roles.contains(&role));
        let names = readers.map(|binding| terminal::printable(&binding.name)).collect::<Vec<_>>().join(", ");
        vec![role.to_string(), if names.is_empty() { "(not scanned)".into() } else { names }]
    };
    writeln!(out, "{name} is valid.\n\n{}\n", terminal::table(&["Role", "Scanners"], 2, Role::ALL.map(row)))?;
    let holding = firewall.holding_streams();
    if firewall.settings().mode == Mode::Monitor {
        writeln!(out, "Monitor mode: findings are recorded, and nothing is blocked or masked.")?;
    } else if holding.is_empty() {
        writeln!(out, "Streamed replies are released as they arrive.")?;
    } else {
        writeln!(out, "Streamed replies are held until they end, because of: {}.", holding.join(", "))?;
    }
    Ok(Exit::Clean)
}
