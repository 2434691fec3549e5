#!/usr/bin/env bash
# Without its features, the library builds for WebAssembly and reviews a game under Node.
set -euo pipefail

target=wasm32-unknown-unknown
if ! rustup target add $target 2>/dev/null; then
    toolchain=$(mktemp -d)
    trap 'rm -rf "$toolchain"' EXIT
    micromamba create --quiet --yes --prefix "$toolchain/rust" --channel conda-forge \
        rust=1.96.0 rust-std-$target=1.96.0 >/dev/null
    PATH=$toolchain/rust/bin:$PATH
fi

cargo build --locked --quiet --package kansosen-wasm-test --target $target --target-dir target/wasm
KANSOSEN_WASM=target/wasm/$target/debug/kansosen_wasm_test.wasm \
    node --test --test-reporter=spec tests/wasm/review.test.mjs
