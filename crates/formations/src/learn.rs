//! Making the book and the maps from games.

use std::collections::BTreeMap;

use shogi::{Color, Game, PieceType, Position, STARTPOS};

use crate::army::{Army, Stride, seen};
use crate::book::{self, Entry, Line};
use crate::maps::{self, CastleMap, Habit, Maps, OpeningMap, Reply, SAMPLE_MOVES, Spot, Way};
use crate::recognise::{Reached, Watcher};
use crate::{Book, Catalogue};

const BOOK_MOVES: usize = 60;
/// A move of one game only is that game, not opening theory.
const BOOK_GAMES: usize = 2;
/// With fewer games, a formation gets no maps of its own.
const MAP_GAMES: usize = 8;
const HABIT_PERCENT: usize = 5;
const ASSAULT_PERCENT: usize = 12;
const STATION_PERCENT: usize = 3;
/// How long after a castle's completion its pieces are followed.
const MIDDLE_GAME_MOVES: usize = 40;
const LAST_MOVE: usize = 100;
const REPLIES: usize = 12;

/// The contents of the two files of `models/`.
pub struct Learnt {
    pub book: Vec<u8>,
    pub maps: Vec<u8>,
    pub book_moves: usize,
}

/// What one player did in one game.
struct Play<'a> {
    is_professional: bool,
    opening: Option<Reached<'a>>,
    openings: Vec<Reached<'a>>,
    castles: Vec<Reached<'a>>,
    /// The position's key and the move, as the book stores them.
    book_moves: Vec<(u64, u16)>,
    /// With their move numbers, until the fight is on.
    strides: Vec<(usize, Stride)>,
    /// After each move of the game, from 0.
    armies: Vec<Army>,
}

/// The book and the replies come from professionals alone; the maps from all. Games that do not
/// begin from the even start are left out.
pub fn learn(catalogue: &Catalogue, professional: &[Game], amateur: &[Game]) -> Learnt {
    let games =
        professional.iter().map(|game| (game, true)).chain(amateur.iter().map(|g| (g, false)));
    let even = games.filter(|(game, _)| game.start().sfen() == STARTPOS);
    let pairs: Vec<_> = even.map(|(game, is_pro)| follow(catalogue, game, is_pro)).collect();
    let book = make_book(pairs.iter().flatten().filter(|play| play.is_professional));
    let plain = "plain data can be written";
    Learnt {
        book_moves: book.entries.len(),
        book: book::FORMAT.seal(&postcard::to_allocvec(&book).expect(plain)),
        maps: maps::FORMAT.seal(&postcard::to_allocvec(&make_maps(&pairs)).expect(plain)),
    }
}

fn follow<'a>(catalogue: &'a Catalogue, game: &Game, is_professional: bool) -> [Play<'a>; 2] {
    let sides = [Color::Black, Color::White];
    let mut watcher = Watcher::new(catalogue, &Position::start());
    let mut plays = sides.map(|_| Play {
        is_professional,
        opening: None,
        openings: Vec::new(),
        castles: Vec::new(),
        book_moves: Vec::new(),
        strides: Vec::new(),
        armies: vec![*Army::home()],
    });
    for (ply, mv) in (1..=LAST_MOVE).zip(game.moves()) {
        let side = watcher.position.turn();
        let play = &mut plays[side.to_index()];
        if ply <= BOOK_MOVES {
            play.book_moves.push((watcher.position.key().low_u64(), mv.to_move().raw()));
        }
        if watcher.is_building() && !mv.is_drop() && !mv.is_promotion() {
            let (from, to) = (seen(side, mv.from_sq()), seen(side, mv.to_sq()));
            play.strides.push((ply, Stride { kind: mv.piece_after_move().piece_type(), from, to }));
        }
        watcher.play(mv);
        for (play, side) in plays.iter_mut().zip(sides) {
            play.armies.push(Army::of(&watcher.position, side));
        }
    }
    for (play, side) in plays.iter_mut().zip(sides) {
        play.opening = watcher.opening(side);
        play.openings = watcher.openings(side).collect();
        play.castles = watcher.castles(side).collect();
    }
    plays
}

fn make_book<'a>(plays: impl Iterator<Item = &'a Play<'a>>) -> Book {
    let ids = |reached: &[Reached]| reached.iter().map(|one| one.formation.id.clone()).collect();
    let mut lines: Vec<Line> = Vec::new();
    let mut games: BTreeMap<(u64, u16), Vec<u16>> = BTreeMap::new();
    for play in plays {
        let line = Line { openings: ids(&play.openings), castles: ids(&play.castles) };
        let index = lines.iter().position(|known| *known == line).unwrap_or(lines.len());
        if index == lines.len() {
            lines.push(line);
        }
        let mut moves = play.book_moves.clone();
        // A repetition is still one game.
        moves.sort_unstable();
        moves.dedup();
        moves.into_iter().for_each(|key| games.entry(key).or_default().push(index as u16));
    }
    let entry = |((key, mv), mut lines): ((u64, u16), Vec<u16>)| {
        lines.sort_unstable();
        Entry { key, mv, weight: lines.len() as u32, lines: lines.into() }
    };
    let known = games.into_iter().filter(|(_, lines)| lines.len() >= BOOK_GAMES);
    Book::new(known.map(entry).collect(), lines)
}

/// One player's side of a game that reached some formation, the move at which it did, and the
/// opponent's side.
type Example<'a> = (&'a Play<'a>, usize, &'a Play<'a>);

fn make_maps<'a>(pairs: &'a [[Play<'a>; 2]]) -> Maps {
    let group = |reached: fn(&'a Play<'a>) -> &'a [Reached<'a>]| {
        let mut groups: BTreeMap<String, Vec<Example>> = BTreeMap::new();
        for (ours, theirs) in
            pairs.iter().flat_map(|[black, white]| [(black, white), (white, black)])
        {
            for one in reached(ours) {
                groups.entry(one.formation.id.clone()).or_default().push((ours, one.ply, theirs));
            }
        }
        groups.into_iter().filter(|(_, examples)| examples.len() >= MAP_GAMES)
    };
    let all: Vec<Example> = pairs.iter().flatten().map(|play| (play, LAST_MOVE, play)).collect();
    Maps {
        general: habits(&all, 1, |_, _, _| true),
        openings: group(|play| &play.openings).map(|(id, all)| (id, opening_map(&all))).collect(),
        castles: group(|play| &play.castles).map(|(id, all)| (id, castle_map(&all))).collect(),
    }
}

fn opening_map(examples: &[Example]) -> OpeningMap {
    let is_assault = |stride: Stride, ply, completed| {
        ply > completed && stride.to.rank().raw() < stride.from.rank().raw()
    };
    let sample = |ply: usize| {
        let armies = examples.iter().filter_map(|(play, ..)| play.armies.get(ply));
        occupancy(armies, 50).into_iter().map(|(spot, _)| spot).collect()
    };
    let professional = || examples.iter().filter(|(play, ..)| play.is_professional);
    let last_castle = |play: &Play| Some(play.castles.last()?.formation.id.clone());
    let plan = |play: &Play| Some((play.opening?.formation.id.clone(), last_castle(play)?));
    let replies = commonest(professional().filter_map(|(_, _, theirs)| plan(theirs)));
    let reply = |((opening, castle), games)| Reply { opening, castle, games };
    OpeningMap {
        games: examples.len() as u32,
        approach: habits(examples, HABIT_PERCENT, |_, ply, completed| ply <= completed),
        assault: habits(examples, ASSAULT_PERCENT, is_assault),
        samples: SAMPLE_MOVES.map(sample).into(),
        replies: replies.into_iter().take(REPLIES).map(reply).collect(),
        castles: commonest(examples.iter().filter_map(|(play, ..)| last_castle(play))),
    }
}

fn castle_map(examples: &[Example]) -> CastleMap {
    let middle_game = examples.iter().flat_map(|(play, completed, _)| {
        play.armies.iter().skip(*completed).take(MIDDLE_GAME_MOVES)
    });
    let mut stations = occupancy(middle_game, STATION_PERCENT);
    stations.retain(|&(spot, _)| {
        matches!(spot.into(), (PieceType::KING | PieceType::GOLD | PieceType::SILVER, _))
    });
    let approach = habits(examples, HABIT_PERCENT, |_, ply, completed| ply <= completed);
    CastleMap { approach, stations }
}

/// The moves that at least `percent` of the examples have. `counts` says which moves to consider,
/// given a move, its number, and the number of the move that completed the formation.
fn habits(
    examples: &[Example],
    percent: usize,
    counts: impl Fn(Stride, usize, usize) -> bool,
) -> Vec<Habit> {
    let mut totals: BTreeMap<Way, (usize, usize)> = BTreeMap::new();
    for (play, completed, _) in examples {
        let counted = play.strides.iter().filter(|(ply, stride)| counts(*stride, *ply, *completed));
        let firsts: BTreeMap<Way, usize> =
            counted.rev().map(|&(ply, stride)| (stride.into(), ply)).collect();
        for (way, ply) in firsts {
            let (games, plies) = totals.entry(way).or_default();
            (*games, *plies) = (*games + 1, *plies + ply);
        }
    }
    let habit = |(way, (games, plies)): (Way, (usize, usize))| Habit {
        way,
        percent: (100 * games / examples.len()) as u8,
        timing: (plies / games) as u8,
    };
    totals.into_iter().map(habit).filter(|habit| usize::from(habit.percent) >= percent).collect()
}

/// The placements that at least `percent` of the armies have, with their percentages.
fn occupancy<'a>(armies: impl Iterator<Item = &'a Army>, percent: usize) -> Vec<(Spot, u8)> {
    let (mut counts, mut total) = (BTreeMap::<Spot, usize>::new(), 0);
    for army in armies {
        total += 1;
        army.pieces().for_each(|piece| *counts.entry(piece.into()).or_default() += 1);
    }
    let shares = counts.into_iter().map(|(spot, count)| (spot, (100 * count / total) as u8));
    shares.filter(|&(_, share)| usize::from(share) >= percent).collect()
}

fn commonest<T: Ord>(items: impl Iterator<Item = T>) -> Vec<(T, u32)> {
    let mut counts = BTreeMap::new();
    items.for_each(|item| *counts.entry(item).or_insert(0) += 1);
    let mut ranked: Vec<_> = counts.into_iter().collect();
    ranked.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    ranked
}
