#!/usr/bin/env bash
# The whole study runs from its workflow on a small sample, and pandas opens the rows.
set -euo pipefail
games=../shared/games
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
for level in pro amateur; do head -n 6 "$games/$level-test.jsonl" >"$work/$level.jsonl"; done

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
