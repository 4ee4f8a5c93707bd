#!/usr/bin/env bash
# Runs the tests on Windows CPython under Wine. conda-forge has no git for win-64, so tests that need git skip.
set -euo pipefail
work=$PWD/build/windows
uv=.venv/bin/uv
packages=$work/python/Lib/site-packages

[ -f "$work/python/python.exe" ] || micromamba create -y -q -p "$work/python" --platform win-64 -c conda-forge python=3.11
$uv build --quiet --wheel --out-dir "$work/wheel"
$uv pip install --quiet --python-platform windows --python-version 3.11 --target "$packages" \
  --reinstall-package mindlint "$work"/wheel/*.whl pytest

export WINEPREFIX=$work/wine WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml=" LANG=C.UTF-8
export MINDLINT_TEST_WRITERS=24 # each process takes a second to start there
unset PYTHONDONTWRITEBYTECODE
wine "$work/python/python.exe" -m pytest -p no:cacheprovider -rs "$@" </dev/null 2>&1 | cat
