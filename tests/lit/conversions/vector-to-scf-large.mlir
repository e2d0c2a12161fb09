// Unrolling one op into very many is no sign of patterns that never come to rest.
// RUN: cairn-opt %s --convert-vector-to-scf=full-unroll | grep -c vector.transfer_write | grep -x 65536
func.func @fill(%from: memref<128x256xf32>, %to: memref<512x128x256xf32>) {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %plane = vector.transfer_read %from[%c0, %c0], %zero {in_bounds = [true, true]} : memref<128x256xf32>, vector<128x256xf32>
  %cube = vector.broadcast %plane : vector<128x256xf32> to vector<512x128x256xf32>
  vector.transfer_write %cube, %to[%c0, %c0, %c0] {in_bounds = [true, true, true]} : vector<512x128x256xf32>, memref<512x128x256xf32>
  return
}
