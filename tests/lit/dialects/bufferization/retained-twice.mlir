// RUN: cairn-opt %s --buffer-deallocation-simplification | FileCheck %s

!m = memref<3xi8>

// CHECK-LABEL: @retained_twice
// CHECK-NEXT: %[[OWNED:.*]] = arith.ori %arg1, %arg2
// CHECK-NEXT: return %[[OWNED]], %[[OWNED]]
func.func @retained_twice(%m: !m, %p: i1, %q: i1) -> (i1, i1) {
  %owned:2 = bufferization.dealloc (%m, %m : !m, !m) if (%p, %q) retain (%m, %m : !m, !m)
  return %owned#0, %owned#1 : i1, i1
}

// CHECK-LABEL: @retained_once
// CHECK-NEXT: %[[OWNED:.*]] = arith.ori %arg2, %arg1
// CHECK-NEXT: return %[[OWNED]]
func.func @retained_once(%m: !m, %p: i1, %q: i1) -> i1 {
  %owned = bufferization.dealloc (%m, %m : !m, !m) if (%p, %q) retain (%m : !m)
  return %owned : i1
}
