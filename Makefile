# Each target sets up what it needs in .venv. Examples:
#   make report ARGS="--games 20k"
#   make test PYTHON=python3.12 ARGS="-k marker"
ARGS ?=
ifeq ($(OS),Windows_NT)
PYTHON ?= python
BIN := .venv/Scripts
else
PYTHON ?= python3
BIN := .venv/bin
endif
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
OLDEST := .venv/oldest
ENGINE_TESTS := tests/engine tests/rules
# These run only while numba compiles, so plain Python never reaches them.
COMPILER_ONLY := */machine/lowering.py,*/machine/linking.py

.PHONY: report findings players test test-quick test-oldest check-engine lint validate bench bench-long
# The targets share one environment, and a benchmark needs the machine to itself.
.NOTPARALLEL:

# The default folder is named from the games, so a second run reuses them and a new model does not.
report: .venv/installed
	$(BIN)/python -m paletti_sim study $(ARGS)

# Rebuilds reports/, and goes on where it stopped.
findings: .venv/installed
	$(BIN)/python analysis/findings.py $(ARGS)
	$(BIN)/python analysis/child_steps.py

# Trains the shipped players again in about an hour, and goes on where it stopped.
players: .venv/installed
	$(BIN)/python analysis/train_players.py $(ARGS)

test: .venv/installed-dev
	$(BIN)/python -m pytest $(ARGS)

# About a minute once the engine is compiled: leaves out the tests that play or draw the most.
test-quick: .venv/installed-dev
	$(BIN)/python -m pytest -q -m "not slow" -n auto --dist loadfile $(ARGS)

# The quick tests at the lowest versions that pyproject.toml allows, in an environment of their own.
test-oldest: .venv/created
	$(INSTALL) uv
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python $(OLDEST)
	$(BIN)/uv pip install --quiet --python $(OLDEST) --resolution lowest-direct --editable ".[test]"
	$(OLDEST)/$(notdir $(BIN))/python -m pytest -q -m "not slow" -n auto --dist loadfile $(ARGS)

# The engine's tests with bounds checks on, then as plain Python, where coverage can see them.
check-engine: .venv/installed-dev
	NUMBA_BOUNDSCHECK=1 $(BIN)/python -m pytest -q $(ENGINE_TESTS)
	NUMBA_DISABLE_JIT=1 $(BIN)/coverage run --source=paletti_sim/engine -m pytest -q $(ENGINE_TESTS)
	$(BIN)/coverage report --skip-covered --show-missing --fail-under=95 --omit='$(COMPILER_ONLY)'

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Checks the statics against outside physics, and rewrites reports/evidence/statics.md.
validate: .venv/installed-dev
	$(BIN)/python -m validation $(ARGS)

# Needs two idle cores. ARGS="--only start-up" takes one measure; ARGS=--write updates docs/speed.md.
bench: .venv/installed-bench
	$(BIN)/python -m benchmarks $(ARGS)

# Peak memory from 100,000 games a scenario to a million.
bench-long: .venv/installed-bench
	$(BIN)/python -m benchmarks.memory $(ARGS)

.venv/created:
	@"$(PYTHON)" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || { \
	  echo "paletti-sim needs Python 3.11 or later, and '$(PYTHON)' is older or missing." >&2; \
	  echo "Name another one, as in: make report PYTHON=python3.12" >&2; exit 2; }
	"$(PYTHON)" -m venv .venv
	@touch $@

.venv/installed: pyproject.toml .venv/created
	$(INSTALL) --editable .
	@touch $@

.venv/installed-%: pyproject.toml .venv/created
	$(INSTALL) --editable ".[$*]"
	@touch $@ .venv/installed
