//! One sentence on how a live game stands, for a broadcast.

use fallibility::{PlayerLevel, Rank};
use messages::{Message, message};
use review::Explanation;
use review::render::sentences::{LOST, percent};
use shogi::{Color, Game, Sides, Verdict};

use crate::view;

/// A share below this is told as "1 in N", and one below the next as "fewer than 1 in 100".
const MINORITY: f64 = 0.4;
const RAREST: f64 = 0.01;
const FEW_MOVES: usize = 3;

/// What the sentence is made from. Rates are the mover's.
struct Figures {
    level: PlayerLevel,
    strength: f64,
    hardness: f64,
    sides: Sides,
    mover: Color,
    win_rate: f64,
    practical_win_rate: f64,
    /// How many moves hold, and the share of players who would play one.
    holding: (usize, f64),
    /// The length of the mover's mate if that is established, and the share who would play
    /// its first move.
    mate: Option<(Option<usize>, f64)>,
}

/// `explanation` is of the game's last position.
pub fn headline(game: &Game, explanation: &Explanation) -> Message {
    let Explanation { entry, holding, .. } = explanation;
    let figures = Figures {
        level: entry.level,
        strength: entry.situation.strengths[0],
        hardness: entry.forecast.hardness,
        sides: entry.sides,
        mover: entry.mover,
        win_rate: entry.win_rate(),
        practical_win_rate: entry.forecast.practical_win_rate,
        holding: (holding.moves.len(), holding.probability),
        mate: entry
            .mates
            .mate
            .as_ref()
            .map(|mate| (mate.established_plies(), entry.chance(mate.moves[0]))),
    };
    let (side, score) = (entry.side(), entry.judgement.score);
    match game.history(usize::MAX).position().verdict() {
        _ if game.ending().is_some() => view::result(game),
        _ if entry.declares() => message!("headline.declare", side = side),
        Some(Verdict::Mated) => message!("headline.mated", side = side),
        Some(Verdict::Repetition) if entry.variables.is_none() => message!("headline.repetition"),
        _ if entry.variables.is_none() => message!("explain.over"),
        _ if score.mate_plies().is_some() && score.points() < 0 => {
            message!("headline.being_mated", side = side)
        }
        _ => figures.sentence(),
    }
}

impl Figures {
    fn sentence(&self) -> Message {
        let leads = self.win_rate >= 0.5;
        let leaders = |rate: f64| percent(if leads { rate } else { 1.0 - rate });
        let leader = self.sides.name(if leads { self.mover } else { self.mover.flip() });
        let lead = message!("headline.lead", side = leader, rate = leaders(self.win_rate));
        let (side, (count, instinct)) = (self.sides.name(self.mover), self.holding);
        let share = self.share(instinct);
        match (self.mate, count) {
            (Some((None, first)), _) => {
                message!("headline.some_mate", side = side, share = self.share(first))
            }
            (Some((Some(plies), first)), _) => {
                message!("headline.mate", side = side, plies = plies, share = self.share(first))
            }
            _ if self.win_rate < LOST => {
                let (players, rate) =
                    (self.level.players(self.strength), leaders(self.practical_win_rate));
                message!("headline.practical", lead = lead, players = players, rate = rate)
            }
            (_, 1) if leads && instinct < 0.5 => {
                message!("headline.but_one", lead = lead, share = share)
            }
            (_, 1) => message!("headline.one", lead = lead, side = side, share = share),
            (_, ..=FEW_MOVES) => {
                message!("headline.few", lead = lead, side = side, count = count, share = share)
            }
            _ => message!(
                "headline.many",
                lead = lead,
                side = side,
                hardness = percent(self.hardness)
            ),
        }
    }

    fn share(&self, share: f64) -> Message {
        let player = match (self.level, Rank::nearest(self.strength)) {
            (PlayerLevel::Amateur, _) => message!("headline.amateur"),
            (_, Rank::PRO) => message!("headline.pro"),
            (_, rank) => message!("headline.ranked", rank = rank.name()),
        };
        match share {
            MINORITY.. => {
                message!(
                    "headline.most",
                    players = self.level.players(self.strength),
                    share = percent(share)
                )
            }
            RAREST.. => {
                message!("headline.one_in", player = player, count = share.recip().round() as u32)
            }
            _ => message!("headline.rare", player = player),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lead_that_hangs_on_one_move_is_told_so() {
        let told = |mover, win_rate, holding| {
            let (level, practical_win_rate) = (PlayerLevel::Rank(Rank::PRO), 0.2);
            Figures {
                level,
                strength: Rank::PRO.strength(),
                hardness: 0.3,
                sides: Sides::Even,
                mover,
                win_rate,
                practical_win_rate,
                holding,
                mate: None,
            }
            .sentence()
            .to_string()
        };
        assert_eq!(
            told(Color::Black, 0.94, (1, 0.083)),
            "Black 94%, but only one move holds, and 1 professional in 12 would play it."
        );
        assert_eq!(
            told(Color::White, 0.4, (2, 0.7)),
            "Black 60%. White has 2 moves that hold, and 70% of professionals would play one."
        );
        assert_eq!(
            told(Color::Black, 0.06, (9, 0.9)),
            "White 94%, or 80% with professionals playing on."
        );
    }
}
