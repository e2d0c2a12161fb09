// math to LLVM's intrinsics.
#include "cairn/dialects/math.h"
#include "conversions/llvm/lowering.h"

// The classes of llvm.intr.is.fpclass.
enum { IS_NAN = 0x3, IS_INFINITE = 0x204, IS_NORMAL = 0x108, IS_FINITE = 0x1f8 };

static CnValue build_integer_op(CnBuilder *b, CnOp op, CnType type, CnValues operands) {
  CnValue x = operands.items[0];
  switch (cn_op_kind(op)) {
  case MATH_ABSI: return llvm_intr_abs(b, x, false);
  case MATH_CTLZ: return llvm_intr_ctlz(b, x, false);
  default: return llvm_intr_cttz(b, x, false);
  }
}

static bool convert_integer_op(CnBuilder *b, CnOp op) {
  return cn_llvm_by_rows(b, op, build_integer_op);
}

// MLIR's passes leave these ops alone on vectors of several dimensions.
static bool convert_flat_integer_op(CnBuilder *b, CnOp op) {
  return !llvm_is_array(cn_llvm_result_type(op)) && convert_integer_op(b, op);
}

// Gives the op that defines `value` the flags and the discardable attributes of `op`.
static CnValue like(CnOp op, CnValue value) {
  cn_op_set_discardable(cn_value_op(value), cn_op_discardable(op));
  return cn_llvm_with_flags(op, value);
}

// expm1(x) => exp(x) - 1;  log1p(x) => log(1 + x);  rsqrt(x) => 1 / sqrt(x)
static CnValue build_formula(CnBuilder *b, CnOp op, CnType type, CnValues operands) {
  CnValue x = operands.items[0], one = cn_llvm_float(b, type, 1);
  switch (cn_op_kind(op)) {
  case MATH_EXPM1: x = llvm_fsub(b, like(op, llvm_intr_exp(b, x)), one); break;
  case MATH_LOG1P: x = llvm_intr_log(b, like(op, llvm_fadd(b, one, x))); break;
  default: x = llvm_fdiv(b, one, like(op, llvm_intr_sqrt(b, x)));
  }
  return like(op, x);
}

static bool convert_formula(CnBuilder *b, CnOp op) {
  return !cn_llvm_has_foreign_floats(op) && cn_llvm_by_rows(b, op, build_formula);
}

static CnValue build_test(CnBuilder *b, CnOp op, CnType type, CnValues operands) {
  int classes = cn_op_is(op, MATH_ISNAN)      ? IS_NAN
                : cn_op_is(op, MATH_ISINF)    ? IS_INFINITE
                : cn_op_is(op, MATH_ISNORMAL) ? IS_NORMAL
                                              : IS_FINITE;
  return llvm_intr_is_fpclass(b, type, operands.items[0], classes);
}

static bool convert_test(CnBuilder *b, CnOp op) {
  return !cn_llvm_has_foreign_floats(op) && cn_llvm_by_rows(b, op, build_test);
}

static bool convert_sincos(CnBuilder *b, CnOp op) {
  CnType type = cn_llvm_result_type(op);
  if (cn_llvm_has_foreign_floats(op) || llvm_is_array(type)) return false;
  CnValue pair = llvm_intr_sincos(b, llvm_struct_of(b->ctx, cn_types(type, type)),
                                  cn_converted(math_sincos_operand(op)));
  return cn_llvm_convert_to_pair(b, op, like(op, pair));
}

// Each bit of an exponent may become five ops and a constant as wide as the exponent.
static bool check_exponent(CnOp op) {
  return cn_type_width(cn_scalar_type(cn_value_type(cn_op_operand(op, 1)))) <= 4096 ||
         cn_cannot_convert(op, "its exponent has more than 4096 bits");
}

// The intrinsic takes one power for all lanes.
static bool convert_scalar_fpowi(CnBuilder *b, CnOp op) {
  return check_exponent(op) && !cn_is_shaped(cn_value_type(math_fpowi_rhs(op))) &&
         cn_llvm_one_to_one(b, op);
}

const CnRule math_to_llvm_rules[] = {
    CN_RULE(MATH_ABSI, convert_flat_integer_op),
    CN_RULE(MATH_CTLZ, convert_flat_integer_op),
    CN_RULE(MATH_CTTZ, convert_flat_integer_op),
    CN_RULE(MATH_EXPM1, convert_formula),
    CN_RULE(MATH_RSQRT, convert_formula),
    CN_RULE(MATH_ISNAN, convert_test),
    CN_RULE(MATH_ISFINITE, convert_test),
    CN_RULE(MATH_SINCOS, convert_sincos),
    CN_RULE_TO(MATH_FPOWI, LLVM_INTR_POWI, convert_scalar_fpowi),
    CN_TO_LLVM(MATH_ABSF, LLVM_INTR_FABS),
    CN_TO_LLVM(MATH_POWF, LLVM_INTR_POW),
    CN_TO_LLVM(MATH_ACOS, LLVM_INTR_ACOS),
    CN_TO_LLVM(MATH_ASIN, LLVM_INTR_ASIN),
    CN_TO_LLVM(MATH_ATAN, LLVM_INTR_ATAN),
    CN_TO_LLVM(MATH_ATAN2, LLVM_INTR_ATAN2),
    CN_TO_LLVM(MATH_CEIL, LLVM_INTR_CEIL),
    CN_TO_LLVM(MATH_COPYSIGN, LLVM_INTR_COPYSIGN),
    CN_TO_LLVM(MATH_COS, LLVM_INTR_COS),
    CN_TO_LLVM(MATH_COSH, LLVM_INTR_COSH),
    CN_TO_LLVM(MATH_CTPOP, LLVM_INTR_CTPOP),
    CN_TO_LLVM(MATH_EXP, LLVM_INTR_EXP),
    CN_TO_LLVM(MATH_EXP2, LLVM_INTR_EXP2),
    CN_TO_LLVM(MATH_FLOOR, LLVM_INTR_FLOOR),
    CN_TO_LLVM(MATH_FMA, LLVM_INTR_FMA),
    CN_TO_LLVM(MATH_LOG, LLVM_INTR_LOG),
    CN_TO_LLVM(MATH_LOG10, LLVM_INTR_LOG10),
    CN_TO_LLVM(MATH_LOG2, LLVM_INTR_LOG2),
    CN_TO_LLVM(MATH_ROUND, LLVM_INTR_ROUND),
    CN_TO_LLVM(MATH_ROUNDEVEN, LLVM_INTR_ROUNDEVEN),
    CN_TO_LLVM(MATH_SIN, LLVM_INTR_SIN),
    CN_TO_LLVM(MATH_SINH, LLVM_INTR_SINH),
    CN_TO_LLVM(MATH_SQRT, LLVM_INTR_SQRT),
    CN_TO_LLVM(MATH_TAN, LLVM_INTR_TAN),
    CN_TO_LLVM(MATH_TANH, LLVM_INTR_TANH),
    CN_TO_LLVM(MATH_TRUNC, LLVM_INTR_TRUNC),
    {},
};

const CnRule log1p_to_llvm_rules[] = {CN_RULE(MATH_LOG1P, convert_formula), {}};

// --- What only lower-to-llvm converts ---

// clampf(x, low, high) => maximum(minimum(x, high), low)
static CnValue build_clamp(CnBuilder *b, CnOp op, CnType type, CnValues operands) {
  CnValue below =
      cn_llvm_with_flags(op, llvm_intr_minimum(b, operands.items[0], operands.items[2]));
  return cn_llvm_with_flags(op, llvm_intr_maximum(b, below, operands.items[1]));
}

static bool convert_clamp(CnBuilder *b, CnOp op) {
  return !cn_llvm_has_foreign_floats(op) && cn_llvm_by_rows(b, op, build_clamp);
}

// Multiplies the squares base^(2^i) for the bits i of |power|. It has no branches, so that it works
// on vectors and inside any region.
static CnValue power_of_magnitude(CnBuilder *b, CnValue base, CnValue power, CnValue one,
                                  CnValue (*multiply)(CnBuilder *, CnValue, CnValue)) {
  CnType type = cn_value_type(power), bools = cn_with_element(type, cn_int_type(b->ctx, 1));
  CnValue bits = llvm_intr_abs(b, power, false), result = one;
  for (int i = 0; i < cn_type_width(cn_scalar_type(type)); i++) {
    if (i) base = multiply(b, base, base);
    CnValue shifted = llvm_lshr(b, bits, cn_llvm_int(b, type, i));
    CnValue is_set = cn_llvm_resize(b, shifted, bools, CN_UNSIGNED);
    result = llvm_select(b, is_set, multiply(b, result, base), result);
  }
  return result;
}

static CnValue is_negative(CnBuilder *b, CnValue value) {
  return llvm_icmp(b, value, cn_llvm_int(b, cn_value_type(value), 0), LLVM_INT_PREDICATE_SLT);
}

static CnValue build_fpowi(CnBuilder *b, CnOp op, CnType type, CnValues operands) {
  CnValue power = operands.items[1], one = cn_llvm_float(b, type, 1);
  CnValue result = power_of_magnitude(b, operands.items[0], power, one, llvm_fmul);
  CnValue inverse = llvm_fdiv(b, one, result);
  return llvm_select(b, is_negative(b, power), inverse, result);
}

// A negative power gives 0, unless the base is 1 or -1.
static CnValue build_ipowi(CnBuilder *b, CnOp op, CnType type, CnValues operands) {
  CnValue base = operands.items[0], power = operands.items[1], one = cn_llvm_int(b, type, 1);
  CnValue result = power_of_magnitude(b, base, power, one, llvm_mul);
  CnValue is_large = llvm_icmp(b, llvm_intr_abs(b, base, false), one, LLVM_INT_PREDICATE_NE);
  CnValue vanishes = llvm_and(b, is_large, is_negative(b, power));
  return llvm_select(b, vanishes, cn_llvm_int(b, type, 0), result);
}

static bool convert_power(CnBuilder *b, CnOp op) {
  return check_exponent(op) && !cn_llvm_has_foreign_floats(op) &&
         cn_llvm_by_rows(b, op, cn_op_is(op, MATH_IPOWI) ? build_ipowi : build_fpowi);
}

// The code generators know llvm.powi only with a power of 32 bits.
static bool convert_unusual_fpowi(CnBuilder *b, CnOp op) {
  return !cn_is_int(cn_value_type(math_fpowi_rhs(op)), 32) && convert_power(b, op);
}

const CnRule further_math_to_llvm_rules[] = {
    CN_RULE(MATH_ABSI, convert_integer_op),
    CN_RULE(MATH_CTLZ, convert_integer_op),
    CN_RULE(MATH_CTTZ, convert_integer_op),
    CN_RULE(MATH_ISINF, convert_test),
    CN_RULE(MATH_ISNORMAL, convert_test),
    CN_RULE(MATH_CLAMPF, convert_clamp),
    CN_RULE(MATH_IPOWI, convert_power),
    CN_RULE(MATH_FPOWI, convert_unusual_fpowi),
    {},
};
