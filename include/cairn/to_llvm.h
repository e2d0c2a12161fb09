// Converting ops to the llvm dialect, with the types and the calling convention of Cairn's own
// passes. Everything but the first section is for rules.
#ifndef CAIRN_TO_LLVM_H
#define CAIRN_TO_LLVM_H

#include "cairn/conversion.h"
#include "cairn/dialects/llvm_utils.h"

// --- Setting up ---

typedef enum { CN_RANGE_IMPROVED, CN_RANGE_BASIC, CN_RANGE_NONE } CnComplexRange;

// {} gives the defaults, but for `complex_range`.
typedef struct {
  int64_t index_width; // 0: what the data layout says, or else 64
  bool bare_pointers, aligned_alloc, generic_functions;
  // Aligns an allocation without inttoptr, so that LLVM still knows that it overlaps no other.
  bool align_by_offset;
  CnComplexRange complex_range;
  const struct VectorToLlvm *vector; // set only by convert-vector-to-llvm
} CnLlvmOptions;

// A conversion with LLVM's types and no rules yet, in which the llvm dialect and casts are legal.
// `options` must outlive it.
CnConversion *cn_llvm_conversion(CnContext *ctx, const CnLlvmOptions *options);

// Adds the rules of each of `dialects`, or of all if there are none. Returns a name that has no
// rules, or an empty string.
CnStr cn_llvm_add_dialects(CnConversion *conversion, CnStrs dialects);

// The pass that lowers `op` a step towards the llvm dialect, or null.
const char *cn_llvm_pass_for(CnOp op);

// --- Types ---

static inline const CnLlvmOptions *cn_llvm_options() { return cn_pattern_data(); }
// What `index` becomes.
CnType cn_llvm_index_type(CnContext *ctx);
// The pointer into a memref's memory space; null if that is not a number.
CnType cn_llvm_pointer_type(CnType memref);
// The converted type of the first result of `op`, or null.
CnType cn_llvm_result_type(CnOp op);

// --- Small pieces of IR ---

// `llvm.mlir.constant(value : index)`, of the converted index type.
CnValue cn_llvm_index(CnBuilder *b, int64_t value);
// `llvm.mlir.constant(value : type)`, for an integer type.
CnValue cn_llvm_int(CnBuilder *b, CnType type, int64_t value);
// A float constant, or a splat for a vector type.
CnValue cn_llvm_float(CnBuilder *b, CnType type, double value);
// Truncates or extends integers to `type`; gives `value` if it has that type.
CnValue cn_llvm_resize(CnBuilder *b, CnValue value, CnType type, CnSign sign);
// The address `count` elements after `base`.
CnValue cn_llvm_advance(CnBuilder *b, CnValue base, CnType element, CnValue count);
// The same with constant indices.
CnValue cn_llvm_member_address(CnBuilder *b, CnValue base, CnType element, CnInts indices);
// Stores `value` in a new stack slot, and gives its address. `one` is the index 1.
CnValue cn_llvm_spill(CnBuilder *b, CnValue value, CnValue one);
// Whether the region of `op` may have several blocks.
bool cn_llvm_may_branch(CnOp op);
// Like cn_block_split, but a run of splits down one block takes linear time. What came before `op`
// is then in `head`.
CnBlock cn_llvm_split_before(CnOp op, CnBlock *head);
// The size of the converted `type` in bytes, as an index.
CnValue cn_llvm_size_of(CnBuilder *b, CnType type);
// Calls a function of the C library or the runtime, and has it declared. `result` may be null.
CnValue cn_llvm_call(CnBuilder *b, const char *name, CnType result, CnValues arguments);
// Prints `text` through the function `printer`, from a new global whose name starts with `name`.
void cn_llvm_print_string(CnBuilder *b, const char *name, CnStr text, const char *printer);

// --- Elementwise ops ---

// Builds the value for scalars or one-dimensional vectors. `type` is that of the result.
typedef CnValue CnLlvmRowBuilder(CnBuilder *b, CnOp op, CnType type, CnValues operands);
// Converts `op` with one call of `build` or, for vectors of more dimensions, one for each row.
bool cn_llvm_by_rows(CnBuilder *b, CnOp op, CnLlvmRowBuilder *build);
// Gives the op that defines `value` the fast-math flags of `op`, and returns `value`.
CnValue cn_llvm_with_flags(CnOp op, CnValue value);
// Whether `op` has an operand or result of floats that LLVM knows only as bits.
bool cn_llvm_has_foreign_floats(CnOp op);
// The rule that makes its `to` op, with the same operands and flags.
bool cn_llvm_one_to_one(CnBuilder *b, CnOp op);
// Converts `op` to the two members of the struct `pair`.
bool cn_llvm_convert_to_pair(CnBuilder *b, CnOp op, CnValue pair);
#define CN_TO_LLVM(from, to) CN_RULE_TO(from, to, cn_llvm_one_to_one)

// --- Memref descriptors. `memref` is always the type before conversion. ---

// The fields of a ranked descriptor; the last two are arrays, which rank 0 lacks.
enum {
  CN_MEMREF_ALLOCATED,
  CN_MEMREF_ALIGNED,
  CN_MEMREF_OFFSET,
  CN_MEMREF_SIZES,
  CN_MEMREF_STRIDES
};
// The fields of an unranked one.
enum { CN_UNRANKED_RANK, CN_UNRANKED_DESCRIPTOR };

CnValue cn_descriptor_field(CnBuilder *b, CnValue descriptor, int field);
// One of the sizes or strides.
CnValue cn_descriptor_item(CnBuilder *b, CnValue descriptor, int field, int dim);
// The aligned pointer, advanced by the offset.
CnValue cn_descriptor_buffer(CnBuilder *b, CnType memref, CnValue descriptor);
// The address of an element. `indices` are converted; `flags` are getelementptr's no-wrap flags.
CnValue cn_descriptor_element(CnBuilder *b, CnType memref, CnValue descriptor, CnValues indices,
                              uint64_t flags);

// These give the descriptor with one more field or item set.
CnValue cn_descriptor_with(CnBuilder *b, CnValue descriptor, int field, CnValue value);
CnValue cn_descriptor_with_item(CnBuilder *b, CnValue descriptor, int field, int dim,
                                CnValue value);
// A descriptor that has only its pointers yet.
CnValue cn_descriptor_start(CnBuilder *b, CnType memref, CnValue allocated, CnValue aligned);
// Whether the type tells all but the pointers, and the descriptor of such a type.
bool cn_descriptor_is_static(CnType memref);
CnValue cn_descriptor_of_static(CnBuilder *b, CnType memref, CnValue allocated, CnValue aligned);
// Sets the offset, the sizes and the strides to those of such a type.
CnValue cn_descriptor_with_static_layout(CnBuilder *b, CnValue descriptor, CnType memref);
// A descriptor is passed to a function as these pieces.
CnTypes cn_descriptor_piece_types(CnType memref);
CnValues cn_descriptor_unpack(CnBuilder *b, CnType memref, CnValue descriptor);
CnValue cn_descriptor_pack(CnBuilder *b, CnType memref, CnValues pieces);
// The size in bytes of the ranked descriptor that an unranked one points to.
CnValue cn_descriptor_ranked_size(CnBuilder *b, CnValue unranked);

#endif
