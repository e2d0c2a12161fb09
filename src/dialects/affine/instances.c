// States executions of ops as constraints. What cannot be stated is left free, so a system has a
// solution for each real execution, and perhaps others.
#include "instances.h"

#include "private.h"

#include "cairn/rewrite.h"

// Longer chains of affine.apply, and the cycles that a graph region allows, end in a free variable.
enum { MAX_DEPTH = 64 };

static CnLinears results_at(AffineInstance *instance, AffineValueMap applied, int depth);

bool affine_varies_in(CnValue value, CnBlock block) {
  CnBlock home = cn_value_block(value);
  if (cn_same(home, block)) return false;
  CnOp owner = cn_block_parent(home);
  return cn_some(owner) && cn_some(cn_op_ancestor_in(owner, block));
}

static CnLinear bounded_variable(AffineInstance *instance, AffineValueMap lower,
                                 AffineValueMap upper, int64_t step, int depth) {
  CnSystem *system = &instance->space->system;
  CnLinears starts = results_at(instance, lower, depth);
  CnLinear index = cn_system_variable(system);
  if (step > 1 && starts.count == 1) index = cn_system_sum(system, starts.items[0], step, index);
  CN_FOR (start, starts) cn_system_order(system, start, 0, index);
  CN_FOR (end, results_at(instance, upper, depth)) cn_system_order(system, index, 1, end);
  return index;
}

static CnLinear define(AffineInstance *instance, CnValue value, int depth) {
  int64_t constant;
  if (cn_match_int64(value, &constant)) return cn_linear_constant(constant);
  CnOp op = cn_value_op(value);
  if (cn_op_is(op, AFFINE_APPLY))
    return cn_at(results_at(instance, affine_applied_by(op), depth), 0);
  CnOp loop = affine_for_of_index(value);
  if (cn_some(loop))
    return bounded_variable(instance, affine_for_lower_bound(loop), affine_for_upper_bound(loop),
                            affine_for_step(loop), depth);
  loop = cn_null(op) ? cn_block_parent(cn_value_block(value)) : CN_NO_OP;
  if (!cn_op_is(loop, AFFINE_PARALLEL)) return cn_system_variable(&instance->space->system);
  int i = cn_value_index(value);
  return bounded_variable(instance, affine_parallel_lower_bound(loop, i),
                          affine_parallel_upper_bound(loop, i),
                          cn_at(affine_parallel_steps(loop), i), depth);
}

static CnLinear value_at(AffineInstance *instance, CnValue value, int depth) {
  AffineSpace *space = instance->space;
  CN_FOR (binding, instance->own)
    if (cn_same(binding.value, value)) return binding.form;
  CN_FOR (binding, space->shared)
    if (cn_same(binding.value, value)) return binding.form;
  CnLinear form =
      depth < MAX_DEPTH ? define(instance, value, depth + 1) : cn_system_variable(&space->system);
  cn_push(affine_varies_in(value, space->block) ? &instance->own : &space->shared,
          (AffineBinding){value, form});
  return form;
}

// A product or a quotient by a symbol is linear only once that symbol is a number.
static CnAffineMap with_known_symbols(CnAffineMap map, CnLinears inputs) {
  CnContext *ctx = cn_map_context(map);
  int dims = cn_map_dim_count(map), count = cn_map_symbol_count(map);
  CnExprs symbols = cn_symbol_exprs(ctx, 0, count);
  bool changed = false;
  for (int i = 0; i < count; i++) {
    CnLinear input = inputs.items[dims + i];
    if (input.coefficients.count || input.constant <= 0) continue;
    cn_put(&symbols, i, cn_expr_constant(ctx, input.constant));
    changed = true;
  }
  return changed ? cn_map_substitute(map, cn_dim_exprs(ctx, 0, dims), symbols, dims, count) : map;
}

static CnLinears results_at(AffineInstance *instance, AffineValueMap applied, int depth) {
  CnLinears inputs = {};
  CN_FOR (operand, applied.operands) cn_push(&inputs, value_at(instance, operand, depth));
  return cn_system_apply(&instance->space->system, with_known_symbols(applied.map, inputs), inputs);
}

CnLinear affine_value_at(AffineInstance *instance, CnValue value) {
  return value_at(instance, value, 0);
}

CnLinears affine_results_at(AffineInstance *instance, AffineValueMap applied) {
  return results_at(instance, applied, 0);
}

// The opposite of a condition can be stated only if that is a single inequality.
static void assume_branch(AffineInstance *instance, CnOp branch, bool is_taken) {
  CnSystem *system = &instance->space->system;
  CnIntegerSet set = affine_if_condition(branch);
  CnBools is_equality = cn_set_equalities(set);
  if (!is_taken && (is_equality.count != 1 || is_equality.items[0])) return;
  AffineValueMap condition = {cn_set_constraints(set), affine_if_operands(branch)};
  CnLinears forms = affine_results_at(instance, condition);
  for (int i = 0; i < forms.count; i++) {
    if (is_taken)
      cn_push(&system->rows, (CnRelation){forms.items[i], is_equality.items[i]});
    else
      cn_system_order(system, forms.items[i], 1, cn_linear_constant(0));
  }
}

AffineInstance affine_instance(AffineSpace *space, CnOp op) {
  AffineInstance instance = {.space = space};
  for (CnOp parent; cn_some(parent = cn_op_parent(op)); op = parent) {
    if (cn_op_has(parent, CN_TRAIT_ISOLATED)) break;
    if (cn_op_is(parent, AFFINE_FOR)) affine_value_at(&instance, affine_for_index(parent));
    if (cn_op_is(parent, AFFINE_IF))
      assume_branch(&instance, parent,
                    cn_same(cn_op_parent_region(op), affine_if_then_region(parent)));
  }
  return instance;
}

// A view that is made inside the block may show other elements each time.
bool affine_are_comparable(const AffineAccess *a, const AffineAccess *b, CnBlock block) {
  if (!a->view || a->view != b->view || a->offsets.count != b->offsets.count) return false;
  CnValue memref = cn_uncast(a->touch.memref);
  return cn_same(memref, a->touch.buffer.allocation) || a->view != memref.bits ||
         !affine_varies_in(memref, block);
}

int64_t affine_extent_of(const AffineAccess *access, int dimension) {
  int position = dimension - (access->offsets.count - access->extents.count);
  return position < 0 ? 1 : access->extents.items[position];
}

void affine_meet(AffineInstance *x, const AffineAccess *a, AffineInstance *y,
                 const AffineAccess *b) {
  CnSystem *system = &x->space->system;
  CnLinears first = affine_results_at(x, a->subscripts);
  CnLinears second = affine_results_at(y, b->subscripts);
  for (int i = 0; i < first.count; i++) {
    if (affine_extent_of(a, i) == 1 && affine_extent_of(b, i) == 1) {
      cn_system_equate(system, first.items[i], second.items[i]);
    } else {
      cn_system_order(system, first.items[i], 1 - affine_extent_of(b, i), second.items[i]);
      cn_system_order(system, second.items[i], 1 - affine_extent_of(a, i), first.items[i]);
    }
  }
}

void affine_direct(AffineInstance *x, AffineInstance *y, CnValue index, AffineDirection direction) {
  CnSystem *system = &x->space->system;
  CnLinear first = affine_value_at(x, index), second = affine_value_at(y, index);
  if (direction == AFFINE_SAME) cn_system_equate(system, first, second);
  if (direction == AFFINE_LATER) cn_system_order(system, first, 1, second);
  if (direction == AFFINE_EARLIER) cn_system_order(system, second, 1, first);
}

void affine_order(AffineInstance *x, AffineInstance *y, CnOps nest, int level) {
  for (int i = 0; i < nest.count && i <= level; i++)
    affine_direct(x, y, affine_for_index(nest.items[i]), i < level ? AFFINE_SAME : AFFINE_LATER);
}

bool affine_same_subscripts(CnOp op, AffineValueMap a, AffineValueMap b) {
  if (affine_same(a, b)) return true;
  AffineSpace space = {.block = cn_op_block(op)};
  AffineInstance instance = affine_instance(&space, op);
  CnLinears first = affine_results_at(&instance, a), second = affine_results_at(&instance, b);
  for (int i = 0; i < first.count; i++)
    if (cn_system_may_order(space.system, first.items[i], 1, second.items[i]) ||
        cn_system_may_order(space.system, second.items[i], 1, first.items[i]))
      return false;
  return true;
}
