#!/usr/bin/env bash
# One small generation of the network, taught by Debian's GPS Shogi, which the engine then loads.
set -euo pipefail

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
g++ -O1 -Wall -Wextra -Werror training/teacher.cc -o "$work/teacher" -losl

run=(examples/self-play.kif --folder "$work/run")
"$KANSOSEN" study network play "${run[@]}" --games 20
"$KANSOSEN" study network teach "${run[@]}" --teacher "$work/teacher" --walks 2000
"$KANSOSEN" study network train "${run[@]}" --samples 50000
"$KANSOSEN" explain examples/self-play.kif --ply 40 --nodes 2000 --eval "$work/run/network-001.bin" >/dev/null
