PYTHON ?= python3
NEWEST_PYTHON ?= python3.15
BIN := .venv/bin
READY := .venv/.ready

.PHONY: run test slow soak newest coverage bench screenshots check format setup

run: $(READY)
	$(BIN)/nomicsite demo
	$(BIN)/nomicsite serve

test: $(READY)
	$(BIN)/pytest -n auto --maxprocesses 4 --tb=short -m 'not slow' $(ARGS)

slow: $(READY)
	$(BIN)/pytest -n auto --maxprocesses 4 --tb=short -m slow $(ARGS)

soak: $(READY)
	NOMICSITE_SOAK=1 $(BIN)/pytest -m soak --tb=short $(ARGS)

# The lock file is left aside, and each dependency is the newest that pyproject.toml allows.
newest: | .tools/bin/uv
	.tools/bin/uv venv --quiet --clear --python $(NEWEST_PYTHON) .venv-newest
	.tools/bin/uv pip install --quiet --python .venv-newest --upgrade --editable . --group dev
	.venv-newest/bin/python --version
	.venv-newest/bin/python -m django --version
	.venv-newest/bin/pytest -n auto --maxprocesses 4 --tb=short -m 'not slow' $(ARGS)

# PostgreSQL runs only the tests of the code that differs there.
coverage: $(READY)
	$(MAKE) test ARGS='--cov --cov-report= -m ""'
	.ci/with-postgres $(MAKE) test ARGS='--cov --cov-report= --cov-append -m "" tests/engine tests/thread tests/site/test_backups.py'
	$(BIN)/coverage report
	$(BIN)/coverage json -o - | $(BIN)/python -m scripts.branches

# With no DATABASE_URL it starts a PostgreSQL of its own, which syncs to disk as a real one would.
bench: $(READY)
	@$(if $(DATABASE_URL),,POSTGRES_OPTIONS= .ci/with-postgres) $(BIN)/python -m bench $(ARGS)

screenshots: $(READY)
	DATABASE_URL= $(BIN)/python -m scripts.screenshots

# These load the settings, which must not make a data folder or reach a database.
check: export NOMICSITE_DATA_DIR := $(CURDIR)/.venv/data
check: export DATABASE_URL :=
check: $(READY)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/djlint templates --lint
	$(BIN)/nomicsite makemigrations --check --dry-run

format: $(READY)
	$(BIN)/ruff format
	$(BIN)/ruff check --fix

setup: $(READY)

$(READY): pyproject.toml uv.lock | .tools/bin/uv
	.tools/bin/uv sync --locked --python $(PYTHON)
	touch $@

.tools/bin/uv:
	$(PYTHON) -m venv .tools
	.tools/bin/pip install --quiet uv
