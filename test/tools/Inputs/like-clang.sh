#!/bin/sh
# Usage: like-clang.sh GYRE-BIN-DIRECTORY ARGUMENT...
# Fails unless gyre-cc and clang print the same and end with the same status.
bin=$1
shift

outcome() {
  "$@" 2>&1 </dev/null
  echo "status $?"
}

outcome "$("$bin/gyre" clang)" "$@" >clang.out
outcome "$bin/gyre-cc" "$@" >gyre.out
diff clang.out gyre.out
