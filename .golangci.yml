version: "2"

run:
  timeout: 10m

linters:
  default: standard
  enable:
    - asasalint
    - bidichk
    - copyloopvar
    - dupl
    - dupword
    - durationcheck
    - errname
    - errorlint
    - exhaustive
    - exptostd
    - forbidigo
    - gocheckcompilerdirectives
    - gochecknoinits
    - gocognit
    - gocritic
    - godot
    - godox
    - intrange
    - makezero
    - mirror
    - misspell
    - modernize
    - nakedret
    - nilerr
    - nilnesserr
    - nolintlint
    - predeclared
    - reassign
    - revive
    - testableexamples
    - testifylint
    - thelper
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
    - wastedassign
    - whitespace
  settings:
    errcheck:
      # A failed write of a report cannot itself be reported.
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    exhaustive:
      default-signifies-exhaustive: true
    forbidigo:
      forbid:
        - { pattern: '^rapid\.(Make)?Check$', msg: "golden.Check fixes the seed" }
    gocognit:
      min-complexity: 30
    nolintlint:
      require-explanation: true
      require-specific: true
    revive:
      enable-default-rules: true
      rules:
        - name: file-length-limit
          arguments: [{ max: 500 }]
        - name: early-return
        - name: use-any
    testifylint:
      # A test may go on after a wrong error, to show what else is wrong.
      disable: [require-error]
    thelper:
      test: { begin: true, first: false, name: false }
      benchmark: { begin: false, first: false, name: false }
      tb: { begin: true, first: false, name: false }

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/fixnav/fixnav]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
