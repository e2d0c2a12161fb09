// Coalescing divides by symbols that stand for constants.
// RUN: cairn-opt %s --affine-loop-coalescing --affine-parallelize | FileCheck %s

// CHECK-LABEL: @each_element_once
// CHECK: affine.parallel
func.func @each_element_once(%m: memref<6x5xf32>, %x: f32) {
  affine.for %i = 0 to 6 {
    affine.for %j = 0 to 5 {
      affine.store %x, %m[%i, %j] : memref<6x5xf32>
    }
  }
  return
}

// CHECK-LABEL: @each_row_five_times
// CHECK-NOT: affine.parallel
func.func @each_row_five_times(%m: memref<6xindex>) {
  affine.for %i = 0 to 6 {
    affine.for %j = 0 to 5 {
      affine.store %j, %m[%i] : memref<6xindex>
    }
  }
  return
}
