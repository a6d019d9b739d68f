; The four forms and the six overrides, as parameters and as options.
; DEFINE: %{opt} = %opt -mtriple=x86_64 -S %s
; DEFINE: %{check} = FileCheck %s --implicit-check-not='call {{.*}}.iterations' --check-prefixes=CHECK
; RUN: %{opt} -passes=gyre-hwloop | not grep llvm.loop.decrement
; RUN: %{opt} -passes='gyre-hwloop<force>' | %{check},SET
; RUN: %{opt} -passes='gyre-hwloop<force;phi>' | %{check},PHI
; RUN: %{opt} -passes='gyre-hwloop<force;guard>' | %{check},GUARD
; RUN: %{opt} -passes='gyre-hwloop<force;guard;phi>' | %{check},BOTH
; RUN: %{opt} -passes='gyre-hwloop<force;width=64;decrement=4>' | %{check},FOUR
; RUN: %{opt} -passes=gyre-hwloop -gyre-hwloop-force -gyre-hwloop-guard -gyre-hwloop-phi | %{check},BOTH
; RUN: %{opt} -passes=gyre-hwloop -gyre-hwloop-force -gyre-hwloop-width=64 -gyre-hwloop-decrement=4 | %{check},FOUR

; Four times the count may not fit in 32 bits, nor the count itself in 16.
; RUN: %{opt} -passes='gyre-hwloop<force;decrement=4>' | not grep llvm.loop.decrement
; RUN: %{opt} -passes='gyre-hwloop<force;width=16>' | not grep llvm.loop.decrement
; RUN: not %{opt} -passes='gyre-hwloop<force;wide>' 2>&1 | FileCheck %s --check-prefix=UNKNOWN
; UNKNOWN: unknown parameter 'wide'

; CHECK-LABEL: @counted(
; GUARD:       [[ENTER:%.*]] = call i1 @llvm.test.set.loop.iterations.i32(i32 %n)
; GUARD-NEXT:  br i1 [[ENTER]], label %loop.preheader, label %exit
; BOTH:        call { i32, i1 } @llvm.test.start.loop.iterations.i32(i32 %n)
; CHECK:       loop.preheader:
; SET-NEXT:    call void @llvm.set.loop.iterations.i32(i32 %n)
; PHI-NEXT:    [[FIRST:%.*]] = call i32 @llvm.start.loop.iterations.i32(i32 %n)
; FOUR:        [[SCALED:%.*]] = shl i64 {{.*}}, 2
; FOUR-NEXT:   call void @llvm.set.loop.iterations.i64(i64 [[SCALED]])
; CHECK:       loop:
; CHECK-NOT:   %i =
; SET:         [[STAY:%.*]] = call i1 @llvm.loop.decrement.i32(i32 1) #[[STRICT:[0-9]+]]
; SET-NEXT:    br i1 [[STAY]], label %loop, label %exit
; SET:         attributes #[[STRICT]] = { strictfp }
; FOUR:        call i1 @llvm.loop.decrement.i64(i64 4)
; PHI:         %left = phi i32 {{.*}}[ [[FIRST]], %loop.preheader ]
; PHI:         [[LEFT:%.*]] = call i32 @llvm.loop.decrement.reg.i32(i32 %left, i32 1)
; PHI-NEXT:    icmp ne i32 [[LEFT]], 0
define void @counted(ptr %port, i32 %n) strictfp {
entry:
  %empty = icmp eq i32 %n, 0
  br i1 %empty, label %exit, label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  store volatile i32 0, ptr %port
  %next = add i32 %i, 1
  %done = icmp eq i32 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
