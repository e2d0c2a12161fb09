// Per-thread pools of IR objects, and the report of a handle whose object is gone.
#include "ir/storage.h"

#include <stdlib.h>

enum { SIZE_CLASSES = 40, REMEMBERED = 1024, RETIRED = UINT16_MAX };
// The ops that a pipeline may add: see docs/limits.md.
enum { MAX_GROWTH = 1 << 21, GROWTH_PER_OP = 256 };

typedef struct {
  uintptr_t bits;       // the handle that became stale
  const CnOpInfo *info; // of the op, or of the op around the object
  CnLoc loc;
  int result_count;
  const char *pattern, *pass;
} Erasure;

// The lists of free slots: of each kind of object, of each size of array, and of ops by the room
// before and after the header.
enum {
  ARRAY_LISTS = CN_OBJECT_REGION + 1,
  OP_LISTS = ARRAY_LISTS + SIZE_CLASSES,
  LIST_COUNT = OP_LISTS + SIZE_CLASSES * SIZE_CLASSES,
};

struct Pool {
  Arena arena;
  Arena isolated_ops; // side by side, since the functions of a module are often gone through
  int64_t op_count, op_slots;
  Erasure *erasures; // a ring
  unsigned erasure_count;
  void *free[LIST_COUNT];
};

static inline Pool *my_pool(CnContext *ctx) {
  Pool **pool = &ctx->pools[this_thread.worker];
  if (CN_UNLIKELY(!*pool)) *pool = cn_calloc(1, sizeof **pool);
  return *pool;
}

void free_pool(Pool *pool) {
  arena_free(&pool->arena);
  arena_free(&pool->isolated_ops);
  free(pool->erasures);
  free(pool);
}

int64_t live_op_count(const CnContext *ctx) {
  int64_t count = 0;
  for (int i = 0; i < MAX_THREADS; i++) count += ctx->pools[i] ? ctx->pools[i]->op_count : 0;
  return count;
}

// Sizes up to 8 have a class each; beyond that, powers of two.
static int size_class(size_t size) { return size <= 8 ? (int)size : 69 - __builtin_clzl(size - 1); }
static size_t class_size(int class) {
  return class <= 8 ? (size_t)class : (size_t)1 << (class - 5);
}

static void remember(Pool *pool, const void *object, const CnOpData *op) {
  if (CN_UNLIKELY(!pool->erasures)) pool->erasures = cn_calloc(REMEMBERED, sizeof(Erasure));
  pool->erasures[pool->erasure_count++ % REMEMBERED] = (Erasure){
      .bits = cn_handle_bits(object),
      .info = op ? op->info : nullptr,
      .loc = op ? op->loc : CN_UNKNOWN_LOC,
      .result_count = op == object ? op->result_count : -1,
      .pattern = this_thread.rewriting.pattern,
      .pass = this_thread.task ? this_thread.task->pass : nullptr,
  };
}

// --- Free slots ---

// What workers make is often erased by the host's thread. So when workers start, the free slots of
// all threads become spares, or a long-lived context would grow with every module.
struct Spares {
  CN_VEC(void *) chains[LIST_COUNT];
  atomic_bool has_any[LIST_COUNT];
};

// Where a free slot has the next of its list.
static inline void **free_link(void *slot, int list) {
  return list >= OP_LISTS ? (void **)&((CnOpData *)slot)->next : (void **)slot + 2;
}

void share_free_slots(CnContext *ctx) {
  if (!ctx->spares) ctx->spares = cn_calloc(1, sizeof *ctx->spares);
  for (int i = 0; i < MAX_THREADS; i++)
    for (int list = 0; ctx->pools[i] && list < LIST_COUNT; list++) {
      if (!ctx->pools[i]->free[list]) continue;
      cn_vec_push(&ctx->spares->chains[list], ctx->pools[i]->free[list]);
      ctx->spares->has_any[list] = true;
      ctx->pools[i]->free[list] = nullptr;
    }
}

void free_spares(CnContext *ctx) {
  for (int list = 0; ctx->spares && list < LIST_COUNT; list++)
    free(ctx->spares->chains[list].items);
  free(ctx->spares);
}

// Cuts off a short chain, so that the other threads get their share. Null if there is none.
[[gnu::noinline]] static void *take_spares(CnContext *ctx, int list) {
  enum { BATCH = 256 };
  auto chains = &ctx->spares->chains[list];
  pthread_mutex_lock(&ctx->lock);
  void *first = chains->count ? chains->items[--chains->count] : nullptr, *last = first;
  for (int i = 1; last && i < BATCH; i++) last = *free_link(last, list);
  if (last && *free_link(last, list)) {
    chains->items[chains->count++] = *free_link(last, list);
    *free_link(last, list) = nullptr;
  }
  ctx->spares->has_any[list] = chains->count;
  pthread_mutex_unlock(&ctx->lock);
  return first;
}

// Null if there is none.
static inline void *take_free(CnContext *ctx, Pool *pool, int list) {
  void *slot = pool->free[list];
  if (!slot && ctx->spares && ctx->spares->has_any[list]) slot = take_spares(ctx, list);
  if (slot) pool->free[list] = *free_link(slot, list);
  return slot;
}

static inline void give_back(Pool *pool, int list, void *slot) {
  *free_link(slot, list) = pool->free[list];
  pool->free[list] = slot;
}

// --- Ops ---

// A few ops on huge vectors, or calls that fan out, can ask a pass for more than any machine holds.
void count_growth(CnContext *ctx, int64_t ops) {
  ctx->op_slots += ops;
  if (ctx->op_slots > ctx->op_slot_limit && this_thread.task && this_thread.task->pass)
    cn_misuse(ctx, nullptr, "the IR grows by more than %d ops, which is the limit", MAX_GROWTH);
}

static void count_op_slot(CnContext *ctx, Pool *pool) {
  enum { BATCH = 4096 };
  if (++pool->op_slots % BATCH == 0) count_growth(ctx, BATCH);
}

void limit_growth(CnContext *ctx) {
  ctx->op_slot_limit = ctx->op_slots + MAX_GROWTH + GROWTH_PER_OP * live_op_count(ctx);
}

CnOpData *allocate_op(const CnOpInfo *info, int result_count, int tail_words) {
  Pool *pool = my_pool(info->ctx);
  int before = size_class((size_t)result_count), after = size_class((size_t)tail_words);
  CnOpData *op = take_free(info->ctx, pool, OP_LISTS + before * SIZE_CLASSES + after);
  if (!op) count_op_slot(info->ctx, pool);
  pool->op_count++;
  if (op) return op;
  size_t offset = class_size(before) * sizeof(CnValueData);
  Arena *arena = info->traits & CN_TRAIT_ISOLATED ? &pool->isolated_ops : &pool->arena;
  char *slot = arena_allocate(arena, offset + sizeof *op + class_size(after) * 8);
  return (CnOpData *)(slot + offset);
}

void free_op(CnOpData *op) {
  Pool *pool = my_pool(op->info->ctx);
  remember(pool, op, op);
  pool->op_count--;
  op->generation++;
  for (int i = 0; i < op->result_count; i++) cn_result_data(op, i)->generation = op->generation;
  if (op->generation == RETIRED) return;
  size_t tail =
      (size_t)((char *)(cn_successors_data(op) + op->successor_count) - (char *)op->attrs);
  give_back(pool,
            OP_LISTS + size_class((size_t)op->result_count) * SIZE_CLASSES + size_class(tail / 8),
            op);
}

// --- Block arguments, blocks and regions ---

void *allocate_object(CnContext *ctx, CnObjectKind kind) {
  static const size_t sizes[] = {[CN_OBJECT_VALUE] = sizeof(CnArgumentData),
                                 [CN_OBJECT_BLOCK] = sizeof(CnBlockData),
                                 [CN_OBJECT_REGION] = sizeof(CnRegionData)};
  Pool *pool = my_pool(ctx);
  void *object = take_free(ctx, pool, (int)kind);
  return object ? object : arena_allocate(&pool->arena, sizes[kind]);
}

void free_object(CnContext *ctx, CnObjectKind kind, void *object, const CnOpData *owner) {
  Pool *pool = my_pool(ctx);
  if (owner) remember(pool, object, owner);
  if (++*(uint16_t *)object != RETIRED) give_back(pool, (int)kind, object);
}

// --- Arrays, in units of one use ---

enum { UNIT = sizeof(CnUseData) };

static int array_class(int capacity, size_t item_size) {
  return size_class(((size_t)capacity * item_size + UNIT - 1) / UNIT);
}

void *allocate_array(CnContext *ctx, int *capacity, size_t item_size) {
  if (!*capacity) return nullptr;
  Pool *pool = my_pool(ctx);
  int class = array_class(*capacity, item_size);
  *capacity = (int)(class_size(class) * (UNIT / item_size));
  void *array = take_free(ctx, pool, ARRAY_LISTS + class);
  return array ? array : arena_allocate(&pool->arena, class_size(class) * UNIT);
}

void free_array(CnContext *ctx, void *array, int capacity, size_t item_size) {
  if (capacity) give_back(my_pool(ctx), ARRAY_LISTS + array_class(capacity, item_size), array);
}

// --- Stale handles ---

// A dead slot keeps the word that leads to its context.
static CnContext *context_of(const void *object, CnObjectKind kind) {
  switch (kind) {
  case CN_OBJECT_OP: return ((const CnOpData *)object)->info->ctx;
  case CN_OBJECT_VALUE: return NODE(((const CnValueData *)object)->type)->ctx;
  case CN_OBJECT_BLOCK: return ((const CnBlockData *)object)->ctx;
  default: return ((const CnRegionData *)object)->ctx;
  }
}

// A result has its op's generation, and lies just before it.
static bool explains(const Erasure *erasure, uintptr_t bits) {
  return erasure->bits == bits ||
         (erasure->result_count > 0 &&
          erasure->bits - bits <= (size_t)erasure->result_count * sizeof(CnValueData));
}

// Other threads' pools are searched only while those threads rest.
static const Erasure *find_erasure(const CnContext *ctx, uintptr_t bits) {
  for (int worker = 0; worker < MAX_THREADS; worker++) {
    if (this_thread.in_parallel && worker != this_thread.worker) continue;
    const Pool *pool = ctx->pools[worker];
    for (int i = 0; pool && pool->erasures && i < REMEMBERED; i++)
      if (explains(&pool->erasures[i], bits)) return &pool->erasures[i];
  }
  return nullptr;
}

CnOpData recall_op(CnOp op, CnOp fallback) {
  const Erasure *erasure = cn_some(op) ? find_erasure(cn_op_context(fallback), op.bits) : nullptr;
  if (erasure) return (CnOpData){.info = erasure->info, .loc = erasure->loc};
  const CnOpData *data = CN_OP_DATA(cn_alive(op) ? op : fallback);
  return (CnOpData){.info = data->info, .loc = data->loc};
}

[[noreturn]] void cn_misuse_handle(uintptr_t bits, CnObjectKind kind, const char *call) {
  static const char *const nouns[] = {"op", "value", "block", "region"};
  if (!bits) cn_misuse(nullptr, call, "the %s is null", nouns[kind]);
  CnContext *ctx = context_of(cn_address(bits), kind);
  const Erasure *erasure = find_erasure(ctx, bits);
  if (!erasure) cn_misuse(ctx, call, "the %s was erased", nouns[kind]);
  const char *op = describe_op(&(CnOpData){.info = erasure->info, .loc = erasure->loc});
  const char *what = kind == CN_OBJECT_OP ? cn_format("the op %s", op)
                     : erasure->result_count > 0
                         ? cn_format("the value is a result of %s, which", op)
                         : cn_format("the %s, in %s,", nouns[kind], op);
  cn_misuse(ctx, call, "%s was erased%s%s", what,
            erasure->pattern ? cn_format(" by pattern '%s'", erasure->pattern) : "",
            erasure->pass ? cn_format(" in pass '%s'", erasure->pass) : "");
}

[[noreturn]] void cn_misuse_index(const CnOpData *op, const char *what, int index, int count,
                                  const char *call) {
  const char *range = count ? cn_format("the valid range is 0 to %d", count - 1) : "it has none";
  cn_misuse(op->info->ctx, call, "%s has no %s #%d; %s", describe_op(op), what, index, range);
}
