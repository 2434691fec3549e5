//! Searches of growing depth among the moves that come to mind. Their nodes are few and fixed, so a
//! whole game can be read in about a second, and the player model stays calibrated.

use messages::Error;
use policy::{Level, Policy};
use serde::{Deserialize, Serialize};
use shogi::{Analyser, Candidate, Color, History, Move, PieceType, Position, Query, exchange};
use tsume::{Length, Limits, Mate, Problem, Solver};

use crate::evidence::{DEPTHS, Instinct, group_of, mean};
use crate::phase::{king_danger, king_guards};
use crate::{Evidence, Judgement, MainSearch, Mark, Phase, Probe, judge};

/// With a main search of fewer nodes than this, the reading shrinks in proportion.
pub const FULL_READING: u64 = 4_000;
/// The nodes for finding the best of all moves, and for each likely move at each depth.
const FIRST_NODES: u64 = 1_500;
const MOVE_NODES: [u64; DEPTHS] = [1, 100, 700];
const OPENING_DIVISOR: u64 = 3;
/// The solver's nodes for the mover's mate, and for each move.
const MATE_NODES: [u64; 2] = [1_500, 400];
/// The likeliest moves are searched until they make up this share, or number this many.
const SHARE_SEARCHED: f64 = 0.92;
const MOST_SEARCHED: usize = 7;
/// A very small reading has fewer, as each costs a run of the policy: one for every so many nodes.
/// Where there is a mate it has them all, or the mate would seem harder to find than it is.
const NODES_PER_SEARCHED: u64 = 300;
const FEWEST_SEARCHED: usize = 3;
/// How many of a mate's checks the player must see. The later ones are mostly plain.
const CHECKS_TO_SEE: usize = 4;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Reading {
    pub evidence: Evidence,
    /// The line of each probe. There is none where the game is over or can be declared won.
    pub lines: Vec<Candidate>,
    /// Every other legal move.
    #[serde(with = "shogi::raw_moves::paired")]
    pub others: Vec<(Move, Instinct)>,
}

/// The position that is read, with what reads it.
struct Reader<'a> {
    policy: &'a Policy,
    history: &'a History,
    /// There is none in the opening.
    solver: Option<Solver>,
}

/// Every legal move, likeliest first.
pub fn instincts(policy: &Policy, history: &History) -> Vec<(Move, Instinct)> {
    let [mut pro, mut amateur] = Level::ALL.map(|level| policy.predict(history, level));
    [&mut pro, &mut amateur].into_iter().for_each(|all| all.sort_by_key(|it| it.mv.raw()));
    let both = pro.iter().zip(&amateur).map(|(a, b)| (a.mv, [a.probability, b.probability]));
    let mut both: Vec<_> = both.collect();
    both.sort_by(|a, b| mean(b.1).total_cmp(&mean(a.1)));
    both
}

/// The chance that a person plays the move of `line` at `index`, once those before it are made.
/// Where the line ends sooner, nothing is left to find.
pub(crate) fn chance_in_line(
    (policy, level): (&Policy, Level),
    history: &History,
    line: &[Move],
    index: usize,
) -> f64 {
    line.get(index).map_or(1.0, |&mv| {
        let mut later = history.clone();
        line[..index].iter().for_each(|&earlier| later.play(earlier));
        policy.predict(&later, level).iter().find(|it| it.mv == mv).map_or(0.0, |it| it.probability)
    })
}

fn is_played_later(line: &[Move], mv: Move) -> bool {
    line.iter().skip(2).step_by(2).any(|&later| later == mv)
}

impl Reading {
    /// Reads a position whose legal moves are `instincts`, likeliest first. `nodes` are the main
    /// search's.
    pub fn of(
        analyser: &mut dyn Analyser,
        (policy, history): (&Policy, &History),
        mut instincts: Vec<(Move, Instinct)>,
        nodes: u64,
    ) -> Result<Self, Error> {
        let position = history.position();
        let phase = Phase::of(position);
        let divisor = FULL_READING * if phase == Phase::Opening { OPENING_DIVISOR } else { 1 };
        let scaled = |full: u64| (full * nodes.min(FULL_READING)).div_ceil(divisor);
        let first = judge(analyser, history, scaled(FIRST_NODES), &[])?;
        let solver = (phase != Phase::Opening).then(|| Solver::new(1));
        let mut reader = Reader { policy, history, solver };
        let mate = first.best().and_then(|_| reader.mate(position, position.turn(), MATE_NODES[0]));

        let mut depths = Vec::new();
        if let Some(found) = first.best() {
            let afforded = if mate.is_some() { FULL_READING } else { nodes.min(FULL_READING) };
            let most = (afforded / NODES_PER_SEARCHED) as usize;
            let mut only = likeliest(&instincts, most.clamp(FEWEST_SEARCHED, MOST_SEARCHED));
            for mv in [found].into_iter().chain(mate.iter().map(|mate| mate.moves[0])) {
                only.extend((!only.contains(&mv)).then_some(mv));
            }
            for each in MOVE_NODES {
                let nodes = scaled(each * only.len() as u64);
                depths.push(
                    analyser.analyse(history, Query { nodes, lines: only.len(), only: &only })?,
                );
            }
        }
        let lines = depths.last().cloned().unwrap_or_default();
        let mut probes = Vec::new();
        for line in &lines {
            let mv = line.first_move();
            let instinct = instincts.extract_if(.., |it| it.0 == mv).next().map(|it| it.1);
            let mut probe = reader.probe(line, instinct.unwrap_or_default(), mate.as_ref());
            for (score, lines) in probe.scores.iter_mut().zip(&depths) {
                let own = lines.iter().find(|it| it.first_move() == mv);
                *score = own.unwrap_or(line).score.points();
            }
            let later = lines.iter().filter(|it| is_played_later(&it.line, mv));
            probe.later = later.count() as f64 / lines.len() as f64;
            probe.marks.extend((first.best() == Some(mv)).then_some(Mark::Found));
            probes.push(probe);
        }

        let mut others = [Instinct::default(); _];
        for &(_, instinct) in &instincts {
            let sum: &mut Instinct = &mut others[group_of(instinct)];
            *sum = [sum[0] + instinct[0], sum[1] + instinct[1]];
        }
        let best = mate.as_ref().map(|mate| Judgement::of_mate(mate).score);
        let follows = |mate: &Mate| reader.chance(&mate.moves, (0..CHECKS_TO_SEE).map(|it| 2 * it));
        let evidence = Evidence {
            phase,
            move_number: position.game_ply().into(),
            in_check: position.is_in_check(),
            own_danger: king_danger(position, position.turn()),
            enemy_danger: king_danger(position, position.turn().flip()),
            guards: king_guards(position),
            score: best.or(lines.first().map(|line| line.score)).unwrap_or(first.score).points(),
            mate_chance: mate.as_ref().map(follows),
            probes,
            others,
            main: None,
        };
        Ok(Self { evidence, lines, others: instincts })
    }

    /// Adds what the main search of `nodes` found, which has a move, and the paper's `short` search.
    pub(crate) fn with_main(
        mut self,
        (policy, history): (&Policy, &History),
        (best, nodes): (&Judgement, u64),
        short: &[Candidate],
    ) -> Self {
        let mut reader = Reader { policy, history, solver: None };
        if let Some((_, instinct)) = self.others.extract_if(.., |it| it.0 == best.line[0]).next() {
            let line = Candidate { score: best.score, line: best.line.clone() };
            let mut probe = reader.probe(&line, instinct, None);
            probe.marks.push(Mark::Added);
            self.evidence.probes.push(probe);
            self.lines.push(line);
        }
        for (probe, line) in self.evidence.probes.iter_mut().zip(&self.lines) {
            let mv = line.first_move();
            probe.short_score =
                short.iter().find(|it| it.first_move() == mv).map(|it| it.score.points());
            probe.marks.extend((mv == best.line[0]).then_some(Mark::Best));
            probe.marks.extend(is_played_later(&best.line, mv).then_some(Mark::InBestLine));
        }
        self.evidence.main = Some(MainSearch {
            nodes,
            score: best.score.points(),
            short_score: short.first().map_or(best.score, |it| it.score).points(),
            follow_up: reader.chance(&best.line, [2]),
        });
        self
    }

    /// The place of a legal move's option: among the probes, or after them that of its group.
    pub fn place(&self, mv: Move) -> Option<usize> {
        let other = self.others.iter().find(|it| it.0 == mv);
        let group = other.map(|other| self.lines.len() + group_of(other.1));
        group.or_else(|| self.lines.iter().position(|line| line.first_move() == mv))
    }

    /// Every legal move with its chance, given the chance of each option. A group's is shared out by
    /// the policy.
    pub fn spread(&self, chances: &[f64]) -> Vec<(Move, usize, f64)> {
        let probed = self.lines.iter().zip(chances).enumerate();
        let probed = probed.map(|(place, (line, &chance))| (line.first_move(), place, chance));
        let mut totals = [0.0; crate::GROUPS];
        self.others.iter().for_each(|&(_, instinct)| totals[group_of(instinct)] += mean(instinct));
        let others = self.others.iter().map(|&(mv, instinct)| {
            let (group, share) = (group_of(instinct), mean(instinct));
            let place = self.lines.len() + group;
            (mv, place, chances[place] * share / totals[group].max(f64::MIN_POSITIVE))
        });
        probed.chain(others).collect()
    }
}

fn likeliest(instincts: &[(Move, Instinct)], most: usize) -> Vec<Move> {
    let mut share = 0.0;
    let is_wanted = |&(index, &(_, instinct)): &(usize, &(Move, Instinct))| {
        let before = share;
        share += mean(instinct);
        index < 2 || before < SHARE_SEARCHED
    };
    instincts.iter().take(most).enumerate().take_while(is_wanted).map(|it| it.1.0).collect()
}

impl Reader<'_> {
    fn mate(&mut self, position: &Position, attacker: Color, nodes: u64) -> Option<Mate> {
        let (solver, problem) = (self.solver.as_mut()?, Problem::with_attacker(position, attacker));
        let limits = Limits { nodes: Some(nodes), ..Limits::default() };
        solver.solve(&problem.ok()?, Length::First, &limits).outcome.into_mate()
    }

    /// The chance that an amateur thinks first of each of these moves of a line.
    fn chance(&self, line: &[Move], indices: impl IntoIterator<Item = usize>) -> f64 {
        let chance =
            |index| chance_in_line((self.policy, Level::Amateur), self.history, line, index);
        indices.into_iter().map(chance).product()
    }

    /// `mate` is the mover's.
    fn probe(&mut self, line: &Candidate, instinct: Instinct, mate: Option<&Mate>) -> Probe {
        let (position, mv) = (self.history.position(), line.first_move());
        let (mover, mut after) = (position.turn(), position.clone());
        after.play(mv);
        let advance = |square: shogi::Square| match mover {
            Color::Black => 8 - square.to_index() % 9,
            Color::White => square.to_index() % 9,
        };
        let mates = mate.is_some_and(|mate| {
            mate.moves[0] == mv
                || after.is_in_check() && self.mate(&after, mover, MATE_NODES[1]).is_some()
        });
        let facts = [
            (Mark::Capture, position.is_capture_move32(mv)),
            (
                Mark::Recapture,
                self.history.moves().last().is_some_and(|it| it.to_sq() == mv.to_sq()),
            ),
            (Mark::Check, after.is_in_check()),
            (Mark::Drop, mv.is_drop()),
            (Mark::KingMove, mv.piece_after_move().piece_type() == PieceType::KING),
            (Mark::Retreat, !mv.is_drop() && advance(mv.to_sq()) < advance(mv.from_sq())),
            (Mark::Sacrifice, !exchange::see_ge(position, mv, 0)),
            (Mark::AllowsMate, !mates && self.mate(&after, mover.flip(), MATE_NODES[1]).is_some()),
            (Mark::Mates, mates),
        ];
        Probe {
            usi: mv.to_usi(),
            instinct,
            scores: [line.score.points(); DEPTHS],
            reply_chance: self.chance(&line.line, [1]),
            later: 0.0,
            short_score: None,
            marks: facts.into_iter().filter(|fact| fact.1).map(|fact| fact.0).collect(),
        }
    }
}
