version: "2"
run:
  build-tags: [integration]
linters:
  default: standard
  enable: [misspell, revive, unconvert, unparam]
  settings:
    misspell:
      ignore-rules: [analyse, analysed, analyses, analysing]
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
