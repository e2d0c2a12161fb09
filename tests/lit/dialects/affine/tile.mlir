// RUN: cairn-opt %s --affine-loop-tile=tile-size=4 --mlir-print-local-scope | FileCheck %s
// RUN: cairn-opt %s --affine-loop-tile=tile-sizes=2 | FileCheck %s --check-prefix=SIZES
// RUN: cairn-opt %s --affine-loop-tile=cache-size=1 | FileCheck %s --check-prefix=CACHE
// RUN: cairn-opt %s --affine-loop-tile='tile-size=4 separate' --mlir-print-local-scope | FileCheck %s --check-prefix=SEPARATE
// RUN: cairn-opt %s --affine-loop-tile='tile-size=4 remarks' --mlir-disable-threading 2>&1 >/dev/null | FileCheck %s --check-prefix=WHY
// RUN: not cairn-opt %s --affine-loop-tile=tile-sizes=0 2>&1 | FileCheck %s --check-prefix=ZERO
// ZERO: each of tile-sizes must be positive

!m = memref<32x32xf32>

// CHECK-LABEL: @fill
// CHECK-NEXT: affine.for %[[I:.*]] = 0 to 32 step 4
// CHECK-NEXT: affine.for %[[J:.*]] = 0 to 30 step 4
// CHECK-NEXT: to affine_map<(d0) -> (d0 + 4)>(%[[I]])
// CHECK-NEXT: to min affine_map<(d0) -> (d0 + 4, 30)>(%[[J]])
// SIZES: 0 to 32 step 2
// SIZES-NEXT: 0 to 30 step 4
// CACHE: 0 to 32 step 2
// CACHE-NEXT: 0 to 30 step 2
// SEPARATE: affine.for %[[J:.*]] = 0 to 30 step 4
// SEPARATE-NEXT: affine.if affine_set<(d0) : (-d0 + 26 >= 0)>(%[[J]])
// SEPARATE-NOT: min
// SEPARATE: } else {
// SEPARATE: to min
func.func @fill(%m: !m, %x: f32) {
  affine.for %i = 0 to 32 {
    affine.for %j = 0 to 30 {
      affine.store %x, %m[%i, %j] : !m
    }
  }
  return
}

// CHECK-LABEL: @skewed
// CHECK-NOT: step
func.func @skewed(%m: !m) {
  // WHY: :[[@LINE+1]]:3: remark: not tiled: that would reverse a dependence
  affine.for %i = 1 to 32 {
    affine.for %j = 0 to 31 {
      %x = affine.load %m[%i - 1, %j + 1] : !m
      affine.store %x, %m[%i, %j] : !m
    }
  }
  return
}

// CHECK-LABEL: @triangle
// CHECK-NOT: step
func.func @triangle(%m: !m, %x: f32) {
  // WHY: :[[@LINE+1]]:3: remark: not tiled: a loop's bounds depend on another loop of the nest
  affine.for %i = 0 to 32 {
    affine.for %j = 0 to affine_map<(i) -> (i)>(%i) {
      affine.store %x, %m[%i, %j] : !m
    }
  }
  return
}

// A maximum is the same in any order; a sum of floats is not.
// CHECK-LABEL: @reductions
// CHECK-COUNT-2: step 4
// CHECK: arith.maximumf
// CHECK-NOT: step
func.func @reductions(%m: !m, %r: memref<f32>) {
  affine.for %i = 0 to 32 {
    affine.for %j = 0 to 32 {
      %x = affine.load %m[%i, %j] : !m
      %old = affine.load %r[] : memref<f32>
      %new = arith.maximumf %old, %x : f32
      affine.store %new, %r[] : memref<f32>
    }
  }
  affine.for %i = 0 to 32 {
    affine.for %j = 0 to 32 {
      %x = affine.load %m[%i, %j] : !m
      %old = affine.load %r[] : memref<f32>
      %new = arith.addf %old, %x : f32
      affine.store %new, %r[] : memref<f32>
    }
  }
  return
}
