// As in MLIR, these passes fold the ops that are not of a dialect that they lower to.
// RUN: cairn-opt %s --bufferization-lower-deallocations | FileCheck %s
// RUN: cairn-opt %s --expand-realloc | FileCheck %s
// RUN: cairn-opt %s --convert-bufferization-to-memref | FileCheck %s --check-prefixes=CHECK,CLONE

// CHECK-LABEL: @sizes
// CHECK-NOT: tensor.dim
// CHECK: arith.constant 7
// CHECK-NEXT: memref.dim
func.func @sizes(%t: tensor<7xi8>, %m: memref<9xi8>) -> (index, index) {
  %zero = arith.constant 0 : index
  %a = tensor.dim %t, %zero : tensor<7xi8>
  %b = memref.dim %m, %zero : memref<9xi8>
  return %a, %b : index, index
}

// CHECK-LABEL: @clone_of_cast(
// CLONE-SAME: %[[M:.*]]: memref<9xi8>
// CLONE: memref.copy %[[M]],
func.func @clone_of_cast(%m: memref<9xi8>) -> memref<?xi8> {
  %vague = memref.cast %m : memref<9xi8> to memref<?xi8>
  %copy = bufferization.clone %vague : memref<?xi8> to memref<?xi8>
  return %copy : memref<?xi8>
}
