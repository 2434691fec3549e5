//! An opponent that plays as a person does: a few moves come to mind, and only those are read.
//!
//! That is how Ito found players to think, as Mizuta, Kinebuchi and Ito (2025) report.

#[cfg(test)]
mod tests;

use fastrand::Rng;
use policy::{Level, Policy};
use shogi::{Candidate, History, Move, Piece, Position, Score};

use crate::Strength;

use crate::plan::{Advice, Planner};
use engine::{Bias, Choice, Engine, Evaluation, Limits, Outcome, Signals};

/// The first look, for mates and for the plan's next step, has at least this many nodes.
const LOOK_NODES: u64 = 3_000;
/// Beyond this many points, one move is as won or as lost as another.
const DECIDED: i32 = 4_000;
/// An even game is given up at this score, from this move on, by a strength that resigns at all.
const HOPELESS: i32 = -5_000;
const HOPELESS_FROM_PLY: u16 = 60;
/// A plan's bonus of this size marks a step that it asks for, and not a mere habit.
const STEP_BONUS: i32 = 70;
/// A move that undoes this many points of a plan comes to mind e times less often.
const STRAYING: f64 = 30.0;

/// It remembers nothing between moves, and is cheap to make.
#[derive(Clone)]
pub struct Opponent {
    pub policy: Policy,
    pub evaluation: Evaluation,
    /// The level whose style it imitates.
    pub level: Level,
    pub strength: Strength,
}

/// One turn's searches, which share its clock.
struct Reader<'a> {
    engine: Engine,
    position: &'a Position,
    clock: &'a Limits,
    signals: &'a Signals,
}

impl Opponent {
    /// With the built-in policy and evaluation.
    pub fn new(level: Level, strength: Strength) -> Self {
        Self { policy: Policy::embedded(), evaluation: Evaluation::embedded(), level, strength }
    }

    /// What it does next. The same game and seed give the same answer. With no planner, it opens
    /// as people of its level do.
    pub fn choose(&self, history: &History, planner: Option<&Planner>, seed: u64) -> Choice {
        let advice = planner.map(|planner| planner.advise(history, seed));
        self.think(history, advice, seed, &Limits::default(), &Signals::default()).choice
    }

    /// The same under a GUI's `clock`. The outcome has the line of the move chosen, if it was read.
    pub(crate) fn think(
        &self,
        history: &History,
        advice: Option<Advice>,
        seed: u64,
        clock: &Limits,
        signals: &Signals,
    ) -> Outcome {
        let (position, habits) = (history.position(), self.strength.habits());
        let engine = Engine::new(self.evaluation.clone());
        let mut reader = Reader { engine, position, clock, signals };
        let (known, bias) = match advice {
            Some(Advice::Book(mv)) => (vec![mv], None),
            Some(Advice::Search(bias)) => (Vec::new(), bias.filter(asks_for_a_step)),
            None => (Vec::new(), None),
        };
        let is_known = !known.is_empty();
        let look = reader.read(known, 1, habits.nodes.max(LOOK_NODES), bias.clone());
        let Some(best) = look.lines.first().cloned() else { return look };
        if self.gives_up(history, best.score) {
            return Outcome { choice: Choice::Resign, ..look };
        }
        let is_step = |bias: &Bias| bias.at_root(best.first_move()) >= STEP_BONUS;
        let mates = best.score >= Score::mate_in(habits.mates);
        if is_known || mates || bias.as_ref().is_some_and(is_step) {
            return look;
        }

        let urges = self.urges(history, bias.as_ref(), seed);
        if habits.candidates == 1 {
            return Outcome { choice: Choice::Play(urges[0].0), lines: Vec::new(), ..look };
        }
        // When all that came to mind reads badly, a person looks on, and may find the best move.
        let mut only: Vec<_> = urges.iter().take(habits.candidates).map(|&(mv, _)| mv).collect();
        if !only.contains(&best.first_move()) {
            only.push(best.first_move());
        }
        let reading = reader.read(only.clone(), only.len(), habits.nodes, None);
        let appeal = |line: &Candidate| {
            let urge = urges.iter().find(|(mv, _)| *mv == line.first_move());
            let points = f64::from(line.score.points().clamp(-DECIDED, DECIDED));
            urge.map_or(f64::MIN, |(_, urge)| urge + points / habits.tolerance)
        };
        let chosen = reading.lines.iter().max_by(|a, b| appeal(a).total_cmp(&appeal(b)));
        let chosen = chosen.cloned().unwrap_or(best);
        Outcome { choice: Choice::Play(chosen.first_move()), lines: vec![chosen], ..reading }
    }

    fn gives_up(&self, history: &History, score: Score) -> bool {
        let resigns = self.strength.habits().resigns;
        // Whoever gives a handicap starts out lost, and plays on until the mate.
        let is_even = history.start_sfen() == shogi::STARTPOS;
        let is_late = history.position().game_ply() >= HOPELESS_FROM_PLY;
        let is_hopeless = score.mate_plies().is_none() && score.points() <= HOPELESS;
        score <= Score::mated_in(resigns) || resigns > 0 && is_even && is_late && is_hopeless
    }

    /// The legal moves in the order that they come to mind, each with its log weight plus Gumbel
    /// noise. The greatest of such sums is a draw by weight, also after more is added to each.
    fn urges(&self, history: &History, bias: Option<&Bias>, seed: u64) -> Vec<(Move, f64)> {
        let (position, inverse_temperature) =
            (history.position(), self.strength.habits().inverse_temperature);
        let turn = position.key().low_u64().wrapping_add(history.moves().len() as u64);
        let mut random = Rng::with_seed(Rng::with_seed(seed).u64(..) ^ turn);
        let mut urges = Vec::new();
        for prediction in self.policy.predict(history, self.level) {
            let noise = -(-random.f64().max(f64::MIN_POSITIVE).ln()).ln();
            let strayed = bias.map_or(0, |bias| straying(bias, position, prediction.mv));
            let weight =
                inverse_temperature * prediction.probability.ln() - f64::from(strayed) / STRAYING;
            urges.push((prediction.mv, weight + noise));
        }
        urges.sort_by(|a, b| b.1.total_cmp(&a.1));
        let mut after = position.clone();
        let (forbidden, mut allowed): (Vec<_>, Vec<_>) =
            urges.into_iter().partition(|&(mv, _)| repeats_a_check(&mut after, mv));
        if allowed.is_empty() {
            allowed = forbidden;
        }
        allowed
    }
}

impl Reader<'_> {
    fn read(&mut self, only: Vec<Move>, lines: usize, nodes: u64, bias: Option<Bias>) -> Outcome {
        let nodes = Some(nodes.min(self.clock.nodes.unwrap_or(u64::MAX)));
        let limits = Limits { only, lines, nodes, bias, ..self.clock.clone() };
        self.engine.search(self.position, &limits, self.signals, |_| ())
    }
}

fn asks_for_a_step(bias: &Bias) -> bool {
    bias.root.iter().any(|&(_, bonus)| bonus >= STEP_BONUS)
}

/// How many points of the plan a quiet move undoes.
fn straying(bias: &Bias, position: &Position, mv: Move) -> i16 {
    if mv.is_drop() || !position.is_square_empty(mv.to_sq()) {
        return 0;
    }
    let bonus =
        |piece: Piece, square: shogi::Square| bias.squares[piece.to_index()][square.to_index()];
    let before = bonus(position.piece_on(mv.from_sq()), mv.from_sq());
    (before - bonus(mv.piece_after_move(), mv.to_sq())).max(0)
}

/// Perpetual check loses, and nobody needs to read that.
fn repeats_a_check(position: &mut Position, mv: Move) -> bool {
    position.play(mv);
    let repeats = position.is_in_check() && position.repetition_times() > 0;
    position.undo(mv);
    repeats
}
