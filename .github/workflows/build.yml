name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - uses: actions/setup-python@v6
        with:
          python-version: "3.10"
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: go test ./...
      - run: python -m pip install hatchling
      - name: Install the Python and npm packages, and play with them
        run: go test -count=1 -tags integration -skip '/Chromium' ./bindings

  release:
    if: github.ref_type == 'tag'
    needs: test
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - uses: actions/setup-python@v6
        with:
          python-version: "3.10"
      - name: Check that the tag is the program's version
        run: test "$GITHUB_REF_NAME" = "v$(make --silent version)"
      - run: python -m pip install hatchling
      - run: .ci/need x86_64-w64-mingw32-gcc gcc-mingw-w64-x86-64-win32
      - run: make dist
      - name: Attach the archives, the wheels and the npm package
        run: gh release create "$GITHUB_REF_NAME" dist/kelso-* dist/SHA256SUMS --verify-tag --notes-file CHANGELOG.md
        env:
          GH_TOKEN: ${{ github.token }}
