// What the parts of the bytecode writer share.
//
// The ops are written in one pass, which numbers names, types and attributes as it meets them.
// Their tables are encoded afterwards.
#ifndef CAIRN_BYTECODE_WRITER_H
#define CAIRN_BYTECODE_WRITER_H

#include "bytecode/format.h"
#include "text/printer.h"

typedef struct Writer Writer;

// The contents of a section, while they grow.
struct CnEncoder {
  Writer *writer;
  Buffer bytes;
};

// Byte strings, each of which is stored once.
typedef struct {
  Buffer bytes;
  CN_VEC(size_t) ends;
  CnTable by_hash; // an index plus 1
} BlobTable;

typedef struct {
  const CnOpInfo *info;
  PropertyLayout layout;
} OpName;

// The attributes, or the types.
typedef struct {
  CN_VEC(uintptr_t) items; // nodes, and among the attributes packed locations
  int encoded;             // how many of them are in `contents`
  CnEncoder contents, sizes;
  // The run of entries of one dialect that is not yet in `sizes`.
  int run_dialect, run_length;
  CnEncoder run;
} NodeTable;

struct Writer {
  CnContext *ctx;
  CnBytecodeOptions options;
  bool failed;
  BlobTable strings, dialects, properties;
  CN_VEC(OpName) op_names;
  Aliases names; // only of resources, for the file and for the texts in it
  NodeTable attrs, types;
  CnTable indexes;  // from a node or an op's info to its index plus 1
  CnTable searched; // the nodes in which resources were looked for
  CnPrinter printer;
  CnEncoder ir, scrap;
  CN_VEC(const CnValueData *) values; // of the regions that are open
  int first_visible_value;
};

// --- encoder.c ---

static inline void emit_byte(CnEncoder *e, int byte) { buffer_add_char(&e->bytes, (char)byte); }

// See take_number.
static inline void emit_number(CnEncoder *e, uint64_t number) {
  char *to = buffer_reserve(&e->bytes, 9);
  int size = (63 - __builtin_clzll(number | 1)) / 7 + 1;
  if (CN_UNLIKELY(size > 8)) {
    *to++ = 0;
    size = 9;
  } else {
    number = (number << 1 | 1) << (size - 1);
  }
  memcpy(to, &number, sizeof number);
  e->bytes.size += (size_t)size;
}

static inline void emit_flagged(CnEncoder *e, uint64_t number, bool flag) {
  emit_number(e, number << 1 | flag);
}

// The flag is there only in the versions from `since` on.
static inline void emit_flagged_since(CnEncoder *e, int since, uint64_t number, bool flag) {
  emit_number(e, e->writer->options.version >= since ? number << 1 | flag : number);
}

void emit_signed(CnEncoder *e, int64_t number);
// A size, and the bytes.
void emit_blob(CnEncoder *e, CnStr bytes);

// Adds `blob` unless it is there already.
int blob_index(BlobTable *table, CnStr blob);
CnStr blob_at(const BlobTable *table, int index);

// --- write_nodes.c ---

int attr_index(Writer *w, CnAttr attr);
int type_index(Writer *w, CnType type);
int loc_index(Writer *w, CnLoc loc);
// Fills `contents` and `sizes` of both tables, with all that has an index and all inside it.
void encode_nodes(Writer *w);

// --- write_ops.c ---

// Fills `ir`, or reports why it cannot and sets `failed`.
void write_top_level(Writer *w, CnOpData *op);

// --- write_use_orders.c ---

// Numbers the blocks in `op`, short of the isolated ops inside it, which the next call needs.
void number_blocks_inside(const CnOpData *op);
// Whether a reader has to be told the order of the uses of `value`.
bool needs_use_order(const CnValueData *value);
void emit_use_order(CnEncoder *e, const CnValueData *value);

#endif
