//! Piecing one search's `info` lines together into scored moves.

use std::collections::BTreeMap;

use shogi::{Move, Position, Score, ShortMove};

use crate::{BestMove, Bound, Info};
use shogi::Candidate;

/// What an engine has said so far.
#[derive(Default)]
pub struct Findings {
    /// The lines, by their `multipv` rank.
    ranks: BTreeMap<usize, Rank>,
    /// The latest score and line for each move, the most recent last.
    lines: Vec<(Score, Vec<ShortMove>)>,
}

/// A score and its line may come on separate `info` lines, in either order.
#[derive(Default)]
struct Rank {
    score: Option<Score>,
    pv: Vec<ShortMove>,
    /// A score that came with no line, and belongs to the next.
    waiting: Option<(Score, Bound)>,
}

impl Findings {
    pub fn add(&mut self, info: Info) {
        if info.score.is_none() && info.pv.is_empty() {
            return;
        }
        let rank = self.ranks.entry(info.multipv.unwrap_or(1).max(1)).or_default();
        rank.score = info.score.map(|(score, _)| score).or(rank.score);
        rank.waiting = info.score.or(rank.waiting);
        if info.pv.is_empty() {
            return;
        }
        rank.pv.clone_from(&info.pv);
        if let Some((score, bound)) = rank.waiting.take() {
            self.record(score, bound, info.pv);
        }
    }

    /// A bound replaces a move's earlier score only if it contradicts it.
    fn record(&mut self, score: Score, bound: Bound, pv: Vec<ShortMove>) {
        let known = self.lines.iter().position(|(_, line)| line[0] == pv[0]);
        let line = match (known.map(|index| self.lines.remove(index)), bound) {
            (Some(old), Bound::Lower) if old.0 >= score => old,
            (Some(old), Bound::Upper) if old.0 <= score => old,
            _ => (score, pv),
        };
        self.lines.push(line);
    }

    /// The last score of the best line, whether or not it came with moves.
    pub fn score(&self) -> Option<Score> {
        self.ranks.get(&1)?.score
    }

    /// The engine's choice, then its other lines: one legal candidate at most for each rank.
    pub fn candidates(&self, position: &Position, best: &BestMove) -> Vec<Candidate> {
        let chosen = match *best {
            BestMove::Move { mv, .. } => Some(mv),
            _ => None,
        };
        let ranked = self.ranks.values().filter_map(|rank| rank.pv.first().copied());
        // An unfinished iteration leaves one move in two ranks; the move it displaced fills the gap.
        let recent = self.lines.iter().rev().map(|(_, line)| line[0]);
        let mut candidates: Vec<Candidate> = Vec::new();
        let mut seen = Vec::new();
        for mv in chosen.into_iter().chain(ranked).chain(recent) {
            if seen.len() < self.ranks.len() && !seen.contains(&mv) {
                let Some((score, pv)) = self.line_of(mv, Some(mv) == chosen) else { continue };
                seen.push(mv);
                let line = legal_start(position, &pv);
                candidates.extend((!line.is_empty()).then_some(Candidate { score, line }));
            }
        }
        candidates
    }

    fn line_of(&self, mv: ShortMove, chosen: bool) -> Option<(Score, Vec<ShortMove>)> {
        let recorded = self.lines.iter().find(|(_, line)| line[0] == mv).cloned();
        let Some(top) = self.ranks.get(&1).filter(|_| chosen) else { return recorded };
        let pv = if top.pv.first() == Some(&mv) { top.pv.clone() } else { vec![mv] };
        match top.waiting {
            // The last exact score is about the engine's choice, though no line came after it.
            Some((score, Bound::Exact)) => Some((score, pv)),
            _ => recorded.or(top.score.map(|score| (score, pv))),
        }
    }
}

/// As much of `pv` as is legal. Lines read out of a hash table may end in nonsense.
fn legal_start(position: &Position, pv: &[ShortMove]) -> Vec<Move> {
    let mut position = position.clone();
    pv.iter()
        .map_while(|&mv| position.check_move(mv).ok().inspect(|&mv| position.play(mv)))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(lines: &[&str], best: &str) -> Vec<String> {
        let mut findings = Findings::default();
        lines.iter().for_each(|line| findings.add(Info::parse(line)));
        let describe = |candidate: &Candidate| {
            let moves: Vec<_> = candidate.line.iter().map(|mv| mv.to_usi()).collect();
            format!("{} {}", candidate.score.points(), moves.join(" "))
        };
        findings
            .candidates(&Position::start(), &BestMove::parse(best))
            .iter()
            .map(describe)
            .collect()
    }

    #[test]
    fn an_unfinished_iteration_repeats_no_move() {
        let lines = [
            "depth 1 multipv 2 score cp 10 pv 2g2f",
            "depth 1 multipv 1 score cp 20 pv 7g7f",
            "depth 2 multipv 1 score cp 30 pv 2g2f 8c8d",
        ];
        assert_eq!(read(&lines, "2g2f"), ["30 2g2f 8c8d", "20 7g7f"]);
    }

    #[test]
    fn a_bound_counts_only_if_it_contradicts_the_exact_score() {
        let after = |bound| read(&["score cp 20 pv 7g7f 3c3d", bound], "7g7f");
        assert_eq!(after("score cp 90 upperbound pv 7g7f"), ["20 7g7f 3c3d"]);
        assert_eq!(after("score cp 90 lowerbound pv 7g7f"), ["90 7g7f"]);
        assert_eq!(after("score cp -5 upperbound pv 7g7f"), ["-5 7g7f"]);
    }

    #[test]
    fn a_score_and_its_line_may_come_apart() {
        assert_eq!(read(&["score cp 5", "nodes 9", "pv 7g7f 3c3d"], "7g7f"), ["5 7g7f 3c3d"]);
        let line_first = ["pv 2g2f", "score cp 1", "pv 7g7f 3c3d", "score cp 5"];
        assert_eq!(read(&line_first, "7g7f"), ["5 7g7f 3c3d"]);
        assert_eq!(read(&["score cp 5"], "7g7f"), ["5 7g7f"]);
        assert_eq!(read(&["pv 7g7f"], "7g7f"), [""; 0]);
    }

    #[test]
    fn a_line_stops_at_its_first_illegal_move() {
        assert_eq!(read(&["score cp 5 pv 7g7f 7g7f 3c3d"], "7g7f"), ["5 7g7f"]);
        assert_eq!(read(&["score cp 1 pv 7g7f", "score mate 1 pv P*5b"], "P*5b"), [""; 0]);
    }
}
