//! CSA and JKF.

use shogi::{Color, Ending};

use crate::{comments, game, lines, moves, notes, read, refusal};

#[test]
fn csa_may_have_a_title_joined_statements_and_late_headers() {
    let game = game(
        "昨日の将棋\nN+Smith, J.\nPI,+\n+7776FU ,T3 ,'a, b\n%TORYO,T1\n$END_TIME:2025/01/31\n",
    );
    assert_eq!((moves(&game).as_str(), game.player(Color::Black)), ("7g7f", Some("Smith, J.")));
    assert_eq!(comments(&game), ["昨日の将棋", "a, b"]);
    assert_eq!(game.header("終了日時"), Some("2025/01/31"));
}

#[test]
fn csa_games_part_without_a_slash_and_a_bad_one_spares_the_rest() {
    let games = read("V2.2\nPI\n+\n+7775FU\n-3334FU\nV2.2\nPI\n+\n+2726FU\n/\n+5756FU\n/\n");
    assert!(games[0].as_ref().unwrap_err().to_string().starts_with("line 4: “+7775FU”"));
    assert_eq!(games[1..].iter().flatten().map(moves).collect::<Vec<_>>(), ["2g2f", "5g5f"]);
}

#[test]
fn a_csa_foul_is_charged_to_the_side_named() {
    for (ending, winner) in [
        ("%+ILLEGAL_ACTION", Color::White),
        ("%-ILLEGAL_ACTION", Color::Black),
        ("-3335FU\n%ILLEGAL_MOVE", Color::Black),
    ] {
        assert_eq!(game(format!("+7776FU\n{ending}")).winner(), Some(winner), "{ending}");
    }
}

#[test]
fn an_unknown_csa_ending_is_kept_and_told() {
    let text = "+7776FU\n%DISCONNECT";
    assert_eq!(
        (game(text).ending(), comments(&game(text))),
        (Some(Ending::Unknown), vec!["%DISCONNECT"])
    );
    assert!(notes(text).contains("this ending is not known"));
}

#[test]
fn jkf_may_leave_out_origins_and_put_forks_first() {
    let jkf = r#"{"moves": [{"comments": ["a\nb"]},
{"forks": [[{"move": {"to": {"x": 2, "y": 6}, "piece": "FU"}}]],
 "move": {"to": {"x": 5, "y": 8}, "piece": "KI", "relative": "L"}}], "header": {"先手": "太郎"}}"#;
    assert_eq!(lines(&game(jkf)), ["6i5h", "2g2f"]);
    assert_eq!(comments(&game(jkf)), ["a", "b"]);
}

#[test]
fn what_is_wrong_is_refused_with_its_line_and_cause() {
    let jkf = |entry: &str| format!("{{\"header\": {{}},\n\"moves\": [{{}},\n{entry}]}}");
    for (text, line, cause) in [
        ("PI\n+\n+7776F".into(), 3, "not a whole CSA move"),
        ("PI\n+\n-3334FU".into(), 3, "it is Black's turn"),
        ("PI\n+\n+7776GI".into(), 3, "the piece on 77 is P"),
        ("PI\n+\n+7776FU\nhello\n-3334FU".into(), 4, "not a CSA statement"),
        ("PI\n+\n+7776FU\n%TOR".into(), 4, "no known ending"),
        ("PI82KA\n-".into(), 1, "does not set up a position"),
        ("P-51OU\nP+59OU\nP+19OU\nP+00FU\n+".into(), 3, "Black has more than one king"),
        ("P1 *  *  *  * -OU *  *  *  * \n+".into(), 1, "1 of its nine ranks"),
        (jkf(r#"{"move": {"to": {"x": 7, "y": 10}, "piece": "FU"}}"#), 3, "from 1 to 9"),
        (jkf(r#"{"move": {"to": "7f"}}"#), 3, "the JSON is not as expected"),
        (jkf("{} {}"), 3, "the JSON needs “,” here"),
        (jkf("{").replace("]}", ""), 3, "the JSON stops before its end"),
    ] {
        let said = refusal(&text);
        assert!(said.starts_with(&format!("line {line}: ")) && said.contains(cause), "{said}");
    }
}
