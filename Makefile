# make          builds build/culehmer; installs nothing
# make run      installs what is missing, builds, and works through a copy of worktodo.txt.example
# make test     installs what is missing, builds, and runs the tests
#
# CMakeLists.txt describes the build. CMAKE_FLAGS goes to CMake, BUILD names another build folder.

BUILD ?= build
JOBS ?= $(shell nproc)
CMAKE_FLAGS ?=

BUILD_PACKAGES := g++ cmake ninja-build libgmp-dev libfmt-dev libcli11-dev nlohmann-json3-dev nettle-dev
TEST_PACKAGES := libgtest-dev libgmock-dev libfftw3-dev libboost-context-dev

# Those of the given packages that Debian or Ubuntu lacks; elsewhere, none.
missing = $(shell command -v dpkg-query >/dev/null && for package in $(1); do \
	dpkg-query -W -f '$${Status}' $$package 2>/dev/null | grep -q 'ok installed' || echo $$package; done)
APT = $(if $(filter 0,$(shell id -u)),,sudo) env DEBIAN_FRONTEND=noninteractive apt-get

define install
	@packages="$(call missing,$(1))"; [ -z "$$packages" ] || { echo "Installing $$packages"; \
	$(APT) update -qq && $(APT) install -y -qq --no-install-recommends $$packages; }
endef

define configure
	@cmake -S . -B $(BUILD) $$([ -f $(BUILD)/CMakeCache.txt ] || ! command -v ninja >/dev/null || echo -GNinja) \
	--log-level=WARNING $(1) $(CMAKE_FLAGS) || { packages="$(call missing,$(BUILD_PACKAGES))"; \
	[ -z "$$packages" ] || echo "Missing: $$packages. 'make run' installs them, or use apt-get."; exit 1; }
endef

.PHONY: all run test packages clean

all:
	$(call configure)
	@cmake --build $(BUILD) --parallel $(JOBS) --target culehmer

run:
	$(call install,$(BUILD_PACKAGES))
	@$(MAKE) --no-print-directory all
	@rm -rf $(BUILD)/example && mkdir $(BUILD)/example && cp worktodo.txt.example $(BUILD)/example/worktodo.txt
	cd $(BUILD)/example && ../culehmer && cat results.txt

test: packages
	$(call configure,-DCULEHMER_TESTS=ON)
	@cmake --build $(BUILD) --parallel $(JOBS)
	ctest --test-dir $(BUILD) --parallel $(JOBS) --output-on-failure

packages:
	$(call install,$(BUILD_PACKAGES) $(TEST_PACKAGES) $(MORE_PACKAGES))

clean:
	rm -rf $(BUILD)
