// What the parts of convert-vector-to-llvm share.
#ifndef CAIRN_CONVERSIONS_LLVM_VECTOR_H
#define CAIRN_CONVERSIONS_LLVM_VECTOR_H

#include "cairn/dialects/arith_utils.h"
#include "cairn/dialects/vector_lowering.h"
#include "conversions/llvm/lowering.h"

typedef struct VectorToLlvm {
  VectorLowering lowering;
  bool reassociate, align_to_vectors;
  bool wants_target[6]; // MLIR's options for the dialects of single processors
} VectorToLlvm;

extern const CnRule vector_to_llvm_rules[], vector_memory_to_llvm_rules[],
    vector_print_to_llvm_rules[], vector_reduction_to_llvm_rules[];

static inline const VectorToLlvm *vector_options() {
  static const VectorToLlvm defaults = {};
  return cn_llvm_options()->vector ? cn_llvm_options()->vector : &defaults;
}

// LLVM's vectors have one dimension. Those of more become arrays of them.
static inline bool is_row(CnValue vector) { return vector_rank(cn_value_type(vector)) <= 1; }

#endif
