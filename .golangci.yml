version: "2"
run:
  timeout: 15m
linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - errorlint
    - gocritic
    - gocognit
    - gosec
    - misspell
    - modernize
    - nilerr
    - noctx
    - nolintlint
    - revive
    - rowserrcheck
    - sqlclosecheck
    - unconvert
    - unparam
    - usetesting
  settings:
    errcheck:
      exclude-functions:
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
    gocognit:
      min-complexity: 30
    gosec:
      excludes: [G304] # the operator names the files that commands open
    misspell:
      ignore-rules: [licence]
    nolintlint:
      require-explanation: true
      require-specific: true
    staticcheck:
      dot-import-whitelist: [github.com/wenji-forum/wenji/test/apptest]
  exclusions:
    rules:
      # What is closed on the way out was only read, or has been synced.
      - linters: [errcheck]
        source: 'defer \S+\.Close\(\)'
      - linters: [revive]
        path: _test\.go
        text: dot-imports
      # Tests use seeded randomness, made-up secrets and paths of their own.
      - linters: [gosec]
        path: _test\.go|^test/|^ports/porttest/
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/wenji-forum/wenji]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
