#!/usr/bin/env bash
# Every flag, JSON field, route and stored file of each release still works.
set -euo pipefail

python3 ../shared/released/check.py "$KANSOSEN"
