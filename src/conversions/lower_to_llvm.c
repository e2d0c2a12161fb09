// lower-to-llvm: all the lowerings in their order. A stage runs only if the module has work for it.
#include "cairn/dialects/affine.h"
#include "cairn/dialects/arith_utils.h"
#include "cairn/dialects/bufferization.h"
#include "cairn/dialects/builtin.h"
#include "cairn/dialects/complex.h"
#include "cairn/dialects/linalg.h"
#include "cairn/dialects/math.h"
#include "cairn/dialects/ml_program.h"
#include "cairn/dialects/scf.h"
#include "cairn/dialects/tosa.h"
#include "cairn/dialects/vector.h"
#include "conversions/llvm/memref.h"
#include "restate_tensors.h"

// --- What a module holds ---

typedef enum {
  HAS_TOSA = 1 << 0,
  HAS_TENSORS = 1 << 1,
  HAS_BUFFERIZATION = 1 << 2,
  HAS_LINALG = 1 << 3,
  HAS_COMPLEX = 1 << 4,
  HAS_LIBRARY_MATH = 1 << 5, // LLVM has no intrinsic for it
  HAS_EXOTIC_CASTS = 1 << 6,
  HAS_VECTOR = 1 << 7,
  HAS_COMPOUND_MEMREF = 1 << 8,
  HAS_VIEWS = 1 << 9,
  HAS_AFFINE = 1 << 10,
  HAS_SCF = 1 << 11,
  HAS_AFFINE_ON_TENSORS = 1 << 12, // only the loops of scf bufferize
  HAS_ORPHAN_BLOCKS = 1 << 13,     // no branch would convert their arguments
} Content;

static unsigned content_of_kind(CnOp op) {
  static const struct {
    const CnDialectDef *dialect;
    Content content;
  } dialects[] = {
      {&tosa_dialect, HAS_TOSA},
      {&ml_program_dialect, HAS_TENSORS},
      {&bufferization_dialect, HAS_BUFFERIZATION},
      {&linalg_dialect, HAS_LINALG},
      {&complex_dialect, HAS_COMPLEX},
      {&vector_dialect, HAS_VECTOR},
      {&affine_dialect, HAS_AFFINE},
      {&scf_dialect, HAS_SCF},
  };
  for (int i = 0; i < CN_COUNT(dialects); i++)
    if (cn_op_dialect(op) == dialects[i].dialect) return dialects[i].content;
  switch (cn_op_kind(op)) {
  case MATH_ACOSH:
  case MATH_ASINH:
  case MATH_ATANH:
  case MATH_CBRT:
  case MATH_ERF:
  case MATH_ERFC: return HAS_LIBRARY_MATH;
  case ARITH_SCALING_EXTF:
  case ARITH_SCALING_TRUNCF: return HAS_EXOTIC_CASTS;
  case MEMREF_REALLOC:
  case MEMREF_ALLOCA_SCOPE:
  case MEMREF_ATOMIC_RMW: return HAS_COMPOUND_MEMREF;
  case MEMREF_SUBVIEW:
  case MEMREF_EXPAND_SHAPE:
  case MEMREF_COLLAPSE_SHAPE: return HAS_VIEWS;
  default: return 0;
  }
}

static bool has_tensor(CnTypes types) {
  CN_FOR (type, types)
    if (cn_is_tensor(type)) return true;
  return false;
}

static bool is_narrow_float(CnValue value) {
  return cn_type_width(cn_scalar_type(cn_value_type(value))) <= 8;
}

typedef struct {
  CnTable by_kind; // the content, plus KNOWN
  unsigned content;
} Census;

static bool ends_orphan_block(CnOp op) {
  CnBlock block = cn_op_block(op);
  return cn_op_has(op, CN_TRAIT_TERMINATOR) && cn_some(block) && !cn_block_is_entry(block) &&
         cn_block_argument_count(block) && !cn_block_uses(block).count;
}

static CnWalk count_op(CnOp op, void *data) {
  enum { KNOWN = 1 << 30 };
  Census *census = data;
  bool makes_tensor = false;
  for (int i = 0; i < cn_op_result_count(op); i++)
    makes_tensor |= cn_is_tensor(cn_value_type(cn_op_result(op, i)));
  if (makes_tensor) census->content |= HAS_TENSORS;
  if (!cn_op_is_registered(op)) return CN_WALK_ON;
  uint64_t *content = cn_table_slot(&census->by_kind, cn_op_kind(op));
  if (!*content) *content = content_of_kind(op) | KNOWN;
  census->content |= (unsigned)*content;
  if (makes_tensor && (*content & HAS_AFFINE)) census->content |= HAS_AFFINE_ON_TENSORS;
  if ((cn_op_is(op, ARITH_EXTF) && is_narrow_float(arith_cast_in(op))) ||
      (cn_op_is(op, ARITH_TRUNCF) && is_narrow_float(arith_cast_out(op))))
    census->content |= HAS_EXOTIC_CASTS;
  if (ends_orphan_block(op)) census->content |= HAS_ORPHAN_BLOCKS;
  // Only the lowering of vectors unrolls an elementwise op with two results.
  if (cn_op_result_count(op) == 2 && cn_is_vector(cn_value_type(cn_op_result(op, 0))))
    census->content |= HAS_VECTOR;
  if (cn_op_has(op, CN_TRAIT_SYMBOL) && cn_function(op) &&
      (has_tensor(cn_function_argument_types(op)) || has_tensor(cn_function_result_types(op))))
    census->content |= HAS_TENSORS;
  return CN_WALK_ON;
}

static unsigned content_of(CnOp module) {
  Census census = {};
  cn_walk(module, CN_PRE_ORDER, count_op, &census);
  return census.content;
}

// --- The stages that are not passes ---

static const CnLlvmOptions options = {.align_by_offset = true, .complex_range = CN_RANGE_IMPROVED};

static CnConversion *start_conversion(CnOp module) {
  CnConversion *conversion = cn_llvm_conversion(cn_op_context(module), &options);
  cn_conversion_add_rules(conversion, further_math_to_llvm_rules);
  cn_conversion_add_rules(conversion, further_complex_to_llvm_rules);
  return conversion;
}

// Leaves for the C library only what LLVM has no intrinsic for.
static bool convert_intrinsic_math(CnOp module) {
  CnConversion *conversion = start_conversion(module);
  cn_llvm_add_dialects(conversion, CN_LITERAL(CnStrs, CnStr, cn_str("math")));
  return cn_convert_once(module, conversion);
}

static bool convert_the_rest(CnOp module) {
  CnConversion *conversion = start_conversion(module);
  cn_llvm_add_dialects(conversion, (CnStrs){});
  cn_conversion_set_default(conversion, CN_ILLEGAL);
  cn_conversion_set_op(conversion, BUILTIN_MODULE, CN_LEGAL);
  if (!cn_convert_once(module, conversion)) return false;
  CnOps casts = cn_collect(module, CN_PRE_ORDER, BUILTIN_UNREALIZED_CONVERSION_CAST);
  cn_reconcile_casts(casts);
  CN_FOR (cast, casts)
    if (cn_alive(cast))
      return cn_op_error(cast, "from (%s) to (%s) remains, and no pass can lower it",
                         cn_types_text(cn_op_operand_types(cast)),
                         cn_types_text(cn_op_result_types(cast)));
  return true;
}

// --- The stages ---

typedef struct {
  unsigned needed_for;
  bool (*first)(CnOp module); // may be null
  const char *pipeline;
} Stage;

static const Stage stages[] = {
    {HAS_ORPHAN_BLOCKS, nullptr, "canonicalize"},
    {HAS_TOSA, restate_tensor_ops,
     "func.func(tosa-optional-decompositions,canonicalize,tosa-infer-shapes,"
     "tosa-make-broadcastable,tosa-to-linalg-named,canonicalize,tosa-layerwise-constant-fold,"
     "tosa-to-linalg,tosa-to-arith{include-apply-rescale=true},tosa-to-tensor,tosa-to-scf),"
     "canonicalize,cse"},
    {HAS_LINALG, nullptr, "linalg-decompose-aggregates"},
    {HAS_AFFINE_ON_TENSORS, nullptr, "lower-affine"},
    {HAS_TENSORS, restate_tensor_ops,
     "func.func(convert-elementwise-to-linalg,linalg-fuse-elementwise-ops,canonicalize,cse,"
     "linalg-order-loops),"
     "eliminate-empty-tensors,one-shot-bufferize{bufferize-function-boundaries free-buffers "
     "function-boundary-type-conversion=identity-layout-map allow-return-allocs-from-loops},"
     "canonicalize,cse"},
    {HAS_BUFFERIZATION, nullptr,
     "buffer-deallocation-simplification,bufferization-lower-deallocations,"
     "convert-bufferization-to-memref,cse,canonicalize"},
    {HAS_LINALG, nullptr, "convert-linalg-to-loops,canonicalize,cse"},
    {HAS_COMPOUND_MEMREF, memref_expand_compound_ops, "expand-realloc"},
    {HAS_COMPLEX, nullptr, "convert-complex-to-standard"},
    {HAS_EXOTIC_CASTS, nullptr, "arith-expand{include-f4e2m1 include-f8e8m0}"},
    {HAS_VECTOR, nullptr,
     "func.func(lower-vector-mask,lower-vector-multi-reduction),convert-vector-to-scf"},
    {HAS_VIEWS, nullptr, "expand-strided-metadata"},
    {HAS_AFFINE, nullptr, "lower-affine"},
    {HAS_LIBRARY_MATH, convert_intrinsic_math, "convert-math-to-libm"},
    {HAS_VECTOR, nullptr, "convert-vector-to-llvm{go-further}"},
    {HAS_SCF, nullptr, "convert-scf-to-cf"},
};

static void destroy_pipeline(void *pipeline) { cn_pipeline_destroy(pipeline); }

static bool run_pipeline(CnOp module, const char *text) {
  CnPipeline *pipeline = cn_pipeline_create(cn_op_context(module));
  cn_defer(destroy_pipeline, pipeline);
  bool ok = cn_pipeline_parse(pipeline, text) && cn_pipeline_run(pipeline, module);
  cn_run_deferred();
  return ok;
}

static bool run(CnOp module, const void *state) {
  unsigned content = content_of(module);
  for (const Stage *stage = stages; stage < stages + CN_COUNT(stages); stage++) {
    if (!(content & stage->needed_for)) continue;
    uint64_t changes = cn_change_count();
    if (stage->first && !stage->first(module)) return false;
    if (!run_pipeline(module, stage->pipeline)) return false;
    if (cn_change_count() != changes) content = content_of(module);
  }
  return convert_the_rest(module);
}

const CnPass lower_to_llvm_pass = {
    .name = "lower-to-llvm",
    .summary = "Lower any mix of dialects all the way to llvm, or name the ops that remain",
    .anchor = "builtin.module",
    .run = run,
};
