// The names of values and blocks.
#include "text/parser.h"

#include <stdlib.h>

// Names that count up, as most do, land in neighbouring buckets and so in the same cache lines.
static uint32_t hash_name(CnStr name) {
  uint32_t hash = 0;
  for (size_t i = 1; i < name.size; i++) hash = hash * 11 + (uint8_t)name.data[i];
  return hash;
}

static inline const ValueName *find_name(const CnParser *p, CnStr name, uint32_t hash) {
  for (int i = p->buckets[hash & p->bucket_mask]; i; i = p->names.items[i - 1].next) {
    const ValueName *known = &p->names.items[i - 1];
    if (known->hash != hash || known->size != name.size) continue;
    size_t same = 1;
    while (same < name.size && known->text[same] == name.data[same]) same++;
    if (same == name.size) return known;
  }
  return nullptr;
}

const ValueName *find_value(const CnParser *p, CnStr name) {
  return find_name(p, name, hash_name(name));
}

static void chain_name(CnParser *p, int index) {
  int *bucket = &p->buckets[p->names.items[index].hash & p->bucket_mask];
  p->names.items[index].next = *bucket;
  *bucket = index + 1;
}

static void grow_buckets(CnParser *p) {
  uint32_t count = p->buckets ? (p->bucket_mask + 1) * 4 : 1024;
  free(p->buckets);
  p->buckets = cn_calloc(count, sizeof *p->buckets);
  p->bucket_mask = count - 1;
  for (int i = 0; i < p->names.count; i++) chain_name(p, i);
}

// A short name is its own key, which is odd, unlike the address of an attribute.
static uint64_t key_of(const CnParser *p, CnStr name) {
  if (name.size > 10) return cn_string_attr(p->ctx, name).bits;
  uint64_t key = 0;
  for (size_t i = 1; i < name.size; i++) key = key << 7 | (uint8_t)name.data[i];
  return key << 1 | 1;
}

static CnLoc definition_loc(const CnValueData *value) { return cn_value_loc(value_handle(value)); }

static bool note(CnParser *p, CnLoc loc, const char *message) {
  cn_report(p->ctx, CN_NOTE, loc, "%s", message);
  return false;
}

// --- Regions and blocks ---

void open_scope(CnParser *p) {
  if (!p->buckets) grow_buckets(p);
  cn_vec_push(&p->scopes,
              (Scope){p->names.count, p->blocks.count, p->forward_uses.count, {.on_heap = true}});
}

bool close_scope(CnParser *p) {
  Scope *scope = &p->scopes.items[p->scopes.count - 1];
  for (int i = scope->first_block; i < p->blocks.count; i++) {
    const BlockName *name = &p->blocks.items[i];
    if (!name->block->parent)
      return error_at(p, name->first_use, "this region has no block %.*s", CN_STR_ARG(name->name));
  }
  while (p->names.count > scope->first_name) {
    const ValueName *name = &p->names.items[--p->names.count];
    p->buckets[name->hash & p->bucket_mask] = name->next;
  }
  p->blocks.count = scope->first_block;
  if (scope->blocks.count) cn_table_free(&scope->blocks);
  p->scopes.count--;
  return true;
}

CnBlockData *named_block(CnParser *p) {
  CnStr name = token_text(&p->token);
  uint64_t *index = cn_table_slot(&p->scopes.items[p->scopes.count - 1].blocks, key_of(p, name));
  if (!*index) {
    cn_vec_push(&p->blocks, (BlockName){new_block(p->ctx), token_loc(p), name});
    *index = (uint64_t)p->blocks.count;
  }
  return p->blocks.items[*index - 1].block;
}

bool cn_parse_successor(CnParser *p, CnBlock *out) {
  if (!at(p, TOKEN_BLOCK) || !p->scopes.count) return cn_parse_expected(p, "a block, such as ^bb1");
  *out = block_handle(named_block(p));
  p->names_read++;
  return accept(p, TOKEN_BLOCK);
}

// --- Definitions ---

// Such a use is never valid, and its stand-in may belong to an op that is still being parsed.
static bool report_outside_use(CnParser *p, CnOperand name, CnValueData *value, CnOperand use) {
  bool is_argument = value->is_argument;
  error_at(p, is_argument ? name.loc : use.loc, "%.*s is used outside the region that defines it",
           CN_STR_ARG(name.name));
  return is_argument ? note(p, use.loc, "this is the use")
                     : note(p, name.loc, "it is defined here");
}

static bool resolve_forward_uses(CnParser *p, CnOperand name, CnValueData *first, int count) {
  uint64_t key = key_of(p, name.name);
  for (int i = (int)cn_table_get(&p->forward_names, key); i;
       i = p->forward_uses.items[i - 1].next) {
    ForwardUse *forward = &p->forward_uses.items[i - 1];
    if (!forward->stand_in || forward->use.number >= count) continue;
    CnValueData *value = first - forward->use.number, *stand_in = &forward->stand_in->value;
    if (!cn_same(value->type, stand_in->type)) {
      error_at(p, name.loc, "%.*s is defined as %s, but was used as %s", CN_STR_ARG(name.name),
               cn_type_text(value->type), cn_type_text(stand_in->type));
      return note(p, forward->use.loc, "this is the use");
    }
    if (i <= p->scopes.items[p->scopes.count - 1].first_forward_use)
      return report_outside_use(p, name, value, forward->use);
    cn_replace_uses(value_handle(stand_in), value_handle(value));
    free_object(p->ctx, CN_OBJECT_VALUE, stand_in, nullptr);
    forward->stand_in = nullptr;
  }
  cn_table_remove(&p->forward_names, key);
  return true;
}

bool define_values(CnParser *p, CnOperand name, CnValueData *first, int count) {
  uint32_t hash = hash_name(name.name);
  const ValueName *known = find_name(p, name.name, hash);
  if (known) {
    error_at(p, name.loc, "%.*s is defined twice", CN_STR_ARG(name.name));
    return note(p, definition_loc(known->first), "this is the first definition");
  }
  if ((uint32_t)p->names.count > p->bucket_mask / 2) grow_buckets(p);
  cn_vec_push(&p->names,
              (ValueName){name.name.data, (uint32_t)name.name.size, hash, 0, count, first});
  chain_name(p, p->names.count - 1);
  return !p->forward_names.count || resolve_forward_uses(p, name, first, count);
}

bool check_forward_uses(CnParser *p) {
  CN_FOR (forward, p->forward_uses)
    if (forward.stand_in)
      return error_at(p, forward.use.loc, "%.*s%s is not defined", CN_STR_ARG(forward.use.name),
                      forward.use.number ? cn_format("#%d", forward.use.number) : "");
  return true;
}

// --- Uses ---

bool cn_parse_operand(CnParser *p, CnOperand *out) {
  if (!at(p, TOKEN_VALUE)) return cn_parse_expected(p, "a value, such as %x");
  *out = (CnOperand){token_text(&p->token), 0, token_loc(p)};
  p->names_read++;
  advance(p);
  if (!at(p, TOKEN_HASH)) return true;
  Lexer digits = p->token;
  uint64_t number;
  digits.start++;
  if (!char_is(*digits.start, CHAR_DIGIT) || !token_to_uint64(&digits, &number) ||
      number > INT32_MAX)
    return cn_parse_error(p, "expected the number of a result");
  out->number = (int)number;
  return accept(p, TOKEN_HASH);
}

bool cn_parse_operands(CnParser *p, CnOperands *out) {
  if (!at(p, TOKEN_VALUE)) return true;
  do {
    CnOperand operand;
    if (!cn_parse_operand(p, &operand)) return false;
    cn_push(out, operand);
  } while (accept(p, ','));
  return true;
}

bool cn_parse_operands_in(CnParser *p, const char *brackets, CnOperands *out) {
  return expect(p, brackets[0], "to open a list of values") && cn_parse_operands(p, out) &&
         expect(p, brackets[1], "to close the list of values");
}

static CnValueData *stand_in_for(CnParser *p, CnOperand use, CnType type) {
  uint64_t *head = cn_table_slot(&p->forward_names, key_of(p, use.name));
  for (int i = (int)*head; i; i = p->forward_uses.items[i - 1].next)
    if (p->forward_uses.items[i - 1].use.number == use.number)
      return &p->forward_uses.items[i - 1].stand_in->value;
  CnArgumentData *stand_in = new_argument(nullptr, type, use.loc);
  cn_vec_push(&p->forward_uses, (ForwardUse){use, stand_in, (int)*head});
  *head = (uint64_t)p->forward_uses.count;
  return &stand_in->value;
}

bool cn_resolve(CnParser *p, CnOperand operand, CnType type, CnValues *out) {
  CN_NODE(type, "a type");
  const ValueName *known = find_value(p, operand.name);
  if (known && operand.number >= known->count)
    return error_at(p, operand.loc, "%.*s stands for only %s", CN_STR_ARG(operand.name),
                    cn_plural(known->count, "value"));
  CnValueData *value = known ? known->first - operand.number : stand_in_for(p, operand, type);
  if (!cn_same(value->type, type)) {
    error_at(p, operand.loc, "%.*s is used as %s, but is %s", CN_STR_ARG(operand.name),
             cn_type_text(type), cn_type_text(value->type));
    return note(p, definition_loc(value), known ? "it is defined here" : "it is first used here");
  }
  cn_push(out, value_handle(value));
  return true;
}

bool cn_resolve_all(CnParser *p, CnOperands operands, CnType type, CnValues *out) {
  for (int i = 0; i < operands.count; i++)
    if (!cn_resolve(p, operands.items[i], type, out)) return false;
  return true;
}

bool cn_resolve_each(CnParser *p, CnOperands operands, CnTypes types, CnValues *out) {
  if (operands.count != types.count)
    return cn_parse_op_error(p, "has %s for %s", cn_plural(types.count, "type"),
                             cn_plural(operands.count, "operand"));
  for (int i = 0; i < operands.count; i++)
    if (!cn_resolve(p, operands.items[i], types.items[i], out)) return false;
  return true;
}
