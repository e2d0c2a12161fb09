// Lowers bufferization.dealloc and bufferization.clone to memref, scf and arith.
#include "cairn/conversion.h"
#include "cairn/dialects/arith_utils.h"
#include "cairn/dialects/bufferization_utils.h"
#include "cairn/dialects/func.h"
#include "cairn/dialects/memref_utils.h"
#include "cairn/dialects/scf_utils.h"
#include "cairn/pass.h"
#include "cairn/symbols.h"

static const CnValues none = {};

static CnValue differ(CnBuilder *b, CnValue lhs, CnValue rhs) {
  return arith_cmpi(b, lhs, rhs, ARITH_CMPI_PREDICATE_NE);
}

static CnType list_type(int64_t size, CnType element) {
  return cn_memref_type(cn_ints(size), element, CN_NO_ATTR, CN_NO_ATTR);
}

// Builds an scf.if without results, and returns a builder for its body.
static CnBuilder only_if(CnBuilder *b, CnValue condition) {
  CnBuilder then =
      cn_builder_at_end(scf_if_then(scf_build_if(b, (CnTypes){}, condition, false)), b->loc);
  return cn_builder_before(scf_yield(&then, none));
}

static void free_if(CnBuilder *b, CnValue condition, CnValue buffer) {
  CnBuilder then = only_if(b, condition);
  memref_dealloc(&then, buffer);
}

// --- The helper function, which compares many addresses with many at run time ---

typedef struct {
  CnValue addresses, retained, conditions; // inputs
  CnValue frees, owned;                    // outputs: for each address, and each retained one
  CnValue zero, one;
} Helper;

typedef struct {
  CnOp op;
  CnBuilder body;
  CnValues index;
} Loop;

static Loop count_to(CnBuilder *b, const Helper *helper, CnValue end, CnValues inits) {
  CnOp op = scf_build_for(b, helper->zero, end, helper->one, inits);
  return (Loop){op, cn_builder_at_end(scf_body(op), b->loc),
                cn_slice(cn_block_arguments(scf_body(op)), 0, 1)};
}

// Ends a loop that carries whether `address` has differed from every `other` so far.
static CnValue all_differ(Loop *loop, CnValue other, CnValue address) {
  CnValue so_far = scf_for_iter_args(loop->op).items[0];
  scf_yield(&loop->body,
            cn_values(arith_andi(&loop->body, so_far, differ(&loop->body, other, address))));
  return cn_op_result(loop->op, 0);
}

// An address is freed unless it is retained or was listed before. Whoever retains it gets to own
// it.
static void decide_address(Loop *outer, const Helper *helper, CnValue retained_count, CnValue yes) {
  CnBuilder *b = &outer->body;
  CnValue address = memref_load(b, helper->addresses, outer->index);
  CnValue condition = memref_load(b, helper->conditions, outer->index);

  Loop retained = count_to(b, helper, retained_count, cn_values(yes));
  CnValue other = memref_load(&retained.body, helper->retained, retained.index);
  CnBuilder then =
      only_if(&retained.body, arith_cmpi(&retained.body, other, address, ARITH_CMPI_PREDICATE_EQ));
  CnValue owned = memref_load(&then, helper->owned, retained.index);
  memref_store(&then, arith_ori(&then, owned, condition), helper->owned, retained.index);
  CnValue is_free = all_differ(&retained, other, address);

  Loop earlier = count_to(b, helper, outer->index.items[0], cn_values(is_free));
  other = memref_load(&earlier.body, helper->addresses, earlier.index);
  is_free = all_differ(&earlier, other, address);
  memref_store(b, arith_andi(b, is_free, condition), helper->frees, outer->index);
  scf_yield(b, none);
}

static void build_helper_body(CnBuilder *b) {
  const CnValue *arguments = cn_block_arguments(b->block).items;
  Helper helper = {arguments[0], arguments[1], arguments[2], arguments[3], arguments[4], {}, {}};
  helper.zero = arith_index(b, 0);
  helper.one = arith_index(b, 1);
  CnValue yes = arith_bool(b, true), no = arith_bool(b, false);
  CnValue count = memref_dim(b, helper.addresses, helper.zero);
  CnValue retained_count = memref_dim(b, helper.retained, helper.zero);
  Loop clear = count_to(b, &helper, retained_count, none);
  memref_store(&clear.body, no, helper.owned, clear.index);
  scf_yield(&clear.body, none);
  Loop each = count_to(b, &helper, count, none);
  decide_address(&each, &helper, retained_count, yes);
  func_return(b, none);
}

// Returns a reference to it.
static CnAttr build_helper(CnOp table) {
  CnContext *ctx = cn_op_context(table);
  CnStr name = cn_str("dealloc_helper");
  for (int i = 0; cn_some(cn_symbol_lookup_in(table, cn_string_attr(ctx, name))); i++)
    name = cn_str(cn_format("dealloc_helper_%d", i));
  CnType indices = list_type(CN_DYNAMIC, cn_index_type(ctx));
  CnType flags = list_type(CN_DYNAMIC, cn_int_type(ctx, 1));
  CnTypes inputs = cn_types(indices, indices, flags, flags, flags);
  CnBuilder b = cn_builder_at_end(cn_region_entry(cn_op_region(table, 0)), cn_op_loc(table));
  CnOp function = func_func(&b, name, cn_function_type(ctx, inputs, (CnTypes){}));
  cn_symbol_set_visibility(function, CN_PRIVATE);
  b = cn_builder_at_end(cn_block_append(func_func_body(function), inputs, b.loc), b.loc);
  build_helper_body(&b);
  return cn_symbol_ref(ctx, name);
}

// --- bufferization.dealloc ---

static CnValues lower_single(CnBuilder *b, CnValue buffer, CnValue condition, CnValues retained) {
  CnValues distinct = {}, results = {};
  if (!retained.count) {
    free_if(b, condition, buffer);
    return results;
  }
  CnValue address = memref_extract_aligned_pointer_as_index(b, buffer);
  CN_FOR (other, retained)
    cn_push(&distinct, differ(b, address, memref_extract_aligned_pointer_as_index(b, other)));
  CnValue is_free = distinct.items[0];
  CN_FOR (next, cn_slice(distinct, 1, distinct.count)) is_free = arith_andi(b, is_free, next);
  free_if(b, arith_andi(b, is_free, condition), buffer);
  CnValue yes = arith_bool(b, true);
  CN_FOR (flag, distinct) cn_push(&results, arith_andi(b, arith_xori(b, flag, yes), condition));
  return results;
}

static CnValue new_list(CnBuilder *b, int size, CnType element) {
  return memref_alloc(b, list_type(size, element), none, none);
}

static CnValue any_length(CnBuilder *b, CnValue list) {
  return memref_cast(b, cn_with_shape(cn_value_type(list), cn_ints(CN_DYNAMIC)), list);
}

// Buffers are stored as their addresses.
static void fill_list(CnBuilder *b, CnValue list, CnValues items) {
  for (int i = 0; i < items.count; i++) {
    CnValue item = items.items[i];
    if (cn_is_memref(cn_value_type(item))) item = memref_extract_aligned_pointer_as_index(b, item);
    memref_store(b, item, list, cn_values(arith_index(b, i)));
  }
}

static CnValues lower_many(CnBuilder *b, CnOp op, CnAttr helper) {
  CnValues buffers = bufferization_dealloc_memrefs(op), kept = bufferization_dealloc_retained(op);
  CnType index = cn_index_type(b->ctx), flag = cn_int_type(b->ctx, 1);
  CnValue addresses = new_list(b, buffers.count, index);
  CnValue conditions = new_list(b, buffers.count, flag), retained = new_list(b, kept.count, index);
  fill_list(b, addresses, buffers);
  fill_list(b, conditions, bufferization_dealloc_conditions(op));
  fill_list(b, retained, kept);
  CnValue any_addresses = any_length(b, addresses), any_conditions = any_length(b, conditions);
  CnValues arguments = cn_values(any_addresses, any_length(b, retained), any_conditions);
  CnValue frees = new_list(b, buffers.count, flag), owned = new_list(b, kept.count, flag);
  cn_push(&arguments, any_length(b, frees));
  cn_push(&arguments, any_length(b, owned));
  func_call(b, (CnTypes){}, arguments, helper);

  for (int i = 0; i < buffers.count; i++)
    free_if(b, memref_load(b, frees, cn_values(arith_index(b, i))), buffers.items[i]);
  CnValues results = {};
  for (int i = 0; i < kept.count; i++)
    cn_push(&results, memref_load(b, owned, cn_values(arith_index(b, i))));
  CN_FOR (list, cn_values(addresses, retained, conditions, frees, owned)) memref_dealloc(b, list);
  return results;
}

// `helpers` has a reference for each symbol table that has one.
static bool lower_dealloc(CnOp root, CnOp op, CnTable *helpers) {
  CnBuilder b = cn_builder_before(op);
  CnValues buffers = bufferization_dealloc_memrefs(op), results = {};
  if (buffers.count == 1) {
    results = lower_single(&b, buffers.items[0], bufferization_dealloc_conditions(op).items[0],
                           bufferization_dealloc_retained(op));
  } else if (buffers.count) {
    CnOp table = cn_op_enclosing_with(op, CN_TRAIT_SYMBOL_TABLE);
    if (cn_null(table) || !cn_op_contains(root, table))
      return cn_op_error(op, "frees several buffers, which takes a helper function: run the pass "
                             "on the module");
    if (!cn_table_get(helpers, table.bits))
      cn_table_set(helpers, table.bits, build_helper(table).bits);
    results = lower_many(&b, op, (CnAttr){cn_table_get(helpers, table.bits)});
  } else {
    CnValue no = arith_bool(&b, false);
    while (results.count < cn_op_result_count(op)) cn_push(&results, no);
  }
  return cn_replace_all(op, results);
}

// --- bufferization.clone ---

static CnType flat_type(CnType type) {
  return cn_memref_type(cn_ints(CN_DYNAMIC), cn_element_type(type), CN_NO_ATTR,
                        cn_memref_space(type));
}

// A flat buffer with as many elements as `model`, seen in its shape.
static CnValue allocate_unranked(CnBuilder *b, CnValue model, CnType type) {
  CnValue zero = arith_index(b, 0), one = arith_index(b, 1), rank = memref_rank(b, model);
  CnValue shape =
      memref_alloca(b, list_type(CN_DYNAMIC, cn_index_type(b->ctx)), cn_values(rank), none);
  CnOp loop = scf_build_for(b, zero, rank, one, cn_values(one));
  CnBuilder body = cn_builder_at_end(scf_body(loop), b->loc);
  CnValue size = memref_dim(&body, model, scf_for_variable(loop));
  memref_store(&body, size, shape, cn_values(scf_for_variable(loop)));
  scf_yield(&body, cn_values(arith_muli(&body, scf_for_iter_args(loop).items[0], size)));
  return memref_reshape(b, type, memref_alloc(b, flat_type(type), cn_op_results(loop), none),
                        shape);
}

static bool runs_forwards(CnType type) {
  if (!cn_is_strided(type)) return false;
  CnStrided layout = cn_memref_strided(type);
  CN_FOR (stride, layout.strides)
    if (stride < 0 && stride != CN_DYNAMIC) return false;
  return layout.offset >= 0 || layout.offset == CN_DYNAMIC;
}

// A flat buffer with room for the offset and the gaps of `type`, seen as that. Each dynamic stride
// steps over all that the static ones, and the dynamic ones before it, span.
static CnValue allocate_with_gaps(CnBuilder *b, CnValue model, CnType type) {
  CnStrided layout = cn_memref_strided(type);
  CnMixeds strides = {}, sizes = {};
  CN_FOR (stride, layout.strides) cn_push(&strides, cn_mixed_int(stride));
  CnValue offset = arith_index(b, cn_max(layout.offset, 0));
  CnValue span = cn_folded(arith_addi(b, offset, arith_index(b, 1)));
  for (int dynamic = 0; dynamic < 2; dynamic++)
    for (int i = 0; i < cn_rank(type); i++) {
      if ((layout.strides.items[i] == CN_DYNAMIC) != dynamic) continue;
      CnValue stride = dynamic ? span : arith_index(b, layout.strides.items[i]);
      if (dynamic) cn_put(&strides, i, cn_mixed_value(stride));
      CnValue length = cn_folded(arith_muli(b, memref_dim_value(b, model, i), stride));
      span = cn_folded(arith_addi(b, span, length));
    }
  for (int i = 0; i < cn_rank(type); i++)
    cn_push(&sizes, cn_dim(type, i) == CN_DYNAMIC ? cn_mixed_value(memref_dim_value(b, model, i))
                                                  : cn_mixed_int(cn_dim(type, i)));
  CnMixed start =
      layout.offset == CN_DYNAMIC ? cn_mixed_value(offset) : cn_mixed_int(layout.offset);
  CnValue flat = memref_alloc(b, flat_type(type), cn_values(span), none);
  return memref_build_reinterpret_cast(b, type, flat, (CnSlice){cn_mixeds(start), sizes, strides});
}

// Null if the layout of `type` cannot be had.
static CnValue allocate_like(CnBuilder *b, CnValue model, CnType type) {
  if (!cn_is_ranked(type)) return allocate_unranked(b, model, type);
  CnType dense = cn_with_layout(type, cn_shape(type), CN_NO_ATTR);
  if (!cn_same(dense, type) && !memref_can_cast(dense, type))
    return runs_forwards(type) ? allocate_with_gaps(b, model, type) : CN_NO_VALUE;
  CnValues sizes = {};
  for (int i = 0; i < cn_rank(type); i++)
    if (cn_dim(type, i) == CN_DYNAMIC) cn_push(&sizes, memref_dim_value(b, model, i));
  return memref_cast_if_needed(b, type, memref_alloc(b, dense, sizes, none));
}

static bool lower_clone(CnOp op) {
  CnBuilder b = cn_builder_before(op);
  CnValue input = bufferization_clone_input(op);
  CnType type = cn_value_type(bufferization_clone_output(op));
  CnValue copy = allocate_like(&b, input, type);
  if (cn_null(copy))
    return cn_op_error(op, "cannot be lowered: no new buffer has the layout of %s",
                       cn_type_text(type));
  memref_copy(&b, input, copy);
  return cn_replace(op, copy);
}

// --- Passes ---

// In MLIR these passes are conversions, which fold each op that is not of a target dialect.
static bool fold_other_dialects(CnOp root) {
  return cn_convert_once(
      root, cn_conversion_into(cn_op_context(root), nullptr, nullptr, "arith func memref scf"));
}

static bool lower_deallocs(CnOp root) {
  CnTable helpers = {};
  CN_FOR (op, cn_collect(root, CN_PRE_ORDER, BUFFERIZATION_DEALLOC))
    if (!lower_dealloc(root, op, &helpers)) return false;
  return true;
}

static bool run_on_deallocs(CnOp root, const void *state) {
  return fold_other_dialects(root) && lower_deallocs(root);
}

static bool run_on_all(CnOp root, const void *state) {
  if (!fold_other_dialects(root)) return false;
  CN_FOR (op, cn_collect(root, CN_PRE_ORDER, BUFFERIZATION_CLONE))
    if (!lower_clone(op)) return false;
  return lower_deallocs(root);
}

const CnPass bufferization_lower_deallocations_pass = {
    .name = "bufferization-lower-deallocations",
    .summary = "Lowers bufferization.dealloc to memref.dealloc, and checks for aliases around it.",
    .run = run_on_deallocs};

const CnPass convert_bufferization_to_memref_pass = {
    .name = "convert-bufferization-to-memref",
    .summary = "Lowers bufferization.clone and bufferization.dealloc to ops on memrefs.",
    .run = run_on_all};
