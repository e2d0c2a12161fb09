// Walks the IR to verify it: all of it, or what is flagged as changed. Errors are found in MLIR's
// order: the rules of ops first, then references to symbols and values.
#include "ir/storage.h"

#include <stdlib.h>

typedef struct {
  const CnOpData *op; // null if there is none
  int index;
} BadUse;

// An op that refers to symbols or, with `inside`, all such ops in it but not in a symbol table.
typedef struct {
  const CnOpData *op;
  bool inside;
} SymbolUser;
typedef CN_VEC(SymbolUser) SymbolUsers;

// The state for one isolated op.
typedef struct {
  CnDominance dominance;
  BadUse from_outside, not_dominated;
  SymbolUsers *symbol_users; // waiting for the end of their symbol table
} Verifier;

// --- The notes of hooks ---

typedef struct {
  const void *topic;
  CnTable *table;
} Page;

typedef struct Notes {
  CN_VEC(Page) pages;
  struct Notes *outer;
} Notes;

CnTable *cn_verifier_notes(const void *topic) {
  Notes *notes = this_thread.notes;
  if (!notes) return nullptr;
  CN_FOR (page, notes->pages)
    if (page.topic == topic) return page.table;
  CnTable *table = cn_calloc(1, sizeof *table);
  table->on_heap = true;
  cn_vec_push(&notes->pages, (Page){topic, table});
  return table;
}

static void drop_notes(void *data) {
  Notes *notes = data;
  this_thread.notes = notes->outer;
  CN_FOR (page, notes->pages) {
    cn_table_free(page.table);
    free(page.table);
  }
  free(notes->pages.items);
}

// They last until cn_run_deferred.
static void open_notes(Notes *notes) {
  *notes = (Notes){.outer = this_thread.notes};
  this_thread.notes = notes;
  cn_defer(drop_notes, notes);
}

// --- Uses ---

typedef enum { USE_FINE, USE_FROM_OUTSIDE, USE_NOT_DOMINATED, USE_NEEDS_TREE } UseStatus;

static inline UseStatus use_status(const CnOpData *op, const CnValueData *value) {
  const CnBlockData *block = value_block(value);
  while (op->block != block) {
    if (block && op->block && op->block->parent == block->parent)
      return block->prev ? USE_NEEDS_TREE : USE_FINE;
    op = parent_op(op);
    if (!op) return USE_NOT_DOMINATED;
    if (op->info->traits & CN_TRAIT_ISOLATED) return USE_FROM_OUTSIDE;
  }
  if (!block) return USE_NOT_DOMINATED;
  if (value->is_argument || cn_result_owner(value)->order < op->order) return USE_FINE;
  return cn_region_has_dominance(region_handle(block->parent)) ? USE_NOT_DOMINATED : USE_FINE;
}

// Order does not matter in a block that never runs.
static bool is_unreachable(CnDominance *dominance, const CnOpData *op, const CnValueData *value) {
  const CnBlockData *home = value_block(value);
  for (; op && op->block; op = parent_op(op)) {
    if (!cn_block_is_reachable(dominance, block_handle(op->block))) return true;
    if (!home || op->block->parent == home->parent) break;
  }
  return false;
}

static void check_uses(Verifier *v, const CnOpData *op, bool builds_trees) {
  for (int i = 0; i < op->operand_count; i++) {
    const CnValueData *value = operand_data(op, i);
    UseStatus status = use_status(op, value);
    if (status == USE_FINE || (status == USE_NEEDS_TREE && !builds_trees)) continue;
    if (status == USE_NEEDS_TREE &&
        cn_value_dominates(&v->dominance, value_handle(value), op_handle(op)))
      continue;
    if (status != USE_FROM_OUTSIDE && is_unreachable(&v->dominance, op, value)) continue;
    BadUse *first = status == USE_FROM_OUTSIDE ? &v->from_outside : &v->not_dominated;
    if (!first->op) *first = (BadUse){op, i};
  }
}

static bool report_uses(const Verifier *v) {
  BadUse use = v->from_outside.op ? v->from_outside : v->not_dominated;
  if (!use.op) return true;
  cn_op_error(op_handle(use.op), "operand #%d %s", use.index,
              v->from_outside.op ? "is defined outside the isolated op around it"
                                 : "is used where its definition does not dominate it");
  const CnValueData *value = operand_data(use.op, use.index);
  const char *definer = value->is_argument
                            ? "as a block argument"
                            : cn_format("by '%s'", cn_result_owner(value)->info->name.data);
  cn_report(use.op->info->ctx, CN_NOTE, cn_value_loc(value_handle(value)), "it is defined here, %s",
            definer);
  return false;
}

// --- The walk. `all` is true inside an op that is checked whatever its flags say. ---

// Hooks may take scratch memory, which must not pile up. Dominator trees are built between hooks.
static bool run_check(bool (*check)(const CnOpData *op), const CnOpData *op) {
  CnScratchMark mark = arena_mark(&this_thread.scratch);
  bool ok = check(op);
  arena_rewind(&this_thread.scratch, mark);
  return ok;
}

static bool enter_op(Verifier *v, CnOpData *op) {
  // Only whether a terminator ends its block can have changed since verify_early.
  bool has_passed = op->flags & OP_VERIFIED_INSIDE && !(op->info->traits & CN_TRAIT_TERMINATOR);
  if (!has_passed && !run_check(verify_op_entry, op)) return false;
  check_uses(v, op, true);
  if (op->info->def->hooks.verify_symbols) cn_vec_push(v->symbol_users, (SymbolUser){op, false});
  return true;
}

static bool finish_op(Verifier *v, CnOpData *op, bool all);

// The same, with new notes, and with the errors in uses.
static bool verify_inside(Verifier *v, CnOpData *op, bool all) {
  Notes notes;
  open_notes(&notes);
  bool ok = finish_op(v, op, all);
  cn_run_deferred();
  return ok && report_uses(v);
}

// An isolated op whose inside is verified on its own, perhaps on another thread.
typedef struct {
  CnOpData *op;
  bool all;
  SymbolUsers symbol_users;
} Island;

typedef CN_VEC(Island) Islands;

static bool verify_island(void *islands, int index) {
  Island *island = &((Islands *)islands)->items[index];
  CnScratchMark mark = cn_scratch_mark();
  Verifier v = {.symbol_users = &island->symbol_users};
  bool ok = verify_inside(&v, island->op, island->all);
  cn_scratch_rewind(mark);
  return ok;
}

static void free_islands(void *data) {
  Islands *islands = data;
  CN_FOR (island, *islands) free(island.symbol_users.items);
  free(islands->items);
}

static void skip_verified(Verifier *v, CnOpData *op) {
  if (op->flags & OP_HOLDS_SYMBOL_USERS) cn_vec_push(v->symbol_users, (SymbolUser){op, true});
  op->flags &= ~(OP_VERIFIED_INSIDE | OP_HOLDS_SYMBOL_USERS);
}

static bool verify_block(Verifier *v, const CnBlockData *block, bool all_ops, Islands *islands) {
  for (CnOpData *op = block->first; op; op = op->next) {
    prefetch_after(op);
    if (!all_ops && !(op->flags & OP_CHANGE_FLAGS)) continue;
    bool all = all_ops || op->flags & OP_MOVED;
    if ((all || op->flags & OP_CHANGED) && !enter_op(v, op)) return false;
    if (op->flags & OP_VERIFIED_INSIDE)
      skip_verified(v, op);
    else if (op->region_count && op->info->traits & CN_TRAIT_ISOLATED)
      cn_vec_push(islands, (Island){.op = op, .all = all});
    else if ((op->region_count || op->info->def->hooks.verify_regions) && !finish_op(v, op, all))
      return false;
    if (op->flags && !op->region_count) op->flags &= ~OP_CHANGE_FLAGS;
  }
  return !block->next || verify_block_end(block);
}

static bool verify_islands(Verifier *v, Islands *islands) {
  if (!islands->count) return true;
  CnContext *ctx = islands->items[0].op->info->ctx;
  int bodies = 0;
  for (int i = 0; i < islands->count && bodies < 2; i++) bodies += has_body(islands->items[i].op);
  if (!share_work(ctx, islands->count, bodies, verify_island, islands)) return false;
  CN_FOR (island, *islands)
    CN_FOR (user, island.symbol_users) cn_vec_push(v->symbol_users, user);
  return true;
}

static bool verify_blocks(Verifier *v, const CnBlockData *block, const CnBlockData *end, bool all,
                          Islands *islands) {
  for (; block != end; block = block->next)
    if (!verify_block(v, block, all, islands)) return false;
  return true;
}

// --- A region of very many blocks is cut into stretches, for threads ---

enum { BLOCKS_IN_STRETCH = 512 };

typedef struct {
  const CnBlockData *first, *end;
  bool all;
  Verifier verifier;
  SymbolUsers symbol_users;
  Islands islands;
} Stretch;

typedef CN_VEC(Stretch) Stretches;

static bool verify_stretch(void *stretches, int index) {
  Stretch *s = &((Stretches *)stretches)->items[index];
  s->verifier.symbol_users = &s->symbol_users;
  return verify_blocks(&s->verifier, s->first, s->end, s->all, &s->islands) &&
         verify_islands(&s->verifier, &s->islands);
}

static void free_stretches(void *data) {
  Stretches *stretches = data;
  CN_FOR (stretch, *stretches) {
    free(stretch.symbol_users.items);
    free_islands(&stretch.islands);
  }
  free(stretches->items);
}

static bool verify_stretches(Verifier *v, const CnRegionData *region, bool all) {
  Stretches stretches = {};
  cn_defer(free_stretches, &stretches);
  for (const CnBlockData *block = region->first; block;) {
    Stretch stretch = {.first = block, .all = all};
    for (int i = 0; block && i < BLOCKS_IN_STRETCH; i++) stretch.end = block = block->next;
    cn_vec_push(&stretches, stretch);
  }
  bool ok = cn_parallel_for(region->ctx, stretches.count, verify_stretch, &stretches);
  CN_FOR (stretch, stretches) {
    if (!v->from_outside.op) v->from_outside = stretch.verifier.from_outside;
    if (!v->not_dominated.op) v->not_dominated = stretch.verifier.not_dominated;
    CN_FOR (user, stretch.symbol_users) cn_vec_push(v->symbol_users, user);
  }
  cn_run_deferred();
  return ok;
}

// --- References to symbols ---

enum { USERS_IN_GROUP = 512 };

static void add_users_in(const CnOpData *parent, SymbolUsers *users) {
  for (int i = 0; i < parent->region_count; i++)
    for (const CnBlockData *block = cn_regions_data(parent)[i]->first; block; block = block->next)
      for (const CnOpData *op = block->first; op; op = op->next) {
        if (op->info->def->hooks.verify_symbols) cn_vec_push(users, (SymbolUser){op, false});
        if (op->region_count && !(op->info->traits & CN_TRAIT_SYMBOL_TABLE))
          cn_vec_push(users, (SymbolUser){op, true});
      }
}

static bool check_symbol_uses(const CnOpData *op) {
  return op->info->def->hooks.verify_symbols(op_handle(op));
}

// `stack` has room for what is found inside.
static bool check_user(SymbolUser user, SymbolUsers *stack) {
  if (!user.inside) return run_check(check_symbol_uses, user.op);
  int first = stack->count;
  add_users_in(user.op, stack);
  for (int i = first; i < stack->count; i++)
    if (!check_user(stack->items[i], stack)) return false;
  stack->count = first;
  return true;
}

static void free_users(void *users) { free(((SymbolUsers *)users)->items); }

static bool check_user_group(void *data, int index) {
  const SymbolUsers *users = data;
  SymbolUsers stack = {};
  Notes notes;
  open_notes(&notes);
  cn_defer(free_users, &stack);
  int i = index * USERS_IN_GROUP, end = (int)cn_min(i + USERS_IN_GROUP, users->count);
  while (i < end && check_user(users->items[i], &stack)) i++;
  cn_run_deferred();
  cn_run_deferred();
  return i == end;
}

// Checks, and then forgets, the users from `first` on.
static bool verify_symbol_users(SymbolUsers *users, int first) {
  if (users->count == first) return true;
  SymbolUsers rest = {.items = users->items + first, .count = users->count - first};
  users->count = first;
  return cn_parallel_for(rest.items->op->info->ctx, (rest.count - 1) / USERS_IN_GROUP + 1,
                         check_user_group, &rest);
}

// --- Ops with regions ---

static bool verify_regions(Verifier *v, const CnOpData *op, bool all_regions, Islands *islands) {
  for (int i = 0; i < op->region_count; i++) {
    CnRegionData *region = cn_regions_data(op)[i];
    bool all = all_regions || region->control_flow_changed;
    learn_dominance(region);
    if (region->block_count > 8 * BLOCKS_IN_STRETCH
            ? !verify_stretches(v, region, all)
            : !verify_blocks(v, region->first, nullptr, all, islands))
      return false;
    region->control_flow_changed = false;
  }
  return verify_islands(v, islands);
}

// All that follows enter_op.
static bool finish_op(Verifier *v, CnOpData *op, bool all) {
  unsigned flags = op->flags;
  int first_user = v->symbol_users->count;
  if (flags & OP_CHANGE_FLAGS) op->flags &= ~OP_CHANGE_FLAGS;
  if (all || flags & OP_CHANGED_INSIDE) {
    Islands islands = {};
    cn_defer(free_islands, &islands);
    bool ok = verify_regions(v, op, all, &islands);
    cn_run_deferred();
    if (!ok) return false;
  }
  if ((all || flags & OP_CHANGED) && !run_check(verify_op_exit, op)) return false;
  if (!(op->info->traits & CN_TRAIT_SYMBOL_TABLE) || !op->region_count) return true;
  if (!all && flags & OP_SYMBOLS_CHANGED) add_users_in(op, v->symbol_users);
  if ((all || flags & (OP_SYMBOLS_CHANGED | OP_SYMBOL_ADDED)) && !verify_symbol_names(op))
    return false;
  return verify_symbol_users(v->symbol_users, first_user);
}

bool verify_changes(CnOp handle, bool everything) {
  CnOpData *op = CN_OP_DATA(handle);
  if (!everything && !(op->flags & OP_CHANGE_FLAGS)) return true;
  unsigned for_the_table = op->flags & OP_SIGNATURE_CHANGED;
  CnScratchMark mark = cn_scratch_mark();
  SymbolUsers users = {};
  Verifier v = {.symbol_users = &users};
  cn_defer(free_users, &users);
  bool ok = run_check(verify_op_entry, op) && verify_inside(&v, op, everything) &&
            (!op->block || verify_symbol_users(&users, 0));
  cn_run_deferred();
  cn_scratch_rewind(mark);
  op->flags |= for_the_table;
  if (this_thread.task) this_thread.task->marking = 0;
  return ok;
}

static bool passes_early(void *data) {
  CnOpData *op = data;
  SymbolUsers users = {};
  Verifier v = {.symbol_users = &users};
  cn_defer(free_users, &users);
  if (run_check(verify_op_entry, op) && verify_inside(&v, op, true))
    op->flags |= OP_VERIFIED_INSIDE | (users.count ? OP_HOLDS_SYMBOL_USERS : 0);
  cn_run_deferred();
  return true;
}

void verify_early(CnOpData *op) {
  CnScratchMark mark = cn_scratch_mark();
  capture_errors(op->info->ctx, passes_early, op);
  cn_scratch_rewind(mark);
}

bool cn_verify(CnOp op) { return verify_changes(op, true); }

bool verify_touched(CnOp handle, bool own_rules) {
  const CnOpData *op = CN_OP_DATA(handle);
  Verifier v = {};
  check_uses(&v, op, false);
  return report_uses(&v) && (!own_rules || (verify_op_entry(op) && verify_op_exit(op)));
}
