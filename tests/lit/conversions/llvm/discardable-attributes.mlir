// RUN: cairn-opt %s --convert-to-llvm | FileCheck %s

// CHECK-LABEL: @formulas
// CHECK-NEXT: llvm.mlir.constant(1.000000e+00 : f32) : f32
// CHECK-NEXT: llvm.intr.sqrt(%arg0) {app.hot} :
// CHECK-NEXT: llvm.fdiv {{.*}} {app.hot} :
// CHECK: llvm.intr.exp(%{{[0-9]+}}) :
// CHECK: "llvm.intr.vscale"() {app.cold} :
func.func @formulas(%x: f32) -> (f32, index) {
  %y = math.rsqrt %x {app.hot} : f32
  %z = math.expm1 %y : f32
  %n = vector.vscale {app.cold}
  return %z, %n : f32, index
}
