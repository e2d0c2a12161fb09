// The ops inside a function, except calls.
#include "translator.h"

static LLVMTypeRef result_type(Translator *t, CnOp op) {
  return target_type(t, cn_value_type(cn_op_result(op, 0)));
}

// --- Arithmetic and casts ---

// 0 for any other op.
static LLVMOpcode opcode_of(CnKind kind) {
  static const struct {
    CnKind kind;
    LLVMOpcode opcode;
  } opcodes[] = {
      {LLVM_ADD, LLVMAdd},           {LLVM_MUL, LLVMMul},
      {LLVM_SUB, LLVMSub},           {LLVM_SHL, LLVMShl},
      {LLVM_UDIV, LLVMUDiv},         {LLVM_SDIV, LLVMSDiv},
      {LLVM_UREM, LLVMURem},         {LLVM_SREM, LLVMSRem},
      {LLVM_LSHR, LLVMLShr},         {LLVM_ASHR, LLVMAShr},
      {LLVM_AND, LLVMAnd},           {LLVM_OR, LLVMOr},
      {LLVM_XOR, LLVMXor},           {LLVM_FADD, LLVMFAdd},
      {LLVM_FSUB, LLVMFSub},         {LLVM_FMUL, LLVMFMul},
      {LLVM_FDIV, LLVMFDiv},         {LLVM_FREM, LLVMFRem},
      {LLVM_BITCAST, LLVMBitCast},   {LLVM_ADDRSPACECAST, LLVMAddrSpaceCast},
      {LLVM_INTTOPTR, LLVMIntToPtr}, {LLVM_PTRTOINT, LLVMPtrToInt},
      {LLVM_SEXT, LLVMSExt},         {LLVM_ZEXT, LLVMZExt},
      {LLVM_TRUNC, LLVMTrunc},       {LLVM_SITOFP, LLVMSIToFP},
      {LLVM_UITOFP, LLVMUIToFP},     {LLVM_FPTOSI, LLVMFPToSI},
      {LLVM_FPTOUI, LLVMFPToUI},     {LLVM_FPEXT, LLVMFPExt},
      {LLVM_FPTRUNC, LLVMFPTrunc},
  };
  for (int i = 0; i < CN_COUNT(opcodes); i++)
    if (opcodes[i].kind == kind) return opcodes[i].opcode;
  return 0;
}

static void set_wrap_flags(LLVMValueRef instruction, LlvmWrap flags) {
  LLVMSetNSW(instruction, (flags & LLVM_WRAP_NSW) != 0);
  LLVMSetNUW(instruction, (flags & LLVM_WRAP_NUW) != 0);
}

static LLVMValueRef binary(Translator *t, CnOp op, LLVMOpcode opcode) {
  LLVMValueRef made = LLVMBuildBinOp(t->builder, opcode, target_value(t, llvm_binary_lhs(op)),
                                     target_value(t, llvm_binary_rhs(op)), "");
  made = target_fold(t, made);
  if (LLVMIsConstant(made)) return made;
  if (cn_op_in_class(op, LLVM_WRAPPING)) set_wrap_flags(made, llvm_wrapping_overflow_flags(op));
  if (cn_op_in_class(op, LLVM_EXACT)) LLVMSetExact(made, llvm_exact_is_exact(op));
  if (cn_op_is(op, LLVM_OR)) LLVMSetIsDisjoint(made, llvm_or_is_disjoint(op));
  return made;
}

static LLVMValueRef cast(Translator *t, CnOp op, LLVMOpcode opcode) {
  LLVMValueRef from = target_value(t, llvm_cast_arg(op));
  if (LLVMTypeOf(from) == result_type(t, op)) return from;
  LLVMValueRef made =
      target_fold(t, LLVMBuildCast(t->builder, opcode, from, result_type(t, op), ""));
  if (LLVMIsConstant(made)) return made;
  if (cn_op_is(op, LLVM_TRUNC)) set_wrap_flags(made, llvm_trunc_overflow_flags(op));
  if (cn_op_in_class(op, LLVM_UNSIGNED_CAST)) LLVMSetNNeg(made, llvm_unsigned_cast_non_neg(op));
  return made;
}

static LLVMValueRef compare_ints(Translator *t, CnOp op) {
  static const LLVMIntPredicate predicates[] = {
      [LLVM_INT_PREDICATE_EQ] = LLVMIntEQ,   [LLVM_INT_PREDICATE_NE] = LLVMIntNE,
      [LLVM_INT_PREDICATE_SLT] = LLVMIntSLT, [LLVM_INT_PREDICATE_SLE] = LLVMIntSLE,
      [LLVM_INT_PREDICATE_SGT] = LLVMIntSGT, [LLVM_INT_PREDICATE_SGE] = LLVMIntSGE,
      [LLVM_INT_PREDICATE_ULT] = LLVMIntULT, [LLVM_INT_PREDICATE_ULE] = LLVMIntULE,
      [LLVM_INT_PREDICATE_UGT] = LLVMIntUGT, [LLVM_INT_PREDICATE_UGE] = LLVMIntUGE};
  return target_fold(t, LLVMBuildICmp(t->builder, predicates[llvm_icmp_predicate(op)],
                                      target_value(t, llvm_icmp_lhs(op)),
                                      target_value(t, llvm_icmp_rhs(op)), ""));
}

static LLVMValueRef compare_floats(Translator *t, CnOp op) {
  // In the order of the dialect's enum.
  static const LLVMRealPredicate predicates[] = {LLVMRealPredicateFalse,
                                                 LLVMRealOEQ,
                                                 LLVMRealOGT,
                                                 LLVMRealOGE,
                                                 LLVMRealOLT,
                                                 LLVMRealOLE,
                                                 LLVMRealONE,
                                                 LLVMRealORD,
                                                 LLVMRealUEQ,
                                                 LLVMRealUGT,
                                                 LLVMRealUGE,
                                                 LLVMRealULT,
                                                 LLVMRealULE,
                                                 LLVMRealUNE,
                                                 LLVMRealUNO,
                                                 LLVMRealPredicateTrue};
  return LLVMBuildFCmp(t->builder, predicates[llvm_fcmp_predicate(op)],
                       target_value(t, llvm_fcmp_lhs(op)), target_value(t, llvm_fcmp_rhs(op)), "");
}

static LLVMValueRef shuffle(Translator *t, CnOp op) {
  LLVMTypeRef i32 = LLVMInt32TypeInContext(t->context);
  Values lanes = {};
  CN_FOR (lane, llvm_shufflevector_mask(op))
    cn_push(&lanes, lane < 0 ? LLVMGetPoison(i32) : int_constant(t, 32, lane));
  LLVMValueRef mask = cn_scalable_dims(cn_value_type(llvm_shufflevector_res(op)))
                          ? LLVMConstNull(LLVMScalableVectorType(i32, lanes.count))
                          : LLVMConstVector((LLVMValueRef *)lanes.items, lanes.count);
  return LLVMBuildShuffleVector(t->builder, target_value(t, llvm_shufflevector_v1(op)),
                                target_value(t, llvm_shufflevector_v2(op)), mask, "");
}

// --- Memory. The dialect numbers its orderings, updates and address flags as LLVM does. ---

static LLVMValueRef address(Translator *t, CnOp op) {
  Values indices = {}, dynamic = target_values(t, llvm_getelementptr_dynamic_indices(op));
  int taken = 0;
  CN_FOR (index, llvm_getelementptr_raw_constant_indices(op))
    cn_push(&indices,
            index == LLVM_DYNAMIC_INDEX ? cn_at(dynamic, taken++) : int_constant(t, 32, index));
  LLVMTypeRef element = target_type(t, llvm_getelementptr_elem_type(op));
  if (!LLVMTypeIsSized(element)) refuse(t, "steps over a type that has no size");
  if (t->failed) return nullptr;
  return target_fold(t, LLVMBuildGEPWithNoWrapFlags(t->builder, element,
                                                    target_value(t, llvm_getelementptr_base(op)),
                                                    (LLVMValueRef *)indices.items, indices.count,
                                                    "", llvm_getelementptr_no_wrap_flags(op)));
}

static LLVMValueRef with_alignment(Translator *t, LLVMValueRef instruction, CnAttr attr) {
  unsigned alignment = target_alignment(t, attr);
  if (alignment) LLVMSetAlignment(instruction, alignment);
  return instruction;
}

static LLVMValueRef allocate(Translator *t, CnOp op) {
  LLVMTypeRef element = target_type(t, llvm_alloca_elem_type(op));
  if (!LLVMTypeIsSized(element)) refuse(t, "allocates a type that has no size");
  if (t->failed) return nullptr;
  int64_t space = llvm_ptr_type_address_space(cn_value_type(llvm_alloca_res(op)));
  return with_alignment(t,
                        target_alloca(t, element, target_value(t, llvm_alloca_array_size(op)),
                                      space, llvm_alloca_inalloca(op)),
                        llvm_alloca_alignment(op));
}

static unsigned sync_scope(Translator *t, CnAttr name) {
  CnStr text = cn_some(name) ? cn_attr_string(name) : cn_str("");
  return LLVMGetSyncScopeID(t->context, text.data, text.size);
}

static LLVMValueRef build_access(Translator *t, CnOp op, Values in) {
  LLVMBuilderRef b = t->builder;
  LLVMValueRef made;
  if (cn_op_is(op, LLVM_ATOMICRMW))
    return LLVMBuildAtomicRMW(b, (LLVMAtomicRMWBinOp)llvm_atomicrmw_bin_op(op), in.items[0],
                              in.items[1], (LLVMAtomicOrdering)llvm_atomicrmw_ordering(op), false);
  if (cn_op_is(op, LLVM_CMPXCHG)) {
    made = LLVMBuildAtomicCmpXchg(b, in.items[0], in.items[1], in.items[2],
                                  (LLVMAtomicOrdering)llvm_cmpxchg_success_ordering(op),
                                  (LLVMAtomicOrdering)llvm_cmpxchg_failure_ordering(op), false);
    LLVMSetWeak(made, llvm_cmpxchg_weak(op));
  } else if (cn_op_is(op, LLVM_LOAD)) {
    made = LLVMBuildLoad2(b, result_type(t, op), in.items[0], "");
    LLVMSetOrdering(made, (LLVMAtomicOrdering)llvm_load_ordering(op));
  } else {
    made = LLVMBuildStore(b, in.items[0], in.items[1]);
    LLVMSetOrdering(made, (LLVMAtomicOrdering)llvm_store_ordering(op));
  }
  return made;
}

static LLVMValueRef access(Translator *t, CnOp op, Values in) {
  LLVMTypeRef type = cn_op_result_count(op) ? result_type(t, op) : LLVMTypeOf(in.items[0]);
  if (!LLVMTypeIsSized(type)) refuse(t, "accesses a type that has no size");
  if (t->failed) return nullptr;
  LLVMValueRef made = build_access(t, op, in);
  LLVMSetVolatile(made, llvm_access_volatile_(op));
  if (cn_some(llvm_access_syncscope(op)) && LLVMIsAtomic(made))
    LLVMSetAtomicSyncScopeID(made, sync_scope(t, llvm_access_syncscope(op)));
  return with_alignment(t, made, llvm_access_alignment(op));
}

// --- Control flow ---

static LLVMValueRef build_switch(Translator *t, CnOp op) {
  LLVMValueRef value = target_value(t, llvm_switch_value(op));
  CnBlocks cases = llvm_switch_case_destinations(op);
  LLVMValueRef made = LLVMBuildSwitch(
      t->builder, value, target_block(t, llvm_switch_default_destination(op)), cases.count);
  for (int i = 0; i < cases.count; i++)
    LLVMAddCase(
        made, target_constant(t, LLVMTypeOf(value), cn_element_at(llvm_switch_case_values(op), i)),
        target_block(t, cases.items[i]));
  return made;
}

static LLVMValueRef indirect_branch(Translator *t, CnOp op) {
  CnBlocks targets = llvm_indirectbr_successors(op);
  LLVMValueRef made =
      LLVMBuildIndirectBr(t->builder, target_value(t, llvm_indirectbr_addr(op)), targets.count);
  CN_FOR (target, targets) LLVMAddDestination(made, target_block(t, target));
  return made;
}

static LLVMValueRef landing_pad(Translator *t, CnOp op, Values clauses) {
  LLVMValueRef made =
      LLVMBuildLandingPad(t->builder, result_type(t, op), nullptr, clauses.count, "");
  LLVMSetCleanup(made, llvm_landingpad_cleanup(op));
  CN_FOR (clause, clauses)
    if (LLVMIsConstant(clause)) LLVMAddClause(made, clause);
  return made;
}

static LLVMValueRef block_address(Translator *t, CnOp op) {
  CnAttr wanted = llvm_blockaddress_block_addr(op);
  CnOp function = cn_symbol_lookup(op, llvm_blockaddress_attr_function(wanted));
  CnOp tag = cn_some(function)
                 ? llvm_find_tag(&t->tags, function, llvm_blockaddress_attr_tag(wanted))
                 : CN_NO_OP;
  if (cn_some(tag))
    return LLVMBlockAddress(lookup(&t->made, function.bits), target_block(t, cn_op_block(tag)));
  refuse(t, "names a tag that no block has");
  return nullptr;
}

// --- Any op ---

// The ops whose operands are those of the instruction, in the same order.
static LLVMValueRef build_from_operands(Translator *t, CnOp op, Values in) {
  LLVMBuilderRef b = t->builder;
  const LLVMValueRef *x = in.items;
  switch (cn_op_kind(op)) {
  case LLVM_FNEG: return LLVMBuildFNeg(b, x[0], "");
  case LLVM_FREEZE: return LLVMBuildFreeze(b, x[0], "");
  case LLVM_SELECT: return LLVMBuildSelect(b, x[0], x[1], x[2], "");
  case LLVM_EXTRACTELEMENT: return LLVMBuildExtractElement(b, x[0], x[1], "");
  case LLVM_INSERTELEMENT: return LLVMBuildInsertElement(b, x[0], x[1], x[2], "");
  case LLVM_EXTRACTVALUE: return target_extract(t, x[0], llvm_extractvalue_position(op));
  case LLVM_INSERTVALUE: return target_insert(t, x[0], x[1], llvm_insertvalue_position(op));
  case LLVM_LOAD:
  case LLVM_STORE:
  case LLVM_ATOMICRMW:
  case LLVM_CMPXCHG: return access(t, op, in);
  case LLVM_VA_ARG: return LLVMBuildVAArg(b, x[0], result_type(t, op), "");
  case LLVM_RETURN: return in.count ? LLVMBuildRet(b, x[0]) : LLVMBuildRetVoid(b);
  case LLVM_RESUME: return LLVMBuildResume(b, x[0]);
  case LLVM_LANDINGPAD: return landing_pad(t, op, in);
  default:
    refuse(t, "has no LLVM IR; --lower-to-llvm takes other dialects to llvm");
    return nullptr;
  }
}

static LLVMValueRef build(Translator *t, CnOp op) {
  LLVMBuilderRef b = t->builder;
  switch (cn_op_kind(op)) {
  case LLVM_MLIR_CONSTANT:
    return target_constant(t, result_type(t, op), llvm_mlir_constant_value(op));
  case LLVM_MLIR_UNDEF: return LLVMGetUndef(result_type(t, op));
  case LLVM_MLIR_POISON: return LLVMGetPoison(result_type(t, op));
  case LLVM_MLIR_NONE:
  case LLVM_MLIR_ZERO: return LLVMConstNull(result_type(t, op));
  case LLVM_MLIR_ADDRESSOF: return target_symbol(t, llvm_mlir_addressof_global_name(op));
  case LLVM_DSO_LOCAL_EQUIVALENT:
    return target_dso_local_equivalent(
        t, target_symbol(t, llvm_dso_local_equivalent_function_name(op)));
  case LLVM_BLOCKADDRESS: return block_address(t, op);
  case LLVM_BLOCKTAG: return nullptr;
  case LLVM_INTR_DBG_DECLARE:
  case LLVM_INTR_DBG_VALUE:
  case LLVM_INTR_DBG_LABEL: target_add_debug_record(t, op); return nullptr;
  case LLVM_ICMP: return compare_ints(t, op);
  case LLVM_FCMP: return compare_floats(t, op);
  case LLVM_SHUFFLEVECTOR: return shuffle(t, op);
  case LLVM_GETELEMENTPTR: return address(t, op);
  case LLVM_ALLOCA: return allocate(t, op);
  case LLVM_FENCE:
    return LLVMBuildFenceSyncScope(b, (LLVMAtomicOrdering)llvm_fence_ordering(op),
                                   sync_scope(t, llvm_fence_syncscope(op)), "");
  case LLVM_BR: return LLVMBuildBr(b, target_block(t, llvm_br_dest(op)));
  case LLVM_COND_BR:
    return LLVMBuildCondBr(b, target_value(t, llvm_cond_br_condition(op)),
                           target_block(t, llvm_cond_br_true_dest(op)),
                           target_block(t, llvm_cond_br_false_dest(op)));
  case LLVM_SWITCH: return build_switch(t, op);
  case LLVM_INDIRECTBR: return indirect_branch(t, op);
  case LLVM_UNREACHABLE: return LLVMBuildUnreachable(b);
  case LLVM_CALL:
  case LLVM_INVOKE: return target_call(t, op);
  case LLVM_INLINE_ASM: return target_inline_asm(t, op);
  case LLVM_CALL_INTRINSIC: return target_intrinsic(t, op);
  default: break;
  }
  LLVMOpcode opcode = opcode_of(cn_op_kind(op));
  if (opcode) return cn_op_in_class(op, LLVM_CAST) ? cast(t, op, opcode) : binary(t, op, opcode);
  if (cn_op_in_class(op, LLVM_INTRINSIC)) return target_intrinsic(t, op);
  return build_from_operands(t, op, target_values(t, cn_op_operands(op)));
}

// LLVM has `reassoc` before the other flags, and the dialect after them.
static void set_fastmath(LLVMValueRef instruction, CnOp op) {
  CN_FOR (attr, cn_op_attrs(op)) {
    if (!cn_attr_is(attr, LLVM_FASTMATH)) continue;
    uint64_t flags = cn_attr_enum(attr);
    LLVMSetFastMathFlags(instruction,
                         (flags << 1 & LLVMFastMathAll) |
                             (flags & LLVM_FASTMATH_REASSOC ? LLVMFastMathAllowReassoc : 0));
  }
}

LLVMValueRef target_instruction(Translator *t, CnOp op) {
  LLVMValueRef before = LLVMGetLastInstruction(LLVMGetInsertBlock(t->builder));
  LLVMValueRef made = build(t, op);
  if (made && made != before && made == LLVMGetLastInstruction(LLVMGetInsertBlock(t->builder))) {
    if (LLVMCanValueUseFastMathFlags(made)) set_fastmath(made, op);
    target_annotate(t, made, op);
  }
  return made;
}
