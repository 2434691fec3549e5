//! Training, fitting, matches and experiments.

pub mod formations;
pub mod matches;
pub mod network;
pub mod ordering;
pub mod patterns;
pub mod policy;
pub mod risk;
pub mod search;
pub mod stock;
