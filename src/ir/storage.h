// Where ops, values, blocks and regions come from, and what must be told when they change.
#ifndef CAIRN_IR_STORAGE_H
#define CAIRN_IR_STORAGE_H

#include "ir/node.h"

static inline CnOp op_handle(const CnOpData *op) { return (CnOp){cn_handle_bits(op)}; }
static inline CnValue value_handle(const CnValueData *v) { return (CnValue){cn_handle_bits(v)}; }
static inline CnBlock block_handle(const CnBlockData *b) { return (CnBlock){cn_handle_bits(b)}; }
static inline CnRegion region_handle(const CnRegionData *r) {
  return (CnRegion){cn_handle_bits(r)};
}

static inline CnOpData *block_owner(const CnBlockData *block) {
  return block && block->parent ? block->parent->parent : nullptr;
}

static inline CnOpData *parent_op(const CnOpData *op) { return block_owner(op->block); }

static inline CnBlockData *value_block(const CnValueData *value) {
  return value->is_argument ? ((const CnArgumentData *)value)->block
                            : cn_result_owner(value)->block;
}

static inline CnValueData *operand_data(const CnOpData *op, int index) {
  return cn_address(op->operands[index].target);
}

// --- Use lists: newest first ---

static inline void use_link(CnUseData *use, uintptr_t target, CnUseData **list) {
  use->target = target;
  use->link = list;
  use->next = *list;
  if (*list) (*list)->link = &use->next;
  *list = use;
}

static inline void use_unlink(CnUseData *use) {
  *use->link = use->next;
  if (use->next) use->next->link = use->link;
}

// --- pool.c. A slot only ever holds objects of one kind, so its generation can always be read. ---

typedef struct Pool Pool;

// These set the generation and leave the rest to the caller.
CnOpData *allocate_op(const CnOpInfo *info, int result_count, int tail_words);
void *allocate_object(CnContext *ctx, CnObjectKind kind);
// Plain memory. `capacity` is rounded up, and given to free_array again.
void *allocate_array(CnContext *ctx, int *capacity, size_t item_size);
void free_op(CnOpData *op);
// `owner` is the op around it, for messages; it may be null.
void free_object(CnContext *ctx, CnObjectKind kind, void *object, const CnOpData *owner);
void free_array(CnContext *ctx, void *array, int capacity, size_t item_size);
void free_pool(Pool *pool);
// Before threads start: lets each of them reuse what any has freed.
void share_free_slots(CnContext *ctx);
void free_spares(CnContext *ctx);
int64_t live_op_count(const CnContext *ctx);
// From now on, a pass fails once it has added far more ops than there are now.
void limit_growth(CnContext *ctx);
void count_growth(CnContext *ctx, int64_t ops);
// The name and location of an op that is alive or was erased lately, in an op that is otherwise
// zero. Those of `fallback` if it is forgotten.
CnOpData recall_op(CnOp op, CnOp fallback);

// --- changes.c ---

// CnOpData.flags. Within a pass, the first ones tell the verifier where to look.
enum : uint16_t {
  OP_CHANGED = 1 << 0,           // its own rules and its operands
  OP_CHANGED_INSIDE = 1 << 1,    // something in its regions is flagged
  OP_MOVED = 1 << 2,             // all inside it
  OP_SYMBOL_ADDED = 1 << 3,      // of a symbol table: the names in it
  OP_SYMBOLS_CHANGED = 1 << 4,   // of a symbol table: also all references into it
  OP_SIGNATURE_CHANGED = 1 << 5, // of a symbol that a pass runs on: its table is yet to be told
  OP_CHANGE_FLAGS = (1 << 6) - 1,
  OP_VERIFIED_INSIDE = 1 << 6,    // by verify_early, for the next full verification
  OP_HOLDS_SYMBOL_USERS = 1 << 7, // which verify_early had to leave
  OP_DOOMED = 1 << 8,             // about to be erased
  OP_UNNAMED = 1 << 9,            // for the printer: the values inside it have no names yet
  OP_LIVE = 1 << 10,              // for the removal of dead code
  OP_REPLACED = 1 << 11,          // by a conversion, which will erase it
};

// Whether the ops around `block` are known to be inside the task's op, and to be flagged.
static inline bool is_marked(const Task *task, const CnBlockData *block) {
  return block && task->marking && block->marked == task->marking;
}

void mark_ancestors(Task *task, CnBlockData *block, const char *call);

// Call these before a change. They refuse one that is outside the running pass's op.
static inline void will_change_block(CnBlockData *block, const char *call) {
  Task *task = this_thread.task;
  this_thread.change_count++;
  if (task && block && cn_some(task->scope) && !is_marked(task, block))
    mark_ancestors(task, block, call);
}

void will_change_op(CnOpData *op, const char *call);
// For a change to the blocks of `region`, or to the edges between them.
void will_change_region(CnRegionData *region, const char *call);

static inline bool tracks_changes() { return this_thread.task && cn_some(this_thread.task->scope); }

static inline void notify(CnChange change, const CnOpData *op) {
  CnListener *listener = this_thread.listener;
  if (listener && op) listener->notify(listener, change, op_handle(op));
}

// --- links.c: the lists of ops and blocks. No checks, and nobody is told. ---

// About how many ops it has, in constant time.
int64_t estimate_length(const CnBlockData *block);
void link_op(CnOpData *op, CnBlockData *block, CnOpData *before);
void unlink_op(CnOpData *op);
void link_block(CnBlockData *block, CnRegionData *region, CnBlockData *before);
void unlink_block(CnBlockData *block);
// Any reader of the region may call this, since all of them write the same.
static inline void number_blocks(const CnRegionData *region) {
  int number = 0;
  for (CnBlockData *block = region->first; block; block = block->next)
    atomic_store_explicit(&block->number, number++, memory_order_relaxed);
}

CnBlockData *new_block(CnContext *ctx);
// Also a stand-in for a value that is defined later, if `block` is null.
CnArgumentData *new_argument(CnBlockData *block, CnType type, CnLoc loc);

// --- create.c ---

// Where a builder inserts. `block` is null if nowhere.
typedef struct {
  CnBlockData *block;
  CnOpData *before;
} Position;

Position builder_position(const CnBuilder *builder, const char *call);
// Sorts named attributes into slots, stores the segment sizes, and adds the regions that are
// missing.
void complete_spec(const CnOpInfo *info, CnOpSpec *spec, const char *call);
// An op of exactly what `spec` holds, in no block. Its named attributes are all discardable.
CnOpData *make_op(const CnOpInfo *info, const CnOpSpec *spec, CnLoc loc);
// Whether the sizes in operandSegmentSizes fit the op. If not, accessors cannot be used.
bool segments_fit(const CnOpData *op);
// Where a group of `fields` is among `total` values. `sizes` may be null.
CnSpan group_span(CnFields fields, const int32_t *sizes, int total, int group);
// Fills in spec->result_types. False if the definition cannot tell them.
bool infer_results(const CnOpInfo *info, CnOpSpec *spec);
// Moves the attributes of `spec` that are given by name to their slots; the others stay.
void sort_named_attrs(const CnOpInfo *info, CnOpSpec *spec);

// --- modify.c ---

// Moves `op` and records that, but tells no listener.
void move_op(CnOpData *op, Position to, const char *call);

// --- symbols.c ---

// The name of `op` if it is a symbol, or null.
static inline CnAttr symbol_name_of(const CnOpData *op) {
  int slot = op->info->symbol_name_slot;
  if (slot < 0 && cn_null(op->discardable)) return CN_NO_ATTR;
  CnAttr name =
      slot >= 0 ? op->attrs[slot] : cn_dictionary_get(op->discardable, cn_str("sym_name"));
  return cn_attr_is(name, CN_ATTR_STRING) ? name : CN_NO_ATTR;
}

// Call these after an op has joined its block, and before it leaves it or is renamed.
void index_symbol(CnOpData *op);
void unindex_symbol(CnOpData *op);
void drop_symbol_index(CnRegionData *region);
void free_symbol_indexes(CnContext *ctx);
// Reports a name that two symbols of `table` have.
bool verify_symbol_names(const CnOpData *table);

// --- parallel.c ---

// Like cn_parallel_for, where only `big_count` pieces hold any work: a lone function among
// declarations starts no thread, and so may start some of its own.
bool share_work(CnContext *ctx, int count, int big_count, bool (*work)(void *data, int index),
                void *data);

static inline bool has_body(const CnOpData *op) {
  return op->region_count && cn_regions_data(op)[0]->first;
}

// After a task on `op`, which could flag nothing around it, passes its flags on.
void flag_surroundings(CnOpData *op);

// --- dominance.c ---

// Keeps the dominator tree in the blocks, where it serves all questions until the CFG changes.
void learn_dominance(CnRegionData *region);

// --- verify.c ---

// Checks what is flagged in `op`, and clears the flags. With `everything`, checks all of it.
bool verify_changes(CnOp op, bool everything);
// Checks an isolated op while it is fresh in the cache, so that the next cn_verify need only check
// its place. That also reports the error, if there is one.
void verify_early(CnOpData *op);
// Checks the operands of one op and, if `own_rules`, the op, but nothing inside it. What would take
// a dominator tree is left for verify_changes.
bool verify_touched(CnOp op, bool own_rules);

// --- op_rules.c ---

// What is checked before and after the ops inside `op`.
bool verify_op_entry(const CnOpData *op);
bool verify_op_exit(const CnOpData *op);
bool verify_block_end(const CnBlockData *block);

// Ops are mostly allocated in order, so a walk asks for the memory ahead of it.
static inline void prefetch_after(const CnOpData *op) {
  for (int offset = 1536; offset < 1536 + 192; offset += 64)
    __builtin_prefetch((const char *)op + offset);
}

// Users go before what they use, so erasing mostly runs backward.
static inline void prefetch_before(const CnOpData *op) {
  for (int offset = 1536; offset < 1536 + 192; offset += 64)
    __builtin_prefetch((const char *)op - offset);
}

#endif
