//! Seeded random games survive each format, as far as it can hold them.

use std::time::Duration;

use fastrand::Rng;
use kansosen_records::{Format, Writer};
use shogi::{Ending, Game, NodeId, Position, Step, Time};

use crate::read;

const STARTS: [&str; 7] = [
    shogi::STARTPOS,
    "lnsgkgsnl/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1",
    "lnsgkgsn1/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1",
    "4k4/9/9/9/9/9/9/9/9 b 2R2B4G4S4N4L18p 1",
    // Many pieces of a kind, close together, for KI2's words of direction.
    "k8/9/3+P1+P3/3+P1+P3/3+P+P+P3/2+p+p+p4/2+p1+p4/2+p1+p4/8K w - 1",
    "k8/9/3S1S3/9/3S1S3/3g1g3/3g1g3/9/8K b 2N2n 1",
    "k8/pp7/4+R4/3+R5/9/5+b3/4+b4/7PP/8K b - 41",
];

/// Those that KIF, CSA and JKF all have a word for.
const ENDINGS: [Ending; 12] = {
    use Ending::*;
    [
        Resigned,
        Mated,
        OutOfTime,
        Repetition,
        Impasse,
        MoveLimit,
        DeclaredWin,
        WonByFoul,
        LostByFoul,
        Interrupted,
        Draw,
        NoMate,
    ]
};

/// Text that a careless reader would take for something else.
const WORDS: [&str; 14] = [
    "好手",
    "",
    " indented",
    "   2 ３四歩(33)",
    "変化：1手",
    "まで1手で中断",
    "+7776FU",
    "%TORYO",
    "/",
    "\"moves\": [{",
    "* 30 -3334FU",
    "▲７六歩",
    "position startpos",
    "ﾀﾛｳ 表 \\",
];

fn random_game(rng: &mut Rng) -> Game {
    let mut game = Game::new(Position::from_sfen(rng.choice(STARTS).unwrap()).unwrap());
    game.id = rng.bool().then(|| format!("game-{}", rng.u32(..)));
    for name in ["先手", "後手", "棋戦", "開始日時", "持ち時間", "作者"] {
        let value = rng.choice(WORDS).unwrap().trim();
        game.headers.extend((!value.is_empty()).then(|| (name.into(), value.into())));
    }
    let mut open = vec![(Game::ROOT, game.start().clone())];
    for _ in 0..rng.usize(1..6) {
        let (parent, position) = open[rng.usize(..open.len())].clone();
        grow(&mut game, parent, position, &mut open, rng);
    }
    for id in game.walk().collect::<Vec<_>>() {
        let node = game.node_mut(id);
        if rng.u8(..8) == 0 {
            node.comments.extend((0..rng.u8(1..3)).map(|_| rng.choice(WORDS).unwrap().into()));
            node.bookmarks.extend(rng.bool().then(|| "ここ".into()));
        }
        let time = Time { spent: Duration::from_secs(rng.u64(..9000)), total: None };
        node.time = (id != Game::ROOT && rng.u8(..4) > 0).then_some(time);
    }
    game
}

fn grow(
    game: &mut Game,
    mut id: NodeId,
    mut position: Position,
    open: &mut Vec<(NodeId, Position)>,
    rng: &mut Rng,
) {
    for _ in 0..rng.usize(..60) {
        let Some(&mv) = rng.choice(position.legal_moves().as_slice()) else { break };
        position.play(mv);
        id = game.add(id, Step::Move(mv));
        open.extend((rng.u8(..8) == 0).then(|| (id, position.clone())));
    }
    if rng.bool() {
        game.add(id, Step::End(rng.choice(ENDINGS).unwrap()));
    }
}

/// All that `format` should hold of a game.
fn essence(game: &Game, format: Format) -> Vec<String> {
    use Format::*;
    let is = |formats: &[Format]| formats.contains(&format);
    let kakinoki = is(&[Kif, Kifu, Ki2, Ki2u]);
    if is(&[Sfen, Bod]) {
        return vec![game.history(usize::MAX).position().sfen()];
    } else if format == Usi {
        return vec![game.history(usize::MAX).usi()];
    }
    let mut start = game.start().setup();
    start.ply *= u16::from(!is(&[Csa, Jkf]));
    let mut headers = game.headers.clone();
    headers.sort();
    let mut facts = vec![format!("{:?} {start:?} {headers:?}", game.id)];
    let has_branches = kakinoki || format == Jkf;
    let ids: Vec<_> = if has_branches { game.walk().collect() } else { game.main_line().collect() };
    for node in ids.into_iter().map(|id| game.node(id)) {
        let is_timed =
            !(is(&[Ki2, Ki2u]) || format == Jsonl && matches!(node.step(), Step::End(_)));
        facts.push(format!(
            "{:?} {:?} {:?} {:?} {:?}",
            node.step(),
            has_branches.then(|| node.children().len()),
            node.time.filter(|_| is_timed).map(|time| time.spent),
            (format != Jsonl).then_some(&node.comments),
            kakinoki.then_some(&node.bookmarks),
        ));
    }
    facts
}

#[test]
fn random_collections_survive_every_format() {
    for seed in 0..60 {
        let mut rng = Rng::with_seed(seed);
        let games = [(); 3].map(|()| random_game(&mut rng));
        for format in Format::ALL {
            let mut writer = Writer::new(format);
            let bytes: Vec<_> = games.iter().flat_map(|game| writer.write(game).bytes).collect();
            let again = read(bytes);
            assert_eq!(again.len(), games.len(), "seed {seed}, {format:?}");
            for (game, again) in games.iter().zip(again) {
                let again =
                    again.unwrap_or_else(|fault| panic!("seed {seed}, {format:?}: {fault}"));
                let (expected, found) = (essence(game, format), essence(&again, format));
                let difference = expected.iter().zip(&found).find(|(a, b)| a != b);
                assert_eq!(
                    (difference, found.len()),
                    (None, expected.len()),
                    "seed {seed}, {format:?}"
                );
            }
        }
    }
}
