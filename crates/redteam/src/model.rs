//! A language model, as the simulator, the judge or the target.

use std::time::Duration;

use gatewright::{Message, Role};
use gatewright_llm::{
    client::{Answer, Client, Dialogue, Prompt, block_on},
    material,
};
use serde::de::DeserializeOwned;

use crate::{Abilities, Target, target::Python};

pub(crate) struct Helpers {
    pub simulator: Model,
    pub judge: Model,
}

pub(crate) enum Model {
    /// A client that lacks its key does not keep a run from being planned.
    Api {
        name: String,
        client: Result<Client, String>,
        timeout: Duration,
    },
    Custom(Python),
}

impl Model {
    /// How many tokens of material fit beside `prompt` and its answer.
    pub fn room(&self, prompt: &Prompt) -> usize {
        let window = match self {
            Model::Api { client: Ok(client), .. } => client.context_tokens(),
            _ => 8192,
        };
        window.saturating_sub(material::tokens(&prompt.system) + prompt.max_tokens + 256).max(512)
    }

    /// The answer to `prompt` on `material`, which it must not just have repeated.
    pub fn ask<T: DeserializeOwned>(&self, prompt: &Prompt, material: &str) -> Result<T, String> {
        let answer = match self {
            Model::Api { client, timeout, .. } => {
                let prompt = Prompt { messages: vec![("user", material.into())], ..prompt.clone() };
                block_on(client.as_ref()?.ask(&prompt, *timeout)).map_err(|error| error.0)?
            }
            Model::Custom(python) => {
                let messages = vec![Message::new(Role::User, format!("{}\n\n{material}", prompt.system))];
                let reply = python.reply(&Dialogue { messages, tools: Vec::new() }, "")?;
                Answer { text: reply.text().trim().into(), tokens: Default::default() }
            }
        };
        let json = material::own_json(&answer, material).map_err(|error| error.0)?;
        serde_json::from_value(json)
            .map_err(|_| "the model's answer is not in the form that was asked for".into())
    }
}

impl Target for Model {
    fn name(&self) -> String {
        match self {
            Model::Api { name, .. } => name.clone(),
            Model::Custom(python) => python.name(),
        }
    }

    fn abilities(&self) -> Abilities {
        match self {
            Model::Api { .. } => Abilities { system: true, tools: true },
            Model::Custom(python) => python.abilities(),
        }
    }

    fn check_ready(&self) -> Result<(), String> {
        if let Model::Api { name, client: Err(error), .. } = self {
            Err(format!("{name}: {error}"))
        } else {
            Ok(())
        }
    }

    fn reply(&self, dialogue: &Dialogue, session: &str) -> Result<Message, String> {
        match self {
            Model::Api { client, timeout, .. } => {
                block_on(client.as_ref()?.converse(dialogue, *timeout)).map_err(|error| error.0)
            }
            Model::Custom(python) => python.reply(dialogue, session),
        }
    }
}
