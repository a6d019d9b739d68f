; RUN: %opt -passes=gyre-simplify -S %s | FileCheck %s

target triple = "x86_64-unknown-linux-gnu"

declare void @use(i64)
declare void @mayThrow() willreturn memory(none)

; Of two exits with one count, the earlier is the one that is taken.
; CHECK-LABEL: @tie(
; CHECK: br i1 %first, label %early
; CHECK: br i1 false, label %late
define i32 @tie(i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %latch]
  call void @use(i64 %i)
  %first = icmp eq i64 %i, %n
  br i1 %first, label %early, label %latch
latch:
  %next = add i64 %i, 1
  %second = icmp eq i64 %i, %n
  br i1 %second, label %late, label %loop
early:
  ret i32 1
late:
  ret i32 2
}

; Leaving in the first iteration would skip what these do.
; CHECK-LABEL: @acquires(
; CHECK-NOT: exit.predicted
; CHECK: ret void
define void @acquires(ptr %p, i64 %n, i64 %size) mustprogress {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %latch]
  %inside = icmp ult i64 %i, %size
  br i1 %inside, label %latch, label %failed
latch:
  %seen = load atomic i32, ptr %p acquire, align 4
  %next = add nuw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %done
failed:
  call void @use(i64 0)
  unreachable
done:
  ret void
}

; CHECK-LABEL: @throws(
; CHECK-NOT: exit.predicted
; CHECK: ret void
define void @throws(ptr %p, i64 %n, i64 %size) mustprogress {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %latch]
  %inside = icmp ult i64 %i, %size
  br i1 %inside, label %latch, label %failed
latch:
  call void @mayThrow()
  %next = add nuw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %done
failed:
  call void @use(i64 0)
  unreachable
done:
  ret void
}

; CHECK-LABEL: @plainLoad(
; CHECK: exit.predicted
; CHECK: ret void
define void @plainLoad(ptr %p, i64 %n, i64 %size) mustprogress {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %latch]
  %inside = icmp ult i64 %i, %size
  br i1 %inside, label %latch, label %failed
latch:
  %seen = load i32, ptr %p
  %next = add nuw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %done
failed:
  call void @use(i64 0)
  unreachable
done:
  ret void
}

; The wide values have one sign; the narrow ones need not.
; CHECK-LABEL: @sameSign(
; CHECK-NOT: samesign {{.*}} i8
; CHECK: ret void
define void @sameSign(i8 %limit) {
entry:
  %bound = zext i8 %limit to i64
  br label %loop
loop:
  %i = phi i8 [0, %entry], [%next, %loop]
  %wide = zext i8 %i to i64
  call void @use(i64 %wide)
  %next = add i8 %i, 3
  %more = icmp samesign ult i64 %wide, %bound
  br i1 %more, label %loop, label %done
done:
  ret void
}
