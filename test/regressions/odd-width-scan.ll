; A prefix sum shifts within blocks of lanes, which must number a power of two whatever the lanes' width.
; RUN: %opt -mtriple=x86_64-linux-gnu -passes=gyre-nest '-gyre-plan=widen(8)' -pass-remarks=gyre-nest %s \
; RUN:   -o %t.bc 2>&1 | FileCheck %s
; RUN: %clang -w %t.bc -o %t.exe && %t.exe

; CHECK: plan widen(8)
define void @scan(ptr noalias %sums, ptr %terms, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %loop]
  %total = phi i33 [0, %entry], [%added, %loop]
  %from = getelementptr inbounds i8, ptr %terms, i64 %i
  %byte = load i8, ptr %from
  %term = zext i8 %byte to i33
  %added = add i33 %total, %term
  %wide = zext i33 %added to i64
  %to = getelementptr inbounds i64, ptr %sums, i64 %i
  store i64 %wide, ptr %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

@terms = constant <8 x i8> <i8 1, i8 2, i8 4, i8 8, i8 16, i8 32, i8 64, i8 128>
@wanted = constant <8 x i64> <i64 1, i64 3, i64 7, i64 15, i64 31, i64 63, i64 127, i64 255>

declare i32 @memcmp(ptr, ptr, i64)

define i32 @main() {
  %sums = alloca [8 x i64]
  call void @scan(ptr %sums, ptr @terms, i64 8)
  %order = call i32 @memcmp(ptr %sums, ptr @wanted, i64 64)
  ret i32 %order
}
