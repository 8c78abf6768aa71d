name: Test and build

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # The file needs at least the C library of the Linux that it was built on.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # some tests play against release 1
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - name: Build the one file
        run: python run.py exe
      - name: Play a match with it
        shell: bash
        run: dist/skatnet play --auto --data-dir "$RUNNER_TEMP/skatnet" < /dev/null
      - uses: actions/upload-artifact@v4
        with:
          name: skatnet-${{ runner.os }}-${{ runner.arch }}
          path: dist/skatnet*
          if-no-files-found: error
      - name: Test
        run: python run.py test
