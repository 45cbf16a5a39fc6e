name: Build

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    name: ${{ matrix.name }}
    runs-on: ubuntu-latest
    container: debian:12
    strategy:
      fail-fast: false
      matrix:
        include:
          - name: Tests, lint, packages and Wine
            command: .ci/run
          - name: Every toolkit and card
            command: make dependencies all-toolkits test-toolkits
          - name: Win64 for every toolkit
            command: make all-toolkits TARGETS=package-win64
          - name: Arm
            command: make aarch64
    env:
      CUDA_PATH: build/toolkits/13.0
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git make
      - uses: actions/checkout@v4
      - run: make toolkit CUDA_VERSION=13.0
      - run: ${{ matrix.command }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: dist

  newest:
    name: The newest compiler and libraries
    runs-on: ubuntu-latest
    container: archlinux:latest
    steps:
      - run: pacman -Syu --noconfirm base-devel cli11 cmake fmt git gmp libb2 nettle ninja nlohmann-json utf8cpp zlib
      - uses: actions/checkout@v4
      - run: make run CUDA_VERSION=none

  msvc:
    name: MSVC with CUDA ${{ matrix.cuda }}
    runs-on: windows-2022
    strategy:
      fail-fast: false
      matrix:
        cuda: ["12.9", "13.0"]
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          environment-name: cuda
          create-args: cuda-version=${{ matrix.cuda }} cuda-cudart-dev cuda-nvcc-impl cuda-nvrtc-dev libcufft-dev make
          init-shell: cmd.exe
      - uses: ilammy/msvc-dev-cmd@v1
      - shell: cmd /C call {0}
        run: |
          set "CUDA_PATH=%CONDA_PREFIX%\Library"
          set "VCPKG_ROOT=%VCPKG_INSTALLATION_ROOT%"
          make -f makefile.win test package CUDA_VERSION=${{ matrix.cuda }}
      - uses: actions/upload-artifact@v4
        with:
          name: MSVC with CUDA ${{ matrix.cuda }}
          path: dist
