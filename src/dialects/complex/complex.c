#include <math.h>

#include "cairn/dialects/arith_utils.h"
#include "complex_hooks.h"

// --- Constants ---

// number ::= `<` `:` float-type float `,` float `>`
bool complex_number_attr_parse(CnParser *p, CnOpSpec *spec) {
  CnType part;
  CnAttr real, imag;
  if (!cn_expect(p, "<") || !cn_parse_colon_type(p, &part)) return false;
  if (!cn_is_float(part))
    return cn_parse_error(p, "a complex number needs a float type, not %s", cn_type_text(part));
  if (!cn_parse_attr_of_type(p, part, &real) || !cn_expect(p, ",")) return false;
  if (!cn_parse_attr_of_type(p, part, &imag) || !cn_expect(p, ">")) return false;
  cn_spec_set_attr(spec, COMPLEX_NUMBER_ATTR_PARAM_REAL, real);
  cn_spec_set_attr(spec, COMPLEX_NUMBER_ATTR_PARAM_IMAG, imag);
  cn_spec_set_attr(spec, COMPLEX_NUMBER_ATTR_PARAM_TYPE, cn_type_attr(cn_complex_type(part)));
  return true;
}

void complex_number_attr_print(CnPrinter *p, CnAttrs params) {
  CnAttr real = cn_at(params, COMPLEX_NUMBER_ATTR_PARAM_REAL);
  cn_print(p, "<:");
  cn_print_type(p, cn_attr_type(real));
  cn_print(p, " ");
  cn_print_float(p, cn_attr_float(real));
  cn_print(p, ", ");
  cn_print_float(p, cn_attr_float(cn_at(params, COMPLEX_NUMBER_ATTR_PARAM_IMAG)));
  cn_print(p, ">");
}

// Whether `parts` are the two numbers that make up one of the complex `type`.
static bool are_parts_of(CnAttrs parts, CnType type) {
  CN_FOR (part, parts) {
    if (!cn_attr_is(part, CN_ATTR_FLOAT) && !cn_attr_is(part, CN_ATTR_INTEGER)) return false;
    if (!cn_same(cn_attr_type(part), cn_element_type(type))) return false;
  }
  return parts.count == 2;
}

const char *complex_number_attr_check(CnAttrs params) {
  CnType type = cn_attr_held_type(cn_at(params, COMPLEX_NUMBER_ATTR_PARAM_TYPE));
  bool fits = are_parts_of(cn_slice(params, 0, COMPLEX_NUMBER_ATTR_PARAM_TYPE), type);
  return fits ? nullptr : "both parts must have the element type of the number";
}

bool complex_constant_verify(CnOp op) {
  CnType type = cn_value_type(complex_constant_complex(op));
  return are_parts_of(cn_attr_items(complex_constant_value(op)), type) ||
         cn_op_error(op, "needs two numbers of the type %s", cn_type_text(cn_element_type(type)));
}

const char *complex_constant_name(CnValue result) { return "cst"; }

CnValue complex_materialize(CnBuilder *b, CnAttr value, CnType type) {
  if (!cn_attr_is(value, CN_ATTR_ARRAY)) return arith_materialize(b, value, type);
  bool fits = cn_is_complex(type) && are_parts_of(cn_attr_items(value), type);
  return fits ? complex_constant(b, type, value) : CN_NO_VALUE;
}

// The real or imaginary part of a constant, or null.
static CnAttr constant_part(CnValue value, bool imaginary) {
  CnAttr constant = cn_constant(value);
  if (!cn_attr_is(constant, CN_ATTR_ARRAY)) return CN_NO_ATTR;
  CnAttrs parts = cn_attr_items(constant);
  return are_parts_of(parts, cn_value_type(value)) ? parts.items[imaginary] : CN_NO_ATTR;
}

static bool is_real_constant(CnValue value, double wanted) {
  CnAttr real = constant_part(value, false);
  if (cn_null(real) || !cn_float_is_zero(cn_attr_float(constant_part(value, true)))) return false;
  CnFloat number = cn_attr_float(real);
  return cn_float_compare(number, cn_float(number.format, wanted)) == CN_EQUAL;
}

// --- Parts ---

// z, if `value` is the op `kind` applied to z; otherwise null.
static CnValue argument_of(CnValue value, CnKind kind) {
  CnOp op;
  return cn_defined_by(value, kind, &op) ? complex_unary_complex(op) : CN_NO_VALUE;
}

// What `part`, an re or im, takes from `value`, if a create made that; otherwise null.
static CnValue created_part(CnOp part, CnValue value) {
  CnOp create;
  if (!cn_defined_by(value, COMPLEX_CREATE, &create)) return CN_NO_VALUE;
  return cn_op_is(part, COMPLEX_IM) ? complex_create_imaginary(create)
                                    : complex_create_real(create);
}

// create(re(z), im(z)) = z
CnFold complex_create_fold(CnOp op) {
  CnValue z = argument_of(complex_create_real(op), COMPLEX_RE);
  bool is_whole = cn_same(z, argument_of(complex_create_imaginary(op), COMPLEX_IM));
  return is_whole ? cn_fold_value(z) : CN_NO_FOLD;
}

// re(create(x, y)) = x;  im(create(x, y)) = y
CnFold complex_fold_part(CnOp op) {
  CnValue z = complex_unary_complex(op);
  CnAttr known = constant_part(z, cn_op_is(op, COMPLEX_IM));
  return cn_some(known) ? cn_fold_attr(known) : cn_fold_value(created_part(op, z));
}

// re(-create(x, y))  =>  -x, and the same for im
static bool negate_part(CnBuilder *b, CnOp op) {
  CnValue negated = argument_of(complex_unary_complex(op), COMPLEX_NEG);
  CnValue part = cn_some(negated) ? created_part(op, negated) : CN_NO_VALUE;
  return cn_some(part) && cn_replace(op, arith_negf(b, part));
}

const CnPattern complex_part_patterns[] = {CN_PATTERN(negate_part), {}};

// --- Arithmetic ---

// Identities that hold only in exact arithmetic need this permission.
static bool may_reassociate(CnOp op) { return complex_fast_fastmath(op) & ARITH_FASTMATH_REASSOC; }

// f(g(z)) = z, where `op` is f
static CnFold undo(CnOp op, CnKind g) {
  return cn_fold_value(argument_of(complex_unary_complex(op), g));
}

CnFold complex_neg_fold(CnOp op) { return undo(op, COMPLEX_NEG); }
CnFold complex_conj_fold(CnOp op) { return undo(op, COMPLEX_CONJ); }
CnFold complex_exp_fold(CnOp op) {
  return may_reassociate(op) ? undo(op, COMPLEX_LOG) : CN_NO_FOLD;
}

// Whether the imaginary part of `z` is known to lie in (-pi, pi].
static bool is_principal(CnValue z) {
  CnOp op = cn_value_op(z);
  if (cn_op_is(op, COMPLEX_LOG) || cn_op_is(op, COMPLEX_LOG1P)) return true;
  CnAttr im = CN_NO_ATTR;
  if (cn_op_is(op, COMPLEX_CONSTANT)) im = cn_at(cn_attr_items(complex_constant_value(op)), 1);
  if (cn_op_is(op, COMPLEX_CREATE)) im = cn_constant(complex_create_imaginary(op));
  return cn_attr_is(im, CN_ATTR_FLOAT) && fabs(cn_float_double(cn_attr_float(im))) < M_PI;
}

// log(exp(z)) = z only where the angle does not wrap around, whatever the flags allow.
CnFold complex_log_fold(CnOp op) {
  CnValue z = argument_of(complex_log_complex(op), COMPLEX_EXP);
  return cn_some(z) && may_reassociate(op) && is_principal(z) ? cn_fold_value(z) : CN_NO_FOLD;
}

// z, if `value` is `z KIND w` and `op` may cancel that; otherwise null.
static CnValue cancel(CnOp op, CnValue value, CnKind kind, CnValue w) {
  CnOp inner;
  bool matches = cn_defined_by(value, kind, &inner) && cn_same(complex_binary_rhs(inner), w);
  return matches && may_reassociate(op) ? complex_binary_lhs(inner) : CN_NO_VALUE;
}

// z + 0 = z - 0 = z, if both parts are the zero that keeps the sign of another, or signs do not
// matter.
static CnFold drop_zero(CnOp op, bool negative) {
  CnValue zero = complex_binary_rhs(op);
  if (!is_real_constant(zero, 0)) return CN_NO_FOLD;
  bool keeps_signs = true;
  for (int imaginary = 0; imaginary < 2; imaginary++)
    keeps_signs &= cn_float_is_negative(cn_attr_float(constant_part(zero, imaginary))) == negative;
  bool matches = keeps_signs || complex_fast_fastmath(op) & ARITH_FASTMATH_NSZ;
  return matches ? cn_fold_value(complex_binary_lhs(op)) : CN_NO_FOLD;
}

// z * 1 = z / 1 = z
static CnFold drop_one(CnOp op) {
  bool matches = is_real_constant(complex_binary_rhs(op), 1);
  return matches ? cn_fold_value(complex_binary_lhs(op)) : CN_NO_FOLD;
}

// (z - w) + w = w + (z - w) = z + 0 = z
CnFold complex_add_fold(CnOp op) {
  CnValue lhs = complex_add_lhs(op), rhs = complex_add_rhs(op);
  CnValue z = cancel(op, lhs, COMPLEX_SUB, rhs);
  if (cn_null(z)) z = cancel(op, rhs, COMPLEX_SUB, lhs);
  return cn_some(z) ? cn_fold_value(z) : drop_zero(op, true);
}

// (z + w) - w = z - 0 = z
CnFold complex_sub_fold(CnOp op) {
  CnValue z = cancel(op, complex_sub_lhs(op), COMPLEX_ADD, complex_sub_rhs(op));
  return cn_some(z) ? cn_fold_value(z) : drop_zero(op, false);
}

CnFold complex_mul_fold(CnOp op) { return drop_one(op); }
CnFold complex_div_fold(CnOp op) { return drop_one(op); }

// --- Bitcasts ---

static int total_width(CnType type) {
  return cn_is_complex(type) ? 2 * cn_type_width(cn_element_type(type)) : cn_type_width(type);
}

// What keeps complex.bitcast from turning `from` into `to`, or null.
static const char *bitcast_problem(CnType from, CnType to) {
  if (cn_same(from, to)) return nullptr;
  if (cn_is_complex(from) == cn_is_complex(to)) return "exactly one of them must be complex";
  if (!cn_is_int_or_float(cn_is_complex(from) ? to : from))
    return "the other must be an integer or a float";
  return total_width(from) == total_width(to) ? nullptr : "the widths differ";
}

bool complex_bitcast_verify(CnOp op) {
  CnType from = cn_value_type(complex_bitcast_operand(op));
  CnType to = cn_value_type(complex_bitcast_result(op));
  const char *problem = bitcast_problem(from, to);
  return !problem || cn_op_error(op, "cannot turn %s into %s: %s", cn_type_text(from),
                                 cn_type_text(to), problem);
}

// x, if `value` is a bitcast of x by either dialect; otherwise null.
static CnValue bitcast_source(CnValue value) {
  CnOp op = cn_value_op(value);
  if (cn_op_is(op, ARITH_BITCAST)) return arith_bitcast_in(op);
  return cn_op_is(op, COMPLEX_BITCAST) ? complex_bitcast_operand(op) : CN_NO_VALUE;
}

static bool is_plain_number(CnType type) { return cn_is_signless(type) || cn_is_float(type); }

// bitcast(bitcast(x))  =>  bitcast(x), if one dialect has an op for that
static bool merge_bitcasts(CnBuilder *b, CnOp op) {
  CnValue result = cn_op_is(op, ARITH_BITCAST) ? arith_bitcast_out(op) : complex_bitcast_result(op);
  CnValue between = bitcast_source(result), x = bitcast_source(between);
  if (cn_null(x) || cn_same(between, result)) return false;
  CnType from = cn_value_type(x), to = cn_value_type(result);
  if (is_plain_number(from) && is_plain_number(to)) return cn_replace(op, arith_bitcast(b, to, x));
  return !bitcast_problem(from, to) && cn_replace(op, complex_bitcast(b, to, x));
}

const CnPattern complex_bitcast_patterns[] = {
    CN_PATTERN(merge_bitcasts), CN_PATTERN_ON(ARITH_BITCAST, merge_bitcasts), {}};
