// The pass buffer-deallocation-simplification: settles at compile time the questions of aliasing
// that a bufferization.dealloc would ask at run time.
#include "cairn/dialects/arith_utils.h"
#include "cairn/dialects/memref.h"
#include "cairn/interfaces.h"
#include "cairn/rewrite.h"
#include "cairn/slices.h"
#include "ownership.h"

// --- What is known of one buffer ---

// A buffer with a longer history than this may be anything.
enum { MAX_HISTORY = 64 };

// The least that can be said of all its sources.
typedef enum { FROM_ALLOCATIONS, FROM_ARGUMENTS, FROM_ANYWHERE, PROVENANCE_COUNT } Provenance;
// What the block of the dealloc allocates cannot be among its arguments.
typedef enum { AGE_UNKNOWN, AGE_FRESH, AGE_ARGUMENT, AGE_COUNT } Age;

typedef struct {
  CnValue base;     // without views
  CnValues sources; // where its memory may first appear
  Provenance provenance;
  Age age;
} Buffer;
typedef CN_LIST(Buffer) Buffers;

static Provenance provenance_of(CnValue source) {
  if (bufferization_is_allocation(source)) return FROM_ALLOCATIONS;
  CnBlock block = cn_value_block(source);
  bool is_parameter = cn_value_is_argument(source) && cn_block_is_entry(block) &&
                      cn_function(cn_block_parent(block));
  return is_parameter ? FROM_ARGUMENTS : FROM_ANYWHERE;
}

// MLIR checks at run time what a transpose is a view of, and the output is to be the same.
static bool is_opaque(CnValue value) { return cn_defined_by(value, MEMREF_TRANSPOSE, nullptr); }

static CnValue without_views(CnValue value) {
  for (CnValue source; !is_opaque(value) && cn_some(source = cn_view_source(cn_value_op(value)));)
    value = source;
  return value;
}

static Buffer describe(CnValue value, CnBlock block) {
  Buffer buffer = {.base = without_views(value)};
  if (cn_same(cn_value_block(buffer.base), block))
    buffer.age = cn_value_is_argument(buffer.base)          ? AGE_ARGUMENT
                 : bufferization_is_allocation(buffer.base) ? AGE_FRESH
                                                            : AGE_UNKNOWN;
  CnValues history = cn_values(buffer.base);
  for (int i = 0; i < history.count; i++) {
    CnValue next = history.items[i];
    CnValues origins = {};
    if (history.count > MAX_HISTORY || is_opaque(next) || !bufferization_origins(next, &origins)) {
      cn_push(&buffer.sources, next);
      buffer.provenance = cn_max(buffer.provenance, provenance_of(next));
    }
    CN_FOR (origin, origins)
      if (!cn_contains(history, origin)) cn_push(&history, origin);
  }
  return buffer;
}

static Buffers describe_all(CnOp dealloc, CnValues values) {
  Buffers buffers = {};
  CN_FOR (value, values) cn_push(&buffers, describe(value, cn_op_block(dealloc)));
  return buffers;
}

static bool ages_may_meet(Age a, Age b) { return a == AGE_UNKNOWN || b == AGE_UNKNOWN || a == b; }

// Whether buffers may be one although they have no source in common.
static bool strangers_may_meet(Provenance a, Provenance b) {
  return a == FROM_ANYWHERE || b == FROM_ANYWHERE || (a == FROM_ARGUMENTS && b == FROM_ARGUMENTS);
}

static bool must_alias(const Buffer *a, const Buffer *b) {
  return cn_same(a->base, b->base) || (a->sources.count == 1 && ages_may_meet(a->age, b->age) &&
                                       cn_list_equal(a->sources, b->sources));
}

static bool may_alias(const Buffer *a, const Buffer *b) {
  if (!ages_may_meet(a->age, b->age)) return false;
  CN_FOR (source, a->sources)
    if (cn_contains(b->sources, source)) return true;
  return strangers_may_meet(a->provenance, b->provenance);
}

// --- Comparing a buffer with many at once ---

typedef struct {
  CnTable with_source[AGE_COUNT]; // how many buffers have each source
  int with_provenance[AGE_COUNT][PROVENANCE_COUNT];
} Census;

static Census take_census(Buffers buffers) {
  Census census = {};
  CN_FOR (buffer, buffers) {
    census.with_provenance[buffer.age][buffer.provenance]++;
    CN_FOR (source, buffer.sources) ++*cn_table_slot(&census.with_source[buffer.age], source.bits);
  }
  return census;
}

// Whether may_alias holds for any of the counted buffers, apart from `buffer` if it `is_counted`.
static bool may_alias_any(const Census *census, const Buffer *buffer, bool is_counted) {
  for (Age age = 0; age < AGE_COUNT; age++) {
    if (!ages_may_meet(age, buffer->age)) continue;
    bool self = is_counted && age == buffer->age;
    CN_FOR (source, buffer->sources)
      if (cn_table_get(&census->with_source[age], source.bits) > self) return true;
    for (Provenance other = 0; other < PROVENANCE_COUNT; other++)
      if (strangers_may_meet(buffer->provenance, other) &&
          census->with_provenance[age][other] > (self && other == buffer->provenance))
        return true;
  }
  return false;
}

// --- Patterns ---

typedef struct {
  CnValues values, conditions, retained;
  Buffers freed, kept;
} Dealloc;

static Dealloc read_dealloc(CnOp op) {
  CnValues values = bufferization_dealloc_memrefs(op),
           retained = bufferization_dealloc_retained(op);
  return (Dealloc){values, bufferization_dealloc_conditions(op), retained, describe_all(op, values),
                   describe_all(op, retained)};
}

static bool drop_entries(CnOp op, const Dealloc *dealloc, CnBools dropped) {
  if (!cn_contains(dropped, true)) return false;
  bufferization_dealloc_set_memrefs(op, cn_without(dealloc->values, dropped));
  bufferization_dealloc_set_conditions(op, cn_without(dealloc->conditions, dropped));
  return true;
}

// The retained buffers that `buffer` is; none if that is in doubt for any.
static CnInts certain_aliases(const Buffer *buffer, Buffers kept) {
  CnInts found = {};
  for (int i = 0; i < kept.count; i++) {
    if (must_alias(buffer, &kept.items[i]))
      cn_push(&found, i);
    else if (may_alias(buffer, &kept.items[i]))
      return (CnInts){};
  }
  return found;
}

static bool has_repeats(CnValues values) {
  CnTable seen = {};
  CN_FOR (value, values)
    if ((*cn_table_slot(&seen, value.bits))++) return true;
  return false;
}

// r = dealloc (m, ...) if (c, ...) retain (m)  =>  r = c | dealloc (...) if (...) retain (m)
// A buffer that is retained twice is merged first, so that its results share one `|`.
static bool drop_retained_buffers(CnBuilder *b, CnOp op) {
  if (!cn_op_result_count(op) || has_repeats(bufferization_dealloc_retained(op))) return false;
  Dealloc dealloc = read_dealloc(op);
  Census kept = take_census(dealloc.kept);
  CnBools dropped = {};
  for (int i = 0; i < dealloc.freed.count; i++) {
    const Buffer *buffer = &dealloc.freed.items[i];
    CnInts aliases = {};
    if (may_alias_any(&kept, buffer, false)) aliases = certain_aliases(buffer, dealloc.kept);
    cn_push(&dropped, aliases.count > 0);
    *b = cn_builder_after(op);
    CN_FOR (index, aliases) {
      CnValue result = cn_op_result(op, index);
      CnValue either = arith_ori(b, result, dealloc.conditions.items[i]);
      cn_replace_uses_except(result, either, cn_value_op(either));
    }
  }
  return drop_entries(op, &dealloc, dropped);
}

// r = dealloc (...) retain (m)  =>  r = false, if m is none of the buffers.
static bool drop_unrelated_retained(CnBuilder *b, CnOp op) {
  if (!cn_op_result_count(op)) return false;
  Dealloc dealloc = read_dealloc(op);
  Census freed = take_census(dealloc.freed);
  CnBools unrelated = {};
  CN_FOR (buffer, dealloc.kept) cn_push(&unrelated, !may_alias_any(&freed, &buffer, false));
  if (!cn_contains(unrelated, true)) return false;
  CnValue no = arith_bool(b, false);
  CnOp fresh = bufferization_dealloc(b, dealloc.values, dealloc.conditions,
                                     cn_without(dealloc.retained, unrelated));
  CnValues results = {};
  int next = 0;
  CN_FOR (is_unrelated, unrelated)
    cn_push(&results, is_unrelated ? no : cn_op_result(fresh, next++));
  return cn_replace_all(op, results);
}

// dealloc (m, ...)  =>  dealloc (m) | dealloc (...), if m is none of the others.
static bool split_off_loners(CnBuilder *b, CnOp op) {
  if (cn_op_operand_span(op, BUFFERIZATION_DEALLOC_OPERAND_MEMREFS).count < 2) return false;
  Dealloc dealloc = read_dealloc(op);
  Census freed = take_census(dealloc.freed), kept = take_census(dealloc.kept);
  CnBools alone = {};
  CnOps parts = {};
  for (int i = 0; i < dealloc.freed.count; i++) {
    const Buffer *buffer = &dealloc.freed.items[i];
    cn_push(&alone, !may_alias_any(&freed, buffer, true));
    if (!alone.items[i]) continue;
    CnValues retained = may_alias_any(&kept, buffer, false) ? dealloc.retained : (CnValues){};
    cn_push(&parts, bufferization_dealloc(b, cn_values(dealloc.values.items[i]),
                                          cn_values(dealloc.conditions.items[i]), retained));
  }
  if (!parts.count) return false;
  CnValues results =
      cn_op_results(bufferization_dealloc(b, cn_without(dealloc.values, alone),
                                          cn_without(dealloc.conditions, alone), dealloc.retained));
  CN_FOR (part, parts)
    for (int i = 0; i < cn_op_result_count(part); i++)
      cn_put(&results, i, arith_ori(b, results.items[i], cn_op_result(part, i)));
  return cn_replace_all(op, results);
}

// r = dealloc (m, ...) if (true, ...) retain (m)  =>  r = true, and m is not listed.
static bool settle_owned_retained(CnBuilder *b, CnOp op) {
  if (!cn_op_result_count(op)) return false;
  Dealloc dealloc = read_dealloc(op);
  CnTable owners = {}, needed = {};
  for (int i = 0; i < dealloc.freed.count; i++)
    if (cn_match_one(dealloc.conditions.items[i]))
      cn_table_set(&owners, dealloc.freed.items[i].base.bits, dealloc.conditions.items[i].bits);
  bool changed = false, all_settled = true;
  for (int i = 0; i < dealloc.kept.count; i++) {
    CnValue base = dealloc.kept.items[i].base, yes = {cn_table_get(&owners, base.bits)};
    all_settled &= cn_some(yes);
    if (cn_null(yes)) continue;
    cn_table_set(&needed, base.bits, 1);
    if (!cn_value_has_uses(cn_op_result(op, i))) continue;
    cn_replace_uses(cn_op_result(op, i), yes);
    changed = true;
  }
  CnBools dropped = {};
  for (int i = 0; i < dealloc.freed.count; i++)
    cn_push(&dropped, all_settled && cn_match_one(dealloc.conditions.items[i]) &&
                          cn_table_get(&needed, dealloc.freed.items[i].base.bits));
  return drop_entries(op, &dealloc, dropped) || changed;
}

static const CnPattern patterns[] = {CN_PATTERN(drop_retained_buffers),
                                     CN_PATTERN(drop_unrelated_retained),
                                     CN_PATTERN(split_off_loners),
                                     CN_PATTERN(settle_owned_retained),
                                     {}};

static const char *prepare(CnContext *ctx, void *state) {
  CnPatternSet *set = cn_prepare_patterns(ctx, state);
  cn_add_patterns(set, patterns, BUFFERIZATION_DEALLOC);
  cn_add_op_patterns(set, BUFFERIZATION_DEALLOC);
  return nullptr;
}

static bool run(CnOp op, const void *state) {
  CnGreedyOptions options = {.regions = CN_SIMPLIFY_NORMAL};
  cn_apply_greedily(op, ((const CnPatternPass *)state)->patterns, &options);
  return true;
}

const CnPass buffer_deallocation_simplification_pass = {
    .name = "buffer-deallocation-simplification",
    .summary = "Spares bufferization.dealloc the checks for aliases that are known not to be.",
    .state_size = sizeof(CnPatternPass),
    .run = run,
    .prepare = prepare,
    .release = cn_release_patterns};
