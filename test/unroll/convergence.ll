; RUN: %opt -S -passes=gyre-unroll -gyre-unroll-count=2 -pass-remarks-missed=gyre %s 2> %t | FileCheck %s
; RUN: FileCheck %s --check-prefix=WHY --input-file %t --implicit-check-not=remark

declare void @together() convergent

; CHECK-LABEL: @heart(
; CHECK: %heart = call token @llvm.experimental.convergence.loop()
; CHECK-NEXT: call void @together() [ "convergencectrl"(token %heart) ]
; CHECK-NEXT: call void @together() [ "convergencectrl"(token %heart) ]
; CHECK-NOT: call
define void @heart() convergent {
entry:
  %anchor = call token @llvm.experimental.convergence.anchor()
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %heart = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %anchor) ]
  call void @together() [ "convergencectrl"(token %heart) ]
  %next = add i32 %i, 1
  %last = icmp eq i32 %next, 100
  br i1 %last, label %exit, label %loop
exit:
  ret void
}

; CHECK-LABEL: @noLoopLeft(
; CHECK-COUNT-2: call void @together() [ "convergencectrl"(token %anchor) ]
; CHECK-NOT: call
; CHECK: ret void
define void @noLoopLeft() convergent {
entry:
  %anchor = call token @llvm.experimental.convergence.anchor()
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %heart = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %anchor) ]
  call void @together() [ "convergencectrl"(token %heart) ]
  %next = add i32 %i, 1
  %last = icmp eq i32 %next, 2
  br i1 %last, label %exit, label %loop
exit:
  ret void
}

; WHY: remark: {{.*}} not unrolled: it makes convergent calls, and the count does not divide its trip count
define void @needsRemainder(i32 %n) convergent {
entry:
  %anchor = call token @llvm.experimental.convergence.anchor()
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %heart = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %anchor) ]
  call void @together() [ "convergencectrl"(token %heart) ]
  %next = add i32 %i, 1
  %last = icmp eq i32 %next, %n
  br i1 %last, label %exit, label %loop
exit:
  ret void
}

; A token that lives within one iteration allows a remainder.
; CHECK-LABEL: @localToken(
; CHECK-COUNT-3: call token @llvm.experimental.convergence.anchor()
define void @localToken(i32 %n) convergent {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %anchor = call token @llvm.experimental.convergence.anchor()
  call void @together() [ "convergencectrl"(token %anchor) ]
  %next = add i32 %i, 1
  %last = icmp eq i32 %next, %n
  br i1 %last, label %exit, label %loop
exit:
  ret void
}

; WHY: remark: {{.*}} not unrolled: it makes a token that is used after it
define void @escapingToken() convergent {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %anchor = call token @llvm.experimental.convergence.anchor()
  %next = add i32 %i, 1
  %last = icmp eq i32 %next, 100
  br i1 %last, label %exit, label %loop
exit:
  call void @together() [ "convergencectrl"(token %anchor) ]
  ret void
}
