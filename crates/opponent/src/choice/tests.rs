use formations::{Book, Catalogue, Report};

use super::*;
use crate::plan::{BookChoice, Wishes};
use shogi::Handicap;

fn at(position: &str) -> History {
    usi::parse_position(position).unwrap()
}

fn named(id: &str) -> Strength {
    Strength::from_id(id).unwrap()
}

fn choose(strength: Strength, history: &History, seed: u64) -> String {
    match Opponent::new(Level::Amateur, strength).choose(history, None, seed) {
        Choice::Play(mv) => mv.to_usi(),
        other => format!("{other:?}"),
    }
}

#[test]
fn the_seed_decides_the_move() {
    let history = at("startpos moves 7g7f 3c3d");
    let moves = |strength| (0..12).map(|seed| choose(strength, &history, seed)).collect::<Vec<_>>();
    for strength in [named("gentle"), named("steady")] {
        let first = moves(strength);
        assert!(first == moves(strength) && first.iter().any(|mv| *mv != first[0]), "{first:?}");
    }
}

#[test]
fn every_strength_mates_in_one_and_declares() {
    for strength in Strength::all() {
        assert_eq!(choose(strength, &at("sfen 4k4/9/4P4/9/9/9/9/9/4K4 b G 1"), 0), "G*5b");
        let entered = at("sfen RRBB1GGGG/4K4/PPPP5/9/9/9/9/9/8k b 4S 1");
        assert_eq!(choose(strength, &entered, 0), "DeclareWin");
    }
}

#[test]
fn only_the_gentlest_plays_on_to_the_mate() {
    let lost = at("sfen 9/4k4/4G4/4P4/9/9/9/9/4K4 w G 1");
    assert_eq!(choose(named("casual"), &lost, 0), "Resign");
    assert!(choose(named("gentle"), &lost, 0).starts_with("5b"));
    let mated = at("sfen 4k4/4G4/4P4/9/9/9/9/9/4K4 w - 1");
    assert_eq!(choose(named("gentle"), &mated, 0), "Resign");
}

#[test]
fn it_gives_every_handicap_without_despair() {
    for handicap in Handicap::ALL {
        let history = History::new(handicap.start());
        let mv = choose(named("steady"), &history, 0);
        assert!(history.position().parse_move(&mv).is_ok(), "{}: {mv}", handicap.id);
    }
}

#[test]
fn it_never_checks_for_ever() {
    let chase = at("sfen 8k/9/9/9/7R1/9/9/9/K8 b - 1 moves 2e1e 1a2a 1e2e 2a1a");
    let all = chase.position().legal_moves().iter().map(|&mv| (mv, 0, 1.0)).collect();
    let urges = urges(chase.position(), all, None, &mut Rng::with_seed(0));
    assert_eq!(urges.len() + 1, chase.position().legal_moves().len());
    assert!(urges.iter().all(|(mv, ..)| mv.to_usi() != "2e1e"));
}

#[test]
fn it_builds_what_it_is_asked() {
    let (opening, castle) = ("fourth-file".to_owned(), "mino".to_owned());
    let wishes = Wishes { opening, castle, book: BookChoice::Off, ..Wishes::default() };
    let planner = Planner::new(&wishes).unwrap();
    let (opponent, mut history) = (Opponent::new(Level::Pro, named("gentle")), at("startpos"));
    for shuffle in ["5a5b", "5b5a"].into_iter().cycle().take(12) {
        let Choice::Play(mv) = opponent.choose(&history, Some(&planner), 3) else { panic!() };
        history.play(mv);
        history.play(history.position().parse_move(shuffle).unwrap());
    }
    let (catalogue, start) = (Catalogue::built_in(), Position::start());
    let black = Report::new(catalogue, Book::built_in(), &start, history.moves()).black;
    assert_eq!(black.openings[0].id, "fourth-file", "{}", history.usi());
    assert!(black.castles.iter().any(|castle| castle.id == "mino"), "{}", history.usi());
}
