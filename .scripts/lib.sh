# Shared by the scripts in this folder.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

die() {
  echo "Error: $*" >&2
  exit 1
}

from_makefile() { sed -n "s/^$1 = //p" "$root/GNUmakefile"; }

check_address() {
  [[ $1 =~ ^[[:lower:][:digit:]][[:lower:][:digit:].-]*/[[:lower:][:digit:]-]+/validation$ ]] ||
    die "ADDRESS is \"$1\". It must be HOST/NAMESPACE/validation in lower case, such as example.com/acme/validation."
}

check_version() {
  [[ $1 =~ ^[0-9]+\.[0-9]+\.[0-9]+$ && $1 != 0.0.0 ]] ||
    die "VERSION is \"$1\". It must be three numbers, such as 0.1.0: the CLIs pass over 0.0.0 and pre-releases."
}

# sandbox makes a scratch folder, $work, and moves HOME into it, so that a CLI
# sees none of the user's plugins or settings. Go keeps its caches and settings.
sandbox() {
  work=$(mktemp -d)
  trap 'rm -rf "$work"' EXIT
  local name
  for name in GOCACHE GOMODCACHE GOPATH GOENV; do
    export "$name=$(go env "$name")"
  done
  unset "${!TF_@}" "${!TOFU_@}" "${!VALIDATION_@}" "${!XDG_@}" TERRAFORM_CONFIG
  export HOME="$work/home" CHECKPOINT_DISABLE=1 TF_IN_AUTOMATION=1
  mkdir "$HOME"
}

# open_example copies the production-guard example to a new folder and enters it.
# Files that a user's own runs left in the example stay behind.
open_example() {
  cd "$(mktemp -d "$work/example.XXXXXX")"
  cp "$root"/examples/production-guard/*.tf .
}

# try_example CLI BINARY initialises the example in a sandbox that holds BINARY.
try_example() {
  sandbox
  "$root/.scripts/plugin" install "$(from_makefile ADDRESS)" "$(from_makefile VERSION)" "$2" >/dev/null
  open_example
  "$1" init -no-color -input=false >init.log 2>&1 || die "init failed: $(cat init.log)"
}

# expect STATUS TEXT COMMAND... shows what the command prints, and fails unless
# it exits with STATUS and prints TEXT.
expect() {
  local status=0 output
  output=$("${@:3}" 2>&1) || status=$?
  echo "$output"
  [[ $status == "$1" ]] || die "expected exit status $1, got $status"
  [[ $output == *"$2"* ]] || die "expected the output to hold \"$2\""
}

# expect_error CLI plans the example with the variables that trip its error.
expect_error() {
  expect 1 "Error: The experimental feature is not allowed in production" \
    "$1" plan -no-color -input=false -var experimental=true -var environment=production
}
