// The tables of types and attributes. read_builtin.c has the grammar of the encodings.
#include "bytecode/writer.h"

// --- Indexes ---

static int node_index(Writer *w, NodeTable *table, uintptr_t node) {
  uint64_t *known = cn_table_slot(&w->indexes, node);
  if (!*known) {
    cn_vec_push(&table->items, node);
    *known = (uint64_t)table->items.count;
  }
  return (int)*known - 1;
}

int attr_index(Writer *w, CnAttr attr) { return node_index(w, &w->attrs, attr.bits); }
int type_index(Writer *w, CnType type) { return node_index(w, &w->types, type.bits); }

// A packed position is seldom shared by any but neighbours, so it is not looked up.
int loc_index(Writer *w, CnLoc loc) {
  if (!(loc.bits & 1)) return attr_index(w, cn_loc_attr(w->ctx, loc));
  int count = w->attrs.items.count;
  for (int i = count - 1; i >= 0 && i >= count - 4; i--)
    if (w->attrs.items.items[i] == loc.bits) return i;
  cn_vec_push(&w->attrs.items, loc.bits);
  return count;
}

static int resource_index(Writer *w, const CnNode *elements) {
  return meet_resource(&w->names, w->ctx, (const CnResource *)elements->value);
}

static void emit_type(CnEncoder *e, CnType type) {
  emit_number(e, (uint64_t)type_index(e->writer, type));
}

// The children from `start` up to `end`.
static void emit_children(CnEncoder *e, const CnNode *node, int start, int end) {
  for (int i = start; i < end; i++)
    if (node->children[i]->flags & NODE_IS_TYPE)
      emit_type(e, child_type(node, i));
    else
      cn_encode_attr(e, child_attr(node, i));
}

static void emit_list(CnEncoder *e, const CnNode *node, int start, int end) {
  emit_number(e, (uint64_t)(end - start));
  emit_children(e, node, start, end);
}

// A code, and all children.
static void emit_record(CnEncoder *e, int code, const CnNode *node) {
  emit_number(e, (uint64_t)code);
  emit_children(e, node, 0, node->child_count);
}

// --- Types ---

// `code` is followed by the code of the same type with `prefix`.
static void emit_shaped(CnEncoder *e, int code, CnAttr prefix, CnType type) {
  emit_number(e, (uint64_t)code + cn_some(prefix));
  if (cn_some(prefix)) cn_encode_attr(e, prefix);
  if (code == CODE_SCALABLE_VECTOR) {
    emit_number(e, (uint64_t)cn_rank(type));
    for (int i = 0; i < cn_rank(type); i++) emit_byte(e, i < 64 && cn_scalable_dims(type) >> i & 1);
  }
  if (cn_is_ranked(type)) {
    emit_number(e, (uint64_t)cn_rank(type));
    CN_FOR (size, cn_shape(type)) emit_signed(e, size);
  }
  emit_type(e, cn_element_type(type));
}

static void encode_memref(CnEncoder *e, CnType type) {
  CnAttr layout = cn_memref_layout(type);
  emit_shaped(e, CODE_MEMREF, cn_memref_space(type), type);
  cn_encode_attr(e, cn_some(layout) ? layout
                                    : cn_map_attr(cn_identity_map(e->writer->ctx, cn_rank(type))));
}

static bool encode_float_type(CnEncoder *e, CnFloatFormat format) {
  for (int i = 0; i < CN_COUNT(coded_floats); i++)
    if (coded_floats[i] == format) {
      emit_number(e, (uint64_t)i + CODE_FIRST_FLOAT);
      return true;
    }
  return false;
}

// False if it has no encoding.
static bool encode_builtin_type(CnEncoder *e, CnType type) {
  const CnNode *node = NODE(type);
  switch (node->kind) {
  case CN_TYPE_FLOAT: return encode_float_type(e, cn_type_float_format(type));
  case CN_TYPE_INDEX: emit_number(e, CODE_INDEX); break;
  case CN_TYPE_NONE: emit_number(e, CODE_NONE); break;
  case CN_TYPE_COMPLEX: emit_record(e, CODE_COMPLEX, node); break;
  case CN_TYPE_INTEGER:
    emit_number(e, CODE_INTEGER_TYPE);
    emit_number(e, (uint64_t)cn_type_width(type) << 2 | cn_type_signedness(type));
    break;
  case CN_TYPE_FUNCTION:
    emit_number(e, CODE_FUNCTION);
    emit_list(e, node, 0, (int)node->value);
    emit_list(e, node, (int)node->value, node->child_count);
    break;
  case CN_TYPE_TUPLE:
    emit_number(e, CODE_TUPLE);
    emit_list(e, node, 0, node->child_count);
    break;
  case CN_TYPE_VECTOR:
    emit_shaped(e, cn_scalable_dims(type) ? CODE_SCALABLE_VECTOR : CODE_VECTOR, CN_NO_ATTR, type);
    break;
  case CN_TYPE_TENSOR: emit_shaped(e, CODE_TENSOR, cn_tensor_encoding(type), type); break;
  case CN_TYPE_MEMREF: encode_memref(e, type); break;
  case CN_TYPE_UNRANKED_TENSOR: emit_shaped(e, CODE_UNRANKED_TENSOR, CN_NO_ATTR, type); break;
  case CN_TYPE_UNRANKED_MEMREF:
    emit_shaped(e, CODE_UNRANKED_MEMREF, cn_memref_space(type), type);
    break;
  default: return false;
  }
  return true;
}

// --- Attributes ---

static void encode_number(CnEncoder *e, int code, CnAttr attr) {
  emit_record(e, code, NODE(attr));
  CnInt bits = cn_attr_bits(attr);
  if (bits.width <= 8) {
    emit_byte(e, (int)bits.word);
  } else if (bits.width <= 64) {
    emit_signed(e, (int64_t)bits.word);
  } else {
    int count = (bits.width + 63) / 64;
    while (count > 1 && !bits.words[count - 1]) count--;
    emit_number(e, (uint64_t)count);
    for (int i = 0; i < count; i++) emit_signed(e, (int64_t)bits.words[i]);
  }
}

static void encode_string(CnEncoder *e, const CnNode *node) {
  emit_number(e, node->children[0] ? CODE_TYPED_STRING : CODE_STRING);
  cn_encode_string(e, node_bytes(node));
  if (node->children[0]) emit_children(e, node, 0, 1);
}

static void encode_symbol_ref(CnEncoder *e, CnAttrs path) {
  emit_number(e, path.count > 1 ? CODE_NESTED_REF : CODE_FLAT_REF);
  cn_encode_attr(e, path.items[0]);
  if (path.count > 1) emit_number(e, (uint64_t)path.count - 1);
  CN_FOR (name, cn_slice(path, 1, path.count))
    cn_encode_attr(e, cn_nested_symbol_ref(cn_attrs(name)));
}

// Elements of i1 are packed eight to a byte, and a splat fills its one byte.
static CnStr pack_bits(CnStr bytes, bool is_splat) {
  if (is_splat) return (CnStr){*bytes.data ? "\xFF" : "", 1};
  char *packed = cn_scratch_zeroed(bytes.size / 8 + 1, 1);
  for (size_t i = 0; i < bytes.size; i++) packed[i / 8] |= (char)(bytes.data[i] << i % 8);
  return (CnStr){packed, (bytes.size + 7) / 8};
}

static void encode_dense(CnEncoder *e, CnAttr attr) {
  CnType element = cn_element_type(cn_attr_type(attr));
  CnStr bytes = cn_dense_bytes(attr);
  if (!cn_type_width(cn_is_complex(element) ? cn_element_type(element) : element)) bytes.size = 0;
  if (cn_is_integer(element) && cn_type_width(element) == 1)
    bytes = pack_bits(bytes, cn_is_splat(attr));
  emit_record(e, CODE_DENSE, NODE(attr));
  emit_blob(e, bytes);
}

static void encode_dense_strings(CnEncoder *e, const CnNode *node) {
  emit_number(e, CODE_DENSE_STRINGS);
  emit_children(e, node, 0, 1);
  emit_number(e, node->value);
  for (int i = 1; i < node->child_count; i++) cn_encode_string(e, node_bytes(node->children[i]));
}

static void encode_position(CnEncoder *e, CnAttr file, CnPosition at) {
  bool spans_lines = at.end_line != at.line, is_range = spans_lines || at.end_column != at.column;
  emit_number(e, is_range ? CODE_RANGE_LOC : CODE_FILE_LOC);
  cn_encode_attr(e, file);
  if (is_range) emit_number(e, spans_lines ? 4 : 3);
  emit_number(e, at.line);
  emit_number(e, at.column);
  if (spans_lines) emit_number(e, at.end_line);
  if (is_range) emit_number(e, at.end_column);
}

static void encode_file_loc(CnEncoder *e, CnLoc loc) {
  CnContext *ctx = e->writer->ctx;
  CnPosition at;
  cn_loc_position(ctx, loc, &at);
  encode_position(e, loc.bits & 1 ? packed_file(ctx, loc) : child_attr(NODE(loc), 0), at);
}

static void encode_fused(CnEncoder *e, const CnNode *node) {
  emit_number(e, node->children[0] ? CODE_FUSED_LOC_WITH_METADATA : CODE_FUSED_LOC);
  emit_list(e, node, 1, node->child_count);
  if (node->children[0]) emit_children(e, node, 0, 1);
}

// False if it has no encoding.
static bool encode_builtin_attr(CnEncoder *e, CnAttr attr) {
  const CnNode *node = NODE(attr);
  switch (node->kind) {
  case CN_ATTR_INTEGER: encode_number(e, CODE_INTEGER_ATTR, attr); break;
  case CN_ATTR_FLOAT: encode_number(e, CODE_FLOAT_ATTR, attr); break;
  case CN_ATTR_STRING: encode_string(e, node); break;
  case CN_ATTR_SYMBOL_REF: encode_symbol_ref(e, cn_symbol_ref_path(attr)); break;
  case CN_ATTR_DENSE: encode_dense(e, attr); break;
  case CN_ATTR_DENSE_STRINGS: encode_dense_strings(e, node); break;
  case CN_ATTR_SPARSE: emit_record(e, CODE_SPARSE, node); break;
  case CN_ATTR_UNIT: emit_record(e, CODE_UNIT, node); break;
  case CN_ATTR_TYPE: emit_record(e, CODE_TYPE_ATTR, node); break;
  case CN_ATTR_DISTINCT: emit_record(e, CODE_DISTINCT, node); break;
  case CN_ATTR_UNKNOWN_LOC: emit_record(e, CODE_UNKNOWN_LOC, node); break;
  case CN_ATTR_NAME_LOC: emit_record(e, CODE_NAME_LOC, node); break;
  case CN_ATTR_CALL_SITE_LOC: emit_record(e, CODE_CALL_SITE_LOC, node); break;
  case CN_ATTR_FILE_LOC: encode_file_loc(e, cn_attr_loc(attr)); break;
  case CN_ATTR_FUSED_LOC: encode_fused(e, node); break;
  case CN_ATTR_ARRAY:
    emit_number(e, CODE_ARRAY);
    emit_list(e, node, 0, node->child_count);
    break;
  case CN_ATTR_DICTIONARY:
    emit_number(e, CODE_DICTIONARY);
    emit_number(e, (uint64_t)node->child_count / 2);
    emit_children(e, node, 0, node->child_count);
    break;
  case CN_ATTR_DENSE_ARRAY:
    emit_record(e, CODE_DENSE_ARRAY, node);
    emit_number(e, node->size / cn_element_size(cn_dense_array_element(attr)));
    emit_blob(e, node_bytes(node));
    break;
  case CN_ATTR_DENSE_RESOURCE:
    emit_record(e, CODE_DENSE_RESOURCE, node);
    emit_number(e, (uint64_t)resource_index(e->writer, node));
    break;
  default: return false;
  }
  return true;
}

// --- Entries ---

// Text refers to resources by name, so the file must hold those too.
static void add_resources_in(Writer *w, const CnNode *node) {
  if (!node || !(node->flags & NODE_HAS_ALIAS) || (*cn_table_slot(&w->searched, (uintptr_t)node))++)
    return;
  if (node->kind == CN_ATTR_DENSE_RESOURCE) resource_index(w, node);
  for (int i = 0; i < node->child_count; i++) add_resources_in(w, node->children[i]);
}

static void emit_text(CnEncoder *e, const CnNode *node) {
  add_resources_in(e->writer, node);
  CnPrinter *p = &e->writer->printer;
  p->out.size = 0;
  print_node(p, node, SHOW_TYPE);
  put_char(p, 0);
  buffer_add(&e->bytes, buffer_text(&p->out));
}

// Returns the index of its dialect; builtin is the first.
static int emit_entry(CnEncoder *e, const CnNode *node, bool *is_encoded) {
  Writer *w = e->writer;
  bool is_type = node->flags & NODE_IS_TYPE;
  CnAttr attr = {(uintptr_t)node};
  int dialect = 0;
  if (node->kind >= FIRST_DIALECT_KIND) {
    const CnDialectDef *def = find_info(w->ctx, node->kind)->dialect;
    dialect = blob_index(&w->dialects, cn_str(def->name));
    *is_encoded = !is_type && def->hooks.encode_attr && def->hooks.encode_attr(e, attr);
  } else {
    if (node->kind == CN_TYPE_OPAQUE || node->kind == CN_ATTR_OPAQUE)
      dialect = blob_index(&w->dialects, (CnStr){node->data, node->value});
    *is_encoded =
        is_type ? encode_builtin_type(e, (CnType){attr.bits}) : encode_builtin_attr(e, attr);
  }
  if (!*is_encoded) emit_text(e, node);
  return dialect;
}

static void close_run(NodeTable *table) {
  if (!table->run_length) return;
  emit_number(&table->sizes, (uint64_t)table->run_dialect);
  emit_number(&table->sizes, (uint64_t)table->run_length);
  buffer_add(&table->sizes.bytes, buffer_text(&table->run.bytes));
  table->run.bytes.size = 0;
  table->run_length = 0;
}

static void encode_next(NodeTable *table) {
  CnEncoder *e = &table->contents;
  uintptr_t item = table->items.items[table->encoded++];
  size_t start = e->bytes.size;
  bool is_encoded = true;
  int dialect = 0;
  if (item & 1) {
    encode_file_loc(e, (CnLoc){item});
  } else {
    CnScratchMark mark = cn_scratch_mark();
    dialect = emit_entry(e, (const CnNode *)item, &is_encoded);
    cn_scratch_rewind(mark);
  }
  if (dialect != table->run_dialect) close_run(table);
  table->run_dialect = dialect;
  table->run_length++;
  emit_flagged(&table->run, e->bytes.size - start, is_encoded);
}

// An entry gives indexes to what is inside it, so the tables grow meanwhile.
void encode_nodes(Writer *w) {
  while (w->attrs.encoded < w->attrs.items.count || w->types.encoded < w->types.items.count)
    encode_next(w->attrs.encoded < w->attrs.items.count ? &w->attrs : &w->types);
  close_run(&w->attrs);
  close_run(&w->types);
}
