// Transfers with simpler maps, and loads and stores in place of the simplest.
#include "cairn/layout.h"
#include "lowering.h"

// --- Maps ---

// Whether moving result i of `map` to order[i] gives a minor identity, but for broadcasts.
static bool match_permuted_minor_identity(CnAffineMap map, CnInts *order) {
  int rank = cn_map_result_count(map), skipped = cn_map_dim_count(map) - rank;
  *order = cn_map_result_dims(map);
  for (int i = 0; i < rank; i++) {
    int64_t dim = order->items[i];
    if (dim >= 0 && dim < skipped) return false;
    if (dim >= 0) cn_put(order, i, dim - skipped);
  }
  int64_t vacant = 0;
  for (int i = 0; i < rank; i++) {
    if (order->items[i] >= 0) continue;
    while (cn_contains(*order, vacant)) vacant++;
    cn_put(order, i, vacant);
  }
  return true;
}

static bool is_iota(CnInts order) { return cn_list_equal(order, cn_ints_iota(order.count)); }

static bool is_broadcast_minor_identity(CnAffineMap map) {
  CnInts order;
  return cn_map_result_count(map) <= cn_map_dim_count(map) &&
         match_permuted_minor_identity(map, &order) && is_iota(order);
}

// Makes dimension i of the vector the one that was dims[i].
static void select_dims(VectorTransfer *t, CnInts dims) {
  VectorDims selected = {};
  CN_FOR (dim, dims) cn_push(&selected, vector_dim(t->type, (int)dim));
  t->type = vector_type_of(selected, cn_element_type(t->type));
  t->map = cn_map_select_results(t->map, dims);
  t->in_bounds = cn_permute_ints(t->in_bounds, dims);
}

// It does not if the elements of the base are vectors, which take the last dimensions.
static bool maps_every_dim(const VectorTransfer *t) {
  return cn_map_result_count(t->map) == cn_rank(t->type);
}

static bool is_unmasked(CnOp op) { return cn_null(vector_enclosing_mask(op)); }

static CnValue build_read(CnBuilder *b, const VectorTransfer *t) {
  return cn_op_result(vector_transfer_create(b, t), 0);
}

// read {permuted map}  =>  transpose(read {minor identity}), and likewise before a write
static bool split_off_transpose(CnBuilder *b, CnOp op) {
  VectorTransfer t = vector_transfer(op);
  CnInts order;
  if (!is_unmasked(op) || !maps_every_dim(&t)) return false;
  if (!match_permuted_minor_identity(t.map, &order) || is_iota(order)) return false;
  CnInts inverse = cn_invert_permutation(order);
  select_dims(&t, inverse);
  if (!t.is_write) return cn_replace(op, vector_transposed(b, build_read(b, &t), order));
  t.vector = vector_transposed(b, t.vector, inverse);
  return cn_replace_with_op(op, vector_transfer_create(b, &t));
}

// read {(0, ..., 0, dims)}  =>  broadcast(read {(dims)})
static bool split_off_broadcast(CnBuilder *b, CnOp op) {
  VectorTransfer t = vector_transfer(op);
  int rank = cn_rank(t.type), leading = 0;
  if (!maps_every_dim(&t)) return false;
  while (leading < rank && vector_transfer_base_dim(&t, leading) < 0) leading++;
  if (!leading || !is_unmasked(op)) return false;
  select_dims(&t, cn_slice(cn_ints_iota(rank), leading, rank));
  if (!is_broadcast_minor_identity(t.map)) return false;
  return cn_replace(op, vector_broadcast(b, cn_result_type(op), build_read(b, &t)));
}

static CnValue add_unit_dims(CnBuilder *b, CnValue vector, int count) {
  VectorDims dims = {};
  for (int i = 0; i < count; i++) cn_push(&dims, (VectorDim){1, false});
  cn_append(&dims, vector_dims(type_of(vector)));
  return vector_broadcast(b, vector_type_of(dims, cn_element_type(type_of(vector))), vector);
}

// A write that skips dimensions of its base  =>  one that writes a single element along them
static bool fill_skipped_dims(CnBuilder *b, CnOp op) {
  VectorTransfer t = vector_transfer(op);
  CnInts order, written = cn_map_result_dims(t.map), dims = {};
  if (!is_unmasked(op) || match_permuted_minor_identity(t.map, &order)) return false;
  int base_rank = cn_map_dim_count(t.map), first = base_rank;
  CN_FOR (dim, written) first = (int)cn_min(first, dim);
  int added = base_rank - first - written.count, kept = 0;
  CnInts mask_order = {};
  for (int dim = first; dim < base_rank; dim++) {
    bool is_written = cn_contains(written, dim);
    cn_push(&mask_order, is_written ? added + kept++ : dims.count);
    if (!is_written) cn_push(&dims, dim);
  }
  t.vector = add_unit_dims(b, t.vector, added);
  if (cn_some(t.mask)) t.mask = vector_transposed(b, add_unit_dims(b, t.mask, added), mask_order);
  CnInts in_bounds = cn_ints_filled(added, 1);
  cn_append(&in_bounds, t.in_bounds);
  cn_append(&dims, written);
  t.in_bounds = in_bounds;
  t.map = cn_projection_map(b->ctx, base_rank, dims);
  return cn_replace_with_op(op, vector_transfer_create(b, &t));
}

void vector_lower_transfer_maps(CnOp op) {
  static const CnPattern patterns[] = {
      CN_PATTERN_ON(VECTOR_TRANSFER_READ, split_off_transpose),
      CN_PATTERN_ON(VECTOR_TRANSFER_READ, split_off_broadcast),
      CN_PATTERN_ON(VECTOR_TRANSFER_WRITE, split_off_transpose),
      CN_PATTERN_ON(VECTOR_TRANSFER_WRITE, fill_skipped_dims),
      {},
  };
  vector_apply_lowerings(op, patterns, 0, nullptr);
}

// --- Loads and stores ---

// Whether a load or a store of `type` can do what the transfer does.
static bool is_contiguous(CnOp op, const VectorTransfer *t, CnType type) {
  CnType base = type_of(t->base), element = cn_element_type(base);
  return cn_rank(type) <= 1 && is_unmasked(op) && cn_is_memref(base) &&
         cn_has_unit_inner_stride(base) && vector_transfer_is_in_bounds(t) &&
         cn_same(element, cn_is_vector(element) ? type : cn_element_type(type)) &&
         (cn_null(t->mask) || (cn_rank(type) == 1 && !cn_is_vector(element)));
}

// A contiguous read that is in bounds  =>  load or maskedload
static bool read_to_load(CnBuilder *b, CnOp op) {
  VectorTransfer t = vector_transfer(op);
  if (cn_rank(t.type) > 1 || !is_broadcast_minor_identity(t.map)) return false;
  bool broadcasts = vector_transfer_has_broadcast(&t);
  CnType type = broadcasts ? cn_vector_type(cn_ints(1), cn_element_type(t.type)) : t.type;
  if (!is_contiguous(op, &t, type)) return false;
  CnValue loaded = cn_null(t.mask) ? vector_load(b, type, t.base, t.indices)
                                   : vector_maskedload(b, type, t.base, t.indices, t.mask,
                                                       vector_broadcast(b, type, t.padding));
  return cn_replace(op, broadcasts ? vector_broadcast(b, t.type, loaded) : loaded);
}

// A contiguous write that is in bounds  =>  store or maskedstore
static bool write_to_store(CnBuilder *b, CnOp op) {
  VectorTransfer t = vector_transfer(op);
  if (!vector_transfer_is_minor_identity(&t) || !is_contiguous(op, &t, t.type)) return false;
  return cn_replace_with_op(op, cn_null(t.mask)
                                    ? vector_store(b, t.vector, t.base, t.indices)
                                    : vector_maskedstore(b, t.base, t.indices, t.mask, t.vector));
}

// A transfer of one row that may be out of bounds  =>  one whose mask ends where the base does
static bool mask_out_of_bounds(CnBuilder *b, CnOp op) {
  VectorTransfer t = vector_transfer(op);
  if (cn_rank(t.type) != 1 || t.in_bounds.count != 1 || vector_transfer_is_in_bounds(&t) ||
      !is_unmasked(op) || cn_is_vector(cn_element_type(type_of(t.base))))
    return false;
  int dim = vector_transfer_base_dim(&t, 0);
  if (dim < 0) return false;
  CnValue left = arith_subi(b, vector_base_size(b, t.base, dim), t.indices.items[dim]);
  CnValue mask = vector_create_mask(b, vector_transfer_mask_type(t.type, t.map), cn_values(left));
  if (cn_some(t.mask)) mask = arith_andi(b, mask, t.mask);
  vector_transfer_set_mask(op, mask);
  vector_transferring_set_in_bounds(op, cn_ints(1));
  return true;
}

const CnPattern vector_transfer_lowerings[] = {
    CN_PATTERN_ON(VECTOR_TRANSFER_READ, read_to_load),
    CN_PATTERN_ON(VECTOR_TRANSFER_WRITE, write_to_store),
    CN_PATTERN_ON(VECTOR_TRANSFER_READ, mask_out_of_bounds),
    CN_PATTERN_ON(VECTOR_TRANSFER_WRITE, mask_out_of_bounds),
    {},
};
