// Aliasing, dependences, tiling and interchange, as a plugin calls them.
#include "loop_fixture.h"

#include "cairn/constraints.h"
#include "cairn/dialects/memref.h"

static CnValue result_of(const Fixture *f, CnKind kind, int position) {
  return cn_op_result(cn_at(all(f, kind), position), 0);
}

static CnValue argument_at(CnOp op, int position) {
  return cn_block_argument(cn_op_block(op), position);
}

// --- Aliasing ---

static void views_overlap_their_source(void **state) {
  Fixture *f = *state;
  CnOp view = parse(f, MEMREF_SUBVIEW,
                    "%t = memref.alloc() : !m  %c0 = memref.cast %t : !m to memref<?xf32>"
                    "%v = memref.subview %t[0] [4] [1] : !m to memref<4xf32, strided<[1]>>");
  CnValue buffer = result_of(f, MEMREF_ALLOC, 0), cast = result_of(f, MEMREF_CAST, 0);
  assert_true(cn_may_alias(&f->aliases, cast, cn_op_result(view, 0)));
  assert_false(cn_may_alias(&f->aliases, cast, argument_at(view, 1)));
  assert_int_equal(cn_view_key(cast), cn_view_key(buffer));
  assert_int_not_equal(cn_view_key(cn_op_result(view, 0)), cn_view_key(buffer));
}

static void only_a_buffer_that_is_let_out_is_exposed(void **state) {
  Fixture *f = *state;
  CnOp first = parse(f, MEMREF_ALLOC,
                     "%t = memref.alloc() : !m  %u = memref.alloc() : !m  memref.dealloc %t : !m"
                     "%p = memref.extract_aligned_pointer_as_index %u : !m -> index");
  assert_false(cn_may_alias(&f->aliases, cn_op_result(first, 0), CN_NO_VALUE));
  assert_true(cn_may_alias(&f->aliases, result_of(f, MEMREF_ALLOC, 1), CN_NO_VALUE));
}

static void arguments_overlap_as_the_callers_show(void **state) {
  Fixture *f = *state;
  CnOp op = parse(f, MEMREF_ALLOC,
                  "%t = memref.alloc() : !m  %u = memref.alloc() : !m "
                  "func.call @f(%n, %t, %t, %u) : (index, !m, !m, !m) -> ()");
  CnValue a = argument_at(op, 1), b = argument_at(op, 2), c = argument_at(op, 3);
  assert_true(cn_may_alias(&(CnAliases){}, a, c));
  assert_false(cn_may_alias(&f->aliases, a, b));
  cn_callers_survey(&f->callers, f->module);
  assert_true(cn_may_alias(&f->aliases, a, b));
  assert_false(cn_may_alias(&f->aliases, a, c));
  cn_callers_release(&f->callers);
}

static void touches_conflict_if_one_writes(void **state) {
  Fixture *f = *state;
  parse(f, MEMREF_COPY, "memref.copy %a, %b : !m to !m  %x = memref.load %a[%n] : !m");
  CnTouches touches = cn_touches(&f->aliases, cn_op_parent(cn_at(all(f, MEMREF_COPY), 0)));
  CnTouch load = cn_at(touches, touches.count - 1), write = load;
  assert_true(cn_op_is(load.op, MEMREF_LOAD));
  assert_false(cn_touches_conflict(&f->aliases, load, load));
  write.writes = true;
  assert_true(cn_touches_conflict(&f->aliases, load, write));
}

// --- Dependences ---

static bool carries(Fixture *f, const char *bounds, const char *read, const char *written) {
  CnOp loop = parse(f, AFFINE_FOR,
                    cn_format("affine.for %%i = %s { %%x = affine.load %%a[%s] : !m"
                              "  affine.store %%x, %%a[%s] : !m }",
                              bounds, read, written));
  return affine_carried_dependence(&f->aliases, loop).first;
}

static void dependences_follow_bounds_and_steps(void **state) {
  Fixture *f = *state;
  assert_false(carries(f, "0 to 8", "%i", "%i"));
  assert_true(carries(f, "0 to 8", "%i + 1", "%i"));
  assert_false(carries(f, "0 to 8 step 2", "%i + 1", "%i"));
  assert_false(carries(f, "0 to 8", "%i + 8", "%i"));
  assert_true(carries(f, "0 to %n", "%i + 8", "%i"));
  assert_false(carries(f, "0 to %n", "%i + symbol(%n)", "%i"));
  assert_false(carries(f, "0 to 8", "%i * 2 + 1", "%i * 2"));
  assert_true(carries(f, "0 to 8", "%i", "%i floordiv 2"));
}

// 1 <= 3x - 2y <= 2 and 3 <= 3x + 2y <= 4 hold for x = 1, y = 1/2, and for no integers.
static void systems_are_solved_over_the_integers(void **state) {
  CnSystem system = {};
  CnLinear x = cn_system_variable(&system), y = cn_system_variable(&system);
  CnLinear thrice = cn_system_sum(&system, x, 2, x);
  CnLinear less = cn_system_sum(&system, thrice, -2, y),
           more = cn_system_sum(&system, thrice, 2, y);
  cn_system_order(&system, cn_linear_constant(1), 0, less);
  cn_system_order(&system, less, 0, cn_linear_constant(2));
  cn_system_order(&system, cn_linear_constant(3), 0, more);
  assert_true(cn_system_may_order(system, more, 0, cn_linear_constant(5)));
  assert_false(cn_system_may_order(system, more, 0, cn_linear_constant(4)));
}

// --- Changing nests ---

static CnOps stencil(Fixture *f, const char *read) {
  return affine_perfect_nest(
      parse(f, AFFINE_FOR,
            cn_format("%%t = memref.alloc() : memref<9x9xf32>"
                      "affine.for %%i = 1 to 8 { affine.for %%j = 1 to 7 {"
                      "  %%x = affine.load %%t[%s] : memref<9x9xf32>"
                      "  affine.store %%x, %%t[%%i, %%j] : memref<9x9xf32> } }",
                      read)));
}

static void directions_select_the_iterations(void **state) {
  Fixture *f = *state;
  CnOps nest = stencil(f, "%i - 1, %j");
  AffineAccesses accesses = affine_accesses(&f->aliases, nest.items[0]);
  const AffineAccess *read = cn_at(accesses, 0), *write = cn_at(accesses, 1);
  CnBlock block = cn_op_block(nest.items[0]);
  assert_true(affine_may_meet(write, read, block, nest, affine_carried_by(0, 2)));
  assert_false(affine_may_meet(read, write, block, nest, affine_carried_by(0, 2)));
  assert_false(affine_may_meet(write, read, block, nest, affine_carried_by(1, 2)));
  static CnOps kept; // a local might not survive the jump back from the misuse
  kept = nest;
  assert_misuse(f, affine_may_meet(write, read, block, kept, affine_carried_by(0, 1)),
                "1 direction given for 2 loops");
}

static void tiles_a_nest(void **state) {
  Fixture *f = *state;
  CnOps nest = stencil(f, "%i - 1, %j - 1");
  assert_null(affine_tiling_obstacle(&f->aliases, nest, cn_ints(4, 3)).reason);
  CnOps tiled = affine_tile(nest, cn_ints(4, 3));
  assert_true(cn_list_equal(tiled, all(f, AFFINE_FOR)));
  assert_int_equal(affine_for_step(cn_at(tiled, 1)), 3);
  assert_int_equal(cn_map_result_count(affine_for_upper_bound_map(cn_at(tiled, 2))), 2);
  assert_int_equal(cn_map_result_count(affine_for_upper_bound_map(cn_at(tiled, 3))), 1);
  assert_true(cn_verify(f->module));
}

static void interchanges_a_nest(void **state) {
  Fixture *f = *state;
  CnOps nest = stencil(f, "%i - 1, %j");
  assert_null(affine_interchange_obstacle(&f->aliases, nest, cn_ints(1, 0)).reason);
  CnOps swapped = affine_interchange(nest, cn_ints(1, 0));
  assert_true(cn_same(swapped.items[0], nest.items[1]));
  assert_true(cn_list_equal(swapped, all(f, AFFINE_FOR)));
  assert_true(cn_verify(f->module));
}

static void a_skewed_dependence_is_an_obstacle(void **state) {
  Fixture *f = *state;
  CnOps nest = stencil(f, "%i - 1, %j + 1");
  AffineDependence found = affine_tiling_obstacle(&f->aliases, nest, cn_ints(4, 3)).dependence;
  assert_true(found.first && found.first->touch.writes && !found.second->touch.writes);
  assert_non_null(affine_interchange_obstacle(&f->aliases, nest, cn_ints(1, 0)).reason);
  assert_null(affine_interchange_obstacle(&f->aliases, nest, cn_ints(0, 1)).reason);
  assert_non_null(affine_parallel_obstacle(&f->aliases, nest.items[0], false).reason);
  assert_null(affine_parallel_obstacle(&f->aliases, nest.items[1], false).reason);
}

static void sizes_and_orders_are_checked(void **state) {
  Fixture *f = *state;
  CnOps nest = stencil(f, "%i, %j");
  assert_misuse(f, affine_tile(nest, cn_ints_filled(1, 4)), "1 number given for 2 loops");
  assert_misuse(f, affine_tile(nest, cn_ints_filled(2, 0)), "a size is not positive");
  assert_misuse(f, affine_interchange(nest, cn_ints_filled(2, 1)), "is no permutation");
  CnOps inside_out = cn_collect(f->module, CN_POST_ORDER, AFFINE_FOR);
  assert_misuse(f, affine_interchange(inside_out, cn_ints_iota(2)), "not a perfect nest");
}

int main() {
  const struct CMUnitTest tests[] = {
      TEST(views_overlap_their_source),
      TEST(only_a_buffer_that_is_let_out_is_exposed),
      TEST(arguments_overlap_as_the_callers_show),
      TEST(touches_conflict_if_one_writes),
      TEST(dependences_follow_bounds_and_steps),
      TEST(systems_are_solved_over_the_integers),
      TEST(directions_select_the_iterations),
      TEST(tiles_a_nest),
      TEST(interchanges_a_nest),
      TEST(a_skewed_dependence_is_an_obstacle),
      TEST(sizes_and_orders_are_checked),
  };
  return cmocka_run_group_tests(tests, nullptr, nullptr);
}
