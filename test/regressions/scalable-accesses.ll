; Back ends crash on a scalable gather, scatter or masked access for which they have no instruction.
; DEFINE: %{compile} = %gyre-cc -O2 -w -c -o /dev/null -Rpass=gyre-nest -Rpass-missed=gyre-nest %s \
; DEFINE:   -mllvm '-gyre-plan=widen(v4m)'
; RUN: %{compile} --target=aarch64-linux-gnu -march=armv9-a+sve2 2>&1 | FileCheck %s --check-prefixes=CHECK,SVE
; RUN: %{compile} --target=riscv64-linux-gnu -march=rv64gcv 2>&1 | FileCheck %s --check-prefixes=CHECK,RVV

; CHECK: scalable vectors do not allow
define void @bits(ptr noalias %a, ptr %b, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %loop]
  %from = getelementptr inbounds i1, ptr %b, i64 %i
  %to = getelementptr inbounds i1, ptr %a, i64 %i
  %value = load i1, ptr %from, align 1
  %flipped = xor i1 %value, -1
  store i1 %flipped, ptr %to, align 1
  %next = add nuw nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK: scalable vectors do not allow
define void @three_bytes(ptr noalias %a, ptr %b, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %loop]
  %from = getelementptr inbounds i24, ptr %b, i64 %i
  %to = getelementptr inbounds i24, ptr %a, i64 %i
  %value = load i24, ptr %from, align 1
  %flipped = xor i24 %value, -1
  store i24 %flipped, ptr %to, align 1
  %next = add nuw nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; SVE: plan widen(v4m)
; RVV: scalable vectors do not allow
define void @unaligned(ptr noalias %a, ptr %b, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %loop]
  %from = getelementptr inbounds i32, ptr %b, i64 %i
  %to = getelementptr inbounds i32, ptr %a, i64 %i
  %value = load i32, ptr %from, align 1
  %flipped = xor i32 %value, -1
  store i32 %flipped, ptr %to, align 1
  %next = add nuw nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
