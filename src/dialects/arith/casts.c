// Casts: what they accept, and how they fold and combine.
#include "arith_private.h"

static CnType in_type(CnOp op) { return cn_value_type(arith_cast_in(op)); }
static CnType out_type(CnOp op) { return cn_value_type(arith_cast_out(op)); }

static CnSign sign_of(CnKind cast) {
  bool is_signed = cast == ARITH_EXTSI || cast == ARITH_INDEX_CAST || cast == ARITH_SITOFP ||
                   cast == ARITH_FPTOSI;
  return is_signed ? CN_SIGNED : CN_UNSIGNED;
}

// --- Building ---

CnValue arith_build_cast(CnBuilder *b, CnKind kind, CnType type, CnValue in) {
  CnOpSpec spec = {.kind = kind, .operands = cn_values(in), .result_types = cn_types(type)};
  return arith_cast_out(cn_op_create(b, &spec));
}

// The cast between two different scalar types, or 0.
static CnKind conversion(CnType from, CnType to, CnSign sign) {
  bool is_signed = sign == CN_SIGNED;
  if ((cn_is_index(from) && cn_is_signless(to)) || (cn_is_signless(from) && cn_is_index(to)))
    return is_signed ? ARITH_INDEX_CAST : ARITH_INDEX_CASTUI;
  if (cn_is_signless(from) && cn_is_float(to)) return is_signed ? ARITH_SITOFP : ARITH_UITOFP;
  if (cn_is_float(from) && cn_is_signless(to)) return is_signed ? ARITH_FPTOSI : ARITH_FPTOUI;
  bool are_floats = cn_is_float(from) && cn_is_float(to);
  if (!are_floats && !(cn_is_signless(from) && cn_is_signless(to))) return 0;
  int growth = cn_type_width(to) - cn_type_width(from);
  if (are_floats) return growth > 0 ? ARITH_EXTF : growth < 0 ? ARITH_TRUNCF : 0;
  return growth < 0 ? ARITH_TRUNCI : is_signed ? ARITH_EXTSI : ARITH_EXTUI;
}

CnValue arith_convert(CnBuilder *b, CnValue value, CnType type, CnSign sign) {
  CnType from = cn_scalar_type(cn_value_type(value)), to = cn_scalar_type(type);
  if (cn_same(from, to)) return value;
  CnKind kind = conversion(from, to, sign);
  return kind ? arith_build_cast(b, kind, cn_with_element(cn_value_type(value), to), value)
              : CN_NO_VALUE;
}

// --- Verifying. The scaling casts share these, so they do not use the accessors of `cast`. ---

static CnType source_type(CnOp op) {
  return cn_value_type(cn_op_operand(op, ARITH_CAST_OPERAND_IN));
}
static CnType target_type(CnOp op) {
  return cn_value_type(cn_op_result(op, ARITH_CAST_RESULT_OUT));
}

static bool cannot_cast(CnOp op, const char *reason) {
  return cn_op_error(op, "cannot turn %s into %s: %s", cn_type_text(source_type(op)),
                     cn_type_text(target_type(op)), reason);
}

static int growth(CnOp op) {
  return cn_type_width(cn_scalar_type(target_type(op))) -
         cn_type_width(cn_scalar_type(source_type(op)));
}

bool arith_verify_cast(CnOp op) {
  CnType from = source_type(op), to = target_type(op);
  if (!cn_is_tensor(from) && !cn_is_tensor(to)) return true;
  return cn_same(cn_with_element(from, cn_scalar_type(to)), to) ||
         cannot_cast(op, "only the element type of a tensor may change");
}

bool arith_verify_extension(CnOp op) {
  return arith_verify_cast(op) && (growth(op) > 0 || cannot_cast(op, "the result must be wider"));
}

bool arith_verify_truncation(CnOp op) {
  return arith_verify_cast(op) &&
         (growth(op) < 0 || cannot_cast(op, "the result must be narrower"));
}

bool arith_bitcast_verify(CnOp op) {
  return arith_verify_cast(op) && (growth(op) == 0 || cannot_cast(op, "the widths differ"));
}

bool arith_verify_index_conversion(CnOp op) {
  if (cn_is_index(cn_scalar_type(in_type(op))) == cn_is_index(cn_scalar_type(out_type(op))))
    return cannot_cast(op, "exactly one of them must hold indices");
  return arith_verify_cast(op);
}

// --- Between integers ---

static CnFold fold_constant(CnOp op, CnScalarRule *rule) {
  return arith_fold_elements(op, rule, &(CnSign){sign_of(cn_op_kind(op))});
}

static bool resize(const CnScalars *in, CnInt *out) {
  *out = cn_int_resize(in->bits[0], cn_type_width(in->result_type), *(const CnSign *)in->data);
  return true;
}

// Makes `op` read the operand of `inner`, the cast before it.
static CnFold bypass(CnOp op, CnOp inner) {
  if (!cn_same(op, inner)) arith_cast_set_in(op, arith_cast_in(inner));
  return CN_NO_FOLD;
}

// Replaces `op` with a cast `kind` of the operand of `inner`.
static bool recast(CnBuilder *b, CnOp op, CnKind kind, CnOp inner) {
  return cn_replace(op, arith_build_cast(b, kind, out_type(op), arith_cast_in(inner)));
}

CnKind arith_match_extended(CnOp op, CnValue *lhs, CnValue *rhs) {
  CnOp left = cn_value_op(cn_op_operand(op, ARITH_BINARY_OPERAND_LHS)), right;
  if (!arith_is_extension(left)) return 0;
  CnKind kind = cn_op_kind(left);
  if (!cn_defined_by(cn_op_operand(op, ARITH_BINARY_OPERAND_RHS), kind, &right)) return 0;
  *lhs = arith_cast_in(left);
  *rhs = arith_cast_in(right);
  return cn_same(cn_value_type(*lhs), cn_value_type(*rhs)) ? kind : 0;
}

// ext(ext(x)) = ext(x), for extensions of one sign
CnFold arith_fold_int_extension(CnOp op) {
  CnOp inner;
  if (cn_defined_by(arith_cast_in(op), cn_op_kind(op), &inner)) return bypass(op, inner);
  return fold_constant(op, resize);
}

// extsi(extui(x))  =>  extui(x), since the sign is 0
static bool extend_with_zeros(CnBuilder *b, CnOp op) {
  CnOp inner;
  return cn_defined_by(arith_extsi_in(op), ARITH_EXTUI, &inner) &&
         recast(b, op, ARITH_EXTUI, inner);
}

const CnPattern arith_extsi_patterns[] = {CN_PATTERN(extend_with_zeros), {}};

// trunci(ext(x)) = x or trunci(x);  trunci(trunci(x)) = trunci(x), with what both promise
CnFold arith_trunci_fold(CnOp op) {
  CnOp inner = cn_value_op(arith_trunci_in(op));
  if (cn_op_is(inner, ARITH_TRUNCI)) {
    ArithOverflow promises = arith_trunci_overflow_flags(op) & arith_trunci_overflow_flags(inner);
    arith_trunci_set_overflow_flags(op, promises);
    return bypass(op, inner);
  }
  if (!arith_is_extension(inner)) return fold_constant(op, resize);
  CnValue x = arith_cast_in(inner);
  if (arith_width(x) > arith_width(arith_trunci_out(op))) return bypass(op, inner);
  return cn_same(cn_value_type(x), out_type(op)) ? cn_fold_value(x) : CN_NO_FOLD;
}

// trunci(ext(x))  =>  ext(x), if the result is wider than x
static bool extend_less(CnBuilder *b, CnOp op) {
  CnOp inner = cn_value_op(arith_trunci_in(op));
  if (!arith_is_extension(inner)) return false;
  if (arith_width(arith_cast_in(inner)) >= arith_width(arith_trunci_out(op))) return false;
  return recast(b, op, cn_op_kind(inner), inner);
}

// trunci(shrsi(x, n))  =>  trunci(shrui(x, n)), if it cuts off just the n bits that were shifted in
static bool shift_in_zeros(CnBuilder *b, CnOp op) {
  CnOp shift;
  CnInt count;
  if (!cn_defined_by(arith_trunci_in(op), ARITH_SHRSI, &shift)) return false;
  if (!cn_match_int(arith_shrsi_rhs(shift), &count)) return false;
  if (!cn_int_equal(count, cn_int(count.width, -growth(op)))) return false;

  CnValue amount = arith_constant(b, cn_constant(arith_shrsi_rhs(shift)));
  CnValue shifted = arith_shrui(b, arith_shrsi_lhs(shift), amount);
  arith_shrui_set_is_exact(cn_value_op(shifted), arith_shrsi_is_exact(shift));
  CnValue cut = arith_trunci(b, out_type(op), shifted);
  // The bits that are cut off are no longer copies of the sign.
  arith_trunci_set_overflow_flags(cn_value_op(cut),
                                  arith_trunci_overflow_flags(op) & ~ARITH_OVERFLOW_NSW);
  return cn_replace(op, cut);
}

const CnPattern arith_trunci_patterns[] = {CN_PATTERN(extend_less), CN_PATTERN(shift_in_zeros), {}};

// --- To and from index ---

CnFold arith_fold_index_conversion(CnOp op) { return fold_constant(op, resize); }

// index_cast(index_cast(x))  =>  x, if the type in between has room for x
static bool cancel_round_trip(CnBuilder *b, CnOp op) {
  CnOp inner;
  if (!cn_defined_by(arith_cast_in(op), cn_op_kind(op), &inner)) return false;
  if (!cn_same(in_type(inner), out_type(op)) || growth(inner) < 0) return false;
  return cn_replace(op, arith_cast_in(inner));
}

// index_cast(extsi(x))  =>  index_cast(x), and the same unsigned
static bool skip_extension(CnBuilder *b, CnOp op) {
  CnKind kind = cn_op_kind(op), extension = kind == ARITH_INDEX_CAST ? ARITH_EXTSI : ARITH_EXTUI;
  CnOp inner;
  return cn_defined_by(arith_cast_in(op), extension, &inner) && recast(b, op, kind, inner);
}

const CnPattern arith_index_conversion_patterns[] = {
    CN_PATTERN(cancel_round_trip), CN_PATTERN(skip_extension), {}};

// --- Between floats ---

static const CnFloatInfo *float_info(CnType type) {
  return cn_float_info(cn_type_float_format(cn_scalar_type(type)));
}

static bool convert_exactly(const CnScalars *in, CnInt *out) {
  CnFloatFormat format = cn_type_float_format(in->result_type);
  bool exact;
  *out = cn_float_convert(cn_scalar_float(in, 0), format, CN_ROUND_NEAREST_EVEN, &exact).bits;
  return exact;
}

static bool may_contract(CnAttr fastmath) {
  return cn_some(fastmath) && cn_attr_enum(fastmath) & ARITH_FASTMATH_CONTRACT;
}

// extf(truncf(x)) = x, if both may skip a rounding
CnFold arith_extf_fold(CnOp op) {
  CnOp inner;
  if (cn_defined_by(arith_extf_in(op), ARITH_TRUNCF, &inner) &&
      cn_same(in_type(inner), out_type(op)) && may_contract(arith_extf_fastmath(op)) &&
      may_contract(arith_truncf_fastmath(inner)))
    return cn_fold_value(arith_truncf_in(inner));
  return fold_constant(op, convert_exactly);
}

// Being wider is not enough: f8E8M0FNU has a larger range than f16.
static bool holds_all_of(const CnFloatInfo *wide, const CnFloatInfo *narrow) {
  return wide->precision >= narrow->precision && wide->max_exponent >= narrow->max_exponent &&
         wide->min_exponent <= narrow->min_exponent;
}

// truncf(extf(x)) = x or truncf(x)
CnFold arith_truncf_fold(CnOp op) {
  CnOp inner;
  if (!cn_defined_by(arith_truncf_in(op), ARITH_EXTF, &inner))
    return fold_constant(op, convert_exactly);
  CnValue x = arith_extf_in(inner);
  if (!holds_all_of(float_info(in_type(op)), float_info(cn_value_type(x)))) return CN_NO_FOLD;
  if (arith_width(x) > arith_width(arith_truncf_out(op))) return bypass(op, inner);
  return cn_same(cn_value_type(x), out_type(op)) ? cn_fold_value(x) : CN_NO_FOLD;
}

// truncf(sitofp(x))  =>  sitofp(x), and the same unsigned. Rounding twice is the same as rounding
// once if the first step is exact for all that the result can hold.
static bool round_once(CnBuilder *b, CnOp op) {
  CnOp inner = cn_value_op(arith_truncf_in(op));
  if (!cn_op_is(inner, ARITH_SITOFP) && !cn_op_is(inner, ARITH_UITOFP)) return false;
  if (cn_some(arith_truncf_roundingmode(op))) return false;
  const CnFloatInfo *between = float_info(in_type(op));
  int digits = cn_min(arith_width(arith_cast_in(inner)) - cn_op_is(inner, ARITH_SITOFP),
                      float_info(out_type(op))->max_exponent + 1);
  bool is_exact = digits <= between->precision && between->has_infinity;
  if (!is_exact && !may_contract(arith_truncf_fastmath(op))) return false;
  return recast(b, op, cn_op_kind(inner), inner);
}

const CnPattern arith_truncf_patterns[] = {CN_PATTERN(round_once), {}};

// --- Between integers and floats ---

static bool int_to_float(const CnScalars *in, CnInt *out) {
  CnFloatFormat format = cn_type_float_format(in->result_type);
  *out = cn_float_from_int(format, in->bits[0], *(const CnSign *)in->data).bits;
  return true;
}

static bool float_to_int(const CnScalars *in, CnInt *out) {
  int width = cn_type_width(in->result_type);
  return cn_float_to_int(cn_scalar_float(in, 0), width, *(const CnSign *)in->data, out);
}

CnFold arith_fold_int_to_float(CnOp op) { return fold_constant(op, int_to_float); }
CnFold arith_fold_float_to_int(CnOp op) { return fold_constant(op, float_to_int); }

CnFold arith_bitcast_fold(CnOp op) {
  CnAttr constant = cn_constant(arith_bitcast_in(op));
  if (cn_attr_is(constant, CN_ATTR_DENSE) && cn_is_static(out_type(op)))
    return cn_fold_attr(cn_dense_reshape(constant, out_type(op)));
  return fold_constant(op, resize);
}

// bitcast(bitcast(x))  =>  bitcast(x). Memrefs may differ in more than their elements.
static bool merge_bitcasts(CnBuilder *b, CnOp op) {
  CnOp inner;
  if (!cn_defined_by(arith_bitcast_in(op), ARITH_BITCAST, &inner) || cn_same(inner, op))
    return false;
  return cn_types_shape_compatible(in_type(inner), out_type(op)) &&
         recast(b, op, ARITH_BITCAST, inner);
}

const CnPattern arith_bitcast_patterns[] = {CN_PATTERN(merge_bitcasts), {}};
