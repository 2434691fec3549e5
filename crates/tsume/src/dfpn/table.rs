//! The transposition table.
//!
//! Entries are filed under the board alone, and all that share a board form one chain, so one walk
//! finds any proof that needs no more than the attacker holds, or any disproof that needs no more
//! than the defender holds (Seo's dominance). Entries lie in the order they were made, and the
//! index grows with them: a small problem stays in the cache and takes no time to clear.

use super::path::Path;
use super::value::{Loops, Plies, Value};
use crate::board::Hand;
use crate::board::piece::{ATTACKER, DEFENDER};

const FIRST_SLOTS: usize = 1 << 10;
const END: u32 = u32::MAX;
/// A settled entry is kept as if it had cost this many more doublings of effort.
const SETTLED_BONUS: usize = 2;

/// A position, with the plies left to mate in.
#[derive(Clone, Copy)]
pub struct Query {
    pub key: u64,
    pub hands: [Hand; 2],
    pub left: Plies,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Free,
    Open,
    Proof,
    Disproof,
    /// A disproof that holds only below one path, whose key is in `numbers`.
    Looping,
}

#[derive(Clone, Copy)]
struct Entry {
    key: u64,
    next: u32,
    /// The attacker's hand for an open entry or a proof, and the defender's for the others.
    hand: Hand,
    numbers: [u32; 2],
    /// For an open entry, the plies that were left.
    plies: Plies,
    /// The least depth at which an open entry was met, or `Loops::first`.
    depth: u16,
    /// The nodes spent on it, or `Loops::last`.
    effort: u16,
    kind: Kind,
    pawn_mate: bool,
}

const _: () = assert!(size_of::<Entry>() == 32);

impl Entry {
    #[inline]
    fn is_about(&self, query: &Query) -> bool {
        self.hand == query.hands[ATTACKER] && self.plies == query.left
    }

    /// Entries of a low rank are collected first.
    fn rank(&self) -> usize {
        let doublings = (self.effort | 1).ilog2() as usize;
        match self.kind {
            Kind::Free => 0,
            Kind::Looping => 1,
            Kind::Open => 1 + doublings,
            Kind::Proof | Kind::Disproof => 1 + doublings + SETTLED_BONUS,
        }
    }
}

pub enum Found {
    Settled(Value),
    /// With the least depth at which it was met.
    Open(Value, u16),
    /// Lower bounds on the numbers, from the same board with other hands.
    New([u32; 2]),
}

pub struct Table {
    /// Open addressing: the top half of a key, then its chain's first entry plus one.
    slots: Vec<u64>,
    chains: usize,
    entries: Vec<Entry>,
    free: u32,
    most_slots: usize,
    most_entries: usize,
}

impl Table {
    /// A table that grows to at most `bytes`, or until the system refuses it more.
    pub fn new(bytes: usize) -> Self {
        let share = bytes / (size_of::<Entry>() + size_of::<u64>());
        let most_slots = share.clamp(FIRST_SLOTS, 1 << 30).next_power_of_two();
        let room = bytes.saturating_sub(most_slots * size_of::<u64>()) / size_of::<Entry>();
        let most_entries = room.clamp(FIRST_SLOTS / 2, most_slots / 4 * 3);
        Self {
            slots: vec![0; FIRST_SLOTS],
            chains: 0,
            entries: Vec::with_capacity(FIRST_SLOTS / 2),
            free: END,
            most_slots,
            most_entries,
        }
    }

    pub fn clear(&mut self) {
        self.slots = vec![0; FIRST_SLOTS];
        self.entries.clear();
        (self.chains, self.free) = (0, END);
    }

    /// Reads the slot of `key`. Doing so for many keys in a row overlaps their cache misses.
    #[inline]
    pub fn touch(&self, key: u64) -> u64 {
        self.slots[(key >> 32) as usize & (self.slots.len() - 1)]
    }

    /// The slot that holds the chain of `key`, or the empty one that would.
    #[inline]
    fn slot(&self, key: u64) -> usize {
        let mask = self.slots.len() - 1;
        let mut index = (key >> 32) as usize & mask;
        while self.slots[index] != 0 && (self.slots[index] ^ key) >> 32 != 0 {
            index = (index + 1) & mask;
        }
        index
    }

    #[inline]
    fn first(&self, slot: usize) -> u32 {
        (self.slots[slot] as u32).wrapping_sub(1)
    }

    #[inline]
    pub fn find(&self, query: &Query, path: &Path) -> Found {
        let [attacker, defender] = query.hands;
        let (mut open, mut floor) = (None, [0; 2]);
        let mut next = self.first(self.slot(query.key));
        while let Some(entry) = self.entries.get(next as usize) {
            next = entry.next;
            if entry.key != query.key {
                continue;
            }
            let won = |side| Value {
                pawn_mate: entry.pawn_mate,
                ..Value::won(side, entry.hand, entry.plies)
            };
            let refutes = defender.covers(entry.hand) && entry.plies > query.left;
            match entry.kind {
                Kind::Proof if attacker.covers(entry.hand) && entry.plies <= query.left => {
                    return Found::Settled(won(ATTACKER));
                }
                Kind::Disproof if refutes => return Found::Settled(won(DEFENDER)),
                Kind::Looping if refutes && path.key_to(entry.effort) == Some(entry.numbers) => {
                    let loops = Loops { first: entry.depth, last: entry.effort };
                    return Found::Settled(Value { loops, ..won(DEFENDER) });
                }
                Kind::Open if entry.is_about(query) => open = Some(entry),
                Kind::Open if entry.plies == query.left => {
                    if entry.hand.covers(attacker) {
                        floor[ATTACKER] = floor[ATTACKER].max(entry.numbers[ATTACKER]);
                    } else if attacker.covers(entry.hand) {
                        floor[DEFENDER] = floor[DEFENDER].max(entry.numbers[DEFENDER]);
                    }
                }
                _ => {}
            }
        }
        match open {
            Some(entry) => {
                let value = Value { pawn_mate: entry.pawn_mate, ..Value::open(entry.numbers) };
                Found::Open(value, entry.depth)
            }
            None => Found::New(floor),
        }
    }

    /// Records what `effort` more nodes found out about a child of the last node of `path`.
    pub fn store(&mut self, query: &Query, value: &Value, effort: u64, path: &Path) {
        let mut new = Entry {
            key: query.key,
            next: END,
            hand: value.needs,
            numbers: value.numbers,
            plies: value.plies,
            depth: path.len(),
            effort: effort.try_into().unwrap_or(u16::MAX),
            kind: if value.is_mate() { Kind::Proof } else { Kind::Disproof },
            pawn_mate: value.pawn_mate,
        };
        if !value.is_settled() {
            (new.kind, new.hand, new.plies) = (Kind::Open, query.hands[ATTACKER], query.left);
        } else if value.loops != Loops::NONE {
            (new.kind, new.depth, new.effort) =
                (Kind::Looping, value.loops.first, value.loops.last);
            new.numbers = path.key_to(value.loops.last).expect("a loop returns to an ancestor");
        }
        self.make_room();
        let slot = self.slot(query.key);
        self.chains += usize::from(self.slots[slot] == 0);
        new.next = self.unlink_superseded(self.first(slot), &mut new, query);
        let index = match self.entries.get_mut(self.free as usize) {
            Some(entry) => std::mem::replace(&mut self.free, std::mem::replace(entry, new).next),
            None => {
                self.entries.push(new);
                self.entries.len() as u32 - 1
            }
        };
        self.slots[slot] = slot_value(query.key, index);
    }

    /// Frees the entries of a chain that `new` makes needless, and returns what is now its first.
    fn unlink_superseded(&mut self, mut first: u32, new: &mut Entry, query: &Query) -> u32 {
        let (mut previous, mut index) = (END, first);
        while let Some(&old) = self.entries.get(index as usize) {
            if old.key == new.key && supersedes(new, &old, query) {
                if new.kind != Kind::Looping && old.kind != Kind::Looping {
                    new.effort = new.effort.saturating_add(old.effort);
                    new.depth = new.depth.min(old.depth);
                }
                match self.entries.get_mut(previous as usize) {
                    Some(entry) => entry.next = old.next,
                    None => first = old.next,
                }
                self.entries[index as usize] = Entry { kind: Kind::Free, next: self.free, ..old };
                self.free = index;
            } else {
                previous = index;
            }
            index = old.next;
        }
        first
    }

    #[inline]
    fn make_room(&mut self) {
        let len = self.entries.len();
        if self.free == END && len == self.entries.capacity() {
            let more = self.most_entries.saturating_sub(len).min(len);
            if more == 0 || self.entries.try_reserve_exact(more).is_err() {
                self.collect_garbage();
            }
        }
        if self.chains * 2 > self.slots.len() && self.slots.len() < self.most_slots {
            self.index(self.slots.len() * 2);
        }
    }

    /// Drops the half of the entries that cost least to find, the older first among equals.
    #[cold]
    fn collect_garbage(&mut self) {
        let mut counts = [0; u16::BITS as usize + 1 + SETTLED_BONUS];
        self.entries.iter().for_each(|entry| counts[entry.rank()] += 1);
        let mut quota = self.entries.len() / 2;
        for count in &mut counts {
            *count = quota.min(*count);
            quota -= *count;
        }
        self.entries.retain(|entry| {
            let doomed = &mut counts[entry.rank()];
            let keep = *doomed == 0;
            *doomed -= usize::from(!keep);
            keep
        });
        self.index(self.slots.len());
    }

    /// Files every entry again, in an index of `slots`.
    #[cold]
    fn index(&mut self, slots: usize) {
        // The old index goes first, so that the two never take memory together.
        self.slots = Vec::new();
        (self.slots, self.chains) = (vec![0; slots], 0);
        for index in 0..self.entries.len() {
            let Entry { key, kind, .. } = self.entries[index];
            if kind == Kind::Free {
                continue;
            }
            let slot = self.slot(key);
            self.chains += usize::from(self.slots[slot] == 0);
            self.entries[index].next = self.first(slot);
            self.slots[slot] = slot_value(key, index as u32);
        }
    }
}

fn slot_value(key: u64, index: u32) -> u64 {
    key >> 32 << 32 | u64::from(index + 1)
}

/// Whether `new`, found for `query`, answers all that `old` does for the same board.
#[inline]
fn supersedes(new: &Entry, old: &Entry, query: &Query) -> bool {
    match (new.kind, old.kind) {
        (Kind::Open, Kind::Open) => old.is_about(query),
        (Kind::Proof, Kind::Open) => old.hand.covers(new.hand) && old.plies >= new.plies,
        (Kind::Proof, Kind::Proof) => old.hand.covers(new.hand) && old.plies >= new.plies,
        (Kind::Disproof, Kind::Open) => {
            query.hands[ATTACKER].covers(old.hand) && old.plies < new.plies
        }
        (Kind::Disproof, Kind::Disproof | Kind::Looping) => {
            old.hand.covers(new.hand) && old.plies <= new.plies
        }
        (Kind::Looping, Kind::Looping) => old.hand == new.hand,
        _ => false,
    }
}
