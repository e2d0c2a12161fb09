// The functions through which the host calls a program, whatever the signature of its entry point.
#include "program.h"

#include <llvm-c/DebugInfo.h>
#include <stdlib.h>

// Walks through an array of CnSlot.
typedef struct {
  LLVMBuilderRef builder;
  LLVMContextRef context;
  LLVMValueRef slots;
  int count;
} Cursor;

static LLVMValueRef number(const Cursor *c, uint64_t value) {
  return LLVMConstInt(LLVMInt64TypeInContext(c->context), value, false);
}

static bool is_vector(LLVMValueRef value) {
  return LLVMGetTypeKind(LLVMTypeOf(value)) == LLVMVectorTypeKind;
}

static LLVMValueRef next_slot(Cursor *c) {
  LLVMValueRef offset = number(c, sizeof(CnSlot) * c->count++);
  return LLVMBuildGEP2(c->builder, LLVMInt8TypeInContext(c->context), c->slots, &offset, 1, "");
}

static LLVMValueRef load_slots(Cursor *c, LLVMTypeRef type) {
  if (target_member_count(type) < 0) {
    LLVMValueRef load = LLVMBuildLoad2(c->builder, type, next_slot(c), "");
    LLVMSetAlignment(load, alignof(CnSlot));
    return load;
  }
  LLVMValueRef whole = LLVMGetPoison(type);
  for (int i = 0; i < target_member_count(type); i++) {
    LLVMValueRef member = load_slots(c, target_member_type(type, i));
    whole = is_vector(whole) ? LLVMBuildInsertElement(c->builder, whole, member, number(c, i), "")
                             : LLVMBuildInsertValue(c->builder, whole, member, i, "");
  }
  return whole;
}

static void store_slots(Cursor *c, LLVMValueRef value) {
  int64_t count = target_member_count(LLVMTypeOf(value));
  if (count < 0) LLVMSetAlignment(LLVMBuildStore(c->builder, value, next_slot(c)), alignof(CnSlot));
  for (int i = 0; i < count; i++)
    store_slots(c, is_vector(value) ? LLVMBuildExtractElement(c->builder, value, number(c, i), "")
                                    : LLVMBuildExtractValue(c->builder, value, i, ""));
}

// Adds a function of `count` pointers that gives nothing, and moves the builder into it.
static LLVMValueRef begin_function(CnProgram *p, LLVMBuilderRef b, const char *name, int count) {
  LLVMTypeRef pointer = LLVMPointerTypeInContext(p->context, 0), inputs[] = {pointer, pointer};
  LLVMValueRef function = LLVMAddFunction(
      p->module, name, LLVMFunctionType(LLVMVoidTypeInContext(p->context), inputs, count, false));
  LLVMPositionBuilderAtEnd(b, LLVMAppendBasicBlockInContext(p->context, function, ""));
  return function;
}

// Returns whether the function takes and gives these numbers of slots.
static bool add_call(CnProgram *p, LLVMBuilderRef b, LLVMValueRef callee, int inputs, int outputs) {
  LLVMValueRef function = begin_function(p, b, ENTRY_CALL, 2);
  Cursor in = {b, p->context, LLVMGetParam(function, 0), 0};
  Cursor out = {b, p->context, LLVMGetParam(function, 1), 0};
  Values arguments = {};
  for (LLVMValueRef param = LLVMGetFirstParam(callee); param; param = LLVMGetNextParam(param))
    cn_push(&arguments, load_slots(&in, LLVMTypeOf(param)));
  LLVMValueRef call = LLVMBuildCall2(b, LLVMGlobalGetValueType(callee), callee,
                                     (LLVMValueRef *)arguments.items, arguments.count, "");
  LLVMSetInstructionCallConv(call, LLVMGetFunctionCallConv(callee));
  if (LLVMGetTypeKind(LLVMTypeOf(call)) != LLVMVoidTypeKind) store_slots(&out, call);
  LLVMBuildRetVoid(b);
  return in.count == inputs && out.count == outputs;
}

typedef struct {
  int64_t order;
  LLVMValueRef function;
} Hook;

static int compare_hooks(const void *a, const void *b) {
  int64_t x = ((const Hook *)a)->order, y = ((const Hook *)b)->order;
  return (x > y) - (x < y);
}

// Replaces the table of constructors or destructors with a function that calls them, by rising
// priority if `direction` is 1 and by falling priority if it is -1.
static void add_hooks(CnProgram *p, LLVMBuilderRef b, const char *name, const char *table_name,
                      int direction) {
  begin_function(p, b, name, 0);
  LLVMValueRef table = LLVMGetNamedGlobal(p->module, table_name);
  LLVMValueRef rows = table ? LLVMGetInitializer(table) : nullptr;
  int count = rows ? LLVMGetNumOperands(rows) : 0;
  Hook *hooks = cn_scratch_zeroed(count + 1, sizeof *hooks);
  for (int i = 0; i < count; i++) {
    LLVMValueRef row = LLVMGetAggregateElement(rows, i);
    int64_t priority = LLVMConstIntGetSExtValue(LLVMGetAggregateElement(row, 0));
    hooks[i] = (Hook){direction * (priority * count + i), LLVMGetAggregateElement(row, 1)};
  }
  qsort(hooks, count, sizeof *hooks, compare_hooks);
  LLVMTypeRef type = LLVMFunctionType(LLVMVoidTypeInContext(p->context), nullptr, 0, false);
  for (int i = 0; i < count; i++) LLVMBuildCall2(b, type, hooks[i].function, nullptr, 0, "");
  LLVMBuildRetVoid(b);
  if (table) LLVMDeleteGlobal(table);
}

static void hide_definitions(LLVMModuleRef module) {
  CN_FOR (symbol, target_symbols(module)) {
    if (LLVMIsDeclaration(symbol) || LLVMGetLinkage(symbol) == LLVMAppendingLinkage) continue;
    LLVMSetLinkage(symbol, LLVMInternalLinkage);
  }
}

bool cn_program_set_entry(CnProgram *program, const char *name, int arguments, int results) {
  LLVMValueRef callee = LLVMGetNamedFunction(program->module, name);
  if (!callee || LLVMIsDeclaration(callee))
    return program_error(program, "the lowered program does not define '%s'", name);
  LLVMStripModuleDebugInfo(program->module); // no debugger sees code that is loaded here
  hide_definitions(program->module);
  LLVMBuilderRef builder = LLVMCreateBuilderInContext(program->context);
  bool fits = add_call(program, builder, callee, arguments, results);
  add_hooks(program, builder, ENTRY_START, "llvm.global_ctors", 1);
  add_hooks(program, builder, ENTRY_FINISH, "llvm.global_dtors", -1);
  LLVMDisposeBuilder(builder);
  if (!fits) return program_error(program, "the passes changed the signature of '%s'", name);
  return target_run_passes(program, "globaldce");
}
