// RUN: cairn-opt %s --mem2reg | FileCheck %s
#file = #llvm.di_file<"a.c" in "">
#function = #llvm.di_subprogram<scope = #file, name = "f", file = #file>
#x = #llvm.di_local_variable<scope = #function, name = "x">

// A declared variable is described anew at each store, and where two of its values meet.
// CHECK-LABEL: @follows(
// CHECK-NOT: llvm.alloca
// CHECK: llvm.intr.dbg.value #di_local_variable = %arg0 : i64
// CHECK: %[[BITS:.*]] = llvm.bitcast %arg1
// CHECK-NEXT: llvm.intr.dbg.value #di_local_variable = %[[BITS]] : i64
// CHECK: ^bb2(%[[MET:[0-9]+]]: i64):
// CHECK-NEXT: llvm.intr.dbg.value #di_local_variable = %[[MET]] : i64
llvm.func @follows(%a: i64, %b: f64, %c: i1) -> i64 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x i64 : (i32) -> !llvm.ptr
  llvm.intr.dbg.declare #x = %slot : !llvm.ptr
  llvm.store %a, %slot : i64, !llvm.ptr
  llvm.cond_br %c, ^change, ^end
^change:
  llvm.store %b, %slot : f64, !llvm.ptr
  llvm.br ^end
^end:
  %last = llvm.load %slot : !llvm.ptr -> i64
  llvm.return %last : i64
}

// A variable that is only a part of the slot keeps it in memory.
// CHECK-LABEL: @part(
// CHECK: llvm.alloca
// CHECK: llvm.intr.dbg.declare
llvm.func @part(%a: i64) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x i64 : (i32) -> !llvm.ptr
  %half = llvm.getelementptr %slot[4] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.intr.dbg.declare #x = %half : !llvm.ptr
  llvm.store %a, %slot : i64, !llvm.ptr
  llvm.return
}
