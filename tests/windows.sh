#!/usr/bin/env bash
# Runs the tests on Windows CPython under Wine. Tests that need git skip: conda-forge lacks libraries that its m2-git needs.
set -euo pipefail
work=$PWD/build/windows
uv=.venv/bin/uv
packages=$work/python/Lib/site-packages

[ -f "$work/python/python.exe" ] || micromamba create -y -q -p "$work/python" --platform win-64 -c conda-forge python=3.11
$uv build --quiet --wheel --out-dir "$work/wheel"
$uv pip install --quiet --python-platform windows --python-version 3.11 --target "$packages" \
  --reinstall-package mindlint "$work"/wheel/*.whl pytest pytest-xdist
# Later builds call a system function that Wine 8 lacks.
$uv pip install --quiet --python-platform windows --python-version 3.11 --target "$packages" watchfiles==0.21.0

export WINEPREFIX=$work/wine WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml=" LANG=C.UTF-8
export MINDLINT_TEST_WRITERS=24 # each process takes a second to start there
unset PYTHONDONTWRITEBYTECODE
wine "$work/python/python.exe" -m pytest -n auto -p no:cacheprovider -rf "$@" </dev/null 2>&1 | cat
