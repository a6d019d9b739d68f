; Holding a cell leaves the inner loop with nothing to do, so the reshaped nest has one loop fewer.
; RUN: %opt -passes=gyre-nest -mtriple=x86_64-linux-gnu -mcpu=x86-64-v3 -pass-remarks=gyre -disable-output %s 2>&1 \
; RUN:   | FileCheck %s

; CHECK: plan hold@1
define void @fill(ptr %a, i64 %n, i64 %m) mustprogress {
entry:
  br label %outer

outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  %cell = getelementptr inbounds i32, ptr %a, i64 %i
  br label %inner

inner:
  %j = phi i64 [ 0, %outer ], [ %j.next, %inner ]
  store i32 7, ptr %cell
  %j.next = add nuw nsw i64 %j, 1
  %more = icmp slt i64 %j.next, %m
  br i1 %more, label %inner, label %latch

latch:
  %i.next = add nuw nsw i64 %i, 1
  %again = icmp slt i64 %i.next, %n
  br i1 %again, label %outer, label %done

done:
  ret void
}
