//! How a game should end after each move of a position.

use std::cmp::Reverse;
use std::sync::atomic::AtomicBool;

use serde::{Deserialize, Serialize};

use crate::cdg::{self, Reach};
use crate::engine::SEED;
use crate::prospect::{Expected, Prospect};
use crate::{Analysis, Ending, Engine, Game, Limits, MoveValue, Pit, Seeds, proof};

/// A position's one analysis, from the mover's side. Libraries store it by its names.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Assessment {
    pub prospect: Prospect,
    /// The best first.
    pub moves: Vec<(Pit, Prospect)>,
    /// A completely determined game that is on the board, or that a player can force.
    pub determined: Option<Reach>,
}

impl Assessment {
    pub fn best(&self) -> Option<Pit> {
        self.moves.first().map(|best| best.0)
    }

    pub fn of_move(&self, pit: Pit) -> Option<Prospect> {
        self.moves.iter().find(|one| one.0 == pit).map(|one| one.1)
    }
}

impl Engine {
    /// Assesses a game's present position. If it is known how play went on, `next` has that move and
    /// the next position's assessment, which then replaces the move's estimate.
    pub fn assess(
        &mut self,
        game: &Game,
        next: Option<(Pit, &Assessment)>,
        limits: Limits,
        stop: &AtomicBool,
    ) -> Assessment {
        let (position, analysis) = (game.position(), self.analyse(game, limits, stop));
        let margin = |value: Seeds| Seeds(value.0 + position.lead() * SEED);
        let prospect = |one: &MoveValue| {
            let next = next.filter(|next| next.0 == one.pit && !one.exact);
            let seen = next.map(|next| next.1.prospect.flipped());
            let estimate = seen.unwrap_or(Prospect::new(margin(one.value), one.exact));
            (one.pit, self.settled(game, one.pit, estimate))
        };
        let mut moves: Vec<_> = analysis.moves.iter().map(prospect).collect();
        moves.sort_by_key(|one| Reverse(one.1.merit()));
        if let Some((played, _)) = next {
            self.confirm(game, played, &mut moves, limits, stop);
        }
        let whole = Prospect::new(margin(analysis.value), analysis.exact);
        let prospect = of_position(game, &moves, whole);
        let is_sound = |pit| moves.iter().any(|one| one.0 == pit && one.1.cost(prospect).0 < SEED);
        let determined = cdg::within_reach(game, is_sound);
        Assessment { prospect, moves, determined }
    }

    /// The move played has had a search of its own, from the next position. So a move must have one
    /// too before it is called clearly better.
    fn confirm(
        &mut self,
        game: &Game,
        played: Pit,
        moves: &mut [(Pit, Prospect)],
        limits: Limits,
        stop: &AtomicBool,
    ) {
        let Some(&(_, own)) = moves.iter().find(|one| one.0 == played) else { return };
        let mut searched = vec![played];
        while let (pit, claim) = moves[0]
            && !(claim.exact || searched.contains(&pit) || own.cost(claim).0 < SEED)
        {
            let after = game.after(pit);
            let Analysis { value, exact, .. } = self.analyse(&after, limits, stop);
            let margin = Seeds(-value.0 - after.position().lead() * SEED);
            let found = self.settled(game, pit, Prospect::new(margin, exact));
            moves[0].1 = if claim.proved { found.proving(claim.expected) } else { found };
            moves.sort_by_key(|one| Reverse(one.1.merit()));
            searched.push(pit);
        }
        // Of equal moves, the one played is the best.
        moves.sort_by_key(|one| (Reverse(one.1.merit()), one.0 != played));
    }

    /// A move's prospect, once the rules and a search for a proof have had their say.
    fn settled(&self, game: &Game, pit: Pit, estimate: Prospect) -> Prospect {
        let (side, after) = (game.position().side(), game.after(pit));
        if let Some(outcome) = after.outcome().filter(|_| game.outcome().is_none()) {
            let ended = Prospect::of_outcome(&outcome, side);
            let is_early = outcome.ending == Ending::Majority;
            return if is_early { estimate.proving(ended.expected) } else { ended };
        }
        let likely = Expected::of_lead(estimate.margin.0);
        let tables = self.tables_for(game.rules()).filter(|_| !estimate.proved);
        let is_proved = |tables| match likely {
            Expected::Win => proof::loses(&after.position(), game.rules(), tables),
            Expected::Loss => proof::wins(&after.position(), game.rules(), tables),
            _ => false,
        };
        if tables.is_some_and(is_proved) { estimate.proving(likely) } else { estimate }
    }
}

/// A position is worth its best move, but is proved only if no other could be better. `searched` is
/// what the position's own search made of it.
fn of_position(game: &Game, moves: &[(Pit, Prospect)], searched: Prospect) -> Prospect {
    let ended = game.outcome().filter(|it| it.ply == game.moves().len());
    if let Some(outcome) = ended.filter(|it| it.ending != Ending::Majority) {
        return Prospect::of_outcome(&outcome, game.position().side());
    }
    let Some(&(_, best)) = moves.first() else { return searched };
    let is_shown = searched.exact && searched.margin == best.margin;
    let exact = best.exact && (is_shown || moves.iter().all(|one| one.1.exact));
    let proved = exact || best.is_proved_win() || moves.iter().all(|one| one.1.proved);
    let expected =
        if best.expected == Expected::Draw && !proved { Expected::Close } else { best.expected };
    Prospect { expected, proved, margin: best.margin, exact }
}
