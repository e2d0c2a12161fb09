// The bodies of functions: blocks, and phi nodes for their arguments.
#include "translator.h"

#include "cairn/notes.h"

#include <llvm-c/DebugInfo.h>

// The notes of values and blocks say what they became, until reporting an error overwrites them.
static void set_value(CnValue value, LLVMValueRef made) {
  cn_value_set_note(value, (uintptr_t)made);
}

LLVMBasicBlockRef target_block(Translator *t, CnBlock block) {
  return t->blocks.items[t->failed ? 0 : cn_block_note(block)];
}

LLVMValueRef target_value(Translator *t, CnValue value) {
  LLVMValueRef made = t->failed ? nullptr : as_pointer(cn_value_note(value));
  // Only an unreachable block can use a value before it is made.
  return made ? made : LLVMGetPoison(target_type(t, cn_value_type(value)));
}

Values target_values(Translator *t, CnValues values) {
  Values made = {};
  CN_FOR (value, values) cn_push(&made, target_value(t, value));
  return made;
}

// A phi node has one value for each predecessor, so a second edge to a block with arguments goes
// through a block of its own.
static void split_repeated_edges(CnOp branch) {
  if (cn_op_successor_count(branch) < 2) return;
  CnTable seen = {};
  for (int i = 0; i < cn_op_successor_count(branch); i++) {
    CnBlock target = cn_op_successor(branch, i);
    if (!cn_block_argument_count(target) || !(*cn_table_slot(&seen, target.bits))++) continue;
    CnLoc loc = cn_op_loc(branch);
    CnBlock detour =
        cn_block_append(cn_block_region(target), cn_value_types(cn_block_arguments(target)), loc);
    CN_FOR (argument, cn_block_arguments(target))
      cn_value_set_loc(cn_block_argument(detour, cn_value_index(argument)), cn_value_loc(argument));
    CnBuilder b = cn_builder_at_end(detour, loc);
    cn_op_set_successor(branch, i, detour);
    llvm_br(&b, cn_block_arguments(detour), target);
  }
}

void target_add_blocks(Translator *t, CnOp function) {
  CnRegion body = llvm_func_body(function);
  LLVMValueRef made = lookup(&t->made, function.bits);
  CN_FOR_BLOCKS (block, body) split_repeated_edges(cn_block_last(block));
  CN_FOR_BLOCKS (block, body) {
    cn_block_set_note(block, t->blocks.count);
    cn_vec_push(&t->blocks, LLVMAppendBasicBlockInContext(t->context, made, ""));
  }
}

// Only an initializer has an `end`, and no locations.
static void translate_ops(Translator *t, CnBlock block, CnOp end) {
  for (CnOp op = cn_block_first(block); !cn_same(op, end) && !t->failed; op = cn_op_next(op)) {
    CnScratchMark mark = cn_scratch_mark();
    t->op = op;
    if (cn_null(end)) target_set_location(t, cn_op_loc(op));
    LLVMValueRef made = target_instruction(t, op);
    if (cn_op_result_count(op)) set_value(cn_op_result(op, 0), made);
    cn_scratch_rewind(mark);
  }
}

static LLVMValueRef build_phi(Translator *t, CnValue argument) {
  target_set_location(t, cn_value_loc(argument));
  return LLVMBuildPhi(t->builder, target_type(t, cn_value_type(argument)), "");
}

static void fill_block(Translator *t, CnBlock block) {
  if (t->failed) return;
  LLVMBasicBlockRef made = target_block(t, block);
  LLVMPositionBuilderAtEnd(t->builder, made);
  CN_FOR (argument, cn_block_arguments(block))
    set_value(argument, cn_block_is_entry(block)
                            ? LLVMGetParam(LLVMGetBasicBlockParent(made), cn_value_index(argument))
                            : build_phi(t, argument));
  translate_ops(t, block, CN_NO_OP);
}

static void connect_phis(Translator *t, CnBlock block) {
  if (!cn_block_argument_count(block)) return;
  CnScratchMark mark = cn_scratch_mark();
  CN_FOR (edge, cn_block_uses(block)) {
    LLVMBasicBlockRef from = target_block(t, cn_op_block(edge.op));
    CnValues passed = cn_forwarded_operands(edge.op, edge.index);
    for (int i = 0; i < passed.count; i++) {
      LLVMValueRef value = target_value(t, passed.items[i]);
      LLVMAddIncoming(target_value(t, cn_block_argument(block, i)), &value, &from, 1);
    }
  }
  cn_scratch_rewind(mark);
}

static void fill_unreachable(Translator *t, CnRegion body) {
  CnBlocks rest = {};
  CN_FOR_BLOCKS (block, body)
    if (!LLVMGetFirstInstruction(target_block(t, block))) cn_push(&rest, block);
  CN_FOR (block, rest) {
    CN_FOR (argument, cn_block_arguments(block)) set_value(argument, nullptr);
    CN_FOR_OPS (op, block)
      CN_FOR (result, cn_op_results(op)) set_value(result, nullptr);
  }
  CN_FOR (block, rest) fill_block(t, block);
}

void target_fill_blocks(Translator *t, CnOp function) {
  CnRegion body = llvm_func_body(function);
  t->scope = LLVMGetSubprogram(lookup(&t->made, function.bits));
  // In reverse post-order, each value is made before it is used.
  CnBlocks reachable = cn_region_post_order(body);
  for (int i = reachable.count; i--;) fill_block(t, reachable.items[i]);
  if (reachable.count < cn_region_block_count(body)) fill_unreachable(t, body);
  if (t->failed) return;
  CN_FOR_BLOCKS (block, body) connect_phis(t, block);
}

LLVMValueRef target_initializer(Translator *t, CnRegion region) {
  // The builder folds what it can. The rest needs a place until it is refused.
  LLVMValueRef room = LLVMAddFunction(
      t->module, "", LLVMFunctionType(LLVMVoidTypeInContext(t->context), nullptr, 0, false));
  LLVMPositionBuilderAtEnd(t->builder, LLVMAppendBasicBlockInContext(t->context, room, ""));
  LLVMSetCurrentDebugLocation2(t->builder, nullptr);
  CnOp end = cn_block_last(cn_region_entry(region));
  translate_ops(t, cn_region_entry(region), end);
  t->op = end;
  LLVMValueRef value = cn_op_is(end, LLVM_RETURN) && cn_op_operand_count(end)
                           ? LLVMIsAConstant(target_value(t, llvm_return_arg(end)))
                           : nullptr;
  if (!value) refuse(t, "gives a value that LLVM cannot compute before the program runs");
  LLVMClearInsertionPosition(t->builder);
  LLVMDeleteFunction(room);
  return value;
}
