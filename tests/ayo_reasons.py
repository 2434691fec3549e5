"""Replays every reason of Ayo reviews on a board of its own, and checks the verdicts by the tables.

Usage: ayo_reasons.py KANSOSEN OGN_FOLDER
"""

import json
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

KANSOSEN, LETTERS, TABLE_SEEDS = sys.argv[1], "ABCDEFabcdef", 16


def ayo(*args):
    command = [KANSOSEN, "ayo", *map(str, args), "--format", "json"]
    return [json.loads(line) for line in subprocess.check_output(command).splitlines()]


class Board:
    def __init__(self, text, rules):
        *counts, side = text.split("-")
        self.pits, self.stores = (
            list(map(int, counts[:12])),
            list(map(int, counts[12:])),
        )
        self.side, self.rules = "SN".index(side), rules

    def __str__(self):
        return "-".join(map(str, [*self.pits, *self.stores, "SN"[self.side]]))

    def row(self, side):
        return self.pits[6 * side : 6 * side + 6]

    def can_wait(self, side):
        return any(0 < seeds < 6 - place for place, seeds in enumerate(self.row(side)))

    def sown(self, pit):
        """The pits after sowing, those that it would capture, and whether that is a grand slam."""
        pits, at = list(self.pits), pit
        pits[pit] = 0
        for _ in range(self.pits[pit]):
            at = (at + 1 + ((at + 1) % 12 == pit)) % 12
            pits[at] += 1
        taken = []
        while at // 6 == 1 - self.side and pits[at] in (2, 3):
            taken.insert(0, at)
            at -= 1
        other = range(6 - 6 * self.side, 12 - 6 * self.side)
        return pits, taken, all(pits[it] == 0 or it in taken for it in other)

    def legal(self):
        own = [it for it in range(6 * self.side, 6 * self.side + 6) if self.pits[it]]
        if not any(self.row(1 - self.side)):
            own = [it for it in own if it % 6 + self.pits[it] >= 6]
        sparing = [it for it in own if not self.sown(it)[2]]
        return own if self.rules == "abapa" else sparing or own

    def play(self, letter):
        """The next board, and the letters of the pits captured."""
        assert LETTERS.index(letter) in self.legal(), (str(self), letter)
        after = Board(str(self), self.rules)
        after.pits, taken, is_slam = self.sown(LETTERS.index(letter))
        taken = [] if is_slam and self.rules == "abapa" else taken
        for pit in taken:
            after.stores[self.side] += after.pits[pit]
            after.pits[pit] = 0
        after.side = 1 - self.side
        return after, [LETTERS[pit] for pit in taken]


def is_determined(board, winner):
    """Whether the winner can capture two at every turn, against forced moves, until one is left."""
    if sum(board.pits) == 1:
        return True
    if sum(board.row(1 - winner)) != 1:
        return False
    nexts = [board.play(LETTERS[pit])[0] for pit in board.legal()]
    if board.side == winner:
        nexts = [it for it in nexts if it.stores[winner] == board.stores[winner] + 2]
    return any(is_determined(it, winner) for it in nexts)


def check_reason(reason, move, earlier, rules):
    boards, kind = [Board(move["position"], rules)], reason["kind"]
    gainer = boards[0].side if reason["missed"] else 1 - boards[0].side
    assert reason["moves"][0] == move["best" if reason["missed"] else "played"]
    for letter in reason["moves"]:
        after, taken = boards[-1].play(letter)
        boards.append(after)
    before, last = boards[-2], LETTERS.index(reason["moves"][-1])
    if kind in ("open_pit", "capture", "chain", "big_house", "early_house"):
        assert before.side == gainer and taken == reason["pits"] and taken
        assert after.stores[gainer] - before.stores[gainer] == reason["seeds"]
        assert (before.pits[last] >= 12) == kind.endswith("house")
        assert kind != "open_pit" or all(
            before.pits[LETTERS.index(it)] in (1, 2) for it in taken
        )
        assert {"capture": len(taken) == 1, "chain": len(taken) > 1}.get(kind, True)
        if kind == "early_house":
            assert LETTERS[last] == move["played"] and boards[0].pits[last] >= 12
            assert reason["seeds"] > move["captured"]
    elif kind == "out_of_moves":
        assert (
            before.side != gainer
            and not before.can_wait(before.side)
            and before.can_wait(gainer)
        )
    elif kind == "forced_feed":
        assert (
            before.side != gainer
            and not any(before.row(gainer))
            and before.can_wait(before.side)
        )
    elif kind == "starved":
        assert (
            not after.legal()
            and sum(after.row(gainer)) == sum(after.pits) == reason["seeds"]
        )
    elif kind == "repetition":
        assert str(after) in [*earlier, *map(str, boards[:-1])]
        share = sum(after.pits) // 2 if rules == "awari" else sum(after.row(gainer))
        assert share == reason["seeds"]
    elif kind == "determined":
        assert is_determined(after, gainer) and sum(after.pits) - 1 == reason["seeds"]
    else:
        assert kind == "positional"


def check_determined(found, board):
    winner = ["south", "north"].index(found["winner"])
    for ply, letter in enumerate(found["moves"]):
        assert ply != found["approach"] or is_determined(board, winner)
        board, _ = board.play(letter)
    assert sum(board.pits) == 1


def keeps_a_proved_win(move, rules):
    """Asks the tables afresh, where they reach."""
    after, _ = Board(move["position"], rules).play(move["played"])
    lead = after.stores[1 - after.side] - after.stores[after.side]
    if lead > sum(after.pits):
        return True
    if sum(after.pits) > TABLE_SEEDS:
        return move["after"] == {"result": "win", "proved": True}
    return lead > ayo("analyse", after, "--rules", rules, "--nodes", 1000)[0]["value"]


def check_review(review, counts):
    moves, rules = review["moves"], review["rules"]
    for index, move in enumerate(moves):
        earlier = [it["position"] for it in moves[:index]]
        assert bool(move["reasons"]) == bool(move["severity"]), (review["id"], move)
        for reason in move["reasons"]:
            try:
                check_reason(reason, move, earlier, rules)
            except AssertionError:
                print(review["id"], move)
                raise
            counts[reason["kind"]] += 1
        if move["determined"]:
            check_determined(move["determined"], Board(move["position"], rules))
            counts["determined lines"] += 1
        if move["severity"]:
            is_repeated = (
                str(Board(move["position"], rules).play(move["played"])[0]) in earlier
            )
            assert is_repeated or not keeps_a_proved_win(move, rules), (
                review["id"],
                move,
            )
        if move["severity"] in ("mistake", "blunder"):
            counts["mistakes"] += 1
            counts["mistakes with a concrete reason"] += (
                move["reasons"][0]["kind"] != "positional"
            )
        counts["moves"] += 1


def main():
    recorded, played = Counter(), Counter()
    for review in ayo("review", sys.argv[2]):
        check_review(review, recorded)
    print("Recorded games:", dict(recorded))
    with tempfile.TemporaryDirectory() as folder:
        for rules in ("ayo", "awari"):
            save = Path(folder, f"{rules}.jsonl")
            players = ["cbpd", "random-ties", "--first-depth", 6, "--second-depth", 6]
            ayo("tournament", *players, "--rules", rules, "--games", 16, "--save", save)
            games = [
                json.loads(line)["moves"] for line in save.read_text().splitlines()
            ]
            for review in ayo("review", *games, "--rules", rules, "--nodes", 50_000):
                check_review(review, played)
    print("Generated games:", dict(played))
    assert recorded["mistakes"] > 0 and played["mistakes"] > 0


main()
