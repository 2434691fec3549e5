//! From one mate to a general pattern.
//!
//! A piece that only closes a flight or protects the checking piece gives way to the feature that it
//! brings about. It stays in the pattern only if its work cannot be seen before the move: it pins a
//! defender, or the move uncovers it.

use tsume::board::geometry::{
    Bitboard, Square, attacks, between, bit, each, offset, ray_through, shifted, steps,
};
use tsume::board::piece::{self, ATTACKER, DEFENDER};
use tsume::board::{Board, Hand, Play};
use tsume::patterns::{Facts, Feature, Pattern};

/// Patterns are worked out with the king in the middle, so they reach four squares from it.
const MIDDLE: Square = 40;

/// The pattern of the mate `play`, unless it rests on something that features cannot say.
pub fn describe(board: &Board, play: Play) -> Option<Pattern> {
    let (facts, after, king) = (Facts::new(board), board.after(play), board.king());
    let at = |square| offset(king, square);
    let (checkers, ring) = (after.checkers(DEFENDER), steps(piece::KING, king));
    let protected =
        ring & bit(play.to) != 0 && facts.hold(Feature::Protected(at(play.to)), play.is_drop());
    let pinners = pinners(&after);
    let uncovered = uncovered(&facts, &after, play, protected);

    let mover = piece::role(if play.is_drop() { play.piece } else { board.at(play.from) });
    let mut essential = vec![match (play.is_drop(), uncovered) {
        (true, _) => Feature::Hand(mover),
        (false, 0) => Feature::Reaches(mover, at(play.to)),
        (false, _) => Feature::At(mover, at(play.from)),
    }];
    let helpers = (pinners | uncovered) & !bit(play.to);
    essential
        .extend(each(helpers).map(|square| Feature::At(piece::role(board.at(square)), at(square))));
    essential.extend(protected.then_some(Feature::Protected(at(play.to))));

    let mut other = closed(&after, helpers | bit(play.to), play.to)?;
    other.extend(play.is_drop().then_some(Feature::Free(at(play.to))));
    let lines = each(checkers).fold(0, |all, checker| all | between(king, checker));
    other.extend(
        each(lines).filter(|&square| square != play.from).map(|square| Feature::Free(at(square))),
    );
    if checkers.count_ones() == 1 {
        let exposed = if pinners == 0 { checkers | lines } else { lines };
        other.extend(each(exposed).map(|square| Feature::Undefended(at(square))));
        other.extend((lines != 0).then_some(Feature::EmptyHand));
        if lines != 0 && board.hands()[DEFENDER] != Hand::EMPTY {
            return None;
        }
    }
    let pattern =
        Pattern { to: at(play.to), promotes: play.promotes, essential, other, name: None }.sorted();
    (pattern.distance(&facts) == Some(0)).then(|| pattern.mirrored().max(pattern))
}

/// The attackers that pin a defender who could otherwise take the only checking piece.
fn pinners(after: &Board) -> Bitboard {
    let (king, checkers) = (after.king(), after.checkers(DEFENDER));
    let on = |square, side| after.attackers(square, side, after.occupied());
    let takers = each(checkers)
        .filter(|_| checkers.count_ones() == 1)
        .flat_map(|checker| each(on(checker, DEFENDER)));
    let pins = |taker| on(taker, ATTACKER) & after.sliders() & ray_through(king, taker);
    takers.fold(0, |all, taker| all | pins(taker))
}

/// The attackers that only the move itself sets to work: to check, to protect or to close a flight.
fn uncovered(facts: &Facts, after: &Board, play: Play, protected: bool) -> Bitboard {
    let king = after.king();
    let unprotected = if protected { 0 } else { bit(play.to) };
    let needed = steps(piece::KING, king) & (facts.open() & !bit(play.to) | unprotected);
    let coverers =
        each(needed).map(|square| after.attackers(square, ATTACKER, after.occupied() ^ bit(king)));
    let others =
        coverers.filter(|pieces| pieces & bit(play.to) == 0).fold(0, |all, pieces| all | pieces);
    (others | after.checkers(DEFENDER)) & !bit(play.to)
}

/// The king's neighbours that `pieces` leave to something else to close.
fn closed(after: &Board, pieces: Bitboard, to: Square) -> Option<Vec<Feature>> {
    let king = after.king();
    let centred = |square| {
        let (files, ranks) = offset(king, square);
        shifted(MIDDLE, files, ranks)
    };
    let pinned = each(pieces).fold(0, |all, square| all | between(king, square)) & after.occupied();
    let occupied =
        each(pieces | pinned).try_fold(0, |all, square| Some(all | bit(centred(square)?)))?;
    let mut covered = bit(centred(to)?);
    for square in each(pieces) {
        covered |= attacks(after.at(square), centred(square)?, occupied);
    }
    let flights = each(steps(piece::KING, MIDDLE) & !covered);
    Some(flights.map(|square| Feature::Closed(offset(MIDDLE, square))).collect())
}

#[cfg(test)]
mod tests {
    use shogi::Position;

    use super::*;

    fn pattern_of(sfen: &str, usi: &str) -> String {
        let position = Position::from_sfen(sfen).unwrap();
        let board = Board::new(&position, position.turn()).unwrap();
        let play =
            board.plays().into_iter().find(|play| play.to_move(position.turn()).to_usi() == usi);
        describe(&board, play.unwrap()).unwrap().to_string()
    }

    #[test]
    fn the_supporter_and_the_place_make_no_difference() {
        let head_gold = "drop G 0,1 | hand(G) protected(0,1) | free(0,1) undefended(0,1) \
                         closed(-1,-1) closed(0,-1) closed(1,-1)";
        assert_eq!(pattern_of("4k4/9/4P4/9/9/9/9/9/9 b G 1", "G*5b"), head_gold);
        assert_eq!(pattern_of("9/9/9/9/9/1n7/9/9/K8 w g 1", "G*9h"), head_gold);
    }

    #[test]
    fn a_pinning_piece_is_essential() {
        let pattern = pattern_of("6+Rgk/9/8P/9/9/9/9/9/9 b G 1", "G*1b");
        assert!(pattern.contains("at(+R,2,0)") && !pattern.contains("undefended"), "{pattern}");
    }
}
