# A tag such as v0.2.0 builds everything and drafts a release.
# Started by hand, it only builds.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  downloads:
    # The oldest runner, as the launchers need the C library of the machine that builds them.
    runs-on: ubuntu-22.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - uses: mamba-org/setup-micromamba@v2
      - name: Install the cross compiler and a software renderer
        run: |
          sudo apt-get update
          sudo apt-get install -y gcc-mingw-w64-x86-64-win32 libegl1 libgl1 libgl1-mesa-dri
      - run: scripts/build linux windows web
      - run: tar -czf dist/overtick-web.tar.gz -C dist web
      - name: Try the Linux archive
        run: |
          tar -xzf dist/overtick-linux-x86_64.tar.gz -C "$RUNNER_TEMP"
          "$RUNNER_TEMP/overtick/overtick" --version | grep compiled
          "$RUNNER_TEMP/overtick/overtick" --bots 3 --quit-after 10
      - uses: actions/upload-artifact@v4
        with:
          name: downloads
          path: dist/overtick-*
          if-no-files-found: error

  windows-download:
    needs: downloads
    runs-on: windows-2022
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: downloads
      # The runner has no OpenGL 3.3, so the bots play.
      - name: Try the Windows archive
        shell: bash
        run: |
          7z x overtick-windows-x86_64.zip -ogame
          game/overtick-server.exe --version | grep compiled
          game/overtick-map.exe check foundry --soak 30

  wheels:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-2022, macos-14]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: python -m pip install "cibuildwheel==3.*"
      - run: python -m cibuildwheel --config-file .github/cibuildwheel.toml --output-dir wheelhouse
      - uses: actions/upload-artifact@v4
        with:
          name: wheels-${{ matrix.os }}
          path: wheelhouse/*.whl
          if-no-files-found: error

  image:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: docker build -f docker/Dockerfile -t overtick-server .
      - run: docker run --rm overtick-server --check
      - run: docker save overtick-server | gzip > overtick-server-image.tar.gz
        shell: bash
      - uses: actions/upload-artifact@v4
        with:
          name: image
          path: overtick-server-image.tar.gz
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: [downloads, windows-download, wheels, image]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: files
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes files/*
