// What the pass looks through, and where its ops end up, are as in MLIR.
// RUN: cairn-opt %s --expand-strided-metadata | FileCheck %s

// CHECK-LABEL: @pointers(
// CHECK-SAME: %[[M:.*]]: memref<12xi8>
// CHECK-NEXT: %[[BASE:[a-z_]+]], {{.*}} = memref.extract_strided_metadata %[[M]]
// CHECK-NEXT: %[[ALIGNED:.*]] = memref.assume_alignment
// CHECK-NEXT: extract_aligned_pointer_as_index %[[M]]
// CHECK-NEXT: extract_aligned_pointer_as_index %[[BASE]]
// CHECK-NEXT: extract_aligned_pointer_as_index %[[ALIGNED]]
func.func @pointers(%m: memref<12xi8>) -> (index, index, index) {
  %part = memref.subview %m[0] [4] [1] : memref<12xi8> to memref<4xi8, strided<[1]>>
  %grid = memref.expand_shape %m [[0, 1]] output_shape [3, 4] : memref<12xi8> into memref<3x4xi8>
  %aligned = memref.assume_alignment %m, 8 : memref<12xi8>
  %a = memref.extract_aligned_pointer_as_index %part : memref<4xi8, strided<[1]>> -> index
  %b = memref.extract_aligned_pointer_as_index %grid : memref<3x4xi8> -> index
  %c = memref.extract_aligned_pointer_as_index %aligned : memref<12xi8> -> index
  return %a, %b, %c : index, index, index
}

// CHECK-LABEL: @constants
// CHECK-NEXT: arith.constant 5
// CHECK-NEXT: arith.constant 20
// CHECK-NEXT: arith.constant 1
!window = memref<5x?xi8, strided<[20, 1], offset: ?>>
func.func @constants(%m: memref<10x20xi8>, %i: index) -> (index, index, index, index, index) {
  %w = memref.subview %m[%i, 0] [5, %i] [1, 1] : memref<10x20xi8> to !window
  %base, %offset, %size:2, %stride:2 = memref.extract_strided_metadata %w
      : !window -> memref<i8>, index, index, index, index, index
  return %offset, %size#0, %size#1, %stride#0, %stride#1 : index, index, index, index, index
}
