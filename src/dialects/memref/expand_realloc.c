// The pass expand-realloc: memref.realloc as an allocation and a copy, if the buffer grows.
#include "cairn/conversion.h"
#include "cairn/dialects/arith_utils.h"
#include "cairn/dialects/memref_utils.h"
#include "cairn/dialects/scf_utils.h"
#include "cairn/pass.h"

static CnValue grow(CnBuilder *b, CnOp op, CnMixed old_size) {
  CnValue source = memref_realloc_source(op);
  CnValue larger = memref_alloc(b, cn_value_type(memref_realloc_result(op)),
                                cn_op_operand_group(op, MEMREF_REALLOC_OPERAND_DYNAMIC_RESULT_SIZE),
                                (CnValues){});
  memref_alloc_set_alignment(cn_value_op(larger), memref_realloc_alignment(op));
  CnSlice start = cn_whole_slice(cn_mixeds(old_size));
  memref_copy(b, source, memref_build_subview(b, (CnType){}, larger, start));
  const bool *frees = cn_pattern_data();
  if (*frees) memref_dealloc(b, source);
  return larger;
}

static bool expand(CnBuilder *b, CnOp op) {
  CnValue source = memref_realloc_source(op), stated = memref_realloc_dynamic_result_size(op);
  CnType type = cn_value_type(memref_realloc_result(op));
  CnMixed old_size = cn_mixed_int(cn_dim(cn_value_type(source), 0));
  if (old_size.constant == CN_DYNAMIC)
    old_size = cn_mixed_value(memref_dim(b, source, arith_index(b, 0)));
  CnMixed new_size = cn_some(stated) ? cn_mixed_value(stated) : cn_mixed_int(cn_dim(type, 0));
  CnValue have = arith_mixed_value(b, old_size), want = arith_mixed_value(b, new_size);
  CnOp choice =
      scf_build_if(b, cn_types(type), arith_cmpi(b, have, want, ARITH_CMPI_PREDICATE_ULT), true);

  *b = cn_builder_at_end(scf_if_then(choice), b->loc);
  // A subview that is statically too large would be invalid, even where it never runs.
  if (cn_null(old_size.value) && cn_null(stated) && old_size.constant > new_size.constant)
    old_size = cn_mixed_value(have);
  scf_yield(b, cn_values(grow(b, op, old_size)));
  *b = cn_builder_at_end(scf_if_else(choice), b->loc);
  CnSlice kept = cn_whole_slice(cn_mixeds(new_size));
  scf_yield(b, cn_values(memref_build_reinterpret_cast(b, type, source, kept)));
  return cn_convert_to_all(op, cn_op_results(choice));
}

static bool run(CnOp root, const void *state) {
  static const CnRule rules[] = {CN_RULE(MEMREF_REALLOC, expand), {}};
  CnConversion *conversion = cn_conversion_into(
      cn_op_context(root), &(CnConversionHooks){.data = state}, rules, "arith memref scf");
  cn_conversion_set_op(conversion, MEMREF_REALLOC, CN_ILLEGAL);
  return cn_convert_once(root, conversion);
}

static const CnPassOption options[] = {{.name = "emit-deallocs",
                                        .kind = CN_OPTION_BOOL,
                                        .initial = "true",
                                        .summary = "Free the old buffer after copying it."},
                                       {}};

const CnPass expand_realloc_pass = {
    .name = "expand-realloc",
    .summary =
        "Replaces memref.realloc with an allocation and a copy that run if the buffer grows.",
    .options = options,
    .state_size = sizeof(bool),
    .run = run};
