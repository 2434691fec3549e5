//! The human move policy: which move a person would play, judged without search.
//!
//! [`Policy`] is all that a caller needs. The public modules are the parts that training shares.

#[cfg(feature = "onnx")]
mod convolution;
pub mod features;
mod file;
pub mod kernels;
pub mod network;
pub mod planes;
pub mod precedents;
mod prediction;

pub use prediction::{Level, Model, MoveProbability, Policy};
