#!/bin/sh
# Records a plan of every stack under the folder policy, in a new report.jsonl.
# A stack is a folder below stacks that has a main.tf, and its path there is its name.
# terraform-provider-validation must be on the path.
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
export TF_CLI_ARGS=-no-color
: >report.jsonl

# plan FOLDER STACK goes on after a failed init, so that the report shows the stack as one that failed.
plan() (
  policy=$PWD/policy
  cd "$1" || exit
  : >report.jsonl
  "$cli" init -input=false
  terraform-provider-validation record --policy "$policy" --stack "$2" --report report.jsonl -- "$cli" plan -input=false
)

while IFS= read -r file; do
  folder=${file%/main.tf}
  stack=${folder#stacks/}
  if ! plan "$folder" "$stack" </dev/null >"$folder/plan.log" 2>&1; then
    echo "$stack failed: see $folder/plan.log"
    status=1
  elif terraform-provider-validation audit --policy= --format json "$folder/report.jsonl" 2>/dev/null | grep -q '^{"finding":"unbound"'; then
    echo "$stack is not bound by the policy: it has no rules, has a provider older than 0.3.0, or ran remotely"
    status=1
  else
    echo "$stack passed"
  fi
  cat "$folder/report.jsonl" >>report.jsonl
done <<STACKS
$(find stacks -name .terraform -prune -o -name main.tf -print | sort)
STACKS
exit $status
