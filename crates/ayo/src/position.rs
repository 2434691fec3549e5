//! A position: the pits, the stores and the side to move.

use std::fmt;
use std::str::FromStr;

use messages::{Error, error, message};

use crate::board::{Board, at};
use crate::rules::{MAJORITY, PITS, Pit, Rules, SEEDS, Side, quoted};

/// Written as Aalina writes it: pits A to F and a to f, South's and North's stores, and the side
/// to move, as in `4-4-4-4-4-4-4-4-4-4-4-4-0-0-S`. It holds at most 48 seeds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub(crate) board: Board,
    stores: [u8; 2],
    side: Side,
}

/// What a move did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Turn {
    pub pit: Pit,
    /// Where each seed fell, in order.
    pub sown: Vec<Pit>,
    /// The pits emptied, from the last seed backwards.
    pub captured: Vec<Pit>,
    /// How many seeds they held.
    pub seeds: u8,
}

/// Why a pit cannot be sown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bar {
    WrongSide,
    Empty,
    GrandSlam,
    MustFeed,
}

impl Default for Position {
    /// The start of a game.
    fn default() -> Self {
        Self::of(Board::new([SEEDS / PITS as u8; PITS]))
    }
}

impl Position {
    /// With South to move and empty stores.
    pub(crate) fn of(board: Board) -> Self {
        Self { board, stores: [0; 2], side: Side::South }
    }

    /// From A to f.
    pub fn pits(&self) -> [u8; PITS] {
        if self.side == Side::South { self.board } else { self.board.flipped() }.pits()
    }

    /// South's, then North's.
    pub fn stores(&self) -> [u8; 2] {
        self.stores
    }

    /// Who is to move.
    pub fn side(&self) -> Side {
        self.side
    }

    /// The seeds still on the board.
    pub fn seeds(&self) -> u8 {
        self.board.seeds() as u8
    }

    /// The mover's store less the opponent's.
    pub fn lead(&self) -> i32 {
        let store = |side: Side| i32::from(self.stores[side as usize]);
        store(self.side) - store(self.side.opponent())
    }

    pub(crate) fn has_majority(&self) -> bool {
        self.stores.iter().any(|&store| store >= MAJORITY)
    }

    /// The legal moves, whatever the stores hold.
    pub(crate) fn moves(&self, rules: Rules) -> impl Iterator<Item = Pit> + use<> {
        let side = self.side;
        self.board.moves(rules).map(move |place| Pit::new(side, place))
    }

    /// The rule that forbids sowing a pit, if one does.
    pub fn bar(&self, pit: Pit, rules: Rules) -> Option<Bar> {
        if pit.side() != self.side {
            Some(Bar::WrongSide)
        } else if self.board.moves(rules).contains(pit.place()) {
            None
        } else if at(self.board.own, pit.place()) == 0 {
            Some(Bar::Empty)
        } else if self.board.moves(Rules::Abapa).contains(pit.place()) {
            Some(Bar::GrandSlam)
        } else {
            Some(Bar::MustFeed)
        }
    }

    pub(crate) fn check(&self, pit: Pit, rules: Rules) -> Result<(), Error> {
        let reason = match self.bar(pit, rules) {
            None => return Ok(()),
            Some(Bar::WrongSide) => message!("ayo.wrong_side", side = self.side.name()),
            Some(Bar::Empty) => message!("ayo.empty_pit"),
            Some(Bar::GrandSlam) => message!("ayo.grand_slam", rules = rules.name()),
            Some(Bar::MustFeed) => message!("ayo.must_feed"),
        };
        let legal: Vec<_> = self.moves(rules).map(|pit| pit.to_string()).collect();
        Err(error!(
            IllegalMove,
            "ayo.illegal",
            pit = pit.letter(),
            reason = reason,
            legal = legal.join(" ")
        ))
    }

    /// The position after a legal move.
    pub(crate) fn after(&self, pit: Pit, rules: Rules) -> Self {
        let (board, taken) = self.board.play(pit.place(), rules);
        let mut stores = self.stores;
        stores[self.side as usize] += taken as u8;
        Self { board, stores, side: self.side.opponent() }
    }

    pub(crate) fn turn(&self, pit: Pit, rules: Rules) -> Turn {
        let after = self.after(pit, rules);
        let sown: Vec<_> = pit.onwards().take(self.pits()[pit.index()].into()).collect();
        // A pit that got a seed is empty only if it was captured.
        let emptied = |pit: &Pit| after.pits()[pit.index()] == 0;
        let captured = sown.iter().copied().rev().take_while(emptied).collect();
        Turn { pit, sown, captured, seeds: self.seeds() - after.seeds() }
    }

    /// How many lines of `depth` moves start here. A line ends at 25 seeds, not at a repetition.
    pub fn perft(&self, rules: Rules, depth: u32) -> u64 {
        match depth {
            0 => 1,
            _ if self.has_majority() => 0,
            1 => self.moves(rules).count() as u64,
            _ => self.moves(rules).map(|pit| self.after(pit, rules).perft(rules, depth - 1)).sum(),
        }
    }
}

impl FromStr for Position {
    type Err = Error;

    /// The stores may be left out, and so may the side, which is then South.
    fn from_str(text: &str) -> Result<Self, Error> {
        let syntax = || error!(Syntax, "ayo.position_syntax", found = quoted(text));
        let mut fields: Vec<_> = text.trim().split(['-', ',', ' ']).collect();
        let side = match fields.pop_if(|last| matches!(*last, "S" | "s" | "N" | "n")) {
            Some("N" | "n") => Side::North,
            _ => Side::South,
        };
        if fields.len() != PITS && fields.len() != PITS + 2 {
            return Err(syntax());
        }
        let mut counts = [0u32; PITS + 2];
        for (count, field) in counts.iter_mut().zip(fields) {
            *count = field.parse().map_err(|_| syntax())?;
        }
        let seeds: u64 = counts.iter().map(|&count| u64::from(count)).sum();
        if seeds > SEEDS.into() {
            return Err(error!(
                IllegalPosition,
                "ayo.too_many_seeds",
                found = seeds,
                limit = SEEDS
            ));
        }
        let [pits @ .., south, north] = counts.map(|count| count as u8);
        let board = if side == Side::South { Board::new(pits) } else { Board::new(pits).flipped() };
        Ok(Self { board, stores: [south, north], side })
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.pits().iter().chain(&self.stores).try_for_each(|count| write!(f, "{count}-"))?;
        f.write_str(if self.side == Side::South { "S" } else { "N" })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::letters;
    use messages::ErrorKind;

    #[test]
    fn perft_matches_aalina() {
        assert_eq!(Position::default().perft(Rules::Abapa, 9), 3_592_872);
    }

    #[test]
    fn text_is_read_back_and_bad_text_is_told_why() {
        let text = "4-2-2-2-1-0-0-0-0-0-0-7-8-22-N";
        assert_eq!(text.parse::<Position>().unwrap().to_string(), text);
        assert_eq!("4-4-4-4-4-4-4-4-4-4-4-4".parse(), Ok(Position::default()));
        let kind = |text: &str| text.parse::<Position>().unwrap_err().kind();
        assert_eq!(kind("4-4-4-4-4-4-4-4-4-4-4-4-1-0-S"), ErrorKind::IllegalPosition);
        assert_eq!(kind("256-0-0-0-0-0-0-0-0-0-0-0"), ErrorKind::IllegalPosition);
        for text in ["", "4-4-S", "4-4-4-4-4-4-4-4-4-4-4-4-0-0-X", "4-4-4-4-4-4-4-4-4-4-4-4-0"] {
            assert_eq!(kind(text), ErrorKind::Syntax);
        }
    }

    #[test]
    fn a_lap_skips_its_own_pit_and_captures_backwards() {
        let position: Position = "0-0-0-0-0-13-0-1-0-0-0-4".parse().unwrap();
        let turn = position.turn("F".parse().unwrap(), Rules::Ayo);
        assert_eq!(letters(&turn.sown), "abcdefABCDEab");
        assert_eq!((letters(&turn.captured).as_str(), turn.seeds), ("ba", 5));
    }
}
