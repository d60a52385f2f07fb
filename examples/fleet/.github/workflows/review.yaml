# Comments on a pull request with the fleet's rules that its change of the policy would fail or let through.
# It plans nothing, and so needs no credentials. A pull request from a fork may not comment.
name: review

on:
  pull_request:
    paths: [policy/**]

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
      - name: Fetch the latest report and the base
        run: |
          night=$(gh run list --workflow nightly.yaml --event schedule --status success --limit 1 --json databaseId --jq '.[0].databaseId')
          gh run download "${night:?No nightly job has succeeded yet}" --name report --dir "$RUNNER_TEMP"
          git worktree add --detach base HEAD^1
      - name: Compare the policy with the base
        env:
          PULL_URL: ${{ github.event.pull_request.html_url }}
        run: |
          status=0
          terraform-provider-validation check --policy policy --base base/policy --format markdown "$RUNNER_TEMP/report.jsonl" >review.md || status=$?
          if [ -s review.md ]; then gh pr comment "$PULL_URL" --body-file review.md; fi
          exit "$status"
