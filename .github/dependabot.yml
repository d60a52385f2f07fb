version: 2
updates:
  - package-ecosystem: gomod
    directory: /
    schedule:
      interval: weekly
    # Most of the binary is indirect dependencies, which Dependabot would otherwise pass over.
    allow:
      - dependency-type: all
    # record must split TF_CLI_ARGS with the CLIs' own version.
    ignore:
      - dependency-name: github.com/mattn/go-shellwords
    groups:
      go:
        patterns: ["*"]
  - package-ecosystem: github-actions
    directory: /
    schedule:
      interval: weekly
    groups:
      actions:
        patterns: ["*"]
