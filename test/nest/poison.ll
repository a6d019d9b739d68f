; The stage runs alone, and adds no poison or undefined behaviour.
; RUN: %opt -passes=gyre-nest '-gyre-plan=widen(4)' -S %s | FileCheck %s
target triple = "x86_64-linux-gnu"

; A lane's total may overflow where the whole does not.
; CHECK-LABEL: @sum(
; CHECK: = add <4 x i32>
; CHECK: @llvm.vector.reduce.add.v4i32
define i32 @sum(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %total = phi i32 [ 0, %entry ], [ %added, %loop ]
  %at = getelementptr inbounds i32, ptr %a, i64 %i
  %term = load i32, ptr %at
  %added = add nsw i32 %total, %term
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret i32 %added
}

; The first lane may be masked off and out of bounds, so its address is not `inbounds`.
; CHECK-LABEL: @maskedAddress(
; CHECK-NOT: getelementptr inbounds
; CHECK: @llvm.masked.store
define void @maskedAddress(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %first = icmp eq i64 %i, 0
  br i1 %first, label %latch, label %write
write:
  %before = add nsw i64 %i, -1
  %at = getelementptr inbounds i32, ptr %a, i64 %before
  store i32 1, ptr %at
  br label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; The scopes say nothing about different iterations, so the pointers are tested, on frozen values.
; CHECK-LABEL: @scopesPerIteration(
; CHECK: freeze
; CHECK: store <4 x i32> {{[^!]*$}}
define void @scopesPerIteration(ptr %a, ptr %b, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  call void @llvm.experimental.noalias.scope.decl(metadata !0)
  %from = getelementptr inbounds i32, ptr %a, i64 %i
  %to = getelementptr inbounds i32, ptr %b, i64 %i
  %value = load i32, ptr %from, !alias.scope !0
  store i32 %value, ptr %to, !noalias !0
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; An i1 takes a byte in memory and a bit in a vector.
; CHECK-LABEL: @padded(
; CHECK-NOT: store <4 x i1>
; CHECK: ret void
define void @padded(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr inbounds i1, ptr %a, i64 %i
  store i1 true, ptr %at
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

!0 = !{!1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}
