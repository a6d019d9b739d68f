; RUN: %opt -passes=gyre-unroll -gyre-unroll-count=2 -gyre-unroll-runtime=false -S %s | FileCheck %s

target triple = "x86_64-unknown-linux-gnu"

declare i1 @again(i8)

; Adding 100 twice need not overflow, but adding their sum, -56, may.
; CHECK-LABEL: @constantsOverflow(
; CHECK: = add i8 %{{.*}}, -56
define void @constantsOverflow(i8 %start) {
entry:
  br label %loop
loop:
  %i = phi i8 [%start, %entry], [%next, %loop]
  %next = add nsw i8 %i, 100
  %more = call i1 @again(i8 %next)
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @constantsFit(
; CHECK: = add nsw i8 %{{.*}}, 20
define void @constantsFit(i8 %start) {
entry:
  br label %loop
loop:
  %i = phi i8 [%start, %entry], [%next, %loop]
  %next = add nsw i8 %i, 10
  %more = call i1 @again(i8 %next)
  br i1 %more, label %loop, label %done
done:
  ret void
}
