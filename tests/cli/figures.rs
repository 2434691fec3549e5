//! What a review states: nothing that it does not know, and nothing that contradicts itself.

use crate::run::{input, kansosen};
use crate::strict::Value;

const TWO_PIECE: &str =
    "手合割：二枚落ち\n△６二銀 ▲２六歩 △３二金 ▲２五歩 △２二銀 ▲７八金\nまで6手で下手の勝ち\n";

fn text(record: &str, more: &[&str]) -> String {
    let ran = kansosen(&[&["review", "-", "--nodes", "300"], more].concat(), record);
    assert_eq!(ran.code, Some(0), "{}", ran.err);
    ran.out
}

fn json(record: &str) -> Value {
    Value::parse(&text(record, &["--format", "json"]))
}

#[test]
fn a_mate_in_one_that_is_passed_over_is_told_though_the_mate_is_kept() {
    let record = "position sfen 8k/9/7GP/9/9/9/9/9/K8 b 2G 1 moves G*2a 1a2a G*2b";
    let first = &json(record)["moves"][0];
    assert!(first["mate"]["fate"] == "kept" && first["mate"]["passed_over"].flag(), "{first}");
    assert_eq!(json(record)["key_moments"][0].to_string(), r#"{"ply":1,"kind":"missed_mate"}"#);
    assert!(text(record, &[]).contains("Black passed over a mate in 1"));
}

#[test]
fn play_after_a_repetition_is_judged_like_any_other() {
    let circle = "5i5h 5a5b 5h5i 5b5a ".repeat(3);
    let record = format!("position sfen 4k4/9/9/9/9/9/9/9/4K4 b rbg 1 moves {circle}5i4i 5a5b");
    let after = &json(&record)["moves"][12];
    assert!(!after["best"].is_null() && after["win_rate"].number() < 0.1, "{after}");
    assert!(after["loss"].number() < 0.08, "{after}");
    assert!(!text(&record, &[]).contains("Better was ."));
}

#[test]
fn a_bare_position_makes_no_claim_about_the_book() {
    let told = text("4k4/9/4P4/9/9/9/9/9/4K4 b G 1", &[]);
    assert!(told.contains("A position, with no moves.") && !told.contains("book"), "{told}");
    assert!(text("startpos moves 7g7f", &[]).contains("\n1 move.\n"));
}

#[test]
fn a_handicap_game_has_its_own_words_and_no_even_opening() {
    let told = text(TWO_PIECE, &["--lang", "ja"]);
    assert!(told.contains("下手の勝率") && told.contains("二枚落ち"), "{told}");
    assert!(!["先手", "後手", "相掛かり"].iter().any(|word| told.contains(word)), "{told}");
    let formations = &json(TWO_PIECE)["formations"];
    assert!(
        formations["handicap"] == "two-piece" && formations["family"] == "other",
        "{formations}"
    );
    assert!(formations["black"]["opening"].is_null());
}

#[test]
fn a_player_is_a_whole_name() {
    let games = ["森", "森下卓", "森内俊之", "森 九段"]
        .map(|name| format!(r#"{{"black":"{name}","white":"x","moves":"7g7f"}}"#));
    let report = Value::parse(&text(&games.join("\n"), &["--player", "森", "--format", "json"]));
    assert_eq!(report["names"].to_string(), r#"["森","森 九段"]"#);
}

#[test]
fn a_gambit_is_named_beside_the_opening_that_follows_it() {
    let told = kansosen(
        &["formations", &input("wrong_diagonal_then_fourth_file.usi"), "--lang", "ja"],
        "",
    )
    .out;
    assert!(told.contains("筋違い角") && told.contains("四間飛車"), "{told}");
}

#[test]
fn only_searches_shorter_than_the_risk_models_draw_a_warning() {
    let mated = "4k4/4G4/4P4/9/9/9/9/9/4K4 w - 1";
    assert!(!kansosen(&["review", mated], "").out.contains("fitted"));
    assert!(text(mated, &[]).contains("fitted to longer searches"));
}

/// What ShogiHome graphs for one position's comment lines: above zero where Black is ahead. It takes
/// a mate as a signed count, so a count of zero would be White's, and takes no count as a long mate.
fn shogihome_score<'a>(lines: impl Iterator<Item = &'a str>) -> Option<i64> {
    let read = |line: &str| {
        if let Some(points) = line.strip_prefix("#評価値=") {
            return points.parse().ok();
        }
        let (winner, count) = line.strip_prefix("#詰み=")?.split_once("勝ち")?;
        let count: i64 = count.trim_matches([':', '手']).parse().unwrap_or(10_000);
        let signed = if winner == "先手" { count } else { -count };
        Some(if signed > 0 { 1_000_000 } else { -1_000_000 })
    };
    lines.filter_map(read).last()
}

#[test]
fn shogihome_graphs_every_position_for_the_right_side() {
    let example = kansosen(&["convert", "examples/self-play.kif", "--to", "usi"], "").out;
    let white_mates = "position sfen 4k4/9/9/9/9/9/4p4/9/4K4 w g 1 moves G*5h".to_owned();
    for record in [std::fs::read_to_string(input("black_mates.usi")).unwrap(), white_mates, example]
    {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("review.kifu");
        text(&record, &["-o", file.to_str().unwrap()]);
        let annotated = kansosen::Records::open(&file).unwrap().next().unwrap().unwrap();
        let (game, report) = (kansosen::internal::game(&annotated), json(&record));
        for (position, id) in
            report["moves"].items().iter().chain([&report["final"]]).zip(game.main_line())
        {
            let for_black = if position["sfen"].text().contains(" b ") { 1.0 } else { -1.0 };
            let graphed =
                shogihome_score(game.node(id).comments.iter().map(String::as_str)).unwrap();
            assert_eq!(
                graphed.signum(),
                ((for_black * position["score"].number()) as i64).signum(),
                "{position}"
            );
        }
    }
}

#[cfg(unix)]
#[test]
fn a_cache_tells_two_engines_of_one_name_apart() {
    use std::os::unix::fs::PermissionsExt;

    let folder = tempfile::tempdir().unwrap();
    let score = |file: &str, points: i32| {
        let (path, cache) = (folder.path().join(file), folder.path().join("cache"));
        let script = format!(
            "#!/bin/sh\nwhile read -r line; do case $line in\n\
             usi) echo 'id name Twin'; echo usiok;;\nisready) echo readyok;;\nquit) exit;;\n\
             position*5i5h*) reply=5a5b;;\nposition*) reply=5i5h;;\n\
             go*) echo \"info depth 1 score cp {points} pv $reply\"; echo \"bestmove $reply\";;\nesac; done\n"
        );
        std::fs::write(&path, script).unwrap();
        std::fs::set_permissions(&path, PermissionsExt::from_mode(0o755)).unwrap();
        let args = [
            "--engine",
            path.to_str().unwrap(),
            "--cache",
            cache.to_str().unwrap(),
            "--format",
            "json",
        ];
        Value::parse(&text("4k4/9/9/9/9/9/9/9/4K4 b - 1", &args))["final"]["score"].number()
    };
    assert_eq!([score("one", 100), score("two", 200), score("one", 3000)], [100.0, 200.0, 3000.0]);
}
