#!/usr/bin/env bash
# Perft, the determined games, the Awari tables and the recorded games still match the reference data,
# equation 8 still meets its target, and each reason in a review is true. A killed build leaves only
# whole tables, and goes on from them. The page reviews every recorded game.
set -euo pipefail

KANSOSEN_TABLES=$(mktemp -d)
export KANSOSEN_TABLES
trap 'rm -rf "$KANSOSEN_TABLES"' EXIT

"$KANSOSEN" ayo tables --rules awari &
build=$!
until [[ -e $KANSOSEN_TABLES/awari-12.table ]]; do
    kill -0 $build
    sleep 0.02
done
kill -KILL $build
wait $build || true

python3 benchmarks/ayo.py "$KANSOSEN" reference ../shared/ayo
python3 benchmarks/ayo.py "$KANSOSEN" clusters
python3 tests/ayo_reasons.py "$KANSOSEN" ../shared/ayo/ogn
AYO_GAMES=../shared/ayo/ogn node --test --test-reporter=spec tests/browser/ayo-collection.test.js
