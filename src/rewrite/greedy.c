// The greedy driver. Which rewrite wins depends on the order of visits, so that order is MLIR's.
#include "rewrite/rewrite.h"

#include <stdlib.h>

typedef CN_VEC(CnOp) OpVec;

typedef struct {
  const CnPatternSet *patterns;
  CnGreedyOptions options;
} Settings;

typedef struct {
  CnListener listener;
  Settings settings;
  CnContext *ctx;
  const CnOpData *root; // null if only the ops in `allowed` are worked on
  CnTable allowed;
  CnRegion scope;        // if not null, all ops inside it are allowed
  OpVec worklist;        // a stack; ops that were erased stay in it as stale handles
  int reversed_count;    // how many it held when it was reversed; their positions count from there
  CN_VEC(CnRegion) cfgs; // the regions with several blocks
  OpVec islands;         // the isolated ops inside the root
  Touches touches;
  int64_t growth; // how many more ops were made than erased
  CnTable constants;
  bool has_cycles; // some region has a graph or several blocks, where dead ops can keep each other
} Driver;

// --- The worklist ---

static inline bool is_listed_at(const Driver *d, int position, CnOp op) {
  return (unsigned)position < (unsigned)d->worklist.count &&
         cn_same(d->worklist.items[position], op);
}

static inline void push(Driver *d, CnOpData *op) {
  CnOp handle = op_handle(op);
  int position = op->worklist_position;
  if (is_listed_at(d, position, handle) ||
      is_listed_at(d, d->reversed_count - 1 - position, handle))
    return;
  op->worklist_position = d->worklist.count;
  cn_vec_push(&d->worklist, handle);
}

// A change inside an op may let the op itself be simplified.
static void push_with_ancestors(Driver *d, CnOpData *op) {
  if (cn_some(d->scope)) {
    if (!op->block || !cn_region_contains(d->scope, region_handle(op->block->parent))) return;
    for (; !cn_same(region_handle(op->block->parent), d->scope); op = parent_op(op)) push(d, op);
    push(d, op);
    return;
  }
  if (!d->root) {
    if (cn_table_get(&d->allowed, cn_handle_bits(op))) push(d, op);
    return;
  }
  const CnOpData *outer = parent_op(op);
  while (outer && outer != d->root) outer = parent_op(outer);
  for (; outer && op != d->root; op = parent_op(op)) push(d, op);
}

// A value with very many uses counts as having them, so that no long list is read for each.
static bool has_two_other_users(const CnValueData *value, const CnOpData *op) {
  enum { MANY_USES = 64 };
  const CnOpData *other = nullptr;
  int count = 0;
  for (const CnUseData *use = value->uses; use; use = use->next) {
    if (++count > MANY_USES) return true;
    if (use->owner == op || use->owner == other) continue;
    if (other) return true;
    other = use->owner;
  }
  return false;
}

// What an erased op used may now be dead, or have only one user.
static void push_operands(Driver *d, const CnOpData *op) {
  for (int i = 0; i < op->operand_count; i++) {
    const CnValueData *value = operand_data(op, i);
    if (!value->is_argument && !has_two_other_users(value, op))
      push_with_ancestors(d, cn_result_owner(value));
  }
}

static void hear(CnListener *listener, CnChange change, CnOp op) {
  Driver *d = (Driver *)listener;
  if (d->ctx->observer) observe_change(d->ctx->observer, GREEDY_DRIVER, change, op);
  if (this_thread.rewriting.pattern) record_change(&d->touches, change, op);
  d->growth += (change == CN_OP_INSERTED) - (change == CN_OP_ERASING);
  if (change == CN_OP_INSERTED && !d->root) cn_table_set(&d->allowed, op.bits, true);
  if (change == CN_OP_ERASING)
    push_operands(d, cn_address(op.bits));
  else if (change != CN_OP_REPLACING)
    push_with_ancestors(d, cn_address(op.bits));
}

// --- Constants ---

// An unregistered op might be isolated, so constants stay inside it.
static CnBlockData *constant_home(const Driver *d, const CnOpData *op) {
  const CnOpData *parent = parent_op(op);
  for (; parent != d->root && parent->kind && !(parent->info->traits & CN_TRAIT_HOLDS_CONSTANTS);
       parent = parent_op(op))
    op = parent;
  return op->block->parent->first;
}

static bool is_constant(const CnOpData *op) { return op->info->traits & CN_TRAIT_CONSTANT; }

static bool is_same_constant(const CnOpData *a, const CnOpData *b) {
  return a->info->dialect == b->info->dialect && cn_same(a->attrs[0], b->attrs[0]) &&
         cn_same(cn_result_data(a, 0)->type, cn_result_data(b, 0)->type);
}

// Moves a constant to the top of its function or, if its like is there, erases it and returns
// false. One that stands for several, or has moved, no longer has a location of its own.
static bool hoist_constant(Driver *d, CnOpData *op) {
  CnBlockData *home = constant_home(d, op);
  uint64_t hash = cn_hash_mix(cn_hash_mix((uintptr_t)home, op->attrs[0].bits),
                              cn_result_data(op, 0)->type.bits);
  uint64_t *slot =
      cn_table_slot(&d->constants, cn_hash_mix(hash, (uintptr_t)op->info->dialect) | 1);
  CnOpData *known = cn_is_live(*slot) ? cn_address(*slot) : nullptr;
  if (known && known->block == home && is_same_constant(known, op)) {
    known->loc = CN_UNKNOWN_LOC;
    cn_replace(op_handle(op), value_handle(cn_result_data(known, 0)));
    return false;
  }
  *slot = cn_handle_bits(op);
  if (op->block != home || (op->prev && !is_constant(op->prev))) {
    move_op(op, (Position){home, home->first}, "cn_apply_greedily");
    op->loc = CN_UNKNOWN_LOC;
  }
  return true;
}

// --- Filling the worklist ---

static void add_ops_inside(Driver *d, const CnOpData *parent);

static void add_op(Driver *d, CnOpData *op) {
  const CnGreedyOptions *options = &d->settings.options;
  if (is_constant(op) && !options->keep_constants && !hoist_constant(d, op)) return;
  if (options->top_down) push(d, op);
  if (op->region_count && op->info->traits & CN_TRAIT_ISOLATED)
    cn_vec_push(&d->islands, op_handle(op));
  else if (op->region_count)
    add_ops_inside(d, op);
  if (!options->top_down) push_with_ancestors(d, op);
}

static void add_ops_inside(Driver *d, const CnOpData *parent) {
  for (int i = 0; i < parent->region_count; i++) {
    const CnRegionData *region = cn_regions_data(parent)[i];
    if (region->block_count > 1) cn_vec_push(&d->cfgs, region_handle(region));
    d->has_cycles |= region->block_count > 1 || !cn_region_has_dominance(region_handle(region));
    for (const CnBlockData *block = region->first; block; block = block->next)
      for (CnOpData *op = block->first, *next; op; op = next) {
        next = op->next;
        prefetch_after(op);
        add_op(d, op);
      }
  }
}

static void reverse_worklist(Driver *d) {
  CnOp *items = d->worklist.items;
  d->reversed_count = d->worklist.count;
  for (int low = 0, high = d->worklist.count - 1; low < high; low++, high--) {
    CnOp first = items[low];
    items[low] = items[high];
    items[high] = first;
  }
}

// --- Visiting ---

static bool fold(CnOp op) {
  uint64_t changes = this_thread.change_count;
  this_thread.rewriting.pattern = "fold";
  this_thread.rewriting.op = op;
  return cn_try_fold(op, nullptr) || this_thread.change_count != changes;
}

static inline bool is_dead(const CnOpData *op) {
  return !(op->result_count && cn_result_data(op, 0)->uses) && cn_op_is_dead(op_handle(op));
}

// A graph region allows it. Looking through such an op leads back to it, for ever.
static bool uses_own_result(const CnOpData *op) {
  for (int i = 0; i < op->operand_count; i++) {
    const CnValueData *value = operand_data(op, i);
    if (!value->is_argument && cn_result_owner(value) == op) return true;
  }
  return false;
}

typedef enum { UNCHANGED, SIMPLIFIED, REWRITTEN } Outcome;

static Outcome visit(Driver *d, CnOp op) {
  const CnOpData *data = cn_address(op.bits);
  if (is_dead(data)) {
    cn_op_erase(op);
    return SIMPLIFIED;
  }
  if (d->has_cycles && uses_own_result(data)) return UNCHANGED;
  if (!d->settings.options.no_folding && may_fold(data) && fold(op)) return SIMPLIFIED;
  const PatternVec *patterns = patterns_for(d->settings.patterns, data->kind);
  for (int i = 0; i < patterns->count; i++)
    if (run_pattern(&patterns->items[i], op)) return REWRITTEN;
  return UNCHANGED;
}

// Patterns that undo each other, or that apply to what they make, would go on for ever. No real
// input needs this many steps, though one op may be unrolled into very many.
static bool is_restless(const Driver *d, int64_t steps, int64_t initial_count) {
  int64_t allowance = 200000 + 500 * initial_count;
  return steps > allowance + 50 * cn_max(d->growth, 0) || d->growth > 10 * allowance;
}

static bool drain(Driver *d) {
  int64_t steps = 0, rewrites = 0, initial_count = d->worklist.count,
          max_rewrites = d->settings.options.max_rewrites;
  CnScratchMark mark = cn_scratch_mark();
  d->growth = 0;
  while (d->worklist.count && (max_rewrites <= 0 || rewrites < max_rewrites)) {
    CnOp op = d->worklist.items[--d->worklist.count];
    prefetch_after(cn_address(op.bits));
    if (!cn_alive(op) || !CN_OP_DATA(op)->block) continue;
    if (d->ctx->observer) observe_visit(d->ctx->observer, GREEDY_DRIVER, op);
    Outcome outcome = visit(d, op);
    if (outcome == SIMPLIFIED && d->ctx->observer)
      observe_success(d->ctx, this_thread.rewriting.pattern ? "fold" : "erase-dead");
    if (outcome != UNCHANGED) {
      check_touches(d->ctx, &d->touches);
      rewrites += outcome == REWRITTEN;
      if (is_restless(d, ++steps, initial_count) && this_thread.rewriting.pattern)
        cn_misuse(d->ctx, nullptr,
                  "it still applies after %ld rewrites, so the patterns never come to rest", steps);
    }
    this_thread.rewriting.pattern = nullptr;
    if (this_thread.scratch.next != mark.next) cn_scratch_rewind(mark);
  }
  return steps > 0;
}

// --- Running ---

static bool apply_inside(CnOp op, const Settings *settings);

typedef struct {
  const Settings *settings;
  atomic_bool all_converged;
} IslandJob;

static bool apply_to_island(CnOp op, void *data) {
  IslandJob *job = data;
  if (!apply_inside(op, job->settings)) job->all_converged = false;
  return true;
}

// Each isolated op comes to rest on its own, so it is not visited again when another one changes.
static bool run_islands(Driver *d, CnTable *done) {
  CnOps fresh = {};
  CN_FOR (op, d->islands)
    if (cn_alive(op) && !(*cn_table_slot(done, op.bits))++) cn_push(&fresh, op);
  d->islands.count = 0;
  IslandJob job = {&d->settings, true};
  cn_transform_each(fresh, apply_to_island, &job);
  return job.all_converged;
}

// In a block that never runs an op may use its own result, which patterns do not expect.
static bool erase_unreachable_code(Driver *d) {
  bool changed = false;
  CN_FOR (region, d->cfgs) changed |= cn_alive(region) && erase_unreachable_blocks(region);
  d->cfgs.count = 0;
  return changed;
}

// Without cycles, one pass from the end finds all dead ops.
static void sweep(const CnOpData *parent) {
  for (int i = 0; i < parent->region_count; i++)
    for (const CnBlockData *block = cn_regions_data(parent)[i]->first; block; block = block->next)
      for (CnOpData *op = block->last, *prev; op; op = prev) {
        prev = op->prev;
        __builtin_prefetch((const char *)op - 2048);
        if (op->region_count && !(op->info->traits & CN_TRAIT_ISOLATED)) sweep(op);
        if (is_dead(op)) cn_op_erase(op_handle(op));
      }
}

static bool iterate(Driver *d) {
  const CnGreedyOptions *options = &d->settings.options;
  int64_t limit = options->max_iterations ? options->max_iterations : 10;
  CnTable islands_done = {};
  bool changed = true, islands_converged = true;
  for (int64_t i = 0; changed && i != limit; i++) {
    d->worklist.count = 0;
    d->constants = (CnTable){};
    add_ops_inside(d, d->root);
    if (options->top_down) reverse_worklist(d);
    if (d->islands.count) islands_converged &= run_islands(d, &islands_done);
    changed = erase_unreachable_code(d);
    changed |= drain(d);
    if (d->has_cycles || (changed && i + 1 == limit))
      changed |= simplify_own_regions(op_handle(d->root), options->regions);
    else if (changed && options->regions != CN_SIMPLIFY_NOTHING)
      sweep(d->root);
  }
  return !changed && islands_converged;
}

static void free_driver(void *data) {
  Driver *d = data;
  free(d->worklist.items);
  free(d->islands.items);
  free(d->cfgs.items);
  free(d->touches.items);
  cn_table_free(&d->allowed);
}

static bool drive(Driver *d, CnOps ops) {
  CnScratchMark mark = cn_scratch_mark();
  Rewriting outer = this_thread.rewriting;
  this_thread.rewriting = (Rewriting){.data = d->settings.options.data};
  d->listener.notify = hear;
  d->allowed.on_heap = true;
  CnListener *outer_listener = cn_listen(&d->listener);
  cn_defer(free_driver, d);
  CN_FOR (op, ops) {
    cn_table_set(&d->allowed, op.bits, true);
    push(d, CN_OP_DATA(op));
  }
  bool converged = d->root ? iterate(d) : !drain(d) || !d->worklist.count;
  cn_run_deferred();
  cn_listen(outer_listener);
  this_thread.rewriting = outer;
  cn_scratch_rewind(mark);
  return converged;
}

static bool apply_inside(CnOp op, const Settings *settings) {
  return drive(&(Driver){.settings = *settings, .ctx = cn_op_context(op), .root = CN_OP_DATA(op)},
               (CnOps){});
}

static Settings settings_for(CnOp op, const CnPatternSet *patterns, const CnGreedyOptions *options,
                             const char *call) {
  CnContext *ctx = ((const CnOpData *)cn_object(op.bits, CN_OBJECT_OP, call))->info->ctx;
  if (!patterns) cn_misuse(ctx, call, "the pattern set is null");
  require_same_context(ctx, patterns->ctx, "the pattern set", call);
  return (Settings){patterns, options ? *options : (CnGreedyOptions){}};
}

bool cn_apply_greedily(CnOp op, const CnPatternSet *patterns, const CnGreedyOptions *options) {
  Settings settings = settings_for(op, patterns, options, __func__);
  return apply_inside(op, &settings);
}

// The innermost region that holds all `ops`; null if there is none.
static CnRegion common_region(CnOps ops) {
  CnRegion common = cn_op_parent_region(ops.items[0]);
  CN_FOR (op, ops) {
    CnRegion own = cn_op_parent_region(op);
    if (cn_null(own)) return own;
    while (cn_some(common) && !cn_region_contains(common, own))
      common = cn_op_parent_region(cn_region_parent(common));
  }
  return common;
}

bool cn_apply_to_ops(CnOps ops, const CnPatternSet *patterns, const CnGreedyOptions *options) {
  if (!ops.count) return true;
  Driver d = {.settings = settings_for(ops.items[0], patterns, options, __func__),
              .ctx = patterns->ctx};
  if (d.settings.options.spreads) d.scope = common_region(ops);
  return drive(&d, ops);
}
