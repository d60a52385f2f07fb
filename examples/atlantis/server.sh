#!/bin/sh
# Starts Atlantis with repos.yaml. Give it the flags for your Git host as arguments.
# The server's path needs terraform-provider-validation and GitHub's gh.
set -eu
export VALIDATION_POLICY="${VALIDATION_POLICY:-/etc/atlantis/policy}" RULE_REPORTS="${RULE_REPORTS:-$HOME/rule-reports}"

# The flag replaces its default, so the default comes first. Each argument needs both spellings.
blocked=-chdir,--chdir,-plugin-dir,--plugin-dir
# These skip checks. Only OpenTofu has the last three.
for argument in target refresh-only exclude target-file exclude-file; do
  blocked="$blocked,-$argument,--$argument"
done

# Folding would hide the warnings of a plan that has changes. Do not add
# --hide-unchanged-plan-comments, which drops the warnings of a plan that has none.
exec atlantis server \
  --repo-config="$(dirname "$0")/repos.yaml" \
  --blocked-extra-args="$blocked" \
  --disable-markdown-folding \
  "$@"
