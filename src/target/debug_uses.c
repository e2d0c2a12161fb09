// Finds the debug attributes of a module, so that all can be made at once.
#include "translator.h"

#include "cairn/dialects/builtin.h"

static CnAttr find_subprogram(CnLoc loc, CnTable *seen) {
  CnAttr found = cn_loc_metadata(loc);
  if (cn_attr_is(found, LLVM_DI_SUBPROGRAM_ATTR)) return found;
  CnLocs parts = cn_loc_parts(loc);
  if (parts.count > 1 && (*cn_table_slot(seen, loc.bits))++) return CN_NO_ATTR;
  CN_FOR (part, parts) {
    found = find_subprogram(part, seen);
    if (cn_some(found)) return found;
  }
  return CN_NO_ATTR;
}

CnAttrs target_symbol_descriptions(CnOp symbol) {
  if (cn_op_is(symbol, LLVM_MLIR_GLOBAL) && cn_some(llvm_mlir_global_dbg_exprs(symbol)))
    return cn_attr_items(llvm_mlir_global_dbg_exprs(symbol));
  CnAttrs found = {};
  if (!cn_op_is(symbol, LLVM_FUNC)) return found;
  CnAttr subprogram = find_subprogram(cn_op_loc(symbol), &(CnTable){});
  if (cn_some(subprogram)) cn_push(&found, subprogram);
  return found;
}

typedef struct {
  DebugUses uses;
  CnTable seen;
  CnOp op;
} Search;

static bool is_new(Search *s, uint64_t key) { return !(*cn_table_slot(&s->seen, key))++; }

static void add(Search *s, CnAttr attr) { cn_push(&s->uses, (DebugUse){attr, s->op}); }

static void search_loc(Search *s, CnLoc loc) {
  CnLocs parts = cn_loc_parts(loc);
  if (!parts.count || !is_new(s, loc.bits)) return;
  if (llvm_is_di_local_scope(cn_loc_metadata(loc))) add(s, cn_loc_metadata(loc));
  CN_FOR (part, parts) search_loc(s, part);
}

// A loop has locations, and so may the loops that its hints describe.
static void search_loop(Search *s, CnAttr attr) {
  if (cn_attr_is_loc(attr)) {
    search_loc(s, cn_attr_loc(attr));
  } else if (target_is_loop_hint(attr) && is_new(s, attr.bits)) {
    for (int i = 0; i < target_params(attr).count; i++)
      search_loop(s, cn_attr_param(attr, cn_attr_kind(attr), i));
  }
}

static void search_block(Search *s, CnBlock block) {
  s->op = cn_block_first(block);
  if (!cn_block_is_entry(block))
    CN_FOR (argument, cn_block_arguments(block)) search_loc(s, cn_value_loc(argument));
  CN_FOR_OPS (op, block) {
    s->op = op;
    search_loc(s, cn_op_loc(op));
    CN_FOR (attr, cn_op_attrs(op)) {
      if (cn_attr_is(attr, LLVM_LOOP_ANNOTATION_ATTR)) search_loop(s, attr);
      if (cn_op_in_class(op, LLVM_DEBUG_RECORD)) add(s, attr);
    }
  }
}

static void search_symbols(Search *s, CnBlock body, CnKind kind) {
  CN_FOR_OPS (op, body) {
    s->op = op;
    if (cn_op_is(op, kind))
      CN_FOR (attr, target_symbol_descriptions(op)) add(s, attr);
  }
}

DebugUses target_debug_uses(CnOp module) {
  Search s = {};
  CnBlock body = cn_region_entry(builtin_module_body(module));
  search_symbols(&s, body, LLVM_FUNC);
  search_symbols(&s, body, LLVM_MLIR_GLOBAL);
  CN_FOR_OPS (op, body)
    if (cn_op_is(op, LLVM_FUNC))
      CN_FOR_BLOCKS (block, llvm_func_body(op)) search_block(&s, block);
  return s.uses;
}
