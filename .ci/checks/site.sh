#!/usr/bin/env bash
# The site builds, is linted and well typed, and gives the native results. The page's flows and the
# site's own work in Chromium, and its main flows in Firefox and WebKit.
set -euo pipefail

PATH=${CROSS_BIN:+$CROSS_BIN:}$PWD/tests/browser/node_modules/.bin:$PATH
site/build
RUSTFLAGS=-Ctarget-feature=+simd128 cargo clippy --locked --quiet --package kansosen-browser \
    --target wasm32-unknown-unknown --target-dir target/site-build -- -D warnings
for project in {site,benchmarks}/tsconfig*.json; do tsc --project "$project"; done

export KANSOSEN_SITE=target/site
xvfb-run --auto-servernum node --test --test-reporter=spec --test-concurrency=1 \
    tests/browser/{module,site,all,other-browsers}.test.js
