//! The transformer under a classifier's head.

use rten_simd::{SimdOp, SimdUnaryOp};
use rten_vecmath::{ApproxGelu, Gelu, Normalize, NormalizeOptions, Sum, SumSquareSub, Tanh};

use super::{
    attention::{Attention, Distances},
    config::{Config, Family},
};
use crate::{
    ModelError, Precision,
    linear::{Linear, vectorised},
    tensors::Tensors,
};

/// Longer windows cost more than they add, and few classifiers were trained on them.
const MAX_TOKENS: usize = 512;

pub(super) type Activation = fn(&mut [f32]);

pub(super) fn activation(name: Option<&str>) -> Result<Activation, ModelError> {
    Ok(match name.unwrap_or("gelu") {
        "gelu" => |values| Gelu {}.map_mut(values),
        "gelu_new" | "gelu_pytorch_tanh" => |values| ApproxGelu {}.map_mut(values),
        "tanh" => |values| Tanh {}.map_mut(values),
        "relu" => |values| values.iter_mut().for_each(|value| *value = value.max(0.0)),
        other => return Err(ModelError(format!("its activation {other:?} is not supported"))),
    })
}

struct Norm {
    weight: Vec<f32>,
    bias: Vec<f32>,
    epsilon: f32,
}

impl Norm {
    fn load(tensors: &Tensors, name: &str, config: &Config) -> Result<Norm, ModelError> {
        // The first BERT checkpoints use TensorFlow's names.
        let list = |usual: &str, old: &str| {
            let key = if tensors.has(&format!("{name}.{old}")) { old } else { usual };
            tensors.list(&format!("{name}.{key}"), config.hidden_size)
        };
        Ok(Norm {
            weight: list("weight", "gamma")?,
            bias: list("bias", "beta")?,
            epsilon: config.layer_norm_eps.unwrap_or(1e-12),
        })
    }

    /// Normalises each row of `values`, after adding the same row of `residual` if there is one.
    fn apply(&self, mut values: Vec<f32>, residual: &[f32]) -> Vec<f32> {
        vectorised(
            #[inline(always)]
            || values.iter_mut().zip(residual).for_each(|(value, other)| *value += other),
        );
        for row in values.chunks_mut(self.weight.len()) {
            let mean = Sum::new(row).dispatch() / row.len() as f32;
            let variance = SumSquareSub::new(row, mean).dispatch() / row.len() as f32;
            let options = NormalizeOptions {
                pre_scale_bias: mean,
                scale: (variance + self.epsilon).sqrt().recip(),
                element_scale: Some(&self.weight),
                bias: 0.0,
                element_bias: Some(&self.bias),
            };
            Normalize::new_mut(row, options).dispatch();
        }
        values
    }
}

struct Layer {
    attention: Attention,
    merge: Linear,
    attention_norm: Norm,
    expand: Linear,
    contract: Linear,
    output_norm: Norm,
}

pub(super) struct Body {
    words: Vec<f32>,
    /// What is added to the word at each position: its position's and the first token type's embedding.
    positions: Vec<f32>,
    norm: Norm,
    distances: Option<Distances>,
    layers: Vec<Layer>,
    activation: Activation,
    pub hidden: usize,
}

impl Body {
    pub fn load(
        tensors: &Tensors,
        config: &Config,
        family: Family,
        precision: Precision,
    ) -> Result<Body, ModelError> {
        let hidden = config.hidden_size;
        let table = |name: &str| tensors.rows(&format!("{name}_embeddings.weight"), hidden);
        let mut positions = match (family, config.position_biased_input) {
            (Family::Deberta, Some(false)) => {
                vec![0.0; config.max_position_embeddings.min(MAX_TOKENS) * hidden]
            }
            _ => table("embeddings.position")?,
        };
        // RoBERTa counts positions from after its padding token.
        let unused = if family == Family::Roberta { config.pad_token_id.unwrap_or(1) + 1 } else { 0 };
        positions = positions.into_iter().skip(unused * hidden).take(MAX_TOKENS * hidden).collect();
        if tensors.has("embeddings.token_type_embeddings.weight") {
            let types = table("embeddings.token_type")?;
            positions
                .iter_mut()
                .zip(types[..hidden].iter().cycle())
                .for_each(|(position, kind)| *position += kind);
        }

        let mut distances = None;
        if family == Family::Deberta && config.relative_attention {
            let mut embeddings = table("encoder.rel")?;
            if config.norm_rel_ebd.contains("layer_norm") {
                embeddings = Norm::load(tensors, "encoder.LayerNorm", config)?.apply(embeddings, &[]);
            }
            distances = Some(Distances::new(config, embeddings, positions.len() / hidden));
        }
        let layer = |index: usize| {
            let name = |part: &str| format!("encoder.layer.{index}.{part}");
            let linear = |part: &str, inputs| Linear::load(tensors, &[&name(part)], inputs, precision);
            let expand = linear("intermediate.dense", hidden)?;
            Ok(Layer {
                attention: Attention::load(
                    tensors,
                    &name("attention.self"),
                    config,
                    distances.as_ref(),
                    precision,
                )?,
                merge: linear("attention.output.dense", hidden)?.expecting(hidden)?,
                attention_norm: Norm::load(tensors, &name("attention.output.LayerNorm"), config)?,
                contract: linear("output.dense", expand.outputs())?.expecting(hidden)?,
                expand,
                output_norm: Norm::load(tensors, &name("output.LayerNorm"), config)?,
            })
        };
        Ok(Body {
            layers: (0..config.num_hidden_layers).map(layer).collect::<Result<_, ModelError>>()?,
            words: table("embeddings.word")?,
            norm: Norm::load(tensors, "embeddings.LayerNorm", config)?,
            activation: activation(config.hidden_act.as_deref())?,
            positions,
            distances,
            hidden,
        })
    }

    pub fn max_tokens(&self) -> usize {
        self.positions.len() / self.hidden
    }

    /// The final states of the first `wanted` of `tokens`. The last layer computes no others.
    pub fn run(&self, tokens: &[u32], wanted: usize) -> Result<Vec<f32>, ModelError> {
        let mut states = Vec::with_capacity(tokens.len() * self.hidden);
        for token in tokens.iter().map(|token| *token as usize) {
            let word = self.words.get(token * self.hidden..(token + 1) * self.hidden);
            states.extend_from_slice(
                word.ok_or_else(|| ModelError("the tokenizer does not belong to the weights".into()))?,
            );
        }
        states = self.norm.apply(states, &self.positions);
        for (index, layer) in self.layers.iter().enumerate() {
            let rows = if index + 1 == self.layers.len() { wanted } else { tokens.len() };
            let gathered = layer.attention.apply(&states, rows, self.distances.as_ref());
            states = layer.attention_norm.apply(layer.merge.apply(&gathered), &states);
            let mut expanded = layer.expand.apply(&states);
            (self.activation)(&mut expanded);
            states = layer.output_norm.apply(layer.contract.apply(&expanded), &states);
        }
        Ok(states)
    }
}
