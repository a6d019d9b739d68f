; A maximum that only forms the count gives way to an ordered test.
; RUN: %opt -mtriple=x86_64 -passes=gyre-reduce -S %s | FileCheck %s

; i < n
; CHECK-LABEL: @signed(
; CHECK-NOT:   max
; CHECK:       icmp slt i64 %next, %n
define void @signed(ptr %out, i64 %n) {
entry:
  %bound = call i64 @llvm.smax.i64(i64 %n, i64 1)
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  store volatile i64 %i, ptr %out
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, %bound
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; The same, spelt as a selection.
; CHECK-LABEL: @unsigned(
; CHECK-NOT:   select
; CHECK:       icmp ult i64 %next, %n
define void @unsigned(ptr %out, i64 %n) {
entry:
  %large = icmp ugt i64 %n, 1
  %bound = select i1 %large, i64 %n, i64 1
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  store volatile i64 %i, ptr %out
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, %bound
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; i <= n
; CHECK-LABEL: @inclusive(
; CHECK-NOT:   max
; CHECK:       icmp sle i64 %next, %n
define void @inclusive(ptr %out, i64 %n) {
entry:
  %last = call i64 @llvm.smax.i64(i64 %n, i64 0)
  %bound = add nsw i64 %last, 1
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  store volatile i64 %i, ptr %out
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, %bound
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; No counter exceeds the largest n.
; CHECK-LABEL: @inclusive_may_wrap(
; CHECK:       icmp eq i64 %next, %bound
define void @inclusive_may_wrap(ptr %out, i64 %n) {
entry:
  %last = call i64 @llvm.smax.i64(i64 %n, i64 0)
  %bound = add i64 %last, 1
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  store volatile i64 %i, ptr %out
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, %bound
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; This one runs at least twice.
; CHECK-LABEL: @higher_floor(
; CHECK:       icmp eq i64 %next, %bound
define void @higher_floor(ptr %out, i64 %n) {
entry:
  %bound = call i64 @llvm.smax.i64(i64 %n, i64 2)
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  store volatile i64 %i, ptr %out
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, %bound
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; The maximum would stay anyway.
; CHECK-LABEL: @shared(
; CHECK:       icmp eq i64 %next, %bound
define void @shared(ptr %out, i64 %n) {
entry:
  %bound = call i64 @llvm.smax.i64(i64 %n, i64 1)
  store i64 %bound, ptr %out
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  store volatile i64 %i, ptr %out
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, %bound
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
