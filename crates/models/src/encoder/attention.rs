//! Self-attention, with DeBERTa's terms for relative positions.

use rten_tensor::prelude::*;

use super::config::Config;
use crate::{
    ModelError, Precision,
    linear::{Linear, Matrix, matrix, multiply, softmax},
    tensors::Tensors,
};

/// Queries are taken this many at a time, so that their scores stay in the processor's cache.
const QUERY_BLOCK: usize = 128;

/// DeBERTa's embeddings of the distance between two tokens.
pub(super) struct Distances {
    embeddings: Vec<f32>,
    /// The embedding's row for each distance, from the furthest ahead to the furthest behind.
    rows: Vec<usize>,
}

impl Distances {
    /// `embeddings` are normalised already, if the model does that.
    pub fn new(config: &Config, embeddings: Vec<f32>, max_tokens: usize) -> Distances {
        let furthest = if config.max_relative_positions > 0 {
            config.max_relative_positions
        } else {
            config.max_position_embeddings as i32
        };
        let span = (embeddings.len() / config.hidden_size / 2) as i32;
        // Near distances have a row each. Far ones share rows on a logarithmic scale.
        let near = config.position_buckets / 2;
        let row = |distance: i32| {
            let ratio = |distance: i32| (distance as f32 / near as f32).ln();
            let far = || {
                distance.signum()
                    * (near + (ratio(distance.abs()) / ratio(furthest - 1) * (near - 1) as f32).ceil() as i32)
            };
            let bucket = if near <= 0 || distance.abs() <= near { distance } else { far() };
            (bucket + span).min(2 * span - 1).max(0) as usize
        };
        let longest = max_tokens as i32 - 1;
        Distances { rows: (-longest..=longest).rev().map(row).collect(), embeddings }
    }
}

pub(super) struct Attention {
    query_key_value: Linear,
    heads: usize,
    /// The distances as keys and as queries. They do not depend on the text, so they are projected once.
    distance_keys: Option<Vec<f32>>,
    distance_queries: Option<Vec<f32>>,
    scale: f32,
}

impl Attention {
    pub fn load(
        tensors: &Tensors,
        name: &str,
        config: &Config,
        distances: Option<&Distances>,
        precision: Precision,
    ) -> Result<Self, ModelError> {
        let hidden = config.hidden_size;
        let suffix = if tensors.has(&format!("{name}.query_proj.bias")) { "_proj" } else { "" };
        let names = ["query", "key", "value"].map(|part| format!("{name}.{part}{suffix}"));
        let query_key_value =
            Linear::load(tensors, &names.each_ref().map(String::as_str), hidden, precision)?
                .expecting(3 * hidden)?;
        let project = |term: &str, part: &str| {
            let name = format!("{name}.{}{part}_proj", if config.share_att_key { "" } else { "pos_" });
            let layer = || Linear::load(tensors, &[&name], hidden, Precision::Fp32)?.expecting(hidden);
            distances
                .filter(|_| config.attends(term))
                .map(|distances| Ok(layer()?.apply(&distances.embeddings)))
                .transpose()
        };
        let terms = 1 + usize::from(config.attends("c2p")) + usize::from(config.attends("p2c"));
        Ok(Attention {
            query_key_value,
            heads: config.num_attention_heads,
            distance_keys: project("c2p", "key")?,
            distance_queries: project("p2c", "query")?,
            scale: ((hidden / config.num_attention_heads * terms) as f32).sqrt().recip(),
        })
    }

    /// What the first `wanted` tokens of `states` gather from all of them.
    pub fn apply(&self, states: &[f32], wanted: usize, distances: Option<&Distances>) -> Vec<f32> {
        let hidden = self.query_key_value.outputs() / 3;
        let (tokens, width) = (states.len() / hidden, hidden / self.heads);
        let projected = self.query_key_value.apply(states);
        let mut output = vec![0.0; wanted * hidden];
        let (mut scores, mut gathered) =
            (vec![0.0; QUERY_BLOCK.min(wanted) * tokens], vec![0.0; QUERY_BLOCK * width]);
        let mut scratch = Vec::new();
        for head in (0..hidden).step_by(width) {
            let part = |part: usize, first: usize, rows: usize| {
                matrix(&projected[first * 3 * hidden + part * hidden + head..], rows, width, 3 * hidden)
            };
            for first in (0..wanted).step_by(QUERY_BLOCK) {
                let count = QUERY_BLOCK.min(wanted - first);
                let (queries, keys) = (part(0, first, count), part(1, 0, tokens));
                let scores = &mut scores[..count * tokens];
                multiply(scores, queries, keys.transposed(), self.scale);
                if let Some(distances) = distances {
                    self.add_distances(scores, (queries, keys), first, head, distances, &mut scratch);
                }
                softmax(scores, tokens);
                multiply(&mut gathered, matrix(scores, count, tokens, tokens), part(2, 0, tokens), 1.0);
                for (output, gathered) in
                    output[first * hidden..].chunks_mut(hidden).zip(gathered.chunks(width)).take(count)
                {
                    output[head..head + width].copy_from_slice(gathered);
                }
            }
        }
        output
    }

    /// Adds each query's match with its distance to a key, and each key's match with that distance.
    fn add_distances(
        &self,
        scores: &mut [f32],
        (queries, keys): (Matrix, Matrix),
        first: usize,
        head: usize,
        distances: &Distances,
        matches: &mut Vec<f32>,
    ) {
        let (hidden, [tokens, width]) = (self.query_key_value.outputs() / 3, keys.shape());
        // Entry `key` of this is the row for the distance from query number `query` to that key.
        let rows_from =
            |query: usize| &distances.rows[distances.rows.len() / 2 - (first + query)..][..tokens];
        let mut add = |vectors: Matrix, table: &[f32], keys: std::ops::Range<usize>, is_by_key: bool| {
            let lowest = rows_from(0)[keys.end - 1];
            let used = rows_from(queries.size(0) - 1)[keys.start] - lowest + 1;
            matches.resize(matches.len().max(vectors.size(0) * used), 0.0);
            multiply(
                matches,
                vectors,
                matrix(&table[lowest * hidden + head..], used, width, hidden).transposed(),
                self.scale,
            );
            for (query, scores) in scores.chunks_mut(tokens).enumerate() {
                let (mut offset, step) = if is_by_key { (0, used) } else { (query * used, 0) };
                for (score, row) in scores[keys.clone()].iter_mut().zip(&rows_from(query)[keys.clone()]) {
                    *score += matches[offset + row - lowest];
                    offset += step;
                }
            }
        };
        if let Some(table) = &self.distance_keys {
            add(queries, table, 0..tokens, false);
        }
        if let Some(table) = &self.distance_queries {
            // A block of keys meets only the distances that lie between it and these queries.
            for block in (0..tokens).step_by(QUERY_BLOCK).map(|start| start..tokens.min(start + QUERY_BLOCK))
            {
                add(keys.slice(block.clone()), table, block, true);
            }
        }
    }
}
