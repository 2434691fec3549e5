//! From `go` to `bestmove`.

use std::time::Duration;

use messages::{Error, message};
use shogi::{Position, ShortMove};
use usi::{BestMove, Bound, Go, Info};

use super::options::Options;
use super::voice::Voice;
use crate::plan::Advice;
use engine::{Choice, Clock, Engine, Limits, Outcome, Signals};

/// On a clock, a book move is searched only this deep: enough for a score and a move to ponder on.
const BOOK_DEPTH: u32 = 4;

/// What `go` asks of the search. Illegal `searchmoves` are reported and left out.
pub fn limits(go: &Go, position: &Position, options: &Options, voice: &Voice) -> Limits {
    let legal = |&mv: &ShortMove| {
        let checked = position.check_move(mv).inspect_err(|&cause| {
            let left_out = |cause| message!("serve.searchmove", found = mv.to_usi(), cause = cause);
            voice.complain(&Error::from(cause).context(left_out));
        });
        checked.ok()
    };
    let side = position.turn().to_index();
    Limits {
        depth: go.depth,
        nodes: go.nodes,
        move_time: go.movetime,
        clock: go.clock.map(|clock| Clock {
            remaining: clock.time[side],
            increment: clock.increment[side],
            byoyomi: clock.byoyomi,
        }),
        // `movetime` is a time to think for, with no flag to fall.
        overhead: go.clock.map_or(Duration::ZERO, |_| options.overhead()),
        infinite: go.infinite,
        ponder: go.ponder,
        lines: options.lines(),
        entering_king: options.entering_king(),
        only: go.only.iter().filter_map(legal).collect(),
        ..Limits::default()
    }
}

pub fn follow(advice: Advice, limits: &mut Limits, voice: &Voice) {
    match advice {
        Advice::Search(bias) => limits.bias = bias,
        Advice::Book(mv) => {
            voice.say(format_args!("info string book {}", mv.to_usi()));
            limits.only = vec![mv];
            limits.depth = limits.depth.or(limits.clock.map(|_| BOOK_DEPTH));
        }
    }
}

pub fn search(
    engine: &mut Engine,
    position: &Position,
    limits: &Limits,
    signals: &Signals,
    voice: &Voice,
) -> BestMove {
    let report = |outcome: &Outcome| infos(outcome, limits).for_each(|info| voice.say(info));
    answer(&engine.search(position, limits, signals, report), limits, voice)
}

/// Reports a finished search, and words its choice.
pub fn answer(outcome: &Outcome, limits: &Limits, voice: &Voice) -> BestMove {
    infos(outcome, limits).for_each(|info| voice.say(info));
    match outcome.choice {
        Choice::Play(mv) => {
            let line = outcome.lines.iter().find(|candidate| candidate.first_move() == mv);
            let ponder = line.and_then(|candidate| candidate.line.get(1)).map(|mv| mv.to_move());
            BestMove::Move { mv: mv.to_move(), ponder }
        }
        Choice::DeclareWin => BestMove::Win,
        Choice::Resign => BestMove::Resign,
    }
}

fn infos(outcome: &Outcome, limits: &Limits) -> impl Iterator<Item = Info> {
    outcome.lines.iter().zip(1..).map(|(candidate, rank)| Info {
        depth: Some(outcome.depth),
        seldepth: Some(outcome.selective_depth),
        multipv: (limits.lines > 1).then_some(rank),
        score: Some((candidate.score, Bound::Exact)),
        nodes: Some(outcome.nodes),
        time: Some(outcome.elapsed),
        hashfull: Some(outcome.hash_full),
        pv: candidate.line.iter().map(|mv| mv.to_move()).collect(),
    })
}
