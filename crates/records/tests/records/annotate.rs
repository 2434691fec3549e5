//! Annotating keeps what is the user's, and replaces what is ours.

use kansosen_records::{Annotation, Format, annotate};
use shogi::{Game, Move, Score};

use crate::{comments, game, lines, moves, written};

const OWN: &str =
    "1 ７六歩(77)\n*自分のメモ\n*#評価値=5\n2 ３四歩(33)+\n3 ２六歩(27)\n変化：2手\n2 ８四歩(83)";

fn annotation(ply: usize, score: Score, comment: &str, lines: &[&str]) -> Annotation {
    let line = |line: &&str| line.split(' ').map(|usi| Move::from_usi(usi).unwrap()).collect();
    let lines = lines.iter().map(line).collect();
    let mate_plies = score.mate_plies().map(|plies| plies as usize);
    Annotation { mate_plies, ply, score: Some(score), comments: vec![comment.into()], lines }
}

fn first_review() -> [Annotation; 2] {
    [
        annotation(
            1,
            Score::from_points(-40),
            "one\ntwo",
            &["8c8d 2g2f", "5c5d 2g2f 5d5e", "5c5d 5g5f"],
        ),
        annotation(3, Score::mate_in(7), "end", &["8c8d"]),
    ]
}

/// Annotates a game, and reads it back from its file.
fn saved(mut game: Game, annotations: &[Annotation]) -> Game {
    annotate(&mut game, annotations);
    crate::game(written(&game, Format::Kifu))
}

#[test]
fn scores_are_from_blacks_side_and_the_main_line_stays() {
    let game = saved(game(OWN), &first_review());
    assert_eq!(moves(&game), "7g7f 3c3d 2g2f");
    assert_eq!(lines(&game)[1..], ["7g7f 8c8d 2g2f", "7g7f 5c5d 2g2f 5d5e", "7g7f 5c5d 5g5f"]);
    let signed = "#エンジン=Kansosen";
    assert_eq!(
        comments(&game)[..9],
        [
            "自分のメモ",
            "#評価値=5",
            "[Kansosen] one",
            "[Kansosen] two",
            "#評価値=40",
            signed,
            "[Kansosen] end",
            "#詰み=後手勝ち:7手",
            signed
        ]
    );
}

#[test]
fn annotating_again_gives_what_annotating_once_would() {
    let second = [annotation(2, Score::DRAW, "other", &["8h2b+ 3a2b"])];
    for review in [&first_review()[..], &second, &[]] {
        let twice = saved(saved(game(OWN), &first_review()), review);
        assert_eq!(written(&twice, Format::Kifu), written(&saved(game(OWN), review), Format::Kifu));
    }
}

#[test]
fn what_the_user_adds_to_our_branch_stays() {
    let text = written(&saved(game(OWN), &first_review()), Format::Kifu);
    let edited = text.replace("５六歩(57)\n", "５六歩(57)\n*なるほど\n");
    let cleared = saved(game(edited), &[]);
    assert_eq!(lines(&cleared)[1..], ["7g7f 8c8d", "7g7f 5c5d 5g5f"]);
    assert_eq!(comments(&cleared), ["自分のメモ", "#評価値=5", "なるほど"]);
}
