// Simplifying transfers. On tensors, a chain of writes shows what a later read finds.
#include "cairn/affine_maps.h"
#include "cairn/dialects/memref_utils.h"
#include "cairn/dialects/tensor_utils.h"
#include "internal.h"

static bool on_tensor(const VectorTransfer *t) { return cn_is_tensor(type_of(t->base)); }

static bool is_masked(CnOp op, const VectorTransfer *t) {
  return cn_some(t->mask) || cn_some(vector_enclosing_mask(op));
}

// Whether a transfer of `kind` defines `value`. If so it goes to `out`.
static bool defined_by_transfer(CnValue value, CnKind kind, VectorTransfer *out) {
  CnOp op;
  if (!cn_defined_by(value, kind, &op)) return false;
  *out = vector_transfer(op);
  return true;
}

// Whether each lane stands for the same place in both.
static bool same_places(const VectorTransfer *a, const VectorTransfer *b) {
  return cn_same(a->type, b->type) && cn_same(a->map, b->map) &&
         cn_list_equal(a->indices, b->indices);
}

static bool starts_at_origin(const VectorTransfer *t) {
  return cn_mixeds_all_are(cn_mixeds_of_values(t->indices), 0);
}

// Whether the vector has just the size of the base along each dimension.
static bool spans_base(const VectorTransfer *t) {
  CnInts shape = cn_shape(type_of(t->base));
  for (int i = 0; i < shape.count; i++)
    if (!vector_dims_equal(vector_transfer_extent(t, i), (VectorDim){shape.items[i], false}))
      return false;
  return cn_map_result_count(t->map) == shape.count && cn_rank(t->type) == shape.count;
}

// --- Folds of both ---

static bool provably_in_bounds(const VectorTransfer *t, int base_dim) {
  int64_t size = cn_dim(type_of(t->base), base_dim), index;
  VectorDim extent = vector_transfer_extent(t, base_dim);
  return size != CN_DYNAMIC && !extent.is_scalable &&
         cn_match_int64(t->indices.items[base_dim], &index) && index <= size - extent.size;
}

// Marks the dimensions that provably stay in bounds and, once all others do, the broadcast ones.
static bool infer_in_bounds(CnOp op, const VectorTransfer *t) {
  if (vector_transfer_is_in_bounds(t)) return false;
  CnInts flags = cn_view(t->in_bounds);
  bool all = true;
  for (int i = 0; i < flags.count; i++) {
    int base_dim = vector_transfer_base_dim(t, i);
    if (flags.items[i] || base_dim < 0) continue;
    if (provably_in_bounds(t, base_dim))
      cn_put(&flags, i, 1);
    else
      all = false;
  }
  if (all) flags = cn_ints_filled(flags.count, 1);
  if (cn_list_equal(flags, t->in_bounds)) return false;
  vector_transferring_set_in_bounds(op, flags);
  return true;
}

static bool drop_full_mask(CnOp op, const VectorTransfer *t) {
  if (cn_null(t->mask) || vector_mask_state(t->mask) != VECTOR_MASK_ALL_TRUE) return false;
  vector_transfer_set_mask(op, CN_NO_VALUE);
  return true;
}

static bool simplify_in_place(CnOp op, const VectorTransfer *t) {
  return infer_in_bounds(op, t) || drop_full_mask(op, t) || memref_fold_casts(op, CN_NO_VALUE);
}

// --- transfer_read ---

// Whether the masks make no difference: there are none, or what is written equals the padding.
static bool masks_agree(const VectorTransfer *write, const VectorTransfer *read) {
  if (cn_some(write->mask) && !cn_same(write->mask, read->mask)) return false;
  if (cn_null(read->mask)) return true;
  CnAttr written = cn_constant(write->vector);
  return is_dense(written) && cn_is_splat(written) &&
         cn_same(cn_element_at(written, 0), cn_constant(read->padding));
}

// read(write(v, t, p), p)  =>  v, also past writes to other places
static CnValue written_vector(const VectorTransfer *read) {
  VectorTransfer write = {.base = read->base};
  while (defined_by_transfer(write.base, VECTOR_TRANSFER_WRITE, &write)) {
    if (same_places(&write, read) && vector_transfer_is_in_bounds(&write) &&
        masks_agree(&write, read))
      return write.vector;
    if (!vector_transfers_are_disjoint(&write, read)) break;
  }
  return CN_NO_VALUE;
}

CnFold vector_transfer_read_fold(CnOp op) {
  VectorTransfer read = vector_transfer(op);
  CnValue written = cn_null(vector_enclosing_mask(op)) ? written_vector(&read) : CN_NO_VALUE;
  if (cn_null(written) && !simplify_in_place(op, &read)) tensor_fold_operand_casts(op);
  return cn_fold_value(written);
}

// Whether both cover the same box of the base, along the same dimensions.
static bool same_box(const VectorTransfer *a, const VectorTransfer *b) {
  for (int i = 0; i < a->indices.count; i++)
    if (cn_map_uses_dim(a->map, i) != cn_map_uses_dim(b->map, i) ||
        !vector_dims_equal(vector_transfer_extent(a, i), vector_transfer_extent(b, i)))
      return false;
  return cn_list_equal(a->indices, b->indices) && vector_transfer_is_in_bounds(a) &&
         vector_transfer_is_in_bounds(b);
}

// read(write(v, t, p), p) with another map  =>  transpose(broadcast(v))
static bool rearrange_written_vector(CnBuilder *b, CnOp op) {
  VectorTransfer write;
  if (!defined_by_transfer(vector_transfer_read_base(op), VECTOR_TRANSFER_WRITE, &write))
    return false;
  VectorTransfer read = vector_transfer(op);
  CnType element = cn_element_type(read.type);
  int rank = cn_rank(read.type), added = rank - cn_rank(write.type), next_added = 0;
  if (is_masked(op, &read) || cn_some(write.mask) || !same_box(&read, &write)) return false;
  if (!rank || rank != cn_map_result_count(read.map)) return false;
  if (!cn_same(element, cn_element_type(write.type))) return false;
  CnInts permutation = {};
  VectorDims dims = vector_dims(read.type);
  for (int i = 0; i < rank; i++) {
    int base_dim = vector_transfer_base_dim(&read, i);
    int source = base_dim < 0 ? next_added++ : added + cn_map_find_dim(write.map, base_dim);
    cn_push(&permutation, source);
    cn_put(&dims, source, vector_dim(read.type, i));
  }
  CnValue wide = vector_broadcast(b, vector_type_of(dims, element), write.vector);
  return cn_replace(op, vector_transposed(b, wide, permutation));
}

const CnPattern vector_transfer_read_patterns[] = {CN_PATTERN(rearrange_written_vector), {}};

// --- transfer_write ---

static bool moves_whole_tensor(const VectorTransfer *t) {
  return cn_rank(t->type) && vector_transfer_is_minor_identity(t) &&
         vector_transfer_is_in_bounds(t) && spans_base(t) && starts_at_origin(t);
}

// write(read(t, p), t, p)  =>  t, and write(read(s), t)  =>  s if both move a whole tensor
static CnValue copied_tensor(CnOp op, const VectorTransfer *write) {
  VectorTransfer read;
  if (!on_tensor(write) || !defined_by_transfer(write->vector, VECTOR_TRANSFER_READ, &read))
    return CN_NO_VALUE;
  bool writes_back = cn_same(read.base, write->base) && same_places(&read, write);
  // MLIR takes masks only on a whole tensor. That is right if no padding is written.
  if (cn_some(read.mask) || cn_some(write->mask))
    writes_back &=
        moves_whole_tensor(write) && (cn_null(read.mask) || cn_same(read.mask, write->mask));
  if (writes_back) return read.base;
  bool is_copy = cn_same(type_of(read.base), type_of(write->base)) && !is_masked(op, write) &&
                 cn_null(read.mask) && moves_whole_tensor(&read) && moves_whole_tensor(write);
  return is_copy ? read.base : CN_NO_VALUE;
}

CnFolds vector_transfer_write_fold_results(CnOp op) {
  VectorTransfer write = vector_transfer(op);
  CnValue copied = copied_tensor(op, &write);
  CnFolds folds = {};
  if (cn_some(copied))
    cn_push(&folds, cn_fold_value(copied));
  else
    simplify_in_place(op, &write);
  return folds;
}

// write(w, write(v, t, p), p)  =>  write(w, t, p), also past writes to other places that nothing
// else looks at
static bool skip_overwritten_write(CnBuilder *b, CnOp op) {
  if (!cn_defined_by(vector_transfer_write_base(op), VECTOR_TRANSFER_WRITE, nullptr)) return false;
  if (cn_some(vector_enclosing_mask(op))) return false;
  VectorTransfer write = vector_transfer(op), earlier;
  CnOp user = op;
  for (CnValue base = write.base; defined_by_transfer(base, VECTOR_TRANSFER_WRITE, &earlier);
       base = earlier.base) {
    if (same_places(&earlier, &write) && cn_same(earlier.mask, write.mask)) {
      vector_transfer_write_set_base(user, earlier.base);
      return true;
    }
    if (!vector_transfers_are_disjoint(&earlier, &write) || !cn_value_has_one_use(base)) break;
    user = cn_value_op(base);
  }
  return false;
}

// write(v, cast(t))  =>  cast(write(v, t)), if the cast only forgets sizes. The new cast stands
// outside a vector.mask, which holds just one op.
static bool write_before_cast(CnBuilder *b, CnOp op) {
  CnValue base = vector_transfer_write_base(op), source = tensor_skip_cast(base);
  if (cn_same(source, base)) return false;
  CnOp root = vector_masking_root(op);
  CnBuilder at = cn_builder_before(root);
  VectorTransfer write = vector_transfer(op);
  write.base = source;
  CnOp moved = vector_transfer_create(&at, &write);
  cn_op_set_discardable(moved, cn_op_discardable(op));
  moved = vector_wrap_in_mask(moved, vector_enclosing_mask(op), CN_NO_VALUE);
  return tensor_replace_with_casts(&at, root, cn_op_results(moved));
}

// Whether `extract` takes the leading corner of what a write has just filled, in the size of
// `target`, and nothing else uses either.
static bool takes_corner_of_write(CnOp extract, CnSlice target, VectorTransfer *write) {
  CnValue written = tensor_extract_slice_source(extract);
  if (!defined_by_transfer(written, VECTOR_TRANSFER_WRITE, write)) return false;
  if (!cn_value_has_one_use(written) || !cn_value_has_one_use(cn_op_result(extract, 0)))
    return false;
  return cn_slices_equal(cn_op_slice(extract), cn_whole_slice(target.sizes)) &&
         cn_rank(cn_result_type(extract)) == cn_rank(write->type) && cn_null(write->mask) &&
         starts_at_origin(write) && spans_base(write);
}

// insert_slice(extract_slice(write(v, t)), d)  =>  insert_slice(write(v, extract_slice(d)), d)
// This lets bufferization write straight into d.
static bool write_into_destination_slice(CnBuilder *b, CnOp insert) {
  CnOp extract;
  VectorTransfer write;
  if (!cn_defined_by(tensor_insert_slice_source(insert), TENSOR_EXTRACT_SLICE, &extract))
    return false;
  CnSlice slice = cn_op_slice(insert);
  if (!cn_mixeds_all_are(slice.strides, 1) || !takes_corner_of_write(extract, slice, &write))
    return false;
  b->loc = cn_op_loc(extract);
  write.base =
      tensor_extract_slice_of(b, cn_result_type(extract), tensor_insert_slice_dest(insert), slice);
  write.in_bounds = (CnInts){};
  b->loc = cn_value_loc(tensor_extract_slice_source(extract));
  tensor_insert_slice_set_source(insert, cn_op_result(vector_transfer_create(b, &write), 0));
  return true;
}

const CnPattern vector_transfer_write_patterns[] = {
    CN_PATTERN(write_before_cast),
    CN_PATTERN(skip_overwritten_write),
    CN_PATTERN_ON(TENSOR_INSERT_SLICE, write_into_destination_slice),
    {}};
