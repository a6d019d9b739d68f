; The shape of each form. The differential runner checks their results.
; DEFINE: %{unroll} = %opt -S -passes=gyre-unroll %s
; RUN: %{unroll} -gyre-unroll-count=4 | FileCheck %s --check-prefixes=CHECK,BY4
; RUN: %{unroll} -gyre-unroll-count=4 -gyre-unroll-forget-scev | FileCheck %s --check-prefixes=CHECK,BY4
; RUN: %{unroll} -gyre-unroll-count=3 -gyre-unroll-remainder=prologue -gyre-unroll-flat-remainder \
; RUN:   | FileCheck %s --check-prefixes=CHECK,BY3
; RUN: %{unroll} -gyre-unroll-count=4 -gyre-unroll-multi-exit=false | FileCheck %s --check-prefixes=CHECK,KEPT
; DEFINE: %{why} = %{unroll} -o /dev/null -pass-remarks=gyre -pass-remarks-missed=gyre
; RUN: %{why} -gyre-unroll-count=4 -gyre-unroll-multi-exit=false -gyre-unroll-force=false 2>&1 \
; RUN:   | FileCheck %s --check-prefix=UNFORCED
; RUN: %{why} -mcpu=x86-64-v3 2>&1 | FileCheck %s --check-prefix=EXPENSIVE
; RUN: %{why} -mcpu=x86-64-v3 -gyre-unroll-expensive-count 2>&1 | not grep expensive
; RUN: %{why} -mcpu=x86-64-v3 -gyre-expansion-budget=100 2>&1 | not grep expensive
; UNFORCED: not unrolled: it has more than one exit
; EXPENSIVE: not unrolled: its trip count is expensive to compute

target triple = "x86_64-unknown-linux-gnu"

; With n = 0 it runs 256 times. The test for too few trips reads the backedge count, which does not wrap;
; and 256 is no multiple of 3, so that count is reduced before one is added.
; CHECK-LABEL: @wholeRange(
; BY4: [[SHIFTED:%.*]] = add i8 %n.fr, -4
; BY4: %any.group = icmp ult i8 [[SHIFTED]], -3
; BY4-COUNT-5: store volatile
; BY4-NOT: store volatile
; BY3: [[BACKEDGES:%.*]] = add i8 %n{{.*}}, -1
; BY3: urem i8 [[BACKEDGES]], 3
; BY3-COUNT-5: store volatile
; BY3-NOT: store volatile
define void @wholeRange(ptr %port, i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  store volatile i8 %i, ptr %port
  %next = add i8 %i, 1
  %more = icmp ne i8 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; The side exit may leave before %n is ever looked at, so the guards read one frozen count.
; CHECK-LABEL: @sideExit(
; BY4: freeze i64
; BY4-COUNT-5: load volatile
; BY4: found:
; KEPT-NOT: freeze
; KEPT-COUNT-4: icmp eq i64 %{{.*}}, %n
; KEPT: found:
define i64 @sideExit(ptr %port, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %hit = load volatile i1, ptr %port
  br i1 %hit, label %found, label %latch
latch:
  %next = add i64 %i, 1
  %last = icmp eq i64 %next, %n
  br i1 %last, label %exit, label %loop
found:
  ret i64 %i
exit:
  ret i64 -1
}

; 102 trips end in the second of four copies, and in the last of three.
; CHECK-LABEL: @exactCount(
; BY4-COUNT-2: store volatile
; BY4-NEXT: icmp eq i64 %{{.*}}, 100
; BY4-COUNT-2: store volatile
; BY4-NOT: icmp
; BY3-COUNT-3: store volatile
; BY3: icmp
; BY3-NOT: icmp
define void @exactCount(ptr %port) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  store volatile i64 0, ptr %port
  %next = add i64 %i, 1
  %last = icmp eq i64 %next, 102
  br i1 %last, label %exit, label %loop
exit:
  ret void
}

; The latch is no exit, so no remainder can be built; an even count still frees every other copy of its test.
; CHECK-LABEL: @evenCount(
; BY4-COUNT-2: icmp eq
; BY4-NOT: icmp
define void @evenCount(ptr %port, i64 %half) {
entry:
  %n = shl i64 %half, 1
  br label %loop
loop:
  %i = phi i64 [ 1, %entry ], [ %next, %latch ]
  %last = icmp eq i64 %i, %n
  br i1 %last, label %exit, label %latch
latch:
  store volatile i64 %i, ptr %port
  %next = add i64 %i, 1
  br label %loop
exit:
  ret void
}

; CHECK-LABEL: @dividedCount(
define void @dividedCount(ptr %port, i16 %short, i8 %byte) {
entry:
  %wide = zext i8 %byte to i32
  %step = add nuw nsw i32 %wide, 1
  %n = zext i16 %short to i32
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  store volatile i32 %i, ptr %port
  %next = add nsw i32 %i, %step
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
