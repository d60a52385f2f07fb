VERSION = 0.7.0
ADDRESS = terraform.local/local/validation

# The CLI for demo, test and bench. Empty means terraform or tofu from the path.
TF =
# The CLIs for test-matrix and test-install, separated by spaces. Empty means MATRIX.
CLIS =
MATRIX = terraform=1.15.5 $(OTHERS)
OTHERS = terraform=0.12.31 terraform=0.13.7 terraform=1.3.9 terraform=1.5.7 opentofu=1.9.1 opentofu=1.11.5
# The platforms for dist, such as linux_amd64, separated by spaces. Empty means all.
PLATFORMS =
# More arguments for go test, such as -run Policy -v.
TESTFLAGS =

BINARY = .build/terraform-provider-validation
E2E = ./validation/internal/e2e

# Each of these prints paths, one on a line, after installing what is missing.
one_cli = .scripts/find-cli "$(TF)"
all_clis = $(if $(CLIS),.scripts/find-cli $(CLIS),.scripts/tool $(MATRIX))

.PHONY: build demo test test-matrix test-install bench docs lint lint-docs install uninstall address module dist release clean

build:
	CGO_ENABLED=0 go build -trimpath -ldflags "-s -w -X main.version=$(VERSION) -X main.address=$(ADDRESS)" -o $(BINARY) .

demo: build
	@cli=$$($(one_cli)) && .scripts/demo "$$cli" $(BINARY)

# Go's test cache cannot see that the provider or a CLI changed, hence -count=1.
test:
	@clis=$$($(one_cli)) && VALIDATION_TEST_CLIS="$$clis" go test -count=1 ./... $(TESTFLAGS)

test-matrix:
	@clis=$$($(all_clis)) && VALIDATION_TEST_CLIS="$$clis" go test -count=1 -timeout 40m $(E2E) $(TESTFLAGS)

test-install:
	@clis=$$($(all_clis)) && .scripts/test-install "$$clis"

# GOGC and -cpu are the values that main.go sets.
bench:
	@clis=$$($(one_cli)) && VALIDATION_TEST_CLIS="$$clis" go test -run '^$$' -bench Plan -benchtime 11x -timeout 40m $(E2E) -quick=false
	@clis=$$($(one_cli)) && VALIDATION_TEST_CLIS="$$clis" go test -run '^$$' -bench Commands -benchtime 3x -timeout 40m $(E2E) -quick=false
	@clis=$$($(one_cli)) && VALIDATION_TEST_CLIS="$$clis" go test -run '^$$' -bench Rules -benchtime 11x $(E2E) -quick=false
	GOGC=400 go test -run '^$$' -bench . -benchtime 4s -cpu 1 ./validation
	GOGC=400 go test -run '^$$' -bench . -benchtime 11x -cpu 1 ./validation/internal/policyfile

docs:
	go test -count=1 ./validation -run TestTheReferenceMatchesTheSchema -update

lint:
	@tool=$$(.scripts/tool golangci-lint) && "$$tool" run
	@tool=$$(.scripts/tool actionlint) && "$$tool" && "$$tool" examples/fleet/.github/workflows/*.yaml

lint-docs: build
	@cli=$$($(one_cli)) && .scripts/lint-docs "$$cli" $(BINARY)

install: build
	@.scripts/plugin install "$(ADDRESS)" "$(VERSION)" $(BINARY)

uninstall:
	@.scripts/plugin uninstall "$(ADDRESS)" "$(VERSION)"

# Moves the whole project to the given ADDRESS.
address:
	@.scripts/address "$(ADDRESS)"

# Gives the Go module the path MODULE.
module:
	@.scripts/module "$(MODULE)"

dist:
	@.scripts/dist "$(ADDRESS)" "$(VERSION)" $(PLATFORMS)

# Needs a tag on HEAD, GITHUB_TOKEN and GPG_FINGERPRINT.
release:
	@.scripts/release "$(ADDRESS)" "$(VERSION)"

clean:
	rm -rf .build .dist
