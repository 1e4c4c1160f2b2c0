name: Tests and bundles

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: pip install uv
      - run: python -m tools.check_wheels
      # As root, run.py installs Qt's libraries without asking.
      - run: sudo python3 -Bc 'import run; run.prepare_linux()'
      - run: .ci/run

  systems:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-2025, macos-15, macos-15-intel]
        python: ["3.11", "3.15"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - if: runner.os == 'Linux'
        run: sudo python3 -Bc 'import run; run.prepare_linux()'
      - run: python run.py test -q -rs
      # The bundle is built where PyStemmer has wheels, as it indexes faster.
      - if: ${{ !cancelled() && matrix.python == '3.11' }}
        id: bundle
        run: python run.py bundle
      - if: ${{ !cancelled() && steps.bundle.outcome == 'success' }}
        uses: actions/upload-artifact@v6
        with:
          name: abstract-reader-${{ matrix.os }}
          path: |
            dist/*.tar.gz
            dist/*.zip
          if-no-files-found: error
