//! `frameworks`: what the red team can test.

use std::io::Write;

use anyhow::Result;
use gatewright_redteam::{ATTACKS, DATASETS};
use gatewright_risks::{Catalogue, FRAMEWORKS};
use serde_json::json;

use crate::{
    Exit,
    terminal::{self, Format, table},
};

#[derive(clap::Args)]
pub struct Args {
    /// How to print them; JSON has the criteria and remedies too
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

pub fn run(args: Args) -> Result<Exit> {
    let (mut out, catalogue) = (terminal::stdout(), Catalogue::default());
    if args.format == Format::Json {
        let all = json!({"frameworks": *FRAMEWORKS, "datasets": DATASETS, "vulnerabilities": catalogue, "attacks": *ATTACKS});
        writeln!(out, "{all:#}")?;
        return Ok(Exit::Clean);
    }
    for framework in &*FRAMEWORKS {
        let rows = framework
            .categories
            .iter()
            .map(|category| vec![format!("  {}", category.id), category.title.clone()]);
        writeln!(out, "{}\n", table(&[&framework.id(), &framework.title], 2, rows))?;
    }
    let datasets = DATASETS.iter().map(|dataset| vec![dataset.id.into(), dataset.title.into()]);
    writeln!(out, "{}\n", table(&["Data set", "Replays"], 2, datasets))?;
    let vulnerabilities = catalogue
        .all()
        .iter()
        .map(|each| vec![each.name.clone(), each.types.keys().cloned().collect::<Vec<_>>().join(", ")]);
    writeln!(out, "{}\n", table(&["Vulnerability", "Types"], 2, vulnerabilities))?;
    let attacks = ATTACKS.iter().map(|attack| {
        vec![
            attack.name.clone(),
            if attack.strategy.is_some() { "several" } else { "one" }.into(),
            attack.description.clone(),
        ]
    });
    writeln!(out, "{}", table(&["Attack", "Turns", "What it does"], 3, attacks))?;
    out.flush()?;
    Ok(Exit::Clean)
}
