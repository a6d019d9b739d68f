; Each pass runs alone under opt, on loops in any form, and retires nothing there.
; RUN: %opt -S -passes=gyre-simplify %s | FileCheck %s --check-prefix=SIMPLIFY
; RUN: %opt -S -passes='loop(gyre-simplify,loop-deletion)' %s | FileCheck %s --check-prefix=SIMPLIFY
; RUN: %opt -S -passes=indvars %s | FileCheck %s --check-prefix=SIMPLIFY
; RUN: %opt -S -passes=gyre-nest -mcpu=x86-64-v3 %s | FileCheck %s --check-prefix=NEST
; RUN: %opt -S -passes=gyre-unroll -gyre-unroll-count=2 %s | FileCheck %s --check-prefix=UNROLL
; RUN: %opt -disable-output -passes=gyre-unroll-early,gyre-unroll-full -print-pipeline-passes %s \
; RUN:   | FileCheck %s --check-prefix=NAMES
; RUN: not %opt -disable-output -passes=gyre-nonesuch %s 2>&1 | FileCheck %s --check-prefix=UNKNOWN

; SIMPLIFY: phi i64
; NEST: store <8 x i32>
; UNROLL-COUNT-2: store i32
; NAMES: loop(gyre-unroll-early),gyre-unroll-full
; UNKNOWN: unknown pass name 'gyre-nonesuch'

target triple = "x86_64-unknown-linux-gnu"

define void @fill(ptr %a) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %wide = sext i32 %i to i64
  %p = getelementptr inbounds i32, ptr %a, i64 %wide
  store i32 %i, ptr %p
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, 4096
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
