#!/usr/bin/env bash
# The Python package builds from a git URL into a wheel, which works outside the checkout.
set -euo pipefail

checkout=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
python3 -m venv venv
PATH=$work/venv/bin:$PATH
pip install --quiet --disable-pip-version-check --no-compile pytest pandas mypy pandas-stubs
# Optimised builds would take several minutes. The tests have built most dependencies.
export MATURIN_PEP517_ARGS='--profile dev' CARGO_TARGET_DIR=$checkout/target
export PIP_DISABLE_PIP_VERSION_CHECK=1

pip wheel --quiet --no-deps --wheel-dir wheels "git+file://$checkout"
pip install --quiet wheels/kansosen-*.whl
pytest --quiet -p no:cacheprovider "$checkout/python/tests"
python -m mypy.stubtest kansosen._native
