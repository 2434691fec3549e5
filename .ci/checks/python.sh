#!/usr/bin/env bash
# The Python package installs from a git URL and from a wheel, and works outside the checkout.
set -euo pipefail

checkout=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
python3 -m venv venv
PATH=$work/venv/bin:$PATH
pip install --quiet --disable-pip-version-check --no-compile pytest pandas mypy pandas-stubs
# Optimised builds would take several minutes each.
export MATURIN_PEP517_ARGS='--profile dev' CARGO_TARGET_DIR=$checkout/target/python
export PIP_DISABLE_PIP_VERSION_CHECK=1

CARGO_PROFILE_DEV_OPT_LEVEL=0 pip install --quiet "git+file://$checkout"
python -c '
import kansosen
[review] = kansosen.review("startpos moves 7g7f 3c3d 8h3c+ 2b3c", nodes=500)
assert review["moves"][2]["loss"] > 0.2, review.to_json()
'

pip wheel --quiet --no-deps --wheel-dir wheels "$checkout"
pip install --quiet --force-reinstall --no-deps wheels/kansosen-*.whl
pytest --quiet -p no:cacheprovider "$checkout/python/tests"
python -m mypy.stubtest kansosen._native
