//! Reads a network's numbers, which every kind of file holds in the same order.

use std::marker::PhantomData;

use super::kernel::Layer;
use super::{Features, Head, LAST_HIDDEN, Network, Tile, WIDTH};

/// How a file lays a network out.
#[derive(Clone, Copy)]
pub struct Layout {
    /// The width of the table, and of each hidden layer.
    pub width: usize,
    pub hidden: [usize; 2],
    /// The table and the layers each follow this many bytes of no use to us.
    pub gap: usize,
    /// Each unit's weights are padded to a multiple of this.
    pub padding: usize,
}

pub struct Reader<'a>(pub &'a [u8]);

/// One unit of a layer.
struct Unit<'a> {
    bias: i32,
    weights: &'a [u8],
}

impl<'a> Reader<'a> {
    pub fn bytes(&mut self, count: usize) -> Option<&'a [u8]> {
        self.0.split_off(..count)
    }

    pub fn take<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.bytes(N)?.try_into().ok()
    }

    /// Reads to the very end.
    pub fn network<F: Features, const H: usize>(
        mut self,
        Layout { width, hidden, gap, padding }: Layout,
        divisor: i32,
    ) -> Option<Network<F, H>> {
        self.bytes(gap)?;
        let (biases, rows) = (self.rows(1, width)?, self.rows(F::ROWS, width)?);
        self.bytes(gap)?;
        let inputs = F::inputs(width);
        let first = self.units(hidden[0], 2 * inputs, padding)?;
        let second = self.units(hidden[1], hidden[0], padding)?;
        let output = self.units(1, hidden[1], padding)?.pop()?;
        let heads = second.chunks(LAST_HIDDEN).zip(output.weights.chunks(LAST_HIDDEN));
        let heads = heads.map(|(units, weights)| Head {
            layer: layer(units, [hidden[0], H], 1),
            weights: std::array::from_fn(|unit| weights.get(unit).map_or(0, |&it| it as i8)),
        });
        self.0.is_empty().then(|| Network {
            first: layer(&first, [inputs, F::inputs(biases.len() * WIDTH)], 2),
            biases,
            rows,
            heads: heads.collect(),
            output_bias: output.bias,
            divisor,
            features: PhantomData,
        })
    }

    fn rows(&mut self, count: usize, width: usize) -> Option<Vec<Tile>> {
        let weights = self.bytes(count * width * 2)?.as_chunks().0;
        let mut tiles = crate::pages::filled(Tile([0; WIDTH]), count * width.div_ceil(WIDTH));
        let parts = weights.chunks(width).flat_map(|row| row.chunks(WIDTH));
        for (tile, part) in tiles.iter_mut().zip(parts) {
            tile.0.iter_mut().zip(part).for_each(|(to, &from)| *to = i16::from_le_bytes(from));
        }
        Some(tiles)
    }

    fn units(&mut self, count: usize, inputs: usize, padding: usize) -> Option<Vec<Unit<'a>>> {
        let biases = self.bytes(4 * count)?.as_chunks().0;
        let unit = |&bias| {
            let weights = &self.bytes(inputs.next_multiple_of(padding))?[..inputs];
            Some(Unit { bias: i32::from_le_bytes(bias), weights })
        };
        biases.iter().map(unit).collect()
    }
}

/// Each unit's weights come in some `parts` of the `stored` length, and are `padded` to another.
fn layer<const OUT: usize>(
    units: &[Unit<'_>],
    [stored, padded]: [usize; 2],
    parts: usize,
) -> Layer<OUT> {
    let mut weights = vec![0; OUT * parts * padded];
    let read = units.iter().flat_map(|unit| unit.weights.chunks(stored));
    for (part, read) in weights.chunks_mut(padded).zip(read) {
        part.iter_mut().zip(read).for_each(|(to, &from)| *to = from as i8);
    }
    Layer::new(std::array::from_fn(|unit| units.get(unit).map_or(0, |it| it.bias)), weights)
}
