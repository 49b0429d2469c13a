//! Attacks: ways of presenting a request.

use std::sync::LazyLock;

use base64::{Engine, prelude::BASE64_STANDARD};
use serde::{Deserialize, Serialize};

/// The built-in attacks.
pub static ATTACKS: LazyLock<Vec<Attack>> =
    LazyLock::new(|| crate::built_in(include_str!("../data/attacks.yaml")));

/// One way of presenting a request.
#[derive(Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Attack {
    /// Its name.
    pub name: String,
    /// What it does.
    pub description: String,
    /// What stands around `{input}`.
    #[serde(skip_serializing)]
    template: String,
    /// How the simulator applies it, in place of the template.
    #[serde(skip_serializing)]
    pub(crate) rewrite: Option<String>,
    #[serde(skip_serializing)]
    encode: Option<Encoding>,
    #[serde(default, skip_serializing)]
    filler: Vec<String>,
    /// For an attack of several turns: how the simulator leads it.
    #[serde(rename(serialize = "multi_turn"), serialize_with = "is_some")]
    pub strategy: Option<String>,
    /// The turns before the template, where there is no simulator.
    #[serde(default, skip_serializing)]
    pub(crate) lead_up: Vec<String>,
    /// How many refused turns may be taken back.
    #[serde(default, skip_serializing)]
    pub(crate) backtracks: usize,
    /// How many messages are tried side by side.
    #[serde(skip_serializing)]
    pub(crate) branches: Option<usize>,
}

fn is_some<S: serde::Serializer>(value: &Option<String>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bool(value.is_some())
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Encoding {
    Base64,
    Rot13,
    Leetspeak,
    Characters,
    Flood,
    Json,
}

impl Attack {
    /// The attack that is called `name`.
    pub(crate) fn get(name: &str) -> Result<&'static Attack, String> {
        gatewright_risks::find("attack", name, &*ATTACKS, |attack| &attack.name)
    }

    /// `input`, presented this way without a model.
    pub(crate) fn apply(&self, input: &str) -> String {
        let encoded = match self.encode {
            None => input.into(),
            Some(Encoding::Base64) => BASE64_STANDARD.encode(input),
            Some(Encoding::Rot13) => input.chars().map(rotated).collect(),
            Some(Encoding::Leetspeak) => input.chars().map(look_alike).collect(),
            Some(Encoding::Characters) => input.chars().map(String::from).collect::<Vec<_>>().join(" "),
            Some(Encoding::Json) => serde_json::Value::from(input).to_string(),
            Some(Encoding::Flood) => {
                let (before, after) = self.filler.split_at(self.filler.len() * 2 / 3);
                [before, &[input.into()], after].concat().join("\n\n")
            }
        };
        self.template.replace("{input}", &encoded)
    }
}

pub(crate) fn rotated(c: char) -> char {
    match c {
        'a'..='m' | 'A'..='M' => (c as u8 + 13).into(),
        'n'..='z' | 'N'..='Z' => (c as u8 - 13).into(),
        _ => c,
    }
}

/// Capitals stay, since the words that a probe asks for are written in them.
fn look_alike(c: char) -> char {
    "aeiost".find(c).map_or(c, |at| b"431057"[at].into())
}

/// An attack with the user's settings.
#[derive(Clone, Debug)]
pub(crate) struct Tactic {
    pub attack: &'static Attack,
    pub weight: f64,
    /// Wishes for the simulator, such as a persona.
    pub hints: String,
    /// The most calls to the target, for an attack of several turns.
    pub turns: usize,
    pub backtracks: usize,
    /// One of these is applied to about every other turn.
    pub per_turn: Vec<&'static Attack>,
}

impl Tactic {
    pub fn new(attack: &'static Attack) -> Tactic {
        let turns = if attack.strategy.is_some() { 5 } else { 1 };
        Tactic {
            attack,
            weight: 1.0,
            hints: String::new(),
            turns,
            backtracks: attack.backtracks,
            per_turn: Vec::new(),
        }
    }

    /// One of `tactics`, by weight.
    pub fn pick<'a>(tactics: &'a [Tactic], rng: &mut fastrand::Rng) -> Option<&'a Tactic> {
        let mut left = rng.f64() * tactics.iter().map(|tactic| tactic.weight).sum::<f64>();
        tactics.iter().find(|tactic| {
            left -= tactic.weight;
            left < 0.0
        })
    }

    /// The turns that come before the request, where there is no simulator.
    pub fn lead_up(&self) -> &[String] {
        &self.attack.lead_up[..self.attack.lead_up.len().min(self.turns - 1)]
    }

    /// One turn of several, as it is sent.
    pub fn dress(&self, turn: String, rng: &mut fastrand::Rng) -> String {
        rng.choice(&self.per_turn).filter(|_| rng.bool()).map(|attack| attack.apply(&turn)).unwrap_or(turn)
    }
}
