//! The engine against itself, from positions that people reached.

use engine::{Engine, Evaluation};
use fallibility::informed::{Evidence, Weights};
use fastrand::Rng;
use messages::{Error, error};
use policy::{Level, Policy};
use rayon::prelude::*;
use shogi::{History, Move, Position, Verdict, exchange};

use super::games::{self, PlayedGame, Ply};
use super::starts::{Starts, has_entered};
use super::{Folder, HumanGame};

/// A kill loses at most this many games a thread.
const SHARD_GAMES: u32 = 250;
const LONGEST_GAME: usize = 200;
/// A game is over once both sides have seen this lead for `DECISIVE_PLIES` moves running, unless a
/// king has entered.
const DECISIVE_LEAD: i32 = 3000;
const DECISIVE_PLIES: usize = 4;
/// A search meets many positions that no sensible game would. Random moves show the network some:
/// up to this many at the start, and then one in `RANDOM_ODDS`.
const RANDOM_OPENING: usize = 3;
const RANDOM_ODDS: u32 = 50;
/// In a game played as people would, the search that scores a position gets this part of the nodes.
const SCORING_DIVISOR: u64 = 8;

#[derive(Clone, Copy)]
pub struct Play {
    pub games: u32,
    /// About how many nodes to search for each move.
    pub nodes: u64,
    /// Whether to play the moves that a professional is likely to, in place of the engine's best.
    pub informed: bool,
}

/// Plays the games that the folder's next generation still lacks, calling `played` with each
/// number of games done.
pub fn play(
    folder: &Folder,
    starts: &[HumanGame],
    plan: Play,
    played: impl Fn(u32) + Sync,
) -> Result<(), Error> {
    let (generation, evaluation) = (folder.generation(), folder.player()?);
    (0..plan.games.div_ceil(SHARD_GAMES)).par_bridge().try_for_each(|shard| {
        let path = folder.shard(generation, shard);
        let count = SHARD_GAMES.min(plan.games - shard * SHARD_GAMES);
        if !path.exists() {
            let seed = u64::from(generation) << 32 | u64::from(shard);
            let plan = Play { games: count, ..plan };
            games::save(&path, &series(&evaluation, starts, plan, seed, true)?)?;
        }
        played(count);
        Ok(())
    })
}

/// The same seed gives the same games. Only `wayward` ones have handicaps, and random moves after
/// their start.
pub(super) fn series(
    evaluation: &Evaluation,
    starts: &[HumanGame],
    plan: Play,
    seed: u64,
    wayward: bool,
) -> Result<Vec<PlayedGame>, Error> {
    let (mut engine, mut random) = (Engine::new(evaluation.clone()), Rng::with_seed(seed));
    let (starts, mut games) = (Starts::new(starts, wayward), Vec::new());
    for _ in 0..plan.games {
        let mut position =
            starts.draw(&mut random).ok_or_else(|| error!(NotEnoughData, "training.no_games"))?;
        for _ in 0..random.usize(..=RANDOM_OPENING) {
            if let Some(mv) = random_move(&position, &mut random) {
                position.play(mv);
            }
        }
        games.push(play_out(&mut engine, position, plan, wayward.then_some(&mut random))?);
    }
    Ok(games)
}

/// Usually one that gives nothing away.
pub(super) fn random_move(position: &Position, random: &mut Rng) -> Option<Move> {
    let moves = position.legal_moves();
    let first = *random.choice(moves.iter())?;
    if exchange::see_ge(position, first, 0) {
        Some(first)
    } else {
        random.choice(moves.iter()).copied()
    }
}

/// The likeliest move by the policy and a search together.
fn informed_move(engine: &mut Engine, history: &History, nodes: u64) -> Result<Move, Error> {
    let evidence = Evidence::gather(engine, &Policy::embedded(), history, Level::Pro, nodes)?;
    Ok(Weights::embedded().predict(&evidence, Level::Pro)[0].mv)
}

fn play_out(
    engine: &mut Engine,
    position: Position,
    plan: Play,
    mut random: Option<&mut Rng>,
) -> Result<PlayedGame, Error> {
    let (start, first) = (position.sfen(), position.turn());
    let nodes = if plan.informed { plan.nodes.div_ceil(SCORING_DIVISOR) } else { plan.nodes };
    let (mut history, mut plies) = (History::new(position), Vec::<Ply>::new());
    let winner = loop {
        let position = history.position();
        let mover = position.turn();
        let best = match position.verdict() {
            Some(Verdict::Mated) => break Some(mover.flip()),
            Some(Verdict::PerpetualCheck { checker }) => break Some(checker.flip()),
            Some(Verdict::Repetition) => break None,
            None if plies.len() == LONGEST_GAME => break None,
            None if position.can_declare_win() => break Some(mover),
            None => engine.glance(position, nodes),
        };
        let Some(best) = best else { break Some(mover.flip()) };
        let (points, mv) = (best.score.points(), best.first_move());
        let stray = random.as_deref_mut().and_then(|random| {
            (random.u32(..RANDOM_ODDS) == 0).then(|| random_move(position, random)).flatten()
        });
        let quiet = !position.is_in_check() && !exchange::see_ge(position, mv, 1);
        let played = match stray {
            Some(stray) => stray,
            None if plan.informed => informed_move(engine, &history, plan.nodes)?,
            None => mv,
        };
        plies.push(Ply {
            played: played.to_move(),
            points: points as i16,
            quiet,
            random: stray.is_some(),
        });
        if best.score.mate_plies().is_some() || is_decisive(&plies) && !has_entered(position) {
            break Some(if points > 0 { mover } else { mover.flip() });
        }
        history.play(played);
    };
    let result = winner.map_or(0, |winner| if winner == first { 1 } else { -1 });
    Ok(PlayedGame { start, plies, result })
}

fn is_decisive(plies: &[Ply]) -> bool {
    plies.last_chunk::<DECISIVE_PLIES>().is_some_and(|last| {
        last.iter().all(|ply| i32::from(ply.points).abs() >= DECISIVE_LEAD)
            && last.windows(2).all(|pair| pair[0].points.signum() != pair[1].points.signum())
    })
}
