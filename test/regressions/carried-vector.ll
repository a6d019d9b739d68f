; A cell that holds a vector becomes a carried value, which must not become a vector of vectors.
; RUN: %opt -mtriple=x86_64 -passes=gyre-nest '-gyre-plan=widen(4)' -S %s | FileCheck %s

; CHECK-LABEL: @stores_one_vector(
; CHECK-NOT: <4 x <
define void @stores_one_vector(ptr %cell, i16 %x, i64 %n) {
entry:
  br label %header
header:
  %i = phi i64 [0, %entry], [%next, %body]
  %more = icmp ule i64 %i, %n
  br i1 %more, label %body, label %done
body:
  %three = insertelement <3 x i16> splat (i16 3), i16 %x, i32 1
  store <3 x i16> %three, ptr %cell
  %next = add i64 %i, 1
  br label %header
done:
  ret void
}
