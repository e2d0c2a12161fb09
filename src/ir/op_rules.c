// Checks one op against its definition.
#include "ir/signature.h"

// --- Attributes and counts ---

static bool check_attrs(const CnOpData *op) {
  for (int i = 0; i < op->info->attr_count; i++) {
    const CnField *field = &op->info->def->attrs.items[i];
    CnAttr attr = op->attrs[i];
    if (cn_null(attr) && field->arity == CN_ONE)
      return cn_op_error(op_handle(op), "needs the attribute '%s'", field->name);
    if (cn_some(attr) && !cn_same(attr, op->info->attr_defaults[i]) &&
        !attr_meets(field->constraint, attr))
      return cn_op_error(op_handle(op), "attribute '%s' must be %s, but is %s", field->name,
                         field->description, cn_attr_text(attr));
  }
  return true;
}

static bool check_count(const CnOpData *op, CnFields fields, int count, const char *what) {
  int single = 0, optional = 0;
  for (int i = 0; i < fields.count; i++) {
    single += fields.items[i].arity == CN_ONE;
    optional += fields.items[i].arity == CN_OPTIONAL;
  }
  int open = fields.count - single, most = open == optional ? fields.count : INT32_MAX;
  if (count >= single && count <= most && (open < 2 || (count - single) % open == 0)) return true;
  if (count >= single && count <= most)
    return cn_op_error(op_handle(op), "has %s, which do not make equal groups",
                       cn_plural(count, what));
  const char *bound = !open ? "" : count < single ? "at least " : "at most ";
  return cn_op_error(op_handle(op), "needs %s%s, but has %d", bound,
                     cn_plural(count < single ? single : most, what), count);
}

static bool check_segments(const CnOpData *op) {
  CnFields fields = op->info->def->operands;
  CnAttr attr = op->attrs[op->info->def->segments_slot];
  if (!segments_fit(op))
    return cn_op_error(op_handle(op),
                       "has %s in %s, which operandSegmentSizes = %s does not describe",
                       cn_plural(op->operand_count, "operand"), cn_plural(fields.count, "group"),
                       cn_attr_text(attr));
  for (int i = 0; i < fields.count; i++) {
    int32_t size = ((const int32_t *)NODE(attr)->data)[i];
    if (fields.items[i].arity == CN_ONE ? size != 1
                                        : fields.items[i].arity == CN_OPTIONAL && size > 1)
      return cn_op_error(op_handle(op), "has %s for '%s'", cn_plural(size, "operand"),
                         fields.items[i].name);
  }
  return true;
}

static bool check_counts(const CnOpData *op) {
  const CnOpDef *def = op->info->def;
  if (def->segments_slot < 0 && op->operand_count == def->operands.count &&
      op->result_count == def->results.count && op->region_count == def->regions.count &&
      op->successor_count == def->successors.count)
    return true; // one for each field suits every arity
  return (def->segments_slot >= 0 ? check_segments(op)
                                  : check_count(op, def->operands, op->operand_count, "operand")) &&
         check_count(op, def->results, op->result_count, "result") &&
         (!(def->regions.count | op->region_count) ||
          check_count(op, def->regions, op->region_count, "region")) &&
         (!(def->successors.count | op->successor_count) ||
          check_count(op, def->successors, op->successor_count, "successor"));
}

// --- Types ---

typedef struct {
  const CnOpData *op;
  CnType types[CN_MAX_TYPE_VARIABLES + 1];
  const CnField *binders[CN_MAX_TYPE_VARIABLES + 1];
  bool has_derived; // some field's type is computed from a variable's
} Variables;

static bool wrong_type(const Variables *v, const CnField *field, const char *wanted, CnType type) {
  return cn_op_error(op_handle(v->op), "'%s' must be %s, but is %s", field->name, wanted,
                     cn_type_text(type));
}

static bool check_related(const Variables *v, const CnField *field, CnType type) {
  CnType variable = v->types[field->variable], wanted = derive_type(field, variable);
  if (cn_same(type, wanted) || cn_null(variable)) return true;
  const char *reason =
      cn_format("'%s' is %s", v->binders[field->variable]->name, cn_type_text(variable));
  if (cn_null(wanted))
    return cn_op_error(op_handle(v->op), "cannot have '%s' if %s", field->name, reason);
  return wrong_type(v, field, cn_format("%s, since %s", cn_type_text(wanted), reason), type);
}

static inline bool check_type(Variables *v, const CnField *field, CnType type, bool derived) {
  if (field->derivation != CN_SAME_TYPE) {
    v->has_derived = true;
    return !derived || check_related(v, field, type);
  }
  if (derived) return true;
  if (field->variable && cn_some(v->types[field->variable]))
    return cn_same(type, v->types[field->variable]) || check_related(v, field, type);
  v->types[field->variable] = type;
  v->binders[field->variable] = field;
  return !field->constraint || type_meets(field->constraint, type) ||
         wrong_type(v, field, field->description, type);
}

// Derived types are checked in a second round, when all variables are bound.
static bool check_types(Variables *v, bool derived) {
  const CnOpData *op = v->op;
  const CnOpDef *def = op->info->def;
  const int32_t *sizes =
      def->segments_slot >= 0 ? NODE(op->attrs[def->segments_slot])->data : nullptr;
  for (int i = 0, next = 0; i < def->operands.count; i++) {
    const CnField *field = &def->operands.items[i];
    int count =
        field->arity == CN_ONE ? 1 : group_span(def->operands, sizes, op->operand_count, i).count;
    while (count--)
      if (!check_type(v, field, operand_data(op, next++)->type, derived)) return false;
  }
  for (int i = 0, next = 0; i < def->results.count; i++) {
    const CnField *field = &def->results.items[i];
    int count =
        field->arity == CN_ONE ? 1 : group_span(def->results, nullptr, op->result_count, i).count;
    while (count--)
      if (!check_type(v, field, cn_result_data(op, next++)->type, derived)) return false;
  }
  for (int i = 0; !derived && i < def->attrs.count; i++) {
    const CnField *field = &def->attrs.items[i];
    CnType type =
        field->variable && cn_some(op->attrs[i]) ? cn_attr_type(op->attrs[i]) : (CnType){};
    if (cn_some(type) && !check_related(v, field, type)) return false;
  }
  return derived || !v->has_derived || check_types(v, true);
}

// --- Traits about types ---

static CnType type_at(const CnOpData *op, int index) {
  return (index < op->operand_count ? operand_data(op, index)
                                    : cn_result_data(op, index - op->operand_count))
      ->type;
}

static bool has_one_type(const CnOpData *op) {
  for (int i = 1; i < op->operand_count + op->result_count; i++)
    if (!cn_same(type_at(op, i), type_at(op, 0))) return false;
  return true;
}

static bool unlike(const CnOpData *op, const char *what, CnType a, CnType b) {
  return cn_op_error(op_handle(op), "needs operands and results of one %s, but has %s and %s", what,
                     cn_type_text(a), cn_type_text(b));
}

// Being compatible is not transitive, so what is known of the shape is gathered along the way.
static bool check_shapes(const CnOpData *op, bool skips_scalars) {
  CnType first = {}, ranked = {};
  CnInts known = {};
  for (int i = 0; i < op->operand_count + op->result_count; i++) {
    CnType type = type_at(op, i);
    if (skips_scalars && !cn_is_shaped(type)) continue;
    if (cn_null(first)) first = type;
    if (cn_is_shaped(type) != cn_is_shaped(first) ||
        cn_scalable_dims(type) != cn_scalable_dims(first))
      return unlike(op, "shape", first, type);
    if (!cn_is_ranked(type)) continue;
    if (cn_null(ranked)) known = cn_shape(ranked = type);
    if (!cn_shapes_compatible(known, cn_shape(type))) return unlike(op, "shape", ranked, type);
    for (int d = 0; d < known.count; d++)
      if (known.items[d] == CN_DYNAMIC) cn_put(&known, d, cn_dim(type, d));
  }
  return true;
}

static bool check_elementwise(const CnOpData *op) {
  CnType shaped = {};
  for (int i = 0; i < op->operand_count + op->result_count; i++) {
    CnType type = type_at(op, i);
    bool is_shaped = cn_is_vector(type) || cn_is_tensor(type);
    if (is_shaped && cn_null(shaped) && i < op->operand_count) shaped = type;
    if (i >= op->operand_count && is_shaped != cn_some(shaped))
      return unlike(op, "kind", cn_some(shaped) ? shaped : type_at(op, 0), type);
    if (is_shaped && cn_type_kind(type) != cn_type_kind(shaped))
      return unlike(op, "kind", shaped, type);
  }
  return cn_null(shaped) || check_shapes(op, true);
}

static bool check_type_traits(const CnOpData *op, uint64_t traits) {
  if (traits & CN_TRAIT_COMPATIBLE_TYPES)
    traits |= CN_TRAIT_SAME_SHAPE | CN_TRAIT_SAME_ELEMENT_TYPE;
  if (!(traits & (CN_TRAIT_ELEMENTWISE | CN_TRAIT_SAME_SHAPE | CN_TRAIT_SAME_ELEMENT_TYPE)) ||
      has_one_type(op))
    return true;
  for (int i = 1; traits & CN_TRAIT_SAME_ELEMENT_TYPE && i < op->operand_count + op->result_count;
       i++)
    if (!cn_same(cn_scalar_type(type_at(op, i)), cn_scalar_type(type_at(op, 0))))
      return unlike(op, "element type", type_at(op, 0), type_at(op, i));
  if (traits & CN_TRAIT_SAME_SHAPE && !check_shapes(op, false)) return false;
  return !(traits & CN_TRAIT_ELEMENTWISE) || check_elementwise(op);
}

// --- Where it stands ---

static bool check_parent(const CnOpData *op) {
  const CnOpDef *def = op->info->def;
  const CnOpData *parent = parent_op(op);
  CN_FOR (name, def->parents)
    if (parent && parent->kind && !strcmp(name, parent->info->name.data)) return true;
  const char *names = "";
  CN_FOR (name, def->parents) names = cn_format("%s%s'%s'", names, *names ? " or " : "", name);
  return cn_op_error(op_handle(op), "must be directly inside %s", names);
}

static bool check_symbol(const CnOpData *op) {
  CnOp handle = op_handle(op);
  int slot = op->info->visibility_slot;
  CnAttr visibility = slot >= 0 ? op->attrs[slot] : CN_NO_ATTR;
  if (cn_some(visibility) && cn_symbol_visibility(handle) == CN_PUBLIC &&
      !cn_str_is(cn_attr_string(visibility), "public"))
    return cn_op_error(handle, "has the visibility %s, which is not public, private or nested",
                       cn_attr_text(visibility));
  const CnOpData *parent = parent_op(op);
  if (parent && parent->kind && !(parent->info->traits & CN_TRAIT_SYMBOL_TABLE))
    return cn_op_error(handle, "is a symbol, so it must be directly inside a symbol table");
  return true;
}

// --- Regions and successors ---

static bool check_region(const CnOpData *op, int index) {
  const CnOpDef *def = op->info->def;
  const CnField *field = &def->regions.items[cn_min(index, def->regions.count - 1)];
  const CnRegionData *region = cn_regions_data(op)[index];
  bool is_limited = field->shape != CN_ANY_BLOCKS || def->traits & CN_TRAIT_GRAPH_REGIONS;
  if (region->block_count > 1 ? is_limited : !region->block_count && field->shape == CN_ONE_BLOCK)
    return cn_op_error(op_handle(op), "needs %sone block in its region '%s', but has %d",
                       field->shape == CN_ONE_BLOCK ? "" : "at most ", field->name,
                       region->block_count);
  if (region->first && region->first->argument_count && def->traits & CN_TRAIT_NO_REGION_ARGUMENTS)
    return cn_op_error(op_handle(op), "takes no arguments in its region '%s'", field->name);
  return true;
}

static bool check_blocks(const CnOpData *op, const CnRegionData *region) {
  CnOp handle = op_handle(op);
  if (region->first && region->first->uses)
    return cn_op_error(handle, "has a branch to the entry block of a region");
  bool needs_terminator =
      region->block_count > 1 || (op->kind && !(op->info->traits & CN_TRAIT_NO_TERMINATOR));
  for (const CnBlockData *block = region->first; needs_terminator && block; block = block->next)
    if (!block->first)
      return cn_op_error(handle, "has an empty block, which needs at least a terminator");
  return true;
}

static bool check_successors(const CnOpData *op) {
  if (op->next) return cn_op_error(op_handle(op), "has successors, so it must end its block");
  for (int i = 0; i < op->successor_count; i++) {
    const CnBlockData *successor = cn_address(cn_successors_data(op)[i].target);
    if (op->block && successor->parent != op->block->parent)
      return cn_op_error(op_handle(op), "branches to a block of another region");
  }
  return true;
}

static bool check_signature(const CnOpData *op) {
  uint64_t traits = op->info->traits;
  Variables variables;
  variables.op = op;
  variables.has_derived = false;
  memset(variables.types, 0, sizeof variables.types);
  return check_attrs(op) && check_counts(op) && check_types(&variables, false) &&
         check_type_traits(op, traits);
}

static bool has_valid_signature(const CnOpData *op) {
  Signature signature;
  uint64_t hash;
  int count = op_signature(op, &signature, &hash);
  if (!count) return check_signature(op);
  Signature *known = &thread_caches(op->info->ctx)->signatures[hash % SIGNATURE_COUNT];
  if (same_signature(known, &signature, count)) return true;
  if (!check_signature(op)) return false;
  memcpy(known, &signature, (size_t)count * sizeof *signature.words);
  return true;
}

static bool check_definition(const CnOpData *op) {
  const CnOpDef *def = op->info->def;
  uint64_t traits = def->traits;
  if (!has_valid_signature(op)) return false;
  if (traits & CN_TRAIT_TERMINATOR && op->next)
    return cn_op_error(op_handle(op), "is a terminator, so it must end its block");
  if (def->parents.count && !check_parent(op)) return false;
  if (traits & CN_TRAIT_SYMBOL && !check_symbol(op)) return false;
  for (int i = 0; i < op->region_count; i++)
    if (!check_region(op, i)) return false;
  return true;
}

static bool check_unregistered(const CnOpData *op) {
  CnContext *ctx = op->info->ctx;
  if (lacks_definition(op->info)) return cn_op_error(op_handle(op), "is not an op of its dialect");
  return ctx->allows_unregistered || cn_op_error(op_handle(op), "belongs to no registered dialect");
}

// A dialect has a say about the discardable attributes whose names begin with its own.
static bool check_dialect_attrs(const CnOpData *op) {
  CN_FOR (attr, cn_dictionary_entries(op->discardable)) {
    CnStr name = cn_attr_string(attr.name);
    const char *dot = memchr(name.data, '.', name.size);
    const CnDialectDef *dialect =
        dot ? cn_find_dialect(op->info->ctx, (CnStr){name.data, dot - name.data}) : nullptr;
    if (dialect && dialect->hooks.verify && !dialect->hooks.verify(op_handle(op))) return false;
  }
  return true;
}

bool verify_op_entry(const CnOpData *op) {
  if (!(op->kind ? check_definition(op) : check_unregistered(op))) return false;
  if (op->successor_count && !check_successors(op)) return false;
  for (int i = 0; i < op->region_count; i++)
    if (!check_blocks(op, cn_regions_data(op)[i])) return false;
  if (cn_some(op->discardable) && !check_dialect_attrs(op)) return false;
  bool (*hook)(CnOp) = op->info->def->hooks.verify;
  return !hook || hook(op_handle(op));
}

bool verify_block_end(const CnBlockData *block) {
  const CnOpData *last = block->last, *op = block_owner(block);
  if (!last || !last->kind || last->info->traits & CN_TRAIT_TERMINATOR) return true;
  bool may_lack =
      block->parent->block_count == 1 && (!op->kind || op->info->traits & CN_TRAIT_NO_TERMINATOR);
  return may_lack || cn_op_error(op_handle(last), "ends a block, but is not a terminator");
}

static bool check_terminators(const CnOpData *op, const CnRegionData *region) {
  const char *wanted = op->info->def->terminator;
  for (const CnBlockData *block = region->first; block; block = block->next) {
    if (!verify_block_end(block)) return false;
    if (wanted && block->last && strcmp(wanted, block->last->info->name.data) != 0)
      return cn_op_error(op_handle(op), "needs its blocks to end with '%s', but one ends with '%s'",
                         wanted, block->last->info->name.data);
  }
  return true;
}

bool verify_op_exit(const CnOpData *op) {
  for (int i = 0; i < op->region_count; i++)
    if (!check_terminators(op, cn_regions_data(op)[i])) return false;
  bool (*hook)(CnOp) = op->info->def->hooks.verify_regions;
  return !hook || hook(op_handle(op));
}
