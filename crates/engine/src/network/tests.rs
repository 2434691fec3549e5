//! Both kernels, and the updating of sums, against a plain reading of the layout.

use messages::ErrorKind;
use std::sync::Arc;

use shogi::{Color, HandPiece, PieceType, Position, Square};

use super::*;
use crate::board::Board;

struct Random {
    table: Vec<i16>,
    layers: [(Vec<i32>, Vec<i8>); 3],
}

impl Random {
    fn new(rows: usize, width: usize, hidden: usize, spread: i16) -> Self {
        let mut random = fastrand::Rng::with_seed(rows as u64);
        let pool: Vec<_> = (0..100_003).map(|_| random.i16(-spread..=spread)).collect();
        let table = pool.iter().copied().cycle().take((rows + 1) * width).collect();
        let layers = [(2 * width, hidden, 12), (hidden, 32, 127), (32, 1, 127)].map(
            |(inputs, outputs, most)| {
                let biases = (0..outputs).map(|_| random.i32(-4000..4000)).collect();
                (biases, (0..inputs * outputs).map(|_| random.i8(-most - 1..=most)).collect())
            },
        );
        Self { table, layers }
    }

    fn nn_bin(&self, name: &str) -> Vec<u8> {
        let mut bytes: Vec<u8> =
            [0x7AF3_2F16, 0, name.len() as u32].into_iter().flat_map(u32::to_le_bytes).collect();
        bytes.extend(name.bytes().chain([0; 4]));
        bytes.extend(self.table.iter().flat_map(|weight| weight.to_le_bytes()).chain([0; 4]));
        for (biases, weights) in &self.layers {
            bytes.extend(biases.iter().flat_map(|bias| bias.to_le_bytes()));
            bytes.extend(weights.iter().map(|&weight| weight as u8));
        }
        bytes
    }

    /// Scores with the rows that `rows` gives each side, one number at a time.
    fn score(&self, position: &Position, rows: impl Fn(Color) -> Vec<usize>) -> i32 {
        let mut values = Vec::new();
        for side in [position.turn(), position.turn().flip()] {
            let rows = rows(side);
            values.extend((0..256).map(|column| {
                let weights = rows.iter().map(|row| self.table[(row + 1) * 256 + column]);
                i32::from(weights.sum::<i16>() + self.table[column]).clamp(0, 127)
            }));
        }
        for (biases, weights) in &self.layers {
            let sums = biases.iter().zip(weights.chunks(values.len())).map(|(bias, weights)| {
                bias + weights.iter().zip(&values).map(|(&w, x)| i32::from(w) * x).sum::<i32>()
            });
            values = sums
                .map(|sum| if biases.len() == 1 { sum / 24 } else { (sum >> 6).clamp(0, 127) })
                .collect();
        }
        values[0]
    }
}

fn seen(square: Square, side: Color) -> usize {
    if side == Color::Black { square } else { square.flip() }.to_index()
}

/// YaneuraOu's numbers for every piece but the kings.
fn numbers(position: &Position, side: Color) -> Vec<usize> {
    let mut numbers = Vec::new();
    for (owner, firsts) in
        [(side, [1, 39, 49, 59, 69, 79, 85]), (side.flip(), [20, 44, 54, 64, 74, 82, 88])]
    {
        use HandPiece as H;
        for (piece, first) in [H::PAWN, H::LANCE, H::KNIGHT, H::SILVER, H::GOLD, H::BISHOP, H::ROOK]
            .into_iter()
            .zip(firsts)
        {
            numbers.extend(first..first + position.hand(owner).count(piece) as usize);
        }
        for square in &position.pieces_by_color(owner) {
            use PieceType as P;
            let order = [
                P::PAWN,
                P::LANCE,
                P::KNIGHT,
                P::SILVER,
                P::GOLD,
                P::BISHOP,
                P::HORSE,
                P::ROOK,
                P::DRAGON,
                P::KING,
            ];
            let kind = position.piece_on(square).piece_type();
            let kind = order.iter().position(|&known| known == kind).unwrap_or(4);
            if kind < 9 {
                numbers
                    .push(90 + 162 * kind + 81 * usize::from(owner != side) + seen(square, side));
            }
        }
    }
    numbers
}

/// Walks random games, jumping back now and then as a search does.
fn assert_scores<F: Features, const W: usize, const H: usize>(
    network: Network<F, W, H>,
    expected: impl Fn(&Position, &Arc<Network<F, W, H>>) -> i32,
) {
    let network = Arc::new(network);
    let (mut fastest, mut portable) = (Scorer::new(network.clone()), Scorer::new(network.clone()));
    let mut random = fastrand::Rng::with_seed(3);
    let mut scores = std::collections::HashSet::new();
    for _ in 0..3 {
        let mut history = shogi::History::new(Position::start());
        for _ in 0..200 {
            let position = history.position();
            let (score, board) = (expected(position, &network), &Board::new(position));
            assert_eq!((fastest.score(board), portable.score_portably(board)), (score, score));
            scores.insert(score);
            match random.choice(position.legal_moves().iter()) {
                Some(&mv) if random.u8(..8) > 0 => history.play(mv),
                _ => drop(history.undo()),
            }
        }
    }
    assert!(scores.len() > 100, "the network should tell positions apart");
}

const MIDDLE_GAME: &str = "l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1";
const KP: &str = "Features=K+P[1710->256x2],Network=...";

#[test]
fn a_king_piece_file_scores_as_its_layout_says() {
    let weights = Random::new(1710, 256, 32, 20);
    let Ok(Loaded::KingPiece(network)) = parse(&weights.nn_bin(KP), 24) else { panic!() };
    assert_scores(network, |position, _| {
        weights.score(position, |side| {
            let king = |owner| seen(position.king_square(owner), side);
            [numbers(position, side), vec![1548 + king(side), 1629 + king(side.flip())]].concat()
        })
    });
}

#[test]
fn a_half_kp_file_scores_as_its_layout_says() {
    let weights = Random::new(125_388, 256, 32, 20);
    let file = weights.nn_bin("Features=HalfKP(Friend)[125388->256x2],Network=...");
    let Ok(Loaded::HalfKp(network)) = parse(&file, 24) else { panic!() };
    assert_scores(network, |position, _| {
        weights.score(position, |side| {
            let king = seen(position.king_square(side), side);
            numbers(position, side).iter().map(|number| 1548 * king + number).collect()
        })
    });
}

#[test]
fn our_network_updates_to_what_it_scores_afresh() {
    let Random { table, layers } = Random::new(KingRelative::ROWS, WIDTH, HIDDEN, 60);
    let file = rescale(&Quantised { table, layers }.to_file(), 1.5).unwrap();
    let Ok(Loaded::Own(network, 1.5)) = parse(&file, 16) else { panic!() };
    assert_scores(network, |position, network| {
        Scorer::new(network.clone()).score_portably(&Board::new(position))
    });
}

#[test]
fn a_file_of_version_1_scores_as_it_did() {
    let Random { table, layers } =
        Random::new(KingRelative::ROWS - PRESSURE_ROWS, WIDTH, HIDDEN, 60);
    let format = |version| storage::Format { kind: "network", version };
    let file = format(1).seal(format(2).open(&Quantised { table, layers }.to_file()).unwrap());
    let position = Position::from_sfen(MIDDLE_GAME).unwrap();
    for file in [&rescale(&file, 2.0).unwrap(), &file] {
        assert_eq!(crate::Evaluation::from_bytes(file, 16).unwrap().score(&position), 1115);
    }
}

#[test]
fn a_wrong_file_is_refused_with_its_reason() {
    let weights = Random::new(1710, 256, 32, 20);
    let sound = weights.nn_bin(KP);
    let kind = |bytes: &[u8], fv_scale| parse(bytes, fv_scale).err().unwrap().kind();
    for length in [6, 30, 5000, sound.len() - 1] {
        assert_eq!(kind(&sound[..length], 16), ErrorKind::Damaged);
    }
    assert_eq!(kind(&[&sound[..], &[0]].concat(), 16), ErrorKind::Damaged);
    assert_eq!(kind(&sound, 0), ErrorKind::InvalidArgument);
    assert_eq!(kind(b"position startpos", 16), ErrorKind::UnknownFormat);
    assert_eq!(
        kind(&weights.nn_bin("Features=HalfKP[125388->1024x2]"), 16),
        ErrorKind::UnknownFormat
    );
    let Random { table, layers } = weights;
    assert_eq!(kind(&Quantised { table, layers }.to_file(), 16), ErrorKind::Damaged);
}
