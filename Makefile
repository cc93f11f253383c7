# Each target sets up what it needs in .venv, at the versions in constraints.txt.
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt

.PHONY: demo test lint install

demo: .venv/installed
	$(BIN)/python scripts/dev/demo.py corpus/examples.jsonl demo.html

test: .venv/installed-dev
	OMP_NUM_THREADS=1 $(BIN)/python -m pytest --numprocesses 2 --dist loadfile

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	PYTHONPATH=.venv/typing $(BIN)/lint-imports --no-cache
	$(BIN)/mypy components
	MYPYPATH=.venv/typing $(BIN)/mypy scripts

install: .venv/installed-dev

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/installed: setup.py constraints.txt | $(BIN)/pip
	$(INSTALL) --editable .
	$(BIN)/python scripts/dev/install_parser.py
	touch $@

# mypy cannot follow setup.py's mapping of components/ to spacy_epr, hence the link.
.venv/installed-dev: .venv/installed
	$(INSTALL) --editable ".[dev,documents,ray,research,web]"
	mkdir -p .venv/typing && ln -sfn ../../components .venv/typing/spacy_epr
	touch $@
