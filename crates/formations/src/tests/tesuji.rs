use shogi::Position;

use crate::{Book, Catalogue, Kind, Report};

/// Each built-in tesuji, as Black's first move.
const EXAMPLES: [(&str, &str, &str); 26] = [
    ("striking-pawn", "k8/4g4/9/9/9/9/9/9/K8 b P", "P*5c"),
    ("dangling-pawn", "k8/9/9/9/9/9/9/9/K8 b P", "P*2d"),
    ("promotion-sacrifice", "k8/4g4/9/4P4/9/9/9/9/K8 b -", "5d5c+"),
    ("joining-pawn", "k8/9/9/7p1/9/9/9/9/K8 b 2P", "P*2e 2d2e P*2d"),
    ("successive-pawns", "k8/7r1/9/9/9/9/9/9/K8 b 2P", "P*2c 2b2c P*2d"),
    ("meeting-pawn", "k8/9/7p1/9/9/9/9/9/K8 b P", "P*2d"),
    ("focal-pawn", "k8/6rb1/9/9/9/9/9/9/1K7 b P", "P*3c"),
    ("anchor-pawn", "k8/9/9/9/9/9/9/4G4/K8 b P", "P*5i"),
    ("push-sacrifice", "k8/9/9/4p4/9/4P4/9/9/K8 b -", "5f5e"),
    ("edge-pawn", "9/9/8k/8p/9/8P/9/9/K8 b -", "1f1e"),
    ("knight-fork", "k8/3g1g3/9/9/9/9/9/9/K8 b N", "N*5d"),
    ("joining-knight", "k8/9/9/9/9/9/6N2/9/K8 b N", "N*4e"),
    ("waiting-knight", "k8/9/9/6p2/9/9/9/9/K8 b N", "N*2f"),
    ("pawns-head-knight", "9/7k1/6p2/9/9/9/9/9/K8 b N", "N*3d"),
    ("belly-silver", "9/7k1/9/9/9/9/9/9/K8 b S", "S*3b"),
    ("knights-head-silver", "k8/9/9/9/3n5/9/9/9/K8 b S", "S*6f"),
    ("silver-fork", "k8/4r1g2/9/9/9/9/9/9/K8 b S", "S*4a"),
    ("lance-skewer", "k3r4/9/4b4/9/9/9/9/9/1K7 b L", "L*5f"),
    ("back-rank-lance", "k8/9/9/9/9/9/9/9/K8 b L", "L*5i"),
    ("rocket", "k8/9/9/9/9/9/9/7R1/K8 b L", "L*2f"),
    ("king-and-rook", "9/1r3k3/9/9/9/9/9/9/K8 b B", "B*6d"),
    ("distant-bishop", "k8/9/3p5/9/9/9/9/9/K8 b B", "B*1h"),
    ("bishop-for-bishop", "k8/7b1/9/9/9/9/3P5/9/1K7 b B", "B*6f"),
    ("home-rook", "k8/9/9/9/9/9/9/9/K8 b R", "R*5h"),
    ("early-flight", "k8/9/9/9/9/9/4+p4/9/3K5 b -", "6i7h"),
    ("draw-closer", "k8/9/9/9/9/9/9/9/1K5r1 b P", "P*3i"),
];

/// The ids of the tesuji that the first move is.
fn named(catalogue: &Catalogue, start: &Position, moves: &str, turned: bool) -> Vec<String> {
    let mut position = start.clone();
    let play = |usi| position.parse_move(usi).inspect(|&mv| position.play(mv)).unwrap();
    let moves: Vec<_> = moves.split(' ').map(play).collect();
    let side = if turned {
        let start = Position::from_sfen(&start.to_sfen_flipped(None)).unwrap();
        let moves: Vec<_> = moves.iter().map(|mv| mv.flip()).collect();
        Report::new(catalogue, Book::built_in(), &start, &moves).white
    } else {
        Report::new(catalogue, Book::built_in(), start, &moves).black
    };
    side.tesuji.into_iter().filter(|it| it.ply == 1).map(|it| it.id).collect()
}

#[test]
fn each_tesuji_is_named_for_either_side_and_no_quiet_move_is() {
    let catalogue = Catalogue::built_in();
    let known: Vec<_> = catalogue.all(Kind::Tesuji).map(|it| it.id.as_str()).collect();
    assert_eq!(known, EXAMPLES.map(|example| example.0));
    for (id, sfen, moves) in EXAMPLES {
        let start = Position::from_sfen(&format!("{sfen} 1")).unwrap();
        let found = named(catalogue, &start, moves, false);
        assert!(found.iter().any(|it| it == id) && found.len() <= 2, "{id}: {found:?}");
        assert_eq!(named(catalogue, &start, moves, true), found);
    }
    let quiet = super::report(super::MINO_GAME);
    assert_eq!((quiet.black.tesuji, quiet.white.tesuji), (vec![], vec![]));
}

#[test]
fn a_player_can_write_a_tesuji_and_is_told_of_a_fault_in_it() {
    let text = "[tesuji head-gold]\nen = Head Gold\nja = 頭金\npiece = G\nmove = drop\nfront = k\n";
    let with = |text: &str| {
        let mut catalogue = Catalogue::built_in().clone();
        catalogue.add(text).map(|()| catalogue).map_err(|error| error.to_string())
    };
    let start = Position::from_sfen("4k4/9/4P4/9/9/9/9/9/4K4 b G 1").unwrap();
    assert_eq!(named(&with(text).unwrap(), &start, "G*5b", false), ["head-gold"]);
    assert!(named(&with(text).unwrap(), &start, "G*4b", false).is_empty());
    for (right, wrong, told) in [
        ("drop", "dropped", "drop, step, promotion"),
        ("front", "before", "two ahead"),
        ("piece = G\n", "", "piece"),
        ("= k", "= x", "is not a square"),
    ] {
        let fault = with(&text.replace(right, wrong)).unwrap_err();
        assert!(fault.contains(told) && fault.contains("line"), "{fault}");
    }
}
