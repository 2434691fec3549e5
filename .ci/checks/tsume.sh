#!/usr/bin/env bash
# The solvers still give the listed lengths, with every proof tree checked; the paper's solver still
# meets its targets; and the longest problem of Zukou is still solved. Limits are in nodes, not time.
set -euo pipefail

problems=../shared/tsume
python3 benchmarks/tsume.py "$KANSOSEN" $problems lengths --first 300
python3 benchmarks/tsume.py "$KANSOSEN" $problems composer --first 300
python3 benchmarks/tsume.py "$KANSOSEN" $problems paper
python3 benchmarks/hisshi.py "$KANSOSEN" $problems games composed

finds() { "$KANSOSEN" tsume --check --format json --nodes 2000000 "$1" | grep -o "\"kind\":\"$2\",\"ply\":$3"; }
finds $problems/author-line-fails.kifu wrong_solution 1
finds $problems/equal-defences.kifu equal_defence 10
finds "$(awk -F'\t' '$1 == "matsuyoi-05" { print "sfen", $2, "moves", $4 }' $problems/old-problems.tsv)" longer_defence ''

"$KANSOSEN" tsume $problems/zukou.tsv --length first --nodes 500000 --format json |
    python3 -c '
import json, sys

answers = [json.loads(line) for line in sys.stdin]
results = [answer["result"] for answer in answers]
print("zukou:", results.count("mate"), "solved")
if "nomate" in results or results.count("mate") < 93 or len(answers[-1]["moves"]) < 611:
    sys.exit("Zukou is solved less well than it was")
'
