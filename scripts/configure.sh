#!/bin/sh
# Usage: configure.sh [CMAKE-OPTION...]
# Configures $BUILD from the Makefile's variables. A setting stays until it is given another value.
set -eu

# CMake reads CC and CXX only the first time, so naming other compilers starts afresh.
compilers="CC=${CC:-} CXX=${CXX:-}"
record=$BUILD/compilers.txt
if [ ! -f "$BUILD/build.ninja" ] ||
  { [ -n "${CC:-}${CXX:-}" ] && [ "$compilers" != "$(cat "$record" 2>/dev/null)" ]; }; then
  set -- --fresh -DGYRE_TESTS=OFF "$@"
  mkdir -p "$BUILD"
  rm -f "$BUILD/build.ninja"
  printf '%s\n' "$compilers" >"$record"
fi
[ -z "${LLVM_DIR:-}" ] || set -- "-DLLVM_DIR=$LLVM_DIR" "$@"
[ -z "${WERROR:-}" ] || set -- "-DCMAKE_COMPILE_WARNING_AS_ERROR=$WERROR" "$@"

# Otherwise Ninja reconfigures by itself, when a CMake file has changed.
if [ $# -gt 0 ]; then
  cmake -S . -B "$BUILD" -G Ninja "$@" >/dev/null
fi
