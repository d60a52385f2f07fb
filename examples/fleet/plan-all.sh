#!/bin/sh
# Records a plan of every stack under the folder policy, and exits with 1 if any plan failed or had no rule.
# It writes report.jsonl only once it has been through all the stacks.
# A stack is any folder below stacks that has configuration files, so keep modules elsewhere.
# The stack's path there is its name. terraform-provider-validation must be on the path.
#
#   ./plan-all.sh                     succeeds
#   TF_VAR_public=true ./plan-all.sh  fails blog/prod, whose bucket has no waiver
#   TF=tofu ./plan-all.sh             uses OpenTofu
set -eu
cli=${TF:-terraform} status=0
case $cli in
  /*) ;;
  */*) cli=$PWD/$cli ;; # The script is about to leave the folder from which this path starts.
esac
cd "$(dirname "$0")"
export TF_CLI_ARGS=-no-color
rm -f report.jsonl
partial=$(mktemp)
trap 'rm -f "$partial"' EXIT
trap 'exit 2' HUP INT TERM

# plan FOLDER STACK records a stack whose init fails as a plan that failed.
plan() (
  policy=$PWD/policy program=$cli
  cd "$1" || exit
  : >report.jsonl
  "$cli" init -input=false || program=false
  terraform-provider-validation record --policy "$policy" --stack "$2" --report report.jsonl -- "$program" plan -input=false
)

folders=$(find stacks -name '.*' -prune -o \( -name '*.tf' -o -name '*.tf.json' -o -name '*.tofu' -o -name '*.tofu.json' \) -print |
  sed 's|/[^/]*$||' | sort -u)
while IFS= read -r folder; do
  stack=${folder#stacks/}
  if ! plan "${folder:?There is no stack}" "$stack" </dev/null >"$folder/plan.log" 2>&1; then
    echo "$stack failed:"
    sed 's/^/  | /' "$folder/plan.log"
    status=1
  elif terraform-provider-validation audit --policy= --format json "$folder/report.jsonl" 2>/dev/null | grep -q '^{"finding":"unbound"'; then
    echo "$stack is not bound by the policy: its plan succeeded, but recorded no rule."
    echo "  If it has no rules, declare this provider in it, and add a validation_warning whose condition is false."
    echo "  If it has rules, upgrade its provider, and let it plan on this machine instead of remotely."
    status=1
  else
    echo "$stack passed"
  fi
  if [ ! -s "$folder/report.jsonl" ]; then
    echo "$stack could not be recorded, so there is no report"
    exit 2
  fi
  cat "$folder/report.jsonl" >>"$partial"
done <<STACKS
$folders
STACKS
mv "$partial" report.jsonl
exit $status
