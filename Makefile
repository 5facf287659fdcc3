PYTHON ?= python3
export PATH := $(CURDIR)/.venv/bin:$(PATH)

.PHONY: demo test repro bench ship pylate-check lock

demo: .venv/ready
	rm -rf demo
	.venv/bin/clauserank init demo
	cd demo && dvc repro && clauserank results

test: .venv/ready
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy
	.venv/bin/pytest --numprocesses 2 --dist loadfile --no-loadscope-reorder

repro: .venv/ready
	.venv/bin/dvc repro
	.venv/bin/clauserank results

# Needs `make repro` first. JOBS="search pairs" runs only some; docs/speed.md lists them.
bench: .venv/ready .venv-pylate/ready .venv-backends/ready
	.venv/bin/python -m benchmarks $(JOBS)

# Copy the pipeline's `full` model into the package.
ship: .venv/ready
	.venv/bin/dvc repro publish_full
	test -f models/full/release/full.json
	rm -rf clauserank/shipped
	cp -R models/full/release clauserank/shipped
	cd clauserank/shipped && rm README.md LICENSE release.json
	.venv/bin/dvc repro

RELEASE ?= models/colbert/release
pylate-check: .venv/ready .venv-pylate/ready
	.venv/bin/python -m benchmarks.pylate_check "$(RELEASE)"

# Pin the newest versions that pyproject.toml allows.
lock:
	$(PYTHON) -m venv --clear .venv-lock
	.venv-lock/bin/pip install --quiet 'torch==2.13.0' --editable '.[dev]'
	.venv-lock/bin/pip freeze --exclude-editable | sed 's/+cpu$$//' > requirements.lock
	rm -rf .venv-lock

.venv/ready: pyproject.toml requirements.lock
	test -d .venv || $(PYTHON) -m venv .venv
	.venv/bin/pip install --quiet --constraint requirements.lock --editable '.[dev]'
	touch $@

# PyLate's index library pins an older PyTorch and is not needed for scoring, hence --no-deps.
.venv-pylate/ready: benchmarks/requirements/pylate.txt
	test -d .venv-pylate || $(PYTHON) -m venv .venv-pylate
	.venv-pylate/bin/pip install --quiet --requirement $<
	.venv-pylate/bin/pip install --quiet --no-deps pylate==1.6.0
	touch $@

.venv-backends/ready: benchmarks/requirements/backends.txt
	test -d .venv-backends || $(PYTHON) -m venv .venv-backends
	.venv-backends/bin/pip install --quiet --requirement $<
	touch $@
