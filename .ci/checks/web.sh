#!/usr/bin/env bash
# Each of the page's flows works in Chromium, against the program.
set -euo pipefail

# The offline file's script is committed, so that building needs no Node.
bundled=$(cat crates/page/dist/offline.js)
npm run --prefix crates/page --silent bundle -- --log-level=warning
if [[ $bundled != "$(cat crates/page/dist/offline.js)" ]]; then
    echo 'crates/page/dist/offline.js was stale, and has been written again' && exit 1
fi

node --test --test-reporter=spec tests/browser/all.test.js
