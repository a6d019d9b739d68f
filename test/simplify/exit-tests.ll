; RUN: %opt -S -passes=gyre-simplify %s | FileCheck %s
; RUN: %opt -S -passes=gyre-simplify -gyre-exit-values=never -gyre-equality-tests=false -gyre-predict-exits=false %s \
; RUN:   | FileCheck %s --check-prefix=OFF
; RUN: %opt -S -passes=gyre-simplify -gyre-exit-values=always %s | FileCheck %s --check-prefix=ALWAYS

target triple = "x86_64-unknown-linux-gnu"

declare void @use(i64)
declare void @fail()

; CHECK-LABEL: @equality(
; CHECK: %next = add nuw nsw i64 %i, 1
; CHECK-NEXT: icmp ne i64 %next, %n
; CHECK: exit:
; CHECK-NEXT: phi i64 [ %triple, %loop ]
; OFF-LABEL: @equality(
; OFF: icmp slt i64 %next, %n
; ALWAYS-LABEL: @equality(
; ALWAYS: exit:
; ALWAYS-NEXT: mul i64 %n, 3
define i64 @equality(i64 %n) {
entry:
  %any = icmp sgt i64 %n, 0
  br i1 %any, label %loop, label %none
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %triple = mul i64 %i, 3
  call void @use(i64 %triple)
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret i64 %triple
none:
  ret i64 0
}

; A step of two may pass the limit without meeting it.
; CHECK-LABEL: @longSteps(
; CHECK: icmp slt i64 %next, %n
define void @longSteps(i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  call void @use(i64 %i)
  %next = add nsw i64 %i, 2
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; The second count may be poison when the first exit leaves at once.
; CHECK-LABEL: @predicted(
; CHECK: [[N:%.*]] = freeze i64 %n
; CHECK-NEXT: call i64 @llvm.umin.i64(i64 %size, i64 [[N]])
; CHECK: br i1 %exit.predicted, label %failure
; OFF-LABEL: @predicted(
; OFF: br i1 %outside, label %failure
define void @predicted(i64 %size, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %outside = icmp eq i64 %i, %size
  br i1 %outside, label %failure, label %latch
latch:
  %next = add i64 %i, 1
  %more = icmp ne i64 %i, %n
  br i1 %more, label %loop, label %exit
failure:
  call void @fail()
  ret void
exit:
  ret void
}

; Leaving early would skip volatile reads.
; CHECK-LABEL: @volatileRead(
; CHECK: br i1 %outside, label %failure
define void @volatileRead(ptr %port, i64 %size, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %outside = icmp eq i64 %i, %size
  br i1 %outside, label %failure, label %latch
latch:
  %read = load volatile i32, ptr %port
  %next = add i64 %i, 1
  %more = icmp ne i64 %i, %n
  br i1 %more, label %loop, label %exit
failure:
  call void @fail()
  ret void
exit:
  ret void
}

; CHECK-LABEL: @leavesAtOnce(
; CHECK: br i1 false, label %loop, label %exit
define void @leavesAtOnce(i64 %start) {
entry:
  %end = add i64 %start, 1
  br label %loop
loop:
  %i = phi i64 [ %start, %entry ], [ %next, %loop ]
  call void @use(i64 %i)
  %next = add i64 %i, 1
  %more = icmp ne i64 %next, %end
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @twoLimits(
; CHECK: call i64 @llvm.umin
; CHECK: loop:
; CHECK-COUNT-1: icmp
; CHECK-NEXT: br i1
define void @twoLimits(i64 %n, i64 %stop) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  call void @use(i64 %i)
  %next = add i64 %i, 1
  %below = icmp ult i64 %i, %n
  %other = icmp ne i64 %i, %stop
  %more = select i1 %below, i1 %other, i1 false
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
