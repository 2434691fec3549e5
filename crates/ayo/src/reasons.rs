//! Why one move is worse than another, read from how play goes after each.

use serde::{Deserialize, Serialize};

use crate::board::{Board, at, total};
use crate::rules::{PITS, ROW};
use crate::{Ending, Game, Pit, Side, Turn, cdg};

/// A capture explains a move only if it comes within this many plies, and the seeds are still lost
/// at the second figure.
const CAPTURE_PLIES: usize = 10;
const LASTING_PLIES: usize = 14;
/// The least difference between the lines that counts.
const LEAST_SEEDS: i32 = 2;
/// A pit with this many seeds goes all the way round the board.
const BIG_HOUSE: usize = PITS;
/// Where nothing else holds, this much of the line is shown.
const PLAIN_PLIES: usize = 8;

/// Libraries store these names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    /// Pits of one or two are captured.
    OpenPit,
    /// One pit is captured, where that was missed.
    Capture,
    /// Several pits are captured at once, where that was missed.
    Chain,
    /// A big house goes round the board and captures.
    BigHouse,
    /// The move sowed a big house, which would have captured more later.
    EarlyHouse,
    /// A player is left with no move that keeps their seeds at home.
    OutOfMoves,
    /// A player must feed an empty row, though another move would keep the seeds.
    ForcedFeed,
    /// A player is left with no seeds, and the other takes the rest.
    Starved,
    /// A position is repeated, and the seeds left are given out.
    Repetition,
    /// A completely determined game is reached.
    Determined,
    /// None of those.
    Positional,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reason {
    pub kind: Kind,
    /// Whether it is something that the best move does to the opponent. Otherwise the move played
    /// lets the opponent do it.
    pub missed: bool,
    /// From the position before the move, starting with one of those two. Its last move shows the reason.
    pub moves: Vec<Pit>,
    /// The pits that that last move captures.
    pub pits: Vec<Pit>,
    /// The seeds that it captures; or those that the ending or the determined game gives the gainer.
    pub seeds: u8,
}

/// A game's moves from some ply on, as one side sees them.
struct Line<'a> {
    game: &'a Game,
    first: usize,
    turns: Vec<Turn>,
    /// The side whose gains are looked for.
    gainer: Side,
}

/// `played` and `best` are the same game up to move `first`.
pub fn find(first: usize, played: &Game, best: &Game) -> Vec<Reason> {
    let mover = played.positions()[first].side();
    let lines = |gainer| [played, best].map(|game| Line::new(game, first, gainer));
    let ([allowing, denying], [missing, taking]) = (lines(mover.opponent()), lines(mover));
    let missed = |reason: Reason| Reason { missed: true, ..reason };
    let early = taking.early_house(&missing).map(missed);
    let gain = || taking.capture(&missing).map(|reason| missed(of_own_capture(reason)));
    let mut captures = Vec::from_iter(early.clone().or_else(gain));
    captures.extend(allowing.capture(&denying));
    if early.is_none() {
        captures.sort_by_key(|reason| reason.moves.len());
    }
    let either =
        |kind| allowing.sooner(kind, &denying).or(taking.sooner(kind, &missing).map(missed));
    let determined = either(Kind::Determined);
    let mut reasons = Vec::from_iter(determined.into_iter().chain(captures).take(2));
    if reasons.is_empty() {
        let endgames = [Kind::Repetition, Kind::ForcedFeed, Kind::OutOfMoves, Kind::Starved];
        let soonest =
            endgames.into_iter().filter_map(either).min_by_key(|it| (it.missed, it.moves.len()));
        let plain =
            || allowing.reason(Kind::Positional, allowing.turns.len().min(PLAIN_PLIES) - 1, 0);
        reasons.push(soonest.unwrap_or_else(plain));
    }
    reasons
}

fn of_own_capture(reason: Reason) -> Reason {
    let kind = match (reason.kind, reason.pits.len()) {
        (Kind::OpenPit, 1) => Kind::Capture,
        (Kind::OpenPit, _) => Kind::Chain,
        (kind, _) => kind,
    };
    Reason { kind, ..reason }
}

/// Whether the mover has a pit whose seeds would all stay in their own row.
fn can_wait(board: Board) -> bool {
    (0..ROW).any(|place| (1..ROW - place).contains(&usize::from(at(board.own, place))))
}

impl<'a> Line<'a> {
    fn new(game: &'a Game, first: usize, gainer: Side) -> Self {
        Self { game, first, turns: game.turns().skip(first).collect(), gainer }
    }

    /// What `side` captures in the first `plies`.
    fn captured(&self, side: Side, plies: usize) -> i32 {
        let own = self.turns.iter().take(plies).filter(|turn| turn.pit.side() == side);
        own.map(|turn| i32::from(turn.seeds)).sum()
    }

    /// The gainer's captures in the first `plies`, less the other side's. A win outweighs any.
    fn net(&self, plies: usize) -> i32 {
        let ended = self.game.outcome().filter(|_| self.turns.len() <= plies);
        let won = ended.and_then(|outcome| outcome.winner).map(|winner| winner == self.gainer);
        let result = won.map_or(0, |won| if won { 100 } else { -100 });
        result + self.captured(self.gainer, plies) - self.captured(self.gainer.opponent(), plies)
    }

    fn reason(&self, kind: Kind, index: usize, seeds: u8) -> Reason {
        let moves = self.turns[..=index].iter().map(|turn| turn.pit).collect();
        Reason { kind, missed: false, moves, pits: Vec::new(), seeds }
    }

    fn capturing(&self, kind: Kind, index: usize) -> Reason {
        let Turn { seeds, captured, .. } = &self.turns[index];
        Reason {
            pits: captured.iter().rev().copied().collect(),
            ..self.reason(kind, index, *seeds)
        }
    }

    /// The first capture that puts the gainer ahead of the `other` line, if the gain lasts.
    fn capture(&self, other: &Self) -> Option<Reason> {
        let is_ahead = |plies| self.net(plies) - other.net(plies) >= LEAST_SEEDS;
        let tells = |&(index, turn): &(usize, &Turn)| {
            let has_more =
                self.captured(self.gainer, index + 1) > other.captured(self.gainer, index + 1);
            turn.pit.side() == self.gainer && turn.seeds > 0 && has_more && is_ahead(index + 2)
        };
        let (index, turn) = self.turns.iter().take(CAPTURE_PLIES).enumerate().find(tells)?;
        let kind = if turn.sown.len() >= BIG_HOUSE { Kind::BigHouse } else { Kind::OpenPit };
        is_ahead(LASTING_PLIES).then(|| self.capturing(kind, index))
    }

    /// Where this line strikes with the big house that the `other` begins by sowing for less.
    fn early_house(&self, other: &Self) -> Option<Reason> {
        let spent = other.turns.first().filter(|turn| turn.sown.len() >= BIG_HOUSE)?;
        let index = self.turns.iter().position(|turn| turn.pit == spent.pit)?;
        (self.turns[index].seeds > spent.seeds).then(|| self.capturing(Kind::EarlyHouse, index))
    }

    /// An event of the endgame, unless the `other` line has it as soon or ends no worse for the loser.
    fn sooner(&self, kind: Kind, other: &Self) -> Option<Reason> {
        let reason = self.event(kind)?;
        let is_shared = other.event(kind).is_some_and(|same| match kind {
            Kind::OutOfMoves | Kind::ForcedFeed => same.moves.len() <= reason.moves.len(),
            _ => same.seeds >= reason.seeds,
        });
        (!is_shared && self.final_lead() > other.final_lead()).then_some(reason)
    }

    /// The gainer's lead where the line stops, with the seeds on the board counted for their row.
    fn final_lead(&self) -> i32 {
        let position = self.game.position();
        let lead = position.lead() + position.board.row_lead();
        let unfinished = if position.side() == self.gainer { lead } else { -lead };
        self.game.outcome().map_or(unfinished, |outcome| {
            let seeds = |side: Side| i32::from(outcome.seeds[side as usize]);
            let lead = seeds(self.gainer) - seeds(self.gainer.opponent());
            lead + 100 * lead.signum()
        })
    }

    fn event(&self, kind: Kind) -> Option<Reason> {
        let positions = &self.game.positions()[self.first..];
        // The loser's moves, each with the board before it. The first move is the one being judged.
        let suffered = |is_so: &dyn Fn(Board) -> bool| {
            let mut own =
                (1..self.turns.len()).filter(|&index| positions[index].side() != self.gainer);
            own.find(|&index| is_so(positions[index].board))
                .map(|index| self.reason(kind, index, 0))
        };
        let ended = |ending| {
            self.game.outcome().filter(|outcome| outcome.ending == ending)?;
            let seeds = self.game.leftover()[self.gainer as usize];
            (seeds > 0).then(|| self.reason(kind, self.turns.len() - 1, seeds))
        };
        match kind {
            Kind::OutOfMoves => suffered(&|board| {
                board.other != 0
                    && total(board.own) > 1
                    && !can_wait(board)
                    && can_wait(board.flipped())
            }),
            Kind::ForcedFeed => suffered(&|board| board.other == 0 && can_wait(board)),
            Kind::Starved => ended(Ending::NoMove),
            Kind::Repetition => ended(Ending::Repetition),
            _ => {
                let is_won =
                    |after| cdg::recognise(after).is_some_and(|it| it.winner == self.gainer);
                let index = positions[1..].iter().position(is_won)?;
                let seeds = positions[index + 1].seeds() - 1;
                (seeds >= cdg::NOTABLE_SEEDS).then(|| self.reason(kind, index, seeds))
            }
        }
    }
}
