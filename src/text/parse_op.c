// One op, in generic or custom form.
#include "def/def.h"
#include "text/parser.h"

// --- Finding the op ---

static const char *similar_op(CnParser *p, CnStr name) {
  CnStrs names = {};
  bool has_prefix = memchr(name.data, '.', name.size);
  CN_FOR (dialect, p->ctx->dialects) {
    bool is_default =
        !has_prefix && p->default_dialect && !strcmp(dialect->name, p->default_dialect);
    CN_FOR (def, dialect->defs) {
      const char *bare = def.name + strlen(dialect->name) + 1;
      if (!char_is(*def.name, CHAR_LETTER)) continue;
      if (!has_prefix && cn_str_is(name, bare)) return cn_format("; did you mean '%s'?", def.name);
      cn_push(&names, cn_str(is_default ? bare : def.name));
    }
  }
  return cn_suggestion(name, names);
}

static const CnOpInfo *find_custom_op(CnParser *p, CnStr name) {
  if (memchr(name.data, '.', name.size) || !p->default_dialect)
    return find_named_info(p->ctx, name);
  size_t prefix = strlen(p->default_dialect);
  char *full = cn_scratch(prefix + 1 + name.size);
  memcpy(full, p->default_dialect, prefix + 1);
  full[prefix] = '.';
  memcpy(full + prefix + 1, name.data, name.size);
  return find_named_info(p->ctx, (CnStr){full, prefix + 1 + name.size});
}

const CnOpInfo *find_generic_op(CnParser *p, CnStr name) {
  const CnOpInfo *info =
      name.size && char_is(*name.data, CHAR_LETTER) ? find_named_info(p->ctx, name) : nullptr;
  if (info) return info;
  CnStr prefix = dialect_prefix(name);
  if (!name.size || memchr(name.data, 0, name.size) || *name.data == '#' || *name.data == '!')
    cn_parse_error(p, "this cannot be the name of an op");
  else if (cn_find_dialect(p->ctx, prefix))
    cn_parse_error(p, "the dialect '%.*s' has no op '%.*s'%s", CN_STR_ARG(prefix), CN_STR_ARG(name),
                   similar_op(p, name));
  else if (!p->ctx->allows_unregistered)
    cn_parse_error(
        p, "the dialect of '%.*s' is not registered; --allow-unregistered-dialect lets it pass%s",
        CN_STR_ARG(name), similar_op(p, name));
  else
    return unregistered_info(p->ctx, name);
  return nullptr;
}

// A file uses few ops many times over. The spelling of a generic op has its quotes.
static const CnOpInfo *find_op(CnParser *p) {
  enum { OP_SPELLING_COUNT = 512 };
  CnStr text = token_text(&p->token);
  if (!p->op_spellings) p->op_spellings = cn_calloc(OP_SPELLING_COUNT, sizeof *p->op_spellings);
  OpSpelling *known =
      &p->op_spellings[(hash_text(text) + (uintptr_t)p->default_dialect) % OP_SPELLING_COUNT];
  if (known->default_dialect == p->default_dialect && cn_str_equal(known->text, text))
    return known->info;
  const CnOpInfo *info =
      at(p, TOKEN_WORD) ? find_custom_op(p, text) : find_generic_op(p, unescape_string(text));
  if (info) *known = (OpSpelling){text, p->default_dialect, info};
  return info;
}

// --- The generic form ---

static bool parse_successors(CnParser *p, CnOpSpec *spec) {
  if (p->op_info->dialect && !(p->op_info->traits & CN_TRAIT_TERMINATOR))
    return cn_parse_error(p, "only a terminator can have successors");
  advance(p);
  do {
    CnBlock block;
    if (!cn_parse_successor(p, &block)) return false;
    cn_push(&spec->successors, block);
  } while (accept(p, ','));
  return expect(p, ']', "to close the successors");
}

static int property_slot(const CnOpInfo *info, CnAttr name) {
  int slot = info_slot(info, name);
  bool is_old_spelling = slot < 0 && cn_str_is(cn_attr_string(name), "operand_segment_sizes");
  return is_old_spelling ? info->def->segments_slot : slot;
}

void set_named_property(CnParser *p, const CnOpInfo *info, CnNamedAttr entry, CnOpSpec *spec) {
  int slot = property_slot(info, entry.name);
  if (slot >= 0)
    cn_spec_set_attr(spec, slot, entry.value);
  else
    cn_report(p->ctx, CN_WARNING, p->op_loc, "'%s' op has no property %s, so it is dropped",
              info->name.data, cn_attr_text(entry.name));
}

// properties ::= `<` attribute `>`
static bool parse_properties(CnParser *p, CnOpSpec *spec) {
  const CnOpInfo *info = p->op_info;
  if (!info->dialect || !at(p, '{')) {
    CnAttr attr;
    if (!cn_parse_attr(p, &attr)) return false;
    if (!info->dialect) cn_spec_set_attr(spec, 0, attr);
    if (info->dialect && !cn_attr_is(attr, CN_ATTR_DICTIONARY))
      return cn_parse_op_error(p, "needs a dictionary for its properties");
    if (info->dialect) spec->named = cn_dictionary_entries(attr);
  } else if (!parse_dictionary(p, &spec->named)) {
    return false;
  }
  CN_FOR (entry, spec->named) set_named_property(p, info, entry, spec);
  spec->named = (CnNamedAttrs){};
  return expect(p, '>', "to close the properties");
}

static bool parse_regions(CnParser *p, CnOpSpec *spec) {
  do
    if (!cn_parse_region(p, (CnArguments){}, spec)) return false;
  while (accept(p, ','));
  return expect(p, ')', "to close the regions");
}

// generic ::= string `(` values `)` successors? properties? regions? attributes? `:` function-type
// A number that is no case of its enum is an error of the text, so it comes before the verifier's.
static bool check_enums(CnParser *p, const CnOpInfo *info, const CnOpSpec *spec) {
  for (int i = 0; info->dialect && i < spec->attrs.count; i++) {
    const CnField *field = &info->def->attrs.items[i];
    CnAttr attr = spec->attrs.items[i];
    if (cn_attr_is(attr, CN_ATTR_INTEGER) && field->constraint &&
        field->constraint->kind == CN_IS_ENUM && !attr_meets(field->constraint, attr))
      return cn_parse_op_error(p, "attribute '%s' must be %s, but is %s", field->name,
                               field->description, cn_attr_text(attr));
  }
  return true;
}

static bool parse_generic(CnParser *p, CnOpSpec *spec) {
  p->op_info = find_op(p);
  if (!p->op_info) return false;
  advance(p);
  CnOperands operands = {};
  CnTypes types = {};
  if (!cn_parse_operands_in(p, "()", &operands) || (at(p, '[') && !parse_successors(p, spec)) ||
      (accept(p, '<') && !parse_properties(p, spec)) ||
      (accept(p, '(') && !parse_regions(p, spec)) || !cn_parse_attr_dict(p, &spec->named) ||
      !expect(p, ':', "and the op's function type"))
    return false;
  CnLoc loc = token_loc(p);
  if (!parse_functional_type(p, &types, &spec->result_types)) return false;
  if (types.count != operands.count)
    return error_at(p, loc, "this type has %s, but the op has %s", cn_plural(types.count, "input"),
                    cn_plural(operands.count, "operand"));
  if (spec->named.count) sort_named_attrs(p->op_info, spec);
  return cn_resolve_each(p, operands, types, &spec->operands) && check_enums(p, p->op_info, spec);
}

// --- The custom form ---

static bool parse_custom(CnParser *p, CnOpSpec *spec) {
  CnStr name = token_text(&p->token);
  const CnOpInfo *info = p->op_info = find_op(p);
  if (!info)
    return cn_parse_error(p, "there is no op '%.*s' here%s", CN_STR_ARG(name), similar_op(p, name));
  const CnOpDef *def = info->def;
  if (!def->hooks.parse && !def->syntax) return cn_parse_op_error(p, "has only the generic form");
  advance(p);
  spec->kind = def->kind;
  p->default_dialect = def->default_dialect;
  if (!(def->hooks.parse ? def->hooks.parse(p, spec) : parse_format(p, info, spec))) return false;

  complete_spec(info, spec, info->name.data);
  if (spec->result_types.count || !def->results.count) return true;
  if (def->hooks.infer) p->is_particular = true; // it may look at what defines the operands
  return infer_results(info, spec) ||
         cn_parse_op_error(p, "has operands or attributes from which no result type follows");
}

// --- Results ---

typedef struct {
  CnOperand name;
  int count;
} ResultName;
typedef CN_LIST(ResultName) ResultNames;

// results ::= value (`:` integer)? (`,` value (`:` integer)?)* `=`
static bool parse_result_names(CnParser *p, ResultNames *names, int64_t *total) {
  do {
    ResultName result = {{token_text(&p->token), 0, token_loc(p)}, 1};
    int64_t count = 1;
    if (!accept(p, TOKEN_VALUE)) return cn_parse_expected(p, "the name of a result");
    if (accept(p, ':') && !cn_parse_int(p, &count)) return false;
    if (count < 1 || count > INT32_MAX)
      return error_at(p, result.name.loc, "a name cannot stand for %ld results", count);
    *total += result.count = (int)count;
    cn_push(names, result);
  } while (accept(p, ','));
  return expect(p, '=', "after the names of the results");
}

static bool parse_and_append(CnParser *p, CnBlockData *block) {
  // Room for the usual op, which then needs no scratch memory.
  ResultName name_room[2];
  CnValue operand_room[8];
  CnType type_room[2];
  ResultNames names = {name_room, 0, CN_COUNT(name_room)};
  CnOpSpec spec = {.operands = {operand_room, 0, CN_COUNT(operand_room)},
                   .result_types = {type_room, 0, CN_COUNT(type_room)}};
  int64_t named = 0;
  if (at(p, TOKEN_VALUE) && !parse_result_names(p, &names, &named)) return false;
  CnLoc loc = p->op_loc = token_loc(p);
  if (!at(p, TOKEN_WORD) && !at(p, TOKEN_STRING)) return cn_parse_expected(p, "an op");
  int loose = p->loose_regions.count, pending = 0;
  if (!parse_unless_repeated(p, at(p, TOKEN_WORD) ? parse_custom : parse_generic, &spec) ||
      !parse_trailing_location(p, &loc, &pending))
    return false;
  if (names.count && named != spec.result_types.count)
    return error_at(p, names.items[0].name.loc, "'%s' has %s, but the names stand for %ld",
                    p->op_info->name.data, cn_plural(spec.result_types.count, "result"), named);
  CnOpData *op = make_op(p->op_info, &spec, loc);
  link_op(op, block, nullptr);
  p->loose_regions.count = loose;
  if (pending) p->pending_locs.items[pending - 1].op = op_handle(op);
  for (int i = 0, next = 0; i < names.count; next += names.items[i++].count)
    if (!define_values(p, names.items[i].name, cn_result_data(op, next), names.items[i].count))
      return false;
  return true;
}

bool parse_op(CnParser *p, CnBlockData *block) {
  const CnOpInfo *outer_info = p->op_info;
  CnLoc outer_loc = p->op_loc;
  const char *outer_dialect = p->default_dialect;
  CnScratchMark mark = arena_mark(&this_thread.scratch);
  if (!parse_and_append(p, block)) return cn_parse_op_error(p, "could not be parsed");
  arena_rewind(&this_thread.scratch, mark);
  p->op_info = outer_info;
  p->op_loc = outer_loc;
  p->default_dialect = outer_dialect;
  return true;
}
