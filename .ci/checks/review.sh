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

# The whole study runs from its workflow on a small sample, and pandas opens the rows.
python3 -m venv "$work/tools"
"$work/tools/bin/pip" install --quiet --no-compile -r workflow/requirements.txt pandas
head -n 6 "$games/pro-train.jsonl" >"$work/pro-train.jsonl"
head -n 50 "$games/amateur-train.jsonl" >"$work/amateur-train.jsonl"
"$work/tools/bin/snakemake" --quiet all --cores 2 --directory "$work" --config kansosen="$KANSOSEN" \
    pro_train=pro-train.jsonl amateur_train=amateur-train.jsonl pro_test=pro.jsonl amateur_test=amateur.jsonl \
    pro_labels="$PWD/$games/pro-test.labels.jsonl" amateur_labels= \
    validation_games=0 games=50 pro_test_games=2 amateur_test_games=2 nodes=500 shards=2
grep -q 'Table 3' "$work/results/tables.txt"
grep -q '<circle' "$work/results/calibration-pro.svg"
"$work/tools/bin/python" -c '
import sys, pandas
rows = pandas.read_csv(sys.argv[1])
assert rows.game.nunique() == 3 and rows.loss.between(0, 1).all(), rows.describe()
' "$work/results/rows/pro-1.csv"
