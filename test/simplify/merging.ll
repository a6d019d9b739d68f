; RUN: %opt -S -passes=gyre-simplify %s | FileCheck %s

target triple = "x86_64-unknown-linux-gnu"

declare void @use(...)
declare i1 @again()

; The kept increment moves up to the other's users, and keeps only the flag that both had.
; CHECK-LABEL: @sameWidth(
; CHECK: %i = phi
; CHECK-NEXT: %i.next = add nuw i32 %i, 3
; CHECK-NEXT: call void (...) @use(i32 %i, i32 %i, i32 %i.next)
define void @sameWidth(i32 %start) {
entry:
  br label %loop
loop:
  %i = phi i32 [ %start, %entry ], [ %i.next, %loop ]
  %j = phi i32 [ %start, %entry ], [ %j.next, %loop ]
  %j.next = add nuw i32 %j, 3
  call void (...) @use(i32 %i, i32 %j, i32 %j.next)
  %i.next = add nuw nsw i32 %i, 3
  %more = call i1 @again()
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; The narrow variable may wrap for ever, so the wide one may promise nothing.
; CHECK-LABEL: @truncated(
; CHECK: loop:
; CHECK-NEXT: %i = phi i64
; CHECK-NEXT: [[J:%.*]] = trunc i64 %i to i32
; CHECK-NEXT: call void (...) @use(i64 %i, i32 [[J]])
; CHECK-NEXT: %i.next = add i64 %i, 1
define void @truncated() {
entry:
  br label %loop
loop:
  %j = phi i32 [ 5, %entry ], [ %j.next, %loop ]
  %i = phi i64 [ 5, %entry ], [ %i.next, %loop ]
  call void (...) @use(i64 %i, i32 %j)
  %i.next = add nsw i64 %i, 1
  %j.next = add i32 %j, 1
  %more = call i1 @again()
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @pointers(
; CHECK: %p = phi ptr
; CHECK-NEXT: %i = phi i64
; CHECK-NEXT: call void (...) @use(ptr %p, ptr %p, i64 %i)
; CHECK-NEXT: %p.next = getelementptr i8, ptr %p, i64 4
define void @pointers(ptr %base) {
entry:
  %address = ptrtoint ptr %base to i64
  br label %loop
loop:
  %p = phi ptr [ %base, %entry ], [ %p.next, %loop ]
  %q = phi ptr [ %base, %entry ], [ %q.next, %loop ]
  %i = phi i64 [ %address, %entry ], [ %i.next, %loop ]
  call void (...) @use(ptr %p, ptr %q, i64 %i)
  %p.next = getelementptr inbounds i8, ptr %p, i64 4
  %q.next = getelementptr i8, ptr %q, i64 4
  %i.next = add i64 %i, 4
  %more = call i1 @again()
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; The starts are equal, but the first may be poison where the second is not.
; CHECK-LABEL: @poisonedStart(
; CHECK: %j = phi i32 [ %clean, %entry ]
; CHECK: call void (...) @use(i32 %j)
define void @poisonedStart(i32 %x, ptr %out) {
entry:
  %flagged = add nsw i32 %x, 1
  %clean = add i32 %x, 1
  br label %loop
loop:
  %i = phi i32 [ %flagged, %entry ], [ %i.next, %loop ]
  %j = phi i32 [ %clean, %entry ], [ %j.next, %loop ]
  store i32 %i, ptr %out
  call void (...) @use(i32 %j)
  %i.next = add i32 %i, 1
  %j.next = add i32 %j, 1
  %more = call i1 @again()
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; Both branches advance %j alike, and only one advances %k by two. The increment of %j equals %i, but stays.
; CHECK-LABEL: @joined(
; CHECK: latch:
; CHECK-NEXT: %k.next = phi
; CHECK-NEXT: add nsw i32 %j, 1
define void @joined() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %latch ]
  %j = phi i32 [ -1, %entry ], [ %j.next, %latch ]
  %k = phi i32 [ 0, %entry ], [ %k.next, %latch ]
  call void (...) @use(i32 %i, i32 %j, i32 %k)
  %which = call i1 @again()
  br i1 %which, label %left, label %right
left:
  %j.left = add nsw i32 %j, 1
  %k.left = add nsw i32 %k, 1
  br label %latch
right:
  %j.right = add nsw i32 %j, 1
  %k.right = add nsw i32 %k, 2
  br label %latch
latch:
  %j.next = phi i32 [ %j.left, %left ], [ %j.right, %right ]
  %k.next = phi i32 [ %k.left, %left ], [ %k.right, %right ]
  %i.next = add nsw i32 %i, 1
  %more = icmp slt i32 %i.next, 100
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
