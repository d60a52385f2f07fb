#!/bin/sh
# Starts Atlantis 0.43 or later with repos.yaml. Give it the flags for your Git host as arguments.
# The server needs terraform-provider-validation and GitHub's gh on its path, and a token
# for gh in GH_TOKEN or ATLANTIS_GH_TOKEN.
set -eu
export VALIDATION_POLICY="${VALIDATION_POLICY:-/etc/atlantis/policy}" RULE_REPORTS="${RULE_REPORTS:-$HOME/rule-reports}"

# The flag replaces its default, so the default comes first. Each argument needs both spellings.
blocked=-chdir,--chdir,-plugin-dir,--plugin-dir
# These skip rules. Only OpenTofu has the last three.
skipping="target refresh-only destroy invoke exclude target-file exclude-file"
# These plan nothing, and succeed.
idle="h help v version"
# These would give the saved plan other values than the plan that judges the rules again before the apply.
inputs="var var-file"
for argument in $skipping $idle $inputs; do
  blocked="$blocked,-$argument,--$argument"
done

# Folding would hide the warnings of a plan that has changes. Do not add
# --hide-unchanged-plan-comments, which drops the warnings of a plan that has none.
exec atlantis server \
  --repo-config="$(dirname "$0")/repos.yaml" \
  --blocked-extra-args="$blocked" \
  --disable-markdown-folding \
  "$@"
