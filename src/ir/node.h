// Interning, and how each kind of type and attribute uses the fields of a node.
//
//   kind              value                 data            children
//   integer type      width, signedness
//   float type        format
//   function type     input count                           inputs, results
//   shaped type       scalable dimensions   shape           element, encoding or layout, space
//   opaque            dialect's length      dialect, body   type
//   number            low word              wide words      type
//   string                                  bytes           type
//   dense elements    is splat              elements        type, strings
//   dense resource    its address                           type
//   sparse elements                                         type, indices, values
//   dense array                             elements        element type
//   dictionary                                              name, value, name, value, ...
//   affine map        dims, symbols                         results
//   integer set                             is equality     map of constraints
//   strided layout    offset                strides
//   distinct          serial number                         payload
//   file location                           four numbers    file
//   other locations                                         name, child; callee, caller; metadata,
//   parts enum              its value dialect's parameters
#ifndef CAIRN_IR_NODE_H
#define CAIRN_IR_NODE_H

#include "ir/context.h"

enum {
  NODE_ALIASED = 1,   // printed as an alias, or as the name of a resource
  NODE_HAS_ALIAS = 2, // it or something inside it is
  NODE_IS_TYPE = 4,
  NODE_HAS_POSITION = 8, // a location with a file position in it
  FIRST_DIALECT_KIND = 256,
};

// The weight that a short text may stand for: see docs/limits.md.
enum { MAX_EXPANSION = 1 << 24 };

typedef struct {
  CnKind kind;
  uint64_t value;
  const void *data;
  size_t size;
  const void *children; // an array of handles
  int child_count;
  uint16_t flags;
  bool keeps_data; // `data` lives as long as the context, so it is not copied
} NodeKey;

// Returns the bits of a handle.
uintptr_t intern_node(CnContext *ctx, const NodeKey *key, const char *call);

#define INTERN(Handle, ctx, ...) ((Handle){intern_node(ctx, &(NodeKey){__VA_ARGS__}, __func__)})
// For INTERN: children from the bits of handles.
#define CHILDREN(...)                                                                              \
  .children = (const uintptr_t[]){__VA_ARGS__},                                                    \
  .child_count = sizeof((const uintptr_t[]){__VA_ARGS__}) / sizeof(uintptr_t)

// A node of only a kind and a value, which is kept in `cache` to spare the hashing.
static inline uintptr_t intern_cached(CnContext *ctx, _Atomic uintptr_t *cache, CnKind kind,
                                      uint64_t value, const char *call) {
  uintptr_t node = atomic_load_explicit(cache, memory_order_acquire);
  return node ? node : (*cache = intern_node(ctx, &(NodeKey){.kind = kind, .value = value}, call));
}

#define NODE(handle) ((const CnNode *)(handle).bits)

static inline CnType child_type(const CnNode *node, int index) {
  return (CnType){(uintptr_t)node->children[index]};
}

static inline CnAttr child_attr(const CnNode *node, int index) {
  return (CnAttr){(uintptr_t)node->children[index]};
}

static inline CnStr node_bytes(const CnNode *node) { return (CnStr){node->data, node->size}; }

// Null handles among `count` at `items` are a misuse.
void require_handles(const void *items, int count, const char *what, const char *call);

// What is wrong with such a type, or null. The parser reports this; the builders call it a misuse.
const char *shaped_type_problem(CnKind kind, CnInts shape, CnType element, CnAttr layout,
                                CnAttr space);
// The same for the parameters of a dialect's type or attribute.
const char *params_problem(const CnOpDef *def, CnAttrs params);

bool enum_has(const CnEnumDef *enumeration, uint64_t value);

// Like cn_dense_attr, for bytes that live as long as the context.
CnAttr dense_attr_in_place(CnType type, CnStr bytes);

// --- constraints.c ---

bool type_meets(const CnConstraint *constraint, CnType type);
bool attr_meets(const CnConstraint *constraint, CnAttr attr);
// Requires: constraint_is_exact.
CnType exact_type(CnContext *ctx, const CnConstraint *constraint);
// The type of `field`, given that of its variable. Null if there is none.
CnType derive_type(const CnField *field, CnType variable);

#endif
