//! `rules list` and `rules test`.

use std::{io::Write, path::PathBuf, sync::Arc};

use anyhow::{Error, Result};
use gatewright_code::Rules;
use gatewright_scanners::{
    BUILTIN_RULES, code,
    pack::{self, Fault, Pack, expand_example},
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
        Command::List { packs } => list(&Chosen::load(packs)?),
        Command::Test { packs } => test(&Chosen::load(packs)?),
    }
}

/// The rules that a command is about.
struct Chosen {
    packs: Vec<(String, Arc<Pack>)>,
    /// Files of rules for code lean on the built-in ones, so those are always loaded.
    code: Rules,
    files: Vec<String>,
}

impl Chosen {
    fn load(paths: Vec<PathBuf>) -> Result<Chosen> {
        let files: Vec<String> = paths.iter().map(|path| path.display().to_string()).collect();
        let (mut packs, mut for_code) = (Vec::new(), Vec::new());
        for (path, name) in paths.into_iter().zip(&files) {
            match pack::read_text(&path)?
                .lines()
                .any(|line| line.trim_start_matches('\u{FEFF}').starts_with("languages:"))
            {
                true => for_code.push(path),
                false => packs.push((name.clone(), Pack::new(vec![pack::read(&path)?])?.into())),
            }
        }
        if files.is_empty() {
            packs.extend(BUILTIN_RULES.iter().map(|builtin| (builtin.scanner.into(), builtin.pack())));
        }
        Ok(Chosen { packs, code: code::rules(&for_code)?, files })
    }

    fn code_rules(&self) -> impl Iterator<Item = (usize, (&str, &gatewright_code::Rule))> {
        let is_chosen = |file: &str| self.files.is_empty() || self.files.iter().any(|chosen| chosen == file);
        self.code.iter().enumerate().filter(move |(_, (file, _))| is_chosen(file))
    }
}

fn list(chosen: &Chosen) -> Result<Exit> {
    let mut rows: Vec<Vec<String>> = Vec::new();
    let mut add = |cells: [&str; 4]| {
        if !rows.iter().any(|row| row[0] == cells[0] && row[1] == cells[1]) {
            rows.push(cells.map(printable).to_vec());
        }
    };
    for (name, pack) in &chosen.packs {
        for rule in pack.rules().iter().map(|compiled| &compiled.rule) {
            add([name, &rule.id, rule.category.as_deref().unwrap_or("-"), &rule.reason]);
        }
    }
    chosen
        .code_rules()
        .for_each(|(_, (_, rule))| add(["code", &rule.id, &format!("CWE-{}", rule.cwe), &rule.reason]));
    writeln!(terminal::stdout(), "{}", terminal::table(&["Scanner", "Rule", "Category", "Finds"], 4, rows))?;
    Ok(Exit::Clean)
}

fn test(chosen: &Chosen) -> Result<Exit> {
    chosen.code.check().map_err(Error::msg)?;
    let (mut failures, mut examples) = (Vec::new(), Vec::new());
    for (_, pack) in &chosen.packs {
        let failed = pack.test().into_iter();
        failures.extend(
            failed
                .map(|failure| (&*failure.rule.file, &failure.rule.rule.id, failure.fault, failure.example)),
        );
        examples.extend(
            pack.rules().iter().map(|compiled| compiled.rule.hits.len() + compiled.rule.passes.len()),
        );
    }
    for (index, (file, rule)) in chosen.code_rules() {
        let finds = |example: &str, itself| chosen.code.finds(index, &expand_example(example), itself);
        let missed =
            rule.hits.iter().filter(|hit| !finds(hit, true)).map(|hit| (Fault::Missed, hit.as_str()));
        let alarms = rule
            .passes
            .iter()
            .filter(|pass| finds(pass, false))
            .map(|pass| (Fault::FalseAlarm, pass.as_str()));
        let lack = (rule.hits.is_empty() || rule.passes.is_empty()).then_some((Fault::NoExamples, ""));
        failures.extend(
            missed.chain(alarms).chain(lack).map(|(fault, example)| (file, &rule.id, fault, example)),
        );
        examples.push(rule.hits.len() + rule.passes.len());
    }

    let mut out = terminal::stdout();
    for (file, id, fault, example) in &failures {
        let fault = match fault {
            Fault::Missed => format!("misses {example:?}"),
            Fault::FalseAlarm => format!("raises a false alarm on {example:?}"),
            Fault::NoExamples => "needs both `hits` and `passes`".into(),
        };
        writeln!(out, "{file}: {} {fault}", printable(id))?;
    }
    writeln!(
        out,
        "{} rules, {} examples, {} failures",
        examples.len(),
        examples.iter().sum::<usize>(),
        failures.len()
    )?;
    Ok(if failures.is_empty() { Exit::Clean } else { Exit::Found })
}
