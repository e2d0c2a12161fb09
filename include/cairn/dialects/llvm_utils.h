// Taking the types of the llvm dialect apart, and building the ops that need more than their
// generated builders.
#ifndef CAIRN_DIALECTS_LLVM_UTILS_H
#define CAIRN_DIALECTS_LLVM_UTILS_H

#include "cairn/dialects/llvm.h"

// --- Types. Pointers are llvm_pointer(ctx, 0), and void is llvm_void_type(ctx). ---

CnType llvm_pointer(CnContext *ctx, int64_t address_space);
CnType llvm_array_of(CnType element, int64_t size);
// A struct without a name.
CnType llvm_struct_of(CnContext *ctx, CnTypes fields);
// `result` may be null, for void.
CnType llvm_signature(CnContext *ctx, CnType result, CnTypes params, bool is_variadic);

static inline bool llvm_is_pointer(CnType type) { return cn_type_is(type, LLVM_PTR_TYPE); }
static inline bool llvm_is_array(CnType type) { return cn_type_is(type, LLVM_ARRAY_TYPE); }
static inline bool llvm_is_struct(CnType type) { return cn_type_is(type, LLVM_STRUCT_TYPE); }
static inline bool llvm_is_void(CnType type) { return cn_type_is(type, LLVM_VOID_TYPE); }
// Whether LLVM has the type, and all that is inside it.
bool llvm_is_compatible(CnType type);

// Empty for an opaque struct.
CnTypes llvm_struct_fields(CnType type);
CnTypes llvm_signature_params(CnType signature);
// Empty for void.
CnTypes llvm_signature_results(CnType signature);
// The type at `position` in nested arrays and structs; null if there is none.
CnType llvm_member_type(CnType aggregate, CnInts position);

// --- Debug information. `attr` may be null. ---

// A subprogram or a lexical block.
bool llvm_is_di_local_scope(CnAttr attr);

// --- Ops ---

// An llvm.mlir.constant of an integer type.
CnValue llvm_int_constant(CnBuilder *b, CnType type, int64_t value);

// Among the indices of an llvm.getelementptr, stands for its next dynamic index.
#define LLVM_DYNAMIC_INDEX INT32_MIN

// An llvm.func without a body. `linkage` is external.
CnOp llvm_build_func(CnBuilder *b, CnStr name, CnType signature);
// Calls the llvm.func `function`.
CnOp llvm_build_call(CnBuilder *b, CnOp function, CnValues arguments);
// The signature that an llvm.call or llvm.invoke calls with.
CnType llvm_callee_signature(CnOp call);
// The first llvm.blocktag of `function` with `tag`, or null. `index` notes the tags of each
// function that it is asked about, and holds until one of those changes.
CnOp llvm_find_tag(CnTable *index, CnOp function, CnAttr tag);

#endif
