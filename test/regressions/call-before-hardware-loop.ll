; A library call between `wls` and its loop makes Arm's back end use the counter before it is set.
; RUN: %opt -mtriple=thumbv8.1m.main-none-eabihf -mcpu=cortex-m55 -passes=gyre-hwloop -S %s | FileCheck %s

; CHECK-LABEL: define void @converts(
; CHECK-NOT:   @llvm.test.start.loop.iterations
; CHECK:       @llvm.start.loop.iterations
define void @converts(ptr %cell, i64 %value, i32 %n) {
entry:
  %none = icmp eq i32 %n, 0
  br i1 %none, label %done, label %before

before:
  %real = sitofp i64 %value to double
  br label %loop

loop:
  %i = phi i32 [ 0, %before ], [ %next, %loop ]
  store volatile double %real, ptr %cell
  %next = add nuw i32 %i, 1
  %more = icmp ne i32 %next, %n
  br i1 %more, label %loop, label %done

done:
  ret void
}
