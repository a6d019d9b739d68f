; RUN: %opt -S -passes=gyre-simplify -gyre-equality-tests=false %s | FileCheck %s
; RUN: %opt -S -passes=gyre-simplify -gyre-widen=false %s | FileCheck %s --check-prefix=OFF
; RUN: %opt -S -passes=gyre-simplify -gyre-widen-use-conditions=false %s | FileCheck %s --check-prefix=NO-CONDITIONS
; OFF-NOT: .wide = phi

target triple = "x86_64-unknown-linux-gnu"

declare void @wide(i64)
declare void @narrow(i32)
declare i1 @again()

; CHECK-LABEL: @signed(
; CHECK-DAG: [[N:%.*]] = sext i32 %n to i64
; CHECK-DAG: [[K:%.*]] = sext i32 %k to i64
; CHECK: loop:
; CHECK-NEXT: %i.wide = phi i64
; CHECK-NEXT: [[I:%.*]] = trunc nsw i64 %i.wide to i32, !dbg
; CHECK-NEXT: #dbg_value(i32 [[I]],
; CHECK-NEXT: [[SUM:%.*]] = add nsw i64 %i.wide, [[K]], !dbg
; CHECK-NEXT: call void @wide(i64 [[SUM]])
; CHECK-NEXT: call void @narrow(i32 [[I]])
; CHECK-NEXT: %i.wide.next = add nsw i64 %i.wide, 1
; CHECK-NEXT: icmp slt i64 %i.wide.next, [[N]]
define void @signed(i32 %start, i32 %n, i32 %k) !dbg !3 {
entry:
  br label %loop
loop:
  %i = phi i32 [ %start, %entry ], [ %next, %loop ], !dbg !5
    #dbg_value(i32 %i, !4, !DIExpression(), !5)
  %sum = add nsw i32 %i, %k, !dbg !5
  %extended = sext i32 %sum to i64
  call void @wide(i64 %extended)
  call void @narrow(i32 %i)
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; A signed test and a sum that may wrap both stay narrow, and the value leaves the loop wide.
; CHECK-LABEL: @unsigned(
; CHECK: %i.wide = phi i64
; CHECK: call void @wide(i64 %i.wide)
; CHECK: %sum = add i32
; CHECK-NEXT: zext i32 %sum to i64
; CHECK: icmp slt i32
; CHECK: exit:
; CHECK-NEXT: phi i64 [ %i.wide, %loop ]
; CHECK-NEXT: trunc nuw i64
define i32 @unsigned(i32 %start, i32 %k) {
entry:
  br label %loop
loop:
  %i = phi i32 [ %start, %entry ], [ %next, %loop ]
  %extended = zext i32 %i to i64
  call void @wide(i64 %extended)
  %sum = add i32 %i, %k
  %wrapped = zext i32 %sum to i64
  call void @wide(i64 %wrapped)
  %below = icmp slt i32 %i, %k
  %next = add nuw i32 %i, 1
  %again = call i1 @again()
  %more = xor i1 %below, %again
  br i1 %more, label %loop, label %exit
exit:
  ret i32 %i
}

; CHECK-LABEL: @mayWrap(
; CHECK-NOT: phi i64
; CHECK: ret void
define void @mayWrap(i32 %start) {
entry:
  br label %loop
loop:
  %i = phi i32 [ %start, %entry ], [ %next, %loop ]
  %extended = zext i32 %i to i64
  call void @wide(i64 %extended)
  %next = add i32 %i, 1
  %more = call i1 @again()
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; i - 1 is non-negative only under the test, so only there may a zero extension read the signed twin.
; CHECK-LABEL: @nonNegativeAtOneUse(
; CHECK: guarded:
; CHECK-NEXT: call void @wide(i64 %i.wide.next)
; CHECK: latch:
; CHECK-NEXT: zext i32
; NO-CONDITIONS-LABEL: @nonNegativeAtOneUse(
; NO-CONDITIONS: guarded:
; NO-CONDITIONS-NEXT: zext i32
define void @nonNegativeAtOneUse(i32 %start) {
entry:
  br label %loop
loop:
  %i = phi i32 [ %start, %entry ], [ %next, %latch ]
  %extended = sext i32 %i to i64
  call void @wide(i64 %extended)
  %next = add nsw i32 %i, -1
  %positive = icmp sgt i32 %i, 0
  br i1 %positive, label %guarded, label %latch
guarded:
  %safe = zext i32 %next to i64
  call void @wide(i64 %safe)
  br label %latch
latch:
  %unsafe = zext i32 %next to i64
  call void @wide(i64 %unsafe)
  %more = call i1 @again()
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; Both operands are the variable: with `nuw` alone, a sign-extended twin may serve for neither.
; CHECK-LABEL: @bothOperands(
; CHECK: %twice = add nuw i32 [[I:%.*]], [[I]]
; CHECK-NEXT: zext i32 %twice to i64
define void @bothOperands(i32 %start) {
entry:
  br label %loop
loop:
  %i = phi i32 [ %start, %entry ], [ %next, %loop ]
  %extended = sext i32 %i to i64
  call void @wide(i64 %extended)
  %twice = add nuw i32 %i, %i
  %doubled = zext i32 %twice to i64
  call void @wide(i64 %doubled)
  %next = add nsw i32 %i, 1
  %more = call i1 @again()
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @notNative(
; CHECK-NOT: phi i128
; CHECK: ret void
define void @notNative(ptr %out) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %extended = sext i64 %i to i128
  store volatile i128 %extended, ptr %out
  %next = add nsw i64 %i, 1
  %more = call i1 @again()
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "widening.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "signed", file: !1, type: !DISubroutineType(types: !{}), unit: !0, spFlags: DISPFlagDefinition)
!4 = !DILocalVariable(name: "i", scope: !3, type: !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed))
!5 = !DILocation(line: 2, scope: !3)
