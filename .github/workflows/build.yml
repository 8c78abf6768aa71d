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
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0 # some tests play against earlier releases
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Build the one file
        if: runner.os != 'Linux'
        run: python run.py exe
      - name: Build the one file on Debian 12
        # It needs at least the C library of the Linux that it was built on.
        if: runner.os == 'Linux'
        run: >-
          docker run --rm --user "$(id -u)" --env HOME=/tmp --volume "$PWD:/src" --workdir /src
          python:3.13-bookworm python run.py exe
      - name: Play a match with it
        shell: bash
        run: dist/skatnet play --auto --data-dir "$RUNNER_TEMP/skatnet" < /dev/null
      - name: Pack it, since an upload drops the right to run it
        if: runner.os != 'Windows'
        run: tar -czf dist/skatnet.tar.gz -C dist skatnet
      - uses: actions/upload-artifact@v6
        with:
          name: skatnet-${{ runner.os }}-${{ runner.arch }}
          path: dist/skatnet.*
          if-no-files-found: error
      - name: Test
        run: python run.py test
      - name: Check the page, and install what drives the runner's own Chrome
        shell: bash
        run: |
          (cd tests/web && npm ci --no-audit --no-fund && npm run lint)
          .venv/${{ runner.os == 'Windows' && 'Scripts' || 'bin' }}/python -m pip install -e '.[browser]'
      - name: Test what is slow, and the page in a browser
        run: python run.py test --slow
