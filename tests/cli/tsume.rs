//! `kansosen tsume` and `kansosen study patterns`.

use crate::strict::{Value, json};

use crate::run::kansosen;

const HEAD_GOLD: &str = "4k4/9/4P4/9/9/9/9/9/9 b G 1";
const FUTILE: &str = "3lkl3/3p1p3/3G4R/9/9/9/9/9/9 b p 1";
/// The best-known three-mover: the bishop is given up, and a silver mates.
const CLASSIC: &str = "3sks3/9/4S4/9/9/B8/9/9/9 b S2rb4g4n4l18p 1";
const ELEVEN: &str = "9/6k2/4n4/3L5/4+P2K1/9/9/9/9 b 2BS 1";

fn solve(sfen: &str, options: &[&str]) -> Value {
    kansosen(&[&["tsume", sfen, "--format", "json"], options].concat(), "").json().remove(0)
}

fn plies(answer: &Value) -> usize {
    answer["moves"].items().len()
}

#[test]
fn the_three_answers_are_kept_apart() {
    for (length, expected) in [("shortest", 3), ("composer", 1)] {
        let answer = solve(FUTILE, &["--length", length, "--verify"]);
        assert_eq!((plies(&answer), &answer["length"]), (expected, &json!(length)));
        assert!(answer["checked_positions"].number() > 0.0);
    }
    assert_eq!(solve(FUTILE, &["--length", "first"])["length"], "first");
    assert_eq!(solve(FUTILE, &["--length", "shortest"])["left_in_hand"], json!({ "P": 1 }));
    assert_eq!(solve("4k4/9/9/9/9/9/9/9/9 b P 1", &[])["result"], "nomate");
}

#[test]
fn both_methods_solve_the_classic() {
    for options in
        [&[][..], &["--method", "patterns"], &["--method", "patterns", "--no-evaluation"]]
    {
        let answer = solve(CLASSIC, options);
        assert_eq!((plies(&answer), &answer["moves"][0]), (3, &json!("9f5b+")), "{options:?}");
    }
}

#[test]
fn a_limit_gives_unknown_and_keeps_any_proof() {
    assert_eq!(
        solve(ELEVEN, &["--nodes", "2"]),
        json!({ "sfen": ELEVEN, "result": "unknown", "moves": [], "nodes": 2 })
    );
    let nodes = solve(ELEVEN, &["--length", "first"])["nodes"].to_string();
    let answer = solve(ELEVEN, &["--length", "shortest", "--nodes", &nodes]);
    assert_eq!((&answer["result"], plies(&answer)), (&json!("unknown"), 0));
    assert!(!answer["proof"].items().is_empty());
    assert_eq!(solve(ELEVEN, &["--nodes", &nodes])["length"], "first");
}

#[test]
fn a_cook_is_told_from_the_harmless_kinds() {
    let kinds = |sfen| {
        let answer = solve(sfen, &["--duals"]);
        let duals = answer["duals"].items().iter();
        let mut kinds: Vec<_> = duals.map(|dual| dual["kind"].text().to_owned()).collect();
        kinds.sort();
        kinds.dedup();
        (answer["cooked"].flag(), kinds.join(" "))
    };
    assert_eq!(kinds(HEAD_GOLD), (false, String::new()));
    assert_eq!(kinds("4k4/9/4P4/9/9/9/9/9/9 b 2GS 1").1, "last-move");
    assert_eq!(kinds("3lkl3/3p1p3/3G5/9/9/9/9/9/9 b L 1").1, "square");
    assert_eq!(kinds("3lkl3/3p1p3/3G4R/9/9/9/9/9/9 b - 1").1, "promotion");
    assert!(kinds("4k4/9/9/4P4/9/9/9/9/9 b 4G2R 1").0);
    let duals = solve(ELEVEN, &["--duals"]);
    let far_bishop = duals["duals"].items().iter().find(|dual| dual["move"] == "B*5a");
    assert_eq!(far_bishop.unwrap()["kind"], "square");
}

#[test]
fn the_text_names_the_pattern_in_either_language() {
    let text = |lang| kansosen(&["tsume", HEAD_GOLD, "--lang", lang], "").out;
    assert!(text("en").contains("mate in 1") && text("en").contains("gold on the head"));
    assert!(text("ja").contains("1手詰") && text("ja").contains("頭金"));
}

#[test]
fn a_solution_is_solved_from_its_start_and_a_game_from_its_end() {
    assert_eq!(
        solve(&format!("position sfen {HEAD_GOLD} moves G*5b"), &[])["moves"],
        json!(["G*5b"])
    );
    let game = "position sfen 4k4/9/9/4P4/9/9/9/p8/4K4 b G 1 moves 5d5c 9h9i+";
    assert_eq!(solve(game, &[])["moves"], json!(["G*5b"]));
    assert_eq!(solve(game, &["--ply", "1"])["result"], "nomate");
    assert_eq!(plies(&solve("4k4/4S4/4P4/9/9/9/9/9/K8 w 2G 1", &["--defender-to-move"])), 4);
}

#[test]
fn bad_problems_are_refused_and_the_rest_solved_in_order_for_any_jobs() {
    let input =
        [ELEVEN, "4k4/4G4/9/9/9/9/9/9/9 b - 1", "9/9/9/9/9/9/9/9/9 b G 1", HEAD_GOLD, CLASSIC]
            .join("\n");
    let run = |jobs| kansosen(&["tsume", "-", "--format", "json", "--jobs", jobs], &input);
    let (one, three) = (run("1"), run("3"));
    assert_eq!((one.code, one.out.lines().count()), (Some(1), 3));
    assert_eq!(one.out, three.out);
    assert!(one.err.contains("is in check") && one.err.contains("no king"), "{}", one.err);
}

#[test]
fn an_impossible_problem_is_solved_only_on_request() {
    for (sfen, reason) in [
        ("4k4/9/4P4/4P4/9/9/9/9/9 b G 1", "two pawns on file 5"),
        ("P3k4/9/4P4/9/9/9/9/9/9 b G 1", "never move again"),
        ("4k4/3GGG3/9/9/9/9/9/9/9 w - 1", "three pieces"),
    ] {
        let refused = kansosen(&["tsume", sfen], "");
        assert!(refused.code == Some(1) && refused.err.contains(reason), "{}", refused.err);
        assert_eq!(solve(sfen, &["--allow-impossible"])["result"], "mate");
    }
}

#[test]
fn options_that_cannot_be_met_are_bad_usage() {
    for options in [
        &["--method", "patterns", "--duals"][..],
        &["--no-evaluation"],
        &["--seconds", "0"],
        &["--hash", "0"],
    ] {
        assert_eq!(
            kansosen(&[&["tsume", HEAD_GOLD], options].concat(), "").code,
            Some(2),
            "{options:?}"
        );
    }
}

#[test]
fn learned_patterns_can_be_solved_with() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("patterns.txt");
    let path = path.to_str().unwrap();
    let learned =
        kansosen(&["study", "patterns", "learn", "-", "--walks", "500", "-o", path], HEAD_GOLD)
            .json();
    assert!(learned[0]["recall"].number() > learned[0]["well_known_recall"].number());
    assert_eq!(solve(CLASSIC, &["--method", "patterns", "--patterns", path])["result"], "mate");
    for task in ["paper", "gain"] {
        let tallies = kansosen(&["study", "patterns", task, CLASSIC, FUTILE], "").json();
        assert!(tallies.len() == 3 && tallies.iter().all(|tally| tally["solved"] == 2));
    }
}
