//! What else people would have played: whether a mistake was easy to avoid, and whether a good move
//! was hard to find.

use fallibility::{PositionFeatures, judge};
use messages::Error;
use policy::MoveProbability;
use shogi::{Analyser, Game, History, Move, Score};

use crate::findings::{HOLDS, TURNING_POINT};
use crate::{Alternative, Avoidance, Credit, Entry, Played, Progress, Reviewer};

/// How many of the likeliest moves are searched.
const MOVES_WEIGHED: usize = 4;
/// A move earns credit if three things are true. It loses less than `CREDIT_LOSS`. Few players
/// would think first of any move that holds. And many would think first of one that does not.
const CREDIT_LOSS: f64 = 0.04;
const FEW: f64 = 0.25;
const MANY: f64 = 0.5;
/// The most moves of a game that are searched again for it.
const CREDITS_TRIED: usize = 4;

impl Reviewer {
    /// Gives each turning point its avoidance, and the good moves that few would find their credit.
    pub(crate) fn weigh(
        &self,
        game: &Game,
        entries: &mut [Entry],
        all_features: &[PositionFeatures],
        progress: &dyn Progress,
    ) -> Result<(), Error> {
        let played = entries
            .iter()
            .enumerate()
            .filter_map(|(index, entry)| entry.played.clone().map(|played| (index, played)));
        let (mut moves, mut good): (Vec<_>, Vec<_>) =
            played.partition(|(_, played)| played.loss >= TURNING_POINT);
        let temptation = |index: usize| temptation(&all_features[index]);
        good.retain(|(index, played)| {
            played.loss < CREDIT_LOSS && played.probability < FEW && temptation(*index) >= MANY
        });
        good.sort_by(|a, b| temptation(b.0).total_cmp(&temptation(a.0)));
        moves.extend(good.into_iter().take(CREDITS_TRIED));

        let weighed = self.engines.map(&moves, (progress, 2), |analyser, (index, played)| {
            let (entry, mut played) = (&entries[*index], played.clone());
            let history = game.history(entry.ply - 1);
            let known = [Some(played.mv), entry.judgement.best()];
            let others = self.others(analyser, &history, &all_features[*index].human, known)?;
            if played.loss >= TURNING_POINT {
                played.avoidance = Some(avoidance(entry, &played, &others));
            } else {
                played.credit = credit(entry, &entries[index + 1], &played, others);
            }
            Ok((*index, played))
        })?;
        weighed.into_iter().for_each(|(index, played)| entries[index].played = Some(played));
        Ok(())
    }

    /// The likeliest moves but those `known`, likeliest first.
    fn others(
        &self,
        analyser: &mut dyn Analyser,
        history: &History,
        human: &[MoveProbability],
        known: [Option<Move>; 2],
    ) -> Result<Vec<Alternative>, Error> {
        let predictions = human.iter().take(MOVES_WEIGHED);
        let predictions = predictions.filter(|prediction| !known.contains(&Some(prediction.mv)));
        predictions
            .map(|&prediction| price(analyser, history, prediction, self.nodes.div_ceil(2)))
            .collect()
    }
}

/// The share of players who would think first of a move that the forecast's search saw lose.
fn temptation(features: &PositionFeatures) -> f64 {
    let probes = features.evidence.as_ref().map_or(&[][..], |evidence| &evidence.probes);
    let rate = |points| Score::from_points(points).win_rate();
    let loses = |points| rate(probes[0].score).loss_to(rate(points)) >= HOLDS;
    probes.iter().filter(|probe| loses(probe.score)).map(|probe| probe.probability).sum()
}

fn avoidance(entry: &Entry, played: &Played, others: &[Alternative]) -> Avoidance {
    let holding = others.iter().filter(|other| entry.loss(other) < played.loss / 2.0);
    Avoidance { share: entry.best_probability + holding.map(|it| it.probability).sum::<f64>() }
}

fn credit(
    entry: &Entry,
    next: &Entry,
    played: &Played,
    others: Vec<Alternative>,
) -> Option<Credit> {
    // The engine's own move costs nothing by definition, even where the game then went badly.
    let kept = entry.judgement.score.min(next.judgement.score.before_move()).win_rate();
    let loss = |other: &Alternative| kept.loss_to(other.score.win_rate());
    let (losing, holding): (Vec<_>, Vec<_>) = others.into_iter().partition(|it| loss(it) >= HOLDS);
    let total = |moves: &[Alternative]| moves.iter().map(|it| it.probability).sum::<f64>();
    let best = if entry.judgement.best() == Some(played.mv) { 0.0 } else { entry.best_probability };
    let share = played.probability + best + total(&holding);
    let is_rare = share < FEW && total(&losing) >= MANY;
    let tempting = losing.into_iter().next().filter(|it| is_rare && loss(it) >= TURNING_POINT)?;
    Some(Credit { share, tempting })
}

/// Searches the position after one move.
pub fn price(
    analyser: &mut dyn Analyser,
    history: &History,
    prediction: MoveProbability,
    nodes: u64,
) -> Result<Alternative, Error> {
    let mut after = history.clone();
    after.play(prediction.mv);
    let reply = judge(analyser, &after, nodes, &[])?;
    let line = std::iter::once(prediction.mv).chain(reply.line).collect();
    Ok(Alternative { probability: prediction.probability, score: reply.score.before_move(), line })
}
