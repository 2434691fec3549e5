//! Turns features into rows of the network.

use crate::kernels::RowId;

/// Each call claims the next block of rows for one family of features, so the same calls must be
/// made in the same order for every move, whether or not they write anything.
///
/// A feature is a list of values, each counted from 0 and cut off at its size less one.
pub struct Writer<'a> {
    pub ids: &'a mut Vec<RowId>,
    /// The first row not yet claimed.
    pub next: usize,
    /// The number of rows that each feature has.
    pub stride: usize,
}

impl Writer<'_> {
    #[inline(always)]
    pub fn one<const N: usize>(&mut self, sizes: [usize; N], values: [usize; N]) {
        self.each(sizes, [values]);
    }

    #[inline(always)]
    pub fn when<const N: usize>(&mut self, holds: bool, sizes: [usize; N], values: [usize; N]) {
        self.each(sizes, holds.then_some(values));
    }

    #[inline(always)]
    pub fn each<const N: usize>(
        &mut self,
        sizes: [usize; N],
        features: impl IntoIterator<Item = [usize; N]>,
    ) {
        for values in features {
            let place = (0..N).fold(0, |place, i| place * sizes[i] + values[i].min(sizes[i] - 1));
            self.ids.push((self.next + place * self.stride) as RowId);
        }
        self.next += sizes.iter().product::<usize>() * self.stride;
    }
}

/// How many of `steps` the value has reached.
#[inline]
pub fn grade<T: PartialOrd, const N: usize>(value: T, steps: [T; N]) -> usize {
    steps.iter().filter(|&step| value >= *step).count()
}
