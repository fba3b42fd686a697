# Builds, tests and packages Cutpoint with the commands that a developer uses, then runs each package.
name: Build

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    timeout-minutes: 180
    strategy:
      fail-fast: false
      matrix:
        include:
          - name: Linux
            runner: ubuntu-latest
            container: debian:12
            unpack: tar -xzf build/cutpoint-*.tar.gz -C unpacked
            program: unpacked/*/cutpoint
          - name: Windows
            runner: windows-2022
            unpack: unzip -q build/cutpoint-*.zip -d unpacked
            program: unpacked/*/bin/cutpoint.com
          - name: macOS
            runner: macos-15
            unpack: hdiutil attach build/cutpoint-*.dmg -mountpoint unpacked
            program: unpacked/Cutpoint.app/Contents/MacOS/Cutpoint

    steps:
      - uses: actions/checkout@v4

      # Only the program. ./dev makes the environment from environment.yml.
      - if: runner.os != 'Linux'
        uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none

      - run: ./dev test

      - if: runner.os == 'Linux'
        run: ./dev lint

      - if: ${{ !cancelled() }}
        run: ./dev package

      - name: Run the package
        if: ${{ !cancelled() }}
        run: |
          rm -rf build/conda # a library that the package lacks must not be found here
          mkdir unpacked
          ${{ matrix.unpack }}
          ${{ matrix.program }} run resources/examples/housing.json --plots figures --figure roc --format tiff
          test -s figures/roc.tiff

      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: cutpoint-${{ matrix.name }}
          if-no-files-found: error
          path: |
            build/cutpoint*.deb
            build/cutpoint-*.tar.gz
            build/cutpoint-*.zip
            build/cutpoint-*.dmg
