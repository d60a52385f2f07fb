# Records a plan of every stack, keeps the report for review.yaml, and proposes a smaller baseline.
# The repository's settings must allow GitHub Actions to create pull requests.
name: nightly

on:
  # A schedule runs on the default branch. prune must see only the branch that is applied.
  schedule:
    - cron: "17 3 * * *"

permissions:
  contents: write
  pull-requests: write

jobs:
  record:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: hashicorp/setup-terraform@v4
        with:
          terraform_wrapper: false
      # Add here what your stacks need: the mirror that has this provider, and your cloud's credentials.
      - name: Install the commands
        run: |
          sh commands/install.sh "$RUNNER_TEMP/bin"
          echo "$RUNNER_TEMP/bin" >>"$GITHUB_PATH"
      - name: Record the fleet
        # A stack that fails is in the report as incomplete, and must not cost the others their night.
        run: sh plan-all.sh || true
      - name: Audit the fleet
        run: terraform-provider-validation audit --policy policy --format markdown report.jsonl >>"$GITHUB_STEP_SUMMARY"
      - name: Stop if every plan died, or if the policy is in doubt
        # The job then fails, and reviews go on with the report of an earlier night.
        run: terraform-provider-validation check --policy policy report.jsonl
      # Everyone who can read the repository can download the report, with the text of each rule.
      - uses: actions/upload-artifact@v7
        with:
          name: report
          path: report.jsonl
      - name: Propose a smaller baseline
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          # Add --gone if all your rules are in resources, so that the item of a deleted bucket goes too.
          # The status is 1 if some item must be deleted by hand.
          terraform-provider-validation prune --policy policy --format markdown report.jsonl >prune.md || test $? = 1
          cat prune.md >>"$GITHUB_STEP_SUMMARY"
          if git diff --quiet -- policy; then
            # An earlier night's proposal may delete an item that is needed again.
            gh pr close prune || true
            exit
          fi
          git -c user.name=nightly -c user.email=nightly@example.com commit -m "Shrink the baseline" -- policy
          git push --force origin HEAD:refs/heads/prune
          gh pr create --head prune --title "Shrink the baseline" --body-file prune.md || gh pr edit prune --body-file prune.md
