// RUN: cairn-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @parts(
// CHECK-NEXT: return %arg1 : f32
func.func @parts(%x: f32, %y: f32) -> f32 {
  %0 = complex.create %x, %y : complex<f32>
  %1 = complex.im %0 : complex<f32>
  return %1 : f32
}

// CHECK-LABEL: @negated_part(
// CHECK-NEXT: %0 = arith.negf %arg0 : f32
// CHECK-NEXT: return %0 : f32
func.func @negated_part(%x: f32, %y: f32) -> f32 {
  %0 = complex.create %x, %y : complex<f32>
  %1 = complex.neg %0 : complex<f32>
  %2 = complex.re %1 : complex<f32>
  return %2 : f32
}

// CHECK-LABEL: @constant_part(
// CHECK-NEXT: %cst = arith.constant 2.000000e+00 : f32
// CHECK-NEXT: return %cst : f32
func.func @constant_part() -> f32 {
  %0 = complex.constant [1.0 : f32, 2.0 : f32] : complex<f32>
  %1 = complex.im %0 : complex<f32>
  return %1 : f32
}

// CHECK-LABEL: @put_together(
// CHECK-NEXT: return %arg0 : complex<f32>
func.func @put_together(%x: complex<f32>) -> complex<f32> {
  %0 = complex.re %x : complex<f32>
  %1 = complex.im %x : complex<f32>
  %2 = complex.create %0, %1 : complex<f32>
  return %2 : complex<f32>
}

// CHECK-LABEL: @swapped_parts_stay(
// CHECK-NEXT: %0 = complex.re %arg0 : complex<f32>
// CHECK-NEXT: %1 = complex.im %arg0 : complex<f32>
// CHECK-NEXT: %2 = complex.create %1, %0 : complex<f32>
// CHECK-NEXT: return %2 : complex<f32>
func.func @swapped_parts_stay(%x: complex<f32>) -> complex<f32> {
  %0 = complex.re %x : complex<f32>
  %1 = complex.im %x : complex<f32>
  %2 = complex.create %1, %0 : complex<f32>
  return %2 : complex<f32>
}

// CHECK-LABEL: @involutions(
// CHECK-NEXT: return %arg0 : complex<f32>
func.func @involutions(%x: complex<f32>) -> complex<f32> {
  %0 = complex.neg %x : complex<f32>
  %1 = complex.conj %0 : complex<f32>
  %2 = complex.conj %1 : complex<f32>
  %3 = complex.neg %2 : complex<f32>
  return %3 : complex<f32>
}

// -0 + 0 and -0 - -0 are +0.
// CHECK-LABEL: @zeros(
// CHECK: return %[[#]], %arg0, %[[#]] :
func.func @zeros(%x: complex<f32>) -> (complex<f32>, complex<f32>, complex<f32>) {
  %plus = complex.constant [0.0 : f32, 0.0 : f32] : complex<f32>
  %minus = complex.constant [-0.0 : f32, -0.0 : f32] : complex<f32>
  %0 = complex.add %x, %plus : complex<f32>
  %1 = complex.add %x, %minus : complex<f32>
  %2 = complex.sub %x, %minus : complex<f32>
  return %0, %1, %2 : complex<f32>, complex<f32>, complex<f32>
}

// CHECK-LABEL: @neutral(
// CHECK-NEXT: return %arg0 : complex<f32>
func.func @neutral(%x: complex<f32>) -> complex<f32> {
  %0 = complex.constant [0.0 : f32, 0.0 : f32] : complex<f32>
  %1 = complex.constant [1.0 : f32, 0.0 : f32] : complex<f32>
  %2 = complex.add %x, %0 fastmath<nsz> : complex<f32>
  %3 = complex.sub %2, %0 : complex<f32>
  %4 = complex.mul %3, %1 : complex<f32>
  %5 = complex.div %4, %1 : complex<f32>
  return %5 : complex<f32>
}

// CHECK-LABEL: @imaginary_factor_stays(
// CHECK-NEXT: %cst = complex.constant [1.000000e+00 : f32, 1.000000e+00 : f32] : complex<f32>
// CHECK-NEXT: %0 = complex.mul %arg0, %cst : complex<f32>
// CHECK-NEXT: return %0 : complex<f32>
func.func @imaginary_factor_stays(%x: complex<f32>) -> complex<f32> {
  %0 = complex.constant [1.0 : f32, 1.0 : f32] : complex<f32>
  %1 = complex.mul %x, %0 : complex<f32>
  return %1 : complex<f32>
}

// CHECK-LABEL: @cancel(
// CHECK-NEXT: return %arg0 : complex<f32>
func.func @cancel(%x: complex<f32>, %y: complex<f32>) -> complex<f32> {
  %0 = complex.add %x, %y : complex<f32>
  %1 = complex.sub %0, %y fastmath<reassoc> : complex<f32>
  return %1 : complex<f32>
}

// CHECK-LABEL: @strict_sum_stays(
// CHECK-NEXT: %0 = complex.add %arg0, %arg1 : complex<f32>
// CHECK-NEXT: %1 = complex.sub %0, %arg1 : complex<f32>
// CHECK-NEXT: return %1 : complex<f32>
func.func @strict_sum_stays(%x: complex<f32>, %y: complex<f32>) -> complex<f32> {
  %0 = complex.add %x, %y : complex<f32>
  %1 = complex.sub %0, %y : complex<f32>
  return %1 : complex<f32>
}

// CHECK-LABEL: @log_of_exp(
// CHECK: return %cst, %[[#]], %[[#]] :
func.func @log_of_exp(%x: complex<f32>) -> (complex<f32>, complex<f32>, complex<f32>) {
  %near = complex.constant [0.0 : f32, 3.0 : f32] : complex<f32>
  %far = complex.constant [0.0 : f32, 4.0 : f32] : complex<f32>
  %0 = complex.exp %near : complex<f32>
  %1 = complex.log %0 fastmath<fast> : complex<f32>
  %2 = complex.exp %far : complex<f32>
  %3 = complex.log %2 fastmath<fast> : complex<f32>
  %4 = complex.exp %x : complex<f32>
  %5 = complex.log %4 fastmath<fast> : complex<f32>
  return %1, %3, %5 : complex<f32>, complex<f32>, complex<f32>
}

// CHECK-LABEL: @strict_log_of_exp_stays(
// CHECK-NEXT: %0 = complex.exp %arg0 : complex<f32>
// CHECK-NEXT: %1 = complex.log %0 : complex<f32>
// CHECK-NEXT: return %1 : complex<f32>
func.func @strict_log_of_exp_stays(%x: complex<f32>) -> complex<f32> {
  %0 = complex.exp %x : complex<f32>
  %1 = complex.log %0 : complex<f32>
  return %1 : complex<f32>
}

// CHECK-LABEL: @bitcast_through_complex(
// CHECK-NEXT: %0 = arith.bitcast %arg0 : i64 to f64
// CHECK-NEXT: return %0 : f64
func.func @bitcast_through_complex(%x: i64) -> f64 {
  %0 = complex.bitcast %x : i64 to complex<f32>
  %1 = complex.bitcast %0 : complex<f32> to f64
  return %1 : f64
}

// CHECK-LABEL: @bitcast_then_arith(
// CHECK-NEXT: %0 = complex.bitcast %arg0 : complex<f32> to i64
// CHECK-NEXT: return %0 : i64
func.func @bitcast_then_arith(%x: complex<f32>) -> i64 {
  %0 = complex.bitcast %x : complex<f32> to f64
  %1 = arith.bitcast %0 : f64 to i64
  return %1 : i64
}
