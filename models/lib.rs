//! The trained models that come with the program, as the bytes of their files. The cards in this
//! folder say how each was made. A program links only those that it uses.

/// The engine's evaluation.
pub static NETWORK: &[u8] = include_bytes!("network.bin");
/// The engine's order of quiet moves.
pub static MOVE_ORDER: &[u8] = include_bytes!("move-order.bin");
/// The human move policy.
pub static POLICY: &[u8] = include_bytes!("policy.bin");
/// The weights with which search corrects that policy.
pub static INFORMED: &[u8] = include_bytes!("informed.bin");
/// The risk model.
pub static RISK: &[u8] = include_bytes!("risk.bin");
/// The graded problems that a new user can practise.
pub static STOCK: &str = include_str!("stock.txt");
/// The opening book.
pub static BOOK: &[u8] = include_bytes!("book.bin");
/// The piece-square tables learned for formations.
pub static FORMATION_MAPS: &[u8] = include_bytes!("formation-maps.bin");
/// The mate solver's first estimates of proof numbers.
pub static TSUME_ESTIMATOR: &[u8] = include_bytes!("tsume-estimator.bin");
/// The mating patterns of the paper's solver.
pub static TSUME_PATTERNS: &str = include_str!("tsume-patterns.txt");
/// The Ayo engine's evaluation.
pub static AYO_NETWORK: &[u8] = include_bytes!("ayo-network.bin");
/// The clusters of the paper's Ayo player.
pub static AYO_CLUSTERS: &[u8] = include_bytes!("ayo-clusters.bin");
