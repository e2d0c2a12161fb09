// Sums can reach the least number, which has to read back.
// RUN: cairn-opt %s --allow-unregistered-dialect | cairn-opt --allow-unregistered-dialect | FileCheck %s
// RUN: cairn-opt %s --allow-unregistered-dialect --emit-bytecode | cairn-opt --allow-unregistered-dialect | FileCheck %s
// CHECK: (d0 + -9223372036854775808, d0 * -9223372036854775808, d0 * -3)
"toy.op"() {map = affine_map<(d0) -> (d0 - 9223372036854775807 - 1, d0 * (-9223372036854775807 - 1), -3 * d0)>} : () -> ()
