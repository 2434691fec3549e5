#!/usr/bin/env bash
# In real games, a review, a tried move, a drill, `explain` and `tsume` all agree.
set -euo pipefail
python3 tests/agreement.py "$KANSOSEN" ../shared/games 5
