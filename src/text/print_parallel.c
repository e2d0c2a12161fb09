// Prints the parts of a large module or function on several threads. They are cut into runs, and
// what each run gives waits in a ring until those before it are written, so little of the text is
// in memory.
#include "text/printer.h"

#include <stdlib.h>

enum { RUNS_PER_THREAD = 128, SLOTS_PER_THREAD = 4 };

typedef struct {
  Buffer text;
  Meetings meetings;
  bool is_ready;
} Slot;

typedef struct {
  CnPrinter printer;
  char gap[CACHE_LINE]; // so that two threads never write to one cache line
} Seat;

typedef struct {
  CnPrinter *main;
  bool are_blocks;
  void **starts; // of the runs, and the end of the last
  Seat *seats;   // by worker
  Slot *slots;
  int slot_count;
  pthread_mutex_t lock;
  pthread_cond_t slot_freed;
  int written; // how many runs
  bool has_writer;
} Runs;

typedef struct {
  Runs *runs;
  int index;
} Run;

// Called, and returns, under the lock.
static void write_ready_slots(Runs *runs) {
  runs->has_writer = true;
  for (Slot *slot; (slot = &runs->slots[runs->written % runs->slot_count])->is_ready;) {
    pthread_mutex_unlock(&runs->lock);
    write_out(runs->main, buffer_text(&slot->text));
    record_meetings(runs->main, &slot->meetings);
    slot->text.size = 0;
    pthread_mutex_lock(&runs->lock);
    slot->is_ready = false;
    runs->written++;
    pthread_cond_broadcast(&runs->slot_freed);
  }
  runs->has_writer = false;
}

// This is deferred, so that the threads behind a run do not wait for ever after a misuse in it.
static void hand_in(void *data) {
  const Run *run = data;
  Runs *runs = run->runs;
  CnPrinter *p = &runs->seats[this_thread.worker].printer;
  Slot *slot = &runs->slots[run->index % runs->slot_count];
  pthread_mutex_lock(&runs->lock);
  while (run->index >= runs->written + runs->slot_count)
    pthread_cond_wait(&runs->slot_freed, &runs->lock);
  Slot empty = *slot;
  *slot = (Slot){p->out, p->meetings, true};
  p->out = empty.text;
  p->meetings = empty.meetings;
  if (!runs->has_writer) write_ready_slots(runs);
  pthread_mutex_unlock(&runs->lock);
}

static void start_printer(CnPrinter *p, const CnPrinter *main) {
  *p = new_printer(main->ctx, &main->options);
  p->indent = main->indent;
  p->default_dialect = main->default_dialect;
  p->aliases = main->aliases;
  p->names_lazily = true;
  p->collecting = main->collecting;
  if (!p->collecting) remember_spellings(p);
}

static bool print_run(void *data, int index) {
  Runs *runs = data;
  CnPrinter *p = &runs->seats[this_thread.worker].printer;
  if (!p->ctx) start_printer(p, runs->main);
  cn_defer(hand_in, &(Run){runs, index});
  if (runs->are_blocks)
    print_blocks(p, runs->starts[index], runs->starts[index + 1]);
  else
    print_ops(p, runs->starts[index], runs->starts[index + 1]);
  cn_run_deferred();
  return true;
}

static void free_runs(void *data) {
  Runs *runs = data;
  for (int i = 0; i < runs->main->ctx->thread_count; i++) {
    CnPrinter *p = &runs->seats[i].printer;
    if (p->error) runs->main->error = p->error;
    free_printer(p);
  }
  for (int i = 0; i < runs->slot_count; i++) {
    free(runs->slots[i].text.data);
    free(runs->slots[i].meetings.items);
  }
  pthread_cond_destroy(&runs->slot_freed);
  pthread_mutex_destroy(&runs->lock);
}

typedef CN_LIST(void *) Items;

// `items` are ops or blocks at which a run may start, and `end` is where the last run ends.
static void print_runs(CnPrinter *p, Items items, void *end, bool are_blocks) {
  int threads = p->ctx->thread_count, count = (int)cn_min(items.count, threads * RUNS_PER_THREAD);
  Runs runs = {.main = p,
               .are_blocks = are_blocks,
               .starts = cn_scratch(((size_t)count + 1) * sizeof(void *)),
               .seats = cn_scratch_zeroed((size_t)threads, sizeof(Seat)),
               .slots = cn_scratch_zeroed((size_t)threads * SLOTS_PER_THREAD, sizeof(Slot)),
               .slot_count = threads * SLOTS_PER_THREAD,
               .lock = PTHREAD_MUTEX_INITIALIZER,
               .slot_freed = PTHREAD_COND_INITIALIZER};
  for (int64_t i = 0; i < count; i++) runs.starts[i] = items.items[i * items.count / count];
  runs.starts[count] = end;
  flush_printer(p);
  record_meetings(p, &p->meetings);
  cn_defer(free_runs, &runs);
  cn_parallel_for(p->ctx, count, print_run, &runs);
  cn_run_deferred();
}

// --- What is worth threads ---

enum { MANY_BLOCKS = 1000, MANY_OPS = 8000, BLOCKS_IN_RUN = 64, OPS_IN_RUN = 512 };

// Distinct attributes are numbered as they are printed, so those need one thread.
static bool may_use_threads(const CnPrinter *p) {
  return p->stream && !p->holding && !p->ctx->distinct_count && threads_pay(p->ctx);
}

// Such an op keeps all threads busy by itself.
static bool is_large_function(const CnOpData *op) {
  if (op->region_count != 1 || op->info->traits & CN_TRAIT_SYMBOL_TABLE) return false;
  const CnRegionData *body = cn_regions_data(op)[0];
  return body->block_count >= MANY_BLOCKS ||
         (body->first && estimate_length(body->first) >= MANY_OPS);
}

static void print_symbols(CnPrinter *p, CnOpData *op, const CnOpData *end) {
  // Looking into each op of a long list would cost more than it could gain.
  bool seeks_large = estimate_length(op->block) < MANY_OPS;
  while (op != end) {
    Items ops = {};
    for (; op != end && !(seeks_large && is_large_function(op)); op = op->next) cn_push(&ops, op);
    if (ops.count > 1) print_runs(p, ops, op, false);
    if (ops.count == 1) print_ops(p, ops.items[0], op);
    if (op == end) break;
    print_ops(p, op, op->next);
    op = op->next;
  }
}

bool print_ops_in_parallel(CnPrinter *p, const CnBlockData *block, const CnOpData *end) {
  const CnOpData *owner = block_owner(block);
  bool has_symbols = owner && owner->info->traits & CN_TRAIT_SYMBOL_TABLE;
  if (block->first == block->last || !(has_symbols || estimate_length(block) >= MANY_OPS) ||
      !may_use_threads(p))
    return false;
  if (has_symbols) {
    print_symbols(p, block->first, end);
    return true;
  }
  Items starts = {};
  int64_t index = 0;
  for (CnOpData *op = block->first; op != end; op = op->next) {
    prefetch_after(op);
    if (index++ % OPS_IN_RUN == 0) cn_push(&starts, op);
  }
  print_runs(p, starts, (void *)end, false);
  return true;
}

bool print_blocks_in_parallel(CnPrinter *p, CnBlockData *first) {
  if (first->parent->block_count < MANY_BLOCKS || !may_use_threads(p)) return false;
  Items starts = {};
  int64_t index = 0;
  for (CnBlockData *block = first; block; block = block->next)
    if (index++ % BLOCKS_IN_RUN == 0) cn_push(&starts, block);
  print_runs(p, starts, nullptr, true);
  return true;
}
