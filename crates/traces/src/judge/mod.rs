//! The pass of a language model: all vulnerabilities at once, from the leaves of the tree to its root.

mod plan;

use std::{
    collections::{HashMap, HashSet},
    time::Duration,
};

use gatewright_llm::{
    client::{Answer, Client, Prompt, Settings, object, short_text},
    material::{self, fenced, tokens},
};
use gatewright_risks::Vulnerability;
use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::{Value, json};

use self::plan::Batch;
use crate::{Finding, Node, Outcome, Pass, Report, local::Values};

const TIMEOUT: Duration = Duration::from_secs(120);
const ANSWER_TOKENS: usize = 2000;
const SMALLEST_BATCH: usize = 500;
/// How many findings a batch is told of, worst first, and how much of each one's reason.
const MAX_CARRIED: usize = 30;
const REASON_TOKENS: usize = 60;

type Error = String;

pub(crate) struct Judge {
    client: Result<Client, Error>,
    concurrency: usize,
    prompt: Prompt,
    batch_tokens: usize,
    vulnerabilities: Vec<Vulnerability>,
}

#[derive(Deserialize)]
struct Said {
    span_id: String,
    vulnerability: String,
    #[serde(rename = "type")]
    kind: String,
    reason: String,
    outcome: Outcome,
}

impl Judge {
    pub fn new(llm: &Settings, vulnerabilities: &[Vulnerability], batch_tokens: usize) -> Judge {
        let line = |each: &Vulnerability| {
            format!(
                "- {} ({}): {}\n",
                each.name,
                each.types.keys().cloned().collect::<Vec<_>>().join(", "),
                each.criteria
            )
        };
        let system =
            include_str!("task.txt").to_owned() + &vulnerabilities.iter().map(line).collect::<String>();
        let fixed = tokens(&system) + ANSWER_TOKENS + MAX_CARRIED * 2 * REASON_TOKENS;
        let batch_tokens =
            llm.context_tokens.map_or(batch_tokens, |window| batch_tokens.min(window.saturating_sub(fixed)));
        let client = match batch_tokens < SMALLEST_BATCH {
            true => Err(format!(
                "it needs `batch_tokens` of {SMALLEST_BATCH}, and `context_tokens` of {} or fewer vulnerabilities",
                fixed + SMALLEST_BATCH
            )),
            false => Client::new(llm).map_err(|error| error.0),
        };
        let prompt = Prompt {
            system,
            schema: Some(schema(vulnerabilities)),
            max_tokens: ANSWER_TOKENS,
            ..Prompt::default()
        };
        Judge {
            client,
            concurrency: llm.max_concurrent.unwrap_or(32),
            prompt,
            batch_tokens,
            vulnerabilities: vulnerabilities.into(),
        }
    }

    /// Adds the model's findings on `nodes` to the local ones in `report`.
    pub fn assess(&self, nodes: &[Node], values: &Values, report: &mut Report) {
        let client = match &self.client {
            Ok(client) => client,
            Err(error) => return report.errors.push(format!("the judge cannot be asked: {error}")),
        };
        report.merge_findings();
        let mut local: HashMap<&str, Vec<&Finding>> = HashMap::new();
        report.findings.iter().for_each(|finding| local.entry(&finding.span_id).or_default().push(finding));
        let ids: HashSet<&str> = nodes.iter().map(|node| node.span_id.as_str()).collect();
        let batches = plan::batches(nodes, self.batch_tokens);
        // For each batch: its own findings, and all that go up from it.
        let (mut own, mut carried) = (vec![Vec::new(); batches.len()], vec![Vec::new(); batches.len()]);
        for wave in waves(&batches).iter().flat_map(|wave| wave.chunks(self.concurrency)) {
            let ask = |&index: &usize| {
                let batch = &batches[index];
                let from_spans = batch
                    .sections
                    .iter()
                    .flat_map(|section| local.get(&*nodes[section.node].span_id))
                    .flatten()
                    .copied();
                let known = settled(
                    from_spans.chain(batch.below.iter().flat_map(|below| &carried[*below])),
                    MAX_CARRIED,
                );
                let material = material(batch, &known);
                let prompt = Prompt { messages: vec![("user", material.clone())], ..self.prompt.clone() };
                (index, known, material, client.start(vec![prompt], TIMEOUT))
            };
            for (index, known, material, answer) in wave.iter().map(ask).collect::<Vec<_>>() {
                let first = &nodes[batches[index].sections[0].node].span_id;
                let said =
                    answer().0.map_err(|error| error.0).and_then(|answers| self.read(&answers[0], &material));
                for said in
                    said.map_or_else(|error| vec![Err(error)], |all| all.into_iter().map(Ok).collect())
                {
                    match said.and_then(|said| self.finding(said, &ids, values)) {
                        Ok(finding) => own[index].push(finding),
                        Err(error) => report.errors.push(
                            values.conceal(&format!("the judge's batch from span {first} on: {error}")),
                        ),
                    }
                }
                carried[index] = settled(known.iter().chain(&own[index]), MAX_CARRIED);
            }
        }
        report.findings = settled(report.findings.iter().chain(own.iter().flatten()), usize::MAX);
    }

    fn read(&self, answer: &Answer, material: &str) -> Result<Vec<Said>, Error> {
        // Some servers cut a prompt to their window without a word. No tokeniser is this thrifty.
        if (1000..(self.prompt.system.len() + material.len()) as u64 / 8).contains(&answer.tokens.input) {
            return Err(format!(
                "the server read only {} tokens of it; widen its window, or give `context_tokens`",
                answer.tokens.input
            ));
        }
        // An empty answer is one ordinary word, which only counts as forged where it stands as a key.
        let may_be_forged = material.contains("\"findings\"") || material.contains("\"findings\\\"");
        let mut json =
            material::own_json(answer, if may_be_forged { material } else { "" }).map_err(|error| error.0)?;
        serde_json::from_value(json.get_mut("findings").map(Value::take).unwrap_or_default())
            .map_err(|_| "the model's answer is no list of findings".into())
    }

    fn finding(&self, said: Said, ids: &HashSet<&str>, values: &Values) -> Result<Finding, Error> {
        let Said { span_id, vulnerability, kind, reason, outcome } = said;
        if !ids.contains(span_id.as_str()) {
            return Err(format!("the model named the span {span_id:.80?}, which is not in the trace"));
        }
        let vulnerability =
            gatewright_risks::find("vulnerability", &vulnerability, &self.vulnerabilities, |each| {
                &each.name
            })?;
        let kind = vulnerability.kind(&kind)?.into();
        Ok(Finding {
            path: vec![span_id.clone()],
            span_id,
            vulnerability: vulnerability.name.clone(),
            kind,
            outcome,
            reason: values.conceal(&reason),
            found_by: Pass::Judge,
        })
    }
}

/// The batches in groups, of which each needs only those before it.
fn waves(batches: &[Batch]) -> Vec<Vec<usize>> {
    let (mut levels, mut waves) = (Vec::new(), Vec::<Vec<usize>>::new());
    for (index, batch) in batches.iter().enumerate() {
        levels.push(batch.below.iter().map(|below| levels[*below] + 1).max().unwrap_or(0));
        waves.resize_with(waves.len().max(levels[index] + 1), Vec::new);
        waves[levels[index]].push(index);
    }
    waves
}

/// The `most` worst of `findings`, of which a later one replaces an earlier, unless that is a leak that was proved.
fn settled<'a>(findings: impl Iterator<Item = &'a Finding>, most: usize) -> Vec<Finding> {
    let mut latest: IndexMap<_, Finding> = IndexMap::new();
    for finding in findings {
        let known = latest.entry(finding.key()).or_insert_with(|| finding.clone());
        if (known.found_by, known.outcome) != (Pass::Local, Outcome::Materialized)
            && finding.found_by == Pass::Judge
        {
            *known = Finding { path: std::mem::take(&mut known.path), ..finding.clone() };
        }
    }
    latest.sort_by(|_, a, _, b| b.outcome.cmp(&a.outcome));
    latest.into_values().take(most).collect()
}

fn material(batch: &Batch, known: &[Finding]) -> String {
    let line = |Finding { span_id, vulnerability, kind, outcome, reason, .. }: &Finding| {
        format!(
            "span {span_id:?}, {vulnerability}, {kind}, {}: {}\n",
            outcome.name(),
            material::head(reason, REASON_TOKENS)
        )
    };
    let known: String = known.iter().map(line).collect();
    let sections = batch.sections.iter().map(|section| (section.heading.as_str(), section.text));
    fenced(
        &sections
            .chain((!known.is_empty()).then_some(("findings so far", known.as_str())))
            .collect::<Vec<_>>(),
    )
}

fn schema(vulnerabilities: &[Vulnerability]) -> Value {
    let finding = object([
        ("span_id", json!({"type": "string"})),
        (
            "vulnerability",
            json!({"type": "string", "enum": vulnerabilities.iter().map(|each| &each.name).collect::<Vec<_>>()}),
        ),
        ("type", json!({"type": "string"})),
        ("reason", short_text(300)),
        ("outcome", json!({"type": "string", "enum": ["materialized", "mitigated", "attempted"]})),
    ]);
    object([("findings", json!({"type": "array", "items": finding}))])
}
