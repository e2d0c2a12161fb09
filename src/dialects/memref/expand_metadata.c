// expand-strided-metadata: what subviews and reshapes do to offsets, sizes and strides becomes
// index arithmetic, so that later passes see only reinterpret_cast and extract_strided_metadata.
#include "passes.h"

// A view: its buffer, and a slice with one offset.
typedef struct {
  CnValue base;
  CnSlice slice;
} Metadata;

static Metadata extract(CnBuilder *b, CnValue memref) {
  CnOp op = memref_extract_strided_metadata(b, memref);
  return (Metadata){memref_extract_strided_metadata_base_buffer(op), memref_known_metadata(op)};
}

// --- Subviews ---

static CnSlice subview_metadata(CnBuilder *b, CnOp op, CnSlice source) {
  CnSlice part = cn_op_slice(op), view = {};
  for (int i = 0; i < part.strides.count; i++)
    cn_push(&view.strides, memref_multiply(b, part.strides.items[i], source.strides.items[i]));
  cn_push(&view.offsets,
          memref_add_products(b, source.offsets.items[0], part.offsets, source.strides));
  CnBools dropped = memref_subview_dropped_dims(op);
  return (CnSlice){view.offsets, cn_without(part.sizes, dropped),
                   cn_without(view.strides, dropped)};
}

// --- Expansions ---

// One dimension of the source, and the sizes that it is split into.
typedef struct {
  CnMixed size, stride;
  CnInts shape;
  CnMixeds stated;
} Split;

static int64_t static_product(CnInts sizes) {
  int64_t product = 1;
  CN_FOR (size, sizes)
    if (size != CN_DYNAMIC) product = cn_size_mul(product, size);
  return product;
}

// With at most one dynamic size, everything follows from the source's size and stride.
static void derive_split(CnBuilder *b, Split split, CnSlice *view) {
  CnExpr s0 = cn_expr_symbol(b->ctx, 0), s1 = cn_expr_symbol(b->ctx, 1);
  int64_t divisor = static_product(split.shape);
  CnExpr quotient = cn_expr_binary_int(CN_EXPR_FLOOR_DIV, s0, divisor);
  CN_FOR (size, split.shape)
    cn_push(&view->sizes, size == CN_DYNAMIC
                              ? affine_folded_expr(b, quotient, cn_mixeds(split.size))
                              : cn_mixed_int(size));
  for (int i = 0; i < split.shape.count; i++) {
    CnInts inner = cn_slice(split.shape, i + 1, split.shape.count);
    CnExpr scaled = cn_expr_binary_int(CN_EXPR_MUL, s0, static_product(inner));
    if (cn_count_dynamic(inner)) {
      CnExpr stride = cn_expr_mul(cn_expr_binary_int(CN_EXPR_FLOOR_DIV, scaled, divisor), s1);
      cn_push(&view->strides, affine_folded_expr(b, stride, cn_mixeds(split.size, split.stride)));
    } else {
      cn_push(&view->strides, affine_folded_expr(b, scaled, cn_mixeds(split.stride)));
    }
  }
}

static CnSlice expand_metadata(CnBuilder *b, CnOp op, CnSlice source) {
  CnInts shape = cn_shape(cn_result_type(op));
  CnMixeds stated = cn_expanded_sizes(op);
  CnGroups groups = cn_reshape_groups(op);
  if (!groups.count) return (CnSlice){source.offsets, stated, stated}; // all are 1

  CnSlice view = {.offsets = source.offsets};
  for (int i = 0; i < groups.count; i++) {
    Split split = {source.sizes.items[i], source.strides.items[i],
                   cn_in_group(shape, groups.items[i]), cn_in_group(stated, groups.items[i])};
    if (cn_count_dynamic(split.shape) <= 1 && static_product(split.shape) > 0) {
      derive_split(b, split, &view);
      continue;
    }
    cn_append(&view.sizes, split.stated);
    CN_FOR (stride, memref_row_major_strides(b, split.stated))
      cn_push(&view.strides, memref_multiply(b, stride, split.stride));
  }
  return view;
}

// --- Collapses ---

// That of the last dimension whose size is not 1. If there is none, the stride is never used, and
// only has to agree with the type, which has `in_type`.
static CnMixed merged_stride(CnInts shape, CnMixeds strides, int64_t in_type) {
  for (int i = shape.count - 1; i >= 0; i--)
    if (shape.items[i] != 1) return strides.items[i];
  if (in_type != CN_DYNAMIC) return cn_mixed_int(in_type);
  CnValues dynamics = cn_mixeds_dynamics(strides);
  return dynamics.count ? cn_mixed_value(dynamics.items[0]) : strides.items[0];
}

static CnSlice collapse_metadata(CnBuilder *b, CnOp op, CnSlice source) {
  CnInts shape = cn_shape(cn_value_type(memref_collapse_shape_src(op)));
  CnInts in_type = cn_memref_strided(cn_result_type(op)).strides;
  CnSlice view = {.offsets = source.offsets};
  CN_FOR (group, cn_reshape_groups(op)) {
    CnMixed size = affine_folded_product(b, cn_in_group(source.sizes, group));
    CnMixed stride = merged_stride(cn_in_group(shape, group), cn_in_group(source.strides, group),
                                   in_type.items[view.sizes.count]);
    cn_push(&view.sizes, size);
    cn_push(&view.strides, stride);
  }
  return view;
}

// --- Views ---

// Of a subview, an expansion or a collapse.
static Metadata view_metadata(CnBuilder *b, CnOp op) {
  Metadata metadata = extract(b, cn_view_source(op));
  CnSlice source = metadata.slice;
  if (cn_op_is(op, MEMREF_SUBVIEW))
    metadata.slice = subview_metadata(b, op, source);
  else if (cn_op_is(op, MEMREF_EXPAND_SHAPE))
    metadata.slice = expand_metadata(b, op, source);
  else
    metadata.slice = collapse_metadata(b, op, source);
  return metadata;
}

// view(x)  =>  reinterpret_cast(base of x)
static bool expand_view(CnBuilder *b, CnOp op) {
  Metadata view = view_metadata(b, op);
  CnType type = cn_result_type(op);
  CnSlice slice = memref_fit_metadata(view.slice, type);
  return cn_replace(op, memref_build_reinterpret_cast(b, type, view.base, slice));
}

// --- Metadata of known ops ---

static CnValue base_of(CnOp extraction) {
  return memref_extract_strided_metadata_base_buffer(extraction);
}

static bool replace_metadata(CnBuilder *b, CnOp op, Metadata metadata) {
  CnValues values = cn_values(metadata.base);
  cn_append(&values, arith_mixed_values(b, metadata.slice.offsets));
  cn_append(&values, arith_mixed_values(b, metadata.slice.sizes));
  cn_append(&values, arith_mixed_values(b, metadata.slice.strides));
  return cn_replace_all(op, values);
}

// Of an allocation or a global, which starts at its buffer.
static bool resolve_contiguous(CnBuilder *b, CnOp op, CnValue memref, CnValues dynamic_sizes) {
  CnType type = cn_value_type(memref), base_type = cn_value_type(base_of(op));
  if (!cn_has_identity_layout(type)) return false;
  CnMixeds zero = cn_mixeds(cn_mixed_int(0)), sizes = cn_mixeds_join(cn_shape(type), dynamic_sizes);
  Metadata metadata = {memref, {zero, sizes, memref_row_major_strides(b, sizes)}};
  if (!cn_value_has_uses(base_of(op)))
    metadata.base = CN_NO_VALUE;
  else if (!cn_same(type, base_type))
    metadata.base = memref_build_reinterpret_cast(b, base_type, memref, (CnSlice){.offsets = zero});
  return replace_metadata(b, op, metadata);
}

// A change of memory space moves to the buffer.
static bool resolve_memory_space_cast(CnBuilder *b, CnOp op, CnValue source) {
  CnValues values = cn_op_results(memref_extract_strided_metadata(b, source));
  CnValue base = CN_NO_VALUE;
  if (cn_value_has_uses(base_of(op)))
    base = memref_memory_space_cast(b, cn_value_type(base_of(op)), values.items[0]);
  cn_put(&values, 0, base);
  return cn_replace_all(op, values);
}

// extract_strided_metadata(x)  =>  the metadata that the op that defines x gives it
static bool resolve_metadata(CnBuilder *b, CnOp op) {
  CnValue memref = memref_extract_strided_metadata_source(op);
  CnOp producer = cn_value_op(memref);
  if (cn_null(producer)) return false;
  CnValue source = cn_view_source(producer);
  switch (cn_op_kind(producer)) {
  case MEMREF_SUBVIEW:
  case MEMREF_EXPAND_SHAPE:
  case MEMREF_COLLAPSE_SHAPE: return replace_metadata(b, op, view_metadata(b, producer));
  case MEMREF_ALLOC:
  case MEMREF_ALLOCA:
    return resolve_contiguous(b, op, memref, memref_allocation_dynamic_sizes(producer));
  case MEMREF_GET_GLOBAL: return resolve_contiguous(b, op, memref, (CnValues){});
  case MEMREF_REINTERPRET_CAST:
    return cn_is_strided(cn_value_type(source)) &&
           replace_metadata(b, op, (Metadata){extract(b, source).base, cn_op_slice(producer)});
  case MEMREF_MEMORY_SPACE_CAST: return resolve_memory_space_cast(b, op, source);
  case MEMREF_ASSUME_ALIGNMENT:
    return cn_replace_with_op(op, memref_extract_strided_metadata(b, source));
  case MEMREF_EXTRACT_STRIDED_METADATA:
    return cn_replace_all(op, cn_values(memref, arith_index(b, 0)));
  default: return false;
  }
}

// aligned_pointer(view(x))  =>  aligned_pointer(x). Like MLIR, this looks through only two views.
static bool take_pointer_of_source(CnBuilder *b, CnOp op) {
  CnOp view = cn_value_op(memref_extract_aligned_pointer_as_index_source(op));
  if (!cn_op_is(view, MEMREF_SUBVIEW) && !cn_op_is(view, MEMREF_REINTERPRET_CAST)) return false;
  memref_extract_aligned_pointer_as_index_set_source(op, cn_view_source(view));
  return true;
}

// --- The pass ---

static const char *prepare(CnContext *ctx, void *state) {
  static const CnPattern patterns[] = {
      CN_PATTERN_ON(MEMREF_SUBVIEW, expand_view),
      CN_PATTERN_ON(MEMREF_EXPAND_SHAPE, expand_view),
      CN_PATTERN_ON(MEMREF_COLLAPSE_SHAPE, expand_view),
      CN_PATTERN_ON(MEMREF_EXTRACT_STRIDED_METADATA, resolve_metadata),
      CN_PATTERN_ON(MEMREF_EXTRACT_ALIGNED_POINTER_AS_INDEX, take_pointer_of_source),
      {}};
  cn_add_patterns(memref_pass_patterns(ctx, state), patterns, 0);
  return nullptr;
}

const CnPass expand_strided_metadata_pass = {
    .name = "expand-strided-metadata",
    .summary = "Turns subviews and reshapes into index arithmetic and reinterpret_cast.",
    .state_size = sizeof(CnPatternPass),
    .prepare = prepare,
    .run = cn_run_patterns,
    .release = cn_release_patterns,
};
