name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  executables:
    strategy:
      fail-fast: false
      matrix:
        include:
          - name: linux
            os: ubuntu-24.04
            program: dist/astar-lab
            display: xvfb-run -a -s "-screen 0 1366x768x24 -noreset"
          - name: windows
            os: windows-latest
            program: dist/astar-lab.exe
          - name: macos-arm64
            os: macos-15
            program: dist/A-star Lab.app/Contents/MacOS/astar-lab
          - name: macos-intel
            os: macos-15-intel
            program: dist/A-star Lab.app/Contents/MacOS/astar-lab
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
      - if: runner.os != 'Linux'
        uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      # conda-forge builds Python and its libraries for an old glibc. Ubuntu's need a new one.
      - if: runner.os == 'Linux'
        run: |
          sudo apt-get update && sudo apt-get install -y xvfb
          "$CONDA/bin/conda" create -q -y -p "$RUNNER_TEMP/python" \
            --override-channels -c conda-forge python=3.11
          echo "$RUNNER_TEMP/python/bin" >>"$GITHUB_PATH"
      - run: PYTHON=python sh packaging/build.sh
      - if: runner.os == 'Linux'
        run: build/env/bin/python packaging/glibc.py dist/astar-lab 2.28
      - run: ${{ matrix.display }} python packaging/smoke.py "${{ matrix.program }}"
      # An artifact forgets which files are executable; an archive does not.
      - run: |
          mkdir out
          name=out/astar-lab-${{ matrix.name }}
          case "$RUNNER_OS" in
            Linux) tar -czf "$name.tar.gz" -C dist . ;;
            macOS) ditto -c -k --keepParent "dist/A-star Lab.app" "$name.zip" ;;
            Windows) cp dist/astar-lab.exe out/ ;;
          esac
      - uses: actions/upload-artifact@v6
        with:
          name: astar-lab-${{ matrix.name }}
          path: out/*

  wheels:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-latest, macos-15, macos-15-intel]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python -m pip install "cibuildwheel>=3"
      - run: python -m cibuildwheel --output-dir out
      - uses: actions/upload-artifact@v6
        with:
          name: wheels-${{ matrix.os }}
          path: out/*.whl

  publish:
    if: github.ref_type == 'tag'
    needs: [executables, wheels]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v6
      - uses: actions/download-artifact@v6
        with:
          path: out
          merge-multiple: true
      - run: cd out && sha256sum -- * >../SHA256SUMS && mv ../SHA256SUMS .
      - run: gh release create "$GITHUB_REF_NAME" out/* --verify-tag --notes-file packaging/release.md
        env:
          GH_TOKEN: ${{ github.token }}
