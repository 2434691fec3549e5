//! What people and apps write in KIF, KI2 and BOD.

use kansosen_records::Format;
use messages::Lang;
use shogi::{Color, Ending};

use crate::{comments, game, lines, moves, notes, read, refusal, written};

const BEFORE_FOUL: &str = "▲２六歩△８四歩▲２五歩△８五歩▲２四歩△同歩▲同飛△３二金\n";

fn diagram(sfen: &str) -> String {
    shogi::diagram(&shogi::Position::from_sfen(sfen).unwrap(), shogi::Sides::Even, Lang::Japanese)
}

#[test]
fn moves_may_be_worded_in_many_ways() {
    for text in [
        "▲７六歩△３四歩▲２二角成△同銀▲４五角△４二王",
        "☗76歩 ☖34歩 ☗22角成 ☖同 銀 ☗45角打 ☖42玉",
        "▼７６歩、▽３４歩、▼２２角成、▽２二同銀、▼４五角、▽４二玉上",
        "７六歩 ３四歩 ２二角成 仝銀 ４五角 ４二玉",
        "1 ▲７六歩(77)\n2 △３四歩(33)\n3 ▲２二角成(88)\n4 △同　銀(31)\n5 ▲４五角\n6 △４二玉(51)",
        "1７六歩（77）\n2.３四歩 (33)\n３　２二角成(88)\n4\t同銀(31)\n5 ４五角(00)\n6 ４二王(51)",
    ] {
        assert_eq!(moves(&game(text)), "7g7f 3c3d 8h2b+ 3a2b B*4e 5a4b", "{text}");
    }
}

#[test]
fn a_move_without_an_origin_is_a_drop_only_where_others_have_one() {
    let start = diagram("4k4/9/9/9/9/9/9/4G4/K8 b G 1");
    assert_eq!(moves(&game(format!("{start}1 ５七金\n2 ５二玉(51)"))), "G*5g 5a5b");
    assert_eq!(moves(&game(format!("{start}▲５七金 △５二玉"))), "5h5g 5a5b");
}

#[test]
fn times_may_have_any_layout() {
    for time in [
        "( 1:05/00:02:00)",
        "(01:05 / 00:02:00)",
        "(1:5/)",
        "(0:01:05/0:02:00)",
        "（１：０５）",
        "1:05/2:00",
        "(65秒)",
    ] {
        let game = game(format!("1 ７六歩(77) {time}+"));
        let spent = game.node(game.main_line().last().unwrap()).time.unwrap().spent;
        assert_eq!(spent.as_secs(), 65, "{time}");
    }
}

#[test]
fn every_handicap_has_its_pieces() {
    for (name, ranks) in [
        ("右香落ち", "1nsgkgsnl/1r5b1"),
        ("飛落", "lnsgkgsnl/7b1"),
        ("3枚落ち", "lnsgkgsn1/9"),
        ("五枚落ち", "2sgkgsn1/9"),
        ("左五枚落ち", "1nsgkgs2/9"),
        ("左七枚落ち", "2sgkg3/9"),
        ("右七枚落ち", "3gkgs2/9"),
        ("１０枚落ち", "4k4/9"),
    ] {
        let sfen = game(format!("手合割：{name}")).start().sfen();
        assert!(sfen.starts_with(&format!("{ranks}/")) && sfen.contains(" w "), "{name}: {sfen}");
    }
    assert!(refusal("手合割：トンボ\n1 ３四歩(33)").contains("no known handicap"));
}

#[test]
fn a_diagram_may_deal_the_rest_and_leave_the_turn_to_the_first_move() {
    let start = diagram("4k4/9/4P4/9/9/9/9/9/9 b G 1").replace("先手番\n", "");
    let rest = game(start.replace("なし", "残り全部"));
    assert_eq!(rest.start().sfen(), "4k4/9/4P4/9/9/9/9/9/9 b G2r2b3g4s4n4l17p 1");
    assert_eq!(game(format!("{start}1 ４一玉(51)")).start().turn(), Color::White);
    let later =
        game(format!("{start}手数＝41  ▲５三歩  まで\n42 ４一玉(51)\n変化：42手\n42 ６一玉(51)"));
    assert_eq!((later.start().game_ply(), lines(&later)), (42, vec!["5a4a".into(), "5a6a".into()]));
}

#[test]
fn titles_and_chat_around_a_game_are_kept_as_comments() {
    let text = "見て！ https://example.com/1\n▲７六歩からの将棋です\n10 分切れ負け\n先手:太郎\n\n▲７六歩\nまで1手で中断\nどう？";
    let game = game(text);
    assert_eq!((moves(&game).as_str(), game.player(Color::Black)), ("7g7f", Some("太郎")));
    assert_eq!(
        comments(&game),
        ["見て！ https://example.com/1", "▲７六歩からの将棋です", "10 分切れ負け", "どう？"]
    );
}

#[test]
fn stray_text_stands_only_where_the_numbers_show_that_no_move_is_lost() {
    let wrapped = "1 ７六歩(77)\n*長い\nコメント\n2 ３四歩(33)";
    assert_eq!(comments(&game(wrapped)), ["長い", "コメント"]);
    assert!(notes(wrapped).starts_with("line 3: “コメント”"));
    assert!(refusal("▲７六歩\n三四ふ 二六ふ\n△８四歩").starts_with("line 2: “三四ふ 二六ふ”"));
}

#[test]
fn what_is_wrong_is_refused_with_its_line_text_and_cause() {
    for (text, said) in [
        ("1 ７六歩(77)\n4 ３四歩(33)", "line 2: “4 ３四歩(33)”: move 2 should come here"),
        ("1 ７六銀(77)", "line 1: “７六銀(77)”: the piece on 77 is P"),
        ("1 ７五歩(77)", "line 1: “７五歩(77)”: the move is illegal: the piece cannot reach"),
        ("手合割：平手\n1 ７六ふ(77)", "line 2: “1 ７六ふ(77)”: this is not a whole move"),
        ("1 ７六歩(77)\n2 ３四歩(33) ( 0:0", "line 2: “2 ３四歩(33) ( 0:0”: this is not a whole"),
        ("▲７六歩 ▲２六歩", "line 1: “▲２六歩”: it is White's turn"),
        ("▲同歩", "line 1: “▲同歩”: 同 needs a move before it"),
        ("▲５八金", "line 1: “▲５八金”: the pieces on 49 and 69 can both"),
        ("▲７八金左", "line 1: “▲７八金左”: the move is illegal"),
        ("▲７六歩\nまで7手で先手の勝ち", "line 2: “まで7手で先手の勝ち”: the record has 1 move up"),
        (
            "1 ７六歩(77)\n2 投了\n3 ３四歩(33)",
            "line 3: “３四歩(33)”: a move cannot follow the end",
        ),
        ("▲７六歩\n変化：5手\n▲２六歩", "line 2: “変化：5手”: there is no such move"),
        ("▲７六歩\n変化：1手", "line 2: “変化：1手”: this branch has no moves"),
        (
            "手合割：平手\n初手から▲７六歩",
            "line 2: “初手から▲７六歩”: this line is among the moves",
        ),
        ("見て\n▲７六歩 △３四ふ", "line 2: “▲７六歩 △３四ふ”: this is not a whole move"),
        ("先手：太郎", "line 1: “先手：太郎”: there are headers here, but no moves"),
    ] {
        assert!(refusal(text).starts_with(said), "{}", refusal(text));
    }
    let japanese = read("▲５八金").remove(0).unwrap_err().text(Lang::Japanese);
    assert!(japanese.starts_with("1行目: 「▲５八金」: ４九と６九のどちらの駒か"), "{japanese}");
}

#[test]
fn a_last_move_that_is_a_foul_loses() {
    for ending in ["", "\nまで9手で後手の反則勝ち", "\nまで9手で先手の反則負け", " 反則勝ち"]
    {
        let text = format!("{BEFORE_FOUL}▲５五歩{ending}");
        let game = game(&text);
        assert_eq!((game.moves().count(), game.ending()), (8, Some(Ending::LostByFoul)), "{text}");
        assert_eq!(notes(&text).contains("read as a loss by foul"), ending.is_empty());
    }
    assert_eq!(game("1 ７五歩(77)\n2 反則勝ち").winner(), Some(Color::White));
}

#[test]
fn the_closing_line_gives_the_ending_and_has_the_last_word_on_the_winner() {
    for (closing, ending) in [
        ("まで1手で先手の勝ち", Ending::Resigned),
        ("まで1手で後手の投了", Ending::Resigned),
        ("まで1手で後手の勝ち", Ending::Won),
        ("まで1手で後手の時間切れにより先手の勝ち", Ending::OutOfTime),
        ("まで1手で後手の入玉勝ち", Ending::DeclaredWin),
        ("まで1手で接続切れにより先手の勝ち", Ending::Lost),
        ("2 接続切れ\nまで1手で後手の勝ち", Ending::Won),
        ("2 中断\nまで1手で先手の勝ち", Ending::Lost),
        ("2 投了\nまで1手で後手の勝ち", Ending::Won),
        ("2 反則勝ち\nまで1手で先手の反則勝ち", Ending::LostByFoul),
        ("まで1手で雨天順延", Ending::Unknown),
    ] {
        assert_eq!(game(format!("1 ７六歩(77)\n{closing}")).ending(), Some(ending), "{closing}");
    }
    let won = game("▲７六歩\nまで1手で後手の勝ち");
    assert_eq!(game(written(&won, Format::Kifu)).ending(), Some(Ending::Won));
}

#[test]
fn games_part_even_without_headers_and_a_bad_one_spares_the_rest() {
    let text = "```\n0 開始局面\n1 ７六歩(77)\n1 ２六歩(27)\nまで1手で中断\n棋戦：甲\n▲５六歩\n手数----\n1 ７六ふ\n先手：乙\n▲１六歩\n```";
    let games = read(text);
    let found: Vec<_> =
        games.iter().map(|game| game.as_ref().map_or("refused".into(), moves)).collect();
    assert_eq!(found, ["7g7f", "2g2f", "5g5f", "refused", "1g1f"]);
    assert_eq!(games[2].as_ref().unwrap().header("棋戦"), Some("甲"));
}

#[test]
fn branches_in_rising_order_find_their_lines() {
    let main = "1 ７六歩(77)\n2 ３四歩(33)+\n3 ２六歩(27)+\n";
    let last = "変化：3手\n手数----指手--\n3 ６六歩(67)";
    for first in ["変化：2手\n2 ８四歩(83)\n", "変化：2手\n2 ８四歩(83)\n3 ６八銀(79)\n"]
    {
        assert_eq!(lines(&game(format!("{main}{first}{last}")))[1], "7g7f 3c3d 6g6f");
    }
}
