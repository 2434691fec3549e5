//! The transposition table, shared by the threads without locks.

use std::collections::TryReserveError;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};

use shogi::ShortMove;

use crate::value::Value;

const WAYS: usize = 5;
/// Ages wrap at this. They take the five bits above the bound and the principal-variation flag.
const AGES: u8 = 32;
/// Added to a depth to store it, so that a stored zero means an empty slot.
const DEPTH_OFFSET: i32 = 2;
/// The depth of an entry that holds an evaluation and no search.
pub const UNSEARCHED: i32 = -1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    None,
    Upper,
    Lower,
    Exact,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub best: ShortMove,
    pub value: Value,
    pub evaluation: Value,
    pub depth: i32,
    pub bound: Bound,
    /// Whether the position has been on a principal variation.
    pub tt_pv: bool,
}

/// One cache line. A slot's check is its key mixed with its data, so a torn write matches no key.
#[derive(Default)]
#[repr(align(64))]
struct Bucket {
    data: [AtomicU64; WAYS],
    checks: [AtomicU32; WAYS],
}

const _: () = assert!(size_of::<Bucket>() == 64);

pub struct TranspositionTable {
    buckets: Vec<Bucket>,
    age: u8,
}

impl Entry {
    /// Whether the true value is known to lie on the same side of `threshold` as `self.value`.
    pub fn cuts_off(&self, threshold: Value) -> bool {
        let needed = if self.value >= threshold { Bound::Lower } else { Bound::Upper };
        self.bound as u8 & needed as u8 != 0
    }

    pub fn is_lower_bound(&self) -> bool {
        self.bound as u8 & Bound::Lower as u8 != 0
    }

    fn pack(&self, age: u8) -> u64 {
        let flags = self.bound as u8 | u8::from(self.tt_pv) << 2 | age << 3;
        u64::from(self.best.raw())
            | u64::from(self.value as u16) << 16
            | u64::from(self.evaluation as u16) << 32
            | u64::from((self.depth + DEPTH_OFFSET) as u8) << 48
            | u64::from(flags) << 56
    }

    fn unpack(data: u64) -> Self {
        Self {
            best: ShortMove::from_raw(data as u16),
            value: Value::from((data >> 16) as i16),
            evaluation: Value::from((data >> 32) as i16),
            depth: i32::from((data >> 48) as u8) - DEPTH_OFFSET,
            bound: [Bound::None, Bound::Upper, Bound::Lower, Bound::Exact]
                [(data >> 56 & 3) as usize],
            tt_pv: data >> 58 & 1 == 1,
        }
    }
}

impl Bucket {
    fn find(&self, key: u64) -> Option<(usize, u64)> {
        (0..WAYS).find_map(|way| {
            let data = self.data[way].load(Relaxed);
            (self.checks[way].load(Relaxed) == check(key, data) && data != 0).then_some((way, data))
        })
    }
}

fn check(key: u64, data: u64) -> u32 {
    (key ^ data ^ data >> 32) as u32
}

impl TranspositionTable {
    pub fn new(bytes: usize) -> Result<Self, TryReserveError> {
        let mut table = Self { buckets: Vec::new(), age: 0 };
        table.reset(bytes).map(|()| table)
    }

    /// Empties the table and gives it a new size. A failure leaves it as it was.
    pub fn reset(&mut self, bytes: usize) -> Result<(), TryReserveError> {
        let count = (bytes / size_of::<Bucket>()).max(1);
        self.buckets.try_reserve_exact(count.saturating_sub(self.buckets.len()))?;
        self.buckets.clear();
        crate::pages::prefer_huge(&mut self.buckets);
        self.buckets.resize_with(count, Bucket::default);
        self.age = 0;
        Ok(())
    }

    pub fn clear(&mut self) {
        self.buckets.fill_with(Bucket::default);
        self.age = 0;
    }

    /// Begins a new search, whose entries displace older ones.
    pub fn new_search(&mut self) {
        self.age = (self.age + 1) % AGES;
    }

    /// How many slots in a thousand this search has written.
    pub fn hashfull(&self) -> u32 {
        let sample = &self.buckets[..self.buckets.len().min(1000 / WAYS)];
        let slots = sample.iter().flat_map(|bucket| &bucket.data).map(|data| data.load(Relaxed));
        let written = slots.filter(|&data| data != 0 && self.relative_age(data) == 0).count();
        (written * 1000 / (sample.len() * WAYS)) as u32
    }

    #[inline]
    pub fn prefetch(&self, key: u64) {
        prefetch_index::prefetch_index(&self.buckets, self.index(key));
    }

    #[inline]
    pub fn get(&self, key: u64) -> Option<Entry> {
        self.buckets[self.index(key)].find(key).map(|(_, data)| Entry::unpack(data))
    }

    #[inline]
    pub fn put(&self, key: u64, mut entry: Entry) {
        let bucket = &self.buckets[self.index(key)];
        let way = if let Some((way, data)) = bucket.find(key) {
            let old = Entry::unpack(data);
            let best = if entry.best == ShortMove::MOVE_NONE { old.best } else { entry.best };
            let far_shallower = entry.depth + 2 * i32::from(entry.tt_pv) + 4 <= old.depth;
            if far_shallower && entry.bound != Bound::Exact && self.relative_age(data) == 0 {
                entry = old;
            }
            entry.best = best;
            way
        } else {
            let worth = |way: usize| {
                let data = bucket.data[way].load(Relaxed);
                let worth = i32::from((data >> 48) as u8) - 4 * self.relative_age(data);
                (if data == 0 { -1000 } else { worth }) << 3 | way as i32
            };
            ((1..WAYS).map(worth).fold(worth(0), i32::min) & 7) as usize
        };
        let data = entry.pack(self.age);
        bucket.data[way].store(data, Relaxed);
        bucket.checks[way].store(check(key, data), Relaxed);
    }

    /// The key's high bits choose the bucket, and its low ones make the check.
    #[inline]
    fn index(&self, key: u64) -> usize {
        ((u128::from(key) * self.buckets.len() as u128) >> 64) as usize
    }

    fn relative_age(&self, data: u64) -> i32 {
        i32::from(self.age.wrapping_sub((data >> 59) as u8) % AGES)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn entry(depth: i32) -> Entry {
        let best = ShortMove::from_usi("7g7f").unwrap();
        Entry { best, value: -31_990, evaluation: -7, depth, bound: Bound::Lower, tt_pv: true }
    }

    #[test]
    fn a_full_bucket_gives_up_its_shallowest_entry() {
        let table = TranspositionTable::new(64).unwrap();
        for (key, depth) in [(1, 9), (2, UNSEARCHED), (3, 7), (4, 8), (5, 120), (6, 0)] {
            table.put(key, entry(depth));
            assert_eq!(table.get(key), Some(entry(depth)));
        }
        assert_eq!((1..=6).filter(|&key| table.get(key).is_none()).collect::<Vec<_>>(), [2]);
    }

    #[test]
    fn an_impossible_size_leaves_the_table_as_it_was() {
        let mut table = TranspositionTable::new(1024).unwrap();
        table.put(1, entry(3));
        assert!(table.reset(usize::MAX).is_err());
        assert_eq!(table.get(1), Some(entry(3)));
    }
}
