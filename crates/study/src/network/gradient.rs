//! A batch's gradient. Adding to the table one position at a time would wait on memory, so the
//! slopes of many are kept, and then each row adds those that it shares in.

use engine::network::{Features, KingRelative, WIDTH};

use super::model::Weights;

/// As many slopes as stay in a core's cache.
const MOST_KEPT: usize = 512;

#[repr(align(64))]
struct Slopes([f32; WIDTH]);

pub struct Gradient {
    /// Its table lacks the slopes that are kept.
    pub weights: Weights,
    kept: Vec<Slopes>,
    /// Which of those each row shares in. The first row is the biases.
    shares: Vec<Vec<u16>>,
}

impl Gradient {
    pub fn zero() -> Self {
        let shares = vec![Vec::new(); 1 + KingRelative::ROWS];
        Self { weights: Weights::zero(), kept: Vec::new(), shares }
    }

    /// Adds the slopes at one side's sums to the biases and to the rows that it picked.
    pub fn add_to_table(&mut self, rows: &[u32], slopes: [f32; WIDTH]) {
        let number = self.kept.len() as u16;
        self.shares[0].push(number);
        rows.iter().for_each(|&row| self.shares[1 + row as usize].push(number));
        self.kept.push(Slopes(slopes));
        if self.kept.len() == MOST_KEPT {
            self.settled();
        }
    }

    /// The gradient, with nothing lacking.
    pub fn settled(&mut self) -> &mut Weights {
        let rows = self.weights.as_chunks_mut::<WIDTH>().0.iter_mut();
        for (row, shares) in rows.zip(&mut self.shares).filter(|(_, shares)| !shares.is_empty()) {
            let mut sums = *row;
            for number in shares.drain(..) {
                let Slopes(slopes) = &self.kept[usize::from(number)];
                sums.iter_mut().zip(slopes).for_each(|(sum, slope)| *sum += slope);
            }
            *row = sums;
        }
        self.kept.clear();
        &mut self.weights
    }
}
