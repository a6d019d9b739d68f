; Functions from other front ends name only their processor, and may be cold without asking for small code.
; RUN: %opt -passes=gyre-nest -S %s | FileCheck %s
target triple = "x86_64-unknown-linux-gnu"

; CHECK-LABEL: @impliedFeature(
; CHECK: vmovdqu
define ptr @impliedFeature(ptr %text) "target-cpu"="haswell" {
entry:
  br label %loop
loop:
  %at = phi ptr [ %text, %entry ], [ %next, %loop ]
  %letter = load i8, ptr %at
  %next = getelementptr inbounds i8, ptr %at, i64 1
  %found = icmp eq i8 %letter, 10
  br i1 %found, label %exit, label %loop
exit:
  ret ptr %at
}

; CHECK-LABEL: @withdrawnFeature(
; CHECK: "movdqu
define ptr @withdrawnFeature(ptr %text) "target-cpu"="haswell" "target-features"="-avx" {
entry:
  br label %loop
loop:
  %at = phi ptr [ %text, %entry ], [ %next, %loop ]
  %letter = load i8, ptr %at
  %next = getelementptr inbounds i8, ptr %at, i64 1
  %found = icmp eq i8 %letter, 10
  br i1 %found, label %exit, label %loop
exit:
  ret ptr %at
}

; CHECK-LABEL: @seldomRuns(
; CHECK-NOT: x i8>
; CHECK: ret ptr
define ptr @seldomRuns(ptr %text) cold "target-cpu"="haswell" {
entry:
  br label %loop
loop:
  %at = phi ptr [ %text, %entry ], [ %next, %loop ]
  %letter = load i8, ptr %at
  %next = getelementptr inbounds i8, ptr %at, i64 1
  %found = icmp eq i8 %letter, 10
  br i1 %found, label %exit, label %loop
exit:
  ret ptr %at
}
