; Follow-ups, profiles, duplication factors, alias scopes and loop identities.
; RUN: split-file %s %t
; RUN: %opt -S -passes=gyre-unroll %t/followup.ll | FileCheck %t/followup.ll
; RUN: %opt -S -passes=gyre-unroll -gyre-unroll-count=4 %t/profile.ll | FileCheck %t/profile.ll --check-prefix=SPLIT
; RUN: %opt -S -passes=gyre-unroll -gyre-peel-count=2 %t/profile.ll | FileCheck %t/profile.ll --check-prefix=PEEL
; RUN: %opt -S -passes=gyre-unroll %t/short.ll -pass-remarks=gyre 2>&1 | FileCheck %t/short.ll
; RUN: %opt -S -passes=gyre-unroll -gyre-unroll-count=4 %t/samples.ll | FileCheck %t/samples.ll
; RUN: %opt -S -passes=gyre-unroll -gyre-unroll-count=4 -enable-fs-discriminator %t/samples.ll | not grep discriminator:
; RUN: %opt -S -passes=gyre-unroll %t/scopes.ll | FileCheck %t/scopes.ll

;--- followup.ll
; CHECK-LABEL: @followed(
; CHECK: !llvm.loop [[MAIN:![0-9]+]]
; CHECK: !llvm.loop [[REMAINDER:![0-9]+]]
define void @followed(ptr %port, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  store volatile i64 %i, ptr %port
  %next = add i64 %i, 1
  %last = icmp eq i64 %next, %n
  br i1 %last, label %exit, label %loop, !llvm.loop !0
exit:
  ret void
}

; Each copy of the inner loop has an identity of its own, and the inner loop itself is left as it is.
; CHECK-LABEL: @nested(
; CHECK: !llvm.loop [[COPY:![0-9]+]]
; CHECK-NOT: !llvm.loop [[COPY]]{{$}}
; CHECK: !llvm.loop
; CHECK-NOT: !llvm.loop
; CHECK: ret void
define void @nested(ptr %port) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  br label %inner
inner:
  %j = phi i64 [ 0, %outer ], [ %j.next, %inner ]
  store volatile i64 %i, ptr %port
  %j.next = add i64 %j, 1
  %j.last = icmp eq i64 %j.next, 2
  br i1 %j.last, label %latch, label %inner, !llvm.loop !1
latch:
  %i.next = add i64 %i, 1
  %i.last = icmp eq i64 %i.next, 2
  br i1 %i.last, label %exit, label %outer, !llvm.loop !2
exit:
  ret void
}

; CHECK: [[MAIN]] = distinct !{[[MAIN]], [[ALL:![0-9]+]], [[UNROLLED:![0-9]+]]}
; CHECK: [[ALL]] = !{!"all"}
; CHECK: [[UNROLLED]] = !{!"unrolled"}
; CHECK: [[REMAINDER]] = distinct !{[[REMAINDER]], [[ALL]], [[LEFTOVER:![0-9]+]]}
; CHECK: [[LEFTOVER]] = !{!"leftover"}
!0 = distinct !{!0, !{!"llvm.loop.unroll.count", i32 4}, !{!"llvm.loop.unroll.followup_all", !{!"all"}},
                !{!"llvm.loop.unroll.followup_unrolled", !{!"unrolled"}},
                !{!"llvm.loop.unroll.followup_remainder", !{!"leftover"}}}
!1 = distinct !{!1, !{!"llvm.loop.disable_nonforced"}}
!2 = distinct !{!2, !{!"llvm.loop.unroll.full"}}

;--- profile.ll
; 103 trips are 25 groups of four, and 3 left over.
; SPLIT: br i1 {{.*}} !prof [[MAIN:![0-9]+]], !llvm.loop
; SPLIT: br i1 %last, {{.*}} !prof [[REMAINDER:![0-9]+]], !llvm.loop
; SPLIT: [[MAIN]] = !{!"branch_weights", i32 10, i32 240}
; SPLIT: !{!"llvm.loop.estimated_trip_count", i32 25}
; SPLIT: [[REMAINDER]] = !{!"branch_weights", i32 10, i32 20}
; SPLIT: !{!"llvm.loop.estimated_trip_count", i32 3}
; PEEL-DAG: !{!"llvm.loop.peeled.count", i32 2}
; PEEL-DAG: !{!"llvm.loop.estimated_trip_count", i32 101}
define void @profiled(ptr %port, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  store volatile i64 %i, ptr %port
  %next = add i64 %i, 1
  %last = icmp eq i64 %next, %n
  br i1 %last, label %exit, label %loop, !prof !{!"branch_weights", i32 10, i32 1020}
exit:
  ret void
}

;--- short.ll
; CHECK: peeled 2 iterations from the front: the profile shows that it seldom runs longer
define void @short(ptr %port, i64 %n) !prof !{!"function_entry_count", i64 100} {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  store volatile i64 %i, ptr %port
  %next = add i64 %i, 1
  %last = icmp eq i64 %next, %n
  br i1 %last, label %exit, label %loop, !prof !{!"branch_weights", i32 100, i32 100}
exit:
  ret void
}

;--- samples.ll
; A discriminator of 17 encodes a duplication factor of 4. The remainder has none.
; CHECK: store volatile {{.*}} !dbg [[COPIED:![0-9]+]]
; CHECK-COUNT-3: store volatile {{.*}} !dbg [[COPIED]]
; CHECK: store volatile {{.*}} !dbg [[ALONE:![0-9]+]]
; CHECK: [[COPIED]] = !DILocation(line: 2, scope: [[BLOCK:![0-9]+]])
; CHECK: [[BLOCK]] = !DILexicalBlockFile(scope: [[FUNCTION:![0-9]+]], {{.*}} discriminator: 17)
; CHECK: [[ALONE]] = !DILocation(line: 2, scope: [[FUNCTION]])
define void @sampled(ptr %port, i64 %n) !dbg !2 {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  store volatile i64 %i, ptr %port, !dbg !DILocation(line: 2, scope: !2)
  %next = add i64 %i, 1
  %last = icmp eq i64 %next, %n
  br i1 %last, label %exit, label %loop
exit:
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!3}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: LineTablesOnly, debugInfoForProfiling: true)
!1 = !DIFile(filename: "sampled.c", directory: "")
!2 = distinct !DISubprogram(name: "sampled", file: !1, type: !DISubroutineType(types: !{}), unit: !0, spFlags: DISPFlagDefinition)
!3 = !{i32 2, !"Debug Info Version", i32 3}

;--- scopes.ll
; The load and the store are apart within one iteration only.
; CHECK: load i32, {{.*}} !alias.scope [[FIRST:![0-9]+]]
; CHECK: store i32 {{.*}} !noalias [[FIRST]]
; CHECK: load i32, {{.*}} !alias.scope
; CHECK-NOT: [[FIRST]]{{$}}
; CHECK: ret void
define void @scoped(ptr %from, ptr %to) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  call void @llvm.experimental.noalias.scope.decl(metadata !0)
  %p = getelementptr i32, ptr %from, i64 %i
  %q = getelementptr i32, ptr %to, i64 %i
  %value = load i32, ptr %p, !alias.scope !0
  store i32 %value, ptr %q, !noalias !0
  %next = add i64 %i, 1
  %last = icmp eq i64 %next, 2
  br i1 %last, label %exit, label %loop
exit:
  ret void
}

!0 = !{!1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}
