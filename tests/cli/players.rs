//! The player model: levels and ranks, strengths, and the stock of graded problems.

use crate::review::{GIFT, example_moves, game, review};
use crate::run::kansosen;
use crate::served::Served;
use crate::strict::{Value, json};

/// The example's first moves, with some more fields of JSON Lines.
fn record(fields: &str) -> String {
    format!("{{{fields} \"moves\": \"{}\"}}\n", example_moves()[..60].join(" "))
}

fn reviewed(record: &str, level: &str) -> Value {
    review(&["-", "--format", "json", "--level", level], record).json().remove(0)
}

fn total(review: &Value, field: &str) -> f64 {
    review["moves"].items().iter().map(|position| position[field].number()).sum()
}

#[test]
fn each_side_has_its_own_level_and_weaker_players_err_more() {
    let [kyu, dan, mixed] = ["8級", "4d", "8k, 四段"].map(|level| reviewed(&record(""), level));
    assert!(total(&kyu, "risk_10") > 1.2 * total(&dan, "risk_10"));
    assert_eq!((&mixed["levels"], &mixed["level"]), (&json!("8k,4d"), &json!("amateur")));
    for field in ["choices", "risk", "hardness"] {
        assert_eq!(mixed["moves"][40][field], kyu["moves"][40][field]);
        assert_eq!(mixed["moves"][41][field], dan["moves"][41][field]);
    }
}

#[test]
fn a_rank_that_cannot_be_read_is_refused_with_the_spellings_that_can() {
    for level in ["expert", "20k", "3k,2d,1d"] {
        let ran = review(&["-", "--level", level], &game(GIFT));
        assert!(ran.code == Some(2) && ran.err.contains("3k, 2d, 3級 or 二段"), "{}", ran.err);
    }
}

#[test]
fn a_records_rank_moves_the_forecasts_but_not_the_strength() {
    let ranks =
        ["", r#""black_rank": "9級","#, r#""black": "山田 9級","#, r#""black_rank": "竜王","#];
    let [plain, ranked, named, titled] = ranks.map(|fields| reviewed(&record(fields), "auto"));
    let assumed = |review: &Value, ply: usize| review["moves"][ply]["strength"].number();
    assert!((assumed(&ranked, 0) + 8.0).abs() < 1.0 && assumed(&titled, 0) > 9.0);
    assert!(assumed(&ranked, 58) > assumed(&ranked, 0), "the engine plays better than 9 kyu");
    assert_eq!(named["moves"], ranked["moves"]);
    assert_eq!(ranked["players"], plain["players"]);
    let black = &plain["players"]["black"];
    let range = ["low", "strength", "high"].map(|field| black[field].number());
    assert!(range.is_sorted() && (0.5..=1.0).contains(&black["accuracy"].number()));
}

#[test]
fn forecasts_know_the_clock_before_the_move_and_not_after() {
    let timed = |seconds: &[u32]| {
        reviewed(&record(&format!(r#""time_control": "10分", "seconds": {seconds:?},"#)), "auto")
    };
    let (steady, mut slow) = ([5; 60], [5; 60]);
    slow[50] = 460;
    let (steady, slow) = (timed(&steady), timed(&slow));
    assert_eq!(steady["moves"][50]["choices"], slow["moves"][50]["choices"]);
    assert_ne!(steady["moves"][52]["risk_10"], slow["moves"][52]["risk_10"]);
    assert_eq!(steady["players"], slow["players"]);
}

#[test]
fn no_risk_is_less_than_its_choices_show() {
    let review = reviewed(&game(&example_moves().join(" ")), "5k");
    for position in review["moves"].items() {
        let choices = position["choices"].items();
        let chances: Vec<_> = choices.iter().map(|choice| choice["probability"].number()).collect();
        assert!(chances.iter().rev().is_sorted() && chances.iter().sum::<f64>() < 1.0 + 1e-9);
        let losing = choices.iter().filter(|choice| choice["loss"].number() >= 0.4);
        let shown: f64 = losing.map(|choice| choice["probability"].number()).sum();
        let risks =
            ["risk_50", "risk", "risk_10", "hardness"].map(|field| position[field].number());
        assert!(risks.is_sorted() && risks[1] >= shown / 2.0, "{}", position["ply"]);
    }
}

#[test]
fn more_of_a_players_games_narrow_the_strength() {
    let width = |games: usize| {
        let records = record(r#""black": "Aoi","#).repeat(games);
        let report =
            review(&["-", "--player", "Aoi", "--format", "json"], &records).json().remove(0);
        report["high"].number() - report["low"].number()
    };
    assert!(width(5) < 0.7 * width(1));
}

#[test]
fn a_players_report_counts_the_moves_by_the_time_left() {
    let seconds = [20; 60];
    let timed =
        record(&format!(r#""black": "Aoi", "time_control": "6分+30秒", "seconds": {seconds:?},"#));
    let report = review(&["-", "--player", "Aoi", "--format", "json"], &timed).json().remove(0);
    let moves: Vec<_> =
        report["by_time_left"].items().iter().map(|it| it["moves"].number()).collect();
    assert_eq!(moves, [3.0, 12.0, 2.0, 12.0]);
    assert!(review(&["-", "--player", "Aoi"], &timed).out.contains("Byoyomi"));
}

#[test]
fn a_kyu_player_is_not_told_off_for_a_long_mate() {
    let missed = |problem: &str| {
        let args = ["review", "-", "--format", "json", "--nodes", "20000", "--level", "5k"];
        kansosen(&args, &format!("position sfen {problem}")).json().remove(0)
    };
    let plain = missed("4k4/9/4P4/9/9/9/9/9/4K4 b G 1 moves 5i5h");
    assert_eq!(plain["key_moments"][0]["kind"], "missed_mate");
    let long = missed(
        "6knl/7r1/3g2p2/1p1pppLpp/1nS3S2/L1GP2B1P/gPpSP4/3R5/1K5NL w BG6Psn 148 moves N*5e P*2c 2b2c 6g5h 3c3d",
    );
    assert!(long["moves"][4]["mate"]["probability"].number() < 0.15);
    assert!(
        long["key_moments"]
            .items()
            .iter()
            .all(|moment| moment["ply"] != 5 || moment["kind"] != "missed_mate")
    );
}

#[test]
fn a_missed_mate_in_three_is_a_lesson_however_few_would_find_it() {
    let record = "position sfen 3sks3/9/4S4/9/9/8B/9/9/K8 b Srb 1 moves 9i9h";
    let report = review(&["-", "--format", "json", "--level", "10k"], record).json().remove(0);
    assert!(report["moves"][0]["mate"]["probability"].number() < 0.15, "{report}");
    assert_eq!(report["key_moments"][0]["kind"], "missed_mate");
    let text = review(&["-", "--level", "10k"], record).out;
    assert!(text.contains("Solve short mating problems"), "{text}");
}

#[test]
fn a_new_library_has_problems_for_each_rank_and_remembers_tries_at_them() {
    let folder = tempfile::tempdir().unwrap();
    let server = Served::start(folder.path(), &[]);
    let stock =
        |level: &str| server.get(&format!("/api/stock?level={level}")).json()["drills"].clone();
    let (easy, hard) = (stock("10k"), stock("3d"));
    assert!(easy.items().iter().all(|drill| drill["rank"]["en"].text().ends_with("kyu")));
    assert!(hard.items().iter().all(|drill| drill["rank"]["en"].text().ends_with("dan")));

    for is_mate in [true, false] {
        let drill = easy.items().iter().find(|it| it["mate_plies"].is_null() != is_mate).unwrap();
        let route = format!("/api/drills/{}", drill["id"].text());
        let shown = server.post(&route, json!({ "moves": [] })).json();
        let line: Vec<_> =
            shown["reply"].items().iter().map(|frame| frame["move"].text()).collect();
        let moves = if is_mate { &line[..] } else { &line[..1] };
        let tried = server.post(&route, json!({ "moves": moves })).json();
        assert_eq!((&tried["outcome"], &tried["tries"]), (&json!("right"), &json!(2)));
    }
    assert_eq!(stock("3d").items().len(), 2 + hard.items().len());
}
