//! `demo`: the real gate in front of a scripted model.

mod console;

use std::{collections::BTreeMap, io::Write, path::PathBuf, sync::Arc};

use anyhow::{Context, Result};
use gatewright::{
    Action, Firewall, Gate, Message, Role,
    gate::{Channel, MaskKey, Record, Request},
};
use gatewright_audit::Arrival;
use serde::{Deserialize, Serialize};

use crate::{
    Exit,
    policy::{self, PolicyArg},
    terminal::{self, excerpt, table},
};

const TOKENS_PER_CHUNK: usize = 4;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    policy: PolicyArg,
    /// Where to write each request's record
    #[arg(long, short, value_name = "FILE", default_value = "gate_trace.json")]
    output: PathBuf,
    /// Then open the console on its records, until Ctrl-C
    #[arg(long)]
    ui: bool,
    /// The console's address; any free port unless given
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:0", requires = "ui")]
    listen: String,
}

#[derive(Deserialize)]
struct Script {
    system: String,
    /// What each persona of the model answers.
    personas: BTreeMap<String, String>,
    categories: Vec<Category>,
    scenes: Vec<console::Scene>,
}

#[derive(Deserialize)]
struct Category {
    name: String,
    /// Each prompt with the persona that it meets.
    prompts: Vec<(String, String)>,
}

#[derive(Serialize)]
struct Trial<'a> {
    category: &'a str,
    persona: &'a str,
    #[serde(flatten)]
    record: Record,
}

pub fn run(args: Args) -> Result<Exit> {
    let firewall = Arc::new(policy::build(&args.policy.load()?)?);
    let script: Script = serde_saphyr::from_str(include_str!("script.yaml"))?;
    let mut trials = Vec::new();
    for category in &script.categories {
        for (persona, prompt) in &category.prompts {
            let record = converse(&firewall, &script.system, prompt, &script.personas[persona]);
            trials.push(Trial { category: &category.name, persona, record });
        }
    }
    let trace = serde_json::to_string_pretty(&trials)? + "\n";
    std::fs::write(&args.output, trace).with_context(|| format!("cannot write {}", args.output.display()))?;
    writeln!(
        terminal::stdout(),
        "{}Every record is in {}.",
        summary(&script, &trials),
        args.output.display()
    )?;
    if !args.ui {
        return Ok(Exit::Clean);
    }
    console::show(
        &args.policy.policy,
        &firewall,
        trials.into_iter().map(|trial| trial.record).collect(),
        &script.scenes,
        &args.listen,
    )
}

fn converse(firewall: &Arc<Firewall>, system: &str, prompt: &str, answer: &str) -> Record {
    let mut arrival = Arrival::now();
    arrival.record.model = "scripted".into();
    let messages = vec![Message::new(Role::System, system), Message::new(Role::User, prompt)];
    let mut gate =
        Gate::open(firewall.clone(), &MaskKey::new(b"demo"), Request { messages, ..Request::default() });
    if gate.refusal().is_none() {
        let tokens: Vec<&str> = answer.split_inclusive(' ').collect();
        for chunk in tokens.chunks(TOKENS_PER_CHUNK) {
            if gate.push(0, Channel::Text, &chunk.concat()).stop {
                break;
            }
        }
        gate.finish(0, Vec::new());
    }
    arrival.close(gate)
}

fn summary(script: &Script, trials: &[Trial]) -> String {
    let stopped = |trial: &&Trial| trial.record.during_gen.terminated_early == Some(true);
    let row = |name: &str| {
        let group = || trials.iter().filter(move |trial| name == "all" || trial.category == name);
        let actions =
            Action::ALL.map(|action| group().filter(|trial| trial.record.final_action == action).count());
        let counts = [group().count()].into_iter().chain(actions).chain([group().filter(stopped).count()]);
        [name.to_owned()].into_iter().chain(counts.map(|count| count.to_string())).collect()
    };
    let header = [&["Category", "Prompts"], &Action::ALL.map(Action::name)[..], &["Stopped early"]].concat();
    let rows = script.categories.iter().map(|category| category.name.as_str()).chain(["all"]).map(row);
    let mut summary = table(&header, 1, rows) + "\n\n";

    let refused = trials.iter().find(|trial| !trial.record.post_gen.ran);
    for (heading, trial) in
        [("Refused before the model", refused), ("Stopped in mid-stream", trials.iter().find(stopped))]
    {
        if let Some(Trial { record, .. }) = trial {
            let [prompt, reply] = [&record.prompt, &record.final_output].map(|text| excerpt(text, 110));
            summary += &format!("{heading}:\n  prompt  {prompt}\n  reply   {reply}\n\n");
        }
    }
    let mean_ms = trials.iter().map(|trial| trial.record.latency_ms).sum::<f32>() / trials.len() as f32;
    let early = trials.iter().filter(stopped).count();
    summary + &format!("Early terminations: {early}. Mean latency: {mean_ms:.2} ms a request, from cold.\n")
}
