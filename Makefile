PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
export LATTJO_REQUIRE_KERNELS := 1

.PHONY: install dev kernels test lint bench clean

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

install: | $(BIN)/python
	$(BIN)/pip install --quiet .
	rm -f $(VENV)/dev-installed

$(VENV)/dev-installed: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable ".[dev]"
	touch $@

dev: $(VENV)/dev-installed

# A stale compiled module hides edits to its source, so whatever runs the code builds it first.
kernels: dev
	$(BIN)/python setup.py --quiet build_ext --inplace

test: kernels
	$(BIN)/pytest --numprocesses auto

lint: dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: kernels
	$(BIN)/python -m benchmarks $(ONLY)

clean:
	rm -rf build
	find lattjo_cli -name '*.so' -delete
