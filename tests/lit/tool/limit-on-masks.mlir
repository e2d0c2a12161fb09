// Flattening this vector takes a shuffle for each row, each with a mask for all of it.
// Without optimization it takes a minute to get to the limit.
// UNSUPPORTED: asan
// RUN: not cairn-opt %s --lower-to-llvm 2>&1 | FileCheck %s
// CHECK: error: {{.*}}the IR grows by more than 2097152 ops, which is the limit
func.func @f(%x: vector<65536x3xi64>) {
  vector.print %x : vector<65536x3xi64>
  return
}
