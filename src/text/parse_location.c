#include "text/parser.h"

static bool parse_inner(CnParser *p, CnLoc *out);

static bool parse_number(CnParser *p, uint32_t *out) {
  uint64_t value;
  if (!at(p, TOKEN_INTEGER) || !token_to_uint64(&p->token, &value) || value > UINT32_MAX)
    return cn_parse_expected(p, "a line or column number");
  *out = (uint32_t)value;
  return accept(p, TOKEN_INTEGER);
}

// position ::= line (`:` column (`to` line? `:` column)?)?
static bool parse_position(CnParser *p, CnStr file, CnLoc *out) {
  CnPosition range = {.file = file};
  if (!parse_number(p, &range.line) || (accept(p, ':') && !parse_number(p, &range.column)))
    return false;
  range.end_line = range.line;
  range.end_column = range.column;
  if (accept_word(p, "to") && !((at(p, ':') || parse_number(p, &range.end_line)) &&
                                cn_expect(p, ":") && parse_number(p, &range.end_column)))
    return false;
  *out = cn_range_loc(p->ctx, range);
  return true;
}

// string `:` position | string (`(` location `)`)?
static bool parse_named(CnParser *p, CnLoc *out) {
  CnStr name;
  CnLoc child = CN_UNKNOWN_LOC;
  if (!cn_parse_string(p, &name)) return false;
  if (accept(p, ':')) return parse_position(p, name, out);
  if (accept(p, '(') && !(parse_inner(p, &child) && cn_expect(p, ")"))) return false;
  *out = cn_name_loc(p->ctx, name, child);
  return true;
}

static bool parse_call_site(CnParser *p, CnLoc *out) {
  CnLoc callee, caller;
  if (!cn_expect(p, "(") || !parse_inner(p, &callee) || !cn_expect(p, "at") ||
      !parse_inner(p, &caller) || !cn_expect(p, ")"))
    return false;
  *out = cn_call_site_loc(p->ctx, callee, caller);
  return true;
}

// (`<` attribute `>`)? `[` locations `]`
static bool parse_fused(CnParser *p, CnLoc *out) {
  CnAttr metadata = CN_NO_ATTR;
  CnLocs parts = {};
  if (accept(p, '<') && !(cn_parse_attr(p, &metadata) && cn_expect(p, ">"))) return false;
  if (!cn_expect(p, "[")) return false;
  if (!at(p, ']')) do {
      CnLoc part;
      if (!parse_inner(p, &part)) return false;
      cn_push(&parts, part);
    } while (accept(p, ','));
  *out = cn_fused_loc(p->ctx, parts, metadata);
  return count_fusion(p, *out) && cn_expect(p, "]");
}

static bool require_location(CnParser *p, CnAttr attr, CnLoc use, CnLoc *out) {
  if (!cn_attr_is_loc(attr)) return error_at(p, use, "%s is not a location", cn_attr_text(attr));
  *out = cn_attr_loc(attr);
  return true;
}

static bool parse_one(CnParser *p, CnLoc *out) {
  *out = CN_UNKNOWN_LOC;
  if (at(p, TOKEN_HASH)) {
    CnLoc use = token_loc(p);
    CnAttr attr;
    return cn_parse_attr(p, &attr) && require_location(p, attr, use, out);
  }
  if (at(p, TOKEN_STRING)) return parse_named(p, out);
  if (accept_word(p, "callsite")) return parse_call_site(p, out);
  if (accept_word(p, "fused")) return parse_fused(p, out);
  return accept_word(p, "unknown") || cn_parse_expected(p, "a location");
}

static bool parse_inner(CnParser *p, CnLoc *out) {
  if (!nest(p)) return false;
  bool ok = parse_one(p, out);
  p->depth--;
  return ok && (cn_null(*out) || check_depth(p, out->bits));
}

bool parse_location(CnParser *p, CnLoc *out) {
  advance(p);
  return expect(p, '(', "after 'loc'") && parse_inner(p, out) &&
         expect(p, ')', "to close the location");
}

bool parse_trailing_location(CnParser *p, CnLoc *out, int *pending) {
  if (!at_word(p, "loc")) return true;
  p->has_locations = true;
  Lexer start = p->token;
  advance(p);
  if (accept(p, '(') && at(p, TOKEN_HASH) && !find_alias(p, token_text(&p->token))) {
    cn_vec_push(&p->pending_locs,
                (PendingLoc){.alias = token_text(&p->token), .use = token_loc(p)});
    *pending = p->pending_locs.count;
    return accept(p, TOKEN_HASH) && expect(p, ')', "to close the location");
  }
  p->token = start;
  return parse_location(p, out);
}

bool resolve_pending_locs(CnParser *p) {
  CN_FOR (pending, p->pending_locs) {
    CnAttr attr = {find_alias(p, pending.alias)};
    CnLoc loc = CN_UNKNOWN_LOC;
    if (cn_null(attr))
      return error_at(p, pending.use, "the alias %.*s is never defined", CN_STR_ARG(pending.alias));
    if (!require_location(p, attr, pending.use, &loc)) return false;
    if (cn_alive(pending.op)) cn_op_set_loc(pending.op, loc);
    if (cn_alive(pending.argument))
      ((CnArgumentData *)cn_address(pending.argument.bits))->loc = loc;
  }
  return true;
}
