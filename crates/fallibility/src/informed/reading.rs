//! Three searches of one position, each narrower and deeper than the last.

use messages::Error;
use policy::MoveProbability;
use shogi::{Analyser, Candidate, History, Move, Query};

/// The most nodes to search in one position. About half of all positions need no run-off, and take
/// under a quarter of this.
pub const DEFAULT_NODES: u64 = 32_000;

/// The nodes are divided by these to give the first search's share and the shortlist's. The run-off
/// gets the rest.
const GLANCE_PART: u64 = 10;
const SHORTLIST_PART: u64 = 8;
/// The shortlist holds the likeliest moves. These bound their number, and give the least
/// probability for a move to be added.
const SHORTLIST: (usize, usize) = (2, 6);
const LEAST_LIKELY: f64 = 0.02;
/// The run-off compares at most this many moves: those whose rough log odds are within a margin of
/// the best move's.
const CONTENDERS: usize = 3;
const MARGIN: f64 = 1.2;
/// Roughly, a move's odds fall as this power of one plus its deficit in these units.
const DEFICIT_POWER: f64 = 0.65;
const DEFICIT_UNIT: f64 = 15.0;
/// Beyond this many points, one move is as won or as lost as another.
const DECIDED: i32 = 3_000;

/// Each search's lines, best first. A search that was not needed has none.
#[derive(Default)]
pub struct Reading {
    /// The best of all moves.
    pub glance: Vec<Candidate>,
    /// The best move together with the policy's likeliest moves.
    pub shortlist: Vec<Candidate>,
    /// The favourites, where the shortlist left it close.
    pub run_off: Vec<Candidate>,
}

impl Reading {
    /// Searches the position. The policy's moves must be given likeliest first.
    pub fn of(
        analyser: &mut dyn Analyser,
        history: &History,
        predictions: &[MoveProbability],
        nodes: u64,
    ) -> Result<Self, Error> {
        let position = history.position();
        if predictions.len() < 2 || position.verdict().is_some() || position.can_declare_win() {
            return Ok(Self::default());
        }
        let mut search = |only: &[Move], nodes: u64| {
            analyser.analyse(history, Query { nodes: nodes.max(1), lines: only.len().max(1), only })
        };
        let glance = search(&[], nodes / GLANCE_PART)?;
        let likely = predictions
            .iter()
            .take_while(|prediction| prediction.probability >= LEAST_LIKELY)
            .count();
        let likely = predictions.iter().take(likely.clamp(SHORTLIST.0, SHORTLIST.1));
        let mut moves: Vec<_> = likely.map(|prediction| prediction.mv).collect();
        moves.extend(glance.first().map(Candidate::first_move).filter(|mv| !moves.contains(mv)));
        let shortlist = search(&moves, nodes / SHORTLIST_PART)?;
        let run_off = match contenders(&shortlist, predictions).as_slice() {
            [] | [_] => Vec::new(),
            moves => search(moves, nodes - nodes / GLANCE_PART - nodes / SHORTLIST_PART)?,
        };
        Ok(Self { glance, shortlist, run_off })
    }
}

/// How many points `line` is behind the best of `lines`.
pub fn deficit(lines: &[Candidate], line: &Candidate) -> f64 {
    let points = |line: &Candidate| line.score.points().clamp(-DECIDED, DECIDED);
    f64::from((points(&lines[0]) - points(line)).max(0))
}

fn contenders(shortlist: &[Candidate], predictions: &[MoveProbability]) -> Vec<Move> {
    let rough = |line: &Candidate| {
        let prediction =
            predictions.iter().find(|prediction| prediction.mv == line.first_move())?;
        let doubt = DEFICIT_POWER * (deficit(shortlist, line) / DEFICIT_UNIT).ln_1p();
        Some((prediction.mv, prediction.probability.ln() - doubt))
    };
    let mut ranked: Vec<_> = shortlist.iter().filter_map(rough).collect();
    ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
    let close = ranked.iter().take(CONTENDERS).filter(|(_, odds)| ranked[0].1 - odds < MARGIN);
    close.map(|&(mv, _)| mv).collect()
}
