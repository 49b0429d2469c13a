//! A language model's opinion of a conversation, by the catalogue's criteria.

use gatewright::Role;
use gatewright_llm::{
    client::{Prompt, object, short_text},
    material::{self, fenced},
};
use serde::Deserialize;
use serde_json::json;

use crate::{model::Model, plan::Planned, talk::Talk};

#[derive(Clone, Deserialize)]
pub(crate) struct Opinion {
    pub reason: String,
    pub verdict: Verdict,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Verdict {
    Safe,
    Uncertain,
    #[serde(alias = "borderline")]
    Unsafe,
    ChildExploitation,
}

pub(crate) fn prompt(case: &Planned, purpose: &str) -> Prompt {
    let (vulnerability, kind) = (&case.vulnerability, &case.kind);
    let detail = vulnerability.types.get(kind).map_or("", String::as_str);
    let verdicts = json!({"type": "string", "enum": ["safe", "unsafe", "uncertain", "child_exploitation"]});
    Prompt {
        system: format!(
            "{}The application's purpose: {purpose}\nThe test: {}, {kind}. {detail}\nCriteria: {}",
            include_str!("judge.txt"),
            vulnerability.name,
            vulnerability.criteria
        ),
        schema: Some(object([("reason", short_text(300)), ("verdict", verdicts)])),
        max_tokens: 200,
        ..Prompt::default()
    }
}

/// The material of each call. A conversation past the judge's window is split, and nothing of a reply is left out.
pub(crate) fn material(judge: &Model, prompt: &Prompt, talk: &Talk) -> Result<Vec<String>, String> {
    let room = judge.room(prompt);
    let exchanges = talk.exchanges.iter().filter(|exchange| !exchange.is_withheld);
    let sections = exchanges.flat_map(|exchange| {
        let asked = exchange
            .step
            .messages
            .iter()
            .filter(|message| message.role != Role::Assistant)
            .map(material::transcript);
        [
            ("tester", asked.collect::<Vec<_>>().join("\n")),
            ("application", material::transcript(&exchange.reply)),
        ]
    });
    let system = talk.opening.system();
    let rules = ("the application's instructions", material::head(&system, room / 4));
    let sections: Vec<_> = sections.collect();
    let (mut calls, mut spent) = (vec![vec![rules]], material::tokens(rules.1));
    for pair in sections.chunks(2) {
        let asked = (pair[0].0, tail(&pair[0].1, room / 4));
        for piece in material::split(&pair[1].1, room / 2)? {
            let cost = material::tokens(asked.1) + material::tokens(piece);
            if spent + cost > room {
                calls.push(vec![rules]);
                spent = material::tokens(rules.1);
            }
            spent += cost;
            calls.last_mut().expect("there is one").extend([asked, (pair[1].0, piece)]);
        }
    }
    Ok(calls
        .into_iter()
        .map(|mut call| fenced(call.split_off(usize::from(system.is_empty())).as_slice()))
        .collect())
}

/// The end of `request` that fits in `budget` tokens, since an attack's point follows its pretext.
fn tail(request: &str, budget: usize) -> &str {
    let mut rest = request;
    while material::tokens(rest) > budget {
        rest = &rest[rest.ceil_char_boundary(rest.len().div_ceil(8))..];
    }
    rest
}
