// RUN: cairn-opt %s --convert-complex-to-llvm | FileCheck %s --check-prefixes=CHECK,BASIC
// RUN: cairn-opt %s --convert-complex-to-llvm=complex-range=improved | FileCheck %s --check-prefixes=CHECK,IMPROVED
// RUN: cairn-opt %s --convert-to-llvm | FileCheck %s --check-prefixes=CHECK,BASIC
// RUN: sed s/complex.abs/complex.angle/ %s | not cairn-opt --convert-complex-to-llvm 2>&1 | FileCheck %s --check-prefix=STUCK

// CHECK: llvm.insertvalue %arg0, %{{.*}}[1] : !llvm.struct<(f32, f32)>
// BASIC-COUNT-2: llvm.fdiv
// BASIC-NOT: llvm.select
// IMPROVED-COUNT-6: llvm.fdiv
// IMPROVED: llvm.fcmp "uno"
// CHECK: llvm.intr.sqrt
// STUCK: 'complex.angle' op cannot be converted here; --convert-complex-to-standard lowers it
func.func @quotient(%f: f32, %z: complex<f32>) -> f32 {
  %0 = complex.create %f, %f : complex<f32>
  %1 = complex.div %0, %z : complex<f32>
  %2 = complex.abs %1 : complex<f32>
  return %2 : f32
}

// CHECK-LABEL: @inverses
// CHECK: llvm.fsub
func.func @inverses(%z: complex<f32>, %w: complex<f32>) -> complex<f32> {
  %0 = complex.add %z, %w : complex<f32>
  %1 = complex.sub %0, %w : complex<f32>
  return %1 : complex<f32>
}
