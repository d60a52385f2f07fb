version: "2"
linters:
  default: standard
  enable: [errorlint, gocritic, lll, misspell, modernize, nilerr, revive, unconvert, usetesting]
  settings:
    lll: { line-length: 120 }
  exclusions:
    rules:
      # A test's table may be wide.
      - { linters: [lll], path: _test\.go$ }
      # No other module can import these packages, so a name that says it all needs no comment.
      - { linters: [revive], path: /internal/, text: should have comment }
formatters:
  enable: [gofmt, goimports]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
