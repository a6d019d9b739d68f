; What may not be widened, copied or reordered is left alone, with its cause, even when cost is ignored.
; RUN: %opt -passes=gyre-nest -gyre-ignore-cost -pass-remarks=gyre -pass-remarks-missed=gyre \
; RUN:   -disable-output %s 2>&1 | FileCheck %s --implicit-check-not=remark
; RUN: %opt -passes=gyre-simplify,gyre-unroll,gyre-reduce -gyre-ignore-cost -gyre-unroll-count=3 -S %s \
; RUN:   | FileCheck %s --check-prefix=SCALAR --implicit-check-not=ptrtoint --implicit-check-not=inttoptr

target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128-ni:7"
target triple = "x86_64-unknown-linux-gnu"

declare i32 @together(i32) convergent nounwind willreturn memory(none)
declare i32 @once(i32) noduplicate nounwind willreturn memory(none)
declare i32 @mayThrow(i32) memory(none)
declare i32 @__CxxFrameHandler3(...)

; CHECK: remark: {{.*}} it calls together, which must stay where it is
define void @convergent(ptr %a, i64 %n) convergent {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %loop]
  %at = getelementptr inbounds i32, ptr %a, i64 %i
  %value = call i32 @together(i32 1)
  store i32 %value, ptr %at
  %next = add nuw nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK: remark: {{.*}} it calls once, which must stay where it is
; SCALAR-LABEL: @noduplicate(
; SCALAR: call i32 @once
; SCALAR-NOT: call i32 @once
define void @noduplicate(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %loop]
  %at = getelementptr inbounds i32, ptr %a, i64 %i
  %value = call i32 @once(i32 1)
  store i32 %value, ptr %at
  %next = add nuw nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK: remark: {{.*}} it has an atomic operation
; SCALAR-LABEL: @unordered(
define void @unordered(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %loop]
  %at = getelementptr inbounds i32, ptr %a, i64 %i
  store atomic i32 1, ptr %at unordered, align 4
  %next = add nuw nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK: remark: {{.*}} the function uses the floating-point environment
define void @strict(ptr %a, i64 %n) strictfp {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %loop]
  %at = getelementptr inbounds i32, ptr %a, i64 %i
  %old = load float, ptr %at
  %new = call float @llvm.experimental.constrained.sqrt.f32(float %old, metadata !"round.dynamic",
                                                            metadata !"fpexcept.strict") strictfp
  store float %new, ptr %at
  %next = add nuw nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; Neither a guard nor a new exit test may take a non-integral pointer's address.
; CHECK: remark: {{.*}} it works on a type that Gyre does not handle
define void @nonIntegral(ptr addrspace(7) %begin, ptr addrspace(7) %end, ptr addrspace(7) %from) {
entry:
  br label %loop
loop:
  %to = phi ptr addrspace(7) [%begin, %entry], [%next, %loop]
  %source = phi ptr addrspace(7) [%from, %entry], [%nextSource, %loop]
  %value = load i32, ptr addrspace(7) %source
  store i32 %value, ptr addrspace(7) %to
  %next = getelementptr inbounds i32, ptr addrspace(7) %to, i64 1
  %nextSource = getelementptr inbounds i32, ptr addrspace(7) %source, i64 1
  %more = icmp ne ptr addrspace(7) %next, %end
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK: remark: {{.*}} it has an instruction that Gyre does not handle (callbr)
define void @jumpsFromAssembly(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %latch]
  %at = getelementptr inbounds i32, ptr %a, i64 %i
  callbr void asm "", "!i"() to label %latch [label %done]
latch:
  store i32 1, ptr %at
  %next = add nuw nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK: remark: {{.*}} it has a call that may throw
; SCALAR-LABEL: @catches(
; SCALAR: invoke
; SCALAR-NOT: invoke
define void @catches(ptr %a, i64 %n) personality ptr @__CxxFrameHandler3 {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %latch]
  %at = getelementptr inbounds i32, ptr %a, i64 %i
  %value = invoke i32 @mayThrow(i32 1) to label %latch unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %handler] unwind to caller
handler:
  %pad = catchpad within %switch [ptr null, i32 64, ptr null]
  catchret from %pad to label %latch
latch:
  store i32 1, ptr %at
  %next = add nuw nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
