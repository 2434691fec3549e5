#!/usr/bin/env bash
# The command line builds without the server. Every crate packages,
# and the programs install from those packages and from a git URL.
set -euo pipefail

cargo clippy --locked --no-default-features --features cli -- -D warnings

checkout=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
# Optimised builds would take several minutes each. The tests have built most dependencies.
export CARGO_PROFILE_DEV_OPT_LEVEL=0 CARGO_TARGET_DIR=$checkout/target

works() {
    "$1/bin/kansosen" review - --nodes 200 --format html <<<'startpos moves 7g7f 3c3d' | grep -c '<script' >/dev/null
    printf 'usi\nquit\n' | "$1/bin/kansosen-usi" | grep -c usiok >/dev/null
}

# The installation below builds every package, so Cargo need not build each one first.
cargo package --quiet --locked --workspace --allow-dirty --no-verify

# Until the packages are in a registry, a patch tells Cargo where they are.
cd "$work"
echo '[patch.crates-io]' >packages.toml
for package in "$CARGO_TARGET_DIR"/package/*.crate; do
    tar -xzf "$package"
    folder=$(basename "$package" .crate)
    case ${folder%-*} in
    kansosen) program=$folder ;;
    kansosen-python | kansosen-browser | kansosen-bindgen) ;;
    *) echo "${folder%-*}.path = '$work/$folder'" >>packages.toml ;;
    esac
done
cargo install --quiet --debug --config packages.toml --path "$program" --root from-packages
works from-packages

cargo install --quiet --debug --locked --git "file://$checkout" --root from-git kansosen
works from-git
