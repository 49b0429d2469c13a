//! Reading a safetensors file. Every shape is checked here, so that the arithmetic can rely on it.

use half::{bf16, f16};
use safetensors::{Dtype, SafeTensors, tensor::TensorView};

use crate::ModelError;

pub(crate) struct Tensors<'a> {
    file: SafeTensors<'a>,
    /// A checkpoint may put the model's name before the names of its body's tensors.
    prefix: String,
}

impl<'a> Tensors<'a> {
    pub fn new(bytes: &'a [u8], prefix: &str) -> Result<Self, ModelError> {
        let file = SafeTensors::deserialize(bytes)
            .map_err(|error| ModelError(format!("the weights are damaged: {error}")))?;
        Ok(Tensors { file, prefix: prefix.into() })
    }

    pub fn view(&self, name: &str) -> Result<TensorView<'a>, ModelError> {
        let found = self.file.tensor(&format!("{}{name}", self.prefix)).or_else(|_| self.file.tensor(name));
        found.map_err(|_| ModelError(format!("the weights lack {name}")))
    }

    pub fn has(&self, name: &str) -> bool {
        self.view(name).is_ok()
    }

    /// A matrix with `columns` columns, or a list if that is 1.
    pub fn rows(&self, name: &str, columns: usize) -> Result<Vec<f32>, ModelError> {
        let view = self.view(name)?;
        if view.shape().get(1).unwrap_or(&1) != &columns || view.shape().len() > 2 || view.data().is_empty() {
            return Err(ModelError(format!("{name} has the unexpected shape {:?}", view.shape())));
        }
        let bytes = view.data();
        let numbers: Vec<f32> = match view.dtype() {
            Dtype::F32 => bytes.as_chunks().0.iter().map(|bytes| f32::from_le_bytes(*bytes)).collect(),
            Dtype::F16 => bytes.as_chunks().0.iter().map(|bytes| f16::from_le_bytes(*bytes).into()).collect(),
            Dtype::BF16 => {
                bytes.as_chunks().0.iter().map(|bytes| bf16::from_le_bytes(*bytes).into()).collect()
            }
            other => {
                return Err(ModelError(format!(
                    "{name} is of type {other}; only floating-point weights are read"
                )));
            }
        };
        // No score that such a number touches would ever pass a threshold.
        match numbers.iter().fold(true, |are_finite, number| are_finite & number.is_finite()) {
            true => Ok(numbers),
            false => Err(ModelError(format!("the weights are damaged: {name} holds what is no number"))),
        }
    }

    pub fn list(&self, name: &str, length: usize) -> Result<Vec<f32>, ModelError> {
        let list = self.rows(name, 1)?;
        if list.len() == length {
            Ok(list)
        } else {
            Err(ModelError(format!("{name} should have {length} numbers")))
        }
    }
}
