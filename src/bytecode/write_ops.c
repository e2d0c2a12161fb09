// Ops, regions, blocks and values. read_ops.c has their grammar.
#include "bytecode/writer.h"

static void refuse(Writer *w, const CnOpData *op, const char *reason) {
  if (!w->failed) cn_op_error(op_handle(op), "cannot be written as bytecode: %s", reason);
  w->failed = true;
}

// --- Values ---

static void number_value(Writer *w, CnValueData *value) {
  value->printed_name = (uint64_t)w->values.count;
  cn_vec_push(&w->values, value);
}

static void number_values(Writer *w, const CnRegionData *region) {
  for (const CnBlockData *block = region->first; block; block = block->next) {
    for (int i = 0; i < block->argument_count; i++) number_value(w, &block->arguments[i]->value);
    for (const CnOpData *op = block->first; op; op = op->next)
      for (int i = 0; i < op->result_count; i++) number_value(w, cn_result_data(op, i));
  }
}

static void emit_operands(Writer *w, const CnOpData *op) {
  emit_number(&w->ir, (uint64_t)op->operand_count);
  for (int i = 0; i < op->operand_count; i++) {
    const CnValueData *value = operand_data(op, i);
    uint64_t number = value->printed_name, first = (uint64_t)w->first_visible_value;
    if (number < first || number >= (uint64_t)w->values.count || w->values.items[number] != value)
      refuse(w, op, "it uses a value from outside");
    emit_number(&w->ir, number - first);
  }
}

// For `count` values in a row, of which `first` is the first. False if it had nothing to write.
static bool emit_use_orders(Writer *w, const CnValueData *first, int count) {
  const CnValueData **values = &w->values.items[first->printed_name];
  if (w->options.version < SINCE_USE_ORDERS) return false;
  int needed = 0;
  for (int i = 0; i < count; i++) needed += needs_use_order(values[i]);
  if (needed && count > 1) emit_number(&w->ir, (uint64_t)needed);
  for (int i = 0; needed && i < count; i++) {
    if (!needs_use_order(values[i])) continue;
    if (count > 1) emit_number(&w->ir, (uint64_t)i);
    emit_use_order(&w->ir, values[i]);
  }
  return needed;
}

// --- Properties ---

static void emit_segments(CnEncoder *e, CnAttr sizes) {
  CnStr bytes = cn_dense_bytes(sizes);
  emit_flagged(e, bytes.size / sizeof(uint32_t), false);
  for (size_t i = 0; i < bytes.size / sizeof(uint32_t); i++)
    emit_number(e, ((const uint32_t *)bytes.data)[i]);
}

// False if the op is invalid in a way that the form cannot hold.
static bool emit_property(CnEncoder *e, const CnOpData *op, CnAttr attr, PropertyForm form) {
  if (form == PROPERTY_OPTIONAL_ATTR)
    cn_encode_optional_attr(e, attr);
  else if (form == PROPERTY_ATTR && cn_some(attr))
    cn_encode_attr(e, attr);
  else if (form == PROPERTY_NUMBER && cn_attr_is(attr, CN_ATTR_INTEGER))
    emit_number(e, cn_attr_enum(attr));
  else if (form == PROPERTY_BYTE)
    emit_byte(e, cn_attr_is(attr, CN_ATTR_INTEGER) ? cn_attr_bool(attr) : cn_some(attr));
  else if (form == PROPERTY_SEGMENTS && segments_fit(op))
    emit_segments(e, attr);
  else
    return false;
  return true;
}

// False if it has none.
static bool emit_properties(Writer *w, const CnOpData *op, const PropertyLayout *layout) {
  CnEncoder *e = &w->scrap;
  e->bytes.size = 0;
  if (!op->kind && cn_some(op->attrs[0])) cn_encode_attr(e, op->attrs[0]);
  for (int i = 0; i < layout->count; i++) {
    int slot = layout->items[i].slot;
    if (!emit_property(e, op, op->attrs[slot], layout->items[i].form))
      refuse(w, op, cn_format("'%s' is missing or invalid", op->info->def->attrs.items[slot].name));
  }
  if (!e->bytes.size) return false;
  emit_number(&w->ir, (uint64_t)blob_index(&w->properties, buffer_text(&e->bytes)));
  return true;
}

// Before properties existed, the dictionary held the inherent attributes too. Null if it is empty.
static CnAttr merged_attrs(Writer *w, const CnOpData *op, const PropertyLayout *layout) {
  if (!op->kind && cn_some(op->attrs[0]))
    refuse(w, op, cn_format("its properties need version %d", SINCE_PROPERTIES));
  CnScratchMark mark = cn_scratch_mark();
  CnNamedAttrs entries = cn_dictionary_entries(op->discardable);
  for (int i = 0; i < layout->count; i++) {
    int slot = layout->items[i].slot;
    bool is_default = layout->items[i].form == PROPERTY_NUMBER &&
                      cn_same(op->attrs[slot], op->info->attr_defaults[slot]);
    if (cn_some(op->attrs[slot]) && !is_default)
      cn_push(&entries, (CnNamedAttr){op->info->attr_names[slot], op->attrs[slot]});
  }
  CnAttr dictionary = entries.count ? cn_dictionary_attr(w->ctx, entries) : CN_NO_ATTR;
  cn_scratch_rewind(mark);
  return dictionary;
}

// --- Ops ---

static int op_name_index(Writer *w, const CnOpInfo *info) {
  uint64_t *known = cn_table_slot(&w->indexes, (uintptr_t)info);
  if (!*known) {
    OpName name = {.info = info};
    if (info->dialect) name.layout = property_layout(info, w->options.version);
    cn_vec_push(&w->op_names, name);
    *known = (uint64_t)w->op_names.count;
  }
  return (int)*known - 1;
}

static void emit_results(Writer *w, const CnOpData *op) {
  emit_number(&w->ir, (uint64_t)op->result_count);
  for (int i = 0; i < op->result_count; i++)
    emit_number(&w->ir, (uint64_t)type_index(w, cn_result_data(op, i)->type));
}

static void emit_successors(Writer *w, const CnOpData *op) {
  emit_number(&w->ir, (uint64_t)op->successor_count);
  for (int i = 0; i < op->successor_count; i++) {
    const CnBlockData *block = cn_address(cn_successors_data(op)[i].target);
    if (!op->block || block->parent != op->block->parent) refuse(w, op, "it branches to outside");
    emit_number(&w->ir, (uint64_t)block->number);
  }
}

static void emit_regions(Writer *w, const CnOpData *op);

static void emit_op(Writer *w, const CnOpData *op) {
  CnEncoder *e = &w->ir;
  int name = op_name_index(w, op->info);
  const PropertyLayout *layout = &w->op_names.items[name].layout;
  bool has_properties = w->options.version >= SINCE_PROPERTIES;
  CnAttr attrs = has_properties ? op->discardable : merged_attrs(w, op, layout);
  int parts = (cn_some(attrs) ? HAS_ATTRS : 0) | (op->result_count ? HAS_RESULTS : 0) |
              (op->operand_count ? HAS_OPERANDS : 0) | (op->successor_count ? HAS_SUCCESSORS : 0) |
              (op->region_count ? HAS_REGIONS : 0);
  emit_number(e, (uint64_t)name);
  size_t parts_at = e->bytes.size;
  emit_byte(e, 0);
  emit_number(e, (uint64_t)loc_index(w, op->loc));
  if (parts & HAS_ATTRS) cn_encode_attr(e, attrs);
  if (has_properties && emit_properties(w, op, layout)) parts |= HAS_PROPERTIES;
  if (parts & HAS_RESULTS) emit_results(w, op);
  if (parts & HAS_OPERANDS) emit_operands(w, op);
  if (parts & HAS_SUCCESSORS) emit_successors(w, op);
  if (parts & HAS_RESULTS && emit_use_orders(w, cn_result_data(op, 0), op->result_count))
    parts |= HAS_USE_ORDERS;
  e->bytes.data[parts_at] = (char)parts;
  if (parts & HAS_REGIONS) emit_regions(w, op);
}

// --- Blocks and regions ---

static void emit_arguments(Writer *w, const CnBlockData *block) {
  CnEncoder *e = &w->ir;
  emit_number(e, (uint64_t)block->argument_count);
  for (int i = 0; i < block->argument_count; i++) {
    const CnArgumentData *argument = block->arguments[i];
    bool has_loc = cn_some(argument->loc) || w->options.version < SINCE_OPTIONAL_ARGUMENT_LOCS;
    emit_flagged_since(e, SINCE_OPTIONAL_ARGUMENT_LOCS,
                       (uint64_t)type_index(w, argument->value.type), has_loc);
    if (has_loc) emit_number(e, (uint64_t)loc_index(w, argument->loc));
  }
  if (w->options.version < SINCE_USE_ORDERS) return;
  size_t flag_at = e->bytes.size;
  emit_byte(e, 0);
  if (emit_use_orders(w, &block->arguments[0]->value, block->argument_count))
    e->bytes.data[flag_at] = HAS_USE_ORDERS;
}

static void emit_block(Writer *w, const CnBlockData *block) {
  uint64_t count = 0;
  for (const CnOpData *op = block->first; op; op = op->next) count++;
  emit_flagged(&w->ir, count, block->argument_count);
  if (block->argument_count) emit_arguments(w, block);
  for (const CnOpData *op = block->first; op; op = op->next) emit_op(w, op);
}

static void emit_each_region(Writer *w, const CnOpData *op) {
  for (int i = 0, first_value = w->values.count; i < op->region_count; i++) {
    const CnRegionData *region = cn_regions_data(op)[i];
    number_values(w, region);
    emit_number(&w->ir, (uint64_t)region->block_count);
    if (region->first) emit_number(&w->ir, (uint64_t)(w->values.count - first_value));
    for (const CnBlockData *block = region->first; block; block = block->next) emit_block(w, block);
    w->values.count = first_value;
  }
}

// The size of a section is known only afterwards, so it gets a number of a fixed width.
static void emit_section_of_regions(Writer *w, const CnOpData *op) {
  enum { WIDTH = 5 };
  Buffer *bytes = &w->ir.bytes;
  emit_byte(&w->ir, SECTION_IR);
  buffer_reserve(bytes, WIDTH);
  size_t start = bytes->size += WIDTH;
  emit_each_region(w, op);
  uint64_t size = ((bytes->size - start) << 1 | 1) << (WIDTH - 1);
  memcpy(bytes->data + start - WIDTH, &size, WIDTH);
}

static void emit_regions(Writer *w, const CnOpData *op) {
  bool is_isolated = op->info->traits & CN_TRAIT_ISOLATED;
  emit_flagged(&w->ir, (uint64_t)op->region_count, is_isolated);
  int outer_first = w->first_visible_value;
  if (is_isolated) {
    w->first_visible_value = w->values.count;
    number_blocks_inside(op);
  }
  bool has_section = is_isolated && w->options.version >= SINCE_NESTED_SECTIONS;
  (has_section ? emit_section_of_regions : emit_each_region)(w, op);
  w->first_visible_value = outer_first;
}

void write_top_level(Writer *w, CnOpData *op) {
  if (op->result_count || op->successor_count) {
    refuse(w, op, "the outermost op can have no results and no successors");
    return;
  }
  if (!(op->info->traits & CN_TRAIT_ISOLATED)) number_blocks_inside(op);
  emit_flagged(&w->ir, 1, false);
  emit_op(w, op);
}
