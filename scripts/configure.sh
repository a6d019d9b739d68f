#!/bin/sh
# Usage: configure.sh [CMAKE-OPTION...]
# Configures $BUILD from the Makefile's variables. A setting stays until it is given another value.
set -eu

[ -f "$BUILD/CMakeCache.txt" ] || set -- -DGYRE_TESTS=OFF "$@"
[ -z "${CC:-}" ] || set -- "-DCMAKE_C_COMPILER=$CC" "$@"
[ -z "${CXX:-}" ] || set -- "-DCMAKE_CXX_COMPILER=$CXX" "$@"
[ -z "${LLVM_DIR:-}" ] || set -- "-DLLVM_DIR=$LLVM_DIR" "$@"
[ -z "${WERROR:-}" ] || set -- "-DCMAKE_COMPILE_WARNING_AS_ERROR=$WERROR" "$@"

# Ninja reconfigures by itself when a CMake file changes.
if [ $# -gt 0 ] || [ ! -f "$BUILD/build.ninja" ]; then
  cmake -S . -B "$BUILD" -G Ninja --log-level=WARNING "$@" >/dev/null
fi
