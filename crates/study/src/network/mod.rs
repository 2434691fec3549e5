//! Makes the engine's network: self-play, a teacher's lessons, training, and scaling.
//!
//! All of a run lives in one folder, and each step carries on from what it finds there.

mod adam;
mod folder;
mod games;
mod gradient;
mod model;
mod samples;
mod scale;
mod selfplay;
mod starts;
mod teach;
#[cfg(test)]
mod tests;
mod train;

pub use folder::Folder;
pub(crate) use games::PlayedGame;
pub use scale::{Scaling, fit_scale};
pub use selfplay::{Play, play};
pub use starts::HumanGame;
pub use teach::teach;
pub use train::{Losses, Training, train};
