#!/bin/sh
# Starts Atlantis 0.43 or later with repos.yaml. Give it the flags for your Git host as arguments.
# The server needs terraform-provider-validation and GitHub's gh on its path, and a token
# for gh in GH_TOKEN or ATLANTIS_GH_TOKEN.
set -eu
export VALIDATION_POLICY="${VALIDATION_POLICY:-/etc/atlantis/policy}" RULE_REPORTS="${RULE_REPORTS:-$HOME/rule-reports}"

# The flag replaces its default, so the default comes first. Each argument needs both spellings.
blocked=-chdir,--chdir,-plugin-dir,--plugin-dir
# The first five skip rules, and only OpenTofu has three of them. The last two would
# give the saved plan other values than the plan that judges the rules again before the apply.
for argument in target refresh-only exclude target-file exclude-file var var-file; do
  blocked="$blocked,-$argument,--$argument"
done

# Folding would hide the warnings of a plan that has changes. Do not add
# --hide-unchanged-plan-comments, which drops the warnings of a plan that has none.
exec atlantis server \
  --repo-config="$(dirname "$0")/repos.yaml" \
  --blocked-extra-args="$blocked" \
  --disable-markdown-folding \
  "$@"
