#!/usr/bin/env bash
# The built-in policy still agrees with professionals' moves as its card says. This fails if a
# feature changes and the model is not retrained.
set -euo pipefail

games=../shared/games
"$KANSOSEN" predict "$games/pro-test.jsonl" --format json |
    python3 ../shared/tools/score.py predict "$games/pro-test.jsonl" "$games"/{pro,amateur}-train.jsonl |
    python3 -c '
import json, sys

figures = json.load(sys.stdin)
print(figures)
for name, floor in {"top1": 0.48, "top3": 0.74}.items():
    if figures[name] < floor:
        sys.exit(f"{name} is {figures[name]}, below {floor}")
'
