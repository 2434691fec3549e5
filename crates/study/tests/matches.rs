//! The referee, with players that follow a script.

use std::time::Duration;

use kansosen_study::matches::{Limits, Match, PlayedGame, Player, Reason, Reply, Side, Standing};
use shogi::{History, Score, ShortMove};
use usi::{BestMove, Failure, Go};

/// Says the word that stands at the game's move number, whichever side it plays: `MOVE[:SCORE]`.
struct Script(String);

impl Player for Script {
    fn choose(&mut self, history: &History, _: &Go) -> Result<Reply, Failure> {
        let word = self.0.split_whitespace().nth(history.moves().len()).unwrap();
        let (word, score) = word.split_once(':').unwrap_or((word, ""));
        let best = match word {
            "resign" => BestMove::Resign,
            "win" => BestMove::Win,
            "crash" => {
                return Err(Failure::Crashed(messages::error!(Engine, "process.closed_output")));
            }
            "dawdle" => {
                std::thread::sleep(Duration::from_millis(20));
                BestMove::Resign
            }
            _ => BestMove::Move { mv: ShortMove::from_usi(word).unwrap(), ponder: None },
        };
        Ok(Reply { best, score: score.parse().ok().map(Score::from_points), nodes: 10 })
    }
}

fn plan(start: &str) -> Match {
    let openings = vec![usi::parse_position(start).unwrap()];
    Match { openings, ..Match::new(["A".into(), "B".into()], [Limits::nodes(1); 2]) }
}

fn play(plan: &Match, scripts: [&str; 2]) -> (Standing, Vec<PlayedGame>) {
    let mut games = Vec::new();
    let players = || Ok(scripts.map(|script| Box::new(Script(script.into())) as Box<dyn Player>));
    let standing = plan.play(players, |_, pair| games.extend_from_slice(pair)).unwrap();
    (standing, games)
}

fn ending(plan: &Match, script: &str) -> (Reason, Option<Side>) {
    let (_, games) = play(plan, [script; 2]);
    (games[0].reason, games[0].winner)
}

#[test]
fn each_rule_ends_a_game() {
    let (black, white) = (Some(Side::Black), Some(Side::White));
    let entered = "sfen RRBB1GGGG/4K4/PPPP5/9/9/9/9/9/8k b 4S 1";
    let shuffle = "5i5h 5a5b 5h5i 5b5a ".repeat(3);
    let chase = "2e1e 1a2a 1e2e 2a1a ".repeat(3);
    for (start, script, expected) in [
        ("startpos", "7g7f resign", (Reason::Resignation, black)),
        ("startpos", "7g7f 3c3e", (Reason::IllegalMove, black)),
        ("startpos", "win", (Reason::IllegalMove, white)),
        ("startpos", "crash", (Reason::Crash, white)),
        ("startpos", &shuffle, (Reason::Repetition, None)),
        ("sfen 8k/9/9/9/7R1/9/9/9/K8 b - 1", &chase, (Reason::PerpetualCheck, white)),
        ("sfen 4k4/9/4P4/9/9/9/9/9/4K4 b G 1", "G*5b", (Reason::Mate, black)),
        (entered, "win", (Reason::Declaration, black)),
    ] {
        assert_eq!(ending(&plan(start), script), expected, "{script}");
    }
}

#[test]
fn a_game_is_adjudicated_only_while_both_players_agree() {
    let mut plan = plan("startpos");
    plan.rules.adjudicate = Some(1000);
    plan.rules.max_moves = 8;
    let agreed = "7g7f:0 3c3d:1000 2g2f:-1200 8c8d:1500 1g1f:-1000 1c1d:2000 9g9f:-3000 9c9d:0";
    assert_eq!(ending(&plan, agreed), (Reason::Adjudication, Some(Side::White)));
    assert_eq!(ending(&plan, &agreed.replace(":-1000", ":-999")), (Reason::MoveLimit, None));
}

#[test]
fn colours_swap_and_forfeits_go_to_the_player_at_fault() {
    let mut plan = plan("startpos moves 7g7f");
    plan.limits[1].movetime = Duration::from_millis(1);
    plan.rules.margin = Duration::ZERO;
    let (standing, games) = play(&plan, ["- 3c3e", "- dawdle"]);
    assert_eq!((games[0].black.as_str(), games[1].black.as_str()), ("A", "B"));
    assert_eq!((standing.tally.wins, standing.tally.losses), (1, 1));
    let forfeits = standing.conduct.map(|one| (one.illegal_moves, one.time_losses, one.nodes));
    assert_eq!(forfeits, [(1, 0, 10), (0, 1, 10)]);
}
