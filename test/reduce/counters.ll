; The choice of counters, and the near misses that must stay as they are.
; RUN: %opt -mtriple=riscv64 -passes=gyre-reduce -S %s | FileCheck %s

; CHECK-LABEL: @count_moves_to_pointer(
; CHECK:       [[POINTER:%.*]] = phi ptr
; CHECK-NOT:   phi
; CHECK:       [[NEXT:%.*]] = getelementptr i8, ptr [[POINTER]], i64 4
; CHECK-NEXT:  icmp eq ptr [[NEXT]],
; CHECK-NEXT:  br i1
define void @count_moves_to_pointer(ptr noundef %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, %n
  %at = getelementptr i32, ptr %a, i64 %i
  store i32 1, ptr %at
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; The call may not return, so nothing bounds n, and a + 4n may wrap to an early address.
; CHECK-LABEL: @count_is_no_extent(
; CHECK:       icmp eq i64
declare void @may_exit()
define void @count_is_no_extent(ptr noundef %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i32, ptr %a, i64 %i
  store i32 1, ptr %at
  call void @may_exit()
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; CHECK-LABEL: @already_best(
; CHECK:       %next = getelementptr inbounds nuw i8, ptr %at, i64 4
define void @already_best(ptr %a, ptr %end) {
entry:
  br label %loop
loop:
  %at = phi ptr [ %a, %entry ], [ %next, %loop ]
  store i32 1, ptr %at
  %next = getelementptr inbounds nuw i8, ptr %at, i64 4
  %done = icmp eq ptr %next, %end
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; Storing poison is harmless, but the exit test now reads the stored counter too.
; CHECK-LABEL: @borrowed_start_is_frozen(
; CHECK:       [[FROZEN:%.*]] = freeze i64 %first
; CHECK:       phi i64 {{.*}}[ [[FROZEN]], %entry ]
; CHECK-NOT:   phi
; CHECK:       ret void
define void @borrowed_start_is_frozen(ptr %out, i64 %first, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %value = add nsw i64 %i, %first
  store volatile i64 %value, ptr %out
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; The index is wanted only at the end, where it is n.
; CHECK-LABEL: @final_value(
; CHECK:       phi ptr
; CHECK-NOT:   add i64
; CHECK:       ret i64 %n
define i64 @final_value(ptr noundef %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i32, ptr %a, i64 %i
  store i32 1, ptr %at
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret i64 %next
}

; A phi's operand is computed once for both edges of the switch, and outside the loop.
; CHECK-LABEL: @exit_edges(
; CHECK:       i8 0, label %[[EDGE:exit.leave.*]]
; CHECK-NEXT:  i8 1, label %[[EDGE]]
; CHECK:       [[EDGE]]:
; CHECK-NEXT:  [[VALUE:%.*]] = getelementptr i8, ptr %counter, i64 100
; CHECK:       phi ptr {{.*}}[ [[VALUE]], %[[EDGE]] ]
define ptr @exit_edges(ptr %a) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %at = getelementptr i32, ptr %a, i64 %i
  %beyond = getelementptr i8, ptr %at, i64 100
  store volatile ptr %at, ptr %a
  %kind = load i8, ptr %at
  switch i8 %kind, label %latch [ i8 0, label %exit
                                  i8 1, label %exit ]
latch:
  %next = add i64 %i, 1
  %last = icmp eq i8 %kind, 9
  br i1 %last, label %exit, label %loop
exit:
  %result = phi ptr [ %beyond, %loop ], [ %beyond, %loop ], [ null, %latch ]
  ret ptr %result
}

; The second loop's start is computed between the loops, not by a new counter in the first.
; CHECK-LABEL: @siblings(
; CHECK:       first:
; CHECK-NEXT:  phi
; CHECK-NEXT:  call
; CHECK:       second:
; CHECK-NEXT:  phi ptr
declare i1 @is_last(i64)
define void @siblings(ptr %a) {
entry:
  br label %first
first:
  %i = phi i64 [ 0, %entry ], [ %i.next, %first ]
  %stop = call i1 @is_last(i64 %i)
  %i.next = add i64 %i, 1
  br i1 %stop, label %second, label %first
second:
  %j = phi i64 [ %i.next, %first ], [ %j.next, %second ]
  %at = getelementptr [12 x i8], ptr %a, i64 %j
  %done = load i1, ptr %at
  %j.next = add i64 %j, 1
  br i1 %done, label %exit, label %second
exit:
  ret void
}

; The outer loop is reduced too.
; CHECK-LABEL: @outer(
; CHECK:       rows:
; CHECK-NOT:   mul
; CHECK:       ret void
define void @outer(ptr noundef %a, i64 noundef %pitch, i64 %n) {
entry:
  br label %rows
rows:
  %y = phi i64 [ 0, %entry ], [ %y.next, %row.end ]
  %skip = mul i64 %y, %pitch
  %row = getelementptr i8, ptr %a, i64 %skip
  br label %cells
cells:
  %at = phi ptr [ %row, %rows ], [ %at.next, %cells ]
  %at.next = getelementptr i8, ptr %at, i64 1
  %end = load volatile i1, ptr %at
  br i1 %end, label %row.end, label %cells
row.end:
  %y.next = add i64 %y, 1
  %done = icmp eq i64 %y.next, %n
  br i1 %done, label %exit, label %rows
exit:
  ret void
}

; Nothing can be inserted before a pad.
; CHECK-LABEL: @pad_uses_counter(
; CHECK:       %scaled = mul i64 %i, 12
declare i32 @__CxxFrameHandler3(...)
define void @pad_uses_counter() personality ptr @__CxxFrameHandler3 {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %scaled = mul i64 %i, 12
  invoke void @may_exit() to label %latch unwind label %dispatch
dispatch:
  %switch = catchswitch within none [ label %catch ] unwind to caller
catch:
  %pad = catchpad within %switch [ i64 %scaled ]
  catchret from %pad to label %latch
latch:
  %next = add i64 %i, 1
  br label %loop
}
