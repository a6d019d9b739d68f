# A thin front for CMake. docs/building.md describes the targets and variables.

BUILD = build
PREFIX = /usr/local

# Recipes read the user's variables from the environment, so that neither make nor the shell parses their text.
VARIABLES = BUILD PREFIX JOBS LLVM_DIR WERROR FILES CAMPAIGNS MINUTES SEED PROGRAMS \
            TARGETS FILTER SUITES SIZES COMPILERS ROUNDS FLAGS GYRE_FLAGS VARIANT_FLAGS VARIANT_BUILD CHECK_ONLY
$(foreach name,$(VARIABLES),$(eval override export $(name) := $$(value $(name))))

BUILD_PACKAGES = clang-22 lld-22 llvm-22-dev cmake ninja-build
EMULATION_PACKAGES = qemu-user qemu-system-arm picolibc-arm-none-eabi \
                     $(foreach architecture,arm64 riscv64 ppc64el,libstdc++-12-dev-$(architecture)-cross)
TEST_PACKAGES = llvm-22-tools libgtest-dev libstb-dev libomp-22-dev libclang-rt-22-dev autoconf meson ccache python3 \
                gcc-12-source csmith libcsmith-dev libxxhash-dev \
                $(EMULATION_PACKAGES)
SOAK_PACKAGES = creduce binutils-source libeigen3-dev googletest \
                $(foreach architecture,s390x i386 armhf,libstdc++-12-dev-$(architecture)-cross)
PACKAGING_PACKAGES = dpkg-dev file
# rustc-web would remove any other rustc.
DROP_IN_PACKAGES = llvm-22-tools python3 git $(PACKAGING_PACKAGES) man-db chromium fonts-dejavu-core gdb distcc flang-22 \
                   clang-14 $(if $(shell command -v rustc),,rustc-web)
FORMAT_PACKAGES = clang-format-22 python3 git
LINT_PACKAGES = $(FORMAT_PACKAGES) clang-tidy-22 flake8 mypy shellcheck libgtest-dev libstb-dev libomp-22-dev \
                libxxhash-dev libeigen3-dev zlib1g-dev cimg-dev
BENCH_PACKAGES = python3 $(if $(findstring gcc,$(or $(COMPILERS),gcc)),gcc) \
                 $(if $(findstring tsvc,$(or $(SUITES),tsvc)),gcc-12-source) \
                 $(if $(findstring gemm,$(or $(SUITES),gemm)),libopenblas-serial-dev) \
                 $(if $(filter-out host,$(or $(TARGETS),$(if $(SUITES)$(FILTER)$(FLAGS),host,all))),$(EMULATION_PACKAGES))
WHOLE_PACKAGES = python3 libstb-dev binutils-source libxxhash-dev cimg-dev

need = scripts/install-packages.sh
build = cmake --build "$$BUILD" $${JOBS:+--parallel "$$JOBS"}
# $(call option,NAME,flag) gives --flag=value if the variable NAME is set.
option = $${$(1):+--$(2)="$$$(1)"}
bench_whole = $(need) $(WHOLE_PACKAGES) && bench/run_whole.py --build="$$BUILD" $(call option,PROGRAMS,programs) \
  $(call option,ROUNDS,rounds) $(call option,FLAGS,flags) $(call option,GYRE_FLAGS,gyre-flags)
bench_settings = bench/run_settings.py --build="$$BUILD" $(call option,FILTER,filter) $(call option,ROUNDS,rounds)

.PHONY: all demo test soak bench bench-settings bench-whole test-drop-in chart lint format install package clean
.NOTPARALLEL:

all:
	@$(need) $(BUILD_PACKAGES)
	@scripts/configure.sh
	@$(build)

demo: all
	@examples/demo.sh "$$BUILD/bin"

test soak:
	@$(need) $(BUILD_PACKAGES) $(TEST_PACKAGES) $(if $(filter soak,$@),$(SOAK_PACKAGES))
	@scripts/configure.sh -DGYRE_TESTS=ON
	@$(build)
	@$(build) --target $(subst test,check,$@)

test-drop-in:
	@$(need) $(BUILD_PACKAGES) $(DROP_IN_PACKAGES)
	@scripts/configure.sh -DGYRE_TESTS=ON
	@$(build)
	@$(build) --target check-drop-in

bench: private SHELL = /bin/bash
bench: private .SHELLFLAGS = -o pipefail -c
bench: all
	@$(need) $(BENCH_PACKAGES)
	@mkdir -p "$$BUILD/bench"
	@PYTHONUNBUFFERED=1 bench/run.py --build="$$BUILD" $(call option,JOBS,jobs) $(call option,TARGETS,targets) $(call option,FILTER,filter) \
	  $(call option,SUITES,suites) $(call option,SIZES,sizes) $(call option,COMPILERS,compilers) \
	  $(call option,ROUNDS,rounds) $(call option,FLAGS,flags) $(call option,GYRE_FLAGS,gyre-flags) \
	  $(call option,VARIANT_FLAGS,variant-flags) $(call option,VARIANT_BUILD,variant-build) \
	  $${CHECK_ONLY:+--check-only} | tee "$$BUILD/bench/results.txt"
	@bench/chart.py "$$BUILD/bench/results.txt" "$$BUILD/bench/speed.svg"
	@$(if $(TARGETS)$(SUITES)$(FILTER)$(SIZES)$(COMPILERS)$(VARIANT_FLAGS)$(VARIANT_BUILD)$(CHECK_ONLY),,\
	  $(bench_settings) && $(bench_whole))

bench-settings: all
	@$(need) python3
	@$(bench_settings)

bench-whole: all
	@$(bench_whole)

chart:
	@$(need) python3
	@bench/chart.py docs/benchmarks.md docs/speed.svg --readme README.md

lint:
	@$(need) $(BUILD_PACKAGES) $(LINT_PACKAGES)
	@scripts/configure.sh -DGYRE_TESTS=ON
	@scripts/lint/run.py --build="$$BUILD" $(call option,JOBS,jobs) $(call option,FILES,files)

format:
	@$(need) $(FORMAT_PACKAGES)
	@scripts/lint/run.py --format $(call option,FILES,files)

install: all
	@cmake --install "$$BUILD" --prefix "$$PREFIX"

package: all
	@$(need) $(PACKAGING_PACKAGES)
	@$(build) --target package

clean:
	@$(build) --target clean
