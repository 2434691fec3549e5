//! A short lesson in the rules, played on the board. Every figure in it comes from playing the move.

use std::collections::BTreeMap;

use ayo::{Game, Rules, Turn};
use messages::{Message, Text, message};
use serde::Serialize;

use super::{AyoFrame, sentences};

/// One step of the lesson. A list of them is the answer to `GET /api/ayo/lesson`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct LessonStep {
    /// What it teaches.
    pub title: Text,
    /// The rule, and what to do.
    pub task: Text,
    /// The position. The learner is South.
    pub frame: AyoFrame,
    /// What comes of sowing each pit that can be sown.
    pub answers: BTreeMap<char, LessonAnswer>,
}

/// What comes of one move in a step of the lesson.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct LessonAnswer {
    /// The position after it.
    pub frame: AyoFrame,
    /// Whether it did what was asked.
    pub right: bool,
    /// What happened.
    pub sentence: Text,
}

struct Step {
    /// The title, the task, and what to say once it is done.
    words: [Message; 3],
    rules: Rules,
    start: &'static str,
    /// The moves already played.
    moves: &'static str,
    /// The pits that do what is asked.
    right: &'static str,
}

const GRAND_SLAM: &str = "0-3-0-0-1-2-1-2-0-0-0-0-20-19-S";
/// A position, and the moves after which South can bring it back by sowing E.
const CYCLE: (&str, &str) = ("1-0-1-0-0-1-1-0-0-0-0-0-22-22-N", "aCbDcFdAeBf");

/// Sowing, capturing, laps, feeding, the grand slam and the endings, under each rule set where they differ.
pub fn lesson() -> Vec<LessonStep> {
    let step = |start, right, words| Step { words, rules: Rules::Ayo, start, moves: "", right };
    let cycle = |rules, words| Step { rules, moves: CYCLE.1, ..step(CYCLE.0, "E", words) };
    let steps = [
        step(
            "4-4-4-4-4-4-4-4-4-4-4-4-0-0-S",
            "ABCDEF",
            [
                message!("ayo_lesson.sow"),
                message!("ayo_lesson.sow_task"),
                message!("ayo_lesson.sow_done"),
            ],
        ),
        step(
            "5-2-6-4-5-4-5-2-4-5-3-3-0-0-S",
            "D",
            [
                message!("ayo_lesson.capture"),
                message!("ayo_lesson.capture_task"),
                message!("ayo_lesson.capture_done"),
            ],
        ),
        step(
            "3-5-4-0-5-6-4-1-2-1-6-5-3-3-S",
            "E",
            [
                message!("ayo_lesson.chain"),
                message!("ayo_lesson.chain_task"),
                message!("ayo_lesson.chain_done"),
            ],
        ),
        step(
            "2-1-0-3-1-14-0-1-0-4-3-5-7-7-S",
            "F",
            [
                message!("ayo_lesson.lap"),
                message!("ayo_lesson.lap_task"),
                message!("ayo_lesson.lap_done"),
            ],
        ),
        step(
            "2-1-0-4-1-0-0-0-0-0-0-0-20-20-S",
            "D",
            [
                message!("ayo_lesson.feed"),
                message!("ayo_lesson.feed_task"),
                message!("ayo_lesson.feed_done"),
            ],
        ),
        step(
            GRAND_SLAM,
            "BE",
            [
                message!("ayo_lesson.slam"),
                message!("ayo_lesson.slam_task"),
                message!("ayo_lesson.slam_done"),
            ],
        ),
        Step {
            rules: Rules::Abapa,
            ..step(
                GRAND_SLAM,
                "F",
                [
                    message!("ayo_lesson.abapa"),
                    message!("ayo_lesson.abapa_task"),
                    message!("ayo_lesson.abapa_done"),
                ],
            )
        },
        cycle(
            Rules::Ayo,
            [
                message!("ayo_lesson.repeat"),
                message!("ayo_lesson.repeat_task"),
                message!("ayo_lesson.repeat_done"),
            ],
        ),
        cycle(
            Rules::Awari,
            [
                message!("ayo_lesson.awari"),
                message!("ayo_lesson.awari_task"),
                message!("ayo_lesson.awari_done"),
            ],
        ),
        step(
            "1-0-2-5-0-1-3-0-1-0-2-0-23-10-S",
            "D",
            [
                message!("ayo_lesson.win"),
                message!("ayo_lesson.win_task"),
                message!("ayo_lesson.win_done"),
            ],
        ),
    ];
    steps.into_iter().map(Step::played).collect()
}

impl Step {
    fn played(self) -> LessonStep {
        let [title, task, done] = self.words;
        let start = self.start.parse().expect("the lesson's positions are well formed");
        let mut game = Game::from_position(start, self.rules);
        game.replay(self.moves).expect("the lesson's moves are legal");
        let answer = |pit: ayo::Pit| {
            let (mut after, right) = (game.clone(), self.right.contains(pit.letter()));
            let happened = what_happened(&after.play(pit).ok()?, &after);
            let advice = if right { done.clone() } else { message!("ayo_lesson.again") };
            let sentence = sentences::paragraph([happened, advice]);
            Some((pit.letter(), LessonAnswer { frame: AyoFrame::last(&after), right, sentence }))
        };
        LessonStep {
            title: title.into(),
            task: task.into(),
            frame: AyoFrame::last(&game),
            answers: game.legal_moves().into_iter().filter_map(answer).collect(),
        }
    }
}

fn what_happened(turn: &Turn, after: &Game) -> Message {
    let last = turn.sown[turn.sown.len() - 1];
    let (pit, count) = (last.letter(), after.position().pits()[last.index()]);
    match turn.seeds {
        0 if last.side() == turn.pit.side() => message!("ayo_lesson.fell_at_home", pit = pit),
        0 => message!("ayo_lesson.fell", pit = pit, count = count),
        seeds => message!("ayo_lesson.captured", pit = pit, seeds = seeds),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_step_shows_the_rule_that_it_names() {
        let steps = lesson();
        let [_, capture, chain, lap, feed, slam, abapa, repeat, awari, win] = &steps[..] else {
            panic!("{} steps", steps.len())
        };
        let right =
            |step: &LessonStep| step.answers.values().find(|it| it.right).unwrap().frame.clone();
        let captured = |step: &LessonStep| -> Vec<_> {
            let pits = |it: &LessonAnswer| (it.right, it.frame.mv.as_ref().unwrap().captured.len());
            step.answers.values().map(pits).filter(|it| it.1 > 0).collect()
        };
        assert_eq!(
            [capture, chain, lap, abapa, win].map(captured),
            [vec![(true, 1)], vec![(true, 3)], vec![(true, 3)], vec![], vec![(true, 1)]]
        );
        assert_eq!(right(lap).pits[5], 0);
        assert_eq!((&feed.frame.legal, feed.frame.barred.len()), (&vec!['D'], 3));
        assert!(slam.frame.barred[&'F'].en.contains("grand slam") && abapa.frame.barred.is_empty());
        assert_ne!(right(repeat).stores, right(awari).stores);
        for step in [repeat, awari, win] {
            assert!(step.answers.values().all(|it| it.right == it.frame.ending.is_some()));
        }
        for frame in steps.iter().flat_map(|step| [step.frame.clone(), right(step)]) {
            assert_eq!(frame.pits.iter().chain(&frame.stores).sum::<u8>(), 48);
        }
    }
}
