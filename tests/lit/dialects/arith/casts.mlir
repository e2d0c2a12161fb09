// RUN: cairn-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @extend_twice(
// CHECK-NEXT: %0 = arith.extui %arg0 : i8 to i32
// CHECK-NEXT: return %0 : i32
func.func @extend_twice(%x: i8) -> i32 {
  %0 = arith.extui %x : i8 to i16
  %1 = arith.extsi %0 : i16 to i32
  return %1 : i32
}

// CHECK-LABEL: @zeros_after_sign_stay(
// CHECK-NEXT: %0 = arith.extsi %arg0 : i8 to i16
// CHECK-NEXT: %1 = arith.extui %0 : i16 to i32
// CHECK-NEXT: return %1 : i32
func.func @zeros_after_sign_stay(%x: i8) -> i32 {
  %0 = arith.extsi %x : i8 to i16
  %1 = arith.extui %0 : i16 to i32
  return %1 : i32
}

// CHECK-LABEL: @truncate_extended(
// CHECK-NEXT: %0 = arith.extsi %arg0 : i8 to i16
// CHECK-NEXT: return %0 : i16
func.func @truncate_extended(%x: i8) -> i16 {
  %0 = arith.extsi %x : i8 to i32
  %1 = arith.trunci %0 : i32 to i16
  return %1 : i16
}

// CHECK-LABEL: @truncate_twice(
// CHECK-NEXT: %0 = arith.trunci %arg0 : i32 to i8
// CHECK-NEXT: return %0 : i8
func.func @truncate_twice(%x: i32) -> i8 {
  %0 = arith.trunci %x : i32 to i16
  %1 = arith.trunci %0 overflow<nuw> : i16 to i8
  return %1 : i8
}

// CHECK-LABEL: @truncate_shifted(
// CHECK-NEXT: %c24_i32 = arith.constant 24 : i32
// CHECK-NEXT: %0 = arith.shrui %arg0, %c24_i32 : i32
// CHECK-NEXT: %1 = arith.trunci %0 : i32 to i8
// CHECK-NEXT: return %1 : i8
func.func @truncate_shifted(%x: i32) -> i8 {
  %c24 = arith.constant 24 : i32
  %0 = arith.shrsi %x, %c24 : i32
  %1 = arith.trunci %0 overflow<nsw> : i32 to i8
  return %1 : i8
}

// CHECK-LABEL: @truncate_less_shifted_stays(
// CHECK-NEXT: %c20_i32 = arith.constant 20 : i32
// CHECK-NEXT: %0 = arith.shrsi %arg0, %c20_i32 : i32
// CHECK-NEXT: %1 = arith.trunci %0 : i32 to i8
// CHECK-NEXT: return %1 : i8
func.func @truncate_less_shifted_stays(%x: i32) -> i8 {
  %c20 = arith.constant 20 : i32
  %0 = arith.shrsi %x, %c20 : i32
  %1 = arith.trunci %0 : i32 to i8
  return %1 : i8
}

// CHECK-LABEL: @index_round_trip(
// CHECK-NEXT: return %arg0 : i32
func.func @index_round_trip(%x: i32) -> i32 {
  %0 = arith.index_cast %x : i32 to index
  %1 = arith.index_cast %0 : index to i32
  return %1 : i32
}

// CHECK-LABEL: @lossy_round_trip_stays(
// CHECK-NEXT: %0 = arith.index_cast %arg0 : index to i8
// CHECK-NEXT: %1 = arith.index_cast %0 : i8 to index
// CHECK-NEXT: return %1 : index
func.func @lossy_round_trip_stays(%x: index) -> index {
  %0 = arith.index_cast %x : index to i8
  %1 = arith.index_cast %0 : i8 to index
  return %1 : index
}

// CHECK-LABEL: @index_of_extended(
// CHECK-NEXT: %0 = arith.index_castui %arg0 : i8 to index
// CHECK-NEXT: return %0 : index
func.func @index_of_extended(%x: i8) -> index {
  %0 = arith.extui %x : i8 to i32
  %1 = arith.index_castui %0 : i32 to index
  return %1 : index
}

// CHECK-LABEL: @index_of_other_sign_stays(
// CHECK-NEXT: %0 = arith.extui %arg0 : i8 to i32
// CHECK-NEXT: %1 = arith.index_cast %0 : i32 to index
// CHECK-NEXT: return %1 : index
func.func @index_of_other_sign_stays(%x: i8) -> index {
  %0 = arith.extui %x : i8 to i32
  %1 = arith.index_cast %0 : i32 to index
  return %1 : index
}

// CHECK-LABEL: @index_constant(
// CHECK-NEXT: %c255 = arith.constant 255 : index
// CHECK-NEXT: return %c255 : index
func.func @index_constant() -> index {
  %cm1 = arith.constant -1 : i8
  %0 = arith.index_castui %cm1 : i8 to index
  return %0 : index
}

// CHECK-LABEL: @bitcast_twice(
// CHECK-NEXT: %0 = arith.bitcast %arg0 : f16 to bf16
// CHECK-NEXT: return %0 : bf16
func.func @bitcast_twice(%x: f16) -> bf16 {
  %0 = arith.bitcast %x : f16 to i16
  %1 = arith.bitcast %0 : i16 to bf16
  return %1 : bf16
}

// CHECK-LABEL: @bitcast_constant(
// CHECK-NEXT: %cst = arith.constant dense<1065353216> : vector<2xi32>
// CHECK-NEXT: return %cst : vector<2xi32>
func.func @bitcast_constant() -> vector<2xi32> {
  %c1_0 = arith.constant dense<1.0> : vector<2xf32>
  %0 = arith.bitcast %c1_0 : vector<2xf32> to vector<2xi32>
  return %0 : vector<2xi32>
}

// CHECK-LABEL: @truncf_exact(
// CHECK-NEXT: %cst = arith.constant 1.500000e+00 : f16
// CHECK-NEXT: return %cst : f16
func.func @truncf_exact() -> f16 {
  %c1_5 = arith.constant 1.5 : f32
  %0 = arith.truncf %c1_5 : f32 to f16
  return %0 : f16
}

// CHECK-LABEL: @truncf_inexact_stays(
// CHECK-NEXT: %cst = arith.constant 1.100000e+00 : f32
// CHECK-NEXT: %0 = arith.truncf %cst : f32 to f16
// CHECK-NEXT: return %0 : f16
func.func @truncf_inexact_stays() -> f16 {
  %c1_1 = arith.constant 1.1 : f32
  %0 = arith.truncf %c1_1 : f32 to f16
  return %0 : f16
}

// CHECK-LABEL: @truncf_of_extf(
// CHECK-NEXT: %0 = arith.truncf %arg0 : f32 to f16
// CHECK-NEXT: return %0 : f16
func.func @truncf_of_extf(%x: f32) -> f16 {
  %0 = arith.extf %x : f32 to f64
  %1 = arith.truncf %0 : f64 to f16
  return %1 : f16
}

// CHECK-LABEL: @extf_of_truncf(
// CHECK-NEXT: return %arg0 : f32
func.func @extf_of_truncf(%x: f32) -> f32 {
  %0 = arith.truncf %x fastmath<contract> : f32 to f16
  %1 = arith.extf %0 fastmath<contract> : f16 to f32
  return %1 : f32
}

// CHECK-LABEL: @extf_of_strict_truncf_stays(
// CHECK-NEXT: %0 = arith.truncf %arg0 : f32 to f16
// CHECK-NEXT: %1 = arith.extf %0 fastmath<contract> : f16 to f32
// CHECK-NEXT: return %1 : f32
func.func @extf_of_strict_truncf_stays(%x: f32) -> f32 {
  %0 = arith.truncf %x : f32 to f16
  %1 = arith.extf %0 fastmath<contract> : f16 to f32
  return %1 : f32
}

// CHECK-LABEL: @round_once(
// CHECK-NEXT: %0 = arith.sitofp %arg0 : i32 to f16
// CHECK-NEXT: return %0 : f16
func.func @round_once(%x: i32) -> f16 {
  %0 = arith.sitofp %x : i32 to f32
  %1 = arith.truncf %0 : f32 to f16
  return %1 : f16
}

// CHECK-LABEL: @double_rounding_stays(
// CHECK-NEXT: %0 = arith.sitofp %arg0 : i64 to f64
// CHECK-NEXT: %1 = arith.truncf %0 : f64 to f32
// CHECK-NEXT: return %1 : f32
func.func @double_rounding_stays(%x: i64) -> f32 {
  %0 = arith.sitofp %x : i64 to f64
  %1 = arith.truncf %0 : f64 to f32
  return %1 : f32
}

// CHECK-LABEL: @to_float(
// CHECK-NEXT: %cst = arith.constant 2.550000e+02 : f32
// CHECK-NEXT: return %cst : f32
func.func @to_float() -> f32 {
  %cm1 = arith.constant -1 : i8
  %0 = arith.uitofp %cm1 : i8 to f32
  return %0 : f32
}

// CHECK-LABEL: @to_int(
// CHECK-NEXT: %c-2_i8 = arith.constant -2 : i8
// CHECK-NEXT: return %c-2_i8 : i8
func.func @to_int() -> i8 {
  %cm2_9 = arith.constant -2.9 : f32
  %0 = arith.fptosi %cm2_9 : f32 to i8
  return %0 : i8
}

// CHECK-LABEL: @to_int_out_of_range_stays(
// CHECK-NEXT: %cst = arith.constant 3.000000e+02 : f32
// CHECK-NEXT: %0 = arith.fptosi %cst : f32 to i8
// CHECK-NEXT: return %0 : i8
func.func @to_int_out_of_range_stays() -> i8 {
  %c300_0 = arith.constant 300.0 : f32
  %0 = arith.fptosi %c300_0 : f32 to i8
  return %0 : i8
}

// The new shift has a constant of its own, which goes to the top as in MLIR.
// CHECK-LABEL: @amount_of_new_shift
// CHECK-NEXT: arith.constant 8 : i16
// CHECK-NEXT: arith.constant 5 : i16
// CHECK-NEXT: arith.constant 7 : i16
func.func @amount_of_new_shift(%x: i16) -> (i8, i8) {
  %five = arith.constant 5 : i16
  %seven = arith.constant 7 : i16
  %eight = arith.constant 8 : i16
  %y = arith.xori %x, %five : i16
  %high = arith.shrsi %y, %eight : i16
  %middle = arith.shrsi %y, %seven : i16
  %a = arith.trunci %high : i16 to i8
  %b = arith.trunci %middle : i16 to i8
  return %a, %b : i8, i8
}
