// Writing formulas on floats. Each call builds one op, so a statement holds at most one call among
// the arguments of another: C does not say in which order it evaluates them.
#ifndef CAIRN_CONVERSIONS_COMPLEX_FORMULAS_H
#define CAIRN_CONVERSIONS_COMPLEX_FORMULAS_H

#include "cairn/cairn.h"
#include "cairn/dialects/arith_utils.h"
#include "cairn/dialects/complex.h"
#include "cairn/dialects/math.h"

#include <math.h>

// Where ops go, the type of a part, and the fast-math flags that ops get.
typedef struct {
  CnBuilder *b;
  CnType type;
  unsigned flags;
} Floats;

typedef struct {
  CnValue re, im;
} Parts;

enum { FINITE_FLAGS = ARITH_FASTMATH_NNAN | ARITH_FASTMATH_NINF };

static inline Floats strict(Floats f) { return (Floats){f.b, f.type, ARITH_FASTMATH_NONE}; }
// For steps that may meet NaN or infinity even though the operands and the result do not.
static inline Floats unbounded(Floats f) {
  return (Floats){f.b, f.type, f.flags & ~(unsigned)FINITE_FLAGS};
}
static inline bool assumes_finite(Floats f) { return (f.flags & FINITE_FLAGS) == FINITE_FLAGS; }

// Gives the op that was just built for `value` the flags of `f`.
static inline CnValue flagged(Floats f, CnValue value) {
  if (f.flags)
    cn_op_set_named_attr(cn_value_op(value), cn_str("fastmath"),
                         cn_enum_attr(f.b->ctx, ARITH_FASTMATH, f.flags));
  return value;
}

// CALL(f, math_exp, x)
#define CALL(f, builder, ...) flagged(f, builder((f).b, __VA_ARGS__))
// COMPARE(f, x, OEQ, y)
#define COMPARE(f, x, predicate, y) CALL(f, arith_cmpf, x, y, ARITH_CMPF_PREDICATE_##predicate)

static inline CnValue number(Floats f, double value) { return arith_float(f.b, f.type, value); }
static inline CnValue add(Floats f, CnValue x, CnValue y) { return CALL(f, arith_addf, x, y); }
static inline CnValue subtract(Floats f, CnValue x, CnValue y) { return CALL(f, arith_subf, x, y); }
static inline CnValue multiply(Floats f, CnValue x, CnValue y) { return CALL(f, arith_mulf, x, y); }
static inline CnValue divide(Floats f, CnValue x, CnValue y) { return CALL(f, arith_divf, x, y); }
static inline CnValue is_nan(Floats f, CnValue x) { return COMPARE(f, x, UNO, x); }
static inline CnValue both(Floats f, CnValue p, CnValue q) { return arith_andi(f.b, p, q); }
static inline CnValue either(Floats f, CnValue p, CnValue q) { return arith_ori(f.b, p, q); }

static inline CnValue choose(Floats f, CnValue condition, CnValue x, CnValue y) {
  return arith_select(f.b, condition, x, y);
}

static inline Parts choose_parts(Floats f, CnValue condition, Parts x, Parts y) {
  CnValue re = choose(f, condition, x.re, y.re);
  return (Parts){re, choose(f, condition, x.im, y.im)};
}

static inline Parts parts_of(Floats f, CnValue z) {
  CnValue re = complex_re(f.b, z);
  return (Parts){re, complex_im(f.b, z)};
}

static inline CnValue join(Floats f, Parts z) {
  return complex_create(f.b, cn_complex_type(f.type), z.re, z.im);
}

static inline Parts absolute_parts(Floats f, Parts z) {
  CnValue re = CALL(f, math_absf, z.re);
  return (Parts){re, CALL(f, math_absf, z.im)};
}

static inline CnValue angle_of(Floats f, Parts z) { return CALL(f, math_atan2, z.im, z.re); }

// Compares each part with `bound`.
static inline Parts compare_parts(Floats f, Parts z, ArithCmpfPredicate predicate, CnValue bound) {
  CnValue re = arith_cmpf(f.b, z.re, bound, predicate);
  return (Parts){re, arith_cmpf(f.b, z.im, bound, predicate)};
}

// a * b + c * d
static inline CnValue sum_of_products(Floats f, CnValue a, CnValue b, CnValue c, CnValue d) {
  CnValue first = multiply(f, a, b);
  return add(f, first, multiply(f, c, d));
}

// a * b - c * d
static inline CnValue difference_of_products(Floats f, CnValue a, CnValue b, CnValue c, CnValue d) {
  CnValue first = multiply(f, a, b);
  return subtract(f, first, multiply(f, c, d));
}

// --- division.c ---

// x / y, in arith and math ops. If careful, it avoids overflow and handles infinities.
Parts complex_formula_quotient(Floats f, Parts x, Parts y, bool is_careful);

// --- functions.c. Each takes a complex number. ---

CnValue complex_formula_abs(Floats f, CnValue z);
CnValue complex_formula_exp(Floats f, CnValue z);
CnValue complex_formula_expm1(Floats f, CnValue z);
CnValue complex_formula_log(Floats f, CnValue z);
CnValue complex_formula_log1p(Floats f, CnValue z);
CnValue complex_formula_sqrt(Floats f, CnValue z);
CnValue complex_formula_rsqrt(Floats f, CnValue z);
CnValue complex_formula_sin(Floats f, CnValue z);
CnValue complex_formula_cos(Floats f, CnValue z);
CnValue complex_formula_tan(Floats f, CnValue z);
CnValue complex_formula_tanh(Floats f, CnValue z);
CnValue complex_formula_pow(Floats f, CnValue z, CnValue exponent);

#endif
