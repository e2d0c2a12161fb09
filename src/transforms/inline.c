// The inliner. It goes up the call graph, and simplifies each function before others take it in.
#include "cairn/cairn.h"
#include "cairn/call_graph.h"
#include "cairn/transforms.h"

#include <stdlib.h>

#define NO_THRESHOLD UINT32_MAX

typedef struct {
  CnStr op_name;
  CnPipeline *pipeline;
} OpPipeline;

typedef struct {
  CnStr default_text;
  CnStrs op_texts;
  int64_t threshold, max_iterations;
  CnPipeline *default_pipeline;
  CN_VEC(OpPipeline) op_pipelines;
} Settings;

// What the inliner knows of a function.
typedef struct {
  int64_t use_count;
  bool is_pinned; // visible, or referred to from outside all functions
  bool is_dead, is_simplified;
} Function;

typedef struct {
  const Settings *settings;
  CnCallGraph graph;
  Function *functions;
  CnTable edges; // of the graph as it was at the start
} Inliner;

static Function *function_of(const Inliner *in, const CnCallNode *node) {
  return &in->functions[node->index];
}

static uint64_t edge_key(const CnCallNode *from, const CnCallNode *to) {
  return ((uint64_t)from->index + 1) << 32 | (uint32_t)to->index;
}

// --- Counting references ---

typedef struct {
  const CnCallGraph *graph;
  CnCallNodes found;
} References;

static CnWalk add_references(CnOp op, void *data) {
  References *references = data;
  cn_append(&references->found, cn_referenced_nodes(references->graph, op));
  return cn_op_region_count(op) && cn_call_node(references->graph, op) ? CN_WALK_SKIP : CN_WALK_ON;
}

// The references in the regions of `op`, but not those inside other functions.
static CnCallNodes references_inside(const Inliner *in, CnOp op) {
  References references = {.graph = &in->graph};
  CN_FOR_REGIONS (region, op) cn_walk_region(region, CN_PRE_ORDER, add_references, &references);
  return references.found;
}

static void add_uses(const Inliner *in, CnCallNodes uses, int change) {
  CN_FOR (node, uses) function_of(in, node)->use_count += change;
}

static CnCallNodes uses_of(const Inliner *in, const CnCallNode *node) {
  return node->refers_to_functions ? references_inside(in, node->function) : (CnCallNodes){};
}

static bool goes_after_uses(const Inliner *in, const CnCallNode *node, int64_t count) {
  const Function *function = function_of(in, node);
  return !function->is_pinned && function->use_count == count;
}

// --- Simplifying ---

static bool run_pipeline(CnOp function, void *data) {
  const Settings *settings = data;
  CN_FOR (entry, settings->op_pipelines)
    if (cn_str_equal(entry.op_name, cn_op_name(function)))
      return cn_pipeline_run(entry.pipeline, function);
  return !settings->default_pipeline || cn_pipeline_run(settings->default_pipeline, function);
}

// A pipeline could erase the functions inside another, which the graph still has.
static bool can_simplify(const CnCallNode *node) {
  return !node->holds_functions && cn_op_has(node->function, CN_TRAIT_ISOLATED);
}

static bool simplify(const Inliner *in, CnCallNodes nodes) {
  CnOps functions = {};
  CN_FOR (node, nodes) {
    Function *function = function_of(in, node);
    if (function->is_dead || function->is_simplified || !can_simplify(node)) continue;
    function->is_simplified = true;
    cn_push(&functions, node->function);
  }
  return cn_transform_each(functions, run_pipeline, (void *)in->settings);
}

// --- Inlining ---

// A call to look at. It came into `caller` by the inlining of the call `origin`, if that is not -1.
typedef struct {
  CnOp op;
  CnCallNode *caller, *callee;
  int origin;
} Call;
typedef CN_LIST(Call) Calls;

// What a callee in another symbol table refers to would not be found from the caller.
static void add_calls(const Inliner *in, Calls *calls, CnOps ops, CnCallNode *caller, int origin) {
  CN_FOR (op, ops) {
    CnCallNode *callee = cn_callee_node(&in->graph, op);
    if (callee && cn_same(cn_op_parent(callee->function), cn_nearest_symbol_table(op)))
      cn_push(calls, (Call){op, caller, callee, origin});
  }
}

static bool is_recursive(const Inliner *in, Calls calls, Call call) {
  for (int i = call.origin; i >= 0; i = calls.items[i].origin)
    if (calls.items[i].callee == call.callee) return true;
  return cn_table_get(&in->edges, edge_key(call.callee, call.callee)) ||
         cn_table_get(&in->edges, edge_key(call.callee, call.caller));
}

static int64_t size_of(const CnCallNode *node) {
  CnScratchMark mark = cn_scratch_mark();
  int64_t size = cn_collect(node->function, CN_PRE_ORDER, 0).count - 1;
  cn_scratch_rewind(mark);
  return size;
}

static bool pays(const Inliner *in, Call call) {
  int64_t threshold = in->settings->threshold;
  if (threshold == NO_THRESHOLD || threshold == -1) return true;
  return threshold && size_of(call.callee) * 100 / size_of(call.caller) <= threshold;
}

// The last call of a function that nothing else refers to takes its body.
static bool try_inline(const Inliner *in, Calls *calls, int index) {
  Call call = calls->items[index];
  CnInlineSite site = {call.op, call.callee->function};
  Function *caller = function_of(in, call.caller), *callee = function_of(in, call.callee);
  if (caller->is_dead || call.callee->holds_functions || is_recursive(in, *calls, call) ||
      !pays(in, call) || !cn_can_inline(site))
    return false;
  callee->is_dead = goes_after_uses(in, call.callee, 1);
  CnCallNodes inherited = uses_of(in, call.callee);
  add_uses(in, cn_referenced_nodes(&in->graph, call.op), -1);
  if (!callee->is_dead) add_uses(in, inherited, 1);
  add_calls(in, calls, cn_inline_call(site, callee->is_dead), call.caller, index);
  caller->is_simplified = false;
  return true;
}

static CnOps calls_of(const CnCallNode *node) {
  CnBlocks blocks = {};
  CN_FOR_BLOCKS (block, cn_op_region(node->function, 0)) cn_push(&blocks, block);
  return cn_calls_in(blocks);
}

// Returns whether anything was inlined.
static bool inline_calls(const Inliner *in, CnCallNodes component) {
  Calls calls = {};
  CN_FOR (node, component) {
    Function *function = function_of(in, node);
    function->is_dead |= goes_after_uses(in, node, 0);
    if (!function->is_dead && node->refers_to_functions)
      add_calls(in, &calls, calls_of(node), node, -1);
  }
  bool changed = false;
  for (int i = 0; i < calls.count; i++) changed |= try_inline(in, &calls, i);
  return changed;
}

// The references of each function are taken out of the counts while its pipeline may change them.
static bool simplify_and_recount(const Inliner *in, CnCallNodes component) {
  CN_FOR (node, component)
    if (!function_of(in, node)->is_dead) add_uses(in, uses_of(in, node), -1);
  if (!simplify(in, component)) return false;
  CN_FOR (node, component)
    if (!function_of(in, node)->is_dead) add_uses(in, uses_of(in, node), 1);
  return true;
}

static bool inline_component(const Inliner *in, CnCallNodes component) {
  for (int64_t round = 0; round < cn_max(in->settings->max_iterations, 1); round++) {
    CnScratchMark mark = cn_scratch_mark();
    if (!simplify_and_recount(in, component)) return false;
    cn_scratch_rewind(mark);
    bool changed = inline_calls(in, component);
    cn_scratch_rewind(mark);
    if (!changed) break;
  }
  return true;
}

// Returns the functions that refer to no other, which can be simplified in any order.
static CnCallNodes survey(Inliner *in, CnOp root) {
  CnCallNodes leaves = {};
  in->functions = cn_scratch_zeroed((size_t)in->graph.nodes.count, sizeof(Function));
  CN_FOR (node, references_inside(in, root)) function_of(in, node)->is_pinned = true;
  CN_FOR (node, in->graph.nodes) {
    function_of(in, node)->is_pinned |= node->is_visible;
    add_uses(in, uses_of(in, node), 1);
    CN_FOR (callee, node->callees) cn_table_set(&in->edges, edge_key(node, callee), true);
    if (!node->refers_to_functions) cn_push(&leaves, node);
  }
  return leaves;
}

static bool run(CnOp root, const void *state) {
  if (!cn_op_has(root, CN_TRAIT_SYMBOL_TABLE))
    return cn_op_error(root, "is no symbol table, which the pass 'inline' needs");
  Inliner in = {.settings = state, .graph = cn_call_graph(root)};
  if (!simplify(&in, survey(&in, root))) return false;
  CN_FOR (component, cn_call_components(&in.graph))
    if (!inline_component(&in, component)) return false;
  CN_FOR (node, in.graph.nodes)
    if (function_of(&in, node)->is_dead && cn_alive(node->function)) cn_op_erase(node->function);
  return true;
}

// --- The pass ---

static const CnPassOption options[] = {
    {"default-pipeline", CN_OPTION_STRING, offsetof(Settings, default_text), "canonicalize",
     "The passes that simplify a function", nullptr},
    {"op-pipelines", CN_OPTION_STRINGS, offsetof(Settings, op_texts), nullptr,
     "Other passes for some kinds of function, as in func.func(cse)", nullptr},
    {"max-iterations", CN_OPTION_INT, offsetof(Settings, max_iterations), "4",
     "Rounds of simplifying and inlining among functions that call one another", nullptr},
    {"inlining-threshold", CN_OPTION_INT, offsetof(Settings, threshold), "4294967295",
     "The most ops that a callee may have, in percent of its caller's", nullptr},
    {},
};

static bool parse_into(CnPipeline *pipeline, CnStr text) {
  return cn_pipeline_parse(pipeline, cn_format("%.*s", CN_STR_ARG(text)));
}

static const char *prepare(CnContext *ctx, void *state) {
  Settings *s = state;
  if (s->max_iterations < 0 || s->threshold < -1)
    return "max-iterations and inlining-threshold cannot be negative";
  if (s->default_text.size) {
    s->default_pipeline = cn_pipeline_create(ctx);
    if (!parse_into(s->default_pipeline, s->default_text)) return "default-pipeline is invalid";
  }
  CN_FOR (text, s->op_texts) {
    const char *open = text.size ? memchr(text.data, '(', text.size) : nullptr;
    if (!open) return "each of op-pipelines must look like func.func(passes)";
    OpPipeline entry = {{text.data, (size_t)(open - text.data)}, cn_pipeline_create(ctx)};
    cn_vec_push(&s->op_pipelines, entry);
    if (!parse_into(entry.pipeline, text)) return "one of op-pipelines is invalid";
  }
  return nullptr;
}

static void release(void *state) {
  Settings *s = state;
  if (s->default_pipeline) cn_pipeline_destroy(s->default_pipeline);
  CN_FOR (entry, s->op_pipelines) cn_pipeline_destroy(entry.pipeline);
  free(s->op_pipelines.items);
}

const CnPass inline_pass = {
    .name = "inline",
    .title = "Inliner",
    .summary = "Put the bodies of functions in place of their calls, and simplify the result",
    .options = options,
    .state_size = sizeof(Settings),
    .prepare = prepare,
    .release = release,
    .run = run,
};
