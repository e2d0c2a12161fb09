// An llvm.alloca whose first element is only read and written whole can become a value.
#include "cairn/dialects/llvm_utils.h"
#include "cairn/layout.h"
#include "cairn/transforms.h"

// Outside the entry block an alloca is dynamic, and LLVM leaves it alone too.
static CnType content_of(CnOp op) {
  return cn_block_is_entry(cn_op_block(op)) ? llvm_alloca_elem_type(op) : (CnType){};
}

// The size of what llvm.bitcast can reinterpret in place of memory, or 0.
static int64_t plain_bits(CnType type) {
  CnType scalar = cn_scalar_type(type);
  if (!cn_is_int_or_float(scalar) || cn_type_width(scalar) % 8) return 0;
  if (!cn_is_vector(type)) return cn_type_width(type);
  return cn_scalable_dims(type) ? 0 : cn_size_mul(cn_element_count(type), cn_type_width(scalar));
}

static bool covers(CnValue value, CnType content) {
  CnType type = cn_value_type(value);
  return cn_same(type, content) ||
         (plain_bits(type) > 0 && plain_bits(type) == plain_bits(content));
}

static CnSlotUse load_use(CnOp op, CnValue pointer, CnType content) {
  bool is_plain = !llvm_load_volatile_(op) && covers(llvm_load_res(op), content);
  return is_plain ? CN_SLOT_LOAD : CN_SLOT_ESCAPES;
}

static CnSlotUse store_use(CnOp op, CnValue pointer, CnType content) {
  CnValue value = llvm_store_value(op);
  bool is_plain = !llvm_store_volatile_(op) && !cn_same(value, pointer) && covers(value, content);
  return is_plain ? CN_SLOT_STORE : CN_SLOT_ESCAPES;
}

// Lifetime markers, and other pointers into the slot, if they only lead to such markers.
static CnSlotUse marker_use(CnOp op, CnValue pointer, CnType content) { return CN_SLOT_MARKER; }

// A variable that lived in the slot is followed from value to value.
static void describe_value(CnBuilder *b, CnOp declare, CnValue value) {
  CnOpSpec spec = cn_op_spec(declare);
  spec.kind = LLVM_INTR_DBG_VALUE;
  spec.operands = cn_values(value);
  cn_op_create(b, &spec);
}

const CnStackSlot llvm_alloca_stack_slot = {content_of, llvm_mlir_undef};
const CnSlotUser llvm_load_slot_user = {.use = load_use, .convert = llvm_bitcast};
const CnSlotUser llvm_store_slot_user = {
    .use = store_use, .stored = llvm_store_value, .convert = llvm_bitcast};
const CnSlotUser llvm_marker_slot_user = {.use = marker_use};
const CnSlotUser llvm_declare_slot_user = {.use = marker_use, .announce = describe_value};
