#!/bin/sh
# Usage: demo.sh [GYRE-BIN-DIRECTORY]
# Compiles loops.c with clang and with Gyre, shows what Gyre did, and compares the two builds.
set -eu

[ $# -eq 0 ] || PATH=$(cd "$1" && pwd):$PATH
clang=$(gyre clang)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$(dirname "$0")"

case $(uname -m) in
x86_64) set -- -O3 -march=native -ffp-contract=off ;;
*) set -- -O3 -mcpu=native -ffp-contract=off ;;
esac

printf '\nWhat Gyre does to examples/loops.c at %s:\n\n' "$*"
gyre explain loops.c -- "$@"
gyre-cc "$@" -DTABLE=built_by_gyre -c loops.c -o "$scratch/gyre.o"
"$clang" "$@" -DTABLE=built_by_clang -c loops.c -o "$scratch/clang.o"
"$clang" -O1 compare.c "$scratch/clang.o" "$scratch/gyre.o" -lm -o "$scratch/compare"
echo
"$scratch/compare"
