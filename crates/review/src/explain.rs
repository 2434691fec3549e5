//! One position in depth: what each likely move costs, and what drives the risk.

use fallibility::{Driver, Judgement};
use intuition::Guess;
use messages::Message;
use shogi::{History, Move, Score};

use crate::reviewer::try_move;
use crate::{Alternative, Entry, Method, Progress, Reviewer};

#[derive(Clone, Debug)]
pub struct Explanation {
    pub method: Method,
    pub entry: Entry,
    /// The likeliest human moves, and then the best move and the one played if they are not those.
    pub alternatives: Vec<Alternative>,
    pub played: Option<Move>,
    pub drivers: Vec<Driver>,
}

impl Explanation {
    pub fn loss(&self, alternative: &Alternative) -> f64 {
        self.entry.judgement.score.win_rate().loss_to(alternative.score.win_rate())
    }
}

impl Reviewer {
    /// `played` is the move that the game went on with, if it did.
    pub fn explain(
        &self,
        history: &History,
        played: Option<Move>,
        progress: &dyn Progress,
    ) -> Result<Explanation, Message> {
        let outlook = self
            .analysts
            .map(&[()], (progress, 1), |analyser, ()| self.look(analyser, history))?
            .remove(0);
        let mates = tsume::examine(history.position(), None);
        let proof = mates.mate.as_ref().map(|mate| Judgement {
            score: Score::mate_in(mate.moves.len() as u32),
            line: mate.moves.clone(),
        });
        let singled_out =
            [played, outlook.judgement.best(), proof.as_ref().and_then(Judgement::best)];
        let is_listed = |(rank, guess): &(usize, &Guess)| {
            *rank < self.top || singled_out.contains(&Some(guess.mv))
        };
        let guesses: Vec<_> =
            outlook.human.iter().enumerate().filter(is_listed).map(|(_, &guess)| guess).collect();
        let alternatives = self.analysts.map(&guesses, (progress, 1), |analyser, &guess| {
            let searched = try_move(analyser, history, guess, self.nodes)?;
            Ok(match &proof {
                Some(proof) if proof.best() == Some(guess.mv) && proof.score > searched.score => {
                    Alternative { score: proof.score, line: proof.line.clone(), ..searched }
                }
                _ => searched,
            })
        })?;

        // Each move has now had a whole search of its own, so the best of them is the better guide.
        let judgement = match alternatives.iter().rev().max_by_key(|alternative| alternative.score)
        {
            Some(best) if outlook.variables.is_some() => {
                Judgement { score: best.score, line: best.line.clone() }
            }
            _ => outlook.judgement.clone(),
        };
        let entry = Entry {
            ply: history.moves().len() + 1,
            mover: history.position().turn(),
            best_probability: judgement.best().map_or(0.0, |best| outlook.probability(best)),
            judgement,
            risk: self.risk_of(&outlook),
            variables: outlook.variables,
            human: guesses,
            mates,
            played: None,
        };
        let drivers = outlook
            .variables
            .map(|variables| self.risk.formula.drivers(&variables))
            .unwrap_or_default();
        Ok(Explanation { method: self.method(), entry, alternatives, played, drivers })
    }
}
