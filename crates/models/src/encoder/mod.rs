//! BERT, RoBERTa and DeBERTa-v2/v3 classifiers, read from their Hugging Face checkpoints.

mod attention;
mod body;
mod config;
mod windows;

use std::{ops::Range, path::Path};

use self::{
    body::{Activation, Body, activation},
    config::{Config, Family},
    windows::Windows,
};
use crate::{
    ModelError, Precision, hub,
    linear::{Linear, softmax},
    tensors::Tensors,
};

/// What both kinds of model have.
struct Encoder {
    windows: Windows,
    body: Body,
    /// Between the first token's state and the output of a sequence classifier.
    pooler: Option<(Linear, Activation)>,
    output: Linear,
    labels: Vec<String>,
    /// Whether each label has its own probability, rather than a share of one.
    is_multi_label: bool,
}

impl Encoder {
    fn load(model: &str, precision: Precision, is_sequence: bool) -> Result<Encoder, ModelError> {
        let folder = hub::locate(model)?;
        Encoder::read(&folder, precision, is_sequence)
            .map_err(|error| ModelError(format!("cannot load {model}: {error}")))
    }

    fn read(folder: &Path, precision: Precision, is_sequence: bool) -> Result<Encoder, ModelError> {
        let read = |file: &str| {
            std::fs::read(folder.join(file)).map_err(|error| ModelError(format!("{file}: {error}")))
        };
        let config: Config = serde_json::from_slice(&read("config.json")?)
            .map_err(|error| ModelError(format!("config.json: {error}")))?;
        let family =
            config.family(if is_sequence { "SequenceClassification" } else { "TokenClassification" })?;
        let (prefix, pooler, squash, output) = match family {
            Family::Bert => ("bert.", "pooler.dense", Some("tanh"), "classifier"),
            Family::Roberta => ("roberta.", "classifier.dense", Some("tanh"), "classifier.out_proj"),
            Family::Deberta => {
                ("deberta.", "pooler.dense", config.pooler_hidden_act.as_deref(), "classifier")
            }
        };
        let bytes = read(hub::WEIGHTS)?;
        let tensors = Tensors::new(&bytes, prefix)?;
        let body = Body::load(&tensors, &config, family, precision)?;
        let head = |name: &str| Linear::load(&tensors, &[name], body.hidden, Precision::Fp32);
        let pooler = if is_sequence {
            Some((head(pooler)?.expecting(body.hidden)?, activation(squash)?))
        } else {
            None
        };
        let output = head(if is_sequence { output } else { "classifier" })?;
        let label = |index| config.id2label.get(&index).cloned().unwrap_or_else(|| format!("LABEL_{index}"));
        Ok(Encoder {
            windows: Windows::load(folder, body.max_tokens())?,
            labels: (0..output.outputs()).map(label).collect(),
            is_multi_label: output.outputs() == 1
                || config.problem_type.as_deref() == Some("multi_label_classification"),
            body,
            pooler,
            output,
        })
    }

    /// The labels' probabilities for each of the first `wanted` tokens of `input`.
    fn probabilities(&self, input: &[u32], wanted: usize) -> Result<Vec<f32>, ModelError> {
        let mut states = self.body.run(input, wanted)?;
        if let Some((pooler, squash)) = &self.pooler {
            states = pooler.apply(&states);
            squash(&mut states);
        }
        let mut scores = self.output.apply(&states);
        if !scores.iter().all(|logit| logit.is_finite()) {
            return Err(ModelError("the model's output is not a number".into()));
        }
        if self.is_multi_label {
            scores.iter_mut().for_each(|logit| *logit = 1.0 / (1.0 + (-*logit).exp()));
        } else {
            softmax(&mut scores, self.labels.len());
        }
        Ok(scores)
    }
}

/// A model that labels whole texts.
pub struct Classifier(Encoder);

/// As much of a text as a model reads at once.
#[derive(Clone, Debug)]
pub struct Window {
    /// Its place in the text.
    pub span: Range<usize>,
    /// The probability of each label.
    pub probabilities: Vec<f32>,
}

impl Classifier {
    /// Loads `model`, a folder or a hub name.
    pub fn load(model: &str, precision: Precision) -> Result<Classifier, ModelError> {
        Encoder::load(model, precision, true).map(Classifier)
    }

    /// Its labels, in the order of its probabilities.
    pub fn labels(&self) -> &[String] {
        &self.0.labels
    }

    /// Whether each label has its own probability, rather than a share of one.
    pub fn is_multi_label(&self) -> bool {
        self.0.is_multi_label
    }

    /// Labels each window of `text`.
    pub fn classify(&self, text: &str) -> Result<Vec<Window>, ModelError> {
        let encoding = self.0.windows.encode(text)?;
        let offsets = encoding.get_offsets();
        let classify = |(tokens, input): (Range<usize>, Vec<u32>)| {
            let span = place(text, offsets[tokens.start].0..offsets[tokens.end - 1].1);
            Ok(Window { span, probabilities: self.0.probabilities(&input, 1)? })
        };
        self.0.windows.over(encoding.get_ids()).map(classify).collect()
    }
}

/// A model that labels words.
pub struct Tagger(Encoder);

/// Words in a row that share a label.
#[derive(Clone, Debug, PartialEq)]
pub struct Entity<'a> {
    /// The label, without its `B-` or `I-`.
    pub kind: &'a str,
    /// Its place in the text.
    pub span: Range<usize>,
    /// The probability of its surest word.
    pub score: f32,
}

impl Tagger {
    /// Loads `model`, a folder or a hub name.
    pub fn load(model: &str, precision: Precision) -> Result<Tagger, ModelError> {
        Encoder::load(model, precision, false).map(Tagger)
    }

    /// The kinds of entity that it finds.
    pub fn kinds(&self) -> Vec<&str> {
        let mut kinds: Vec<&str> = self.0.labels.iter().filter_map(|label| kind_of(label)).collect();
        kinds.sort_unstable();
        kinds.dedup();
        kinds
    }

    /// The entities in `text`. A word has the label of its first token.
    pub fn entities(&self, text: &str) -> Result<Vec<Entity<'_>>, ModelError> {
        let encoding = self.0.windows.encode(text)?;
        let tags = self.tags(encoding.get_ids())?;
        let (words, offsets) = (encoding.get_word_ids(), encoding.get_offsets());
        let mut entities: Vec<Entity> = Vec::new();
        let mut is_inside = false;
        for (index, (label, score)) in tags.into_iter().enumerate() {
            let span = place(text, offsets[index].0..offsets[index].1);
            // Some tokenizers count a word's comma, or a whole Chinese sentence, as part of the word.
            let is_letter = |c: char| c.is_alphanumeric() && !gatewright_core::text::is_unspaced(c);
            let goes_on = index > 0
                && words[index] == words[index - 1]
                && text[span.start..].starts_with(is_letter)
                && text[..span.start].ends_with(is_letter);
            let kind = kind_of(label).filter(|_| !span.is_empty());
            match entities.last_mut().filter(|_| is_inside) {
                Some(last) if goes_on => last.span.end = span.end,
                Some(last) if kind == Some(last.kind) && !label.starts_with(['B', 'S']) => {
                    (last.span.end, last.score) = (span.end, last.score.max(score));
                }
                _ if goes_on => {}
                _ => {
                    is_inside = kind.is_some();
                    entities.extend(kind.map(|kind| Entity { kind, span, score }));
                }
            }
        }
        Ok(entities)
    }

    /// Each token's likeliest label, from the window in which it has the most context.
    fn tags(&self, tokens: &[u32]) -> Result<Vec<(&str, f32)>, ModelError> {
        let Encoder { windows, labels, .. } = &self.0;
        let mut tags = Vec::with_capacity(tokens.len());
        for (range, input) in windows.over(tokens) {
            tags.truncate(range.start.midpoint(tags.len()));
            let scores = self.0.probabilities(&input, input.len())?;
            let rows = scores.chunks(labels.len()).skip(windows.opening.len()).take(range.len());
            let new = rows.skip(tags.len() - range.start);
            tags.extend(new.filter_map(|row| {
                labels.iter().map(String::as_str).zip(row.iter().copied()).max_by(|a, b| a.1.total_cmp(&b.1))
            }));
        }
        Ok(tags)
    }
}

fn kind_of(label: &str) -> Option<&str> {
    let kind =
        label.split_once('-').filter(|(position, _)| position.len() == 1).map_or(label, |(_, kind)| kind);
    (kind != "O").then_some(kind)
}

/// A tokenizer's offsets as a span of whole characters, without the space that some count into a word.
fn place(text: &str, offsets: Range<usize>) -> Range<usize> {
    let end = text.ceil_char_boundary(offsets.end);
    let start = text.floor_char_boundary(offsets.start).min(end);
    end - text[start..end].trim_start().len()..end
}
