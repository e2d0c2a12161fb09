// RUN: cairn-opt --tosa-optional-decompositions %s | FileCheck %s

// CHECK-LABEL: @depthwise(
// CHECK-NEXT: %0 = {{.*}}dense<[1, 1, 1, 6]>
// CHECK-NEXT: %1 = {{.*}}dense<[1, 5, 6, 6]>
// CHECK-NEXT: %2 = {{.*}}dense<0>
// CHECK-NEXT: %3 = {{.*}}dense<[1, 1, 1, 2, 3]>
// CHECK-NEXT: %4 = {{.*}}dense<0>
// CHECK-NEXT: %5 = {{.*}}dense<[0, 0, 1, 0, 2, 0, 0, 0, 0, 0]>
// CHECK-NEXT: %6 = {{.*}}dense<5>
// CHECK-NEXT: %7 = {{.*}}dense<7>
// CHECK-NEXT: %8 = {{.*}}dense<[1, 4, 4, 2, 1]>
// CHECK-NEXT: %9 = tosa.reshape %arg0, %8 : {{.*}} -> tensor<1x4x4x2x1xi8>
// CHECK-NEXT: %10 = tosa.cast %9 : {{.*}} -> tensor<1x4x4x2x1xi32>
// CHECK-NEXT: %11 = tosa.cast %arg1 : {{.*}} -> tensor<1x1x2x3xi32>
// CHECK-NEXT: %12 = tosa.sub %10, %7 : {{.*}} -> tensor<1x4x4x2x1xi32>
// CHECK-NEXT: %13 = tosa.sub %11, %6 : {{.*}} -> tensor<1x1x2x3xi32>
// CHECK-NEXT: %14 = tosa.pad %12, %5, %4 : {{.*}} -> tensor<1x5x6x2x1xi32>
// CHECK-NEXT: %15 = tosa.reshape %13, %3 : {{.*}} -> tensor<1x1x1x2x3xi32>
// CHECK-NEXT: %16 = tosa.mul %14, %15, %2 : {{.*}} -> tensor<1x5x6x2x3xi32>
// CHECK-NEXT: %17 = tosa.reshape %16, %1 : {{.*}} -> tensor<1x5x6x6xi32>
// CHECK-NEXT: %18 = tosa.reshape %arg2, %0 : {{.*}} -> tensor<1x1x1x6xi32>
// CHECK-NEXT: %19 = tosa.add %17, %18 : {{.*}} -> tensor<1x5x6x6xi32>
// CHECK-NEXT: return %19 :
func.func @depthwise(%arg0: tensor<1x4x4x2xi8>, %arg1: tensor<1x1x2x3xi8>, %arg2: tensor<6xi32>) -> tensor<1x5x6x6xi32> {
  %c0 = "tosa.const"() <{values = dense<7> : tensor<1xi8>}> : () -> tensor<1xi8>
  %c1 = "tosa.const"() <{values = dense<5> : tensor<1xi8>}> : () -> tensor<1xi8>
  %v0 = tosa.depthwise_conv2d %arg0, %arg1, %arg2, %c0, %c1 {acc_type = i32, dilation = array<i64: 1, 1>, stride = array<i64: 1, 1>, pad = array<i64: 1, 0, 2, 0>} : (tensor<1x4x4x2xi8>, tensor<1x1x2x3xi8>, tensor<6xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x5x6x6xi32>
  return %v0 : tensor<1x5x6x6xi32>
}

// CHECK-LABEL: @depthwise_of_larger_kernel(
// CHECK-NEXT: %0 = {{.*}}dense<0.000000e+00>
// CHECK-NEXT: %1 = tosa.depthwise_conv2d %arg0, %arg1, %arg2, %0, %0 {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : {{.*}} -> tensor<1x3x4x6xf32>
// CHECK-NEXT: return %1 :
func.func @depthwise_of_larger_kernel(%arg0: tensor<1x4x4x2xf32>, %arg1: tensor<2x1x2x3xf32>, %arg2: tensor<6xf32>) -> tensor<1x3x4x6xf32> {
  %c0 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %c1 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %v0 = tosa.depthwise_conv2d %arg0, %arg1, %arg2, %c0, %c1 {acc_type = f32, dilation = array<i64: 1, 1>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>} : (tensor<1x4x4x2xf32>, tensor<2x1x2x3xf32>, tensor<6xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x3x4x6xf32>
  return %v0 : tensor<1x3x4x6xf32>
}

// CHECK-LABEL: @unit_stride(
// CHECK-NEXT: %0 = {{.*}}dense<0.000000e+00>
// CHECK-NEXT: %1 = tosa.reverse %arg1 {axis = 1 : i32} : {{.*}} -> tensor<5x3x2x3xf32>
// CHECK-NEXT: %2 = tosa.reverse %1 {axis = 2 : i32} : {{.*}} -> tensor<5x3x2x3xf32>
// CHECK-NEXT: %3 = tosa.conv2d %arg0, %2, %arg2, %0, %0 {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 3, 4, 4, 5>, stride = array<i64: 1, 1>} : {{.*}} -> tensor<2x9x13x5xf32>
// CHECK-NEXT: return %3 :
func.func @unit_stride(%arg0: tensor<2x4x5x3xf32>, %arg1: tensor<5x3x2x3xf32>, %arg2: tensor<5xf32>) -> tensor<2x9x13x5xf32> {
  %c0 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %c1 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %v0 = tosa.transpose_conv2d %arg0, %arg1, %arg2, %c0, %c1 {acc_type = f32, stride = array<i64: 1, 1>, out_pad = array<i64: 1, 2, 3, 4>} : (tensor<2x4x5x3xf32>, tensor<5x3x2x3xf32>, tensor<5xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2x9x13x5xf32>
  return %v0 : tensor<2x9x13x5xf32>
}

// CHECK-LABEL: @strided(
// CHECK-NEXT: %0 = {{.*}}dense<1>
// CHECK-NEXT: %1 = {{.*}}dense<0>
// CHECK-NEXT: %2 = {{.*}}dense<[0, 0, 0, 2, 2, 0, 0, 0]>
// CHECK-NEXT: %3 = {{.*}}dense<[2, 9, 15, 5]>
// CHECK-NEXT: %4 = {{.*}}dense<[0, 1, 0, 0]>
// CHECK-NEXT: %5 = {{.*}}dense<[2, 10, 18, 5]>
// CHECK-NEXT: %6 = {{.*}}dense<[2, 5, 6, 2, 3, 5]>
// CHECK-NEXT: %7 = {{.*}}dense<0>
// CHECK-NEXT: %8 = {{.*}}dense<[0, 0, 1, 1, 1, 1, 0, 0]>
// CHECK-NEXT: %9 = {{.*}}dense<[30, 2, 2, 3]>
// CHECK-NEXT: %10 = {{.*}}dense<[5, 2, 2, 2, 3, 3]>
// CHECK-NEXT: %11 = {{.*}}dense<[0, 0, 0, 1, 0, 1, 0, 0]>
// CHECK-NEXT: %12 = {{.*}}dense<7>
// CHECK-NEXT: %13 = {{.*}}dense<5>
// CHECK-NEXT: %14 = tosa.pad %arg1, %11, %13 : {{.*}} -> tensor<5x4x6x3xi8>
// CHECK-NEXT: %15 = tosa.reshape %14, %10 : {{.*}} -> tensor<5x2x2x2x3x3xi8>
// CHECK-NEXT: %16 = tosa.transpose %15 {perms = array<i32: 2, 4, 0, 1, 3, 5>} : {{.*}} -> tensor<2x3x5x2x2x3xi8>
// CHECK-NEXT: %17 = tosa.reshape %16, %9 : {{.*}} -> tensor<30x2x2x3xi8>
// CHECK-NEXT: %18 = tosa.reverse %17 {axis = 1 : i32} : {{.*}} -> tensor<30x2x2x3xi8>
// CHECK-NEXT: %19 = tosa.reverse %18 {axis = 2 : i32} : {{.*}} -> tensor<30x2x2x3xi8>
// CHECK-NEXT: %20 = tosa.pad %arg0, %8, %12 : {{.*}} -> tensor<2x6x7x3xi8>
// CHECK-NEXT: %21 = tosa.conv2d %20, %19, %7, %12, %13 {acc_type = i32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : {{.*}} -> tensor<2x5x6x30xi32>
// CHECK-NEXT: %22 = tosa.reshape %21, %6 : {{.*}} -> tensor<2x5x6x2x3x5xi32>
// CHECK-NEXT: %23 = tosa.transpose %22 {perms = array<i32: 0, 1, 3, 2, 4, 5>} : {{.*}} -> tensor<2x5x2x6x3x5xi32>
// CHECK-NEXT: %24 = tosa.reshape %23, %5 : {{.*}} -> tensor<2x10x18x5xi32>
// CHECK-NEXT: %25 = tosa.slice %24, %4, %3 : {{.*}} -> tensor<2x9x15x5xi32>
// CHECK-NEXT: %26 = tosa.pad %25, %2, %1 : {{.*}} -> tensor<2x11x17x5xi32>
// CHECK-NEXT: %27 = tosa.reshape %arg2, %0 : {{.*}} -> tensor<1x1x1x1xi32>
// CHECK-NEXT: %28 = tosa.add %26, %27 : {{.*}} -> tensor<2x11x17x5xi32>
// CHECK-NEXT: return %28 :
func.func @strided(%arg0: tensor<2x4x5x3xi8>, %arg1: tensor<5x3x5x3xi8>, %arg2: tensor<1xi32>) -> tensor<2x11x17x5xi32> {
  %c0 = "tosa.const"() <{values = dense<7> : tensor<1xi8>}> : () -> tensor<1xi8>
  %c1 = "tosa.const"() <{values = dense<5> : tensor<1xi8>}> : () -> tensor<1xi8>
  %v0 = tosa.transpose_conv2d %arg0, %arg1, %arg2, %c0, %c1 {acc_type = i32, stride = array<i64: 2, 3>, out_pad = array<i64: -1, 3, 2, -2>} : (tensor<2x4x5x3xi8>, tensor<5x3x5x3xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<2x11x17x5xi32>
  return %v0 : tensor<2x11x17x5xi32>
}

// CHECK-LABEL: @dynamic_height(
// CHECK-NEXT: %0 = {{.*}}dense<0.000000e+00>
// CHECK-NEXT: %1 = tosa.transpose_conv2d %arg0, %arg1, %arg2, %0, %0 {acc_type = f32, out_pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 1>} : {{.*}} -> tensor<2x?x6x5xf32>
// CHECK-NEXT: return %1 :
func.func @dynamic_height(%arg0: tensor<2x?x5x3xf32>, %arg1: tensor<5x3x2x3xf32>, %arg2: tensor<5xf32>) -> tensor<2x?x6x5xf32> {
  %c0 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %c1 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %v0 = tosa.transpose_conv2d %arg0, %arg1, %arg2, %c0, %c1 {acc_type = f32, stride = array<i64: 2, 1>, out_pad = array<i64: 0, 0, 0, 0>} : (tensor<2x?x5x3xf32>, tensor<5x3x2x3xf32>, tensor<5xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2x?x6x5xf32>
  return %v0 : tensor<2x?x6x5xf32>
}
