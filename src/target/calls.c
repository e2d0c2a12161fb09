// Calls of functions, intrinsics and inline assembly.
#include "translator.h"

typedef CN_LIST(LLVMOperandBundleRef) Bundles;

static Bundles create_bundles(Translator *t, CnValues operands, CnInts sizes, CnAttr tags) {
  Values rest = target_values(t, operands);
  Bundles bundles = {};
  CN_FOR (size, sizes) {
    CnStr tag = cn_attr_string(cn_at(cn_attr_items(tags), bundles.count));
    cn_push(&bundles,
            LLVMCreateOperandBundle(tag.data, tag.size, (LLVMValueRef *)rest.items, size));
    rest = cn_slice(rest, size, rest.count);
  }
  return bundles;
}

// The operands of the bundles come last.
static Bundles bundles_of(Translator *t, CnOp op) {
  if (!cn_op_in_class(op, LLVM_BUNDLED)) return (Bundles){};
  CnValues operands = cn_op_operands(op);
  int first = operands.count;
  CN_FOR (size, llvm_bundled_op_bundle_sizes(op)) first -= (int)size;
  return create_bundles(t, cn_slice(operands, first, operands.count),
                        llvm_bundled_op_bundle_sizes(op), llvm_bundled_op_bundle_tags(op));
}

static LLVMValueRef build_call(Translator *t, CnOp op, LLVMTypeRef signature, LLVMValueRef callee,
                               Values arguments) {
  Bundles bundles = bundles_of(t, op);
  LLVMValueRef *items = (LLVMValueRef *)arguments.items;
  LLVMOperandBundleRef *extra = (LLVMOperandBundleRef *)bundles.items;
  LLVMValueRef call =
      cn_op_is(op, LLVM_INVOKE)
          ? LLVMBuildInvokeWithOperandBundles(t->builder, signature, callee, items, arguments.count,
                                              target_block(t, llvm_invoke_normal_dest(op)),
                                              target_block(t, llvm_invoke_unwind_dest(op)), extra,
                                              bundles.count, "")
          : LLVMBuildCallWithOperandBundles(t->builder, signature, callee, items, arguments.count,
                                            extra, bundles.count, "");
  CN_FOR (bundle, bundles) LLVMDisposeOperandBundle(bundle);
  target_add_parameter_attributes(t, call, cn_op_named_attr(op, cn_str("arg_attrs")),
                                  cn_op_named_attr(op, cn_str("res_attrs")));
  return call;
}

// From `arguments` to the result of `op`.
static LLVMTypeRef signature_of(Translator *t, CnOp op, Values arguments) {
  Types params = {};
  CN_FOR (argument, arguments) cn_push(&params, LLVMTypeOf(argument));
  LLVMTypeRef result = cn_op_result_count(op) ? target_type(t, cn_value_type(cn_op_result(op, 0)))
                                              : LLVMVoidTypeInContext(t->context);
  return LLVMFunctionType(result, (LLVMTypeRef *)params.items, params.count, false);
}

LLVMValueRef target_call(Translator *t, CnOp op) {
  bool is_call = cn_op_is(op, LLVM_CALL);
  Values in =
      target_values(t, is_call ? llvm_call_callee_operands(op) : llvm_invoke_callee_operands(op));
  CnAttr name = llvm_calling_callee(op);
  LLVMValueRef callee = cn_some(name) ? target_symbol(t, name) : cn_at(in, 0);
  LLVMValueRef call = build_call(t, op, target_type(t, llvm_callee_signature(op)), callee,
                                 cn_slice(in, cn_null(name), in.count));
  // The dialect numbers conventions and kinds of tail calls as LLVM does.
  LLVMSetInstructionCallConv(call, llvm_calling_cconv(op));
  if (is_call) {
    LLVMSetTailCallKind(call, (LLVMTailCallKind)llvm_call_tail_call_kind(op));
    target_add_call_attributes(t, call, op);
  }
  return call;
}

LLVMValueRef target_inline_asm(Translator *t, CnOp op) {
  Values arguments = target_values(t, llvm_inline_asm_operands(op));
  LLVMTypeRef signature = signature_of(t, op, arguments);
  CnStr code = llvm_inline_asm_asm_string(op), constraints = llvm_inline_asm_constraints(op);
  CnAttr dialect = llvm_inline_asm_asm_dialect(op);
  LLVMValueRef assembly = LLVMGetInlineAsm(
      signature, code.data, code.size, constraints.data, constraints.size,
      llvm_inline_asm_has_side_effects(op), llvm_inline_asm_is_align_stack(op),
      cn_some(dialect) ? (LLVMInlineAsmDialect)cn_attr_enum(dialect) : LLVMInlineAsmDialectATT,
      false);
  LLVMValueRef call = build_call(t, op, signature, assembly, arguments);
  LLVMSetTailCallKind(call, (LLVMTailCallKind)llvm_inline_asm_tail_call_kind(op));
  target_add_parameter_attributes(t, call, llvm_inline_asm_operand_attrs(op), CN_NO_ATTR);
  return call;
}

// --- Intrinsics ---

// A masked access tells LLVM its alignment through an attribute of its pointer.
typedef struct {
  CnKind kind;
  int pointer, alignment; // an operand and an attribute slot
} MaskedAccess;

static const MaskedAccess *masked_access(CnOp op) {
  static const MaskedAccess accesses[] = {
      {LLVM_INTR_MASKED_LOAD, LLVM_INTR_MASKED_LOAD_OPERAND_DATA,
       LLVM_INTR_MASKED_LOAD_ATTR_ALIGNMENT},
      {LLVM_INTR_MASKED_STORE, LLVM_INTR_MASKED_STORE_OPERAND_DATA,
       LLVM_INTR_MASKED_STORE_ATTR_ALIGNMENT},
      {LLVM_INTR_MASKED_GATHER, LLVM_INTR_MASKED_GATHER_OPERAND_PTRS,
       LLVM_INTR_MASKED_GATHER_ATTR_ALIGNMENT},
      {LLVM_INTR_MASKED_SCATTER, LLVM_INTR_MASKED_SCATTER_OPERAND_PTRS,
       LLVM_INTR_MASKED_SCATTER_ATTR_ALIGNMENT},
  };
  for (int i = 0; i < CN_COUNT(accesses); i++)
    if (cn_op_is(op, accesses[i].kind)) return &accesses[i];
  return nullptr;
}

// `metadata !"round.upward"`
static LLVMValueRef mode_argument(Translator *t, const char *prefix, CnKind kind, uint64_t value) {
  const char *text = cn_format("%s.%s", prefix, cn_enum_text(t->ctx, kind, value));
  return LLVMMetadataAsValue(t->context, target_text(t, cn_str(text)));
}

static Values intrinsic_arguments(Translator *t, CnOp op) {
  if (cn_op_is(op, LLVM_CALL_INTRINSIC)) return target_values(t, llvm_call_intrinsic_args(op));
  if (cn_op_is(op, LLVM_INTR_ASSUME)) return target_values(t, cn_values(llvm_intr_assume_cond(op)));
  Values in = target_values(t, cn_op_operands(op));
  if (cn_op_is(op, LLVM_INTR_EXPERIMENTAL_CONSTRAINED_FPTRUNC)) {
    cn_push(&in, mode_argument(t, "round", LLVM_ROUNDING,
                               llvm_intr_experimental_constrained_fptrunc_roundingmode(op)));
    cn_push(&in,
            mode_argument(t, "fpexcept", LLVM_FP_EXCEPTIONS,
                          llvm_intr_experimental_constrained_fptrunc_fp_exception_behavior(op)));
  } else if (cn_op_is(op, LLVM_INTR_EXPERIMENTAL_NOALIAS_SCOPE_DECL)) {
    LLVMMetadataRef scope = target_metadata(t, llvm_intr_experimental_noalias_scope_decl_scope(op));
    cn_push(&in, LLVMMetadataAsValue(t->context, target_node(t, nodes(scope))));
  } else if (masked_access(op)) {
    bool lacks_pass_through = cn_op_result_count(op) && in.count == 2;
    if (lacks_pass_through)
      cn_push(&in, LLVMGetPoison(target_type(t, cn_value_type(cn_op_result(op, 0)))));
  } else {
    // What LLVM takes as immediate arguments, the dialect has as attributes.
    CN_FOR (attr, cn_op_attrs(op))
      if (cn_attr_is(attr, CN_ATTR_INTEGER)) cn_push(&in, target_scalar(t, attr));
  }
  return in;
}

// llvm.intr.NAME calls llvm.NAME.
static CnStr intrinsic_name(CnOp op) {
  if (cn_op_is(op, LLVM_CALL_INTRINSIC)) return llvm_call_intrinsic_intrin(op);
  return cn_str(cn_format("llvm.%s", cn_op_name(op).data + strlen("llvm.intr.")));
}

// Finding an overload takes text, so it is done once for each name and signature.
static LLVMValueRef intrinsic_callee(Translator *t, CnOp op, LLVMTypeRef signature) {
  int64_t name = cn_op_is(op, LLVM_CALL_INTRINSIC)
                     ? (int64_t)cn_op_attr(op, LLVM_CALL_INTRINSIC_ATTR_INTRIN).bits
                     : cn_op_kind(op);
  uint64_t key = target_key(t, cn_ints((intptr_t)signature, name));
  LLVMValueRef callee = lookup(&t->patterns, key);
  return callee ? callee
                : remember(&t->patterns, key,
                           target_declare_intrinsic(t, intrinsic_name(op), signature));
}

LLVMValueRef target_intrinsic(Translator *t, CnOp op) {
  Values arguments = intrinsic_arguments(t, op);
  LLVMTypeRef signature = signature_of(t, op, arguments);
  LLVMValueRef callee = intrinsic_callee(t, op, signature);
  if (!callee) return nullptr;
  LLVMValueRef call = build_call(t, op, signature, callee, arguments);
  const MaskedAccess *access = masked_access(op);
  unsigned alignment = access ? target_alignment(t, cn_op_attr(op, access->alignment)) : 0;
  if (alignment) target_add_attribute(t, call, 1 + access->pointer, "align", alignment);
  if (cn_op_is(op, LLVM_INTR_EXPERIMENTAL_CONSTRAINED_FPTRUNC))
    target_add_attribute(t, call, LLVMAttributeFunctionIndex, "strictfp", 0);
  return call;
}
