//! Retrograde analysis of all the boards with one count of seeds.
//!
//! A capture leads to a smaller table, so each board starts at the value of its best capture. Then,
//! for each value from the highest down, the boards that win or lose that much are settled, and their
//! values are passed backwards along quiet moves: a board wins that much if one move leads to such a
//! loss, and loses it once every move leads to such a win. What is never settled is endless play,
//! worth 0.
//!
//! As in Romein and Bal's solver, these updates are sorted by the region of the table that they are
//! for, and each region has one owner at a time. So threads need no locks, and the result does not
//! depend on their number.

#[cfg(feature = "threads")]
use rayon::prelude::*;

use super::Tables;
use super::index::Boards;
use crate::board::Board;

/// Stored in place of a board's count of open moves once its value is known.
const SETTLED: u8 = u8::MAX;
const REGIONS: usize = 256;
/// How many settled boards pass their values back at once. This bounds the memory that they take.
const BATCH: usize = 1 << 21;
/// The boards that a thread takes at a time.
const TASK: usize = 1 << 16;

struct Solver<'a> {
    smaller: &'a Tables,
    boards: Boards,
    /// A region has `1 << region_bits` boards.
    region_bits: u32,
    values: Vec<i8>,
    /// For each board, its quiet moves that are not yet known to lose the stake.
    open: Vec<u8>,
}

/// The values of the boards with one seed more than `smaller` reaches. `advance` is told of work
/// done, in steps that add up to twice the number of boards.
pub fn solve(smaller: &Tables, advance: &(dyn Fn(u64) + Sync)) -> Vec<i8> {
    let seeds = smaller.layers.len() as u8;
    let boards = Boards::new(seeds);
    let len = boards.index.len();
    let region_bits = len.div_ceil(REGIONS).max(TASK).next_power_of_two().ilog2();
    let mut solver =
        Solver { smaller, boards, region_bits, values: vec![0; len], open: vec![0; len] };
    solver.look_ahead(advance);
    let mut unsettled = len as u64;
    for stake in (1..=seeds as i8).rev() {
        let (mut won, mut lost) = (solver.settle_at(stake), solver.settle_at(-stake));
        while !won.is_empty() || !lost.is_empty() {
            let (from, to, value) = match won.len() > lost.len() {
                true => (&mut won, &mut lost, -stake),
                false => (&mut lost, &mut won, stake),
            };
            let batch = from.split_off(from.len().saturating_sub(BATCH));
            to.extend(solver.spread(&batch, value).into_iter().flatten());
            unsettled -= batch.len() as u64;
            advance(batch.len() as u64);
        }
    }
    advance(unsettled);
    let Solver { mut values, open, .. } = solver;
    values.iter_mut().zip(open).for_each(|(value, open)| *value *= i8::from(open == SETTLED));
    values
}

/// Stands in for rayon's methods of the same names, on one thread.
#[cfg(not(feature = "threads"))]
trait Chunked<T>: AsRef<[T]> + AsMut<[T]> {
    fn par_chunks(&self, size: usize) -> std::slice::Chunks<'_, T> {
        self.as_ref().chunks(size)
    }

    fn par_chunks_mut(&mut self, size: usize) -> std::slice::ChunksMut<'_, T> {
        self.as_mut().chunks_mut(size)
    }
}

#[cfg(not(feature = "threads"))]
impl<T> Chunked<T> for [T] {}

impl Solver<'_> {
    fn look_ahead(&mut self, advance: &(dyn Fn(u64) + Sync)) {
        let (smaller, boards) = (self.smaller, &self.boards);
        let tasks = self.values.par_chunks_mut(TASK).zip(self.open.par_chunks_mut(TASK));
        tasks.enumerate().for_each(|(task, (values, open))| {
            // The look-ups miss the cache. In a loop of their own, their waits overlap.
            let mut captures = Vec::new();
            for (offset, (value, open)) in values.iter_mut().zip(open).enumerate() {
                let board = boards.board((task * TASK + offset) as u32);
                let moves = board.moves(smaller.rules);
                *value = if moves.is_empty() { board.row_lead() } else { -board.seeds() } as i8;
                for (next, taken) in moves.map(|place| board.play(place, smaller.rules)) {
                    if taken == 0 {
                        *open += 1;
                    } else {
                        captures.push((offset, taken as i8, smaller.entry(next)));
                    }
                }
            }
            for (offset, taken, &reply) in captures {
                values[offset] = values[offset].max(taken - reply as i8);
            }
            advance(values.len() as u64);
        });
    }

    /// Settles the boards that have `value` by a capture or by the end of the game, and no way
    /// left to do better.
    fn settle_at(&mut self, value: i8) -> Vec<u32> {
        let most_open = if value > 0 { SETTLED - 1 } else { 0 };
        let tasks = self.values.par_chunks(TASK).zip(self.open.par_chunks_mut(TASK));
        let settle = |(task, (values, open)): (usize, (&[i8], &mut [u8]))| {
            let mut settled = Vec::new();
            for offset in memchr::memchr_iter(value as u8, bytemuck::cast_slice(values)) {
                if open[offset] <= most_open {
                    open[offset] = SETTLED;
                    settled.push((task * TASK + offset) as u32);
                }
            }
            settled
        };
        tasks.enumerate().map(settle).collect::<Vec<_>>().concat()
    }

    /// Tells the boards before `batch` that they have a move worth `value`. Gives those that this
    /// settles, by region.
    fn spread(&mut self, batch: &[u32], value: i8) -> Vec<Vec<u32>> {
        let news: Vec<_> = batch.par_chunks(TASK).map(|task| self.predecessors(task)).collect();
        let size = 1 << self.region_bits;
        let regions = self.values.par_chunks_mut(size).zip(self.open.par_chunks_mut(size));
        let deliver = |(region, (values, open)): (usize, (&mut [i8], &mut [u8]))| {
            let mut settled = Vec::new();
            for &number in news.iter().flat_map(|regions| &regions[region]) {
                let offset = number as usize & (size - 1);
                match open[offset] {
                    SETTLED => {}
                    moves if value < 0 && (moves > 1 || values[offset] > value) => {
                        open[offset] = moves - 1;
                    }
                    _ => {
                        (values[offset], open[offset]) = (value, SETTLED);
                        settled.push(number);
                    }
                }
            }
            settled
        };
        regions.enumerate().map(deliver).collect()
    }

    fn predecessors(&self, numbers: &[u32]) -> Vec<Vec<u32>> {
        let count = self.values.len().div_ceil(1 << self.region_bits);
        let mut regions = vec![Vec::new(); count];
        let boards: Vec<Board> = numbers.iter().map(|&number| self.boards.board(number)).collect();
        for board in boards {
            board.quiet_predecessors(self.smaller.rules, |earlier| {
                let number = self.boards.index.number(earlier);
                regions[(number >> self.region_bits) as usize].push(number);
            });
        }
        regions
    }
}
