# Records a plan of every stack, keeps the report for review.yaml, and proposes a smaller baseline.
# It ends red if any plan failed. The repository's settings must allow GitHub Actions to create pull requests.
name: nightly

on:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:

permissions:
  contents: write
  pull-requests: write

jobs:
  record:
    # prune and the review must see only the branch that is applied. A schedule always runs on that one.
    if: github.event_name == 'schedule' || github.ref_name == github.event.repository.default_branch
    concurrency: nightly
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: hashicorp/setup-terraform@v4
        with:
          # The wrapper would change the CLI's exit status, and die of a signal before the CLI has released its lock.
          terraform_wrapper: false
      # Add here what your stacks need: the mirror that has this provider, and your cloud's credentials.
      - name: Install the commands
        run: |
          sh commands/install.sh "$RUNNER_TEMP/bin"
          echo "$RUNNER_TEMP/bin" >>"$GITHUB_PATH"
      - name: Record the fleet
        # A plan that fails must not cost the others their night. A night that is cut short has no report, and stops here.
        run: |
          sh plan-all.sh || touch "$RUNNER_TEMP/some-stack-failed"
          test -f report.jsonl
      # Everyone who can read the repository can download the report, with the summary of each rule that fired.
      - uses: actions/upload-artifact@v7
        with:
          name: report
          path: report.jsonl
          overwrite: true
      - name: Audit the fleet
        run: |
          terraform-provider-validation audit --policy policy --format markdown report.jsonl >>"$GITHUB_STEP_SUMMARY"
          terraform-provider-validation audit --policy policy --format json report.jsonl |
            jq -r 'select(.finding == "unmatched") |
              "::warning::\(.rule) (\(.source // .stack)) matches no rule. Look for a typing mistake or a renamed code."'
      - name: Propose a smaller baseline
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          # After this, all that differs is prune's work, which may be in a linked file outside the folder policy.
          git restore .
          # The status is 1 if some item must be deleted by hand.
          terraform-provider-validation prune --policy policy --format markdown report.jsonl >prune.md || test $? = 1
          cat prune.md >>"$GITHUB_STEP_SUMMARY"
          open=$(gh pr list --state open --head prune --json number,isCrossRepository \
            --jq 'map(select(.isCrossRepository | not))[0].number // empty')
          if git diff --quiet; then
            # An earlier night's proposal may delete an item that is needed again.
            test -z "$open" || gh pr close "$open"
            exit
          fi
          git -c user.name=nightly -c user.email=nightly@example.com commit --all -m "Shrink the baseline"
          git push --force origin HEAD:refs/heads/prune
          echo 'A job made this pull request, so its checks wait until you select "Approve workflows to run".' >>prune.md
          if [ -z "$open" ]; then
            gh pr create --head prune --title "Shrink the baseline" --body-file prune.md
          else
            # gh pr edit would ask about the reviewers' teams, which this job's token may not.
            gh api -X PATCH "repos/{owner}/{repo}/pulls/$open" -F body=@prune.md
          fi
      - name: Fail if a stack or the policy needs mending
        run: |
          if [ -e "$RUNNER_TEMP/some-stack-failed" ]; then
            echo "::error::Mend each stack that did not pass in the step 'Record the fleet', and start nightly by hand."
            exit 1
          fi
          terraform-provider-validation check --policy policy report.jsonl
