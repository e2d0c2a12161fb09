// Making vectors and taking them apart, in the llvm dialect.
#include "conversions/llvm/vector.h"

static CnValue i64_constant(CnBuilder *b, int64_t value) {
  return cn_llvm_int(b, cn_int_type(b->ctx, 64), value);
}

// --- Making vectors ---

// Inserts the scalar in lane 0 and shuffles it to the others; then copies that row.
static bool convert_broadcast(CnBuilder *b, CnOp op) {
  CnValue source = vector_broadcast_source(op);
  CnType type = cn_llvm_result_type(op);
  if (cn_is_vector(cn_value_type(source)) || cn_null(type)) return false;
  int depth = (int)cn_max(cn_rank(cn_result_type(op)) - 1, 0);
  CnInts position = cn_ints_filled(depth, 0);
  CnType row_type = depth ? llvm_member_type(type, position) : type;
  if (cn_dim(row_type, 0) > INT32_MAX) return false;
  CnValue result = depth ? llvm_mlir_poison(b, type) : CN_NO_VALUE;
  CnValue empty = llvm_mlir_poison(b, row_type);
  CnValue row = llvm_insertelement(b, empty, cn_converted(source),
                                   cn_llvm_int(b, cn_int_type(b->ctx, 32), 0));
  if (depth || !vector_dim_is_unit(vector_dim(row_type, 0)))
    row = llvm_shufflevector(b, row, depth ? row : empty,
                             cn_ints_filled((int)cn_dim(row_type, 0), 0));
  if (!depth) return cn_convert_to(op, row);
  do result = llvm_insertvalue(b, result, row, position);
  while (vector_next_position(&position, cn_slice(cn_shape(cn_result_type(op)), 0, depth)));
  return cn_convert_to(op, result);
}

static bool convert_from_elements(CnBuilder *b, CnOp op) {
  if (!is_row(cn_op_result(op, 0)) || cn_null(cn_llvm_result_type(op))) return false;
  CnValue result = llvm_mlir_poison(b, cn_llvm_result_type(op));
  int64_t lane = 0;
  CN_FOR (element, cn_converted_all(vector_from_elements_elements(op)))
    result = llvm_insertelement(b, result, element, i64_constant(b, lane++));
  return cn_convert_to(op, result);
}

static bool convert_to_elements(CnBuilder *b, CnOp op) {
  if (!is_row(vector_to_elements_source(op))) return false;
  CnValue source = cn_converted(vector_to_elements_source(op));
  CnValues elements = {};
  CN_FOR (result, cn_op_results(op)) {
    CnValue element = CN_NO_VALUE;
    if (cn_value_has_uses(result))
      element = llvm_extractelement(b, source, i64_constant(b, elements.count));
    cn_push(&elements, element);
  }
  return cn_convert_to_all(op, elements);
}

// The numbers of a fixed vector's lanes are a constant, unless convert-vector-to-llvm has just
// found them too many.
static bool counts_lanes_at_run_time(CnType type) {
  return cn_rank(type) == 1 && (vector_is_scalable(type) || cn_llvm_options()->vector);
}

static bool convert_step(CnBuilder *b, CnOp op) {
  return counts_lanes_at_run_time(cn_result_type(op)) &&
         cn_convert_to(op, llvm_intr_stepvector(b, cn_llvm_result_type(op)));
}

// A scalable mask compares the numbers of its lanes with the bound.
static bool convert_create_mask(CnBuilder *b, CnOp op) {
  if (!counts_lanes_at_run_time(cn_result_type(op))) return false;
  CnType index = cn_int_type(b->ctx, vector_options()->lowering.narrow_indices ? 32 : 64);
  CnValue lanes = llvm_intr_stepvector(b, cn_with_element(cn_result_type(op), index));
  CnValue bound = arith_index_cast(b, index, vector_create_mask_operands(op).items[0]);
  CnValue bounds = vector_broadcast(b, cn_value_type(lanes), bound);
  return cn_convert_to(op, arith_cmpi(b, lanes, bounds, ARITH_CMPI_PREDICATE_SLT));
}

// --- Elements and rows ---

// A position among the arrays and, if it goes down to an element, in the row.
typedef struct {
  CnInts outer;
  bool has_lane;
  CnMixed lane;
} Place;

// False if an array would need a dynamic index.
static bool match_place(CnOp op, CnValue vector, Place *place) {
  CnMixeds position = vector_position(op);
  int rank = cn_rank(cn_value_type(vector));
  *place = (Place){cn_mixeds_statics(position), position.count == rank, cn_mixed_int(0)};
  if (place->has_lane && rank) place->lane = position.items[--place->outer.count];
  CN_FOR (index, place->outer)
    if (index < 0) return false;
  return vector_moves_whole_part(op);
}

static CnValue lane_value(CnBuilder *b, CnMixed lane) {
  return cn_some(lane.value) ? cn_converted(lane.value) : i64_constant(b, lane.constant);
}

static CnValue member(CnBuilder *b, CnValue aggregate, CnInts position) {
  return position.count ? llvm_extractvalue(b, aggregate, position) : aggregate;
}

static bool convert_extract(CnBuilder *b, CnOp op) {
  Place place;
  if (!match_place(op, vector_extract_source(op), &place)) return false;
  CnValue part = member(b, cn_converted(vector_extract_source(op)), place.outer);
  return cn_convert_to(op, place.has_lane ? llvm_extractelement(b, part, lane_value(b, place.lane))
                                          : part);
}

static bool convert_insert(CnBuilder *b, CnOp op) {
  Place place;
  if (!match_place(op, vector_insert_dest(op), &place)) return false;
  CnValue dest = cn_converted(vector_insert_dest(op));
  CnValue part = cn_converted(vector_insert_value_to_store(op));
  if (place.has_lane) {
    CnValue row = member(b, dest, place.outer);
    part = llvm_insertelement(b, row, part, lane_value(b, place.lane));
  }
  return cn_convert_to(op, place.outer.count ? llvm_insertvalue(b, dest, part, place.outer) : part);
}

static bool convert_scalable_extract(CnBuilder *b, CnOp op) {
  return cn_convert_to(op,
                       llvm_intr_vector_extract(b, cn_llvm_result_type(op),
                                                cn_converted(vector_scalable_extract_source(op)),
                                                vector_scalable_extract_pos(op)));
}

static bool convert_scalable_insert(CnBuilder *b, CnOp op) {
  return cn_convert_to(
      op, llvm_intr_vector_insert(b, cn_converted(vector_scalable_insert_dest(op)),
                                  cn_converted(vector_scalable_insert_value_to_store(op)),
                                  vector_scalable_insert_pos(op)));
}

// --- Rearranging ---

// LLVM shuffles only two rows of one type. Anything else moves piece by piece.
static bool convert_shuffle(CnBuilder *b, CnOp op) {
  CnValue first = vector_shuffle_v1(op), second = vector_shuffle_v2(op);
  CnValue sources[] = {cn_converted(first), cn_converted(second)};
  CnInts picks = vector_shuffle_mask(op);
  if (is_row(first) && cn_same(cn_value_type(first), cn_value_type(second)))
    return cn_convert_to(op, llvm_shufflevector(b, sources[0], sources[1], picks));
  int64_t length = cn_dim(cn_value_type(first), 0);
  CnValue result = llvm_mlir_poison(b, cn_llvm_result_type(op));
  for (int i = 0; i < picks.count; i++) {
    int64_t pick = picks.items[i];
    CnValue source = sources[pick >= length];
    if (pick >= length) pick -= length;
    if (is_row(first)) {
      CnValue element = llvm_extractelement(b, source, cn_llvm_index(b, pick));
      result = llvm_insertelement(b, result, element, cn_llvm_index(b, i));
    } else if (pick != VECTOR_POISON_INDEX) {
      result = llvm_insertvalue(b, result, llvm_extractvalue(b, source, cn_ints(pick)), cn_ints(i));
    }
  }
  return cn_convert_to(op, result);
}

static bool convert_interleave(CnBuilder *b, CnOp op) {
  if (!is_row(cn_op_result(op, 0))) return false;
  CnValue lhs = cn_converted(vector_interleave_lhs(op)),
          rhs = cn_converted(vector_interleave_rhs(op));
  CnType type = cn_llvm_result_type(op);
  if (vector_is_scalable(type))
    return cn_convert_to(op, llvm_intr_vector_interleave2(b, type, lhs, rhs));
  CnInts picks = {};
  for (int64_t i = 0, length = cn_dim(type, 0); i < length; i++)
    cn_push(&picks, i / 2 + i % 2 * (length / 2));
  return cn_convert_to(op, llvm_shufflevector(b, lhs, rhs, picks));
}

static bool convert_deinterleave(CnBuilder *b, CnOp op) {
  if (!is_row(vector_deinterleave_source(op))) return false;
  CnValue source = cn_converted(vector_deinterleave_source(op));
  CnType half = cn_llvm_result_type(op);
  if (vector_is_scalable(half)) {
    CnValue pair =
        llvm_intr_vector_deinterleave2(b, llvm_struct_of(b->ctx, cn_types(half, half)), source);
    return cn_llvm_convert_to_pair(b, op, pair);
  }
  CnValues halves = {};
  CnValue unused = llvm_mlir_poison(b, cn_value_type(source));
  for (int parity = 0; parity < 2; parity++) {
    CnInts picks = {};
    for (int64_t i = 0; i < cn_dim(half, 0); i++) cn_push(&picks, 2 * i + parity);
    cn_push(&halves, llvm_shufflevector(b, source, unused, picks));
  }
  return cn_convert_to_all(op, halves);
}

static bool convert_bitcast(CnBuilder *b, CnOp op) {
  return is_row(cn_op_result(op, 0)) && cn_some(cn_llvm_result_type(op)) &&
         cn_convert_to(
             op, llvm_bitcast(b, cn_llvm_result_type(op), cn_converted(vector_bitcast_source(op))));
}

static bool convert_fma(CnBuilder *b, CnOp op) {
  if (!is_row(cn_op_result(op, 0)) || !cn_is_float(cn_element_type(cn_llvm_result_type(op))))
    return false;
  return cn_convert_to(op, llvm_intr_fmuladd(b, cn_converted(vector_fma_lhs(op)),
                                             cn_converted(vector_fma_rhs(op)),
                                             cn_converted(vector_fma_acc(op))));
}

const CnRule vector_to_llvm_rules[] = {
    CN_RULE(VECTOR_BROADCAST, convert_broadcast),
    CN_RULE(VECTOR_FROM_ELEMENTS, convert_from_elements),
    CN_RULE(VECTOR_TO_ELEMENTS, convert_to_elements),
    CN_RULE(VECTOR_STEP, convert_step),
    CN_TO_LLVM(VECTOR_VSCALE, LLVM_INTR_VSCALE),
    CN_RULE(VECTOR_CREATE_MASK, convert_create_mask),
    CN_RULE(VECTOR_EXTRACT, convert_extract),
    CN_RULE(VECTOR_INSERT, convert_insert),
    CN_RULE(VECTOR_SCALABLE_EXTRACT, convert_scalable_extract),
    CN_RULE(VECTOR_SCALABLE_INSERT, convert_scalable_insert),
    CN_RULE(VECTOR_SHUFFLE, convert_shuffle),
    CN_RULE(VECTOR_INTERLEAVE, convert_interleave),
    CN_RULE(VECTOR_DEINTERLEAVE, convert_deinterleave),
    CN_RULE(VECTOR_BITCAST, convert_bitcast),
    CN_RULE(VECTOR_FMA, convert_fma),
    {},
};
