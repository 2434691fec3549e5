//! The policy file. All numbers are little-endian. Its payload is:
//!
//! 1. each level's inverse temperature, as `f32`;
//! 2. each row of the network, as an `f32` step and 64 signed bytes that count steps;
//! 3. to the end, the slots of the precedent table, as `u32`.
//!
//! The features fix the number of rows and their meaning, so any change to them is a new version.

use storage::Format;

use crate::Model;
use crate::features::layout;
use crate::kernels::{Row, WIDTH};
use crate::network::Network;
use crate::precedents::Precedents;

pub const FORMAT: Format = Format { kind: "policy", version: 1 };

/// Far above any trained value, and low enough that no score overflows.
const LARGEST_FACTOR: f32 = 100.0;

pub fn encode(model: &Model) -> Vec<u8> {
    let mut bytes: Vec<u8> =
        model.inverse_temperature.iter().flat_map(|value| value.to_le_bytes()).collect();
    for row in &model.network.rows {
        let step = row.0.iter().map(|value| value.abs()).fold(0.0, f32::max) / f32::from(i8::MAX);
        bytes.extend(step.to_le_bytes());
        // In a row of zeros this divides 0 by 0, which the cast turns into 0.
        bytes.extend(row.0.map(|value| ((value / step).round() as i8).cast_unsigned()));
    }
    bytes.extend(model.precedents.slots().iter().flat_map(|slot| slot.to_le_bytes()));
    bytes
}

pub fn decode(mut bytes: &[u8]) -> Option<Model> {
    let inverse_temperature = [factor(&mut bytes)?, factor(&mut bytes)?];
    let count = layout().rows;
    let mut rows = Vec::with_capacity(count);
    for _ in 0..count {
        let step = factor(&mut bytes)?;
        let steps = take::<WIDTH>(&mut bytes)?;
        rows.push(Row(std::array::from_fn(|i| f32::from(steps[i].cast_signed()) * step)));
    }
    let (slots, []) = bytes.as_chunks() else { return None };
    let precedents =
        Precedents::from_slots(slots.iter().map(|&slot| u32::from_le_bytes(slot)).collect())?;
    Some(Model { network: Network { rows }, precedents, inverse_temperature })
}

fn factor(bytes: &mut &[u8]) -> Option<f32> {
    Some(f32::from_le_bytes(*take(bytes)?)).filter(|value| (0.0..=LARGEST_FACTOR).contains(value))
}

fn take<'a, const N: usize>(bytes: &mut &'a [u8]) -> Option<&'a [u8; N]> {
    let (first, rest) = bytes.split_first_chunk()?;
    *bytes = rest;
    Some(first)
}
