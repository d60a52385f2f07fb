#!/bin/sh
# Plans every stack under the folder policy, and writes their full report to report.jsonl.
# A stack is a folder below stacks that has a main.tf, and its path there is its name.
#
#   ./plan-all.sh                     succeeds
#   TF_VAR_public=true ./plan-all.sh  fails blog/prod, as the waiver for www is for the shop alone
#   TF=tofu ./plan-all.sh             uses OpenTofu
set -eu
cli=${TF:-terraform} status=0
case $cli in
  /*) ;;
  */*) cli=$PWD/$cli ;; # The script is about to leave the folder from which this path starts.
esac
cd "$(dirname "$0")"
export VALIDATION_POLICY="$PWD/policy" VALIDATION_REPORT_ALL=true TF_CLI_ARGS=-no-color
: >report.jsonl

while IFS= read -r file; do
  folder=${file%/main.tf}
  export VALIDATION_STACK="${folder#stacks/}" VALIDATION_REPORT="$PWD/$folder/report.jsonl"
  : >"$VALIDATION_REPORT"
  if ! (cd "$folder" && "$cli" init -input=false && "$cli" plan -input=false) </dev/null >"$folder/plan.log" 2>&1; then
    echo "$VALIDATION_STACK failed: see $folder/plan.log"
    status=1
  # A provider older than 0.3.0 passes over the policy, and writes no stack.
  elif ! grep -q '"stack":"' "$VALIDATION_REPORT"; then
    echo "$VALIDATION_STACK is not bound by the policy: it has no checks, or a provider older than 0.3.0"
    status=1
  else
    echo "$VALIDATION_STACK passed"
  fi
  cat "$VALIDATION_REPORT" >>report.jsonl
done <<STACKS
$(find stacks -name .terraform -prune -o -name main.tf -print | sort)
STACKS
exit $status
