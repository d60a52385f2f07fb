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
          folder="$RULE_REPORTS/$BASE_REPO_OWNER/$BASE_REPO_NAME"
          mkdir -p "$folder"
          reports=$(mktemp -d "$folder/taken.XXXXXX")
          trap 'rm -rf "$reports"' EXIT
          # This hook also follows a comment that Atlantis refused because a plan is running. That plan
          # then starts its report again in the same folder, and its own hook posts the rest.
          find "$folder" -maxdepth 1 -name "$PULL_NUM.*" -exec mv {} "$reports" ';'
          # A plan that was started through the API has no pull request.
          if [ -n "${PULL_URL:-}" ] && grep -qs . "$reports"/*; then
            comment=$(terraform-provider-validation audit --policy= --format markdown "$reports"/*)
            token=${GH_TOKEN:-$ATLANTIS_GH_TOKEN}
            # gh reads the second variable on GitHub Enterprise Server.
            GH_TOKEN=$token GH_ENTERPRISE_TOKEN=$token gh pr comment "$PULL_URL" --body "$comment"
          fi

  # Name here each repository whose stacks have backend "remote" with remote execution.
  - id: github.com/acme/hosted
    workflow: remote

workflows:
  # The workflow of this name binds every repository that is not listed as remote.
  default:
    plan:
      steps:
        # Without the repository in the name, one repository's waiver would pass in another.
        - &name_the_stack
          env:
            name: VALIDATION_STACK
            command: echo "$BASE_REPO_OWNER/$BASE_REPO_NAME/$REPO_REL_DIR/$WORKSPACE"
        # Atlantis uses a clone again, so a report in the clone would keep the lines of earlier plans.
        - env:
            name: VALIDATION_REPORT
            command: |
              folder="$RULE_REPORTS/$BASE_REPO_OWNER/$BASE_REPO_NAME"
              mkdir -p "$folder" && mktemp "$folder/$PULL_NUM.XXXXXX"
        - init
        - plan
    apply:
      steps:
        - *name_the_stack
        # The plan below would get the comment's arguments, and with -destroy it would judge no rule.
        - run: test -z "$COMMENT_ARGS" || { echo "atlantis apply takes no arguments after --"; exit 1; }
        # A saved plan would apply although its waiver has ended. This plan judges the rules
        # again, and is never applied. A run step in its place would miss env/*.tfvars.
        - plan:
            extra_args: [-refresh=false, -out=recheck.bin]
        - apply
    # An import runs the rules of data sources, which need the stack's waivers.
    import:
      steps: [*name_the_stack, init, import]

  # A remote backend refuses the second plan above, and needs none, because its apply plans again by
  # itself. The server's variables do not reach a remote run, so set the policy in HCP Terraform.
  remote:
    apply:
      steps:
        - run: |
            head -n 1 "$PLANFILE" | grep -qa 'created by remote ops' ||
              { echo "This stack was planned locally, so its repository needs the default workflow"; exit 1; }
        - apply
    # An import runs on this server whatever the backend.
    import:
      steps: [*name_the_stack, init, import]
