// Debug information on symbols, and the records among instructions.
#include "translator.h"

#include <llvm-c/DebugInfo.h>

void target_describe_symbol(Translator *t, LLVMValueRef symbol, CnOp op) {
  CN_FOR (attr, target_symbol_descriptions(op)) {
    LLVMMetadataRef node = target_debug_node(t, attr);
    if (node) (cn_op_is(op, LLVM_FUNC) ? LLVMSetSubprogram : LLVMGlobalAddDebugInfo)(symbol, node);
  }
}

// Such a unit has no use for records, and LLVM's back end crashes on some.
static bool has_only_lines(CnOp function) {
  CnAttrs subprogram = target_symbol_descriptions(function);
  CnAttr unit =
      subprogram.count ? llvm_di_subprogram_attr_compile_unit(subprogram.items[0]) : CN_NO_ATTR;
  return cn_some(unit) &&
         llvm_di_compile_unit_attr_emission_kind(unit) == LLVM_DI_EMISSION_LINE_TABLES_ONLY;
}

void target_add_debug_record(Translator *t, CnOp op) {
  // LLVM has no record without a location, so MLIR leaves these out too.
  LLVMMetadataRef location = LLVMGetCurrentDebugLocation2(t->builder);
  if (!location || (t->for_back_end && has_only_lines(cn_op_parent(op)))) return;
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
