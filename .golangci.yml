version: "2"
run:
  build-tags: [integration]
linters:
  default: standard
  enable: [depguard, misspell, revive, unconvert, unparam]
  settings:
    misspell:
      ignore-rules: [analyse, analysed, analyses, analysing]
    # Imports run one way. Each layer lists the parts of Kelso that it may use, lowest layer first.
    depguard:
      rules:
        # Nothing here knows checkers.
        system:
          list-mode: lax
          files: ["${config-path}/internal/system/**", "!$test"]
          deny: &kelso [{pkg: github.com/kelso-checkers/kelso/, desc: "imports run one way: see docs/internals/architecture.md"}]
          allow:
            - github.com/kelso-checkers/kelso/internal/system
        rules:
          list-mode: lax
          files: ["${config-path}/board/**", "${config-path}/internal/core/**", "!$test"]
          deny: *kelso
          allow:
            - github.com/kelso-checkers/kelso/board
            - github.com/kelso-checkers/kelso/internal/core
            - github.com/kelso-checkers/kelso/internal/system
        games-as-text:
          list-mode: lax
          files: ["${config-path}/pdn/**", "${config-path}/internal/pdn/**", "${config-path}/internal/wire/**", "!$test"]
          deny: *kelso
          allow:
            - github.com/kelso-checkers/kelso/board
            - github.com/kelso-checkers/kelso/internal/core
            - github.com/kelso-checkers/kelso/internal/pdn
            - github.com/kelso-checkers/kelso/internal/wire
            - github.com/kelso-checkers/kelso/internal/system
        knowledge:
          list-mode: lax
          files: ["${config-path}/eval/**", "${config-path}/tt/**", "${config-path}/endgame/**", "${config-path}/internal/endgame/**", "!$test"]
          deny: *kelso
          allow:
            - github.com/kelso-checkers/kelso/board
            - github.com/kelso-checkers/kelso/eval
            - github.com/kelso-checkers/kelso/tt
            - github.com/kelso-checkers/kelso/endgame
            - github.com/kelso-checkers/kelso/internal/core
            - github.com/kelso-checkers/kelso/internal/endgame
            - github.com/kelso-checkers/kelso/internal/system
        behind-endgame:
          list-mode: lax
          files: ["${config-path}/internal/endgame/**", "!$test"]
          deny: [{pkg: github.com/kelso-checkers/kelso/endgame, desc: "the public package imports this one, never the other way"}]
        # The search prints nothing and knows no protocol.
        search:
          list-mode: lax
          files: ["${config-path}/search/**", "!$test"]
          deny: *kelso
          allow:
            - github.com/kelso-checkers/kelso/board
            - github.com/kelso-checkers/kelso/eval
            - github.com/kelso-checkers/kelso/tt
            - github.com/kelso-checkers/kelso/endgame
            - github.com/kelso-checkers/kelso/internal/core
            - github.com/kelso-checkers/kelso/internal/endgame
        solve:
          list-mode: lax
          files: ["${config-path}/internal/solve/**", "!$test"]
          deny: *kelso
          allow:
            - github.com/kelso-checkers/kelso/board
            - github.com/kelso-checkers/kelso/eval
            - github.com/kelso-checkers/kelso/tt
            - github.com/kelso-checkers/kelso/endgame
            - github.com/kelso-checkers/kelso/search
            - github.com/kelso-checkers/kelso/internal/core
            - github.com/kelso-checkers/kelso/internal/endgame
            - github.com/kelso-checkers/kelso/internal/solve
        book:
          list-mode: lax
          files: ["${config-path}/book/**", "${config-path}/internal/book/**", "!$test"]
          deny: *kelso
          allow:
            - github.com/kelso-checkers/kelso/board
            - github.com/kelso-checkers/kelso/book
            - github.com/kelso-checkers/kelso/eval
            - github.com/kelso-checkers/kelso/tt
            - github.com/kelso-checkers/kelso/endgame
            - github.com/kelso-checkers/kelso/search
            - github.com/kelso-checkers/kelso/internal/book
            - github.com/kelso-checkers/kelso/internal/core
            - github.com/kelso-checkers/kelso/internal/pdn
            - github.com/kelso-checkers/kelso/internal/system
        behind-book:
          list-mode: lax
          files: ["${config-path}/internal/book/**", "!$test"]
          deny: [{pkg: github.com/kelso-checkers/kelso/book, desc: "the public package imports this one, never the other way"}]
        engine:
          list-mode: lax
          files: ["${config-path}/engine/**", "${config-path}/bench/**", "!$test"]
          deny: *kelso
          allow:
            - github.com/kelso-checkers/kelso/board
            - github.com/kelso-checkers/kelso/book
            - github.com/kelso-checkers/kelso/eval
            - github.com/kelso-checkers/kelso/tt
            - github.com/kelso-checkers/kelso/endgame
            - github.com/kelso-checkers/kelso/search
            - github.com/kelso-checkers/kelso/internal/book/embedded
            - github.com/kelso-checkers/kelso/internal/core
            - github.com/kelso-checkers/kelso/internal/endgame
            - github.com/kelso-checkers/kelso/internal/solve
            - github.com/kelso-checkers/kelso/internal/system
        # From here up, a search is reached only through engine.
        protocol:
          list-mode: lax
          files: ["${config-path}/protocol/**", "!$test"]
          deny: *kelso
          allow:
            - github.com/kelso-checkers/kelso/board
            - github.com/kelso-checkers/kelso/endgame
            - github.com/kelso-checkers/kelso/engine
            - github.com/kelso-checkers/kelso/internal/core
            - github.com/kelso-checkers/kelso/internal/endgame/driver
            - github.com/kelso-checkers/kelso/internal/wire
            - github.com/kelso-checkers/kelso/internal/solve
            - github.com/kelso-checkers/kelso/internal/system
        analysis:
          list-mode: lax
          files: ["${config-path}/internal/analysis/**", "!$test"]
          deny: *kelso
          allow:
            - github.com/kelso-checkers/kelso/board
            - github.com/kelso-checkers/kelso/book
            - github.com/kelso-checkers/kelso/endgame
            - github.com/kelso-checkers/kelso/engine
            - github.com/kelso-checkers/kelso/internal/analysis
            - github.com/kelso-checkers/kelso/internal/book
            - github.com/kelso-checkers/kelso/internal/core
            - github.com/kelso-checkers/kelso/internal/endgame/advice
            - github.com/kelso-checkers/kelso/internal/pdn
            - github.com/kelso-checkers/kelso/internal/solve
            - github.com/kelso-checkers/kelso/internal/system
        # WebAssembly links all of this, so it stays clear of files and commands.
        query:
          list-mode: lax
          files: ["${config-path}/internal/query/**", "${config-path}/bindings/**", "!$test"]
          deny: *kelso
          allow:
            - github.com/kelso-checkers/kelso/board
            - github.com/kelso-checkers/kelso/engine
            - github.com/kelso-checkers/kelso/internal/analysis/finding
            - github.com/kelso-checkers/kelso/internal/core/team
            - github.com/kelso-checkers/kelso/internal/query
            - github.com/kelso-checkers/kelso/internal/system/excerpt
            - github.com/kelso-checkers/kelso/internal/system/host
            - github.com/kelso-checkers/kelso/internal/system/version
        match:
          list-mode: lax
          files: ["${config-path}/internal/match/**", "!$test"]
          deny: *kelso
          allow:
            - github.com/kelso-checkers/kelso/board
            - github.com/kelso-checkers/kelso/endgame
            - github.com/kelso-checkers/kelso/engine
            - github.com/kelso-checkers/kelso/internal/book
            - github.com/kelso-checkers/kelso/internal/endgame/claim
            - github.com/kelso-checkers/kelso/internal/match
            - github.com/kelso-checkers/kelso/internal/pdn
            - github.com/kelso-checkers/kelso/internal/wire
            - github.com/kelso-checkers/kelso/internal/system
        web:
          list-mode: lax
          files: ["${config-path}/internal/web/**", "!$test"]
          deny: *kelso
          allow:
            - github.com/kelso-checkers/kelso/board
            - github.com/kelso-checkers/kelso/book
            - github.com/kelso-checkers/kelso/endgame
            - github.com/kelso-checkers/kelso/engine
            - github.com/kelso-checkers/kelso/internal/analysis
            - github.com/kelso-checkers/kelso/internal/book
            - github.com/kelso-checkers/kelso/internal/endgame
            - github.com/kelso-checkers/kelso/internal/pdn
            - github.com/kelso-checkers/kelso/internal/query
            - github.com/kelso-checkers/kelso/internal/web
            - github.com/kelso-checkers/kelso/internal/solve
            - github.com/kelso-checkers/kelso/internal/system
        commands:
          list-mode: lax
          files: ["${config-path}/cmd/**", "!$test"]
          deny:
            - {pkg: github.com/kelso-checkers/kelso/search, desc: "a front end goes through engine"}
            - {pkg: github.com/kelso-checkers/kelso/internal/dev, desc: "nothing that users run imports the development code"}
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
