// The sets of patterns that lower vector ops.
#include "lowering.h"

#include "cairn/dialects/memref_utils.h"
#include "cairn/dialects/tensor_utils.h"

CnValue vector_base_size(CnBuilder *b, CnValue base, int dimension) {
  return cn_is_memref(type_of(base)) ? memref_dim_value(b, base, dimension)
                                     : tensor_dim_value(b, base, dimension);
}

int vector_unrollable_dims(CnType type) {
  int count = 0;
  while (count < vector_rank(type) - 1 && !vector_dim(type, count).is_scalable) count++;
  return count;
}

static CnWalk check_size(CnOp op, void *data) {
  if (cn_op_dialect(op) != &vector_dialect) return CN_WALK_ON;
  CnScratchMark mark = cn_scratch_mark();
  CnTypes types = cn_op_operand_types(op);
  cn_append(&types, cn_op_result_types(op));
  CN_FOR (type, types) {
    if (!cn_is_vector(type) || (uint64_t)cn_element_count(type) <= VECTOR_MAX_LOWERED) continue;
    cn_op_error(op, "cannot be lowered: %s has more than %d elements", cn_type_text(type),
                VECTOR_MAX_LOWERED);
    return CN_WALK_STOP;
  }
  cn_scratch_rewind(mark);
  return CN_WALK_ON;
}

bool vector_check_lowered_sizes(CnOp root) {
  return cn_walk(root, CN_PRE_ORDER, check_size, nullptr);
}

static void destroy_set(void *set) { cn_pattern_set_destroy(set); }

// The caller runs the deferred cleanup.
static CnPatternSet *temporary_set(CnOp op) {
  CnPatternSet *set = cn_pattern_set_create(cn_op_context(op));
  cn_defer(destroy_set, set);
  return set;
}

void vector_apply_lowerings(CnOp op, const CnPattern *patterns, CnKind also, const void *data) {
  CnPatternSet *set = temporary_set(op);
  cn_add_patterns(set, patterns, 0);
  if (also) cn_add_op_patterns(set, also);
  cn_apply_greedily(op, set, &(CnGreedyOptions){.data = data});
  cn_run_deferred();
}

// Of the canonicalization patterns, only those that remove masks and transposes pay here.
static void add_simplifications(CnPatternSet *set) {
  static const CnKind with_all[] = {VECTOR_CREATE_MASK, VECTOR_MASKEDLOAD, VECTOR_MASKEDSTORE,
                                    VECTOR_EXPANDLOAD, VECTOR_COMPRESSSTORE};
  static const CnPattern chosen[] = {
      CN_PATTERN_ON(VECTOR_GATHER, vector_gather_nothing),
      CN_PATTERN_ON(VECTOR_SCATTER, vector_scatter_nothing),
      CN_PATTERN_ON(VECTOR_TRANSPOSE, vector_merge_transposes),
      CN_PATTERN_ON(VECTOR_EXTRACT_STRIDED_SLICE, vector_slice_constant_mask),
      {},
  };
  for (int i = 0; i < CN_COUNT(with_all); i++) cn_add_op_patterns(set, with_all[i]);
  cn_add_patterns(set, chosen, 0);
}

void vector_lower_to_rows(CnOp op, const VectorLowering *options) {
  CnPatternSet *set = temporary_set(op);
  add_simplifications(set);
  cn_add_patterns(set, vector_row_lowerings, 0);
  cn_add_patterns(set, vector_contract_lowerings, 0);
  cn_add_patterns(set, vector_mask_lowerings, 0);
  cn_add_patterns(set, vector_reshape_lowerings, 0);
  cn_add_patterns(set, vector_transfer_lowerings, 0);
  if (options->goes_further) cn_add_patterns(set, vector_further_lowerings, 0);
  cn_apply_greedily(op, set, &(CnGreedyOptions){.data = options});
  cn_run_deferred();
}
