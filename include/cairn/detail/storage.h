// How the IR lies in memory. This is here only so that accessors can be inline; nothing in it is
// API.
#ifndef CAIRN_DETAIL_STORAGE_H
#define CAIRN_DETAIL_STORAGE_H

#include "cairn/base.h"

// Types, attributes, locations and affine expressions are all interned nodes of this one shape, so
// hashing, walking and alias discovery are written once.
typedef struct CnNode {
  CnKind kind;
  uint32_t hash;
  CnContext *ctx;
  uint64_t value;
  const void *data;
  size_t size;     // of `data`, in bytes
  uint32_t id;     // dense within the context, for side tables
  uint32_t weight; // how many nodes a full spelling takes; saturates
  int child_count;
  uint16_t depth;
  uint16_t flags;
  const struct CnNode *children[]; // some may be null
} CnNode;

// One operand or successor of an op, linked into the use list of its value or block.
typedef struct CnUseData {
  uintptr_t target;
  struct CnUseData *next, **link;
  struct CnOpData *owner;
} CnUseData;

// The four erasable kinds begin with the generation that a live handle has in its top 16 bits.
typedef struct CnValueData {
  uint16_t generation;
  bool is_argument;
  bool is_live; // of an argument, for the removal of dead code
  int index;
  CnType type;
  CnUseData *uses;
  uint64_t printed_name;
} CnValueData;

typedef struct CnArgumentData {
  CnValueData value;
  struct CnBlockData *block;
  CnLoc loc;
} CnArgumentData;

typedef struct CnRegionData {
  uint16_t generation;
  bool control_flow_changed;
  bool knows_dominance; // the intervals of its blocks are up to date
  int block_count;
  CnContext *ctx;
  struct CnOpData *parent;
  struct CnBlockData *first, *last;
  CnTable *_Atomic symbols;
} CnRegionData;

typedef struct CnBlockData {
  uint16_t generation;
  _Atomic int number; // its place in the region, since number_blocks
  CnContext *ctx;
  CnRegionData *parent;
  struct CnBlockData *prev, *next;
  struct CnOpData *first, *last;
  CnUseData *uses;
  CnArgumentData **arguments;
  int argument_count, argument_capacity;
  int enter, leave; // its subtree in the dominator tree; both 0 if it is unreachable
  uint64_t marked;  // the stretch of a task in which its ancestors were told that it changed
  uint64_t visit;   // the last traversal that reached it
} CnBlockData;

// What a context knows about one kind of op, or of dialect type or attribute.
typedef struct CnOpInfo {
  CnContext *ctx;
  const struct CnOpDef *def;
  const struct CnDialectDef *dialect; // null if the op is unregistered
  CnStr name;
  uint64_t traits;
  int attr_count;
  int symbol_name_slot, visibility_slot; // or -1
  bool keeps_type;                       // it has one result, of the type of its first operand
  const CnAttr *attr_names, *attr_defaults;
  const uint8_t *slots_by_name;
} CnOpInfo;

// An op's results lie before it, last first. Its attributes, regions and successors follow it.
typedef struct CnOpData {
  uint16_t generation;
  uint16_t flags;
  CnKind kind;
  const CnOpInfo *info;
  struct CnOpData *prev, *next;
  CnBlockData *block;
  CnUseData *operands;
  int operand_count, result_count, region_count, successor_count;
  uint64_t order; // grows along the block, with gaps
  CnLoc loc;
  CnAttr discardable;
  int operand_capacity;
  int worklist_position;
  CnAttr attrs[];
} CnOpData;

#define CN_GENERATION_SHIFT 48

typedef enum { CN_OBJECT_OP, CN_OBJECT_VALUE, CN_OBJECT_BLOCK, CN_OBJECT_REGION } CnObjectKind;

[[noreturn, gnu::cold]] void cn_misuse_handle(uintptr_t bits, CnObjectKind kind, const char *call);
[[noreturn, gnu::cold]] void cn_misuse_index(const CnOpData *op, const char *what, int index,
                                             int count, const char *call);
[[noreturn, gnu::cold]] void cn_misuse_node(uintptr_t bits, const char *wanted, const char *call);

static inline void *cn_address(uintptr_t bits) {
  return (void *)(bits & (((uintptr_t)1 << CN_GENERATION_SHIFT) - 1));
}

static inline bool cn_is_live(uintptr_t bits) {
  return bits && *(const uint16_t *)cn_address(bits) == bits >> CN_GENERATION_SHIFT;
}

static inline void *cn_object(uintptr_t bits, CnObjectKind kind, const char *call) {
  if (CN_UNLIKELY(!cn_is_live(bits))) cn_misuse_handle(bits, kind, call);
  return cn_address(bits);
}

static inline uintptr_t cn_handle_bits(const void *object) {
  if (!object) return 0;
  return (uintptr_t)object | (uintptr_t)*(const uint16_t *)object << CN_GENERATION_SHIFT;
}

static inline const CnNode *cn_node(uintptr_t bits, const char *wanted, const char *call) {
  if (CN_UNLIKELY(!bits)) cn_misuse_node(bits, wanted, call);
  return (const CnNode *)bits;
}

// A node whose kind is between `first` and `last`.
static inline const CnNode *cn_node_in(uintptr_t bits, CnKind first, CnKind last,
                                       const char *wanted, const char *call) {
  const CnNode *node = (const CnNode *)bits;
  if (CN_UNLIKELY(!node || node->kind - first > last - first)) cn_misuse_node(bits, wanted, call);
  return node;
}

#define CN_OP_DATA(op) ((CnOpData *)cn_object((op).bits, CN_OBJECT_OP, __func__))
#define CN_VALUE_DATA(value) ((CnValueData *)cn_object((value).bits, CN_OBJECT_VALUE, __func__))
#define CN_BLOCK_DATA(block) ((CnBlockData *)cn_object((block).bits, CN_OBJECT_BLOCK, __func__))
#define CN_REGION_DATA(r) ((CnRegionData *)cn_object((r).bits, CN_OBJECT_REGION, __func__))
#define CN_NODE(handle, wanted) cn_node((handle).bits, wanted, __func__)
#define CN_NODE_OF(handle, kind, wanted) cn_node_in((handle).bits, kind, kind, wanted, __func__)

static inline CnValueData *cn_result_data(const CnOpData *op, int index) {
  return (CnValueData *)op - 1 - index;
}

static inline CnOpData *cn_result_owner(const CnValueData *result) {
  return (CnOpData *)(result + 1 + result->index);
}

static inline CnRegionData **cn_regions_data(const CnOpData *op) {
  return (CnRegionData **)(op->attrs + op->info->attr_count);
}

static inline CnUseData *cn_successors_data(const CnOpData *op) {
  return (CnUseData *)(cn_regions_data(op) + op->region_count);
}

// What the accessors of cairn-gen call. `kind` is that of an op or of one of its classes.
void cn_require_class(const CnOpData *op, CnKind kind, const char *call);
CnValue cn_field_operand(const CnOpData *op, int group, const char *call);
CnValue cn_field_result(const CnOpData *op, int group, const char *call);

static inline CnOpData *cn_op_of_kind(CnOp op, CnKind kind, const char *call) {
  CnOpData *data = cn_object(op.bits, CN_OBJECT_OP, call);
  if (CN_UNLIKELY(data->kind != kind)) cn_require_class(data, kind, call);
  return data;
}

static inline CnOp cn_checked_op(CnOp op, CnKind kind, const char *call) {
  cn_op_of_kind(op, kind, call);
  return op;
}

static inline CnValue cn_operand_at(const CnOpData *op, int index, const char *call) {
  if (CN_UNLIKELY((unsigned)index >= (unsigned)op->operand_count))
    cn_misuse_index(op, "operand", index, op->operand_count, call);
  return (CnValue){op->operands[index].target};
}

static inline CnValue cn_result_at(const CnOpData *op, int index, const char *call) {
  if (CN_UNLIKELY((unsigned)index >= (unsigned)op->result_count))
    cn_misuse_index(op, "result", index, op->result_count, call);
  return (CnValue){cn_handle_bits(cn_result_data(op, index))};
}

#endif
