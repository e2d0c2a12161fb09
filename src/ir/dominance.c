// Dominator trees, by Cooper, Harvey and Kennedy's iteration over the reverse post-order.
#include "ir/storage.h"

typedef CN_LIST(struct TreeNode *) TreeNodes;

typedef struct TreeNode {
  CnBlockData *block;
  TreeNodes predecessors;
  int number;       // in post-order
  int enter, leave; // the subtree's interval, for dominance in constant time
  struct TreeNode *parent, *first_child, *next_sibling;
} TreeNode;

bool cn_region_has_dominance(CnRegion region) {
  const CnRegionData *data = CN_REGION_DATA(region);
  const CnOpData *op = data->parent;
  return data->block_count > 1 || !op || (op->kind && !(op->info->traits & CN_TRAIT_GRAPH_REGIONS));
}

CnBlocks cn_region_post_order(CnRegion region) {
  typedef struct {
    CnBlockData *block;
    int next;
  } Frame;
  const CnRegionData *data = CN_REGION_DATA(region);
  CnBlocks order = {};
  number_blocks(data);
  if (data->block_count <= 1) {
    if (data->first) cn_push(&order, block_handle(data->first));
    return order;
  }
  bool *seen = cn_scratch_zeroed((size_t)data->block_count, sizeof *seen);
  Frame *stack = cn_scratch((size_t)data->block_count * sizeof *stack);
  int depth = 0;
  stack[depth++] = (Frame){data->first, 0};
  seen[0] = true;
  while (depth) {
    Frame *top = &stack[depth - 1];
    const CnOpData *last = top->block->last;
    if (!last || top->next == last->successor_count) {
      cn_push(&order, block_handle(stack[--depth].block));
      continue;
    }
    CnBlockData *successor = cn_address(cn_successors_data(last)[top->next++].target);
    if (successor->parent != data || seen[successor->number]) continue;
    seen[successor->number] = true;
    stack[depth++] = (Frame){successor, 0};
  }
  return order;
}

static TreeNode *common_ancestor(TreeNode *a, TreeNode *b) {
  while (a != b) {
    while (a->number < b->number) a = a->parent;
    while (b->number < a->number) b = b->parent;
  }
  return a;
}

// The nodes of the blocks that branch to `block`.
static TreeNodes find_predecessors(const CnBlockData *block, TreeNode **by_number) {
  int count = 0;
  for (const CnUseData *edge = block->uses; edge; edge = edge->next) count++;
  TreeNodes found = {cn_scratch((size_t)count * sizeof *by_number), 0, count};
  for (const CnUseData *edge = block->uses; edge; edge = edge->next) {
    const CnBlockData *from = edge->owner->block;
    if (from && from->parent == block->parent && by_number[from->number])
      cn_push(&found, by_number[from->number]);
  }
  return found;
}

static bool update_parent(TreeNode *node) {
  TreeNode *parent = nullptr;
  CN_FOR (other, node->predecessors)
    if (other->parent) parent = parent ? common_ancestor(parent, other) : other;
  bool changed = parent != node->parent;
  node->parent = parent;
  return changed;
}

// A parent comes after its children in post-order, so sizes go up in one sweep and intervals down
// in another.
static void number_tree(TreeNode *nodes, int count) {
  for (int i = 0; i < count - 1; i++) {
    TreeNode *node = &nodes[i], *parent = node->parent;
    parent->leave += ++node->leave;
    node->next_sibling = parent->first_child;
    parent->first_child = node;
  }
  nodes[count - 1].leave++;
  for (int i = count - 1; i >= 0; i--) {
    int next = nodes[i].enter + 1;
    nodes[i].leave += nodes[i].enter;
    for (TreeNode *child = nodes[i].first_child; child; child = child->next_sibling) {
      child->enter = next;
      next += child->leave;
    }
  }
}

// Returns the node of each block by its number; null if it is unreachable.
static TreeNode **build_tree(const CnRegionData *region) {
  CnBlocks order = cn_region_post_order(region_handle(region));
  TreeNode *nodes = cn_scratch_zeroed((size_t)order.count, sizeof *nodes);
  TreeNode **by_number = cn_scratch_zeroed((size_t)region->block_count, sizeof *by_number);
  for (int i = 0; i < order.count; i++) {
    nodes[i] = (TreeNode){.block = cn_address(order.items[i].bits), .number = i};
    by_number[nodes[i].block->number] = &nodes[i];
  }
  for (int i = 0; i < order.count; i++)
    nodes[i].predecessors = find_predecessors(nodes[i].block, by_number);
  nodes[order.count - 1].parent = &nodes[order.count - 1];
  for (bool changed = true; changed;) {
    changed = false;
    for (int i = order.count - 2; i >= 0; i--) changed |= update_parent(&nodes[i]);
  }
  number_tree(nodes, order.count);
  return by_number;
}

void learn_dominance(CnRegionData *region) {
  if (region->knows_dominance || region->block_count < 2) return;
  CnScratchMark mark = cn_scratch_mark();
  TreeNode **nodes = build_tree(region);
  for (CnBlockData *block = region->first; block; block = block->next) {
    const TreeNode *node = nodes[block->number];
    block->enter = node ? node->enter : 0;
    block->leave = node ? node->leave : 0;
  }
  region->knows_dominance = true;
  cn_scratch_rewind(mark);
}

// Null if the block is unreachable.
static const TreeNode *node_of(CnDominance *dominance, const CnBlockData *block) {
  const CnRegionData *region = block->parent;
  if (!cn_table_get(&dominance->nodes, (uintptr_t)region->first)) {
    TreeNode **nodes = build_tree(region);
    for (int i = 0; i < region->block_count; i++)
      if (nodes[i])
        cn_table_set(&dominance->nodes, (uintptr_t)nodes[i]->block, (uintptr_t)nodes[i]);
  }
  return (const TreeNode *)cn_table_get(&dominance->nodes, (uintptr_t)block);
}

static bool block_dominates(CnDominance *dominance, const CnBlockData *a, const CnBlockData *b) {
  if (a == b || !a->prev) return true;
  if (a->parent->knows_dominance)
    return !b->leave || (a->enter <= b->enter && b->leave <= a->leave);
  const TreeNode *above = node_of(dominance, a), *below = node_of(dominance, b);
  return !below || (above && above->enter <= below->enter && below->leave <= above->leave);
}

bool cn_block_dominates(CnDominance *dominance, CnBlock a, CnBlock b) {
  const CnBlockData *first = CN_BLOCK_DATA(a), *second = CN_BLOCK_DATA(b);
  if (first->parent != second->parent)
    cn_misuse(first->ctx, __func__, "the blocks are in two regions");
  return block_dominates(dominance, first, second);
}

bool cn_block_is_reachable(CnDominance *dominance, CnBlock block) {
  const CnBlockData *data = CN_BLOCK_DATA(block);
  return !data->prev ||
         (data->parent->knows_dominance ? data->leave > 0 : !!node_of(dominance, data));
}

CnBlocks cn_dominated_blocks(CnDominance *dominance, CnBlock block) {
  const TreeNode *node = node_of(dominance, CN_BLOCK_DATA(block));
  CnBlocks children = {};
  for (node = node ? node->first_child : nullptr; node; node = node->next_sibling)
    cn_push(&children, block_handle(node->block));
  return children;
}

// Whether the point after `definer` in `block`, or its start if that is null, dominates `op`.
static bool point_dominates(CnDominance *dominance, const CnBlockData *block,
                            const CnOpData *definer, const CnOpData *op) {
  if (!block) return false;
  while (op && (!op->block || op->block->parent != block->parent)) op = parent_op(op);
  if (!op) return false;
  if (op->block != block) return block_dominates(dominance, block, op->block);
  return !definer || definer->order < op->order ||
         !cn_region_has_dominance(region_handle(block->parent));
}

bool cn_value_dominates(CnDominance *dominance, CnValue value, CnOp op) {
  const CnValueData *data = CN_VALUE_DATA(value);
  const CnOpData *definer = data->is_argument ? nullptr : cn_result_owner(data);
  return point_dominates(dominance, value_block(data), definer, CN_OP_DATA(op));
}

bool cn_op_dominates(CnDominance *dominance, CnOp a, CnOp b) {
  const CnOpData *first = CN_OP_DATA(a);
  return cn_op_contains(a, b) || point_dominates(dominance, first->block, first, CN_OP_DATA(b));
}
