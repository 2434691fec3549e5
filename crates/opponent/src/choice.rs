//! An opponent that draws its moves from the player model, and so errs as people of its rank do.

#[cfg(test)]
mod tests;

use fallibility::player::network::STEPS;
use fallibility::{Clock, FULL_READING, Instinct, PlayerModel, Reading, instincts};
use fastrand::Rng;
use policy::{Level, Policy};
use shogi::{Candidate, History, Move, Piece, Position, Score};

use crate::Strength;

use crate::plan::{Advice, Planner};
use engine::{Bias, Choice, Engine, Evaluation, Limits, Outcome, Signals};

/// The first look, for mates and for the plan's next step, has this many nodes.
const LOOK_NODES: u64 = 3_000;
/// Where a move that was not read is to be played, this many are drawn, and each gets these nodes.
const STRAYS: usize = 5;
const STRAY_NODES: u64 = 500;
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
        let position = history.position();
        let engine = Engine::new(self.evaluation.clone());
        let mut reader = Reader { engine, position, clock, signals };
        let (known, bias) = match advice {
            Some(Advice::Book(mv)) => (vec![mv], None),
            Some(Advice::Search(bias)) => (Vec::new(), bias.filter(asks_for_a_step)),
            None => (Vec::new(), None),
        };
        let is_known = !known.is_empty();
        let look = reader.read(known, 1, LOOK_NODES, bias.clone());
        let Some(best) = look.lines.first().cloned() else { return look };
        if self.gives_up(history, best.score) {
            return Outcome { choice: Choice::Resign, ..look };
        }
        let is_step = |bias: &Bias| bias.at_root(best.first_move()) >= STEP_BONUS;
        let mates = best.score >= Score::mate_in(1);
        if is_known || mates || bias.as_ref().is_some_and(is_step) {
            return look;
        }

        let drawn = self.draw(&mut reader, history, bias.as_ref(), seed).unwrap_or(best);
        Outcome { choice: Choice::Play(drawn.first_move()), lines: vec![drawn], ..look }
    }

    /// A move by its chance in the player model, with its line.
    fn draw(
        &self,
        reader: &mut Reader,
        history: &History,
        bias: Option<&Bias>,
        seed: u64,
    ) -> Option<Candidate> {
        let (position, strength) = (history.position(), self.strength.in_the_model());
        let turn = position.key().low_u64().wrapping_add(history.moves().len() as u64);
        let mut random = Rng::with_seed(Rng::with_seed(seed).u64(..) ^ turn);
        let nodes = reader.clock.nodes.unwrap_or(FULL_READING);
        let reading = Reading::of(
            &mut reader.engine,
            (&self.policy, history),
            self.instincts(history),
            nodes,
        )
        .ok()?;
        let options = PlayerModel::embedded().options(&reading.evidence, Clock::default());
        let urges = urges(position, reading.spread(&options.chances(strength)), bias, &mut random);
        let &(_, place, _) = urges.first()?;
        if let Some(line) = reading.lines.get(place) {
            return Some(line.clone());
        }

        // A strong player's odd move is seldom a bad one. So its loss is drawn too, and a few odd moves
        // are read to find the one that loses about as much.
        let (luck, chances) = (random.f64(), options.loss_chances(place, strength));
        let wanted = STEPS.iter().zip(chances).rfind(|it| luck < it.1).map_or(0.0, |it| *it.0);
        let only: Vec<_> =
            urges.iter().filter(|it| it.1 == place).take(STRAYS).map(|it| it.0).collect();
        let read = reader.read(only.clone(), only.len(), STRAY_NODES * only.len() as u64, None);
        let top = Score::from_points(reading.evidence.score).win_rate();
        let step = |loss: f64| STEPS.partition_point(|&step| step <= loss);
        read.lines.into_iter().min_by_key(|line| {
            let off = step(top.loss_to(line.score.win_rate())).abs_diff(step(wanted));
            (off, only.iter().position(|&mv| mv == line.first_move()))
        })
    }

    /// In a professional's style, only what professionals think of comes to mind.
    fn instincts(&self, history: &History) -> Vec<(Move, Instinct)> {
        match self.level {
            Level::Amateur => instincts(&self.policy, history),
            Level::Pro => {
                let predictions = self.policy.predict(history, Level::Pro);
                predictions.iter().map(|it| (it.mv, [it.probability; 2])).collect()
            }
        }
    }

    fn gives_up(&self, history: &History, score: Score) -> bool {
        let resigns = self.strength.resigns();
        // Whoever gives a handicap starts out lost, and plays on until the mate.
        let is_even = history.start_sfen() == shogi::STARTPOS;
        let is_late = history.position().game_ply() >= HOPELESS_FROM_PLY;
        let is_hopeless = score.mate_plies().is_none() && score.points() <= HOPELESS;
        score <= Score::mated_in(resigns) || resigns > 0 && is_even && is_late && is_hopeless
    }
}

/// The moves, each with its option and its chance, in an order drawn by those chances. Adding Gumbel
/// noise to the log weights and sorting makes such a draw.
fn urges(
    position: &Position,
    mut moves: Vec<(Move, usize, f64)>,
    bias: Option<&Bias>,
    random: &mut Rng,
) -> Vec<(Move, usize, f64)> {
    for (mv, _, weight) in &mut moves {
        let noise = -(-random.f64().max(f64::MIN_POSITIVE).ln()).ln();
        let strayed = bias.map_or(0, |bias| straying(bias, position, *mv));
        *weight = weight.ln() - f64::from(strayed) / STRAYING + noise;
    }
    moves.sort_by(|a, b| b.2.total_cmp(&a.2));
    let mut after = position.clone();
    let (forbidden, allowed): (Vec<_>, Vec<_>) =
        moves.into_iter().partition(|it| repeats_a_check(&mut after, it.0));
    if allowed.is_empty() { forbidden } else { allowed }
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
