use shogi::{Color, Piece, PieceType, Position, Setup, Square};

use super::{MINO_GAME, history, report};
use crate::army::{Placement, seen};
use crate::{Book, Catalogue, Completed, Family, Kind, Report, Step};

fn ids(found: &[Completed]) -> Vec<(&str, usize)> {
    found.iter().map(|one| (one.id.as_str(), one.ply)).collect()
}

fn usi(steps: &[Step]) -> Vec<&str> {
    steps.iter().map(|step| step.usi.as_str()).collect()
}

fn board(side: Color, pieces: impl Iterator<Item = Placement>) -> Position {
    let mut setup = Setup::default();
    for (kind, square) in pieces {
        setup.board[seen(side, square).to_index()] = Piece::from_parts(side, kind);
    }
    Position::from_setup(&setup).unwrap()
}

#[test]
fn a_game_names_its_openings_and_castles_with_their_moves() {
    let Report { family, black, white, .. } = report(MINO_GAME);
    assert_eq!(family, Family::FourthFile);
    assert_eq!(ids(black.opening.as_slice()), [("fourth-file", 5)]);
    assert_eq!(ids(&black.castles), [("half-mino", 13), ("mino", 15)]);
    assert_eq!(ids(white.opening.as_slice()), [("static-rook", 4)]);
    assert_eq!(ids(&white.castles), [("boat", 12)]);
    assert_eq!((black.unfinished, white.unfinished), (None, None));
}

#[test]
fn a_pawn_taken_after_bishop_3c_is_no_double_side_pawn() {
    let taken = "7g7f 3c3d 2g2f 8c8d 2f2e 8d8e 6i7h 4a3b 2e2d 2c2d 2h2d 8e8f 8g8f 8b8f 2d3d";
    for (moves, double) in [("2b8h+ 7i8h 8f7f", true), ("2b3c 5i5h 8f7f", false)] {
        let Report { black, white, .. } = report(&format!("{taken} {moves}"));
        for side in [black, white] {
            let is_named = ids(&side.openings).iter().any(|&(id, _)| id == "double-side-pawn");
            assert_eq!(is_named, double, "{moves}");
        }
    }
}

#[test]
fn each_family_is_told_from_its_neighbours() {
    let side_pawn = "7g7f 3c3d 2g2f 8c8d 2f2e 8d8e 6i7h 4a3b 2e2d 2c2d 2h2d 8e8f 8g8f 8b8f";
    for (moves, family) in [
        ("7g7f 8c8d 7i6h 3c3d 6h7g", Family::Yagura),
        ("7g7f 8c8d 2g2f 8d8e 8h7g 3c3d 7i8h 2b7g+ 8h7g", Family::BishopExchange),
        ("2g2f 8c8d 2f2e 8d8e 6i7h 4a3b", Family::DoubleWing),
        (&format!("{side_pawn} 2d2f"), Family::DoubleWing),
        (&format!("{side_pawn} 2d3d"), Family::SidePawn),
        ("7g7f 3c3d 2h7h", Family::ThirdFile),
        ("7g7f 3c3d 2g2f 5c5d 2f2e 8b5b", Family::Central),
        ("7g7f 3c3d 8h2b+ 3a2b 7i8h 2b3c 2g2f 8b2b", Family::Opposing),
        ("7g7f 3c3d 2h7h 8b4b", Family::DoubleRanging),
        // A rook that joins a Yagura's attack on the fifth file has not ranged.
        ("7g7f 8c8d 7i6h 3c3d 6h7g 7a6b 6i7h 4a3b 5i6i 5a4a 2h5h", Family::Yagura),
        ("1g1f 9c9d", Family::Other),
    ] {
        assert_eq!(report(moves).family, family, "{moves}");
    }
}

#[test]
fn every_castle_fits_either_colour_and_no_near_miss_does() {
    let catalogue = Catalogue::built_in();
    assert!(
        catalogue.all(Kind::Castle).count() >= 40 && catalogue.all(Kind::Opening).count() >= 30
    );
    let diagrams =
        catalogue.all(Kind::Castle).flat_map(|c| c.diagrams.iter().map(move |d| (&c.id, d)));
    for ((id, diagram), side) in diagrams.flat_map(|one| Color::iter().map(move |side| (one, side)))
    {
        let whole = board(side, diagram.required());
        assert!(diagram.fits(&whole, side) && !diagram.fits(&whole, side.flip()), "{id}");
        for piece in diagram.required() {
            let rest = || diagram.required().filter(move |&other| other != piece);
            let aside = (piece.0, Square::from_usi("5e").unwrap());
            let swapped = (PieceType::PRO_SILVER, piece.1);
            for stray in [aside, swapped] {
                assert!(!diagram.fits(&board(side, rest().chain([stray])), side), "{id} {stray:?}");
            }
        }
    }
}

#[test]
fn a_gold_one_square_off_makes_another_castle_or_none() {
    let before_gold = MINO_GAME.strip_suffix("6i5h").unwrap();
    assert_eq!(ids(&report(&format!("{before_gold} 4i5h")).black.castles), [("half-mino", 13)]);
    let gold_first = "7g7f 3c3d 2h6h 8c8d 5i4h 7a6b 4h3h 5a4b 3h2h 4b3b 6i5h 6a5b";
    assert_eq!(ids(&report(&format!("{gold_first} 3i3h")).black.castles), [("mino", 13)]);
    assert_eq!(ids(&report(&format!("{gold_first} 4i3h")).black.castles), []);
}

#[test]
fn a_castle_with_a_square_in_its_name_has_its_owners_square() {
    let both = report("2h6h 8b4b 5i4h 5a6b 3i3h 7a7b 4h3i 6b7a 6i5h 4a5b");
    let names = [both.black, both.white].map(|side| side.castles[0].name.ja.clone());
    assert_eq!(names, ["３九玉型美濃", "７一玉型美濃"]);
}

#[test]
fn exchanging_the_colours_exchanges_the_report() {
    let moves: Vec<_> = history(MINO_GAME).moves().iter().map(|mv| mv.flip()).collect();
    let start = Position::from_sfen(&Position::start().to_sfen_flipped(None)).unwrap();
    let turned = Report::new(Catalogue::built_in(), Book::built_in(), &start, &moves);
    let plain = report(MINO_GAME);
    assert_eq!(turned.family, plain.family);
    for (ours, theirs) in [(&plain.black, &turned.white), (&plain.white, &turned.black)] {
        assert_eq!(ids(&ours.openings), ids(&theirs.openings));
        assert_eq!(ids(&ours.castles), ids(&theirs.castles));
    }
    assert_eq!(turned.left_book.map(|exit| exit.ply), plain.left_book.map(|exit| exit.ply));
}

#[test]
fn an_unfinished_castle_lists_its_steps_in_a_playable_order() {
    let moves = "7g7f 3c3d 2h6h 8c8d 5i4h 7a6b 4h3h 5a4b 3h2h 4b3b 1i1h 6a5b 2h1i 5c5d";
    let unfinished = report(moves).black.unfinished.unwrap();
    assert_eq!((unfinished.id.as_str(), unfinished.ply), ("ranging-anaguma", 14));
    assert_eq!(usi(&unfinished.missing), ["3i2h", "4i3i"]);
    assert_eq!(report("7g7f 3c3d").black.unfinished, None);
}

#[test]
fn the_book_is_left_at_the_first_move_that_does_not_transpose_back() {
    assert_eq!(report("7g7f 3c3d 2g2f").left_book, None);
    let exit = report("7g7f 3c3d 2g2f 9a9b 2f2e").left_book.unwrap();
    assert_eq!((exit.ply, exit.played.usi.as_str()), (4, "9a9b"));
    assert!(usi(&exit.book_moves).contains(&"8c8d"));
    assert_eq!(report("5i5h 5a5b 5h5i 5b5a 7g7f").left_book, None);
}

#[test]
fn a_mating_problem_has_no_formations() {
    let start = Position::from_sfen("4k4/9/9/9/9/9/9/4G1SK1/5G3 b 2S2N 1").unwrap();
    let report = Report::new(Catalogue::built_in(), Book::built_in(), &start, &[]);
    assert_eq!((report.family, report.black.castles), (Family::Other, vec![]));
}
