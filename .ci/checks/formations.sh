#!/usr/bin/env bash
# Families against the records' own labels, the models against their recipe, and plans in play.
set -euo pipefail

games=../shared/games
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

"$KANSOSEN" formations "$games/pro-test.jsonl" --format json |
    python3 ../shared/tools/score.py formations "$games/pro-test.jsonl" >"$work/score.json"

# A changed diagram changes the book's lines and the maps, so the models must be made again.
"$KANSOSEN" study formations learn "$games/pro-train.jsonl" --skip 250 \
    --amateur "$games/amateur-train.jsonl" -o "$work"
cmp "$work/book.bin" models/book.bin
cmp "$work/formation-maps.bin" models/formation-maps.bin

"$KANSOSEN" study formations tournament "$games/pro-test.jsonl" --pairs 2 --nodes 300
"$KANSOSEN" study formations plans --pairs 5 --cost-pairs 0 --format json >"$work/plans.jsonl"

python3 - "$work" <<'PYTHON'
import json, pathlib, sys

work = pathlib.Path(sys.argv[1])
score = json.loads((work / "score.json").read_text())
plans = [json.loads(line)["completion"] for line in (work / "plans.jsonl").read_text().splitlines()]
quiet, completed = (sum(plan[key] for plan in plans) for key in ["quiet", "completed"])
print(score, f"castles complete in {completed} of {quiet} quiet games")
assert score["agreement"] >= 0.85
assert quiet >= 10 and completed >= 0.8 * quiet
PYTHON
