# Shows which of the fleet's rules a pull request would fail or let through. A change of the policy alone is judged on
# the latest report of nightly.yaml, with no credentials. Any other change is judged on plans of its own.
# Make only the job review a required check. GitHub counts a skipped job as passed, and that one is never skipped.
name: review

# There is no paths filter, because a required check that does not start leaves a pull request pending.
# Never use pull_request_target, which would give a stranger's code your credentials.
on: pull_request

permissions:
  contents: read

jobs:
  scope:
    runs-on: ubuntu-latest
    outputs:
      report: ${{ steps.choose.outputs.report }}
    steps:
      # This checks out the pull request as it would be merged, so its first parent is the target branch.
      - uses: actions/checkout@v7
        with:
          fetch-depth: 2
      - id: choose
        name: Choose the report
        run: |
          if bash .github/scripts/same-configuration.sh HEAD^1; then report=night; else report=fresh; fi
          echo "report=$report" >>"$GITHUB_OUTPUT"

  # This job runs the pull request's code, so it has no token that can write.
  # A pull request from a fork gets no credentials and no plans. If it changes configuration, the job review is red.
  plan:
    needs: scope
    if: needs.scope.outputs.report == 'fresh' && github.event.pull_request.head.repo.full_name == github.repository
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: hashicorp/setup-terraform@v4
        with:
          terraform_wrapper: false
      # Add here the mirror that has this provider, and credentials that can only read. Dependabot has secrets of its own.
      - name: Install the commands
        run: |
          sh commands/install.sh "$RUNNER_TEMP/bin"
          echo "$RUNNER_TEMP/bin" >>"$GITHUB_PATH"
      - name: Record the fleet
        env:
          TF_CLI_ARGS_plan: -lock=false
        # The job review decides whether a plan that failed is this pull request's doing.
        run: sh plan-all.sh || test $? = 1
      - uses: actions/upload-artifact@v7
        with:
          name: fresh
          path: report.jsonl
          if-no-files-found: error
          overwrite: true

  review:
    needs: [scope, plan]
    if: always()
    runs-on: ubuntu-latest
    permissions:
      actions: read
      contents: read
      pull-requests: write
    env:
      REPORT: ${{ needs.scope.outputs.report }}
    steps:
      - name: Fail if plans are missing
        if: needs.scope.outputs.report != 'night' && needs.plan.result != 'success'
        run: |
          echo "::error::This pull request needs plans of its own. If a job failed, mend it and re-run all jobs." \
            "A fork gets no plans: a maintainer must read the change, push it to a branch here, and propose that."
          exit 1
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          persist-credentials: false
      - run: git worktree add --detach base HEAD^1
      - uses: hashicorp/setup-terraform@v4
        with:
          terraform_wrapper: false
      # Add here the mirror that has this provider.
      - name: Install the commands
        run: |
          sh commands/install.sh "$RUNNER_TEMP/bin"
          echo "$RUNNER_TEMP/bin" >>"$GITHUB_PATH"
      - uses: actions/download-artifact@v8
        if: needs.scope.outputs.report == 'fresh'
        with:
          name: fresh
          path: ${{ runner.temp }}/fresh
      - name: Download the latest night's report
        env:
          GH_TOKEN: ${{ github.token }}
          BRANCH: ${{ github.event.repository.default_branch }}
        run: |
          # A night counts whether it ended green or red. One that was cut short has no report.
          # A fork's branch can have the same name as ours, but its runs have another event.
          gh run list --workflow nightly.yaml --branch "$BRANCH" --limit 30 --json databaseId,event,headSha \
            --jq '.[] | select(.event == "schedule" or .event == "workflow_dispatch") | "\(.databaseId) \(.headSha)"' \
            >"$RUNNER_TEMP/nights"
          while read -r night commit; do
            gh run download "$night" --name report --dir "$RUNNER_TEMP/night" && break
          done <"$RUNNER_TEMP/nights"
          advice="Start nightly by hand on $BRANCH, and then re-run this job."
          if [ "$REPORT" = fresh ]; then
            # With no night, each failure counts as new.
            mkdir -p "$RUNNER_TEMP/night" && touch "$RUNNER_TEMP/night/report.jsonl"
          elif [ ! -f "$RUNNER_TEMP/night/report.jsonl" ]; then
            echo "::error::No night has kept a report. $advice"
            exit 1
          elif ! bash .github/scripts/same-configuration.sh "$commit"; then
            echo "::warning::The configuration has changed since the report, so this review may be wrong. $advice"
          fi
      - name: Compare the pull request's plans with the night's
        if: needs.scope.outputs.report == 'fresh'
        run: |
          bash .github/scripts/failures.sh base/policy "$RUNNER_TEMP/night/report.jsonl" >"$RUNNER_TEMP/before"
          bash .github/scripts/failures.sh policy "$RUNNER_TEMP/fresh/report.jsonl" >"$RUNNER_TEMP/after"
          new=$(comm -13 "$RUNNER_TEMP/before" "$RUNNER_TEMP/after" | sed 's/^/    /')
          test -z "$new" || cat >"$RUNNER_TEMP/review.md" <<END
          **These fail now or within 14 days, and did not last night:**

          $new

          Fix each one, or give the rule a waiver or a baseline under its present name. The job plan shows why a plan
          failed or recorded no rule. If the default branch fails in the same way, start nightly by hand, and then
          re-run this job.

          END
      - name: Compare the policy with the base
        env:
          GH_TOKEN: ${{ github.token }}
          PULL_URL: ${{ github.event.pull_request.html_url }}
        run: |
          check() {
            terraform-provider-validation check --policy policy --base base/policy "$@" "$RUNNER_TEMP/$REPORT/report.jsonl"
          }
          review=$RUNNER_TEMP/review.md
          if [ -s "$review" ]; then status=1; else status=0; fi
          check --format markdown >>"$review" || status=$?
          check --format json >findings.jsonl 2>/dev/null || status=$?
          if [ "$status" != 0 ] && [ "$REPORT" = night ]; then
            printf '\nTo record the stacks again, start nightly by hand, and then re-run this job.\n' >>"$review"
          fi
          tee -a "$GITHUB_STEP_SUMMARY" <"$review"
          # A plan that was broken already is nothing to comment on.
          if [ "$status" != 0 ] || grep -qv '"finding":"incomplete"' findings.jsonl; then
            # A pull request from a fork or from Dependabot may not comment.
            gh pr comment "$PULL_URL" --body-file "$review" || echo "The review is in the job's summary."
          fi
          exit "$status"
