// Affine expressions, and the simplifications that are made as one is built. Each simplify function
// returns null if it finds nothing to do.
#include "ir/node.h"

static const CnExpr no_expr;

// The `value` of a binary node: whether no dimension occurs in it, and its known divisor above
// that.
enum { SYMBOLIC = 1 };

CnExpr cn_expr_constant(CnContext *ctx, int64_t value) {
  return INTERN(CnExpr, ctx, .kind = CN_EXPR_CONSTANT, .value = (uint64_t)value);
}

static CnExpr variable(CnContext *ctx, CnKind kind, int position, const char *call) {
  if (position < 0) cn_misuse(ctx, call, "the position %d is negative", position);
  return (CnExpr){intern_node(ctx, &(NodeKey){.kind = kind, .value = (uint64_t)position}, call)};
}

CnExpr cn_expr_dim(CnContext *ctx, int position) {
  if (ctx && position >= 0 && position < CN_COUNT(ctx->dims))
    return (CnExpr){intern_cached(ctx, &ctx->dims[position], CN_EXPR_DIM, position, __func__)};
  return variable(ctx, CN_EXPR_DIM, position, __func__);
}

CnExpr cn_expr_symbol(CnContext *ctx, int position) {
  return variable(ctx, CN_EXPR_SYMBOL, position, __func__);
}

// --- Questions ---

bool cn_expr_is_symbolic(CnExpr expr) {
  return cn_expr_is_binary(expr) ? NODE(expr)->value & SYMBOLIC : NODE(expr)->kind != CN_EXPR_DIM;
}

static bool is_constant(CnExpr expr) { return cn_expr_kind(expr) == CN_EXPR_CONSTANT; }

bool cn_expr_is_pure(CnExpr expr) {
  if (!cn_expr_is_binary(expr)) return true;
  CnExpr lhs = cn_expr_lhs(expr), rhs = cn_expr_rhs(expr);
  CnKind kind = cn_expr_kind(expr);
  bool is_linear =
      kind == CN_EXPR_ADD || is_constant(rhs) || (kind == CN_EXPR_MUL && is_constant(lhs));
  return is_linear && cn_expr_is_pure(lhs) && cn_expr_is_pure(rhs);
}

bool cn_expr_contains(CnExpr expr, CnExpr part) {
  if (cn_same(expr, part)) return true;
  return cn_expr_is_binary(expr) &&
         (cn_expr_contains(cn_expr_lhs(expr), part) || cn_expr_contains(cn_expr_rhs(expr), part));
}

int64_t cn_expr_known_divisor(CnExpr expr) {
  int64_t value;
  if (cn_expr_match_constant(expr, &value))
    return value == INT64_MIN ? (int64_t)1 << 62 : value < 0 ? -value : value;
  return cn_expr_is_binary(expr) ? (int64_t)(NODE(expr)->value >> 1) : 1;
}

static int64_t divisor_of(CnKind kind, CnExpr lhs, CnExpr rhs) {
  int64_t left = cn_expr_known_divisor(lhs), right = cn_expr_known_divisor(rhs), product;
  if (kind == CN_EXPR_MUL) return ckd_mul(&product, left, right) ? 1 : product;
  if (kind == CN_EXPR_ADD || kind == CN_EXPR_MOD) return (int64_t)cn_gcd(left, right);
  return is_constant(rhs) && right && left % right == 0 ? left / right : 1;
}

static bool is_multiple_of(CnExpr expr, int64_t factor) {
  return cn_expr_known_divisor(expr) % factor == 0;
}

// Whether `expr` is `x <kind> constant`.
static bool match_with_constant(CnExpr expr, CnKind kind, CnExpr *x, int64_t *constant) {
  if (cn_expr_kind(expr) != kind || !cn_expr_match_constant(cn_expr_rhs(expr), constant))
    return false;
  *x = cn_expr_lhs(expr);
  return true;
}

// --- Sums ---

// Constants go to the right, then symbols; plain variables of one sort go by position.
static bool belongs_right(CnExpr lhs, CnExpr rhs) {
  if (is_constant(lhs) || (cn_expr_is_symbolic(lhs) && !cn_expr_is_symbolic(rhs))) return true;
  return cn_expr_kind(lhs) >= CN_EXPR_DIM && cn_expr_kind(lhs) == cn_expr_kind(rhs) &&
         cn_expr_position(lhs) > cn_expr_position(rhs);
}

// x - (x floordiv q) * q  =>  x mod q
static CnExpr recognize_mod(CnExpr lhs, CnExpr rhs) {
  CnExpr product, quotient, divisor;
  int64_t factor, constant;
  if (!match_with_constant(rhs, CN_EXPR_MUL, &product, &factor)) return no_expr;
  if (factor == -1 && cn_expr_kind(product) == CN_EXPR_MUL) {
    quotient = cn_expr_lhs(product);
    divisor = cn_expr_rhs(product);
    if (cn_expr_kind(quotient) != CN_EXPR_FLOOR_DIV || !cn_same(cn_expr_rhs(quotient), divisor))
      return no_expr;
    return cn_same(cn_expr_lhs(quotient), lhs) ? cn_expr_binary(CN_EXPR_MOD, lhs, divisor)
                                               : no_expr;
  }
  CnExpr dividend;
  if (!match_with_constant(product, CN_EXPR_FLOOR_DIV, &dividend, &constant) || constant <= 0 ||
      factor != -constant || !cn_same(dividend, lhs))
    return no_expr;
  return cn_expr_binary_int(CN_EXPR_MOD, lhs, constant);
}

static CnExpr simplify_add(CnExpr lhs, CnExpr rhs) {
  int64_t a, b, sum;
  CnExpr x, y;
  bool has_constant = cn_expr_match_constant(rhs, &b);
  if (has_constant && cn_expr_match_constant(lhs, &a))
    return ckd_add(&sum, a, b) ? no_expr : cn_expr_constant(cn_expr_context(lhs), sum);
  if (belongs_right(lhs, rhs)) return cn_expr_add(rhs, lhs);
  if (has_constant && b == 0) return lhs;
  // (x + a) + b  =>  x + (a + b)
  if (has_constant && match_with_constant(lhs, CN_EXPR_ADD, &x, &a))
    return ckd_add(&sum, a, b) ? no_expr : cn_expr_binary_int(CN_EXPR_ADD, x, sum);
  // x * a + x * b  =>  x * (a + b)
  if (!match_with_constant(lhs, CN_EXPR_MUL, &x, &a)) x = lhs, a = 1;
  if (!match_with_constant(rhs, CN_EXPR_MUL, &y, &b)) y = rhs, b = 1;
  if (cn_same(x, y) && !ckd_add(&sum, a, b)) return cn_expr_binary_int(CN_EXPR_MUL, x, sum);
  // (x + a) + y  =>  (x + y) + a
  if (match_with_constant(lhs, CN_EXPR_ADD, &x, &a))
    return cn_expr_binary_int(CN_EXPR_ADD, cn_expr_add(x, rhs), a);
  CnExpr mod = recognize_mod(lhs, rhs);
  if (cn_some(mod) || cn_expr_kind(lhs) != CN_EXPR_ADD || cn_expr_kind(rhs) != CN_EXPR_MUL ||
      cn_expr_kind(cn_expr_lhs(rhs)) != CN_EXPR_FLOOR_DIV)
    return mod;
  // (x + y) + q * c  =>  x + (y + q * c), for a quotient q, if that sum simplifies
  CnExpr tail = simplify_add(cn_expr_rhs(lhs), rhs);
  return cn_some(tail) ? cn_expr_add(cn_expr_lhs(lhs), tail) : no_expr;
}

// --- Products and quotients ---

static CnExpr simplify_mul(CnExpr lhs, CnExpr rhs) {
  int64_t a, b, product;
  CnExpr x;
  bool has_constant = cn_expr_match_constant(rhs, &b);
  if (has_constant && cn_expr_match_constant(lhs, &a))
    return ckd_mul(&product, a, b) ? no_expr : cn_expr_constant(cn_expr_context(lhs), product);
  if (belongs_right(lhs, rhs)) return cn_expr_mul(rhs, lhs);
  if (!cn_expr_is_symbolic(rhs)) return no_expr;
  if (has_constant && (b == 0 || b == 1)) return b ? lhs : rhs;
  if (!match_with_constant(lhs, CN_EXPR_MUL, &x, &a)) return no_expr;
  // (x * a) * y  =>  (x * y) * a, and with a constant y, x * (a * y)
  if (!has_constant) return cn_expr_binary_int(CN_EXPR_MUL, cn_expr_mul(x, rhs), a);
  return ckd_mul(&product, a, b) ? no_expr : cn_expr_binary_int(CN_EXPR_MUL, x, product);
}

static CnExpr simplify_div(CnKind kind, CnExpr lhs, CnExpr rhs) {
  int64_t a, b;
  CnExpr x;
  if (!cn_expr_match_constant(rhs, &b) || b == 0) return no_expr;
  if (cn_expr_match_constant(lhs, &a)) {
    if (a == INT64_MIN && b == -1) return no_expr;
    int64_t quotient = kind == CN_EXPR_FLOOR_DIV ? cn_floor_div(a, b) : cn_ceil_div(a, b);
    return cn_expr_constant(cn_expr_context(lhs), quotient);
  }
  if (b == 1) return lhs;
  // (x * a) / b  =>  x * (a / b), if b divides a
  if (match_with_constant(lhs, CN_EXPR_MUL, &x, &a) && a != INT64_MIN && a % b == 0)
    return cn_expr_binary_int(CN_EXPR_MUL, x, a / b);
  // (x + y) floordiv b  =>  x floordiv b + y floordiv b, if b divides either
  if (kind != CN_EXPR_FLOOR_DIV || cn_expr_kind(lhs) != CN_EXPR_ADD) return no_expr;
  x = cn_expr_lhs(lhs);
  CnExpr y = cn_expr_rhs(lhs);
  if (!is_multiple_of(x, b) && !is_multiple_of(y, b)) return no_expr;
  return cn_expr_add(cn_expr_binary(kind, x, rhs), cn_expr_binary(kind, y, rhs));
}

static CnExpr simplify_mod(CnExpr lhs, CnExpr rhs) {
  int64_t a, b;
  CnExpr x;
  if (!cn_expr_match_constant(rhs, &b) || b < 1) return no_expr;
  if (cn_expr_match_constant(lhs, &a)) return cn_expr_constant(cn_expr_context(lhs), cn_mod(a, b));
  if (is_multiple_of(lhs, b)) return cn_expr_constant(cn_expr_context(lhs), 0);
  // (x + y) mod b  =>  y mod b, if b divides x
  if (cn_expr_kind(lhs) == CN_EXPR_ADD) {
    if (is_multiple_of(cn_expr_lhs(lhs), b))
      return cn_expr_binary(CN_EXPR_MOD, cn_expr_rhs(lhs), rhs);
    if (is_multiple_of(cn_expr_rhs(lhs), b))
      return cn_expr_binary(CN_EXPR_MOD, cn_expr_lhs(lhs), rhs);
  }
  // (x mod a) mod b  =>  x mod b, if b divides a
  if (match_with_constant(lhs, CN_EXPR_MOD, &x, &a) && a >= 1 && a % b == 0)
    return cn_expr_binary(CN_EXPR_MOD, x, rhs);
  return no_expr;
}

// --- Building ---

static CnExpr simplify(CnKind kind, CnExpr lhs, CnExpr rhs) {
  switch (kind) {
  case CN_EXPR_ADD: return simplify_add(lhs, rhs);
  case CN_EXPR_MUL: return simplify_mul(lhs, rhs);
  case CN_EXPR_MOD: return simplify_mod(lhs, rhs);
  case CN_EXPR_FLOOR_DIV:
  case CN_EXPR_CEIL_DIV: return simplify_div(kind, lhs, rhs);
  default: cn_misuse(cn_expr_context(lhs), "cn_expr_binary", "%u is not a binary kind", kind);
  }
}

CnExpr cn_expr_binary(CnKind kind, CnExpr lhs, CnExpr rhs) {
  CnContext *ctx = CN_NODE(lhs, "an expression")->ctx;
  require_same_context(ctx, CN_NODE(rhs, "an expression")->ctx, "the right operand", __func__);
  CnExpr simpler = simplify(kind, lhs, rhs);
  if (cn_some(simpler)) return simpler;
  bool is_symbolic = cn_expr_is_symbolic(lhs) && cn_expr_is_symbolic(rhs);
  uint64_t facts = (uint64_t)divisor_of(kind, lhs, rhs) << 1 | (is_symbolic ? SYMBOLIC : 0);
  return INTERN(CnExpr, ctx, .kind = kind, .value = facts, CHILDREN(lhs.bits, rhs.bits));
}

CnExpr cn_expr_binary_int(CnKind kind, CnExpr lhs, int64_t rhs) {
  return cn_expr_binary(kind, lhs, cn_expr_constant(cn_expr_context(lhs), rhs));
}

CnExpr cn_expr_substitute(CnExpr expr, CnExprs dims, CnExprs symbols) {
  CnKind kind = cn_expr_kind(expr);
  if (kind == CN_EXPR_CONSTANT) return expr;
  if (kind > CN_EXPR_CONSTANT) {
    CnExprs list = kind == CN_EXPR_DIM ? dims : symbols;
    int position = cn_expr_position(expr);
    return position < list.count && cn_some(list.items[position]) ? list.items[position] : expr;
  }
  CnExpr lhs = cn_expr_substitute(cn_expr_lhs(expr), dims, symbols);
  CnExpr rhs = cn_expr_substitute(cn_expr_rhs(expr), dims, symbols);
  bool unchanged = cn_same(lhs, cn_expr_lhs(expr)) && cn_same(rhs, cn_expr_rhs(expr));
  return unchanged ? expr : cn_expr_binary(kind, lhs, rhs);
}
