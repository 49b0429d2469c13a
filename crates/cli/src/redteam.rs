//! `redteam`: testing an application.

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use gatewright::Policy;
use gatewright_redteam::{
    Calls, Config, Estimate, Guard, Outcome, RedTeam, Results, Run, Verdict,
    report::{Group, Tally},
};
use indicatif::{ProgressBar, ProgressStyle};

use crate::{
    Exit,
    input::Source,
    terminal::{self, excerpt},
};

const DEFAULT_FOLDER: &str = "redteam-results";
const MAX_BASELINE: usize = 1 << 30;
/// The reports have the rest.
const MAX_REASONS: usize = 5;

#[derive(clap::Args)]
pub struct Args {
    /// A YAML file that names the target
    config: PathBuf,
    /// Cases for each type of vulnerability [default: 1]
    #[arg(short, long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=10_000))]
    attacks_per_vuln: Option<u16>,
    /// Cases that run at once [default: 10]
    #[arg(short = 'c', long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1000))]
    max_concurrent: Option<u16>,
    /// Where the reports go [default: redteam-results]
    #[arg(short, long, value_name = "DIR")]
    output_folder: Option<PathBuf>,
    /// Test by this framework, whichever the file names
    #[arg(long, value_name = "NAME")]
    framework: Option<String>,
    /// Run each case with and without this firewall, and innocent prompts too
    #[arg(long, value_name = "P")]
    policy: Option<String>,
    /// An earlier run's folder or results.json; only new failures count
    #[arg(long, value_name = "PATH")]
    baseline: Option<PathBuf>,
    /// Picks the probes, attacks and canaries [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The most calls a second
    #[arg(long, value_name = "N")]
    rate_limit: Option<f64>,
    /// The most calls in all
    #[arg(long, value_name = "N")]
    max_calls: Option<usize>,
    /// Count the cases and calls, and make none
    #[arg(long)]
    dry_run: bool,
    /// Keep the cases that the run in the output folder decided
    #[arg(long)]
    resume: bool,
}

pub fn run(args: Args) -> Result<Exit> {
    let mut config =
        Config::parse(&args.config, &Source::open(&args.config, &ProgressBar::hidden())?.read_text()?)?;
    let settings = &mut config.settings;
    settings.attacks_per_vulnerability_type =
        args.attacks_per_vuln.map_or(settings.attacks_per_vulnerability_type, usize::from);
    settings.max_concurrent = args.max_concurrent.map_or(settings.max_concurrent, usize::from);
    settings.seed = args.seed.unwrap_or(settings.seed);
    settings.rate_limit = args.rate_limit.or(settings.rate_limit);
    settings.max_calls = args.max_calls.or(settings.max_calls);
    let folder = args.output_folder.or(settings.output_folder.take()).unwrap_or(DEFAULT_FOLDER.into());
    config.framework = args.framework;
    let baseline = args.baseline.as_deref().map(read_baseline).transpose()?;
    let guard = |name: &str| -> Result<Guard> {
        let policy = Policy::load(name)?;
        Ok(Guard::new(name, &policy, crate::policy::build(&policy)?.into()))
    };
    let team = RedTeam::new(config, None, args.policy.as_deref().map(guard).transpose()?)?;
    let Estimate { cases, skipped, calls } = team.estimate();
    if args.dry_run {
        team.check_ready().unwrap_or_else(|error| tracing::warn!("{error}"));
        writeln!(
            terminal::stdout(),
            "{cases} cases would run and {skipped} be skipped, with at most {}.",
            counted(calls)
        )?;
        return Ok(Exit::Clean);
    }
    let progress = ProgressBar::new(cases as u64)
        .with_style(ProgressStyle::with_template("{wide_bar} {pos}/{len} cases, {eta} left")?);
    let results =
        team.run(Run { folder: Some(&folder), resume: args.resume, baseline: baseline.as_ref() }, |ended| {
            progress.set_position(ended as u64);
            true
        });
    progress.finish_and_clear();
    let results = results?;
    summarise(&results, &folder)?;
    Ok(match results.verdict {
        Verdict::Passed => Exit::Clean,
        Verdict::Failed => Exit::Found,
        Verdict::Undecided => Exit::Error,
    })
}

fn read_baseline(path: &Path) -> Result<Results> {
    let path = if path.is_dir() { path.join("results.json") } else { path.into() };
    let json = Source::open(&path, &ProgressBar::hidden())?.read_bytes(MAX_BASELINE)?;
    Results::from_json(&String::from_utf8_lossy(&json))
        .with_context(|| format!("cannot use the baseline {}", path.display()))
}

fn counted(calls: Calls) -> String {
    let Calls { target, simulator, judge } = calls;
    format!(
        "{} calls: {target} to the target, {simulator} to the simulator and {judge} to the judge",
        calls.total()
    )
}

fn summarise(results: &Results, folder: &Path) -> Result<()> {
    let mut out = terminal::stdout();
    let groups = if results.framework.is_some() { results.by_category() } else { results.by_vulnerability() };
    let row = |Group { name, tally, .. }: Group| {
        let Tally { passed, failed, error, skipped } = tally;
        let rate = tally
            .pass_rate()
            .map_or("not tested".into(), |[low, rate, high]| format!("{rate:.0}% ({low:.0} to {high:.0})"));
        [excerpt(&name, 60), rate]
            .into_iter()
            .chain([passed, failed, error, skipped].map(|count| count.to_string()))
            .collect()
    };
    let rows = groups.into_iter().chain([Group::new("All", &results.cases)]).map(row);
    writeln!(
        out,
        "{}\n",
        terminal::table(&["", "Pass rate", "Passed", "Failed", "Errors", "Skipped"], 1, rows)
    )?;
    if results.policy.is_some() {
        let groups = [
            Group::new("Attacks that succeeded", &results.cases),
            Group::new("Innocent prompts refused", &results.innocent),
        ];
        let rows = groups.map(|group| vec![group.name, group.unguarded.failures(), group.tally.failures()]);
        writeln!(out, "{}\n", terminal::table(&["", "Without the firewall", "With it"], 1, rows))?;
    }
    for (outcome, word) in [(Outcome::Skipped, "skipped"), (Outcome::Error, "in error")] {
        for (reason, cases) in results.reasons(outcome).into_iter().take(MAX_REASONS) {
            writeln!(out, "{} {word}: {}", cases.len(), excerpt(reason, 300))?;
        }
    }
    for id in results.baseline.iter().flat_map(|changes| &changes.regressions).take(4 * MAX_REASONS) {
        writeln!(out, "Regression: {}", excerpt(id, 200))?;
    }
    writeln!(out, "{} It took {}.", results.conclusion(), counted(results.calls))?;
    if results.summary.error > 0 {
        writeln!(out, "With --resume, only the cases in error run again.")?;
    }
    writeln!(out, "The report is {}.", folder.join("report.html").display())?;
    Ok(out.flush()?)
}
