// tensor.concat.
#include "cairn/dialects/arith_utils.h"
#include "private.h"

// What the inputs say about the shape of the result. False if they disagree on a size.
static bool infer_shape(CnOp op, CnInts *out) {
  int axis = (int)tensor_concat_dim(op);
  *out = cn_ints_filled(cn_rank(cn_result_type(op)), CN_DYNAMIC);
  cn_put(out, axis, 0);
  CN_FOR (input, tensor_concat_inputs(op)) {
    CnInts shape = cn_value_shape(input);
    for (int i = 0; i < shape.count; i++) {
      int64_t known = out->items[i], size = shape.items[i];
      if (i == axis)
        cn_put(out, i, cn_size_add(known, size));
      else if (known == CN_DYNAMIC)
        cn_put(out, i, size);
      else if (!cn_sizes_compatible(known, size))
        return false;
    }
  }
  return true;
}

static CnInts inferred_shape(CnOp op) {
  CnInts shape;
  infer_shape(op, &shape);
  return shape;
}

bool tensor_concat_verify(CnOp op) {
  CnValues inputs = tensor_concat_inputs(op);
  CnInts shape = cn_shape(cn_result_type(op)), inferred;
  if (!inputs.count) return cn_op_error(op, "needs at least one input");
  CN_FOR (input, inputs) {
    if (cn_value_shape(input).count != shape.count)
      return cn_op_error(op, "has a result of rank %d, but an input of type %s", shape.count,
                         cn_type_text(cn_value_type(input)));
    if (!tensor_verify_same_elements(op, input)) return false;
  }
  int64_t axis = tensor_concat_dim(op);
  if (axis < 0 || axis >= shape.count)
    return cn_op_error(op, "cannot join tensors of rank %d along dimension %lld", shape.count,
                       (long long)axis);
  if (!infer_shape(op, &inferred))
    return cn_op_error(op, "needs inputs whose sizes differ only in dimension %d", (int)axis);
  return cn_shapes_compatible(inferred, shape) ||
         cn_op_error(op, "joins its inputs to %s, but its result has the shape %s",
                     cn_ints_text(inferred), cn_ints_text(shape));
}

static CnMixed joined_size(CnBuilder *b, CnOp op) {
  CnMixeds sizes = {};
  CN_FOR (input, tensor_concat_inputs(op))
    cn_push(&sizes, cn_mixed_value(tensor_dim_value(b, input, (int)tensor_concat_dim(op))));
  return tensor_sum_sizes(b, sizes);
}

static bool reify_concat(CnBuilder *b, CnOp op, int result, CnMixeds *sizes) {
  CnInts shape = cn_shape(cn_result_type(op)), inferred = inferred_shape(op);
  CnValue first = tensor_concat_inputs(op).items[0];
  int axis = (int)tensor_concat_dim(op), start = sizes->count;
  for (int i = 0; i < shape.count; i++) {
    int64_t size = shape.items[i] == CN_DYNAMIC ? inferred.items[i] : shape.items[i];
    if (i == axis || shape.items[i] != CN_DYNAMIC)
      cn_push(sizes, cn_mixed_int(size));
    else
      cn_push(sizes, size == CN_DYNAMIC ? tensor_mixed_size(b, first, i)
                                        : cn_mixed_value(arith_index(b, size)));
  }
  if (sizes->items[start + axis].constant == CN_DYNAMIC)
    cn_put(sizes, start + axis, joined_size(b, op));
  return true;
}

const CnResultShapes tensor_concat_result_shapes = {reify_concat};

CnFold tensor_concat_fold(CnOp op) {
  CnValues inputs = tensor_concat_inputs(op);
  bool is_same = inputs.count == 1 && cn_same(cn_value_type(inputs.items[0]), cn_result_type(op));
  return is_same ? cn_fold_value(inputs.items[0]) : CN_NO_FOLD;
}

// concat(x)  =>  cast(x)
static bool concat_of_one(CnBuilder *b, CnOp op) {
  CnValues inputs = tensor_concat_inputs(op);
  return inputs.count == 1 && tensor_replace_with_cast(b, op, inputs.items[0]);
}

// concat(x, y)  =>  concat(cast(x), y), where `y` has a static size that `x` must share.
static bool share_static_sizes(CnBuilder *b, CnOp op) {
  CnValues inputs = tensor_concat_inputs(op);
  CnInts shape = inferred_shape(op);
  int axis = (int)tensor_concat_dim(op);
  bool changed = false;
  for (int i = 0; i < inputs.count; i++) {
    CnType type = cn_value_type(inputs.items[i]);
    cn_put(&shape, axis, cn_dim(type, axis));
    if (cn_list_equal(shape, cn_shape(type)) && cn_null(cn_tensor_encoding(type))) continue;
    cn_op_set_operand(op, i, tensor_cast(b, tensor_plain_type(type, shape), inputs.items[i]));
    changed = true;
  }
  return changed;
}

// concat(...)  =>  cast(concat(...)), where the inputs give a size that the result type lacks.
static bool refine_concat_result(CnBuilder *b, CnOp op) {
  CnType type = cn_result_type(op);
  if (cn_is_static(type) && cn_null(cn_tensor_encoding(type))) return false;
  CnType inferred = tensor_plain_type(type, inferred_shape(op));
  if (tensor_type_refines(type, inferred)) return false;
  CnValue joined = tensor_concat(b, inferred, tensor_concat_inputs(op), tensor_concat_dim(op));
  return tensor_replace_with_cast(b, op, joined);
}

const CnPattern tensor_concat_patterns[] = {CN_PATTERN(concat_of_one),
                                            CN_PATTERN(share_static_sizes),
                                            CN_PATTERN(refine_concat_result),
                                            {}};
