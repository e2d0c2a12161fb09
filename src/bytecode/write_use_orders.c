// The order of a value's uses, on which the order of rewrites depends. A reader puts the use that
// is last in the file first, so only other orders are written.
#include "bytecode/writer.h"

#include <stdlib.h>

void number_blocks_inside(const CnOpData *op) {
  for (int i = 0; i < op->region_count; i++) {
    number_blocks(cn_regions_data(op)[i]);
    for (CnBlockData *block = cn_regions_data(op)[i]->first; block; block = block->next)
      for (CnOpData *inner = block->first; inner; inner = inner->next) {
        prefetch_after(inner);
        if (inner->region_count && !(inner->info->traits & CN_TRAIT_ISOLATED))
          number_blocks_inside(inner);
      }
  }
}

static int depth_of(const CnOpData *op) {
  int depth = 0;
  while ((op = parent_op(op))) depth++;
  return depth;
}

// Requires: the ops differ, and have one parent.
static bool sibling_precedes(const CnOpData *a, const CnOpData *b) {
  if (a->block == b->block) return a->order < b->order;
  if (!a->block || !b->block || !parent_op(a)) return a < b; // one is not written at all
  if (a->block->parent == b->block->parent) return a->block->number < b->block->number;
  return cn_region_index(region_handle(a->block->parent)) <
         cn_region_index(region_handle(b->block->parent));
}

// An op precedes all that is inside it. Requires: the ops differ.
static bool op_precedes(const CnOpData *a, const CnOpData *b) {
  if (a->block == b->block) return a->order < b->order;
  int deeper = depth_of(a) - depth_of(b);
  for (int i = 0; i < deeper; i++) a = parent_op(a);
  for (int i = 0; i > deeper; i--) b = parent_op(b);
  if (a == b) return deeper < 0;
  while (parent_op(a) != parent_op(b)) {
    a = parent_op(a);
    b = parent_op(b);
  }
  return sibling_precedes(a, b);
}

static bool use_precedes(const CnUseData *a, const CnUseData *b) {
  return a->owner == b->owner ? a < b : op_precedes(a->owner, b->owner);
}

bool needs_use_order(const CnValueData *value) {
  for (const CnUseData *use = value->uses; use && use->next; use = use->next)
    if (use_precedes(use, use->next)) return true;
  return false;
}

typedef struct {
  const CnUseData *use;
  int place; // in the value's list
} PlacedUse;

static int compare_last_first(const void *a, const void *b) {
  const CnUseData *left = ((const PlacedUse *)a)->use, *right = ((const PlacedUse *)b)->use;
  return left == right ? 0 : use_precedes(left, right) ? 1 : -1;
}

void emit_use_order(CnEncoder *e, const CnValueData *value) {
  CnScratchMark mark = cn_scratch_mark();
  CN_LIST(PlacedUse) uses = {};
  for (const CnUseData *use = value->uses; use; use = use->next)
    cn_push(&uses, (PlacedUse){use, uses.count});
  qsort((PlacedUse *)uses.items, (size_t)uses.count, sizeof *uses.items, compare_last_first);
  emit_flagged(e, (uint64_t)uses.count, false);
  CN_FOR (placed, uses) emit_number(e, (uint64_t)placed.place);
  cn_scratch_rewind(mark);
}
