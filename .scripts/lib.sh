# Shared by the scripts in this folder.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

die() {
  echo "Error: $*" >&2
  exit 1
}

from_makefile() { sed -n "s/^$1 = //p" "$root/GNUmakefile"; }

check_address() {
  [[ $1 =~ ^([[:lower:][:digit:]][[:lower:][:digit:].-]*/)?[[:lower:][:digit:]-]+/validation$ ]] ||
    die "ADDRESS is \"$1\". It must be NAMESPACE/validation or HOST/NAMESPACE/validation in lower case, such as example.com/acme/validation."
}

# full_addresses ADDRESS prints the address with each host that a CLI may complete it with.
full_addresses() {
  if [[ $1 == */*/* ]]; then echo "$1"; else echo registry.{terraform.io,opentofu.org}/"$1"; fi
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
  expect 0 "" "$1" init -no-color -input=false
}

# expect STATUS TEXT COMMAND... fails unless the command exits with STATUS and prints TEXT.
# What it printed is left in $output, and is part of the error.
expect() {
  local status=0
  output=$("${@:3}" 2>&1) || status=$?
  [[ $status == "$1" && $output == *"$2"* ]] ||
    die "expected exit status $1 and the text \"$2\" from: ${*:3}"$'\n'"It exited with $status:"$'\n'"$output"
}

# expect_error CLI plans the example with the variables that trip its error.
expect_error() {
  expect 1 "Error: The experimental feature is not allowed in production" \
    "$1" plan -no-color -input=false -var experimental=true -var environment=production
}
