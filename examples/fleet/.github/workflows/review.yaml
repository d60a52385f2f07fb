# Shows which of the fleet's rules a pull request's change of the policy would fail or let through.
# It plans nothing, and so needs no credentials.
name: review

# There is no paths filter, because a required check that does not start leaves a pull request pending.
on: pull_request

permissions:
  actions: read
  contents: read
  pull-requests: write

jobs:
  check:
    runs-on: ubuntu-latest
    env:
      GH_TOKEN: ${{ github.token }}
    steps:
      # This checks out the pull request as it would be merged, so its first parent is the target branch.
      - uses: actions/checkout@v7
        with:
          fetch-depth: 2
      - uses: hashicorp/setup-terraform@v4
        with:
          terraform_wrapper: false
      # Add here the mirror that has this provider.
      - name: Install the commands
        run: |
          sh commands/install.sh "$RUNNER_TEMP/bin"
          echo "$RUNNER_TEMP/bin" >>"$GITHUB_PATH"
      - name: Compare the policy with the base
        env:
          PULL_URL: ${{ github.event.pull_request.html_url }}
        run: |
          if git diff --quiet HEAD^1 HEAD -- policy; then
            echo "The policy has not changed."
            exit
          fi
          # The latest report counts, whether its night ended green or red. A night that was cut short has none.
          report=$RUNNER_TEMP/report.jsonl
          for night in $(gh run list --workflow nightly.yaml --event schedule --limit 30 --json databaseId --jq '.[].databaseId'); do
            gh run download "$night" --name report --dir "$RUNNER_TEMP" && break
          done
          test -f "$report" || { echo "No nightly job has kept a report."; exit 1; }
          git worktree add --detach base HEAD^1
          status=0
          terraform-provider-validation check --policy policy --base base/policy --format markdown "$report" >review.md || status=$?
          cat review.md >>"$GITHUB_STEP_SUMMARY"
          # A pull request from a fork or from Dependabot may not comment.
          test ! -s review.md || gh pr comment "$PULL_URL" --body-file review.md || echo "The review is in the job's summary."
          exit "$status"
