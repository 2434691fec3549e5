#!/usr/bin/env bash
# The code passes `cargo check` for Windows and macOS, the workflows are linted, and the Linux
# download opens the page at a double click.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

PATH=${CROSS_BIN:+$CROSS_BIN:}$PATH RUSTFLAGS=-Dwarnings cargo check --locked --quiet \
    --target x86_64-pc-windows-msvc --target aarch64-apple-darwin --target-dir target/site-build

actionlint .github/workflows/*.yml
desktop-file-validate release/Kansosen.desktop
tar -xzf "$(python3 release/archive.py "$(dirname "$KANSOSEN")" x86_64-unknown-linux-gnu "$work")" -C "$work"
timeout 60 python3 tests/double_click.py "$work"/kansosen-*/kansosen
