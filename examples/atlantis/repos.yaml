# A server-side configuration for Atlantis. server.sh has the variables and flags that go with it.
repos:
  - id: /.*/
    # An env step wins over the server's environment, so no repository may bring or choose a workflow.
    allow_custom_workflows: false
    allowed_overrides: []
    post_workflow_hooks:
      # The output of a run step would land in a code block, and a failed plan would skip the step.
      # --policy is blank, because the items for all other stacks would be listed as matching none.
      - description: Rules that fired
        commands: plan
        run: |
          set -eu
          reports="$RULE_REPORTS/$BASE_REPO_OWNER/$BASE_REPO_NAME/$PULL_NUM"
          trap 'rm -rf "$reports"' EXIT
          if grep -qs . "$reports"/*; then
            comment=$(terraform-provider-validation audit --policy= --format markdown "$reports"/*)
            GH_TOKEN=${GH_TOKEN:-$ATLANTIS_GH_TOKEN} gh pr comment "$PULL_URL" --body "$comment"
          fi

workflows:
  # The workflow of this name binds every repository.
  default:
    plan:
      steps:
        # Without the repository in the name, one repository's waiver would pass in another.
        - env:
            name: VALIDATION_STACK
            command: echo "$BASE_REPO_OWNER/$BASE_REPO_NAME/$REPO_REL_DIR/$WORKSPACE"
        # Atlantis uses a clone again, so a report in the clone would keep the lines of earlier plans.
        - env:
            name: VALIDATION_REPORT
            command: |
              reports="$RULE_REPORTS/$BASE_REPO_OWNER/$BASE_REPO_NAME/$PULL_NUM"
              mkdir -p "$reports" && mktemp "$reports/XXXXXX"
        - init
        - plan
    apply:
      steps:
        - env:
            name: VALIDATION_STACK
            command: echo "$BASE_REPO_OWNER/$BASE_REPO_NAME/$REPO_REL_DIR/$WORKSPACE"
        # The plan below would get the comment's arguments, and with -destroy it would judge no rule.
        - run: test -z "$COMMENT_ARGS" || { echo "atlantis apply takes no arguments after --"; exit 1; }
        # A saved plan would apply although its waiver has ended. This plan judges the rules
        # again, and is never applied. A run step in its place would miss env/*.tfvars.
        - plan:
            extra_args: [-refresh=false, -out=recheck.bin]
        - apply
