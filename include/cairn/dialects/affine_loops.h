// Dependences between the iterations of affine loops, and the changes to loops that they govern.
#ifndef CAIRN_DIALECTS_AFFINE_LOOPS_H
#define CAIRN_DIALECTS_AFFINE_LOOPS_H

#include "cairn/alias.h"
#include "cairn/dialects/affine_utils.h"

// --- Nests. A nest is a list of affine.for ops, each inside the one before. ---

// `loop`, and each loop that is all there is in the body of the one before. This also works for a
// nest of scf.for.
CnOps affine_perfect_nest(CnOp loop);
// Whether `nest`, which is not empty, is the start of such a list.
bool affine_is_perfect_nest(CnOps nest);
// The affine.for ops around `op` that lie inside `block`. A null block stands for all of them.
CnOps affine_loops_around(CnOp op, CnBlock block);
// How often a loop with these bounds runs, if that is the same for all values of their operands.
bool affine_count_trips(AffineValueMap lower, AffineValueMap upper, int64_t step, int64_t *count);
// A loop that carries nothing, with an empty body.
CnOp affine_build_loop(CnBuilder *b, AffineValueMap lower, AffineValueMap upper, int64_t step);

// --- Accesses ---

// A subscript that is `base + offset`. The base is null in a constant.
typedef struct {
  bool is_known;
  CnValue base;
  int64_t offset;
} AffineOffset;

// A touch of memory. Its subscripts are known if the op loads or stores an element or a vector; one
// that has none may touch all of its buffer.
typedef struct {
  CnTouch touch;
  uint64_t view;             // cn_view_key, or 0 if the subscripts are unknown
  AffineValueMap subscripts; // of the first element
  CnInts extents;            // of a vector, in the last dimensions
  CN_LIST(AffineOffset) offsets;
} AffineAccess;
typedef CN_LIST(const AffineAccess *) AffineAccesses;

const AffineAccess *affine_describe(CnTouch touch);
// Those of `op` and all inside it, in the order of the text.
AffineAccesses affine_accesses(const CnAliases *aliases, CnOp op);

// --- Dependences ---

// How a loop's index at the second of two accesses compares with that at the first.
typedef enum { AFFINE_ANY, AFFINE_SAME, AFFINE_LATER, AFFINE_EARLIER } AffineDirection;
typedef CN_LIST(AffineDirection) AffineDirections;

// The same iteration of the loops before `level`, a later one of that loop, and any of the others.
AffineDirections affine_carried_by(int level, int loop_count);

// Whether `a` and `b` may touch one element while `block` runs once, in iterations of `nest` that
// compare as `directions` say. Their buffers are taken to overlap.
// Requires: there is a direction for each loop, and the block and the loops hold both accesses.
bool affine_may_meet(const AffineAccess *a, const AffineAccess *b, CnBlock block, CnOps nest,
                     AffineDirections directions);

// The same while the first loop runs once, in iterations of it that are at most `distance` apart.
bool affine_may_meet_within(const AffineAccess *a, const AffineAccess *b, CnOps nest,
                            AffineDirections directions, int64_t distance);

// Two accesses, of which at least one writes. Both are null if there is no dependence.
typedef struct {
  const AffineAccess *first, *second;
} AffineDependence;

// Two of `accesses` that may meet in that way while the nest runs once. Values that a loop carries
// are not looked at. Requires: the innermost loop holds them all.
AffineDependence affine_find_dependence(CnAliases *aliases, AffineAccesses accesses, CnOps nest,
                                        AffineDirections directions);
// One between different iterations of `loop`.
AffineDependence affine_carried_dependence(CnAliases *aliases, CnOp loop);

// --- Changing nests ---

// Why a change is not made. `reason` is null if nothing stands in its way.
typedef struct {
  const char *reason;
  AffineDependence dependence; // if that is the reason
} AffineObstacle;

// Emits the remark "not `done`: reason" at `op`, with a note at each access.
void affine_explain(CnOp op, const char *done, AffineObstacle obstacle);

// What keeps the iterations of `loop` from running at once.
AffineObstacle affine_parallel_obstacle(CnAliases *aliases, CnOp loop, bool allows_reductions);

// These require a perfect nest, which may end above the innermost loop. A change also requires
// that its obstacle, if any, is a dependence: whether to respect that is up to the caller.

// A tile has sizes[i] iterations of loop i. Requires: a positive size for each loop.
AffineObstacle affine_tiling_obstacle(CnAliases *aliases, CnOps nest, CnInts sizes);
// Returns the loops over the tiles, and then those within one, which replace the nest.
CnOps affine_tile(CnOps nest, CnInts sizes);

// Loop order[i] of the nest is to become loop i. Requires: `order` is a permutation of the loops.
AffineObstacle affine_interchange_obstacle(CnAliases *aliases, CnOps nest, CnInts order);
// Returns the same loops in their new order.
CnOps affine_interchange(CnOps nest, CnInts order);

// --- Passes ---

// The first member of the state of a pass that has these two as its `survey` and `release` hooks.
typedef struct {
  CnCallers callers;
  bool remarks;
} AffineLoopPass;

void affine_loop_pass_survey(CnOp root, void *state);
void affine_loop_pass_release(void *state);

#define AFFINE_REMARKS_OPTION                                                                      \
  {"remarks",                                                                                      \
   CN_OPTION_BOOL,                                                                                 \
   offsetof(AffineLoopPass, remarks),                                                              \
   "false",                                                                                        \
   "Say why code is left as it is",                                                                \
   nullptr}

#endif
