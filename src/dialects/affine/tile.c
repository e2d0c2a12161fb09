// affine-loop-tile: tiles the perfect nests at the top of a function.
#include "spans.h"

#include "cairn/cairn.h"
#include "cairn/layout.h"

#include <math.h>

enum { DEFAULT_SIZE = 4, KIB = 1024 };

typedef struct {
  AffineLoopPass base;
  int64_t cache_size, size;
  CnInts sizes;
  bool separates;
} Tile;

static const CnPassOption options[] = {
    {"cache-size", CN_OPTION_INT, offsetof(Tile, cache_size), "512",
     "Without sizes, make tiles for a cache of this many KiB", nullptr},
    {"separate", CN_OPTION_BOOL, offsetof(Tile, separates), "false",
     "Give full tiles their own copy of the loops, with plain bounds", nullptr},
    {"tile-size", CN_OPTION_INT, offsetof(Tile, size), "0", "The size for all loops", nullptr},
    {"tile-sizes", CN_OPTION_INTS, offsetof(Tile, sizes), nullptr,
     "A size for each loop of a nest, unless tile-size is given; 4 for the rest", nullptr},
    AFFINE_REMARKS_OPTION,
    {},
};

// The bytes in the boxes around what `loop` loads and stores, or CN_DYNAMIC.
static int64_t footprint(const CnAliases *aliases, CnOp loop) {
  CnTable groups = {};
  CnValues memrefs = {};
  CN_FOR (access, affine_accesses(aliases, loop)) {
    if (!affine_is_access(access->touch.op) || cn_null(access->subscripts.map)) continue;
    AffineAccesses *group = affine_group(&groups, access->touch.memref.bits);
    if (!group->count) cn_push(&memrefs, access->touch.memref);
    cn_push(group, access);
  }
  int64_t bytes = 0;
  AffineFrame frame = {.block = cn_op_block(loop)};
  CN_FOR (memref, memrefs) {
    int64_t volume = affine_box_volume(affine_box(&frame, *affine_group(&groups, memref.bits)));
    if (!cn_has_identity_layout(cn_value_type(memref))) return CN_DYNAMIC;
    bytes = cn_size_add(bytes, cn_size_mul(volume, affine_element_bytes(memref)));
  }
  return bytes;
}

// Shrinks each size to a divisor of its loop's trips, so that all tiles are full.
static CnInts dividing_trips(CnOps nest, CnInts sizes) {
  for (int i = 0; i < nest.count; i++) {
    int64_t trips = affine_trips(nest.items[i]), size = sizes.items[i];
    if (trips <= 0) continue;
    if (trips > 1) size = cn_min(size, trips / 2);
    while (trips % size) size--;
    cn_put(&sizes, i, size);
  }
  return sizes;
}

// The factor by which the nest exceeds the cache is spread evenly over its loops.
static CnInts sizes_for_cache(const Tile *pass, const CnAliases *aliases, CnOps nest) {
  if (!pass->cache_size) return cn_ints_filled(nest.count, 1);
  int64_t bytes = footprint(aliases, nest.items[0]);
  if (bytes == CN_DYNAMIC) return dividing_trips(nest, cn_ints_filled(nest.count, DEFAULT_SIZE));
  int64_t excess = (bytes - 1) / KIB / pass->cache_size + 1;
  int64_t size = (int64_t)pow((double)excess, 1.0 / nest.count);
  CnInts sizes = cn_ints_filled(nest.count - 1, size);
  for (int i = 1; i < nest.count; i++) excess /= size;
  cn_push(&sizes, cn_max(excess, 1));
  return dividing_trips(nest, sizes);
}

static CnInts choose_sizes(const Tile *pass, const CnAliases *aliases, CnOps nest) {
  if (!pass->size && !pass->sizes.count) return sizes_for_cache(pass, aliases, nest);
  CnInts sizes = {};
  for (int i = 0; i < nest.count; i++)
    cn_push(&sizes, pass->size              ? pass->size
                    : i < pass->sizes.count ? pass->sizes.items[i]
                                            : DEFAULT_SIZE);
  return sizes;
}

// The first upper bound of a loop within a tile is the end of a full one. That is to be the least.
static AffineValueMap room_for_full_tile(CnOps inner) {
  AffineValueMap all = {.map = cn_affine_map(cn_op_context(inner.items[0]), 0, 0, (CnExprs){})};
  CN_FOR (loop, inner) {
    AffineValueMap upper = affine_for_upper_bound(loop);
    CnExprs ends = cn_map_results(upper.map), room = {};
    CN_FOR (end, cn_slice(ends, 1, ends.count)) cn_push(&room, cn_expr_sub(end, ends.items[0]));
    upper.map = cn_map_with_results(upper.map, room);
    all = affine_concat(all, upper);
  }
  all = affine_canonicalize(all);
  return (AffineValueMap){cn_map_simplify(all.map), all.operands};
}

static CnOp append_branch(CnRegion region, CnLoc loc) {
  CnBuilder b = cn_builder_at_end(cn_block_append(region, (CnTypes){}, loc), loc);
  return affine_yield(&b, (CnValues){});
}

// As in MLIR, this is done only for steps of 1, and also where all tiles are full.
static void separate_full_tiles(CnOps inner) {
  CN_FOR (loop, inner)
    if (affine_for_step(loop) != 1) return;
  CnBuilder b = cn_builder_before(inner.items[0]);
  AffineValueMap room = room_for_full_tile(inner);
  CnExprs constraints = cn_map_results(room.map);
  CnBools is_equality = {};
  for (int i = 0; i < cn_max(constraints.count, 1); i++) cn_push(&is_equality, !constraints.count);
  if (!constraints.count) cn_push(&constraints, cn_expr_constant(b.ctx, 0));
  CnOp branch = affine_if(&b, (CnTypes){}, room.operands,
                          cn_integer_set(b.ctx, cn_map_dim_count(room.map),
                                         cn_map_symbol_count(room.map), constraints, is_equality));
  b = cn_builder_before(append_branch(affine_if_then_region(branch), b.loc));
  CnOps full = affine_perfect_nest(cn_op_clone(&b, inner.items[0], nullptr));
  CN_FOR (loop, cn_slice(full, 0, inner.count)) {
    AffineValueMap upper = affine_for_upper_bound(loop);
    upper.map = cn_map_select_results(upper.map, cn_ints(0));
    affine_for_set_bounds(loop, affine_for_lower_bound(loop), affine_canonicalize(upper));
  }
  cn_op_move_before(inner.items[0], append_branch(affine_if_else_region(branch), b.loc));
}

static void tile_nest(const Tile *pass, CnAliases *aliases, CnOps nest) {
  CnInts sizes = choose_sizes(pass, aliases, nest);
  AffineObstacle obstacle = affine_tiling_obstacle(aliases, nest, sizes);
  for (int i = 0; i < nest.count; i++)
    if (sizes.items[i] > affine_max_tile_size(nest.items[i]))
      obstacle = (AffineObstacle){.reason = "the step from tile to tile would overflow"};
  if (obstacle.reason) {
    if (pass->base.remarks) affine_explain(nest.items[0], "tiled", obstacle);
    return;
  }
  CnOps tiled = affine_tile(nest, sizes);
  if (pass->separates) separate_full_tiles(cn_slice(tiled, nest.count, tiled.count));
}

static bool run(CnOp function, const void *state) {
  const Tile *pass = state;
  CnAliases aliases = {.callers = &pass->base.callers};
  CN_FOR_BLOCKS (block, cn_op_region(function, 0))
    CN_FOR_OPS (op, block)
      if (cn_op_is(op, AFFINE_FOR)) tile_nest(pass, &aliases, affine_perfect_nest(op));
  return true;
}

static const char *prepare(CnContext *ctx, void *state) {
  const Tile *pass = state;
  CN_FOR (size, pass->sizes)
    if (size <= 0) return "each of tile-sizes must be positive";
  return pass->size < 0 || pass->cache_size < 0 ? "a size cannot be negative" : nullptr;
}

const CnPass affine_loop_tile_pass = {
    .name = "affine-loop-tile",
    .summary = "Tile the perfect nests of affine loops at the top of a function",
    .anchor = "func.func",
    .options = options,
    .state_size = sizeof(Tile),
    .prepare = prepare,
    .survey = affine_loop_pass_survey,
    .release = affine_loop_pass_release,
    .run = run,
};
