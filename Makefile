# make                builds build/culehmer; installs nothing
# make run            installs what is missing, builds, and works through a copy of worktodo.txt.example;
#                     where there is a card, it then proves a prime on it
# make test           installs what is missing, builds, and runs the tests
# make install        installs under PREFIX
# make package        writes a .deb and two .tar.gz to dist/, one of which needs only NVIDIA's driver
# make all-toolkits   writes a program for each of CUDA_VERSIONS to dist/
# make win64          cross-builds for Windows, as `make aarch64` does for Arm
#
# CUDA_VERSION picks the toolkit, as in CUDA_VERSION=12.9 or CUDA_VERSION=none. CMakeLists.txt describes the
# build: CMAKE_FLAGS goes to CMake, and BUILD names another build folder. docs/using/building.md has the rest.

BUILD ?= build
JOBS ?= $(shell nproc)
CMAKE_FLAGS ?=
PREFIX ?= /usr/local
# Not from the environment, where NVIDIA's container images set it to something else.
CUDA_VERSION :=
CUDA_VERSIONS := 12.1 12.9 13.0 13.2
# What `make run` fetches for a card with no toolkit. It serves every card and driver that the program accepts.
USUAL_CUDA_VERSION := 12.9
# 2^756839 - 1 takes a card seconds.
PRIME_FOR_CARD := 756839
TARGETS := dist
MAKEFLAGS += --no-print-directory

BUILD_PACKAGES := g++ cmake ninja-build libgmp-dev libfmt-dev libcli11-dev nlohmann-json3-dev nettle-dev \
	libutfcpp-dev zlib1g-dev libb2-dev
TEST_PACKAGES := libgtest-dev libgmock-dev libfftw3-dev libboost-context-dev
FETCHING_PACKAGES := python3-pip
PACKING_PACKAGES := dpkg-dev file $(FETCHING_PACKAGES)
WIN64_PACKAGES := g++-mingw-w64-x86-64-posix googletest dpkg-dev autoconf automake libtool m4 pkgconf
WINE_PACKAGES := wine wine64
BRIDGE_PACKAGES := $(WINE_PACKAGES) wine64-tools libwine-dev xz-utils
AARCH64_PACKAGES := g++-aarch64-linux-gnu dpkg-dev

# Those of the given packages that Debian or Ubuntu lacks; elsewhere, none.
missing = $(shell command -v dpkg-query >/dev/null && for package in $(1); do \
	dpkg-query -W -f '$${Status}' $$package 2>/dev/null | grep -q 'ok installed' || echo $$package; done)
APT = $(if $(filter 0,$(shell id -u)),,sudo) env DEBIAN_FRONTEND=noninteractive apt-get

define apt_install
	@packages="$(call missing,$(1))"; [ -z "$$packages" ] || { echo "Installing $$packages"; \
	$(APT) update -qq && $(APT) install -y -qq --no-install-recommends $$packages; }
endef

# $(call build,FOLDER,TARGET,FLAGS)
define build
	@cmake -S . -B $(1) $$([ -f $(1)/CMakeCache.txt ] || ! command -v ninja >/dev/null || echo -GNinja) \
	--log-level=WARNING -DCULEHMER_CUDA_VERSION=$(CUDA_VERSION) $(3) $(CMAKE_FLAGS) || \
	{ packages="$(call missing,$(BUILD_PACKAGES))"; \
	[ -z "$$packages" ] || echo "Missing: $$packages. 'make run' installs them, or use apt-get."; exit 1; }
	@cmake --build $(1) --parallel $(JOBS) --target $(2)
endef

# $(call cross_build,PLATFORM,TARGET,FLAGS).
define cross_build
	@[ -f $(BUILD)/$(1)/libraries/complete ] || { echo "Building the libraries for $(1), once"; \
	JOBS=$(JOBS) packaging/cross-libraries $(1) $(BUILD)/$(1)/libraries; }
	$(call build,$(BUILD)/$(1),$(2),--toolchain $(CURDIR)/cmake/$(1).cmake \
		-DCMAKE_PREFIX_PATH=$(abspath $(BUILD)/$(1)/libraries) $(3))
endef

for_each_toolkit = for version in $(CUDA_VERSIONS); do for target in toolkit $(1); do \
	$(MAKE) $$target CUDA_VERSION=$$version $(2) || exit; done; done
run_tests = ctest --test-dir $(1) --parallel $(JOBS) --output-on-failure --timeout 600 $(CTEST_FLAGS)
wants_card = [ "$(CUDA_VERSION)" != none ] && nvidia-smi -L 2>/dev/null | grep -q '^GPU'

.PHONY: all run test dependencies install dist package toolkit all-toolkits test-toolkit test-toolkits \
	win64 test-win64 test-win64-card package-win64 aarch64 clean

all:
	$(call build,$(BUILD),culehmer,-DCULEHMER_UNITY=ON)

run:
	$(call apt_install,$(BUILD_PACKAGES))
	$(if $(filter-out none,$(CUDA_VERSION)),@$(MAKE) toolkit)
	@$(MAKE) all
	@if $(wants_card) && $(BUILD)/culehmer -v | grep -q 'CPU only'; then \
	$(MAKE) toolkit CUDA_VERSION=$(USUAL_CUDA_VERSION) && $(MAKE) all; fi
	@rm -rf $(BUILD)/example && mkdir $(BUILD)/example && cp worktodo.txt.example $(BUILD)/example/worktodo.txt
	cd $(BUILD)/example && ../culehmer && cat results.txt
	@if $(wants_card); then cd $(BUILD)/example && ../culehmer -d 0 $(PRIME_FOR_CARD); fi

test: dependencies
	$(call build,$(BUILD),all,-DCULEHMER_UNITY=ON -DCULEHMER_TESTS=ON)
	$(call run_tests,$(BUILD))

dependencies:
	$(call apt_install,$(BUILD_PACKAGES) $(TEST_PACKAGES) $(MORE_PACKAGES))

install: all
	cmake --install $(BUILD) --prefix "$(PREFIX)"

dist:
	$(call build,$(BUILD),dist)

package:
	$(call apt_install,$(BUILD_PACKAGES) $(PACKING_PACKAGES))
	$(call build,$(BUILD),dist_packages)

toolkit:
	$(call apt_install,$(FETCHING_PACKAGES))
	@packaging/fetch-toolkit "$(CUDA_VERSION)"

# One build folder serves them all, since only a few files depend on the toolkit.
all-toolkits:
	+@$(call for_each_toolkit,$(TARGETS))

test-toolkit: dependencies
	$(call build,$(BUILD),compiler_tests,-DCULEHMER_TESTS=ON)
	$(BUILD)/compiler_tests $(TEST_FLAGS)

test-toolkits:
	+@$(call for_each_toolkit,test-toolkit,TEST_FLAGS=--gtest_also_run_disabled_tests)

win64:
	$(call apt_install,$(BUILD_PACKAGES) $(WIN64_PACKAGES))
	$(call cross_build,win64,dist)

# Wine has neither NVRTC's DLLs nor a card.
test-win64:
	$(call apt_install,$(BUILD_PACKAGES) $(WIN64_PACKAGES) $(WINE_PACKAGES))
	$(call cross_build,win64,all,-DCULEHMER_TESTS=ON)
	tests/packages/with-wine $(BUILD)/win64/wine $(call run_tests,$(BUILD)/win64) --exclude-regex '^Compiler\.'

# The Windows program on this machine's card, through DLLs that forward to the Linux libraries of CUDA 13.0.
test-win64-card: all win64
	$(call apt_install,$(BRIDGE_PACKAGES))
	tests/wine/make-bundle $(BUILD)/win64/culehmer.exe $(BUILD)/win64/bundle.tar.xz
	tests/wine/check-on-card $(BUILD)/win64/bundle.tar.xz $(BUILD)/culehmer

package-win64: win64
	$(call apt_install,$(FETCHING_PACKAGES))
	$(call cross_build,win64,dist_packages)

aarch64:
	$(call apt_install,$(BUILD_PACKAGES) $(AARCH64_PACKAGES))
	$(call cross_build,aarch64,dist)

clean:
	rm -rf $(BUILD) dist
