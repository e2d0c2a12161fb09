// Reads a line that differs from an earlier one only in its names without parsing it again.
//
// Such lines make up most of a large file. Their key is the text from the op's name on, with each
// name of a value or block reduced to its sigil and the first place where it stands, and then the
// token that follows, which decides whether the op ends there. Anything out of the ordinary, every
// error among it, is left to the parser, so neither results nor messages depend on what is kept.
#include "text/parser.h"

#include <stdlib.h>

enum { REPEAT_COUNT = 2048, LONGEST_LINE = 400, LONGEST_NEXT = 64, MAX_NAMES = 24 };

typedef char Bytes [[gnu::vector_size(16)]];

typedef struct {
  const char *end;
  Lexer next; // the token after `end`
  const ValueName *values[MAX_NAMES];
  const char *blocks[MAX_NAMES];
  int value_count, block_count;
  size_t key_size;
  char key[LONGEST_LINE + LONGEST_NEXT + 2 * sizeof(Bytes)];
} Line;

typedef struct {
  int name, number; // which of the line's values, and which of the results with that name
  CnType type;
} Operand;

// What a line was parsed to. Its lists follow it in the same piece of memory.
typedef struct {
  CnStr key;
  const char *default_dialect;
  const CnOpInfo *info;
  size_t gap; // from the end of the last token to that of the line
  CN_LIST(Operand) operands;
  CnTypes result_types;
  CnAttrs attrs;
  CnNamedAttrs named;
} Pattern;

// A line is kept when it comes for the second time, so that those that come once cost little.
struct Repeat {
  uint64_t last_missed;
  Pattern *pattern;
};

// --- The key of a line ---

// The place of the first sigil, or the size of `bytes`.
static size_t find_sigil(Bytes bytes) {
  unsigned __int128 found = (unsigned __int128)((bytes == '%') | (bytes == '^'));
  if ((uint64_t)found) return (size_t)__builtin_ctzll((uint64_t)found) / 8;
  return found ? 8 + (size_t)__builtin_ctzll((uint64_t)(found >> 64)) / 8 : sizeof bytes;
}

// Adds the name at `*c` to the key, and goes past it. False unless it is a block or a known value.
static bool add_name(const CnParser *p, Line *line, const char **c) {
  const char *start = *c;
  *c = lex_name_end(start + 1);
  if (*c == start + 1 || line->value_count + line->block_count == MAX_NAMES) return false;
  line->key[line->key_size++] = *start;
  if (*start == '^') {
    line->blocks[line->block_count++] = start;
    return true;
  }
  const ValueName *value = find_value(p, (CnStr){start, (size_t)(*c - start)});
  line->values[line->value_count++] = value;
  char first = 0;
  while (line->values[+first] != value) first++;
  line->key[line->key_size++] = first;
  return value;
}

// Null unless the line is short and opens no region. A trailing location is no part of it.
static const char *end_of_line(const CnParser *p) {
  const char *start = p->token.start;
  int64_t room = p->token.limit - start - (int64_t)sizeof(Bytes);
  const char *end = room > 0 ? memchr(start, '\n', (size_t)cn_min(room, LONGEST_LINE)) : nullptr;
  if (!end || end[end[-1] == '\r' ? -2 : -1] == '{') return nullptr;
  const char *loc = p->has_locations ? memmem(start, (size_t)(end - start), " loc(", 5) : nullptr;
  return loc ? loc : end;
}

static bool add_next_token(const CnParser *p, Line *line) {
  line->next = p->token;
  lex_from(&line->next, line->end);
  CnStr next = token_text(&line->next);
  if (line->next.kind == TOKEN_VALUE || line->next.kind == TOKEN_BLOCK) next.size = 1;
  if (!next.size || next.size > LONGEST_NEXT) return false;
  line->key[line->key_size++] = '\n';
  line->key[line->key_size] = *next.data;
  if (next.size > 1) memcpy(line->key + line->key_size, next.data, next.size);
  line->key_size += next.size;
  return true;
}

static bool scan_line(const CnParser *p, Line *line) {
  line->end = p->depth < MAX_NESTING - LONGEST_LINE ? end_of_line(p) : nullptr;
  if (!line->end) return false;
  line->value_count = line->block_count = 0;
  line->key_size = 0;
  for (const char *c = p->token.start; c < line->end;) {
    Bytes bytes;
    memcpy(&bytes, c, sizeof bytes);
    memcpy(line->key + line->key_size, &bytes, sizeof bytes);
    size_t plain = (size_t)cn_min((int64_t)find_sigil(bytes), line->end - c);
    line->key_size += plain;
    c += plain;
    if (plain < sizeof bytes && c < line->end && !add_name(p, line, &c)) return false;
  }
  return add_next_token(p, line);
}

// --- Following a pattern ---

static bool fill_operands(const Pattern *pattern, const Line *line, CnValues *operands) {
  for (int i = 0; i < pattern->operands.count; i++) {
    Operand operand = pattern->operands.items[i];
    const ValueName *name = line->values[operand.name];
    if (operand.number >= name->count || !cn_same(name->first[-operand.number].type, operand.type))
      return false;
    cn_push(operands, value_handle(name->first - operand.number));
  }
  return true;
}

static bool follow(CnParser *p, const Pattern *pattern, const Line *line, CnOpSpec *spec) {
  if (!pattern || pattern->default_dialect != p->default_dialect ||
      !cn_str_equal(pattern->key, (CnStr){line->key, line->key_size}))
    return false;
  if (!fill_operands(pattern, line, &spec->operands)) {
    spec->operands.count = 0;
    return false;
  }
  for (int i = 0; i < line->block_count; i++) {
    lex_from(&p->token, line->blocks[i]);
    cn_push(&spec->successors, block_handle(named_block(p)));
  }
  spec->result_types = pattern->result_types;
  spec->attrs = pattern->attrs;
  spec->named = pattern->named;
  p->op_info = pattern->info;
  p->token = line->next;
  p->token.previous_end = line->end - pattern->gap;
  return true;
}

// --- Keeping a pattern ---

// False if `value` has none of the line's names.
static bool find_operand(const Line *line, CnValue value, Operand *out) {
  const CnValueData *data = CN_VALUE_DATA(value);
  for (int i = 0; i < line->value_count; i++) {
    uintptr_t number = ((uintptr_t)line->values[i]->first - (uintptr_t)data) / sizeof *data;
    *out = (Operand){i, (int)number, data->type};
    if (number < (uintptr_t)line->values[i]->count && line->values[i]->first - number == data)
      return true;
  }
  return false;
}

// Whether the successors are the line's blocks, which all differ, in their order.
static bool has_plain_successors(CnParser *p, const Line *line, CnBlocks successors) {
  Lexer after = p->token;
  bool same = successors.count == line->block_count;
  for (int i = 0; same && i < successors.count; i++) {
    lex_from(&p->token, line->blocks[i]);
    same = cn_find(successors, block_handle(named_block(p))) == i;
  }
  p->token = after;
  return same;
}

// Makes `list` a view of a copy at `*to`, and moves that on.
#define MOVE_LIST(list, to)                                                                        \
  (list).capacity = 0;                                                                             \
  if ((list).count) (list).items = memcpy(*(to), (list).items, LIST_SIZE(list));                   \
  *(to) += LIST_SIZE(list)
#define LIST_SIZE(list) ((size_t)(list).count * sizeof *(list).items)

static Pattern *copy_pattern(Pattern from) {
  Pattern *pattern =
      cn_realloc(nullptr, sizeof from + LIST_SIZE(from.operands) + LIST_SIZE(from.result_types) +
                              LIST_SIZE(from.attrs) + LIST_SIZE(from.named) + from.key.size);
  char *to = (char *)(pattern + 1);
  MOVE_LIST(from.operands, &to);
  MOVE_LIST(from.result_types, &to);
  MOVE_LIST(from.attrs, &to);
  MOVE_LIST(from.named, &to);
  from.key.data = memcpy(to, from.key.data, from.key.size);
  *pattern = from;
  return pattern;
}

// Keeps it only if the op is all of the line, and all that looked like names were read as such.
static bool parse_and_keep(CnParser *p, const Line *line, OpParser *parse, CnOpSpec *spec,
                           Pattern **kept) {
  Pattern pattern = {.key = {line->key, line->key_size}, .default_dialect = p->default_dialect};
  int64_t expansion_left = p->expansion_left;
  uint64_t diagnostics = this_thread.diagnostic_count;
  p->names_read = 0;
  p->is_particular = false;
  if (!parse(p, spec)) return false;
  if (p->is_particular || spec->regions.count || p->token.start != line->next.start ||
      p->names_read != line->value_count + line->block_count ||
      p->expansion_left != expansion_left || this_thread.diagnostic_count != diagnostics ||
      !has_plain_successors(p, line, spec->successors))
    return true;
  CN_FOR (value, spec->operands) {
    Operand operand;
    if (!find_operand(line, value, &operand)) return true;
    cn_push(&pattern.operands, operand);
  }
  pattern.info = p->op_info;
  pattern.gap = (size_t)(line->end - p->token.previous_end);
  pattern.result_types = spec->result_types;
  pattern.attrs = spec->attrs;
  pattern.named = spec->named;
  free(*kept);
  *kept = copy_pattern(pattern);
  return true;
}

// --- Entry points ---

bool parse_unless_repeated(CnParser *p, OpParser *parse, CnOpSpec *spec) {
  Line *line = scratch_allocate(sizeof *line);
  if (!scan_line(p, line)) return parse(p, spec);
  if (!p->repeats) p->repeats = cn_calloc(REPEAT_COUNT, sizeof *p->repeats);
  uint64_t hash = hash_text((CnStr){line->key, line->key_size});
  struct Repeat *repeat = &p->repeats[hash % REPEAT_COUNT];
  if (follow(p, repeat->pattern, line, spec)) return true;
  bool is_second = repeat->last_missed == hash;
  repeat->last_missed = hash;
  return is_second ? parse_and_keep(p, line, parse, spec, &repeat->pattern) : parse(p, spec);
}

void free_repeats(CnParser *p) {
  for (int i = 0; p->repeats && i < REPEAT_COUNT; i++) free(p->repeats[i].pattern);
  free(p->repeats);
}
