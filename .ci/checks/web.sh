#!/usr/bin/env bash
# The page is formatted, linted and well typed, and each of its flows works in Chromium.
set -euo pipefail

if [[ -z ${CHROMIUM:-} ]] && ! { command -v chromium && fc-list :lang=ja | grep .; } >/dev/null; then
    as_root=$([[ $EUID == 0 ]] || echo sudo)
    $as_root apt-get update -qq
    $as_root apt-get install -y -qq --no-install-recommends chromium fonts-noto-cjk >/dev/null
fi
npm install --prefix tests/browser --silent --no-audit --no-fund --ignore-scripts
PATH=$PWD/tests/browser/node_modules/.bin:$PATH

# The offline file's script is committed, so that building needs no Node.
npm install --prefix crates/page --silent --no-audit --no-fund --ignore-scripts
bundled=$(cat crates/page/dist/offline.js)
npm run --prefix crates/page --silent bundle -- --log-level=warning
if [[ $bundled != "$(cat crates/page/dist/offline.js)" ]]; then
    echo 'crates/page/dist/offline.js was stale, and has been written again' && exit 1
fi

prettier --config tests/browser/.prettierrc.json --check 'crates/page/assets/*.{js,css}' 'tests/browser/*.js'
oxlint --deny-warnings crates/page/assets tests/browser
tsc --project tests/browser
node --test --test-reporter=spec tests/browser/all.test.js
AYO_GAMES=../shared/ayo/ogn node --test --test-reporter=spec tests/browser/ayo-collection.test.js
