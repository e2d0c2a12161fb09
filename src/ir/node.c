#include "ir/storage.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

static uint32_t hash_key(const NodeKey *key) {
  uint64_t hash = cn_hash_mix(key->size ? XXH3_64bits(key->data, key->size) : 0, key->kind);
  hash = cn_hash_mix(hash, key->value);
  const uintptr_t *children = key->children;
  for (int i = 0; i < key->child_count; i++) hash = cn_hash_mix(hash, children[i]);
  return (uint32_t)cn_hash_mix(hash, 1);
}

static uint32_t hash_of_node(const void *node) { return ((const CnNode *)node)->hash; }

static bool matches(const CnNode *node, const NodeKey *key) {
  if (node->kind != key->kind || node->value != key->value || node->child_count != key->child_count)
    return false;
  for (int i = 0; i < key->child_count; i++)
    if ((uintptr_t)node->children[i] != ((const uintptr_t *)key->children)[i]) return false;
  return cn_str_equal(node_bytes(node), (CnStr){key->data, key->size});
}

static inline const CnNode *find(CnContext *ctx, const NodeKey *key, uint32_t hash) {
  const SharedSet *set = atomic_load_explicit(&ctx->nodes, memory_order_acquire);
  for (uint32_t i = hash;;) {
    const CnNode *node = shared_set_next(set, hash, &i);
    if (!node || matches(node, key)) return node;
  }
}

static void adopt_children(CnNode *node, const NodeKey *key) {
  // An integer type weighs as much as a number of it does.
  uint64_t weight = 1 + (key->kind == CN_TYPE_INTEGER ? (uint32_t)key->value / 65 : key->size / 8);
  for (int i = 0; i < key->child_count; i++) {
    const CnNode *child = node->children[i] = ((const CnNode *const *)key->children)[i];
    if (!child) continue;
    weight += child->weight;
    node->flags |= child->flags & NODE_HAS_ALIAS;
    node->depth = (uint16_t)cn_min(cn_max(node->depth, child->depth + 1), UINT16_MAX);
  }
  node->weight = weight < UINT32_MAX ? (uint32_t)weight : UINT32_MAX;
}

static const CnNode *insert(CnContext *ctx, const NodeKey *key, uint32_t hash) {
  CnNode *node = arena_allocate(&ctx->arena, sizeof *node + (size_t)key->child_count * sizeof node);
  *node = (CnNode){.kind = key->kind,
                   .id = ctx->nodes->count,
                   .ctx = ctx,
                   .value = key->value,
                   .data = key->data,
                   .size = key->size,
                   .hash = hash,
                   .child_count = key->child_count,
                   .flags = key->flags};
  if (!key->keeps_data)
    node->data = key->size ? arena_copy(&ctx->arena, node_bytes(node)).data : "";
  if (key->kind < CN_ATTR_INTEGER) node->flags |= NODE_IS_TYPE;
  if (node->flags & NODE_ALIASED) {
    node->flags |= NODE_HAS_ALIAS;
    ctx->has_aliases = true;
  }
  adopt_children(node, key);
  shared_set_add(ctx, &ctx->nodes, node, hash_of_node);
  return node;
}

uintptr_t intern_node(CnContext *ctx, const NodeKey *key, const char *call) {
  uint32_t hash = hash_key(key);
  const CnNode *node = find(require_context(ctx, call), key, hash);
  if (node) return (uintptr_t)node;
  for (int i = 0; i < key->child_count; i++) {
    const CnNode *child = ((const CnNode *const *)key->children)[i];
    if (child) require_same_context(ctx, child->ctx, "a type or attribute inside it", call);
  }
  // Each row of a large vector may get a shuffle with a mask for all of it.
  enum { BYTES_OF_AN_OP = 256 };
  if (key->kind == CN_ATTR_DENSE_ARRAY && key->size >= BYTES_OF_AN_OP)
    count_growth(ctx, (int64_t)key->size / BYTES_OF_AN_OP);
  pthread_mutex_lock(&ctx->lock);
  node = find(ctx, key, hash);
  if (!node) node = insert(ctx, key, hash);
  pthread_mutex_unlock(&ctx->lock);
  return (uintptr_t)node;
}

void require_handles(const void *items, int count, const char *what, const char *call) {
  for (int i = 0; i < count; i++)
    if (!((const uintptr_t *)items)[i]) cn_misuse(nullptr, call, "%s #%d is null", what, i);
}

[[noreturn]] void cn_misuse_node(uintptr_t bits, const char *wanted, const char *call) {
  const CnNode *node = (const CnNode *)bits;
  if (!node) cn_misuse(nullptr, call, "expected %s, but the handle is null", wanted);
  bool is_type = node->flags & NODE_IS_TYPE;
  cn_misuse(node->ctx, call, "expected %s, but got %s", wanted,
            is_type ? cn_type_text((CnType){bits}) : cn_attr_text((CnAttr){bits}));
}
