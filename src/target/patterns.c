// What LLVM's C API has no call for, such as an insertvalue with several indices. LLVM's parser can
// make all of it, so one pattern of each kind is parsed, and then copied with other operands.
#include "translator.h"

#include <inttypes.h>
#include <llvm-c/IRReader.h>
#include <llvm-c/Transforms/PassBuilder.h>

static const char *type_text(LLVMTypeRef type) {
  // Alone, a named struct would be printed with its definition.
  if (LLVMGetTypeKind(type) == LLVMStructTypeKind && !LLVMIsLiteralStruct(type)) return "%named";
  return target_take_message(LLVMPrintTypeToString(type));
}

LLVMModuleRef target_parse(Translator *t, const char *text, const char **error) {
  LLVMMemoryBufferRef buffer =
      LLVMCreateMemoryBufferWithMemoryRangeCopy(text, strlen(text), "text");
  LLVMModuleRef module = nullptr;
  char *message = nullptr;
  if (!LLVMParseIRInContext2(t->context, buffer, &module, &message))
    cn_vec_push(&t->helpers, module);
  const char *reason = target_take_message(message);
  if (error) *error = reason;
  LLVMDisposeMemoryBuffer(buffer);
  return module;
}

// The instruction that `text` spells. Null if it is not valid, or mentions a named struct.
static LLVMValueRef pattern(Translator *t, const char *text) {
  if (strchr(text, '%')) return nullptr;
  uint64_t key = cn_string_attr(t->ctx, cn_str(text)).bits;
  LLVMValueRef instruction = lookup(&t->patterns, key);
  if (instruction) return instruction;
  LLVMModuleRef module =
      target_parse(t, cn_format("define void @f() { %s ret void }", text), nullptr);
  if (!module) return nullptr;
  LLVMBasicBlockRef body = LLVMGetFirstBasicBlock(LLVMGetNamedFunction(module, "f"));
  return remember(&t->patterns, key, LLVMGetFirstInstruction(body));
}

static LLVMValueRef instantiate(Translator *t, LLVMValueRef pattern, LLVMValueRef first) {
  LLVMValueRef instruction = LLVMInstructionClone(pattern);
  LLVMSetOperand(instruction, 0, first);
  LLVMInsertIntoBuilder(t->builder, instruction);
  return instruction;
}

// --- Members of aggregates ---

// An insertvalue if there is a `member`, else an extractvalue. Descriptors make these frequent, so
// they are found by the attribute of their position rather than by their text.
static LLVMValueRef member_pattern(Translator *t, LLVMValueRef aggregate, LLVMValueRef member,
                                   CnInts position) {
  CnInts parts = cn_ints((intptr_t)LLVMTypeOf(aggregate), member != nullptr);
  cn_append(&parts, position);
  uint64_t key = target_key(t, parts);
  LLVMValueRef found = lookup(&t->patterns, key);
  if (found) return found;
  const char *text = cn_format("%s %s poison", member ? "insertvalue" : "extractvalue",
                               type_text(LLVMTypeOf(aggregate)));
  if (member) text = cn_format("%s, %s poison", text, type_text(LLVMTypeOf(member)));
  CN_FOR (index, position) text = cn_format("%s, %" PRId64, text, index);
  return remember(&t->patterns, key, pattern(t, text));
}

// Constants, which fold, and named structs are taken apart one level at a time.
LLVMValueRef target_extract(Translator *t, LLVMValueRef aggregate, CnInts position) {
  LLVMValueRef deep = position.count > 1 && !LLVMIsConstant(aggregate)
                          ? member_pattern(t, aggregate, nullptr, position)
                          : nullptr;
  if (deep) return instantiate(t, deep, aggregate);
  CN_FOR (index, position) aggregate = LLVMBuildExtractValue(t->builder, aggregate, index, "");
  return aggregate;
}

LLVMValueRef target_insert(Translator *t, LLVMValueRef aggregate, LLVMValueRef member,
                           CnInts position) {
  if (!position.count) return member;
  if (position.count > 1) {
    bool folds = LLVMIsConstant(aggregate) && LLVMIsConstant(member);
    LLVMValueRef deep = folds ? nullptr : member_pattern(t, aggregate, member, position);
    if (deep) {
      LLVMValueRef instruction = instantiate(t, deep, aggregate);
      LLVMSetOperand(instruction, 1, member);
      return instruction;
    }
    LLVMValueRef inner = LLVMBuildExtractValue(t->builder, aggregate, position.items[0], "");
    member = target_insert(t, inner, member, cn_slice(position, 1, position.count));
  }
  return LLVMBuildInsertValue(t->builder, aggregate, member, position.items[0], "");
}

// --- The rest ---

LLVMValueRef target_alloca(Translator *t, LLVMTypeRef element, LLVMValueRef count, int64_t space,
                           bool in_alloca) {
  LLVMValueRef plain = LLVMBuildArrayAlloca(t->builder, element, count, "");
  if (!in_alloca && LLVMGetPointerAddressSpace(LLVMTypeOf(plain)) == space) return plain;
  LLVMValueRef special =
      pattern(t, cn_format("alloca %s%s, i32 1, align %u, addrspace(%" PRId64 ")",
                           in_alloca ? "inalloca " : "", type_text(element),
                           LLVMGetAlignment(plain), space));
  if (!special) {
    refuse(t, "cannot put a named struct in another address space or among the arguments");
    return plain;
  }
  LLVMInstructionEraseFromParent(plain);
  return instantiate(t, special, count);
}

// The parser knows which types go into the name of each intrinsic, and checks the signature.
LLVMValueRef target_declare_intrinsic(Translator *t, CnStr name, LLVMTypeRef signature) {
  unsigned count = LLVMCountParamTypes(signature);
  LLVMTypeRef *params = (LLVMTypeRef *)cn_scratch_zeroed(count + 1, sizeof(LLVMTypeRef));
  LLVMGetParamTypes(signature, params);
  const char *arguments = "";
  for (unsigned i = 0; i < count; i++)
    arguments = cn_format("%s%s%s %s", arguments, i ? ", " : "", type_text(params[i]),
                          LLVMGetTypeKind(params[i]) == LLVMMetadataTypeKind ? "!{}" : "undef");
  LLVMValueRef call = nullptr;
  if (LLVMLookupIntrinsicID(name.data, name.size) && !memchr(name.data, '"', name.size))
    call = pattern(t, cn_format("call %s @\"%.*s\"(%s)", type_text(LLVMGetReturnType(signature)),
                                CN_STR_ARG(name), arguments));
  if (!call || !LLVMIsACallInst(call)) {
    refuse(t, "calls '%.*s' as %s, but LLVM has no such intrinsic", CN_STR_ARG(name),
           type_text(signature));
    return nullptr;
  }
  size_t size;
  const char *overload = LLVMGetValueName2(LLVMGetCalledValue(call), &size);
  LLVMValueRef declared = LLVMGetNamedFunction(t->module, overload);
  return declared ? declared : LLVMAddFunction(t->module, overload, signature);
}

LLVMValueRef target_dso_local_equivalent(Translator *t, LLVMValueRef function) {
  LLVMModuleRef module =
      target_parse(t, "declare void @f() @g = global ptr dso_local_equivalent @f", nullptr);
  LLVMReplaceAllUsesWith(LLVMGetFirstFunction(module), function);
  return LLVMGetInitializer(LLVMGetFirstGlobal(module));
}

LLVMMetadataRef target_distinct_empty_node(Translator *t) {
  LLVMValueRef node;
  LLVMGetNamedMetadataOperands(target_parse(t, "!a = !{!0} !0 = distinct !{}", nullptr), "a",
                               &node);
  return LLVMValueAsMetadata(node);
}

// --- Folding ---

static bool may_fold(LLVMValueRef value) {
  if (LLVMIsAConstantExpr(value)) return true;
  if (!LLVMIsABinaryOperator(value) && !LLVMIsACastInst(value) && !LLVMIsACmpInst(value))
    return false;
  for (int i = 0; i < LLVMGetNumOperands(value); i++)
    if (!LLVMIsConstant(LLVMGetOperand(value, i))) return false;
  return true;
}

// Lets instcombine simplify a function that returns `value`. Null if that is no constant.
static LLVMValueRef simplify(Translator *t, LLVMValueRef value) {
  LLVMValueRef function =
      LLVMAddFunction(t->module, "", LLVMFunctionType(LLVMTypeOf(value), nullptr, 0, false));
  LLVMBasicBlockRef body = LLVMAppendBasicBlockInContext(t->context, function, "");
  LLVMBuilderRef builder = LLVMCreateBuilderInContext(t->context);
  LLVMPositionBuilderAtEnd(builder, body);
  if (!LLVMIsConstant(value)) LLVMInsertIntoBuilder(builder, value = LLVMInstructionClone(value));
  LLVMBuildRet(builder, value);
  LLVMDisposeBuilder(builder);
  LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
  LLVMConsumeError(
      LLVMRunPassesOnFunction(function, "instcombine<no-verify-fixpoint>", nullptr, options));
  LLVMDisposePassBuilderOptions(options);
  LLVMValueRef result = LLVMIsAConstant(LLVMGetOperand(LLVMGetBasicBlockTerminator(body), 0));
  LLVMDeleteFunction(function);
  return result;
}

// The builder of the C API folds without the data layout, so it leaves even a size such as
// ptrtoint(gep null) as it is. Few values get past may_fold, and equal ones are folded once.
LLVMValueRef target_fold(Translator *t, LLVMValueRef value) {
  if (!may_fold(value)) return value;
  if (LLVMIsConstant(value)) {
    LLVMValueRef known = lookup(&t->folded, (uintptr_t)value);
    if (!known) known = remember(&t->folded, (uintptr_t)value, simplify(t, value));
    return known ? known : value;
  }
  LLVMValueRef constant = simplify(t, value);
  if (!constant) return value;
  LLVMInstructionEraseFromParent(value);
  return constant;
}
