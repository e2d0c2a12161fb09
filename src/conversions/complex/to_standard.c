// convert-complex-to-standard: complex arithmetic becomes arith and math ops on the two parts.
#include "cairn/to_llvm.h"
#include "formulas.h"

typedef struct {
  CnComplexRange range;
} Settings;

static const Settings *settings() { return cn_pattern_data(); }

// --- Arithmetic ---

static CnValue formula_div(Floats f, CnValue lhs, CnValue rhs) {
  Parts x = parts_of(f, lhs), y = parts_of(f, rhs);
  bool is_careful = settings()->range == CN_RANGE_IMPROVED;
  return join(f, complex_formula_quotient(f, x, y, is_careful));
}

static CnValue partwise(Floats f, CnValue (*combine)(Floats, CnValue, CnValue), CnValue x,
                        CnValue y) {
  CnValue re = complex_re(f.b, x);
  re = combine(f, re, complex_re(f.b, y));
  CnValue im = complex_im(f.b, x);
  return join(f, (Parts){re, combine(f, im, complex_im(f.b, y))});
}

static CnValue formula_mul(Floats f, CnValue lhs, CnValue rhs) {
  Parts x = parts_of(f, lhs), y = parts_of(f, rhs);
  CnValue re = difference_of_products(f, x.re, y.re, x.im, y.im);
  return join(f, (Parts){re, sum_of_products(f, x.im, y.re, x.re, y.im)});
}

static CnValue formula_compare(Floats f, CnValue lhs, CnValue rhs, bool equal) {
  Parts x = parts_of(f, lhs), y = parts_of(f, rhs);
  ArithCmpfPredicate predicate = equal ? ARITH_CMPF_PREDICATE_OEQ : ARITH_CMPF_PREDICATE_UNE;
  CnValue re = arith_cmpf(f.b, x.re, y.re, predicate), im = arith_cmpf(f.b, x.im, y.im, predicate);
  return equal ? both(f, re, im) : either(f, re, im);
}

// The conjugate, which is negated in its real part too if `fully`.
static CnValue formula_negate(Floats f, CnValue z, bool fully) {
  Parts p = parts_of(f, z);
  if (fully) p.re = arith_negf(f.b, p.re);
  return join(f, (Parts){p.re, arith_negf(f.b, p.im)});
}

// z / |z|, or z if that is zero
static CnValue formula_sign(Floats f, CnValue z) {
  Parts p = parts_of(f, z), zeros = compare_parts(f, p, ARITH_CMPF_PREDICATE_OEQ, number(f, 0));
  CnValue is_zero = both(f, zeros.re, zeros.im), length = complex_formula_abs(f, z);
  CnValue re = divide(f, p.re, length);
  return choose(f, is_zero, z, join(f, (Parts){re, divide(f, p.im, length)}));
}

// -i log((x + iy) / sqrt(x^2 + y^2)), in complex ops, which are folded and converted in turn
static CnValue formula_atan2(Floats f, CnValue y, CnValue x) {
  CnValue square = CALL(f, complex_mul, x, x);
  CnValue length = CALL(f, complex_sqrt, CALL(f, complex_add, square, CALL(f, complex_mul, y, y)));
  CnValue zero = number(f, 0), i = join(f, (Parts){zero, number(f, 1)});
  CnValue point = CALL(f, complex_add, x, CALL(f, complex_mul, i, y));
  CnValue logarithm = CALL(f, complex_log, CALL(f, complex_div, point, length));
  return CALL(f, complex_mul, join(f, (Parts){zero, number(f, -1)}), logarithm);
}

static CnValue formula_powi(Floats f, CnValue z, CnValue exponent) {
  CnValue re = arith_sitofp(f.b, f.type, exponent);
  return complex_formula_pow(f, z, join(f, (Parts){re, number(f, 0)}));
}

// --- The pass ---

static CnValue binary_formula(Floats f, CnKind kind, CnValue x, CnValue y) {
  switch (kind) {
  case COMPLEX_ADD: return partwise(f, add, x, y);
  case COMPLEX_SUB: return partwise(f, subtract, x, y);
  case COMPLEX_MUL: return formula_mul(f, x, y);
  case COMPLEX_DIV: return formula_div(f, x, y);
  case COMPLEX_POW: return complex_formula_pow(f, x, y);
  case COMPLEX_POWI: return formula_powi(f, x, y);
  case COMPLEX_ATAN2: return formula_atan2(f, x, y);
  default: return formula_compare(f, x, y, kind == COMPLEX_EQ);
  }
}

static CnValue unary_formula(Floats f, CnKind kind, CnValue z) {
  switch (kind) {
  case COMPLEX_ABS: return complex_formula_abs(f, z);
  case COMPLEX_ANGLE: return angle_of(f, parts_of(f, z));
  case COMPLEX_SIGN: return formula_sign(f, z);
  case COMPLEX_EXP: return complex_formula_exp(f, z);
  case COMPLEX_EXPM1: return complex_formula_expm1(f, z);
  case COMPLEX_LOG: return complex_formula_log(f, z);
  case COMPLEX_LOG1P: return complex_formula_log1p(f, z);
  case COMPLEX_SQRT: return complex_formula_sqrt(f, z);
  case COMPLEX_RSQRT: return complex_formula_rsqrt(f, z);
  case COMPLEX_SIN: return complex_formula_sin(f, z);
  case COMPLEX_COS: return complex_formula_cos(f, z);
  case COMPLEX_TAN: return complex_formula_tan(f, z);
  case COMPLEX_TANH: return complex_formula_tanh(f, z);
  default: return formula_negate(f, z, kind == COMPLEX_NEG);
  }
}

static unsigned flags_of(CnOp op) {
  if (cn_op_is(op, COMPLEX_POWI)) {
    CnAttr flags = cn_op_attr(op, COMPLEX_POWI_ATTR_FASTMATH);
    return cn_some(flags) ? (unsigned)cn_attr_enum(flags) : ARITH_FASTMATH_NONE;
  }
  return cn_op_in_class(op, COMPLEX_FAST) ? complex_fast_fastmath(op) : ARITH_FASTMATH_NONE;
}

static bool apply_formula(CnBuilder *b, CnOp op) {
  CnValues operands = cn_op_operands(op);
  CnValue z = operands.items[0];
  Floats f = {b, cn_element_type(cn_value_type(z)), flags_of(op)};
  return cn_convert_to(op, operands.count == 1
                               ? unary_formula(f, cn_op_kind(op), z)
                               : binary_formula(f, cn_op_kind(op), z, operands.items[1]));
}

#define FORMULA(kind) CN_RULE(kind, apply_formula)

static const CnRule rules[] = {
    FORMULA(COMPLEX_ABS),
    FORMULA(COMPLEX_ADD),
    FORMULA(COMPLEX_ANGLE),
    FORMULA(COMPLEX_ATAN2),
    FORMULA(COMPLEX_CONJ),
    FORMULA(COMPLEX_COS),
    FORMULA(COMPLEX_DIV),
    FORMULA(COMPLEX_EQ),
    FORMULA(COMPLEX_EXP),
    FORMULA(COMPLEX_EXPM1),
    FORMULA(COMPLEX_LOG),
    FORMULA(COMPLEX_LOG1P),
    FORMULA(COMPLEX_MUL),
    FORMULA(COMPLEX_NEG),
    FORMULA(COMPLEX_NEQ),
    FORMULA(COMPLEX_POW),
    FORMULA(COMPLEX_POWI),
    FORMULA(COMPLEX_RSQRT),
    FORMULA(COMPLEX_SIGN),
    FORMULA(COMPLEX_SIN),
    FORMULA(COMPLEX_SQRT),
    FORMULA(COMPLEX_SUB),
    FORMULA(COMPLEX_TAN),
    FORMULA(COMPLEX_TANH),
    {},
};

static bool run(CnOp op, const void *state) {
  CnConversion *conversion = cn_conversion_into(
      cn_op_context(op), &(CnConversionHooks){.data = state}, rules, "arith math");
  cn_conversion_set_op(conversion, COMPLEX_CREATE, CN_LEGAL);
  cn_conversion_set_op(conversion, COMPLEX_RE, CN_LEGAL);
  cn_conversion_set_op(conversion, COMPLEX_IM, CN_LEGAL);
  return cn_convert_once(op, conversion);
}

static const CnPassOption options[] = {
    {"complex-range", CN_OPTION_CHOICE, offsetof(Settings, range), "improved",
     "Whether division guards against overflow, as only improved does", "improved basic none"},
    {},
};

const CnPass convert_complex_to_standard_pass = {
    .name = "convert-complex-to-standard",
    .summary = "Turn complex arithmetic into arith and math ops on the two parts",
    .options = options,
    .state_size = sizeof(Settings),
    .run = run,
};
