// These are folds, so a pass without patterns for vectors makes them too.
// RUN: cairn-opt %s --convert-ub-to-llvm | FileCheck %s

// CHECK-LABEL: @all_lanes
// CHECK: %[[READ:.*]] = vector.transfer_read
// CHECK-NEXT: return %[[READ]]
func.func @all_lanes(%m: memref<?xf32>, %i: index, %pad: f32, %rest: vector<4xf32>) -> vector<4xf32> {
  %mask = vector.constant_mask [4] : vector<4xi1>
  %v = vector.mask %mask, %rest { vector.transfer_read %m[%i], %pad : memref<?xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return %v : vector<4xf32>
}

// CHECK-LABEL: @some_lanes
// CHECK: vector.mask {{.*}} vector.transfer_read
func.func @some_lanes(%m: memref<?xf32>, %i: index, %pad: f32) -> vector<4xf32> {
  %mask = vector.constant_mask [3] : vector<4xi1>
  %v = vector.mask %mask { vector.transfer_read %m[%i], %pad : memref<?xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return %v : vector<4xf32>
}

// CHECK-LABEL: @write_back
// CHECK: %[[OTHER:.*]] = vector.transfer_write %{{.*}}, %arg0[%{{.*}}], %arg2
// CHECK-NEXT: return %arg0, %[[OTHER]]
func.func @write_back(%t: tensor<4xf32>, %mask: vector<4xi1>, %other: vector<4xi1>, %pad: f32) -> (tensor<4xf32>, tensor<4xf32>) {
  %zero = arith.constant 0 : index
  %v = vector.transfer_read %t[%zero], %pad, %mask {in_bounds = [true]} : tensor<4xf32>, vector<4xf32>
  %same = vector.transfer_write %v, %t[%zero], %mask {in_bounds = [true]} : vector<4xf32>, tensor<4xf32>
  %padded = vector.transfer_write %v, %t[%zero], %other {in_bounds = [true]} : vector<4xf32>, tensor<4xf32>
  return %same, %padded : tensor<4xf32>, tensor<4xf32>
}
