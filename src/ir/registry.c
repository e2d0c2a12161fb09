// Which dialects a context has. What it knows of an op is worked out when the op is first used.
#include "ir/node.h"

typedef CN_LIST(CnImplementation) Implementations;

// Unregistered ops are filed under the kind that their name would have.
typedef struct {
  CnOpInfo info;
  CnKind key;
  bool outdated;              // unregistered, but its dialect has been registered since
  int attachment_count;       // how many arrays of attachments there were when it was loaded
  bool has_dialect;           // unregistered, though its dialect was there
  Implementations interfaces; // its own, and those from these arrays
} Entry;

static uint32_t key_of(const void *entry) { return ((const Entry *)entry)->key; }

CnStr dialect_prefix(CnStr name) {
  const char *dot = name.size ? memchr(name.data, '.', name.size) : nullptr;
  return (CnStr){name.data, dot ? (size_t)(dot - name.data) : name.size};
}

void cn_register_dialect(CnContext *ctx, const CnDialectDef *dialect) {
  if (!dialect) cn_misuse(ctx, __func__, "the dialect is null");
  if (cn_find_dialect(require_context(ctx, __func__), cn_str(dialect->name))) return;
  cn_vec_push(&ctx->dialects, dialect);
  const SharedSet *set = ctx->infos;
  for (uint32_t i = 0; set->count && i <= set->mask; i++) {
    Entry *entry = cn_address(set->slots[i]);
    if (entry && !entry->info.dialect && cn_str_is(dialect_prefix(entry->info.name), dialect->name))
      entry->outdated = true;
  }
}

CnDialects cn_context_dialects(CnContext *ctx) {
  CnDialects dialects = {};
  cn_append(&dialects, require_context(ctx, __func__)->dialects);
  return dialects;
}

const CnDialectDef *cn_find_dialect(CnContext *ctx, CnStr name) {
  CN_FOR (dialect, require_context(ctx, __func__)->dialects)
    if (name.size && *dialect->name == *name.data && cn_str_is(name, dialect->name)) return dialect;
  return nullptr;
}

// A registered entry by its kind alone or, given a name, any entry of that name.
static inline const CnOpInfo *find_loaded(CnContext *ctx, CnKind key, const CnStr *name) {
  const SharedSet *set = atomic_load_explicit(&ctx->infos, memory_order_acquire);
  for (uint32_t i = key;;) {
    const Entry *entry = shared_set_next(set, key, &i);
    if (!entry) return nullptr;
    if (entry->key != key || entry->outdated) continue;
    if (name ? cn_str_equal(entry->info.name, *name) : !!entry->info.dialect) return &entry->info;
  }
}

static const CnOpInfo *publish(CnContext *ctx, Entry entry) {
  pthread_mutex_lock(&ctx->lock);
  const CnOpInfo *info = find_loaded(ctx, entry.key, &entry.info.name);
  if (!info) {
    info = memcpy(arena_allocate(&ctx->arena, sizeof entry), &entry, sizeof entry);
    shared_set_add(ctx, &ctx->infos, info, key_of);
  }
  pthread_mutex_unlock(&ctx->lock);
  return info;
}

static const uint8_t *sort_slots(CnContext *ctx, CnFields attrs) {
  uint8_t *slots = cn_context_allocate(ctx, (size_t)attrs.count);
  for (int i = 0; i < attrs.count; i++) {
    int j = i;
    for (; j > 0 && strcmp(attrs.items[slots[j - 1]].name, attrs.items[i].name) > 0; j--)
      slots[j] = slots[j - 1];
    slots[j] = (uint8_t)i;
  }
  return slots;
}

static Implementations gather_interfaces(CnContext *ctx, const CnOpDef *def) {
  Implementations all = {};
  cn_append(&all, def->interfaces);
  CN_FOR (array, ctx->attachments)
    for (const CnAttachment *attached = array; attached->op; attached++)
      if (attached->op == def->kind)
        cn_push(&all, (CnImplementation){attached->interface, attached->methods});
  size_t size = (size_t)all.count * sizeof *all.items;
  if (size) all.items = memcpy(cn_context_allocate(ctx, size), all.items, size);
  return all;
}

static bool keeps_type(const CnOpDef *def) {
  if (def->hooks.infer || def->results.count != 1 || !def->operands.count) return false;
  const CnField *operand = def->operands.items, *result = def->results.items;
  CN_FOR (attr, def->attrs)
    if (attr.variable) return false;
  return operand->variable && operand->variable == result->variable && operand->arity == CN_ONE &&
         result->arity == CN_ONE && operand->derivation == CN_SAME_TYPE &&
         result->derivation == CN_SAME_TYPE;
}

[[gnu::noinline]] static const CnOpInfo *load(CnContext *ctx, const CnDialectDef *dialect,
                                              const CnOpDef *def) {
  const CnOpInfo *clash = find_loaded(ctx, def->kind, nullptr);
  if (clash && clash->def != def)
    cn_misuse(ctx, nullptr, "'%s' and '%s' have the same kind; rename one", def->name,
              clash->name.data);
  CnOpInfo info = {ctx,
                   def,
                   dialect,
                   cn_str(def->name),
                   def->traits,
                   def->attrs.count,
                   .symbol_name_slot = -1,
                   .visibility_slot = -1,
                   .keeps_type = keeps_type(def)};
  CnAttr *names = cn_context_allocate(ctx, 2 * (size_t)info.attr_count * sizeof *names);
  CnAttr *defaults = names + info.attr_count;
  for (int i = 0; i < info.attr_count; i++) {
    const CnField *field = &def->attrs.items[i];
    names[i] = cn_string_attr(ctx, cn_str(field->name));
    if (field->default_text) defaults[i] = parse_default_attr(ctx, field);
    if (!strcmp(field->name, "sym_name")) info.symbol_name_slot = i;
    if (!strcmp(field->name, "sym_visibility")) info.visibility_slot = i;
  }
  info.attr_names = names;
  info.attr_defaults = defaults;
  info.slots_by_name = sort_slots(ctx, def->attrs);
  return publish(ctx, (Entry){.info = info,
                              .key = def->kind,
                              .attachment_count = ctx->attachments.count,
                              .interfaces = gather_interfaces(ctx, def)});
}

static const CnOpDef *def_in(const CnDialectDef *dialect, CnKind kind) {
  for (int i = 0; i < dialect->defs.count; i++)
    if (dialect->defs.items[i].kind == kind) return &dialect->defs.items[i];
  return nullptr;
}

const CnOpInfo *find_info(CnContext *ctx, CnKind kind) {
  const CnOpInfo *info = find_loaded(ctx, kind, nullptr);
  if (info) return info;
  CN_FOR (dialect, ctx->dialects) {
    const CnOpDef *def = def_in(dialect, kind);
    if (def) return load(ctx, dialect, def);
  }
  return nullptr;
}

const CnOpInfo *find_named_info(CnContext *ctx, CnStr name) {
  CnKind kind = cn_kind_of(name);
  const CnOpInfo *info = find_loaded(ctx, kind, &name);
  if (info) return info->dialect ? info : nullptr;
  size_t sigil = name.size && (*name.data == '!' || *name.data == '#');
  CnStr prefix = dialect_prefix((CnStr){name.data + sigil, name.size - sigil});
  const CnDialectDef *dialect = cn_find_dialect(ctx, prefix);
  const CnOpDef *def = dialect ? def_in(dialect, kind) : nullptr;
  return def && cn_str_is(name, def->name) ? load(ctx, dialect, def) : nullptr;
}

const CnOpInfo *require_info(CnContext *ctx, CnKind kind, CnStr name, const char *call) {
  const CnOpInfo *info = find_info(require_context(ctx, call), kind);
  if (info) return info;
  const char *what = name.size ? cn_format("'%.*s'", CN_STR_ARG(name)) : cn_format("0x%08X", kind);
  cn_misuse(ctx, call,
            "no dialect of this context defines %s; register its dialect with cn_register_dialect "
            "or cn_register_all, or load it with --load-dialect-plugin",
            what);
}

const CnOpInfo *unregistered_info(CnContext *ctx, CnStr name) {
  static const CnConstraint any = {.kind = CN_IS_ANY};
  static const CnField properties = {.name = "", .constraint = &any, .arity = CN_OPTIONAL};
  static const CnOpDef def = {.name = "", .attrs = {&properties, 1, 0}, .segments_slot = -1};
  static const CnAttr none[1];
  static const uint8_t order[1];
  CnKind key = cn_kind_of(name);
  const CnOpInfo *found = find_loaded(ctx, key, &name);
  if (found) return found;
  CnStr kept = cn_attr_string(cn_string_attr(ctx, name));
  return publish(ctx, (Entry){{ctx, &def, nullptr, kept, 0, 1, -1, -1, false, none, none, order},
                              key,
                              false,
                              0,
                              cn_find_dialect(ctx, dialect_prefix(name)),
                              {}});
}

bool lacks_definition(const CnOpInfo *unregistered) {
  const Entry *entry = (const Entry *)unregistered;
  return entry->outdated || entry->has_dialect;
}

const CnOpDef *cn_find_def(CnContext *ctx, CnKind kind) {
  const CnOpInfo *info = find_info(require_context(ctx, __func__), kind);
  return info ? info->def : nullptr;
}

const CnOpDef *cn_require_def(CnContext *ctx, CnKind kind, const char *name, const char *call) {
  return require_info(ctx, kind, cn_str(name), call)->def;
}

int info_slot(const CnOpInfo *info, CnAttr name) {
  for (int i = 0; i < info->attr_count; i++)
    if (cn_same(info->attr_names[i], name)) return i;
  return -1;
}

// --- Interfaces ---

void cn_attach_interfaces(CnContext *ctx, const CnAttachment *attachments) {
  if (!attachments) cn_misuse(ctx, __func__, "the array is null");
  cn_vec_push(&require_context(ctx, __func__)->attachments, attachments);
}

// Both are mostly one and the same literal, or differ at once.
static inline bool same_name(const char *a, const char *b) {
  return a == b || (*a == *b && !strcmp(a, b));
}

const void *cn_op_interface(CnOp op, const char *name) {
  const CnOpData *data = CN_OP_DATA(op);
  const Entry *entry = (const Entry *)data->info;
  CN_FOR (known, entry->interfaces)
    if (same_name(known.name, name)) return known.methods;
  const CnContext *ctx = data->info->ctx;
  for (int i = entry->attachment_count; data->kind && i < ctx->attachments.count; i++)
    for (const CnAttachment *attached = ctx->attachments.items[i]; attached->op; attached++)
      if (attached->op == data->kind && same_name(attached->interface, name))
        return attached->methods;
  return nullptr;
}
