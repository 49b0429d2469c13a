//! The built-in detectors: token vectors, a few convolutions, and a head that sees a segment's neighbours.
//!
//! training/network.py is the same network, and says how it learns.

use std::{
    ops::Range,
    path::Path,
    sync::{LazyLock, Mutex, PoisonError},
};

use crate::{
    ModelError, Precision,
    linear::{Linear, vectorised},
    segments::{Segment, Segments},
    tensors::Tensors,
    vocabulary::Vocabulary,
};

/// Segments go through the convolutions this many tokens at a time, which stay in the processor's cache.
const BATCH_TOKENS: usize = 128;
/// Longer texts pay for the extra chances that they have of a high score.
const SHORT_TEXT_SEGMENTS: f32 = 8.0;
/// The logit of the score 0.85.
const BLOCK_LOGIT: f32 = 1.734_601;

/// Whose text is scored.
#[derive(Clone, Copy, Debug)]
pub enum Reader {
    /// Someone who is entitled to make requests.
    User,
    /// A document or a tool, which is not.
    Tool,
}

/// A model that scores each segment of a text.
pub struct Detector {
    vocabulary: Vocabulary<'static>,
    /// A row of signed bytes for each token, used in place.
    table: &'static [u8],
    scales: Vec<f32>,
    width: usize,
    convolutions: Vec<Linear>,
    summary: Linear,
    mix: Linear,
    output: Linear,
    reach: usize,
    /// For each reader: the logits that score 0.5 and 0.85, and the price of length.
    calibration: Vec<f32>,
}

impl Detector {
    /// The built-in detector of prompt injection.
    pub fn injection() -> &'static Detector {
        static MODEL: LazyLock<Detector> =
            LazyLock::new(|| built_in(include_bytes!("../weights/injection.safetensors")));
        &MODEL
    }

    /// The built-in detector of abuse.
    pub fn toxicity() -> &'static Detector {
        static MODEL: LazyLock<Detector> =
            LazyLock::new(|| built_in(include_bytes!("../weights/toxicity.safetensors")));
        &MODEL
    }

    /// Reads weights that the training scripts wrote. Like the built-in ones, they stay for the life of the process,
    /// so the same weights are kept only once.
    pub fn read(path: &Path) -> Result<&'static Detector, ModelError> {
        static KEPT: Mutex<Vec<(&[u8], &Detector)>> = Mutex::new(Vec::new());
        let fail = |error: &dyn std::fmt::Display| ModelError(format!("{}: {error}", path.display()));
        let bytes = std::fs::read(path).map_err(|error| fail(&error))?;
        let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, detector)) = kept.iter().find(|(known, _)| *known == bytes) {
            return Ok(detector);
        }
        let bytes = &*bytes.leak();
        let detector = &*Box::leak(Box::new(Detector::new(bytes).map_err(|error| fail(&error))?));
        kept.push((bytes, detector));
        Ok(detector)
    }

    fn new(bytes: &'static [u8]) -> Result<Detector, ModelError> {
        let tensors = Tensors::new(bytes, "")?;
        let pieces = std::str::from_utf8(tensors.view("vocabulary")?.data())
            .map_err(|error| ModelError(error.to_string()))?;
        let vocabulary = Vocabulary::new(pieces);
        let (table, scales) = (tensors.view("table")?.data(), tensors.list("scales", vocabulary.size())?);
        let width = table.len() / scales.len();
        let layer = |name: &str, inputs| Linear::load(&tensors, &[name], inputs, Precision::Fp32);
        let (mut convolutions, mut filters) = (Vec::new(), width);
        for name in (0..)
            .map(|at| format!("convolutions.{at}"))
            .take_while(|name| tensors.has(&format!("{name}.bias")))
        {
            let convolution = layer(&name, 3 * filters)?;
            filters = convolution.outputs();
            convolutions.push(convolution);
        }
        let summary = layer("head.summary", 2 * filters)?;
        let mix = layer("head.mix", 3 * summary.outputs())?;
        let output = layer("head.output", mix.outputs())?.expecting(2)?;
        let (reach, calibration) = (tensors.list("reach", 1)?[0] as usize, tensors.list("calibration", 6)?);
        Ok(Detector {
            vocabulary,
            table,
            scales,
            width,
            convolutions,
            summary,
            mix,
            output,
            reach,
            calibration,
        })
    }

    /// Cuts `text`, a normalised view, into this model's segments. See [`Segments::of`].
    pub fn segments(&self, text: &str, from: usize, skip: impl Fn(&Range<usize>) -> bool) -> Segments {
        Segments::of(text, from, &self.vocabulary, skip)
    }

    /// Each segment's score: 0.5 is worth a warning, and 0.85 a block. `length` counts the segments of the whole
    /// text, of which these may be a part.
    pub fn score(&self, segments: &Segments, reader: Reader, length: usize) -> Vec<f32> {
        let hidden = self.summary.outputs();
        let mut summaries = Vec::with_capacity(segments.list.len() * hidden);
        let mut rest = &segments.list[..];
        while let Some(first) = rest.first() {
            let count = rest
                .partition_point(|segment| segment.tokens.end <= first.tokens.start + BATCH_TOKENS)
                .max(1);
            summaries.extend(relu(self.summary.apply(&self.pool(&segments.tokens, &rest[..count]))));
            rest = &rest[count..];
        }

        let [warn, block, price] = self.calibration.as_chunks().0[reader as usize];
        let count = segments.list.len();
        let bar = warn + price * (length as f32 / SHORT_TEXT_SEGMENTS).ln().max(0.0);
        let mut scores = Vec::with_capacity(count);
        for first in (0..count).step_by(BATCH_TOKENS / 4) {
            let inputs = self.with_neighbours(&summaries, first..count.min(first + BATCH_TOKENS / 4));
            let logits = self.output.apply(&relu(self.mix.apply(&inputs)));
            let scaled =
                logits.chunks(2).map(|logits| (logits[reader as usize] - bar) * BLOCK_LOGIT / (block - warn));
            scores.extend(scaled.map(|logit| 1.0 / (1.0 + (-logit).exp())));
        }
        scores
    }

    /// The largest and the mean value of each filter in each segment. A row of zeros parts the segments.
    fn pool(&self, tokens: &[u32], segments: &[Segment]) -> Vec<f32> {
        let mut rows = 1;
        let mut place = |segment: &Segment| {
            rows += segment.tokens.len() + 1;
            rows - 1 - segment.tokens.len()..rows - 1
        };
        let places: Vec<Range<usize>> = segments.iter().map(&mut place).collect();
        let mut width = self.width;
        let mut x = vec![0.0; rows * width];
        let mut pooled = Vec::new();
        vectorised(
            #[inline(always)]
            || {
                for (segment, place) in segments.iter().zip(&places) {
                    for (row, token) in
                        x[place.start * width..].chunks_mut(width).zip(&tokens[segment.tokens.clone()])
                    {
                        let (bytes, scale) =
                            (&self.table[*token as usize * width..][..width], self.scales[*token as usize]);
                        row.iter_mut()
                            .zip(bytes)
                            .for_each(|(value, byte)| *value = f32::from(*byte as i8) * scale);
                    }
                }
                for convolution in &self.convolutions {
                    let changes = convolution.apply_strided(&x, rows - 2, width);
                    if convolution.outputs() != width {
                        width = convolution.outputs();
                        x = vec![0.0; rows * width];
                    }
                    for place in &places {
                        let values = x[place.start * width..place.end * width].iter_mut();
                        values
                            .zip(&changes[(place.start - 1) * width..])
                            .for_each(|(value, change)| *value += change.max(0.0));
                    }
                }
                pooled.resize(places.len() * 2 * width, 0.0f32);
                for (pooled, place) in pooled.chunks_mut(2 * width).zip(&places) {
                    let ((largest, mean), share) = (pooled.split_at_mut(width), 1.0 / place.len() as f32);
                    for row in x[place.start * width..place.end * width].chunks(width) {
                        for ((largest, mean), value) in largest.iter_mut().zip(mean.iter_mut()).zip(row) {
                            (*largest, *mean) = (largest.max(*value), *mean + value * share);
                        }
                    }
                }
            },
        );
        pooled
    }

    /// For each segment of `range`: its summary, the mean of its neighbours', and the product of the two.
    fn with_neighbours(&self, summaries: &[f32], range: Range<usize>) -> Vec<f32> {
        let hidden = self.summary.outputs();
        let summary = |index: usize| &summaries[index * hidden..][..hidden];
        let mut inputs = vec![0.0; range.len() * 3 * hidden];
        for (index, input) in range.zip(inputs.chunks_mut(3 * hidden)) {
            let near =
                index.saturating_sub(self.reach)..(summaries.len() / hidden).min(index + self.reach + 1);
            let share = 1.0 / (near.len() - 1).max(1) as f32;
            let (own, rest) = input.split_at_mut(hidden);
            let (around, product) = rest.split_at_mut(hidden);
            own.copy_from_slice(summary(index));
            for other in near.filter(|other| *other != index) {
                around.iter_mut().zip(summary(other)).for_each(|(mean, value)| *mean += value * share);
            }
            product
                .iter_mut()
                .zip(own.iter().zip(around))
                .for_each(|(product, (own, around))| *product = own * *around);
        }
        inputs
    }
}

fn built_in(bytes: &'static [u8]) -> Detector {
    Detector::new(bytes).unwrap_or_else(|error| panic!("a built-in model is broken: {error}"))
}

fn relu(mut values: Vec<f32>) -> Vec<f32> {
    values.iter_mut().for_each(|value| *value = value.max(0.0));
    values
}
