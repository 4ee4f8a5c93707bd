# Every target sets up what it needs in .venv. Only Python, git and make are assumed.
PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
INSTALL := $(BIN)/uv pip install --quiet --compile-bytecode --python $(BIN)/python

.PHONY: demo test lint format docs test-editors test-tools test-windows bench fuzz

demo: .venv/.installed
	@$(BIN)/python -m tests.support.demo

test: .venv/.installed
	$(BIN)/python -m pytest --numprocesses=auto

lint: .venv/.installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/mindlint check --all --strict

format: .venv/.installed
	$(BIN)/ruff check --fix
	$(BIN)/ruff format

# Rewrites the generated files: the rule reference and the config's JSON Schema.
docs: .venv/.installed
	$(BIN)/python -m tests.support.generated

# Needs nvim, code-server, chromium and npm on PATH.
test-editors: .venv/.installed
	$(INSTALL) --group editors
	npm --prefix editors/vscode ci --no-audit --no-fund
	npm --prefix editors/vscode run package
	$(BIN)/python -m pytest -m editors tests/editors

# Needs actionlint on PATH.
test-tools: .venv/.installed
	$(INSTALL) --group tools
	$(BIN)/python -m pytest -m tools tests/tools

# Needs wine and micromamba on PATH.
test-windows: .venv/.installed
	bash tests/windows.sh

bench: .venv/.installed
	$(BIN)/python -m tests.bench $(ARGS)

fuzz: .venv/.installed
	$(INSTALL) --group fuzz
	$(BIN)/python -m tests.fuzz $(ARGS)

.venv/.installed: pyproject.toml
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	test -x $(BIN)/uv || { $(BIN)/python -m ensurepip >/dev/null && $(BIN)/python -m pip install --quiet --disable-pip-version-check uv; }
	$(INSTALL) --editable . --group dev
	$(BIN)/python -m compileall -q linter lsp
	touch $@
