//! USI, SFEN and JSON Lines.

use kansosen_records::header;
use shogi::{Color, Ending, STARTPOS};

use crate::{game, moves, read, refusal};

#[test]
fn a_usi_line_may_leave_out_its_opening_words() {
    let sfen = format!("sfen {STARTPOS} moves");
    let labelled = format!("SFEN: {STARTPOS}");
    for start in
        ["position startpos moves", "startpos moves", "moves", "", &sfen, &labelled, STARTPOS]
    {
        assert_eq!(moves(&game(format!("{start} 7g7f 3c3d"))), "7g7f 3c3d", "{start}");
    }
    assert_eq!(game("position startpos moves 7g7f resign").winner(), Some(Color::Black));
}

#[test]
fn a_table_of_problems_gives_each_its_id() {
    let problem = game("id\tsfen\tshortest\nhead-gold\t4k4/9/4P4/9/9/9/9/9/9 b G 1\t1\n");
    assert_eq!(problem.id.as_deref(), Some("head-gold"));
    assert_eq!(problem.start().sfen(), "4k4/9/4P4/9/9/9/9/9/9 b G 1");
}

#[test]
fn json_fields_become_headers_times_and_an_ending() {
    let game = game(
        r#"{"id": "a", "date": "2025-01-31", "opening": "矢倉", "black_rank": 1500, "event": null,
            "start": "startpos", "moves": "7g7f", "seconds": [3], "end": "other", "winner": "black"}"#
            .replace('\n', ""),
    );
    assert_eq!(game.id.as_deref(), Some("a"));
    assert_eq!(game.header(header::DATE), Some("2025/01/31"));
    assert_eq!(game.header(header::OPENING), Some("矢倉"));
    assert_eq!(game.header(header::BLACK_RANK), Some("1500"));
    assert_eq!(game.header(header::EVENT), None);
    assert_eq!((game.ending(), game.winner()), (Some(Ending::Lost), Some(Color::Black)));
    assert_eq!(game.node(game.main_line().nth(1).unwrap()).time.unwrap().spent.as_secs(), 3);
}

#[test]
fn a_bad_line_is_reported_and_the_rest_go_on() {
    let good = r#"{"start": "startpos", "moves": "7g7f"}"#;
    let games = read(format!("{good}\n{}\n{good}\nnonsense\n{good}", &good[..30]));
    let sound: Vec<_> = games.iter().map(Result::is_ok).collect();
    assert_eq!(sound, [true, false, true, false, true]);
    assert!(games[3].as_ref().unwrap_err().to_string().starts_with("line 4: “nonsense”"));
}

#[test]
fn an_illegal_usi_move_is_named_with_its_number() {
    assert_eq!(
        refusal("\nposition startpos moves 7g7f 3c3e"),
        "line 2: “3c3e”: the move is illegal: the piece cannot reach that square (move 2)"
    );
}
