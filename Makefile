PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
SECONDS := 60
KERNEL_TESTS := tests/solvers tests/games/test_perft.py tests/cli/test_tables.py \
	tests/notation/test_codec.py tests/simulation/test_playouts.py tests/simulation/test_bots.py \
	tests/cli/test_study.py tests/games/test_morris_family.py tests/learn
export LATTJO_REQUIRE_KERNELS := 1

.PHONY: install dev compile kernels test lint sanitize fuzz bench wheels test-platforms clean

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

install: | $(BIN)/python
	$(BIN)/pip install --quiet .
	rm -f $(VENV)/dev-installed

# These come first, so that `make --jobs` can compile while the other dependencies are installed.
$(VENV)/cython-installed: | $(BIN)/python
	$(BIN)/pip install --quiet --upgrade Cython setuptools
	touch $@

# pip throws its objects away, so `compile` would have to build the kernels a second time.
$(VENV)/dev-installed: pyproject.toml | $(VENV)/cython-installed
	LATTJO_NO_KERNELS=1 $(BIN)/pip install --quiet --editable ".[dev]"
	touch $@

# Biome and tsc check the pages' scripts, and axe-core their accessibility.
node_modules: package.json
	npm install --silent --no-package-lock --no-audit --no-fund
	touch $@

dev: $(VENV)/dev-installed

compile: $(VENV)/cython-installed
	$(BIN)/python setup.py --quiet build_ext --inplace

# A stale compiled module hides edits to its source, so whatever runs the code builds it first.
kernels: dev compile

test: kernels node_modules
	$(BIN)/pytest --numprocesses auto

lint: dev node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint

# In a copy, so that the usual build stays as it is. Python's own allocator would hide overruns.
sanitize: dev
	rm -rf build/sanitize && mkdir -p build/sanitize
	git ls-files | tar -cT - | tar -xC build/sanitize
	cd build/sanitize && LATTJO_SANITIZE=1 $(abspath $(BIN))/python setup.py --quiet build_ext --inplace
	cd build/sanitize && PYTHONPATH=$$PWD PYTHONMALLOC=malloc ASAN_OPTIONS=detect_leaks=0 \
		LD_PRELOAD="$$($(CC) -print-file-name=libasan.so) $$($(CXX) -print-file-name=libstdc++.so)" \
		$(abspath $(BIN))/pytest --numprocesses auto --timeout 900 --capture sys $(KERNEL_TESTS)

fuzz: kernels
	$(BIN)/pip install --quiet atheris
	for target in records codec positions drawings jobs checkpoints tables; do \
		$(BIN)/python -m tools.fuzz $$target -max_total_time=$(SECONDS) || exit 1; \
	done

wheels: dev
	$(BIN)/python -m tools.building.wheels $(ONLY)

# Debian's wine, wine64, qemu-user and libc6-arm64-cross run the wheels for Windows and for Arm.
test-platforms: kernels
	$(BIN)/python -m tools.building.wheels linux-64 win-64 linux-aarch64
	$(BIN)/pytest --timeout 900 tests/platforms/check_wheels.py

bench: kernels
	$(BIN)/python -m benchmarks $(ONLY)

clean:
	rm -rf build
	find lattjo_cli -name '*.so' -delete
