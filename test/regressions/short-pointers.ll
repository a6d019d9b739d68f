; The x86 back end crashes on a masked access through a 32-bit pointer.
; RUN: %gyre-cc --target=x86_64-linux-gnu -march=x86-64-v4 -O2 -w -c -o /dev/null %s \
; RUN:   -mllvm '-gyre-plan=widen(8m)' -Rpass-missed=gyre-nest 2>&1 | FileCheck %s

; CHECK: a type that Gyre does not handle
define void @fill(ptr addrspace(271) %a, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %at = getelementptr inbounds i32, ptr addrspace(271) %a, i32 %i
  store i32 %i, ptr addrspace(271) %at
  %next = add nuw nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
