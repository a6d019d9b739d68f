; Lanes that the source never runs, and orders that it never takes, bring in no poison.
; RUN: %opt -mattr=+avx2 -passes=gyre-nest '-gyre-plan=widen(4)' -S %s \
; RUN:   | FileCheck %s --implicit-check-not=inttoptr

target triple = "x86_64-unknown-linux-gnu"

; A partial sum may be infinite, and the sum of the partial sums a NaN. Lanes start from negative zero.
; CHECK-LABEL: @finiteSum(
; CHECK: phi <4 x float> [ splat (float -0.000000e+00)
; CHECK: fadd reassoc <4 x float>
; CHECK: call reassoc float @llvm.vector.reduce.fadd
define float @finiteSum(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %loop]
  %sum = phi float [1.0, %entry], [%added, %loop]
  %at = getelementptr inbounds i32, ptr %a, i64 %i
  %term = load float, ptr %at
  %added = fadd reassoc nnan ninf float %sum, %term
  %next = add nuw nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret float %added
}

; An infinite identity would be poison.
; CHECK-LABEL: @finiteMinimum(
; CHECK-NOT: 0x7FF
; CHECK: @llvm.vector.reduce.fmin
define float @finiteMinimum(ptr %a, float %start, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %loop]
  %least = phi float [%start, %entry], [%lower, %loop]
  %at = getelementptr inbounds i32, ptr %a, i64 %i
  %term = load float, ptr %at
  %lower = call nnan ninf nsz float @llvm.minnum.f32(float %least, float %term)
  %next = add nuw nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret float %lower
}

; The source stops looking at the tests once one has held, so a later one may be poison.
; CHECK-LABEL: @anyOf(
; CHECK: freeze <4 x i1>
define i1 @anyOf(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %loop]
  %found = phi i1 [false, %entry], [%either, %loop]
  %at = getelementptr inbounds i32, ptr %a, i64 %i
  %term = load i32, ptr %at
  %doubled = shl nsw i32 %term, 1
  %test = icmp sgt i32 %doubled, 9
  %either = select i1 %found, i1 true, i1 %test
  %next = add nuw nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret i1 %either
}

; The bits are disjoint only in the lanes that store, and the first lane need not be one of them.
; CHECK-LABEL: @disjointUnderMask(
; CHECK-NOT: or disjoint i64
; CHECK: @llvm.masked.s
define void @disjointUnderMask(ptr noalias %a, ptr %b, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %latch]
  %from = getelementptr inbounds i32, ptr %b, i64 %i
  %wanted = load i32, ptr %from
  %test = icmp ne i32 %wanted, 0
  br i1 %test, label %then, label %latch
then:
  %index = or disjoint i64 %i, 1
  %at = getelementptr inbounds i32, ptr %a, i64 %index
  store i32 1, ptr %at
  br label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; What is promised of a loaded value is not promised of the lanes that are masked off.
; CHECK-LABEL: @promisedUnderMask(
; CHECK: @llvm.masked.load{{[^!]*$}}
define void @promisedUnderMask(ptr noalias %a, ptr %b, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %latch]
  %at = getelementptr inbounds i32, ptr %a, i64 %i
  %wanted = load i32, ptr %at
  %test = icmp ne i32 %wanted, 0
  br i1 %test, label %then, label %latch
then:
  %from = getelementptr inbounds i32, ptr %b, i64 %i
  %value = load i32, ptr %from, !noundef !{}, !range !{i32 1, i32 9}
  store i32 %value, ptr %at
  br label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; One load would serve, but a sanitizer would see it read the fields that the source skips.
; CHECK-LABEL: @gapsUnderSanitizer(
; CHECK-NOT: load <
; CHECK: store <4 x i32>
define void @gapsUnderSanitizer(ptr noalias %a, ptr %b, i64 %n) sanitize_thread {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %loop]
  %at = getelementptr inbounds i32, ptr %a, i64 %i
  %from = getelementptr inbounds [2 x i32], ptr %b, i64 %i
  %value = load i32, ptr %from
  store i32 %value, ptr %at
  %next = add nuw nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @gapsWithout(
; CHECK: load <
define void @gapsWithout(ptr noalias %a, ptr %b, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %loop]
  %at = getelementptr inbounds i32, ptr %a, i64 %i
  %from = getelementptr inbounds [2 x i32], ptr %b, i64 %i
  %value = load i32, ptr %from
  store i32 %value, ptr %at
  %next = add nuw nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
