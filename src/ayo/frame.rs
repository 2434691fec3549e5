//! A position as a page draws it, with the move that led there.

use std::collections::BTreeMap;

use ayo::{Bar, Pit, Position, Turn};
use messages::{Text, message};
use serde::Serialize;

use super::{Side, sentences};

/// A position in Ayo, and the move that led to it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct AyoFrame {
    /// The seeds in South's six pits and then in North's, in the order of sowing.
    pub pits: Vec<u8>,
    /// South's captured seeds and North's. At the end they include any that were left on the board.
    pub stores: Vec<u8>,
    /// The side to move.
    #[cfg_attr(test, ts(inline))]
    pub turn: Side,
    /// The pits that can be sown; none once the game is over.
    pub legal: Vec<char>,
    /// For each of the mover's pits that has seeds but cannot be sown, the rule that forbids it.
    pub barred: BTreeMap<char, Text>,
    /// The move.
    #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub mv: Option<AyoMove>,
    /// The move in words.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub text: Option<Text>,
    /// If the rules end the game here, why, and what became of the seeds on the board.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub ending: Option<Text>,
    /// The record's comments and variations here.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub comments: Option<Vec<String>>,
}

/// What a move did. Each number is an index of [`AyoFrame::pits`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct AyoMove {
    /// The pit that was sown.
    pub pit: usize,
    /// Where each seed fell, in order.
    pub sown: Vec<usize>,
    /// The pits that were captured, from the last seed backwards.
    pub captured: Vec<usize>,
}

impl AyoFrame {
    /// The position after `from` moves of a game, and each one after it.
    pub(crate) fn all(game: &ayo::Game, from: usize) -> Vec<Self> {
        let turns = [None].into_iter().chain(game.turns().map(Some));
        turns.enumerate().skip(from).map(|(moves, turn)| Self::new(game, moves, turn)).collect()
    }

    pub(crate) fn last(game: &ayo::Game) -> Self {
        Self::new(game, game.moves().len(), game.turns().last())
    }

    fn new(game: &ayo::Game, moves: usize, turn: Option<Turn>) -> Self {
        let (position, rules) = (game.positions()[moves], game.rules());
        let is_open = game.outcome().is_none_or(|outcome| moves < outcome.ply);
        let own = || Pit::row(position.side()).filter(|_| is_open);
        let rule = |pit| match position.bar(pit, rules)? {
            Bar::GrandSlam => Some(message!("ayo_rule.grand_slam", pit = pit.letter())),
            Bar::MustFeed => Some(message!("ayo_rule.must_feed", pit = pit.letter())),
            Bar::WrongSide | Bar::Empty => None,
        };
        let ends_here = game.outcome().is_some_and(|outcome| outcome.ply == moves);
        let is_last = moves == game.moves().len();
        let (pits, stores) =
            seeds_of(&position, if ends_here && is_last { game.leftover() } else { [0; 2] });
        let asides = game.asides.iter().filter(|aside| aside.0 == moves);
        let comments = asides.map(|aside| aside.1.trim_matches(['{', '}']).trim().to_owned());
        Self {
            pits,
            stores,
            turn: Side::of(position.side()),
            legal: own()
                .filter(|&pit| position.bar(pit, rules).is_none())
                .map(Pit::letter)
                .collect(),
            barred: own().filter_map(|pit| Some((pit.letter(), rule(pit)?.into()))).collect(),
            text: turn
                .as_ref()
                .map(|turn| sentences::move_name(turn, &turn.pit.side().name().into())),
            mv: turn.map(AyoMove::of),
            ending: sentences::ending(game).filter(|_| ends_here),
            comments: Some(comments.collect::<Vec<_>>()).filter(|all| !all.is_empty()),
        }
    }
}

/// The pits and the stores, once `leftover` has gone from the one to the other.
fn seeds_of(position: &Position, leftover: [u8; 2]) -> (Vec<u8>, Vec<u8>) {
    let mut to_take: u8 = leftover.iter().sum();
    let left = position.pits().map(|seeds| {
        let taken = seeds.min(to_take);
        to_take -= taken;
        seeds - taken
    });
    (left.into(), position.stores().iter().zip(leftover).map(|(had, got)| had + got).collect())
}

impl AyoMove {
    fn of(Turn { pit, sown, captured, .. }: Turn) -> Self {
        let indices = |pits: Vec<Pit>| pits.into_iter().map(Pit::index).collect();
        Self { pit: pit.index(), sown: indices(sown), captured: indices(captured) }
    }
}
