//! `kansosen study analyse` and `study risk`.

use std::fs;

use tempfile::TempDir;

use crate::review::{GIFT, example_moves, game, review};
use crate::run::{Ran, kansosen};

const FIRST_MODEL: &str = "tests/cli/fixtures/risk-1.bin";
const SECOND_MODEL: &str = "tests/cli/fixtures/risk-2.bin";
/// The nine positions of [`GIFT`].
const FIRST_ROWS: &str = "tests/cli/fixtures/risk-rows-1.bin";

fn study(args: &[&str], input: &str) -> Ran {
    kansosen(&[&["study"], args, &["--nodes", "600"]].concat(), input)
}

fn paths<const N: usize>(names: [&str; N]) -> (TempDir, [String; N]) {
    let folder = tempfile::tempdir().unwrap();
    let paths = names.map(|name| folder.path().join(name).to_str().unwrap().to_owned());
    (folder, paths)
}

#[test]
fn shards_give_the_model_that_one_run_gives_and_a_review_uses_it() {
    let (_folder, [one, two, whole, joined, cache]) = paths(["1.csv", "2.csv", "a", "b", "cache"]);
    let games = game(GIFT).repeat(25);
    let direct = study(&["risk", "--pro", "-", "--cache", &cache, "-o", &whole], &games);
    for part in ["225 positions with 25 mistakes", "Table 1.", "Table 3.", "0.186", "-6.120"] {
        assert!(direct.out.contains(part), "{part} in {}{}", direct.out, direct.err);
    }
    for (shard, file) in [("1/2", &one), ("2/2", &two)] {
        study(&["analyse", "--pro", "-", "--cache", &cache, "--shard", shard, "-o", file], &games);
    }
    assert_eq!(fs::read_to_string(&two).unwrap().lines().count(), 1 + 12 * 9);
    let sharded = study(&["risk", "--rows", &two, &one, &two, "-o", &joined], "");
    assert_eq!((sharded.out, fs::read(&joined).unwrap()), (direct.out, fs::read(&whole).unwrap()));

    let refitted =
        review(&["-", "--format", "json", "--level", "pro", "--risk", &whole], &game(GIFT))
            .json()
            .remove(0);
    assert!(refitted["moves"][6]["paper_risk"].number() > 0.5);
    let built_in =
        review(&["-", "--format", "json", "--level", "pro"], &game(GIFT)).json().remove(0);
    assert!(refitted["moves"][6]["risk_10"].number() > built_in["moves"][6]["risk_10"].number());
    assert_eq!(refitted["risk_fitted_to"]["nodes"], 600);
}

#[test]
fn thinning_passes_over_early_moves_and_changes_no_forecast() {
    let record = game(&example_moves()[..53].join(" "));
    let rows = |thin| study(&["analyse", "--amateur", "-", "--thin", thin], &record).out;
    let (whole, thinned) = (rows("1"), rows("1000"));
    let variables = |rows: &str| -> Vec<String> {
        rows.lines().rev().take(3).map(|line| line.rsplit(',').take(28).collect()).collect()
    };
    assert_eq!((whole.lines().count(), thinned.lines().count()), (54, 4));
    assert_eq!(variables(&whole), variables(&thinned));
}

#[test]
fn too_few_mistakes_and_wrong_rows_are_refused_clearly() {
    let (_folder, [rows, other, model]) = paths(["rows.csv", "other.csv", "risk.bin"]);
    let text = study(&["analyse", "--pro", "-"], &game(GIFT)).out;
    fs::write(&rows, &text).unwrap();
    let complaints = [
        (text.clone(), "1 mistake in 9 positions, and a fit needs 20"),
        (text.replace("search 3", "search 2"), "other.csv: line 2: these rows come from another"),
        (text.replacen(",pro,", ",expert,", 1), "line 2: level cannot be \"expert\""),
        (text.replacen("weight", "mass", 1), "the column weight is missing"),
        (text.replace("\n2,", "\n3,"), "version 3"),
        (text.clone() + "1,2\n", "line 11: expected 58 cells"),
        (game(GIFT), "not a file of rows"),
    ];
    for (content, complaint) in complaints {
        fs::write(&other, content).unwrap();
        let ran = study(&["risk", "--rows", &rows, &other, "-o", &model], "");
        assert!(ran.code == Some(1) && ran.err.contains(complaint), "{complaint} in {}", ran.err);
    }
    assert_eq!(study(&["analyse", "--pro", "-", "--shard", "3/2"], "").code, Some(2));
}

#[test]
fn a_model_of_version_2_still_gives_its_own_forecasts() {
    let gift = |args: &[&str]| {
        let review = review(&[&["-", "--format", "json"], args].concat(), &game(GIFT)).json();
        ["risk", "paper_risk"].map(|field| review[0]["moves"][6][field].number())
    };
    let ([risk, paper_risk], [built_in, _]) = (gift(&["--risk", SECOND_MODEL]), gift(&[]));
    assert!(risk > 0.0 && risk != paper_risk && risk != built_in);
}

#[test]
fn models_and_rows_of_version_1_still_open() {
    let (_folder, [model]) = paths(["risk.bin"]);
    let fitted = study(&[&["risk", "-o", &model, "--rows"], &[FIRST_ROWS; 20][..]].concat(), "");
    assert!(fitted.code == Some(0) && fitted.err.contains("only the paper's"), "{}", fitted.err);
    for (file, nodes) in [(FIRST_MODEL, 4000), (&model, 600)] {
        let review =
            review(&["-", "--format", "json", "--risk", file], &game(GIFT)).json().remove(0);
        let gift = &review["moves"][6];
        assert!(gift["risk"].number() > 0.0 && gift["risk"] == gift["paper_risk"]);
        assert_eq!(review["risk_fitted_to"]["nodes"], nodes);
    }
}
