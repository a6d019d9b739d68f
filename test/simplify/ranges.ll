; Each fold stands beside a near miss, for i = 0 … 99.
; RUN: %opt -S -passes=gyre-simplify %s | FileCheck %s

target triple = "x86_64-unknown-linux-gnu"

declare void @use(...)

; CHECK-LABEL: @decided(
; CHECK: call void (...) @use(i1 true, i1 %maybe)
; CHECK: call void (...) @use(i32 %i, i32 0, i32 %wraps)
; CHECK: [[LAST:%.*]] = icmp eq i32 [[I:%.*]], 99
; CHECK-NEXT: select i1 [[LAST]], i32 0, i32 [[I]]
; CHECK: udiv i32 %i, 7
; CHECK: %unknownSign = sdiv i32 %i, %x
; CHECK: call void (...) @use(i32 %i, i32 %clamped)
; CHECK: call void (...) @use(i1 false, i1 %overflows)
; CHECK: [[SUM:%.*]] = add nuw {{.*}}i32 %i, -100
; CHECK: call void (...) @use(i32 [[SUM]], i32 %saturates)
; CHECK: call void (...) @use(i32 %i, i32 %masked)
; CHECK: %fits = add nuw nsw i32 %i, 2147483548
; CHECK: %unsignedOnly = add nuw i32 %i, 2147483549
define void @decided(i32 %x) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %always = icmp slt i32 %i, 100
  %maybe = icmp slt i32 %i, 99
  call void (...) @use(i1 %always, i1 %maybe)
  %same = srem i32 %i, 100
  %zero = udiv i32 %i, 100
  %wraps = urem i32 %i, 98
  call void (...) @use(i32 %same, i32 %zero, i32 %wraps)
  %wrapsOnce = urem i32 %i, 99
  %nonNegative = sdiv i32 %i, 7
  %unknownSign = sdiv i32 %i, %x
  call void (...) @use(i32 %wrapsOnce, i32 %nonNegative, i32 %unknownSign)
  %unclamped = call i32 @llvm.smin(i32 %i, i32 99)
  %clamped = call i32 @llvm.smin(i32 %i, i32 98)
  call void (...) @use(i32 %unclamped, i32 %clamped)
  %safe = call { i32, i1 } @llvm.sadd.with.overflow(i32 %i, i32 2147483548)
  %never = extractvalue { i32, i1 } %safe, 1
  %unsafe = call { i32, i1 } @llvm.sadd.with.overflow(i32 %i, i32 2147483549)
  %overflows = extractvalue { i32, i1 } %unsafe, 1
  call void (...) @use(i1 %never, i1 %overflows)
  %exact = call i32 @llvm.uadd.sat(i32 %i, i32 -100)
  %saturates = call i32 @llvm.uadd.sat(i32 %i, i32 -99)
  call void (...) @use(i32 %exact, i32 %saturates)
  %unmasked = and i32 %i, 127
  %masked = and i32 %i, 63
  call void (...) @use(i32 %unmasked, i32 %masked)
  %fits = add i32 %i, 2147483548
  %unsignedOnly = add i32 %i, 2147483549
  call void (...) @use(i32 %fits, i32 %unsignedOnly)
  %next = add i32 %i, 1
  %more = icmp ne i32 %next, 100
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @rewritten(
; CHECK: [[X:%.*]] = sext i32 %x to i64
; CHECK: loop:
; CHECK: [[WIDE:%.*]] = icmp slt i64 %i, [[X]]
; CHECK: %lossy = icmp slt i8
; CHECK: %signed = icmp samesign ult i64 %i, 50
; CHECK: call void (...) @use(i1 [[WIDE]], i1 %lossy, i1 %signed, i64 %gap)
define void @rewritten(i32 %x, i8 %byte, i64 %gap) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %j = phi i64 [ %gap, %entry ], [ %j.next, %loop ]
  %narrow = trunc i64 %i to i32
  %lossless = icmp slt i32 %narrow, %x
  %tiny = trunc i64 %i to i8
  %lossy = icmp slt i8 %tiny, %byte
  %signed = icmp slt i64 %i, 50
  %distance = sub i64 %j, %i
  call void (...) @use(i1 %lossless, i1 %lossy, i1 %signed, i64 %distance)
  %j.next = add i64 %j, 1
  %next = add i64 %i, 1
  %more = icmp ne i64 %next, 200
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
