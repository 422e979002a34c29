# Needs only Python 3.11+ and make. Without uv, it installs one into .tools and leaves the system's Python alone.
PYTHON ?= python3
UV := $(or $(shell command -v uv),.tools/bin/uv)
RUN := $(UV) run --locked $(EXTRAS)

.PHONY: demo test lint docs benchmarks

demo: | $(UV)
	$(RUN) --no-dev xt demo

test: | $(UV)
	$(RUN) pytest -n 3 --dist worksteal

lint: | $(UV)
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy
	$(RUN) lint-imports

docs: | $(UV)
	$(RUN) python -m xt_assets.orchestration.reference > docs/tables.md

benchmarks: | $(UV)
	$(RUN) python -m benchmarks

.tools/bin/uv:
	{ $(PYTHON) -m venv .tools && .tools/bin/python -m pip install --quiet uv; } \
		|| { rm -rf .tools && $(PYTHON) -m pip install --quiet --target .tools uv; }
