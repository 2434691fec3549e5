#!/usr/bin/env bash
# Every test game is read, and fifty are reviewed into JSON that the independent scorer accepts.
set -euo pipefail
games=../shared/games
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
for level in pro amateur; do
    "$KANSOSEN" convert "$games/$level-test.jsonl" --to usi -o "$work/$level.usi"
    [ "$(wc -l <"$work/$level.usi")" = "$(wc -l <"$games/$level-test.jsonl")" ]
    head -n 25 "$games/$level-test.jsonl" >"$work/$level.jsonl"
    "$KANSOSEN" review "$work/$level.jsonl" --level "$level" --nodes 1000 --format json |
        python3 ../shared/tools/score.py review "$work/$level.jsonl" "$games/$level-test.labels.jsonl"
done
