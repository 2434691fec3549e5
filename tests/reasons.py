"""Replays every reason of some reviews on a shogi board of its own, and counts them by kind.

Usage: kansosen review GAMES --format json | reasons.py [LEAST_CONCRETE_SHARE]
"""

import json
import re
import sys
from collections import Counter

POINTS = {"P": 1, "L": 3, "N": 4, "S": 5, "G": 6, "B": 8, "R": 10, "K": 0}
DIAGONAL, STRAIGHT = (
    [(1, 1), (1, -1), (-1, 1), (-1, -1)],
    [(0, 1), (0, -1), (1, 0), (-1, 0)],
)
GOLD = STRAIGHT + [(1, 1), (-1, 1)]
# Steps and slides, as (sideways, forward).
MOVES = {
    "P": ([(0, 1)], []),
    "L": ([], [(0, 1)]),
    "N": ([(1, 2), (-1, 2)], []),
    "S": (DIAGONAL + [(0, 1)], []),
    "K": (DIAGONAL + STRAIGHT, []),
    "B": ([], DIAGONAL),
    "R": ([], STRAIGHT),
    "+B": (STRAIGHT, DIAGONAL),
    "+R": (DIAGONAL, STRAIGHT),
}
SQUARES = [file + rank for rank in "abcdefghi" for file in "987654321"]
MATES = {"allowed_mate", "ignored_threat", "missed_mate"}
AIMED = {"hung_piece", "bad_trade", "fork", "discovered_attack", "missed_capture"}
LINED = {"pin", "skewer"}
MATERIAL = AIMED | LINED | {"trapped_piece", "lost_material", "missed_tactic"}


class Board:
    """Sides are 1 for Black and -1 for White. A move makes a new board."""

    def __init__(self, pieces, hands, side):
        self.pieces, self.hands, self.side = pieces, hands, side

    @classmethod
    def read(cls, sfen):
        rows, turn, held, _ = sfen.split()
        cells = re.findall(r"\+?[^/]", re.sub(r"\d", lambda n: "." * int(n[0]), rows))
        pieces = {
            square: (1 if cell.isupper() else -1, cell.upper())
            for square, cell in zip(SQUARES, cells, strict=True)
            if cell != "."
        }
        hands = Counter()
        for count, letter in re.findall(r"(\d*)([A-Za-z])", held):
            hands[1 if letter.isupper() else -1, letter.upper()] = int(count or 1)
        return cls(pieces, hands, 1 if turn == "b" else -1)

    def attacks(self, square, through=None):
        side, kind = self.pieces[square]
        steps, slides = MOVES.get(kind, (GOLD, []))
        for (across, along), length in [(it, 1) for it in steps] + [
            (it, 8) for it in slides
        ]:
            for far in range(1, length + 1):
                file, rank = (
                    int(square[0]) + across * far,
                    ord(square[1]) - side * along * far,
                )
                target = f"{file}{chr(rank)}"
                if target in SQUARES:
                    yield target
                if target in self.pieces and target != through:
                    break

    def of(self, side):
        return [square for square, piece in self.pieces.items() if piece[0] == side]

    def king(self, side):
        return next(it for it in self.of(side) if self.pieces[it][1] == "K")

    def in_check(self, side):
        king = self.king(side)
        return any(king in self.attacks(square) for square in self.of(-side))

    def after(self, move):
        pieces, hands = dict(self.pieces), Counter(self.hands)
        if move[1] == "*":
            kind = move[0]
            hands[self.side, kind] -= 1
        else:
            kind = move[4:] + pieces.pop(move[:2])[1]
        if move[2:4] in pieces:
            hands[self.side, pieces[move[2:4]][1][-1]] += 1
        pieces[move[2:4]] = (self.side, kind)
        return Board(pieces, hands, -self.side)

    def candidates(self):
        own = self.of(self.side)
        depth = {it: ("abcdefghi"[:: self.side]).index(it[1]) for it in SQUARES}
        last = {"P": 1, "L": 1, "N": 2}
        for start in own:
            kind = self.pieces[start][1]
            for end in set(self.attacks(start)) - set(own):
                if depth[end] >= last.get(kind, 0):
                    yield start + end
                if kind in "PLNSBR" and min(depth[start], depth[end]) < 3:
                    yield start + end + "+"
        pawn_files = {it[0] for it in own if self.pieces[it][1] == "P"}
        for kind in (it for it in "PLNSGBR" if self.hands[self.side, it]):
            for end in set(SQUARES) - set(self.pieces):
                is_doubled = kind == "P" and end[0] in pawn_files
                if depth[end] >= last.get(kind, 0) and not is_doubled:
                    yield f"{kind}*{end}"

    def is_mated(self):
        return self.in_check(self.side) and all(
            self.after(move).in_check(self.side) for move in self.candidates()
        )

    def passed(self):
        assert not self.in_check(self.side)
        return Board(self.pieces, self.hands, -self.side)

    def replay(self, moves):
        boards = [self]
        for move in moves:
            board, after = boards[-1], boards[-1].after(move)
            assert move in board.candidates() and not after.in_check(board.side), move
            assert not (move.startswith("P*") and after.is_mated()), move
            boards.append(after)
        return boards

    def material(self, side):
        on_board = sum(POINTS[self.pieces[it][1][-1]] for it in self.of(side))
        return on_board + sum(POINTS[it] * self.hands[side, it] for it in POINTS)

    def guards(self, side):
        king = self.king(side)
        return sum(
            self.pieces[it][1] in "GS"
            and all(abs(ord(a) - ord(b)) <= 2 for a, b in zip(it, king))
            for it in self.of(side)
        )


def check_mate(start, moves):
    boards = start.replay(moves)
    assert len(moves) % 2 == 1 and boards[-1].is_mated()
    assert all(board.in_check(board.side) for board in boards[1::2])


def check(position, reason):
    kind, moves, squares = reason["kind"], reason["moves"], reason["squares"]
    before = Board.read(position["sfen"])
    start = before if kind.startswith("missed_") else before.after(position["played"])
    boards, attacker = start.replay(moves), start.side
    shown, end = boards[reason["shown_after"]], boards[-1]
    if kind in MATES:
        check_mate(start, moves)
    if kind == "ignored_threat":
        before.passed()
    if kind in ("allowed_threat", "missed_threat"):
        check_mate(end.passed(), reason["threat"])
    if kind.endswith("_hisshi"):
        assert end.side == -attacker and not end.in_check(end.side)
    if kind in MATERIAL:
        assert end.material(attacker) > start.material(attacker)
        assert shown.pieces[squares[-1]][0] == -attacker
    if kind in AIMED | LINED:
        through = squares[1] if kind in LINED else None
        assert shown.pieces[squares[0]][0] == attacker
        assert set(squares[1:]) <= set(shown.attacks(squares[0], through))
    if kind in LINED | {"fork"}:
        assert len(squares) == 3
        assert any(
            it[2:4] in squares[1:] for it in moves[reason["shown_after"] + 1 :: 2]
        )
    if kind == "broken_castle":
        assert end.guards(-attacker) < before.guards(-attacker)
    if kind == "allowed_promotion":
        assert moves[-1].endswith("+") and end.side == -attacker


def main():
    mistakes, blunders = Counter(), Counter()
    for game in map(json.loads, sys.stdin):
        for position in game["moves"]:
            reasons = position.get("reasons", [])
            where = f"{game.get('id')}, move {position['ply']}"
            assert bool(reasons) == (position["loss"] >= 0.15), where
            for reason in reasons:
                try:
                    check(position, reason)
                except (AssertionError, KeyError) as fault:
                    raise AssertionError(f"{where}: {reason}") from fault
            mistakes.update(reason["kind"] for reason in reasons[:1])
            if position["loss"] >= 0.3:
                blunders[reasons[0]["kind"]] += 1
    for name, counts in [("mistakes", mistakes), ("blunders", blunders)]:
        share = 1 - counts["positional"] / counts.total()
        print(f"{counts.total()} {name}, {share:.1%} concrete: {counts.most_common()}")
    assert share >= float((sys.argv[1:] or [0])[0])


main()
