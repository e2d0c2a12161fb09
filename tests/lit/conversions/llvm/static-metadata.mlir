// What the type states is a constant; only the rest comes from the descriptor.
// RUN: cairn-opt %s --finalize-memref-to-llvm | FileCheck %s

// CHECK: %[[COLUMNS:.*]] = arith.constant 6 : index
// CHECK: %[[FIELD:.*]] = llvm.extractvalue %{{.*}}[3, 0]
// CHECK-NEXT: %[[ROWS:.*]] = builtin.unrealized_conversion_cast %[[FIELD]]
// CHECK: return %[[ROWS]], %[[COLUMNS]]
func.func @sizes(%m: memref<?x6xi8>) -> (index, index) {
  %base, %offset, %size:2, %stride:2 = memref.extract_strided_metadata %m
      : memref<?x6xi8> -> memref<i8>, index, index, index, index, index
  return %size#0, %size#1 : index, index
}
