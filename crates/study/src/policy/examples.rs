//! From recorded games to what the network learns from.

use fastrand::Rng;
use messages::Error;
use policy::Level;
use policy::features::Scene;
use policy::kernels::RowId;
use policy::precedents::{Key, PrecedentView, Precedents};
use rayon::prelude::*;
use shogi::{Ending, Game, History, Move, Position};

use super::shortlist::Shortlist;
use crate::network::{Folder, PlayedGame};

/// How many of the mover's turns, this one included, count as soon.
const SOON_TURNS: usize = 4;

/// The main line of a game, and who played it.
pub struct Record {
    pub(super) level: Level,
    start: String,
    pub(super) moves: Vec<Move>,
    pub(super) ending: Option<Ending>,
    /// The places of any moves that were made at random, and teach nothing.
    strays: Vec<usize>,
}

/// A training game, with what it added to the precedents.
pub struct Lesson<'a> {
    pub record: &'a Record,
    /// Sorted.
    own: Vec<Key>,
}

/// One position, the move played, and a sample of the others.
pub struct Example {
    pub level: Level,
    /// The position's features, then each move's. The move played is first.
    ids: Vec<RowId>,
    /// Where each list of features ends.
    ends: Vec<usize>,
    /// For each move, what to add to its score: less the log of its chance of being sampled.
    /// That makes a softmax over the sample consistent with one over all moves (McFadden, 1978).
    pub corrections: Vec<f32>,
    /// For each move, whether the mover played it now or soon after.
    pub soon: Vec<bool>,
}

impl Record {
    pub fn new(game: &Game, level: Level) -> Self {
        Self {
            level,
            start: game.start().sfen(),
            moves: game.moves().collect(),
            ending: game.ending(),
            strays: Vec::new(),
        }
    }

    /// The self-play games in a folder of `study network`, taken as professionals'.
    pub fn all_in(folder: &Folder) -> Result<Vec<Self>, Error> {
        folder.games()?.iter().map(Self::of_self_play).collect()
    }

    fn of_self_play(game: &PlayedGame) -> Result<Self, Error> {
        let mut moves = Vec::new();
        game.replay(|index, position| moves.extend(position.check_move(game.plies[index].played)))?;
        let strays = (0..moves.len()).filter(|&index| game.plies[index].random).collect();
        Ok(Self { level: Level::Pro, start: game.start.clone(), moves, ending: None, strays })
    }

    /// The game up to its first `plies` moves.
    pub(super) fn history(&self, plies: usize) -> History {
        let start = Position::from_sfen(&self.start).expect("a position wrote this SFEN");
        let mut history = History::new(start);
        self.moves[..plies].iter().for_each(|&mv| history.play(mv));
        history
    }

    /// Shows `visit` each move, with the game before it.
    pub(super) fn replay(&self, mut visit: impl FnMut(&History, Move)) {
        let mut history = self.history(0);
        for &mv in &self.moves {
            visit(&history, mv);
            history.play(mv);
        }
    }

    fn keys(&self) -> Vec<Key> {
        let mut keys = Vec::new();
        self.replay(|history, mv| keys.extend(Key::of_step(history, self.level, mv)));
        keys.sort_unstable();
        keys.dedup();
        keys
    }
}

impl<'a> Lesson<'a> {
    pub fn prepare(records: &[&'a Record]) -> (Vec<Self>, Precedents) {
        let lesson = |&record: &&'a Record| Self { record, own: record.keys() };
        let mut lessons: Vec<_> = records.par_iter().map(lesson).collect();
        let keys = lessons.iter().flat_map(|lesson| &lesson.own).copied();
        let precedents = Precedents::count(keys.collect());
        for lesson in &mut lessons {
            lesson.own.retain(|&key| precedents.all().games(key) > 0);
            lesson.own.shrink_to_fit();
        }
        (lessons, precedents)
    }

    /// A game that adds nothing to the precedents.
    pub fn apart(record: &'a Record) -> Self {
        Self { record, own: Vec::new() }
    }

    pub fn scene<'s>(&'s self, history: &'s History, precedents: &'s Precedents) -> Scene<'s> {
        Scene::new(history, self.record.level, self.precedent_view(precedents))
    }

    pub fn precedent_view<'s>(&'s self, precedents: &'s Precedents) -> PrecedentView<'s> {
        precedents.without(&self.own)
    }
}

impl Example {
    /// Every move of `lessons` that had a rival.
    pub fn draw(
        lessons: &[Lesson],
        precedents: &Precedents,
        shortlist: &Shortlist,
        seed: u64,
    ) -> Vec<Self> {
        let of_game = |(number, lesson): (usize, &Lesson)| {
            let mut random = Rng::with_seed(seed ^ number as u64).fork();
            let (record, mut examples) = (lesson.record, Vec::new());
            record.replay(|history, played| {
                if record.strays.contains(&history.moves().len()) {
                    return;
                }
                let scene = lesson.scene(history, precedents);
                let moves = shortlist.draw(&scene, history, played, &mut random);
                let future = &record.moves[history.moves().len()..];
                examples.extend(
                    (moves.len() > 1).then(|| Self::new(scene, record.level, &moves, future)),
                );
            });
            examples
        };
        lessons.par_iter().enumerate().flat_map_iter(of_game).collect()
    }

    fn new(mut scene: Scene, level: Level, moves: &[(Move, f32)], future: &[Move]) -> Self {
        let mut ids = Vec::new();
        scene.describe_position(&mut ids);
        let mut ends = vec![ids.len()];
        for &(mv, _) in moves {
            scene.describe_move(mv, &mut ids);
            ends.push(ids.len());
        }
        ids.shrink_to_fit();
        let soon = |mv| future.iter().step_by(2).take(SOON_TURNS).any(|&played| played == mv);
        Self {
            level,
            ids,
            ends,
            corrections: moves.iter().map(|(_, chance)| -chance.ln()).collect(),
            soon: moves.iter().map(|&(mv, _)| soon(mv)).collect(),
        }
    }

    pub fn position(&self) -> &[RowId] {
        &self.ids[..self.ends[0]]
    }

    pub fn moves(&self) -> impl Iterator<Item = &[RowId]> {
        self.ends.windows(2).map(|ends| &self.ids[ends[0]..ends[1]])
    }
}
