#!/usr/bin/env bash
# Usage: failures.sh POLICY REPORT
# Lists, sorted, what fails in the report, or will fail under the policy within the 14 days that check --base looks ahead.
set -euo pipefail
soon=$(jq -nr 'now + 14 * 86400 | todate')
{
  terraform-provider-validation audit --policy= --format json "$2"
  terraform-provider-validation check --policy "$1" --on "$soon" --format json "$2" || test $? = 1
} | jq -r '
  if .finding == "incomplete" then "\(.stack): the plan fails"
  elif .finding == "unbound" then "\(.stack): the plan records no rule"
  elif .finding == "fails" or (.finding == "fired" and .outcome == "error") then "\(.stack): \(.rule)"
  else empty end' | sort -u
