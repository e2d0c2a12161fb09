// Ops, regions and blocks.
#include "text/printer.h"

#include <stdlib.h>

// --- Attributes ---

// The inherent attributes but those in `skip`, merged with `others`, by name.
static CnNamedAttrs sorted_attrs(const CnOpData *op, uint64_t skip, CnNamedAttrs others) {
  CnNamedAttrs all = {};
  int next = 0;
  for (int i = 0; op->kind && i < op->info->attr_count; i++) {
    int slot = op->info->slots_by_name[i];
    if (skip & CN_SLOT(slot) || cn_null(op->attrs[slot])) continue;
    if (*op->info->def->attrs.items[slot].name == '_') continue; // the op's name implies it
    CnAttr name = op->info->attr_names[slot];
    while (next < others.count &&
           cn_str_compare(cn_attr_string(others.items[next].name), cn_attr_string(name)) < 0)
      cn_push(&all, others.items[next++]);
    cn_push(&all, (CnNamedAttr){name, op->attrs[slot]});
  }
  if (!all.count) return others;
  cn_append(&all, cn_slice(others, next, others.count));
  return all;
}

static CnNamedAttrs remaining_attrs(const CnOpData *op, uint64_t skip) {
  const CnOpDef *def = op->info->def;
  if (def->segments_slot >= 0) skip |= def->attrs_in_syntax & CN_SLOT(def->segments_slot);
  return sorted_attrs(op, skip, cn_dictionary_entries(op->discardable));
}

void cn_print_attr_dict(CnPrinter *p, CnOp op, uint64_t skip) {
  cn_print_named_attrs(p, remaining_attrs(CN_OP_DATA(op), skip));
}

void cn_print_keyword_attr_dict(CnPrinter *p, CnOp op, uint64_t skip) {
  CnNamedAttrs attrs = remaining_attrs(CN_OP_DATA(op), skip);
  if (attrs.count) put(p, " attributes");
  cn_print_named_attrs(p, attrs);
}

uint64_t cn_default_slots(CnOp op) {
  const CnOpData *data = CN_OP_DATA(op);
  uint64_t slots = 0;
  for (int i = 0; i < data->info->attr_count; i++)
    if (cn_same(data->attrs[i], data->info->attr_defaults[i])) slots |= CN_SLOT(i);
  return slots;
}

// --- Blocks ---

static void print_block_name(CnPrinter *p, int number) {
  put(p, "^bb");
  cn_print_int(p, number);
}

void cn_print_successor(CnPrinter *p, CnBlock block) {
  size_t start = p->out.size;
  print_block_name(p, CN_BLOCK_DATA(block)->number);
  note_name(p, cn_address(block.bits), start);
}

void cn_print_successor_with_operands(CnPrinter *p, CnBlock block, CnValues operands) {
  cn_print_successor(p, block);
  if (!operands.count) return;
  put_char(p, '(');
  cn_print_values(p, operands);
  put(p, " : ");
  cn_print_value_types(p, operands);
  put_char(p, ')');
}

void cn_print_argument(CnPrinter *p, CnValue argument, CnArgumentForm form, CnAttr attrs) {
  cn_print_value(p, argument);
  if (form != CN_ARGUMENT_NAME) {
    put(p, ": ");
    cn_print_type(p, cn_value_type(argument));
  }
  if (cn_some(attrs)) cn_print_named_attrs(p, cn_dictionary_entries(attrs));
  print_trailing_loc(p, cn_value_loc(argument), false);
}

static int compare_ints(const void *a, const void *b) {
  return (int)(*(const int64_t *)a - *(const int64_t *)b);
}

static void print_predecessors(CnPrinter *p, const CnBlockData *block) {
  CnInts numbers = {};
  for (const CnUseData *use = block->uses; use; use = use->next)
    cn_push(&numbers, use->owner->block ? use->owner->block->number : -1);
  if (!numbers.count) {
    if (block->prev) put(p, "  // no predecessors");
    return;
  }
  qsort((int64_t *)numbers.items, (size_t)numbers.count, sizeof(int64_t), compare_ints);
  put(p, "  // ");
  if (numbers.count > 1) cn_print_int(p, numbers.count);
  put(p, numbers.count > 1 ? " preds: " : "pred: ");
  for (int i = 0; i < numbers.count; i++) {
    separate(p, i);
    print_block_name(p, (int)numbers.items[i]);
  }
}

static void print_block_label(CnPrinter *p, const CnBlockData *block) {
  put_indent(p);
  print_block_name(p, block->number);
  for (int i = 0; i < block->argument_count; i++) {
    put(p, i ? ", " : "(");
    cn_print_argument(p, value_handle(&block->arguments[i]->value), CN_ARGUMENT_TYPED, CN_NO_ATTR);
  }
  put(p, block->argument_count ? "):" : ":");
  if (!p->collecting) print_predecessors(p, block);
  put_char(p, '\n');
}

static void print_block(CnPrinter *p, const CnBlockData *block, unsigned flags) {
  if (block->prev || (flags & CN_SHOW_EMPTY_BLOCK && !block->first) ||
      (!(flags & CN_HIDE_ARGUMENTS) && block->argument_count))
    print_block_label(p, block);
  bool hides_last =
      flags & CN_HIDE_TERMINATOR && block->last && block->last->info->traits & CN_TRAIT_TERMINATOR;
  const CnOpData *end = hides_last ? block->last : nullptr;
  p->indent += 2;
  if (!print_ops_in_parallel(p, block, end)) print_ops(p, block->first, end);
  p->indent -= 2;
}

void print_blocks(CnPrinter *p, const CnBlockData *block, const CnBlockData *end) {
  for (; block != end; block = block->next) print_block(p, block, 0);
  if (p->collecting) p->out.size = 0;
}

void cn_print_region(CnPrinter *p, CnRegion region, unsigned flags) {
  const CnRegionData *data = CN_REGION_DATA(region);
  if (p->options.skip_regions) {
    put(p, "{...}");
    return;
  }
  const char *outer_dialect = p->default_dialect;
  p->default_dialect = data->parent ? data->parent->info->def->default_dialect : nullptr;
  put(p, "{\n");
  if (data->first) print_block(p, data->first, flags);
  if (data->block_count > 1 && !print_blocks_in_parallel(p, data->first->next))
    print_blocks(p, data->first->next, nullptr);
  put_indent(p);
  put_char(p, '}');
  p->default_dialect = outer_dialect;
}

// --- The generic form ---

static void print_generic_regions(CnPrinter *p, const CnOpData *op) {
  for (int i = 0; i < op->region_count; i++) {
    put(p, i ? ", " : " (");
    cn_print_region(p, region_handle(cn_regions_data(op)[i]), CN_SHOW_EMPTY_BLOCK);
  }
  if (op->region_count) put_char(p, ')');
}

static void print_properties(CnPrinter *p, const CnOpData *op) {
  CnNamedAttrs properties = sorted_attrs(op, 0, (CnNamedAttrs){});
  if (op->kind ? !properties.count : cn_null(op->attrs[0])) return;
  put(p, " <");
  if (op->kind)
    print_entries(p, properties);
  else
    cn_print_attr(p, op->attrs[0]);
  put_char(p, '>');
}

static void print_generic_type(CnPrinter *p, const CnOpData *op) {
  put(p, " : ");
  cn_print_functional_type(p, cn_op_operand_types(op_handle(op)),
                           cn_op_result_types(op_handle(op)));
}

// MLIR numbers the aliases of a generic op in this order, which is not that of the text.
static void collect_generic(CnPrinter *p, const CnOpData *op) {
  print_generic_regions(p, op);
  print_generic_type(p, op);
  print_entries(p, sorted_attrs(op, 0, cn_dictionary_entries(op->discardable)));
  if (!op->kind && cn_some(op->attrs[0]))
    meet_node(p, (Meeting){NODE(op->attrs[0]), MET_FOR_RESOURCES});
}

static void print_generic(CnPrinter *p, const CnOpData *op) {
  cn_print_string(p, op->info->name);
  put_char(p, '(');
  for (int i = 0; i < op->operand_count; i++) {
    separate(p, i);
    print_value_name(p, operand_data(op, i));
  }
  put_char(p, ')');
  for (int i = 0; i < op->successor_count; i++) {
    put(p, i ? ", " : "[");
    cn_print_successor(p, (CnBlock){cn_successors_data(op)[i].target});
  }
  if (op->successor_count) put_char(p, ']');
  print_properties(p, op);
  print_generic_regions(p, op);
  cn_print_named_attrs(p, cn_dictionary_entries(op->discardable));
  print_generic_type(p, op);
}

// --- Ops ---

static void print_op_name(CnPrinter *p, const CnOpInfo *info) {
  CnStr name = info->name;
  if (p->default_dialect && *p->default_dialect == *name.data &&
      !strcmp(p->default_dialect, info->dialect->name)) {
    size_t prefix = strlen(p->default_dialect) + 1;
    if (!strchr(name.data + prefix, '.')) name = (CnStr){name.data + prefix, name.size - prefix};
  }
  cn_print_str(p, name);
}

void print_without_results(CnPrinter *p, const CnOpData *op) {
  const CnOpDef *def = op->info->def;
  CnScratchMark mark = arena_mark(&this_thread.scratch);
  if (p->options.generic || !(def->hooks.print || def->syntax)) {
    (p->collecting ? collect_generic : print_generic)(p, op);
  } else {
    print_op_name(p, op->info);
    if (def->hooks.print)
      def->hooks.print(p, op_handle(op));
    else
      print_format(p, op->info, op, op->attrs);
  }
  arena_rewind(&this_thread.scratch, mark);
}

void cn_print_op_inline(CnPrinter *p, CnOp op) { print_without_results(p, CN_OP_DATA(op)); }

void collect_in_op(CnPrinter *p, const CnOpData *op) {
  prefetch_after(op);
  if (op_may_have_alias(p, op)) {
    print_trailing_loc(p, op->loc, true);
    print_without_results(p, op);
  } else if (op->region_count) {
    print_generic_regions(p, op);
  }
  p->out.size = 0;
}

void print_op(CnPrinter *p, CnOpData *op) {
  if (op->flags & OP_UNNAMED) name_inside(p, op);
  print_result_names(p, op);
  print_unless_repeated(p, op);
  if (p->options.locations) print_trailing_loc(p, op->loc, true);
}

static void print_op_line(CnPrinter *p, CnOpData *op) {
  prefetch_after(op);
  put_indent(p);
  print_op(p, op);
  put_char(p, '\n');
  flush_if_full(p);
}

void print_ops(CnPrinter *p, CnOpData *op, const CnOpData *end) {
  for (; op != end; op = op->next) {
    if (p->collecting)
      collect_in_op(p, op);
    else
      print_op_line(p, op);
  }
}
