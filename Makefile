PYTHON ?= python3
STEPS ?= 1000
SEED ?= 1
IMAGE ?= torchstep:0.1.0
BIN := $(CURDIR)/.venv/bin
export PATH := $(BIN):$(PATH)
# .venv is installed without bytecode, so every new process would compile its libraries again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test e2e soak check bench deploy

demo: .venv/installed
	$(BIN)/torchstep run examples/digits-workflow.yaml --volume code=examples

test: .venv/installed
	$(BIN)/pytest -n 3 --dist loadfile

# Against the cluster that KUBECONFIG names. CONTRIBUTING.md says what it needs.
e2e: .venv/installed
	$(BIN)/pytest tests/e2e $(ONLY)

soak: .venv/installed
	$(BIN)/python -m tests.soak $(STEPS) $(SEED)

check: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

bench: .venv/installed
	$(BIN)/python -m bench $(ONLY)

deploy: .venv/installed
	$(BIN)/torchstep install operator -n torchstep --image $(IMAGE) > deploy/operator.yaml
	$(BIN)/torchstep install argo -n argo --image $(IMAGE) > deploy/argo.yaml

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --upgrade pip
	$(BIN)/python -m pip install --quiet --no-compile --editable '.[demo,dev]'
	touch $@
