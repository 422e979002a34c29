# Needs only make and a Python 3. Without uv, it installs one into .tools and leaves the system's Python alone.
PYTHON ?= python3
UV := $(or $(shell command -v uv),.tools/bin/uv)
RUN := $(UV) run --locked $(EXTRAS)
# Only `make lint` and `make format` need Node.
BIOME := npx --yes @biomejs/biome@2.6.12
SUPPORTED := $(shell sed -n 's/^requires-python = //p' pyproject.toml)

# Where $HOME is read-only, uv's downloads go beside uv.
ifeq ($(shell cache="$${XDG_CACHE_HOME:-$$HOME/.cache}"; mkdir -p "$$cache" 2>/dev/null && test -w "$$cache" && echo yes),)
export UV_CACHE_DIR ?= $(CURDIR)/.tools/cache
export UV_PYTHON_INSTALL_DIR ?= $(CURDIR)/.tools/python
endif

.PHONY: environment demo install test test-all lint format docs scores benchmarks python

environment: python
	$(UV) sync --locked $(EXTRAS)

demo: python
	$(RUN) --no-dev xt demo

install: python
	$(UV) tool install --python $(SUPPORTED) --reinstall-package expected-threat .

# Three workers already fill two cores, and idle threads would only spin.
WORKERS ?= 3
PYTEST := POLARS_MAX_THREADS=1 $(RUN) pytest -n $(WORKERS) --dist worksteal

test: python
	$(PYTEST) -m "not slow"

# `make test-all TESTS=slow` runs only what `make test` leaves out.
test-all: python
	$(PYTEST) -m "$(TESTS)"

lint: python
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy
	$(RUN) lint-imports
	$(BIOME) ci --error-on-warnings

format: python
	$(RUN) ruff format .
	$(BIOME) format --write

docs: python
	$(RUN) python -m xt_assets.orchestration.reference > docs/tables.md

# `make scores HOMES="a b"`. The page stays as it is if a home cannot be read.
scores: python
	page=$$($(RUN) python -m xt_assets.report.scores_page $(HOMES)) && printf '%s\n' "$$page" > docs/scores.md

benchmarks: python
	$(RUN) python -m benchmarks

# Whichever python3 is, uv looks for a Python that the dependencies support, and downloads one if there is none.
python: | $(UV)
	@$(UV) run --no-project --python $(SUPPORTED) python -c "" 2>/dev/null || { echo >&2 \
		"Install Python 3.13 (or 3.11 or 3.12) and put it on PATH: none was found, and none could be downloaded."; exit 1; }

.tools/bin/uv:
	@echo "Installing uv into .tools"
	@{ $(PYTHON) -m venv .tools >/dev/null 2>&1 && .tools/bin/python -m pip install --quiet uv; } \
		|| { rm -rf .tools && $(PYTHON) -m pip install --quiet --target .tools uv; } \
		|| { echo >&2 "Install uv, or Python's pip (on Debian: apt install python3-venv), and check that PyPI is in reach."; exit 1; }
