# From a tag such as v0.2.0: builds the page, wheels and binaries, and attaches them to a draft release.
# It publishes to no registry. docs/internals/testing.md says which of these builds have been run.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  page:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: rustup update stable
      - run: web/build
      - uses: actions/upload-artifact@v4
        with:
          name: page
          path: target/web/brushplan.html

  native:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { name: linux-x86_64, runner: ubuntu-22.04 }
          - { name: linux-aarch64, runner: ubuntu-22.04-arm }
          - { name: macos-aarch64, runner: macos-15 }
          - { name: macos-x86_64, runner: macos-15-intel }
          - { name: windows-x86_64, runner: windows-latest, suffix: .exe }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: rustup update stable

      - name: Build the binary, and solve the judge's file with it
        run: |
          cargo build --release --locked
          target/release/brushplan solve examples/tehran-1999.in |
            diff --strip-trailing-cr - examples/tehran-1999.out
          mkdir dist
          cp target/release/brushplan${{ matrix.suffix }} .
          tar -czf dist/brushplan-${{ matrix.name }}.tar.gz brushplan${{ matrix.suffix }} README.md LICENSE-*

      # On Linux this builds in a manylinux container, so that the wheel suits older systems too.
      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          args: --release --out dist --target-dir target/wheel
          manylinux: auto

      - name: Solve the judge's file with the wheel
        run: |
          pip install --no-index --find-links dist brushplan
          cd examples
          python -m brushplan solve tehran-1999.in | diff --strip-trailing-cr - tehran-1999.out

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: dist

  draft:
    needs: [page, native]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
