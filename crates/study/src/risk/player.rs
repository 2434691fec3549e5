//! Fits the player model to every move, with each player's strength as a latent number.
//!
//! It is stochastic EM: each pass draws a strength for every player, from their stated rank and from
//! their moves under the model so far, and then learns from the moves at those strengths.

use std::collections::{BTreeMap, BTreeSet};

use fallibility::player::doubt::{self, Doubt, FIRST_DOUBTED};
use fallibility::player::inputs::{self, INPUTS};
use fallibility::player::network::{Network, STEPS};
use fallibility::player::{Options, RESULT_TERMS, result_terms};
use fallibility::{BLUNDER_LOSS, Belief, Clock, PlayerModel, Rank};
use fastrand::Rng;
use policy::Level;
use shogi::Score;

use super::Row;
use super::regression::{Sample, solve};
use super::replay::replay;
use super::training::{Example, Learner, untrained};

const PASSES: usize = 10;
/// The first passes take each rank as it is stated.
const PASSES_BY_RANK: usize = 3;
const RATE: f32 = 0.004;
const BATCH: usize = 128;
/// With fewer ranked players than this, the built-in model is adjusted, in fewer and gentler passes.
const FEWEST_RANKED: usize = 100;
const ADJUSTING: (usize, f32) = (2, 0.0005);
/// The standard deviations of a player's strength about their rank, and about [`Rank::AMATEUR`].
const RANKED_SPREAD: f64 = 1.0;
const UNRANKED_SPREAD: f64 = 1.5;
/// Beyond this many moves, a player's count for less, lest one person's style stand for a rank.
const FAIR_MOVES: f64 = 500.0;
/// As [`PlayerModel::trust`]. It was chosen so that held-out intervals hold the stated ranks.
const TRUST: f64 = 0.9;

struct Player<'a> {
    prior: Belief,
    rows: Vec<&'a Row>,
    /// Each move as a forecast sees it, and as the judging of strength does.
    examples: Vec<[Example; 2]>,
}

/// Whether the rows have enough ranked players to learn from scratch how strength matters.
pub fn has_ranks(rows: &[&Row]) -> bool {
    let ranked = rows.iter().filter(|row| row.stated_strength().is_some());
    ranked.map(|row| row.who()).collect::<BTreeSet<_>>().len() >= FEWEST_RANKED
}

/// Learns the moves of the rows that are `taught`. The others only show how their games went.
pub fn fit(rows: &[&Row], taught: impl Fn(&Row) -> bool) -> PlayerModel {
    let mut random = Rng::with_seed(1);
    let mut grouped = BTreeMap::<_, Vec<&Row>>::new();
    for &row in rows.iter().filter(|row| taught(row)) {
        grouped.entry((row.who(), &row.rank)).or_default().push(row);
    }
    let players: Vec<_> = grouped.into_values().map(Player::new).collect();
    let is_new = has_ranks(rows);
    let (start, (passes, rate)) = match is_new {
        true => (untrained(&mut random), (PASSES, RATE)),
        false => (PlayerModel::embedded().network.clone(), ADJUSTING),
    };
    let mut learner = Learner::new(start);
    for pass in 0..passes {
        let mut moves = Vec::new();
        for player in &players {
            let strength = match is_new && pass < PASSES_BY_RANK {
                true => player.prior.mean(),
                false => player.belief(&learner.network).quantile(random.f64()),
            };
            let strength =
                if player.rows[0].level == Level::Pro { Rank::PRO.strength() } else { strength };
            let each = player.examples.iter().zip(&player.rows);
            moves.extend(each.map(|(both, row)| (both, strength, row.weight * player.weight())));
        }
        random.shuffle(&mut moves);
        for (index, batch) in moves.chunks(BATCH).enumerate() {
            for (both, strength, weight) in batch {
                both.iter().for_each(|example| learner.learn(example, *strength, *weight));
            }
            let done = (pass as f32 + (index * BATCH) as f32 / moves.len() as f32) / passes as f32;
            learner.step(rate * (1.0 - done), !is_new);
        }
    }
    let (network, usual) = (learner.network, usual(&players));
    let model = PlayerModel {
        network,
        usual,
        trust: TRUST,
        doubt: Doubt::default(),
        result: Default::default(),
    };
    let mut assumed = Vec::new();
    for game in rows.chunk_by(|a, b| a.is_of_game(b)) {
        // Whether a game is between professionals is known here, and need not be guessed.
        let known = |strength: f64| match game[0].level {
            Level::Pro => Rank::PRO.strength(),
            Level::Amateur => strength.min(Rank::dan(5).strength()),
        };
        let strengths = replay(&model, game).0.into_iter().map(|both| both.map(known));
        assumed.extend(game.iter().copied().zip(strengths).filter(|it| taught(it.0)));
    }
    let built_in = || PlayerModel::embedded();
    let model =
        PlayerModel { doubt: if is_new { doubt(&assumed) } else { built_in().doubt }, ..model };
    PlayerModel {
        result: if is_new { result(&model, &assumed) } else { built_in().result },
        ..model
    }
}

impl<'a> Player<'a> {
    fn new(rows: Vec<&'a Row>) -> Self {
        let prior = match rows[0].stated_strength() {
            Some(strength) => Belief::around(strength, RANKED_SPREAD),
            None => Belief::around(Rank::AMATEUR.strength(), UNRANKED_SPREAD),
        };
        let examples = rows.iter().map(|row| {
            let (plain, place) = row.evidence.without_main(row.place);
            [
                Example {
                    options: inputs::of(&row.evidence, row.clock, None),
                    place: row.place,
                    loss: row.loss,
                },
                Example {
                    options: inputs::of(&plain, Clock::default(), None),
                    place,
                    loss: row.first_loss,
                },
            ]
        });
        Self { prior, examples: examples.collect(), rows }
    }

    fn weight(&self) -> f64 {
        (FAIR_MOVES / self.rows.len() as f64).min(1.0).sqrt()
    }

    fn belief(&self, network: &Network) -> Belief {
        let mut belief = self.prior;
        for [_, Example { options, place, loss }] in self.examples.iter().take(FAIR_MOVES as usize)
        {
            let options = Options::of(network, options, 1.0);
            belief *=
                Belief::from_fn(|strength| options.likelihood(*place, *loss, strength).powf(TRUST));
        }
        belief
    }
}

/// The mean inputs of the searched moves that were played.
fn usual(players: &[Player]) -> Vec<f32> {
    let moves = players.iter().flat_map(|player| player.examples.iter().zip(&player.rows));
    let searched = moves.filter(|(_, row)| row.place < row.evidence.probes.len());
    let played: Vec<_> =
        searched.filter_map(|([seen, _], _)| seen.options[seen.place].as_ref()).collect();
    let mean =
        |index: usize| played.iter().map(|it| it[index]).sum::<f32>() / played.len().max(1) as f32;
    (0..INPUTS).map(mean).collect()
}

/// A row, with the strengths that a review would assume there.
type Assumed<'a> = (&'a Row, [f64; 2]);

/// The board's own chances of large losses, where there is a blunder to make.
fn doubt(rows: &[Assumed]) -> Doubt {
    let is_live = |(row, _): &&Assumed| {
        Score::from_points(row.evidence.best_score()).win_rate().fraction() >= BLUNDER_LOSS
    };
    Doubt(std::array::from_fn(|step| {
        regression(rows.iter().filter(is_live).map(|(row, strengths)| {
            let terms = doubt::terms(doubt::board(&row.evidence), strengths[0]);
            (terms, row.loss >= STEPS[FIRST_DOUBTED + step], row.weight)
        }))
    }))
}

/// Foretells the winner. Weights are left out: the positions of one game share one result, so a game
/// that stood for several would only add noise.
fn result(model: &PlayerModel, rows: &[Assumed]) -> [f64; RESULT_TERMS] {
    regression(rows.iter().filter_map(|&(row, strengths)| {
        let options = model.options(&row.evidence, row.clock);
        Some((result_terms(&row.evidence, &options, strengths), row.won?, 1.0))
    }))
}

/// The log odds for each unit of some terms, of which the first is 1. Each case has its outcome and
/// its weight.
fn regression<const N: usize>(cases: impl Iterator<Item = ([f64; N], bool, f64)>) -> [f64; N] {
    let sample = |(terms, outcome, weight): ([f64; N], bool, f64)| Sample {
        values: terms[1..].into(),
        outcome: outcome.into(),
        weight,
    };
    let solution = solve(&cases.map(sample).collect::<Vec<_>>(), N - 1);
    let at_means: f64 = solution.slopes.iter().map(|slope| slope.per_unit() * slope.mean).sum();
    std::array::from_fn(|term| match term {
        0 => solution.intercept.0 - at_means,
        _ => solution.slopes[term - 1].per_unit(),
    })
}
