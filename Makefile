PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip --quiet --disable-pip-version-check

.PHONY: demo setup run test bench reference pictures pins train

demo: .venv/installed
	$(BIN)/riskbot attack 100 40
	@echo
	$(BIN)/riskbot odds 3v2
	@echo
	$(BIN)/riskbot rule

setup: .venv/installed

run: .venv/installed
	$(BIN)/riskbot serve

test: .venv/with-test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	$(BIN)/python -m compileall -q bot engine tests  # or each process that a test starts would
	$(BIN)/pytest -q --numprocesses 3 --dist worksteal  # on two cores, since many tests wait

bench: .venv/with-bench
	$(BIN)/python -m bench $(PARTS)

train: .venv/installed
	$(BIN)/python -m train

reference: .venv/installed
	$(BIN)/python -m docs.reference

pictures: .venv/with-pictures
	$(BIN)/python -m docs.pictures

# Pin the newest releases that pyproject.toml allows, for every platform.
pins: .venv/with-pins
	$(BIN)/uv pip compile --quiet --universal --upgrade --no-annotate --python-version 3.11 \
		--custom-compile-command "make pins" --output-file requirements.txt pyproject.toml

.venv/installed: pyproject.toml requirements.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "riskbot needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(PIP) install --requirement requirements.txt --editable .
	@touch $@

.venv/with-%: .venv/installed
	$(PIP) install --constraint requirements.txt --editable '.[$*]'
	@touch $@
