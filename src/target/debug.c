// Debug information on symbols, and the records among instructions.
#include "translator.h"

#include <llvm-c/DebugInfo.h>

void target_describe_symbol(Translator *t, LLVMValueRef symbol, CnOp op) {
  CN_FOR (attr, target_symbol_descriptions(op)) {
    LLVMMetadataRef node = target_debug_node(t, attr);
    if (node) (cn_op_is(op, LLVM_FUNC) ? LLVMSetSubprogram : LLVMGlobalAddDebugInfo)(symbol, node);
  }
}

void target_add_debug_record(Translator *t, CnOp op) {
  // LLVM has no record without a location, so MLIR leaves these out too.
  LLVMMetadataRef location = LLVMGetCurrentDebugLocation2(t->builder);
  if (!location) return;
  LLVMBasicBlockRef block = LLVMGetInsertBlock(t->builder);
  if (cn_op_is(op, LLVM_INTR_DBG_LABEL)) {
    LLVMDIBuilderInsertLabelAtEnd(
        t->debug_builder, target_debug_node(t, llvm_intr_dbg_label_label(op)), location, block);
    return;
  }
  (cn_op_is(op, LLVM_INTR_DBG_VALUE) ? LLVMDIBuilderInsertDbgValueRecordAtEnd
                                     : LLVMDIBuilderInsertDeclareRecordAtEnd)(
      t->debug_builder, target_value(t, cn_op_operand(op, 0)),
      target_debug_node(t, llvm_debug_variable_var_info(op)),
      target_debug_node(t, llvm_debug_variable_location_expr(op)), location, block);
}
