#!/usr/bin/env bash
# Other programs' files read as expected, and tsshogi reads ours to the same moves.
set -euo pipefail

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp tests/interop/records.mjs "$work"
npm install --prefix "$work" --silent --no-audit --no-fund --ignore-scripts tsshogi@2.2.0
node "$work/records.mjs" "$KANSOSEN" ../shared "$work"
