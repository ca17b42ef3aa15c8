REGISTRY ?= localhost
ENGINE ?= $(shell docker info >/dev/null 2>&1 && echo docker || echo podman)
FUNCTIONS := $(notdir $(wildcard functions/*))
VERSION = $(shell node -p "require('./package.json').version")

INSTALLED := node_modules/jest/package.json
BIN := node_modules/.bin
export PATH := $(CURDIR)/dist:$(CURDIR)/.tools/bin:$(PATH)

.PHONY: help build demo test lint format docs e2e tools images bench

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z0-9]+:.*## / { printf "  make %-8s %s\n", $$1, $$2 }' Makefile

$(INSTALLED): package-lock.json
	npm ci --workspaces --include-workspace-root --include=dev --ignore-scripts

build: $(INSTALLED) ## Bundle the executables into dist/
	@npm run --silent build

demo: build ## Show what an example pipeline would change
	dist/truce render --diff pipelines/storefront

# These tests start Node thousands of times and use no network, and extra certificates double the time of each start.
test: build ## Run the unit, property, golden and documentation tests
	NODE_EXTRA_CA_CERTS= $(BIN)/jest --selectProjects unit --maxWorkers=100%

lint: build ## Run ESLint and Prettier on all code, and check the source's imports and types
	$(BIN)/eslint --max-warnings 0 .
	$(BIN)/prettier --check --log-level warn .
	$(BIN)/depcruise cli features functions lib
	$(BIN)/tsc

format: $(INSTALLED) ## Reformat with Prettier
	$(BIN)/prettier --write --log-level warn .

docs: build ## Write docs/findings.md from the tables of messages, and draw docs/plan.svg, which takes kustomize
	$(BIN)/tsx scripts/findings.ts > generated/findings.md
	mv generated/findings.md docs/findings.md
	$(BIN)/tsx scripts/plan-picture.ts > generated/plan.svg
	mv generated/plan.svg docs/plan.svg

e2e: build ## Test against real kpt, kustomize, Helm, Argo CD, sops, pre-commit, podman and kube-apiserver; CORPUS=DIR, OVERLAYS=DIR, GITOPS=DIR and SETTERS=DIR add public files
	CORPUS="$(abspath $(CORPUS))" OVERLAYS="$(abspath $(OVERLAYS))" GITOPS="$(abspath $(GITOPS))" SETTERS="$(abspath $(SETTERS))" \
		$(BIN)/jest --selectProjects e2e --verbose

tools: ## Install what e2e and bench need from conda-forge into .tools/, with micromamba
	micromamba create --yes --quiet --prefix "$(CURDIR)/.tools" --override-channels --channel conda-forge \
		age argocd-cli etcd fish flux go-sops go-yq kubernetes-client=1.34 kubernetes-server=1.34 kustomize pre-commit \
		redis-server zsh
	set -e; for major in 3 4; do \
		micromamba create --yes --quiet --prefix "$(CURDIR)/.tools/helm$$major" --override-channels --channel conda-forge \
			kubernetes-helm=$$major; \
		ln -sf ../helm$$major/bin/helm .tools/bin/helm$$major; \
	done

images: build ## Build one image per function; takes REGISTRY, ENGINE, BASE and BUILD_FLAGS
	@set -e; for name in $(FUNCTIONS); do \
		$(ENGINE) build $(BUILD_FLAGS) $(if $(BASE),--build-arg BASE=$(BASE)) \
			--build-arg FUNCTION=$$name --build-arg VERSION=$(VERSION) \
			--build-arg DESCRIPTION="$$(node -p "require('./schemas/$$name.json').title")" \
			--tag $(REGISTRY)/krm-truce/$$name:v$(VERSION) --file Dockerfile dist; \
	done

bench: build ## Measure time and memory against yq, the kpt SDK and kpt; SECTIONS="NAME..." runs only those
	$(BIN)/tsx scripts/bench/main.ts $(SECTIONS)
