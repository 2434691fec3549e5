use shogi::{Color, Piece, Position, Square};

use super::{MINO_GAME, history};
use crate::route::route;
use crate::{Book, Catalogue, Guide, Kind, Plan, Selection};

fn plan(opening: &str, castle: &str) -> Plan {
    Plan { opening: Some(opening.into()), castle: Some(castle.into()), ..Plan::default() }
}

fn guide(plan: &Plan, moves: &str) -> Guide {
    plan.guide(Catalogue::built_in(), &history(moves))
}

fn favourite(guide: &Guide) -> String {
    guide.moves.iter().max_by_key(|(_, bonus)| *bonus).unwrap().0.to_usi()
}

fn height(guide: &Guide, piece: Piece, square: &str) -> i16 {
    let at = (piece, Square::from_usi(square).unwrap());
    guide.squares.iter().find(|&&(piece, square, _)| (piece, square) == at).map_or(0, |one| one.2)
}

#[test]
fn every_castle_has_a_legal_route_from_the_start_for_either_side() {
    for castle in Catalogue::built_in().all(Kind::Castle).filter(|castle| castle.id != "bald-mino")
    {
        for side in Color::iter() {
            let mut position = Position::start();
            for stride in route(&position, side, castle, |_| true).expect(&castle.id) {
                if position.turn() != side {
                    position.pass();
                }
                position.play(position.check_move(stride.played_by(side)).expect(&castle.id));
            }
            assert!(castle.fitting(&position, side).is_some(), "{}", castle.id);
        }
    }
}

#[test]
fn the_book_offers_only_moves_that_led_to_the_plan() {
    let offered = |plan: &Plan, moves| {
        let moves = plan.book_moves(Catalogue::built_in(), Book::built_in(), &history(moves));
        moves.into_iter().map(|(mv, _)| mv.to_usi()).collect::<Vec<_>>()
    };
    let (free, ranging) = (Plan::default(), plan("fourth-file", "mino"));
    assert!(offered(&free, "7g7f 8c8d").contains(&"2g2f".into()));
    let keeping = offered(&ranging, "7g7f 8c8d");
    assert!(keeping.contains(&"2h6h".into()) && !keeping.contains(&"2g2f".into()));
    assert!(offered(&ranging, "7g7f 9a9b").is_empty());
}

#[test]
fn an_edge_pawn_push_is_answered_before_the_next_step() {
    let (plan, moves) = (plan("fourth-file", "mino"), "7g7f 3c3d 6g6f 8c8d 2h6h");
    assert_eq!(favourite(&guide(&plan, &format!("{moves} 7a6b"))), "5i4h");
    assert_eq!(favourite(&guide(&plan, &format!("{moves} 1c1d"))), "1g1f");
    assert_eq!(favourite(&guide(&self::plan("yagura", "yagura"), "9g9f")), "9c9d");
}

#[test]
fn the_tables_change_when_the_castle_is_complete() {
    let divided = plan("fourth-file", "mino");
    let undivided = Plan { undivided: true, ..divided.clone() };
    // The gold has stepped up to 4g. Building tables call it back; judging tables know the square.
    let later = format!("{MINO_GAME} 1c1d 1g1f 7c7d 4g4f 6b5c 5h4g 4a4b");
    assert_eq!(favourite(&guide(&undivided, &later)).get(..2), Some("4g"));
    let judging = guide(&divided, &later);
    assert!(judging.moves.iter().all(|(mv, _)| !mv.to_usi().starts_with("4g")));
    assert!(height(&judging, Piece::B_GOLD, "4g") > 0);
    assert_eq!(height(&judging, Piece::B_GOLD, "6i"), 0);
}

#[test]
fn once_the_castle_stands_the_assault_map_sends_the_other_wing_forward() {
    let guide = guide(&plan("fourth-file", "mino"), &format!("{MINO_GAME} 7c7d 1g1f 1c1d"));
    assert!(guide.moves.len() >= 3);
    for (mv, _) in &guide.moves {
        assert!(
            mv.from_sq().file().raw() >= 4 && mv.to_sq().rank().raw() < mv.from_sq().rank().raw()
        );
    }
    assert!(height(&guide, Piece::B_PAWN, "6e") > 0);
    assert!(height(&guide, Piece::B_SILVER, "5f") > height(&guide, Piece::B_SILVER, "6g"));
}

#[test]
fn samples_see_what_the_rooks_file_does_not() {
    let identify = |moves, selection| {
        let history = history(moves);
        crate::plan::identify(Catalogue::built_in(), &history, selection).to_owned()
    };
    let yagura =
        "7g7f 8c8d 7i6h 3c3d 6h7g 7a6b 5g5f 5c5d 3i4h 3a4b 4i5h 4a3b 6i7h 5a4a 5i6i 6a5b 6g6f";
    assert_eq!(identify(yagura, Selection::RookFile), "static-rook");
    let seen = Catalogue::built_in().find(Kind::Opening, &identify(yagura, Selection::Samples));
    assert!(Catalogue::built_in().lineage(seen.unwrap()).any(|stage| stage.id == "yagura"));
    let eccentric =
        "2h6h 3c3d 1g1f 8c8d 1f1e 7a6b 9i9h 5a4b 2g2f 4b3b 4i3h 6a5b 3h2g 5c5d 8g8f 7c7d 3g3f";
    assert_eq!(identify(eccentric, Selection::Samples), "fourth-file");
}

#[test]
fn a_castle_asked_for_alone_brings_an_opening_that_suits_it() {
    let mut catalogue = Catalogue::built_in().clone();
    catalogue.add("[castle mine]\nen = Mine\nja = 自作\n3 2\nS G g\nG K h").unwrap();
    for castle in ["mino", "mine"] {
        let plan = Plan { castle: Some(castle.into()), ..Plan::default() };
        let guide = plan.guide(&catalogue, &history("7g7f 9a9b"));
        let ranged = ["5h", "6h", "7h", "8h"].map(|square| height(&guide, Piece::B_ROOK, square));
        assert!(ranged.iter().any(|&there| there > height(&guide, Piece::B_ROOK, "2h") + 100));
    }
}
