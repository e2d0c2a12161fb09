// What the parts of the printer share.
#ifndef CAIRN_TEXT_PRINTER_H
#define CAIRN_TEXT_PRINTER_H

#include "ir/storage.h"
#include "support/buffer.h"

// A type or attribute that was met while looking for aliases.
typedef struct {
  const CnNode *node;
  const char *prefix; // null if only something inside it has an alias
  int depth;          // how many aliases are nested in it, with its own
  int number;         // among those with the same prefix
  int order;          // in which they were met
  bool is_deferred;   // only ops have this location, so it is defined at the end of the file
} Alias;

typedef struct {
  const CnResource *resource;
  CnStr name; // unique in this printout
} NamedResource;

// Found before anything is printed, and then shared by all threads.
typedef struct {
  CN_VEC(Alias) list;
  CnTable by_node; // an index plus 1
  CN_VEC(NamedResource) resources;
  CnTable by_resource, resource_names;
  CnTable searched; // the nodes in which only resources were looked for
} Aliases;

// What the dry run came upon, in order.
typedef struct {
  const CnNode *node;
  enum { MET_AT_ONCE, MET_DEFERRABLE, MET_FOR_RESOURCES } how;
} Meeting;
typedef CN_VEC(Meeting) Meetings;

// How a type or attribute was last spelled.
typedef struct {
  uintptr_t key;
  uint8_t size;
  char text[119];
} Spelled;

// The name that a constant op gave its result, which depends on nothing else.
typedef struct {
  const CnOpInfo *info;
  CnAttr value;
  CnType type;
  CnAttr name;
} ConstantName;

// For the names of values.
typedef struct {
  uint32_t next_value, next_argument, next_conflict;
} Counters;

// Where the name of a value or block stands in the output.
typedef struct {
  const void *named;
  size_t start, end;
} PrintedName;
typedef CN_VEC(PrintedName) PrintedNames;

typedef struct Stencil Stencil;

struct CnPrinter {
  Buffer out;
  FILE *stream; // null while all output must stay in `out`
  int error;    // the errno of a failed write
  CnContext *ctx;
  CnPrintOptions options;
  int indent;
  const char *default_dialect;
  Aliases *aliases;
  bool collecting;   // a dry run, which only looks for aliases
  Meetings meetings; // of the dry run, not yet in `aliases`
  bool names_lazily; // all that is named is going to be printed
  int holding;       // above 0, `out` must not be flushed
  size_t limit;      // if not 0, types and attributes are cut short beyond this size
  Spelled *spellings;
  const CnNode *heavy_type;
  Buffer heavy_spelling;
  CnTable distinct_numbers;
  ConstantName *constant_names;
  CnTable used_names;
  CN_VEC(uintptr_t) name_stack;

  // For print_repeats.c.
  Stencil *stencils;
  int op_count; // before there were stencils
  bool notes_names;
  PrintedNames printed_names;
};

static inline void put_char(CnPrinter *p, char c) { buffer_add_char(&p->out, c); }
static inline void put(CnPrinter *p, const char *text) { buffer_add(&p->out, cn_str(text)); }

static inline void put_indent(CnPrinter *p) {
  memset(buffer_reserve(&p->out, (size_t)p->indent), ' ', (size_t)p->indent);
  p->out.size += (size_t)p->indent;
}

// After the name of a value or block was printed from `start` on.
static inline void note_name(CnPrinter *p, const void *named, size_t start) {
  if (CN_UNLIKELY(p->notes_names))
    cn_vec_push(&p->printed_names, (PrintedName){named, start, p->out.size});
}

// A number, or `?` for CN_DYNAMIC.
void put_size(CnPrinter *p, int64_t size);

// The comma before item `index` of a list.
static inline void separate(CnPrinter *p, int64_t index) {
  if (index) put(p, ", ");
}

// --- print_file.c ---

CnPrinter new_printer(CnContext *ctx, const CnPrintOptions *options);
void free_printer(CnPrinter *p);
void write_out(CnPrinter *p, CnStr text);
void flush_printer(CnPrinter *p);

static inline void flush_if_full(CnPrinter *p) {
  if (p->out.size >= 128 << 10) flush_printer(p);
}

// --- print_parallel.c ---

// Prints the ops of `block` before `end` on several threads, if that pays. False if it did nothing.
bool print_ops_in_parallel(CnPrinter *p, const CnBlockData *block, const CnOpData *end);
// The same for the blocks from `first` on.
bool print_blocks_in_parallel(CnPrinter *p, CnBlockData *first);

// --- print_op.c ---

// The lines of the ops from `op` up to `end`, or the dry run for them.
void print_ops(CnPrinter *p, CnOpData *op, const CnOpData *end);
// The same for blocks, of which none is an entry block.
void print_blocks(CnPrinter *p, const CnBlockData *block, const CnBlockData *end);
void print_op(CnPrinter *p, CnOpData *op);
// From its name up to its location.
void print_without_results(CnPrinter *p, const CnOpData *op);
// The dry run for one op and all inside it.
void collect_in_op(CnPrinter *p, const CnOpData *op);

// --- print_repeats.c ---

// Has the effect of print_without_results.
void print_unless_repeated(CnPrinter *p, const CnOpData *op);

// --- print_format.c ---

// `op` is null for a type or attribute, and `attrs` are its parameters.
void print_format(CnPrinter *p, const CnOpInfo *info, const CnOpData *op, const CnAttr *attrs);

// --- print_node.c, print_elements.c, print_affine.c ---

typedef enum { SHOW_TYPE, HIDE_DEFAULT_TYPE, HIDE_TYPE } TypeSuffix;

// From now on, a type or attribute that comes again is copied rather than spelled.
void remember_spellings(CnPrinter *p);
// Any node: as its alias if it has one.
void print_node(CnPrinter *p, const CnNode *node, TypeSuffix suffix);
// The same, but spelled out.
void spell_node(CnPrinter *p, const CnNode *node, TypeSuffix suffix);
// An attribute as an assembly format writes that of `field`.
void print_field_attr(CnPrinter *p, const CnField *field, CnAttr attr);
// ` loc(...)`, if the printout has locations.
void print_trailing_loc(CnPrinter *p, CnLoc loc, bool is_of_op);
// An integer or float, without its type. False if a float came out in hexadecimal.
bool print_scalar(CnPrinter *p, CnType type, CnInt bits);
void print_entries(CnPrinter *p, CnNamedAttrs entries);
// Without the type.
void print_elements(CnPrinter *p, CnAttr attr);
void print_array_elements(CnPrinter *p, CnAttr array);
void print_hex(CnPrinter *p, CnStr bytes);
void print_affine_node(CnPrinter *p, const CnNode *node);

// --- aliases.c ---

void collect_aliases(CnPrinter *p, CnOpData *root);
Aliases no_aliases();
void free_aliases(Aliases *aliases);
// Names it for this file, and returns its index in `aliases->resources`.
int meet_resource(Aliases *aliases, CnContext *ctx, const CnResource *resource);
// For the dry run: whether anything that `op` itself prints might have an alias.
bool op_may_have_alias(const CnPrinter *p, const CnOpData *op);
// Moves `meetings` to the aliases of `p`.
void record_meetings(CnPrinter *p, Meetings *meetings);

static inline void meet_node(CnPrinter *p, Meeting meeting) {
  if (meeting.node->flags & NODE_HAS_ALIAS) cn_vec_push(&p->meetings, meeting);
}

// False if `node` has no alias.
bool print_alias(CnPrinter *p, const CnNode *node);
void print_alias_definitions(CnPrinter *p, bool deferred);
CnStr resource_name(const CnPrinter *p, const CnResource *resource);
// The `{-# ... #-}` section, if there is anything for it.
void print_resources(CnPrinter *p, CnOp root);

// --- names.c ---

// Names the results of `op` and everything inside it.
void name_values(CnPrinter *p, CnOpData *op);
// Names what is inside an op that is flagged OP_UNNAMED.
void name_inside(CnPrinter *p, CnOpData *op);
// `%a, %b:2 = `
void print_result_names(CnPrinter *p, const CnOpData *op);
void print_value_name(CnPrinter *p, const CnValueData *value);

#endif
