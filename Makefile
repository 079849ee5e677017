# Every target does its own set-up. DATA is the folder of corpora that the results chapters describe.
PYTHON ?= python3
DATA ?= data
BIN := $(CURDIR)/.venv/bin
TOOLS := $(CURDIR)/.tools
QUARTO := quarto=1.9.38
# Installed before the encoders extra, which would take the newest torch. On Linux, offer pip a CPU build of it.
TORCH ?= torch==2.13.0
KATEX := katex@0.16.22
export PATH := $(BIN):$(PATH)

# A quarto on the PATH is used as it is. Otherwise micromamba fetches conda-forge's.
ifeq ($(shell command -v quarto),)
WITH_QUARTO := micromamba run -p $(TOOLS)/quarto
NEEDS_QUARTO := $(TOOLS)/quarto
endif

.PHONY: demo test lint export outputs readme docs lab package results bench

demo: .venv/demo
	$(BIN)/streamclust demo --overwrite

test: .venv/dev
	$(BIN)/pytest -q -n 2

lint: .venv/dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

export: .venv/dev
	$(BIN)/python -m tools.book clean
	$(BIN)/nbdev-export

outputs: .venv/dev
	$(BIN)/python -m tools.book outputs

readme: .venv/dev $(NEEDS_QUARTO)
	$(WITH_QUARTO) $(BIN)/python -m tools.book readme

docs: .venv/dev $(NEEDS_QUARTO) $(TOOLS)/node_modules/katex
	$(WITH_QUARTO) $(BIN)/python -m tools.book site

lab: .venv/dev
	$(BIN)/python -m pip install --quiet --editable ".[lab]"
	$(BIN)/jupyter lab --allow-root nbs  # containers often have no other user

package: .venv/dev
	$(BIN)/python -m tools.package $(PYTHONS)

results: .venv/dev
	$(BIN)/python -m benchmarks.papers $(DATA)
	$(BIN)/python -m benchmarks.quality $(DATA)
	$(BIN)/python -m benchmarks.meaning $(DATA)
	$(BIN)/python -m benchmarks.events $(DATA)
	$(BIN)/python -m benchmarks.tree $(DATA)
	$(BIN)/python -m benchmarks.live $(DATA)
	$(BIN)/python -m benchmarks.alerts $(DATA)
	$(BIN)/python -m tools.picture

bench: .venv/dev
	$(BIN)/python -m benchmarks.speed $(DATA)
	$(BIN)/python -m benchmarks.commands $(DATA)
	$(BIN)/python -m benchmarks.scale $(DATA)
	$(BIN)/python -m benchmarks.cluster $(DATA)

.venv/bin/python:
	$(PYTHON) -m venv .venv

.venv/demo: settings.ini | .venv/bin/python
	$(BIN)/python -m pip install --quiet --editable ".[demo]"
	touch $@

.venv/dev: settings.ini | .venv/bin/python
	$(BIN)/python -m pip install --quiet $(TORCH)
	$(BIN)/python -m pip install --quiet --editable ".[demo,encoders,word2vec,dask,bench,dev]"
	touch $@ .venv/demo

$(TOOLS)/quarto:
	@command -v micromamba >/dev/null || { echo "Install quarto, or micromamba to fetch it."; exit 1; }
	micromamba create --yes --quiet --prefix $@ --channel conda-forge $(QUARTO)

$(TOOLS)/node_modules/katex:
	npm install --silent --no-save --prefix $(TOOLS) $(KATEX)
