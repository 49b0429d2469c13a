//! A checkpoint's config.json.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use crate::ModelError;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Family {
    Bert,
    Roberta,
    Deberta,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Config {
    model_type: String,
    architectures: Vec<String>,
    pub hidden_size: usize,
    pub num_attention_heads: usize,
    pub num_hidden_layers: usize,
    pub max_position_embeddings: usize,
    pub layer_norm_eps: Option<f32>,
    pub hidden_act: Option<String>,
    pub pooler_hidden_act: Option<String>,
    pub pad_token_id: Option<usize>,
    position_embedding_type: Option<String>,
    pub id2label: BTreeMap<usize, String>,
    pub problem_type: Option<String>,

    pub position_biased_input: Option<bool>,
    pub relative_attention: bool,
    pub position_buckets: i32,
    pub max_relative_positions: i32,
    /// A list, or names joined by `|`.
    pos_att_type: Value,
    pub share_att_key: bool,
    pub norm_rel_ebd: String,
    conv_kernel_size: usize,
}

impl Config {
    /// `task` is how the architecture's name must end.
    pub fn family(&self, task: &str) -> Result<Family, ModelError> {
        let fail = |message: String| Err(ModelError(message));
        let family = match self.model_type.as_str() {
            "bert" => Family::Bert,
            "roberta" | "xlm-roberta" | "camembert" => Family::Roberta,
            "deberta-v2" => Family::Deberta,
            other => {
                return fail(format!(
                    "its type {other:?} is not supported; choose a BERT, RoBERTa or DeBERTa-v2/v3 model"
                ));
            }
        };
        if let Some(architecture) = self.architectures.first().filter(|name| !name.ends_with(task)) {
            return fail(format!("it is a {architecture}; this scanner needs a model for {task}"));
        }
        if self.conv_kernel_size > 0
            || self.position_embedding_type.as_ref().is_some_and(|kind| kind != "absolute")
        {
            return fail("it has a convolution layer or relative BERT positions, which are not supported; choose another".into());
        }
        let heads = self.num_attention_heads;
        if heads == 0
            || self.hidden_size < heads
            || !self.hidden_size.is_multiple_of(heads)
            || self.num_hidden_layers == 0
        {
            return fail("its config.json lacks the model's sizes".into());
        }
        Ok(family)
    }

    /// Whether DeBERTa's attention has the term `c2p` or `p2c`.
    pub fn attends(&self, term: &str) -> bool {
        self.pos_att_type.to_string().to_lowercase().contains(term)
    }
}
