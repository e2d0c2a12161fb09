// RUN: cairn-run %s | FileCheck %s --check-prefix=RESULT
// RUN: cairn-run %s --O0 --emit=object -o %t
// RUN: llvm-dwarfdump --debug-info --debug-line %t | FileCheck %s
// RUN: sed 's/= Full/= LineTablesOnly/' %s | cairn-run --O0 --emit=object -o %t
// RUN: llvm-dwarfdump --debug-info --debug-line %t | FileCheck %s --check-prefix=LINES --implicit-check-not=half
// LINES: 0x{{0+}} 12 3
// RESULT: 42

// Neither the subprogram nor the variable has a type, which LLVM's back end needs.
#file = #llvm.di_file<"answer.c" in "/src">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = #file, isOptimized = false, emissionKind = Full>
#main = #llvm.di_subprogram<id = distinct[1]<>, compileUnit = #unit, name = "answer", file = #file, line = 10, subprogramFlags = Definition>
#block = #llvm.di_lexical_block<scope = #main, file = #file, line = 11>
#half = #llvm.di_local_variable<scope = #block, name = "half">

// CHECK: DW_AT_name ("answer.c")
// CHECK: DW_TAG_subprogram
// CHECK: DW_AT_name ("answer")
// CHECK: DW_AT_const_value (21)
// CHECK-NEXT: DW_AT_name ("half")
// CHECK: 0x{{0+}} 12 3
llvm.func @main() -> i32 {
  %0 = llvm.mlir.constant(21 : i32) : i32
  llvm.intr.dbg.value #half = %0 : i32 loc(fused<#block>["answer.c":11:3])
  %1 = llvm.add %0, %0 : i32
  llvm.return %1 : i32 loc(fused<#block>["answer.c":12:3])
} loc(fused<#main>["answer.c":10:1])
