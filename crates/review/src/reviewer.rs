//! Reviews a game: a look at every position, verdicts on its moves, and its key moments.

use fallibility::{Conditions, Observer, Phase, PositionFeatures, RiskModel};
use messages::Error;
use policy::{Level, Policy};
use shogi::{Game, History, Move, Position, Step};
use tsume::{Fate, Moment};

use crate::findings::TURNING_POINT;
use crate::lessons::key_moments;
use crate::verdicts::Verdicts;
use crate::{EnginePool, Entry, Method, Played, Progress, Review, Trial};

/// The nodes of each position's main search, unless the user chooses.
pub const DEFAULT_NODES: u64 = 250_000;

/// Reviews games with a pool of engines and the models. Clones share the engines.
#[derive(Clone)]
pub struct Reviewer {
    pub engines: EnginePool,
    pub policy: Policy,
    pub risk: RiskModel,
    pub level: Level,
    /// The nodes for the main search of each position.
    pub nodes: u64,
    /// How many of the likeliest human moves to list.
    pub top: usize,
}

impl Reviewer {
    pub fn method(&self) -> Method {
        let (engine, policy) = (self.engines.name(), self.policy.fingerprint().to_owned());
        let used = Conditions { engine, nodes: self.nodes, policy };
        Method { level: self.level, used, fitted_to: self.risk.fitted_to.clone() }
    }

    pub fn review(
        &self,
        game: &Game,
        formations: formations::Report,
        progress: &dyn Progress,
    ) -> Result<Review, Error> {
        let (mut entries, all_features) = self.survey(game, 0, progress)?;
        self.weigh(game, &mut entries, &all_features, progress)?;
        let key_moments = key_moments(&entries, game.ending());
        Ok(Review { method: self.method(), entries, key_moments, formations })
    }

    /// The verdict that a review would give on the legal move `mv`, had the game ended with it.
    pub fn try_move(
        &self,
        history: &History,
        mv: Move,
        progress: &dyn Progress,
    ) -> Result<Trial, Error> {
        let moves = [history.moves(), &[mv]].concat();
        let game = game_of(Position::from_sfen(history.start_sfen())?, &moves);
        let (mut entries, all_features) = self.survey(&game, history.moves().len(), progress)?;
        self.weigh(&game, &mut entries, &all_features, progress)?;
        let [before, after] = entries.try_into().expect("a move has a position on each side");
        Ok(Trial { before, after })
    }

    /// Each position's forecasts and each move's loss, after the first `skipped` moves.
    pub fn survey(
        &self,
        game: &Game,
        skipped: usize,
        progress: &dyn Progress,
    ) -> Result<(Vec<Entry>, Vec<PositionFeatures>), Error> {
        let moves: Vec<_> = game.moves().skip(skipped).collect();
        let indices: Vec<_> = (0..=moves.len()).collect();
        let seen = self.engines.map(&indices, (progress, 1), |analyser, &index| {
            let history = game.history(skipped + index);
            let mates = tsume::examine(history.position(), moves.get(index).copied());
            let features = self.observer().look(analyser, &history, mates.mate.as_ref())?;
            let entry = self.entry(&history, &features, mates);
            progress.entry(&entry);
            Ok((entry, features))
        })?;
        let (mut entries, all_features): (Vec<_>, Vec<_>) = seen.into_iter().unzip();

        let rest = game_of(game.history(skipped).position().clone(), &moves);
        let mates: Vec<_> = entries.iter().map(|entry| entry.mates.clone()).collect();
        let first = all_features.iter().map(|features| features.judgement.clone()).collect();
        let mut verdicts = Verdicts::new(&rest, &moves, &mates, first);
        verdicts.confirm(&self.engines, self.nodes, progress)?;
        for (index, (entry, features)) in entries.iter_mut().zip(&all_features).enumerate() {
            entry.judge(verdicts.judgements[index].clone(), features);
            let Some(&mv) = moves.get(index) else { continue };
            let (loss, probability) = (verdicts.loss(index), features.probability(mv));
            entry.played = Some(Played { mv, probability, loss, avoidance: None, credit: None });
            // The solver ran out of nodes on the check played, but the engine has refuted it.
            if entry.mates.fate == Some(Fate::Unknown) && loss >= TURNING_POINT {
                entry.mates.fate = Some(Fate::Missed);
            }
        }
        Ok((entries, all_features))
    }

    pub(crate) fn observer(&self) -> Observer<'_> {
        Observer { policy: &self.policy, level: self.level, nodes: self.nodes }
    }

    /// A position as its first search leaves it.
    pub(crate) fn entry(
        &self,
        history: &History,
        features: &PositionFeatures,
        mates: Moment,
    ) -> Entry {
        Entry {
            ply: history.moves().len() + 1,
            mover: history.position().turn(),
            phase: Phase::of(history.position()),
            judgement: features.judgement.clone(),
            best_probability: features.judgement.best().map_or(0.0, |mv| features.probability(mv)),
            forecast: self.risk.forecast(features),
            variables: features.variables,
            human: features.human.iter().take(self.top).copied().collect(),
            mates,
            played: None,
        }
    }
}

fn game_of(start: Position, moves: &[Move]) -> Game {
    let mut game = Game::new(start);
    moves.iter().fold(Game::ROOT, |node, &mv| game.add(node, Step::Move(mv)));
    game
}
