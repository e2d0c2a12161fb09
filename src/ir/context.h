// The insides of a context.
#ifndef CAIRN_IR_CONTEXT_H
#define CAIRN_IR_CONTEXT_H

#include "cairn/cairn.h"
#include "support/thread.h"

#include <pthread.h>
#include <stdatomic.h>

enum { MAX_THREADS = 64, MAX_FILES = 1 << 12, CACHE_LINE = 64 };

// A hash set that any thread reads without a lock. Writers hold the context's lock; a set that is
// outgrown stays in the arena, since a reader may still be in it.
typedef struct {
  uint32_t mask;
  char gap[CACHE_LINE]; // so that a writer does not take from the readers what they always need
  uint32_t count;
  _Atomic uintptr_t slots[]; // an address under the top of its hash, which spares a look at others
} SharedSet;

static inline uintptr_t slot_tag(uint32_t hash) {
  return (uintptr_t)(hash >> 16) << CN_GENERATION_SHIFT;
}

// The next item from `*index` on that may have `hash`, or null. Start with `*index` at `hash`.
static inline const void *shared_set_next(const SharedSet *set, uint32_t hash, uint32_t *index) {
  for (;;) {
    uintptr_t slot =
        atomic_load_explicit(&set->slots[(*index)++ & set->mask], memory_order_acquire);
    if (!slot || !((slot ^ slot_tag(hash)) >> CN_GENERATION_SHIFT)) return cn_address(slot);
  }
}

// A text that was parsed.
struct CnSource {
  CnContext *ctx;
  CnAttr name;
  CnStr text;    // a zero follows it
  char *copy;    // if the text is on the heap
  void *mapping; // if it is a mapped file
  size_t mapping_size;
  int file; // its number in packed locations, or -1
  // Where the last part began, so that the lines before the next are not counted again.
  const char *counted_to;
  int counted_lines;
};

// An entry of a file's `external_resources`, which is kept to be printed with its top-level op.
typedef struct {
  CnOp root;
  CnStr group, key;
  CnAttr value; // a string or a boolean
} ExternalResource;

enum { SIGNATURE_COUNT = 256, SIGNATURE_WORDS = 16 };

typedef struct {
  uintptr_t words[SIGNATURE_WORDS]; // see signature.h
} Signature;

typedef struct {
  const CnNode *sizes;
  int part;
  int64_t start;
} SegmentCursor;

// What one thread remembers.
typedef struct {
  SegmentCursor segment;                 // where cn_segment was last
  Signature signatures[SIGNATURE_COUNT]; // of ops that the verifier has passed
} ThreadCaches;

struct CnContext {
  MisuseHandler misuse;
  pthread_mutex_t lock;
  Arena arena;
  char gap[CACHE_LINE]; // between what threads write and what they only read
  SharedSet *_Atomic nodes, *_Atomic infos;
  struct Pool *pools[MAX_THREADS];
  struct Spares *spares; // what the pools share, once there have been threads
  ThreadCaches *caches[MAX_THREADS];
  int thread_count;
  bool allows_unregistered;
  atomic_bool has_aliases; // some node that prints as an alias exists
  _Atomic uint64_t distinct_count, visit_count;
  int64_t text_bytes;       // that were parsed; big constants are work for threads too
  _Atomic int64_t op_slots; // that the pools have made, roughly
  int64_t op_slot_limit;    // for the pipeline that runs

  CN_VEC(const CnDialectDef *) dialects;
  CN_VEC(const CnAttachment *) attachments;
  CN_VEC(const CnPass *) passes;
  CN_VEC(CnSource *) sources;
  CnSource *latest_text; // of cn_parse_text
  CnAttr *file_names;    // by the number in packed locations
  int file_count;
  CN_VEC(ExternalResource) external_resources;
  CnTable symbol_indexes; // the set of them, to free

  CnDiagnosticHandler *diagnostic_handler;
  void *diagnostic_data;

  // Null unless cn_set_instruments asked for them.
  struct Instruments *instruments;
  struct RewriteObserver *observer;

  // The commonest types and expressions, found without hashing.
  _Atomic uintptr_t index_type, int_types[65], float_types[CN_FLOAT_FORMAT_COUNT], dims[16];
};

static inline ThreadCaches *thread_caches(CnContext *ctx) {
  ThreadCaches **caches = &ctx->caches[this_thread.worker];
  if (CN_UNLIKELY(!*caches)) *caches = cn_context_allocate(ctx, sizeof **caches);
  return *caches;
}

static inline CnContext *require_context(CnContext *ctx, const char *call) {
  if (CN_UNLIKELY(!ctx)) cn_misuse(nullptr, call, "the context is null");
  return ctx;
}

// `what` names the argument that belongs to `other`.
static inline void require_same_context(CnContext *ctx, const CnContext *other, const char *what,
                                        const char *call) {
  if (CN_UNLIKELY(ctx != other)) cn_misuse(ctx, call, "%s belongs to another context", what);
}

// It must no longer be among the context's sources.
void free_source(CnSource *source);

// Adds `item`, under the lock. `hash_of` rehashes the items when the set grows.
void shared_set_add(CnContext *ctx, SharedSet *_Atomic *set, const void *item,
                    uint32_t (*hash_of)(const void *item));

// --- registry.c ---

// Null if no registered dialect defines it.
const CnOpInfo *find_info(CnContext *ctx, CnKind kind);
const CnOpInfo *find_named_info(CnContext *ctx, CnStr name);
// The same, but a kind that is missing is a misuse. `name` may be empty.
const CnOpInfo *require_info(CnContext *ctx, CnKind kind, CnStr name, const char *call);
const CnOpInfo *unregistered_info(CnContext *ctx, CnStr name);
// Whether the dialect of an unregistered op is registered, which makes the op invalid.
bool lacks_definition(const CnOpInfo *unregistered);
// The slot of the inherent attribute `name`, or -1.
int info_slot(const CnOpInfo *info, CnAttr name);
// "arith" for "arith.addi".
CnStr dialect_prefix(CnStr name);

// The one call up into the text layer: definitions state their defaults as text.
CnAttr parse_default_attr(CnContext *ctx, const CnField *field);

// --- diagnostics.c ---

// Diagnostics that wait, so that the order does not depend on threads. They own their messages.
typedef struct HeldDiagnostics {
  CN_VEC(CnDiagnostic) list;
} HeldDiagnostics;

// Frees them, and reports them first if `report`.
void release_diagnostics(CnContext *ctx, HeldDiagnostics *held, bool report);
// Runs `check` without reporting. Returns its diagnostics as one text if it fails, else null.
const char *capture_errors(CnContext *ctx, bool (*check)(void *data), void *data);
// "'arith.addi' at file:1:2"
const char *describe_op(const CnOpData *op);

// --- location.c ---

// A location with its lowest bit set holds a file's number, a line and a column.
enum { LOC_FILE_SHIFT = 1, LOC_COLUMN_SHIFT = 13, LOC_LINE_SHIFT = 36 };

// -1 if there are too many files.
int number_file(CnContext *ctx, CnAttr name);

CnAttr packed_file(CnContext *ctx, CnLoc loc);

static inline bool loc_can_pack(int file, uint64_t line, uint64_t column) {
  return file >= 0 && !(line >> (64 - LOC_LINE_SHIFT)) &&
         !(column >> (LOC_LINE_SHIFT - LOC_COLUMN_SHIFT));
}

static inline CnLoc loc_pack(int file, uint64_t line, uint64_t column) {
  return (CnLoc){line << LOC_LINE_SHIFT | column << LOC_COLUMN_SHIFT |
                 (uint64_t)file << LOC_FILE_SHIFT | 1};
}

// --- parallel.c ---

// Whether the context holds enough IR for cn_parallel_for to start threads.
bool threads_pay(CnContext *ctx);

#endif
