; RUN: %opt -S -passes=gyre-unroll -gyre-unroll-count=2 -mcpu=x86-64-v3 %s | FileCheck %s

target triple = "x86_64-unknown-linux-gnu"

; Partial results of a subtraction are added, and may overflow where the whole did not.
; CHECK-LABEL: @subtracts(
; CHECK: .part = phi float [ {{-?}}0.000000e+00, %entry ]
; CHECK-COUNT-2: fsub reassoc nsz float
; CHECK: exit:
; CHECK: fadd reassoc nsz float
define float @subtracts(ptr %port, float %start) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %total = phi float [ %start, %entry ], [ %less, %loop ]
  %value = load volatile float, ptr %port
  %less = fsub reassoc nsz ninf float %total, %value
  %next = add i32 %i, 1
  %last = icmp eq i32 %next, 100
  br i1 %last, label %exit, label %loop
exit:
  ret float %less
}

; Three near misses: a sum in source order, one whose running value is seen, and value - total.
; CHECK-LABEL: @kept(
; CHECK-NOT: .part
; CHECK: ret void
define void @kept(ptr %port, ptr %out) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %ordered = phi float [ 0.0, %entry ], [ %ordered.next, %loop ]
  %seen = phi float [ 0.0, %entry ], [ %seen.next, %loop ]
  %flipped = phi float [ 0.0, %entry ], [ %flipped.next, %loop ]
  %value = load volatile float, ptr %port
  %ordered.next = fadd nsz float %ordered, %value
  %seen.next = fadd fast float %seen, %value
  store volatile float %seen.next, ptr %out
  %flipped.next = fsub fast float %value, %flipped
  %next = add i32 %i, 1
  %last = icmp eq i32 %next, 100
  br i1 %last, label %exit, label %loop
exit:
  store volatile float %ordered.next, ptr %out
  store volatile float %flipped.next, ptr %out
  ret void
}
