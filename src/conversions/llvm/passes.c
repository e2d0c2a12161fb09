// The passes that convert one dialect to llvm, and convert-to-llvm, which does them all at once.
#include "cairn/dialects/arith_rules.h"
#include "cairn/dialects/builtin.h"
#include "conversions/llvm/memref.h"
#include "conversions/llvm/vector.h"
#include "conversions/options.h"

// --- The rules of each dialect ---

static const struct {
  const char *dialect;
  const CnRule *rules;
} rule_sets[] = {
    {"arith", arith_to_llvm_rules},
    {"arith", arith_division_rules},
    {"cf", cf_to_llvm_rules},
    {"complex", complex_to_llvm_rules},
    {"func", func_to_llvm_rules},
    {"index", index_to_llvm_rules},
    {"math", math_to_llvm_rules},
    {"math", log1p_to_llvm_rules},
    {"memref", memref_allocation_to_llvm_rules},
    {"memref", memref_access_to_llvm_rules},
    {"memref", memref_view_to_llvm_rules},
    {"ub", ub_to_llvm_rules},
    {"vector", vector_to_llvm_rules},
    {"vector", vector_memory_to_llvm_rules},
    {"vector", vector_print_to_llvm_rules},
    {"vector", vector_reduction_to_llvm_rules},
};

static bool add_dialect(CnConversion *conversion, CnStr name) {
  bool found = false;
  for (int i = 0; i < CN_COUNT(rule_sets); i++) {
    if (name.size && !cn_str_is(name, rule_sets[i].dialect)) continue;
    cn_conversion_add_rules(conversion, rule_sets[i].rules);
    found = true;
  }
  return found;
}

CnStr cn_llvm_add_dialects(CnConversion *conversion, CnStrs dialects) {
  if (!dialects.count) add_dialect(conversion, (CnStr){});
  CN_FOR (name, dialects)
    if (!add_dialect(conversion, name)) return name;
  return (CnStr){};
}

// --- What the passes share ---

typedef struct {
  CnLlvmOptions options;
  bool follows_layout; // else index has 64 bits, unless an option says otherwise
  bool approximate_log1p, allows_rollback;
  CnStrs dialects;
  CnConversion *conversion;
} State;

// `dialect` may be null.
static const char *start(CnContext *ctx, State *state, const char *dialect) {
  if (state->options.index_width < 0 || state->options.index_width > CN_MAX_INTEGER_WIDTH)
    return "index-bitwidth must be the width of an integer type, or 0";
  if (!state->options.index_width && !state->follows_layout) state->options.index_width = 64;
  state->conversion = cn_llvm_conversion(ctx, &state->options);
  if (dialect) add_dialect(state->conversion, cn_str(dialect));
  return nullptr;
}

static void release(void *state) { cn_conversion_destroy(((State *)state)->conversion); }

static bool run(CnOp op, const void *state) {
  return cn_convert(op, ((const State *)state)->conversion);
}

#define INDEX_WIDTH_OPTION                                                                         \
  {"index-bitwidth",                                                                               \
   CN_OPTION_INT,                                                                                  \
   offsetof(State, options.index_width),                                                           \
   "0",                                                                                            \
   "The width of the integers that stand for index; 0 for the default",                            \
   nullptr}

static const CnPassOption index_options[] = {INDEX_WIDTH_OPTION, {}};

#define CONVERSION_PASS(name_, summary_, anchor_, options_, prepare_)                              \
  {.name = (name_),                                                                                \
   .summary = (summary_),                                                                          \
   .anchor = (anchor_),                                                                            \
   .options = (options_),                                                                          \
   .state_size = sizeof(State),                                                                    \
   .prepare = (prepare_),                                                                          \
   .release = release,                                                                             \
   .run = run}

// --- The passes. As in MLIR, most also fold the ops of other dialects that they meet. ---

static const char *prepare_arith(CnContext *ctx, void *state) { return start(ctx, state, "arith"); }

const CnPass convert_arith_to_llvm_pass = CONVERSION_PASS(
    "convert-arith-to-llvm", "Convert arith ops to llvm", nullptr, index_options, prepare_arith);

static const char *prepare_ub(CnContext *ctx, void *state) { return start(ctx, state, "ub"); }

const CnPass convert_ub_to_llvm_pass = CONVERSION_PASS(
    "convert-ub-to-llvm", "Convert ub ops to llvm", nullptr, index_options, prepare_ub);

static const char *prepare_index(CnContext *ctx, void *data) {
  State *state = data;
  const char *problem = start(ctx, state, "index");
  if (problem) return problem;
  cn_conversion_set_dialect(state->conversion, "index", CN_ILLEGAL);
  cn_conversion_set_op(state->conversion, BUILTIN_UNREALIZED_CONVERSION_CAST,
                       CN_CONVERT_IF_POSSIBLE);
  return nullptr;
}

const CnPass convert_index_to_llvm_pass = CONVERSION_PASS(
    "convert-index-to-llvm", "Convert index ops to llvm", nullptr, index_options, prepare_index);

static const char *prepare_cf(CnContext *ctx, void *data) {
  State *state = data;
  const char *problem = start(ctx, state, "cf");
  if (problem) return problem;
  cn_conversion_set_default(state->conversion, CN_LEGAL);
  cn_conversion_set_dialect(state->conversion, "cf", CN_ILLEGAL);
  return nullptr;
}

const CnPass convert_cf_to_llvm_pass =
    CONVERSION_PASS("convert-cf-to-llvm", "Convert branches and assertions to llvm",
                    "builtin.module", index_options, prepare_cf);

static const CnPassOption func_options[] = {
    INDEX_WIDTH_OPTION,
    {"use-bare-ptr-memref-call-conv", CN_OPTION_BOOL, offsetof(State, options.bare_pointers),
     "false", "Pass a memref of a static type as one pointer", nullptr},
    {},
};

static const char *prepare_func(CnContext *ctx, void *data) {
  State *state = data;
  state->follows_layout = true;
  return start(ctx, state, "func");
}

const CnPass convert_func_to_llvm_pass =
    CONVERSION_PASS("convert-func-to-llvm", "Convert functions, calls and returns to llvm",
                    "builtin.module", func_options, prepare_func);

static const CnPassOption math_options[] = {
    {"approximate-log1p", CN_OPTION_BOOL, offsetof(State, approximate_log1p), "true",
     "Convert log1p(x) to log(1 + x)", nullptr},
    {},
};

static const char *prepare_math(CnContext *ctx, void *data) {
  State *state = data;
  start(ctx, state, nullptr);
  cn_conversion_add_rules(state->conversion, math_to_llvm_rules);
  if (state->approximate_log1p) cn_conversion_add_rules(state->conversion, log1p_to_llvm_rules);
  return nullptr;
}

const CnPass convert_math_to_llvm_pass =
    CONVERSION_PASS("convert-math-to-llvm", "Convert math ops to LLVM's intrinsics", nullptr,
                    math_options, prepare_math);

static const CnPassOption complex_options[] = {
    {"complex-range", CN_OPTION_CHOICE, offsetof(State, options.complex_range), "basic",
     "If improved, a division avoids overflow and handles infinities", "improved basic none"},
    {},
};

static const char *prepare_complex(CnContext *ctx, void *data) {
  State *state = data;
  start(ctx, state, "complex");
  cn_conversion_set_dialect(state->conversion, "complex", CN_ILLEGAL);
  return nullptr;
}

const CnPass convert_complex_to_llvm_pass =
    CONVERSION_PASS("convert-complex-to-llvm", "Convert the basic complex ops to llvm", nullptr,
                    complex_options, prepare_complex);

static const CnPassOption memref_options[] = {
    INDEX_WIDTH_OPTION,
    {"use-aligned-alloc", CN_OPTION_BOOL, offsetof(State, options.aligned_alloc), "false",
     "Allocate with aligned_alloc instead of malloc", nullptr},
    {"use-generic-functions", CN_OPTION_BOOL, offsetof(State, options.generic_functions), "false",
     "Call _mlir_memref_to_llvm_alloc and its kin instead of the C library", nullptr},
    {},
};

static const char *prepare_memref(CnContext *ctx, void *data) {
  State *state = data;
  state->follows_layout = true;
  return start(ctx, state, "memref");
}

const CnPass finalize_memref_to_llvm_pass = CONVERSION_PASS(
    "finalize-memref-to-llvm", "Convert the memref ops that expand-strided-metadata leaves to llvm",
    "builtin.module", memref_options, prepare_memref);

static const CnPassOption all_options[] = {
    {"filter-dialects", CN_OPTION_STRINGS, offsetof(State, dialects), nullptr,
     "Convert only these dialects", nullptr},
    {"dynamic", CN_OPTION_BOOL, offsetof(State, follows_layout), "false",
     "Take the width of index from the module's data layout", nullptr},
    ROLLBACK_OPTION(offsetof(State, allows_rollback)),
    {},
};

static const char *prepare_all(CnContext *ctx, void *data) {
  State *state = data;
  state->options.complex_range = CN_RANGE_BASIC;
  start(ctx, state, nullptr);
  cn_conversion_set_op(state->conversion, BUILTIN_UNREALIZED_CONVERSION_CAST,
                       CN_CONVERT_IF_POSSIBLE);
  CnStr unknown = cn_llvm_add_dialects(state->conversion, state->dialects);
  return unknown.size
             ? cn_format("the dialect '%.*s' has no conversion to llvm", CN_STR_ARG(unknown))
             : nullptr;
}

const CnPass convert_to_llvm_pass =
    CONVERSION_PASS("convert-to-llvm", "Convert all ops that have a direct counterpart to llvm",
                    nullptr, all_options, prepare_all);
