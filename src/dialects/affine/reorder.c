// Tiling and interchange, which reorder the iterations of a perfect nest.
#include "cairn/cairn.h"
#include "instances.h"
#include "nests.h"

static void move_into(CnOps ops, CnOp loop) {
  CN_FOR (op, ops) cn_op_move_before(op, cn_block_last(affine_for_body(loop)));
}

static void require_perfect(const char *call, CnOps nest, CnInts list) {
  if (!nest.count) cn_misuse(nullptr, call, "the nest has no loop");
  CnContext *ctx = cn_op_context(nest.items[0]);
  if (!affine_is_perfect_nest(nest)) cn_misuse(ctx, call, "the loops are not a perfect nest");
  if (list.count != nest.count)
    cn_misuse(ctx, call, "%s given for %s", cn_plural(list.count, "number"),
              cn_plural(nest.count, "loop"));
}

// Whether a bound of `loop` has the index of `other` as an operand.
static bool is_bounded_by(CnOp loop, CnOp other) {
  return cn_contains(cn_op_operands(loop), affine_for_index(other));
}

static const char *why_not_plain(CnOps nest) {
  CN_FOR (loop, nest) {
    if (cn_op_result_count(loop)) return "a loop carries values";
    if (affine_for_step(loop) <= 0) return "a loop does not advance";
  }
  return nullptr;
}

// --- Tiling ---

static const char *why_not_rectangular(CnOps nest) {
  CN_FOR (loop, nest)
    CN_FOR (other, nest)
      if (is_bounded_by(loop, other)) return "a loop's bounds depend on another loop of the nest";
  return why_not_plain(nest);
}

static AffineAccesses outside(AffineAccesses accesses, const CnTable *buffers) {
  AffineAccesses rest = {};
  CN_FOR (access, accesses)
    if (!cn_table_get(buffers, access->touch.buffer.key)) cn_push(&rest, access);
  return rest;
}

// The accesses in `nest` whose order matters.
static AffineAccesses ordered_accesses(CnAliases *aliases, CnOps nest) {
  AffineAccesses all = affine_accesses(aliases, nest.items[0]);
  CnTable accumulators = affine_find_accumulators(aliases, all);
  return outside(all, &accumulators);
}

// Whether `group` touches one fixed element, which each iteration of `nest` writes before all else.
static bool is_temporary(AffineAccesses group, CnOps nest) {
  const AffineAccess *first = group.items[0];
  CnInts position;
  if (!cn_op_is(first->touch.op, AFFINE_STORE) ||
      !cn_same(cn_op_parent(first->touch.op), nest.items[nest.count - 1]) ||
      !cn_map_match_constants(first->subscripts.map, &position) ||
      affine_varies_in(first->touch.memref, cn_op_block(nest.items[0])))
    return false;
  CN_FOR (access, group)
    if (!cn_same(access->touch.memref, first->touch.memref) || !access->view ||
        access->extents.count || !cn_same(access->subscripts.map, first->subscripts.map))
      return false;
  return true;
}

// No value passes through a temporary from one iteration to another, and tiles end with the same
// iteration as before, so it keeps its last value.
static AffineAccesses without_temporaries(CnAliases *aliases, AffineAccesses accesses, CnOps nest) {
  CnTable temporaries = {};
  CN_FOR (group, affine_separate_groups(aliases, accesses))
    if (is_temporary(group, nest))
      cn_table_set(&temporaries, group.items[0]->touch.buffer.key, true);
  return outside(accesses, &temporaries);
}

static bool fits_in_one_tile(CnOp loop, int64_t size) {
  int64_t trips = affine_trips(loop);
  return trips != CN_DYNAMIC && trips <= size;
}

// An iteration overtakes an earlier one only if they share a tile up to and in the loop `level`
// that first tells them apart, and it lies in an earlier tile of some loop inside that.
static AffineDependence find_overtaken(CnAliases *aliases, AffineAccesses accesses, CnOps nest,
                                       CnInts sizes, int level) {
  AffineDependence found = {};
  AffineDirections directions = affine_carried_by(level, nest.count);
  for (int inner = level + 1; inner < nest.count && !found.first; inner++) {
    if (fits_in_one_tile(nest.items[inner], sizes.items[inner])) continue;
    cn_put(&directions, inner, AFFINE_EARLIER);
    found = affine_find_dependence(aliases, accesses, nest, directions);
    cn_put(&directions, inner, sizes.items[inner] == 1 ? AFFINE_SAME : AFFINE_ANY);
  }
  return found;
}

AffineObstacle affine_tiling_obstacle(CnAliases *aliases, CnOps nest, CnInts sizes) {
  require_perfect(__func__, nest, sizes);
  AffineObstacle obstacle = {.reason = why_not_rectangular(nest)};
  if (obstacle.reason || nest.count == 1) return obstacle;
  AffineAccesses accesses = without_temporaries(aliases, ordered_accesses(aliases, nest), nest);
  for (int level = 0; level < nest.count && !obstacle.reason; level++)
    if (sizes.items[level] > 1)
      obstacle = affine_reversal(find_overtaken(aliases, accesses, nest, sizes, level));
  return obstacle;
}

// `trips` is CN_DYNAMIC if it is not known.
static bool has_only_full_tiles(CnOp loop, int64_t trips, int64_t size) {
  if (trips != CN_DYNAMIC && cn_map_result_count(affine_for_upper_bound_map(loop)) == 1)
    return trips % size == 0;
  CnExprs counts = affine_trip_counts(affine_for_lower_bound(loop), affine_for_upper_bound(loop),
                                      affine_for_step(loop));
  CN_FOR (count, counts)
    if (cn_expr_known_divisor(count) % size) return false;
  return counts.count || size == 1;
}

// Where the tile of `loop` that starts at `start` ends.
static AffineValueMap tile_end(CnOp loop, CnValue start, int64_t size) {
  CnContext *ctx = cn_op_context(loop);
  int64_t trips = affine_trips(loop);
  bool is_short = trips != CN_DYNAMIC && trips < size;
  AffineValueMap upper = affine_for_upper_bound(loop);
  if (is_short || has_only_full_tiles(loop, trips, size))
    upper = (AffineValueMap){.map = cn_affine_map(ctx, 0, 0, (CnExprs){})};
  int dims = cn_map_dim_count(upper.map);
  int64_t length = (is_short ? trips : size) * affine_for_step(loop);
  CnExprs results = {};
  cn_push(&results, cn_expr_binary_int(CN_EXPR_ADD, cn_expr_dim(ctx, dims), length));
  cn_append(&results, cn_map_results(upper.map));
  CnValues operands = cn_slice(upper.operands, 0, dims);
  cn_push(&operands, start);
  cn_append(&operands, cn_slice(upper.operands, dims, upper.operands.count));
  return (AffineValueMap){cn_affine_map(ctx, dims + 1, cn_map_symbol_count(upper.map), results),
                          operands};
}

CnOps affine_tile(CnOps nest, CnInts sizes) {
  require_perfect(__func__, nest, sizes);
  CnBuilder b = cn_builder_before(nest.items[0]);
  const char *reason = why_not_rectangular(nest);
  for (int i = 0; i < nest.count; i++)
    if (sizes.items[i] <= 0 || sizes.items[i] > affine_max_tile_size(nest.items[i]))
      reason = "a size is not positive, or too large";
  if (reason) cn_misuse(b.ctx, __func__, "%s", reason);
  CnOps tiled = {};
  for (int i = 0; i < 2 * nest.count; i++) {
    CnOp loop = nest.items[i % nest.count], made;
    int64_t size = sizes.items[i % nest.count], step = affine_for_step(loop);
    if (i < nest.count) {
      made = affine_build_loop(&b, affine_for_lower_bound(loop), affine_for_upper_bound(loop),
                               size * step);
    } else {
      CnValue start = affine_for_index(tiled.items[i - nest.count]);
      AffineValueMap lower = {cn_identity_map(b.ctx, 1), cn_values(start)};
      made = affine_build_loop(&b, lower, tile_end(loop, start, size), step);
    }
    cn_push(&tiled, made);
    b = cn_builder_at_start(affine_for_body(made), b.loc);
  }
  move_into(affine_body_ops(nest.items[nest.count - 1]), tiled.items[tiled.count - 1]);
  for (int i = 0; i < nest.count; i++)
    cn_replace_uses(affine_for_index(nest.items[i]), affine_for_index(tiled.items[nest.count + i]));
  cn_op_erase(nest.items[0]);
  return tiled;
}

// --- Interchange ---

static const char *why_not_permutable(const char *call, CnOps nest, CnInts order) {
  require_perfect(call, nest, order);
  if (!cn_is_permutation(order))
    cn_misuse(cn_op_context(nest.items[0]), call, "%s is no permutation", cn_ints_text(order));
  for (int i = 0; i < nest.count; i++)
    for (int inner = i + 1; inner < nest.count; inner++)
      if (is_bounded_by(nest.items[order.items[i]], nest.items[order.items[inner]]))
        return "a loop's bounds depend on a loop that would be inside it";
  return why_not_plain(nest);
}

// A dependence is reversed if the first loop that it differs in goes forwards in the old order, and
// backwards in the new.
AffineObstacle affine_interchange_obstacle(CnAliases *aliases, CnOps nest, CnInts order) {
  AffineObstacle obstacle = {.reason = why_not_permutable(__func__, nest, order)};
  AffineAccesses accesses = ordered_accesses(aliases, nest);
  for (int level = 0; level < nest.count; level++) {
    AffineDirections directions = affine_carried_by(level, nest.count);
    CN_FOR (moved, order) {
      if (moved == level || obstacle.reason) break;
      if (moved < level) continue;
      cn_put(&directions, moved, AFFINE_EARLIER);
      obstacle = affine_reversal(affine_find_dependence(aliases, accesses, nest, directions));
      cn_put(&directions, moved, AFFINE_SAME);
    }
  }
  return obstacle;
}

CnOps affine_interchange(CnOps nest, CnInts order) {
  const char *reason = why_not_permutable(__func__, nest, order);
  if (reason) cn_misuse(cn_op_context(nest.items[0]), __func__, "%s", reason);
  CnOps body = affine_body_ops(nest.items[nest.count - 1]), permuted = {};
  for (int i = nest.count - 1; i > 0; i--) cn_op_move_before(nest.items[i], nest.items[0]);
  CN_FOR (position, order) cn_push(&permuted, nest.items[position]);
  move_into(body, permuted.items[nest.count - 1]);
  for (int i = 1; i < nest.count; i++)
    move_into(cn_slice(permuted, i, i + 1), permuted.items[i - 1]);
  return permuted;
}
