PYTHON ?= python3
BIN := .venv/bin
# Tests start many processes and sync many files, so they keep their bytecode, and use a RAM disk that has room.
QUICKLY = PYTHONDONTWRITEBYTECODE= $(shell df -Pk /dev/shm 2>/dev/null | awk 'NR == 2 && $$4 > 2000000 { print "TMPDIR=/dev/shm" }')

.PHONY: demo test lint test-hosts bench reference

demo: .venv/.runtime
	@$(BIN)/python examples/demo.py

test: lint
	$(QUICKLY) $(BIN)/pytest -q -n auto --dist worksteal

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

test-hosts: .venv/.dev
	$(BIN)/pytest -q tests_hosts

bench: .venv/.dev
	$(BIN)/python -m benchmarks --data "$(DATA)" $(ARGS)

reference: .venv/.runtime
	$(BIN)/python scripts/reference.py > docs/reference.md

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.runtime: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install -q -c constraints.txt -e .
	@touch $@

.venv/.dev: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install -q -c constraints.txt -e '.[dev]' -r examples/agents/requirements.txt
	@touch $@ .venv/.runtime
