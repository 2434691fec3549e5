//! How many training games played a move in the same circumstances: the same position, the same
//! formation, the same wing of the board, or after the same moves.
//!
//! Only hashes and counts are kept, and only of what several games share.

use shogi::{History, Move, Square};

use crate::Level;
use crate::features::View;

/// How many circumstances each move is looked up under.
pub(crate) const KINDS: usize = 7;
/// How many circumstances are shared by every move of a position. The rest depend on the move:
/// three wings of the board, and nine strips of three files.
const WHOLE: usize = 5;
const WINGS: usize = 3;
pub(crate) const CIRCUMSTANCES: usize = WHOLE + WINGS + 9;

/// A move or a circumstance is stored only if at least this many games share it.
const FEWEST_FOR_MOVE: u32 = 2;
const FEWEST_FOR_CIRCUMSTANCE: u32 = 5;

/// A slot holds a count in its low bits, and part of the key above them. Zero is an empty slot.
const COUNT_MASK: u32 = (1 << 13) - 1;

/// The hash of a circumstance, or with its lowest bit set, of a move in one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key(u64);

/// The circumstances of one position, from the mover's side.
pub(crate) struct Circumstances {
    view: View,
    pub keys: [Key; CIRCUMSTANCES],
}

/// Counts of games by key, in a hash table with linear probing.
pub struct Precedents {
    slots: Vec<u32>,
}

/// The precedent counts as one game sees them. In training, its own moves are left out.
#[derive(Clone, Copy)]
pub struct PrecedentView<'a> {
    precedents: &'a Precedents,
    own: &'a [Key],
}

/// Folds `value` into `hash`, with the finaliser of SplitMix64.
fn mix(hash: u64, value: u64) -> u64 {
    let mut x = hash.rotate_left(17).wrapping_add(value).wrapping_add(0x9e37_79b9_7f4a_7c15);
    x = (x ^ x >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    x = (x ^ x >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    x ^ x >> 31
}

impl Key {
    /// What a game adds to the precedents by playing `mv` after `history`.
    pub fn of_step(
        history: &History,
        level: Level,
        mv: Move,
    ) -> impl Iterator<Item = Self> + use<> {
        let circumstances = Circumstances::new(history, level);
        circumstances.of_move(mv).map(|(_, key)| key).into_iter().chain(circumstances.keys)
    }

    fn fewest(self) -> u32 {
        if self.0 & 1 == 1 { FEWEST_FOR_MOVE } else { FEWEST_FOR_CIRCUMSTANCE }
    }

    fn tag(self) -> u32 {
        self.0 as u32 & !COUNT_MASK
    }

    fn home(self, slots: usize) -> usize {
        (((self.0 >> 32) * slots as u64) >> 32) as usize
    }
}

impl Circumstances {
    pub fn new(history: &History, level: Level) -> Self {
        let position = history.position();
        let view = View::of(position.turn());
        let (mut files, mut formation) = ([0; 9], 0);
        for square in &position.pieces() {
            let (at, piece) = (view.square(square), position.piece_on(square));
            let hash = mix(at as u64, (view.piece(piece) as u64) << 8);
            files[at / 9] ^= hash;
            formation ^= if piece.color() == position.turn() { hash } else { 0 };
        }
        let span = |first: usize, last: usize| files[first..=last].iter().fold(0, |a, b| a ^ b);
        let past = |back| history.moves().iter().nth_back(back).map_or(0, |&mv| code(view, mv));
        let whole: [u64; WHOLE] = [
            mix(span(0, 8) ^ u64::from(position.hand(position.turn()).raw()), level as u64),
            mix(formation, level as u64),
            past(0),
            mix(past(0), past(1) << 24),
            mix(past(1), past(3) << 24),
        ];
        let keys = std::array::from_fn(|index| {
            let hash = match index.checked_sub(WHOLE) {
                None => whole[index],
                Some(wing @ ..WINGS) => span(2 * wing, 2 * wing + 4),
                Some(strip) => span((strip - WINGS).saturating_sub(1), (strip - WINGS + 1).min(8)),
            };
            Key(mix(mix(0, index as u64), hash) & !1)
        });
        Self { view, keys }
    }

    /// Each circumstance that bears on `mv`, as a place in `keys`, with the key of `mv` in it.
    pub fn of_move(&self, mv: Move) -> [(usize, Key); KINDS] {
        let (file, code) = (self.view.square(mv.to_sq()) / 9, code(self.view, mv));
        [0, 1, 2, 3, 4, WHOLE + file / 3, WHOLE + WINGS + file]
            .map(|index| (index, Key(mix(self.keys[index].0, code) | 1)))
    }
}

fn code(view: View, mv: Move) -> u64 {
    let from = if mv.is_drop() { Square::COUNT } else { view.square(mv.from_sq()) };
    (view.piece(mv.piece_after_move()) << 16 | from << 8 | view.square(mv.to_sq())) as u64
}

impl Precedents {
    /// Counts `keys`, to which each game has given each of its keys once.
    pub fn count(mut keys: Vec<Key>) -> Self {
        keys.sort_unstable();
        let shared = || keys.chunk_by(Key::eq).filter(|run| run.len() >= run[0].fewest() as usize);
        let mut slots = vec![0; shared().count() * 4 / 3 + 1];
        for run in shared() {
            let mut place = run[0].home(slots.len());
            while slots[place] != 0 {
                place = (place + 1) % slots.len();
            }
            slots[place] = run[0].tag() | run.len().min(COUNT_MASK as usize) as u32;
        }
        Self { slots }
    }

    /// A lookup ends at an empty slot, so a table needs one.
    pub(crate) fn from_slots(slots: Vec<u32>) -> Option<Self> {
        slots.contains(&0).then_some(Self { slots })
    }

    pub(crate) fn slots(&self) -> &[u32] {
        &self.slots
    }

    pub fn all(&self) -> PrecedentView<'_> {
        self.without(&[])
    }

    /// All but one training game, given by its sorted keys. A game that could recall itself would
    /// teach the network to trust precedent far more than a new game allows.
    pub fn without<'a>(&'a self, own: &'a [Key]) -> PrecedentView<'a> {
        PrecedentView { precedents: self, own }
    }
}

impl PrecedentView<'_> {
    pub fn games(&self, key: Key) -> u32 {
        let slots = &self.precedents.slots;
        let (before, after) = slots.split_at(key.home(slots.len()));
        let mut probed = after.iter().chain(before).take_while(|&&slot| slot != 0);
        let Some(slot) = probed.find(|&slot| slot & !COUNT_MASK == key.tag()) else { return 0 };
        let own = u32::from(self.own.binary_search(&key).is_ok());
        let games = (slot & COUNT_MASK).saturating_sub(own);
        if games < key.fewest() { 0 } else { games }
    }
}
