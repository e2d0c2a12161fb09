// Finds the totals that loops build up, in carried values and in memory.
#include "instances.h"
#include "nests.h"

// The op that makes `after` from `before` and another value, if nothing else sees either.
static CnOp combiner_between(CnValue before, CnValue after) {
  CnOp op = cn_value_op(after);
  bool is_private = cn_some(op) && cn_value_has_one_use(before) && cn_value_has_one_use(after);
  return is_private && cn_contains(cn_op_operands(op), before) ? op : CN_NO_OP;
}

CnOp affine_combiner_of(CnCarried carried, int i, ArithAtomicRmwKind *kind) {
  CnOp op = combiner_between(carried.arguments.items[i], carried.yielded.items[i]);
  return cn_some(op) && arith_reduction_kind(cn_op_kind(op), kind) ? op : CN_NO_OP;
}

bool affine_is_exact_reduction(CnOp op) {
  ArithAtomicRmwKind kind;
  switch (cn_op_kind(op)) {
  case ARITH_ADDF:
  case ARITH_MULF: return false;
  case ARITH_ADDI:
  case ARITH_MULI: return !arith_wrapping_overflow_flags(op);
  default: return arith_reduction_kind(cn_op_kind(op), &kind);
  }
}

// Whether the two do `m[i] = m[i] op x`, and nothing else sees the values in between.
static bool is_accumulation(const AffineAccess *load, const AffineAccess *store) {
  CnOp first = load->touch.op, last = store->touch.op;
  if (!cn_op_is(first, AFFINE_LOAD) || !cn_op_is(last, AFFINE_STORE)) return false;
  CnOp combiner = combiner_between(affine_moved_value(first), affine_moved_value(last));
  return cn_some(combiner) && affine_is_exact_reduction(combiner) &&
         cn_same(cn_op_block(first), cn_op_block(last)) &&
         cn_same(load->touch.memref, store->touch.memref) &&
         affine_same_subscripts(last, load->subscripts, store->subscripts);
}

AffineGroups affine_separate_groups(CnAliases *aliases, AffineAccesses accesses) {
  CnTable groups = {};
  CN_FOR (access, accesses) cn_push(affine_group(&groups, access->touch.buffer.key), access);
  bool has_unknown = affine_group(&groups, CN_ANY_BUFFER)->count > 0;
  AffineGroups separate = {};
  CN_FOR (access, accesses) {
    CnBuffer buffer = access->touch.buffer;
    AffineAccesses group = *affine_group(&groups, buffer.key);
    if (access == group.items[0] && !(has_unknown && cn_buffer_is_exposed(aliases, buffer)))
      cn_push(&separate, group);
  }
  return separate;
}

CnTable affine_find_accumulators(CnAliases *aliases, AffineAccesses accesses) {
  CnTable found = {};
  CN_FOR (group, affine_separate_groups(aliases, accesses))
    if (group.count == 2 && is_accumulation(group.items[0], group.items[1]))
      cn_table_set(&found, group.items[0]->touch.buffer.key, true);
  return found;
}
