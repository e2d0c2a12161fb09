// Making masks, and vector.mask, which applies one to another op.
#include "internal.h"

// --- What is known of a mask ---

// A mask of rank 0 has one bound, as if it were a vector<1xi1>.
static VectorDims bounded_dims(CnType mask) {
  VectorDims dims = vector_dims(mask);
  if (!dims.count) cn_push(&dims, (VectorDim){1, false});
  return dims;
}

static VectorMaskState constant_mask_state(CnOp op) {
  CnInts bounds = vector_constant_mask_mask_dim_sizes(op);
  if (cn_contains(bounds, 0)) return VECTOR_MASK_ALL_FALSE;
  bool is_full =
      !cn_rank(cn_result_type(op)) || cn_list_equal(bounds, cn_shape(cn_result_type(op)));
  return is_full ? VECTOR_MASK_ALL_TRUE : VECTOR_MASK_UNKNOWN;
}

VectorMaskState vector_mask_state(CnValue mask) {
  CnOp op = cn_value_op(mask);
  CnInt bit;
  if (cn_match_int(mask, &bit))
    return cn_int_is_zero(bit) ? VECTOR_MASK_ALL_FALSE : VECTOR_MASK_ALL_TRUE;
  if (cn_op_is(op, VECTOR_CONSTANT_MASK)) return constant_mask_state(op);
  if (!cn_op_is(op, VECTOR_CREATE_MASK)) return VECTOR_MASK_UNKNOWN;
  CN_FOR (operand, vector_create_mask_operands(op)) {
    int64_t bound;
    if (cn_match_int64(operand, &bound) && bound <= 0) return VECTOR_MASK_ALL_FALSE;
  }
  return VECTOR_MASK_UNKNOWN;
}

// --- constant_mask and create_mask ---

static bool verify_bound_count(CnOp op, int count) {
  int wanted = bounded_dims(cn_result_type(op)).count;
  return count == wanted ||
         cn_op_error(op, "needs %s for %s, but has %d", cn_plural(wanted, "size"),
                     cn_type_text(cn_result_type(op)), count);
}

bool vector_create_mask_verify(CnOp op) { return verify_bound_count(op, cn_op_operand_count(op)); }

bool vector_constant_mask_verify(CnOp op) {
  CnInts bounds = vector_constant_mask_mask_dim_sizes(op);
  VectorDims dims = bounded_dims(cn_result_type(op));
  if (!verify_bound_count(op, bounds.count)) return false;
  for (int i = 0; i < bounds.count; i++) {
    int64_t bound = bounds.items[i], size = dims.items[i].size;
    if (bound < 0 || bound > size)
      return cn_op_error(op, "has the sizes %s, which do not fit in %s", cn_ints_text(bounds),
                         cn_type_text(cn_result_type(op)));
    if (dims.items[i].is_scalable && bound && bound != size)
      return cn_op_error(op, "must set all or none of the scalable dimension %d", i);
    if ((bound == 0) != (bounds.items[0] == 0))
      return cn_op_error(op, "has the sizes %s, but if one is 0, all must be",
                         cn_ints_text(bounds));
  }
  return true;
}

CnFold vector_constant_mask_fold(CnOp op) {
  VectorMaskState state = constant_mask_state(op);
  if (state == VECTOR_MASK_UNKNOWN) return CN_NO_FOLD;
  CnAttr bit = cn_bool_attr(cn_op_context(op), state == VECTOR_MASK_ALL_TRUE);
  return cn_fold_attr(cn_splat_attr(cn_result_type(op), bit));
}

CnValue vector_clamped_mask(CnBuilder *b, CnType type, CnInts bounds) {
  VectorDims dims = bounded_dims(type);
  CnInts clamped = {};
  for (int i = 0; i < dims.count; i++)
    cn_push(&clamped, cn_max(0, cn_min(bounds.items[i], dims.items[i].size)));
  if (cn_contains(clamped, 0)) clamped = cn_ints_filled(dims.count, 0);
  return vector_constant_mask(b, type, clamped);
}

bool vector_match_vscale_multiple(CnValue value, int64_t *factor) {
  CnOp product;
  *factor = 1;
  if (cn_defined_by(value, VECTOR_VSCALE, nullptr)) return true;
  if (!cn_defined_by(value, ARITH_MULI, &product)) return false;
  CnValue lhs = arith_muli_lhs(product), rhs = arith_muli_rhs(product);
  if (cn_defined_by(lhs, VECTOR_VSCALE, nullptr)) return cn_match_int64(rhs, factor);
  return cn_defined_by(rhs, VECTOR_VSCALE, nullptr) && cn_match_int64(lhs, factor);
}

// create_mask(constants)  =>  constant_mask. A scalable dimension must be all set or all clear.
static bool make_mask_constant(CnBuilder *b, CnOp op) {
  VectorDims dims = bounded_dims(cn_result_type(op));
  CnInts bounds = {};
  CN_FOR (operand, vector_create_mask_operands(op)) {
    VectorDim dim = dims.items[bounds.count];
    int64_t bound;
    if (cn_match_int64(operand, &bound)) {
      if (dim.is_scalable && bound >= 0) return false;
    } else if (!vector_match_vscale_multiple(operand, &bound) || bound < dim.size) {
      return false;
    }
    cn_push(&bounds, bound);
  }
  return cn_replace(op, vector_clamped_mask(b, cn_result_type(op), bounds));
}

const CnPattern vector_create_mask_patterns[] = {CN_PATTERN(make_mask_constant), {}};

// --- mask: questions and building ---

static CnBlock body_of(CnOp op) { return cn_region_entry(vector_mask_mask_region(op)); }

CnType vector_expected_mask_type(CnOp op) {
  CnType i1 = cn_int_type(cn_op_context(op), 1);
  switch (cn_op_kind(op)) {
  case VECTOR_CONTRACT: return vector_type_of(vector_contract_bounds(op), i1);
  case VECTOR_REDUCTION: return cn_with_element(type_of(vector_reduction_vector(op)), i1);
  case VECTOR_MULTI_REDUCTION:
    return cn_with_element(type_of(vector_multi_reduction_source(op)), i1);
  case VECTOR_OUTERPRODUCT: return cn_with_element(cn_result_type(op), i1);
  case VECTOR_GATHER: return cn_with_element(type_of(vector_gather_indices(op)), i1);
  case VECTOR_TRANSFER_READ:
  case VECTOR_TRANSFER_WRITE: {
    VectorTransfer transfer = vector_transfer(op);
    return vector_transfer_mask_type(transfer.type, transfer.map);
  }
  default: return (CnType){};
  }
}

CnOp vector_masked_op(CnOp mask_op) { return cn_op_prev(cn_block_last(body_of(mask_op))); }

CnOp vector_masking_root(CnOp op) {
  CnOp parent = cn_op_parent(op);
  return cn_op_is(parent, VECTOR_MASK) ? parent : op;
}

CnValue vector_enclosing_mask(CnOp op) {
  CnOp parent = cn_op_parent(op);
  return cn_op_is(parent, VECTOR_MASK) ? vector_mask_mask(parent) : CN_NO_VALUE;
}

CnOp vector_wrap_in_mask(CnOp op, CnValue mask, CnValue passthru) {
  if (cn_null(mask)) return op;
  CnBuilder outside = cn_builder_before(op);
  CnOp wrapper = vector_mask(&outside, cn_op_result_types(op), mask, passthru);
  CnBlock body = cn_block_append(vector_mask_mask_region(wrapper), (CnTypes){}, outside.loc);
  CnBuilder inside = cn_builder_at_end(body, outside.loc);
  cn_op_move(op, &inside);
  vector_yield(&inside, cn_op_results(op));
  return wrapper;
}

// --- mask: syntax ---

// The text may leave out the yield of the one masked op's results.
static void complete_body(CnParser *p, CnOpSpec *spec) {
  CnBlock body = cn_region_entry(spec->regions.items[0]);
  if (cn_null(body) || !cn_block_has_one_op(body) || cn_op_is(cn_block_last(body), VECTOR_YIELD)) {
    cn_ensure_terminator(p, spec);
    return;
  }
  CnBuilder b = cn_builder_at_end(body, cn_parser_op_loc(p));
  vector_yield(&b, cn_op_results(cn_block_last(body)));
}

// `%mask (, %passthru)? { op } attr-dict : type (-> types)?`
bool vector_mask_parse(CnParser *p, CnOpSpec *spec) {
  CnOperand mask, passthru;
  CnType type;
  if (!cn_parse_operand(p, &mask)) return false;
  bool has_passthru = cn_accept(p, ",");
  if (has_passthru && !cn_parse_operand(p, &passthru)) return false;
  if (!cn_parse_region(p, (CnArguments){}, spec)) return false;
  complete_body(p, spec);
  if (!cn_parse_attr_dict(p, &spec->named) || !cn_parse_colon_type(p, &type) ||
      !cn_parse_arrow_types(p, &spec->result_types) || !cn_resolve(p, mask, type, &spec->operands))
    return false;
  if (!has_passthru) return true;
  if (!spec->result_types.count) return cn_parse_op_error(p, "has a passthru, but no result");
  return cn_resolve(p, passthru, spec->result_types.items[0], &spec->operands);
}

void vector_mask_print(CnPrinter *p, CnOp op) {
  cn_print(p, " ");
  cn_print_values(p, cn_op_operands(op));
  cn_print(p, " { ");
  cn_print_op_inline(p, cn_block_first(body_of(op)));
  cn_print(p, " }");
  cn_print_attr_dict(p, op, 0);
  cn_print(p, " : ");
  cn_print_type(p, type_of(vector_mask_mask(op)));
  cn_print_arrow_types(p, cn_op_result_types(op));
}

// --- mask: verifying ---

static bool verify_masked_op(CnOp op, CnOp masked, CnOp yield) {
  if (cn_some(cn_op_prev(masked))) return cn_op_error(op, "may hold only one op to mask");
  CnType wanted = vector_expected_mask_type(masked);
  if (cn_null(wanted))
    return cn_op_error(op, "holds '%s', which cannot be masked", cn_op_name(masked).data);
  if (!cn_list_equal(vector_yield_operands(yield), cn_op_results(masked)))
    return cn_op_error(op, "must yield exactly the results of the op that it masks");
  if (!vector_verify_type(op, "mask", type_of(vector_mask_mask(op)), wanted)) return false;
  CnValue passthru = vector_mask_passthru(op);
  if (cn_null(passthru)) return true;
  if (!cn_op_is(masked, VECTOR_TRANSFER_READ))
    return cn_op_error(op, "has a passthru, which '%s' does not take", cn_op_name(masked).data);
  return vector_verify_type(op, "passthru", type_of(passthru), cn_result_type(op));
}

bool vector_mask_verify_regions(CnOp op) {
  CnOp yield = cn_block_last(body_of(op));
  if (!cn_op_is(yield, VECTOR_YIELD)) return cn_op_error(op, "must end with vector.yield");
  if (!cn_verify_types_match(op, cn_op_result_types(op), "result", cn_op_operand_types(yield),
                             "its yield"))
    return false;
  CnOp masked = vector_masked_op(op);
  return cn_null(masked) || verify_masked_op(op, masked, yield);
}

// --- mask: simplifying ---

// mask(true, passthru) { op }  =>  op; mask(true) { yield op }
static void unmask_if_full(CnOp op, CnOp masked) {
  if (vector_mask_state(vector_mask_mask(op)) != VECTOR_MASK_ALL_TRUE) return;
  cn_op_move_before(masked, op);
  vector_mask_set_passthru(op, CN_NO_VALUE);
}

// mask(m) { yield xs }  =>  xs
CnFolds vector_mask_fold_results(CnOp op) {
  CnFolds folds = {};
  CnOp masked = vector_masked_op(op);
  if (cn_some(masked)) unmask_if_full(op, masked);
  if (cn_some(masked) || cn_some(vector_mask_passthru(op))) return folds;
  CN_FOR (value, vector_yield_operands(cn_block_last(body_of(op))))
    cn_push(&folds, cn_fold_value(value));
  return folds;
}

// mask(m, passthru) { yield x }  =>  select(m, x, passthru)
static bool select_in_empty_mask(CnBuilder *b, CnOp op) {
  CnValue mask = vector_mask_mask(op), passthru = vector_mask_passthru(op);
  if (cn_some(vector_masked_op(op)) || cn_null(passthru) || cn_op_result_count(op) != 1)
    return false;
  CnType type = cn_result_type(op);
  if (!cn_is_vector(type) || !cn_same(type_of(passthru), type)) return false;
  if (!cn_list_equal(vector_dims(type), vector_dims(type_of(mask)))) return false;
  CnValue value = cn_at(vector_yield_operands(cn_block_last(body_of(op))), 0);
  return cn_replace(op, arith_select(b, mask, value, passthru));
}

const CnPattern vector_mask_patterns[] = {CN_PATTERN(select_in_empty_mask), {}};
