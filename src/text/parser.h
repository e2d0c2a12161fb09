// What the parts of the parser share.
#ifndef CAIRN_TEXT_PARSER_H
#define CAIRN_TEXT_PARSER_H

#include "ir/storage.h"
#include "text/lexer.h"

// Limits on the input: see docs/limits.md.
enum {
  MAX_NESTING = 1000,       // of regions, types, attributes and parentheses in the text
  MAX_NODE_DEPTH = 4000,    // of a type, attribute or expression, with aliases expanded
  EXPANSION_PER_BYTE = 128, // the parts that each byte of a file adds to MAX_EXPANSION
  SMALL_EXPANSION = 64,     // one of no more parts is not counted
};

// A name that is in scope. Those of one bucket are chained, newest first, so closing a region only
// pops them.
typedef struct {
  const char *text;
  uint32_t size, hash;
  int next, count; // `next` is an index plus 1
  CnValueData *first;
} ValueName;

// A use of a value that is not yet defined.
typedef struct {
  CnOperand use;
  CnArgumentData *stand_in; // null once it is defined
  int next;                 // of the same name, plus 1
} ForwardUse;

typedef struct {
  CnBlockData *block; // in no region until it is defined
  CnLoc first_use;
  CnStr name;
} BlockName;

// A region that is being parsed.
typedef struct {
  int first_name, first_block, first_forward_use;
  CnTable blocks; // from a name's key to an index plus 1
} Scope;

// `loc(#alias)`, where the alias is defined further down.
typedef struct {
  CnStr alias;
  CnLoc use;
  CnOp op; // who has the location: an op, or else an argument
  CnValue argument;
} PendingLoc;
typedef CN_VEC(PendingLoc) PendingLocs;

// What holds for a whole text, whichever thread parses a part of it.
typedef struct {
  CnTable aliases;   // by the attribute of the name with its sigil
  CnTable resources; // by the attribute of the name
  CnTable distinct;  // by the number plus 1
} SharedNames;

// An op that was looked up by its spelling.
typedef struct {
  CnStr text;
  const char *default_dialect;
  const CnOpInfo *info;
} OpSpelling;

// A long type or attribute, found again by its text.
typedef struct {
  CnStr text;
  uintptr_t node;
} Spelling;

struct CnParser {
  Lexer token;
  CnContext *ctx;
  const CnSource *source; // null for a lone type or attribute
  int depth;
  bool failed;
  bool will_verify;
  int64_t expansion_left; // how many more parts aliases and wide integers may stand for

  // The op being parsed.
  const CnOpInfo *op_info;
  CnLoc op_loc;
  const char *default_dialect;

  CN_VEC(ValueName) names;
  int *buckets;
  uint32_t bucket_mask;
  CN_VEC(ForwardUse) forward_uses;
  CnTable forward_names; // from a name's key to an index plus 1
  CN_VEC(BlockName) blocks;
  CN_VEC(Scope) scopes;
  CN_VEC(CnRegion) loose_regions; // not yet part of an op
  PendingLocs pending_locs;
  CN_VEC(ExternalResource) external_resources;
  CnTable notes; // of dialects
  Spelling *spellings;
  OpSpelling *op_spellings;

  // For parse_repeats.c.
  struct Repeat *repeats;
  int names_read;     // of values and blocks, by the op being parsed
  bool is_particular; // that op may depend on more than its text
  bool has_locations; // some op had one

  SharedNames own_names, *shared;
  pthread_mutex_t *shared_lock; // null unless other threads are parsing too
  const char *next_split;       // from where parse_ahead may try again; null for never
  int64_t split_pause;
};

// --- tokens.c ---

static inline void advance(CnParser *p) { lex_from(&p->token, p->token.end); }
static inline bool at(const CnParser *p, int kind) { return p->token.kind == kind; }

static inline bool accept(CnParser *p, int kind) {
  if (!at(p, kind)) return false;
  advance(p);
  return true;
}

static inline bool at_word(const CnParser *p, const char *word) {
  return at(p, TOKEN_WORD) && cn_str_is(token_text(&p->token), word);
}

static inline bool accept_word(CnParser *p, const char *word) {
  return at_word(p, word) && accept(p, TOKEN_WORD);
}

[[gnu::cold]] bool missing_mark(CnParser *p, char mark, const char *purpose);

// `purpose` ends the sentence "expected ')' ...".
static inline bool expect(CnParser *p, char mark, const char *purpose) {
  return accept(p, mark) || missing_mark(p, mark, purpose);
}

CnLoc loc_in_line(const CnParser *p, int line, size_t column);

static inline CnLoc token_loc(const CnParser *p) {
  size_t column = (size_t)(p->token.start - p->token.line_start) + 1;
  if (p->source && loc_can_pack(p->source->file, (uint64_t)p->token.line, column))
    return loc_pack(p->source->file, (uint64_t)p->token.line, column);
  return loc_in_line(p, p->token.line, column);
}

// Only the first error of a parse is reported. Returns false.
[[gnu::cold, gnu::format(printf, 3, 4)]] bool error_at(CnParser *p, CnLoc loc, const char *format,
                                                       ...);
// Guards recursion. If it returns true, the caller does `p->depth--` when it is done.
bool nest(CnParser *p);
// Refuses a type, attribute or expression that is too deep.
bool check_depth(CnParser *p, uintptr_t node);
// Counts a few bytes that stand for many parts, and refuses them if the file has had its share.
bool count_expansion(CnParser *p, int64_t parts);
// What a reference to `node` counts for. An attribute that prints as an alias stays shared.
static inline int64_t expansion_of(const CnNode *node) {
  return (node->flags & (NODE_ALIASED | NODE_IS_TYPE)) == NODE_ALIASED ? 1 : node->weight;
}
// But a fused location copies the parts of those that it fuses, which is slow.
static inline bool count_fusion(CnParser *p, CnLoc fused) {
  return cn_null(fused) || count_expansion(p, 8 * (int64_t)NODE(fused)->child_count);
}
// The value of an integer token. False, without a report, if it needs more than 64 bits.
bool token_to_uint64(const Lexer *token, uint64_t *out);
// A word or a string.
bool parse_key(CnParser *p, const char *what, CnStr *out);
// Calls `parse` for the keyword that is the current token, unless the same `keyword<...>` was
// parsed before.
bool parse_remembered(CnParser *p, bool (*parse)(CnParser *p, uintptr_t *out), uintptr_t *out);

// --- parse_type.c, parse_attr.c, parse_elements.c, parse_affine.c, parse_location.c ---

// A vector, tensor or memref type whose parts are being read.
typedef struct {
  CnKind kind;
  CnInts shape;
  uint64_t scalable;
  CnType element;
  CnAttr extra, space; // `extra` is an encoding or a layout
} Shaped;

// Requires: shaped_type_problem finds nothing.
CnType build_shaped(const Shaped *s);
bool at_type(const CnParser *p);
bool at_attr(const CnParser *p);
// `(types) -> results`, appended to the lists.
bool parse_functional_type(CnParser *p, CnTypes *inputs, CnTypes *results);
// An integer or float literal, or true or false, as the bits of a scalar type.
bool parse_scalar(CnParser *p, CnType type, CnInt *out);
bool parse_dictionary(CnParser *p, CnNamedAttrs *out);
// These begin at their keyword. `type` is null unless the context gives it.
bool parse_dense(CnParser *p, CnType type, CnAttr *out);
bool parse_sparse(CnParser *p, CnType type, CnAttr *out);
bool parse_dense_resource(CnParser *p, CnType type, CnAttr *out);
bool parse_dense_array(CnParser *p, CnType type, CnAttr *out);
// Takes `bytes` as a file holds the elements of `type`, and unpacks those of i1 into scratch
// memory. False if they are neither all elements nor one.
bool unpack_elements(CnType type, CnStr *bytes);
// Changes `bytes`, in which each number of `width` bits takes `size`.
void clear_padding(CnStr bytes, int width, size_t size);
// What is wrong with the shapes and indices of such sparse elements, or null.
const char *sparse_problem(CnType type, CnAttr indices, CnAttr values);
bool is_array_element(CnType type);
// The elements of a dense array, up to and with the mark `close`.
bool parse_array_elements(CnParser *p, CnType element, char close, CnAttr *out);
// `affine_map<...>` or `affine_set<...>`.
bool parse_affine_attr(CnParser *p, uintptr_t *out);
// `loc(...)`
bool parse_location(CnParser *p, CnLoc *out);
// The same if it comes next. If it is an alias yet to be defined, `pending` gets its index plus 1.
bool parse_trailing_location(CnParser *p, CnLoc *out, int *pending);
bool resolve_pending_locs(CnParser *p);

// --- parse_dialect.c ---

// The current `#name` or `!name` and what belongs to it: an alias, or a dialect's attribute or
// type.
bool parse_extended(CnParser *p, CnType type, uintptr_t *out);
// Null if the current token is not an alias that is defined.
uintptr_t find_alias(CnParser *p, CnStr name);
// An attribute as an assembly format writes that of `field`.
bool parse_field_attr(CnParser *p, const CnField *field, CnAttr *out);
bool at_field_attr(CnParser *p, const CnField *field);

// --- parse_format.c ---

// Fills `spec` by the assembly format of an op, type or attribute.
bool parse_format(CnParser *p, const CnOpInfo *info, CnOpSpec *spec);

// --- parse_resources.c ---

CnResource *named_resource(CnParser *p, CnStr name);
// `{-# ... #-}`
bool parse_metadata(CnParser *p);
// Decodes a "0x..." of the source into memory that lives as long as the context. Reports nothing.
bool decode_blob(CnParser *p, CnStr quoted, CnStr *out);

// --- scopes.c ---

void open_scope(CnParser *p);
// Reports a block that was used and not defined.
bool close_scope(CnParser *p);
// Gives a name to `count` results from `first` on, or to one argument.
bool define_values(CnParser *p, CnOperand name, CnValueData *first, int count);
// Null if it is not defined yet.
const ValueName *find_value(const CnParser *p, CnStr name);
// The block of the current `^name` token in this region, which may not be defined yet.
CnBlockData *named_block(CnParser *p);
// Reports a value that was used and not defined.
bool check_forward_uses(CnParser *p);

// --- parse_file.c ---

// `text` is followed by a zero.
void start_parser(CnParser *p, CnContext *ctx, CnStr text, int line);
void free_parser(CnParser *p);
// A type or attribute that is all of the text. Null after an error.
uintptr_t parse_alone(CnParser *p, bool is_type);
// Makes a module to parse into, and returns its block.
CnBlockData *make_holder(CnParser *p, CnOp *holder);
// Those of the values that were used but never defined. Their users must be gone.
void free_stand_ins(CnParser *p);
// After a failure, erases `holder` and all else that was made.
void discard_pieces(CnParser *p, CnOp holder);

// --- parse_parallel.c ---

// Parses any number of the ops that come next, perhaps none, into the block of a module.
void parse_ahead(CnParser *p, CnBlockData *block);

static inline bool may_parse_ahead(const CnParser *p) {
  return p->next_split && p->token.start >= p->next_split;
}

static inline void lock_shared(CnParser *p) {
  if (p->shared_lock) pthread_mutex_lock(p->shared_lock);
}

static inline void unlock_shared(CnParser *p) {
  if (p->shared_lock) pthread_mutex_unlock(p->shared_lock);
}

// --- parse_repeats.c ---

// Reads an op from its name up to its location into `spec`, and sets p->op_info.
typedef bool OpParser(CnParser *p, CnOpSpec *spec);
// Has the effect of `parse`, which it calls unless a line like this one came before.
bool parse_unless_repeated(CnParser *p, OpParser *parse, CnOpSpec *spec);
void free_repeats(CnParser *p);

// --- parse_op.c ---

// The op of that full name, which may be unregistered. Null after an error.
const CnOpInfo *find_generic_op(CnParser *p, CnStr name);
// Warns of a property that the op does not have.
void set_named_property(CnParser *p, const CnOpInfo *info, CnNamedAttr entry, CnOpSpec *spec);
// Parses one op, and appends it to `block`.
bool parse_op(CnParser *p, CnBlockData *block);

#endif
