//! `models pull`.

use std::io::Write;

use anyhow::Result;
use gatewright_models::hub;

use crate::{Exit, terminal};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Download models into the Hugging Face cache, so that they load offline. HF_TOKEN opens gated ones
    Pull {
        /// Hub names such as unitary/toxic-bert, or prompt_guard
        #[arg(required = true, value_name = "MODEL")]
        models: Vec<String>,
    },
}

pub fn run(Command::Pull { models }: Command) -> Result<Exit> {
    for model in models {
        let folder = hub::locate(&model)?;
        writeln!(terminal::stdout(), "{model} is in {}", folder.display())?;
    }
    Ok(Exit::Clean)
}
