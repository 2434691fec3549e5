//! The network's arithmetic, on rows of a fixed width.
//!
//! Every sum runs in one fixed order with no fused multiply-add, so the results are the same to the
//! bit with or without AVX2.

use std::array::from_fn;

pub const WIDTH: usize = 64;
/// How many partial sums a dot product keeps: one AVX2 register's worth.
const LANES: usize = 8;

/// A row of weights or activations, aligned to a cache line.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(64))]
pub struct Row(pub [f32; WIDTH]);

/// The place of a row in the network's table.
pub type RowId = u16;

impl Row {
    pub const ZERO: Self = Self([0.0; WIDTH]);

    #[inline(always)]
    pub fn map(&self, change: impl Fn(f32) -> f32) -> Self {
        Self(from_fn(|i| change(self.0[i])))
    }

    #[inline(always)]
    pub fn zip(&self, other: &Self, combine: impl Fn(f32, f32) -> f32) -> Self {
        Self(from_fn(|i| combine(self.0[i], other.0[i])))
    }

    #[inline(always)]
    pub fn add_scaled(&mut self, other: &Self, scale: f32) {
        for i in 0..WIDTH {
            self.0[i] += other.0[i] * scale;
        }
    }

    #[inline(always)]
    pub fn dot(&self, other: &Self) -> f32 {
        let mut sums = [0.0; LANES];
        for (ours, theirs) in
            self.0.as_chunks::<LANES>().0.iter().zip(other.0.as_chunks::<LANES>().0)
        {
            sums = from_fn(|lane| sums[lane] + ours[lane] * theirs[lane]);
        }
        let halves: [f32; LANES / 2] = from_fn(|lane| sums[lane] + sums[lane + LANES / 2]);
        halves.iter().sum()
    }

    /// One bit for each value that is not zero.
    #[inline(always)]
    fn active(&self) -> impl Iterator<Item = usize> + use<> {
        let mut bits = (0..WIDTH).fold(0_u64, |bits, i| bits | u64::from(self.0[i] != 0.0) << i);
        std::iter::from_fn(move || {
            let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
            bits &= bits.wrapping_sub(1);
            lowest
        })
    }
}

/// Defines functions that are compiled twice, and use AVX2 where the processor has it.
macro_rules! kernels {
    ($($(#[$doc:meta])* pub fn $name:ident($($arg:ident: $kind:ty),* $(,)?) $(-> $out:ty)? $body:block)*) => {$(
        $(#[$doc])*
        #[allow(unsafe_code)]
        pub fn $name($($arg: $kind),*) $(-> $out)? {
            #[cfg(target_arch = "x86_64")]
            if is_x86_feature_detected!("avx2") {
                #[target_feature(enable = "avx2")]
                fn wide($($arg: $kind),*) $(-> $out)? $body
                // SAFETY: the processor has just been seen to have AVX2.
                return unsafe { wide($($arg),*) };
            }
            $body
        }
    )*};
}

kernels! {
    /// The sum of the rows named.
    pub fn gather(table: &[Row], ids: &[RowId]) -> Row {
        let mut sum = Row::ZERO;
        for &id in ids {
            sum.add_scaled(&table[usize::from(id)], 1.0);
        }
        sum
    }

    /// Adds `row` to each of the rows named.
    pub fn scatter(table: &mut [Row], ids: &[RowId], row: &Row) {
        let row = *row;
        for &id in ids {
            table[usize::from(id)].add_scaled(&row, 1.0);
        }
    }

    /// A dense layer: the sum of `matrix`'s rows, each weighted by its input.
    pub fn multiply(matrix: &[Row], input: &Row) -> Row {
        let mut sum = Row::ZERO;
        for i in input.active() {
            sum.add_scaled(&matrix[i], input.0[i]);
        }
        sum
    }

    /// The reverse of [`multiply`] after a rectifier: adds the matrix's gradient to `gradient`, and
    /// returns the input's, which is zero where the input is.
    pub fn multiply_back(matrix: &[Row], gradient: &mut [Row], input: &Row, error: &Row) -> Row {
        let (mut back, error) = (Row::ZERO, *error);
        for i in input.active() {
            gradient[i].add_scaled(&error, input.0[i]);
            back.0[i] = matrix[i].dot(&error);
        }
        back
    }
}
