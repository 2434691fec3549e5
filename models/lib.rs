//! The trained models that come with the program, as the content of their files. The cards in this
//! folder say how each was made. A program links only those that it uses.
//!
//! In WebAssembly, the feature `supplied` links none: the host hands each over when it is first used.

use std::borrow::Cow;

/// Gives the content of the file of this name. It must be set before any model is used.
#[cfg(feature = "supplied")]
pub static SUPPLIER: std::sync::OnceLock<fn(&str) -> Vec<u8>> = std::sync::OnceLock::new();

#[cfg(not(all(feature = "supplied", target_family = "wasm")))]
macro_rules! content {
    ($file:literal) => {
        Cow::Borrowed(include_bytes!($file))
    };
}

#[cfg(all(feature = "supplied", target_family = "wasm"))]
macro_rules! content {
    ($file:literal) => {
        Cow::Owned(SUPPLIER.get().expect("the host supplies the models")($file))
    };
}

macro_rules! models {
    ($($(#[$doc:meta])* $name:ident = $file:literal,)*) => {$(
        $(#[$doc])*
        pub fn $name() -> Cow<'static, [u8]> {
            content!($file)
        }
    )*};
}

models! {
    /// The engine's evaluation.
    network = "network.bin",
    /// The engine's order of quiet moves.
    move_order = "move-order.bin",
    /// The human move policy.
    policy = "policy.bin",
    /// The weights with which search corrects that policy.
    informed = "informed.bin",
    /// The player model.
    risk = "risk.bin",
    /// The graded problems that a new user can practise, as text.
    stock = "stock.txt",
    /// The opening book.
    book = "book.bin",
    /// The piece-square tables learned for formations.
    formation_maps = "formation-maps.bin",
    /// The mate solver's first estimates of proof numbers.
    tsume_estimator = "tsume-estimator.bin",
    /// The mating patterns of the paper's solver, as text.
    tsume_patterns = "tsume-patterns.txt",
    /// The Ayo engine's evaluation.
    ayo_network = "ayo-network.bin",
    /// The clusters of the paper's Ayo player.
    ayo_clusters = "ayo-clusters.bin",
}
