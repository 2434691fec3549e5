# On a tag, builds the downloads and the Python wheels, and puts them in a draft release.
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
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # With the C runtime linked in, Windows needs nothing else installed.
          - os: windows-latest
            target: x86_64-pc-windows-msvc
            flags: -Ctarget-feature=+crt-static
          - os: macos-latest
            target: aarch64-apple-darwin
          - os: macos-latest
            target: x86_64-apple-darwin
          # The oldest runner, since the program needs a C library at least as new as its builder's.
          - os: ubuntu-22.04
            target: x86_64-unknown-linux-gnu
    runs-on: ${{ matrix.os }}
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: rustup toolchain install stable --profile minimal --target "$TARGET"
      - name: Test the file code on this system
        run: cargo test --locked --lib --package kansosen-storage --package kansosen-arena
      - run: cargo build --locked --release --target "$TARGET"
        env:
          RUSTFLAGS: ${{ matrix.flags }}
      - run: python release/archive.py "target/$TARGET/release" "$TARGET" dist
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          args: --release --out dist
          manylinux: auto
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.target }}
          path: dist

  release:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --generate-notes --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
