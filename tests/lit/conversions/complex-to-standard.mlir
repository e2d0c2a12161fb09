// The shape of the formulas. run/complex-functions.mlir checks their values.
// RUN: cairn-opt %s --convert-complex-to-standard | FileCheck %s --check-prefixes=CHECK,IMPROVED
// RUN: cairn-opt %s --convert-complex-to-standard=complex-range=basic | FileCheck %s --check-prefixes=CHECK,BASIC

// CHECK-LABEL: @product
// CHECK-COUNT-2: arith.mulf {{.*}} fastmath<nsz>
// CHECK-NEXT: arith.subf
// CHECK: arith.addf
// CHECK-NEXT: complex.create
func.func @product(%z: complex<f32>, %w: complex<f32>) -> complex<f32> {
  %0 = complex.mul %z, %w fastmath<nsz> : complex<f32>
  return %0 : complex<f32>
}

// CHECK-LABEL: @quotient
// IMPROVED-COUNT-6: arith.divf
// IMPROVED: arith.cmpf uno
// BASIC-COUNT-2: arith.divf
// BASIC-NEXT: complex.create
func.func @quotient(%z: complex<f32>, %w: complex<f32>) -> complex<f32> {
  %0 = complex.div %z, %w : complex<f32>
  return %0 : complex<f32>
}

// Without infinities, a root needs no special cases.
// CHECK-LABEL: @roots
// CHECK-NOT: math.copysign
// CHECK: complex.create
// CHECK: math.copysign
func.func @roots(%z: complex<f32>) -> complex<f32> {
  %0 = complex.sqrt %z fastmath<nnan,ninf> : complex<f32>
  %1 = complex.sqrt %0 : complex<f32>
  return %1 : complex<f32>
}

// Ops that undo each other in exact arithmetic do not do so in floats.
// CHECK-LABEL: @inverses
// CHECK: return %{{[0-9]+}}, %arg0, %{{[0-9]+}} :
func.func @inverses(%z: complex<f32>, %w: complex<f32>) -> (complex<f32>, complex<f32>, complex<f32>) {
  %0 = complex.add %z, %w : complex<f32>
  %1 = complex.sub %0, %w : complex<f32>
  %2 = complex.sub %0, %w fastmath<reassoc> : complex<f32>
  %3 = complex.exp %z : complex<f32>
  %4 = complex.log %3 : complex<f32>
  return %1, %2, %4 : complex<f32>, complex<f32>, complex<f32>
}
