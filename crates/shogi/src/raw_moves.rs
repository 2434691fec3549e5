//! Moves as their numbers, for `#[serde(with)]`. Nothing is checked, so this suits only what one
//! build sends to itself.

use serde::{Deserialize, Deserializer, Serializer};

use crate::Move;

pub fn serialize<S: Serializer>(moves: &[Move], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(moves.iter().map(|mv| mv.raw()))
}

pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Move>, D::Error> {
    Ok(Vec::deserialize(deserializer)?.into_iter().map(Move::from_raw).collect())
}

/// The same for moves that each have a value.
pub mod paired {
    use serde::Serialize;

    use super::*;

    pub fn serialize<S: Serializer, T: Serialize>(
        pairs: &[(Move, T)],
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(pairs.iter().map(|(mv, value)| (mv.raw(), value)))
    }

    pub fn deserialize<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
        deserializer: D,
    ) -> Result<Vec<(Move, T)>, D::Error> {
        let pairs = Vec::<(u32, T)>::deserialize(deserializer)?;
        Ok(pairs.into_iter().map(|(raw, value)| (Move::from_raw(raw), value)).collect())
    }
}
