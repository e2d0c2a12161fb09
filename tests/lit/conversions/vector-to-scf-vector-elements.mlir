// The map of a transfer on a memref of vectors has fewer results than the vector has dimensions.
// RUN: cairn-opt %s --convert-vector-to-scf --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @one_element
// CHECK: vector.transfer_read {{.*}} vector<2x3xf32>
// CHECK-NOT: vector.broadcast
func.func @one_element(%m: memref<?xvector<2x3xf32>>, %i: index, %pad: vector<2x3xf32>) -> vector<2x3xf32> {
  %v = vector.transfer_read %m[%i], %pad {permutation_map = affine_map<(i) -> ()>} : memref<?xvector<2x3xf32>>, vector<2x3xf32>
  return %v : vector<2x3xf32>
}

// CHECK-LABEL: @scalar_elements
// CHECK: vector.broadcast {{.*}} : vector<3xf32> to vector<2x3xf32>
func.func @scalar_elements(%m: memref<?xf32>, %i: index, %pad: f32) -> vector<2x3xf32> {
  %v = vector.transfer_read %m[%i], %pad {in_bounds = [true, true], permutation_map = affine_map<(i) -> (0, i)>} : memref<?xf32>, vector<2x3xf32>
  return %v : vector<2x3xf32>
}
