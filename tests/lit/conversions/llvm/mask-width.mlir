// Only convert-vector-to-llvm assumes that the bound of a mask fits in 32 bits.
// RUN: cairn-opt %s --convert-to-llvm | FileCheck %s -DLANE=i64
// RUN: cairn-opt %s --convert-vector-to-llvm | FileCheck %s -DLANE=i32

// CHECK: llvm.intr.stepvector : vector<[2]x[[LANE]]>
func.func @scalable(%n: index) -> vector<[2]xi1> {
  %mask = vector.create_mask %n : vector<[2]xi1>
  return %mask : vector<[2]xi1>
}
