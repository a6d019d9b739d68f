; Which loops and exits are counted.
; DEFINE: %{opt} = %opt -mtriple=x86_64 -disable-output %s -pass-remarks-output=-
; DEFINE: %{verdicts} = grep -E '^Function|String' | FileCheck %s
; RUN: %{opt} -passes='gyre-hwloop<force;guard>' | %{verdicts} --check-prefixes=CHECK,FLAT,ANY-EXIT
; RUN: %{opt} -passes='gyre-hwloop<force;guard;nested;phi>' | %{verdicts} --check-prefixes=CHECK,NESTED,LATCH
; RUN: %{opt} -passes='gyre-hwloop<force;guard>' -gyre-hwloop-nested \
; RUN:   | %{verdicts} --check-prefixes=CHECK,NESTED,ANY-EXIT

; With n = 0 this runs 2^32 times.
; CHECK:      may_wrap
; CHECK-NEXT: its count may not fit the counter
define void @may_wrap(ptr %port, i32 %n) {
entry:
  br label %loop
loop:
  %left = phi i32 [ %n, %entry ], [ %next, %loop ]
  store volatile i32 0, ptr %port
  %next = add i32 %left, -1
  %done = icmp eq i32 %next, 0
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; The branch skips the loop for n = 1 too, so the counter's own test cannot replace it.
; CHECK:      stronger_guard
; CHECK-NEXT: formed a hardware loop{{$}}
define void @stronger_guard(ptr %port, i32 %n) {
entry:
  %enough = icmp ugt i32 %n, 1
  br i1 %enough, label %loop, label %exit
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  store volatile i32 0, ptr %port
  %next = add i32 %i, 1
  %done = icmp eq i32 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; A wide counter whose range fits, behind a guard on the undivided count.
; CHECK:      quarters
; CHECK-NEXT: formed a hardware loop that also tests for a count of zero
define void @quarters(ptr %port, i32 %n) {
entry:
  %count = lshr i32 %n, 2
  %wide = zext i32 %count to i64
  %few = icmp ult i32 %n, 4
  br i1 %few, label %exit, label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  store volatile i32 0, ptr %port
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, %wide
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; CHECK:         counted_at_the_top
; ANY-EXIT-NEXT: formed a hardware loop
; LATCH-NEXT:    its count is not known on entry
define void @counted_at_the_top(ptr %port) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %poll ]
  %done = icmp eq i32 %i, 100
  br i1 %done, label %exit, label %poll
poll:
  %next = add i32 %i, 1
  %ready = load volatile i1, ptr %port
  br i1 %ready, label %exit, label %loop
exit:
  ret void
}

; CHECK:      exit_on_a_side_path
; CHECK-NEXT: no hardware loop
define void @exit_on_a_side_path(ptr %port) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %ready = load volatile i1, ptr %port
  br i1 %ready, label %side, label %latch
side:
  %done = icmp eq i32 %i, 100
  br i1 %done, label %exit, label %latch
latch:
  %next = add i32 %i, 1
  br label %loop
exit:
  ret void
}

; CHECK:       nest
; CHECK-NEXT:  formed a hardware loop
; FLAT:        it contains a hardware loop
; NESTED:      nest
; NESTED-NEXT: formed a hardware loop
define void @nest(ptr %port) {
entry:
  br label %outer
outer:
  %i = phi i32 [ 0, %entry ], [ %i.next, %outer.end ]
  br label %inner
inner:
  %j = phi i32 [ 0, %outer ], [ %j.next, %inner ]
  store volatile i32 0, ptr %port
  %j.next = add i32 %j, 1
  %j.done = icmp eq i32 %j.next, 50
  br i1 %j.done, label %outer.end, label %inner
outer.end:
  %i.next = add i32 %i, 1
  %i.done = icmp eq i32 %i.next, 60
  br i1 %i.done, label %exit, label %outer
exit:
  ret void
}

; CHECK:      irreducible
; CHECK-NEXT: it contains a cycle with several entries
define void @irreducible(ptr %port, i1 %start) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  br i1 %start, label %ping, label %pong
ping:
  %ready = load volatile i1, ptr %port
  br i1 %ready, label %latch, label %pong
pong:
  br label %ping
latch:
  %next = add i32 %i, 1
  %done = icmp eq i32 %next, 100
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
