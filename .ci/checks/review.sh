#!/usr/bin/env bash
# Every test game is read, and twelve are reviewed into JSON that the independent scorer accepts.
# The reasons in forty training games are true on a board that shares no code with the program.
set -euo pipefail
games=../shared/games
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
for level in pro amateur; do
    "$KANSOSEN" convert "$games/$level-test.jsonl" --to usi -o "$work/$level.usi"
    [ "$(wc -l <"$work/$level.usi")" = "$(wc -l <"$games/$level-test.jsonl")" ]
    head -n 6 "$games/$level-test.jsonl" >"$work/$level.jsonl"
    "$KANSOSEN" review "$work/$level.jsonl" --level "$level" --nodes 1000 --format json |
        python3 ../shared/tools/score.py review "$work/$level.jsonl" "$games/$level-test.labels.jsonl"
done

head -n 40 "$games/amateur-train.jsonl" |
    "$KANSOSEN" review - --level amateur --nodes 2000 --format json | python3 tests/reasons.py 0.6
