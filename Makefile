PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint test-hosts bench reference

demo: .venv/.runtime
	@$(BIN)/python examples/demo.py

test: lint
	$(BIN)/pytest -q -n auto --dist worksteal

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
