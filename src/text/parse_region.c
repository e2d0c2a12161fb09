// Regions, blocks and their arguments.
#include "text/parser.h"

// --- Arguments ---

bool cn_parse_argument(CnParser *p, CnArgumentForm form, CnArgument *out) {
  if (!at(p, TOKEN_VALUE)) return cn_parse_expected(p, "an argument, such as %x");
  *out = (CnArgument){.name = {token_text(&p->token), 0, token_loc(p)}, .loc = token_loc(p)};
  advance(p);
  if (form != CN_ARGUMENT_NAME && !cn_parse_colon_type(p, &out->type)) return false;
  if (form == CN_ARGUMENT_WITH_ATTRS && at(p, '{') && !cn_parse_attr(p, &out->attrs)) return false;
  return parse_trailing_location(p, &out->loc, &out->pending_loc);
}

bool cn_parse_arguments(CnParser *p, CnArgumentForm form, CnArguments *out) {
  if (!expect(p, '(', "to open the arguments")) return false;
  if (accept(p, ')')) return true;
  do {
    CnArgument argument;
    if (!cn_parse_argument(p, form, &argument)) return false;
    cn_push(out, argument);
  } while (accept(p, ','));
  return expect(p, ')', "to close the arguments");
}

bool cn_parse_assignments(CnParser *p, CnArguments *arguments, CnOperands *operands) {
  if (!expect(p, '(', "to open the assignments")) return false;
  if (accept(p, ')')) return true;
  do {
    CnArgument argument;
    CnOperand operand;
    if (!cn_parse_argument(p, CN_ARGUMENT_NAME, &argument) || !expect(p, '=', "and a value") ||
        !cn_parse_operand(p, &operand))
      return false;
    cn_push(arguments, argument);
    cn_push(operands, operand);
  } while (accept(p, ','));
  return expect(p, ')', "to close the assignments");
}

static bool define_arguments(CnParser *p, CnBlockData *block, CnArguments arguments) {
  CN_FOR (argument, arguments) {
    cn_node(argument.type.bits, "a type for each argument", "cn_parse_region");
    CnValueData *value = &new_argument(block, argument.type, argument.loc)->value;
    if (argument.pending_loc)
      p->pending_locs.items[argument.pending_loc - 1].argument = value_handle(value);
    if (!define_values(p, argument.name, value, 1)) return false;
  }
  return true;
}

bool cn_parse_successor_with_operands(CnParser *p, CnBlock *block, CnValues *values) {
  CnOperands operands = {};
  CnTypes types = {};
  if (!cn_parse_successor(p, block)) return false;
  if (!accept(p, '(') || accept(p, ')')) return true;
  return cn_parse_operands(p, &operands) && expect(p, ':', "and the types of the values") &&
         cn_parse_types(p, &types) && expect(p, ')', "to close the values") &&
         cn_resolve_each(p, operands, types, values);
}

// --- Blocks ---

static bool parse_ops(CnParser *p, CnBlockData *block) {
  bool is_module = p->op_info->traits & CN_TRAIT_SYMBOL_TABLE;
  while (!at(p, '}') && !at(p, TOKEN_BLOCK)) {
    const char *start = p->token.start;
    if (is_module && may_parse_ahead(p)) parse_ahead(p, block);
    if (p->token.start == start && !parse_op(p, block)) return false;
  }
  return true;
}

// block ::= `^name` arguments? `:` op*
static bool parse_labelled_block(CnParser *p, CnRegionData *region) {
  CnBlockData *block = named_block(p);
  if (block->parent)
    return cn_parse_error(p, "the block %.*s is defined twice", CN_STR_ARG(token_text(&p->token)));
  link_block(block, region, nullptr);
  advance(p);
  CnArguments arguments = {};
  if (at(p, '(') && !cn_parse_arguments(p, CN_ARGUMENT_TYPED, &arguments)) return false;
  return define_arguments(p, block, arguments) && expect(p, ':', "after the block's name") &&
         parse_ops(p, block);
}

static bool parse_blocks(CnParser *p, CnRegionData *region, CnArguments arguments) {
  if (arguments.count && at(p, TOKEN_BLOCK))
    return cn_parse_error(p, "the op names the arguments of this block, so it cannot have a label");
  if (!at(p, TOKEN_BLOCK) && (arguments.count || !at(p, '}'))) {
    CnBlockData *entry = new_block(p->ctx);
    link_block(entry, region, nullptr);
    if (!define_arguments(p, entry, arguments) || !parse_ops(p, entry)) return false;
  }
  while (at(p, TOKEN_BLOCK))
    if (!parse_labelled_block(p, region)) return false;
  return true;
}

// region ::= `{` op* block* `}`
bool cn_parse_region(CnParser *p, CnArguments arguments, CnOpSpec *spec) {
  if (!p->op_info) return cn_parse_error(p, "only an op can have a region");
  if (!expect(p, '{', "to open a region") || !nest(p)) return false;
  CnRegion region = cn_region_create(p->ctx);
  cn_vec_push(&p->loose_regions, region);
  cn_push(&spec->regions, region);
  open_scope(p);
  if (!parse_blocks(p, cn_address(region.bits), arguments) || !close_scope(p)) return false;
  p->depth--;
  p->is_particular = true;
  return accept(p, '}');
}

void cn_ensure_terminator(CnParser *p, CnOpSpec *spec) {
  CnRegion region = cn_at(spec->regions, spec->regions.count - 1);
  if (!cn_region_block_count(region)) cn_block_append(region, (CnTypes){}, p->op_loc);
  CnOp last = cn_block_last(cn_region_last(region));
  const char *name = p->op_info->def->terminator;
  if (!name || (cn_some(last) && cn_op_has(last, CN_TRAIT_TERMINATOR))) return;
  CnBuilder end = cn_builder_at_end(cn_region_last(region), p->op_loc);
  CnOp terminator = cn_op_create(&end, &(CnOpSpec){.name = cn_str(name)});
  const CnOpDef *def = cn_op_def(terminator);
  for (int i = 0; i < cn_op_region_count(terminator); i++)
    if (def->regions.items[i].shape == CN_ONE_BLOCK)
      cn_block_append(cn_op_region(terminator, i), (CnTypes){}, p->op_loc);
}
