//! Every kernel that this processor has, and the updating of sums, against a plain reading of the layout.

use messages::ErrorKind;
use std::sync::Arc;

use shogi::{Color, HandPiece, PieceType, Position, Square};

use super::*;
use crate::Evaluation;
use crate::board::Board;

struct Random {
    width: usize,
    table: Vec<i16>,
    layers: [(Vec<i32>, Vec<i8>); 3],
}

impl Random {
    /// The table's width, the inputs that it gives, and the hidden layers' units.
    fn new(rows: usize, [width, inputs, first, second]: [usize; 4], spread: i16) -> Self {
        let mut random = fastrand::Rng::with_seed(rows as u64);
        let pool: Vec<_> = (0..100_003).map(|_| random.i16(-spread..=spread)).collect();
        let table = pool.iter().copied().cycle().take((rows + 1) * width).collect();
        let layers = [(inputs, first, 12), (first, second, 127), (second, 1, 127)].map(
            |(inputs, outputs, most)| {
                let biases = (0..outputs).map(|_| random.i32(-4000..4000)).collect();
                (biases, (0..inputs * outputs).map(|_| random.i8(-most - 1..=most)).collect())
            },
        );
        Self { width, table, layers }
    }

    fn own_file(&self) -> Vec<u8> {
        Quantised { table: self.table.clone(), layers: self.layers.clone() }.to_file()
    }

    fn nn_bin(&self, name: &str) -> Vec<u8> {
        let mut bytes: Vec<u8> =
            [0x7AF3_2F16, 0, name.len() as u32].into_iter().flat_map(u32::to_le_bytes).collect();
        bytes.extend(name.bytes().chain([0; 4]));
        bytes.extend(self.table.iter().flat_map(|weight| weight.to_le_bytes()).chain([0; 4]));
        for (biases, weights) in &self.layers {
            bytes.extend(biases.iter().flat_map(|bias| bias.to_le_bytes()));
            for unit in weights.chunks(weights.len() / biases.len()) {
                bytes.extend(unit.iter().map(|&weight| weight as u8));
                bytes.extend(vec![0; unit.len().next_multiple_of(32) - unit.len()]);
            }
        }
        bytes
    }

    fn sums(&self, rows: &[usize]) -> Vec<i32> {
        let weight = |row: usize, column: usize| i32::from(self.table[row * self.width + column]);
        let sum = |column| {
            weight(0, column) + rows.iter().map(|row| weight(row + 1, column)).sum::<i32>()
        };
        (0..self.width).map(sum).collect()
    }

    /// Scores as YaneuraOu does, with the rows that `rows` gives each side.
    fn score(&self, position: &Position, rows: impl Fn(Color) -> Vec<usize>) -> i32 {
        let sums = [position.turn(), position.turn().flip()].map(|side| self.sums(&rows(side)));
        self.output(sums.concat().into_iter().map(|sum| sum.clamp(0, 127)).collect()) / 24
    }

    /// One number at a time.
    fn output(&self, mut values: Vec<i32>) -> i32 {
        for (biases, weights) in &self.layers {
            let sums = biases.iter().zip(weights.chunks(values.len())).map(|(bias, weights)| {
                bias + weights.iter().zip(&values).map(|(&w, x)| i32::from(w) * x).sum::<i32>()
            });
            values = sums
                .map(|sum| if biases.len() == 1 { sum } else { (sum >> 6).clamp(0, 127) })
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
    numbers.resize(38, 0);
    numbers
}

/// Walks random games, jumping back now and then as a search does.
fn assert_scores<F: Features, const H: usize>(
    network: Network<F, H>,
    expected: impl Fn(&Position) -> i32,
) {
    let network = Arc::new(network);
    let mut scorers = Vec::from_iter(kernel::Choice::available().map(|kernel| {
        let mut scorer = Scorer::new(network.clone());
        scorer.kernel = kernel;
        scorer
    }));
    let mut random = fastrand::Rng::with_seed(3);
    let mut scores = std::collections::HashSet::new();
    for handicap in ["even", "two-piece", "even"] {
        let mut history = shogi::History::new(shogi::Handicap::from_id(handicap).unwrap().start());
        for _ in 0..200 {
            let position = history.position();
            let (score, board) = (expected(position), &Board::new(position));
            for scorer in &mut scorers {
                assert_eq!(scorer.score(board), score);
            }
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
    let weights = Random::new(1710, [256, 512, 32, 32], 20);
    let Ok(Loaded::KingPiece(network)) = parse(&weights.nn_bin(KP), 24) else { panic!() };
    assert_scores(network, |position| {
        weights.score(position, |side| {
            let king = |owner| seen(position.king_square(owner), side);
            [numbers(position, side), vec![1548 + king(side), 1629 + king(side.flip())]].concat()
        })
    });
}

#[test]
fn a_half_kp_file_of_any_shape_scores_as_its_layout_says() {
    for [width, first, second] in [[256, 32, 32], [384, 8, 80]] {
        let weights = Random::new(125_388, [width, 2 * width, first, second], 20);
        let file = weights.nn_bin(&format!(
            "Features=HalfKP(Friend)[125388->{width}x2],Network=AffineTransform[1<-{second}](\
             ClippedReLU[{second}](AffineTransform[{second}<-{first}](ClippedReLU[{first}](\
             AffineTransformSparseInput[{first}<-{0}](InputSlice[{0}(0:{0})])))))",
            2 * width
        ));
        let expected = |position: &Position| {
            weights.score(position, |side| {
                let king = seen(position.king_square(side), side);
                numbers(position, side).iter().map(|number| 1548 * king + number).collect()
            })
        };
        match parse(&file, 24).unwrap() {
            Loaded::HalfKp16(network) => assert_scores(network, expected),
            Loaded::HalfKp32(network) => assert_scores(network, expected),
            _ => panic!(),
        }
    }
}

#[test]
fn our_file_scores_as_its_layout_says() {
    let weights = Random::new(KingRelative::ROWS, [WIDTH, WIDTH, HIDDEN, 32], 60);
    let file = rescale(&weights.own_file(), 1.5).unwrap();
    let Ok(Loaded::Own(network, 1.5)) = parse(&file, 16) else { panic!() };
    assert_scores(network, |position| {
        let rows = KingRelative::active(&Snapshot::of(position));
        let sums = [position.turn(), position.turn().flip()].map(|side| {
            weights
                .sums(&Vec::from_iter(rows[side.to_index()].rows().iter().map(|&it| it as usize)))
        });
        let pairs = sums.iter().flat_map(|sums| sums.iter().zip(&sums[128..]));
        let products = pairs.map(|(&a, &b)| (a.clamp(0, 508) * b.clamp(0, 512) + 1024) / 2048);
        weights.output(products.collect()) / 16 + (sums[0][0] - sums[1][0]) / 2
    });
}

#[test]
fn a_file_of_an_earlier_version_scores_as_it_did() {
    let format = |version| storage::Format { kind: "network", version };
    let position = Position::from_sfen(MIDDLE_GAME).unwrap();
    for (version, lacking, score) in [(1, PRESSURE_ROWS, 1115), (2, 0, -510)] {
        let weights = Random::new(KingRelative::ROWS - lacking, [128, 256, HIDDEN, 32], 60);
        let file = format(version).seal(format(3).open(&weights.own_file()).unwrap());
        for file in [&rescale(&file, 2.0).unwrap(), &file] {
            assert_eq!(Evaluation::from_bytes(file, 16).unwrap().score(&position), score);
        }
    }
}

#[test]
fn fv_scale_is_read_beside_the_network_unless_it_is_given() {
    let folder = tempfile::tempdir().unwrap();
    let (path, position) =
        (folder.path().join("nn.bin"), Position::from_sfen(MIDDLE_GAME).unwrap());
    std::fs::write(&path, Random::new(1710, [256, 512, 32, 32], 20).nn_bin(KP)).unwrap();
    let score = |fv_scale| Evaluation::load(&path, fv_scale).map(|it| it.score(&position));
    let options = |bytes: &[u8]| std::fs::write(folder.path().join("eval_options.txt"), bytes);
    let [by_8, by_16, by_24] = [8, 16, 24].map(|scale| score(Some(scale)).unwrap());
    assert_eq!([score(None).unwrap(), by_24], [by_16, by_8 / 3]);
    let utf16: Vec<_> = "\u{feff}FV_SCALE 24".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [
        &b"FV_SCALE 24"[..],
        b"\xef\xbb\xbfFV_SCALE=24\r\n",
        b"// \x90\x85\x8f\xa0\nThreads 4\n\n  fv_scale\t= 24 \n",
        b"option name FV_SCALE type spin default 24 min 1 max 128",
        &utf16,
    ] {
        options(saved).unwrap();
        assert_eq!([None, Some(8)].map(|it| score(it).unwrap()), [by_24, by_8]);
    }
    for wrong in ["FV_SCALE", "FV_SCALE 0", "FV_SCALE ２４"] {
        options(wrong.as_bytes()).unwrap();
        assert_eq!(score(None).unwrap_err().kind(), ErrorKind::InvalidArgument);
    }
}

#[test]
fn a_wrong_file_is_refused_with_its_reason() {
    let weights = Random::new(1710, [256, 512, 32, 32], 20);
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
    assert_eq!(kind(&weights.own_file(), 16), ErrorKind::Damaged);
}
