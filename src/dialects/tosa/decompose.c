// tosa-optional-decompositions, which rewrites special convolutions as simpler ops, and
// tosa-make-broadcastable.
#include "cairn/affine_maps.h"
#include "tosa_private.h"

// The dimensions of an image.
enum { BATCH, HEIGHT, WIDTH, CHANNELS };

// --- Building blocks ---

// A constant of that shape, filled with an integer or with the float of that value.
static CnValue filled(CnBuilder *b, CnInts sizes, CnType element, CnType stored, int64_t value) {
  CnAttr scalar =
      cn_is_float(stored) ? cn_float_attr(stored, (double)value) : cn_int_attr(stored, value);
  CnAttr values = cn_splat_attr(cn_tensor_type(sizes, stored, CN_NO_ATTR), scalar);
  return tosa_const(b, cn_tensor_type(sizes, element, CN_NO_ATTR), values);
}

static CnValue filled_like(CnBuilder *b, CnInts sizes, CnValue tensor, int64_t value) {
  return filled(b, sizes, tosa_element(tensor), tosa_stored_element(tensor), value);
}

// Of height and width. Its constant is made apart from the pad, to come in the order of MLIR's.
typedef struct {
  CnInts amounts; // top, bottom, left and right
  CnValue shape;
} Padding;

static Padding padding_of(CnBuilder *b, CnValue image, CnInts amounts) {
  CnInts all = cn_ints_filled(2 * cn_value_shape(image).count, 0);
  for (int i = 0; i < 4; i++) cn_put(&all, 2 * HEIGHT + i, amounts.items[i]);
  return (Padding){amounts, tosa_shape_of(b, all)};
}

static CnValue pad_image(CnBuilder *b, CnValue image, Padding padding, CnValue fill) {
  CnInts sizes = cn_value_shape(image);
  for (int i = 0; i < 4; i++)
    cn_put(&sizes, HEIGHT + i / 2,
           cn_size_add(sizes.items[HEIGHT + i / 2], padding.amounts.items[i]));
  return tosa_pad(b, cn_with_shape(cn_value_type(image), sizes), image, padding.shape, fill);
}

static CnValue pad_with_zeros(CnBuilder *b, CnValue image, CnInts amounts) {
  Padding padding = padding_of(b, image, amounts);
  return pad_image(b, image, padding, filled_like(b, cn_ints(1), image, 0));
}

static CnValue transposed(CnBuilder *b, CnValue tensor, CnInts perms) {
  CnType type =
      cn_with_shape(cn_value_type(tensor), cn_permute_ints(cn_value_shape(tensor), perms));
  return tosa_transpose(b, type, tensor, perms);
}

static CnValue mirrored(CnBuilder *b, CnValue weight) {
  CnType type = cn_value_type(weight);
  return tosa_reverse(b, type, tosa_reverse(b, type, weight, HEIGHT), WIDTH);
}

static bool replace_with_biased(CnBuilder *b, CnOp op, CnValue sums) {
  CnValue bias = tosa_convolution_bias(op);
  bias = tosa_reshape_to(b, bias, cn_ints(1, 1, 1, tosa_size(bias, 0)));
  return cn_replace(op, tosa_add(b, cn_result_type(op), sums, bias));
}

// --- Matching ---

typedef struct {
  CnValue input, weight;
  TosaWindow window;
  int64_t input_zero, weight_zero;
} Convolution;

static bool is_static_but_for_batch(CnValue image) {
  return tosa_is_ranked(image) &&
         cn_product(cn_slice(cn_value_shape(image), HEIGHT, 4)) != CN_DYNAMIC;
}

// Whether the sizes are known, and describe a convolution that can run.
static bool match_convolution(CnOp op, Convolution *conv) {
  *conv = (Convolution){.input = tosa_convolution_input(op),
                        .weight = tosa_convolution_weight(op),
                        .window = tosa_window(op)};
  CnValue output = tosa_convolution_output(op);
  CnInts sizes;
  return is_static_but_for_batch(conv->input) && is_static_but_for_batch(output) &&
         tosa_is_static(conv->weight) && cn_product(cn_value_shape(conv->weight)) != CN_DYNAMIC &&
         tosa_infer_shape(op, 0, &sizes) && !cn_contains(cn_slice(sizes, HEIGHT, 4), CN_DYNAMIC) &&
         cn_shapes_compatible(sizes, cn_value_shape(output));
}

static bool match_zero_point(CnValue zero_point, int64_t *out) {
  return tosa_match_zero_point(zero_point, tosa_sign(tosa_element(zero_point)), out);
}

// Whether the op can be split into steps that apply the zero points and the bias themselves.
static bool match_steps(CnOp op, Convolution *conv) {
  CnValue bias = tosa_convolution_bias(op), output = tosa_convolution_output(op);
  return tosa_is_ranked(bias) && cn_same(tosa_element(bias), tosa_element(output)) &&
         cn_is_int_or_float(tosa_stored_element(output)) &&
         match_zero_point(tosa_convolution_input_zp(op), &conv->input_zero) &&
         match_zero_point(tosa_convolution_weight_zp(op), &conv->weight_zero);
}

static bool has_unit_stride(const Convolution *conv) {
  return cn_list_equal(conv->window.stride, cn_ints(1, 1));
}

// --- Depthwise convolutions ---

static CnValue converted(CnBuilder *b, CnValue tensor, CnType element) {
  if (cn_same(tosa_element(tensor), element)) return tensor;
  return tosa_cast(b, cn_with_element(cn_value_type(tensor), element), tensor);
}

static CnValue centered(CnBuilder *b, CnValue tensor, int64_t zero_point) {
  if (zero_point == 0) return tensor;
  CnValue zero =
      filled_like(b, cn_ints_filled(cn_value_shape(tensor).count, 1), tensor, zero_point);
  return tosa_sub(b, cn_value_type(tensor), tensor, zero);
}

// depthwise_conv2d(x, w of 1x1)  =>  x[n, h, w, c, 1] * w[1, 1, 1, c, m] + bias
static bool multiply_channels(CnBuilder *b, CnOp op) {
  Convolution conv;
  if (!match_convolution(op, &conv) || !match_steps(op, &conv)) return false;
  if (!has_unit_stride(&conv) || !cn_list_equal(conv.window.kernel, cn_ints(1, 1))) return false;
  CnType type = cn_result_type(op), element = cn_element_type(type);
  if (!cn_is_int_or_float(tosa_element(conv.input)) || !cn_is_int_or_float(element) ||
      !cn_is_int_or_float(tosa_element(conv.weight)))
    return false;
  int64_t channels = tosa_size(conv.weight, 2), multiplier = tosa_size(conv.weight, 3);
  if (channels != tosa_size(conv.input, CHANNELS)) return false;

  CnInts sizes = cn_value_shape(conv.input);
  cn_push(&sizes, 1);
  CnValue input = converted(b, tosa_reshape_to(b, conv.input, sizes), element);
  CnValue weight = converted(b, conv.weight, element);
  input = centered(b, input, conv.input_zero);
  weight = centered(b, weight, conv.weight_zero);
  if (!cn_list_equal(conv.window.pad, cn_ints(0, 0, 0, 0)))
    input = pad_with_zeros(b, input, conv.window.pad);
  weight = tosa_reshape_to(b, weight, cn_ints(1, 1, 1, channels, multiplier));
  sizes = cn_value_shape(input);
  cn_put(&sizes, CHANNELS + 1, multiplier);
  CnType i8 = cn_int_type(b->ctx, 8);
  CnValue product =
      tosa_mul(b, cn_with_shape(type, sizes), input, weight, filled(b, cn_ints(1), i8, i8, 0));
  return replace_with_biased(b, op, tosa_reshape_to(b, product, cn_shape(type)));
}

// --- Transposed convolutions ---

// transpose_conv2d(x, w) of stride 1  =>  conv2d(x, mirrored w), padded by a kernel less one.
static bool convolve_with_mirror(CnBuilder *b, CnOp op) {
  Convolution conv;
  CnValue bias = tosa_convolution_bias(op);
  if (!match_convolution(op, &conv) || !has_unit_stride(&conv) || !tosa_is_static(bias))
    return false;
  CnInts pad = {};
  for (int i = 0; i < 4; i++)
    cn_push(&pad, cn_size_add(conv.window.kernel.items[i / 2] - 1, conv.window.pad.items[i]));
  if (cn_contains(pad, CN_DYNAMIC)) return false;
  CnValue weight = mirrored(b, conv.weight);
  return cn_replace(op,
                    tosa_conv2d(b, cn_result_type(op), conv.input, weight, bias,
                                tosa_convolution_input_zp(op), tosa_convolution_weight_zp(op), pad,
                                cn_ints(1, 1), cn_ints(1, 1), tosa_transpose_conv2d_acc_type(op)));
}

// [OC, KH, KW, IC]  =>  [SY * SX * OC, KH / SY, KW / SX, IC]: a kernel for each phase of the
// stride.
static CnValue split_into_phases(CnBuilder *b, CnValue weight, const int64_t *stride) {
  int64_t height = tosa_size(weight, HEIGHT) / stride[0],
          width = tosa_size(weight, WIDTH) / stride[1];
  int64_t outputs = tosa_size(weight, 0), inputs = tosa_size(weight, CHANNELS);
  weight =
      tosa_reshape_to(b, weight, cn_ints(outputs, height, stride[0], width, stride[1], inputs));
  weight = transposed(b, weight, cn_ints(2, 4, 0, 1, 3, 5));
  return mirrored(
      b,
      tosa_reshape_to(b, weight, cn_ints(stride[0] * stride[1] * outputs, height, width, inputs)));
}

// [N, H, W, SY * SX * OC]  =>  [N, H * SY, W * SX, OC]
static CnValue interleave_phases(CnBuilder *b, CnValue phases, const int64_t *stride) {
  const int64_t *size = cn_value_shape(phases).items;
  int64_t channels = size[CHANNELS] / stride[0] / stride[1];
  CnValue image = tosa_reshape_to(
      b, phases, cn_ints(size[BATCH], size[HEIGHT], size[WIDTH], stride[0], stride[1], channels));
  image = transposed(b, image, cn_ints(0, 1, 3, 2, 4, 5));
  return tosa_reshape_to(
      b, image, cn_ints(size[BATCH], size[HEIGHT] * stride[0], size[WIDTH] * stride[1], channels));
}

// Cuts off the negative `out_pad` and adds the positive, to give an image like `output`.
static CnValue fit_to_output(CnBuilder *b, CnValue image, CnInts out_pad, CnValue output) {
  CnInts start = cn_ints_filled(4, 0), sizes = cn_value_shape(image), pad = {};
  for (int i = HEIGHT; i <= WIDTH; i++) {
    int64_t offset = cn_at(out_pad, 2 * (i - HEIGHT));
    int64_t before = cn_max(offset, 0), room = tosa_size(output, i) - before;
    cn_put(&start, i, cn_max(-offset, 0));
    cn_put(&sizes, i, cn_min(sizes.items[i] - start.items[i], room));
    cn_append(&pad, cn_ints(before, room - sizes.items[i]));
  }
  CnValue first = tosa_shape_of(b, start), size = tosa_shape_of(b, sizes);
  CnValue kept = tosa_slice(b, cn_with_shape(cn_value_type(image), sizes), image, first, size);
  return pad_with_zeros(b, kept, pad);
}

// Whether the phases together have a size that fits in 64 bits.
static bool phases_fit(const Convolution *conv) {
  int64_t count = cn_product(cn_value_shape(conv->weight));
  for (int i = 0; i < 2; i++) {
    int64_t length = cn_size_add(tosa_size(conv->input, HEIGHT + i), conv->window.kernel.items[i]);
    count = cn_size_mul(count, cn_size_mul(length, conv->window.stride.items[i]));
  }
  return count != CN_DYNAMIC;
}

// transpose_conv2d(x, w) with a stride  =>  one conv2d for all phases of the stride, interleaved.
static bool convolve_each_phase(CnBuilder *b, CnOp op) {
  Convolution conv;
  CnValue output = tosa_convolution_output(op);
  if (!match_convolution(op, &conv) || has_unit_stride(&conv) || !match_steps(op, &conv))
    return false;
  if (!tosa_is_static(tosa_convolution_bias(op)) || !phases_fit(&conv)) return false;
  if (tosa_size(output, HEIGHT) <= conv.window.pad.items[0] ||
      tosa_size(output, WIDTH) <= conv.window.pad.items[2])
    return false;

  const int64_t *stride = conv.window.stride.items, *kernel = conv.window.kernel.items;
  Padding whole_strides = padding_of(
      b, conv.weight, cn_ints(0, cn_mod(-kernel[0], stride[0]), 0, cn_mod(-kernel[1], stride[1])));
  CnValue input_zero = filled_like(b, cn_ints(1), conv.input, conv.input_zero);
  CnValue weight_zero = filled_like(b, cn_ints(1), conv.weight, conv.weight_zero);
  CnValue weight =
      split_into_phases(b, pad_image(b, conv.weight, whole_strides, weight_zero), stride);
  int64_t rows = tosa_size(weight, HEIGHT) - 1, columns = tosa_size(weight, WIDTH) - 1;
  Padding margin = padding_of(b, conv.input, cn_ints(rows, rows, columns, columns));
  CnValue input = pad_image(b, conv.input, margin, input_zero);
  CnValue no_bias = filled_like(b, cn_ints(tosa_size(weight, 0)), output, 0);
  CnType type = cn_with_shape(cn_value_type(output),
                              cn_ints(tosa_size(input, BATCH), tosa_size(input, HEIGHT) - rows,
                                      tosa_size(input, WIDTH) - columns, tosa_size(weight, 0)));
  CnValue input_zp = filled_like(b, cn_ints(1), tosa_convolution_input_zp(op), conv.input_zero);
  CnValue weight_zp = filled_like(b, cn_ints(1), tosa_convolution_weight_zp(op), conv.weight_zero);
  CnValue phases =
      tosa_conv2d(b, type, input, weight, no_bias, input_zp, weight_zp, cn_ints(0, 0, 0, 0),
                  cn_ints(1, 1), cn_ints(1, 1), tosa_transpose_conv2d_acc_type(op));
  CnValue image = interleave_phases(b, phases, stride);
  return replace_with_biased(b, op, fit_to_output(b, image, conv.window.pad, output));
}

// --- The passes ---

static const CnPattern decompositions[] = {
    CN_PATTERN_ON(TOSA_TRANSPOSE_CONV2D, convolve_with_mirror),
    CN_PATTERN_ON(TOSA_TRANSPOSE_CONV2D, convolve_each_phase),
    CN_PATTERN_ON(TOSA_DEPTHWISE_CONV2D, multiply_channels),
    {}};

static const char *prepare_folding(CnContext *ctx, void *state) {
  cn_prepare_patterns(ctx, state);
  return nullptr;
}

static const char *prepare_decompositions(CnContext *ctx, void *state) {
  cn_add_patterns(cn_prepare_patterns(ctx, state), decompositions, 0);
  return nullptr;
}

const CnPass tosa_optional_decompositions_pass = {
    .name = "tosa-optional-decompositions",
    .summary = "Rewrites transposed convolutions, and depthwise ones of 1x1, as simpler ops.",
    .anchor = "func.func",
    .state_size = sizeof(CnPatternPass),
    .run = cn_run_patterns,
    .prepare = prepare_decompositions,
    .release = cn_release_patterns,
};

// Valid ops have operands of one rank already. What is left of this pass, in MLIR too, is folding.
const CnPass tosa_make_broadcastable_pass = {
    .name = "tosa-make-broadcastable",
    .summary = "Only folds, since valid elementwise ops have operands of one rank already.",
    .anchor = "func.func",
    .state_size = sizeof(CnPatternPass),
    .run = cn_run_patterns,
    .prepare = prepare_folding,
    .release = cn_release_patterns,
};
