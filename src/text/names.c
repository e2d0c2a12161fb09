// The names that values are printed with. A region's own values are named before those of the
// regions inside it, and regions side by side may use the same names.
//
// CnValueData.printed_name holds the name's place in its group plus 1 (0 if it stands alone) in its
// top bits, and below that either a string attribute or, with NUMBERED set, a number.
#include "text/lexer.h"
#include "text/printer.h"

enum {
  NUMBERED = 1,
  ARGUMENT = 2,
  NUMBER_SHIFT = 2,
  NUMBER_PLACE_SHIFT = 34,
  STRING_PLACE_SHIFT = 48
};

static int place_shift(uint64_t name) {
  return name & NUMBERED ? NUMBER_PLACE_SHIFT : STRING_PLACE_SHIFT;
}
static uint64_t place_of(uint64_t name) { return name >> place_shift(name); }
static uint64_t numbered(uint32_t number) { return (uint64_t)number << NUMBER_SHIFT | NUMBERED; }

// --- Choosing ---

static CnStr sanitize(const char *name) {
  const char *end = name;
  while (char_is(*end, CHAR_NAME)) end++;
  if (!*end && !char_is(*name, CHAR_DIGIT)) return (CnStr){name, (size_t)(end - name)};
  Buffer clean = {};
  if (char_is(*name, CHAR_DIGIT)) buffer_add_char(&clean, '_');
  for (const char *c = name; *c; c++) {
    if (char_is(*c, CHAR_NAME) || *c == ' ')
      buffer_add_char(&clean, (char)(*c == ' ' ? '_' : *c));
    else
      buffer_format(&clean, "%X", (uint8_t)*c);
  }
  return cn_str(buffer_finish(&clean));
}

static uint64_t unique_name(CnPrinter *p, Counters *counters, CnAttr name) {
  CnStr base = cn_attr_string(name);
  if (!base.size) return numbered(counters->next_value++);
  while (
      cn_table_get(&p->used_names, name.bits)) { // spelled past the end of the output, for a moment
    size_t start = p->out.size;
    cn_print_str(p, base);
    put_char(p, '_');
    cn_print_int(p, counters->next_conflict++);
    name = cn_string_attr(p->ctx, (CnStr){p->out.data + start, p->out.size - start});
    p->out.size = start;
  }
  cn_table_set(&p->used_names, name.bits, true);
  cn_vec_push(&p->name_stack, name.bits);
  return name.bits;
}

static CnAttr ask_for_name(CnPrinter *p, const CnOpData *owner, const CnValueData *value) {
  CnScratchMark mark = cn_scratch_mark();
  const char *wanted = owner->info->def->hooks.name(value_handle(value));
  CnAttr name = wanted ? cn_string_attr(p->ctx, sanitize(wanted)) : CN_NO_ATTR;
  cn_scratch_rewind(mark);
  return name;
}

static CnAttr constant_name(CnPrinter *p, const CnOpData *op, const CnValueData *value) {
  enum { REMEMBERED = 256 };
  if (!p->constant_names) p->constant_names = cn_calloc(REMEMBERED, sizeof *p->constant_names);
  ConstantName *known = &p->constant_names[cn_hash_mix(op->attrs[0].bits, op->kind) % REMEMBERED];
  if (known->info != op->info || !cn_same(known->value, op->attrs[0]) ||
      !cn_same(known->type, value->type))
    *known = (ConstantName){op->info, op->attrs[0], value->type, ask_for_name(p, op, value)};
  return known->name;
}

// 0 if `owner` has no name for it.
static inline uint64_t hinted_name(CnPrinter *p, Counters *counters, const CnOpData *owner,
                                   const CnValueData *value) {
  if (!owner || !owner->info->def->hooks.name || p->options.generic) return 0;
  bool is_plain_constant = owner->info->traits & CN_TRAIT_CONSTANT &&
                           owner->info->attr_count == 1 && cn_null(owner->discardable);
  CnAttr name = (is_plain_constant ? constant_name : ask_for_name)(p, owner, value);
  return cn_some(name) ? unique_name(p, counters, name) : 0;
}

// Each result that has a name begins a group, and so does the first.
static void name_results(CnPrinter *p, Counters *counters, const CnOpData *op) {
  for (int i = 0; i < op->result_count; i++)
    cn_result_data(op, i)->printed_name = hinted_name(p, counters, op, cn_result_data(op, i));
  if (op->result_count && !cn_result_data(op, 0)->printed_name)
    cn_result_data(op, 0)->printed_name = numbered(counters->next_value++);
  for (int i = 1; i < op->result_count; i++) {
    uint64_t *before = &cn_result_data(op, i - 1)->printed_name,
             one = (uint64_t)1 << place_shift(*before);
    if (cn_result_data(op, i)->printed_name) continue;
    if (!place_of(*before)) *before += one;
    cn_result_data(op, i)->printed_name = *before + one;
  }
}

// Returns whether any op in it has regions.
static bool name_own_values(CnPrinter *p, Counters *counters, const CnRegionData *region) {
  for (const CnBlockData *block = region->first; block; block = block->next)
    for (int i = 0; i < block->argument_count; i++)
      block->arguments[i]->value.printed_name =
          hinted_name(p, counters, region->parent, &block->arguments[i]->value);
  number_blocks(region);

  bool has_regions = false;
  for (CnBlockData *block = region->first; block; block = block->next) {
    for (int i = 0; i < block->argument_count; i++) {
      uint64_t *name = &block->arguments[i]->value.printed_name;
      if (!*name)
        *name = block->prev ? numbered(counters->next_value++)
                            : numbered(counters->next_argument++) | ARGUMENT;
    }
    for (const CnOpData *op = block->first; op; op = op->next) {
      prefetch_after(op);
      name_results(p, counters, op);
      has_regions |= op->region_count > 0;
    }
  }
  return has_regions;
}

// A function whose surroundings have no values starts afresh. It is named just before it is
// printed, while it is in the cache, and on that thread.
static void name_regions(CnPrinter *p, Counters outer, const CnOpData *parent) {
  for (int i = 0; i < parent->region_count; i++) {
    const CnRegionData *region = cn_regions_data(parent)[i];
    Counters counters = outer;
    int depth = p->name_stack.count;
    bool has_regions = name_own_values(p, &counters, region);
    bool is_fresh = !counters.next_value && !counters.next_argument && !p->name_stack.count;
    for (const CnBlockData *block = has_regions ? region->first : nullptr; block;
         block = block->next)
      for (CnOpData *op = block->first; op; op = op->next)
        if (op->region_count && is_fresh && p->names_lazily && op->info->traits & CN_TRAIT_ISOLATED)
          op->flags |= OP_UNNAMED;
        else if (op->region_count)
          name_regions(p, counters, op);
    while (p->name_stack.count > depth)
      cn_table_remove(&p->used_names, p->name_stack.items[--p->name_stack.count]);
  }
}

// In generic form no name is used twice, and the last region is numbered first.
static void number_regions(CnPrinter *p, Counters *counters, const CnOpData *parent) {
  for (int i = parent->region_count - 1; i >= 0; i--) {
    const CnRegionData *region = cn_regions_data(parent)[i];
    if (!name_own_values(p, counters, region)) continue;
    for (const CnBlockData *block = region->last; block; block = block->prev)
      for (const CnOpData *op = block->last; op; op = op->prev) number_regions(p, counters, op);
  }
}

void name_values(CnPrinter *p, CnOpData *op) {
  Counters counters = {};
  name_results(p, &counters, op);
  if (p->options.generic)
    number_regions(p, &counters, op);
  else
    name_regions(p, counters, op);
}

void name_inside(CnPrinter *p, CnOpData *op) {
  op->flags &= ~OP_UNNAMED;
  name_regions(p, (Counters){}, op);
}

// --- Printing ---

static inline void print_base_name(CnPrinter *p, uint64_t name) {
  put_char(p, '%');
  if (name & NUMBERED) {
    if (name & ARGUMENT) put(p, "arg");
    buffer_add_unsigned(&p->out, (uint32_t)(name >> NUMBER_SHIFT));
  } else {
    cn_print_str(p, name ? node_bytes(cn_address(name)) : cn_str("<<unknown value>>"));
  }
}

void print_value_name(CnPrinter *p, const CnValueData *value) {
  uint64_t name = value->printed_name;
  size_t start = p->out.size;
  print_base_name(p, name);
  if (place_of(name)) {
    put_char(p, '#');
    buffer_add_unsigned(&p->out, place_of(name) - 1);
  }
  note_name(p, value, start);
}

void print_result_names(CnPrinter *p, const CnOpData *op) {
  for (int start = 0, end; start < op->result_count; start = end) {
    for (end = start + 1;
         end < op->result_count && place_of(cn_result_data(op, end)->printed_name) > 1;)
      end++;
    separate(p, start);
    print_base_name(p, cn_result_data(op, start)->printed_name);
    if (end - start == 1) continue;
    put_char(p, ':');
    cn_print_int(p, end - start);
  }
  if (op->result_count) put(p, " = ");
}
