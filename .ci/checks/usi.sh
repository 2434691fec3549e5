#!/usr/bin/env bash
# Fairy-Stockfish as an analyser and as an opponent, from a folder with a space in its name.
set -euo pipefail

fairy=/usr/games/fairy-stockfish
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/my engines"
engine="$work/my engines/fairy stockfish"
cp "$fairy" "$engine"

USI_ENGINE=$engine cargo test --quiet --workspace --test real_engine -- --ignored

# The margin is wide because a shared machine can stall; the benchmark holds the real one.
"$KANSOSEN" match "$(dirname "$KANSOSEN")/kansosen-usi" "$engine" --games 4 --byoyomi 60ms --margin 5s \
    --second-option "Move Overhead=30" --openings ../shared/games/pro-test.jsonl --adjudicate 2000 \
    --save "$work/games.jsonl" --format json >"$work/match.json"
head -n 1 "$work/games.jsonl" >"$work/game.jsonl"
"$KANSOSEN" review "$work/game.jsonl" --engine "$engine" --nodes 1000 --format json >"$work/review.json"

python3 - "$work" <<'PYTHON'
import json, pathlib, sys

match, game, review = (
    json.loads(pathlib.Path(sys.argv[1], name).read_text())
    for name in ["match.json", "game.jsonl", "review.json"]
)
print(match)
assert match["games"] == 4
assert not any(match["first"][fault] for fault in ["illegal_moves", "time_losses", "crashes"])
assert [move["played"] for move in review["moves"]] == game["moves"].split()
assert len({move["win_rate"] for move in review["moves"]}) > 10
PYTHON
