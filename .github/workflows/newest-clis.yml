# A new release of a CLI can change when it runs a check, with no change on our side.
name: newest CLIs

on:
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-go@v7
        with:
          go-version: 1.26.x
          check-latest: true
      # The wrappers would change the output and the exit status that the scenarios read.
      - uses: hashicorp/setup-terraform@v4
        with:
          terraform_version: latest
          terraform_wrapper: false
      - uses: opentofu/setup-opentofu@v2
        with:
          tofu_version: latest
          tofu_wrapper: false
      - run: make test-matrix CLIS="terraform tofu"
