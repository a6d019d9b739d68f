#!/bin/sh
# Usage: self-build.sh SOURCE BUILD LLVM_DIR PYTHON
# Builds Gyre with the gyre-c++ of BUILD, and tests the result.
set -eu
source=$1 build=$2 llvm=$3 python=$4
second=$build/test/self-build

# Ninja cannot see that the compiler's plugin has changed, so nothing is kept.
rm -rf "$second"
mkdir -p "$second"
log=$second/build.log
if ! { cmake -S "$source" -B "$second" -G Ninja "-DLLVM_DIR=$llvm" "-DCMAKE_C_COMPILER=$build/bin/gyre-cc" \
  "-DCMAKE_CXX_COMPILER=$build/bin/gyre-c++" "-DCMAKE_CXX_FLAGS=-mllvm -gyre-verify -Rpass=gyre" &&
  cmake --build "$second" --parallel "$(nproc)" --target test-programs; } >"$log" 2>&1; then
  grep -v 'remark:' "$log" | tail -n 60
  exit 1
fi

vectorized=$(grep -c 'remark: .*vectorized' "$log" || true)
echo "Gyre vectorized $vectorized of its own loops"
[ "$vectorized" -gt 0 ]

ctest --test-dir "$second" --output-on-failure --no-tests=error -R '^(unit|lit|lit-tools)$'
"$python" "$source/test/differential/run.py" --build "$second" corpus --routine -c 'O2|eager-v4|random-2'
