# A thin front for CMake. docs/building.md describes the targets and variables.

BUILD ?= build
# Recipes read these from the environment, so that the shell never parses their text.
export BUILD JOBS LLVM_DIR WERROR

BUILD_PACKAGES = clang-22 lld-22 llvm-22-dev cmake ninja-build
TEST_PACKAGES = llvm-22-tools libgtest-dev libstb-dev libomp-22-dev libclang-rt-22-dev autoconf python3

configure = scripts/configure.sh
build = cmake --build "$$BUILD" $${JOBS:+--parallel "$$JOBS"}

.PHONY: all test soak clean
.NOTPARALLEL:

all:
	@scripts/install-packages.sh $(BUILD_PACKAGES)
	@$(configure)
	@$(build)

test soak:
	@scripts/install-packages.sh $(BUILD_PACKAGES) $(TEST_PACKAGES)
	@$(configure) -DGYRE_TESTS=ON
	@$(build)
	@$(build) --target $(subst test,check,$@)

clean:
	@cmake --build "$$BUILD" --target clean
