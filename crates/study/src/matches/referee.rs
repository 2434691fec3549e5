//! Playing one game by the rules.

use std::time::{Duration, Instant};

use arena::Played;
use messages::{Error, error, message};
use serde::Serialize;
use shogi::{Color, History, Move, Position, Score, Verdict};
use usi::{BestMove, Failure};

use super::limits::{Clocks, seconds};
use super::record::Effort;
use super::{Match, PlayedGame, Player, Reason, Side};

/// Adjudication needs this many scores in a row, half from each player.
const AGREED_SCORES: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Rules {
    /// A game of this many moves, the opening's included, is drawn.
    pub max_moves: usize,
    /// How late a move may be. It covers the pipes and the scheduler.
    #[serde(serialize_with = "seconds")]
    pub margin: Duration,
    /// Ends a game once both players agree that one leads by this many points.
    pub adjudicate: Option<u16>,
}

/// A game in progress.
struct Table {
    rules: Rules,
    history: History,
    clocks: Clocks,
    seconds: Vec<Option<f64>>,
    scores: Vec<Option<i32>>,
    effort: [Effort; 2],
}

struct End {
    reason: Reason,
    winner: Option<Color>,
    fault: Option<Error>,
}

impl Default for Rules {
    fn default() -> Self {
        Self { max_moves: 320, margin: Duration::from_millis(100), adjudicate: None }
    }
}

/// Plays the game of pair number `pair` in which the first player has the side `first`.
pub(super) fn play(
    plan: &Match,
    players: &mut [Box<dyn Player>; 2],
    pair: usize,
    first: Side,
) -> Result<PlayedGame, Error> {
    players.iter_mut().try_for_each(|player| player.new_game())?;
    let seats = [first as usize, 1 - first as usize];
    let history = plan.openings[pair % plan.openings.len()].clone();
    let mut table = Table {
        rules: plan.rules,
        clocks: Clocks::new(seats.map(|player| plan.limits[player])),
        seconds: vec![None; history.moves().len()],
        scores: vec![None; history.moves().len()],
        effort: Default::default(),
        history,
    };
    let end = loop {
        let player = &mut players[seats[table.history.position().turn().to_index()]];
        if let Err(end) = table.turn(player.as_mut()) {
            break end;
        }
    };
    let [black, white] = seats.map(|player| plan.names[player].clone());
    let moves: Vec<_> = table.history.moves().iter().map(|mv| mv.to_usi()).collect();
    let game = PlayedGame {
        id: (2 * pair + 1 + first as usize).to_string(),
        black,
        white,
        start: table.history.start_sfen().to_owned(),
        moves: moves.join(" "),
        seconds: table.seconds,
        scores: table.scores,
        end: end.reason.record_word().to_owned(),
        winner: end.winner.map(Side::of),
        reason: end.reason,
        first,
        effort: table.effort,
        fault: end.fault,
    };
    players[0].game_over(game.outcome());
    players[1].game_over(game.outcome().flipped());
    Ok(game)
}

impl Table {
    /// Has the player move, unless the game is over.
    fn turn(&mut self, player: &mut dyn Player) -> Result<(), End> {
        if let Some(end) = self.ending() {
            return Err(end);
        }
        let mover = self.history.position().turn();
        let go = self.clocks.go(mover.to_index());
        let started = Instant::now();
        let reply = player.choose(&self.history, &go);
        let (spent, allowed) = (started.elapsed(), go.time_allowed(mover));
        let reply = reply.map_err(|failure| match failure {
            Failure::Hung(fault) if allowed.is_some() => End::forfeit(mover, Reason::Time, fault),
            failure => End::forfeit(mover, Reason::Crash, failure.into()),
        })?;
        let seconds = spent.as_micros() as f64 / 1e6;
        let effort = &mut self.effort[mover.to_index()];
        effort.searches += 1;
        effort.nodes = effort.nodes.saturating_add(reply.nodes);
        effort.seconds += seconds;
        if let Some(allowed) = allowed.filter(|&allowed| spent > allowed + self.rules.margin) {
            let [spent, allowed] = [spent, allowed].map(|time| time.as_millis() as u64);
            let fault = error!(Engine, "match.late", spent = spent, allowed = allowed);
            return Err(End::forfeit(mover, Reason::Time, fault));
        }
        let mv = judge(self.history.position(), reply.best)?;
        self.clocks.charge(mover.to_index(), spent);
        self.history.play(mv);
        self.seconds.push(Some(seconds));
        self.scores.push(reply.score.map(Score::points));
        Ok(())
    }

    fn ending(&self) -> Option<End> {
        let position = self.history.position();
        let (reason, winner) = match position.verdict() {
            Some(Verdict::Mated) => (Reason::Mate, Some(position.turn().flip())),
            Some(Verdict::Repetition) => (Reason::Repetition, None),
            Some(Verdict::PerpetualCheck { checker }) => {
                (Reason::PerpetualCheck, Some(checker.flip()))
            }
            None if self.history.moves().len() >= self.rules.max_moves => (Reason::MoveLimit, None),
            None => (Reason::Adjudication, Some(self.agreed_winner()?)),
        };
        Some(End { reason, winner, fault: None })
    }

    fn agreed_winner(&self) -> Option<Color> {
        let lead = i32::from(self.rules.adjudicate?);
        let recent = self.scores.last_chunk::<AGREED_SCORES>()?;
        // The count is even, so each of these pairs starts with a score of the player now to move.
        let leads = |sign: i32| {
            recent.chunks(2).all(|pair| match *pair {
                [Some(own), Some(other)] => sign * own >= lead && sign * other <= -lead,
                _ => false,
            })
        };
        let mover = self.history.position().turn();
        leads(1).then_some(mover).or(leads(-1).then_some(mover.flip()))
    }
}

/// The legal move that `best` names, or the end that it makes.
fn judge(position: &Position, best: BestMove) -> Result<Move, End> {
    let mover = position.turn();
    let foul = |found: String, cause: Error| {
        let sfen = position.sfen();
        let fault = cause
            .context(|cause| message!("match.illegal", found = found, cause = cause, sfen = sfen));
        End::forfeit(mover, Reason::IllegalMove, fault)
    };
    match best {
        BestMove::Move { mv, .. } => {
            position.check_move(mv).map_err(|cause| foul(mv.to_usi(), cause.into()))
        }
        BestMove::Resign => {
            Err(End { reason: Reason::Resignation, winner: Some(mover.flip()), fault: None })
        }
        BestMove::Win if position.can_declare_win() => {
            Err(End { reason: Reason::Declaration, winner: Some(mover), fault: None })
        }
        BestMove::Win => {
            Err(foul("win".to_owned(), error!(IllegalMove, "match.false_declaration")))
        }
        BestMove::Unreadable(word) => {
            Err(foul(word.clone(), error!(Syntax, "move.syntax", found = word)))
        }
    }
}

impl End {
    fn forfeit(loser: Color, reason: Reason, fault: Error) -> Self {
        Self { reason, winner: Some(loser.flip()), fault: Some(fault) }
    }
}
