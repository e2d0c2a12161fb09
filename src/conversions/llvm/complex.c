// complex to llvm. A complex number is a struct of its two parts. The arithmetic is written in
// arith and math ops, which are converted on the spot.
#include "conversions/complex/formulas.h"
#include "conversions/llvm/lowering.h"

static Floats floats_for(CnBuilder *b, CnOp op) {
  return (Floats){b, cn_element_type(cn_value_type(cn_op_operand(op, 0))),
                  complex_fast_fastmath(op)};
}

// Converts the ops that were built after the one that defines `first` and before `op`.
static void convert_formula(CnValue first, CnOp op) {
  for (CnOp step = cn_op_next(cn_value_op(first)); !cn_same(step, op); step = cn_op_next(step))
    if (!cn_convert_with(step, arith_to_llvm_rules)) cn_convert_with(step, math_to_llvm_rules);
}

static Parts take_apart(CnBuilder *b, CnValue number) {
  CnValue converted = cn_converted(number), re = llvm_extractvalue(b, converted, cn_ints(0));
  return (Parts){re, llvm_extractvalue(b, converted, cn_ints(1))};
}

static bool convert_to_parts(CnBuilder *b, CnOp op, CnValue empty, Parts parts) {
  CnValue half = llvm_insertvalue(b, empty, cn_converted(parts.re), cn_ints(0));
  return cn_convert_to(op, llvm_insertvalue(b, half, cn_converted(parts.im), cn_ints(1)));
}

static Parts combine(Floats f, CnOp op, Parts x, Parts y) {
  if (cn_op_is(op, COMPLEX_DIV))
    return complex_formula_quotient(f, x, y, cn_llvm_options()->complex_range == CN_RANGE_IMPROVED);
  if (cn_op_is(op, COMPLEX_MUL)) {
    CnValue re = difference_of_products(f, y.re, x.re, y.im, x.im);
    return (Parts){re, sum_of_products(f, x.im, y.re, x.re, y.im)};
  }
  CnValue (*apply)(Floats, CnValue, CnValue) = cn_op_is(op, COMPLEX_ADD) ? add : subtract;
  CnValue re = apply(f, x.re, y.re);
  return (Parts){re, apply(f, x.im, y.im)};
}

static bool convert_binary(CnBuilder *b, CnOp op) {
  Floats f = floats_for(b, op);
  if (!llvm_is_compatible(f.type)) return false;
  Parts x = take_apart(b, complex_binary_lhs(op)), y = take_apart(b, complex_binary_rhs(op));
  CnValue empty = llvm_mlir_poison(b, cn_llvm_result_type(op));
  Parts result = combine(f, op, x, y);
  convert_formula(empty, op);
  return convert_to_parts(b, op, empty, result);
}

static bool convert_abs(CnBuilder *b, CnOp op) {
  Floats f = floats_for(b, op);
  if (!llvm_is_compatible(f.type)) return false;
  Parts x = take_apart(b, complex_unary_complex(op));
  CnValue norm = sum_of_products(f, x.re, x.re, x.im, x.im);
  convert_formula(x.im, op);
  return cn_convert_to(op, llvm_intr_sqrt(b, cn_converted(norm)));
}

static bool convert_part(CnBuilder *b, CnOp op) {
  CnValue number = cn_converted(complex_unary_complex(op));
  return cn_convert_to(op, llvm_extractvalue(b, number, cn_ints(cn_op_is(op, COMPLEX_IM))));
}

static bool convert_create(CnBuilder *b, CnOp op) {
  Parts parts = {complex_create_real(op), complex_create_imaginary(op)};
  return convert_to_parts(b, op, llvm_mlir_poison(b, cn_llvm_result_type(op)), parts);
}

static bool convert_constant(CnBuilder *b, CnOp op) {
  CnType type = cn_llvm_result_type(op);
  return cn_some(type) &&
         cn_convert_to(op, llvm_mlir_constant(b, type, complex_constant_value(op)));
}

// The bits pass through a vector, whose lanes lie in memory as the parts do.
static bool convert_bitcast(CnBuilder *b, CnOp op) {
  CnValue source = complex_bitcast_operand(op);
  CnType type = cn_llvm_result_type(op), i32 = cn_int_type(b->ctx, 32);
  if (cn_null(type)) return false;
  bool splits = cn_is_complex(cn_value_type(source));
  source = cn_converted(source);
  CnType part = llvm_member_type(splits ? cn_value_type(source) : type, cn_ints(0));
  CnType pair = cn_vector_type(cn_ints(2), part);
  if (!splits) source = llvm_bitcast(b, pair, source);
  CnValue result = llvm_mlir_poison(b, splits ? pair : type);
  for (int i = 0; i < 2; i++) {
    CnValue lane = cn_llvm_int(b, i32, i);
    result = splits ? llvm_insertelement(b, result, llvm_extractvalue(b, source, cn_ints(i)), lane)
                    : llvm_insertvalue(b, result, llvm_extractelement(b, source, lane), cn_ints(i));
  }
  return cn_convert_to(op, splits ? llvm_bitcast(b, type, result) : result);
}

const CnRule further_complex_to_llvm_rules[] = {CN_RULE(COMPLEX_BITCAST, convert_bitcast), {}};

const CnRule complex_to_llvm_rules[] = {
    CN_RULE(COMPLEX_CONSTANT, convert_constant), CN_RULE(COMPLEX_CREATE, convert_create),
    CN_RULE(COMPLEX_RE, convert_part),           CN_RULE(COMPLEX_IM, convert_part),
    CN_RULE(COMPLEX_ABS, convert_abs),           CN_RULE(COMPLEX_ADD, convert_binary),
    CN_RULE(COMPLEX_SUB, convert_binary),        CN_RULE(COMPLEX_MUL, convert_binary),
    CN_RULE(COMPLEX_DIV, convert_binary),        {},
};
