// What the parts of the translation from the llvm dialect to LLVM IR share.
#ifndef CAIRN_TARGET_TRANSLATOR_H
#define CAIRN_TARGET_TRANSLATOR_H

#include "cairn/cairn.h"
#include "cairn/dialects/llvm_utils.h"

#include <llvm-c/Core.h>

typedef CN_LIST(LLVMValueRef) Values;
typedef CN_LIST(LLVMTypeRef) Types;
typedef CN_LIST(LLVMMetadataRef) Nodes;

// After an error the calls below still return something harmless, and the translation stops at the
// end of the current op.
typedef struct {
  CnContext *ctx;
  LLVMContextRef context;
  LLVMModuleRef module;
  LLVMBuilderRef builder;
  CnOp root, op;         // the module, and the op that is being translated
  LLVMMetadataRef scope; // the subprogram of the current function, if it has one
  bool for_back_end;     // machine code follows, rather than text to compare with MLIR's
  bool failed;
  // Scratch memory is rewound after each op, so all below is on the heap.
  union {
    struct {
      CnTable made;               // what each type, function and piece of metadata became
      CnTable symbols;            // by the string attribute of their name
      CnTable annotated;          // by the definition of an op: see metadata.c
      CnTable folded;             // by constant expression
      CnTable tags;               // for llvm_find_tag
      CnTable patterns;           // and intrinsics, by their text or a target_key: see patterns.c
      CnTable debug_numbers;      // by attribute: 1 for the first of `debug_nodes`
      CnTable located, locations; // whether a location was converted in some place, and to what
    };
    CnTable tables[9];
  };
  CN_VEC(LLVMBasicBlockRef) blocks; // by their notes
  CN_VEC(LLVMModuleRef) helpers;    // the modules that hold the patterns
  // The first debug node that is needed makes all of them: see debug_nodes.c.
  CN_VEC(LLVMMetadataRef) debug_nodes;
  LLVMDIBuilderRef debug_builder; // null until then
} Translator;

// Tables and notes hold pointers.
static inline void *as_pointer(uintptr_t bits) {
  void *pointer;
  memcpy((void *)&pointer, &bits, sizeof pointer);
  return pointer;
}

static inline void *lookup(const CnTable *table, uint64_t key) {
  return as_pointer(cn_table_get(table, key));
}

static inline void *remember(CnTable *table, uint64_t key, void *pointer) {
  cn_table_set(table, key, (uintptr_t)pointer);
  return pointer;
}

// One key for several words.
static inline uint64_t target_key(Translator *t, CnInts words) {
  return cn_dense_int_array_attr(t->ctx, 64, words).bits;
}

// Reports the first error of a translation, at the current op.
#define refuse(t, ...)                                                                             \
  ((void)((t)->failed || cn_op_error((t)->op, __VA_ARGS__)), (t)->failed = true)

static inline LLVMValueRef int_constant(Translator *t, int width, int64_t value) {
  return LLVMConstInt(LLVMIntTypeInContext(t->context, width), value, true);
}

// --- module.c and data_layout.c ---

// Fills the empty `target`. Its data layout and triple stay, if it has them.
bool target_translate(CnOp module, LLVMModuleRef target, bool for_back_end);
void target_set_data_layout(Translator *t, CnOp module);
// The function, global or alias that a symbol reference names.
LLVMValueRef target_symbol(Translator *t, CnAttr reference);
// Copies a string that LLVM made to scratch memory, and frees it.
const char *target_take_message(char *message);

// --- types.c and constants.c ---

LLVMTypeRef target_type(Translator *t, CnType type);
// Of a vector, an array or a struct; -1 for a type that has no fixed number of members.
int64_t target_member_count(LLVMTypeRef type);
LLVMTypeRef target_member_type(LLVMTypeRef type, int64_t index);
LLVMValueRef target_constant(Translator *t, LLVMTypeRef type, CnAttr value);
// A constant of the attribute's own type.
LLVMValueRef target_scalar(Translator *t, CnAttr value);

// --- functions.c ---

LLVMValueRef target_value(Translator *t, CnValue value);
Values target_values(Translator *t, CnValues values);
LLVMBasicBlockRef target_block(Translator *t, CnBlock block);
// Adds the blocks of a function with a body, which any other function may then refer to.
void target_add_blocks(Translator *t, CnOp function);
void target_fill_blocks(Translator *t, CnOp function);
// The constant that the region of a global or an alias returns.
LLVMValueRef target_initializer(Translator *t, CnRegion region);

// --- instructions.c and calls.c. These return the result or the instruction, if there is one. ---

LLVMValueRef target_instruction(Translator *t, CnOp op);
LLVMValueRef target_call(Translator *t, CnOp op);
LLVMValueRef target_inline_asm(Translator *t, CnOp op);
LLVMValueRef target_intrinsic(Translator *t, CnOp op);

// --- attributes.c ---

// `attr` is an integer attribute, or null for none. Returns 0 for none.
unsigned target_alignment(Translator *t, CnAttr attr);
// These take a function or a call. `index` is an LLVMAttributeIndex.
void target_add_attribute(Translator *t, LLVMValueRef to, int index, const char *name,
                          uint64_t value);
void target_add_parameter_attributes(Translator *t, LLVMValueRef to, CnAttr arguments,
                                     CnAttr results);
void target_add_function_attributes(Translator *t, LLVMValueRef function, CnOp op);
void target_add_call_attributes(Translator *t, LLVMValueRef call, CnOp op);

// --- metadata.c and loop_hints.c ---

#define nodes(...) CN_LITERAL(Nodes, LLVMMetadataRef, __VA_ARGS__)
LLVMMetadataRef target_node(Translator *t, Nodes items);
LLVMMetadataRef target_text(Translator *t, CnStr text);
LLVMMetadataRef target_number(Translator *t, int width, int64_t value);
// For a string, an integer, an array of such, or an attribute that stands for metadata.
LLVMMetadataRef target_metadata(Translator *t, CnAttr attr);
// Whether `attr`, which may be null, is a #llvm.loop_annotation or a group of hints in one.
bool target_is_loop_hint(CnAttr attr);
Nodes target_loop_hints(Translator *t, CnAttr annotation);
// To an instruction or a function.
void target_attach(Translator *t, LLVMValueRef to, const char *kind, LLVMMetadataRef node);
// Attaches what the attributes of `op` ask for.
void target_annotate(Translator *t, LLVMValueRef instruction, CnOp op);

// --- debug_uses.c, debug_nodes.c, locations.c and debug.c ---

static inline CnFields target_params(CnAttr attr) {
  return cn_find_def(cn_attr_context(attr), cn_attr_kind(attr))->attrs;
}

typedef struct {
  CnAttr attr;
  CnOp op;
} DebugUse;
typedef CN_LIST(DebugUse) DebugUses;

// The debug attributes that the ops of `module` name, in the order that MLIR meets them.
DebugUses target_debug_uses(CnOp module);
// The subprogram that the location of a function is fused with, or the variables of a global.
CnAttrs target_symbol_descriptions(CnOp symbol);
// For a debug attribute that the module uses. Null after an error.
LLVMMetadataRef target_debug_node(Translator *t, CnAttr attr);
// `scope`, which may be null, is for the parts of `loc` that name none. Null if `loc` has no
// position in a scope.
LLVMMetadataRef target_location(Translator *t, CnLoc loc, LLVMMetadataRef scope);
// Gives the instructions that are built from now on this location.
void target_set_location(Translator *t, CnLoc loc);
// Attaches the descriptions of `op`.
void target_describe_symbol(Translator *t, LLVMValueRef symbol, CnOp op);
// For llvm.intr.dbg.*.
void target_add_debug_record(Translator *t, CnOp op);

// --- patterns.c: what LLVM's C API has no call for ---

// A module that lives as long as the translation. If `text` is not valid, returns null and stores
// LLVM's message in `error`, which may be null.
LLVMModuleRef target_parse(Translator *t, const char *text, const char **error);
// `aggregate[position]`, and `aggregate` with `member` there.
LLVMValueRef target_extract(Translator *t, LLVMValueRef aggregate, CnInts position);
LLVMValueRef target_insert(Translator *t, LLVMValueRef aggregate, LLVMValueRef member,
                           CnInts position);
LLVMValueRef target_alloca(Translator *t, LLVMTypeRef element, LLVMValueRef count, int64_t space,
                           bool in_alloca);
// The overload of the intrinsic `name` for `signature`, or null after an error.
LLVMValueRef target_declare_intrinsic(Translator *t, CnStr name, LLVMTypeRef signature);
LLVMValueRef target_dso_local_equivalent(Translator *t, LLVMValueRef function);
LLVMMetadataRef target_distinct_empty_node(Translator *t);
// `value` folded with the help of the data layout. An instruction that folds is erased.
LLVMValueRef target_fold(Translator *t, LLVMValueRef value);

#endif
