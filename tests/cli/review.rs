//! `kansosen review` and `explain`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::Read;
use std::process::Stdio;

use crate::strict::{Value, json};

use crate::run::{Ran, command, kansosen};

/// Black throws away the bishop on move 7.
pub const GIFT: &str = "7g7f 3c3d 2g2f 8c8d 6i7h 4a3b 8h3c+ 2b3c 7i8h";
/// White wins a bishop by taking with the pawn. Taking with the bishop only exchanges them.
const TRAP: &str =
    "position startpos moves 7g7f 3c3d 2g2f 8c8d 2f2e 8d8e 2e2d 2c2d 2h2d 8e8f 8g8f P*8g 2d2c+";
const EXAMPLE: &str = "examples/self-play.kif";

pub fn review(options: &[&str], input: &str) -> Ran {
    kansosen(&[&["review", "--nodes", "600"], options].concat(), input)
}

fn json_of(record: &str) -> Value {
    review(&["-", "--format", "json"], record).json().remove(0)
}

pub fn game(moves: &str) -> String {
    format!("position startpos moves {moves}\n")
}

pub fn example_moves() -> Vec<String> {
    let line = kansosen(&["convert", EXAMPLE, "--to", "usi"], "").out;
    line.split_whitespace().skip(3).map(String::from).collect()
}

/// What may not depend on hindsight, for each position.
fn forecasts(review: &Value) -> Vec<Value> {
    let positions = review["moves"].items().iter().chain([&review["final"]]);
    let fields = "risk risk_10 risk_50 hardness paper_risk practical_win_rate first_win_rate strength choices human";
    positions
        .map(|it| json!(fields.split(' ').map(|field| &it[field]).collect::<Vec<_>>()))
        .collect()
}

#[test]
fn json_tells_each_move_from_the_movers_side() {
    let review = json_of(&json!({ "id": "g1", "start": "startpos", "moves": GIFT }).to_string());
    assert_eq!((&review["id"], review["moves"].items().len()), (&json!("g1"), 9));
    let (gift, capture) = (&review["moves"][6], &review["moves"][7]);
    assert_eq!((&gift["ply"], &gift["played"]), (&json!(7), &json!("8h3c+")));
    assert!(gift["loss"].number() > 0.3 && gift["best"] != gift["played"]);
    assert!(capture["win_rate"].number() > 0.8 && capture["loss"].number() < 0.05);
    let risks = ["risk_50", "risk", "risk_10"].map(|field| gift[field].number());
    assert!(risks.is_sorted() && risks[1] < 0.05 && gift["phase"] == "opening");
    assert!(capture["practical_win_rate"].number() > 0.5);
    assert_eq!(review["key_moments"], json!([{ "ply": 7, "kind": "avoidable_mistake" }]));
    assert_eq!(gift["avoidance"]["difficulty"], "easy");
    assert_eq!(gift["human"].items().len(), 5);
    let last = &review["final"];
    assert!(last["ply"] == 10 && !last.has("played") && !last.has("loss"));
}

#[test]
fn csv_has_a_row_for_each_position_with_the_players_the_clocks_and_the_figures_of_the_json() {
    let timed = json!({ "id": "=1+1", "moves": "7g7f 3c3d 8h3c+", "seconds": [4, 1.5, 10],
        "black": "Sato, \"K\"", "black_rank": "3級", "white": "森", "end": "timeout", "winner": "white" });
    let games = format!("{timed}\n{}", game("2g2f"));
    let table = review(&["-", "--format", "csv"], &games).out;
    let rows: Vec<BTreeMap<String, String>> =
        csv::Reader::from_reader(table.as_bytes()).deserialize().map(Result::unwrap).collect();
    let cells = |row: usize, columns: &str| {
        columns.split(' ').map(|column| rows[row][column].as_str()).collect::<Vec<_>>()
    };
    assert_eq!(rows.len(), 4 + 2);
    assert_eq!(
        cells(0, "game black black_rank white white_rank"),
        ["'=1+1", "Sato, \"K\"", "3級", "森", ""]
    );
    assert_eq!(
        cells(2, "ply side played seconds total_seconds severity winner"),
        ["3", "black", "8h3c+", "10.0", "14.0", "blunder", "white"]
    );
    assert_eq!(cells(3, "ply played seconds loss"), ["4", "", "", ""]);
    assert_eq!(
        cells(4, "game played seconds total_seconds"),
        ["-#2", "2g2f", "", ""].map(|cell| cell.replace('-', "'-"))
    );

    let gift = &json_of(&timed.to_string())["moves"][2];
    for column in
        ["win_rate", "loss", "risk", "risk_10", "risk_50", "practical_win_rate", "seconds"]
    {
        assert_eq!(rows[2][column].parse::<f64>().unwrap(), gift[column].number(), "{column}");
    }
    assert_eq!(rows[2]["sfen"], gift["sfen"].text());
}

#[test]
fn a_count_of_one_is_singular() {
    assert!(review(&["-"], &game("7g7f")).out.contains("\n1 move.\n"));
    assert!(review(&["-"], &game("7g7f 3c3d")).out.contains("\n2 moves.\n"));
}

#[test]
fn forecasts_use_no_hindsight() {
    let moves = example_moves();
    let record = |moves: &[String], winner: &str| {
        json!({ "start": "startpos", "moves": moves.join(" "), "end": "resign", "winner": winner })
            .to_string()
    };
    let whole = forecasts(&json_of(&game(&moves.join(" "))));
    let cut = &moves[..71];
    let resigned = json_of(&record(cut, "black"));
    assert_eq!(forecasts(&resigned), whole[..=71]);
    assert_eq!(forecasts(&json_of(&record(cut, "white").replace("resign", "foul"))), whole[..=71]);

    let predicted = resigned["moves"][70]["human"].items().iter();
    let other =
        predicted.map(|human| human["move"].text()).rfind(|other| *other != cut[70]).unwrap();
    let changed = json_of(&game(&format!("{} {other}", cut[..70].join(" "))));
    assert_eq!(forecasts(&changed)[..=70], whole[..=70]);
}

#[test]
fn jobs_change_nothing_but_the_time() {
    let games = [game(&example_moves().join(" ")), game(GIFT), game("7g7f")].concat();
    let output = |jobs| review(&["-", "--format", "json", "--jobs", jobs], &games).json();
    let alone = output("1");
    assert_eq!(alone.len(), 3);
    assert_eq!(alone, output("3"));
}

#[test]
fn the_report_names_the_turning_point_in_either_language() {
    let english = review(&["-"], &game(GIFT)).out;
    for part in [
        "The costliest move was Black's",
        "Black, to work on:",
        "100% |",
        "Move 7, ",
        "A blunder that was easy to avoid. Black's win rate fell",
        "Black loses a bishop",
        "Better was",
    ] {
        assert_eq!(english.matches(part).count(), 1, "{part} in {english}");
    }
    let japanese = review(&["-", "--lang", "ja"], &game(GIFT)).out;
    assert!(
        japanese.contains("7手目 ▲３三角成: 避けやすい大悪手")
            && japanese.contains("３三の馬がタダです"),
        "{japanese}"
    );
}

#[test]
fn mates_are_told_found_missed_and_threatened() {
    let start = "position sfen 4k4/9/9/4P4/9/9/9/9/4K4 b G2r2b 1 moves";
    let missed = json_of(&format!("{start} 5d5c R*1a 5i4i"));
    assert_eq!(missed["moves"][0]["threat"]["moves"], json!(["G*5b"]));
    let mate = &missed["moves"][2]["mate"];
    assert_eq!((&mate["fate"], &mate["pattern"]["ja"]), (&json!("missed"), &json!("頭金")));

    let found = format!("{start} 5d5c R*1a G*5b");
    assert!(review(&["-"], &found).out.contains("Black found a mate in 1"));
    let last = &json_of(&found)["final"];
    assert!(last["best"].is_null() && last["win_rate"].number() < 1e-9 && last["risk"] == 0.0);
}

/// The solver's budget cannot show that the king escapes this check.
#[test]
fn a_mate_is_missed_by_a_check_that_the_engine_refutes() {
    let sfen = "lG6+B/9/pk2p+P1pp/2pp5/5nSP1/1PP1+b4/PSS+n2+p1P/2G6/LNK2G2L w RNrgsl5p 78";
    let check = &json_of(&format!("position sfen {sfen} moves 5f5g"))["moves"][0];
    assert_eq!(check["mate"]["fate"], "missed", "{check}");
}

#[test]
fn a_resignation_in_a_won_position_is_told_with_the_practical_chance() {
    let record = json!({ "start": "startpos", "moves": GIFT, "end": "resign", "winner": "black" });
    let report = review(&["-"], &record.to_string()).out;
    assert!(report.contains("White resigned, though the engine gives"), "{report}");
}

#[test]
fn an_annotated_record_keeps_the_users_notes_and_is_the_same_when_annotated_again() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.kifu");
    let record = kansosen(&["convert", "-", "--to", "kifu"], &game(GIFT)).out + "*my own note\n";
    fs::write(&path, record).unwrap();
    let name = path.to_str().unwrap();
    assert_eq!(review(&[name, "-o", name], "").code, Some(1));
    let annotate = || {
        assert_eq!(review(&[name, "-o", name, "--overwrite"], "").code, Some(0));
        fs::read_to_string(&path).unwrap()
    };
    let once = annotate();
    for part in ["*my own note", "easy to avoid", "評価値=", "変化：7手"] {
        assert!(once.contains(part), "{part} in {once}");
    }
    assert_eq!(annotate(), once);
}

#[test]
fn bad_files_are_named_and_the_good_one_is_still_reviewed() {
    let folder = tempfile::tempdir().unwrap();
    let illegal = "手合割：平手\n手数----指手--\n1 ７六歩(77)\n2 ３五歩(33)\n3 ２六歩(27)\n";
    for (name, bytes) in [
        ("a.kif", illegal.as_bytes()),
        ("b.kif", &[0, 159, 146, 150]),
        ("c.usi", game("7g7f").as_bytes()),
    ] {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    let ran = review(&[folder.path().to_str().unwrap(), "missing.kif", "--format", "json"], "");
    assert_eq!((ran.code, ran.out.lines().count()), (Some(1), 1));
    let complaint = ran.err.lines().find(|line| line.contains("a.kif")).unwrap();
    assert!(complaint.contains('4') && complaint.contains("cannot reach"), "{complaint}");
    assert!(ran.err.contains("b.kif") && ran.err.contains("missing.kif"), "{}", ran.err);
}

#[test]
fn a_wrong_model_file_is_refused_by_name() {
    for option in ["--eval", "--risk", "--policy"] {
        let ran = review(&["-", option, EXAMPLE], &game("7g7f"));
        assert!(ran.code == Some(1) && ran.err.contains(EXAMPLE), "{}", ran.err);
    }
}

#[test]
fn explain_prices_the_likely_moves_and_the_one_played() {
    let explain = |options: &[&str]| {
        kansosen(&[&["explain", "-", "--nodes", "600"], options].concat(), &game(GIFT))
    };
    let position = explain(&["--ply", "7", "--top", "2", "--format", "json"]).json().remove(0);
    let human = position["human"].items();
    let played = human.last().unwrap();
    assert!(played["move"] == "8h3c+" && played["loss"].number() > 0.3);
    assert!(human[0]["loss"].number() < 0.15 && position["drivers"].items().len() == 12);
    assert_eq!(position["risk"], json_of(&game(GIFT))["moves"][6]["risk"]);
    assert!(explain(&[]).out.contains("Move 10. White is to move"));
    assert!(explain(&["--ply", "11"]).err.contains("from 1 to 10"));
}

#[test]
fn explain_names_the_tempting_move_and_gives_both_levels() {
    let explain =
        |options: &[&str]| kansosen(&[&["explain", TRAP, "--nodes", "2000"], options].concat(), "");
    let position = explain(&["--format", "json", "--level", "10k"]).json().remove(0);
    let tempting = &position["tempting"];
    assert!(tempting["loss"].number() > 0.1 && tempting["line"].items().len() > 1, "{position}");
    let holding = position["holding"]["moves"].items();
    assert!(holding.contains(&position["best"]) && !holding.contains(&tempting["move"]));
    for level in ["pro", "amateur"] {
        let own = explain(&["--format", "json", "--level", level]).json().remove(0);
        assert_eq!(position[level]["risk"], own["risk"]);
    }
    assert!(explain(&["--level", "10k"]).out.contains("The tempting move is"));
}

#[test]
fn a_player_is_summed_up_by_phase_and_opening() {
    let record = |black: &str, white: &str| {
        let row = json!({ "start": "startpos", "moves": GIFT, "black": black, "white": white,
            "end": "resign", "winner": "black" });
        format!("{row}\n")
    };
    let games = record("Ann 2-dan", "bob") + &record("bob", "ann") + &record("anne", "bob");
    let summary = review(&["-", "--player", "ann", "--format", "json"], &games).json().remove(0);
    assert_eq!(json!([summary["games"], summary["wins"], summary["losses"]]), json!([2, 1, 1]));
    let opening = &summary["opening"];
    assert_eq!(
        json!([opening["moves"], opening["blunders"], opening["avoidable"]]),
        json!([8, 1, 1])
    );
    assert_eq!(summary["lessons"][0]["played"], "8h3c+");
    assert_eq!(summary["practise"], json!([summary["lessons"][0]["reason"]]));
    assert_eq!(summary["reasons"][0]["kind"], summary["practise"][0]);
    assert!(review(&["-", "--player", "ann"], &games).out.contains("move 7, "));
    let nobody = review(&["-", "--player", "carl"], &games);
    assert!(nobody.code == Some(1) && nobody.err.contains("names are bob"), "{}", nobody.err);
}

#[test]
fn a_killed_review_resumes_to_the_same_result() {
    let folder = tempfile::tempdir().unwrap();
    let [games, cache] = ["games.usi", "cache"].map(|name| folder.path().join(name));
    let moves = example_moves();
    fs::write(&games, [8, 30, 60].map(|length| game(&moves[..length].join(" "))).concat()).unwrap();
    let plain = [games.to_str().unwrap(), "--format", "json", "--jobs", "1"];
    let cached = [&plain[..], &["--cache", cache.to_str().unwrap()]].concat();

    let mut job = command();
    job.args(["review", "--nodes", "600"]).args(&cached).stdout(Stdio::piped());
    let mut job = job.spawn().unwrap();
    job.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    job.kill().and_then(|()| job.wait()).unwrap();
    let kept = || {
        let files = cache.read_dir().unwrap().map(|file| file.unwrap().path());
        let files = files.filter(|path| path.extension().is_some());
        files
            .map(|path| (path.metadata().unwrap().modified().unwrap(), path))
            .collect::<BTreeSet<_>>()
    };
    let first = kept().pop_first().expect("the first game was kept");

    let whole = review(&plain, "").json();
    assert_eq!(review(&cached, "").json(), whole);
    assert!(kept().contains(&first) && kept().len() == 3);
    fs::write(first.1, "cut short").unwrap();
    assert_eq!(review(&cached, "").json(), whole);
}
