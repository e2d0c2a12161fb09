// Dependences that go backwards in some loop, but that these tiles do not reverse.
// RUN: cairn-opt %s --affine-loop-tile=tile-size=4 | FileCheck %s --check-prefixes=CHECK,FOURS
// RUN: cairn-opt %s --affine-loop-tile=tile-sizes=1,4 | FileCheck %s --check-prefixes=CHECK,ROWS

// CHECK-LABEL: @sum_of_short_rows
// CHECK: affine.for %{{.*}} = 0 to 4 step 4
func.func @sum_of_short_rows(%m: memref<16x4xf32>, %sum: memref<f32>) {
  affine.for %i = 0 to 16 {
    affine.for %j = 0 to 4 {
      %x = affine.load %m[%i, %j] : memref<16x4xf32>
      %old = affine.load %sum[] : memref<f32>
      %new = arith.addf %old, %x : f32
      affine.store %new, %sum[] : memref<f32>
    }
  }
  return
}

// CHECK-LABEL: @sum_of_long_rows
// FOURS-NOT: step
// ROWS: affine.for %{{.*}} = 0 to 5 step 4
func.func @sum_of_long_rows(%m: memref<16x5xf32>, %sum: memref<f32>) {
  affine.for %i = 0 to 16 {
    affine.for %j = 0 to 5 {
      %x = affine.load %m[%i, %j] : memref<16x5xf32>
      %old = affine.load %sum[] : memref<f32>
      %new = arith.addf %old, %x : f32
      affine.store %new, %sum[] : memref<f32>
    }
  }
  return
}

// CHECK-LABEL: @temporary
// CHECK: affine.for %{{.*}} = 0 to 12 step 4
func.func @temporary(%m: memref<16x12xf32>, %t: memref<1xf32>) {
  affine.for %i = 0 to 16 {
    affine.for %j = 0 to 12 {
      %x = affine.load %m[%i, %j] : memref<16x12xf32>
      affine.store %x, %t[0] : memref<1xf32>
      %y = affine.load %t[0] : memref<1xf32>
      %z = arith.mulf %y, %y : f32
      affine.store %z, %m[%i, %j] : memref<16x12xf32>
    }
  }
  return
}

// CHECK-LABEL: @written_only_sometimes
// FOURS-NOT: step
func.func @written_only_sometimes(%m: memref<16x12xf32>, %t: memref<1xf32>) {
  affine.for %i = 0 to 16 {
    affine.for %j = 0 to 12 {
      affine.if affine_set<(j) : (j == 0)>(%j) {
        %x = affine.load %m[%i, %j] : memref<16x12xf32>
        affine.store %x, %t[0] : memref<1xf32>
      }
      %y = affine.load %t[0] : memref<1xf32>
      affine.store %y, %m[%i, %j] : memref<16x12xf32>
    }
  }
  return
}

// CHECK-LABEL: @another_element_carries_a_value
// FOURS-NOT: step
func.func @another_element_carries_a_value(%m: memref<16x12xf32>, %t: memref<2xf32>) {
  affine.for %i = 0 to 16 {
    affine.for %j = 0 to 12 {
      %x = affine.load %m[%i, %j] : memref<16x12xf32>
      affine.store %x, %t[0] : memref<2xf32>
      %previous = affine.load %t[1] : memref<2xf32>
      affine.store %x, %t[1] : memref<2xf32>
      affine.store %previous, %m[%i, %j] : memref<16x12xf32>
    }
  }
  return
}
