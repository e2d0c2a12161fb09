// What the parts of the bytecode reader share.
//
// Only the first error is reported, and it sticks: from then on every read gives zero or a
// stand-in. So code reads a whole record, and asks `failed` once before it builds from it.
#ifndef CAIRN_BYTECODE_READER_H
#define CAIRN_BYTECODE_READER_H

#include "bytecode/format.h"
#include "text/parser.h"

typedef struct Reader Reader;

// A position in a stretch of the file.
struct CnDecoder {
  Reader *reader;
  const uint8_t *next, *end;
};

typedef struct {
  CnStr text;
  CnAttr attr; // null until it is needed
} StringEntry;

typedef struct {
  CnStr name;
  const CnDialectDef *def; // null if it is not registered
} DialectEntry;

typedef struct {
  int dialect;
  CnStr name;                   // without the dialect
  bool was_registered;          // for the writer
  const CnOpInfo *_Atomic info; // null until it is needed
  PropertyLayout *layout;       // set before `info`, if the op is registered
} OpEntry;

// A type or attribute, which is decoded when it is first needed.
typedef struct {
  const uint8_t *start; // it ends where the next begins
  const CnNode *_Atomic node;
  int dialect;
  bool is_text, is_open;
} NodeEntry;

// The regions of a function, which are read after all that is around them.
typedef struct {
  CnOpData *op;
  CnStr section;
  int depth;
  bool is_read; // by a worker
  int64_t expansion;
} Body;

struct Reader {
  CnParser *parser; // reports errors, and owns what must be discarded after one
  CnContext *ctx;
  CnStr file;
  int version;
  pthread_mutex_t *lock; // null unless other threads share the tables that follow
  CN_VEC(StringEntry) strings;
  CN_VEC(DialectEntry) dialects;
  CN_VEC(OpEntry) op_names;
  CN_VEC(NodeEntry) nodes; // attributes, types, and one more for where the last ends
  int attr_count, type_count, node_depth;
  CN_VEC(CnStr) properties;
  CN_VEC(CnResource *) resources;
  CN_VEC(Body) bodies;
  bool postpones; // the bodies that it meets

  CnTable file_numbers; // from the index of a file's name to its number plus 2

  // Of the regions that are open. A value that is neither defined nor used yet is null.
  CN_VEC(CnValueData *) values;
  CN_VEC(CnBlockData *) blocks;
  int first_visible_value;
  uint64_t unclaimed; // each value and block takes a byte, so there can be this many more
  CnTable use_orders; // from a value to where its order is in the file
};

// --- decoder.c ---

// Returns false.
[[gnu::cold, gnu::format(printf, 2, 3)]] bool malformed(CnDecoder *d, const char *format, ...);

static inline bool failed(const CnDecoder *d) { return d->reader->parser->failed; }
static inline size_t bytes_left(const CnDecoder *d) { return (size_t)(d->end - d->next); }
static inline bool has_more(const CnDecoder *d) { return d->next < d->end && !failed(d); }

static inline CnDecoder decoder_of(Reader *r, CnStr bytes) {
  return (CnDecoder){r, (const uint8_t *)bytes.data, (const uint8_t *)bytes.data + bytes.size};
}

// Empty if there are not that many.
CnStr take_bytes(CnDecoder *d, uint64_t size);
uint64_t take_long_number(CnDecoder *d);

static inline uint8_t take_byte(CnDecoder *d) {
  return d->next < d->end ? *d->next++ : malformed(d, "a record is cut short");
}

// The trailing zeros of the first byte say how many more bytes there are.
static inline uint64_t take_number(CnDecoder *d) {
  if (d->next < d->end && *d->next & 1) return *d->next++ >> 1;
  CnStr file = d->reader->file;
  uint64_t word = 0;
  if (file.data + file.size - (const char *)d->next >= 8) memcpy(&word, d->next, sizeof word);
  int size = __builtin_ctz((unsigned)word | 0x100) + 1;
  if (CN_UNLIKELY(size > 8 || (size_t)size > bytes_left(d))) return take_long_number(d);
  d->next += size;
  return word << (64 - 8 * size) >> (64 - 7 * size);
}

// A number whose lowest bit is a flag.
static inline uint64_t take_flagged(CnDecoder *d, bool *flag) {
  uint64_t number = take_number(d);
  *flag = number & 1;
  return number >> 1;
}

// Whether `index` is one of the `count` things that `what` names.
static inline bool check_index(CnDecoder *d, uint64_t index, int count, const char *what) {
  return index < (uint64_t)count || malformed(d, "there is no %s #%lu", what, index);
}

// `count` if that many bytes are left, else 0.
int check_count(CnDecoder *d, uint64_t count);
// A size, and that many bytes.
CnStr take_blob(CnDecoder *d);
void take_padding(CnDecoder *d, uint64_t alignment);
// Returns the contents.
CnStr take_section(CnDecoder *d, int *id);
CnStr string_at(CnDecoder *d, uint64_t index);
// Reports bytes that are left over. Returns whether all is well.
bool expect_end(CnDecoder *d, const char *what);

// --- read_nodes.c ---

CnType type_at(CnDecoder *d, uint64_t index);
CnLoc take_loc(CnDecoder *d);
// An attribute of `kind`; null after an error.
CnAttr take_attr_of(CnDecoder *d, CnKind kind, const char *what);
CnTypes take_types(CnDecoder *d);

// --- read_builtin.c. Null for an unknown code, and perhaps after an error. ---

CnType decode_builtin_type(CnDecoder *d, uint64_t code);
CnAttr decode_builtin_attr(CnDecoder *d, uint64_t code);
// A line or a column.
uint32_t take_coordinate(CnDecoder *d);

// --- read_ops.c ---

// The section of the IR, except for the reader's `bodies`.
bool read_top_level(CnDecoder *d, CnBlockData *block);
bool read_body(Reader *r, const Body *body);

// --- read_bodies.c ---

bool read_bodies(Reader *r);
// Around the filling in of an entry. They nest.
void lock_tables(Reader *r);
void unlock_tables(Reader *r);

// --- read_file.c ---

// Those that each thread has to itself.
void free_own_tables(Reader *r);

// Appends the ops of a whole file to `block`. `file` must live as long as the context.
bool read_bytecode(CnParser *p, CnStr file, CnBlockData *block);

#endif
