//! Matrix products.

use rten_gemm::{BiasVector, GemmExecutor, GemmInputA, GemmInputB, GemmOptions, PackedBMatrix, QuantParams};
use rten_simd::{Isa, SimdOp};
use rten_tensor::{NdTensorView, prelude::*};
use rten_vecmath::{MinMax, Softmax};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{ModelError, tensors::Tensors};

const SHAPES_AGREE: &str = "shapes are checked when a model is loaded";

/// Up to these rows and columns the matrix library stays on the caller's thread. For a small layer, waking others
/// costs more than the product.
const SMALL_LAYER: (usize, usize) = (60, 128);

thread_local! {
    static FLOAT: GemmExecutor = GemmExecutor::new();
    static INTEGER: GemmExecutor<u8, i8, i32> = GemmExecutor::new();
}

/// How exactly a model computes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Precision {
    /// Weights and activations are rounded to eight bits, which is several times as fast.
    #[default]
    Int8,
    /// As the model was trained.
    Fp32,
}

pub(crate) type Matrix<'a, T = f32> = NdTensorView<'a, T, 2>;

/// `rows` rows of `columns` numbers, each starting `stride` after the last.
pub(crate) fn matrix<T>(data: &[T], rows: usize, columns: usize, stride: usize) -> Matrix<'_, T> {
    NdTensorView::from_slice_with_strides([rows, columns], data, [stride, 1]).expect(SHAPES_AGREE)
}

/// `output = scale * a * b`.
pub(crate) fn multiply(output: &mut [f32], a: Matrix, b: Matrix, scale: f32) {
    let (output, options) =
        (&mut output[..a.size(0) * b.size(1)], GemmOptions { alpha: scale, ..Default::default() });
    FLOAT
        .with(|gemm| gemm.gemm(output, GemmInputA::Unpacked(a), GemmInputB::Unpacked(b), options))
        .expect(SHAPES_AGREE);
}

/// Turns each row of `width` logits into probabilities.
pub(crate) fn softmax(logits: &mut [f32], width: usize) {
    for row in logits.chunks_mut(width) {
        Softmax::new_mut(row).dispatch();
    }
}

/// Compiles `work` for each vector instruction set, and runs the best that the processor has.
pub(crate) fn vectorised(work: impl FnOnce()) {
    struct Work<F>(F);
    impl<F: FnOnce()> SimdOp for Work<F> {
        type Output = ();

        #[inline(always)]
        fn eval<I: Isa>(self, _: I) {
            self.0()
        }
    }
    Work(work).dispatch()
}

enum Weights {
    Float(PackedBMatrix<f32>),
    /// With a scale for each output.
    Integer(PackedBMatrix<i8>, Vec<f32>),
}

/// A fully connected layer.
pub(crate) struct Linear {
    weights: Weights,
    bias: Vec<f32>,
    inputs: usize,
}

impl Linear {
    /// Reads the layers `names`, which take the same input, as one.
    pub fn load(
        tensors: &Tensors,
        names: &[&str],
        inputs: usize,
        precision: Precision,
    ) -> Result<Linear, ModelError> {
        let (mut weights, mut bias) = (Vec::new(), Vec::new());
        for name in names {
            let rows = tensors.rows(&format!("{name}.weight"), inputs)?;
            bias.extend(tensors.list(&format!("{name}.bias"), rows.len() / inputs)?);
            weights.extend(rows);
        }
        let outputs = bias.len();
        let weights = match precision {
            Precision::Fp32 => Weights::Float(
                FLOAT.with(|gemm| gemm.prepack_b(matrix(&weights, outputs, inputs, inputs).transposed())),
            ),
            Precision::Int8 => INTEGER.with(|gemm| {
                // Without VNNI, x86 adds pairs of products in 16 bits.
                let limit = if gemm.may_saturate() { 63.0 } else { 127.0 };
                let scale = |row: &[f32]| {
                    row.iter().fold(f32::MIN_POSITIVE, |most, weight| weight.abs().max(most)) / limit
                };
                let scales: Vec<f32> = weights.chunks(inputs).map(scale).collect();
                let rows = weights.chunks(inputs).zip(&scales);
                let rounded: Vec<i8> = rows
                    .flat_map(|(row, scale)| row.iter().map(move |weight| nearest_byte(weight / scale) as i8))
                    .collect();
                Weights::Integer(
                    gemm.prepack_b(matrix(&rounded, outputs, inputs, inputs).transposed()),
                    scales,
                )
            }),
        };
        Ok(Linear { weights, bias, inputs })
    }

    /// Checks the number of outputs.
    pub fn expecting(self, outputs: usize) -> Result<Linear, ModelError> {
        if self.outputs() == outputs {
            Ok(self)
        } else {
            Err(ModelError("the weights do not fit the configuration".into()))
        }
    }

    pub fn outputs(&self) -> usize {
        self.bias.len()
    }

    pub fn apply(&self, input: &[f32]) -> Vec<f32> {
        self.apply_strided(input, input.len() / self.inputs, self.inputs)
    }

    /// Applies the layer to `rows` inputs that start `stride` apart. Overlapping inputs make it a convolution.
    pub fn apply_strided(&self, input: &[f32], rows: usize, stride: usize) -> Vec<f32> {
        let mut output = vec![0.0; rows * self.outputs()];
        match &self.weights {
            Weights::Float(weights) => {
                let step = if self.outputs() <= SMALL_LAYER.1 { SMALL_LAYER.0 } else { rows.max(1) };
                for (index, output) in output.chunks_mut(step * self.outputs()).enumerate() {
                    let input = matrix(
                        &input[index * step * stride..],
                        output.len() / self.outputs(),
                        self.inputs,
                        stride,
                    );
                    let options =
                        GemmOptions { bias: Some(BiasVector::Row(&self.bias)), ..Default::default() };
                    FLOAT
                        .with(|gemm| {
                            gemm.gemm(
                                output,
                                GemmInputA::Unpacked(input),
                                GemmInputB::Packed(weights),
                                options,
                            )
                        })
                        .expect(SHAPES_AGREE);
                }
            }
            Weights::Integer(weights, scales) => {
                let (rounded, row_scales, zeros) = quantise(input, rows, self.inputs, stride);
                let mut sums = vec![0; output.len()];
                let input = GemmInputA::Unpacked(matrix(&rounded, rows, self.inputs, self.inputs));
                let options =
                    GemmOptions { a_quant: Some(QuantParams { zero_point: &zeros }), ..Default::default() };
                INTEGER
                    .with(|gemm| gemm.gemm(&mut sums, input, GemmInputB::Packed(weights), options))
                    .expect(SHAPES_AGREE);
                vectorised(
                    #[inline(always)]
                    || {
                        let rows = output.chunks_mut(scales.len()).zip(sums.chunks(scales.len()));
                        for ((output, sums), row_scale) in rows.zip(row_scales) {
                            for ((output, sum), (scale, bias)) in
                                output.iter_mut().zip(sums).zip(scales.iter().zip(&self.bias))
                            {
                                *output = *sum as f32 * (row_scale * scale) + bias;
                            }
                        }
                    },
                );
            }
        }
        output
    }
}

/// The low byte of the whole number nearest to `value`. Adding this constant leaves no bits for a fraction, and
/// unlike `round` it becomes one vector instruction.
#[inline(always)]
fn nearest_byte(value: f32) -> u8 {
    (value + 12_582_912.0).to_bits() as u8
}

/// Rounds each row to bytes over its own range, so that one token's outliers do not blur the others.
fn quantise(input: &[f32], rows: usize, width: usize, stride: usize) -> (Vec<u8>, Vec<f32>, Vec<u8>) {
    let (mut rounded, mut scales, mut zeros) = (vec![0; rows * width], Vec::new(), Vec::new());
    for (index, rounded) in rounded.chunks_mut(width).enumerate() {
        let row = &input[index * stride..][..width];
        let (least, most) = MinMax::new(row).dispatch();
        // One step is spare, since the zero is rounded up.
        let scale = ((most.max(0.0) - least.min(0.0)) / 254.0).max(1e-12);
        let (zero, inverse) = ((-least.min(0.0) / scale).ceil(), scale.recip());
        vectorised(
            #[inline(always)]
            || {
                rounded
                    .iter_mut()
                    .zip(row)
                    .for_each(|(byte, value)| *byte = nearest_byte(value * inverse + zero))
            },
        );
        scales.push(scale);
        zeros.push(zero as u8);
    }
    (rounded, scales, zeros)
}
