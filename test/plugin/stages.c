// The stage table: what runs, what is retired, and the switches.
// DEFINE: %{cc} = %gyre-cc --target=x86_64-linux-gnu -O3 -c -o /dev/null %s
// DEFINE: %{passes} = %{cc} -Xclang -fdebug-pass-manager
// DEFINE: %{retired} = \
// DEFINE:   --implicit-check-not='Running pass: {{IndVarSimplify|LoopFullUnroll|LoopUnroll|LoopVectorize}}Pass'

// RUN: %{passes} 2>&1 | FileCheck %s --check-prefix=ORDER %{retired} --implicit-check-not='pass: gyre-'
// ORDER: Running pass: gyre-simplify on
// ORDER: Running pass: gyre-unroll-early on
// ORDER: Running pass: gyre-nest on
// ORDER: Running pass: gyre-unroll-full on
// ORDER: Skipping pass: SLPVectorizerPass on
// ORDER: Running pass: gyre-unroll on
// ORDER: Running pass: gyre-shield on
// ORDER: Running pass: gyre-lengths on

// Loading the plugin again changes nothing.
// RUN: %{passes} -fpass-plugin=%plugin -fpass-plugin=%plugin 2>&1 \
// RUN:   | FileCheck %s --check-prefix=ORDER %{retired} --implicit-check-not='pass: gyre-'

// RUN: %{passes} -mllvm -gyre-disable=simplify,unroll 2>&1 \
// RUN:   | FileCheck %s --check-prefix=DISABLED %{retired} --implicit-check-not='pass: gyre-'
// DISABLED: Running pass: gyre-nest on
// DISABLED: Running pass: gyre-shield on
// DISABLED: Running pass: gyre-lengths on

// RUN: %{passes} -mllvm -gyre-use-llvm=nest,unroll 2>&1 \
// RUN:   | FileCheck %s --check-prefix=LLVM %{retired} --implicit-check-not='pass: gyre-'
// LLVM: Running pass: gyre-simplify on
// LLVM: Running pass: LoopFullUnrollPass on
// LLVM: Running pass: LoopVectorizePass on
// LLVM: Running pass: LoopUnrollPass on

// RUN: not %{cc} -mllvm -gyre-disable=nest,vectorise 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// RUN: not %{cc} -mllvm -gyre-dump=vectorise 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// RUN: not %{cc} -mllvm -gyre-use-llvm=vectorise 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// UNKNOWN: unknown stage 'vectorise'; the stages are simplify, unroll, nest

// RUN: %{cc} -mllvm -gyre-dump=simplify 2>&1 | FileCheck %s --check-prefix=DUMP --implicit-check-not=gyre-
// DUMP: ; before gyre-simplify
// DUMP: phi i32
// DUMP: ; after gyre-simplify
// DUMP: phi i64

// RUN: %{cc} -mllvm -gyre-time 2>&1 | FileCheck %s --check-prefix=TIME
// TIME: Gyre stages
// TIME-DAG: gyre-simplify
// TIME-DAG: gyre-nest
// TIME-DAG: gyre-unroll{{$}}

// With no transform admitted, none leaves a remark.
// RUN: %{cc} -mllvm -gyre-transform-limit=0 -Rpass=gyre 2>&1 | count 0

void add(int *restrict a, const int *restrict b, int n) {
  for (int i = 0; i < n; i++)
    a[i] += b[i];
}
