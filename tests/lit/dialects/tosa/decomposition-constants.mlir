// The constants of a strided transposed convolution come in MLIR's order.
// RUN: cairn-opt --tosa-optional-decompositions %s | FileCheck %s

// CHECK-LABEL: @kernel_is_padded
// CHECK: const_shape {{.*}}dense<[0, 0, 0, 1, 0, 1, 0, 0]>
// CHECK-NEXT: "tosa.const"() <{values = dense<0.000000e+00> : tensor<1xf32>
// CHECK-NEXT: tosa.pad %arg1
func.func @kernel_is_padded(%x: tensor<1x5x5x2xf32>, %w: tensor<3x3x3x2xf32>, %bias: tensor<3xf32>) -> tensor<1x11x11x3xf32> {
  %zero = "tosa.const"() {values = dense<0.0> : tensor<1xf32>} : () -> tensor<1xf32>
  %y = tosa.transpose_conv2d %x, %w, %bias, %zero, %zero {acc_type = f32, out_pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>}
      : (tensor<1x5x5x2xf32>, tensor<3x3x3x2xf32>, tensor<3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x11x11x3xf32>
  return %y : tensor<1x11x11x3xf32>
}

// CHECK-LABEL: @kernel_fits
// CHECK-NOT: tosa.pad %arg1
// CHECK: tosa.reshape %arg1
func.func @kernel_fits(%x: tensor<1x5x5x2xf32>, %w: tensor<3x4x4x2xf32>, %bias: tensor<3xf32>) -> tensor<1x12x12x3xf32> {
  %zero = "tosa.const"() {values = dense<0.0> : tensor<1xf32>} : () -> tensor<1xf32>
  %y = tosa.transpose_conv2d %x, %w, %bias, %zero, %zero {acc_type = f32, out_pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>}
      : (tensor<1x5x5x2xf32>, tensor<3x4x4x2xf32>, tensor<3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x12x12x3xf32>
  return %y : tensor<1x12x12x3xf32>
}
