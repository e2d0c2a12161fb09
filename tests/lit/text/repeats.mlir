// Lines that repeat are read and printed by a shortcut, which must give what the long way gives.
// A comment that differs keeps each line from being read by it, and a small file from being printed by it.
// RUN: grep -v '^//' %s > %t.one
// RUN: for i in $(seq 40); do cat %t.one; done > %t.mlir
// RUN: cairn-opt --allow-unregistered-dialect --mlir-print-debuginfo < %t.mlir > %t.short
// RUN: awk '{ print $0 " // " NR }' %t.mlir | cairn-opt --allow-unregistered-dialect --mlir-print-debuginfo | cmp - %t.short
// RUN: sed 's/$/\r/' %t.mlir | cairn-opt --allow-unregistered-dialect --mlir-print-debuginfo | cmp - %t.short
// RUN: cat %t.one %t.one | cairn-opt --allow-unregistered-dialect | sed -e '1d' -e '/^}\?$/d' > %t.two
// RUN: for i in $(seq 20); do cat %t.two; done > %t.wanted
// RUN: cairn-opt --allow-unregistered-dialect %t.mlir | sed -e '1d' -e '/^}\?$/d' | cmp - %t.wanted

// A fault in a line that looks like the others is reported as ever, and so is each warning.
// RUN: (cat %t.mlir; sed 's/%%b: i32/%%b: i64/' %t.one) | not cairn-opt --allow-unregistered-dialect 2>&1 | FileCheck %s --check-prefix=TYPE
// TYPE: error: %b is used as i32, but is i64
// RUN: (cat %t.mlir; sed 's/%%pair:2/%%pair, %%x/' %t.one) | not cairn-opt --allow-unregistered-dialect 2>&1 | FileCheck %s --check-prefix=NUMBER
// NUMBER: error: %pair stands for only 1 value
// RUN: sed 's/<{}>/<{odd}>/' %t.mlir | cairn-opt --allow-unregistered-dialect 2>&1 | grep -c warning: | grep -x 40

module {
  func.func @f(%a: i32, %b: i32, %i: index, %j: index, %m: memref<4x4xi32>, %c: i1) -> i32 {
    %0 = arith.subi %a, %b : i32
    %1 = arith.subi %b, %a : i32
    %2 = arith.subi %a, %a : i32
    %3 = arith.subi %0, %1 : i32 loc("here":1:2)
    %4 = arith.subi %2, %3 : i32
      loc("below":3:4)
    %5 = "arith.muli"(%3, %4) <{}> : (i32, i32) -> i32
    %6 = affine.load %m[%i, %j] : memref<4x4xi32>
    %7 = affine.load %m[%j, %j] : memref<4x4xi32>
    %8 = affine.load %m[%j, %i] : memref<4x4xi32>
    %pair:2 = "toy.split"(%5) : (i32) -> (i32, i32)
    %9 = arith.xori %pair#1, %pair#0 : i32
    "toy.say"(%a) {text = "%a"} : (i32) -> ()
    "toy.say"(%b) {text = "%b"} : (i32) -> ()
    "toy.say"(%a) {body = #toy.raw<%a>} : (i32) -> ()
    "toy.say"(%b) {body = #toy.raw<%b>} : (i32) -> ()
    "toy.say"(%a) {text = " loc("} : (i32) -> ()
    %10 = arith.constant 1
    %11 = arith.constant 1
      : i32
    %12 = arith.addi %9, %11 : i32 %13 = arith.addi %12, %6 : i32
    cf.cond_br %c, ^left(%7 : i32), ^right(%8 : i32)
  ^left(%l: i32):
    cf.cond_br %c, ^right(%l : i32), ^right(%13 : i32)
  ^early:
    %14 = arith.subi %late, %a : i32
    return %14 : i32
  ^right(%r: i32):
    %late = arith.subi %r, %a : i32
    cf.cond_br %c, ^left(%late : i32), ^end(%r : i32)
  ^end(%e: i32):
    cf.br ^early
  }
}
