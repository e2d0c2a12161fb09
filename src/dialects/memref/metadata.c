// Questions about a memref: its rank, sizes, strides and offset.
#include "internal.h"

#include "cairn/dataflow.h"
#include "cairn/shapes.h"

// --- Sizes, for other code ---

CnValue memref_dim_value(CnBuilder *b, CnValue memref, int dim) {
  return cn_folded(memref_dim(b, memref, arith_index(b, dim)));
}

CnMixed memref_mixed_size(CnBuilder *b, CnValue memref, int dim) {
  int64_t size = cn_dim(cn_value_type(memref), dim);
  return size == CN_DYNAMIC ? cn_mixed_value(memref_dim_value(b, memref, dim)) : cn_mixed_int(size);
}

CnMixeds memref_mixed_sizes(CnBuilder *b, CnValue memref) {
  CnMixeds sizes = {};
  for (int dim = 0; dim < cn_rank(cn_value_type(memref)); dim++)
    cn_push(&sizes, memref_mixed_size(b, memref, dim));
  return sizes;
}

static bool reify_source_sizes(CnBuilder *b, CnOp op, int result, CnMixeds *sizes) {
  cn_append(sizes, memref_mixed_sizes(b, cn_view_source(op)));
  return true;
}

const CnResultShapes memref_assume_alignment_result_shapes = {.reify = reify_source_sizes};

// --- rank and dim ---

CnFold memref_rank_fold(CnOp op) {
  CnType type = cn_value_type(memref_rank_memref(op));
  if (!cn_is_ranked(type)) return CN_NO_FOLD;
  return cn_fold_attr(cn_index_attr(cn_op_context(op), cn_rank(type)));
}

bool memref_dim_verify(CnOp op) {
  CnType type = cn_value_type(memref_dim_source(op));
  return !cn_is_ranked(type) || cn_rank(type) > 0 ||
         cn_op_error(op, "asks about %s, which has no dimensions", cn_type_text(type));
}

// The dimension that `op` asks about, if it is known and exists; otherwise -1.
static int known_dim(CnOp op) {
  CnType type = cn_value_type(memref_dim_source(op));
  int64_t dim;
  if (!cn_is_ranked(type) || !cn_match_int64(memref_dim_index(op), &dim)) return -1;
  return dim >= 0 && dim < cn_rank(type) ? (int)dim : -1;
}

bool memref_dim_speculatable(CnOp op) { return known_dim(op) >= 0; }

// The operands of `op`, which may be null, that give the dynamic sizes of its result.
static CnValues stated_sizes(CnOp op) {
  if (cn_op_in_class(op, MEMREF_ALLOCATION)) return memref_allocation_dynamic_sizes(op);
  if (cn_op_is(op, MEMREF_VIEW)) return memref_view_sizes(op);
  return cn_op_is(op, MEMREF_SUBVIEW) ? memref_subview_sizes(op) : (CnValues){};
}

CnFold memref_dim_fold(CnOp op) {
  int dim = known_dim(op);
  if (dim < 0) return CN_NO_FOLD;
  CnValue source = memref_dim_source(op);
  CnInts shape = cn_shape(cn_value_type(source));
  if (shape.items[dim] != CN_DYNAMIC)
    return cn_fold_attr(cn_index_attr(cn_op_context(op), shape.items[dim]));
  CnValues sizes = stated_sizes(cn_value_op(source));
  if (!sizes.count) return memref_fold_operand_casts(op);
  return cn_fold_value(cn_at(sizes, cn_count_dynamic(cn_slice(shape, 0, dim))));
}

// Whether `index`, which `user` uses, is defined before `op`, whose result `user` also uses. This
// tells only the cases that need no dominator tree.
static bool is_defined_before(CnValue index, CnOp op, CnOp user) {
  CnBlock block = cn_value_block(index);
  if (cn_same(block, cn_op_block(op)))
    return cn_value_is_argument(index) || cn_op_is_before(cn_value_op(index), op);
  CnRegion outer = cn_block_region(block), inner = cn_op_parent_region(op);
  return cn_same(cn_op_block(user), cn_op_block(op)) ||
         (!cn_same(outer, inner) && cn_region_contains(outer, inner));
}

// dim(reshape(x, shape), i)  =>  shape[i], loaded right after the reshape, before it can change.
static bool load_reshaped_size(CnBuilder *b, CnOp op) {
  CnOp reshape;
  if (!cn_defined_by(memref_dim_source(op), MEMREF_RESHAPE, &reshape)) return false;
  CnValue index = memref_dim_index(op);
  if (!is_defined_before(index, reshape, op)) return false;
  CnBuilder after = cn_builder_after(reshape);
  after.loc = b->loc;
  CnValue size = memref_load(&after, memref_reshape_shape(reshape), cn_values(index));
  return cn_replace(op, arith_convert(&after, size, cn_index_type(b->ctx), CN_SIGNED));
}

const CnPattern memref_dim_patterns[] = {CN_PATTERN(load_reshaped_size), {}};

// --- extract_strided_metadata ---

static CnTypes metadata_types(CnType source) {
  CnTypes types = {};
  cn_push(&types, cn_with_layout(source, (CnInts){}, CN_NO_ATTR));
  CnType index = cn_index_type(cn_type_context(source));
  for (int i = 0; i < 1 + 2 * cn_rank(source); i++) cn_push(&types, index);
  return types;
}

bool memref_extract_strided_metadata_infer(CnContext *ctx, CnOpSpec *spec) {
  if (spec->operands.count != 1) return false;
  CnType source = cn_value_type(spec->operands.items[0]);
  if (!cn_is_ranked_memref(source)) return false;
  cn_append(&spec->result_types, metadata_types(source));
  return true;
}

bool memref_extract_strided_metadata_verify(CnOp op) {
  CnType source = cn_value_type(memref_extract_strided_metadata_source(op));
  return cn_verify_types_match(op, cn_op_result_types(op), "result", metadata_types(source),
                               "the metadata of its source");
}

const char *memref_extract_strided_metadata_name(CnValue value) {
  CnOp op = cn_value_op(value);
  CnFields groups = cn_op_def(op)->results;
  for (int group = 0; group < groups.count; group++) {
    CnSpan span = cn_op_result_span(op, group);
    if (span.count && span.start == cn_value_index(value)) return groups.items[group].name;
  }
  return nullptr;
}

static CnSlice extracted_metadata(CnOp op) {
  return (CnSlice){cn_mixeds_of_values(cn_values(memref_extract_strided_metadata_offset(op))),
                   cn_mixeds_of_values(memref_extract_strided_metadata_sizes(op)),
                   cn_mixeds_of_values(memref_extract_strided_metadata_strides(op))};
}

static CnMixeds with_constants(CnMixeds stated, CnInts known) {
  stated = cn_view(stated);
  for (int i = 0; i < stated.count; i++)
    if (known.items[i] != CN_DYNAMIC) cn_put(&stated, i, cn_mixed_int(known.items[i]));
  return stated;
}

CnSlice memref_fit_metadata(CnSlice metadata, CnType type) {
  CnStrided layout = cn_memref_strided(type);
  return (CnSlice){with_constants(metadata.offsets, cn_ints(layout.offset)),
                   with_constants(metadata.sizes, cn_shape(type)),
                   with_constants(metadata.strides, layout.strides)};
}

CnSlice memref_known_metadata(CnOp op) {
  if (cn_op_is(op, MEMREF_EXTRACT_STRIDED_METADATA))
    return memref_fit_metadata(extracted_metadata(op), cn_value_type(cn_view_source(op)));
  CnSlice stated = cn_op_slice(op);
  cn_mixeds_fold(&stated.offsets, 0);
  cn_mixeds_fold(&stated.sizes, 0);
  cn_mixeds_fold(&stated.strides, INT64_MIN);
  return stated;
}

static CnAttrs static_metadata(CnOp op) {
  CnType type = cn_value_type(memref_extract_strided_metadata_source(op));
  CnStrided layout = cn_memref_strided(type);
  CnInts numbers = cn_ints(CN_DYNAMIC, layout.offset); // the buffer comes first
  cn_append(&numbers, cn_shape(type));
  cn_append(&numbers, layout.strides);
  CnType index = cn_index_type(cn_op_context(op));
  CnAttrs known = {};
  CN_FOR (number, numbers)
    cn_push(&known, number == CN_DYNAMIC ? CN_NO_ATTR : cn_int_attr(index, number));
  return known;
}

const CnKnownResults memref_extract_strided_metadata_known_results = {static_metadata};

// MLIR's driver hears only that `op` changed, so it visits that next and meets the new constants
// and their users in its next round. The order of the output follows from that.
static bool use_known_results_quietly(CnBuilder *b, CnOp op) {
  CnListener *driver = cn_listen(nullptr);
  bool changed = cn_use_known_results(b, op);
  cn_listen(driver);
  if (changed && driver) driver->notify(driver, CN_OP_MODIFIED, op);
  return changed;
}

// What the source's type states becomes constants. After that, a cast on the source adds nothing.
// This is no fold because it replaces only some results.
static bool use_static_metadata(CnBuilder *b, CnOp op) {
  CnValue source = memref_extract_strided_metadata_source(op);
  bool changed = use_known_results_quietly(b, op);
  CnOp cast;
  if (!cn_defined_by(source, MEMREF_CAST, &cast)) return changed;
  if (!cn_is_strided(cn_value_type(memref_cast_source(cast)))) return changed;
  return memref_fold_casts(op, CN_NO_VALUE);
}

const CnPattern memref_extract_strided_metadata_patterns[] = {CN_PATTERN(use_static_metadata), {}};
