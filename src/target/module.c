// The ops of a module: first all symbols are declared, so that any definition can use any of them.
#include "translator.h"

#include "cairn/dialects/builtin.h"
#include "cairn/target.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/Comdat.h>
#include <llvm-c/DebugInfo.h>
#include <stdlib.h>

const char *target_take_message(char *message) {
  const char *copy = cn_format("%s", message ? message : "");
  LLVMDisposeMessage(message);
  return copy;
}

LLVMValueRef target_symbol(Translator *t, CnAttr reference) {
  LLVMValueRef symbol = lookup(&t->symbols, cn_symbol_ref_path(reference).items[0].bits);
  if (symbol) return symbol;
  refuse(t, "refers to %s, which is no function or global", cn_attr_text(reference));
  return LLVMGetPoison(LLVMPointerTypeInContext(t->context, 0));
}

// --- Declaring ---

static void set_linkage(LLVMValueRef symbol, CnOp op) {
  static const LLVMLinkage linkages[] = {[LLVM_LINKAGE_EXTERNAL] = LLVMExternalLinkage,
                                         [LLVM_LINKAGE_AVAILABLE_EXTERNALLY] =
                                             LLVMAvailableExternallyLinkage,
                                         [LLVM_LINKAGE_LINKONCE] = LLVMLinkOnceAnyLinkage,
                                         [LLVM_LINKAGE_LINKONCE_ODR] = LLVMLinkOnceODRLinkage,
                                         [LLVM_LINKAGE_WEAK] = LLVMWeakAnyLinkage,
                                         [LLVM_LINKAGE_WEAK_ODR] = LLVMWeakODRLinkage,
                                         [LLVM_LINKAGE_APPENDING] = LLVMAppendingLinkage,
                                         [LLVM_LINKAGE_INTERNAL] = LLVMInternalLinkage,
                                         [LLVM_LINKAGE_PRIVATE] = LLVMPrivateLinkage,
                                         [LLVM_LINKAGE_EXTERN_WEAK] = LLVMExternalWeakLinkage,
                                         [LLVM_LINKAGE_COMMON] = LLVMCommonLinkage};
  // The C API cannot set dso_local, but a symbol that was once hidden keeps it.
  if (llvm_linked_dso_local(op)) LLVMSetVisibility(symbol, LLVMHiddenVisibility);
  LLVMSetLinkage(symbol, linkages[llvm_linked_linkage(op)]);
  LLVMSetVisibility(symbol, (LLVMVisibility)llvm_linked_visibility_(op));
  CnAttr unnamed = llvm_linked_unnamed_addr(op);
  if (cn_some(unnamed)) LLVMSetUnnamedAddress(symbol, (LLVMUnnamedAddr)cn_attr_enum(unnamed));
}

// Each of the attributes may be null.
static void place(Translator *t, LLVMValueRef symbol, CnAttr section, CnAttr alignment,
                  CnAttr comdat) {
  if (cn_some(section)) LLVMSetSection(symbol, cn_attr_string(section).data);
  if (cn_some(alignment)) LLVMSetAlignment(symbol, target_alignment(t, alignment));
  CnOp selector = cn_some(comdat) ? cn_symbol_lookup(t->op, comdat) : CN_NO_OP;
  if (!cn_op_is(selector, LLVM_COMDAT_SELECTOR)) return;
  LLVMComdatRef group =
      LLVMGetOrInsertComdat(t->module, llvm_comdat_selector_sym_name(selector).data);
  LLVMSetComdatSelectionKind(group, (LLVMComdatSelectionKind)llvm_comdat_selector_comdat(selector));
  LLVMSetComdat(symbol, group);
}

static void attach_ints(Translator *t, LLVMValueRef function, const char *kind, CnAttr ints) {
  if (cn_null(ints)) return;
  Nodes items = {};
  if (cn_attr_is(ints, CN_ATTR_INTEGER))
    cn_push(&items, target_metadata(t, ints));
  else
    CN_FOR (value, cn_attr_ints(ints)) cn_push(&items, target_number(t, 32, value));
  target_attach(t, function, kind, target_node(t, items));
}

static void attach_hints(Translator *t, LLVMValueRef function, CnOp op) {
  CnAttr count = llvm_func_function_entry_count(op), hint = llvm_func_vec_type_hint(op);
  if (cn_some(count))
    target_attach(t, function, "prof",
                  target_node(t, nodes(target_text(t, cn_str("function_entry_count")),
                                       target_metadata(t, count))));
  if (cn_some(hint)) {
    LLVMValueRef sample = LLVMGetUndef(target_type(t, llvm_vec_type_hint_attr_hint(hint)));
    target_attach(
        t, function, "vec_type_hint",
        target_node(t, nodes(LLVMValueAsMetadata(sample),
                             target_number(t, 32, llvm_vec_type_hint_attr_is_signed(hint)))));
  }
  attach_ints(t, function, "work_group_size_hint", llvm_func_work_group_size_hint(op));
  attach_ints(t, function, "reqd_work_group_size", llvm_func_reqd_work_group_size(op));
  attach_ints(t, function, "intel_reqd_sub_group_size", llvm_func_intel_reqd_sub_group_size(op));
}

static LLVMValueRef declare_function(Translator *t, CnOp op, const char *name) {
  LLVMValueRef function =
      LLVMAddFunction(t->module, name, target_type(t, llvm_func_function_type(op)));
  LLVMSetFunctionCallConv(function, llvm_func_cconv(op));
  CnAttr collector = llvm_func_garbage_collector(op);
  if (cn_some(collector)) LLVMSetGC(function, cn_attr_string(collector).data);
  CnAttr section = cn_region_block_count(llvm_func_body(op)) ? llvm_func_section(op) : CN_NO_ATTR;
  place(t, function, section, llvm_func_alignment(op), llvm_func_comdat(op));
  target_add_function_attributes(t, function, op);
  attach_hints(t, function, op);
  remember(&t->made, op.bits, function);
  target_add_blocks(t, op);
  return function;
}

static LLVMValueRef declare_global(Translator *t, CnOp op, const char *name) {
  LLVMValueRef global =
      LLVMAddGlobalInAddressSpace(t->module, target_type(t, llvm_mlir_global_global_type(op)), name,
                                  llvm_mlir_global_addr_space(op));
  LLVMSetGlobalConstant(global, llvm_mlir_global_constant(op));
  LLVMSetThreadLocal(global, llvm_mlir_global_thread_local_(op));
  LLVMSetExternallyInitialized(global, llvm_mlir_global_externally_initialized(op));
  place(t, global, llvm_mlir_global_section(op), llvm_mlir_global_alignment(op),
        llvm_mlir_global_comdat(op));
  return global;
}

// It stands for poison until it is defined.
static LLVMValueRef declare_alias(Translator *t, CnOp op, const char *name) {
  CnOp end = cn_block_last(cn_region_entry(llvm_mlir_alias_initializer(op)));
  LLVMTypeRef pointer = target_type(t, cn_value_type(llvm_return_arg(end)));
  LLVMValueRef alias =
      LLVMAddAlias2(t->module, target_type(t, llvm_mlir_alias_alias_type(op)),
                    LLVMGetPointerAddressSpace(pointer), LLVMGetPoison(pointer), name);
  LLVMSetThreadLocal(alias, llvm_mlir_alias_thread_local_(op));
  return alias;
}

static LLVMValueRef declare_ifunc(Translator *t, CnOp op, const char *name) {
  return LLVMAddGlobalIFunc(
      t->module, name, strlen(name), target_type(t, llvm_mlir_ifunc_i_func_type(op)),
      llvm_mlir_ifunc_address_space(op), LLVMGetPoison(LLVMPointerTypeInContext(t->context, 0)));
}

static void declare(Translator *t, CnOp op) {
  if (!cn_op_in_class(op, LLVM_LINKED)) return;
  const char *name = llvm_linked_sym_name(op).data;
  LLVMValueRef symbol = cn_op_is(op, LLVM_FUNC)          ? declare_function(t, op, name)
                        : cn_op_is(op, LLVM_MLIR_GLOBAL) ? declare_global(t, op, name)
                        : cn_op_is(op, LLVM_MLIR_ALIAS)  ? declare_alias(t, op, name)
                                                         : declare_ifunc(t, op, name);
  set_linkage(symbol, op);
  target_describe_symbol(t, symbol, op);
  remember(&t->symbols, cn_symbol_name(op).bits, symbol);
}

// --- Defining ---

static void define_global(Translator *t, CnOp op, LLVMValueRef global) {
  LlvmLinkage linkage = llvm_mlir_global_linkage(op);
  LLVMTypeRef type = LLVMGlobalGetValueType(global);
  if (linkage == LLVM_LINKAGE_EXTERN_WEAK) return;
  LLVMValueRef value = linkage == LLVM_LINKAGE_EXTERNAL ? nullptr : LLVMGetUndef(type);
  if (cn_some(llvm_mlir_global_value(op)))
    value = target_constant(t, type, llvm_mlir_global_value(op));
  else if (cn_region_block_count(llvm_mlir_global_initializer(op)))
    value = target_initializer(t, llvm_mlir_global_initializer(op));
  if (value && !t->failed) LLVMSetInitializer(global, value);
}

static void define_symbol(Translator *t, CnOp op) {
  LLVMValueRef symbol = lookup(&t->symbols, cn_symbol_name(op).bits);
  if (cn_op_is(op, LLVM_MLIR_GLOBAL)) {
    define_global(t, op, symbol);
  } else if (cn_op_is(op, LLVM_MLIR_ALIAS)) {
    LLVMValueRef value = target_initializer(t, llvm_mlir_alias_initializer(op));
    if (!t->failed) LLVMAliasSetAliasee(symbol, value);
  } else if (cn_op_is(op, LLVM_MLIR_IFUNC)) {
    LLVMSetGlobalIFuncResolver(symbol, target_symbol(t, llvm_mlir_ifunc_resolver(op)));
  } else if (cn_region_block_count(llvm_func_body(op))) {
    CnAttr personality = llvm_func_personality(op);
    if (cn_some(personality)) LLVMSetPersonalityFn(symbol, target_symbol(t, personality));
    target_fill_blocks(t, op);
  }
}

// Appends to the table of constructors or destructors, by making it anew.
static void add_hooks(Translator *t, const char *name, CnAttr functions, CnInts priorities,
                      CnAttr data) {
  LLVMTypeRef pointer = LLVMPointerTypeInContext(t->context, 0);
  LLVMTypeRef fields[] = {LLVMInt32TypeInContext(t->context), pointer, pointer};
  LLVMTypeRef row = LLVMStructTypeInContext(t->context, fields, CN_COUNT(fields), false);
  Values rows = {};
  LLVMValueRef old = LLVMGetNamedGlobal(t->module, name);
  if (old && (LLVMGetFirstUse(old) || !LLVMGetInitializer(old))) {
    refuse(t, "needs the name '%s', which a global has", name);
    return;
  }
  for (int i = 0; old && i < LLVMGetNumOperands(LLVMGetInitializer(old)); i++)
    cn_push(&rows, LLVMGetOperand(LLVMGetInitializer(old), i));
  if (old) LLVMDeleteGlobal(old);
  for (int i = 0; i < priorities.count; i++) {
    LLVMValueRef members[] = {int_constant(t, 32, priorities.items[i]),
                              target_symbol(t, cn_at(cn_attr_items(functions), i)),
                              target_constant(t, pointer, cn_at(cn_attr_items(data), i))};
    cn_push(&rows, LLVMConstNamedStruct(row, members, CN_COUNT(members)));
  }
  LLVMValueRef table = LLVMAddGlobal(t->module, LLVMArrayType2(row, rows.count), name);
  LLVMSetLinkage(table, LLVMAppendingLinkage);
  LLVMSetInitializer(table, LLVMConstArray2(row, (LLVMValueRef *)rows.items, rows.count));
}

static void add_named_node(Translator *t, const char *name, LLVMMetadataRef node) {
  LLVMAddNamedMetadataOperand(t->module, name, LLVMMetadataAsValue(t->context, node));
}

static void add_flag(Translator *t, LlvmFlagBehavior behavior, CnStr key, LLVMMetadataRef value) {
  add_named_node(t, "llvm.module.flags",
                 target_node(t, nodes(target_number(t, 32, behavior), target_text(t, key), value)));
}

static void add_flags(Translator *t, CnAttr flags) {
  CN_FOR (flag, cn_attr_items(flags)) {
    CnAttr value = llvm_mlir_module_flag_attr_value(flag);
    add_flag(t, llvm_mlir_module_flag_attr_behavior(flag), llvm_mlir_module_flag_attr_key(flag),
             cn_attr_is(value, CN_ATTR_INTEGER) ? target_number(t, 32, cn_attr_int(value))
                                                : target_metadata(t, value));
  }
}

static void define(Translator *t, CnOp op) {
  switch (cn_op_kind(op)) {
  case LLVM_MLIR_GLOBAL_CTORS:
    add_hooks(t, "llvm.global_ctors", llvm_mlir_global_ctors_ctors(op),
              llvm_mlir_global_ctors_priorities(op), llvm_mlir_global_ctors_data(op));
    break;
  case LLVM_MLIR_GLOBAL_DTORS:
    add_hooks(t, "llvm.global_dtors", llvm_mlir_global_dtors_dtors(op),
              llvm_mlir_global_dtors_priorities(op), llvm_mlir_global_dtors_data(op));
    break;
  case LLVM_LINKER_OPTIONS:
    add_named_node(t, "llvm.linker.options", target_metadata(t, llvm_linker_options_options(op)));
    break;
  case LLVM_MODULE_FLAGS: add_flags(t, llvm_module_flags_flags(op)); break;
  case LLVM_COMDAT:           // its selectors are made where they are used
  case BUILTIN_MODULE: break; // a nested module is a program of its own
  default:
    if (cn_op_in_class(op, LLVM_LINKED))
      define_symbol(t, op);
    else if (!cn_op_has(op, CN_TRAIT_CONSTANT) || cn_op_dialect(op) != &llvm_dialect)
      refuse(t, "has no LLVM IR in a module; --lower-to-llvm takes other dialects to llvm");
  }
}

// --- The module ---

// "" if the module has no such string.
static const char *setting(CnOp module, const char *name) {
  CnAttr value = cn_op_named_attr(module, cn_str(name));
  return cn_attr_is(value, CN_ATTR_STRING) ? cn_attr_string(value).data : "";
}

static void apply_settings(Translator *t, CnOp module) {
  if (!*LLVMGetTarget(t->module)) {
    target_set_data_layout(t, module);
    LLVMSetTarget(t->module, setting(module, "llvm.target_triple"));
  }
  CnAttr assembly = cn_op_named_attr(module, cn_str("llvm.module_asm"));
  if (!cn_attr_is(assembly, CN_ATTR_ARRAY)) return;
  CN_FOR (line, cn_attr_items(assembly))
    if (cn_attr_is(line, CN_ATTR_STRING))
      LLVMAppendModuleInlineAsm(t->module, cn_attr_string(line).data, cn_attr_string(line).size);
}

static void for_each_op(Translator *t, CnOp module, void (*step)(Translator *, CnOp)) {
  CN_FOR_OPS (op, cn_region_entry(builtin_module_body(module))) {
    if (t->failed) return;
    CnScratchMark mark = cn_scratch_mark();
    t->op = op;
    step(t, op);
    cn_scratch_rewind(mark);
  }
}

static void add_default_flag(Translator *t, const char *key, int64_t value) {
  if (!LLVMGetModuleFlag(t->module, key, strlen(key)))
    add_flag(t, LLVM_FLAG_BEHAVIOR_WARNING, cn_str(key), target_number(t, 32, value));
}

static void finish(Translator *t, CnOp module) {
  CnStr ident = cn_str(setting(module, "llvm.ident"));
  CnStr command = cn_str(setting(module, "llvm.commandline"));
  if (ident.size) add_named_node(t, "llvm.ident", target_node(t, nodes(target_text(t, ident))));
  if (command.size)
    add_named_node(t, "llvm.commandline", target_node(t, nodes(target_text(t, command))));
  add_default_flag(t, "Debug Info Version", LLVMDebugMetadataVersion());
  if (t->debug_builder && strstr(LLVMGetTarget(t->module), "-windows-msvc"))
    add_default_flag(t, "CodeView", 1);
}

// The first function of the module that LLVM finds fault with, or else the module.
static CnOp culprit(Translator *t) {
  CN_FOR_OPS (op, cn_region_entry(builtin_module_body(t->root))) {
    LLVMValueRef function = lookup(&t->made, op.bits);
    if (function && !LLVMIsDeclaration(function) &&
        LLVMVerifyFunction(function, LLVMReturnStatusAction))
      return op;
  }
  return t->root;
}

static void verify(Translator *t) {
  char *message = nullptr;
  bool is_broken = LLVMVerifyModule(t->module, LLVMReturnStatusAction, &message);
  const char *reason = target_take_message(message);
  if (!is_broken) return;
  t->op = culprit(t);
  refuse(t, "is not valid as LLVM IR: %s", reason);
}

static void release(Translator *t) {
  LLVMDisposeBuilder(t->builder);
  if (t->debug_builder) LLVMDisposeDIBuilder(t->debug_builder);
  for (int i = 0; i < CN_COUNT(t->tables); i++) cn_table_free(&t->tables[i]);
  free((void *)t->blocks.items);
  free((void *)t->helpers.items);
  free((void *)t->debug_nodes.items);
}

bool target_translate(CnOp module, LLVMModuleRef target, bool for_back_end) {
  CnScratchMark mark = cn_scratch_mark();
  LLVMContextRef context = LLVMGetModuleContext(target);
  Translator t = {.ctx = cn_op_context(module),
                  .context = context,
                  .module = target,
                  .root = module,
                  .op = module,
                  .for_back_end = for_back_end,
                  .builder = LLVMCreateBuilderInContext(context)};
  for (int i = 0; i < CN_COUNT(t.tables); i++) t.tables[i].on_heap = true;
  apply_settings(&t, module);
  for_each_op(&t, module, declare);
  for_each_op(&t, module, define);
  CN_FOR (helper, t.helpers) LLVMDisposeModule(helper);
  if (!t.failed) finish(&t, module);
  if (!t.failed) verify(&t);
  release(&t);
  cn_scratch_rewind(mark);
  return !t.failed;
}

LLVMModuleRef cn_translate_to_llvm(CnOp module, LLVMContextRef context) {
  LLVMModuleRef target = LLVMModuleCreateWithNameInContext("LLVMDialectModule", context);
  if (target_translate(module, target, false)) return target;
  LLVMDisposeModule(target);
  return nullptr;
}
