// A size that only the inputs state becomes a constant before the joined size is computed.
// RUN: cairn-opt %s --one-shot-bufferize | FileCheck %s

// CHECK-LABEL: @shared_size
// CHECK: %[[COLUMNS:.*]] = arith.constant 6 : index
// CHECK: %[[ROWS:.*]] = affine.apply
// CHECK-NEXT: memref.alloc(%[[ROWS]], %[[COLUMNS]])
func.func @shared_size(%a: tensor<?x6xi8>, %b: tensor<?x?xi8>) -> tensor<?x?xi8> {
  %r = tensor.concat dim(0) %a, %b : (tensor<?x6xi8>, tensor<?x?xi8>) -> tensor<?x?xi8>
  return %r : tensor<?x?xi8>
}

// CHECK-LABEL: @static_size
// CHECK-NOT: arith.constant 6
// CHECK: memref.alloc(%{{[0-9]+}})
func.func @static_size(%a: tensor<?x6xi8>, %b: tensor<?x?xi8>) -> tensor<?x6xi8> {
  %r = tensor.concat dim(0) %a, %b : (tensor<?x6xi8>, tensor<?x?xi8>) -> tensor<?x6xi8>
  return %r : tensor<?x6xi8>
}
