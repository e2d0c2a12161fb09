#include "ir/node.h"

// --- Scalars ---

CnType cn_signed_int_type(CnContext *ctx, int width, CnSignedness signedness) {
  require_context(ctx, __func__);
  if (width < 0 || width > CN_MAX_INTEGER_WIDTH)
    cn_misuse(ctx, __func__, "the width %d is not between 0 and %d", width, CN_MAX_INTEGER_WIDTH);
  uint64_t value = (uint64_t)signedness << 32 | (uint64_t)width;
  if (value <= 64)
    return (CnType){intern_cached(ctx, &ctx->int_types[width], CN_TYPE_INTEGER, value, __func__)};
  return INTERN(CnType, ctx, .kind = CN_TYPE_INTEGER, .value = value);
}

CnType cn_int_type(CnContext *ctx, int width) {
  return cn_signed_int_type(require_context(ctx, __func__), width, CN_INT_SIGNLESS);
}

CnType cn_index_type(CnContext *ctx) {
  return (CnType){
      intern_cached(ctx, &require_context(ctx, __func__)->index_type, CN_TYPE_INDEX, 64, __func__)};
}

CnType cn_float_type(CnContext *ctx, CnFloatFormat format) {
  cn_float_info(format); // checks it
  return (CnType){intern_cached(ctx, &require_context(ctx, __func__)->float_types[format],
                                CN_TYPE_FLOAT, format, __func__)};
}

CnType cn_none_type(CnContext *ctx) { return INTERN(CnType, ctx, .kind = CN_TYPE_NONE); }

CnType cn_complex_type(CnType element) {
  if (!cn_is_int_or_float(element)) cn_misuse_node(element.bits, "an integer or float", __func__);
  return INTERN(CnType, NODE(element)->ctx, .kind = CN_TYPE_COMPLEX, CHILDREN(element.bits));
}

bool cn_is_signless(CnType type) { return cn_is_integer(type) && !(NODE(type)->value >> 32); }

bool cn_is_unsigned(CnType type) {
  return cn_is_integer(type) && NODE(type)->value >> 32 == CN_INT_UNSIGNED;
}

bool cn_is_int(CnType type, int width) {
  return cn_is_integer(type) && NODE(type)->value == (uint64_t)width;
}

int cn_type_width(CnType type) {
  const CnNode *node =
      cn_node_in(type.bits, CN_TYPE_INTEGER, CN_TYPE_FLOAT, "a scalar type", __func__);
  return node->kind == CN_TYPE_FLOAT ? cn_float_info(node->value)->width : (int32_t)node->value;
}

CnSignedness cn_type_signedness(CnType type) {
  return cn_node_in(type.bits, CN_TYPE_INTEGER, CN_TYPE_INDEX, "an integer type", __func__)
             ->value >>
         32;
}

CnFloatFormat cn_type_float_format(CnType type) {
  return CN_NODE_OF(type, CN_TYPE_FLOAT, "a float type")->value;
}

// --- Functions, tuples and opaque types ---

static CnTypes child_types(const CnNode *node, int start, int end) {
  return (CnTypes){(const CnType *)node->children + start, end - start, 0};
}

CnType cn_function_type(CnContext *ctx, CnTypes inputs, CnTypes results) {
  CnScratchMark mark = cn_scratch_mark();
  CnTypes all = cn_view(inputs);
  cn_append(&all, results);
  require_handles(all.items, all.count, "type", __func__);
  CnType type = INTERN(CnType, ctx, .kind = CN_TYPE_FUNCTION, .value = (uint64_t)inputs.count,
                       .children = all.items, .child_count = all.count);
  cn_scratch_rewind(mark);
  return type;
}

CnTypes cn_function_inputs(CnType function) {
  const CnNode *node = CN_NODE_OF(function, CN_TYPE_FUNCTION, "a function type");
  return child_types(node, 0, (int)node->value);
}

CnTypes cn_function_results(CnType function) {
  const CnNode *node = CN_NODE_OF(function, CN_TYPE_FUNCTION, "a function type");
  return child_types(node, (int)node->value, node->child_count);
}

CnType cn_tuple_type(CnContext *ctx, CnTypes elements) {
  require_handles(elements.items, elements.count, "type", __func__);
  return INTERN(CnType, ctx, .kind = CN_TYPE_TUPLE, .children = elements.items,
                .child_count = elements.count, .flags = elements.count > 16 ? NODE_ALIASED : 0);
}

CnTypes cn_tuple_elements(CnType tuple) {
  const CnNode *node = CN_NODE_OF(tuple, CN_TYPE_TUPLE, "a tuple type");
  return child_types(node, 0, node->child_count);
}

// --- Shaped types ---

static bool has_trait(CnType type, uint64_t trait) {
  const CnNode *node = NODE(type);
  return node && node->kind >= FIRST_DIALECT_KIND &&
         find_info(node->ctx, node->kind)->traits & trait;
}

bool cn_is_vector_element(CnType type) {
  return cn_is_scalar(type) || has_trait(type, CN_TRAIT_VECTOR_ELEMENT);
}

bool cn_is_tensor_element(CnType type) {
  return cn_is_scalar(type) || cn_type_is_in(type, CN_TYPE_OPAQUE, CN_TYPE_VECTOR) ||
         cn_type_is_in(type, FIRST_DIALECT_KIND, UINT32_MAX);
}

bool cn_is_memref_element(CnType type) {
  return cn_is_scalar(type) || cn_is_complex(type) || cn_is_vector(type) || cn_is_memref(type) ||
         has_trait(type, CN_TRAIT_MEMREF_ELEMENT);
}

bool cn_is_memory_space(CnAttr attr) {
  CnKind kind = cn_some(attr) ? cn_attr_kind(attr) : CN_ATTR_INTEGER;
  return kind == CN_ATTR_INTEGER || kind == CN_ATTR_STRING || kind == CN_ATTR_DICTIONARY ||
         kind == CN_ATTR_OPAQUE || kind >= FIRST_DIALECT_KIND;
}

static const char *memref_problem(CnInts shape, CnAttr layout, CnAttr space) {
  if (cn_some(layout)) {
    bool is_map = cn_attr_is(layout, CN_ATTR_AFFINE_MAP);
    if (!is_map && !cn_attr_is(layout, CN_ATTR_STRIDED))
      return cn_format("%s is not a layout", cn_attr_text(layout));
    int rank = is_map ? cn_map_dim_count(cn_attr_map(layout)) : cn_strided_strides(layout).count;
    if (rank != shape.count)
      return cn_format("the memref has rank %d, but its layout has %s", shape.count,
                       cn_plural(rank, is_map ? "dimension" : "stride"));
  }
  if (cn_is_memory_space(space)) return nullptr;
  return cn_format("%s cannot be a memory space", cn_attr_text(space));
}

const char *shaped_type_problem(CnKind kind, CnInts shape, CnType element, CnAttr layout,
                                CnAttr space) {
  bool is_vector = kind == CN_TYPE_VECTOR;
  bool is_memref = kind == CN_TYPE_MEMREF || kind == CN_TYPE_UNRANKED_MEMREF;
  const char *name = is_vector ? "vector" : is_memref ? "memref" : "tensor";
  CN_FOR (size, shape)
    if (is_vector ? size <= 0 : size < 0 && size != CN_DYNAMIC)
      return cn_format("a %s cannot have the sizes %s", name, cn_ints_text(shape));
  if (!(is_vector   ? cn_is_vector_element
        : is_memref ? cn_is_memref_element
                    : cn_is_tensor_element)(element))
    return cn_format("a %s cannot have elements of the type %s", name, cn_type_text(element));
  return is_memref ? memref_problem(shape, layout, space) : nullptr;
}

// `extra` is a tensor's encoding or a memref's layout.
static CnType shaped_type(CnKind kind, CnInts shape, CnType element, CnAttr extra, CnAttr space,
                          uint64_t scalable, const char *call) {
  CnContext *ctx = cn_node(element.bits, "an element type", call)->ctx;
  const char *problem = shaped_type_problem(kind, shape, element, extra, space);
  if (problem) cn_misuse(ctx, call, "%s", problem);
  if (kind == CN_TYPE_MEMREF && cn_attr_is(extra, CN_ATTR_AFFINE_MAP) &&
      cn_map_is_identity(cn_attr_map(extra)))
    extra = CN_NO_ATTR;
  if (cn_attr_is(space, CN_ATTR_INTEGER) && cn_int_is_zero(cn_attr_bits(space))) space = CN_NO_ATTR;
  if (shape.count < 64) scalable &= ((uint64_t)1 << shape.count) - 1;
  NodeKey key = {kind, scalable, shape.items, (size_t)shape.count * sizeof(int64_t),
                 CHILDREN(element.bits, extra.bits, space.bits)};
  return (CnType){intern_node(ctx, &key, call)};
}

CnType cn_scalable_vector_type(CnInts shape, CnType element, uint64_t scalable) {
  return shaped_type(CN_TYPE_VECTOR, shape, element, CN_NO_ATTR, CN_NO_ATTR, scalable, __func__);
}

CnType cn_vector_type(CnInts shape, CnType element) {
  return shaped_type(CN_TYPE_VECTOR, shape, element, CN_NO_ATTR, CN_NO_ATTR, 0, __func__);
}

CnType cn_tensor_type(CnInts shape, CnType element, CnAttr encoding) {
  return shaped_type(CN_TYPE_TENSOR, shape, element, encoding, CN_NO_ATTR, 0, __func__);
}

CnType cn_memref_type(CnInts shape, CnType element, CnAttr layout, CnAttr space) {
  return shaped_type(CN_TYPE_MEMREF, shape, element, layout, space, 0, __func__);
}

CnType cn_unranked_tensor_type(CnType element) {
  return shaped_type(CN_TYPE_UNRANKED_TENSOR, (CnInts){}, element, CN_NO_ATTR, CN_NO_ATTR, 0,
                     __func__);
}

CnType cn_unranked_memref_type(CnType element, CnAttr space) {
  return shaped_type(CN_TYPE_UNRANKED_MEMREF, (CnInts){}, element, CN_NO_ATTR, space, 0, __func__);
}

int64_t cn_dim(CnType type, int dimension) {
  CnInts shape = cn_shape(type);
  if (dimension < 0 || dimension >= shape.count)
    cn_misuse(NODE(type)->ctx, __func__, "%s has no dimension %d", cn_type_text(type), dimension);
  return shape.items[dimension];
}

int cn_count_dynamic(CnInts sizes) {
  int count = 0;
  CN_FOR (size, sizes) count += size == CN_DYNAMIC;
  return count;
}

bool cn_is_static(CnType type) { return cn_is_ranked(type) && !cn_count_dynamic(cn_shape(type)); }

int64_t cn_product(CnInts sizes) {
  int64_t product = 1;
  CN_FOR (size, sizes)
    if (size == CN_DYNAMIC || ckd_mul(&product, product, size)) return CN_DYNAMIC;
  return product;
}

uint64_t cn_scalable_dims(CnType type) { return cn_is_vector(type) ? NODE(type)->value : 0; }

CnAttr cn_tensor_encoding(CnType tensor) {
  if (!cn_is_tensor(tensor)) cn_misuse_node(tensor.bits, "a tensor type", __func__);
  return child_attr(NODE(tensor), 1);
}

CnAttr cn_memref_layout(CnType memref) {
  if (!cn_is_memref(memref)) cn_misuse_node(memref.bits, "a memref type", __func__);
  return child_attr(NODE(memref), 1);
}

CnAttr cn_memref_space(CnType memref) {
  if (!cn_is_memref(memref)) cn_misuse_node(memref.bits, "a memref type", __func__);
  return child_attr(NODE(memref), 2);
}

CnType cn_with_element(CnType type, CnType element) {
  const CnNode *node = CN_NODE(type, "a type");
  if (!cn_is_shaped(type)) return element;
  if (cn_same(cn_element_type(type), element)) return type;
  return shaped_type(node->kind, cn_is_ranked(type) ? cn_shape(type) : (CnInts){}, element,
                     child_attr(node, 1), child_attr(node, 2), node->value, __func__);
}

CnType cn_with_shape(CnType type, CnInts shape) {
  if (!cn_is_shaped(type)) cn_misuse_node(type.bits, "a shaped type", __func__);
  const CnNode *node = NODE(type);
  CnKind kind = cn_is_tensor(type)   ? CN_TYPE_TENSOR
                : cn_is_memref(type) ? CN_TYPE_MEMREF
                                     : node->kind;
  bool drops_layout = cn_is_ranked_memref(type) && cn_rank(type) != shape.count;
  return shaped_type(kind, shape, cn_element_type(type),
                     drops_layout ? CN_NO_ATTR : child_attr(node, 1), child_attr(node, 2),
                     node->value, __func__);
}

bool cn_shapes_compatible(CnInts a, CnInts b) {
  if (a.count != b.count) return false;
  for (int i = 0; i < a.count; i++)
    if (a.items[i] != b.items[i] && a.items[i] != CN_DYNAMIC && b.items[i] != CN_DYNAMIC)
      return false;
  return true;
}

bool cn_types_shape_compatible(CnType a, CnType b) {
  if (cn_is_shaped(a) != cn_is_shaped(b)) return false;
  return !cn_is_ranked(a) || !cn_is_ranked(b) || cn_shapes_compatible(cn_shape(a), cn_shape(b));
}
