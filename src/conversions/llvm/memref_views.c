// The memref ops that only read a descriptor, or make one from another.
#include "cairn/affine_maps.h"
#include "cairn/dataflow.h"
#include "conversions/llvm/memref.h"

// --- The ranked descriptor, in memory, that an unranked one points to ---

// Of one of the pointers, or of what follows them.
static CnValue field_address(CnBuilder *b, CnType pointer, CnValue address, int field) {
  return field ? cn_llvm_member_address(b, address, pointer, cn_ints(field)) : address;
}

static CnValue load_pointer(CnBuilder *b, CnType pointer, CnValue address, int field) {
  return llvm_load(b, pointer, field_address(b, pointer, address, field));
}

CnValue memref_to_llvm_pointer(CnBuilder *b, CnValue memref, int field) {
  CnType type = cn_value_type(memref);
  if (cn_is_ranked(type)) return cn_descriptor_field(b, cn_converted(memref), field);
  CnValue address = cn_descriptor_field(b, cn_converted(memref), CN_UNRANKED_DESCRIPTOR);
  return load_pointer(b, cn_llvm_pointer_type(type), address, field);
}

CnValue memref_to_llvm_spill(CnBuilder *b, CnValue descriptor) {
  CnValue one = llvm_mlir_constant(b, cn_int_type(b->ctx, 64), cn_index_attr(b->ctx, 1));
  return cn_llvm_spill(b, descriptor, one);
}

// The address of the offset or of the first size.
static CnValue index_address(CnBuilder *b, CnType memref, CnValue address, int field) {
  CnType pointer = cn_llvm_pointer_type(memref), index = cn_llvm_index_type(b->ctx);
  CnTypes fields = cn_types(pointer, pointer, index, index);
  CnType layout = llvm_struct_of(b->ctx, cn_slice(fields, 0, field + 1));
  return cn_llvm_member_address(b, address, layout, cn_ints(0, field));
}

typedef struct {
  CnValue allocated, aligned, offset;
} Base;

static Base base_of(CnBuilder *b, CnValue memref, bool with_offset) {
  CnType type = cn_value_type(memref), pointer = cn_llvm_pointer_type(type);
  CnValue source = cn_converted(memref);
  Base base = {};
  if (cn_is_ranked(type)) {
    base.allocated = cn_descriptor_field(b, source, CN_MEMREF_ALLOCATED);
    base.aligned = cn_descriptor_field(b, source, CN_MEMREF_ALIGNED);
    if (with_offset) base.offset = cn_descriptor_field(b, source, CN_MEMREF_OFFSET);
    return base;
  }
  CnValue address = cn_descriptor_field(b, source, CN_UNRANKED_DESCRIPTOR);
  base.allocated = load_pointer(b, pointer, address, CN_MEMREF_ALLOCATED);
  base.aligned = load_pointer(b, pointer, address, CN_MEMREF_ALIGNED);
  if (with_offset)
    base.offset = llvm_load(b, cn_llvm_index_type(b->ctx),
                            field_address(b, pointer, address, CN_MEMREF_OFFSET));
  return base;
}

static void store_pointers(CnBuilder *b, CnValue address, Base base) {
  llvm_store(b, base.allocated, address);
  llvm_store(b, base.aligned,
             field_address(b, cn_value_type(base.aligned), address, CN_MEMREF_ALIGNED));
}

typedef struct {
  CnValue descriptor, address, size;
} Unranked;

// The result of `op`, which points to a ranked descriptor on the stack that is yet to be filled.
static Unranked new_unranked(CnBuilder *b, CnOp op, CnValue rank) {
  Unranked result = {llvm_mlir_poison(b, cn_llvm_result_type(op)), {}, {}};
  result.descriptor = cn_descriptor_with(b, result.descriptor, CN_UNRANKED_RANK, rank);
  result.size = cn_descriptor_ranked_size(b, result.descriptor);
  result.address = llvm_alloca(b, llvm_pointer(b->ctx, 0), result.size, cn_int_type(b->ctx, 8));
  result.descriptor =
      cn_descriptor_with(b, result.descriptor, CN_UNRANKED_DESCRIPTOR, result.address);
  return result;
}

// --- Questions ---

static CnValue size_of_ranked(CnBuilder *b, CnType type, CnValue descriptor, CnValue index) {
  int64_t dim;
  if (cn_match_int64(index, &dim) && dim >= 0 && dim < cn_rank(type))
    return cn_dim(type, (int)dim) == CN_DYNAMIC
               ? cn_descriptor_item(b, descriptor, CN_MEMREF_SIZES, (int)dim)
               : cn_llvm_index(b, cn_dim(type, (int)dim));
  CnValue one = cn_llvm_index(b, 1), sizes = cn_descriptor_field(b, descriptor, CN_MEMREF_SIZES);
  CnValue slot = cn_llvm_spill(b, sizes, one);
  CnValue address = llvm_getelementptr(b, cn_value_type(slot), slot, cn_values(cn_converted(index)),
                                       cn_ints(0, LLVM_DYNAMIC_INDEX), cn_value_type(sizes));
  return llvm_load(b, cn_value_type(one), address);
}

static bool convert_dim(CnBuilder *b, CnOp op) {
  CnValue source = cn_converted(memref_dim_source(op)), index = memref_dim_index(op);
  CnType type = cn_value_type(memref_dim_source(op)), result = cn_llvm_result_type(op);
  if (cn_is_ranked(type))
    return cn_rank(type) && cn_convert_to(op, size_of_ranked(b, type, source, index));
  CnValue offset = index_address(b, type, cn_descriptor_field(b, source, CN_UNRANKED_DESCRIPTOR),
                                 CN_MEMREF_OFFSET);
  CnValue distance = llvm_add(b, cn_llvm_index(b, 1), cn_converted(index));
  return cn_convert_to(op, llvm_load(b, result, cn_llvm_advance(b, offset, result, distance)));
}

static bool convert_rank(CnBuilder *b, CnOp op) {
  CnValue memref = memref_rank_memref(op);
  CnType type = cn_value_type(memref);
  return cn_convert_to(op, cn_is_ranked(type)
                               ? cn_llvm_index(b, cn_rank(type))
                               : cn_descriptor_field(b, cn_converted(memref), CN_UNRANKED_RANK));
}

static bool convert_aligned_pointer(CnBuilder *b, CnOp op) {
  CnValue source = memref_extract_aligned_pointer_as_index_source(op);
  return cn_convert_to(op, llvm_ptrtoint(b, cn_llvm_result_type(op),
                                         memref_to_llvm_pointer(b, source, CN_MEMREF_ALIGNED)));
}

static bool convert_metadata(CnBuilder *b, CnOp op) {
  CnValue source = memref_extract_strided_metadata_source(op), descriptor = cn_converted(source);
  CnType buffer = cn_value_type(memref_extract_strided_metadata_base_buffer(op));
  cn_use_known_results(b, op);
  Base base = base_of(b, source, false);
  CnValues results = {};
  cn_push(&results, cn_descriptor_of_static(b, buffer, base.allocated, base.aligned));
  cn_push(&results, cn_descriptor_field(b, descriptor, CN_MEMREF_OFFSET));
  for (int field = CN_MEMREF_SIZES; field <= CN_MEMREF_STRIDES; field++)
    for (int dim = 0; dim < cn_rank(cn_value_type(source)); dim++)
      cn_push(&results, cn_descriptor_item(b, descriptor, field, dim));
  return cn_convert_to_all(op, results);
}

// --- Casts ---

static bool convert_cast(CnBuilder *b, CnOp op) {
  CnType from = cn_value_type(memref_cast_source(op)), to = cn_value_type(memref_cast_dest(op));
  CnValue source = cn_converted(memref_cast_source(op));
  if (cn_null(cn_converted_type(to))) return false;
  if (cn_is_ranked(from) == cn_is_ranked(to)) return cn_convert_to(op, source);
  if (cn_is_ranked(to))
    return cn_convert_to(op, llvm_load(b, cn_converted_type(to),
                                       cn_descriptor_field(b, source, CN_UNRANKED_DESCRIPTOR)));
  CnValue address = memref_to_llvm_spill(b, source);
  return cn_convert_to(
      op, cn_descriptor_pack(b, to, cn_values(cn_llvm_index(b, cn_rank(from)), address)));
}

static CnValue unranked_in_space(CnBuilder *b, CnOp op, CnValue source, CnType from, CnType to) {
  CnValue rank = cn_descriptor_field(b, source, CN_UNRANKED_RANK);
  CnValue address = cn_descriptor_field(b, source, CN_UNRANKED_DESCRIPTOR);
  Unranked result = new_unranked(b, op, rank);
  Base base = {.allocated = load_pointer(b, from, address, CN_MEMREF_ALLOCATED)};
  base.aligned = load_pointer(b, from, address, CN_MEMREF_ALIGNED);
  base.allocated = llvm_addrspacecast(b, to, base.allocated);
  base.aligned = llvm_addrspacecast(b, to, base.aligned);
  store_pointers(b, result.address, base);
  CnValue old_indices = field_address(b, from, address, CN_MEMREF_OFFSET);
  CnValue new_indices = field_address(b, to, result.address, CN_MEMREF_OFFSET);
  llvm_intr_memcpy(b, new_indices, old_indices, llvm_sub(b, result.size, cn_llvm_index(b, 16)),
                   false);
  return result.descriptor;
}

static bool convert_memory_space_cast(CnBuilder *b, CnOp op) {
  CnType from = cn_value_type(memref_memory_space_cast_source(op)),
         to = cn_value_type(memref_memory_space_cast_dest(op));
  if (cn_null(cn_converted_type(to))) return false;
  CnValue source = cn_converted(memref_memory_space_cast_source(op));
  CnType pointer = cn_llvm_pointer_type(to);
  if (!cn_is_ranked(to))
    return cn_convert_to(op, unranked_in_space(b, op, source, cn_llvm_pointer_type(from), pointer));
  CnValues pieces = cn_descriptor_unpack(b, from, source);
  for (int field = CN_MEMREF_ALLOCATED; field <= CN_MEMREF_ALIGNED; field++)
    cn_put(&pieces, field, llvm_addrspacecast(b, pointer, pieces.items[field]));
  return cn_convert_to(op, cn_descriptor_pack(b, to, pieces));
}

// --- Views ---

static CnValue mixed_index(CnBuilder *b, CnMixed mixed) {
  return cn_some(mixed.value) ? cn_converted(mixed.value) : cn_llvm_index(b, mixed.constant);
}

// The result of `op`, with the pointers of `source` and the given offset.
static CnValue start_view(CnBuilder *b, CnOp op, CnValue source, CnMixed offset) {
  CnValue result = llvm_mlir_poison(b, cn_llvm_result_type(op));
  Base base = base_of(b, source, false);
  result = cn_descriptor_with(b, result, CN_MEMREF_ALLOCATED, base.allocated);
  result = cn_descriptor_with(b, result, CN_MEMREF_ALIGNED, base.aligned);
  return cn_descriptor_with(b, result, CN_MEMREF_OFFSET, mixed_index(b, offset));
}

static bool convert_reinterpret_cast(CnBuilder *b, CnOp op) {
  if (cn_null(cn_llvm_result_type(op))) return false;
  CnSlice slice = cn_op_slice(op);
  CnValue result = start_view(b, op, memref_slice_source(op), cn_at(slice.offsets, 0));
  for (int dim = 0; dim < slice.sizes.count; dim++) {
    CnValue size = mixed_index(b, slice.sizes.items[dim]);
    result = cn_descriptor_with_item(b, result, CN_MEMREF_SIZES, dim, size);
    CnValue stride = mixed_index(b, slice.strides.items[dim]);
    result = cn_descriptor_with_item(b, result, CN_MEMREF_STRIDES, dim, stride);
  }
  return cn_convert_to(op, result);
}

static bool convert_transpose(CnBuilder *b, CnOp op) {
  CnValue source = cn_converted(memref_transpose_in(op));
  CnInts order = cn_map_result_dims(memref_transpose_permutation(op));
  if (cn_list_equal(order, cn_ints_iota(order.count))) return cn_convert_to(op, source);
  CnValue result = llvm_mlir_poison(b, cn_value_type(source));
  for (int field = 0; field < CN_MEMREF_SIZES; field++)
    result = cn_descriptor_with(b, result, field, cn_descriptor_field(b, source, field));
  for (int dim = 0; dim < order.count; dim++)
    for (int field = CN_MEMREF_SIZES; field <= CN_MEMREF_STRIDES; field++)
      result = cn_descriptor_with_item(b, result, field, dim,
                                       cn_descriptor_item(b, source, field, (int)order.items[dim]));
  return cn_convert_to(op, result);
}

static bool convert_view(CnBuilder *b, CnOp op) {
  CnType type = cn_value_type(memref_view_result(op));
  if (cn_null(cn_converted_type(type))) return false;
  CnValue source = cn_converted(memref_view_source(op));
  CnValue result = llvm_mlir_poison(b, cn_converted_type(type));
  result = cn_descriptor_with(b, result, CN_MEMREF_ALLOCATED,
                              cn_descriptor_field(b, source, CN_MEMREF_ALLOCATED));
  CnValue aligned =
      cn_llvm_advance(b, cn_descriptor_field(b, source, CN_MEMREF_ALIGNED), cn_int_type(b->ctx, 8),
                      cn_converted(memref_view_byte_shift(op)));
  result = cn_descriptor_with(b, result, CN_MEMREF_ALIGNED, aligned);
  result = cn_descriptor_with(b, result, CN_MEMREF_OFFSET, cn_llvm_index(b, 0));
  CnMixeds sizes = cn_mixeds_join(cn_shape(type), memref_view_sizes(op));
  CnInts strides = cn_memref_strided(type).strides;
  CnValue inner_size = CN_NO_VALUE, stride = CN_NO_VALUE;
  for (int dim = sizes.count - 1; dim >= 0; dim--) {
    CnValue size = mixed_index(b, sizes.items[dim]);
    result = cn_descriptor_with_item(b, result, CN_MEMREF_SIZES, dim, size);
    stride = strides.items[dim] == CN_DYNAMIC ? llvm_mul(b, stride, inner_size)
                                              : cn_llvm_index(b, strides.items[dim]);
    result = cn_descriptor_with_item(b, result, CN_MEMREF_STRIDES, dim, stride);
    inner_size = size;
  }
  return cn_convert_to(op, result);
}

// --- Reshapes ---

static CnValue load_size(CnBuilder *b, CnValue shape, CnValue address) {
  CnType element = cn_converted_type(cn_element_type(cn_value_type(shape)));
  return cn_llvm_resize(b, llvm_load(b, element, address), cn_llvm_index_type(b->ctx), CN_SIGNED);
}

static CnValue reshape_to_ranked(CnBuilder *b, CnOp op, CnType type) {
  CnValue shape = memref_reshape_shape(op), stride = CN_NO_VALUE;
  CnValue result = start_view(b, op, memref_reshape_source(op), cn_mixed_int(0));
  CnInts strides = cn_memref_strided(type).strides;
  for (int dim = cn_rank(type) - 1; dim >= 0; dim--) {
    if (strides.items[dim] != CN_DYNAMIC) stride = cn_llvm_index(b, strides.items[dim]);
    bool is_dynamic = cn_dim(type, dim) == CN_DYNAMIC;
    CnValue size = cn_llvm_index(b, is_dynamic ? dim : cn_dim(type, dim));
    if (is_dynamic)
      size = load_size(b, shape,
                       cn_descriptor_element(b, cn_value_type(shape), cn_converted(shape),
                                             cn_values(size), IN_BOUNDS));
    result = cn_descriptor_with_item(b, result, CN_MEMREF_SIZES, dim, size);
    result = cn_descriptor_with_item(b, result, CN_MEMREF_STRIDES, dim, stride);
    stride = llvm_mul(b, stride, size);
  }
  return result;
}

// for (dim = rank - 1, stride = 1; dim >= 0; stride *= shape[dim--])
//   sizes[dim] = shape[dim], strides[dim] = stride;
static void fill_shape(CnBuilder *b, CnOp op, CnValue rank, CnValue sizes) {
  CnType index = cn_value_type(rank);
  CnValue shape = memref_reshape_shape(op), strides = cn_llvm_advance(b, sizes, index, rank);
  CnValue given = cn_descriptor_field(b, cn_converted(shape), CN_MEMREF_ALIGNED);
  CnValue one = cn_llvm_index(b, 1), last = llvm_sub(b, rank, one);
  CnBlock head, rest = cn_llvm_split_before(op, &head);
  CnRegion region = cn_block_region(rest);
  CnBlock test = cn_block_append(region, cn_types(index, index), b->loc);
  CnBlock body = cn_block_append(region, (CnTypes){}, b->loc);
  cn_block_move(test, region, rest);
  cn_block_move(body, region, rest);
  *b = cn_builder_at_end(head, b->loc);
  llvm_br(b, cn_values(last, one), test);

  *b = cn_builder_at_end(test, b->loc);
  CnValue dim = cn_block_argument(test, 0), stride = cn_block_argument(test, 1);
  CnValue goes_on = llvm_icmp(b, dim, cn_llvm_index(b, 0), LLVM_INT_PREDICATE_SGE);
  llvm_cond_br(b, goes_on, (CnValues){}, (CnValues){}, body, rest);

  *b = cn_builder_at_end(body, b->loc);
  CnType element = cn_converted_type(cn_element_type(cn_value_type(shape)));
  CnValue size = load_size(b, shape, cn_llvm_advance(b, given, element, dim));
  llvm_store(b, size, cn_llvm_advance(b, sizes, index, dim));
  llvm_store(b, stride, cn_llvm_advance(b, strides, index, dim));
  CnValue next_stride = llvm_mul(b, stride, size);
  llvm_br(b, cn_values(llvm_sub(b, dim, one), next_stride), test);
}

static CnValue reshape_to_unranked(CnBuilder *b, CnOp op, CnType type) {
  CnValue rank = cn_descriptor_item(b, cn_converted(memref_reshape_shape(op)), CN_MEMREF_SIZES, 0);
  Unranked result = new_unranked(b, op, rank);
  Base base = base_of(b, memref_reshape_source(op), true);
  store_pointers(b, result.address, base);
  llvm_store(b, base.offset,
             field_address(b, cn_llvm_pointer_type(type), result.address, CN_MEMREF_OFFSET));
  fill_shape(b, op, rank, index_address(b, type, result.address, CN_MEMREF_SIZES));
  return result.descriptor;
}

static bool convert_reshape(CnBuilder *b, CnOp op) {
  CnType type = cn_value_type(memref_reshape_result(op));
  if (cn_null(cn_converted_type(type))) return false;
  if (cn_is_ranked(type)) return cn_convert_to(op, reshape_to_ranked(b, op, type));
  return cn_llvm_may_branch(op) && cn_convert_to(op, reshape_to_unranked(b, op, type));
}

const CnRule memref_view_to_llvm_rules[] = {
    CN_RULE(MEMREF_DIM, convert_dim),
    CN_RULE(MEMREF_RANK, convert_rank),
    CN_RULE(MEMREF_EXTRACT_ALIGNED_POINTER_AS_INDEX, convert_aligned_pointer),
    CN_RULE(MEMREF_EXTRACT_STRIDED_METADATA, convert_metadata),
    CN_RULE(MEMREF_CAST, convert_cast),
    CN_RULE(MEMREF_MEMORY_SPACE_CAST, convert_memory_space_cast),
    CN_RULE(MEMREF_REINTERPRET_CAST, convert_reinterpret_cast),
    CN_RULE(MEMREF_TRANSPOSE, convert_transpose),
    CN_RULE(MEMREF_VIEW, convert_view),
    CN_RULE(MEMREF_RESHAPE, convert_reshape),
    {},
};
