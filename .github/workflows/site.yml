# docs/tablet-server.md says how to set this up.
name: Publish the site for tablets

on:
  release:
    types: [published]
  workflow_dispatch:

permissions:
  contents: read

concurrency: site

jobs:
  build:
    # The page is of no use without a relay, and there is no built-in one.
    if: vars.SKATNET_RELAY != ''
    runs-on: ubuntu-latest
    timeout-minutes: 30
    env:
      RELAY: ${{ vars.SKATNET_RELAY }}
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - run: python run.py site --relay "$RELAY"
      - name: Publish the hashes apart from the site
        working-directory: dist/site
        run: |
          {
            echo "Built from $GITHUB_SHA with: python run.py site --relay $RELAY"
            echo '```'
            sha256sum SHA256SUMS
            echo
            cat SHA256SUMS
            echo '```'
          } >>"$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v6
        with:
          name: SHA256SUMS
          path: dist/site/SHA256SUMS
          if-no-files-found: error
      - uses: actions/upload-pages-artifact@v4
        with:
          path: dist/site

  publish:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v4
