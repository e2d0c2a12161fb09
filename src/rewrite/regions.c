// Removes unreachable blocks, and ops and block arguments that nothing alive depends on.
#include "rewrite/rewrite.h"

#include <stdlib.h>

typedef struct {
  CN_VEC(CnRegionData *) regions; // outer ones first
  CN_VEC(CnOpData *) pending;     // live ops whose operands are yet to be marked
  CN_VEC(const CnArgumentData *) pending_arguments;
  bool enters_islands;
  bool changed;
} Simplifier;

static void free_simplifier(void *data) {
  Simplifier *s = data;
  free(s->regions.items);
  free(s->pending.items);
  free(s->pending_arguments.items);
}

// --- Unreachable blocks ---

bool erase_unreachable_blocks(CnRegion region) {
  CnBlocks reachable = cn_region_post_order(region), dead = {};
  if (reachable.count == cn_region_block_count(region)) return false;
  CnTable is_reachable = {};
  CN_FOR (block, reachable) cn_table_set(&is_reachable, block.bits, true);
  CN_FOR_BLOCKS (block, region)
    if (!cn_table_get(&is_reachable, block.bits)) cn_push(&dead, block);
  cn_blocks_erase(dead);
  return true;
}

// --- Liveness ---

static void mark_op(Simplifier *s, CnOpData *op) {
  if (op->flags & OP_LIVE) return;
  op->flags |= OP_LIVE;
  cn_vec_push(&s->pending, op);
}

static void mark_value(Simplifier *s, CnValueData *value) {
  const CnArgumentData *argument = (const CnArgumentData *)value;
  if (!value->is_argument) {
    mark_op(s, cn_result_owner(value));
  } else if (argument->block->prev && !value->is_live) {
    value->is_live = true;
    cn_vec_push(&s->pending_arguments, argument);
  }
}

// The forwarded operands are the last arguments: a branch may make the first ones itself.
static int first_forwarded(CnSpan span, const CnBlockData *block) {
  return block->argument_count - span.count;
}

// What a branch forwards is live only if the argument that receives it is.
static void mark_branch_operands(Simplifier *s, const CnOpData *op) {
  const CnBranch *branch = cn_branch(op_handle(op));
  bool *is_forwarded = cn_scratch_zeroed((size_t)op->operand_count, sizeof(bool));
  for (int i = 0; i < op->successor_count; i++) {
    const CnBlockData *block = cn_address(cn_successors_data(op)[i].target);
    CnSpan span = branch ? branch->forwarded(op_handle(op), i) : (CnSpan){};
    for (int j = 0; j < span.count; j++) is_forwarded[span.start + j] = true;
    for (int j = 0; j < first_forwarded(span, block); j++)
      mark_value(s, &block->arguments[j]->value);
  }
  for (int i = 0; i < op->operand_count; i++)
    if (!is_forwarded[i]) mark_value(s, operand_data(op, i));
}

static void mark_sources(Simplifier *s, const CnArgumentData *argument) {
  for (const CnUseData *edge = argument->block->uses; edge; edge = edge->next) {
    const CnBranch *branch = cn_branch(op_handle(edge->owner));
    if (!branch) continue;
    CnSpan span =
        branch->forwarded(op_handle(edge->owner), (int)(edge - cn_successors_data(edge->owner)));
    int index = argument->value.index - first_forwarded(span, argument->block);
    if (index >= 0) mark_value(s, operand_data(edge->owner, span.start + index));
  }
}

static void propagate(Simplifier *s) {
  while (s->pending.count || s->pending_arguments.count) {
    if (!s->pending.count) {
      mark_sources(s, s->pending_arguments.items[--s->pending_arguments.count]);
      continue;
    }
    const CnOpData *op = s->pending.items[--s->pending.count];
    if (op->successor_count) mark_branch_operands(s, op);
    for (int i = 0; !op->successor_count && i < op->operand_count; i++)
      mark_value(s, operand_data(op, i));
  }
}

// Lists the regions inside `parent`, and starts from the ops that are needed for their own sake.
static void survey(Simplifier *s, const CnOpData *parent) {
  for (int i = 0; i < parent->region_count; i++) {
    CnRegionData *region = cn_regions_data(parent)[i];
    if (region->block_count > 1) s->changed |= erase_unreachable_blocks(region_handle(region));
    cn_vec_push(&s->regions, region);
    for (const CnBlockData *block = region->first; block; block = block->next) {
      for (int j = 0; j < block->argument_count; j++) block->arguments[j]->value.is_live = false;
      for (CnOpData *op = block->first; op; op = op->next) {
        prefetch_after(op);
        op->flags &= ~OP_LIVE;
        if (!cn_op_is_removable(op_handle(op))) mark_op(s, op);
        if (op->region_count && (s->enters_islands || !(op->info->traits & CN_TRAIT_ISOLATED)))
          survey(s, op);
      }
    }
  }
}

// --- Erasing ---

bool has_only_branch_edges(CnBlock block) {
  CN_FOR (edge, cn_block_uses(block))
    if (!cn_branch(edge.op) ||
        cn_forwarded_operands(edge.op, edge.index).count != cn_block_argument_count(block))
      return false;
  return true;
}

void drop_forwarded(DeadArgumentLists arguments) {
  CnEdgeEdits edits = {};
  CN_FOR (dead, arguments)
    CN_FOR (edge, cn_block_uses(dead.block)) {
      CnValues *values = cn_edit_edge(&edits, edge);
      *values = cn_without(
          *values, cn_slice(dead.erase, dead.erase.count - values->count, dead.erase.count));
    }
  cn_apply_edge_edits(&edits);
}

static void erase_dead(Simplifier *s) {
  CnOps ops = {};
  DeadArgumentLists arguments = {};
  CN_FOR (region, s->regions)
    for (const CnBlockData *block = region->first; block; block = block->next) {
      for (const CnOpData *op = block->last; op; op = op->prev)
        if (!(op->flags & OP_LIVE)) cn_push(&ops, op_handle(op));
      CnBools erase = {};
      for (int i = 0; block->prev && i < block->argument_count; i++)
        cn_push(&erase, !block->arguments[i]->value.is_live);
      if (cn_contains(erase, true))
        cn_push(&arguments, (DeadArguments){block_handle(block), erase});
    }
  drop_forwarded(arguments);
  if (ops.count) cn_ops_erase(ops);
  CN_FOR (dead, arguments)
    if (cn_alive(dead.block)) cn_block_erase_arguments(dead.block, dead.erase);
  s->changed |= ops.count || arguments.count;
}

static bool simplify(CnOp op, CnRegionSimplification level, bool enters_islands) {
  if (level == CN_SIMPLIFY_NOTHING) return false;
  CnScratchMark mark = cn_scratch_mark();
  Simplifier s = {.enters_islands = enters_islands};
  cn_defer(free_simplifier, &s);
  survey(&s, CN_OP_DATA(op));
  propagate(&s);
  CnRegions merged = {};
  CN_FOR (region, s.regions)
    if (level == CN_SIMPLIFY_AGGRESSIVE && region->block_count > 1)
      cn_push(&merged, region_handle(region));
  erase_dead(&s);
  CN_FOR (region, merged) s.changed |= cn_alive(region) && merge_blocks(region);
  cn_run_deferred();
  cn_scratch_rewind(mark);
  return s.changed;
}

bool simplify_own_regions(CnOp op, CnRegionSimplification level) {
  return simplify(op, level, false);
}
bool cn_simplify_regions(CnOp op, CnRegionSimplification level) {
  return simplify(op, level, true);
}
