// Promotes stack slots to values, with a block argument wherever two live definitions meet. The
// work for a slot is bounded by its uses and the blocks that it is live in.
#include "cairn/instruments.h"
#include "cairn/transforms.h"
#include "transforms/islands.h"

#include <stdlib.h>

// --- The graph of a region's reachable blocks ---

typedef struct Node Node;
typedef CN_LIST(Node *) Nodes;

struct Node {
  CnBlock block;
  Node *dominator;
  Nodes predecessors, frontier;
  // The rest holds for the slot `slot` only.
  const void *slot;
  bool defines, is_live_in, merges;
  CnValue at_start, at_end;
};

typedef struct {
  CnTable nodes;   // by block
  CnTable regions; // those whose blocks are in `nodes`
  CnDominance dominance;
} Graph;

static Node *node_of(const Graph *graph, CnBlock block) {
  return (Node *)cn_table_get(&graph->nodes, block.bits);
}

static void add_to_frontiers(Node *join) {
  CN_FOR (node, join->predecessors)
    for (; node != join->dominator; node = node->dominator) {
      if (node->frontier.count && node->frontier.items[node->frontier.count - 1] == join) break;
      cn_push(&node->frontier, join);
    }
}

static void add_region(Graph *graph, CnRegion region) {
  if ((*cn_table_slot(&graph->regions, region.bits))++) return;
  CnBlocks blocks = cn_region_post_order(region);
  Node *nodes = cn_scratch_zeroed((size_t)blocks.count, sizeof *nodes);
  for (int i = 0; i < blocks.count; i++) {
    nodes[i].block = blocks.items[i];
    cn_table_set(&graph->nodes, blocks.items[i].bits, (uintptr_t)&nodes[i]);
  }
  if (blocks.count == 1) return;
  for (Node *node = nodes; node < nodes + blocks.count; node++) {
    CN_FOR (child, cn_dominated_blocks(&graph->dominance, node->block))
      node_of(graph, child)->dominator = node;
    CN_FOR (successor, cn_op_successors(cn_block_last(node->block)))
      cn_push(&node_of(graph, successor)->predecessors, node);
  }
  for (int i = 0; i < blocks.count; i++) add_to_frontiers(&nodes[i]);
}

// --- The uses of a slot ---

typedef struct {
  CnOp op;
  const CnSlotUser *user;
  bool is_store;
  Node *node;    // null in an unreachable block
  CnValue value; // what a load reads
} Access;

typedef struct {
  Graph *graph;
  CnOp op;
  CnType content;
  CnValue undefined;
  CN_LIST(Access) accesses;
  CnOps markers, announcers;
  Nodes merges;
} Slot;

static bool add_users(Slot *slot, CnValue pointer);

static bool add_user(Slot *slot, CnOp op, CnValue pointer) {
  const CnSlotUser *user = cn_op_interface(op, "slot_user");
  CnSlotUse use = user ? user->use(op, pointer, slot->content) : CN_SLOT_ESCAPES;
  if (use == CN_SLOT_MARKER) {
    if (user->announce && !cn_same(cn_value_op(pointer), slot->op)) return false;
    if (user->announce) cn_push(&slot->announcers, op);
    cn_push(&slot->markers, op);
    CN_FOR (result, cn_op_results(op))
      if (!add_users(slot, result)) return false;
    return true;
  }
  if (use == CN_SLOT_ESCAPES || !cn_same(cn_value_op(pointer), slot->op) ||
      !cn_same(cn_op_parent_region(op), cn_op_parent_region(slot->op)))
    return false;
  cn_push(&slot->accesses, (Access){.op = op, .user = user, .is_store = use == CN_SLOT_STORE});
  return true;
}

static bool add_users(Slot *slot, CnValue pointer) {
  CN_FOR (use, cn_value_uses(pointer))
    if (!add_user(slot, use.op, pointer)) return false;
  return true;
}

static int compare_accesses(const void *left, const void *right) {
  const Access *a = left, *b = right;
  if (a->node != b->node) return (uintptr_t)a->node < (uintptr_t)b->node ? -1 : 1;
  if (!a->node || cn_same(a->op, b->op)) return 0;
  return cn_op_is_before(a->op, b->op) ? -1 : 1;
}

// Groups them by block, each group in the order in which it runs.
static void sort_accesses(Slot *slot) {
  Access *accesses = (Access *)slot->accesses.items;
  for (int i = 0; i < slot->accesses.count; i++)
    accesses[i].node = node_of(slot->graph, cn_op_block(accesses[i].op));
  if (accesses) qsort(accesses, (size_t)slot->accesses.count, sizeof *accesses, compare_accesses);
}

// --- Where definitions meet ---

static Node *for_slot(const Slot *slot, Node *node) {
  if (node->slot != slot)
    *node = (Node){node->block, node->dominator, node->predecessors, node->frontier, .slot = slot};
  return node;
}

// Marks the blocks that define the content, which it returns, and those that need it on entry. The
// allocation counts as a definition.
static Nodes find_live_blocks(const Slot *slot) {
  Nodes defining = {}, live = {};
  Node *home = node_of(slot->graph, cn_op_block(slot->op));
  if (home) for_slot(slot, home)->defines = true;
  CN_FOR (access, slot->accesses) {
    if (!access.node || for_slot(slot, access.node)->defines) continue;
    if (access.is_store) {
      access.node->defines = true;
      cn_push(&defining, access.node);
    } else if (!access.node->is_live_in) {
      access.node->is_live_in = true;
      cn_push(&live, access.node);
    }
  }
  for (int i = 0; i < live.count; i++)
    CN_FOR (node, live.items[i]->predecessors) {
      if (for_slot(slot, node)->defines || node->is_live_in) continue;
      node->is_live_in = true;
      cn_push(&live, node);
    }
  return defining;
}

// False if an edge to such a block cannot pass a value.
static bool find_merges(Slot *slot) {
  Nodes defining = find_live_blocks(slot);
  for (int i = 0; i < defining.count; i++)
    CN_FOR (node, defining.items[i]->frontier) {
      if (!for_slot(slot, node)->is_live_in || node->merges) continue;
      node->merges = true;
      cn_push(&slot->merges, node);
      if (!node->defines) cn_push(&defining, node);
    }
  CN_FOR (node, slot->merges)
    CN_FOR (edge, cn_block_uses(node->block))
      if (!cn_branch(edge.op)) return false;
  return true;
}

// --- Rewriting ---

// Without a merge, a block starts with what its dominator ends with.
static CnValue value_at_start(const Slot *slot, Node *node) {
  Node *known = node;
  while (cn_null(known->at_start) && cn_null(for_slot(slot, known->dominator)->at_end))
    known = known->dominator;
  CnValue value = cn_some(known->at_start) ? known->at_start : known->dominator->at_end;
  for (; node != known; node = node->dominator) node->at_start = value;
  return value;
}

static CnValue value_at_end(const Slot *slot, Node *node) {
  if (!node) return slot->undefined;
  return cn_some(for_slot(slot, node)->at_end) ? node->at_end : value_at_start(slot, node);
}

static CnValue converted(Access access, CnValue value, CnType type) {
  if (cn_same(cn_value_type(value), type)) return value;
  CnBuilder builder = cn_builder_before(access.op);
  return access.user->convert(&builder, type, value);
}

static void announce(const Slot *slot, CnBuilder builder, CnValue value) {
  CN_FOR (op, slot->announcers) {
    builder.loc = cn_op_loc(op);
    ((const CnSlotUser *)cn_op_interface(op, "slot_user"))->announce(&builder, op, value);
  }
}

// Finds what each block ends with, and what the loads after a store in their block read.
static void follow_stores(Slot *slot) {
  Node *home = node_of(slot->graph, cn_op_block(slot->op));
  if (home) home->at_end = slot->undefined;
  for (int i = 0; i < slot->accesses.count; i++) {
    Access access = slot->accesses.items[i];
    if (access.is_store && access.node) {
      access.node->at_end = converted(access, access.user->stored(access.op), slot->content);
      announce(slot, cn_builder_before(access.op), access.node->at_end);
    }
    access.value = access.node ? access.node->at_end : slot->undefined;
    cn_put(&slot->accesses, i, access);
  }
}

static void feed_merges(const Slot *slot) {
  CnEdgeEdits edits = {};
  CN_FOR (node, slot->merges)
    CN_FOR (edge, cn_block_uses(node->block))
      cn_push(cn_edit_edge(&edits, edge),
              value_at_end(slot, node_of(slot->graph, cn_op_block(edge.op))));
  cn_apply_edge_edits(&edits);
}

// A stored value may itself be a load that has been replaced already.
static CnValue replacement_of(CnTable *replaced, CnValue value) {
  CnValue last = value;
  for (uint64_t next; (next = cn_table_get(replaced, last.bits));) last.bits = next;
  while (!cn_same(value, last)) {
    uint64_t *link = cn_table_slot(replaced, value.bits);
    value.bits = *link;
    *link = last.bits;
  }
  return last;
}

static void replace_loads(const Slot *slot) {
  CnTable replaced = {};
  CN_FOR (load, slot->accesses) {
    if (load.is_store) continue;
    CnValue result = cn_op_result(load.op, 0);
    CnValue value = cn_some(load.value) ? load.value : value_at_start(slot, load.node);
    value = converted(load, replacement_of(&replaced, value), cn_value_type(result));
    cn_replace_uses(result, value);
    cn_table_set(&replaced, result.bits, value.bits);
  }
}

static void rewrite(Slot *slot, const CnStackSlot *methods) {
  CnLoc loc = cn_op_loc(slot->op);
  CnBuilder builder = cn_builder_at_start(cn_op_block(slot->op), loc);
  slot->undefined = methods->undefined(&builder, slot->content);
  CN_FOR (node, slot->merges) {
    node->at_start = cn_block_add_argument(node->block, slot->content, loc);
    announce(slot, cn_builder_at_start(node->block, loc), node->at_start);
    cn_count(builder.ctx, "new block args");
  }
  follow_stores(slot);
  feed_merges(slot);
  replace_loads(slot);
  CN_FOR (access, slot->accesses) cn_op_erase(access.op);
  cn_push(&slot->markers, slot->op);
  cn_ops_erase(slot->markers);
  if (!cn_value_has_uses(slot->undefined)) cn_op_erase(cn_value_op(slot->undefined));
  cn_count(builder.ctx, "promoted slots");
}

static bool promote(Graph *graph, CnOp op) {
  const CnStackSlot *methods = cn_op_interface(op, "stack_slot");
  CnType content = methods->content(op);
  CnRegion region = cn_op_parent_region(op);
  if (cn_null(content) || !cn_op_has_uses(op) || !cn_region_has_dominance(region)) return false;
  Slot *slot = cn_scratch(sizeof *slot); // its address tells it from earlier ones
  *slot = (Slot){.graph = graph, .op = op, .content = content};
  if (!add_users(slot, cn_op_result(op, 0))) return false;
  add_region(graph, region);
  sort_accesses(slot);
  if (!find_merges(slot)) return false;
  rewrite(slot, methods);
  return true;
}

// A slot whose address was kept in another one may be promotable once that is gone.
static void promote_all(CnOps slots) {
  Graph graph = {};
  for (int before = 0; slots.count != before;) {
    CnOps left = {};
    CN_FOR (op, slots)
      if (!promote(&graph, op)) cn_push(&left, op);
    before = slots.count;
    slots = left;
  }
}

static bool is_slot(CnOp op) {
  return cn_op_result_count(op) == 1 && cn_op_interface(op, "stack_slot");
}

void cn_promote_stack_slots(CnOp op) { transform_islands(op, (IslandWork){is_slot, promote_all}); }

// --- The pass ---

typedef struct {
  bool region_simplify;
} Mem2Reg;

static const CnPassOption options[] = {
    {"region-simplify", CN_OPTION_BOOL, offsetof(Mem2Reg, region_simplify), "false",
     "Afterwards remove unreachable blocks, dead ops and dead block arguments", nullptr},
    {},
};

static bool run(CnOp op, const void *state) {
  cn_promote_stack_slots(op);
  if (((const Mem2Reg *)state)->region_simplify) cn_simplify_regions(op, CN_SIMPLIFY_NORMAL);
  return true;
}

const CnPass mem2reg_pass = {
    .name = "mem2reg",
    .title = "Mem2Reg",
    .summary = "Turn stack slots that are only loaded and stored into values",
    .options = options,
    .state_size = sizeof(Mem2Reg),
    .run = run,
};
