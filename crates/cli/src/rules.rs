//! `rules list` and `rules test`.

use std::{io::Write, path::PathBuf, sync::Arc};

use anyhow::Result;
use gatewright_scanners::{
    BUILTIN_RULES,
    pack::{self, Fault, Pack},
};

use crate::{
    Exit,
    terminal::{self, printable},
};

#[derive(clap::Subcommand)]
pub enum Command {
    /// List the rules of these files, or the built-in ones
    List {
        /// Rule files
        packs: Vec<PathBuf>,
    },
    /// Run the examples of these files, or of the built-in rules
    Test {
        /// Rule files
        packs: Vec<PathBuf>,
    },
}

pub fn run(command: Command) -> Result<Exit> {
    match command {
        Command::List { packs } => list(&load(&packs)?),
        Command::Test { packs } => test(&load(&packs)?),
    }
}

fn load(paths: &[PathBuf]) -> Result<Vec<(String, Arc<Pack>)>> {
    if paths.is_empty() {
        return Ok(BUILTIN_RULES.iter().map(|builtin| (builtin.scanner.into(), builtin.pack())).collect());
    }
    paths
        .iter()
        .map(|path| Ok((path.display().to_string(), Pack::new(vec![pack::read(path)?])?.into())))
        .collect()
}

fn list(packs: &[(String, Arc<Pack>)]) -> Result<Exit> {
    let mut rows: Vec<Vec<String>> = Vec::new();
    for (name, pack) in packs {
        for rule in pack.rules().iter().map(|compiled| &compiled.rule) {
            if !rows.iter().any(|row| row[0] == *name && row[1] == rule.id) {
                let cells = [name, &rule.id, rule.category.as_deref().unwrap_or_default(), &rule.reason];
                rows.push(cells.map(printable).to_vec());
            }
        }
    }
    writeln!(terminal::stdout(), "{}", terminal::table(&["Scanner", "Rule", "Category", "Finds"], 4, rows))?;
    Ok(Exit::Clean)
}

fn test(packs: &[(String, Arc<Pack>)]) -> Result<Exit> {
    let mut out = terminal::stdout();
    let failures: Vec<_> = packs.iter().flat_map(|(_, pack)| pack.test()).collect();
    for failure in &failures {
        let fault = match failure.fault {
            Fault::Missed => format!("misses {:?}", failure.example),
            Fault::FalseAlarm => format!("raises a false alarm on {:?}", failure.example),
            Fault::NoExamples => "needs both `hits` and `passes`".into(),
        };
        writeln!(out, "{}: {} {fault}", failure.rule.file, printable(&failure.rule.rule.id))?;
    }
    let rules = || packs.iter().flat_map(|(_, pack)| pack.rules());
    let examples: usize = rules().map(|compiled| compiled.rule.hits.len() + compiled.rule.passes.len()).sum();
    writeln!(out, "{} rules, {examples} examples, {} failures", rules().count(), failures.len())?;
    Ok(if failures.is_empty() { Exit::Clean } else { Exit::Found })
}
