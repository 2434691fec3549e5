#!/usr/bin/env bash
# In 3 GB of address space, the most threads that are allowed work, and more are refused.
set -euo pipefail
ulimit -v 3000000
game='startpos moves 7g7f 3c3d 2g2f'
problem='4k4/9/4P4/9/9/9/9/9/4K4 b G 1'
for jobs in 200 100000; do
    if refusal=$("$KANSOSEN" --lang en review "$game" --jobs "$jobs" 2>&1); then exit 1; fi
    grep 'allows up to' <<<"$refusal"
done
"$KANSOSEN" review "$game" --jobs 32 --nodes 2000 --format json | grep -c '"final"'
"$KANSOSEN" predict "$game" --jobs 32 --format json | grep -c '"moves"'
"$KANSOSEN" tsume "$problem" --jobs 32 --format json | grep -c '"mate"'
for threads in 32 256; do
    coproc engine { "$KANSOSEN" usi; }
    printf 'setoption name Threads value %d\nisready\nposition sfen %s\ngo depth 5\n' \
        "$threads" "$problem" >&"${engine[1]}"
    while read -r -t 60 line <&"${engine[0]}" && [[ $line != bestmove* ]]; do :; done
    [[ $line == 'bestmove G*5b' ]]
    echo quit >&"${engine[1]}"
    wait
done
