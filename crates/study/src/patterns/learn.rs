//! Learning patterns: describe many mates, merge the equal ones, and keep those that help elsewhere.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use fastrand::Rng;
use messages::Text;
use serde::Serialize;
use tsume::board::piece::{ATTACKER, DEFENDER};
use tsume::board::{Board, Hand, Play};
use tsume::knowledge::Knowledge;
use tsume::patterns::{Facts, Pattern, Patterns};

use super::describe::describe;
use super::positions::{start, walk};

/// A pattern must have been seen this often, and then find this many held-out mates that no pattern
/// kept before it finds.
const LEAST_SUPPORT: usize = 3;
const LEAST_GAIN: usize = 2;
/// The share of the starting positions that is held out, twice: to choose and then to test.
const HELD_OUT: usize = 4;

#[derive(Serialize)]
pub struct Learned {
    #[serde(skip)]
    pub patterns: Patterns,
    /// The mates in one that were described.
    pub examples: usize,
    /// The distinct patterns among them.
    pub candidates: usize,
    pub kept: usize,
    /// Positions with a mate in one, used neither to learn nor to choose.
    pub test_mates: usize,
    /// The share of them that the well-known patterns find, and that all the kept ones do.
    pub well_known_recall: f64,
    pub recall: f64,
}

/// A position with the attacker to move, and its mates in one.
struct Example {
    board: Board,
    mates: Vec<Play>,
}

/// Learns from lines of checks that begin at `walks` positions, from `endgames` or generated.
pub fn learn(endgames: &[Board], walks: usize, seed: u64) -> Learned {
    let well_known =
        Patterns::parse(include_str!("well-known.txt")).expect("the file is well formed");
    let mut rng = Rng::with_seed(seed);
    let (rest, choosing) = endgames.split_at(endgames.len() - endgames.len() / HELD_OUT);
    let (testing, learning) = rest.split_at(endgames.len() / HELD_OUT);
    let mut candidates: BTreeMap<Pattern, BTreeMap<Option<&Text>, usize>> = BTreeMap::new();
    for Example { board, mates } in examples(learning, walks, &mut rng) {
        for (play, pattern) in
            mates.iter().filter_map(|&play| Some((play, describe(&board, play)?)))
        {
            let name = well_known.known_name(&board, play);
            *candidates.entry(pattern).or_default().entry(name).or_default() += 1;
        }
    }
    let mut ranked: Vec<_> =
        candidates.iter().map(|(pattern, names)| named(pattern, names)).collect();
    ranked.retain(|&(_, support)| support >= LEAST_SUPPORT);
    // The general come first, so that a pattern which names a helper is kept only if that matters.
    ranked.sort_by_key(|(pattern, support)| (pattern.essential.len().max(2), Reverse(*support)));
    let ranked = ranked.into_iter().map(|(pattern, _)| pattern);
    let patterns =
        choose(&well_known, ranked, &examples(choosing, walks, &mut rng).collect::<Vec<_>>());
    let tests: Vec<_> = examples(testing, walks / HELD_OUT, &mut rng).collect();
    let recall = |patterns: &Patterns| {
        let found =
            tests.iter().filter(|test| patterns.nearest(&Facts::new(&test.board)).1.is_some());
        found.count() as f64 / tests.len().max(1) as f64
    };
    Learned {
        examples: candidates.values().flat_map(BTreeMap::values).sum(),
        candidates: candidates.len(),
        kept: patterns.written().len(),
        test_mates: tests.len(),
        well_known_recall: recall(&well_known),
        recall: recall(&patterns),
        patterns,
    }
}

/// `pattern` under the name that most of its examples had, and how many there were.
fn named(pattern: &Pattern, names: &BTreeMap<Option<&Text>, usize>) -> (Pattern, usize) {
    let name = names.iter().max_by_key(|&(_, count)| count).and_then(|(name, _)| name.cloned());
    (Pattern { name, ..pattern.clone() }, names.values().sum())
}

/// Positions with a mate in one. In some the defender's hand is emptied, or no distant check could
/// be seen to mate.
fn examples(endgames: &[Board], walks: usize, rng: &mut Rng) -> impl Iterator<Item = Example> {
    let blind = Knowledge::new(&Patterns::default(), None);
    let boards = (0..walks).flat_map(move |index| {
        let mut board = start(endgames, rng);
        if index % 4 == 0 {
            let mut hands = board.hands();
            hands[DEFENDER] = Hand::EMPTY;
            board = Board::from_parts(board.squares(), hands, ATTACKER);
        }
        walk(&board, &blind, rng).into_iter().chain([board])
    });
    boards.filter(|board| board.turn() == ATTACKER).filter_map(|board| {
        let mates: Vec<_> =
            board.plays().into_iter().filter(|&play| board.after(play).is_mated()).collect();
        (!mates.is_empty()).then_some(Example { board, mates })
    })
}

/// The well-known patterns, then each candidate that finds mating moves which those before it miss.
fn choose(
    well_known: &Patterns,
    candidates: impl Iterator<Item = Pattern>,
    held_out: &[Example],
) -> Patterns {
    let mut unfound: Vec<_> =
        held_out.iter().map(|it| (Facts::new(&it.board), it.mates.clone())).collect();
    let mut kept = Vec::new();
    let always = well_known.written().iter().map(|pattern| (pattern.clone(), 0));
    for (pattern, least_gain) in always.chain(candidates.map(|pattern| (pattern, LEAST_GAIN))) {
        let sides = [pattern.mirrored(), pattern];
        let finds = |facts: &Facts, play: Play| {
            sides
                .iter()
                .any(|side| side.suggests(facts.board(), play) && side.distance(facts) == Some(0))
        };
        let gain =
            unfound.iter().filter(|(facts, mates)| mates.iter().any(|&play| finds(facts, play)));
        if gain.take(least_gain).count() == least_gain {
            unfound.retain_mut(|(facts, mates)| {
                mates.retain(|&play| !finds(facts, play));
                !mates.is_empty()
            });
            let [_, pattern] = sides;
            kept.push(pattern);
        }
    }
    Patterns::new(kept)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn learned_patterns_find_mates_that_they_were_not_learned_from() {
        let learned = learn(&[], 4000, 1);
        assert!(learned.kept < learned.candidates && learned.candidates < learned.examples);
        assert!(learned.recall > 0.8 && learned.well_known_recall < 0.6, "{}", learned.recall);
    }
}
