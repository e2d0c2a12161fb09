// What the loop passes share beyond the public API.
#ifndef CAIRN_AFFINE_NESTS_H
#define CAIRN_AFFINE_NESTS_H

#include "private.h"

#include "cairn/control_flow.h"
#include "cairn/dialects/affine_loops.h"
#include "cairn/dialects/arith_utils.h"

// Each result of `upper` less the result of `lower` in the same place, or less its only one.
AffineValueMap affine_difference(AffineValueMap upper, AffineValueMap lower);
// The loop runs as often as the least result says. Requires: one lower bound, and a positive step.
AffineValueMap affine_trip_map(AffineValueMap lower, AffineValueMap upper, int64_t step);
// The results of that map; empty if there is none.
CnExprs affine_trip_counts(AffineValueMap lower, AffineValueMap upper, int64_t step);
// How often an affine.for runs, or CN_DYNAMIC.
int64_t affine_trips(CnOp loop);

// The body of an affine.for without its terminator.
CnOps affine_body_ops(CnOp loop);

static inline AffineObstacle affine_reversal(AffineDependence dependence) {
  return (AffineObstacle){dependence.first ? "that would reverse a dependence" : nullptr,
                          dependence};
}

// Whether an op that does nothing else allocates `memref`.
bool affine_is_fresh(CnValue memref);

// The op that combines carried value `i` with the iteration's own and yields it, or null. Neither
// the old nor the new value may be seen by anything else.
CnOp affine_combiner_of(CnCarried carried, int i, ArithAtomicRmwKind *kind);
// Whether the op's result is the same however its applications are grouped and ordered.
bool affine_is_exact_reduction(CnOp op);

typedef CN_LIST(AffineAccesses) AffineGroups;

// `accesses` by buffer, for each buffer that no access outside its group may touch.
AffineGroups affine_separate_groups(CnAliases *aliases, AffineAccesses accesses);
// The keys of the buffers that `accesses` only add to, with one load, such an op and one store.
CnTable affine_find_accumulators(CnAliases *aliases, AffineAccesses accesses);

// The record that `table` has for `key`. It is made, zeroed, when it is first asked for.
static inline void *affine_record(CnTable *table, uint64_t key, size_t size) {
  uint64_t *slot = cn_table_slot(table, key);
  if (!*slot) *slot = (uintptr_t)cn_scratch_zeroed(1, size);
  return (void *)(uintptr_t)*slot;
}

static inline AffineAccesses *affine_group(CnTable *groups, uint64_t key) {
  return affine_record(groups, key, sizeof(AffineAccesses));
}

// A larger size would overflow the step of the loop over the tiles.
static inline int64_t affine_max_tile_size(CnOp loop) {
  return INT64_MAX / cn_max(affine_for_step(loop), 1);
}

#endif
