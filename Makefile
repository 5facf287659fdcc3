PYTHON ?= python3
BIN := $(CURDIR)/.venv/bin
export PATH := $(BIN):$(PATH)

.PHONY: demo test repro bench pylate-check lock

demo: .venv/ready
	rm -rf demo
	clauserank init demo
	cd demo && dvc repro && clauserank results

test: .venv/ready
	ruff check .
	ruff format --check .
	mypy
	pytest

repro: .venv/ready
	dvc repro
	clauserank results

.venv/ready: pyproject.toml requirements.lock
	$(PYTHON) -m venv .venv
	"$(BIN)/pip" install --quiet --constraint requirements.lock --editable '.[dev]'
	touch $@
