#include "ir/node.h"

// Locations print as aliases, but only in a printout that has them: see the printer.
#define INTERN_LOC(ctx, position, ...)                                                             \
  INTERN(CnLoc, ctx, .flags = NODE_ALIASED | ((position) & NODE_HAS_POSITION), __VA_ARGS__)

int number_file(CnContext *ctx, CnAttr name) {
  pthread_mutex_lock(&ctx->lock);
  if (!ctx->file_names) ctx->file_names = arena_allocate(&ctx->arena, MAX_FILES * sizeof name);
  int file = cn_find(((CnAttrs){ctx->file_names, ctx->file_count, 0}), name);
  if (file < 0 && ctx->file_count < MAX_FILES) ctx->file_names[file = ctx->file_count++] = name;
  pthread_mutex_unlock(&ctx->lock);
  return file;
}

static CnLoc range_in_file(CnContext *ctx, CnAttr file, CnPosition range) {
  uint32_t numbers[] = {range.line, range.column, range.end_line, range.end_column};
  return INTERN_LOC(ctx, NODE_HAS_POSITION, .kind = CN_ATTR_FILE_LOC, .data = numbers,
                    .size = sizeof numbers, CHILDREN(file.bits));
}

CnLoc cn_range_loc(CnContext *ctx, CnPosition range) {
  return range_in_file(ctx, cn_string_attr(ctx, range.file), range);
}

CnLoc cn_file_loc(CnContext *ctx, CnStr file, uint32_t line, uint32_t column) {
  return cn_range_loc(ctx, (CnPosition){file, line, column, line, column});
}

CnLoc cn_name_loc(CnContext *ctx, CnStr name, CnLoc child) {
  CnAttr string = cn_string_attr(ctx, name), inner = cn_loc_attr(ctx, child);
  return INTERN_LOC(ctx, NODE(inner)->flags, .kind = CN_ATTR_NAME_LOC,
                    CHILDREN(string.bits, inner.bits));
}

CnLoc cn_call_site_loc(CnContext *ctx, CnLoc callee, CnLoc caller) {
  CnAttr inner = cn_loc_attr(ctx, callee), outer = cn_loc_attr(ctx, caller);
  return INTERN_LOC(ctx, NODE(inner)->flags | NODE(outer)->flags, .kind = CN_ATTR_CALL_SITE_LOC,
                    CHILDREN(inner.bits, outer.bits));
}

// A part that is fused with the same metadata gives its own parts instead.
static void add_part(CnAttrs *children, CnTable *seen, CnAttr part) {
  const CnNode *node = NODE(part);
  if (node->kind == CN_ATTR_FUSED_LOC && cn_same(child_attr(node, 0), children->items[0])) {
    for (int i = 1; i < node->child_count; i++) add_part(children, seen, child_attr(node, i));
  } else if (node->kind != CN_ATTR_UNKNOWN_LOC && !(*cn_table_slot(seen, part.bits))++) {
    cn_push(children, part);
  }
}

CnLoc cn_fused_loc(CnContext *ctx, CnLocs locs, CnAttr metadata) {
  CnAttrs children = cn_attrs(metadata);
  CnTable seen = {};
  CN_FOR (loc, locs) add_part(&children, &seen, cn_loc_attr(ctx, loc));
  if (cn_null(metadata) && children.count <= 2)
    return children.count == 2 ? cn_attr_loc(children.items[1]) : CN_UNKNOWN_LOC;
  if (children.count == 1) cn_push(&children, cn_loc_attr(ctx, CN_UNKNOWN_LOC));
  int flags = 0;
  CN_FOR (part, cn_slice(children, 1, children.count)) flags |= NODE(part)->flags;
  return INTERN_LOC(ctx, flags, .kind = CN_ATTR_FUSED_LOC, .children = children.items,
                    .child_count = children.count);
}

bool cn_loc_equal(CnContext *ctx, CnLoc a, CnLoc b) {
  return cn_same(a, b) || cn_same(cn_loc_attr(ctx, a), cn_loc_attr(ctx, b));
}

CnAttr packed_file(CnContext *ctx, CnLoc loc) {
  CnAttr file =
      ctx->file_names ? ctx->file_names[loc.bits >> LOC_FILE_SHIFT & (MAX_FILES - 1)] : CN_NO_ATTR;
  return cn_some(file) ? file : cn_string_attr(ctx, cn_str("?"));
}

static CnPosition unpack(CnContext *ctx, CnLoc loc) {
  uint32_t line = (uint32_t)(loc.bits >> LOC_LINE_SHIFT);
  uint32_t column =
      (uint32_t)((loc.bits & (((uint64_t)1 << LOC_LINE_SHIFT) - 1)) >> LOC_COLUMN_SHIFT);
  return (CnPosition){cn_attr_string(packed_file(ctx, loc)), line, column, line, column};
}

static bool first_position(const CnNode *node, CnPosition *out) {
  if (!(node->flags & NODE_HAS_POSITION)) return false;
  if (node->kind == CN_ATTR_FILE_LOC) {
    const uint32_t *n = node->data;
    *out = (CnPosition){cn_attr_string(child_attr(node, 0)), n[0], n[1], n[2], n[3]};
    return true;
  }
  for (int i = node->kind != CN_ATTR_CALL_SITE_LOC; i < node->child_count; i++)
    if (first_position(node->children[i], out)) return true;
  return false;
}

bool cn_loc_position(CnContext *ctx, CnLoc loc, CnPosition *out) {
  if (!(loc.bits & 1)) return cn_some(loc) && first_position(NODE(loc), out);
  *out = unpack(require_context(ctx, __func__), loc);
  return true;
}

static bool has_kind(CnLoc loc, CnKind kind) {
  return cn_some(loc) && !(loc.bits & 1) && NODE(loc)->kind == kind;
}

CnLocs cn_loc_parts(CnLoc loc) {
  CnLocs parts = {};
  bool is_call = has_kind(loc, CN_ATTR_CALL_SITE_LOC);
  if (!is_call && !has_kind(loc, CN_ATTR_NAME_LOC) && !has_kind(loc, CN_ATTR_FUSED_LOC))
    return parts;
  for (int i = !is_call; i < NODE(loc)->child_count; i++)
    cn_push(&parts, cn_attr_loc(child_attr(NODE(loc), i)));
  return parts;
}

CnAttr cn_loc_metadata(CnLoc loc) {
  return has_kind(loc, CN_ATTR_FUSED_LOC) ? child_attr(NODE(loc), 0) : CN_NO_ATTR;
}

CnAttr cn_loc_attr(CnContext *ctx, CnLoc loc) {
  if (cn_null(loc)) loc = INTERN_LOC(ctx, 0, .kind = CN_ATTR_UNKNOWN_LOC);
  if (loc.bits & 1) {
    CnAttr file = packed_file(require_context(ctx, __func__), loc);
    loc = range_in_file(ctx, file, unpack(ctx, loc));
  }
  return (CnAttr){loc.bits};
}

bool cn_attr_is_loc(CnAttr attr) {
  return cn_some(attr) && NODE(attr)->kind >= CN_ATTR_UNKNOWN_LOC &&
         NODE(attr)->kind <= CN_ATTR_FUSED_LOC;
}

CnLoc cn_attr_loc(CnAttr attr) {
  if (!cn_attr_is_loc(attr)) cn_misuse_node(attr.bits, "a location", __func__);
  return (CnLoc){cn_attr_is(attr, CN_ATTR_UNKNOWN_LOC) ? 0 : attr.bits};
}
