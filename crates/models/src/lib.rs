//! Learned models: the small built-in detectors, and Hugging Face encoders.

mod detector;
mod encoder;
pub mod hub;
mod linear;
pub mod segments;
mod tensors;
pub mod vocabulary;

pub use self::{
    detector::{Detector, Reader},
    encoder::{Classifier, Entity, Tagger, Window},
    linear::Precision,
};

/// Why a model cannot be had, loaded or run.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct ModelError(pub String);
