// Inlines one call.
#include "cairn/cairn.h"
#include "cairn/call_graph.h"
#include "cairn/transforms.h"

static const CnInlining *inlining_of(CnOp op) { return cn_op_interface(op, "inlining"); }

// --- The stack ---

static bool is_on_cycle(CnBlock start) {
  CnTable reached = {};
  CnBlocks blocks = {};
  cn_push(&blocks, start);
  for (int i = 0; i < blocks.count; i++)
    CN_FOR (next, cn_op_successors(cn_block_last(blocks.items[i]))) {
      if (cn_same(next, start)) return true;
      if (!(*cn_table_slot(&reached, next.bits))++) cn_push(&blocks, next);
    }
  return false;
}

// A loop may call itself an allocation scope, but no lowering frees the stack after each trip.
static bool frees_stack(CnOp op) {
  return cn_op_has(op, CN_TRAIT_ISOLATED) ||
         (cn_op_has(op, CN_TRAIT_ALLOCATION_SCOPE) && cn_region_branch(op) && !cn_loop_like(op));
}

// Whether `op` may run again before the stack is freed.
static bool may_repeat(CnOp op) {
  for (CnOp parent; cn_some(parent = cn_op_parent(op)); op = parent) {
    if (is_on_cycle(cn_op_block(op))) return true;
    if (frees_stack(parent)) return false;
    if (cn_loop_like(parent) || !cn_region_branch(parent) ||
        cn_region_repeats(cn_op_parent_region(op)))
      return true;
  }
  return false;
}

static bool stack_stays_bounded(CnOp op, CnInlineSite site) {
  for (op = cn_op_parent(op); !cn_same(op, site.callee); op = cn_op_parent(op))
    if (frees_stack(op)) return true;
  return !may_repeat(site.call);
}

const CnInlining cn_stack_inlining = {.allows = stack_stays_bounded};
const CnInlining cn_open_to_inlining = {};

// --- Whether it can be done ---

static bool allows(CnOp op, CnInlineSite site) {
  const CnInlining *inlining = inlining_of(op);
  return cn_op_is_registered(op) && (!inlining || !inlining->allows || inlining->allows(op, site));
}

// An op that has to lie directly in a function cannot leave it, but returns are replaced.
static CnWalk stop_at_objection(CnOp op, void *data) {
  const CnInlineSite *site = data;
  bool is_bound = cn_op_def(op)->parents.count && !cn_op_has(op, CN_TRAIT_RETURN_LIKE) &&
                  cn_same(cn_op_parent(op), site->callee);
  return !is_bound && allows(op, *site) ? CN_WALK_ON : CN_WALK_STOP;
}

static bool is_straight(CnRegion body) {
  return cn_region_block_count(body) == 1 &&
         cn_op_has(cn_block_last(cn_region_entry(body)), CN_TRAIT_RETURN_LIKE);
}

static bool takes_many_blocks(CnRegion region) {
  CnFields fields = cn_op_def(cn_region_parent(region))->regions;
  return cn_region_has_dominance(region) &&
         fields.items[cn_min(cn_region_index(region), fields.count - 1)].shape == CN_ANY_BLOCKS;
}

static bool is_accepted(CnInlineSite site) {
  CnOp host = cn_op_parent(site.call);
  const CnInlining *inlining = inlining_of(host);
  if (inlining) return !inlining->accepts || inlining->accepts(host, site);
  return cn_function(host) || cn_loop_like(host) || cn_region_branch(host);
}

static bool types_agree(CnInlineSite site) {
  return cn_list_equal(cn_value_types(cn_call_arguments(site.call)),
                       cn_function_argument_types(site.callee)) &&
         cn_list_equal(cn_op_result_types(site.call), cn_function_result_types(site.callee));
}

bool cn_can_inline(CnInlineSite site) {
  const CnInlining *inlining = inlining_of(site.callee);
  if (!inlining || !cn_function(site.callee) || !types_agree(site)) return false;
  CnRegion body = cn_op_region(site.callee, 0);
  if (!cn_region_block_count(body) || cn_op_has(site.call, CN_TRAIT_TERMINATOR) ||
      cn_op_contains(site.callee, site.call))
    return false;
  if (!allows(site.call, site) || !allows(site.callee, site) || !is_accepted(site)) return false;
  if (!is_straight(body) && !(inlining->jump && takes_many_blocks(cn_op_parent_region(site.call))))
    return false;
  return cn_walk_region(body, CN_PRE_ORDER, stop_at_objection, &site);
}

// --- Doing it ---

static void relocate_block(CnBlock block, CnLoc call) {
  CnContext *ctx = cn_block_context(block);
  CN_FOR (argument, cn_block_arguments(block))
    cn_value_set_loc(argument, cn_call_site_loc(ctx, cn_value_loc(argument), call));
  CN_FOR_OPS (op, block) {
    cn_op_set_loc(op, cn_call_site_loc(ctx, cn_op_loc(op), call));
    CN_FOR_REGIONS (region, op)
      CN_FOR_BLOCKS (inner, region) relocate_block(inner, call);
  }
}

// Brings the callee's blocks to the end of the call's region, working on the call's arguments.
static CnBlocks bring_body(CnInlineSite site, bool takes_body) {
  CnRegion body = cn_op_region(site.callee, 0), region = cn_op_parent_region(site.call);
  CnBlock entry = cn_region_entry(body), last = cn_region_last(region);
  CnValues parameters = cn_block_arguments(entry), arguments = cn_call_arguments(site.call);
  if (takes_body) {
    cn_region_splice(body, region, (CnBlock){});
    for (int i = 0; i < parameters.count; i++)
      cn_replace_uses(parameters.items[i], arguments.items[i]);
    while (parameters.count) cn_block_erase_argument(entry, --parameters.count);
  } else {
    CnMapping mapping = {};
    cn_mapping_set_all(&mapping, parameters, arguments);
    cn_region_clone(body, region, &mapping);
  }
  CnBlocks blocks = {};
  while (cn_some(last = cn_block_next(last))) cn_push(&blocks, last);
  return blocks;
}

// Splits the call's block, and makes each return a branch to its second half.
static void connect_blocks(CnInlineSite site, CnBlocks blocks) {
  CnBlock before = cn_op_block(site.call), after = cn_block_split(site.call);
  CnLoc loc = cn_op_loc(site.call);
  CN_FOR (type, cn_op_result_types(site.call)) cn_block_add_argument(after, type, loc);
  cn_replace_all(site.call, cn_block_arguments(after));
  CN_FOR (block, blocks) {
    cn_block_move(block, cn_block_region(after), after);
    CnOp last = cn_block_last(block);
    if (!cn_op_has(last, CN_TRAIT_RETURN_LIKE)) continue;
    CnBuilder builder = cn_builder_before(last);
    inlining_of(site.callee)->jump(&builder, cn_op_operands(last), after);
    cn_op_erase(last);
  }
  CnBuilder end = cn_builder_at_end(before, loc);
  cn_block_inline(blocks.items[0], &end, (CnValues){});
}

CnOps cn_inline_call(CnInlineSite site, bool takes_body) {
  if (!cn_can_inline(site))
    cn_misuse(cn_op_context(site.call), __func__, "this call cannot be inlined");
  bool stays_straight = is_straight(cn_op_region(site.callee, 0));
  CnBlocks blocks = bring_body(site, takes_body);
  // Interned here, once for all the ops.
  CnLoc loc = cn_attr_loc(cn_loc_attr(cn_op_context(site.call), cn_op_loc(site.call)));
  if (cn_some(loc))
    CN_FOR (block, blocks) relocate_block(block, loc);
  CnOps calls = cn_calls_in(blocks);
  if (stays_straight)
    cn_replace_with_block(site.call, blocks.items[0], (CnValues){});
  else
    connect_blocks(site, blocks);
  return calls;
}
