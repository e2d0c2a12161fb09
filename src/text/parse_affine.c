// Affine expressions, maps and sets, over declared names or over values.
#include "text/parser.h"

typedef struct {
  CnParser *p;
  CnOperands *dims, *symbols;
  bool over_values; // new names are added as they come
} Variables;

static bool parse_sum(const Variables *s, CnExpr *out);

static int find_name(CnOperands names, CnOperand name) {
  for (int i = 0; i < names.count; i++)
    if (cn_str_equal(names.items[i].name, name.name) && names.items[i].number == name.number)
      return i;
  return -1;
}

static bool find_variable(const Variables *s, CnOperand name, CnExpr *out) {
  int dim = find_name(*s->dims, name), symbol = dim < 0 ? find_name(*s->symbols, name) : -1;
  if (dim >= 0) *out = cn_expr_dim(s->p->ctx, dim);
  if (symbol >= 0) *out = cn_expr_symbol(s->p->ctx, symbol);
  return dim >= 0 || symbol >= 0;
}

static bool parse_value(const Variables *s, CnOperands *names, CnExpr *out) {
  CnOperand name;
  if (!cn_parse_operand(s->p, &name)) return false;
  if (!find_variable(s, name, out)) cn_push(names, name);
  return find_variable(s, name, out);
}

static bool parse_name(const Variables *s, CnExpr *out) {
  CnParser *p = s->p;
  if (s->over_values && accept_word(p, "symbol"))
    return cn_expect(p, "(") && parse_value(s, s->symbols, out) && cn_expect(p, ")");
  CnOperand name = {.name = token_text(&p->token)};
  if (find_variable(s, name, out)) return accept(p, TOKEN_WORD);
  return cn_parse_error(p, "'%.*s' is not a dimension or symbol here", CN_STR_ARG(name.name));
}

// operand ::= name | value | integer | `-` operand | `(` sum `)`
static bool parse_operand(const Variables *s, CnExpr *out) {
  CnParser *p = s->p;
  if (at(p, TOKEN_WORD)) return parse_name(s, out);
  if (at(p, TOKEN_VALUE) && s->over_values) return parse_value(s, s->dims, out);
  // With its sign, since the least number has no opposite.
  if (at(p, TOKEN_INTEGER) || (at(p, '-') && char_is(*p->token.end, CHAR_DIGIT))) {
    int64_t value = 0;
    if (!cn_parse_int(p, &value)) return false;
    *out = cn_expr_constant(p->ctx, value);
    return true;
  }
  if (!at(p, '-') && !at(p, '(')) return cn_parse_error(p, "expected an affine expression");
  if (!nest(p)) return false;
  bool negates = at(p, '-');
  advance(p);
  bool ok = negates ? parse_operand(s, out)
                    : parse_sum(s, out) && expect(p, ')', "to close the expression");
  if (ok && negates) *out = cn_expr_negate(*out);
  p->depth--;
  return ok;
}

static CnKind product_kind(const CnParser *p) {
  if (at(p, '*')) return CN_EXPR_MUL;
  if (at_word(p, "floordiv")) return CN_EXPR_FLOOR_DIV;
  return at_word(p, "ceildiv") ? CN_EXPR_CEIL_DIV : at_word(p, "mod") ? CN_EXPR_MOD : 0;
}

// product ::= operand ((`*` | `floordiv` | `ceildiv` | `mod`) operand)*
static bool parse_product(const Variables *s, CnExpr *out) {
  CnParser *p = s->p;
  if (!parse_operand(s, out)) return false;
  for (CnKind kind; (kind = product_kind(p));) {
    CnLoc loc = token_loc(p);
    CnExpr rhs = {};
    advance(p);
    if (!parse_operand(s, &rhs)) return false;
    if (!cn_expr_is_symbolic(rhs) && (kind != CN_EXPR_MUL || !cn_expr_is_symbolic(*out)))
      return error_at(p, loc, "this is not affine: %s must be made of constants and symbols",
                      kind == CN_EXPR_MUL ? "one factor" : "the divisor");
    *out = cn_expr_binary(kind, *out, rhs);
    if (!check_depth(p, out->bits)) return false;
  }
  return true;
}

// sum ::= product ((`+` | `-`) product)*
static bool parse_sum(const Variables *s, CnExpr *out) {
  CnParser *p = s->p;
  if (!parse_product(s, out)) return false;
  while (at(p, '+') || at(p, '-')) {
    bool subtracts = at(p, '-');
    CnExpr rhs = {};
    advance(p);
    if (!parse_product(s, &rhs)) return false;
    *out = subtracts ? cn_expr_sub(*out, rhs) : cn_expr_add(*out, rhs);
    if (!check_depth(p, out->bits)) return false;
  }
  return true;
}

// constraint ::= sum (`>=` | `<=` | `==`) sum, whose first sum is in `expr` already
static bool parse_comparison(const Variables *s, CnExpr *expr, CnBools *is_equality) {
  CnParser *p = s->p;
  int relation = p->token.kind;
  CnExpr rhs = {};
  if (!(accept(p, '>') || accept(p, '<') || accept(p, '=')) || !accept(p, '='))
    return cn_parse_error(p, "expected '>=', '<=' or '=='");
  if (!parse_sum(s, &rhs)) return false;
  *expr = relation == '<' ? cn_expr_sub(rhs, *expr) : cn_expr_sub(*expr, rhs);
  cn_push(is_equality, relation == '=');
  return true;
}

// A list of expressions or, given `is_equality`, of constraints.
static bool parse_list(const Variables *s, const char *brackets, CnExprs *out,
                       CnBools *is_equality) {
  CnParser *p = s->p;
  if (!expect(p, brackets[0], "to open the affine expressions")) return false;
  if (accept(p, brackets[1])) return true;
  do {
    CnExpr expr = {};
    if (!parse_sum(s, &expr) || (is_equality && !parse_comparison(s, &expr, is_equality)))
      return false;
    cn_push(out, expr);
  } while (accept(p, ','));
  return expect(p, brackets[1], "to close the affine expressions");
}

// --- Over values ---

bool cn_parse_affine_expr(CnParser *p, CnOperands *dims, CnOperands *symbols, CnExpr *out) {
  return parse_sum(&(Variables){p, dims, symbols, true}, out);
}

bool cn_parse_affine_map(CnParser *p, const char *brackets, CnOperands *operands,
                         CnAffineMap *out) {
  CnOperands dims = {}, symbols = {};
  CnExprs results = {};
  if (!parse_list(&(Variables){p, &dims, &symbols, true}, brackets, &results, nullptr))
    return false;
  cn_append(operands, dims);
  cn_append(operands, symbols);
  *out = cn_affine_map(p->ctx, dims.count, symbols.count, results);
  return true;
}

// --- Attributes ---

static bool parse_declarations(const Variables *s, const char *brackets, CnOperands *names) {
  CnParser *p = s->p;
  if (!expect(p, brackets[0], "to open the dimensions")) return false;
  if (accept(p, brackets[1])) return true;
  do {
    CnOperand name = {.name = token_text(&p->token)};
    CnExpr known;
    if (!at(p, TOKEN_WORD)) return cn_parse_expected(p, "a name");
    if (find_variable(s, name, &known))
      return cn_parse_error(p, "'%.*s' is declared twice", CN_STR_ARG(name.name));
    cn_push(names, name);
    advance(p);
  } while (accept(p, ','));
  return expect(p, brackets[1], "to close the names");
}

// map ::= dims symbols? `->` `(` sums `)`;  set ::= dims symbols? `:` `(` constraints `)`
bool parse_affine_attr(CnParser *p, uintptr_t *out) {
  bool is_set = at_word(p, "affine_set");
  CnOperands dims = {}, symbols = {};
  Variables s = {p, &dims, &symbols, false};
  CnExprs exprs = {};
  CnBools is_equality = {};
  advance(p);
  if (!cn_expect(p, "<") || !parse_declarations(&s, "()", &dims) ||
      (at(p, '[') && !parse_declarations(&s, "[]", &symbols)) ||
      !cn_expect(p, is_set ? ":" : "->") ||
      !parse_list(&s, "()", &exprs, is_set ? &is_equality : nullptr))
    return false;
  if (is_set && !exprs.count) { // everything: 0 == 0
    cn_push(&exprs, cn_expr_constant(p->ctx, 0));
    cn_push(&is_equality, true);
  }
  *out = is_set ? cn_integer_set(p->ctx, dims.count, symbols.count, exprs, is_equality).bits
                : cn_affine_map(p->ctx, dims.count, symbols.count, exprs).bits;
  return cn_expect(p, ">");
}
