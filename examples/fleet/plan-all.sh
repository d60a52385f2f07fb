#!/bin/sh
# Plans every stack under policy.yaml, and prints what fired where. It needs jq.
#
#   ./plan-all.sh                     succeeds
#   TF_VAR_public=true ./plan-all.sh  fails blog, as the waiver for www is for shop alone
#   TF=tofu ./plan-all.sh             uses OpenTofu
set -eu
cd "$(dirname "$0")"
export VALIDATION_POLICY="$PWD/policy.yaml" VALIDATION_REPORT_ALL=true TF_CLI_ARGS=-no-color
cli=${TF:-terraform} status=0
: >report.jsonl

for folder in stacks/*; do
  export VALIDATION_STACK="${folder#stacks/}" VALIDATION_REPORT="$PWD/$folder/report.jsonl"
  : >"$VALIDATION_REPORT"
  if ! (cd "$folder" && "$cli" init -input=false && "$cli" plan -input=false) >"$folder/plan.log" 2>&1; then
    echo "$VALIDATION_STACK failed: see $folder/plan.log"
    status=1
  # A provider older than 0.3.0 passes over the policy file, and writes no stack.
  elif ! jq -es 'length > 0 and all(.stack)' "$VALIDATION_REPORT" >/dev/null; then
    echo "$VALIDATION_STACK is not bound by the policy: it has no checks, or a provider older than 0.3.0"
    status=1
  fi
  cat "$VALIDATION_REPORT" >>report.jsonl
done

# @tsv keeps a text on its line, and the last step keeps it from being a command to GitHub's runner.
jq -rs '
  def column(width): [. // "-"] | @tsv | . + " " * ([width - length, 1] | max);
  ["STACK", "OUTCOME", "WAIVED UNTIL", "RULE"],
  (map(select(.outcome | IN("error", "warning", "ignored"))
    | [.stack, .outcome, (if .reason then .expires[:10] // "never" else null end), .code // .summary]) | unique[])
  | (.[0] | column(12)) + (.[1] | column(9)) + (.[2] | column(14)) + (.[3:] | @tsv) | gsub("##\\["; "## [")
' report.jsonl
exit $status
