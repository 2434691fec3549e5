"""Checks on real games that a review, a tried move, a drill, `explain` and `tsume` all agree.

Usage: agreement.py KANSOSEN GAMES_FOLDER [HOW_MANY]
"""

import json
import random
import re
import subprocess
import sys
import tempfile
import urllib.request
from collections import Counter
from pathlib import Path

KANSOSEN, FOLDER = sys.argv[1], Path(sys.argv[2])
SETTINGS = ["--level", "amateur", "--nodes", "4000", "--jobs", "1", "--lang", "en"]
SEED, GAMES = 21, int(sys.argv[3]) if sys.argv[3:] else 20
FIELDS = ["best", "win_rate", "loss", "line", "avoidance", "credit", "mate", "reasons"]
counts = Counter()


def run(*args, text):
    done = subprocess.run(
        [KANSOSEN, *args], input=text, capture_output=True, text=True, check=True
    )
    return [json.loads(line) for line in done.stdout.splitlines()]


def post(link, path, body):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(f"{link}api/{path}", body.encode()) as answer:
        return json.loads(answer.read().splitlines()[-1])


def same(one, other):
    return abs(one - other) < 1e-6


def check_moment(link, game, game_id, position, kind):
    ply, place = position["ply"], (game["id"], position["ply"])
    args = ["explain", "-", "--ply", str(ply), "--format", "json", *SETTINGS]
    [explained] = run(*args, text=json.dumps(game))
    for field in FIELDS:
        assert explained.get(field) == position.get(field), (place, field)
    if "avoidance" in position:
        assert (
            position["avoidance"]["probability"] == explained["holding"]["probability"]
        ), place

    listed = {move["move"]: move for move in explained["human"]}
    assert {move["move"] for move in position["human"]} <= set(listed), place
    assert position["best"] in (None, "win") or listed[position["best"]]["loss"] == 0, (
        place
    )
    assert "played" not in position or same(
        listed[position["played"]]["loss"], position["loss"]
    )
    for move, figures in listed.items():
        moves = " ".join([*game["moves"].split()[: ply - 1], move])
        tried = post(
            link, "verdict", json.dumps({"start": game["start"], "moves": moves})
        )
        assert same(tried["loss"], figures["loss"]), (
            place,
            move,
            tried["loss"],
            figures["loss"],
        )
        assert same(tried["win_rate"], figures["win_rate"]), (place, move)
        assert tried["holds"] == (move in explained["holding"]["moves"]), (place, move)
        counts["moves"] += 1
        # A drill of a missed mate asks for the mate, and not merely for a move that holds.
        if kind == "avoidable_mistake" or (
            kind == "missed_mate" and move == position["best"]
        ):
            drill = post(link, f"drills/{game_id}-{ply}", json.dumps({"moves": [move]}))
            assert (drill["outcome"] != "wrong") == tried["holds"], (place, move)
            counts["drill tries"] += 1
    counts["key moments"] += 1


def check_mates(game, report, entries):
    positions = [*report["moves"], report["final"]]
    for position, entry in zip(positions, entries, strict=True):
        notes = [note["en"] for note in entry["notes"]]
        for note in notes:
            stated = re.search(r"a mate in (\d+)", note)
            if not stated:
                continue
            sfen = position["sfen"]
            is_threat = "threatens a mate" in note
            if is_threat or re.search("walks into|does not stop it", note):
                after = positions[position["ply"]]["sfen"].split()
                turn = sfen.split()[1] if is_threat else after[1]
                sfen = " ".join([after[0], turn, *after[2:]])
            [solved] = run(
                "tsume", "-", "--length", "shortest", "--format", "json", text=sfen
            )
            assert int(stated[1]) == len(solved["moves"]), (
                game["id"],
                position["ply"],
                note,
            )
            counts["mate lengths"] += 1


def check_game(link, game):
    [report] = run("review", "-", "--format", "json", *SETTINGS, text=json.dumps(game))
    positions = [*report["moves"], report["final"]]
    game_id = post(link, "games", json.dumps(game))["games"][0]["id"]
    entries = post(link, f"games/{game_id}/review", "")["review"]["entries"]
    assert [entry["win_rate"] for entry in entries] == [
        it["win_rate"] for it in positions
    ]
    for moment in report["key_moments"]:
        check_moment(link, game, game_id, positions[moment["ply"] - 1], moment["kind"])
    check_mates(game, report, entries)
    counts["games"] += 1


def main():
    def read(name):
        return [
            json.loads(line) for line in (FOLDER / name).read_text("utf-8").splitlines()
        ]

    games = random.Random(SEED).sample(read("amateur-train.jsonl"), GAMES)
    # The games in which such faults were first seen.
    amateur = read("amateur-test.jsonl")
    games += [amateur[line - 1] for line in (3, 12, 14)]
    reported = {"6d4b9d088c61", "683697ebcd75"}
    games += [
        game for game in amateur + read("pro-test.jsonl") if game["id"] in reported
    ]
    with tempfile.TemporaryDirectory() as library:
        command = [KANSOSEN, "serve", "--port", "0", "--library", library, *SETTINGS]
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        ) as server:
            try:
                link = server.stdout.readline().decode().strip()
                for game in games:
                    check_game(link, game)
            finally:
                server.kill()
    assert len(counts) == 5, counts
    print("All agree:", ", ".join(f"{count} {name}" for name, count in counts.items()))


main()
