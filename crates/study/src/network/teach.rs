//! Lessons: another program's static scores of positions near those of real games.
//!
//! A lesson costs a thirtieth as much as a self-play position, and has no noise from a search.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use fastrand::Rng;
use messages::{Error, error};
use shogi::{Position, Score};

use super::games::{self, PlayedGame, Ply};
use super::samples::winning_capture;
use super::selfplay::random_move;
use super::{Folder, HumanGame};

/// A kill loses at most this many walks.
const SHARD_WALKS: usize = 100_000;
/// A walk is this many random moves, as a search would meet near its leaves.
const WALK_PLIES: usize = 8;
/// A walk starts from one in this many of a game's positions.
const STRIDE: usize = 6;
/// One walk in this many starts from a person's game, if there is self-play too.
const HUMAN_ODDS: u32 = 4;

/// Adds lessons to the folder until it has `walks`, calling `taught` with each number done.
///
/// The `teacher` reads lines of `position sfen ... moves ...`, and answers each with a line of
/// scores for the mover: one for the start, and one after each move.
pub fn teach(
    folder: &Folder,
    humans: &[HumanGame],
    teacher: &Path,
    walks: usize,
    taught: impl Fn(usize),
) -> Result<(), Error> {
    let mut played = Vec::new();
    for path in folder.shards() {
        played.extend(games::load(&path)?);
    }
    for shard in 0..walks.div_ceil(SHARD_WALKS) {
        let (path, count) = (folder.lessons(shard), SHARD_WALKS.min(walks - shard * SHARD_WALKS));
        if !path.exists() {
            let mut walks = gather(humans, &played, count, &mut Rng::with_seed(shard as u64))?;
            let questions: String = walks.iter().map(question).collect();
            let answers =
                ask(teacher, &questions).map_err(|error| storage::io_error(teacher, &error))?;
            mark(&mut walks, &answers).map_err(|cause| cause.in_file(teacher))?;
            games::save(&path, &walks)?;
        }
        taught(count);
    }
    Ok(())
}

fn gather(
    humans: &[HumanGame],
    played: &[PlayedGame],
    count: usize,
    random: &mut Rng,
) -> Result<Vec<PlayedGame>, Error> {
    let mut walks = Vec::new();
    while walks.len() < count {
        let own = random.choice(played).filter(|_| random.u32(..HUMAN_ODDS) != 0);
        let human =
            random.choice(humans).ok_or_else(|| error!(NotEnoughData, "training.no_games"))?;
        let mut visit = |position: &Position| {
            if random.usize(..STRIDE) == 0 {
                walks.push(walk(position, random));
            }
        };
        if let Some(game) = own {
            game.replay(|_, position| visit(position))?;
        } else {
            let mut position = human.after(0);
            visit(&position);
            for &mv in &human.moves {
                position.play(mv);
                visit(&position);
            }
        }
    }
    walks.truncate(count);
    Ok(walks)
}

/// Each move is marked as random, so that no position's target looks ahead to the next.
fn walk(from: &Position, random: &mut Rng) -> PlayedGame {
    let (mut position, mut plies) = (from.clone(), Vec::new());
    while plies.len() < WALK_PLIES {
        let capture = winning_capture(&position);
        let Some(mv) = capture.or_else(|| random_move(&position, random)) else { break };
        let quiet = capture.is_none() && !position.is_in_check();
        plies.push(Ply { played: mv.to_move(), points: 0, quiet, random: true });
        position.play(mv);
    }
    PlayedGame { start: from.sfen(), plies, result: 0 }
}

/// Fills in the teacher's scores.
fn mark(walks: &mut [PlayedGame], answers: &str) -> Result<(), Error> {
    let mut lines = answers.lines();
    for walk in walks {
        let line = lines.next().unwrap_or_default();
        let scores: Result<Vec<i32>, _> = line.split_whitespace().map(str::parse).collect();
        let wanted = walk.plies.len().max(1);
        let scores = scores
            .ok()
            .filter(|scores| scores.len() == wanted)
            .ok_or_else(|| error!(Engine, "training.bad_lesson", wanted = wanted, found = line))?;
        for (ply, points) in walk.plies.iter_mut().zip(scores) {
            ply.points = Score::from_points(points).points() as i16;
        }
    }
    Ok(())
}

/// The position after the last move is not learned from.
fn question(walk: &PlayedGame) -> String {
    let moves = walk.plies.split_last().map_or(&[][..], |(_, before)| before);
    let moves: String = moves.iter().map(|ply| format!(" {}", ply.played.to_usi())).collect();
    format!("position sfen {} moves{moves}\n", walk.start)
}

fn ask(teacher: &Path, questions: &str) -> std::io::Result<String> {
    let mut child = Command::new(teacher).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let input = child.stdin.take();
    let output = std::thread::scope(|scope| {
        // A teacher that stops reading gives too few answers, which is reported.
        scope.spawn(|| input.map(|mut input| input.write_all(questions.as_bytes())));
        child.wait_with_output()
    })?;
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

#[cfg(test)]
mod tests {
    use super::super::samples::add_values;
    use super::*;
    use messages::ErrorKind;

    #[test]
    fn each_quiet_position_is_taught_its_own_score() {
        let mut walks = [walk(&Position::start(), &mut Rng::with_seed(1))];
        let asked = question(&walks[0]);
        assert_eq!(asked.split_once("moves ").unwrap().1.split(' ').count(), WALK_PLIES - 1);
        mark(&mut walks, "600 -600 0 0 0 0 0 99999\n").unwrap();
        let mut samples = Vec::new();
        add_values(&walks[0], 0.0, &mut samples).unwrap();
        assert!(
            (samples[0].target - 0.731).abs() < 1e-3 && (samples[1].target - 0.269).abs() < 1e-3
        );
    }

    #[test]
    fn a_short_or_wordy_answer_is_refused() {
        let mut walks = [walk(&Position::start(), &mut Rng::with_seed(1))];
        for answers in ["", "1 2 3", "1 2 3 4 5 6 7 usiok"] {
            assert_eq!(mark(&mut walks, answers).unwrap_err().kind(), ErrorKind::Engine);
        }
    }
}
