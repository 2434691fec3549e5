//! Reviews a game: a look at every position, verdicts on its moves, and its turning points.

use fallibility::{Conditions, Outlook, RiskModel, judge, look};
use intuition::{Guess, Level, Policy};
use messages::Message;
use shogi::{Game, History};
use usi::Analyser;

use crate::findings::TURNING_POINT;
use crate::verdicts::Verdicts;
use crate::{Alternative, Analysts, Avoidance, Entry, Method, Played, Progress, Review};

/// About half a minute for a game of 120 moves, on two cores.
pub const DEFAULT_NODES: u64 = 250_000;

/// How many of the likeliest moves are searched, to tell whether a mistake was easy to avoid.
const MOVES_WEIGHED: usize = 4;

pub struct Reviewer {
    pub analysts: Analysts,
    pub policy: Policy,
    pub risk: RiskModel,
    pub level: Level,
    /// For the main search of each position.
    pub nodes: u64,
    /// How many of the likeliest human moves to list.
    pub top: usize,
}

impl Reviewer {
    pub fn method(&self) -> Method {
        let (engine, policy) = (self.analysts.name(), self.policy.fingerprint().to_owned());
        let used = Conditions { engine, nodes: self.nodes, policy };
        Method { level: self.level, used, fitted_to: self.risk.fitted_to.clone() }
    }

    pub fn review(
        &self,
        game: &Game,
        formations: formations::Report,
        progress: &dyn Progress,
    ) -> Result<Review, Message> {
        let (mut entries, outlooks) = self.survey(game, progress)?;
        let is_turning_point = |index: &usize| {
            entries[*index].played.as_ref().is_some_and(|played| played.loss >= TURNING_POINT)
        };
        let turning_points: Vec<_> = (0..entries.len()).filter(is_turning_point).collect();
        let avoidances =
            self.analysts.map(&turning_points, (progress, 1), |analyser, &index| {
                self.avoidance(
                    analyser,
                    &game.history(index),
                    &entries[index],
                    &outlooks[index].human,
                )
            })?;
        for (index, avoidance) in turning_points.into_iter().zip(avoidances) {
            entries[index].played.iter_mut().for_each(|played| played.avoidance = Some(avoidance));
        }
        Ok(Review { method: self.method(), entries, formations })
    }

    /// Each position's forecasts and each move's loss, without weighing the turning points.
    pub fn survey(
        &self,
        game: &Game,
        progress: &dyn Progress,
    ) -> Result<(Vec<Entry>, Vec<Outlook>), Message> {
        let moves: Vec<_> = game.moves().collect();
        let indices: Vec<_> = (0..=moves.len()).collect();
        let seen = self.analysts.map(&indices, (progress, 1), |analyser, &index| {
            let history = game.history(index);
            let mates = tsume::examine(history.position(), moves.get(index).copied());
            Ok((self.look(analyser, &history)?, mates))
        })?;
        let (outlooks, mates): (Vec<_>, Vec<_>) = seen.into_iter().unzip();
        let first = outlooks.iter().map(|outlook| outlook.judgement.clone()).collect();
        let mut verdicts = Verdicts::new(game, &moves, &mates, first);
        verdicts.confirm(&self.analysts, self.nodes, progress)?;

        let entry = |(index, outlook): (usize, &Outlook)| {
            let judgement = verdicts.judgements[index].clone();
            Entry {
                ply: index + 1,
                mover: if index.is_multiple_of(2) {
                    game.start().turn()
                } else {
                    game.start().turn().flip()
                },
                best_probability: judgement.best().map_or(0.0, |best| outlook.probability(best)),
                judgement,
                risk: self.risk_of(outlook),
                variables: outlook.variables,
                human: outlook.human.iter().take(self.top).copied().collect(),
                mates: mates[index].clone(),
                played: moves.get(index).map(|&mv| Played {
                    mv,
                    probability: outlook.probability(mv),
                    loss: verdicts.loss(index),
                    avoidance: None,
                }),
            }
        };
        Ok((outlooks.iter().enumerate().map(entry).collect(), outlooks))
    }

    pub(crate) fn look(
        &self,
        analyser: &mut dyn Analyser,
        history: &History,
    ) -> Result<Outlook, Message> {
        look(analyser, history, self.nodes, &self.policy, self.level)
    }

    pub(crate) fn risk_of(&self, outlook: &Outlook) -> f64 {
        outlook.variables.map_or(0.0, |variables| self.risk.formula.chance(&variables, self.level))
    }

    fn avoidance(
        &self,
        analyser: &mut dyn Analyser,
        history: &History,
        entry: &Entry,
        human: &[Guess],
    ) -> Result<Avoidance, Message> {
        let (played, loss) =
            entry.played.as_ref().map_or((None, 0.0), |played| (Some(played.mv), played.loss));
        let mut share = entry.best_probability;
        for &guess in human.iter().take(MOVES_WEIGHED) {
            if ![played, entry.judgement.best()].contains(&Some(guess.mv)) {
                let after =
                    try_move(analyser, history, guess, self.nodes.div_ceil(2))?.score.win_rate();
                if entry.judgement.score.win_rate().loss_to(after) < loss / 2.0 {
                    share += guess.probability;
                }
            }
        }
        Ok(Avoidance { share })
    }
}

pub fn try_move(
    analyser: &mut dyn Analyser,
    history: &History,
    guess: Guess,
    nodes: u64,
) -> Result<Alternative, Message> {
    let mut after = history.clone();
    after.play(guess.mv);
    let reply = judge(analyser, &after, nodes, &[])?;
    let line = std::iter::once(guess.mv).chain(reply.line).collect();
    Ok(Alternative { probability: guess.probability, score: reply.score.before_move(), line })
}
