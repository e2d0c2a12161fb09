// What the files of the vector dialect share.
#ifndef CAIRN_VECTOR_INTERNAL_H
#define CAIRN_VECTOR_INTERNAL_H

#include "cairn/dialects/arith_utils.h"
#include "cairn/dialects/ub.h"
#include "cairn/dialects/vector_utils.h"
#include "vector_hooks.h"

// The most elements that an op lists one by one. It bounds the memory that one line can ask for.
enum { VECTOR_MAX_ELEMENT_LIST = 1 << 20 };

// The operands of a vector.contract, and their indexing maps.
enum { LHS, RHS, ACC };

static inline CnType type_of(CnValue value) { return cn_value_type(value); }
static inline CnInts shape_of(CnValue value) { return vector_shape(cn_value_type(value)); }
static inline bool is_poison(CnAttr attr) { return cn_attr_is(attr, UB_POISON_ATTR); }
static inline bool is_dense(CnAttr attr) { return cn_attr_is(attr, CN_ATTR_DENSE); }

// The last `count` items of a list, and all but the first `count`.
#define last_items(list, n) cn_slice(list, (list).count - (n), (list).count)
#define items_from(list, n) cn_slice(list, n, (list).count)

// Report on `op` unless the types are equal; `what` names the first, as in "result".
bool vector_verify_type(CnOp op, const char *what, CnType type, CnType wanted);
bool vector_verify_elements(CnOp op, const char *what, CnType type, CnType wanted);
// Checks that `op` has an index for each dimension of `base`.
bool vector_verify_indices(CnOp op, CnValue base, CnValues indices);
bool vector_verify_kind(CnOp op, VectorKind kind, CnType element);
// Checks the position of a vector.extract or a vector.insert in `type`.
bool vector_verify_position(CnOp op, CnType type, CnInts statics, CnValues dynamics);

// Removes the attribute `name` from those that were parsed, and returns it or null.
CnAttr vector_take_named(CnOpSpec *spec, const char *name);

// The bits of the last dimension of a vector, or of a scalar. Types without a width count as 64.
uint64_t vector_row_bits(CnType type);
// Whether both have equally many elements, whatever vscale is.
bool vector_same_element_count(CnType a, CnType b);
// The operand of the vector.broadcast that defines `value`, or of a vector.shape_cast that only
// adds leading dimensions. Otherwise null.
CnValue vector_broadcast_like_source(CnValue value);
// Whether a vector.transpose moves only dimensions of size 1, and so no element.
bool vector_transpose_keeps_order(CnOp op);
// A vector.constant_mask of `bounds`, each clamped to its dimension of `type`.
CnValue vector_clamped_mask(CnBuilder *b, CnType type, CnInts bounds);
// Makes the indices of a vector.extract or a vector.insert static where they are valid constants.
void vector_fold_position(CnOp op, CnInts shape);
// Whether a constant is small enough, or will be dead, so that folding may make a changed copy.
bool vector_may_copy_constant(CnAttr constant, CnValue holder);
// The box of the dense `source` that starts at `offsets` and is a `type`. Missing trailing offsets
// are 0, and missing leading sizes 1.
CnAttr vector_read_box(CnAttr source, CnInts offsets, CnType type);
// `dest` with the dense elements `part` at `offsets`, likewise.
CnAttr vector_write_box(CnAttr dest, CnAttr part, CnInts offsets);

// The canonicalization patterns that the lowerings apply too, where they are not a whole array.
bool vector_gather_nothing(CnBuilder *b, CnOp op);
bool vector_scatter_nothing(CnBuilder *b, CnOp op);
bool vector_slice_constant_mask(CnBuilder *b, CnOp op);
bool vector_merge_transposes(CnBuilder *b, CnOp op);

static inline bool is_number(CnAttr attr) {
  return cn_attr_is(attr, CN_ATTR_INTEGER) || cn_attr_is(attr, CN_ATTR_FLOAT);
}

static inline bool is_valid_index(int64_t index, int64_t size) {
  return index >= VECTOR_POISON_INDEX && index < size;
}

// Whether a position has neither a dynamic nor a poison index.
static inline bool is_known_position(CnInts position) {
  CN_FOR (index, position)
    if (index < 0) return false;
  return true;
}

#endif
