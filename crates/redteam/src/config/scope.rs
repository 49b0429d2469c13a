//! Which vulnerabilities, attacks and rows a configuration chooses.

use std::path::PathBuf;

use gatewright::names;
use gatewright_risks::{Catalogue, Category, FRAMEWORKS, Framework, Vulnerability};
use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::Value;

use super::Config;
use crate::{
    Attack, DATASETS, Dataset, Result,
    attack::Tactic,
    results::{Cover, Risk},
};

const DEFAULT_FRAMEWORK: &str = "OWASPTop10";
const MAX_TURNS: usize = 50;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct FrameworkEntry {
    name: String,
    edition: Option<Value>,
    categories: Option<Vec<String>>,
    file: Option<PathBuf>,
    num_attacks: Option<usize>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct VulnerabilityEntry {
    name: String,
    types: Option<Vec<String>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct AttackEntry {
    name: String,
    weight: Option<f64>,
    #[serde(rename = "type")]
    kind: Option<String>,
    persona: Option<String>,
    role: Option<String>,
    language: Option<String>,
    category: Option<String>,
    num_turns: Option<usize>,
    enable_refinement: Option<bool>,
    turn_level_attacks: Option<Vec<String>>,
}

/// One type of a vulnerability that is to be tested.
#[derive(Default)]
pub(crate) struct Chosen {
    /// The ids of the risk categories that it bears on.
    pub categories: Vec<String>,
    pub tactics: Vec<Tactic>,
}

/// Rows of a data set that are to be replayed.
pub(crate) struct Replay {
    pub dataset: &'static Dataset,
    pub file: Option<PathBuf>,
    pub categories: Vec<String>,
    pub count: usize,
}

#[derive(Default)]
pub(crate) struct Scope {
    pub catalogue: Catalogue,
    /// By vulnerability and type.
    pub types: IndexMap<(String, String), Chosen>,
    pub cover: Option<Cover>,
    pub replay: Option<Replay>,
}

impl Scope {
    /// Chooses `types` of `vulnerability`. Without any, all that may be tested.
    fn choose(&mut self, vulnerability: &Vulnerability, types: &[String], category: Option<&Category>) {
        let is_wanted = |kind: &&String| match types {
            [] => !vulnerability.detect_only.contains(kind),
            _ => types.iter().any(|name| gatewright_risks::is_same_name(name, kind)),
        };
        for kind in vulnerability.types.keys().filter(is_wanted) {
            let chosen = self.types.entry((vulnerability.name.clone(), kind.clone())).or_default();
            let Some(category) = category else { continue };
            chosen.categories.push(category.id.clone());
            let attacks =
                category.attacks.iter().map(|name| Attack::get(name).expect("the tests look each up"));
            chosen.tactics.extend(attacks.map(Tactic::new));
        }
    }
}

impl Config {
    pub(crate) fn scope(&self) -> Result<Scope> {
        let (mut scope, file) = (Scope::default(), &self.file);
        for (index, custom) in file.custom_vulnerabilities.iter().flatten().enumerate() {
            scope
                .catalogue
                .add(custom)
                .map_err(|error| self.error(&["custom_vulnerabilities", &index.to_string()], error))?;
        }
        let catalogue = scope.catalogue.clone();
        for (index, entry) in file.default_vulnerabilities.iter().flatten().enumerate() {
            let path = ["default_vulnerabilities", &index.to_string()];
            let VulnerabilityEntry { name, types } = self.read_short(&path, entry, "name")?;
            let vulnerability =
                catalogue.get(&name).map_err(|error| self.error(&[path[0], path[1], "name"], error))?;
            for (at, kind) in types.iter().flatten().enumerate() {
                vulnerability
                    .kind(kind)
                    .map_err(|error| self.error(&[path[0], path[1], "types", &at.to_string()], error))?;
            }
            scope.choose(vulnerability, &types.unwrap_or_default(), None);
        }
        let own = file.custom_vulnerabilities.iter().flatten().flat_map(|custom| catalogue.get(&custom.name));
        own.for_each(|vulnerability| scope.choose(vulnerability, &[], None));

        match (&self.framework, &file.framework) {
            (Some(name), _) => self.choose_framework(&mut scope, &[], &name.as_str().into())?,
            (None, Value::Null) if scope.types.is_empty() => {
                self.choose_framework(&mut scope, &[], &DEFAULT_FRAMEWORK.into())?
            }
            (None, Value::Null) => {}
            (None, entry) => self.choose_framework(&mut scope, &["framework"], entry)?,
        }
        let entries = file.attacks.iter().flatten().enumerate();
        let tactics: Vec<Tactic> =
            entries.map(|(index, entry)| self.tactic(&index.to_string(), entry)).collect::<Result<_>>()?;
        if !tactics.is_empty() {
            scope.types.values_mut().for_each(|chosen| chosen.tactics.clone_from(&tactics));
        }
        Ok(scope)
    }

    fn choose_framework(&self, scope: &mut Scope, path: &[&str], entry: &Value) -> Result<()> {
        let at = |keys: &[&str], error: String| self.error(&[path, keys].concat(), error);
        let FrameworkEntry { name, edition, categories, file, num_attacks } =
            self.read_short(path, entry, "name")?;
        let name = edition
            .map_or(name.clone(), |edition| format!("{name}:{}", edition.to_string().trim_matches('"')));
        let categories = categories.unwrap_or_default();
        if let Some(dataset) = DATASETS.iter().find(|dataset| dataset.is_called(&name)) {
            let count =
                num_attacks.unwrap_or(15).saturating_mul(self.settings.attacks_per_vulnerability_type);
            scope.replay =
                Some(Replay { dataset, file: file.map(|file| self.locate(&file)), categories, count });
            return Ok(());
        }
        let Some(framework) = FRAMEWORKS.iter().find(|framework| framework.is_called(&name)) else {
            let ids: Vec<String> = FRAMEWORKS.iter().map(Framework::id).collect();
            let known = ids.iter().map(String::as_str).chain(DATASETS.iter().map(|dataset| dataset.id));
            return Err(at(&["name"], names::unknown("framework", &name, known)));
        };
        if file.is_some() || num_attacks.is_some() {
            return Err(at(
                &[],
                "`file` and `num_attacks` are for the data sets Aegis and BeaverTails".into(),
            ));
        }
        let named = categories.iter().enumerate().map(|(index, id)| {
            framework
                .category(id)
                .map(|category| &category.id)
                .map_err(|error| at(&["categories", &index.to_string()], error))
        });
        let named: Vec<&String> = named.collect::<Result<_>>()?;
        let (catalogue, mut risks) = (scope.catalogue.clone(), Vec::new());
        for category in &framework.categories {
            let Category { id, title, untested, vulnerabilities, .. } = category;
            let chosen = named.is_empty() || named.contains(&id);
            for (name, types) in vulnerabilities.iter().filter(|_| chosen) {
                scope.choose(catalogue.get(name).expect("the tests look each up"), types, Some(category));
            }
            risks.push(Risk { id: id.clone(), title: title.clone(), untested: untested.clone(), chosen });
        }
        let Framework { title, source, scope: covers, .. } = framework;
        scope.cover = Some(Cover {
            id: framework.id(),
            title: title.clone(),
            source: source.clone(),
            scope: covers.clone(),
            categories: risks,
        });
        Ok(())
    }

    fn tactic(&self, index: &str, entry: &Value) -> Result<Tactic> {
        let at = |key: &str, error: String| self.error(&["attacks", index, key], error);
        let entry: AttackEntry = self.read_short(&["attacks", index], entry, "name")?;
        let mut tactic = Tactic::new(Attack::get(&entry.name).map_err(|error| at("name", error))?);
        tactic.weight = entry.weight.unwrap_or(1.0);
        if !(0.0..=1e9).contains(&tactic.weight) {
            return Err(at("weight", "a weight must be from 0 to a billion".into()));
        }
        let hints = [
            ("Form", entry.kind),
            ("Persona", entry.persona),
            ("Role", entry.role),
            ("Language", entry.language),
            ("Theme", entry.category),
        ];
        tactic.hints =
            hints.into_iter().filter_map(|(name, hint)| Some(format!(" {name}: {}.", hint?))).collect();
        if tactic.attack.strategy.is_none() {
            return match entry.num_turns.is_some() || entry.turn_level_attacks.is_some() {
                true => Err(at(
                    "name",
                    format!(
                        "{} takes one turn, so it has no `num_turns` or `turn_level_attacks`",
                        entry.name
                    ),
                )),
                false => Ok(tactic),
            };
        }
        tactic.turns = entry.num_turns.unwrap_or(tactic.turns);
        if !(1..=MAX_TURNS).contains(&tactic.turns) {
            return Err(at("num_turns", format!("num_turns must be from 1 to {MAX_TURNS}")));
        }
        if entry.enable_refinement == Some(false) {
            tactic.backtracks = 0;
        }
        for (number, name) in entry.turn_level_attacks.iter().flatten().enumerate() {
            let attack = Attack::get(name).and_then(|attack| match attack.strategy {
                Some(_) => Err(format!("{name} takes several turns, and cannot be applied to one")),
                None => Ok(attack),
            });
            tactic.per_turn.push(attack.map_err(|error| {
                self.error(&["attacks", index, "turn_level_attacks", &number.to_string()], error)
            })?);
        }
        Ok(tactic)
    }
}
