//! The hash table that the threads share. An entry is one word, so it is never seen half written.

use std::sync::atomic::{AtomicU64, Ordering};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub score: i16,
    pub depth: u8,
    pub place: u8,
    /// The true score is at least, and at most, `score`.
    pub at_least: bool,
    pub at_most: bool,
}

pub struct Hash {
    /// Words of, from the low bits: score 16, depth 8, place 3, bounds 2, age 3, and the key's low 32.
    memory: Words,
    age: u64,
}

/// An entry of this search gives way only to one that is nearly as deep.
const DEPTH_SLACK: u8 = 3;

#[cfg(not(target_family = "wasm"))]
struct Words(memmap2::MmapRaw);

#[cfg(not(target_family = "wasm"))]
impl Words {
    fn zeroed(bytes: usize) -> Self {
        let memory = memmap2::MmapMut::map_anon(bytes).expect("there is memory for the hash");
        // With small pages, over a third of a search goes in finding them. It is only advice.
        #[cfg(target_os = "linux")]
        let _ = memory.advise(memmap2::Advice::HugePage);
        Self(memory.into())
    }

    #[inline]
    #[allow(unsafe_code)]
    fn all(&self) -> &[AtomicU64] {
        let len = self.0.len() / size_of::<AtomicU64>();
        // SAFETY: the map is ours alone, aligned to a page and zeroed, and lives as long as `self`.
        // It is reached only through these atomics.
        unsafe { std::slice::from_raw_parts(self.0.as_mut_ptr().cast(), len) }
    }
}

/// WebAssembly has no memory maps.
#[cfg(target_family = "wasm")]
struct Words(Vec<AtomicU64>);

#[cfg(target_family = "wasm")]
impl Words {
    fn zeroed(bytes: usize) -> Self {
        Self((0..bytes / size_of::<AtomicU64>()).map(|_| AtomicU64::new(0)).collect())
    }

    #[inline]
    fn all(&self) -> &[AtomicU64] {
        &self.0
    }
}

impl Hash {
    pub fn new(megabytes: usize) -> Self {
        Self { memory: Words::zeroed(megabytes.max(1) << 20), age: 0 }
    }

    #[inline]
    fn words(&self) -> &[AtomicU64] {
        self.memory.all()
    }

    pub fn clear(&mut self) {
        self.words().iter().for_each(|word| word.store(0, Ordering::Relaxed));
        self.age = 0;
    }

    pub fn new_search(&mut self) {
        self.age = (self.age + 1) % 8;
    }

    #[inline]
    pub fn prefetch(&self, key: u64) {
        prefetch_index::prefetch_index(self.words(), self.slot(key));
    }

    #[inline]
    pub fn get(&self, key: u64) -> Option<Entry> {
        let word = self.words()[self.slot(key)].load(Ordering::Relaxed);
        (word >> 32 == key & 0xffff_ffff).then_some(Entry {
            score: word as i16,
            depth: (word >> 16) as u8,
            place: (word >> 24 & 7) as u8,
            at_least: word >> 27 & 1 != 0,
            at_most: word >> 28 & 1 != 0,
        })
    }

    #[inline]
    pub fn put(&self, key: u64, entry: Entry) {
        let slot = &self.words()[self.slot(key)];
        let old = slot.load(Ordering::Relaxed);
        if old >> 29 & 7 == self.age && (old >> 16) as u8 > entry.depth + DEPTH_SLACK {
            return;
        }
        let word = u64::from(entry.score as u16)
            | u64::from(entry.depth) << 16
            | u64::from(entry.place) << 24
            | u64::from(entry.at_least) << 27
            | u64::from(entry.at_most) << 28
            | self.age << 29
            | key << 32;
        slot.store(word, Ordering::Relaxed);
    }

    #[inline]
    fn slot(&self, key: u64) -> usize {
        ((u128::from(key) * self.words().len() as u128) >> 64) as usize
    }
}
