// RUN: cairn-translate --mlir-to-llvmir %s | FileCheck %s
#file = #llvm.di_file<"a.c" in "/src">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = #file, isOptimized = false, emissionKind = Full>
#f = #llvm.di_subprogram<id = distinct[1]<>, compileUnit = #unit, name = "f", file = #file, subprogramFlags = Definition>
#g = #llvm.di_subprogram<id = distinct[2]<>, compileUnit = #unit, name = "g", file = #file, subprogramFlags = Definition>
#block = #llvm.di_lexical_block<scope = #f, file = #file, line = 4, column = 2>
#part = #llvm.di_lexical_block_file<scope = #block, file = #file, discriminator = 7>

// CHECK: define void @f(i32 %0) !dbg ![[F:[0-9]+]]
llvm.func @f(%x: i32) {
  // CHECK-NEXT: add {{.*}} !dbg ![[PLAIN:[0-9]+]]
  %0 = llvm.add %x, %x : i32 loc("name"("a.c":2:3))
  // CHECK-NEXT: sub i32 %0, %0{{$}}
  %1 = llvm.sub %x, %x : i32 loc(unknown)
  // CHECK-NEXT: mul {{.*}} !dbg ![[SCOPED:[0-9]+]]
  %2 = llvm.mul %x, %x : i32 loc(fused<#part>["a.c":5:6])
  // CHECK-NEXT: and {{.*}} !dbg ![[INLINED:[0-9]+]]
  %3 = llvm.and %x, %x : i32 loc(callsite(fused<#g>["a.c":20:1] at "a.c":2:3))
  // A callee without a scope has the location of its call.
  // CHECK-NEXT: or {{.*}} !dbg ![[PLAIN]]
  %4 = llvm.or %x, %x : i32 loc(callsite("a.c":20:1 at "a.c":2:3))
  // Of several locations, what they have in common stays.
  // CHECK-NEXT: xor {{.*}} !dbg ![[LINE:[0-9]+]]
  %5 = llvm.xor %x, %x : i32 loc(fused[fused<#part>["a.c":5:6], fused<#block>["a.c":5:9]])
  // CHECK-NEXT: shl {{.*}} !dbg ![[CALL:[0-9]+]]
  %6 = llvm.shl %x, %x : i32 loc(fused[callsite(fused<#g>["a.c":20:1] at "a.c":2:3), callsite(fused<#g>["a.c":21:1] at "a.c":2:3)])
  llvm.br ^loop(%x : i32)
// CHECK: phi {{.*}} !dbg ![[PHI:[0-9]+]]
^loop(%y: i32 loc("a.c":7:7)):
  // CHECK-NEXT: br {{.*}} !llvm.loop ![[LOOP:[0-9]+]]
  llvm.br ^loop(%y : i32) {loop_annotation = #llvm.loop_annotation<mustProgress = true, startLoc = loc(fused<#f>["a.c":7:7]), endLoc = loc(fused<#f>["a.c":2:3])>}
} loc(fused<#f>["a.c":1:1])

// CHECK: define void @without_subprogram() {
// CHECK-NEXT: ret void{{$}}
llvm.func @without_subprogram() {
  llvm.return loc("a.c":30:1)
}

// CHECK-DAG: ![[PLAIN]] = !DILocation(line: 2, column: 3, scope: ![[F]])
// CHECK-DAG: ![[SCOPED]] = !DILocation(line: 5, column: 6, scope: ![[PART:[0-9]+]])
// CHECK-DAG: ![[PART]] = distinct !DILexicalBlockFile(scope: ![[BLOCK:[0-9]+]], {{.*}} discriminator: 7)
// CHECK-DAG: ![[BLOCK]] = distinct !DILexicalBlock(scope: ![[F]], {{.*}} line: 4, column: 2)
// CHECK-DAG: ![[G:[0-9]+]] = distinct !DISubprogram(name: "g"
// CHECK-DAG: ![[INLINED]] = !DILocation(line: 20, column: 1, scope: ![[G]], inlinedAt: ![[PLAIN]])
// CHECK-DAG: ![[LINE]] = !DILocation(line: 5, scope: ![[BLOCK]])
// CHECK-DAG: ![[CALL]] = !DILocation(line: 0, scope: ![[G]], inlinedAt: ![[PLAIN]])
// CHECK-DAG: ![[PHI]] = !DILocation(line: 7, column: 7, scope: ![[F]])
// CHECK-DAG: ![[LOOP]] = distinct !{![[LOOP]], ![[PHI]], ![[PLAIN]], !
