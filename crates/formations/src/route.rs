//! A way from a side's position to a formation: its own moves, with the opponent standing still.
//!
//! Tables climbed one square at a time get stuck, since a king must pass 8h before the silver closes
//! it and a pawn must move before the bishop can. So the route is found first, by best-first search,
//! and the tables are laid along it.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use shogi::{Bitboard, Color, PieceType, Position};

use crate::Formation;
use crate::army::{Army, FAR, Placement, Stride, assign, reach, seen_all};
use crate::maps::{Custom, Habits, Maps};

const MOVE_COST: u32 = 10;
/// What each move still to make counts for. Well above `MOVE_COST`, which keeps the search narrow.
const REMAINING_COST: u32 = 30;
const PAWN_THREAT_COST: u32 = 40;
/// Moves that people play sooner are tried sooner: this many moves later costs one more.
const MOVES_PER_COST: u32 = 4;
/// With the goal n moves away, the search gives up after this many times (n + 2)² positions.
const PATIENCE: usize = 6;

/// What does not change along a route.
struct Field {
    goal: Army,
    goal_squares: Bitboard,
    enemies: Bitboard,
    pawn_threats: Bitboard,
    habits: Habits,
}

struct Node {
    army: Army,
    cost: u32,
    came_by: Option<(usize, Stride)>,
}

/// The moves to the first diagram of `formation`, in the order that people play them, or `None` if
/// no way is found. They also place the pieces that it only wants, where `also` agrees and they can.
pub fn route(
    position: &Position,
    side: Color,
    formation: &Formation,
    also: impl Fn(Placement) -> bool,
) -> Option<Vec<Stride>> {
    let (army, diagram) = (Army::of(position, side), &formation.diagrams[0]);
    let enemies = seen_all(side, position.pieces_by_color(side.flip()));
    let pawn_threats = seen_all(side, position.attacks_by(side.flip(), PieceType::PAWN));
    let mut goal: Army = diagram.required().collect();
    if army.distance(&goal) >= FAR {
        return None;
    }
    for (kind, square) in diagram.wanted().filter(|&piece| also(piece)) {
        let mut fuller = goal;
        fuller.add((kind, square));
        let is_free = army.has((kind, square)) || !(enemies | pawn_threats).test(square);
        if is_free && army.distance(&fuller) < FAR {
            goal = fuller;
        }
    }
    let habits = Maps::built_in().habits(formation);
    let field = Field { goal, goal_squares: goal.occupied(), enemies, pawn_threats, habits };
    field.search(army).map(|strides| field.in_human_order(army, strides))
}

impl Field {
    fn search(&self, army: Army) -> Option<Vec<Stride>> {
        let mut nodes = vec![Node { army, cost: 0, came_by: None }];
        let mut visited = HashSet::from([army.key()]);
        let (mut queue, mut offers) = (BinaryHeap::new(), Vec::new());
        let limit = PATIENCE * (army.distance(&self.goal) as usize + 2).pow(2);
        while nodes.len() < limit {
            let parent = nodes.len() - 1;
            let Node { army, cost, .. } = nodes[parent];
            let remaining = army.distance(&self.goal);
            if remaining == 0 {
                return Some(trace(&nodes));
            }
            self.each_move(&army, remaining, |stride, remaining| {
                let Custom { strangeness, timing } = self.habits.custom(stride);
                let threat = u32::from(self.pawn_threats.test(stride.to)) * PAWN_THREAT_COST;
                let cost = cost + MOVE_COST + strangeness + threat;
                let estimate = cost + remaining * REMAINING_COST + timing / MOVES_PER_COST;
                queue.push(Reverse((estimate, offers.len())));
                offers.push((parent, stride, cost));
            });
            loop {
                let (parent, stride, cost) = offers[queue.pop()?.0.1];
                let mut army = nodes[parent].army;
                army.play(stride);
                if visited.insert(army.key()) {
                    break nodes.push(Node { army, cost, came_by: Some((parent, stride)) });
                }
            }
        }
        None
    }

    /// Offers each move with the moves that remain after it: those of the pieces of the goal, and one
    /// for each piece of another kind that stands on one of its squares.
    fn each_move(&self, army: &Army, distance: u32, mut offer: impl FnMut(Stride, u32)) {
        let own = army.occupied();
        let open = own.not().and_not(self.enemies.and_not(self.goal_squares));
        let king = self.goal.squares(PieceType::KING).lsb();
        let in_the_way = |(kind, square): Placement| match kind {
            _ if self.goal.squares(kind).any() => 0,
            // Counting the rook twice moves it first, while its rank is still open.
            PieceType::ROOK if king.is_some_and(|king| king.distance(square) <= 1) => 2,
            _ => u32::from(self.goal_squares.test(square)),
        };
        let remaining = distance + army.pieces().map(in_the_way).sum::<u32>();
        for (kind, from) in army.pieces() {
            let (pieces, targets) = (army.squares(kind), self.goal.squares(kind));
            let others = remaining - assign(kind, pieces, targets) - in_the_way((kind, from));
            for to in (reach(kind, from, own | self.enemies) & open).iter() {
                let mut moved = pieces;
                moved.clear(from);
                moved.set(to);
                let left = others + assign(kind, moved, targets) + in_the_way((kind, to));
                if left < FAR {
                    offer(Stride { kind, from, to }, left);
                }
            }
        }
    }

    /// Puts first, again and again, the move that people play earliest of those that can be.
    fn in_human_order(&self, mut army: Army, mut strides: Vec<Stride>) -> Vec<Stride> {
        for done in 0..strides.len() {
            let rest = &mut strides[done..];
            let playable = (0..rest.len()).filter(|&at| can_lead(army, self.enemies, rest, at));
            let first = playable.min_by_key(|&at| self.habits.custom(rest[at]).timing).unwrap_or(0);
            rest[..=first].rotate_right(1);
            army.play(rest[0]);
        }
        strides
    }
}

/// Whether a route still works with its move `at` played first.
pub fn can_lead(mut army: Army, enemies: Bitboard, strides: &[Stride], at: usize) -> bool {
    let mut own = army.occupied();
    strides[at..=at].iter().chain(&strides[..at]).all(|&stride| {
        let Stride { kind, from, to } = stride;
        let is_legal =
            army.has((kind, from)) && reach(kind, from, own | enemies).and_not(own).test(to);
        army.play(stride);
        own.clear(from);
        own.set(to);
        is_legal
    })
}

fn trace(nodes: &[Node]) -> Vec<Stride> {
    let last = nodes.last().and_then(|node| node.came_by);
    let links = std::iter::successors(last, |&(parent, _)| nodes[parent].came_by);
    let mut strides: Vec<_> = links.map(|(_, stride)| stride).collect();
    strides.reverse();
    strides
}
